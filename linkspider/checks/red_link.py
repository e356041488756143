"""Links that a wiki marks as leading to a page that nobody has written. The URL itself often works."""

from collections.abc import Iterator

from linkspider.checks._sources import labels_with
from linkspider.checks.check import check
from linkspider.finding import Finding
from linkspider.model.enums import PageFlag, Reason
from linkspider.model.links import Qualifier
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.util import urls


@check("red_link")
def red_link(site: Site) -> Iterator[Finding]:
    for page, uses in _red_links(site).items():
        if page.skipped == Reason.EXCLUDED or _exists_by_now(page):
            continue
        title = dict(urls.parameters(page.url)).get("title")
        name = f'the page "{title.replace("_", " ")}"' if title else "this page"
        yield Finding(
            page.url,
            f"a red link: {name} does not exist yet",
            sources=list(dict.fromkeys(source for source, _ in uses)),
            advice="Write the page, or fix or remove the link.",
            targets=list(dict.fromkeys(target for _, target in uses)),
            internal=page.internal,
            covered_by=page.verdict.name if page.verdict.fails else "",
        )


def _exists_by_now(link: Page) -> bool:
    """A cached page keeps its red links for a while, and the wiki then redirects them to the article."""
    end = link.final
    is_article = end.verdict.works and not end.result.flags & (PageFlag.NOINDEX | PageFlag.PASSWORD)
    return end is not link and link.verdict.works and is_article


def _red_links(site: Site) -> dict[Page, list[tuple[Page, int]]]:
    """The source and target of the links to each missing page. Those on copies and special pages are generated."""
    found: dict[Page, list[tuple[Page, int]]] = {}
    if red := labels_with(site, Qualifier.MISSING):
        for source in site.html_pages:
            if source not in site.generated_pages and not red.isdisjoint(source.result.links.label_ids):
                for target, label in source.result.links:
                    if label in red:
                        found.setdefault(site.page_of(target), []).append((source, target))
    return found
