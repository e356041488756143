"""The last finished crawl, as far as it can spare this one work."""

import re
import time
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from linkspider import urls
from linkspider.errors import StoreError
from linkspider.extractors.document import HTML_TYPES, Trait
from linkspider.job.resume import reads_alike
from linkspider.site import Site
from linkspider.site.files import FOLDERLESS_URL
from linkspider.store import Store
from linkspider.store.peek import Peek
from linkspider.store.record import NOWHERE, Answer, Content, Numbered, Record, Run

TIDY = "tidy"  # a key in the store

# Reproducible builds give every file such a date, and servers make the ETag from the date.
_NO_REAL_DATE = re.compile(r" 19[678]\d ").search


class Renumbering(dict[int, int]):
    """From the ids of the last crawl to this one's. Only what is used again comes along, so the store does not grow."""

    def __init__(self, old: list[str], new: Numbered) -> None:
        super().__init__({NOWHERE: NOWHERE})
        self._old, self._new = old, new

    def __missing__(self, old: int) -> int:
        new = self[old] = self._new[self._old[old]]
        return new


class Previous:
    """It is loaded when the first request goes out, so a folder that needs none does not pay for it."""

    renumbering: tuple[Renumbering, Renumbering] | None = None  # of URLs and labels, unless the numbers are the same

    def __init__(self, path: Path, record: Record, trust_offsite: float | None) -> None:
        self.trusted_since = time.time() - trust_offsite if trust_offsite else float("inf")
        self.reused: set[str] = set()  # URLs
        self._path = path
        self._record = record
        self._peek: Peek | None = None

    @cached_property
    def _earlier(self) -> Record | None:
        try:
            self._peek = Peek(self._path)
            if not _asks_alike(self._peek.run, self._record.run):
                return None
            with closing(Store.open(self._path)) as store:
                earlier = store.record
                is_tidy = store.recall(TIDY)
        except StoreError:
            return None
        if not (is_tidy and _adopt_numbers(earlier, self._record)):
            record = self._record
            self.renumbering = Renumbering(earlier.urls, record.url_ids), Renumbering(earlier.labels, record.label_ids)
        return earlier

    def close(self) -> None:
        if self._peek:
            self._peek.close()
        self._earlier = None

    def give_up(self, id: int) -> None:
        if self._earlier:
            self._earlier.answers[id] = None
            self.reused.add(self._earlier.urls[id])

    def reusable(self, url: str, types: frozenset[str] | None, reads_page: bool) -> "Earlier | None":
        """The earlier answer, if it was a success and was read just as it would be now."""
        local = self._record.run.local
        if (local and url.startswith((local, FOLDERLESS_URL))) or not (record := self._earlier):
            return None
        id = record.url_ids.get(url)
        answer = None if id is None else record.answers[id]
        if id is None or not answer or not answer.succeeded or answer.error or answer.notes:
            return None
        is_read = answer.content_type in (types or ())
        needs_links = is_read and (reads_page or answer.content_type not in HTML_TYPES)
        if is_read != bool(answer.kind) or needs_links != bool(answer.traits & Trait.LINKS):
            return None
        if answer.traits & (Trait.SECRET | Trait.RENDERED | Trait.CHALLENGE):
            return None
        assert self._peek
        earlier = Earlier(self, id, answer, self._peek.content(id))
        return earlier if earlier.conditions or earlier.is_trusted else None


def note_tidiness(site: Site) -> None:
    """The next run takes over this one's numbering only while few of its URLs and labels are out of use."""
    used = len(site.uses) + sum(page.id not in site.uses for page in site.pages)
    labels = set(chain.from_iterable(page.answer.labels for page in site.sources))
    is_tidy = len(site.urls) <= used * 1.1 + 10 and len(site.labels) <= len(labels) * 1.1 + 10
    site.store.remember(TIDY, "yes" * is_tidy)


def _adopt_numbers(earlier: Record, record: Record) -> bool:
    """That spares looking up each link anew. It works if what is numbered so far agrees, as starts do."""
    shared = min(len(earlier.urls), len(record.urls))
    if earlier.urls[:shared] != record.urls[:shared] or record.labels:
        return False
    record.urls += earlier.urls[shared:]
    record.documents += earlier.documents[shared:]
    record.answers += [None] * (len(earlier.urls) - shared)
    record.url_ids.update(earlier.url_ids)
    record.labels += earlier.labels
    record.label_ids.update(earlier.label_ids)
    return True


def _asks_alike(earlier: Run, run: Run) -> bool:
    """Whether both runs are of one site, and a server would give both the same."""
    if run.extractors or not reads_alike(earlier, run):  # a user's extractor may have changed since
        return False
    same_site = {*map(urls.origin, earlier.starts)} & {*map(urls.origin, run.starts)}
    same_client = all(earlier.options.get(name) == run.options[name] for name in ("user_agent", "ca_file", "render"))
    return bool(same_site) and same_client and earlier.logs_in == run.logs_in and run.options["render"] == "never"


@dataclass(slots=True)
class Earlier:
    previous: Previous
    id: int
    answer: Answer
    content: Content

    @property
    def conditions(self) -> dict[str, bytes]:
        if _NO_REAL_DATE(self.content.modified):
            return {}
        if self.content.etag:
            return {"If-None-Match": self.content.etag.encode("latin-1")}
        return {"If-Modified-Since": self.content.modified.encode("latin-1")} if self.content.modified else {}

    @property
    def is_trusted(self) -> bool:
        return self.content.checked >= self.previous.trusted_since

    def revive(self, unchanged: Answer, asked: bool) -> tuple[Answer, Content]:
        """The answer moves to this crawl, so that the links of a large site are not in memory twice."""
        self.previous.give_up(self.id)
        answer = self.answer
        if self.previous.renumbering:
            ids, labels = self.previous.renumbering
            answer.set_links(map(ids.__getitem__, answer.targets), map(labels.__getitem__, answer.labels))
            answer.refresh, answer.canonical = ids[answer.refresh], ids[answer.canonical]
        if asked:
            answer.traits = answer.traits & ~Trait.PUBLIC | unchanged.traits & Trait.PUBLIC
            self.content.checked = time.time()
        return answer, self.content
