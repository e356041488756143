"""What the markup of an <a> says about the link besides its address."""

from turbohtml import Element

from linkspider.heuristics.markup import BUTTON_ATTRIBUTES, CHANGING_METHODS, METHOD_ATTRIBUTES, is_red_link
from linkspider.model.links import OWN_QUALIFIERS, Position, Qualifier

_QUALIFYING = ("rel", "referrerpolicy", *METHOD_ATTRIBUTES, *BUTTON_ATTRIBUTES)
QUALIFIED_ANCHORS = "a:is({})".format(",".join(f"[{name}]" for name in _QUALIFYING))
_BUTTONS = ",".join(f"[{name}]" for name in BUTTON_ATTRIBUTES)

MAX_REL = 40  # characters of one word


def anchor_tag(element: Element, href: str, position: Position) -> str:
    """`a` and its qualifiers. Only QUALIFIED_ANCHORS and links with a query can have any."""
    words = ["a", *rels_of(element)]
    if _has_other_method(element):
        words.append(Qualifier.ACTION)
    if href.startswith("#") and element.matches(_BUTTONS):
        words.append(Qualifier.BUTTON)
    if hides_referrer(element.attr("referrerpolicy")):
        words.append(Qualifier.HIDES_REFERRER)
    # Outside the content, the wiki made it, not an author.
    if position == Position.CONTENT and is_red_link(href, set((element.attr("class") or "").split())):
        words.append(Qualifier.MISSING)
    return " ".join(words)


def rels_of(element: Element) -> list[str]:
    """Without any word that would pass for a part of a label."""
    words = (element.attr("rel") or "").lower().split()
    return [word[:MAX_REL] for word in words if word not in OWN_QUALIFIERS and word[0] != "@" and "=" not in word]


def hides_referrer(policy: str | None) -> bool:
    """Of several policies, the last counts."""
    return (policy or "").rpartition(",")[2].strip().lower() in ("no-referrer", "same-origin", "never")


def _has_other_method(element: Element) -> bool:
    names = METHOD_ATTRIBUTES.intersection(element.attrs)
    methods = (element.attr(name) if name.endswith("method") else name.rpartition("-")[2] for name in names)
    return any((method or "").strip().lower() in CHANGING_METHODS for method in methods)
