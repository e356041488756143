"""The items that feeds and users' pipelines get."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import fields
from functools import partial
from typing import Any

from msgspec import json
from pydispatch.dispatcher import getAllReceivers
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exporters import CsvItemExporter, JsonLinesItemExporter
from scrapy.extensions.feedexport import FeedExporter

from linkspider.items import LinkItem, PageItem
from linkspider.reports.csv_files import inert
from linkspider.reports.tables import link_rows
from linkspider.site import Site
from linkspider.store.record import NOWHERE, Answer, Record


def page_item(record: Record, id: int, answer: Answer) -> PageItem:
    location = None if answer.location == NOWHERE else record.urls[answer.location]
    url, status = record.urls[id], answer.status or None
    return PageItem(url, status, answer.error, location, answer.content_type, answer.title, answer.size, answer.seconds)


def has_audience(crawler: Crawler) -> bool:
    """Whether anything but the built-in pipelines takes items. Those take a page's links in one batch."""
    return bool(_listeners(crawler) or crawler.settings.getdict("ITEM_PIPELINES"))


async def send_link_items(crawler: Crawler, site: Site) -> None:
    """Links outnumber pages a hundredfold, so each takes the shortest way that reaches all who want it."""
    feeds, spider = crawler.get_extension(FeedExporter), crawler.spider
    send: Callable[[LinkItem], Awaitable[None]] = partial(crawler.engine.scraper.start_itemproc_async, response=None)
    if feeds and spider and _listeners(crawler) == 1 and not crawler.settings.getdict("ITEM_PIPELINES"):
        send = partial(feeds.item_scraped, spider=spider)
    while (slot := crawler.engine.scraper.slot) and not slot.is_idle():  # the last pages go first
        await asyncio.sleep(0.01)
    for count, row in enumerate(link_rows(site)):
        await send(LinkItem(*row))
        if not count % 10_000:
            await asyncio.sleep(0)  # for progress and Ctrl-C


def _listeners(crawler: Crawler) -> int:
    return len(list(getAllReceivers(crawler, signals.item_scraped)))


class JsonLinesExporter(JsonLinesItemExporter):
    """Ten times as fast as Scrapy's, where no feed option asks for more."""

    def export_item(self, item: Any) -> None:
        if type(item) in (PageItem, LinkItem) and self.encoding == "utf-8" and not self.fields_to_export:
            self.file.write(json.encode(item) + b"\n")
        else:
            super().export_item(item)


class CsvExporter(CsvItemExporter):
    """Has the columns of both kinds of item, where Scrapy's would take the first item's, and writes no formulas."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        both = dict.fromkeys(field.name for kind in (PageItem, LinkItem) for field in fields(kind))
        options["fields_to_export"] = options.get("fields_to_export") or list(both)
        super().__init__(*arguments, **options)

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        return inert(super().serialize_field(field, name, value))
