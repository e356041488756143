"""A finding for each link target that is broken, unreachable or unverified, or has a private IP address."""

from collections.abc import Callable, Iterator

from linkspider.checks._sources import is_unlinked_stub, sitemap_advice, with_sources
from linkspider.checks.builds import needs_build_rows
from linkspider.checks.check import check
from linkspider.checks.suggestions.archives import archived_copy
from linkspider.checks.suggestions.suggester import Suggester
from linkspider.checks.unread import is_to_be_read
from linkspider.finding import Finding, Group
from linkspider.model.enums import Reason, Severity, VerdictName
from linkspider.model.verdict import Verdict
from linkspider.site.page import Page
from linkspider.site.page_identity import fragment_of
from linkspider.site.site import Site
from linkspider.site.verdicts import explain
from linkspider.util import urls

# What a [hosts."name"] table can do about each reason.
_HOST_SETTINGS = {
    Reason.BLOCKED: "accept or headers",
    Reason.LOGIN: "accept or headers",
    Reason.RATE_LIMITED: "delay or accept",
    Reason.SCRIPTED: "anchors = false",
    Reason.UNREAD: "anchors = false",
}


@check("broken", order=1, per_link=True)
def broken(site: Site) -> Iterator[Finding]:
    return findings_for(site, lambda verdict: verdict.name == VerdictName.BROKEN, Severity.ERROR)


@check("unreachable", order=1, per_link=True)
def unreachable(site: Site) -> Iterator[Finding]:
    return findings_for(site, lambda verdict: verdict.name == VerdictName.UNREACHABLE, Severity.ERROR)


@check("unverified", order=1, per_link=True)
def unverified(site: Site) -> Iterator[Finding]:
    yield from findings_for(site, _needs_a_look, Severity.WARNING)
    yield from needs_build_rows(site)


def _needs_a_look(verdict: Verdict) -> bool:
    return verdict.name == VerdictName.UNVERIFIED and verdict.reason != Reason.NEEDS_BUILD


@check("private", order=1, per_link=True)
def private(site: Site) -> Iterator[Finding]:
    return findings_for(site, lambda verdict: verdict.reason == Reason.PRIVATE, Severity.WARNING)


def findings_for(site: Site, applies: Callable[[Verdict], bool], severity: Severity) -> Iterator[Finding]:
    """One for each URL, or for each fragment where the fault is in that; the most used first."""
    groups: dict[tuple[str, Verdict], list[int]] = {
        (start.url, start.verdict): [] for start in site.starts if applies(start.verdict)
    }
    stubs = {page.url: page for page in site.pages if page.orphan and is_unlinked_stub(page) and applies(page.verdict)}
    groups |= {(url, stub.verdict): [] for url, stub in stubs.items()}
    for verdict, targets in site.targets_by_verdict.items():
        if not applies(verdict):
            continue
        for target in targets:
            keeps_fragment = verdict.reason == Reason.INVALID_URL or verdict != site.page_of(target).verdict
            url = site.urls[target] if keeps_fragment else site.page_of(target).url
            if verdict.reason == Reason.MISSING_FRAGMENT:
                url = _on_original(site, target)
            groups.setdefault((url, verdict), []).append(target)
    suggester = Suggester(site)
    findings = []
    for (url, verdict), targets in groups.items():
        page = site.page(url)
        assert page
        finding = Finding(url, explain(page, verdict), severity, reason=verdict.reason, targets=targets)
        finding.internal = page.internal or verdict.reason == Reason.INVALID_URL
        finding.advice = verdict.advice
        if verdict == page.verdict:
            finding.advice += sitemap_advice(site, page)
        if verdict.name == VerdictName.UNREACHABLE:
            finding.cause = urls.origin(page.final.url)
        if verdict.name == VerdictName.UNVERIFIED:
            _group_by_cause(finding, page, verdict)
        if url in site.run.closed:
            finding.covered_by = "closed"
        if verdict.reason in (Reason.TOO_LARGE, Reason.UNREAD) and is_to_be_read(site, page.final):
            finding.covered_by = "unread"
        if not finding.internal:
            finding.archived_copy = archived_copy(site, url, verdict.reason)
        findings.append(finding)
    findings = with_sources(site, findings)
    # In the order of their URLs, so that the anchors of each page are loaded once.
    for finding in sorted(findings, key=lambda finding: finding.url):
        if finding.url in stubs:
            finding.sources = [stubs[finding.url]]
        else:
            suggester.for_broken(finding).give_to(finding)
    yield from findings


def _on_original(site: Site, target: int) -> str:
    """A missing anchor of a copy, such as /index.html, is that of its original if a link asks for it there too."""
    if original := site.page_of(target).folded_into:
        twin = site.data.find_url(f"{original.url}#{fragment_of(site, target)}")
        if twin is not None and site.verdicts[twin] == site.verdicts[target]:
            return site.urls[twin]
    return site.urls[target]


def _group_by_cause(finding: Finding, page: Page, verdict: Verdict) -> None:
    """One row for each other host, and one for the site's login form."""
    # A dead link is the fault of its own host, and a refusal that of the host where its redirects end.
    is_dead = verdict.reason in (Reason.HOME_PAGE, Reason.PARKED, Reason.PLACEHOLDER, Reason.CHANGED)
    culprit = page if is_dead else page.final
    if verdict.reason == Reason.LOGIN and page.internal and page.redirects_to:
        finding.group = Group(page.final.url.partition("?")[0], verdict.meaning)
    elif verdict.reason == Reason.NEEDS_HOST:
        finding.group = Group(urls.origin(culprit.url) + "/", explain(culprit, verdict))
    elif verdict.reason == Reason.BUTTON:
        finding.group = Group(urls.origin(page.url) + "/", verdict.meaning)
    elif not culprit.internal:
        origin = urls.origin(culprit.url)
        is_about_host = verdict.reason == Reason.WEAK_TLS  # so its cause is the same for each URL
        finding.group = Group(origin + "/", explain(culprit, verdict) if is_about_host else verdict.meaning)
        if settings := _HOST_SETTINGS.get(verdict.reason):
            table = f'[hosts."{origin.partition("//")[2]}"]'
            finding.advice = (
                f"Open it in a browser. To settle the host, set {settings} under {table} in linkspider.toml."
            )
