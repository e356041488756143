"""Requests the sitemaps that `old` names, and takes their entries for old URLs."""

from collections.abc import Callable

from linkspider.errors import StartError
from linkspider.migration.old_list import listed, merged
from linkspider.migration.old_site import OldSite
from linkspider.model.enums import DocumentKind
from linkspider.site.signatures import describe_result
from linkspider.site.walk.scope import unfetchable
from linkspider.site.walk.walk import Steps
from linkspider.store.crawl_data import CrawlData, FetchResult
from linkspider.util.redaction import redact

MAX_SITEMAPS = 50_000  # as many as an index may name


def read_sitemaps(old: OldSite, data: CrawlData, request: Callable[[int, FetchResult | None], None]) -> Steps:
    """`request` is given a URL and the result that names it. Raises StartError, since a missing list proves nothing."""
    sources: dict[int, FetchResult | None] = dict.fromkeys(map(data.add_page_url, old.sitemaps))
    queue = list(sources)
    for first in queue:
        url_id, source = first, sources[first]
        while data.results[url_id] is None and not unfetchable(data.urls[url_id]):
            request(url_id, source)
            yield url_id
            url_id, source = data.redirect_chain(first)[-1], data.results[url_id]
        result = data.results[data.redirect_chain(first)[-1]]
        if not result or result.kind != DocumentKind.SITEMAP:
            raise StartError(f"old: {redact(data.urls[first])} {_fault(data, result)}")
        for target, label in result.links:
            if unfetchable(data.urls[target]):
                continue
            if data.labels[label].tag != "sitemap":
                old.urls.append(listed(data.urls[target]))
            elif (inner := data.defragmented_ids[target]) not in sources and len(queue) < MAX_SITEMAPS:
                sources[inner] = result
                queue.append(inner)
    old.urls, old.sitemaps = merged(old.urls), []


def _fault(data: CrawlData, result: FetchResult | None) -> str:
    if result and (result.error or not result.succeeded):
        return describe_result(data, result)
    return "is no sitemap with URLs in it. To use a whole site, crawl it and give its output folder"
