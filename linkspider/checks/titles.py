"""Pages that a tab, a bookmark or a search result cannot tell apart."""

from collections.abc import Iterator

from linkspider.checks import Finding
from linkspider.checks.pages import content, content_pages, identity
from linkspider.checks.wording import some
from linkspider.plugins import check
from linkspider.site import Page, Site


@check("missing_title")
def missing_title(site: Site) -> Iterator[Finding]:
    for page in _distinct(site, [page for page in content_pages(site) if not page.answer.title]):
        advice = "Give the page a <title> that says what is on it."
        yield Finding(page.url, "the page has no title", sources=[page], advice=advice, cause="Pages without a title")


@check("duplicate_title")
def duplicate_title(site: Site) -> Iterator[Finding]:
    by_title: dict[str, list[Page]] = {}
    for page in content_pages(site):
        by_title.setdefault(page.answer.title, []).append(page)
    groups = [_distinct(site, pages) for title, pages in by_title.items() if title and len(pages) > 1]
    for pages in sorted(groups, key=len, reverse=True):
        if len(pages) > 1:
            detail = f'{len(pages):,} pages have the title "{pages[0].title}": {some(site, pages)}'
            yield Finding(min(page.url for page in pages), detail, "note", pages, advice="Give each its own title.")


def _distinct(site: Site, pages: list[Page]) -> list[Page]:
    """One of each: a copy of a page is no further page."""
    seen: set[object] = set()
    kept = []
    for page in pages:
        marks = (identity(site, page), content(page))
        if seen.isdisjoint(marks):
            kept.append(page)
        seen.update(marks)
    return kept
