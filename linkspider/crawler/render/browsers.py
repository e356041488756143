"""The browsers of a run: one program, or any number of Playwright servers."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError

from linkspider.crawler.current_run import state_of
from linkspider.crawler.http.curl_client import CurlClient
from linkspider.crawler.render.page_load import PageLoad
from linkspider.crawler.render.server_tab_pool import ServerTabPool
from linkspider.crawler.render.tab_pool import TabPool
from linkspider.errors import BrowserError
from linkspider.options.browsers import is_server, server_name

TRIES = 3  # of a page during which the browser ended
PATIENCE = 3  # a page that did not finish is loaded once more, with this many times the time-out
RESTART_DELAY = 0.5  # seconds to notice that the browser has ended, or the signal that ended it


class Browsers:
    """Gives each page to the least busy browser, and to another if that one is lost."""

    def __init__(
        self, crawler: Crawler, locations: tuple[str, ...], context: dict[str, Any], client: CurlClient
    ) -> None:
        # It would warn that about:blank has no response, and with -v log each URL that a page requests, tokens and all.
        logging.getLogger("scrapy-playwright").setLevel(logging.ERROR)
        self._crawler = crawler
        self._state = state_of(crawler)
        self._locations: dict[TabPool, str] = {}
        for location in locations:
            pool_class = ServerTabPool if is_server(location) else TabPool
            self._locations[pool_class(crawler, location, context, client)] = location

    async def start(self) -> None:
        await asyncio.gather(*(pool.start() for pool in self._locations))
        self._require_one()

    async def render(self, new_load: Callable[[], PageLoad]) -> PageLoad:
        """The finished load, which may have a `failure`. If the crawl is stopped, the resumed run renders the page."""
        timeout = self._state.options.timeout
        load = await self._render(new_load, timeout)
        if load.is_waiting or load.lacked or (load.failure and not load.lost_browser):
            load = await self._render(new_load, timeout * PATIENCE)
        return load

    async def _render(self, new_load: Callable[[], PageLoad], timeout: float) -> PageLoad:
        tries = 0
        while True:
            self._require_one()
            usable = [pool for pool in self._locations if not pool.failure]
            pool = min(usable, key=lambda pool: pool.pages / pool.size)
            load = new_load()
            load.timeout = timeout
            await pool.render(load)
            if load.lost_browser:
                await asyncio.sleep(RESTART_DELAY)
            if load.failure and self._crawler.engine.running:
                await pool.check()
            if load.stopped or not self._crawler.engine.running:
                raise DownloadCancelledError("the crawl was stopped")
            if pool.failure:
                continue  # that is no fault of the page, and costs it no try
            tries += 1
            if not load.lost_browser or tries == TRIES:
                return load

    async def close(self) -> None:
        for pool in self._locations:
            await pool.close()

    def _require_one(self) -> None:
        """Raises if no browser is left. Otherwise the run's notices name the servers that have been given up."""
        lost = [f"{server_name(url)}: {pool.failure}" for pool, url in self._locations.items() if pool.failure]
        if len(lost) == len(self._locations):
            raise BrowserError(f"no Playwright server can be used: {'; '.join(lost)}")
        for cause in lost:
            if (notice := f"Rendering went on without the Playwright server {cause}.") not in self._state.notices:
                self._state.notices.append(notice)
