"""Pages that are meant to be found, and whose only links count for little."""

from collections.abc import Iterator

from linkspider.checks.check import Need, check
from linkspider.finding import Finding, Group
from linkspider.heuristics.lists import is_archive, is_pagination
from linkspider.model.enums import PageFlag, Severity
from linkspider.site.indexing import is_indexable, is_noindex
from linkspider.site.page import Page
from linkspider.site.page_identity import saw_every_link
from linkspider.site.site import Site
from linkspider.site.structure.link_metrics import link_metrics

BURIED_DEPTH = 4  # clicks; every blog has posts on its second page

_DETAILS = {
    "nofollow": "in the sitemap, but every link to it is nofollow",
    "noindex": "only noindex pages link to it",
    "pagination": "only further pages of a list link to it",
}
_ADVICE = "Link to it from a related page, if visitors and search engines should find it."


@check("weakly_linked", needs=[Need.SITEMAPS], can_confirm_fix=lambda site, page: saw_every_link(site))
def weakly_linked(site: Site) -> Iterator[Finding]:
    if not saw_every_link(site):
        return
    starts = {start.shown_as for start in site.starts}
    for page, referrers in link_metrics(site).few_referrers.items():
        if page.orphan or page in starts or not (reason := _reason(site, page, referrers)):
            continue
        if is_indexable(site, page) and not is_archive(page.url) and not page.is_sample:
            group = Group(site.starts[0].url, _DETAILS[reason])
            yield Finding(page.url, group.detail, Severity.NOTE, advice=_ADVICE, reason=reason, group=group)


def _reason(site: Site, page: Page, referrers: list[Page]) -> str:
    if not referrers:
        # The orphan check has what is behind nofollow pages. Outside the sitemap, nofollow is taken as meant.
        is_behind_nofollow = not page.parent or page.parent.result.flags & PageFlag.NOFOLLOW
        is_linked = link_metrics(site).linking_pages(page) > 0
        return "nofollow" if page in site.sitemap_entries and is_linked and not is_behind_nofollow else ""
    if all(map(is_noindex, referrers)):
        return "noindex"
    return "pagination" if page.depth >= BURIED_DEPTH and all(is_pagination(each.url) for each in referrers) else ""
