"""What travels with a request between the spider, the middlewares and the download handler."""

from __future__ import annotations

import asyncio
import time
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError, IgnoreRequest
from scrapy.http import Headers, Response

from linkspider import urls
from linkspider.store.record import MAX_REDIRECTS

if TYPE_CHECKING:
    from linkspider.job import Job

REDIRECT_STATUSES = (301, 302, 303, 307, 308)


class FetchError(Exception):
    """No usable answer. `reason` is the verdict's."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(f"{reason}: {detail}" if detail else reason)
        self.reason = reason
        self.detail = urls.hide_credentials(detail)


@dataclass(slots=True)
class Fetch:
    # Set by the sender
    types: frozenset[str] | None = None  # the media types whose bodies are wanted; None for any
    distrusted: bool = False  # a public page named it, so it must not be private
    obeys_robots: bool = False

    # Set by middlewares
    public: bool = False
    proxy: str = ""
    pinned: list[str] = field(default_factory=list)  # host:port:addresses, as they were vetted
    ftp_login: str = ""

    # Set by whatever answers
    headers: dict[str, str] = field(default_factory=dict)  # names in lower case; one character for each byte
    size: int = 0
    seconds: float = 0.0
    connected: bool = False
    broke_off: FetchError | None = None

    @staticmethod
    def of(request: Request) -> Fetch:
        fetch: Fetch = request.meta.get("fetch") or request.meta.setdefault("fetch", Fetch())
        return fetch

    @property
    def retry_after(self) -> float | None:
        """In seconds, whether it was sent as those or as a date."""
        if (value := self.headers.get("retry-after")) is None:
            return None
        try:
            return float(value) if value.isdecimal() else max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
        except (ValueError, OverflowError):
            return None

    def request(self, url: str, meta: dict[str, Any] | None = None, **arguments: Any) -> Request:
        return Request(url, meta={"verbatim_url": True, "fetch": self, **(meta or {})}, **arguments)


class Fetched(Response):
    """Makes Scrapy's form of the headers only if it is asked for, since the crawl itself reads them in the `Fetch`."""

    __slots__ = ()

    @property  # type: ignore[misc]
    def headers(self) -> Headers:
        if self._headers is None:
            sent = Fetch.of(self.request).headers if self.request else {}
            self._headers = Headers({name: value.encode("latin-1") for name, value in sent.items()})
        return self._headers


def job_of(crawler: Crawler) -> Job:
    job: Job = crawler.spider.job  # type: ignore[union-attr]
    return job


def location_of(response: Response) -> str | None:
    """Where a redirect leads: an absolute URL, or the text as sent if it is none. It may hold credentials."""
    if response.status not in REDIRECT_STATUSES or not (sent := response.headers.get("Location")):
        return None
    written = quote(sent, safe=bytes(range(32, 127)))
    return urls.resolve(response.url, written) or urls.invalid_as_shown(written)


async def answer_to(crawler: Crawler, request: Request) -> Response:
    """Raises FetchError. If the crawl is stopped meanwhile, the task that waits here ends quietly."""
    try:
        if crawler.engine.running:
            return await crawler.engine.download_async(request)
    except IgnoreRequest as error:
        raise FetchError("excluded") from error
    except DownloadCancelledError:
        pass
    raise asyncio.CancelledError


async def download(crawler: Crawler, url: str, distrusted: bool = False) -> Response:
    """A whole answer, outside the crawl's own pace and record. Follows redirects, and tries again after a hiccup."""
    for _ in range(MAX_REDIRECTS + 1):
        response = await ask(crawler, url.partition("#")[0], distrusted)
        if (location := location_of(response)) is None or not location.startswith(("http://", "https://")):
            return response
        assert response.request
        url, distrusted = urls.split_credentials(location)[0], Fetch.of(response.request).public
    raise FetchError("redirect_loop")


async def ask(crawler: Crawler, url: str, distrusted: bool) -> Response:
    """One URL's whole answer. A timeout gets one more try, and a quicker failure three."""
    timed_out = False
    for delay in (0.1, 0.2, 0.4, None):
        fetch = Fetch(distrusted=distrusted)
        try:
            response = await answer_to(crawler, fetch.request(url))
            if fetch.broke_off:
                raise fetch.broke_off
            if delay is None or (response.status < 500 and response.status != 429):
                break
            delay = 1.0 if response.status == 429 else delay
        except FetchError as error:
            if delay is None or error.reason not in (("connection",) if timed_out else ("connection", "timeout")):
                raise
            timed_out |= error.reason == "timeout"
        await asyncio.sleep(delay)
    return response
