"""Make one page and one CSV file of many sites' outcomes, from output folders or from Scrapyd nodes."""

from __future__ import annotations

import argparse
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from linkspider.errors import OptionError
from linkspider.options import parsers
from linkspider.util.text import sanitise

if TYPE_CHECKING:
    from linkspider.fleet.status import SiteStatus

REPORTS = Path("reports")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", nargs="*", type=Path, metavar="DIR", help="an output folder, or a folder of them (default: reports)")
    add("--scrapyd", type=Path, metavar="FOLDER", help="a folder of site files, whose nodes are asked")
    add("--out", type=Path, default=REPORTS, metavar="DIR", help="where the two files go (default: reports)")
    add("--max-age", default="26h", metavar="TIME", help="a site whose last run is older is stale (default: 26h)")


def run(given: argparse.Namespace) -> int:
    from linkspider.fleet.overview import PAGE, write_overview
    from linkspider.fleet.status import SiteOutcome, count_outcomes
    from linkspider.reports.text.terminal import Terminal

    if given.out.suffix.lower() in (".html", ".csv"):
        raise OptionError(f"--out: give a folder, which gets {PAGE} and overview.csv")
    statuses = _read(given)
    write_overview(statuses, given.out)
    terminal, counts = Terminal(), count_outcomes(statuses)
    for status in statuses:
        if status.outcome == SiteOutcome.NODE_DOWN:
            terminal.notice(f"linkspider: the node {status.detail}")  # each line is shown once
    tally = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items())
    terminal.show([f"Sites:    {tally}", sanitise(f"Overview: {given.out / PAGE}")])
    return 0 if counts.keys() == {SiteOutcome.PASSED} else 1


def _read(given: argparse.Namespace) -> list[SiteStatus]:
    from linkspider.fleet.from_folders import read_folders

    try:
        max_age = timedelta(seconds=parsers.duration(given.max_age))
    except (ValueError, OverflowError) as error:
        raise OptionError(f"--max-age: {error}") from None
    if not given.scrapyd:
        folders = given.folders or [REPORTS]
        if not any(folder.exists() for folder in folders):
            raise OptionError(f"there is no folder {folders[0]}; give output folders, or site files with --scrapyd")
        return read_folders(folders, given.out, max_age)

    from linkspider.fleet.from_nodes import read_from_nodes
    from linkspider.fleet.site_files import find_site_files
    from linkspider.fleet.targets import place, read_nodes

    placed = place(find_site_files(given.scrapyd), read_nodes(given.scrapyd))
    return read_folders(given.folders, given.out, max_age) + read_from_nodes(placed, max_age)
