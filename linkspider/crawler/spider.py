"""The spider: turns the frontier's URLs into requests, and their answers into items."""

import asyncio
import time
from collections.abc import AsyncIterator
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, Any, Self

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, IgnoreRequest
from scrapy.http import Response
from twisted.python.failure import Failure

from linkspider import urls
from linkspider.crawler.feeds import has_audience, page_item, send_link_items
from linkspider.crawler.frontier import Frontier
from linkspider.crawler.handler import Client
from linkspider.crawler.hosts import PASSING_ERRORS, Host, Hosts
from linkspider.crawler.middlewares.robots import RobotsMiddleware
from linkspider.crawler.parsers import Parsers
from linkspider.crawler.requests import Fetch
from linkspider.extractors.document import CSS_TYPE, HTML_TYPES, SITEMAP_TYPES, Document, Trait
from linkspider.items import PageItem
from linkspider.job import Job
from linkspider.options import Options
from linkspider.reports.terminal import Terminal
from linkspider.site import Site
from linkspider.site.soft404 import MADE_UP
from linkspider.site.walk import Walk
from linkspider.store.record import NOWHERE, Answer, Content

if TYPE_CHECKING:
    from linkspider.crawler.render import Renderer

MAX_SITEMAP_ROOTS = 20
_PAGES = frozenset(HTML_TYPES)


class SiteSpider(Spider):
    name = "site"
    custom_settings = {  # noqa: RUF012
        "DOWNLOADER": "linkspider.crawler.downloader.DirectDownloader",
        "LOG_FORMATTER": "linkspider.crawler.logs.QuietLogFormatter",
        "FEED_EXPORTERS": {
            **dict.fromkeys(["jsonl", "jsonlines", "jl"], "linkspider.crawler.feeds.JsonLinesExporter"),
            "csv": "linkspider.crawler.feeds.CsvExporter",
        },
    }
    client: Client
    renderer: "Renderer | None" = None

    def __init__(self, job: Job | None = None, terminal: Terminal | None = None, **options: Any) -> None:
        super().__init__()  # without the options: `start` would replace the method of that name
        self.job = job or Job.open(Options.from_user(options))
        self.terminal = terminal or Terminal()
        self.record = self.job.store.record
        self.frontier = Frontier(self.job.store, self._queue)
        self.hosts = Hosts(self.job.options.concurrency, self._send)
        self.parsers = Parsers(self.job.reader)
        self.latest_url = ""
        self.done = self.faults = 0
        self._site_types = _PAGES | {CSS_TYPE} | {kind for added in self.job.reader.added for kind in added.types}
        self._sitemap_types = self._site_types | set(SITEMAP_TYPES)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **kwargs)
        spider.client = Client(crawler)
        if spider.job.options.render != "never":
            from linkspider.crawler.render import Renderer  # Playwright takes long to import

            spider.renderer = Renderer(spider)
        crawler.signals.connect(spider.parsers.close, signals.spider_closed)
        if "job" not in kwargs:  # run by a user's own CrawlerProcess
            crawler.signals.connect(spider._close_job_last, signals.spider_opened)
        return spider

    def _close_job_last(self) -> None:
        self.crawler.signals.connect(self.job.close, signals.engine_stopped)

    async def start(self) -> AsyncIterator[Any]:
        """Runs as long as the crawl does, which keeps the engine from closing while a host is being waited for."""
        try:
            if has_audience(self.crawler):
                for id, answer in enumerate(self.record.answers):
                    if answer and self._is_linked(id, answer):  # before this run was resumed
                        yield page_item(self.record, id, answer)
            await self.frontier.run(self._find_sitemaps)
            while self.renderer and self.renderer.recall(Site(self.job.store, self.frontier.walk)):
                await self.frontier.run(self._find_sitemaps)
            self.job.finish(self.frontier.walk)
            if has_audience(self.crawler):
                await send_link_items(self.crawler, self.job.site)
        except Exception as error:
            self.job.failure = error
            raise CloseSpider("failed", error=True) from error

    async def _find_sitemaps(self, walk: Walk) -> None:
        """Those that robots.txt names, or else the one in the usual place."""
        run, scope = self.record.run, walk.scope
        robots = self.crawler.get_downloader_middleware(RobotsMiddleware)
        if robots and self.job.wants_sitemaps and not run.sitemaps:
            for root in scope.roots[:MAX_SITEMAP_ROOTS]:
                if root.startswith("http"):
                    rules = await robots.rules(urls.origin(root), distrusted=False)
                    named = [urls.resolve(root, url) or "" for url in rules.sitemaps] if rules else []
                    run.sitemaps += [url for url in named if scope.is_internal(url)] or [root + "sitemap.xml"]
            self.job.store.save_run()
        self.frontier.sitemaps.update(map(self.record.document_id, run.sitemaps))

    def _queue(self, id: int, first: bool) -> None:
        url, walk = self.record.urls[id], self.frontier.walk
        is_site = not walk.has_scope or walk.scope.is_internal(url)
        self.hosts.add(id, self.hosts.get(urls.origin(url), is_site), first)

    def _send(self, id: int, host: Host) -> None:
        if not self.crawler.engine.running:
            return
        url, walk, options = self.record.urls[id], self.frontier.walk, self.job.options
        fetch = Fetch(_PAGES, distrusted=id in self.frontier.distrusted)
        fetch.obeys_robots = host.is_site and options.robots and url.startswith("http")
        reads_page = not walk.has_scope or walk.scope.reads(url)
        if not walk.has_scope or id in self.frontier.sitemaps or (host.is_site and "sitemap" in url):
            fetch.types = self._sitemap_types
        elif host.is_site or reads_page:
            fetch.types = self._site_types
        meta = {"url_id": id, "host": host, "reads_page": reads_page}
        request = fetch.request(url.partition("#")[0], meta, callback=self.parse, errback=self._dropped)
        if self.job.previous and (earlier := self.job.previous.reusable(url, fetch.types, reads_page)):
            request.meta["earlier"] = earlier
            request.headers.update(earlier.conditions)
        self.crawler.engine.crawl(request)

    async def parse(self, response: Response) -> list[PageItem]:
        try:
            return await self._take(response)
        except Exception as error:  # Scrapy would only log it, and the URL would wait for its answer for ever
            self.fail(error)
            return []

    async def _take(self, response: Response) -> list[PageItem]:
        assert response.request
        meta, fetch = response.meta, Fetch.of(response.request)
        id, host, answer = meta["url_id"], meta["host"], meta["answer"]
        if self.renderer and answer.succeeded and not answer.error:
            # Read before the host is given its next request, or pages would pile up in front of the browser.
            content = await self._read(response, fetch, answer)
            self.hosts.settle(id, host, answer, None, fetch.connected)
            return self._keep(id, answer, content)
        if not self.hosts.settle(id, host, answer, _retry_after(fetch.headers), fetch.connected):
            return []
        if answer.location != NOWHERE and self.frontier.bounces(id, answer):
            self.hosts.add(id, host, first=True)
            return []
        if answer.status == 304 and meta.get("earlier"):
            answer, content = meta["earlier"].revive(answer, fetch.connected)
        else:
            content = await self._read(response, fetch, answer)
        return self._keep(id, answer, content)

    async def _read(self, response: Response, fetch: Fetch, answer: Answer) -> Content:
        headers = fetch.headers
        content = Content(checked=time.time())
        if not answer.succeeded:
            return content
        # A file changed within the second in which it was fetched would keep its validators.
        if "last-modified" not in headers or headers["last-modified"] != headers.get("date"):
            content.etag, content.modified = headers.get("etag", ""), headers.get("last-modified", "")
        if fetch.types and answer.content_type in fetch.types:
            links = response.meta["reads_page"] or answer.content_type not in _PAGES
            answer.traits |= Trait.LINKS * links
            if not answer.error:
                document = Document(response.url, headers.get("content-type", ""), response.body)
                document.refresh_header = headers.get("refresh", "")
                reading = await self.parsers.read(document, links)
                if self.renderer and reading.kind == "html":
                    reading = await self.renderer.improve(response.meta["url_id"], document, reading, answer)
                self.record.take(reading, answer, content)
                for origin, credentials in reading.credentials.items():
                    self.job.credentials.setdefault(origin, credentials)
        return content

    def _keep(self, id: int, answer: Answer, content: Content) -> list[PageItem]:
        self.job.store.add(id, answer, content)
        self.frontier.answered(id, answer)
        if self._is_linked(id, answer) and not (self.renderer and id in self.renderer.recalled):
            self.latest_url = self.record.urls[id]
            self.done += 1
            self.faults += answer.status >= 400 or answer.error in PASSING_ERRORS
            return [page_item(self.record, id, answer)]
        self.job.store.keep(id)
        return []

    def _is_linked(self, id: int, answer: Answer) -> bool:
        """Whether the site named this URL, as opposed to the crawl having made it up."""
        return MADE_UP not in self.record.urls[id] and (answer.succeeded or id not in self.frontier.sitemaps)

    def _dropped(self, failure: Failure) -> list[PageItem]:
        """A user's middleware can leave a request out. Any other exception is a fault that ends the run."""
        if not failure.check(IgnoreRequest):  # type: ignore[no-untyped-call]
            if self.crawler.engine.running:
                self.fail(failure.value or RuntimeError(failure))
            return []
        meta, answer = failure.request.meta, Answer(error="excluded")  # type: ignore[attr-defined]
        self.hosts.settle(meta["url_id"], meta["host"], answer, None, False)
        return self._keep(meta["url_id"], answer, Content())

    def fail(self, error: BaseException) -> None:
        """Ends the run. What was stored can be resumed."""
        self.job.failure = self.job.failure or error
        if self.crawler.engine.running:
            self._closing = asyncio.ensure_future(
                self.crawler.engine.close_spider_async(reason="failed", mode="fast", error=True)
            )


def _retry_after(headers: dict[str, str]) -> float | None:
    if (value := headers.get("retry-after")) is None:
        return None
    try:
        return (
            float(int(value)) if value.isdecimal() else max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
        )
    except (ValueError, OverflowError):
        return None
