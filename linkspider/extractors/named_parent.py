"""The page that a page names as its parent: in breadcrumbs, by an "up" link, or in a nested menu."""

import re
from collections.abc import Iterator
from typing import Any

from turbohtml import Element

from linkspider.extractors.document import Document, ParsedDocument
from linkspider.extractors.json_ld import Thing, as_list, types_of
from linkspider.extractors.resolver import Resolver
from linkspider.heuristics.files import without_index_file
from linkspider.util import urls

MAX_CANDIDATES = 30

_BREADCRUMBS = ":is([class*=breadcrumb i],[id*=breadcrumb i],[aria-label*=breadcrumb i],[itemtype*=Breadcrumb])"
# In wikis, U is Upload. The title is Scribble's.
_UP = """:is([rel~=up i],[accesskey=u i]:not([href*=upload i]),[title^='up to "'])[href]"""
_CURRENT_LINKS = ":is(li a:is([aria-current],[class*=current],[class*=active]),li:is([class*=current],.active)>a)"
_NESTED_LINKS = ":is(nav,header,[role=navigation],.menu,#menu) li li a[href]"
_PARENT_CLASS_RE = re.compile(r"\bparent-pageid-(\d+)")  # WordPress, whose plain permalinks have no folders
_HISTORY_CLASS = "trace"  # DokuWiki's "breadcrumbs" are the pages that the visitor saw last
_SOURCE_ENDINGS = (".txt", ".md", ".rst")  # themes put "View source" into the breadcrumbs' bar


def named_parent(document: Document, parsed: ParsedDocument, things: list[Thing]) -> str:
    """Its URL, or nothing."""
    own = _bare(document.url)
    for href in _candidates(document, parsed, things):
        url = _resolve(document, href)
        if urls.origin(url) == urls.origin(own) and _bare(url) != own and not url.endswith(_SOURCE_ENDINGS):
            return url
    return ""


def _candidates(document: Document, parsed: ParsedDocument, things: list[Thing]) -> Iterator[str]:
    """The nearest ancestor first. Each test spares most pages a search of the tree."""
    if b"readcrumb" in document.body:
        yield from _breadcrumbs(document)
        yield from _json_ld_breadcrumbs(things)
    if up := document.dom.select_one(f"link{_UP}") or document.dom.select_one(f"a{_UP}"):
        yield up.attr("href") or ""
    own = _bare(document.url)
    if not {document.url + "#", own, own + "/", own + "/index.html"}.isdisjoint(parsed.targets):
        yield from _menu(document)
    if "?page_id=" in own and (body := document.dom.select_one("body")):
        yield from (f"?page_id={number}" for number in _PARENT_CLASS_RE.findall(body.attr("class") or ""))


def _breadcrumbs(document: Document) -> Iterator[str]:
    for trail in document.dom.select(_BREADCRUMBS)[:MAX_CANDIDATES]:
        # A class such as "has-breadcrumbs" can stand on all of the page.
        anchors = trail.select("a[href]") if trail.tag not in ("html", "body") else []
        if anchors and trail.select_one(f".{_HISTORY_CLASS}"):
            return
        if 0 < len(anchors) <= MAX_CANDIDATES and not trail.select_one("main,article"):
            yield from (a.attr("href") or "" for a in reversed(anchors) if a.attr("rel") in (None, "up", "home"))
            return


def _json_ld_breadcrumbs(things: list[Thing]) -> Iterator[str]:
    for trail in (trail for thing in things for trail in (thing, *as_list(thing.get("breadcrumb")))):
        if isinstance(trail, dict) and "BreadcrumbList" in types_of(trail):
            steps = [step for step in as_list(trail.get("itemListElement")) if isinstance(step, dict)]
            for step in sorted(steps, key=_position)[::-1]:
                item = step.get("item")
                url = (item.get("@id") or item.get("url")) if isinstance(item, dict) else item
                if isinstance(url, str):
                    yield url


def _position(step: dict[str, Any]) -> int:
    """It may be written as a number or as text."""
    text = str(step.get("position"))
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _menu(document: Document) -> Iterator[str]:
    for anchor in _links_to_itself(document):
        items = [node for node in anchor.ancestors if isinstance(node, Element) and node.tag == "li"]
        for item in map(_with_label, items[1:]):
            # A section that has no page of its own begins with the link of its first child.
            first = item.select_one("a[href]")
            if first and first.closest("li") == item:
                yield first.attr("href") or ""


def _with_label(item: Element) -> Element:
    """mdBook puts a chapter's list into an item of its own, after the chapter's."""
    parts = [node for node in item.children if isinstance(node, Element) or node.text.strip()]
    is_bare_list = len(parts) == 1 and isinstance(parts[0], Element) and parts[0].tag in ("ol", "ul")
    before = (node for node in item.previous_siblings if isinstance(node, Element))
    return next(before, item) if is_bare_list else item


def _links_to_itself(document: Document) -> Iterator[Element]:
    """Those that the theme marks as current. If it marks none, those in a submenu."""
    own = _bare(document.url)

    def leading_here(anchors: list[Element]) -> list[Element]:
        return [a for a in anchors[:MAX_CANDIDATES] if _bare(_resolve(document, a.attr("href") or "")) == own]

    if marked := leading_here(document.dom.select(_CURRENT_LINKS)):
        yield from marked
    else:
        name = own.rpartition("/")[2]
        nested = document.dom.select(_NESTED_LINKS)
        yield from leading_here([a for a in nested if name in (href := a.attr("href") or "") and "#" not in href])


def _resolve(document: Document, href: str) -> str:
    return Resolver(document.base, document.query_encoding).resolve(href).partition("#")[0]


def _bare(url: str) -> str:
    return without_index_file(url.partition("#")[0]).removesuffix("/")
