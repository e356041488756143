"""Recognises the anchors of a list's items, which leave a page whenever something new is published."""

import re
from functools import cached_property

from linkspider.heuristics.lists import without_page_number
from linkspider.site.page import Page
from linkspider.site.page_identity import normalised_url
from linkspider.site.site import Site
from linkspider.util.grouping import group_by

_NUMBERED_RE = re.compile(r"(\D+[-_])\d+")


class PagedLists:
    """The pages of a site, by the list that they are pages of: /blog/, /blog/page/2/ and /blog/?page=3."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._anchors: dict[str, set[str]] = {}

    def has_anchor(self, url: str, anchor: str) -> bool:
        """Whether any page of this page's list has it."""
        name = _list_name(url)
        if name not in self._anchors:
            self._anchors[name] = set().union(*map(self._site.anchors, self._pages.get(name, ())))
        return anchor in self._anchors[name]

    @cached_property
    def _pages(self) -> dict[str, list[Page]]:
        return group_by(self._site.html_pages, lambda page: _list_name(page.url))


def displaced_anchors(before: set[str], now: set[str]) -> set[str]:
    """Such as post-1, where post-11 has come."""
    new_series = {_series(anchor) for anchor in now - before} - {""}
    return {anchor for anchor in before - now if _series(anchor) in new_series}


def _series(anchor: str) -> str:
    return numbered[1] if (numbered := _NUMBERED_RE.fullmatch(anchor)) else ""


def _list_name(url: str) -> str:
    return normalised_url(without_page_number(url).replace("&", "?"))
