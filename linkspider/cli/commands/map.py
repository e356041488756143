"""Draw the interactive map of a graph.json file, from any source."""

import argparse
import os
from pathlib import Path

from linkspider.errors import OutputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("graph", type=Path, metavar="FILE", help="a graph in the format of graph.json, or its folder")
    parser.add_argument("--out", metavar="PATH", help="a file or a folder (default: FILE, ending in .html)")


def run(given: argparse.Namespace) -> int:
    from linkspider.reports.file_signatures import has_signature
    from linkspider.reports.graph.reader import GraphFile
    from linkspider.reports.graph.schema import graph_lines
    from linkspider.reports.html.map.page import write_map
    from linkspider.reports.text.terminal import Terminal
    from linkspider.util.atomic_write import atomic_write

    if given.graph.is_dir():  # the output folder of a crawl
        given.graph /= "graph.json"
    graph = GraphFile(given.graph)
    out = Path(given.out or given.graph.with_suffix(".html"))
    ends_in_slash = bool(given.out) and not os.path.basename(given.out)  # which Path drops
    try:
        if ends_in_slash or out.is_dir() or not out.suffix:
            out /= "map.html"
        if out.exists() and out.samefile(given.graph):
            raise OutputError(f"the map would replace {given.graph}; give it another name with --out")
        is_placeholder = given.out and out.is_file() and not out.stat().st_size  # as mktemp makes one
        if os.path.lexists(out) and not is_placeholder and not has_signature(out, "map.html"):
            raise OutputError(f"{out} is not a map that linkspider wrote; give the map another name with --out")
        out.parent.mkdir(parents=True, exist_ok=True)
        # Nodes are validated while the map is written, and an invalid one must not destroy an existing map.
        with atomic_write(out) as draft:
            write_map(draft, graph.title, graph_lines(graph.title, graph.nodes()))
    except OSError as error:
        raise OutputError(f"cannot write {out}: {error.strerror}") from None
    Terminal().notice(f"Map: {out}")
    return 0
