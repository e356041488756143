"""The browser's tabs, through scrapy-playwright. Opening one costs more than most pages do, so each is used again."""

import asyncio
import os
import re
from contextlib import suppress
from importlib.resources import files
from typing import Any

from playwright.async_api import Browser, Page
from playwright.async_api import Error as PlaywrightError
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler
from scrapy_playwright.page import PageMethod
from scrapy_playwright.provider import PlaywrightBrowserProvider

from linkspider.crawler.render.chromium import ARGUMENTS
from linkspider.crawler.render.visit import Visit
from linkspider.errors import OptionError

TABS = min(8, 2 * (os.cpu_count() or 1))
VISITS_PER_TAB = 40  # Playwright holds on to every request of a tab until it is closed
GRACE = 5.0  # seconds past the time-out, for a page that is still working to be read as it is


class SandboxingProvider(PlaywrightBrowserProvider):  # type: ignore[misc]
    """Playwright turns Chromium's sandbox off unless it is asked not to. Root and many containers cannot have it."""

    async def launch_browser(self) -> Browser:
        browser: Browser
        for sandbox in (True, False):
            try:
                browser = await self.browser_type.launch(**self.config.launch_options, chromium_sandbox=sandbox)
                break
            except PlaywrightError as error:
                if not sandbox or "sandbox" not in error.message.lower():
                    program = self.config.launch_options["executable_path"]
                    said = re.findall(r"\[err\] (.*)", error.message) or error.message.splitlines()
                    raise OptionError(f"browser: {program} would not start: {said[0]}") from error
        return browser


def settings_for(program: str) -> dict[str, Any]:
    return {
        "PLAYWRIGHT_BROWSER_PROVIDER": SandboxingProvider,
        "PLAYWRIGHT_LAUNCH_OPTIONS": {"executable_path": program, "args": ARGUMENTS, "handle_sigint": False},
        "PLAYWRIGHT_MAX_PAGES_PER_CONTEXT": 1000,  # the limit is kept here, where tabs that wait count too
        "PLAYWRIGHT_DEFAULT_NAVIGATION_TIMEOUT": 0,
    }


class Tabs:
    def __init__(self, crawler: Crawler, timeout: float) -> None:
        self._handler = ScrapyPlaywrightDownloadHandler.from_crawler(crawler)
        self._timeout = timeout
        self._room = asyncio.Semaphore(TABS)
        self._idle: list[tuple[Page, int]] = []
        self._watch = files(__package__).joinpath("watch.js").read_text("utf-8")

    async def show(self, visit: Visit, context: dict[str, Any]) -> None:
        """Leaves in the visit what the page became, or why that is not known."""
        async with self._room:
            tab, visits = self._idle.pop() if self._idle else (None, 0)
            try:
                async with asyncio.timeout(None) as limit:
                    await self._open(visit, tab, context, limit)
            except TimeoutError:
                visit.failure = f"its scripts kept the browser busy for more than {self._timeout:g} s"
            except PlaywrightError as error:
                crashed = "crash" in error.message.lower() or "closed" in error.message.lower()
                visit.failure = "it crashed its tab" if crashed else error.message.splitlines()[0]
            finally:
                visit.leave()
            if (tab := visit.tab or tab) and not visit.failure and visit.settled and visits < VISITS_PER_TAB:
                self._idle.append((tab, visits + 1))
            elif tab:
                with suppress(PlaywrightError, TimeoutError):
                    await asyncio.wait_for(tab.close(), GRACE)

    async def close(self) -> None:
        with suppress(Exception):  # after Ctrl-C, Playwright's driver is gone already
            await self._handler.close()

    async def _open(self, visit: Visit, tab: Page | None, context: dict[str, Any], limit: asyncio.Timeout) -> None:
        async def prepare(page: Page, request: Request) -> None:
            limit.reschedule(asyncio.get_running_loop().time() + self._timeout + GRACE)  # the browser is up by now
            if page is not tab:
                await page.add_init_script(self._watch)
            elif "#" in visit.url:
                await page.goto("about:blank")  # or the last page might take it for a move within itself
            await visit.enter(page, self._timeout)

        meta = {
            "verbatim_url": True,
            "playwright": True,
            "playwright_page": tab,
            "playwright_include_page": True,
            "playwright_context_kwargs": context,
            "playwright_page_init_callback": prepare,
            "playwright_page_goto_kwargs": {"wait_until": "commit"},
            "playwright_page_methods": [PageMethod(visit.watch)],
        }
        await self._handler.download_request(Request(visit.url, meta=meta))
