"""The anchor of a page that a missing one was meant to be."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property

from linkspider.checks.suggestions.spelling import Spellings
from linkspider.checks.suggestions.words import WordIndex, letters_of
from linkspider.heuristics.markup import names_code
from linkspider.util.grouping import group_by

_BETWEEN_DIGITS_RE = re.compile(r"[-_.\s](?<=\d.)[-_.\s]*+(?=\d)", re.DOTALL)
_OUTER_UNDERSCORE_RE = re.compile(r"^(_+)(?=[^\W\d])|(_+)$")  # VuePress puts one before a digit
_LINE_RE = re.compile(r"L\d+")


class Anchors:
    def __init__(self, names: Collection[str]) -> None:
        """An id that begins with #, as from {##name}, is itself the slip."""
        self._names = sorted(name for name in names if not name.startswith("#"))
        self._spellings = Spellings(self._names, _normalise)

    def respelled(self, name: str) -> str:
        """The one that differs only in letter case and separators. In a program, such a name is another thing's."""
        same = self._spellings.same(name)
        return same[0] if len(same) == 1 and not _is_code(name, same[0]) else ""

    def similar(self, name: str, texts: Iterable[str]) -> str:
        """By the name, and by the texts of its links. The first test that only one anchor passes decides."""
        if _LINE_RE.match(name):
            return ""
        return next((found[0] for found in self._candidates(name, sorted(texts)) if len(found) == 1), "")

    def _candidates(self, name: str, texts: list[str]) -> Iterator[list[str]]:
        def by_texts(find: Callable[[str], list[str]]) -> list[str]:
            return list({anchor for text in texts for anchor in find(text)})

        yield self._named(name)
        yield self._spellings.same(name)
        yield by_texts(self._named)
        yield self._spellings.closest(name)
        yield self._words.same(name)
        yield self._words.holding(name)
        yield self._words.beginning(name)
        yield by_texts(self._words.holding)
        yield self._words.within(name)
        yield self._words.nearest(name)

    def _named(self, text: str) -> list[str]:
        return self._by_letters.get(_letters(text), [])

    @cached_property
    def _by_letters(self) -> dict[str, list[str]]:
        return group_by(filter(_letters, self._names), _letters)

    @cached_property
    def _words(self) -> WordIndex:
        return WordIndex({name: name for name in self._names})


def _is_code(written: str, anchor: str) -> bool:
    """By the anchor's form, or since they differ as _size and size do."""
    return names_code(anchor) or _OUTER_UNDERSCORE_RE.findall(written) != _OUTER_UNDERSCORE_RE.findall(anchor)


def _normalise(anchor: str) -> str:
    """Without separators, but for those between digits: 1.12 is not 11.2."""
    key = _BETWEEN_DIGITS_RE.sub("\0", anchor.lstrip("#").rstrip("/").casefold())
    return "".join(key.replace("-", "").replace("_", "").replace(".", "").split())


def _letters(anchor: str) -> str:
    return letters_of(anchor.removeprefix("user-content-"))
