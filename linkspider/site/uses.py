"""The verdicts that depend on how the links use a URL: as an image, as a fallback, or where no click leads to it."""

from collections.abc import Callable
from itertools import compress

from linkspider.extractors.document import SVG_TYPE
from linkspider.model.enums import PageFlag, Reason
from linkspider.model.links import LinkLabel, Qualifier
from linkspider.model.verdict import BY_REASON
from linkspider.site.page import Page
from linkspider.site.site import Site


def judge_pages_by_use(site: Site) -> None:
    for page in _pages_in_place_of_assets(site):
        page.verdict = BY_REASON[Reason.WRONG_TYPE]
    for page in _failing_fallbacks(site):
        page.verdict = BY_REASON[Reason.FALLBACK]


def judge_targets_by_use(site: Site) -> None:
    """Once the targets have their verdicts, fragments and all."""
    for target in _failing_in_images(site):
        site.verdicts[target] = BY_REASON[Reason.IN_IMAGE]
    for target in _missing_for_buttons(site):
        site.verdicts[target] = BY_REASON[Reason.BUTTON]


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


def _missing_for_buttons(site: Site) -> set[int]:
    """The missing anchors that only a script's buttons name, as <a href="#none" onclick="..."> does."""
    missing = {target for target in site.link_counts if site.verdicts[target].reason == Reason.MISSING_FRAGMENT}
    is_button = site.labels.mask(lambda label: Qualifier.BUTTON in label.qualifiers) if missing else b""
    if not any(is_button):
        return set()
    for source in site.sources:
        links = source.result.links
        found = compress(links, map(missing.__contains__, links.target_ids))
        missing.difference_update([target for target, label in found if not is_button[label]])
    return missing


def _only_linked_as(site: Site, pages: list[Page], test: Callable[[LinkLabel], bool]) -> list[Page]:
    """Those to which every link has a label that passes the test."""
    left = {page.id: page for page in pages}
    page_ids = site.data.defragmented_ids
    for source in site.sources if left else ():
        for target, label in source.result.links:
            if page_ids[target] in left and not test(site.labels[label]):
                del left[page_ids[target]]
    return list(left.values())
