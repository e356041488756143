"""Which of many names a misspelt one stands for."""

import re
from collections.abc import Callable, Collection
from functools import cached_property
from string import ascii_lowercase

from linkspider.util.grouping import group_by

MAX_LOOKALIKES = 500  # among more, a near miss is chance; this also bounds the work for one name

# A typo is looked for only in a word of four letters or more, and not in its first. So v1 is no typo for v2,
# nor getName for setName, nor appendix-a for appendix-b.
_WORD_RE = re.compile(r"[A-Za-z][a-z]{3,}")
_WORD_TAIL_RE = re.compile(r"(?<=[A-Za-z])[a-z]{3,}")
_LOWER_CASE = ascii_lowercase.encode() + b"*"
_ROMAN_NUMERAL_RE = re.compile("[ivxl]+")


class Spellings:
    """An index of names for typo lookup. `normalise` removes what may differ freely, such as letter case."""

    def __init__(self, names: Collection[str], normalise: Callable[[str], str]) -> None:
        self._names = names
        self._normalise = normalise
        self._by_normalised = group_by(names, normalise)
        self._by_outline: dict[bytes, dict[str, list[str]]] = {}

    def same(self, name: str) -> list[str]:
        """The names that are equal once normalised."""
        key = self._normalise(name)
        return sorted(self._by_normalised.get(key, [])) if key else []

    def closest(self, name: str) -> list[str]:
        """Those that are the same, or else those at an edit distance of one."""
        return self.same(name) or self._edit_distance_one(name)

    @cached_property
    def _by_skeleton(self) -> dict[bytes, list[str]]:
        return group_by(self._names, _skeleton)

    def _lookalikes(self, name: str) -> list[str]:
        """The names with the same outline. That is slow to find, so it is done only for those with this skeleton."""
        if (skeleton := _skeleton(name)) not in self._by_outline:
            self._by_outline[skeleton] = group_by(self._by_skeleton.get(skeleton, []), _outline)
        return self._by_outline[skeleton].get(_outline(name), [])

    def _edit_distance_one(self, name: str) -> list[str]:
        lookalikes = self._lookalikes(name)
        if not 0 < len(lookalikes) <= MAX_LOOKALIKES:
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        near = [hit[0] for hit in process.extract(name, lookalikes, scorer=OSA.distance, score_cutoff=1, limit=2)]
        word = _mistyped_word(name, near[0]) if len(near) == 1 else ""
        return near if word and word not in self._words else []  # one that other names use is meant, as javax is

    @cached_property
    def _words(self) -> set[str]:
        return {word for name in self._names for word in _WORD_RE.findall(name)}


def _skeleton(name: str) -> bytes:
    return name.encode(errors="replace").translate(None, _LOWER_CASE)


def _outline(name: str) -> str:
    return _WORD_TAIL_RE.sub("*", name)


def _mistyped_word(typed: str, meant: str) -> str:
    """Empty if it is short, since such words are often one letter from other real ones: test and text."""
    for one, other in zip(_WORD_RE.findall(typed), _WORD_RE.findall(meant), strict=False):
        if one != other and not (_ROMAN_NUMERAL_RE.fullmatch(one) and _ROMAN_NUMERAL_RE.fullmatch(other)):
            is_long = max(len(one), len(other)) >= (6 if len(one) == len(other) else 5)
            return str(one) if is_long or sorted(one) == sorted(other) else ""
    return ""
