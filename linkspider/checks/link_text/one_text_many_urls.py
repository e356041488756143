"""One link text that leads to different pages."""

from collections.abc import Iterator
from math import log2

from linkspider.checks.check import check
from linkspider.checks.link_text import _groups
from linkspider.checks.link_text._groups import LinkTextGroup
from linkspider.finding import Finding
from linkspider.site.link_text import keywords
from linkspider.site.site import Site
from linkspider.util.grouping import group_by

MAX_PLACES = 5  # a text that leads to more takes its meaning from what is around it
ADVICE = "Point these links to one URL, or give each URL its own link text."


@check("one_text_many_urls", default=False, needs=[])
def one_text_many_urls(site: Site) -> list[Finding]:
    return _groups.ranked(_scored(site))


def _scored(site: Site) -> Iterator[tuple[float, Finding]]:
    for name, related in group_by(_groups.link_text_groups(site), lambda group: group.name).items():
        if 1 < len({group.document for group in related}) <= MAX_PLACES:
            usual, *others = places = _groups.variants(lambda group: group.document, related)
            suspect = max(others, key=lambda other: _suspicion_score(site, usual, other))
            listed = "; ".join(
                f"{site.display_url(_groups.url_of(site, one))} {_groups.describe_usage(site, one)}" for one in places
            )
            detail = f'"{usual.texts[0]}" links to {len(places)} URLs: {listed}'
            finding = _groups.finding_about(site, suspect, detail, ADVICE, places)
            finding.reason = name  # one URL can be in several findings
            yield _suspicion_score(site, usual, suspect) * min(len(name.split()), 3) / len(places), finding


def _suspicion_score(site: Site, usual: LinkTextGroup, other: LinkTextGroup) -> float:
    """How likely it is that the links to `other` are mistakes."""
    one, two = site.page_of(usual.targets[0]), site.page_of(other.targets[0])
    score = log2(1 + usual.links / other.links)
    if site.verdicts[other.targets[0]].fails != site.verdicts[usual.targets[0]].fails:
        return score * 4  # the place that works is where the others should lead
    if not one.internal and not two.internal:
        return score * 2  # most often an old and a new address of one thing
    if other.pages == [one.final]:
        return score / 10  # the usual place cannot link to itself, and points further
    if usual.links < 2 * other.links or one.internal != two.internal:
        score /= 2  # neither is plainly the usual one, or two sites each have a thing of that name
    if keywords(other.name) <= keywords(_groups.own_words(site, other)):
        return score / 5  # it does bear that name, as headings in a table of contents do
    return score
