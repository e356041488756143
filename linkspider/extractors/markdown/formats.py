"""The three formats. Their media types are linkspider's own: only a repository's files are served with them.

A Markdown file that a website serves is shown as plain text, where nothing is a link.
"""

import re
from functools import lru_cache
from zlib import crc32

from msgspec import DecodeError, json

from linkspider.extractors.document import MARKDOWN_TYPE, Document, ParsedDocument
from linkspider.extractors.document_format import DocumentFormat, LinkSpan
from linkspider.extractors.extractor import RawLink
from linkspider.extractors.markdown.anchors import heading_anchors
from linkspider.extractors.markdown.climbing import within_repository
from linkspider.extractors.markdown.notebook import markdown_cells, notebook_spans
from linkspider.extractors.markdown.reader import Dialect, Markdown
from linkspider.extractors.markdown.references import undefined_references
from linkspider.extractors.markdown.spans import markdown_spans
from linkspider.extractors.metadata import MAX_TITLE
from linkspider.extractors.sketch import sketch_of
from linkspider.model.enums import DocumentKind
from linkspider.model.links import Position
from linkspider.util import urls

MDX_TYPE = "text/x-gfm-mdx"
NOTEBOOK_TYPE = "text/x-gfm-notebook"
TYPES_BY_SUFFIX = {".md": MARKDOWN_TYPE, ".markdown": MARKDOWN_TYPE, ".mdx": MDX_TYPE, ".ipynb": NOTEBOOK_TYPE}

_IN_CONTENT = f" @{Position.CONTENT}"
_PLACEHOLDER_RE = re.compile(r"\{[{%]|\$\{")


def markdown_type(path: str) -> str | None:
    """The media type of a file of one of these formats."""
    return TYPES_BY_SUFFIX.get(path[path.rfind(".") :].lower())


def anchors_of(document: Document) -> list[str]:
    parts = _readable_parts(document)
    headings = [heading for part in parts for heading in part.headings]
    anchors = [*heading_anchors(headings), *(name for part in parts for name in part.ids)]
    if document.media_type == NOTEBOOK_TYPE:
        anchors += (heading.replace(" ", "-") for heading in headings)  # Jupyter's own
    return anchors


def last_line(text: str) -> str:
    """Its anchor, which stands for those of all lines."""
    breaks = text.count("\n", 0, -1)
    return f"L{breaks + 1}"


def _dialect(media_type: str) -> Dialect:
    return "mdx" if media_type == MDX_TYPE else "gfm"


def _spans(text: str, media_type: str) -> list[LinkSpan]:
    if media_type != NOTEBOOK_TYPE:
        return markdown_spans(text, _dialect(media_type))
    try:
        return list(notebook_spans(text))
    except DecodeError:
        return []


@lru_cache(maxsize=1)  # a document is described right after its links are extracted
def _parts(document: Document) -> list[Markdown]:
    if document.media_type == NOTEBOOK_TYPE:
        return [Markdown(cell, "notebook") for cell in markdown_cells(document.text)]
    return [Markdown(document.text, _dialect(document.media_type))]


def _readable_parts(document: Document) -> list[Markdown]:
    try:
        return _parts(document)
    except DecodeError:  # extraction has noted it
        return []


def _links(document: Document) -> list[RawLink]:
    """A template's placeholder is no address yet."""
    return [
        (within_repository(link.href, document.url), link.text, link.tag + _IN_CONTENT)
        for part in _parts(document)
        for link in (*part.links, *undefined_references(part))
        if "{" not in link.href or not _PLACEHOLDER_RE.search(link.href)
    ]


def _locate(document: Document) -> list[LinkSpan]:
    spans = _spans(document.text, document.media_type)
    if not document.url.startswith("http"):  # a file on its own, which has no place in a repository
        return spans
    return [span._replace(href=within_repository(span.href, document.url)) for span in spans]


def _describe(document: Document, parsed: ParsedDocument) -> None:
    parsed.anchors = json.encode([*anchors_of(document), last_line(document.text)]).decode()
    titles = (title for part in _readable_parts(document) for title in (part.title, *part.headings))
    title = next(filter(str.strip, titles), "")
    parsed.title = urls.hide_credentials(" ".join(title.split())[:MAX_TITLE])
    parsed.content_hash = parsed.template_hash = parsed.heading_hash = crc32(document.body)
    parsed.sketch = sketch_of(" ".join(part.text.lstrip() for part in _readable_parts(document)))


MARKDOWN = DocumentFormat(
    "markdown", DocumentKind.HTML, (MARKDOWN_TYPE, MDX_TYPE, NOTEBOOK_TYPE), (), _links, _locate, _describe
)
