"""Links that got no request because they might have a side effect, though their words do not say so."""

from collections import Counter
from collections.abc import Iterator

from linkspider.checks.check import check
from linkspider.finding import Finding
from linkspider.heuristics.actions import acts_for_anyone, acts_when_logged_in
from linkspider.model.enums import Reason, Severity
from linkspider.site.site import Site
from linkspider.util.grouping import group_by
from linkspider.util.text import and_more, pluralise

PATTERNS_NAMED = 50


@check("action")
def action(site: Site) -> Iterator[Finding]:
    yield from _sent_back(site)
    if site.run.logs_in:
        yield from _unknown_views(site)


def _sent_back(site: Site) -> Iterator[Finding]:
    """One for each URL pattern whose other links were skipped."""
    actions = (page for page in site.pages if page.skipped == Reason.ACTION and page.id in site.acts_like)
    skipped = group_by(actions, lambda page: site.acts_like[page.id])
    for url, pages in skipped.items():
        detail = (
            "this link only redirected back, so it may have changed something; "
            f"skipped {pluralise(len(pages), 'link')} of the same form, such as {site.display_url(pages[0].url)}"
        )
        advice = (
            "See whether it changed anything. "
            "If such links are harmless, give one of them as a start URL, or run with fresh=true to try one again."
        )
        sources = list(dict.fromkeys(page.parent for page in pages if page.parent))
        yield Finding(url, detail, sources=sources, advice=advice)


def _unknown_views(site: Site) -> Iterator[Finding]:
    """One for all the patterns that the option `views` can allow."""
    skipped = (page.url for page in site.pages if page.skipped == Reason.ACTION and page.internal)
    unnamed = (url for url in skipped if not acts_for_anyone(url) and not acts_when_logged_in(url))
    if counts := Counter(filter(None, map(site.scope.views.unknown_pattern, unnamed))):
        named = ", ".join(f"{pattern} ({count:,})" for pattern, count in counts.most_common(PATTERNS_NAMED))
        detail = (
            f"skipped {pluralise(counts.total(), 'URL')} that may act on an object; views=PATTERN allows those that "
            f"only show something: {named}{and_more(len(counts) - PATTERNS_NAMED)}"
        )
        advice = "Give the patterns that change nothing to the option views, and their pages will be checked."
        yield Finding(site.starts[0].url, detail, Severity.NOTE, advice=advice, reason="views", informational=True)
