"""A finding for each link target that is broken, unreachable or unverified, or was left out for a reason to know."""

import re
from collections.abc import Callable, Iterator

from linkspider import urls
from linkspider.checks import Finding
from linkspider.checks.advice import ADVICE, sitemap_advice
from linkspider.checks.suggestions import Suggester
from linkspider.checks.uses import with_sources
from linkspider.plugins import check
from linkspider.site import Page, Site, Verdict

ABOUT_THE_FRAGMENT = ("missing_fragment", "unread", "scripted")

_blames_proxy = re.compile("[Pp]roxy|CONNECT").search


@check("broken")
def broken(site: Site) -> Iterator[Finding]:
    return findings_for(site, lambda verdict: verdict.name == "broken", "error")


@check("unreachable")
def unreachable(site: Site) -> Iterator[Finding]:
    return findings_for(site, lambda verdict: verdict.name == "unreachable", "error")


@check("unverified")
def unverified(site: Site) -> Iterator[Finding]:
    return findings_for(site, lambda verdict: verdict.name == "unverified", "warning")


@check("private")
def private(site: Site) -> Iterator[Finding]:
    return findings_for(site, lambda verdict: verdict.reason == "private", "warning")


def findings_for(site: Site, applies: Callable[[Verdict], bool], severity: str) -> Iterator[Finding]:
    """One for each URL, or for each fragment where the fault is in that; the most used first."""
    groups: dict[tuple[str, Verdict], list[int]] = {
        (start.url, start.verdict): [] for start in site.starts if applies(start.verdict)
    }
    for verdict, targets in site.troubled.items():
        for target in targets if applies(verdict) else ():
            whole = verdict.reason == "invalid_url" or verdict != site.page_of(target).verdict
            groups.setdefault((site.urls[target] if whole else site.page_of(target).url, verdict), []).append(target)
    suggester = Suggester(site)
    findings = []
    for (url, verdict), targets in groups.items():
        page = site.page(url)
        assert page
        finding = Finding(url, explain(page, verdict), severity, reason=verdict.reason, targets=targets)
        finding.internal = page.internal or verdict.reason == "invalid_url"
        finding.advice = ADVICE[verdict.reason] + sitemap_advice(site, page) * (verdict == page.verdict)
        if verdict.name == "unreachable":
            finding.cause = urls.origin(page.final.url)
        findings.append(finding)
    findings = with_sources(site, findings)
    # In the order of their URLs, so that the anchors of each page are loaded once.
    for finding in sorted(findings, key=lambda finding: finding.url):
        finding.suggestion = suggester.suggest(finding)
    yield from findings


def explain(page: Page, verdict: Verdict) -> str:
    end = page.final
    words = verdict.meaning
    if verdict.reason not in ABOUT_THE_FRAGMENT and not page.loops:
        if end.answer.status >= 400:
            words += f" ({end.answer.status})"
        elif end.answer.detail and (verdict.reason in ("tls", "too_large") or _blames_proxy(end.answer.detail)):
            words += f" ({end.answer.detail})"
    return words if end is page else f"redirects to {end.url}: {words}"
