"""Endless series of pages, which the crawl cut off."""

import re
from collections.abc import Iterator

from linkspider import urls
from linkspider.checks import Finding
from linkspider.checks.advice import ADVICE
from linkspider.checks.wording import counted
from linkspider.plugins import check
from linkspider.site import Page, Site
from linkspider.site.scope import MAX_URL_LENGTH
from linkspider.site.traps import is_dated

_VARYING_PART = re.compile(r"[\d?].*")


@check("trap")
def trap(site: Site) -> Iterator[Finding]:
    firsts: dict[Page, Page] = {}
    series: dict[str, list[Page]] = {}
    for page in site.pages:
        if page.skipped == "trap":
            series.setdefault(_stem(_first_of_series(page, firsts)), []).append(page)
    for cut in series.values():
        first = firsts[cut[0]]
        source = first.parent or first
        example = site.short(cut[0].url)[:200]
        detail = f"an endless series of pages begins here; {counted(len(cut), 'URL')} got no request, such as {example}"
        if len(first.url) > MAX_URL_LENGTH:
            detail = f"a URL of more than {MAX_URL_LENGTH:,} characters gets no request"
        targets = [target for target in dict.fromkeys(source.answer.targets) if site.page_of(target).final is first]
        yield Finding(
            first.url, detail, sources=[source], advice=ADVICE["trap"], targets=targets, internal=first.internal
        )


def _first_of_series(page: Page, firsts: dict[Page, Page]) -> Page:
    """Climbs towards the start for as long as the pages are alike. `firsts` spares it climbing any way twice."""
    passed = [page]
    while page not in firsts and page.parent and _continues(page, page.parent):
        passed.append(page := page.parent)
    first = firsts.get(page, page)
    firsts.update(dict.fromkeys(passed, first))
    return first


def _continues(page: Page, parent: Page) -> bool:
    if page.skipped and len(page.url) <= MAX_URL_LENGTH:
        return True  # it was cut for what its parent is
    if page.skipped:
        return len(parent.url) > MAX_URL_LENGTH / 4
    same_words = page.answer.wording == parent.answer.wording
    return same_words or _stem(page) == _stem(parent) or (is_dated(page.url) and is_dated(parent.url))


def _stem(page: Page) -> str:
    origin = urls.origin(page.url)
    return origin + _VARYING_PART.sub("", page.url[len(origin) :])
