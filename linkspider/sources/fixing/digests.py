"""Knows whether a file has changed since the crawl."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha1
from pathlib import Path

from linkspider.finding import Finding
from linkspider.site.site import Site
from linkspider.sources.locator import NO_SOURCE, Locator
from linkspider.store.serialize import pack, unpack

DIGESTS = "digests"  # a key in the store


def record_digests(locator: Locator, findings: Iterable[Finding]) -> None:
    """Of the files that `linkspider fix` would change."""
    digests = {}
    for path in dict.fromkeys(_files_to_change(locator, findings)):
        with suppress(OSError):
            digests[path] = _digest(Path(path).read_bytes())
    if digests:
        locator.site.store.set_meta(DIGESTS, pack(digests))


def changed_files(site: Site, paths: Iterable[str]) -> Iterator[str]:
    """A file without a digest, as when `sources` is given only now, is judged by its time."""
    recorded = unpack(site.store.get_meta(DIGESTS), dict)
    digests = {os.path.realpath(path): digest for path, digest in recorded.items()}
    for path in paths:
        try:
            if known := digests.get(os.path.realpath(path)):
                has_changed = _digest(Path(path).read_bytes()) != known
            else:
                has_changed = os.path.getmtime(path) > site.run.started
        except OSError:
            has_changed = True
        if has_changed:
            yield path


def _files_to_change(locator: Locator, findings: Iterable[Finding]) -> Iterator[str]:
    for finding in link_findings(findings):
        if not finding.suggestion:
            continue
        if locator.sources:
            yield from (each.file for each in locator.every(finding) if each.file and each.remark != NO_SOURCE)
        elif locator.site.run.files:
            yield from filter(None, map(locator.site.file_of, finding.sources))


def link_findings(findings: Iterable[Finding]) -> list[Finding]:
    """Those about links, less the accepted ones."""
    members = (member for finding in findings for member in finding.members or [finding])
    return [member for member in members if member.targets and not member.accepted]


def _digest(body: bytes) -> bytes:
    return sha1(body, usedforsecurity=False).digest()
