"""Titles and addresses in the form in which they are compared: lower-case words, less what the whole site shares."""

import re
from collections import Counter
from collections.abc import Sequence
from urllib.parse import unquote

from linkspider.heuristics.files import INDEX_STEMS, PAGE_ENDINGS, SOURCE_ENDINGS
from linkspider.heuristics.lists import is_pagination
from linkspider.heuristics.patterns import literals
from linkspider.util import urls

_WORD_RE = re.compile(r"[^\W_]+[+#]*")  # C, C++ and C# are three words
_TITLE_SEPARATOR_RE = re.compile(r"\s[-–—|·•»«›‹/:]{1,2}\s|:\s|｜")
_PAGE_ENDING_RE = re.compile(f"{literals(*INDEX_STEMS)}?{literals(*PAGE_ENDINGS, *SOURCE_ENDINGS)}$", re.IGNORECASE)
_NAMES_SOMETHING_RE = re.compile(r"[^\W\d_]{2}|\w{4}")


def words_of(text: str) -> str:
    return " ".join(_WORD_RE.findall(text.casefold()))


def title_parts(title: str) -> list[str]:
    return [words_of(part) for part in _TITLE_SEPARATOR_RE.split(title)]


def is_title(anchor: str, title: str) -> bool:
    """Whether the anchor is made of the page's own title, as that of its `h1` often is."""
    return bool(title) and words_of(unquote(anchor)) == title_parts(title)[0]


def own_titles(titles: Sequence[str]) -> list[str]:
    """Each title without the parts that most pages have, such as the site's name."""
    parts = list(map(title_parts, titles))
    counts = Counter(part for of_title in parts for part in set(of_title))
    most = max(1, sum(map(bool, titles)) // 2)
    return [" ".join(part for part in of_title if part and counts[part] <= most) for of_title in parts]


def segments_of(url: str) -> tuple[str, ...]:
    """The segments of a path from the last to the first, so that a page's own name leads.

    A query belongs to that name, and so does the folder before a mere number: /rye/2/ is not named "2".
    """
    path = _PAGE_ENDING_RE.sub("", unquote(urls.path(url)))
    segments = [words for segment in path.split("/") if (words := words_of(segment))]
    while len(segments) > 1 and not _is_a_name(segments[-1]):
        segments[-2:] = [" ".join(segments[-2:])]
    if query := words_of(unquote(url.partition("?")[2])):
        segments[-1:] = [" ".join([*segments[-1:], "?", query])]
    return tuple(reversed(segments))


def _is_a_name(words: str) -> bool:
    is_number = words.isdecimal() or is_pagination(f"/{words.replace(' ', '-')}/")
    return bool(_NAMES_SOMETHING_RE.search(words)) and not is_number and words != "index"
