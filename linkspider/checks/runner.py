"""Runs the checks."""

from collections.abc import Iterable

from linkspider.checks.check import Check, Need
from linkspider.errors import describe_error
from linkspider.finding import Finding
from linkspider.model.enums import SEVERITIES, Certainty, Severity
from linkspider.site.page import Page
from linkspider.site.site import Site

# A repository has no search engine to please, and GitHub lists all its files.
_FOR_SEARCH_ENGINES = {"missing_title", "duplicate_title", "duplicate_page", "canonical", "hreflang"}
_NOT_FOR_MARKDOWN = {*_FOR_SEARCH_ENGINES, "orphan", "weakly_linked", "vanished", "unlinked_text"}


def run_checks(site: Site, checks: Iterable[Check]) -> tuple[list[Finding], dict[str, str]]:
    """The findings, the most severe first; and by name, the error of each check that failed."""
    findings: list[Finding] = []
    failures: dict[str, str] = {}
    completed = set()
    for check in checks:
        if site.run.is_markdown and check.name in _NOT_FOR_MARKDOWN:
            continue
        try:
            if Need.TEXT in check.needs and not site.run.keeps_text:
                raise LookupError("the pages' text was not kept; crawl again with this check")
            findings += [_validated(finding, check) for finding in check.find(site)]
            completed.add(check.name)
        except Exception as error:  # the other checks still run
            failures[check.name] = describe_error(error)
    return by_rank(finding for finding in findings if finding.covered_by not in completed), failures


def by_rank(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=_rank)


def _rank(finding: Finding) -> tuple[int, bool, int]:
    """What an author wrote comes first. Errors go by how many pages have them. Others keep their order."""
    pages = len(finding.sources) if finding.severity == Severity.ERROR else 0
    return SEVERITIES.index(finding.severity), finding.generated, -pages


def _validated(finding: Finding, check: Check) -> Finding:
    if not isinstance(finding.url, str) or not isinstance(finding.detail, str):
        raise TypeError("a finding's url and detail must be text")
    if finding.severity not in SEVERITIES:
        raise ValueError(f"a finding's severity must be one of {', '.join(SEVERITIES)}")
    if finding.certainty not in tuple(Certainty):
        raise ValueError(f"a finding's certainty must be one of {', '.join(Certainty)}")
    if not all(isinstance(source, Page) for source in finding.sources):
        raise TypeError("a finding's sources must be pages of the site")
    finding.check = check.name
    return finding
