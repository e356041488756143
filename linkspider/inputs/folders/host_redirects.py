"""Sums up the rules of a folder's host for the store, since `linkspider diff` reads no folder."""

import re

from linkspider.inputs.folders.folder import Folder
from linkspider.inputs.folders.serving import answer
from linkspider.store.host_redirects import HostRedirects
from linkspider.util import urls

_PATTERN_RE = re.compile(r"/?[*:(].*")


def host_redirects(folder: Folder) -> HostRedirects:
    found = HostRedirects(prefixes=list(folder.hosting.own_paths))
    for rule in folder.hosting.rules:
        if not rule.file or rule.status >= 400:
            continue
        if rule.pattern or rule.query:
            found.prefixes.append("" if rule.origin else _PATTERN_RE.sub("", rule.source))
            continue
        for path in rule.paths:
            url = urls.origin(folder.url) + path
            given = answer(folder, url)
            if given.location:
                found.plain[url] = given.status, given.location
            else:
                found.prefixes.append(path)
    return found
