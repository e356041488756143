"""Where in its file a link is written. The HTML parser keeps no positions, so files are scanned on demand."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from weakref import WeakKeyDictionary

from linkspider.extractors.document import CSS_TYPE, Document
from linkspider.extractors.html import refresh_url, srcset_urls
from linkspider.extractors.resolver import Resolver
from linkspider.site import Page, Site

_NAMES = r"(?:xlink:)?href|src|(?:image)?srcset|data|poster|background|content|style"
_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s>]*+)"""
_ATTRIBUTE = rf"[\s/]*+[^\s/>=]++(?:\s*+=\s*+{_VALUE})?+"
_LINK_NAME = rf"[\s/]*+(?:{_NAMES})\s*+="
_MARKUP = re.compile(
    r"<(?:!--.*?(?:-->|\Z)"
    rf"|(?P<raw>script|style|textarea|loc)(?=[\s>])(?P<own>(?:{_ATTRIBUTE})*+)[\s/]*+>(?P<body>.*?)(?:</(?P=raw)|\Z)"
    rf"|(?!base\s)[a-z][^\s/>]*+(?:(?!{_LINK_NAME}){_ATTRIBUTE})*+(?P<attributes>(?:{_ATTRIBUTE})++))",
    re.IGNORECASE | re.DOTALL,
)
_ATTRIBUTES = re.compile(r"""([^\s/>=]++)\s*+=\s*+(?:"([^"]*)|'([^']*)|([^\s>]*))""")
_HOLDS_LINKS = re.compile(_NAMES).fullmatch
_IN_CSS = re.compile(r"""/\*.*?(?:\*/|\Z)|"([^"\n]*)"|'([^'\n]*)'|url\(\s*+([^\s"')]+)""", re.IGNORECASE | re.DOTALL)
_ENTITY = re.compile(r"&#?\w+;")  # in an attribute, `&copy=1` stays as it is
_HAS_BASE = re.compile(rb"<base\s", re.IGNORECASE).search

_scanned: WeakKeyDictionary[Site, dict[int, dict[int, int] | None]] = WeakKeyDictionary()


def locate(site: Site, source: Page, targets: Iterable[int]) -> tuple[str, int | None] | None:
    """The file behind a page, if that is known, and the first line that links to one of the targets, if one does."""
    if (path := site.file_of(source)) is None:
        return None
    pages = _scanned.setdefault(site, {})
    if not (targets := list(targets)):
        return path, None
    if source.id not in pages:  # most pages are asked about once, and then need not be scanned to their end
        pages[source.id] = None
        wanted = set(targets)
        return path, next((line for id, line in _lines(site, source, path) if id in wanted), None)
    if (first_lines := pages[source.id]) is None:
        first_lines = pages[source.id] = dict(reversed(list(_lines(site, source, path))))
    return path, min(filter(None, map(first_lines.get, targets)), default=None)


def _lines(site: Site, source: Page, path: str) -> Iterator[tuple[int, int]]:
    """The target and line of each link."""
    try:
        document = Document(source.url, source.answer.content_type, Path(path).read_bytes())
    except OSError:  # it may have moved since the crawl
        return
    is_css = document.media_type == CSS_TYPE
    text = document.text if b"\n" in document.body else document.text.replace("\r", "\n")
    base = document.base if _HAS_BASE(document.body) else source.url
    resolve, ids = Resolver(base, "utf-8" if is_css else document.encoding).resolve, site.store.record.url_ids
    line, counted = 1, 0
    for position, href in _in_css(text, 0) if is_css else _in_markup(text):
        line, counted = line + text.count("\n", counted, position), position
        if (id := ids.get(resolve(href))) is not None:
            yield id, line


def _in_markup(text: str) -> Iterator[tuple[int, str]]:
    """Each link as written, with its position. Comments, scripts and code samples hold none."""
    for found in _MARKUP.finditer(text):
        if found["attributes"]:
            yield from _in_attributes(text, *found.span("attributes"))
        elif raw := (found["raw"] or "").lower():
            yield from _in_attributes(text, *found.span("own"))
            if raw == "style":
                yield from _in_css(found["body"], found.start("body"))
            elif raw == "loc":
                yield found.start("body"), html.unescape(found["body"]).strip()


def _in_attributes(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    for found in _ATTRIBUTES.finditer(text, start, end):
        if not _HOLDS_LINKS(name := found[1].lower()):
            continue
        position, value = found.start(found.lastindex or 0), found[found.lastindex or 0]
        if "&" in value:
            value = _ENTITY.sub(lambda entity: html.unescape(entity[0]), value)
        if name == "style":
            yield from _in_css(value, position)
        elif name.endswith("srcset"):
            yield from ((position + value.find(href), href) for href in dict.fromkeys(srcset_urls(value)))
        elif name != "content" or (value := refresh_url(value)):
            yield position, value


def _in_css(css: str, offset: int) -> Iterator[tuple[int, str]]:
    return ((offset + found.start(), found[found.lastindex]) for found in _IN_CSS.finditer(css) if found.lastindex)
