"""What the markup of an <a> says about the link besides its address."""

from turbohtml import Element

from linkspider.model.links import OWN_QUALIFIERS, Position, Qualifier

_CHANGING_METHODS = ("post", "put", "patch", "delete")
# Of Rails and Yii, Turbo, Unpoly, ASP.NET's unobtrusive Ajax, and htmx.
_METHOD_ATTRIBUTES = frozenset(
    ["data-method", "data-turbo-method", "up-method", "data-ajax-method"]
    + [prefix + method for prefix in ("hx-", "data-hx-") for method in _CHANGING_METHODS]
)
QUALIFIED_ANCHORS = "a:is({})".format(",".join(f"[{name}]" for name in ("rel", "referrerpolicy", *_METHOD_ATTRIBUTES)))

MAX_REL = 40  # characters of one word
_MISSING_PAGE_CLASSES = ({"wikilink2"}, {"nonexistent"}, {"missing", "wiki"})  # DokuWiki, MoinMoin, Trac


def anchor_tag(element: Element, href: str, position: Position) -> str:
    """`a` and its qualifiers. Only QUALIFIED_ANCHORS and links with a query can have any."""
    words = ["a", *rels_of(element)]
    if _has_other_method(element):
        words.append(Qualifier.ACTION)
    if hides_referrer(element.attr("referrerpolicy")):
        words.append(Qualifier.HIDES_REFERRER)
    if position == Position.CONTENT and _is_red_link(element, href):  # elsewhere the wiki made it, not an author
        words.append(Qualifier.MISSING)
    return " ".join(words)


def rels_of(element: Element) -> list[str]:
    """Without any word that would pass for a part of a label."""
    words = (element.attr("rel") or "").lower().split()
    return [word[:MAX_REL] for word in words if word not in OWN_QUALIFIERS and word[0] != "@" and "=" not in word]


def hides_referrer(policy: str | None) -> bool:
    """Of several policies, the last counts."""
    return (policy or "").rpartition(",")[2].strip().lower() in ("no-referrer", "same-origin", "never")


def _is_red_link(element: Element, href: str) -> bool:
    classes = set((element.attr("class") or "").split())
    if "redlink=1" in href or ("new" in classes and "wpDestFile=" in href):  # MediaWiki's, for a page and for a file
        return True
    return any(names <= classes for names in _MISSING_PAGE_CLASSES)


def _has_other_method(element: Element) -> bool:
    names = _METHOD_ATTRIBUTES.intersection(element.attrs)
    methods = (element.attr(name) if name.endswith("method") else name.rpartition("-")[2] for name in names)
    return any((method or "").strip().lower() in _CHANGING_METHODS for method in methods)
