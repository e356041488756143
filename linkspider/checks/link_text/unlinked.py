"""Words that are a link in one place and plain text in another."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from math import log2

from linkspider.checks import Finding
from linkspider.checks.link_text import names
from linkspider.checks.link_text.names import Naming
from linkspider.checks.link_text.words import folded, telling_words
from linkspider.checks.pages import identity
from linkspider.checks.wording import counted, some
from linkspider.plugins import check
from linkspider.site import Page, Site

USUAL_SHARE = 0.75  # of a text's links must lead to one page, or there is no telling what a mention means
UNSPACED_SCRIPTS = "\u2e80"  # Chinese and Japanese, from here up, do not mark where words end
ADVICE = "Make the first mention on each of these pages a link, if it means the same thing."


@dataclass(slots=True)
class Mentions:
    """Where a link's text stands as plain text, and how often."""

    link: Naming
    without_link: Counter[Page] = field(default_factory=Counter)
    beside_link: Counter[Page] = field(default_factory=Counter)  # these pages link to the place somewhere else
    spelt_alike: bool = False  # in letter case too, on a page without the link

    @property
    def pages(self) -> Counter[Page]:
        return self.without_link or self.beside_link

    @property
    def score(self) -> float:
        """High for a phrase that is nearly always a link; 0 for a common word."""
        name, linked, unlinked = self.link.name, len(self.link.pages), len(self.without_link)
        is_phrase = " " in name or (len(name) > 3 and name[-1] >= UNSPACED_SCRIPTS)
        if not unlinked:
            return 0.001 * len(name.split()) if is_phrase and self.beside_link else 0  # to link once is good style
        if not is_phrase and unlinked > linked:
            return 0
        habit = linked / (linked + unlinked + 1) * log2(2 + unlinked) ** 0.5
        return float(habit * min(len(telling_words(name)), 3) * (1 if is_phrase else 0.3) * (0.3 + self.spelt_alike))


@check("unlinked_text", default=False, needs_text=True)
def unlinked_text(site: Site) -> list[Finding]:
    by_place: dict[tuple[str, str], list[Mentions]] = {}
    for mentions in sorted(_search(site), key=lambda mentions: -mentions.score):
        if mentions.score:
            by_place.setdefault((mentions.link.document, mentions.link.fragment), []).append(mentions)
    return names.ranked((group[0].score, _finding(site, group)) for group in by_place.values())


def _finding(site: Site, group: list[Mentions]) -> Finding:
    group = [mentions for mentions in group if mentions.without_link] or group
    detail = "; ".join(
        f'"{one.link.texts[0]}" is a link on {counted(len(one.link.pages), "page")}, but plain text '
        f"{counted(one.pages.total(), 'time')} on {some(site, list(one.pages))}"
        for one in group
    )
    finding = names.finding_about(site, group[0].link, detail, ADVICE, [one.link for one in group])
    finding.sources = list(dict.fromkeys(page for one in group for page in one.pages))
    return finding


def _search(site: Site) -> list[Mentions]:
    """One pass over the site's text looks for all link texts at once."""
    from ahocorasick_rs import AhoCorasick, MatchKind

    found = [Mentions(link) for link in _unambiguous(site)]
    if not found:
        return []
    search = AhoCorasick([one.link.name for one in found], matchkind=MatchKind.LeftmostLongest).find_matches_as_indexes
    document_of = cache(lambda id: identity(site, site.page_of(id)))
    documents = site.store.record.documents
    for page in names.written_pages(site):
        text, own = site.text(page), document_of(page.id)
        linked = set(map(document_of, set(map(documents.__getitem__, page.answer.targets))))
        for index, start, end in search(folded(text)):
            mentions = found[index]
            if _is_edge(text, start) and _is_edge(text, end) and mentions.link.document != own:
                if mentions.link.document in linked:
                    mentions.beside_link[page] += 1
                else:
                    mentions.without_link[page] += 1
                    written = text[start + 1 : end]  # a sentence may begin with it
                    mentions.spelt_alike = mentions.spelt_alike or any(written in one for one in mentions.link.texts)
    return found


def _unambiguous(site: Site) -> Iterator[Naming]:
    for name, group in names.by(lambda naming: naming.name, names.namings(site)).items():
        usual, *others = names.variants(lambda naming: naming.document, group) if len(group) > 1 else group
        if len(name) > 3 and usual.links >= USUAL_SHARE * (usual.links + sum(other.links for other in others)):
            yield usual


def _is_edge(text: str, position: int) -> bool:
    """Whether a word can begin or end here."""
    pair = text[position - 1 : position + 1].replace("_", "a").replace("-", "a")
    return len(pair) < 2 or not pair.isalnum() or max(pair) >= UNSPACED_SCRIPTS
