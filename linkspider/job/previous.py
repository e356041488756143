"""The last finished crawl, as far as it can spare this one work."""

import time
from array import array
from copy import copy
from dataclasses import dataclass

from linkspider.extractors.document import HTML_TYPES, Trait
from linkspider.store import Store
from linkspider.store.record import NOWHERE, Answer, Content, Numbered, Record


class Renumbering(dict[int, int]):
    """From the ids of the last crawl to this one's. Only what is used again comes along, so the store does not grow."""

    def __init__(self, old: list[str], new: Numbered) -> None:
        super().__init__({NOWHERE: NOWHERE})
        self._old, self._new = old, new

    def __missing__(self, old: int) -> int:
        new = self[old] = self._new[self._old[old]]
        return new


class Previous:
    def __init__(self, store: Store, record: Record, trust_offsite: float | None) -> None:
        self.store = store
        self.urls = Renumbering(store.record.urls, record.url_ids)
        self.labels = Renumbering(store.record.labels, record.label_ids)
        self.trusted_since = time.time() - trust_offsite if trust_offsite else float("inf")

    def reusable(self, url: str, types: frozenset[str] | None, reads_page: bool) -> "Earlier | None":
        """The earlier answer, if it was a success and was read just as it would be now."""
        record = self.store.record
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
        return Earlier(self, answer, self.store.content(id))


@dataclass(slots=True)
class Earlier:
    previous: Previous
    answer: Answer
    content: Content

    @property
    def conditions(self) -> dict[str, bytes]:
        if self.content.etag:
            return {"If-None-Match": self.content.etag.encode("latin-1")}
        return {"If-Modified-Since": self.content.modified.encode("latin-1")} if self.content.modified else {}

    @property
    def is_trusted(self) -> bool:
        return self.content.checked >= self.previous.trusted_since

    def revive(self, unchanged: Answer, asked: bool) -> tuple[Answer, Content]:
        urls, answer = self.previous.urls, copy(self.answer)
        answer.targets = array("i", list(map(urls.__getitem__, answer.targets))) or ()
        answer.labels = array("i", list(map(self.previous.labels.__getitem__, answer.labels))) or ()
        answer.refresh, answer.canonical = urls[answer.refresh], urls[answer.canonical]
        if asked:
            answer.traits = answer.traits & ~Trait.PUBLIC | unchanged.traits & Trait.PUBLIC
            self.content.checked = time.time()
        return answer, self.content
