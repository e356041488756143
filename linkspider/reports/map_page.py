"""map.html: a graph, and the script that draws it."""

from collections.abc import Iterator
from html import escape
from itertools import islice
from pathlib import Path

from linkspider.plugins import report
from linkspider.reports import Results
from linkspider.reports.graph import lines_of, name_of
from linkspider.reports.web import asset, packed, write_page

SCRIPTS = ("graph", "trees", "folding", "labels", "layout", "drawing", "camera", "details", "view", "keys", "controls")
NODES_IN_A_PIECE = 5_000  # so that neither Python nor the browser holds a large graph as one text
NAVIGATION = (
    '<nav><a href="report.html">Report</a><a href="outline.html">Outline</a><a aria-current="page">Map</a></nav>'
)


@report("html")
def write_site_map(results: Results, folder: Path) -> None:
    """`folder` holds only this run's files, and graph.json comes first if it is wanted."""
    path, title, graph = folder / "map.html", name_of(results.site), folder / "graph.json"
    if graph.exists():
        with graph.open("rb") as lines:
            write_map(path, title, lines, NAVIGATION)
    else:
        write_map(path, title, lines_of(results.site), NAVIGATION)


def write_map(path: Path, title: str, lines: Iterator[bytes], navigation: str = "") -> None:
    """`lines` are those of `graph_lines`."""

    def body() -> Iterator[str]:
        yield f'<header class="top"><h1>{escape(title)}</h1>{navigation}</header>\n'
        yield asset("map.html")
        nodes = (line for line in lines if line.startswith(b'{"url"'))
        for number, piece in enumerate(iter(lambda: b"".join(islice(nodes, NODES_IN_A_PIECE)), b"")):
            yield from packed(f"nodes-{number}", [b"[", piece.rstrip(b",\n"), b"]"])

    write_page(path, f"Map of {title}", body(), ["map.css", "map-drawing.css"], [f"map-{name}.js" for name in SCRIPTS])
