"""Links that work, but by a detour."""

from collections.abc import Iterator

from linkspider.checks import Finding
from linkspider.checks.advice import ADVICE, sitemap_advice
from linkspider.checks.suggestions import moved_to
from linkspider.checks.uses import with_sources
from linkspider.plugins import check
from linkspider.site import Site
from linkspider.site.verdicts import BY_REASON


@check("redirect")
def redirect(site: Site) -> list[Finding]:
    return with_sources(site, _detours(site))


def _detours(site: Site) -> Iterator[Finding]:
    for reason in ("permanent", "temporary"):
        for target in site.troubled.get(BY_REASON[reason], ()):
            page, url = site.page_of(target), site.urls[target]
            statuses = [str(status) if status >= 300 else "script" for _, status in site.hops(page)[:-1]]
            if reason == "permanent":
                words = "moved for good"
            elif page.internal and len(statuses) > 1:
                words = "redirects"
            else:
                continue
            steps = f" in {len(statuses)} steps" * (len(statuses) > 1)
            finding = Finding(url, f"{words} to {page.final.url}{steps} ({', '.join(statuses)})", targets=[target])
            finding.reason = "chain" if steps else "permanent"
            finding.severity = "warning" if page.internal else "note"
            finding.internal, finding.cause = page.internal, page.url
            if (moved := moved_to(site, page, url)) != url:
                finding.suggestion = moved
            advice = ADVICE["permanent"] if finding.suggestion else "Make the server redirect in one step."
            finding.advice = advice + sitemap_advice(site, page)
            yield finding
