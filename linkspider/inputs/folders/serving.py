"""Which file or redirect answers a URL of a folder. No file is opened here."""

from typing import NamedTuple

from linkspider.inputs.folders.folder import Folder
from linkspider.inputs.folders.hosting.rules import REDIRECTS, HostingRule
from linkspider.site.files import file_names
from linkspider.util import urls


class Answer(NamedTuple):
    status: int
    path: str = ""  # of the file to send
    name: str = ""  # under which the URL finds that file (see site/files.py)
    location: str = ""  # of a redirect


_NOT_FOUND = Answer(404)
_FUNCTION = Answer(204)  # it cannot be run, and is taken to work


def answer(folder: Folder, url: str) -> Answer:
    """As the folder's host would answer a URL that the folder `serves`."""
    found = from_files(folder, url)
    if folder.hosting.rules and not _is_function(folder, url):
        for rule, destination in folder.hosting.matches(url):
            if url == folder.url and not rule.file:
                continue  # trailingSlash leaves the top alone, also under a sub-path
            if rule.is_forced or found is _NOT_FOUND:
                return follow(folder, url, rule, destination)
    return found


def follow(folder: Folder, url: str, rule: HostingRule, destination: str) -> Answer:
    """The answer that a rule gives."""
    if rule.status not in REDIRECTS and rule.status != 200:
        return Answer(rule.status)
    target = urls.resolve(url, destination) or destination
    bare, _, query = url.partition("?")
    if query and not rule.query and "?" not in target:
        target, mark, fragment = target.partition("#")
        target = f"{target}?{query}{mark}{fragment}"
    if rule.status in REDIRECTS:
        return Answer(rule.status, location=target)
    if urls.origin(target) != urls.origin(url):
        return Answer(302, location=target)  # a proxy works if its target does
    return rewrite(folder, target)._replace(name=file_names(bare, False)[0])


def rewrite(folder: Folder, target: str) -> Answer:
    """No rule applies to a rewrite's target. Its path may begin at the folder, wherever that is published."""
    for url in (target, target.replace(urls.origin(folder.url) + "/", folder.url, 1)):
        found = from_files(folder, url)
        if found.location:
            found = from_files(folder, found.location)
        if found is not _NOT_FOUND:
            return found
    return _NOT_FOUND


def from_files(folder: Folder, url: str) -> Answer:
    """The answer if there were no rules."""
    if found := _file(folder, url):
        return found
    bare, mark, query = url.partition("?")
    hosting = folder.hosting
    if not bare.endswith("/"):
        if found := _file(folder, bare + "/"):
            return found if hosting.bare_folders else Answer(301, location=f"{bare}/{mark}{query}")
    elif hosting.files and (found := _file(folder, bare[:-1])) and found.name.endswith(".html"):
        # These hosts find about.html for /about/ too.
        if hosting.bare_folders:
            return found._replace(name=file_names(bare, False)[0])
        return Answer(301, location=f"{bare[:-1]}{mark}{query}")
    return _FUNCTION if _is_function(folder, url) else _NOT_FOUND


def _file(folder: Folder, url: str) -> Answer | None:
    for name in file_names(url, folder.hosting.clean_urls):
        if path := folder.find(name):
            return Answer(200, path, name)
    return None


def _is_function(folder: Folder, url: str) -> bool:
    return bool(folder.hosting.own_paths) and urls.path(url).startswith(folder.hosting.own_paths)
