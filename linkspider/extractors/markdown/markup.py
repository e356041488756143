"""The HTML within Markdown."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from linkspider.extractors.document import Document
from linkspider.extractors.document_format import LinkSpan
from linkspider.extractors.html import html_links
from linkspider.extractors.link_spans import spans_in_markup
from linkspider.util.grouping import group_by

_LINK_RE = re.compile(r"(?:href|src|srcset|poster)\s*=", re.IGNORECASE)
_ANCHOR_RE = re.compile(r"(?:\bid|name)\s*=|<h[1-6]", re.IGNORECASE)
_PLAIN_ANCHOR_RE = re.compile(r'<a (href|id|name)="([^"&\s]+)">(?:</a>)?\s*')


class Markup(NamedTuple):
    """What one HTML block or one inline tag holds."""

    links: list[tuple[LinkSpan, str]]  # each with its tag
    ids: list[str]
    headings: list[str]


def read_markup(markup: str) -> Markup:
    if plain := _PLAIN_ANCHOR_RE.fullmatch(markup):  # the commonest by far, and twenty times as fast
        if plain[1] == "href":
            return Markup([(LinkSpan(plain[2], *plain.span(2)), "a")], [], [])
        return Markup([], [plain[2]], [])
    has_links = _LINK_RE.search(markup)
    if not has_links and not _ANCHOR_RE.search(markup):
        return Markup([], [], [])
    document = Document("", "text/html; charset=utf-8", markup.encode())
    ids: list[str] = []
    headings = []
    for node in document.dom.select("[id],[name],h1,h2,h3,h4,h5,h6"):
        ids += filter(None, [node.attr("id"), node.attr("name")])
        if node.tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
            headings.append(node.text)
    return Markup(list(_links(document)) if has_links else [], ids, headings)


def _links(document: Document) -> Iterator[tuple[LinkSpan, str]]:
    """The parser says what is a link, and the scan where it is written."""
    if not (links := html_links(document)):
        return
    spans = group_by(reversed(list(spans_in_markup(document))), lambda span: span.href)
    for href, text, tag in links:
        if written := spans.get(href):
            span = written.pop() if len(written) > 1 else written[0]
            yield span._replace(text=text), tag.partition(" @")[0]
