"""Words that are a link in one place and plain text in another."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from math import log2

from linkspider.checks._sources import list_pages
from linkspider.checks.check import Need, check
from linkspider.checks.link_text import _groups
from linkspider.checks.link_text._groups import LinkTextGroup
from linkspider.errors import OptionError
from linkspider.finding import Finding
from linkspider.site.link_text import folded, keywords
from linkspider.site.page import Page
from linkspider.site.page_identity import canonical_url
from linkspider.site.site import Site
from linkspider.util.grouping import group_by, pick
from linkspider.util.text import pluralise

USUAL_SHARE = 0.75  # of a text's links must lead to one page, or there is no telling what a mention means
UNSPACED_SCRIPTS = "\u2e80"  # Chinese and Japanese, from here up, do not mark where words end
ADVICE = "Make the first mention on each of these pages a link, if it means the same thing."


@dataclass(slots=True)
class PlainMentions:
    """Where a link's text stands as plain text, and how often."""

    link: LinkTextGroup
    without_link: Counter[Page] = field(default_factory=Counter)
    with_link: Counter[Page] = field(default_factory=Counter)  # these pages link to the place somewhere else
    spelt_alike: bool = False  # in letter case too, on a page without the link

    @property
    def pages(self) -> Counter[Page]:
        return self.without_link or self.with_link

    @property
    def score(self) -> float:
        """High for a phrase that is nearly always a link; 0 for a common word."""
        name, linked, unlinked = self.link.name, len(self.link.pages), len(self.without_link)
        is_phrase = " " in name or (len(name) > 3 and name[-1] >= UNSPACED_SCRIPTS)
        if not unlinked:
            return 0.001 * len(name.split()) if is_phrase and self.with_link else 0  # to link once is good style
        if not is_phrase and unlinked > linked:
            return 0
        habit = linked / (linked + unlinked + 1) * log2(2 + unlinked) ** 0.5
        return float(habit * min(len(keywords(name)), 3) * (1 if is_phrase else 0.3) * (0.3 + self.spelt_alike))


@check("unlinked_text", default=False, needs=[Need.TEXT])
def unlinked_text(site: Site) -> list[Finding]:
    by_place: dict[tuple[str, str], list[PlainMentions]] = {}
    for mentions in sorted(_search(site), key=lambda mentions: -mentions.score):
        if mentions.score:
            by_place.setdefault((mentions.link.document, mentions.link.fragment), []).append(mentions)
    return _groups.ranked((related[0].score, _finding(site, related)) for related in by_place.values())


def _finding(site: Site, related: list[PlainMentions]) -> Finding:
    related = [mentions for mentions in related if mentions.without_link] or related
    detail = "; ".join(
        f'"{one.link.texts[0]}" is a link on {pluralise(len(one.link.pages), "page")}, but plain text '
        f"{pluralise(one.pages.total(), 'time')} on {list_pages(site, list(one.pages))}"
        for one in related
    )
    finding = _groups.finding_about(site, related[0].link, detail, ADVICE, [one.link for one in related])
    finding.sources = list(dict.fromkeys(page for one in related for page in one.pages))
    return finding


def _search(site: Site) -> list[PlainMentions]:
    """One pass over the site's text looks for all link texts at once."""
    try:
        from ahocorasick_rs import AhoCorasick, MatchKind
    except ImportError:  # it is left out where it has no wheel
        raise OptionError("it needs the package ahocorasick-rs: install that, or leave the check out") from None

    found = [PlainMentions(link) for link in _unambiguous(site)]
    if not found:
        return []
    search = AhoCorasick([one.link.name for one in found], matchkind=MatchKind.LeftmostLongest).find_matches_as_indexes
    document_of = cache(lambda url_id: canonical_url(site, site.page_of(url_id)))
    documents = site.data.defragmented_ids
    for page in _groups.authored_pages(site):
        text, own = site.text(page), document_of(page.id)
        linked = set(map(document_of, set(pick(documents, page.result.links.target_ids))))
        for index, start, end in search(folded(text)):
            mentions = found[index]
            if _is_edge(text, start) and _is_edge(text, end) and mentions.link.document != own:
                if mentions.link.document in linked:
                    mentions.with_link[page] += 1
                else:
                    mentions.without_link[page] += 1
                    written = text[start + 1 : end]  # a sentence may begin with it
                    mentions.spelt_alike = mentions.spelt_alike or any(written in one for one in mentions.link.texts)
    return found


def _unambiguous(site: Site) -> Iterator[LinkTextGroup]:
    for name, related in group_by(_groups.link_text_groups(site), lambda group: group.name).items():
        usual, *others = _groups.variants(lambda group: group.document, related) if len(related) > 1 else related
        if len(name) > 3 and usual.links >= USUAL_SHARE * (usual.links + sum(other.links for other in others)):
            yield usual


def _is_edge(text: str, position: int) -> bool:
    """Whether a word can begin or end here."""
    pair = text[position - 1 : position + 1].replace("_", "a").replace("-", "a")
    return len(pair) < 2 or not pair.isalnum() or max(pair) >= UNSPACED_SCRIPTS
