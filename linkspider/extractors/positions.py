"""Where in its page a link stands, by HTML's landmarks and by the names that older themes give them."""

from collections.abc import Collection

from turbohtml import Document, Element

from linkspider.heuristics.markup import POSITION_BY_NAME
from linkspider.model.links import Position

_BY_TAG = {
    "head": Position.HEAD,
    "header": Position.HEADER,
    "nav": Position.NAV,
    "aside": Position.ASIDE,
    "footer": Position.FOOTER,
}
_BY_ROLE = {
    "banner": Position.HEADER,
    "navigation": Position.NAV,
    "complementary": Position.ASIDE,
    "contentinfo": Position.FOOTER,
}
# In nested landmarks the later one counts: a menu in the header is the menu, and one in the footer is the footer.
_RANKS = [Position.CONTENT, Position.HEADER, Position.ASIDE, Position.NAV, Position.FOOTER, Position.HEAD]

_CLASSES = ",".join(f".{name}" for name in POSITION_BY_NAME)
_IDS = ",".join(f"#{name}" for name in POSITION_BY_NAME)
_LANDMARKS = (*_BY_TAG, "div:is([role],#catlinks)")
_NAMED_LANDMARKS = (
    *_BY_TAG,
    *(f"{tag}:is([role],[id]:is({_IDS}),[class]:is({_CLASSES}))" for tag in ("div", "ul", "ol")),
)


def positions_in(dom: Document, tags: Collection[str]) -> dict[Element, Position]:
    """Of the elements with these tags that are outside the content."""
    # A page with <main> is taken to mark its other landmarks up as well.
    selectors = _LANDMARKS if dom.select_one("main") else _NAMED_LANDMARKS
    nodes = [node for selector in selectors for node in dom.select(selector)]
    landmarks = [(position, node) for node in nodes if (position := _position_of(node))]
    positions: dict[Element, Position] = {}
    for position, node in sorted(landmarks, key=lambda landmark: _RANKS.index(landmark[0])):
        positions.update(dict.fromkeys(node.iter_elements(tags), position))
    return positions


def _position_of(node: Element) -> Position | None:
    if role := node.attr("role"):
        return _BY_ROLE.get(role)
    position = _BY_TAG.get(node.tag)
    for name in [node.attr("id") or "", *(node.attr("class") or "").split()]:
        position = position or POSITION_BY_NAME.get(name)
    # An article has a header, a footer and footnotes of its own.
    return position if position in (Position.NAV, Position.HEAD) or not is_in_content(node) else None


def is_in_content(node: Element) -> bool:
    return bool(node.parent and node.parent.closest("article,main,section,[role=main]"))
