"""Slips in a page's markup that no request can show."""

from collections.abc import Iterator

from turbohtml import Document, Element

from linkspider.extractors.positions import positions_in
from linkspider.heuristics.markup import DEAD_LINK_CLASS

MAX_NAME = 80  # characters

# With any other attribute, a script or a stylesheet may have a use for the element.
_PLAIN_LINK = frozenset({"href", "title", "target", "rel"})
_PLAIN_IMAGE = frozenset({"alt", "title", "width", "height", "loading", "decoding"})
_NOT_PROSE = "pre,code,svg,button,dialog,noscript,[hidden],[onclick],[role=button],[role=tab],[role=dialog]"


def slips_in(dom: Document, images: list[Element], scripts: list[Element]) -> Iterator[str]:
    """Each message begins with the name of the element or attribute."""
    if any(map(_has_empty_source, images)):
        yield '<img src=""> shows no image'
    if any(map(_has_empty_source, scripts)):
        yield '<script src=""> loads nothing'
    maps = {node.attr(key) for node in dom.select("map") for key in ("name", "id")}
    for node in dom.select("img[usemap]"):
        if (name := (node.attr("usemap") or "").removeprefix("#")) and name not in maps:
            yield f'usemap="#{name[:100]}" names no <map>, so the image has no links'
    yield from _dropped_addresses(dom, images)


def _has_empty_source(node: Element) -> bool:
    """A script may fill it in, from a data attribute or by the element's id."""
    source = node.attr("src")
    if source is None or source.strip():
        return False
    return not any(
        name in ("srcset", "id", "hidden") or name.startswith(("data-", ":", "v-", "x-")) for name in node.attrs
    )


def _dropped_addresses(dom: Document, images: list[Element]) -> Iterator[str]:
    """What a content system leaves in an editor's text when a linked page, document or image is deleted."""
    found = [node for node in dom.select('a:not([href]:not([href=""]),[id],[name])') if _is_bare_link(node)]
    if found and (title := dom.select_one("title")) is not None:
        found = [node for node in found if not _names_own_page(node, title)]
    found += [node for node in images if _PLAIN_IMAGE.issuperset(node.attrs) and _is_among_prose(node)]
    outside_content = positions_in(dom, ("a", "img")) if found else {}
    for node in found:
        if node in outside_content or node.closest(_NOT_PROSE):
            continue
        name = " ".join((node.text or node.attr("alt") or "").split())[:MAX_NAME]
        if node.tag == "a":
            yield f'<a> has no address, so "{name}" leads nowhere'
        else:
            yield f'<img> has no address, so "{name}" is not shown' if name else "<img> has no address"


def _is_bare_link(node: Element) -> bool:
    """Alone in a list's item, it is how a menu shows the current page."""
    if DEAD_LINK_CLASS in (node.attr("class") or "").split():
        return True
    if not _PLAIN_LINK.issuperset(node.attrs) or not node.text.strip() or not (block := node.closest("p,li,td,dd")):
        return False
    return block.tag == "p" or (not block.select_one("ul,ol") and block.text.strip() != node.text.strip())


def _names_own_page(link: Element, title: Element) -> bool:
    """An empty href leads to the page itself, which YARD means where a class's page names that class."""
    return link.attr("href") == "" and link.text.strip() in title.text


def _is_among_prose(image: Element) -> bool:
    """Alone in a box, it is where a script shows pictures."""
    parent = image.parent
    if not isinstance(parent, Element) or parent.tag == "picture":
        return False
    paragraphs = [parent] if parent.tag == "p" else [node for node in parent.children if isinstance(node, Element)]
    return any(node.tag == "p" and not node.attr("id") and node.text.strip() for node in paragraphs)
