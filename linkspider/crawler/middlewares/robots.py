"""Obeys the site's robots.txt. Other hosts' is not fetched: they get one request for a link, as from a visitor."""

import asyncio
import re
from typing import Self

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler

from linkspider.crawler.current_run import state_of
from linkspider.crawler.http.context import FetchError, RequestContext
from linkspider.crawler.http.side_requests import Hop, fetch
from linkspider.model.enums import Reason
from linkspider.util import urls

AGENT = "linkspider"
MAX_BYTES = 512_000  # what RFC 9309 asks a crawler to read
MAX_CRAWL_DELAY = 30.0

_KEEP_OUT = "User-agent: *\nDisallow: /"
_AGENT_LINE_RE = re.compile(r"\s*user[- ]?agent[\s:]+(\*(?![^\s#])|[\w-]*)", re.IGNORECASE)


class RobotsMiddleware:
    """Fetches robots.txt once for each origin, refuses what it disallows, and applies its Crawl-delay."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._rules: dict[str, asyncio.Task[Protego | None]] = {}
        self._timed_out: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        context = RequestContext.of(request)
        if not context.obeys_robots:
            return
        origin, host = urls.origin(request.url), context.host
        if rules := await self.rules(origin, public_only=context.public):
            if host:
                host.crawl_delay = max(host.crawl_delay, min(rules.crawl_delay(AGENT) or 0.0, MAX_CRAWL_DELAY))
            if not rules.can_fetch(request.url, AGENT):
                raise FetchError(Reason.ROBOTS)
        elif host and origin in self._timed_out and not host.breaker.has_responded:
            host.breaker.always_times_out = True

    async def rules(self, origin: str, public_only: bool = False) -> Protego | None:
        if (reading := self._rules.get(origin)) is None:
            reading = self._rules[origin] = asyncio.create_task(self._read(origin, public_only))
        return reading.result() if reading.done() else await asyncio.shield(reading)

    async def _read(self, origin: str, public_only: bool) -> Protego | None:
        url = origin + "/robots.txt"
        try:
            response = await fetch(self._crawler, Hop(url, public_only=public_only))
        except FetchError as error:
            if error.reason == Reason.TIMEOUT:
                self._timed_out.add(origin)
            return None
        state = state_of(self._crawler)
        run = state.store.run
        if not 500 <= response.status < 600:
            body = response.body[:MAX_BYTES] if response.status == 200 else b""
            run.robots_txt[url] = body.decode("utf-8-sig", "replace")
        else:  # RFC 9309: use the last copy, or keep out
            run.robots_errors[url] = response.status
            if state.previous and url in state.previous.store.run.robots_txt:
                run.robots_txt[url] = state.previous.store.run.robots_txt[url]
        lines = run.robots_txt.get(url, _KEEP_OUT).splitlines()
        return Protego.parse("\n".join(map(_with_exact_agent, lines))) if lines else None


def _with_exact_agent(line: str) -> str:
    """RFC 9309 compares whole product tokens. Protego would take "Link" for ours, and not "linkspider/1.0"."""
    if not (found := _AGENT_LINE_RE.match(line)):
        return line
    return f"User-agent: {found[1] if found[1].lower() in (AGENT, '*') else 'other'}"
