"""Old URLs that no longer lead to their page, or not by one permanent redirect."""

from collections.abc import Iterable, Iterator

from linkspider.checks.check import check
from linkspider.finding import Finding
from linkspider.migration.comparison import outcomes_of
from linkspider.migration.outcome import ARRIVES, SEVERITY_OF, OldUrlResult, Outcome
from linkspider.site.site import Site

CHECK = "migration"

_ADVICE = {
    OldUrlResult.GONE: "Redirect it to the page that replaces it, or accept that it is gone.",
    OldUrlResult.WRONG_PAGE: "Redirect it to the page that replaces it.",
    OldUrlResult.HOME_PAGE: "Redirect it to the page that replaces it. Search engines can take this for a 404.",
    OldUrlResult.TEMPORARY: "Make the redirect permanent (301 or 308).",
    OldUrlResult.CHAIN: "Redirect straight to the final URL.",
    OldUrlResult.UNVERIFIED: "Open it in a browser.",
}


@check(CHECK)
def migration(site: Site) -> Iterator[Finding]:
    outcomes = {outcome.tried_url: outcome for outcome in outcomes_of(site)}.values()
    yield from result_findings(outcomes)
    for outcome in outcomes:
        for anchor in outcome.lost_anchors:
            yield Finding(
                f"{outcome.tried_url}#{anchor}",
                "the old site linked to this anchor, which the new page lacks",
                advice="Keep the old id on an empty element next to the new one.",
                reason="anchor",
                cause=outcome.tried_url,
            )


def result_findings(outcomes: Iterable[Outcome]) -> Iterator[Finding]:
    for outcome in outcomes:
        if severity := SEVERITY_OF.get(outcome.result):
            finding = Finding(outcome.tried_url, f"old URL: {outcome.detail}", severity, reason=outcome.result.value)
            finding.suggestion, finding.certainty = outcome.suggestion, outcome.certainty
            finding.advice = _ADVICE[outcome.result]
            yield finding


def arriving_urls(site: Site) -> set[str]:
    """The old URLs that this crawl saw lead to their page. One that it was not given is not among them."""
    return {outcome.tried_url for outcome in outcomes_of(site) if outcome.result in ARRIVES}
