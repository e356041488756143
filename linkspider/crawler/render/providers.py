"""How scrapy-playwright gets a browser: by starting a program, or by connecting to a Playwright server."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from playwright.async_api import Browser
from playwright.async_api import Error as PlaywrightError
from scrapy_playwright.provider import PlaywrightBrowserProvider

from linkspider.crawler.render.chromium import ARGUMENTS
from linkspider.errors import BrowserError, OptionError
from linkspider.options.browsers import server_name
from linkspider.util.redaction import hide

_VERSIONS_RE = re.compile(r"server version: v([\d.]+).*client version: v([\d.]+)", re.DOTALL)
_STATUS_RE = re.compile(r"WebSocket error: \S+ (\d{3})\b")
_UNTRUSTED_RE = re.compile(r"self.signed|unable to (verify|get)")
_NETWORK_ERRORS = {
    "ECONNREFUSED": "the connection was refused",
    "ENOTFOUND": "its host name was not found",
    "EAI_AGAIN": "its host name was not found",
    "EPROTO": "it does not speak TLS, so try ws://",
}


class Provider(PlaywrightBrowserProvider):  # type: ignore[misc]
    """Its methods run on Playwright's event loop. `on_disconnected` is called whenever the browser ends."""

    def __init__(self, config: Any, location: str, on_disconnected: Callable[[], Any]) -> None:
        super().__init__(config)
        self.loop = asyncio.get_running_loop()
        self._location = location
        self._on_disconnected = on_disconnected
        self._browser: Browser | None = None

    async def launch_browser(self) -> Browser:
        self._browser = await self._new_browser()
        self._browser.on("disconnected", lambda _: self._on_disconnected())
        return self._browser

    async def _new_browser(self) -> Browser:
        raise NotImplementedError


class ProgramProvider(Provider):
    """Playwright turns Chromium's sandbox off unless it is asked not to. Root and many containers cannot have it."""

    async def _new_browser(self, sandbox: bool = True) -> Browser:
        try:
            browser: Browser = await self.browser_type.launch(
                executable_path=self._location, args=ARGUMENTS, handle_sigint=False, chromium_sandbox=sandbox
            )
        except PlaywrightError as error:
            if sandbox and "sandbox" in error.message.lower():
                return await self._new_browser(sandbox=False)
            said = re.findall(r"\[err\] (.*)", error.message) or error.message.splitlines()
            raise OptionError(f"browser: {self._location} would not start: {said[0]}") from error
        return browser


class ServerProvider(Provider):
    """Connects again after a lost connection, until it is told to stop."""

    _is_given_up = False

    async def give_up(self) -> None:
        """Ends every call that still waits for the server."""
        self._is_given_up = True
        if self._browser:
            with suppress(PlaywrightError):
                await self._browser.close()

    async def _new_browser(self) -> Browser:
        if self._is_given_up:
            raise BrowserError("it was given up")
        try:
            browser: Browser = await self.browser_type.connect(self._location)
        except PlaywrightError as error:
            raise BrowserError(describe_failure(error, self._location)) from None  # the original quotes the URL
        if browser.browser_type.name != "chromium":
            raise BrowserError("its browser is not Chromium")
        return browser


def describe_failure(error: PlaywrightError, url: str) -> str:
    """Why the server at `url` cannot be used, without the secret parts of its URL."""
    if versions := _VERSIONS_RE.search(error.message):
        return f"it has Playwright {versions[1]} and this machine has {versions[2]}, but they must be the same"
    if status := _STATUS_RE.search(error.message):
        return f"it answered with status {status[1]}, so check the path and token in its URL"
    said = error.message.splitlines()[0].partition(": ")[2].removeprefix("WebSocket error: ")
    for code, meaning in _NETWORK_ERRORS.items():
        if code in said:
            return meaning
    hint = "; for a CA of your own, set NODE_EXTRA_CA_CERTS" if _UNTRUSTED_RE.search(said) else ""
    secrets = set(re.split(r"[/?&=:@#]", f"{url}/{unquote(url)}")) - set(re.split("[/:]", server_name(url)))
    return hide(said, [secret for secret in secrets if len(secret) > 2]).rstrip(".") + hint
