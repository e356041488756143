"""Compare two stored crawls, such as production and staging."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from linkspider.cli.arguments import add_options, options_in
from linkspider.model.enums import State

if TYPE_CHECKING:
    from linkspider.history.diff import PageChanges
    from linkspider.reports.analysis import Analysis
    from linkspider.reports.text.terminal import Terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "first", type=Path, metavar="A", help="the output folder or the crawl.sqlite of the baseline crawl"
    )
    parser.add_argument("second", type=Path, metavar="B", help="the same for the crawl to compare with it")
    add_options(parser, ["checks", "fail_on", "ignore_file", "reports", "sources", "plugins", "config"])


def run(given: argparse.Namespace) -> int:
    from linkspider.job.comparison import compare_crawls
    from linkspider.reports.text.terminal import Terminal

    analysis, pages = compare_crawls(given.first, given.second, options_in(given))
    terminal = Terminal()
    if analysis.annotations:
        terminal.show(analysis.annotations)
    for notice in analysis.notices:
        terminal.notice(notice)
    for error in analysis.errors:
        terminal.notice(f"linkspider: {error}")
    terminal.show(_lines(terminal, analysis, pages))
    return analysis.exit_status


def _lines(terminal: Terminal, analysis: Analysis, pages: PageChanges) -> Iterator[str]:
    """Nothing is left out, since no report holds the rest."""
    from linkspider.reports.text.summary import describe_changes, ranked
    from linkspider.util.text import sanitise

    short = analysis.site.display_url
    new = ranked(analysis, (found for found in analysis.findings if found.state == State.NEW and not found.accepted))
    yield from terminal.problems(analysis, ([finding] for finding in new if finding.check != "vanished"))
    page_changes = {
        "gone": [short(url) + (f"  (probably moved to {short(to)})" if to else "") for url, to in pages.gone.items()],
        "moved": [f"{short(url)}  (to {short(to)})" for url, to in pages.moved.items()],
        "not reached": list(map(short, pages.unreached)),
        "added": list(map(short, pages.added)),
    }
    lists = {
        "fixed": [f"{short(found.url)}  (was {found.check})" for found in analysis.fixed],
        "not rechecked": [f"{short(found.url)}  (was {found.check})" for found in analysis.unchecked],
        **{f"page {change}": urls for change, urls in page_changes.items()},
        "anchor gone": list(map(short, pages.lost_anchors)),
    }
    for label, entries in lists.items():
        yield from (f"{terminal.paint(label, label)}  {sanitise(entry)}" for entry in entries)
        if entries:
            yield ""
    counts = [f"{len(urls):,} {change}" for change, urls in page_changes.items() if urls]
    yield f"Findings: {describe_changes(analysis) or 'none'}"
    yield f"Pages:    {', '.join(counts) or 'the same'}"
    yield from terminal.outcome_lines(analysis)
