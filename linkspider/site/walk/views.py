"""Below an object's own address, such as /invoices/7/, any word of any language may act on the object.

So here the list names what is safe: a crawl with a login requests only what is known to be a view.
"""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from urllib.parse import unquote

from linkspider.heuristics.actions import PARTS, VIEWS, is_manual_page, is_object_form
from linkspider.heuristics.files import is_static_file
from linkspider.util import urls

_MONTH_RE = re.compile(r"/(19|20)\d\d/(0[1-9]|1[0-2])(/[0-3]\d)?(?=/)")
_NO_ID_RE = re.compile(r"\D*|v?\d+(\.\w+)+|[a-z]+\d{1,2}[a-z]?", re.IGNORECASE)  # such as 3.11, v2 and i18n
_COLLECTION_RE = re.compile(r"[a-z]+[^isu]s")
_TITLE_RE = re.compile(r"[^-]+(-[^-]+){4,}")  # five words or more
_WILDCARDS = {r"\*\*": ".*", r"\*": "[^/]*"}


class Views:
    """`allowed` are the user's own patterns. Each must match a whole path, or /*/pay would allow /7/pay-now too."""

    def __init__(self, allowed: Iterable[str], root_of: Callable[[str], str]) -> None:
        self._root_of = root_of
        self._allowed = [_as_regex(pattern) for pattern in allowed]

    def unknown_pattern(self, url: str) -> str:
        """Such as /invoices/*/void, if the URL is below an object's address and is not known to be a view."""
        path = unquote(urls.path(url))
        segments = _segments(_MONTH_RE.sub("", path.removeprefix(_mount_point(self._root_of(url)))))
        first_id = next((index for index, segment in enumerate(segments) if _is_id(segment)), None)
        if first_id is None or is_static_file(path) or is_manual_page(path) or is_object_form(path):
            return ""
        is_editor = "edit" in segments[:first_id]  # to open one can lock the object, or store a draft
        if not is_editor and _only_shows(segments[first_id + 1 :]):
            return ""
        if any(pattern.fullmatch(path.rstrip("/")) for pattern in self._allowed):
            return ""
        return "/" + "/".join("*" if _is_id(segment) else segment for segment in _segments(path))


def _mount_point(root: str) -> str:
    """The site's own folder, such as /pr-123, whose digits name no object. Empty for one such as /invoices/7."""
    path = unquote(urls.path(root)).rstrip("/")
    pairs = pairwise(_segments(path))
    is_object = any(_is_id(name) and (name.isdecimal() or _COLLECTION_RE.fullmatch(above)) for above, name in pairs)
    return "" if is_object or not any(map(_is_id, _segments(path))) else path


def _as_regex(pattern: str) -> re.Pattern[str]:
    escaped = re.escape(unquote(pattern).rstrip("/"))
    return re.compile(re.sub(r"(\\\*){1,2}", lambda stars: _WILDCARDS[stars[0]], escaped))


def _segments(path: str) -> list[str]:
    return [segment for segment in path.split("/") if segment]


def _is_id(segment: str) -> bool:
    return not _NO_ID_RE.fullmatch(segment)


def _only_shows(segments: list[str]) -> bool:
    """Each is a view, a title, or a part of the address of another object, as in issues/12."""
    nested: set[str] = set()
    for name, following in pairwise(segments):
        if _COLLECTION_RE.fullmatch(name) and _is_id(following):
            nested |= {name, following}
    return all(segment in nested or _is_view(segment) for segment in segments)


def _is_view(segment: str) -> bool:
    name = segment.partition(".")[0].lower()
    return name in VIEWS or name in PARTS or name.isdecimal() or bool(_TITLE_RE.fullmatch(name))
