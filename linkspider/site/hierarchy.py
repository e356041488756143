"""The site as a tree: each page stands once, under its shallowest first mention, and has a section number."""

from collections.abc import Iterable

from linkspider.site.page import Page

# A deeper branch goes on as a section of its own: longer numbers cannot be read, and grow with the square of depth.
MAX_LEVELS = 40


def build_tree(pages: Iterable[Page]) -> list[Page]:
    """Sets `section` and `children`, and returns the top sections. Pages must come in the order of the walk.

    The tree holds what can be clicked. A redirect's place is taken by its end.
    """
    roots: list[Page] = []
    for link in pages:
        page = link.final
        if page.section or page.parent is not link.parent or not (page.clicked or (page.read and page.is_html)):
            continue
        if page.skipped == "scheme":
            continue
        parent = page.parent
        while parent and not parent.section:
            parent = parent.parent
        if parent and parent.section.count(".") < MAX_LEVELS - 1:
            siblings = parent.children if isinstance(parent.children, list) else []
            siblings.append(page)
            parent.children = siblings
            page.section = f"{parent.section}.{len(siblings)}"
        else:
            roots.append(page)
            page.section = str(len(roots))
    return roots
