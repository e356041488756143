"""junit.xml: a suite for each check, and a test for each finding."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from linkspider.finding import Finding
from linkspider.model.enums import State
from linkspider.reports.analysis import Analysis
from linkspider.reports.locations import describe_location, message
from linkspider.reports.report import report
from linkspider.reports.text.coverage import coverage_lines
from linkspider.reports.text.outcome import completeness_warnings
from linkspider.site.site import Site
from linkspider.sources.locator import Location
from linkspider.util.text import sanitise

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

LOCATIONS_SHOWN = 10

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
_NOT_XML = dict.fromkeys([*range(0xD800, 0xE000), 0xFFFE, 0xFFFF], "\N{REPLACEMENT CHARACTER}")


@report("junit")
def write_junit(analysis: Analysis, folder: Path) -> None:
    from xml.etree.ElementTree import Element, ElementTree, indent

    root = Element("testsuites", name="linkspider", time=f"{analysis.site.run.seconds:.3f}")
    run = _add(_add(root, "testsuite", name="run"), "testcase", classname="run", name="the crawl ran to its end")
    if lines := completeness_warnings(analysis):
        _add(run, "error" if analysis.exit_status == 2 else "skipped", message=" ".join(lines))
    for line in coverage_lines(analysis.site):
        _add(run, "system-out").text = line
    suites = {name: _add(root, "testsuite", name=name) for name in dict.fromkeys(analysis.checks)}
    failing = set(map(id, analysis.failing))
    for finding in (*analysis.findings, *analysis.fixed):
        if finding.check not in suites:
            suites[finding.check] = _add(root, "testsuite", name=finding.check)
        _add_finding(suites[finding.check], analysis, finding, id(finding) in failing)
    for name, suite in suites.items():
        if not len(suite) and name not in analysis.failed_checks:
            _add(suite, "testcase", classname=name, name="nothing found")
    for element in (root, *root):
        element.attrib.update({name: str(len(list(element.iter(tag)))) for name, tag in _COUNTED.items()})
    indent(root)
    ElementTree(root).write(folder / "junit.xml", encoding="utf-8", xml_declaration=True)


def _add_finding(suite: Element, analysis: Analysis, finding: Finding, fails: bool) -> None:
    """A finding that does not fail the run passes, and keeps its words as output."""
    site = analysis.site
    case = _add(suite, "testcase", classname=finding.check, name=site.display_url(finding.url))
    if finding.state == State.FIXED:
        _add(case, "system-out").text = "Fixed since the previous run."
        return
    locations, more = analysis.locator.first(finding, LOCATIONS_SHOWN)
    if (first := locations[0]).file:
        case.set("file", _text(first.file))
    if first.line:
        case.set("line", str(first.line))
    if finding.accepted:
        _add(case, "skipped", message=f"accepted: {finding.accepted}")
    kind = finding.reason or finding.severity
    words = _add(case, "failure", message=finding.detail, type=kind) if fails else _add(case, "system-out")
    words.text = "\n".join(map(_text, _lines(site, finding, locations, more)))


def _lines(site: Site, finding: Finding, locations: list[Location], more: int) -> Iterator[str]:
    yield message(site, finding)
    if finding.state:
        yield f"{finding.state}, since {finding.since}"
    if finding.sources or locations[0].file:
        yield from (describe_location(site, location) for location in locations)
    if more:
        yield f"and on {more:,} more"


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    element = parent.makeelement(tag, {name: _text(value) for name, value in attributes.items()})
    parent.append(element)
    return element


def _text(text: str) -> str:
    return sanitise(text if text.isascii() else text.translate(_NOT_XML))
