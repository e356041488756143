"""Finds an old page among the new ones, by content, title and address. Only content can prove a match."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from linkspider.migration.names import own_titles, segments_of
from linkspider.migration.profile import Profile

# What each kind of evidence adds to a pair's score. Shared wording adds its similarity, from 0 to 1.
SAME_TITLE = 0.5
SIMILAR_TITLE = 0.2  # at most, by the share of common words
SAME_NAME = 0.4  # the last segment of the path
SAME_FOLDER = 0.2  # for each of the two segments before it
SAME_SIZE = 0.2  # of files with the same name

MIN_SCORE = 0.4
MIN_LEAD = 0.19  # over the next best page, on either site
CLEAR_LEAD = SAME_TITLE - SIMILAR_TITLE  # over the page that a URL really leads to
RELATED = 0.2  # the least similarity of wording that shows one page to be an edit of another
CONCLUSIVE = 0.5  # so much shows it though the title and the name have changed
TELLING_WEIGHT = 30  # so much distinctive wording, none of it shared, shows that two pages differ
MAX_NAMESAKES = 8  # a title or name that more pages have finds none of them


class Likeness(NamedTuple):
    """What an old page and a new one have in common."""

    content: float
    title: float
    address: float

    @property
    def score(self) -> float:
        return self.content + self.title + self.address


class _Side:
    """The pages of one site. Each list is indexed like `profiles`."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        from linkspider.migration.shingles import ShingleIndex  # numpy takes long to import

        self.profiles = profiles
        self.titles = own_titles([profile.title for profile in profiles])
        self.title_words = {word for title in self.titles for word in title.split()}
        self.segments = [segments_of(profile.url) for profile in profiles]
        self.shingles = ShingleIndex([profile.sketch for profile in profiles])
        self.has_wording: list[bool] = (self.shingles.totals >= TELLING_WEIGHT).tolist()

    def keys(self, index: int) -> Iterator[Hashable]:
        """Pages that share one of these are worth comparing. A title and a name can be the same key."""
        segments = self.segments[index]
        yield from filter(None, (self.profiles[index].content_hash, self.titles[index], *segments[:1]))
        yield from (segments[:length] for length in (2, 3) if len(segments) >= length)


class Matcher:
    """Pages are named by their index in `old` and `new`.

    Give it all the old pages, not just the missing ones: a new page that is the better match of another is taken.
    """

    def __init__(self, old: Sequence[Profile], new: Sequence[Profile]) -> None:
        from linkspider.migration.shingles import similar_pairs

        self._old, self._new = _Side(old), _Side(new)
        self._new_endings = {segments[:size] for segments in self._new.segments for size in (2, 3)}  # of the paths
        self._wording: defaultdict[int, dict[int, float]] = defaultdict(dict)
        for old_id, new_id, similarity in similar_pairs(self._old.shingles, self._new.shingles):
            self._wording[old_id][new_id] = similarity
        self._best: dict[int, tuple[float, int]] = {}  # by old page: the score and index of its clear favourite
        self._suitors: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)  # by new page
        self._score_candidates()

    def match(self, old_id: int) -> int | None:
        """The new page that is the old one, if both are each other's best match by a margin."""
        if old_id not in self._best:
            return None
        score, new_id = self._best[old_id]
        if self._are_siblings(old_id, new_id):
            return None
        rivals = (other for other_score, other in self._suitors[new_id] if other_score > score - MIN_LEAD)
        return new_id if all(self._are_copies(old_id, other) for other in rivals) else None

    def is_proved(self, old_id: int, new_id: int) -> bool:
        """Whether they are one by their content, or by their whole path but for its case, extension and punctuation."""
        old, new = self._old.profiles[old_id], self._new.profiles[new_id]
        if self._old.segments[old_id] == self._new.segments[new_id]:
            return True
        are_blank = old.content_hash and not new.sketch  # all pages without words have one hash
        return not are_blank and self.shares_content(old_id, new_id) and not self._has_nearer_namesake(old_id, new_id)

    def _has_nearer_namesake(self, old_id: int, new_id: int) -> bool:
        """Files of one name often begin alike, so then their content must not outweigh their folders."""
        old, new = self._old.segments[old_id], self._new.segments[new_id]
        has_nearer = any(old[:size] != new[:size] and old[:size] in self._new_endings for size in (2, 3))
        return old[:1] == new[:1] and has_nearer

    def is_same(self, old_id: int, new_id: int) -> bool | None:
        """Whether a redirect from one to the other is right. None if only their titles are known, and differ."""
        old, evidence = self._old.profiles[old_id], self._evidence(old_id, new_id)
        if self.is_elsewhere(old_id, new_id):
            return False
        if evidence.content >= RELATED or evidence.title >= SIMILAR_TITLE / 2 or evidence.address:
            return True
        if self.differ_in_kind(old_id, new_id):
            return False
        if not self._old.titles[old_id] or not self._new.titles[new_id]:
            return not self._differ_in_wording(old_id, new_id)
        return False if old.sketch or self._is_taken(new_id) else None

    def is_elsewhere(self, old_id: int, new_id: int) -> bool:
        """Whether more than its address shows that the old page is another than this new one."""
        match = self.match(old_id)
        if match is None or match == new_id:
            return False
        there, here = self._evidence(old_id, match), self._evidence(old_id, new_id)
        if size := self._old.profiles[old_id].size:
            return self._new.profiles[match].size == size != self._new.profiles[new_id].size
        return there.content + there.title - here.content - here.title >= CLEAR_LEAD

    def _score_candidates(self) -> None:
        by_key: defaultdict[Hashable, list[int]] = defaultdict(list)
        for new_id in range(len(self._new.profiles)):
            for key in set(self._new.keys(new_id)):
                by_key[key].append(new_id)
        for old_id in range(len(self._old.profiles)):
            candidates = set(self._wording.get(old_id, ()))
            for key in self._old.keys(old_id):
                if len(namesakes := by_key.get(key, ())) <= MAX_NAMESAKES:
                    candidates.update(namesakes)
                else:
                    candidates.update(namesakes[:2])  # as rivals, so that what they all share wins nothing
            if any(self.shares_content(old_id, new_id) for new_id in self._wording[old_id]):
                candidates &= self._wording[old_id].keys()  # a namesake is no rival of a page that has the wording
            scores = sorted(((self._score(old_id, new_id), new_id) for new_id in candidates), reverse=True)
            for score, new_id in scores:
                if score > MIN_SCORE - MIN_LEAD:
                    self._suitors[new_id].append((score, old_id))
            runner_up = scores[1][0] if len(scores) > 1 else 0.0
            if scores and scores[0][0] >= max(MIN_SCORE, runner_up + MIN_LEAD):
                self._best[old_id] = scores[0]

    def _score(self, old_id: int, new_id: int) -> float:
        if self.differ_in_kind(old_id, new_id):
            return 0.0
        evidence = self._evidence(old_id, new_id)
        # Two pages called "Overview" are not one. With the same name in the path too, it has been rewritten.
        is_rewritten = evidence.title == SAME_TITLE and evidence.address
        return 0.0 if self._differ_in_wording(old_id, new_id) and not is_rewritten else evidence.score

    def _evidence(self, old_id: int, new_id: int) -> Likeness:
        old, new = self._old.profiles[old_id], self._new.profiles[new_id]
        content = self._wording[old_id].get(new_id, 0.0)
        if old.content_hash and old.content_hash == new.content_hash:
            content = 1.0
        title = _title_score(self._old.titles[old_id], self._new.titles[new_id])
        segments = self._old.segments[old_id]
        address = _address_score(segments, self._new.segments[new_id])
        # A slug is often made of a title. One word is too likely to be another page's.
        if not old.title and segments[:1] == (self._new.titles[new_id],) and " " in segments[0]:
            address = address or SAME_NAME
        if address and old.size and old.size == new.size:
            content = SAME_SIZE
        return Likeness(content, title, address)

    def shares_content(self, old_id: int, new_id: int) -> bool:
        """A little wording may be a list's excerpt or a small site's footer. It needs a lead, and the title or name."""
        evidence = self._evidence(old_id, new_id)
        if evidence.content >= CONCLUSIVE:
            return True
        if evidence.content < RELATED or not (evidence.address or evidence.title == SAME_TITLE):
            return False
        others = (similarity for other, similarity in self._wording[old_id].items() if other != new_id)
        return evidence.content - max(others, default=0.0) >= RELATED

    def _differ_in_wording(self, old_id: int, new_id: int) -> bool:
        return self._old.has_wording[old_id] and self._new.has_wording[new_id] and new_id not in self._wording[old_id]

    def differ_in_kind(self, old_id: int, new_id: int) -> bool:
        """An image is no page, though WordPress has a page of the same name for each."""
        old, new = self._old.profiles[old_id].content_type, self._new.profiles[new_id].content_type
        return bool(old and new) and ("html" in old) != ("html" in new)

    def _are_siblings(self, old_id: int, new_id: int) -> bool:
        """As "Kettle, red" and "Kettle, blue" are, or two releases' notes, however much wording they share.

        Their titles differ in numbers, or in words by which the site tells other pages apart too.
        """
        old, new = set(self._old.titles[old_id].split()), set(self._new.titles[new_id].split())
        dropped, added = old - new, new - old
        if not dropped or not added or max(len(dropped), len(added)) > len(old & new):
            return False
        if self._evidence(old_id, new_id).address:
            return False
        unknown = (dropped - self._new.title_words) | (added - self._old.title_words)
        return not any(word.isalpha() for word in unknown)

    def _is_taken(self, new_id: int) -> bool:
        return any(self.match(old_id) == new_id for _, old_id in self._suitors[new_id])

    def _are_copies(self, one: int, other: int) -> bool:
        """As / and /index.html are. Both then lead to the same new page."""
        first, second = self._old.profiles[one], self._old.profiles[other]
        if content := first.sketch or first.content_hash:
            return first.title == second.title and content == (second.sketch or second.content_hash)
        return self._old.segments[one] == self._old.segments[other]


def _title_score(old: str, new: str) -> float:
    if not old or not new:
        return 0.0
    if old == new:
        return SAME_TITLE
    old_words, new_words = set(old.split()), set(new.split())
    return SIMILAR_TITLE * len(old_words & new_words) / len(old_words | new_words)


def _address_score(old: tuple[str, ...], new: tuple[str, ...]) -> float:
    if not old or old[:1] != new[:1]:
        return 0.0
    return SAME_NAME + SAME_FOLDER * sum(old[:length] == new[:length] for length in (2, 3))
