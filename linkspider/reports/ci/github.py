"""Annotations for GitHub Actions: lines on standard output, which it shows in a pull request beside the code."""

from collections.abc import Iterator
from pathlib import Path

from linkspider.finding import Finding
from linkspider.model.enums import Severity
from linkspider.reports.analysis import Analysis
from linkspider.reports.locations import in_checkout, message
from linkspider.reports.report import report
from linkspider.reports.text.coverage import coverage_lines
from linkspider.reports.text.outcome import completeness_warnings
from linkspider.reports.text.summary import ranked
from linkspider.sources.locator import Location
from linkspider.util.text import sanitise

MAX_FINDINGS = 200  # GitHub shows ten annotations of each level for a step; the others are only in the log
LOCATIONS_SHOWN = 3
MAX_MESSAGE = 1_000

_IN_MESSAGE = str.maketrans({"%": "%25"})  # line breaks do not survive `sanitise`
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


@report("github")
def write_annotations(analysis: Analysis, folder: Path) -> None:
    """It writes no file, and leaves the printing to the terminal."""
    analysis.annotations = list(_annotations(analysis))


def _annotations(analysis: Analysis) -> Iterator[str]:
    """Each finding's first place comes before any second one, so that the ten that are shown differ."""
    for warning in completeness_warnings(analysis):
        yield _command("error" if analysis.exit_status == 2 else "warning", {"title": "linkspider"}, warning)
    yield from (_command("notice", {"title": "linkspider"}, line) for line in coverage_lines(analysis.site))
    failing = set(map(id, analysis.failing))
    findings = ranked(analysis, (found for found in analysis.findings if not found.accepted))
    findings = [found for found in findings if id(found) in failing or found.severity != Severity.NOTE]
    shown = [(found, analysis.locator.first(found, LOCATIONS_SHOWN)[0]) for found in findings[:MAX_FINDINGS]]
    for turn in range(LOCATIONS_SHOWN):
        for finding, locations in shown:
            if turn < len(locations):
                yield _annotation(analysis, finding, locations[turn], id(finding) in failing)
    if len(findings) > MAX_FINDINGS:
        yield _command("notice", {"title": "linkspider"}, f"{len(findings) - MAX_FINDINGS:,} more are in the reports.")


def _annotation(analysis: Analysis, finding: Finding, location: Location, fails: bool) -> str:
    properties: dict[str, object] = {}
    if location.file and (file := in_checkout(location.file)):
        properties["file"] = file
        properties |= {name: at for name, at in (("line", location.line), ("col", location.column)) if at}
    properties["title"] = f"linkspider: {finding.check}"
    return _command("error" if fails else "warning", properties, message(analysis.site, finding, location))


def _command(level: str, properties: dict[str, object], text: str) -> str:
    pairs = ",".join(f"{name}={sanitise(str(value)).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {pairs}::{sanitise(text, MAX_MESSAGE).translate(_IN_MESSAGE)}"
