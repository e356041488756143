"""Finds the pages that visitors could read in an earlier run, and that are now locked or blank."""

from linkspider.history.baseline import STAND_IN_PAGES, Baseline, FormerPage
from linkspider.model.enums import PageFlag, Reason, Unseen
from linkspider.site.page import Page
from linkspider.site.signatures import signature_of
from linkspider.site.site import Site
from linkspider.util.grouping import group_by

LOCKED, BLANK, REPLACED = "locked", "blank", "replaced"


def record_closed_pages(site: Site, baseline: Baseline) -> None:
    """A page stays closed for as long as it stays so, or the second night would pass."""
    if not baseline.is_comparable:
        return
    formers = {former.url: former for former in baseline.pages}
    known = dict.fromkeys(formers, "") | baseline.run.once_public | baseline.run.closed
    site.run.closed, site.run.once_public = {}, {}
    pages = {url: page for url in sorted(known) if (page := site.page(url)) and page.internal}
    turned_away = _turned_away(pages, formers, known)
    for url, page in pages.items():
        before = known[url]
        if how := REPLACED if url in turned_away else _how_closed(site, page, formers.get(url), before, baseline):
            site.run.closed[url] = how
        elif not page.links_checked:  # or one night with a 500 would make it a page that was never public
            site.run.once_public[url] = before
    home = site.starts[0].final
    if (cause := baseline.run.lasting.get(Unseen.SITE)) and _is_unchanged(site, home, formers.get(home.url)):
        site.run.lasting.setdefault(Unseen.SITE, cause)


def _turned_away(pages: dict[str, Page], formers: dict[str, FormerPage], known: dict[str, str]) -> set[str]:
    """Those that differed, and now all redirect for the time being to one new page, such as "Members only".

    A permanent redirect merges pages, and one to a known page is how a shop deals with what is sold out.
    """
    ends = {
        url: page.final
        for url, page in pages.items()
        if page.verdict.reason == Reason.TEMPORARY and (known[url] == REPLACED or page.final.url not in formers)
    }
    found: set[str] = set()
    for group in group_by(ends, lambda url: ends[url].result.content_hash or ends[url].url).values():
        if len({formers[url].content_hash if url in formers else url for url in group}) >= STAND_IN_PAGES:
            found.update(group)
    return found


def _how_closed(site: Site, page: Page, former: FormerPage | None, before: str, baseline: Baseline) -> str:
    if page.verdict.reason == Reason.LOGIN:
        return "" if site.run.logs_in else LOCKED  # only an anonymous crawl has seen a page to be public
    if page.verdict.reason:  # it redirects, or another check reports it
        return ""
    if _is_blank(page):
        return BLANK if before or (former and former.content_hash != page.result.content_hash) else ""
    is_still_replaced = before == REPLACED and _is_unchanged(site, page, former)
    return REPLACED if page in baseline.stand_ins or is_still_replaced else ""


def _is_blank(page: Page) -> bool:
    """Scripts that were not run may fill a page."""
    flags = page.result.flags
    has_unrun_scripts = flags & PageFlag.SCRIPTS and not flags & PageFlag.RENDERED
    return bool(flags & PageFlag.EMPTY and not has_unrun_scripts) or (not page.is_html and not page.result.size)


def _is_unchanged(site: Site, page: Page, former: FormerPage | None) -> bool:
    if not former:
        return False
    is_identical = former.content_hash == page.result.content_hash
    return is_identical or former.signature == signature_of(site.data, page.id, page.result)
