"""What a rendered page loads. It is fetched by the crawl, so scope, robots.txt, addresses and credentials all hold."""

import asyncio
from functools import partial
from typing import NamedTuple

from scrapy.crawler import Crawler
from scrapy.http import Response

from linkspider.crawler.current_run import state_of
from linkspider.crawler.http.context import FetchError, RequestContext
from linkspider.crawler.http.responses import headers_of
from linkspider.crawler.http.side_requests import SERVER_ERRORS, Hop, RetryPolicy, fetch_following_redirects, fetch_once
from linkspider.crawler.scheduling.frontier import Frontier
from linkspider.model.enums import Reason
from linkspider.site.walk.scope import unfetchable
from linkspider.util import urls

CACHE_BYTES = 64 * 2**20
RETRIES = RetryPolicy((0.0, 0.0), SERVER_ERRORS, {Reason.CONNECTION})
SHARED_KINDS = ("Script", "Stylesheet")

_NOT_SENT_ON = ("cookie", "user-agent", "accept-encoding", "content-length", "host", "sec-", "if-")
_NOT_PASSED_BACK = {"content-encoding", "content-length", "transfer-encoding", "set-cookie", "connection", "link"}


class BrowserRequest(NamedTuple):
    """A request of a page."""

    url: str
    method: str
    headers: dict[str, str]  # names in lower case
    body: bytes | None
    kind: str  # the DevTools protocol's resource type


class Resource(NamedTuple):
    """The response to a BrowserRequest."""

    status: int
    headers: dict[str, str]
    body: bytes
    moved_to: str = ""  # where redirects led


class Resources:
    """Fetches what pages request, through the downloader middlewares."""

    def __init__(self, crawler: Crawler, frontier: Frontier) -> None:
        self._crawler = crawler
        self._options = state_of(crawler).options
        self._frontier = frontier
        self._cache: dict[tuple[str, bool, bool], asyncio.Task[Resource]] = {}
        self._cached_bytes = 0

    def is_internal(self, url: str) -> bool:
        walk = self._frontier.walk
        if walk.has_scope:
            return walk.scope.is_internal(url)
        starts = map(walk.data.add_page_url, walk.data.run.starts)
        hops = (walk.data.urls[hop] for start in starts for hop in walk.data.redirect_chain(start))
        return urls.origin(url) in map(urls.origin, hops)

    def load(self, request: BrowserRequest, page: str, page_is_public: bool) -> asyncio.Task[Resource]:
        """Scripts and styles are fetched once for all pages."""
        for_the_site = self.is_internal(page)
        if request.kind not in SHARED_KINDS:
            return asyncio.create_task(self._fetch(request, page_is_public, for_the_site))
        if self._cached_bytes > CACHE_BYTES:
            self._cache, self._cached_bytes = {}, 0
        key = (request.url, page_is_public, for_the_site)
        if key not in self._cache:
            self._cache[key] = asyncio.create_task(self._fetch(request, page_is_public, for_the_site))
        return self._cache[key]

    def forget(self, url: str) -> None:
        """The next page that needs it requests it again."""
        self._cache = {key: task for key, task in self._cache.items() if key[0] != url}

    async def _fetch(self, request: BrowserRequest, public_only: bool, for_the_site: bool) -> Resource:
        sent = {name: value for name, value in request.headers.items() if not name.startswith(_NOT_SENT_ON)}
        hop = Hop(urls.split_credentials(request.url)[0], request.method, sent, request.body, public_only)
        end = await fetch_following_redirects(partial(self._send, for_the_site), hop, RETRIES)
        self._cached_bytes += len(end.response.body)
        received = {name: value for name, value in headers_of(end.response).items() if name not in _NOT_PASSED_BACK}
        return Resource(end.response.status, received, end.response.body, moved_to=end.url if end.redirects else "")

    async def _send(self, for_the_site: bool, hop: Hop) -> Response:
        """Each hop of a redirect is held to the crawl's rules."""
        if reason := self._reason_to_refuse(hop.url, for_the_site):
            raise FetchError(reason)
        obeys_robots = self._options.robots and self.is_internal(hop.url)
        context = RequestContext(public_only=hop.public_only, obeys_robots=obeys_robots)
        request = context.request(hop.url, method=hop.method, headers=hop.headers, body=hop.body)
        return await fetch_once(self._crawler, request)

    def _reason_to_refuse(self, url: str, for_the_site: bool) -> Reason:
        if reason := unfetchable(url):
            return reason
        if url.startswith("ftp:"):
            return Reason.SCHEME
        internal = self.is_internal(url)
        if internal and not for_the_site:
            return Reason.PRIVATE  # another site's scripts must not read this one with the crawl's credentials
        if not internal and self._options.offsite == "skip":
            return Reason.OFFSITE
        return Reason.EXCLUDED if self._frontier.walk.excludes(url) else Reason.NONE
