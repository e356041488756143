"""A robots.txt that responds with a server error."""

from collections.abc import Iterator

from linkspider.checks.check import check
from linkspider.finding import Finding
from linkspider.model.enums import Reason, Severity
from linkspider.site.site import Site


@check("robots", needs=(), can_confirm_fix=lambda site, page: site.options.robots)
def robots(site: Site) -> Iterator[Finding]:
    for url, status in sorted(site.run.robots_errors.items()):
        is_unseen = site.options.robots and url not in site.run.robots_txt
        effect = "its host got no request" if is_unseen else "its present rules are unknown"
        yield Finding(
            url,
            f"robots.txt responds with a server error ({status}), so {effect}",
            Severity.ERROR if is_unseen else Severity.WARNING,
            sources=[site.starts[0].final],  # robots.txt is no page of the crawl, so it cannot itself show a fix
            reason=Reason.SERVER_ERROR,
            advice="Make it respond with 200 or 404: search engines stop crawling a site while its robots.txt fails.",
        )
