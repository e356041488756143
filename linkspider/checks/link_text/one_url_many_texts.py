"""One URL that is linked with different link texts."""

import re
from collections.abc import Iterator
from enum import IntEnum
from math import log2

from linkspider.checks.check import check
from linkspider.checks.link_text import _groups
from linkspider.checks.link_text._groups import LinkTextGroup
from linkspider.finding import Finding
from linkspider.site.link_text import keywords, stem
from linkspider.site.site import Site
from linkspider.util.grouping import group_by

MAX_MEANINGS = 3  # a text that leads to more places is the name of none
SAME_STEM = 3  # letters
_CODE_RE = re.compile(r"[_(=]|\w\.\w")


class Suspicion(IntEnum):
    """Why a link text may be wrong, the most serious last."""

    NONE = 0
    WORDING = 1
    OTHER_TITLE = 2
    SPELLING = 3
    OTHER_PLACE = 4


@check("one_url_many_texts", default=False, needs=[])
def one_url_many_texts(site: Site) -> list[Finding]:
    return _groups.ranked(_scored(site))


def _scored(site: Site) -> Iterator[tuple[float, Finding]]:
    groups = _groups.link_text_groups(site)
    meanings = group_by(groups, lambda group: group.name)
    for related in group_by(groups, lambda group: (group.document, group.fragment)).values():
        if len(related) < 2:
            continue
        texts = _groups.variants(lambda group: stem(group.name), related)
        usual, own = texts[0], _own_words(site, texts[0])
        # The commonest text may itself be the stale one.
        right = next((one for one in texts if keywords(one.name) <= own), usual)
        suspicions = [(*_suspicion(site, right, one, meanings[one.name]), one) for one in texts if one is not right]
        kind, advice, suspect = max(suspicions, key=lambda suspicion: suspicion[0], default=(Suspicion.NONE, "", usual))
        if kind != Suspicion.NONE:
            listed = "; ".join(f'"{one.texts[0]}" {_groups.describe_usage(site, one)}' for one in texts)
            involved = sorted(texts, key=lambda one: one is suspect)
            finding = _groups.finding_about(site, usual, f"linked with {len(texts)} texts: {listed}", advice, involved)
            yield kind + 1 - 1 / log2(2 + usual.links / suspect.links / len(texts)), finding


def _suspicion(
    site: Site, usual: LinkTextGroup, other: LinkTextGroup, meanings: list[LinkTextGroup]
) -> tuple[Suspicion, str]:
    """Why the links called `other` may be mistakes, and what to do. `meanings` is wherever that text leads."""
    text, words, own = other.texts[0], keywords(other.name), _own_words(site, usual)
    if _is_misspelling(usual.name, other.name):
        return Suspicion.SPELLING, f'"{text}" is nearly "{usual.texts[0]}": spell the name one way.'
    if words <= own or _initials(other.name) == usual.name or _initials(usual.name) == other.name:
        return Suspicion.NONE, ""
    main_target = meanings[0]
    lead = 2 if _CODE_RE.search(text) else 3  # a plain word has more meanings
    is_taken = len(meanings) <= MAX_MEANINGS and main_target.links >= lead * sum(one.links for one in meanings[1:])
    # The same target, or the top of its page.
    is_near = main_target.document == other.document and other.fragment in ("", main_target.fragment)
    if is_taken and not is_near and words <= _own_words(site, main_target):
        elsewhere = site.display_url(_groups.url_of(site, main_target))
        return Suspicion.OTHER_PLACE, f'"{text}" mostly leads to {elsewhere}: see whether these links should too.'
    if stem(usual.name) in stem(other.name) or stem(other.name) in stem(usual.name):
        return Suspicion.NONE, ""  # a shorter or longer form of the name
    is_whole_page = site.page_of(usual.targets[0]).title and not usual.fragment  # a section's heading is not known
    if is_whole_page and _is_title(text) and not words <= own | keywords(usual.name):
        return (
            Suspicion.OTHER_TITLE,
            f'"{text}" reads as a title, but the page has another: see whether it is out of date.',
        )
    return Suspicion.WORDING, "The wording may be intended. If it is not, use the same link text everywhere."


def _own_words(site: Site, group: LinkTextGroup) -> set[str]:
    return keywords(_groups.own_words(site, group))


def _is_misspelling(usual: str, other: str) -> bool:
    """They differ a little, in one word. Names in code that do so are different things, which may share a page."""
    from rapidfuzz.distance import OSA

    these, those = usual.split(), other.split()
    if len(these) != len(those) or _CODE_RE.search(usual + " " + other):
        return False
    (one, two), *more = (pair for pair in zip(these, those, strict=True) if pair[0] != pair[1])
    if more or min(len(one), len(two)) < SAME_STEM or two in (one + "es", one.removesuffix("es")):
        return False
    if len(these) == 1:  # alone, a word takes the form that its sentence needs
        return len(one) > 5 and one not in two and two not in one and OSA.distance(one, two) == 1
    return OSA.distance(one, two) <= (3 if one[:SAME_STEM] == two[:SAME_STEM] else 1)


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split())


def _is_title(text: str) -> bool:
    """Capitals on most words, where a phrase in a sentence has them only on a name or two."""
    capitals = [word.istitle() for word in text.split() if word.isalpha() and word[3:]]
    return len(capitals) >= 2 and all(capitals)
