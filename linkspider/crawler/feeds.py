"""The items that feeds and users' pipelines get."""

import asyncio

from scrapy.crawler import Crawler

from linkspider.items import LinkItem, PageItem
from linkspider.site import Site
from linkspider.store.record import NOWHERE, Answer, Record


def page_item(record: Record, id: int, answer: Answer) -> PageItem:
    location = None if answer.location == NOWHERE else record.urls[answer.location]
    url, status = record.urls[id], answer.status or None
    return PageItem(url, status, answer.error, location, answer.content_type, answer.title, answer.size, answer.seconds)


def has_audience(crawler: Crawler) -> bool:
    """Whether anything but the built-in pipelines takes items. Those take a page's links in one batch."""
    from pydispatch.dispatcher import getAllReceivers
    from scrapy.signals import item_scraped

    listeners = any(getAllReceivers(crawler, item_scraped))
    return listeners or bool(crawler.settings.getdict("ITEM_PIPELINES"))


async def link_items(crawler: Crawler, site: Site) -> None:
    """Hands each link to the pipelines. Yielding them from `start()` would cost a turn of the engine for each."""
    send = crawler.engine.scraper.start_itemproc_async
    for page in site.sources:
        for link in site.links(page):
            verdict, status = link.verdict, link.page.final.answer.status or None
            item = LinkItem(page.url, link.target, verdict.name, verdict.reason, status, link.text, link.tag)
            await send(item, response=None)
        await asyncio.sleep(0)
