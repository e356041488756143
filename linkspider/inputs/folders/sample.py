"""A few of a folder's pages, and the start of its sitemap: enough to tell how it is meant to be served."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple
from urllib.parse import urljoin

from linkspider.extractors.document import Document
from linkspider.extractors.html import HTML, html_links
from linkspider.extractors.sitemap import sitemap_links
from linkspider.heuristics.files import SITEMAP_FILES
from linkspider.inputs.folders.folder import Folder

MAX_PAGES = 12
MAX_BYTES = 64 * 1024  # of each file
MAX_LINKS = 60  # of each page, and of the sitemap
_MAX_FOLDERS = 60
_PAGES_PER_FOLDER = 3  # or one section, such as articles that first appeared elsewhere, could speak for the site


class SamplePage(NamedTuple):
    path: str
    hrefs: list[str]  # each once, without query and fragment
    canonical: str
    og_url: str


def sample_pages(folder: Folder, starts: list[str]) -> list[SamplePage]:
    """Some of the start files, then the pages nearest to the folder's top. Those that only redirect are left out."""
    files = [path for path in starts if _is_html(path) and os.path.isfile(path)]
    paths = islice(chain(files[:_PAGES_PER_FOLDER], _spread(folder)), 2 * MAX_PAGES)
    pages = map(_read_page, dict.fromkeys(map(os.path.abspath, paths)))
    return list(islice(filter(None, pages), MAX_PAGES))


def sitemap_urls(folder: Folder) -> list[str]:
    found: list[str] = []
    if path := next(filter(None, (folder.find(folder.url + name) for name in SITEMAP_FILES)), None):
        # The XML is cut off, and the sitemap check reports one that is invalid.
        with suppress(SyntaxError, ValueError, LookupError):
            entries = sitemap_links(Document(folder.url, "application/xml", head_of(path)))
            found.extend(url for url, _, _ in islice(entries, MAX_LINKS))
    return found


def head_of(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MAX_BYTES)
    except OSError:  # the crawl reports it
        return b""


def _spread(folder: Folder) -> Iterator[str]:
    """A few pages of each folder, breadth first. More of each follow, for a site with few folders."""
    queue, further = deque([folder.root]), list[str]()
    for _ in range(_MAX_FOLDERS):
        if not queue:
            break
        entries = folder.entries(queue.popleft())
        names = list(islice(filter(_is_html, entries), MAX_PAGES))
        names = ["index.html", *names] if "index.html" in entries else names
        pages = [path for path, is_folder in map(entries.__getitem__, dict.fromkeys(names)) if not is_folder]
        yield from pages[:_PAGES_PER_FOLDER]
        further += pages[_PAGES_PER_FOLDER:]
        inner = (path for name, (path, is_folder) in entries.items() if is_folder and _may_hold_pages(name))
        queue += (path for path in islice(inner, _MAX_FOLDERS) if not folder.holds_reports(path))
    yield from further


def _may_hold_pages(name: str) -> bool:
    return not name.startswith(".") and name != "node_modules"


def _is_html(name: str) -> bool:
    return name.lower().endswith(HTML.suffixes)


def _read_page(path: str) -> SamplePage | None:
    document = Document("", "text/html", head_of(path))
    base = document.dom.select_one("base[href]")
    hrefs, canonical = dict[str, None](), ""
    for written, _, tag in html_links(document):
        if tag.startswith("meta refresh"):
            return None
        href = written.strip().partition("#")[0].partition("?")[0]
        if base and href:
            with suppress(ValueError):
                href = urljoin(base.attr("href") or "", href)
        if tag.startswith("link canonical"):
            canonical = canonical or href
        elif href:
            hrefs[href] = None
    og_url = document.dom.select_one('meta[property="og:url"]')
    return SamplePage(path, list(hrefs)[:MAX_LINKS], canonical, (og_url.attr("content") if og_url else "") or "")
