import asyncio
from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.crawler import Crawler

from linkspider.crawler.current_run import fail_crawl, state_of
from linkspider.errors import OutputError
from linkspider.items import PageItem

COMMIT_INTERVAL = 0.5  # seconds: the most work that `kill -9` can undo


class StorePipeline:
    """Stores each PageItem in SQLite, with its links in one batch. The store then tells the frontier."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._state = state_of(crawler)
        self._state.has_store_pipeline = True

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        pipeline = cls(crawler)
        # The crawl waits for each page, even if an earlier pipeline keeps it from the feeds.
        crawler.signals.connect(pipeline.process_item, signals.item_dropped)
        crawler.signals.connect(pipeline.process_item, signals.item_error)
        return pipeline

    def open_spider(self) -> None:
        self._committing = asyncio.create_task(self._commit_often())

    def process_item(self, item: Any) -> Any:
        if isinstance(item, PageItem) and item.row:
            url_id, result, details = item.row
            item.carry(None)
            result.title = ItemAdapter(item)["title"]  # an earlier pipeline may have cleaned it up
            try:
                self._state.store.add(url_id, result, details)
            except Exception as error:
                fail_crawl(self._crawler, error)
        return item

    def close_spider(self) -> None:
        self._committing.cancel()
        if self._state.store.path.exists():  # a run without a start leaves no store
            try:
                self._state.save()
            except OutputError as error:
                fail_crawl(self._crawler, error)

    async def _commit_often(self) -> None:
        try:
            while True:
                await asyncio.sleep(COMMIT_INTERVAL)
                self._state.store.commit()
        except Exception as error:
            fail_crawl(self._crawler, error)
