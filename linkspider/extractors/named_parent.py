"""The page that a page names as its parent: in breadcrumbs, by an "up" link, or in a nested menu."""

from collections.abc import Iterator
from typing import Any

from msgspec import DecodeError, json
from turbohtml import Element

from linkspider.extractors.document import Document, ParsedDocument
from linkspider.extractors.resolver import Resolver
from linkspider.heuristics.files import without_index_file
from linkspider.util import urls

MAX_CANDIDATES = 30

_BREADCRUMBS = ":is([class*=breadcrumb i],[id*=breadcrumb i],[aria-label*=breadcrumb i],[itemtype*=Breadcrumb])"
_UP = ":is([rel~=up i],[accesskey=u i]:not([href*=upload i]))[href]"  # in wikis, U is Upload
_CURRENT_LINKS = ":is(li a:is([aria-current],[class*=current],[class*=active]),li:is([class*=current],.active)>a)"
_HISTORY_CLASS = "trace"  # DokuWiki's "breadcrumbs" are the pages that the visitor saw last
_SOURCE_ENDINGS = (".txt", ".md", ".rst")  # themes put "View source" into the breadcrumbs' bar


def named_parent(document: Document, parsed: ParsedDocument) -> str:
    """Its URL, or nothing."""
    own = _bare(document.url)
    for href in _candidates(document, parsed):
        url = _resolve(document, href)
        if urls.origin(url) == urls.origin(own) and _bare(url) != own and not url.endswith(_SOURCE_ENDINGS):
            return url
    return ""


def _candidates(document: Document, parsed: ParsedDocument) -> Iterator[str]:
    """The nearest ancestor first. Each test spares most pages a search of the tree."""
    if b"readcrumb" in document.body:
        yield from _breadcrumbs(document)
        yield from _json_ld_breadcrumbs(document)
    if up := document.dom.select_one(f"link{_UP}") or document.dom.select_one(f"a{_UP}"):
        yield up.attr("href") or ""
    own = _bare(document.url)
    if not {document.url + "#", own, own + "/", own + "/index.html"}.isdisjoint(parsed.targets):
        yield from _menu(document)


def _breadcrumbs(document: Document) -> Iterator[str]:
    for trail in document.dom.select(_BREADCRUMBS)[:MAX_CANDIDATES]:
        # A class such as "has-breadcrumbs" can stand on all of the page.
        anchors = trail.select("a[href]") if trail.tag not in ("html", "body") else []
        if anchors and trail.select_one(f".{_HISTORY_CLASS}"):
            return
        if 0 < len(anchors) <= MAX_CANDIDATES and not trail.select_one("main,article"):
            yield from (a.attr("href") or "" for a in reversed(anchors) if a.attr("rel") in (None, "up", "home"))
            return


def _json_ld_breadcrumbs(document: Document) -> Iterator[str]:
    for script in document.dom.select('script[type="application/ld+json"]'):
        try:
            stack: list[Any] = [json.decode(script.text)]
        except (DecodeError, RecursionError):
            continue
        while stack:
            value = stack.pop()
            if isinstance(value, dict) and value.get("@type") == "BreadcrumbList":
                yield from reversed(list(_item_urls(value.get("itemListElement"))))
            elif isinstance(value, dict | list):
                stack += value.values() if isinstance(value, dict) else value


def _item_urls(elements: Any) -> Iterator[str]:
    for element in elements if isinstance(elements, list) else []:
        item = element.get("item") if isinstance(element, dict) else None
        url = (item.get("@id") or item.get("url")) if isinstance(item, dict) else item
        if isinstance(url, str):
            yield url


def _menu(document: Document) -> Iterator[str]:
    for anchor in document.dom.select(_CURRENT_LINKS)[:MAX_CANDIDATES]:
        if _bare(_resolve(document, anchor.attr("href") or "")) == _bare(document.url):
            items = [node for node in anchor.ancestors if isinstance(node, Element) and node.tag == "li"]
            for item in items[1:]:
                # A section that has no page of its own begins with the link of its first child.
                first = item.select_one("a[href]")
                if first and first.closest("li") == item:
                    yield first.attr("href") or ""


def _resolve(document: Document, href: str) -> str:
    return Resolver(document.base, document.query_encoding).resolve(href).partition("#")[0]


def _bare(url: str) -> str:
    return without_index_file(url.partition("#")[0]).removesuffix("/")
