"""How well each page is linked. Redirects and copies count as the page that they stand for."""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from math import log
from operator import attrgetter

from linkspider.model.enums import PageFlag
from linkspider.model.links import LinkLabel, Qualifier
from linkspider.site.page import Page
from linkspider.site.site import Site, once_per_site
from linkspider.site.structure.pagerank import pagerank
from linkspider.util.grouping import group_by, pick

FEW_REFERRERS = 3

_FOLLOWED, _NOFOLLOW, _NOT_CLICKED = range(3)
# For `bytes.translate`: from the kinds of a page's links to a mask of one kind.
_MASKS = [bytes(byte == kind for byte in range(256)) for kind in range(3)]


@once_per_site
def link_metrics(site: Site) -> "LinkMetrics":
    return LinkMetrics(site)


class LinkMetrics:
    """Links are read once, inside `pick` and `set`. Pages are numbered nodes, the visitor pages first."""

    def __init__(self, site: Site) -> None:
        pages = site.visitor_pages
        self._node_of = _nodes(site)
        self._other_links: Counter[int] = Counter()  # by node, the linking pages that pass it no rank
        sources, outdegrees = self._read_links(site)
        self._followed_links = array("I", map(len, sources))
        # The pages that few others link to without nofollow, and those others.
        self.few_referrers = {
            page: [pages[node] for node in nodes]
            for page, nodes in zip(pages, sources, strict=True)
            if len(nodes) <= FEW_REFERRERS
        }
        self._scores = _scaled(pagerank(sources, outdegrees))

    def linking_pages(self, page: Page) -> int:
        node = self._node_of[page.id]
        return self._other_links[node] + (self._followed_links[node] if node < len(self._scores) else 0)

    def score(self, page: Page) -> int | None:
        """Only a visitor page has one."""
        node = self._node_of[page.id]
        return self._scores[node] if node < len(self._scores) and page.shown_as is page else None

    def _read_links(self, site: Site) -> tuple[Sequence[Sequence[int]], list[int]]:
        """The graph of followed links between visitor pages, as `pagerank` takes it."""
        count, node_of = len(site.visitor_pages), self._node_of
        unvisited = set(filter(count.__le__, node_of))
        kind_of = site.labels.mask(_kind)
        is_staging = any(start.final.result.flags & PageFlag.NOFOLLOW for start in site.starts)
        sources = [array("I") for _ in range(count)]
        outdegrees = [0] * count
        other_links: list[int] = []
        copies = group_by((page for page in site.html_pages if page.folded_into), attrgetter("folded_into"))
        for source, page in enumerate(site.visitor_pages):
            documents = [page] if page.links_checked else []
            followed: set[int] = set()
            others: set[int] = set()
            for document in documents + copies.get(page, []):
                links = document.result.links
                targets, kinds = pick(node_of, links.target_ids), bytes(pick(kind_of, links.label_ids))
                clicked = others if document.result.flags & PageFlag.NOFOLLOW and not is_staging else followed
                clicked.update(compress(targets, kinds.translate(_MASKS[_FOLLOWED])))
                if _NOFOLLOW in kinds:
                    others.update(compress(targets, kinds.translate(_MASKS[_NOFOLLOW])))
                # An image is used without a click, but a <link> to a page is no way there.
                others |= unvisited.intersection(compress(targets, kinds.translate(_MASKS[_NOT_CLICKED])))
            unranked = followed & unvisited
            others -= followed
            others.discard(source)
            other_links.extend(others | unranked)
            followed.difference_update(unranked, (source,))
            outdegrees[source] = len(followed)
            for target in followed:
                sources[target].append(source)
        self._other_links.update(other_links)
        return sources, outdegrees


def _nodes(site: Site) -> Sequence[int]:
    """By the id of a page or link target. A page that is no visitor's has a node after all of those."""
    count = len(site.visitor_pages)
    by_place = array("I", range(count, count + len(site.pages)))
    for node, page in enumerate(site.visitor_pages):
        by_place[site.page_index[page.id]] = node
    shown = array("I", (by_place[site.page_index[page.shown_as.id]] for page in site.pages))
    return array("I", map(shown.__getitem__, site.page_index))


def _kind(label: LinkLabel) -> int:
    if not label.clicked:
        return _NOT_CLICKED
    return _NOFOLLOW if Qualifier.NOFOLLOW in label.qualifiers else _FOLLOWED


def _scaled(ranks: Sequence[float]) -> bytes:
    """From 0 to 100, by logarithm: ranks span orders of magnitude, and all but the menu's pages would have 0."""
    lowest = min(ranks, default=1.0)
    span = log(max(ranks, default=1.0) / lowest)
    if span < 0.01:  # equal, but for the error of the method
        return bytes([100]) * len(ranks)
    return bytes(round(100 * log(rank / lowest) / span) for rank in ranks)
