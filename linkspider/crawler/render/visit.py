"""One page's stay in a tab: what it asks for, and what it becomes."""

import asyncio
import json
import time
from contextlib import suppress

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, Request, Route

from linkspider import urls
from linkspider.crawler.render.resources import Resources
from linkspider.crawler.requests import FetchError
from linkspider.extractors.document import Document

QUIET_MS = 20
SHELL_QUIET_MS = 150  # an app loads its parts in steps, with gaps that cannot all be seen
MAX_NOTED = 20  # errors of one page
MAX_REQUESTS = 1_000  # of one page

_LOADED = {"script", "stylesheet", "fetch", "xhr"}  # images, fonts and media add no links
_TAGS = {"image": "img", "stylesheet": "link", "xhr": "fetch", "font": "css", "document": "iframe"}
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


class Visit:
    """The page itself comes from the crawl, which has its real status and redirects, and is not fetched again."""

    def __init__(self, url: str, document: Document, resources: Resources, public: bool, is_shell: bool) -> None:
        self.url = url
        self.tab: Page | None = None
        self.html = ""
        self.final_url = url  # the History API can change it
        self.went_to = ""  # where a script or a refresh sent the browser
        self.requests: dict[str, str] = {}  # URLs that the page asked for and that need a check, and their tags
        self.left_out: dict[str, str] = {}  # what the crawl's rules kept from the page, and the reasons
        self.errors: dict[str, None] = {}
        self.settled = False
        self.failure = ""
        self._document = document
        self._resources = resources
        self._public = public
        self._quiet = SHELL_QUIET_MS if is_shell else QUIET_MS
        self._served = self._over = False
        self._asked = self._answered = 0
        self._deadline = 0.0

    async def enter(self, tab: Page, timeout: float) -> None:
        self.tab, self._served = tab, False  # scrapy-playwright tries a new tab if one is closed under it
        self._deadline = time.monotonic() + timeout
        await self._resources.cookies.copy_to(tab.context)
        await tab.route("**", self._route)  # set after scrapy-playwright's own, so it goes first

    def leave(self) -> None:
        if self.tab and self._served:
            self.tab.remove_listener("pageerror", self._note_error)
        self._over = True

    async def watch(self, tab: Page) -> None:
        """Waits until the page is built, or its time is up, and takes it as it is."""
        while not self.settled and (left := self._deadline - time.monotonic()) > 0:
            asked, answered = self._asked, self._answered
            calm = await tab.evaluate("(ms) => __linkspider.settle(...ms)", [self._quiet, min(left * 1000, 500)])
            self.settled = calm and asked == answered == self._asked
        # scrapy-playwright copies the page once more, which is quick if it is empty.
        picture = json.loads(await tab.evaluate("[__linkspider.picture(), window.stop(), document.write('')][0]"))
        self._over = True
        self.html, self.final_url, self.went_to = picture["html"], picture["url"], picture["wentTo"]
        self.requests |= dict.fromkeys(picture["opened"], "a")

    def _note_error(self, error: PlaywrightError) -> None:
        if len(self.errors) < MAX_NOTED and not self._over:
            message = f"{error.name}: {error.message}" if error.name else error.message
            self.errors[urls.hide_credentials(" ".join(message.split())[:300])] = None

    async def _route(self, route: Route, request: Request) -> None:
        self._asked += 1
        try:
            with suppress(PlaywrightError):  # the tab has moved on
                await self._answer(route, request)
        finally:
            self._answered += 1

    async def _answer(self, route: Route, request: Request) -> None:
        assert self.tab
        is_navigation = request.is_navigation_request() and request.frame is self.tab.main_frame
        if is_navigation and not self._served and not self._over:
            self._served = True
            self.tab.on("pageerror", self._note_error)
            document = self._document
            await route.fulfill(body=document.body, content_type=document.content_type or document.media_type)
        elif is_navigation:
            await route.fulfill(status=204)  # the page stays
        elif self._over or not self._served or self._asked > MAX_REQUESTS or not _only_reads(request):
            await route.abort()
        elif request.resource_type in _LOADED:
            await self._load(route, request)
        else:
            if request.resource_type in _TAGS and self._resources.is_internal(request.url):
                self.requests[request.url] = _TAGS[request.resource_type]
            await route.abort()

    async def _load(self, route: Route, request: Request) -> None:
        try:
            resource = await asyncio.shield(self._resources.load(request, self.url, self._public))
        except FetchError as error:
            resource = None
            self.left_out[request.url] = error.reason
        if not resource or resource.status >= 400:
            if request.method == "GET":
                self.requests[request.url] = _TAGS.get(request.resource_type, request.resource_type)
            elif resource:
                self.errors[f"{request.method} {urls.hide_credentials(request.url)} failed ({resource.status})"] = None
        if resource:
            await route.fulfill(status=resource.status, headers=resource.headers, body=resource.body)
        else:
            await route.abort()


def _only_reads(request: Request) -> bool:
    """Apps ask for their data by POST too (GraphQL), but no form is ever submitted."""
    if request.method == "POST" and request.resource_type in ("fetch", "xhr"):
        return not request.headers.get("content-type", "").startswith(_FORMS)
    return request.method in ("GET", "HEAD")
