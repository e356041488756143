"""Shows how far the crawl has got."""

from __future__ import annotations

import asyncio
import time
from typing import TYPE_CHECKING, Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from linkspider.crawler.requests import job_of

if TYPE_CHECKING:
    from linkspider.crawler.spider import SiteSpider

LIVE_INTERVAL = 0.1
LOG_INTERVAL = 10.0


class Progress:
    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if job_of(crawler).options.quiet:
            raise NotConfigured
        progress = cls()
        crawler.signals.connect(progress.start, signals.spider_opened)
        crawler.signals.connect(progress.stop, signals.spider_closed)
        return progress

    def start(self, spider: SiteSpider) -> None:
        for notice in spider.job.notices:
            spider.terminal.notice(notice)
        self._task = asyncio.create_task(self._show(spider))

    def stop(self, spider: SiteSpider) -> None:
        self._task.cancel()
        spider.terminal.clear_progress()

    async def _show(self, spider: SiteSpider) -> None:
        began = time.monotonic()
        while True:
            await asyncio.sleep(LIVE_INTERVAL if spider.terminal.is_live else LOG_INTERVAL)
            rate = spider.done / (time.monotonic() - began)
            counts = f"{spider.done:,} done, {len(spider.frontier.pending):,} queued, {rate:,.0f}/s"
            spider.terminal.progress(f"{counts}, {spider.faults:,} failing", spider.latest_url)
