"""From a site to findings. Each module that defines a check adds one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from linkspider.plugins import Check, describe
from linkspider.site import Page, Site

SEVERITIES = ("error", "warning", "note")


@dataclass(slots=True)
class Finding:
    """Something to fix or to know. Only `url` and `detail` must be given."""

    url: str  # what it is about
    detail: str  # what is wrong, in plain words
    severity: str = "warning"
    sources: Sequence[Page] = ()  # the pages to change
    suggestion: str = ""  # what to write instead, if that is certain
    advice: str = ""  # what to do, in a sentence
    reason: str = ""  # a fixed word for the kind of fault, if the check has several
    targets: Sequence[int] = ()  # the ids of the link targets that it is about
    cause: str = ""  # findings of one check that share a cause, such as a dead host, are shown as one
    internal: bool = True  # False if it is about another site's URL
    covered_by: str = ""  # a check that reports the same fault; if that one runs, this finding is left out

    # Filled in for it
    check: str = ""
    state: str = ""  # against earlier runs: new, still, flaky or fixed; empty in a first run
    since: str = ""  # the date on which it was first seen
    runs: int = 1  # in a row in which it was seen
    accepted: str = ""  # why the ignore file accepts it


def run_checks(site: Site, checks: Iterable[Check]) -> tuple[list[Finding], list[str]]:
    """The findings, gravest first and otherwise as their checks rank them; and a line for each check that failed."""
    findings, failures, ran = [], [], set()
    for check in checks:
        try:
            if check.needs_text and not site.run.keeps_text:
                raise LookupError("the pages' text was not kept; crawl again with this check")
            findings += [_completed(finding, check) for finding in check.find(site)]
            ran.add(check.name)
        except Exception as error:  # it spoils only itself
            failures.append(f"The check {check.name} failed: {describe(error)}")
    findings = [finding for finding in findings if finding.covered_by not in ran]
    findings.sort(
        key=lambda found: (SEVERITIES.index(found.severity), -len(found.sources) * (found.severity == "error"))
    )
    return findings, failures


def _completed(finding: Finding, check: Check) -> Finding:
    if not isinstance(finding.url, str) or not isinstance(finding.detail, str):
        raise TypeError("a finding's url and detail must be text")
    if finding.severity not in SEVERITIES:
        raise ValueError(f"a finding's severity must be one of {', '.join(SEVERITIES)}")
    if not all(isinstance(source, Page) for source in finding.sources):
        raise TypeError("a finding's sources must be pages of the site")
    finding.check = check.name
    return finding
