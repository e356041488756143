"""The same page at several addresses, with nothing to say which is the right one."""

from collections.abc import Iterator

from linkspider.checks import Finding
from linkspider.checks.pages import address, content, content_pages
from linkspider.checks.wording import some
from linkspider.extractors.document import Trait
from linkspider.plugins import check
from linkspider.site import Page, Site
from linkspider.store.record import NOWHERE


@check("duplicate_page")
def duplicate_page(site: Site) -> Iterator[Finding]:
    alike: dict[tuple[int, ...], list[Page]] = {}
    for page in content_pages(site):
        answer = page.answer
        if answer.canonical == NOWHERE and not answer.traits & Trait.PASSWORD:  # a login form stands in for any page
            alike.setdefault(content(page), []).append(page)
    groups = [_one_for_each_path(pages) for pages in alike.values() if len(pages) > 1]
    for pages in sorted(groups, key=len, reverse=True):
        if len(pages) > 1:
            detail = f"{len(pages):,} pages have the same title, text and images: {some(site, pages)}"
            advice = 'Keep one and redirect the others to it, or name it in their <link rel="canonical">.'
            yield Finding(min(page.url for page in pages), detail, "note", pages, advice=advice)


def _one_for_each_path(pages: list[Page]) -> list[Page]:
    first: dict[str, Page] = {}
    for page in pages:
        first.setdefault(address(page.url.partition("?")[0]), page)
    return list(first.values())
