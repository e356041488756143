"""All that relies on parts of Scrapy that are not public. Look here first when a new release breaks something.

render/scrapy_playwright_internals.py does the same for scrapy-playwright.
"""

import asyncio
from collections.abc import Coroutine, Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from pydispatch.dispatcher import getAllReceivers
from scrapy import Request, Spider, signals
from scrapy.core.downloader import Downloader
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError
from scrapy.extensions.feedexport import FeedExporter
from scrapy.http import Response
from twisted.internet.defer import Deferred

from linkspider.crawler.current_run import fail_crawl
from linkspider.crawler.extensions.exporters import JsonLinesExporter
from linkspider.crawler.extensions.log_formatter import is_verbose
from linkspider.crawler.parser_pool import ParserPool
from linkspider.items import LinkItem

ITEMS_AT_ONCE = 500
_USER_COMPONENTS = ("ADDONS", "DOWNLOADER_MIDDLEWARES", "SPIDER_MIDDLEWARES", "EXTENSIONS", "ITEM_PIPELINES")


class DirectDownloader(Downloader):
    """Without Scrapy's slots and their queues, which cost a fifth of its time. HostQueues has paced each request."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False
        self._parsers: ParserPool = crawler.spider.parsers  # type: ignore[union-attr]

    def fetch(self, request: Request, spider: Spider | None = None) -> Deferred[Response | Request]:
        outcome: Deferred[Response | Request] = Deferred()
        self.active.add(request)
        self._run(self._fetch(request, outcome))
        return outcome

    def crawl(self, request: Request) -> None:
        self._run(self._crawl(request))

    def needs_backout(self) -> bool:
        return not self._parsers.has_room.is_set()

    async def stop(self) -> int:
        self._stopped = True
        await asyncio.sleep(0)  # a task that is cancelled before it has begun would never deliver its result
        tasks = [task for task in self._tasks if task.cancel()]
        await asyncio.gather(*tasks, return_exceptions=True)
        return len(tasks)

    def close(self) -> None:
        for task in self._tasks:  # prefetched, and the crawl has ended without them
            task.cancel()
        super().close()

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _crawl(self, request: Request) -> None:
        """The middlewares, the callback and the pipelines, in one task. That saves a tenth of a crawl."""
        await self._parsers.has_room.wait()
        try:
            if not self._stopped:
                response = await self.middleware.download_async(self._send, request)
                assert request.callback and isinstance(response, Response)
                scraper = self.crawler.engine.scraper
                for item in await request.callback(response):
                    if self._has_feed:
                        await scraper.start_itemproc_async(item, response=response)
                    else:
                        await scraper.itemproc.process_item_async(item)
        except Exception as error:
            if self.crawler.engine.running:
                fail_crawl(self.crawler, error)

    async def _fetch(self, request: Request, outcome: Deferred[Response | Request]) -> None:
        try:
            if self._stopped:
                raise asyncio.CancelledError
            response = await self.middleware.download_async(self._send, request)
        except (Exception, asyncio.CancelledError) as error:
            self.active.remove(request)
            outcome.errback(error if isinstance(error, Exception) else DownloadCancelledError("the crawl was stopped"))
        else:
            self.active.remove(request)
            if isinstance(response, Request):  # a user's middleware made it, and its response counts as the original's
                meta = request.meta | response.meta
                response = response.replace(meta=meta, callback=request.callback, errback=request.errback)
            outcome.callback(response)

    async def _send(self, request: Request) -> Response:
        send, spider = self.signals.send_catch_log, self.crawler.spider
        if not self._has_listeners:  # the three signals cost 3% of a crawl
            return await self.handlers.download_request_async(request)
        send(signals.request_reached_downloader, request=request, spider=spider)
        try:
            response = await self.handlers.download_request_async(request)
            send(signals.response_downloaded, response=response, request=request, spider=spider)
            return response
        finally:
            send(signals.request_left_downloader, request=request, spider=spider)

    @cached_property
    def is_observed(self) -> bool:
        """Whether a user's component or the log would miss the scheduler and the scraper."""
        if is_verbose(self.crawler) or any(map(self.crawler.settings.getdict, _USER_COMPONENTS)):
            return True
        if _listeners(self.crawler, signals.item_scraped) > self._has_feed:
            return True
        sent = (signals.request_scheduled, signals.response_received, signals.scheduler_empty)
        return self._has_listeners or any(_listeners(self.crawler, signal) for signal in sent)

    @cached_property
    def _has_feed(self) -> bool:
        return self.crawler.get_extension(FeedExporter) is not None

    @cached_property
    def _has_listeners(self) -> bool:
        sent = (signals.request_reached_downloader, signals.response_downloaded, signals.request_left_downloader)
        return any(_listeners(self.crawler, signal) for signal in sent)


def crawl(crawler: Crawler, request: Request) -> None:
    """As `engine.crawl`, but past the scheduler and the scraper's queue where nobody could tell."""
    downloader = crawler.engine.downloader
    if isinstance(downloader, DirectDownloader) and not downloader.is_observed:
        downloader.crawl(request)
    else:
        crawler.engine.crawl(request)


def has_item_consumers(crawler: Crawler) -> bool:
    """Whether anything but the built-in pipelines takes items."""
    return bool(_listeners(crawler, signals.item_scraped) or crawler.settings.getdict("ITEM_PIPELINES"))


async def send_items(crawler: Crawler, items: Iterator[LinkItem]) -> None:
    """As if `Spider.start` had yielded them, but without a turn of the event loop for each of a million links."""
    scraper, feeds, spider = crawler.engine.scraper, crawler.get_extension(FeedExporter), crawler.spider
    only_feeds = _listeners(crawler, signals.item_scraped) == 1 and not crawler.settings.getdict("ITEM_PIPELINES")
    while scraper.slot and not scraper.slot.is_idle():  # the last pages go first
        await asyncio.sleep(0.01)
    while items_now := list(islice(items, ITEMS_AT_ONCE)):
        if feeds and only_feeds and _export_at_once(feeds, items_now):
            crawler.stats.inc_value("item_scraped_count", len(items_now))
        else:
            for item in items_now:
                if feeds and spider and only_feeds:  # three times as fast as through the pipelines and the signal
                    await feeds.item_scraped(item, spider)
                else:
                    await scraper.start_itemproc_async(item, response=None)
                crawler.stats.inc_value("item_scraped_count")
        await asyncio.sleep(0)  # for progress and Ctrl-C


def _export_at_once(feeds: FeedExporter, items: list[LinkItem]) -> bool:
    """Does so only if each feed is JSON Lines, is open, and has neither batches nor an item processor."""
    exporters = [slot.exporter for slot in feeds.slots if type(slot.exporter) is JsonLinesExporter]
    has_batches = any(options["batch_item_count"] for options in feeds.feeds.values())
    if len(exporters) < len(feeds.slots) or has_batches or any(feeds.processors.values()):
        return False
    for slot, exporter in zip(feeds.slots, exporters, strict=True):
        accepted = list(filter(slot.filter.accepts, items))
        exporter.export_links(accepted)
        slot.itemcount += len(accepted)
    return True


def _listeners(crawler: Crawler, signal: object) -> int:
    return len(list(getAllReceivers(crawler, signal)))
