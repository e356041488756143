"""Crawler traps: endless series of pages, which the crawl cut off."""

import re
from collections.abc import Iterator

from linkspider.checks.check import check
from linkspider.finding import Finding
from linkspider.heuristics.lists import is_dated
from linkspider.model.enums import Reason
from linkspider.model.verdict import BY_REASON
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.site.walk.scope import MAX_URL_LENGTH
from linkspider.util import urls
from linkspider.util.grouping import group_by
from linkspider.util.text import pluralise

_VARYING_PART_RE = re.compile(r"[\d?].*")


@check("trap")
def trap(site: Site) -> Iterator[Finding]:
    firsts: dict[Page, Page] = {}
    skipped = (page for page in site.pages if page.skipped == Reason.TRAP)
    series = group_by(skipped, lambda page: _stem(_first_of_series(page, firsts)))
    for cut in series.values():
        first = firsts[cut[0]]
        source = first.parent or first
        example = site.display_url(cut[0].url)[:200]
        detail = f"a crawler trap begins here; skipped {pluralise(len(cut), 'URL')}, such as {example}"
        if len(first.url) > MAX_URL_LENGTH:
            detail = f"URL too long: not requested, since it has more than {MAX_URL_LENGTH:,} characters"
        targets = [
            target for target in dict.fromkeys(source.result.links.target_ids) if site.page_of(target).final is first
        ]
        yield Finding(
            first.url,
            detail,
            sources=[source],
            advice=BY_REASON[Reason.TRAP].advice,
            targets=targets,
            internal=first.internal,
        )


def _first_of_series(page: Page, firsts: dict[Page, Page]) -> Page:
    """Follows parents for as long as the pages are alike. `firsts` caches the results."""
    visited = [page]
    while page not in firsts and page.parent and _continues(page, page.parent):
        page = page.parent
        visited.append(page)
    first = firsts.get(page, page)
    firsts.update(dict.fromkeys(visited, first))
    return first


def _continues(page: Page, parent: Page) -> bool:
    if page.skipped and len(page.url) <= MAX_URL_LENGTH:
        return True  # it was skipped because of its parent
    if page.skipped:
        return len(parent.url) > MAX_URL_LENGTH / 4
    same_template = page.result.template_hash == parent.result.template_hash
    return same_template or _stem(page) == _stem(parent) or (is_dated(page.url) and is_dated(parent.url))


def _stem(page: Page) -> str:
    origin = urls.origin(page.url)
    return origin + _VARYING_PART_RE.sub("", page.url[len(origin) :])
