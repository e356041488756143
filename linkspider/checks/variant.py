"""The URLs that got no request because a sample of their form showed them to be copies."""

from collections import Counter
from collections.abc import Iterator

from linkspider.checks.check import check
from linkspider.finding import Finding
from linkspider.model.enums import Reason, Severity
from linkspider.site.site import Site
from linkspider.util.text import and_more, pluralise

FORMS_NAMED = 20


@check("variant", order=2)
def variant(site: Site) -> Iterator[Finding]:
    counts = Counter(
        str(form) for url_id, form in site.variant_forms.items() if site.page_of(url_id).skipped == Reason.VARIANT
    )
    if counts:
        forms = ", ".join(f"{form} ({count:,})" for form, count in counts.most_common(FORMS_NAMED))
        detail = (
            f"skipped {pluralise(counts.total(), 'URL')} after checking a sample of each form; "
            f"variants=all requests them: {forms}{and_more(len(counts) - FORMS_NAMED)}"
        )
        advice = "Nothing, unless one of these forms has pages of its own. Then run with variants=all."
        yield Finding(site.starts[0].url, detail, Severity.NOTE, advice=advice, informational=True)
