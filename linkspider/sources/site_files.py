"""Where a link is written in the page's own file."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from linkspider import urls
from linkspider.extractors.document import HTML_TYPES, Document
from linkspider.extractors.document_format import LinkSpan, formats_by_type
from linkspider.extractors.link_spans import spans_near
from linkspider.extractors.resolver import Resolver
from linkspider.grouping import group_by
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.sources.written import Scanned, WrittenLink, placed

MAX_SEARCHES = 40  # with more targets, it is quicker to scan the whole page

_BASE_RE = re.compile(rb"<\0?b\0?a\0?s\0?e\0?\s", re.IGNORECASE)
_MAY_BE_ESCAPED_RE = re.compile(r"%..|[&']")

LinksInFile = tuple[str, dict[int, list[WrittenLink]]]  # the page's base URL, and the links to each target


def links_in_file(site: Site, page: Page, path: str, uses: Counter[int]) -> LinksInFile:
    """For some targets. `uses` is how often the crawl met each there."""
    try:
        document = Document(page.url, page.result.content_type, Path(path).read_bytes())
    except OSError:  # it may have moved since the crawl
        return page.url, {}
    if (document_format := formats_by_type().get(document.media_type)) is None:
        return page.url, {}
    is_html = document.media_type in HTML_TYPES
    base = document.base if is_html and _BASE_RE.search(document.body) else page.url
    resolver = Resolver(base, document.query_encoding)

    def wanted(spans: Iterable[LinkSpan]) -> dict[Scanned, int]:
        targets = ((span, site.data.find_url(resolver.resolve(span.href))) for span in spans)
        return {Scanned(*span): target for span, target in targets if target is not None and target in uses}

    found: dict[Scanned, int] = {}
    if is_html and len(uses) <= MAX_SEARCHES:
        words = {_last_word(site.urls[target]) for target in uses} - {""}
        near = wanted(spans_near(document.text, (at for word in words for at in _offsets(document.text, word))))
        found = near if Counter(near.values()) == uses else {}
    found = found or wanted(document_format.locate(document))
    links = placed(path, document.content_type, document.text, found)
    return base, group_by(links, lambda link: found[link.span])


def _last_word(url: str) -> str:
    """What nearly every way to write the URL holds."""
    last = url.partition("#")[2] or urls.path(url).rstrip("/").rpartition("/")[2] or url.rstrip("/")
    return max(_MAY_BE_ESCAPED_RE.split(last), key=len)


def _offsets(text: str, word: str) -> Iterator[int]:
    offset = text.find(word)
    while offset >= 0:
        yield offset
        offset = text.find(word, offset + len(word))
