"""graph.json: each URL of a site, with the distinct URLs that it links to and loads."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress
from pathlib import Path
from typing import cast

from linkspider.plugins import report
from linkspider.reports import Results
from linkspider.reports.graph_format import Fault, Node, VerdictName, graph_lines
from linkspider.site import Label, Page, Site

# A <link> with one of these names another document without loading it, though nobody clicks them.
REFERRING_RELS = frozenset(
    {"alternate", "author", "canonical", "contents", "copyright", "help", "index", "license", "next", "prev", "search"}
)
_OPPOSITES = bytes.maketrans(b"\0\1", b"\1\0")


@report("json", site_file="graph.json")
def write_graph(results: Results, folder: Path) -> None:
    with (folder / "graph.json").open("wb") as file:
        file.writelines(lines_of(results.site))


def lines_of(site: Site) -> Iterator[bytes]:
    return graph_lines(site.name, _Nodes(site))


class _Nodes:
    """What is done for each link is a look-up in a table, inside `map`."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._index = site.places
        self._loads = bytes(_loads(label.partition("\t")[0]) for label in site.labels)
        self._faulty = {
            target
            for verdict, targets in site.troubled.items()
            for target in targets
            if verdict != site.page_of(target).verdict
        }

    def __iter__(self) -> Iterator[Node]:
        return map(self._node, self._site.pages)

    def _node(self, page: Page) -> Node:
        answer, verdict = page.answer, page.verdict
        node = Node(
            page.url,
            title=answer.title or None,
            status=answer.status or None,
            verdict=None if verdict.name == "ok" and answer.succeeded else cast(VerdictName, verdict.name),
            reason=verdict.reason or None,
            type=None if page.is_html or not answer.succeeded else answer.content_type or None,
            start=page.depth == 0 and not page.orphan,
            orphan=page.orphan,
            external=not page.internal,
            parent=self._index[page.parent.id] if page.parent and page.depth else None,
            redirect=self._index[page.onward.id] if page.onward else None,
        )
        if page.read:
            loaded = bytes(map(self._loads.__getitem__, answer.labels))
            node.links = self._distinct(compress(answer.targets, loaded.translate(_OPPOSITES)), page)
            node.resources = self._distinct(compress(answer.targets, loaded), page)
            if self._faulty:
                faults = map(self._fault, self._faulty.intersection(answer.targets))
                node.faults = sorted(faults, key=lambda fault: (fault.to, fault.fragment))
        return node

    def _distinct(self, targets: Iterable[int], source: Page) -> list[int]:
        found = dict.fromkeys(map(self._index.__getitem__, targets))
        found.pop(self._index[source.id], None)
        return list(found)

    def _fault(self, target: int) -> Fault:
        site = self._site
        fragment = site.urls[target].removeprefix(site.page_of(target).url)[1:]
        verdict = site.verdicts[target]
        return Fault(self._index[target], fragment, cast(VerdictName, verdict.name), verdict.reason)


@lru_cache(maxsize=1024)
def _loads(kind: str) -> bool:
    label = Label.parse(kind)
    if "style" in label.marks or "stylesheet" in label.marks:
        return True
    return not label.clicked and REFERRING_RELS.isdisjoint(label.marks)
