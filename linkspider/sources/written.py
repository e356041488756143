"""A link as it stands in a file."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from linkspider.site.files import PLACEHOLDER_ORIGIN
from linkspider.util import urls


class LinkSyntax(Enum):
    """How a link is written, which tells how it may be matched and changed."""

    INLINE = auto()  # it makes one link
    DEFINITION = auto()  # a name for an address, which any number of links use
    FILE = auto()  # the path of a file, which the generator copies into the site
    PARAMETER = auto()  # of a component, a shortcode or the front matter; it may make no link at all
    ROLE = auto()  # the end of an address whose start is in the configuration


class Scanned(NamedTuple):
    """What a scanner finds: a LinkSpan, with its form."""

    href: str
    start: int
    end: int
    text: str = ""
    form: LinkSyntax = LinkSyntax.INLINE
    is_rigid: bool = False  # its width is a part of the layout, as in a table that is drawn with characters


class WrittenLink(NamedTuple):
    file: str
    content_type: str  # with which the file is decoded and scanned
    line: int
    column: int  # in characters, from 1
    written: str  # the address with its escapes
    opener: str  # the character before it
    span: Scanned

    @property
    def is_value(self) -> bool:
        """Whether it follows a quote or an equals sign, as an attribute's value does."""
        return self.opener in ('"', "'", "=")

    @property
    def shown(self) -> str:
        """As it is written, less any password."""
        is_url = urls.resolve(PLACEHOLDER_ORIGIN, self.written) if "@" in self.written else True
        return urls.hide_credentials(self.written) if is_url else urls.redact_invalid_url(self.written)


def placed(file: str, content_type: str, text: str, spans: Iterable[Scanned]) -> list[WrittenLink]:
    """In the order of the text, which is read only once."""
    line_end = "\n" if "\n" in text else "\r"
    links, line, line_start, counted = [], 1, 0, 0
    for span in sorted(spans, key=attrgetter("start")):
        if ends := text.count(line_end, counted, span.start):
            line, line_start = line + ends, text.rindex(line_end, counted, span.start) + 1
        counted = span.start
        written, opener = text[span.start : span.end], text[span.start - 1 : span.start]
        links.append(WrittenLink(file, content_type, line, span.start - line_start + 1, written, opener, span))
    return links


def split_lines(text: str) -> list[str]:
    """With their ends. Unlike for `str.splitlines`, a form feed or U+2028 is none."""
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def blank(text: str) -> str:
    """Spaces in its place, so that what follows keeps its offset."""
    return re.sub(r"[^\r\n]", " ", text)
