"""Asks for the pages that the last run had and that no link leads to now, to see whether they are gone."""

import asyncio

from scrapy.crawler import Crawler

from linkspider.crawler.host import Host
from linkspider.crawler.requests import Fetch, FetchError, answer_to, job_of
from linkspider.extractors.document import Trait


async def statuses_of(pages: list[str], crawler: Crawler, host: Host) -> dict[str, int]:
    """At the pace that the crawl has found the host to bear. A page that does not answer gets none."""
    job = job_of(crawler)
    is_public = any(start.answer.traits & Trait.PUBLIC for start in job.site.starts)
    statuses, queue = {}, iter(pages)

    async def ask() -> None:
        for url in queue:
            await asyncio.sleep(host.gap)
            fetch = Fetch(frozenset(), is_public, obeys_robots=job.options.robots)
            try:
                status = (await answer_to(crawler, fetch.request(url))).status
            except FetchError as error:
                if error.reason in ("robots", "excluded"):
                    continue
                return  # a host in trouble is left in peace
            if status in (429, 503):
                return
            statuses[url] = status

    await asyncio.gather(*(ask() for _ in range(1 if host.gap else int(host.limit))))
    return statuses
