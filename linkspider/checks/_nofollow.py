"""Finds the pages that only nofollow pages link to, such as a wiki's generated lists."""

from linkspider.checks._sources import original_pages
from linkspider.model.enums import PageFlag, Reason
from linkspider.site.page import Page
from linkspider.site.page_identity import canonical_url
from linkspider.site.site import Site
from linkspider.util import urls


def behind_nofollow(site: Site) -> list[Page]:
    """A page that is merely noindex, as archives often are, passes its links on."""
    if any(_is_nofollow(start.final) for start in site.starts):  # a staging site says it everywhere
        return []
    by_chance = {page.final for page in site.pages if _leads_anywhere(page)}
    suspects = {
        canonical_url(site, page): page
        for page in original_pages(site)
        if page.parent and (_is_nofollow(page.parent) or page in by_chance) and not _is_nofollow(page)
    }
    if not suspects or _skipped_variants_may_link(site):
        return []
    names = {target: canonical_url(site, site.page_of(target)) for target in site.link_counts}
    targets = {
        target for target, name in names.items() if name in suspects and not _leads_anywhere(site.page_of(target))
    }
    linked = {canonical_url(site, start) for start in site.starts}
    for source in site.html_pages:
        if not _is_nofollow(source) and (found := targets.intersection(source.result.links.target_ids)):
            linked |= {names[target] for target in found} - {canonical_url(site, source)}
    return [page for name, page in suspects.items() if name not in linked]


def _is_nofollow(page: Page) -> bool:
    return bool(page.result.flags & PageFlag.NOFOLLOW)


def _leads_anywhere(page: Page) -> bool:
    """A "Random page" link is no link to the page that it happened to lead to."""
    return page.verdict.reason == Reason.TEMPORARY and "random" in page.url.lower()


def _skipped_variants_may_link(site: Site) -> bool:
    """Whether URLs were skipped whose samples pass their links on, as a shop's filters do."""
    followed = {_parameter_names(page) for page in site.generated_pages if "?" in page.url and not _is_nofollow(page)}
    return any(page.skipped == Reason.VARIANT and _parameter_names(page) in followed for page in site.pages)


def _parameter_names(page: Page) -> frozenset[str]:
    return frozenset(name for name, _ in urls.parameters(page.url))
