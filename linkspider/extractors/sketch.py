"""A page's sketch: a byte for each of the first words of its content, by which it is known at another address.

Sketches are stored and compared between releases, so what `sketch_of` returns for a text must never change.
"""

import re
from struct import pack
from zlib import crc32

from turbohtml import Element, Text

from linkspider.extractors.positions import is_in_content

SKETCH_WORDS = 200
_SAMPLE = 5_000  # characters, of which most can be indentation
_MARK = "\0"  # the parser lets none through
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_UNSPACED_WORD_RE = re.compile(r"[\u3001-\u9fff]|[^\s\u3001-\u9fff]+")


def text_and_sketch(body: Element | None, headings: list[Element]) -> tuple[str, bytes]:
    """The body's text, and the sketch of what follows its own `h1`. Menus mostly come before that."""
    if len(headings) > 1:  # the first may be the site's name
        headings = list(filter(is_in_content, headings[:3])) or headings
    if headings:
        headings[0].insert_before(Text(_MARK))
    before, _, after = (body.text if body else "").partition(_MARK)
    return before + after, sketch_of(after or before)


def sketch_of(text: str) -> bytes:
    sample = text[:_SAMPLE]
    if "。" in sample:
        sample = " ".join(_UNSPACED_WORD_RE.findall(" ".join(sample.split())[: 2 * SKETCH_WORDS]))
    words = sample.encode(errors="replace").split(None, SKETCH_WORDS)[:SKETCH_WORDS]
    return pack(f"<{len(words)}I", *map(crc32, words))[::4]
