"""Pages that visitors could read, and now cannot. history/closed.py finds them during the crawl."""

from collections.abc import Iterator

from linkspider.checks._sources import with_sources
from linkspider.checks.check import check
from linkspider.finding import Finding
from linkspider.model.enums import Severity, Unseen
from linkspider.site.site import Site

_DETAILS = {
    "locked": "was public, and now needs a login",
    "blank": "had content, and is now blank",
    "replaced": "had content of its own, and now shows the same page as others",
}
_ADVICE = "Open it as a visitor would. If the change is meant, accept it with linkspider ignore."


@check("closed", needs=())
def closed(site: Site) -> Iterator[Finding]:
    start = site.starts[0]
    if cause := site.run.lasting.get(Unseen.SITE):
        detail = f"this has lasted too long to be an outage: {cause}"
        yield Finding(start.url, detail, Severity.ERROR, [start.final], advice=_ADVICE, reason="whole_site")
    findings = []
    for url, how in site.run.closed.items():
        if page := site.page(url):
            finding = Finding(url, _DETAILS[how], Severity.ERROR, advice=_ADVICE, reason=how, targets=[page.id])
            finding.cause = site.scope.root_of(url)  # and no group: to accept some pages must not accept all
            findings.append(finding)
    yield from with_sources(site, findings)
