"""Schedule a folder of site files over the Scrapyd nodes in scrapy.cfg."""

import argparse
from pathlib import Path

from linkspider.util.text import pluralise, sanitise


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="it has NAME.toml or NAME/linkspider.toml files")
    parser.add_argument("--dry-run", action="store_true", help="check the files and show each site's node, no more")


def run(given: argparse.Namespace) -> int:
    from linkspider.fleet.schedule import check_sites, schedule
    from linkspider.fleet.site_files import find_site_files
    from linkspider.fleet.targets import place, read_nodes, unmatched_pins
    from linkspider.reports.text.terminal import Terminal

    terminal = Terminal()
    sites = find_site_files(given.folder)
    options = check_sites(sites)
    nodes = read_nodes(given.folder)
    placed = place(sites, nodes)
    for notice in unmatched_pins(sites, nodes):
        terminal.notice(notice)
    if given.dry_run:
        terminal.show(sanitise(f"{site.name}: {node.name}") for node in nodes for site in placed[node])
        return 0

    results = schedule(placed, options)
    lines = []
    for result in results:
        lines += [f"{site.name}: scheduled on {result.node.name}" for site in result.scheduled]
        lines += [f"{site.name}: still pending or running" for site in result.active]
    scheduled = sum(len(result.scheduled) for result in results)
    terminal.show(map(sanitise, [*lines, f"Scheduled {scheduled:,} of {pluralise(len(sites), 'site')}."]))
    for result in results:
        if result.error:
            terminal.notice(f"linkspider: the node {result.node} {result.error}")
        for site in result.missed:
            terminal.notice(f"  not scheduled: {site.name}")
    return 2 if any(result.error for result in results) else 0
