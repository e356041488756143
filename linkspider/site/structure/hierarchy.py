"""The site as a tree, in which each page stands once and has a section number."""

import re
from collections import defaultdict
from itertools import chain

from linkspider.heuristics.lists import is_archive, is_pagination
from linkspider.model.enums import Reason
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.site.structure.parents import PageLinks, ParentFinder, lists_everything
from linkspider.util.grouping import group_by

# A deeper branch goes on as a section of its own: longer numbers cannot be read, and grow with the square of depth.
MAX_LEVELS = 40

_NUMBER_RE = re.compile(r"\d+")

Children = dict[Page | None, list[Page]]  # in their order; None has the roots


def build_hierarchy(site: Site) -> None:
    """Sets each page's `tree_parent`, `children` and `section`, and the site's `roots`, `tree` and `menu`."""
    links = PageLinks(site)
    if len(site.starts) == 1:
        site.menu = list(dict.fromkeys(links.menu(site.starts[0].shown_as)))
    children = _by_clicks(site) if site.options.hierarchy == "clicks" else _by_structure(site, links)
    site.roots = children.get(None, [])
    for number, root in enumerate(site.roots, 1):  # which grows as deep branches are cut
        root.section = str(number)
        branch = [root]
        for page in branch:
            below = children.get(page, [])
            for child in below:
                child.tree_parent = page
            if page.section.count(".") == MAX_LEVELS - 1:
                site.roots += below
            elif below:
                page.children = below
                branch += below
                for place, child in enumerate(below, 1):
                    child.section = f"{page.section}.{place}"
        site.tree += branch


def _by_clicks(site: Site) -> Children:
    """Whatever can be clicked, under its shallowest first mention. A redirect's place is taken by its end."""
    children: Children = defaultdict(list)
    placed: set[Page] = set()
    for link in site.pages:
        page = link.final
        if page in placed or page.parent is not link.parent or page.skipped in (Reason.SCHEME, Reason.VARIANT):
            continue
        if page.is_navigation or (page.links_checked and page.is_html):
            parent = page.parent
            while parent and parent not in placed:
                parent = parent.parent
            children[parent].append(page)
            placed.add(page)
    return children


def _by_structure(site: Site, links: PageLinks) -> Children:
    parents = ParentFinder(site, links).parents()
    children: Children = group_by(site.visitor_pages, parents.get)
    reading_order = _reading_order(children.get(None, []), links)
    for parent, siblings in children.items():
        if parent and len(siblings) > 1:
            if all(page in reading_order for page in siblings):
                siblings.sort(key=reading_order.__getitem__)
                continue
            children[parent] = _in_link_order(siblings, parent, [] if parent in parents else site.menu, links)
    return children


def _in_link_order(siblings: list[Page], parent: Page, menu: list[Page], links: PageLinks) -> list[Page]:
    """The menu, then as the parent links to them. Then come tools, such as a wiki's, and archives, kind by kind."""
    archives = {page for page in siblings if is_archive(page.url)}.difference(menu)
    others = set(siblings) - archives
    linked = dict.fromkeys(chain(menu, links.in_content(parent), links.of(parent), siblings))
    pages = sorted((page for page in linked if page in others), key=lists_everything)
    return pages + sorted(archives, key=_archive_order)


def _archive_order(page: Page) -> tuple[bool, str]:
    address = _NUMBER_RE.sub(lambda number: number[0].zfill(9), page.url)
    return is_pagination(page.url), address


def _reading_order(roots: list[Page], links: PageLinks) -> dict[Page, int]:
    """As the "next" links of a book lead through it."""
    order: dict[Page, int] = {}
    for page in roots:
        while page not in order:
            order[page] = len(order)
            page = next(iter(links.next_of(page)), page)
    return order
