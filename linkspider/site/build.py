"""From a store to a site with a verdict for every link."""

from collections import defaultdict
from collections.abc import Callable

from linkspider.extractors.document import SVG_TYPE
from linkspider.model.enums import PageFlag, Reason
from linkspider.model.links import LinkLabel, Qualifier
from linkspider.model.verdict import BY_REASON
from linkspider.site.copies import fold_copies
from linkspider.site.drift import mark_changed_pages
from linkspider.site.fragments import judge_fragments
from linkspider.site.page import Page
from linkspider.site.repository_links import judge_by_source
from linkspider.site.site import Site
from linkspider.site.verdicts import judge, mark_human_checks
from linkspider.site.walk.walk import Walk
from linkspider.store.database import Store


def build_site(store: Store, walk: Walk | None = None) -> Site:
    """A crawl gives the walk that it has just finished. Otherwise one is made over the stored results."""
    site = Site(store, walk or Walk.over(store.data))
    mark_human_checks(site)
    for page in site.pages:
        page.verdict = judge(page, site)
    with store.transaction():
        mark_changed_pages(site)
    for page in _pages_in_place_of_assets(site):
        page.verdict = BY_REASON[Reason.WRONG_TYPE]
    for page in _failing_fallbacks(site):
        page.verdict = BY_REASON[Reason.FALLBACK]
    with_fragments: defaultdict[Page, list[int]] = defaultdict(list)
    for target, links in site.link_counts.items():
        page = site.page_of(target)
        page.inlinks += links
        site.verdicts[target] = page.verdict
        if target != page.id:
            with_fragments[page].append(target)
    with store.transaction():
        for page, targets in with_fragments.items():
            if page.verdict.works:
                judge_fragments(site, page, targets)
        if site.run.is_markdown:
            judge_by_source(site)
    for target in _failing_in_images(site):
        site.verdicts[target] = BY_REASON[Reason.IN_IMAGE]
    fold_copies(site)
    return site


def _pages_in_place_of_assets(site: Site) -> list[Page]:
    """The URLs that give HTML, and that every link uses as an image, a script or a stylesheet."""
    suspects = [
        page
        for page in site.pages
        if page.is_asset and page.final.result.flags & PageFlag.MARKUP
        if page.verdict.works or page.verdict.reason in (Reason.SOFT_404, Reason.HOME_PAGE, Reason.PLACEHOLDER)
    ]
    return _only_linked_as(site, suspects, lambda label: label.wants_asset)


def _failing_fallbacks(site: Site) -> list[Page]:
    if not any(site.labels.mask(_is_fallback)):
        return []
    suspects = [page for page in site.pages if page.verdict.fails and page.parent and not page.is_navigation]
    return _only_linked_as(site, suspects, _is_fallback)


def _is_fallback(label: LinkLabel) -> bool:
    return Qualifier.FALLBACK in label.qualifiers


def _failing_in_images(site: Site) -> set[int]:
    """The dead targets that only links in SVG images name. Nobody can click those; a missing picture there shows."""
    drawings = (page for page in site.sources if page.is_asset and page.result.content_type == SVG_TYPE)
    dead = {page: {to for to in page.result.links.target_ids if site.verdicts[to].fails} for page in drawings}
    images = set(_only_linked_as(site, [page for page in dead if dead[page]], lambda label: label.wants_asset))
    targets = {target for image in images for target in dead[image]}
    for source in site.sources if targets else ():
        links = source.result.links
        used = (to for to, label in links if not site.labels[label].clicked) if source in images else links.target_ids
        targets.difference_update(used)
    return targets


def _only_linked_as(site: Site, pages: list[Page], test: Callable[[LinkLabel], bool]) -> list[Page]:
    """Those to which every link has a label that passes the test."""
    left = {page.id: page for page in pages}
    page_ids = site.data.defragmented_ids
    for source in site.sources if left else ():
        for target, label in source.result.links:
            if page_ids[target] in left and not test(site.labels[label]):
                del left[page_ids[target]]
    return list(left.values())
