"""results.sarif: SARIF 2.1.0, as GitHub's code scanning takes it."""

import json
import re
from collections import Counter, deque
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from linkspider.finding import Finding
from linkspider.model.enums import Severity
from linkspider.model.verdict import BY_REASON
from linkspider.reports.analysis import Analysis
from linkspider.reports.locations import in_checkout, message
from linkspider.reports.report import report
from linkspider.reports.text.coverage import coverage_lines
from linkspider.reports.text.outcome import completeness_warnings
from linkspider.site.site import Site
from linkspider.sources.locator import Location
from linkspider.version import __version__

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
MAX_RESULTS = 5_000  # GitHub keeps no more
MAX_TEXT = 1_000  # which holds the file below GitHub's 10 MB
MAX_SNIPPET = 200
FINGERPRINT = "linkspider/v1"  # upload-sarif works out primaryLocationLineHash itself, and warns of any other value


@report("sarif")
def write_sarif(analysis: Analysis, folder: Path) -> None:
    """Accepted and fixed findings are left out, which is what closes their alerts."""
    failing = set(map(id, analysis.failing))
    findings = [finding for finding in analysis.findings if not finding.accepted]
    findings.sort(key=lambda finding: id(finding) not in failing)
    locator = analysis.locator
    located: list[list[Location]] = [[] for _ in findings]
    for rank, location in islice(_round_robin([locator.every(finding) for finding in findings]), MAX_RESULTS):
        located[rank].append(location)
    uses = [(finding, locations) for finding, locations in zip(findings, located, strict=True) if locations]
    notes = completeness_warnings(analysis)
    if left_out := sum(map(locator.pages_left, findings, located)) + sum(
        not each.sources for each in findings[len(uses) :]
    ):
        notes.append(f"{left_out:,} more results were left out, as GitHub keeps only {MAX_RESULTS:,}.")
    rules = {_rule_id(finding): finding for finding, _ in reversed(uses)}
    driver = {"name": "linkspider", "version": __version__, "rules": [_rule(rules[name]) for name in sorted(rules)]}
    invocation = {
        "executionSuccessful": analysis.exit_status != 2,
        "toolExecutionNotifications": [
            *({"level": "warning", "message": _message(note)} for note in notes),
            *({"level": "note", "message": _message(line)} for line in coverage_lines(analysis.site)),
        ],
    }
    found = [result for each, where in uses for result in _results(analysis.site, each, where, id(each) in failing)]
    run = {"tool": {"driver": driver}, "invocations": [invocation], "columnKind": "unicodeCodePoints", "results": found}
    log = {"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}
    (folder / "results.sarif").write_text(json.dumps(log) + "\n", "utf-8")


def _round_robin(locations: list[Iterator[Location]]) -> Iterator[tuple[int, Location]]:
    """Each finding's first location, then each one's second, so that a footer link cannot crowd the others out."""
    queue = deque(enumerate(locations))
    while queue:
        rank, rest = queue.popleft()
        if location := next(rest, None):
            yield rank, location
            queue.append((rank, rest))


def _rule_id(finding: Finding) -> str:
    return f"{finding.check}/{finding.reason}" if finding.reason else finding.check


def _rule(finding: Finding) -> dict[str, Any]:
    verdict = next((known for known in BY_REASON.values() if known.reason == finding.reason), None)
    if verdict and verdict.name == finding.check:
        title = f"{finding.check} link: {verdict.meaning}"
    else:
        title = _rule_id(finding).replace("/", ": ").replace("_", " ")
    description = _message(title[:1].upper() + title[1:])
    return {
        "id": _rule_id(finding),
        "shortDescription": description,
        "fullDescription": description,
        "help": _message(f"Found by the check {finding.check}. Change the page, or accept the problem in ignore_file."),
        "defaultConfiguration": {"level": finding.severity},
    }


def _results(site: Site, finding: Finding, locations: list[Location], fails: bool) -> Iterator[dict[str, Any]]:
    earlier: Counter[str] = Counter()
    for where in locations:
        uri = _uri(where)
        # It holds no line, so an alert lasts while its page is edited, and links on one line stay apart.
        identity = json.dumps([_rule_id(finding), site.display_url(finding.url), uri, earlier[uri]])
        earlier[uri] += 1
        yield {
            "ruleId": _rule_id(finding),
            "level": _level(finding, fails),
            "message": _message(message(site, finding, where)),
            "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": _region(where)}}],
            "partialFingerprints": {FINGERPRINT: sha256(identity.encode()).hexdigest()[:32]},
            "properties": {"page": where.url[:MAX_TEXT]} | ({"state": finding.state} if finding.state else {}),
        }


def _region(where: Location) -> dict[str, Any]:
    if not (link := where.link):
        return {"startLine": where.line or 1}
    region: dict[str, Any] = {"startLine": link.line, "startColumn": link.column}
    if len(link.written) <= MAX_SNIPPET and link.written.isprintable() and link.written == link.shown:
        region |= {"endColumn": link.column + len(link.written), "snippet": {"text": link.written}}
    return region


def _level(finding: Finding, fails: bool) -> Severity:
    """SARIF has the same three levels. Only what fails the run is an error."""
    if fails:
        return Severity.ERROR
    return Severity.NOTE if finding.severity == Severity.NOTE else Severity.WARNING


def _uri(where: Location) -> str:
    """GitHub refuses a file with an http URI in it."""
    if not where.file:
        return quote(unquote(where.url.partition("://")[2] or where.url)[:MAX_TEXT].lstrip("/"), errors="replace")
    return quote(path) if (path := in_checkout(where.file)) else Path(where.file).resolve().as_uri()


def _message(text: str) -> dict[str, str]:
    """In SARIF, brackets make a link and braces a placeholder."""
    return {"text": re.sub(r"[\[\]\\]", r"\\\g<0>", text[:MAX_TEXT]).replace("{", "{{").replace("}", "}}")}
