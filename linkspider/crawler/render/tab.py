"""One tab of a browser. Its methods are called on the crawl's event loop, and pass their work to Playwright's."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from importlib.resources import files
from typing import Any, Protocol

from playwright.async_api import CDPSession, Page, Request
from playwright.async_api import Error as PlaywrightError

from linkspider.crawler.render.cookies import Cookies
from linkspider.crawler.render.event_loops import run_on


class Load(Protocol):
    """What a tab needs of a PageLoad."""

    url: str

    async def run(self, tab: Tab) -> None: ...

    async def reply_to(self, paused: dict[str, Any], cookies: Cookies) -> dict[str, Any] | None: ...

    def note_error(self, message: str) -> None: ...


class Tab:
    """Its requests are caught by the DevTools protocol. Playwright's routes would turn the browser's cache off, and
    each page would then ask again for every script and style, which takes most of its time."""

    def __init__(self, page: Page, playwright_loop: asyncio.AbstractEventLoop, cookies: Cookies) -> None:
        self.page = page
        self.cookies = cookies
        self.loads = 0
        self.scripts_on_the_way: set[Request] = set()  # the page itself cannot see a pending import()
        self._playwright_loop = playwright_loop
        self._crawl_loop = asyncio.get_running_loop()
        self._load: Load | None = None

    async def prepare(self) -> None:
        await run_on(self._playwright_loop, self._prepare())

    async def render(self, load: Load) -> None:
        self.loads += 1
        if "#" in load.url and self.page.url.partition("#")[0] == load.url.partition("#")[0]:
            await self.goto("about:blank")  # or the last page would take it for a move within itself
        self._load = load
        self.scripts_on_the_way.clear()
        try:
            await load.run(self)
        finally:
            self._load = None

    async def goto(self, url: str) -> None:
        await run_on(self._playwright_loop, self.page.goto(url, wait_until="commit"))

    async def evaluate(self, source: str, argument: Any = None) -> Any:
        return await run_on(self._playwright_loop, self.page.evaluate(source, argument))

    async def close(self) -> None:
        await run_on(self._playwright_loop, self.page.close())

    async def _prepare(self) -> None:
        await self.page.unroute_all()  # scrapy-playwright's route would turn the browser's cache off
        self._session: CDPSession = await self.page.context.new_cdp_session(self.page)
        self._session.on("Fetch.requestPaused", self._on_request)
        self.page.on("pageerror", self._on_error)
        self.page.on("request", self._on_request_sent)
        self.page.on("requestfinished", self._on_request_ended)
        self.page.on("requestfailed", self._on_request_ended)
        await self.page.add_init_script(files(__package__).joinpath("instrument.js").read_text("utf-8"))
        await self._session.send("Fetch.enable")
        # Even headless, Chromium paints its window, for a third of each page's cost. The page still counts as visible.
        window = await self._session.send("Browser.getWindowForTarget")
        await self._session.send("Browser.setWindowBounds", window | {"bounds": {"windowState": "minimized"}})

    def _on_request_sent(self, request: Request) -> None:
        if request.resource_type == "script" and request.url.startswith("http"):
            self.scripts_on_the_way.add(request)

    def _on_request_ended(self, request: Request) -> None:
        self.scripts_on_the_way.discard(request)

    def _on_error(self, error: PlaywrightError) -> None:
        if load := self._load:
            message = f"{error.name}: {error.message}" if error.name else error.message
            self._crawl_loop.call_soon_threadsafe(load.note_error, message)

    async def _on_request(self, paused: dict[str, Any]) -> None:
        load = self._load
        reply = await run_on(self._crawl_loop, load.reply_to(paused, self.cookies)) if load else None
        with suppress(PlaywrightError):  # the tab has moved on
            if reply:
                await self._session.send("Fetch.fulfillRequest", {"requestId": paused["requestId"], **reply})
            else:
                await self._session.send(
                    "Fetch.failRequest", {"requestId": paused["requestId"], "errorReason": "Aborted"}
                )
