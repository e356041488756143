"""Differences between the sitemap and the crawled site."""

from collections.abc import Iterator

from linkspider.checks._sources import is_unlinked_stub, original_pages
from linkspider.checks.check import Need, check
from linkspider.checks.redirect import redirects_in_use
from linkspider.checks.suggestions.suggester import Suggester
from linkspider.finding import Finding, Group
from linkspider.heuristics.pages import USUAL_SITEMAPS
from linkspider.model.enums import DocumentKind, PageFlag, Reason, Severity, VerdictName
from linkspider.model.verdict import BY_REASON
from linkspider.site.page import Page
from linkspider.site.page_identity import canonical_url, content_key, normalised_url, saw_every_link
from linkspider.site.site import Site
from linkspider.site.verdicts import explain
from linkspider.store.crawl_data import FetchResult
from linkspider.util.grouping import pick


def _has_sitemap(site: Site, page: Page | None) -> bool:
    return bool(site.sitemap_entries)


@check("sitemap", needs=[Need.SITEMAPS, Need.OFFSITE], can_confirm_fix=_has_sitemap)
def sitemap(site: Site) -> Iterator[Finding]:
    sitemaps = sitemaps_of(site)
    for url, result in sitemaps.items():
        if result and (fault := _fault(result)):
            advice = "Put the sitemap there, or fix the robots.txt or sitemap index that names it."
            finding = Finding(url, f"the sitemap cannot be read: {fault}", advice=advice, reason="unreadable")
            finding.covered_by = _reported_as_link(site.page(url))
            yield finding
    yield from _bad_entries(site)
    if site.sitemap_entries and saw_every_link(site):
        yield from _unlinked(site)
    # A part that was not read may list any page.
    if (
        site.sitemap_entries
        and site.complete
        and all(one and not _fault(one) and not one.notes for one in sitemaps.values())
    ):
        yield from _unlisted(site)


def sitemaps_of(site: Site) -> dict[str, FetchResult | None]:
    """The sitemaps that the site has or names, and the final result of each."""
    data = site.data
    guessed = {root + path for root in site.scope.roots for path in USUAL_SITEMAPS}
    starts = [start.url for start in site.starts if start.final.result.kind == DocumentKind.SITEMAP]
    queue = [url.partition("#")[0] for url in (*starts, *site.run.sitemaps)]
    found: dict[str, FetchResult | None] = {}
    for url in queue:
        if url in found:
            continue
        url_id = data.find_url(url)
        result = None if url_id is None else data.results[data.redirect_chain(url_id)[-1]]
        if url in guessed and not (result and result.succeeded and result.kind != DocumentKind.HTML):
            continue  # most sites have none
        found[url] = result
        if result and result.kind == DocumentKind.SITEMAP:
            entries = result.links
            queue += (site.urls[target] for target, label in entries if site.labels[label].tag == "sitemap")
    return found


def _fault(result: FetchResult) -> str:
    if result.error:
        return BY_REASON[result.error].meaning
    if not result.succeeded:
        return f"HTTP status {result.status}"
    return "it is an HTML page" if result.kind == DocumentKind.HTML else ""


def _reported_as_link(page: Page | None) -> str:
    """The check that reports this URL's fault already."""
    if page and is_unlinked_stub(page) and page.verdict.fails:
        return page.verdict.name
    if page and page.inlinks and page.verdict.reason != Reason.TEMPORARY:
        return page.verdict.name
    return ""


def _bad_entries(site: Site) -> Iterator[Finding]:
    suggester = Suggester(site)
    linked_redirects = set(map(site.page_of, redirects_in_use(site))) if site.sitemap_entries else set()
    for page, listing in site.sitemap_entries.items():
        where = f"listed in {site.display_url(listing)}"
        if page.verdict.fails:
            finding = Finding(page.url, f"{where}: {explain(page, page.verdict)}", reason="dead")
            finding.advice = "Fix the entry, or remove it from the sitemap."
            if page.verdict.reason == Reason.NOT_FOUND:
                suggester.other_page(page).give_to(finding)
        elif page.verdict.name == VerdictName.REDIRECT:
            finding = Finding(page.url, f"{where}, but redirects to {page.final.url}", reason="redirect")
            suggester.for_redirect(finding).give_to(finding)
            finding.advice = "List the final URL instead."
            if finding.obstacle:
                finding.advice = f"Remove it from the sitemap: {finding.obstacle}."
        else:
            continue
        if page.verdict.fails or page in linked_redirects:
            finding.covered_by = _reported_as_link(page)
        yield finding


def _unlinked(site: Site) -> Iterator[Finding]:
    linked = {
        spelling
        for page in _linked_pages(site)
        for spelling in (normalised_url(page.final.url), canonical_url(site, page))
    }
    linked.update(map(normalised_url, site.scope.roots))
    for page, listing in site.sitemap_entries.items():
        if page.verdict.name == VerdictName.OK and linked.isdisjoint(
            (normalised_url(page.url), canonical_url(site, page))
        ):
            detail = f"listed in {site.display_url(listing)}, but no internal link points to it"
            finding = Finding(page.url, detail, reason="unlinked")
            finding.advice = "Link to it, or remove it from the sitemap if it is no longer wanted."
            finding.covered_by = "orphan" if page.orphan and site.run.has_inventory and site.file_of(page) else ""
            yield finding


def _linked_pages(site: Site) -> set[Page]:
    if not any(start.final.result.kind == DocumentKind.SITEMAP for start in site.starts):
        return {page for page in site.pages if not page.orphan}
    # The crawl began at the sitemap, so to have been reached says nothing.
    documents, ids = site.data.defragmented_ids, set()
    for page in site.html_pages:
        ids |= set(pick(documents, page.result.links.target_ids)) - {page.id}
    return {*site.starts, *map(site.page_of, ids)}


def _unlisted(site: Site) -> Iterator[Finding]:
    roots = {site.scope.root_of(page.url) for page in site.sitemap_entries}
    group = Group(next(iter(sitemaps_of(site)), site.starts[0].url), "linked, but not in the sitemap")
    seen: set[object] = set()
    for page in site.sitemap_entries:
        seen.update((normalised_url(page.final.url), canonical_url(site, page), content_key(site, page)))
    for page in original_pages(site):
        keys = (normalised_url(page.url), canonical_url(site, page), content_key(site, page))
        is_view = "?" in page.url and normalised_url(page.url.partition("?")[0]) in seen  # sorted, filtered or paged
        is_expected = (
            not is_view and not page.result.flags & PageFlag.PASSWORD and site.scope.root_of(page.url) in roots
        )
        if is_expected and seen.isdisjoint(keys):
            seen.update(keys)
            finding = Finding(page.url, group.detail, Severity.NOTE, reason="unlisted", group=group)
            finding.advice = (
                "Add the pages that search engines should find to the sitemap, and mark the others noindex."
            )
            yield finding
