"""map.html: a graph, and the script that draws it."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import islice
from pathlib import Path

from linkspider.model.verdict import BY_REASON
from linkspider.reports.analysis import Analysis
from linkspider.reports.graph.schema import Fault
from linkspider.reports.graph.writer import lines_of
from linkspider.reports.html.header import page_header
from linkspider.reports.html.page import asset, embed_compressed, embed_json, write_page
from linkspider.reports.report import report

NODES_PER_CHUNK = 5_000  # so that neither Python nor the browser holds a large graph as one text


@report("html")
def write_site_map(analysis: Analysis, folder: Path) -> None:
    """Reuses graph.json if this run has written it. `folder` holds only this run's files."""
    site = analysis.site
    path = folder / "map.html"
    header = page_header(site, "Map")
    graph = folder / "graph.json"
    if graph.exists():
        with graph.open("rb") as lines:
            write_map(path, site.name, lines, header)
    else:
        write_map(path, site.name, lines_of(analysis), header)


def write_map(path: Path, title: str, lines: Iterable[bytes], header: str = "") -> None:
    """`lines` are those of `graph_lines`."""
    header = header or f'<header class="top"><h1>{escape(title)}</h1></header>\n'
    write_page(path, f"Map of {title}", _body(header, lines), assets="map")


def _body(header: str, lines: Iterable[bytes]) -> Iterator[str]:
    yield header
    yield asset("map/body.html")
    yield from embed_json("format", _graph_format())
    nodes = (line for line in lines if line.startswith(b'{"url"'))
    number = 0
    while chunk := b"".join(islice(nodes, NODES_PER_CHUNK)):
        yield from embed_compressed(f"nodes-{number}", [b"[", chunk.rstrip(b",\n"), b"]"])
        number += 1


def _graph_format() -> dict[str, object]:
    """What the script must know of graph.json, and the nodes do not say."""
    default = Fault(to=0, fragment="")
    return {
        "failingVerdicts": sorted({verdict.name for verdict in BY_REASON.values() if verdict.fails}),
        "defaultFault": {"verdict": default.verdict, "reason": default.reason},
    }
