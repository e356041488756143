"""From a URL's result to the verdict of the links to it."""

import re

from linkspider.heuristics.hosts import is_parking_service
from linkspider.heuristics.logins import leads_to_login
from linkspider.heuristics.pages import is_home, means_home
from linkspider.model.enums import PageFlag, Reason
from linkspider.model.verdict import BY_REASON, Verdict
from linkspider.options.hosts import rule_for
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.store.crawl_data import FetchResult
from linkspider.util import urls
from linkspider.util.grouping import group_by

HUMAN_CHECK_PATHS = 3

_BY_STATUS = {
    401: Reason.LOGIN,
    404: Reason.NOT_FOUND,
    408: Reason.TIMEOUT,
    410: Reason.NOT_FOUND,
    429: Reason.RATE_LIMITED,
    999: Reason.BLOCKED,
}


def judge(link: Page, site: Site) -> Verdict:
    """A redirect that ends badly takes the verdict of its end."""
    page, is_permanent, location = link, True, ""
    while page.redirects_to and not page.soft_404:
        is_permanent &= is_permanent_redirect(page.result)
        location = site.urls[page.result.location]
        page = page.redirects_to
    reason = link.fault or _fault(page, site)
    if page is link or reason not in (Reason.NONE, Reason.ROBOTS, Reason.BLOCKED):
        return BY_REASON[reason]
    if not link.internal and is_parking_service(page.url) and not is_parking_service(link.url):
        return BY_REASON[Reason.PARKED]
    if leads_to_login(link.url, page.url, bool(page.result.flags & PageFlag.PASSWORD), page.title):
        return BY_REASON[Reason.LOGIN]
    if reason:
        return BY_REASON[reason]
    if link.parent and is_sent_home(link, location, is_permanent):
        return BY_REASON[Reason.HOME_PAGE]
    return BY_REASON[Reason.PERMANENT if is_permanent else Reason.TEMPORARY]


def mark_human_checks(site: Site) -> None:
    """A page that asks for proof of being human at several of the site's addresses stands in for their own pages."""
    asking = (page for page in site.pages if page.internal and page.result.flags & PageFlag.HUMAN_CHECK)
    for pages in group_by(asking, lambda page: page.result.heading_hash).values():
        if len({urls.path(page.url) for page in pages}) >= HUMAN_CHECK_PATHS:
            for page in pages:
                page.mark(Reason.BLOCKED, "the site asks the visitor to prove to be human")


def is_permanent_redirect(result: FetchResult) -> bool:
    return result.status in (301, 308) or bool(result.flags & PageFlag.INSTANT_REFRESH)


def _fault(page: Page, site: Site) -> Reason:
    result = page.result
    status = result.status
    if page.skipped:
        return page.skipped
    if page.loops:
        return Reason.REDIRECT_LOOP
    if page.internal and (page.fault or page.soft_404):
        return page.fault or Reason.SOFT_404
    if not status:
        return Reason.EXAMPLE if _is_tutorials_server(page, site) else result.error or Reason.UNFINISHED
    if not page.internal and (rule := rule_for(page.url, site.run.host_rules)) and status in rule.accept:
        return Reason.NONE
    if result.flags & PageFlag.CHALLENGE and (status != 200 or not page.internal):
        return Reason.BLOCKED
    if result.flags & PageFlag.PARKED and not page.internal:
        return Reason.PARKED
    if status < 300:
        # A body that was cut off matters only if its links were wanted.
        return result.error if result.flags & PageFlag.LINKS_EXTRACTED else Reason.NONE
    if status < 400:
        return Reason.BAD_REDIRECT
    if status in _BY_STATUS:
        return _BY_STATUS[status]
    if not page.internal and (status < 500 or status == 503):
        return Reason.BLOCKED  # large sites turn bots away with any of these
    if status == 403:
        return Reason.FORBIDDEN
    return Reason.CLIENT_ERROR if status < 500 else Reason.SERVER_ERROR


def is_sent_home(link: Page, location: str, is_permanent: bool) -> bool:
    """Whether a link to some page ends on a home page. `location` is the last redirect's target."""
    end = link.final
    if "#" in location or not is_home(end.url) or is_home(link.url) or means_home(link.url, end.url):
        return False
    if link.internal and not end.internal:
        return False  # the site's own way to another, as in /go/partner
    segments = urls.path(link.url).strip("/").split("/")
    is_deep = len(segments) > 1 or "." in segments[0]
    is_same_host = urls.host(link.url).removeprefix("www.") == urls.host(end.url).removeprefix("www.")
    # Otherwise it may be a short link, or a page such as /account that sends anonymous visitors away.
    return is_deep or (is_same_host and is_permanent)


def _is_tutorials_server(page: Page, site: Site) -> bool:
    """In a folder that is published, http://127.0.0.1:8000/ is the reader's own machine."""
    return page.result.error == Reason.REFUSED and site.scope.is_published_folder and urls.host(page.url) == "127.0.0.1"


FRAGMENT_REASONS = (Reason.MISSING_FRAGMENT, Reason.UNREAD, Reason.SCRIPTED, Reason.BUTTON)
_BLAMES_PROXY_RE = re.compile("[Pp]roxy|CONNECT")


def explain(page: Page, verdict: Verdict) -> str:
    end = page.final
    words = verdict.meaning
    if marked := next((each for each in (page, end) if each.fault == verdict.reason and each.evidence), None):
        words = marked.evidence
    elif verdict.reason not in FRAGMENT_REASONS and not page.loops:
        if end.result.status >= 300:
            words += f" ({end.result.status})"
        elif end.result.detail and (
            verdict.reason in (Reason.TLS, Reason.WEAK_TLS, Reason.TOO_LARGE, Reason.NEEDS_HOST)
            or _BLAMES_PROXY_RE.search(end.result.detail)
        ):
            words += f" ({end.result.detail})"
    return words if end is page else f"redirects to {end.url}: {words}"
