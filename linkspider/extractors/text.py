"""A page's prose, and the words that name a link: what the checks on link text compare."""

import re
from collections.abc import Iterable

from turbohtml import Document, Text

MAX_LINK_TEXT = 300
UNCLOSED_LINK_LENGTH = 200  # characters; a longer link lacks its </a>, or wraps a whole teaser

_BREAK = "\0"  # the parser lets none through
_PARAGRAPH_END_RE = re.compile(r"\n[ \t]*\n|\0")
# Nobody would put a link in these, or they repeat on every page.
_NOT_PROSE = (
    ":is(pre,code,kbd,samp,tt,var,h1,h2,h3,h4,h5,h6,dt,th,caption,summary,legend,label,button,select,textarea,"
    "svg,math,iframe,noframes,nav,header,footer,[hidden],[role=navigation],[role=banner],[role=contentinfo],"
    "[role=search],.sidebar,.footer,.breadcrumb,.breadcrumbs)"
)
_BLOCKS = ":is(p,div,li,dd,td,br,hr,ul,ol,dl,table,blockquote,section,article,aside,main,figure,figcaption,address)"


def unlinked_text(dom: Document) -> str:
    """The prose outside links, with a line for each unbroken run of it. This changes the tree."""
    if (body := dom.select_one("body")) is None:
        return ""
    for node in reversed(body.select(_NOT_PROSE)):
        node.replace_with(Text(_BREAK))
    for node in body.select(_BLOCKS):
        node.insert_before(Text(_BREAK))
        node.insert_after(Text(_BREAK))
    for node in reversed(body.select("a[href]")):
        text = node.text
        node.replace_with(Text(_BREAK + _paragraphs(text)[-1] + _BREAK if len(text) > UNCLOSED_LINK_LENGTH else _BREAK))
    return "\n".join(filter(None, (" ".join(run.split()) for run in body.text.split(_BREAK))))


def link_texts(written: Iterable[str]) -> list[str]:
    """Each on one line."""
    return [" ".join(text.split()) if len(text) <= UNCLOSED_LINK_LENGTH else _runaway_text(text) for text in written]


def _runaway_text(written: str) -> str:
    return " ".join(_paragraphs(written)[0].split())[:MAX_LINK_TEXT]


def _paragraphs(text: str) -> list[str]:
    """The first paragraph and the rest, or else the whole."""
    return _PARAGRAPH_END_RE.split(text.strip(), maxsplit=1)
