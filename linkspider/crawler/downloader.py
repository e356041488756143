"""Scrapy's downloader, less its queues. hosts.py has paced each request already, and they cost a fifth of its time."""

import asyncio

from scrapy import Request, Spider
from scrapy.core.downloader import Downloader
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError
from scrapy.http import Response
from twisted.internet.defer import Deferred

from linkspider.crawler.parsers import Parsers


class DirectDownloader(Downloader):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False
        self._parsers: Parsers = crawler.spider.fetcher.parsers  # type: ignore[union-attr]

    def fetch(self, request: Request, spider: Spider | None = None) -> Deferred[Response | Request]:
        result: Deferred[Response | Request] = Deferred()
        self.active.add(request)
        self._tasks.add(task := asyncio.create_task(self._fetch(request, result)))
        task.add_done_callback(self._tasks.discard)
        return result

    def needs_backout(self) -> bool:
        return self._parsers.is_full

    async def stop(self) -> int:
        self._stopped = True
        await asyncio.sleep(0)  # a task that is cancelled before it has begun would never deliver its result
        tasks = [task for task in self._tasks if task.cancel()]
        await asyncio.gather(*tasks, return_exceptions=True)
        return len(tasks)

    async def _fetch(self, request: Request, result: Deferred[Response | Request]) -> None:
        try:
            if self._stopped:
                raise asyncio.CancelledError
            response = await self.middleware.download_async(self.handlers.download_request_async, request)
        except (Exception, asyncio.CancelledError) as error:
            self.active.remove(request)
            result.errback(error if isinstance(error, Exception) else DownloadCancelledError("the crawl was stopped"))
        else:
            self.active.remove(request)
            if isinstance(response, Request):  # a user's middleware made it, and its answer stands for the first one's
                meta = request.meta | response.meta
                response = response.replace(meta=meta, callback=request.callback, errback=request.errback)
            result.callback(response)
