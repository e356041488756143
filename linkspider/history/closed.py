"""Finds the pages that visitors could read in an earlier run, and that are now locked or blank."""

from linkspider.history.baseline import Baseline, FormerPage
from linkspider.model.enums import PageFlag, Reason, Unseen
from linkspider.site.page import Page
from linkspider.site.signatures import signature_of
from linkspider.site.site import Site

LOCKED, BLANK, REPLACED = "locked", "blank", "replaced"


def record_closed_pages(site: Site, baseline: Baseline) -> None:
    """A page stays closed for as long as it stays so, or the second night would pass."""
    if not baseline.is_comparable:
        return
    formers = {former.url: former for former in baseline.pages}
    site.run.closed = {}
    for url in sorted(formers.keys() | baseline.run.closed.keys()):
        if (page := site.page(url)) and page.internal and (how := _how_closed(site, page, formers.get(url), baseline)):
            site.run.closed[url] = how
    home = site.starts[0].final
    if (cause := baseline.run.lasting.get(Unseen.SITE)) and _is_unchanged(site, home, formers.get(home.url)):
        site.run.lasting.setdefault(Unseen.SITE, cause)


def _how_closed(site: Site, page: Page, former: FormerPage | None, baseline: Baseline) -> str:
    before = baseline.run.closed.get(page.url)
    if page.verdict.reason == Reason.LOGIN:
        return "" if site.run.logs_in else LOCKED  # only an anonymous crawl has seen a page to be public
    if page.verdict.reason:  # it redirects, or another check reports it
        return ""
    if _is_blank(page):
        return BLANK if before or not former or former.content_hash != page.result.content_hash else ""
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
