"""Keeps the last run's large files when they would be written again just as they are."""

import os
from contextlib import closing, suppress
from dataclasses import replace
from hashlib import sha1
from pathlib import Path

from msgspec import Struct, msgpack

from linkspider import __version__
from linkspider.errors import StoreError
from linkspider.plugins import Report
from linkspider.reports import Results
from linkspider.site import Site
from linkspider.store import FINISHED
from linkspider.store.packing import pack, unpack
from linkspider.store.peek import Peek

WRITTEN = "written"  # a key in the store
WORTHWHILE_LINKS = 50_000


class Written(Struct):
    site: bytes = b""  # the fingerprint of what the files show
    files: dict[str, tuple[int, int]] = {}


class Unchanged:
    def __init__(self, site: Site, out: Path, fresh: bool) -> None:
        self._site = site
        self._out = out
        self._fingerprint = _fingerprint(site) if site.uses.total() >= WORTHWHILE_LINKS else b""
        self._files: dict[str, tuple[int, int]] = {}
        with suppress(StoreError), closing(Peek(out / FINISHED)) as earlier:
            written = unpack(earlier.recall(WRITTEN), Written)
            self._files = written.files if written.site == self._fingerprint != b"" and not fresh else {}

    def spared(self, report: Report) -> Report:
        """The same report, which links to its old file where it can."""

        def write(results: Results, folder: Path) -> None:
            with suppress(OSError):  # the file is gone, or the file system has no hard links
                if self._files[report.site_file] == _stamp(self._out / report.site_file):
                    return os.link(self._out / report.site_file, folder / report.site_file)
            return report.write(results, folder)

        return replace(report, write=write) if report.site_file in self._files else report

    def note(self, names: list[str]) -> None:
        files = {name: _stamp(self._out / name) for name in names}
        self._site.store.remember(WRITTEN, pack(Written(self._fingerprint, files)))


def _stamp(path: Path) -> tuple[int, int]:
    found = path.stat()
    return found.st_size, found.st_mtime_ns


def _fingerprint(site: Site) -> bytes:
    """Of all that the graph is made from but timings. The same site numbered otherwise gets another, which is safe."""
    whole = sha1(usedforsecurity=False)
    whole.update(msgpack.encode([__version__, site.run.options, site.name, site.complete, site.scope.roots]))
    for texts in (site.urls, site.labels):
        for start in range(0, len(texts), 10_000):
            whole.update(msgpack.encode(texts[start : start + 10_000]))
    whole.update(msgpack.encode(list(site.troubled.items())))
    for page in site.pages:
        answer, parent = page.answer, page.parent and page.parent.id
        place = page.id, parent, page.depth, page.section, page.orphan, page.internal, page.read, page.verdict
        said = answer.status, answer.detail, answer.location, answer.content_type, answer.title, answer.traits
        whole.update(msgpack.encode((place, said, answer.links)))
    return whole.digest()
