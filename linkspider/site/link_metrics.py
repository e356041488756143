"""How well each page is linked. Redirects and copies count as the page that they stand for."""

from collections import Counter
from itertools import compress
from math import log
from operator import attrgetter
from weakref import WeakKeyDictionary

from linkspider.grouping import group_by, pick
from linkspider.model.enums import PageFlag
from linkspider.model.links import LinkLabel, Qualifier
from linkspider.site.page import Page
from linkspider.site.pagerank import pagerank
from linkspider.site.site import Site

FEW_REFERRERS = 3

_FOLLOWED, _NOFOLLOW, _NOT_CLICKED = range(3)
# For `bytes.translate`: from the kinds of a page's links to a mask of one kind.
_MASKS = [bytes(byte == kind for byte in range(256)) for kind in range(3)]

_metrics: "WeakKeyDictionary[Site, LinkMetrics]" = WeakKeyDictionary()


def link_metrics(site: Site) -> "LinkMetrics":
    if site not in _metrics:
        _metrics[site] = LinkMetrics(site)
    return _metrics[site]


class LinkMetrics:
    """Links are read once, inside `map` and `set`. Pages are numbered nodes, the visitor pages first."""

    def __init__(self, site: Site) -> None:
        pages = site.visitor_pages
        self._nodes = {page: node for node, page in enumerate(pages)}
        self._other_links: Counter[int] = Counter()  # by node, the linking pages that pass it no rank
        sources, outdegrees = self._read_links(site)
        self._followed_links = list(map(len, sources))
        # The pages that few others link to without nofollow, and those others.
        self.few_referrers = {
            page: [pages[node] for node in nodes]
            for page, nodes in zip(pages, sources, strict=True)
            if len(nodes) <= FEW_REFERRERS
        }
        sources.reverse()  # each list is freed as it is taken, or the graph would be in memory twice
        self._scores = _scaled(pagerank((sources.pop() for _ in pages), outdegrees))

    def linking_pages(self, page: Page) -> int:
        node = self._nodes[page.shown_as]
        return self._other_links[node] + (self._followed_links[node] if node < len(self._scores) else 0)

    def score(self, page: Page) -> int | None:
        """Only a visitor page has one."""
        node = self._nodes.get(page)
        return self._scores[node] if node is not None and node < len(self._scores) else None

    def _read_links(self, site: Site) -> tuple[list[list[int]], list[int]]:
        """The graph of followed links between visitor pages, as `pagerank` takes it."""
        nodes = self._nodes
        visited = frozenset(nodes.values())
        by_place = [nodes.setdefault(page.shown_as, len(nodes)) for page in site.pages]
        node_of = list(map(by_place.__getitem__, site.page_index))
        kind_of = site.labels.mask(_kind)
        is_staging = any(start.final.result.flags & PageFlag.NOFOLLOW for start in site.starts)
        sources: list[list[int]] = [[] for _ in visited]
        outdegrees = [0] * len(visited)
        other_links: list[int] = []
        copies = group_by((page for page in site.html_pages if page.original), attrgetter("original"))
        for source, page in zip(nodes.values(), site.visitor_pages, strict=False):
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
                others |= set(compress(targets, kinds.translate(_MASKS[_NOT_CLICKED]))) - visited
            unranked = followed - visited
            others -= followed
            others.discard(source)
            other_links.extend(others | unranked)
            followed.difference_update(unranked, (source,))
            outdegrees[source] = len(followed)
            for target in followed:
                sources[target].append(source)
        self._other_links.update(other_links)
        return sources, outdegrees


def _kind(label: LinkLabel) -> int:
    if not label.clicked:
        return _NOT_CLICKED
    return _NOFOLLOW if Qualifier.NOFOLLOW in label.qualifiers else _FOLLOWED


def _scaled(ranks: list[float]) -> list[int]:
    """From 0 to 100, by logarithm: ranks span orders of magnitude, and all but the menu's pages would have 0."""
    lowest = min(ranks, default=1.0)
    span = log(max(ranks, default=1.0) / lowest)
    if span < 0.01:  # equal, but for the error of the method
        return [100] * len(ranks)
    return [round(100 * log(rank / lowest) / span) for rank in ranks]
