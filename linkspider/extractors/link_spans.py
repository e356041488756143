"""Finds where links are written in HTML, XML and CSS, since their parsers keep no positions."""

import html
import re
from collections.abc import Callable, Iterable, Iterator

from linkspider.extractors.attribute_values import refresh_url, srcset_urls
from linkspider.extractors.document import Document
from linkspider.extractors.document_format import LinkSpan
from linkspider.extractors.preview_images import META_NAMES
from linkspider.heuristics.markup import LAZY_ATTRIBUTES

_NAMES = "|".join(
    [
        "(?:xlink:)?href",
        "src(?:set)?",
        *LAZY_ATTRIBUTES,
        "imagesrcset",
        "data",
        "poster",
        "background",
        "content",
        "style",
    ]
)
_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s>]*+)"""
_ATTRIBUTE = rf"[\s/]*+[^\s/>=]++(?:\s*+=\s*+{_VALUE})?+"
_LINK_NAME = rf"[\s/]*+(?:{_NAMES})\s*+="


_MARKUP_RE = re.compile(
    r"<(?:!--.*?(?:-->|\Z)"
    rf"|(?P<raw>script|style|textarea|loc)(?=[\s>])(?P<own>(?:{_ATTRIBUTE})*+)[\s/]*+>(?P<body>.*?)(?:</(?P=raw)|\Z)"
    rf"|(?!base\s)[a-z][^\s/>]*+(?:(?!{_LINK_NAME}){_ATTRIBUTE})*+(?P<attributes>(?:{_ATTRIBUTE})++)"
    r"|[a-z][^<>]*+<[^>]*+)",  # or each < in this tag would be tried as the start of another
    re.IGNORECASE | re.DOTALL,
)


_ATTRIBUTES_RE = re.compile(r"""([^\s/>=]++)\s*+=\s*+(?:"([^"]*)|'([^']*)|([^\s>]*))""")
_HOLDS_LINKS_RE = re.compile(_NAMES)
_IN_CSS_RE = re.compile(
    r"""/\*.*?(?:\*/|\Z)|url\(\s*+(?P<bare>[^\s"')]+)|(?P<lead>(?:url\(|src\(|@import)\s*+)?"""
    r"""(?:"(?P<double>[^"\n]*)"|'(?P<single>[^'\n]*)')|(?P<set>image-set\()|(?P<end>[;}])""",
    re.IGNORECASE | re.DOTALL,
)
ENTITY_RE = re.compile(r"&#?\w+;")  # in an attribute, `&copy=1` stays as it is


def spans_in_markup(document: Document) -> Iterator[LinkSpan]:
    return spans_in_tags(document.text)


def spans_in_tags(text: str) -> Iterator[LinkSpan]:
    """Comments, scripts and code samples hold no links."""
    for found in _MARKUP_RE.finditer(text):
        yield from _in_tag(text, found)


def spans_in_css(document: Document) -> Iterator[LinkSpan]:
    return _in_css(document.text)


def _in_tag(text: str, found: re.Match[str]) -> Iterator[LinkSpan]:
    if found["attributes"]:
        yield from _in_attributes(text, *found.span())
    elif raw := (found["raw"] or "").lower():
        yield from _in_attributes(text, *found.span("own"))
        if raw == "style":
            yield from _in_css(text, *found.span("body"))
        elif raw == "loc":
            yield LinkSpan(html.unescape(found["body"]).strip(), *found.span("body"))


def _in_attributes(text: str, start: int, end: int) -> Iterator[LinkSpan]:
    matches = _ATTRIBUTES_RE.finditer(text, start, end)
    attributes = [(found[1].lower(), *found.span(found.lastindex or 0)) for found in matches]
    for name, first, last in attributes:
        if not _HOLDS_LINKS_RE.fullmatch(name):
            continue
        written = text[first:last]
        if name == "style":
            yield from _within(written, first, _in_css)
        elif name.endswith("srcset"):
            yield from _within(written, first, _in_srcset)
        elif name != "content":
            yield LinkSpan(_unescape(written), first, last)
        else:
            values = {text[first:last].lower() for _, first, last in attributes}
            if "refresh" in values:
                yield from _within(written, first, _in_refresh)
            elif not META_NAMES.isdisjoint(values):
                yield LinkSpan(_unescape(written), first, last)


def _within(written: str, offset: int, find: Callable[[str], Iterable[LinkSpan]]) -> Iterator[LinkSpan]:
    """What `find` finds in an attribute's unescaped value, with offsets in the document."""
    offsets = list(range(offset, offset + len(written) + 1))  # of each character of the value
    for entity in reversed(list(ENTITY_RE.finditer(written))):
        del offsets[entity.start() + len(html.unescape(entity[0])) : entity.end()]
    for span in find(_unescape(written)):
        yield LinkSpan(span.href, offsets[span.start], offsets[span.end])


def _in_srcset(value: str) -> Iterator[LinkSpan]:
    end = 0
    for href in srcset_urls(value):
        start = value.index(href, end)
        end = start + len(href)
        yield LinkSpan(href, start, end)


def _in_refresh(value: str) -> Iterator[LinkSpan]:
    if href := refresh_url(value):
        start = value.rindex(href)
        yield LinkSpan(href, start, start + len(href))


def _unescape(value: str) -> str:
    return ENTITY_RE.sub(lambda entity: html.unescape(entity[0]), value) if "&" in value else value


def _in_css(css: str, start: int = 0, end: int | None = None) -> Iterator[LinkSpan]:
    """A string is a link only where a URL is expected, and not as a font's name or as `content`."""
    in_image_set = False
    for found in _IN_CSS_RE.finditer(css, start, len(css) if end is None else end):
        group = found.lastgroup
        if group in ("set", "end"):
            in_image_set = group == "set"
        elif group and (group == "bare" or found["lead"] or in_image_set):
            yield LinkSpan(found[group], *found.span(group))
