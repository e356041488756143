"""A run that has read nothing must not pass."""

from linkspider.errors import StartError
from linkspider.model.enums import NETWORK_ERRORS, Reason
from linkspider.options.options import Options
from linkspider.site.site import Site
from linkspider.site.verdicts import explain
from linkspider.util import urls
from linkspider.util.redaction import redact

_OUTAGES = {
    *NETWORK_ERRORS,
    Reason.UNREAD,
    Reason.SERVER_ERROR,
    Reason.FORBIDDEN,
    Reason.BLOCKED,
    Reason.RATE_LIMITED,
    Reason.LOGIN,
}


def require_a_start(site: Site) -> None:
    """Raises StartError unless some start URL has responded with success."""
    if any(start.final.result.succeeded and not start.final.result.error for start in site.starts):
        return
    start = site.starts[0]
    reason, advice = start.verdict.reason, ""
    robots_url = urls.origin(start.final.url) + "/robots.txt"
    if reason == Reason.ROBOTS and robots_url in site.run.robots_errors and robots_url not in site.run.robots_txt:
        cause = f"its robots.txt answers {site.run.robots_errors[robots_url]}, which tells crawlers to keep out"
        raise StartError(f"cannot read {start.url}: {cause}; robots=false overrides that", inconclusive=True)
    if reason == Reason.LOGIN:
        advice = "; see the options auth, cookies and login_url"
    elif reason == Reason.ROBOTS and not site.run.logs_in:  # robots.txt often guards the pages whose links act
        advice = "; robots=false overrides that"
    elif reason == Reason.WEAK_TLS:
        advice = "; fix the server's TLS configuration, or give a missing certificate as ca_file"
    elif reason == Reason.UNREAD and start.final.result.detail:
        advice = f" ({start.final.result.detail})"
    others = f", nor any of the other {len(site.starts) - 1} starts" if len(site.starts) > 1 else ""
    cause = f"cannot read {redact(start.url)}{others}: {explain(start, start.verdict)}{advice}"
    raise StartError(cause, inconclusive=reason in _OUTAGES)


def require_pages(site: Site, options: Options) -> None:
    """Raises StartError if no start URL is a page, or if `include` has left out the whole site."""
    if not site.sources and not options.start_file:  # a list can well be one of downloads
        end = site.starts[0].final
        kind = end.result.content_type or "of no known type"
        raise StartError(f"{site.file_of(end) or redact(end.url)} is not a page with links to check: it is {kind}")
    if options.include and not any(page.internal and site.scope.includes(page.url) for page in site.pages):
        raise StartError(f"include: no URL of the site matches {' or '.join(options.include)}")
