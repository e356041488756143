"""One place that links call by different names."""

from collections import Counter
from collections.abc import Iterator
from math import log2, sqrt

from linkspider.checks import Finding
from linkspider.checks.link_text import names
from linkspider.checks.link_text.names import Naming
from linkspider.checks.link_text.words import skeleton, telling_words
from linkspider.plugins import check
from linkspider.site import Site

ADVICE = "See whether the rarer texts lead where they should, and call the place by one name."


@check("one_url_many_texts", default=False)
def one_url_many_texts(site: Site) -> list[Finding]:
    return names.ranked(_scored(site))


def _scored(site: Site) -> Iterator[tuple[float, Finding]]:
    namings = names.namings(site)
    commonest = {naming.name: naming for naming in reversed(namings)}
    meanings = Counter(naming.name for naming in namings)
    for group in names.by(lambda naming: (naming.document, naming.fragment), namings).values():
        texts = names.variants(lambda naming: skeleton(naming.name), group) if len(group) > 1 else []
        if len(texts) > 1:
            usual = texts[0]
            listed = "; ".join(f'"{one.texts[0]}" {names.usage(site, one)}' for one in texts)
            finding = names.finding_about(site, usual, f"linked under {len(texts)} texts: {listed}", ADVICE, texts)
            oddness = max(_oddness(site, usual, one, commonest[one.name], meanings[one.name]) for one in texts[1:])
            yield oddness / sqrt(len(texts)), finding


def _oddness(site: Site, usual: Naming, other: Naming, namesake: Naming, meanings: int) -> float:
    """How likely it is that the links called `other` are mistakes. `namesake` is where that text leads most often."""
    from rapidfuzz.distance import OSA

    score = sqrt(log2(2 + usual.links / other.links))
    one, two = skeleton(usual.name), skeleton(other.name)
    if other.links == 1 and " " in usual.name and one not in two and two not in one and OSA.distance(one, two) == 1:
        return score * 4  # a typo, or the wrong number
    words, own = telling_words(other.name), telling_words(names.own_words(site, usual))
    known = own | telling_words(usual.name)
    if words <= known or telling_words(usual.name) <= words:
        return score / 10  # a shorter or longer form of the name
    is_title = _is_title(other.texts[0])
    if namesake.links > 2 * other.links and meanings <= 3 and words <= telling_words(names.own_words(site, namesake)):
        return score * (3 if " " in other.name else 0.7)  # it is the name of another place
    # A title that the place does not bear is out of date. Words in a sentence are chosen to fit that.
    return score * 2 if is_title and _is_title(usual.texts[0]) else score if is_title else score / 4


def _is_title(text: str) -> bool:
    return sum(word.istitle() and word.isalpha() for word in text.split()) >= 2
