"""Fails requests fast while their host is down. scheduling/circuit_breaker.py holds each host's state."""

import asyncio
import logging
import time
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler

from linkspider.crawler.current_run import state_of
from linkspider.crawler.http.context import FetchError, RequestContext
from linkspider.crawler.http.side_requests import Hop, fetch_without_redirects
from linkspider.crawler.scheduling.host_state import HostState
from linkspider.model.enums import Reason
from linkspider.util import urls

SITE_RECOVERY_TIMEOUTS = 3  # times the option `timeout`: enough for a server to be restarted
OFFSITE_RECOVERY_TIMEOUT = 4.0  # seconds
FIRST_DELAY, MAX_DELAY = 0.5, 8.0  # seconds between two health checks

logger = logging.getLogger(__name__)


class CircuitBreakerMiddleware:
    """When several URLs fail in a row, requests wait for a health check: robots.txt, which any bot may request."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._timeout = state_of(crawler).options.timeout
        self._checks: dict[HostState, asyncio.Task[None]] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        context = RequestContext.of(request)
        if not (host := context.host):
            return
        if host.breaker.needs_health_check:
            if host not in self._checks:
                robots_txt = Hop(urls.origin(request.url) + "/robots.txt", public_only=context.public_only)
                self._checks[host] = asyncio.create_task(self._check(host, robots_txt))
            await asyncio.shield(self._checks[host])
        if host.breaker.down_error:
            raise FetchError(*host.breaker.down_error)

    async def _check(self, host: HostState, robots_txt: Hop) -> None:
        breaker = host.breaker
        deadline, delay = time.monotonic() + self._recovery_timeout(host), FIRST_DELAY
        try:
            while error := await self._probe(robots_txt):
                if not breaker.failing or time.monotonic() + delay >= deadline:
                    break
                await asyncio.sleep(delay)
                delay = min(2 * delay, MAX_DELAY)
        finally:
            del self._checks[host]
        if not breaker.failing:  # a request has succeeded meanwhile
            return
        was_down = breaker.down_error
        if error:
            breaker.on_check_failed(error.reason, error.detail)
        else:
            breaker.on_check_passed()
        if breaker.down_error:
            logger.info("%s is down (%s): its URLs fail without a request", host.origin, breaker.down_error[0])
        elif was_down:
            logger.info("Resuming requests to %s", host.origin)

    def _recovery_timeout(self, host: HostState) -> float:
        """A host is waited for only once, and only if it has ever responded."""
        if not host.breaker.has_responded or host.breaker.check_failed_at is not None:
            return 0.0
        return SITE_RECOVERY_TIMEOUTS * self._timeout if host.is_site else OFFSITE_RECOVERY_TIMEOUT

    async def _probe(self, robots_txt: Hop) -> FetchError | None:
        try:
            response = await fetch_without_redirects(self._crawler, robots_txt)
        except FetchError as error:
            return error
        if response.status == 429:
            return FetchError(Reason.RATE_LIMITED)
        return FetchError(Reason.SERVER_ERROR) if response.status in (502, 503, 504) else None
