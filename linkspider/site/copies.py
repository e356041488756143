"""Which URLs are pages that a visitor can click to, and which are only copies of those."""

from collections.abc import Iterator
from itertools import compress
from operator import attrgetter

from linkspider.heuristics.lists import is_archive
from linkspider.heuristics.parameters import names_a_view, only_tracks, page_path
from linkspider.model.enums import PageFlag
from linkspider.site.indexing import other_canonical
from linkspider.site.page import Page
from linkspider.site.page_identity import normalised_url
from linkspider.site.site import Site
from linkspider.site.structure.parents import lists_everything
from linkspider.util import urls
from linkspider.util.grouping import pick, sharing_a_key


def fold_copies(site: Site) -> None:
    """Sets `site.visitor_pages`, `site.generated_pages`, and each copy's `folded_into`."""
    clicked = _clicked_pages(site)
    documents = [page for page in site.pages if page.is_html and page.verdict.works and not page.redirects_to]
    documents = [page for page in documents if page.internal or page.links_checked]
    unclicked = _published(site, [page for page in documents if page not in clicked and page.links_checked])
    alike = set(sharing_a_key(documents, attrgetter("result.content_hash")))
    first_with_content: dict[tuple[str, int], Page] = {}
    for page in sorted(documents, key=lambda page: "?" in page.url):
        if page not in clicked and page not in unclicked:
            continue
        twin = first_with_content.setdefault(_content_at_path(page), page) if page in alike else page
        for other in (*_named_originals(site, page), twin):
            original = other.folded_into or other
            if original is not page and original.is_html and original.verdict.works:
                page.folded_into = original
                (clicked if page in clicked else unclicked).add(original)
                break
    for page in documents:
        while page.folded_into and page.folded_into.folded_into:
            page.folded_into = page.folded_into.folded_into
    site.unclicked = {page for page in unclicked - clicked if not page.folded_into}
    clicked |= site.unclicked
    site.visitor_pages = [page for page in documents if page in clicked and not page.folded_into]
    site.generated_pages = _generated_pages(site)


def _generated_pages(site: Site) -> set[Page]:
    """Whatever it says of itself, a page is an author's if it has a file, or an address of its own on the map."""
    if all(page.looks_like_variant for page in site.html_pages):  # as in a preview whose canonical links all lead away
        return set()
    authored = {page for page in site.visitor_pages if not lists_everything(page) and not is_archive(page.url)}
    found = (page for page in site.html_pages if page.looks_like_variant or (page.folded_into and page.is_sample))
    return {page for page in found if "?" in page.url or not (page in authored or site.file_of(page))}


def _clicked_pages(site: Site) -> set[Page]:
    """With the start URLs, and the orphans that a sitemap or a folder has."""
    is_clicked = site.labels.mask(lambda label: label.clicked)
    pages = {page for page in site.pages if page.is_navigation}
    doubtful = {page.id for page in site.pages if not page.is_navigation and page.final.is_html}
    for source in site.sources if doubtful else ():
        links = source.result.links
        targets = compress(links.target_ids, pick(is_clicked, links.label_ids))
        found = doubtful.intersection(map(site.data.defragmented_ids.__getitem__, targets)) - {source.id}
        pages.update(map(site.page_of, found))
        doubtful -= found
    return {page.final for page in pages}


def _published(site: Site, pages: list[Page]) -> set[Page]:
    """Those that a sitemap lists, that have a file, or that another page names as its translation."""
    found = {page for page in pages if page in site.sitemap_entries or site.file_of(page)}
    is_translation = site.labels.mask(lambda label: label.hreflang is not None)
    doubtful = set(pages) - found
    for source in site.html_pages if doubtful and any(is_translation) else ():
        links = source.result.links
        targets = compress(links.target_ids, pick(is_translation, links.label_ids))
        found |= doubtful.intersection(site.page_of(target).final for target in targets) - {source}
    return found


def _content_at_path(page: Page) -> tuple[str, int]:
    """The same for /a/ and /a/index.html, and with tracking parameters. Only scripts tell an app's routes apart."""
    if page.result.flags & PageFlag.BLANK and ("#" in page.url or not only_tracks(page.url)):
        return page.url, 0
    return normalised_url(urls.origin(page.url).replace("//www.", "//") + page_path(page.url)), page.result.content_hash


def _named_originals(site: Site, page: Page) -> Iterator[Page]:
    result = page.result
    # A canonical link to a page with another title is a mistake, which must not take this one off the map.
    canonical = other_canonical(site, page)
    if canonical and canonical.result.heading_hash == result.heading_hash and canonical.links_checked:
        yield canonical
    if page.is_sample and page.parent:
        bare = site.page(page.url.partition("?")[0])
        if bare and bare.result.heading_hash == result.heading_hash:
            yield bare
        yield page.parent  # a view of it, or the same list with a filter
    elif page.parent and page.looks_like_variant and _is_view_of(page.url, page.parent.url):
        yield page.parent


def _is_view_of(url: str, original: str) -> bool:
    """As /wiki/Fern?action=history is of /wiki/Fern, though a menu names it."""
    return url.partition("?")[0] == original and names_a_view(url)
