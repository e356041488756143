"""What responses have in common when a server gives one and the same for any URL, as it does during an outage."""

from typing import NamedTuple

from linkspider.model.enums import NETWORK_ERRORS, DocumentKind, PageFlag, Reason
from linkspider.store.crawl_data import NO_URL, CrawlData, FetchResult
from linkspider.util import urls

FEW_LINKS = 5


class Signature(NamedTuple):
    """Two responses with equal signatures look the same."""

    kind: str  # failure, page or redirect
    key: object


SERVER_FAILURE = Signature("failure", "server")
NOT_FOUND = Signature("failure", 404)


def signature_of(data: CrawlData, url_id: int, result: FetchResult) -> Signature | None:
    """None for a file, and for a URL that got no request."""
    if result.error in NETWORK_ERRORS or result.error == Reason.UNREAD or result.status >= 500:
        return SERVER_FAILURE
    if result.error == Reason.RATE_LIMITED or result.status >= 400:
        return Signature("failure", result.status or 429)
    if result.location != NO_URL:
        location = data.urls[result.location]
        is_elsewhere = urls.origin(location) != urls.origin(data.urls[url_id])
        return Signature("redirect", urls.origin(location) if is_elsewhere else urls.path(location))
    if result.flags & (PageFlag.CHALLENGE | PageFlag.NOTICE):
        return Signature("page", "notice")
    if result.status != 200:
        return None
    if not result.size and not result.error:
        return Signature("page", "empty")
    if result.kind == DocumentKind.HTML:
        return page_signature(result.template_hash, result.heading_hash, len(result.links))
    return None


def page_signature(template_hash: int, heading_hash: int, link_count: int) -> Signature:
    """A bare page goes by its heading, since its text often holds an id for each request."""
    return Signature("page", (heading_hash, link_count) if link_count <= FEW_LINKS else template_hash)


def describe_result(data: CrawlData, result: FetchResult) -> str:
    """The response in a few words, to follow its URL."""
    if result.error:
        return f"gives no response ({result.error})"
    if result.location != NO_URL:
        return f"redirects to {data.urls[result.location].partition('?')[0]}"
    if result.flags & PageFlag.CHALLENGE:
        return "shows a challenge to bots"
    if not result.succeeded:
        return f"answers {result.status}"
    if not result.size:
        return "is empty"
    return f'shows the page "{result.title[:80]}"' if result.title else "shows another page"
