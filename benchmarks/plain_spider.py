"""A link checker as Scrapy's tutorial would have it, with `-a render=1` on scrapy-playwright's defaults."""

import shutil
from collections.abc import AsyncIterator, Iterator

import scrapy
from scrapy.linkextractors import LinkExtractor


class PlainSpider(scrapy.Spider):
    name = "plain"
    url = render = ""
    custom_settings = {  # noqa: RUF012
        "LOG_LEVEL": "ERROR",
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
    }

    @classmethod
    def from_crawler(cls, crawler: scrapy.crawler.Crawler, **arguments: str) -> scrapy.Spider:
        if arguments.get("render"):
            handlers = {"http": "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"}
            launch = {"executable_path": shutil.which("chromium")}
            crawler.settings.update({"DOWNLOAD_HANDLERS": handlers, "PLAYWRIGHT_LAUNCH_OPTIONS": launch})
        else:
            crawler.settings.update({"CONCURRENT_REQUESTS": 32, "CONCURRENT_REQUESTS_PER_DOMAIN": 32})
        return super().from_crawler(crawler, **arguments)

    async def start(self) -> AsyncIterator[scrapy.Request]:
        yield scrapy.Request(self.url, meta={"playwright": bool(self.render)})

    def parse(self, response: scrapy.http.Response) -> Iterator[object]:
        for link in LinkExtractor().extract_links(response) if isinstance(response, scrapy.http.HtmlResponse) else []:
            if not self.render:
                yield {"source": response.url, "target": link.url, "text": link.text}
            if link.url.startswith(self.url):
                yield scrapy.Request(link.url.partition("#")[0], meta={"playwright": bool(self.render)})
