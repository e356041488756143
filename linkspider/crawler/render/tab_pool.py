"""One browser's tabs, through scrapy-playwright. Opening one costs more than most pages do, so each is used again."""

import asyncio
import os
from contextlib import suppress
from functools import partial
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler

from linkspider.crawler.http.curl_client import CurlClient
from linkspider.crawler.render.cookies import Cookies
from linkspider.crawler.render.page_load import PageLoad
from linkspider.crawler.render.providers import ProgramProvider, Provider
from linkspider.crawler.render.scrapy_playwright_internals import stop_counting_requests, use_provider
from linkspider.crawler.render.tab import Tab

SETTINGS = {
    "PLAYWRIGHT_MAX_PAGES_PER_CONTEXT": 1000,  # TabPool keeps the limit
    "PLAYWRIGHT_DEFAULT_NAVIGATION_TIMEOUT": 0,
}
MAX_TABS = 8
LOADS_PER_TAB = 100  # Playwright holds on to every request of a tab until it is closed
OPEN_TIMEOUT = 60  # seconds, for a tab and maybe the browser
GRACE = 5.0  # seconds past the time-out, for a page that is still working to be read as it is


class TabPool:
    """scrapy-playwright starts, restarts and closes the browser and its context, and opens the tabs."""

    provider_class: type[Provider] = ProgramProvider

    def __init__(self, crawler: Crawler, location: str, context: dict[str, Any], client: CurlClient) -> None:
        self.pages = 0  # those in a tab, or waiting for one
        self.failure = ""  # why the browser has been given up
        self._crawler = crawler
        self._location = location
        self._context = context
        self._client = client
        self._idle: list[Tab] = []
        self._opening: set[asyncio.Timeout] = set()
        self._cookies: Cookies | None = None
        self._fit_to(os.cpu_count() or 1)
        self._handler = ScrapyPlaywrightDownloadHandler.from_crawler(crawler)
        on_disconnected = partial(asyncio.get_running_loop().call_soon_threadsafe, self._stop_opening)
        use_provider(self._handler, partial(self.provider_class, location=location, on_disconnected=on_disconnected))

    async def start(self) -> None:
        """A program is not started until a page needs it."""

    async def check(self) -> None:
        """Sets `failure` if the browser is gone for good. A program can always be started again."""

    async def render(self, load: PageLoad) -> None:
        self.pages += 1
        try:
            async with self._slots:
                if self._crawler.engine.running and not self.failure:
                    await self._render(load)
        finally:
            self.pages -= 1

    async def close(self) -> None:
        with suppress(Exception):  # after Ctrl-C, Playwright's driver is gone already
            await self._handler.close()

    def _fit_to(self, cores: int) -> None:
        self.size = min(MAX_TABS, cores + 1)
        self._slots = asyncio.Semaphore(self.size)

    async def _render(self, load: PageLoad) -> None:
        self._idle = [tab for tab in self._idle if not tab.page.is_closed()]
        tab = self._idle.pop() if self._idle else None
        try:
            tab = tab or await self._open_tab_while_alive()
            await asyncio.wait_for(tab.render(load), load.timeout + GRACE)
        except TimeoutError:
            load.lost_browser = not tab or tab.page.is_closed()
            busy = f"its scripts kept the browser busy for more than {load.timeout:g} s"
            load.failure = "the browser did not respond" if load.lost_browser else busy
        except PlaywrightError as error:
            crashed = "crash" in error.message.lower() or "closed" in error.message.lower()
            load.failure = "it crashed its tab" if crashed else error.message.splitlines()[0].rstrip(".")
            load.lost_browser = "crash" not in error.message.lower()
        if tab and not load.failure and load.settled and tab.loads < LOADS_PER_TAB:
            self._idle.append(tab)
        elif tab:
            with suppress(PlaywrightError, TimeoutError):
                await asyncio.wait_for(tab.close(), GRACE)

    def _stop_opening(self) -> None:
        while self._opening:
            if not (limit := self._opening.pop()).expired():
                limit.reschedule(0)

    async def _open_tab_while_alive(self) -> Tab:
        """If the browser dies meanwhile, Playwright waits for ever."""
        async with asyncio.timeout(OPEN_TIMEOUT) as limit:
            self._opening.add(limit)
            try:
                return await self._open_tab()
            finally:
                self._opening.discard(limit)

    async def _open_tab(self) -> Tab:
        meta = {"playwright": True, "playwright_include_page": True, "playwright_context_kwargs": self._context}
        request = Request("about:blank", meta=meta)
        download = self._handler.download_request(request)
        # scrapy-playwright's thread goes on when its caller is cancelled, and then fails to hand over the result.
        await (asyncio.shield(download) if self._handler.config.use_threaded_loop else download)
        page: Page = request.meta["playwright_page"]
        loop = self._handler.browser_provider.loop
        loop.call_soon_threadsafe(stop_counting_requests, self._handler, page)
        if not self._cookies or self._cookies.context is not page.context:
            self._cookies = Cookies(self._client, page.context, loop)
        tab = Tab(page, loop, self._cookies)
        await tab.prepare()
        return tab
