"""Requests that gather evidence. They go past the host queues, and their responses are not stored."""

from collections.abc import Awaitable, Callable

from scrapy.crawler import Crawler

from linkspider.crawler.http.context import FetchError
from linkspider.crawler.http.responses import retry_after
from linkspider.crawler.http.side_requests import fetch_once
from linkspider.crawler.request_factory import RequestFactory
from linkspider.crawler.response_processor import ResponseProcessor
from linkspider.crawler.scheduling.clock import Clock
from linkspider.job.state import CrawlState
from linkspider.store.crawl_data import MAX_REDIRECTS, NO_URL, FetchResult

RECOVERY_TIMEOUTS = 3  # times the option `timeout`: enough for a server to be restarted
FIRST_DELAY, MAX_DELAY = 0.5, 8.0  # seconds between two tries


class Prober:
    """Requests URLs again for the outage checks, and waits for a recovery with exponential backoff."""

    def __init__(
        self, crawler: Crawler, state: CrawlState, requests: RequestFactory, responses: ResponseProcessor, clock: Clock
    ) -> None:
        self.clock = clock
        self._crawler = crawler
        self._requests = requests
        self._responses = responses
        self._data = state.store.data
        self._recovery_timeout = RECOVERY_TIMEOUTS * state.options.timeout
        self._retry_after = 0.0

    async def get(self, url_id: int) -> FetchResult:
        request = self._requests.probe_request(url_id)
        try:
            response = await fetch_once(self._crawler, request)
        except FetchError as error:  # a user's middleware has left it out
            return FetchResult(error=error.reason)
        self._retry_after = retry_after(response) or 0.0
        result, _ = await self._responses.process(response)
        return result

    async def get_final(self, url_id: int, may_request: Callable[[str], bool]) -> tuple[int, FetchResult]:
        """The end of the URL's redirects. Responses that the crawl has already are not requested again."""
        data = self._data
        for _ in range(MAX_REDIRECTS):
            result = data.results[url_id] or await self.get(url_id)
            if result.location == NO_URL or not may_request(data.urls[result.location]):
                break
            url_id = data.defragmented_ids[result.location]
        return url_id, result

    async def wait_for(self, is_back: Callable[[], Awaitable[bool]], since: float, min_delay: float = 0.0) -> bool:
        """Tries again at growing intervals. False once the wait would take too long."""
        delay = FIRST_DELAY
        while True:
            wait = max(delay, min_delay, self._retry_after)
            if self.clock.now() + wait > since + self._recovery_timeout:
                return False
            await self.clock.sleep(wait)
            if await is_back():
                return True
            delay = min(2 * delay, MAX_DELAY)
