"""Requests that are neither queued nor stored: robots.txt, the login's, and what a rendered page loads.

Retries and redirects work alike for all of them. Each caller gives its own RetryPolicy, and makes the request for each
hop, which is where it applies its own safety rules.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Container
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.http import Response

from linkspider.crawler.http.context import FetchError, RequestContext
from linkspider.crawler.http.responses import location_of
from linkspider.model.enums import Reason
from linkspider.store.crawl_data import MAX_REDIRECTS
from linkspider.util import urls
from linkspider.util.redaction import redact_url

SERVER_ERRORS = range(500, 1000)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hop:
    """One request in a chain of redirects."""

    url: str
    method: str = "GET"
    headers: dict[str, str] = field(default_factory=dict)  # names in lower case
    body: bytes | None = None
    public_only: bool = False  # a public address has led here, so this one must not be private

    def redirected(self, response: Response, url: str) -> "Hop":
        method, headers, body = self.method, self.headers, self.body
        if response.status not in (307, 308):
            method, body = "GET", None
        if headers and urls.origin(url) != urls.origin(self.url):  # they may hold secrets
            headers = {"accept": headers.get("accept", "*/*")}
        return Hop(url, method, headers, body, self.public_only or _context_of(response).public)


class RetryPolicy(NamedTuple):
    """What is retried, and after how many seconds. Only GET ever is: a second login POST could lock the account."""

    delays: tuple[float, ...]
    statuses: Container[int]
    errors: Container[Reason]
    timeout_retries: int = 0
    rate_limit_delay: float = 0.0  # the least delay after a 429


class RedirectEnd(NamedTuple):
    """Where a chain of redirects ended."""

    response: Response
    url: str  # of that response
    redirects: int
    unfollowed: str | None = None  # its location, if it is a redirect that was not to be followed


Send = Callable[[Hop], Awaitable[Response]]

_DEFAULT_RETRIES = RetryPolicy(
    (0.1, 0.2, 0.4), {429, *SERVER_ERRORS}, {Reason.CONNECTION}, timeout_retries=1, rate_limit_delay=1.0
)


async def fetch_once(crawler: Crawler, request: Request) -> Response:
    """Raises FetchError. If the crawl is stopped meanwhile, the task that waits here ends quietly."""
    try:
        if crawler.engine.running:
            return await crawler.engine.download_async(request)
    except IgnoreRequest as error:
        raise FetchError(Reason.EXCLUDED) from error
    except DownloadCancelledError:
        pass
    raise asyncio.CancelledError


async def fetch_with_retries(send: Send, hop: Hop, policy: RetryPolicy) -> Response:
    """Returns the last response, whatever its status, or raises FetchError. An incomplete body is an error."""
    delays = list(policy.delays) if hop.method == "GET" else []
    timeouts = 0
    while True:
        try:
            response = await send(hop)
            if body_error := _context_of(response).body_error:
                raise body_error
        except FetchError as error:
            if error.reason == Reason.TIMEOUT:
                timeouts += 1
                is_transient = timeouts <= policy.timeout_retries
            else:
                is_transient = (
                    error.reason in policy.errors or error.reason == Reason.UNREAD
                )  # it may have been cut off
            if not delays or not is_transient:
                raise
            delay, cause = delays.pop(0), str(error.reason)
        else:
            if not delays or response.status not in policy.statuses:
                return response
            delay, cause = delays.pop(0), f"status {response.status}"
            if response.status == 429:
                delay = max(delay, policy.rate_limit_delay)
        if logger.isEnabledFor(logging.DEBUG):
            logger.debug("Retrying %s in %.2f s: %s", redact_url(hop.url), delay, cause)
        await asyncio.sleep(delay)


async def fetch_following_redirects(
    send: Send, hop: Hop, policy: RetryPolicy, may_follow: Callable[[str], bool] | None = None
) -> RedirectEnd:
    """Retries each hop. Credentials in a Location header are dropped. Raises FetchError."""
    for redirects in range(MAX_REDIRECTS + 1):
        response = await fetch_with_retries(send, hop, policy)
        if (location := location_of(response)) is None:
            return RedirectEnd(response, hop.url, redirects)
        url = urls.split_credentials(location)[0].partition("#")[0]
        if may_follow and not may_follow(url):
            return RedirectEnd(response, hop.url, redirects, unfollowed=url)
        hop = hop.redirected(response, url)
    raise FetchError(Reason.REDIRECT_LOOP)


async def fetch(crawler: Crawler, hop: Hop) -> Response:
    """A plain GET with the default retries, which follows redirects to HTTP and HTTPS."""
    end = await fetch_following_redirects(partial(_get, crawler), hop, _DEFAULT_RETRIES, _is_http)
    return end.response


async def fetch_without_redirects(crawler: Crawler, hop: Hop) -> Response:
    return await fetch_with_retries(partial(_get, crawler), hop, _DEFAULT_RETRIES)


async def _get(crawler: Crawler, hop: Hop) -> Response:
    return await fetch_once(crawler, RequestContext(public_only=hop.public_only).request(hop.url))


def _is_http(url: str) -> bool:
    return url.startswith(("http://", "https://"))


def _context_of(response: Response) -> RequestContext:
    assert response.request
    return RequestContext.of(response.request)
