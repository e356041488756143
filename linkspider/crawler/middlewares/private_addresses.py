"""Resolves each host and picks its proxy. Keeps public pages from causing requests to private addresses (SSRF)."""

import asyncio
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple, Self
from urllib.request import getproxies, proxy_bypass

from ada_url import URL, HostType
from scrapy import Request
from scrapy.crawler import Crawler

from linkspider.crawler.current_run import state_of
from linkspider.crawler.http.context import FetchError, RequestContext
from linkspider.inputs.bare_hosts import as_url
from linkspider.model.enums import Reason
from linkspider.util import urls

DNS_FAILURE_TTL = 0.2  # seconds: shorter than the delay before a retry
_PORTS = {"http:": "80", "https:": "443", "ftp:": "21"}
_NAT64 = ip_network("64:ff9b::/96")


class Route(NamedTuple):
    """How an origin is reached. `pinned` is in the form of libcurl's RESOLVE option."""

    public: bool
    proxy: str
    pinned: list[str]


def is_public(address: str) -> bool:
    parsed = ip_address(address.partition("%")[0])
    if isinstance(parsed, IPv6Address):
        embedded = ip_address(int(parsed) & 0xFFFFFFFF) if parsed in _NAT64 else None
        if parsed.is_site_local:
            return False
        parsed = parsed.ipv4_mapped or parsed.sixtofour or embedded or parsed
    return parsed.is_global and not parsed.is_multicast


class PrivateAddressMiddleware:
    """Resolves a name once and pins the download to those addresses, which defeats DNS rebinding."""

    def __init__(self, crawler: Crawler) -> None:
        state = state_of(crawler)
        run, login_url = state.store.run, as_url(state.options.login_url or "", has_login=True)
        named = [*run.starts, urls.split_credentials(login_url)[0]] if login_url else run.starts
        self._named = dict.fromkeys(urls.origin(url) for url in named if url.startswith(urls.FETCHED_SCHEMES))
        self._start_is_private = True if run.folder_url else None
        self._timeout = state.options.timeout
        self._proxies = getproxies()
        self._routes: dict[str, asyncio.Task[Route | FetchError]] = {}
        self._failed_at: dict[str, float] = {}
        self._threads = ThreadPoolExecutor(64)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        origin = urls.origin(request.url)
        if origin in self._failed_at and time.monotonic() - self._failed_at[origin] > DNS_FAILURE_TTL:
            del self._failed_at[origin], self._routes[origin]
        route = await self._route(origin)
        if isinstance(route, FetchError):
            raise FetchError(route.reason, route.detail)
        context = RequestContext.of(request)
        context.public, context.proxy, context.pinned = route
        if not route.public and (context.public_only or not (origin in self._named or await self._has_private_start())):
            raise FetchError(Reason.PRIVATE)

    def forget(self, origin: str) -> None:
        """The next request looks the name up again."""
        self._routes.pop(origin, None)
        self._failed_at.pop(origin, None)

    async def addresses_of(self, host: str) -> list[str]:
        lookup = asyncio.get_running_loop().run_in_executor(
            self._threads, socket.getaddrinfo, host.encode(), None, 0, socket.SOCK_STREAM
        )
        return list(dict.fromkeys(str(found[4][0]) for found in await asyncio.wait_for(lookup, self._timeout)))

    def is_public(self, address: str) -> bool:
        return is_public(address)

    async def _has_private_start(self) -> bool:
        """If not, every other URL comes from a public source, even one in a robots.txt or a sitemap."""
        if self._start_is_private is None:
            routes = await asyncio.gather(*map(self._route, self._named))
            self._start_is_private = any(isinstance(route, Route) and not route.public for route in routes)
        return self._start_is_private

    async def _route(self, origin: str) -> Route | FetchError:
        if (lookup := self._routes.get(origin)) is None:
            lookup = self._routes[origin] = asyncio.create_task(self._find_route(origin))
        return lookup.result() if lookup.done() else await asyncio.shield(lookup)

    async def _find_route(self, origin: str) -> Route | FetchError:
        url = URL(origin)
        proxy = self._proxies.get(url.protocol[:-1]) or self._proxies.get("all") or ""
        if proxy and proxy_bypass(url.host):
            proxy = ""
        if url.host_type != HostType.DEFAULT:
            return Route(self.is_public(url.hostname.strip("[]")), proxy, [])
        try:
            # Browsers take these names for loopback without asking.
            is_local = f".{url.hostname}".rstrip(".").endswith(".localhost")
            addresses = ["127.0.0.1", "::1"] if is_local else await self.addresses_of(url.hostname)
        except OSError as error:
            if proxy:  # on such networks, often only the proxy knows outside names
                return Route(True, proxy, [])
            self._failed_at[origin] = time.monotonic()
            return FetchError(Reason.DNS, error.strerror or "the lookup timed out")
        public = [address for address in addresses if self.is_public(address)]
        listed = ",".join(f"[{address}]" if ":" in address else address for address in public or addresses)
        return Route(bool(public), proxy, [f"{url.hostname}:{url.port or _PORTS[url.protocol]}:{listed}"])
