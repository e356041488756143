"""sitemap.xml: the pages that a search engine should index, in the format of sitemaps.org."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from pathlib import Path
from urllib.parse import quote

from linkspider.model.enums import PageFlag
from linkspider.reports.analysis import Analysis
from linkspider.reports.report import report
from linkspider.site.files import PLACEHOLDER_ORIGIN
from linkspider.site.page import Page
from linkspider.site.page_identity import content_key, normalised_url
from linkspider.site.site import Site
from linkspider.store.crawl_data import NO_URL
from linkspider.util.redaction import tokens_in, without_tokens

MAX_URLS = 50_000
MAX_BYTES = 50_000_000  # of a file's entries, which leaves room within 50 MiB
MAX_URL_LENGTH = 2_047
MEDIA_TAGS = frozenset({"video", "audio", "source", "iframe", "embed", "object"})


@report("sitemap")
def write_sitemap(analysis: Analysis, folder: Path) -> None:
    site = analysis.site
    if reason := _reason_to_skip(site):
        analysis.notices.append(f"No sitemap was written: {reason}.")
        return
    tokens = tokens_in(site.run.starts)
    pages = {without_tokens(page.url, tokens): page for page in _indexable(site)}
    parts = list(_parts(_entry(site, url, page) for url, page in pages.items()))
    if not parts:
        analysis.notices.append("No sitemap was written: each page is noindex, or names another URL as canonical.")
    elif len(parts) == 1:
        _write(folder / "sitemap.xml", "urlset", parts[0])
    else:
        names = [f"sitemap-{number}.xml" for number in range(1, len(parts) + 1)]
        for name, part in zip(names, parts, strict=True):
            _write(folder / name, "urlset", part)
        entries = [f"<sitemap><loc>{_location(site.scope.roots[0] + name)}</loc></sitemap>\n" for name in names]
        _write(folder / "sitemap.xml", "sitemapindex", entries)


def _reason_to_skip(site: Site) -> str:
    if site.run.folder_url.startswith(PLACEHOLDER_ORIGIN):
        return "it needs the folder's public URL as base_url"
    return "" if site.complete else "the crawl is not complete"


def _indexable(site: Site) -> list[Page]:
    """Of pages with the same content, the one that calls itself canonical, or else the one with the shortest URL."""
    pages = [page for page in site.html_pages if _is_wanted(site, page)]
    originals: dict[object, Page] = {}
    for page in sorted(pages, key=lambda page: (page.result.canonical == NO_URL, len(page.url))):
        # Pages that scripts fill are all alike until they are rendered.
        key = normalised_url(page.url) if page.is_unrendered_app else content_key(site, page)
        first = originals.setdefault(key, page)
        if first is not page and (media := _media(site, page)) != _media(site, first):
            originals.setdefault((key, media), page)
    kept = set(originals.values())
    return [page for page in pages if page in kept]


def _media(site: Site, page: Page) -> tuple[int, ...]:
    """What tells apart pages that have only their template's text."""
    return tuple(target for target, label in page.result.links if site.labels[label].tag in MEDIA_TAGS)


def _is_wanted(site: Site, page: Page) -> bool:
    """An orphan stays if the site's own sitemap lists it. Any other may be a draft."""
    result = page.result
    if result.flags & PageFlag.NOINDEX or (page.orphan and page not in site.sitemap_entries):
        return False
    if result.refresh != NO_URL and site.page_of(result.refresh).final is not page:
        return False
    if result.canonical != NO_URL and site.page_of(result.canonical).final is not page:
        return False
    return page.url.startswith("http") and site.scope.contains(page.url) and len(page.url) <= MAX_URL_LENGTH


def _entry(site: Site, url: str, page: Page) -> str:
    from email.utils import parsedate_to_datetime

    modified = ""
    if header := site.store.details(page.id).modified:
        with suppress(ValueError, OverflowError):
            modified = f"<lastmod>{parsedate_to_datetime(header).date()}</lastmod>"
    return f"<url><loc>{_location(url)}</loc>{modified}</url>\n"


def _location(url: str) -> str:
    """The format wants more characters escaped than a browser does."""
    return escape(quote(url, safe="%/:?#[]@!$&'()*+,;="))


def _parts(entries: Iterable[str]) -> Iterator[list[str]]:
    part: list[str] = []
    size = 0
    for entry in entries:
        if len(part) == MAX_URLS or size + len(entry) > MAX_BYTES:
            yield part
            part, size = [], 0
        part.append(entry)
        size += len(entry)
    if part:
        yield part


def _write(path: Path, root: str, entries: list[str]) -> None:
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
    path.write_text(f"{head}{''.join(entries)}</{root}>\n", "utf-8")
