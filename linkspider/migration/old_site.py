"""The site before a migration. It is stored with the new crawl, whose reports then need nothing else."""

from collections import defaultdict

from msgspec import Struct

from linkspider.heuristics.files import is_icon
from linkspider.heuristics.pages import is_error_page
from linkspider.migration.profile import Profile, profile_of
from linkspider.model.enums import DocumentKind, PageFlag, Reason
from linkspider.site.page import Page
from linkspider.site.page_identity import fragment_of
from linkspider.site.site import Site
from linkspider.store.reader import StoreReader
from linkspider.store.serialize import unpack

OLD_SITE = "old_site"  # a key in the store

_MEDIA_TYPES = ("image/", "audio/", "video/", "application/pdf")
_THEME_TYPES = ("text/css", "javascript", "font")


class OldUrl(Struct, array_like=True, gc=False):
    """A URL that used to work. It is stored by position, so add fields only at the end."""

    url: str  # without fragment
    profile: Profile  # of where it led
    expected: str = ""  # its new URL, if the user has said so
    redirects: int = 0  # that it took even then
    anchors: dict[str, bool] = {}  # the fragments in links to it, and whether another page had such a link


class OldSite(Struct):
    """The field names are stored."""

    urls: list[OldUrl] = []
    roots: list[str] = []  # of a crawl
    sitemaps: list[str] = []  # the URLs of those that are still to be read
    was_replaced: bool = False  # it is what the output folder held, so there is no other record of it
    listed_as_gone: int = 0  # rows of a list that are left out, since they say that the URL is gone


def stored_old_site(store: StoreReader) -> OldSite:
    """It has no URLs unless the crawl was given `old`."""
    return unpack(store.get_meta(OLD_SITE), OldSite)


def old_site_of(site: Site) -> OldSite:
    """The pages, images and downloads of a crawl."""
    anchors = _linked_anchors(site)
    with site.store.transaction():
        old_urls = [
            OldUrl(page.url, profile_of(site, page.final), "", len(site.hops(page)) - 1, anchors.get(page, {}))
            for page in site.pages
            if _is_published(site, page)
        ]
    return OldSite(old_urls, site.scope.roots)


def is_content(content_type: str, is_navigation: bool) -> bool:
    """Whether outsiders may link to it. Stylesheets, scripts, fonts and metadata go with a theme."""
    if any(name in content_type for name in _THEME_TYPES):
        return False
    return is_navigation or content_type.startswith(_MEDIA_TYPES)


def _is_published(site: Site, page: Page) -> bool:
    end = page.final
    if not page.internal or not end.internal or page.verdict.reason not in (Reason.NONE, Reason.PERMANENT):
        return False
    if "#" in page.url or end.result.kind == DocumentKind.SITEMAP:  # no server can redirect an app's route
        return False
    if page.redirects_to:  # a server may forgive a mistyped link so, which makes that no address of the site
        is_kept_up = page.parent is None or bool(page.result.flags & PageFlag.REFRESH_STUB)
        return is_kept_up and site.scope.contains(page.url)
    if page.is_html:
        is_view = "?" in page.url and bool(page.folded_into or page.looks_like_variant)
        is_for_errors = page.orphan and is_error_page(page.url)
        return site.scope.contains(page.url) and not (is_view or is_for_errors or site.is_stand_in(page))
    is_decoration = page.parent is not None and page.parent.result.kind == DocumentKind.CSS
    is_site_icon = not page.is_navigation and is_icon(page.url)
    return not (is_decoration or is_site_icon) and is_content(page.result.content_type, page.is_navigation)


def _linked_anchors(site: Site) -> dict[Page, dict[str, bool]]:
    page_ids = site.data.defragmented_ids
    targets = {target for target in site.link_counts if page_ids[target] != target and site.verdicts[target].works}
    from_elsewhere: set[int] = set()
    for source in site.sources:
        linked = targets.intersection(source.result.links.target_ids)
        from_elsewhere.update(target for target in linked if site.page_of(target).shown_as is not source.shown_as)
    anchors: defaultdict[Page, dict[str, bool]] = defaultdict(dict)
    for target in targets:
        anchors[site.page_of(target)][fragment_of(site, target)] = target in from_elsewhere
    return {page: dict(sorted(found.items())) for page, found in anchors.items() if page.final.is_html}
