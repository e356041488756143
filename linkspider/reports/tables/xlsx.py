"""crawl.xlsx: Summary, Problems, Pages, Links, Redirects, Fixes and, with `old`, Migration."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from linkspider.migration.comparison import outcomes_of
from linkspider.model.enums import State
from linkspider.reports.analysis import Analysis
from linkspider.reports.fixes import Fix, fix_rows
from linkspider.reports.report import report
from linkspider.reports.tables.migration import MIGRATION
from linkspider.reports.tables.rows import LINK_COLUMNS, PAGES, PROBLEMS, REDIRECTS, Row, link_rows
from linkspider.reports.tables.worksheets import (
    HEADING,
    LOW_PRIORITY,
    add_table,
    colour_formats,
    hyperlink_target,
    new_workbook,
    number_format,
    writable,
)
from linkspider.reports.text.coverage import coverage_lines
from linkspider.reports.text.outcome import completeness_warnings, outcome

RUNS_SHOWN = 30
NUMBER_FORMATS: dict[type, str] = {int: "#,##0", float: "#,##0.0", datetime: "yyyy-mm-dd hh:mm"}


@report("xlsx")
def write_workbook(analysis: Analysis, folder: Path) -> None:
    site = analysis.site
    problems = sum(finding.severity not in LOW_PRIORITY for finding in (*analysis.findings, *analysis.fixed))
    pages = sum(page.verdict.name not in LOW_PRIORITY for page in site.pages)
    links = sum(count for name, count in site.verdict_counts.items() if name not in LOW_PRIORITY)
    with new_workbook(folder / "crawl.xlsx", created=_moment(site.run.started)) as workbook:
        _add_summary(workbook, analysis)
        add_table(workbook, "Problems", PROBLEMS.names, PROBLEMS.rows(analysis), problems)
        add_table(workbook, "Pages", PAGES.names, PAGES.rows(site), pages)
        add_table(workbook, "Links", LINK_COLUMNS, link_rows(site), links)
        add_table(workbook, "Redirects", REDIRECTS.names, REDIRECTS.rows(site), 0)
        add_table(workbook, "Fixes", Fix._fields, fix_rows(analysis), problems)
        if outcomes := outcomes_of(site):
            faulty = sum(each.result not in LOW_PRIORITY for each in outcomes)
            add_table(workbook, "Migration", MIGRATION.names, MIGRATION.rows(site), faulty)


def _add_summary(workbook: Any, analysis: Analysis) -> None:
    sheet = workbook.add_worksheet("Summary")
    sheet.hide_gridlines(2)
    sheet.fit_to_pages(1, 0)
    sheet.set_column(0, 0, 24)
    sheet.set_column(1, 5, 17)
    sheet.set_row(0, 24)
    headline = outcome(analysis).headline
    colour = {0: "#1a7f43", 1: "#cc2431", 2: "#bd5b00"}[analysis.exit_status]
    lines = [
        (f"Links of {analysis.site.name}", {"bold": True, "font_size": 16}),
        (headline[0].upper() + headline[1:], {"bold": True, "font_color": colour}),
        *[(line, {}) for line in completeness_warnings(analysis) + coverage_lines(analysis.site)],
    ]
    for number, (line, style) in enumerate(lines):
        sheet.write_string(number, 0, writable(line), workbook.add_format(style))
    colours = colour_formats(workbook)
    for heading, rows in _blocks(analysis):
        number += 2
        sheet.write_row(number, 0, heading, workbook.add_format(HEADING))
        for row in rows:
            number += 1
            for column, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write(number, column, cell, number_format(workbook, NUMBER_FORMATS[type(cell)]))
                elif target := hyperlink_target(cell):
                    sheet.write_url(number, column, target, string=cell)
                else:
                    sheet.write_string(number, column, writable(cell), colours.get(cell))


def _blocks(analysis: Analysis) -> Iterator[tuple[Row, list[Row]]]:
    """Small tables, each with its heading."""
    site = analysis.site
    facts: list[Row] = [
        ("Start", site.starts[0].url),
        ("Started (UTC)", _moment(site.run.started)),
        ("Seconds", round(float(site.run.seconds), 1)),
        ("Pages read", site.page_count),
        ("URLs", len(site.pages)),
        ("Links", site.link_counts.total()),
    ]
    yield ("Crawl", ""), facts
    yield ("Verdict", "Links"), list(site.verdict_counts.items())
    if found := Counter(finding.check for finding in analysis.findings):
        failing = Counter(finding.check for finding in analysis.failing)
        new = Counter(finding.check for finding in analysis.findings if finding.state == State.NEW)
        accepted = Counter(finding.check for finding in analysis.findings if finding.accepted)
        rows = [(check, count, failing[check], new[check], accepted[check]) for check, count in found.items()]
        yield ("Check", "Problems", "Failing", "New", "Accepted"), [*rows]
    if len(analysis.trend) > 1:
        runs = reversed(analysis.trend[-RUNS_SHOWN:])
        trend = [(_moment(run.time), run.pages, run.errors, run.warnings, run.new, run.fixed) for run in runs]
        yield ("Run (UTC)", "Pages", "Errors", "Warnings", "New", "Fixed"), [*trend]


def _moment(time: float) -> datetime:
    return datetime.fromtimestamp(int(time), UTC).replace(tzinfo=None)  # Excel has no time zones
