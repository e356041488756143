"""The requests that only a further run of a site makes, once its links have all been followed."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, IgnoreRequest

from linkspider import urls
from linkspider.crawler.requests import Fetch, FetchError
from linkspider.crawler.spider import SiteSpider
from linkspider.extractors.document import Trait


class SecondLookMiddleware:
    """A spider middleware, since the crawl lasts as long as the spider's `start` does."""

    def __init__(self, spider: SiteSpider) -> None:
        self._spider = spider
        self._job = spider.job

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        assert isinstance(crawler.spider, SiteSpider)
        return cls(crawler.spider)

    async def process_start(self, start: AsyncIterator[Any]) -> AsyncIterator[Any]:
        async for item in start:
            yield item
        try:
            await self._look()
        except Exception as error:
            self._job.failure = error
            raise CloseSpider("failed", error=True) from error

    async def _look(self) -> None:
        job, frontier = self._job, self._spider.frontier
        run = job.store.record.run
        if job.withdraw_trust():
            run.finished = False
            await frontier.run(self._spider._find_sitemaps)
            job.finish(frontier.walk)
        if finder := job.loss_finder():
            run.finished = False
            finder.conclude(await self._statuses(finder.unlinked) if finder.unlinked else {})
            run.finished = True

    async def _statuses(self, pages: list[str]) -> dict[str, int]:
        """At the pace that the crawl has found the host to bear. A page that does not answer gets none."""
        host = self._spider.hosts.get(urls.origin(pages[0]), is_site=True)
        is_public = any(start.answer.traits & Trait.PUBLIC for start in self._job.site.starts)
        statuses, queue = {}, iter(pages)

        async def ask() -> None:
            for url in queue:
                await asyncio.sleep(host.gap)
                fetch = Fetch(frozenset(), is_public, obeys_robots=self._job.options.robots)
                try:
                    status = (await self._spider.crawler.engine.download_async(fetch.request(url))).status
                except IgnoreRequest:
                    continue
                except FetchError as error:
                    if error.reason == "robots":
                        continue
                    return  # a host in trouble is left in peace
                if status in (429, 503):
                    return
                statuses[url] = status

        await asyncio.gather(*(ask() for _ in range(1 if host.gap else int(host.limit))))
        return statuses
