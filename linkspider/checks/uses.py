"""Who uses which links. Each of these is one pass over all links, made in C."""

from collections.abc import Container, Iterable, Iterator
from itertools import compress

from linkspider.checks import Finding
from linkspider.site import Page, Site


def with_sources(site: Site, findings: Iterable[Finding]) -> list[Finding]:
    """Gives each finding the pages that use its targets, and puts the most used first. No two may share a target."""
    findings = list(findings)
    sources: list[list[Page]] = [[] for _ in findings]
    by_target = {target: pages for finding, pages in zip(findings, sources, strict=True) for target in finding.targets}
    if wanted := set(by_target):
        for page in site.sources:
            for target in wanted.intersection(page.answer.targets):
                if not (pages := by_target[target]) or pages[-1] is not page:
                    pages.append(page)
    for finding, pages in zip(findings, sources, strict=True):
        finding.sources = pages
    return sorted(findings, key=lambda finding: (-len(finding.sources), finding.url))


def links_to(page: Page, targets: Container[int]) -> Iterator[tuple[int, int]]:
    """The target and label of each of a page's links that has one of these targets."""
    answer = page.answer
    return compress(zip(answer.targets, answer.labels, strict=True), map(targets.__contains__, answer.targets))
