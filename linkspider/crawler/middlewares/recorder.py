"""Records what each request came to: its status, its redirect, or the reason why it has neither."""

import re
from functools import lru_cache
from sys import intern
from typing import Any, Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from linkspider import urls
from linkspider.crawler.requests import Fetch, Fetched, FetchError, job_of, location_of
from linkspider.extractors.document import Trait, media_type
from linkspider.store.record import Answer

_CHALLENGE_PAGE = re.compile(
    rb"/cdn-cgi/challenge-platform/\S{0,200}chl_page|captcha-delivery\.com|_Incapsula_Resource"
).search


@lru_cache(maxsize=16_384, typed=True)
def _shared(number: Any) -> Any:
    """One object for each value, and not for each of a million answers."""
    return number


class RecorderMiddleware:
    """Leaves an `Answer` in the request's meta. No redirect is followed here: each hop is a URL with its own answer."""

    def __init__(self, crawler: Crawler) -> None:
        self._job = job_of(crawler)
        self._stats = crawler.stats

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_response(self, request: Request, response: Response) -> Response:
        if "url_id" not in request.meta or not response.status:
            return response
        fetch = Fetch.of(request)
        if not fetch.headers and not isinstance(response, Fetched):  # a middleware made it
            sent = response.headers.items()
            fetch.headers = {name.decode().lower(): values[-1].decode("latin-1") for name, values in sent if values}
        headers = fetch.headers
        answer = request.meta["answer"] = Answer(
            response.status, size=_shared(fetch.size), seconds=_shared(round(fetch.seconds, 3))
        )
        answer.content_type = intern(media_type(headers.get("content-type", ""), response.body))
        answer.traits = Trait.PUBLIC * fetch.public
        if fetch.broke_off:
            answer.error, answer.detail = fetch.broke_off.reason, fetch.broke_off.detail
        if (
            "cf-mitigated" in headers
            or "x-amzn-waf-action" in headers
            or (response.status in (403, 503) and _CHALLENGE_PAGE(response.body))
        ):
            answer.traits |= Trait.CHALLENGE
        if location := location_of(response):
            location, credentials = urls.split_credentials(location)
            if credentials:
                self._job.credentials.setdefault(urls.origin(location), credentials)
                answer.traits |= Trait.SECRET
            answer.location = self._job.store.record.url_ids[location]
        self._stats.inc_value(f"downloader/response_status_count/{response.status}")
        return response

    def process_exception(self, request: Request, exception: Exception) -> Response | None:
        if "url_id" not in request.meta or not isinstance(exception, FetchError):
            return None
        request.meta["answer"] = Answer(error=exception.reason, detail=exception.detail)
        self._stats.inc_value(f"downloader/exception_type_count/{exception.reason}")
        return Response(request.url, status=0, request=request)
