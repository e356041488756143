from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler

from linkspider.crawler.spider import SiteSpider


class JobPipeline:
    """A pipeline with a step to take when the crawl has ended."""

    def __init__(self, spider: SiteSpider) -> None:
        self.spider = spider
        self.job = spider.job

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        assert isinstance(crawler.spider, SiteSpider)
        pipeline = cls(crawler.spider)
        # Scrapy closes pipelines last to first, and all at once. Receivers are called in order.
        crawler.signals.connect(pipeline._on_engine_stopped, signals.engine_stopped)
        return pipeline

    def conclude(self) -> None:
        """The step. It is left out once the run has failed."""

    def _on_engine_stopped(self) -> None:
        if self.job.concludes and not self.job.failure:
            with self.failing_the_run():
                self.conclude()

    @contextmanager
    def failing_the_run(self) -> Iterator[None]:
        """Scrapy would only log a pipeline's exception, and exit with 0."""
        try:
            yield
        except Exception as error:
            self.spider.fail(error)
