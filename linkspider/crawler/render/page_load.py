"""One page in a tab: serves its requests, waits until it has settled, and takes a snapshot."""

import asyncio
import json
import time
from base64 import b64decode, b64encode
from typing import Any

from linkspider.crawler.http.context import FetchError
from linkspider.crawler.render.cookies import Cookies
from linkspider.crawler.render.resources import SHARED_KINDS, BrowserRequest, Resource, Resources
from linkspider.crawler.render.tab import Tab
from linkspider.extractors.document import Document
from linkspider.model.enums import NETWORK_ERRORS, Reason
from linkspider.util import urls

QUIET_MS = 20
SHELL_QUIET_MS = 150  # an app loads its parts in steps, with gaps that cannot all be seen
MAX_ERRORS = 20  # errors of one page
MAX_REQUESTS = 1_000  # of one page

# What is really loaded, and its tag. Images, fonts, media and frames add no links to the page itself.
_TAGS = {"Script": "script", "Stylesheet": "link", "XHR": "fetch", "Fetch": "fetch", "Preflight": "fetch"}
_BLANK_IMAGE = Resource(
    200, {"content-type": "image/gif"}, b64decode("R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==")
)
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


class PageLoad:
    """The page itself comes from the crawl, which has its real status and redirects, and is not fetched again."""

    def __init__(self, url: str, document: Document, resources: Resources, public: bool, is_shell: bool) -> None:
        self.url = url
        self.html = ""
        self.final_url = url  # the History API can change it
        self.navigated_to = ""  # where a script or a refresh sent the browser
        self.requests: dict[str, str] = {}  # URLs that the page asked for and that need a check, and their tags
        self.left_out: dict[str, Reason] = {}  # what the crawl's rules kept from the page, and the reasons
        self.errors: dict[str, None] = {}
        self.timeout = 0.0  # seconds
        self.settled = False
        self.is_waiting = False  # its time ran out while it had work to do, and not merely while it was changing
        self.lacked = ""  # a URL of the site that the page asked for, and that gave no response
        self.failure = ""
        self.lost_browser = False  # the failure need not be the page's
        self.stopped = False  # the crawl is ending, and has cancelled one of its requests
        self._document = document
        self._resources = resources
        self._public = public
        self._quiet = SHELL_QUIET_MS if is_shell else QUIET_MS
        self._served = False
        self._request_count = 0
        self._loading = 0
        self._scripts_loaded = 0

    async def run(self, tab: Tab) -> None:
        """Waits until the page is built, or its time is up, and takes it as it is."""
        deadline = time.monotonic() + self.timeout
        await tab.cookies.copy_to_browser()
        await tab.goto(self.url)
        while not self.settled and not self.stopped and (left := deadline - time.monotonic()) > 0:
            scripts_loaded = self._scripts_loaded
            state = await tab.evaluate("(ms) => __linkspider.settle(...ms)", [self._quiet, left * 1000])
            # A script that has just arrived may not have run yet.
            is_loading = self._loading or tab.scripts_on_the_way or scripts_loaded != self._scripts_loaded
            self.is_waiting = state == "waiting" or bool(tab.scripts_on_the_way)
            self.settled = state == "settled" and not is_loading
        snapshot = json.loads(await tab.evaluate("__linkspider.snapshot()"))
        self.html, self.final_url, self.navigated_to = snapshot["html"], snapshot["url"], snapshot["navigatedTo"]
        self.requests |= dict.fromkeys(snapshot["opened"], "a")
        self.requests |= dict.fromkeys(filter(self._resources.is_internal, snapshot["images"]), "img")

    def note_error(self, message: str) -> None:
        if self._served and len(self.errors) < MAX_ERRORS:
            self.errors[urls.hide_credentials(" ".join(message.split())[:300])] = None

    async def reply_to(self, paused: dict[str, Any], cookies: Cookies) -> dict[str, Any] | None:
        """The reply to a request that the browser has paused, or None if it is to fail."""
        sent, kind = paused["request"], paused["resourceType"]
        if kind == "Document" and not self._served and sent["url"] == self.url.partition("#")[0]:
            self._served = True
            document = self._document
            # Where none is declared, the browser would guess another encoding than the crawl has.
            declared = (
                f"{document.media_type}; charset=utf-8" if document.encoding == "utf-8" else document.content_type
            )
            return _reply(Resource(200, {"content-type": declared or document.media_type}, document.body))
        if kind == "Image":
            return _reply(_BLANK_IMAGE, keep=True)
        headers = {name.lower(): value for name, value in sent["headers"].items()}
        body = b"".join(b64decode(part.get("bytes", "")) for part in sent.get("postDataEntries", []))
        request = BrowserRequest(sent["url"], sent["method"], headers, body or None, kind)
        self._request_count += 1
        if (kind, request.method, headers.get("accept")) == ("Other", "GET", "*/*"):
            self.requests[request.url] = "script"  # a worker's: not run, as most build a search index on every page
        if not self._served or kind not in _TAGS or self._request_count > MAX_REQUESTS or not _only_reads(request):
            return None
        if headers.get("accept") == "text/event-stream":  # it never ends
            return None
        self._loading += 1
        try:
            if kind not in SHARED_KINDS:
                await cookies.copy_back()
            resource = await self._load(request)
        finally:
            self._loading -= 1
        if kind == "Script":
            self._scripts_loaded += 1
        if not resource or kind not in SHARED_KINDS or resource.status != 200:
            return resource and _reply(resource)
        if resource.moved_to not in ("", request.url):  # what it imports is relative to where it really is
            allowed = {name: value for name, value in resource.headers.items() if name.startswith("access-control-")}
            resource = Resource(302, allowed | {"location": resource.moved_to}, b"")
        return _reply(resource, keep=True)

    async def _load(self, request: BrowserRequest) -> Resource | None:
        try:
            resource = await asyncio.shield(self._resources.load(request, self.url, self._public))
        except FetchError as error:
            resource = None
            self.left_out[request.url] = error.reason
            if error.reason in NETWORK_ERRORS and self._resources.is_internal(request.url):
                self.lacked = request.url
                self._resources.forget(request.url)
        except asyncio.CancelledError:
            self.stopped = True
            return None
        if not resource or resource.status >= 400:
            if request.method == "GET":
                self.requests[request.url] = _TAGS[request.kind]
            elif resource:
                self.note_error(f"{request.method} {request.url} failed ({resource.status})")
        return resource


def _reply(resource: Resource, keep: bool = False) -> dict[str, Any]:
    headers = resource.headers | {"cache-control": "max-age=86400, immutable" if keep else "no-store"}
    return {
        "responseCode": resource.status,
        "responsePhrase": "-",  # the browser refuses a status that it has no phrase for
        "responseHeaders": [{"name": name, "value": value} for name, value in headers.items()],
        "body": b64encode(resource.body).decode(),
    }


def _only_reads(request: BrowserRequest) -> bool:
    """Apps ask for their data by POST too (GraphQL), but no form is ever submitted."""
    if request.method == "POST":
        return not request.headers.get("content-type", "").startswith(_FORMS)
    return request.method in ("GET", "HEAD", "OPTIONS")
