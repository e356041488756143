"""What a rendered page loads. It is fetched by the crawl, so scope, robots.txt, addresses and credentials all hold."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from scrapy.crawler import Crawler

from linkspider import urls
from linkspider.crawler.render.cookies import Cookies
from linkspider.crawler.requests import Fetch, FetchError, answer_to, job_of, location_of
from linkspider.site.scope import unfetchable
from linkspider.site.walk import Walk
from linkspider.store.record import MAX_REDIRECTS

CACHE_BYTES = 64 * 2**20
TRIES = 3
SHARED_KINDS = ("Script", "Stylesheet")

_NOT_SENT_ON = ("cookie", "user-agent", "accept-encoding", "content-length", "host", "sec-", "if-")
_NOT_PASSED_BACK = {"content-encoding", "content-length", "transfer-encoding", "set-cookie", "connection", "link"}


class Asked(NamedTuple):
    """A request of a page."""

    url: str
    method: str
    headers: dict[str, str]  # names in lower case
    body: bytes | None
    kind: str  # the DevTools protocol's resource type


class Resource(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes
    moved_to: str = ""  # where redirects led


class Resources:
    def __init__(self, crawler: Crawler, walk: Callable[[], Walk], cookies: Cookies) -> None:
        self.cookies = cookies
        self._crawler = crawler
        self._options = job_of(crawler).options
        self._walk = walk
        self._cache: dict[tuple[str, bool, bool], asyncio.Task[Resource]] = {}
        self._cached_bytes = 0

    def is_internal(self, url: str) -> bool:
        walk = self._walk()
        if walk.has_scope:
            return walk.scope.is_internal(url)
        starts = map(walk.record.document_id, walk.record.run.starts)
        passed = (walk.record.urls[hop] for start in starts for hop in walk.record.chain(start))
        return urls.origin(url) in map(urls.origin, passed)

    def load(self, request: Asked, page: str, page_is_public: bool) -> asyncio.Task[Resource]:
        """Scripts and styles are fetched once for all pages."""
        key = (request.url, page_is_public, self.is_internal(page))
        if request.kind not in SHARED_KINDS:
            return asyncio.create_task(self._follow(request, *key[1:]))
        if self._cached_bytes > CACHE_BYTES:
            self._cache, self._cached_bytes = {}, 0
        if key not in self._cache:
            self._cache[key] = asyncio.create_task(self._follow(request, *key[1:]))
        return self._cache[key]

    async def _follow(self, request: Asked, distrusted: bool, for_the_site: bool) -> Resource:
        """Each hop of a redirect is held to the crawl's rules."""
        url, method, body = urls.split_credentials(request.url)[0], request.method, request.body
        headers = {name: value for name, value in request.headers.items() if not name.startswith(_NOT_SENT_ON)}
        if request.kind not in SHARED_KINDS:
            await self.cookies.copy_back()
        for hops in range(MAX_REDIRECTS + 1):
            if reason := self._reason_to_refuse(url, for_the_site):
                raise FetchError(reason)
            resource, location, distrusted = await self._fetch(url, method, headers, body, distrusted)
            if not location:
                self._cached_bytes += len(resource.body)
                return resource._replace(moved_to=url) if hops else resource
            if urls.origin(location) != urls.origin(url):
                headers = {"accept": headers.get("accept", "*/*")}
            if resource.status not in (307, 308):
                method, body = "GET", None
            url = urls.split_credentials(location)[0].partition("#")[0]
        raise FetchError("redirect_loop")

    async def _fetch(
        self, url: str, method: str, headers: dict[str, str], body: bytes | None, distrusted: bool
    ) -> tuple[Resource, str | None, bool]:
        for tries_left in reversed(range(TRIES if method == "GET" else 1)):
            fetch = Fetch(distrusted=distrusted, obeys_robots=self._options.robots and self.is_internal(url))
            try:
                request = fetch.request(url, method=method, headers=headers, body=body)
                response = await answer_to(self._crawler, request)
                if fetch.broke_off:
                    raise fetch.broke_off
                if response.status < 500:
                    break
            except FetchError as error:
                if error.reason != "connection" or not tries_left:
                    raise
        passed = {name: value for name, value in fetch.headers.items() if name not in _NOT_PASSED_BACK}
        return Resource(response.status, passed, response.body), location_of(response), distrusted or fetch.public

    def _reason_to_refuse(self, url: str, for_the_site: bool) -> str:
        if reason := unfetchable(url) or "scheme" * url.startswith("ftp:"):
            return reason
        internal = self.is_internal(url)
        if internal and not for_the_site:
            return "private"  # another site's scripts must not read this one with the crawl's credentials
        if not internal and self._options.offsite == "skip":
            return "offsite"
        return "excluded" if self._walk().excludes(url) else ""
