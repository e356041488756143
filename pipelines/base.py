import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self

from linkspider.crawler.current_run import state_of
from linkspider.errors import LinkspiderError
from linkspider.job.state import CrawlState

if TYPE_CHECKING:  # the library runs two pipelines in its caller's process, which has no need of Scrapy
    from scrapy.crawler import Crawler


class WholeSitePipeline:
    """A pipeline whose work needs every item, and so is done when the crawl has ended or was stopped."""

    def __init__(self, state: CrawlState) -> None:
        self.state = state

    @classmethod
    def from_crawler(cls, crawler: "Crawler") -> Self:
        from scrapy import signals

        pipeline = cls(state_of(crawler))
        # Not `close_spider`, which Scrapy calls last to first and all at once. Receivers are called in order.
        crawler.signals.connect(pipeline._on_engine_stopped, signals.engine_stopped)
        return pipeline

    def finish(self) -> None:
        raise NotImplementedError

    def _on_engine_stopped(self) -> None:
        if not self.state.failure:
            try:
                with _interruptible():
                    self.finish()
            except KeyboardInterrupt:
                self.state.failure = LinkspiderError("the run was interrupted; run the same command again to resume")
            except Exception as error:  # Scrapy would only log it, and exit with 0
                self.state.failure = error


@contextmanager
def _interruptible() -> Iterator[None]:
    """Scrapy leaves a signal to its event loop, which does not turn while the reports are written."""
    signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {number: signal.signal(number, signal.default_int_handler) for number in signals}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
