"""All that relies on parts of Scrapy that are not public. Look here first when a new release breaks something.

render/scrapy_playwright_internals.py does the same for scrapy-playwright.
"""

import asyncio
from collections.abc import Iterator
from itertools import islice

from pydispatch.dispatcher import getAllReceivers
from scrapy import Request, Spider, signals
from scrapy.core.downloader import Downloader
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError
from scrapy.extensions.feedexport import FeedExporter
from scrapy.http import Response
from twisted.internet.defer import Deferred

from linkspider.crawler.extensions.exporters import JsonLinesExporter
from linkspider.items import LinkItem

ITEMS_AT_ONCE = 500


class DirectDownloader(Downloader):
    """Without Scrapy's slots and their queues, which cost a fifth of its time. HostQueues has paced each request."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def fetch(self, request: Request, spider: Spider | None = None) -> Deferred[Response | Request]:
        outcome: Deferred[Response | Request] = Deferred()
        self.active.add(request)
        task = asyncio.create_task(self._fetch(request, outcome))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return outcome

    def needs_backout(self) -> bool:
        return False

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
        send(signals.request_reached_downloader, request=request, spider=spider)
        try:
            response = await self.handlers.download_request_async(request)
            send(signals.response_downloaded, response=response, request=request, spider=spider)
            return response
        finally:
            send(signals.request_left_downloader, request=request, spider=spider)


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
