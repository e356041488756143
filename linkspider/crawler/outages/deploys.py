"""Notices that the site was deployed anew between an interrupted run and its resumption."""

from linkspider.crawler.outages.prober import Prober
from linkspider.model.enums import PageFlag
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.store.crawl_data import FetchResult
from linkspider.store.database import Store

PAGES_FOR_EACH_PROBE = 20
MAX_PROBES = 20


class DeployCheck:
    """Requests a sample of the pages that were read before the interruption, the first one among them."""

    def __init__(self, store: Store, prober: Prober) -> None:
        self._store = store
        self._prober = prober
        self._inherited = {url_id: result for url_id, result in enumerate(store.data.results) if result}

    async def review(self, site: Site) -> bool:
        """True if responses were deleted, which another walk must request again."""
        inherited, self._inherited = self._inherited, {}
        if not inherited:
            return False
        old = [page for page in site.pages if page.internal and inherited.get(page.id) is page.result]
        read = [page for page in old if page.is_html and page.links_checked]
        for page in read[:: max(PAGES_FOR_EACH_PROBE, len(read) // MAX_PROBES)][:MAX_PROBES]:
            if await self._has_changed(page):
                self._store.delete_results(*(page.id for page in old))
                return True
        self._store.run.resumed_pages = len(read)
        return False

    async def _has_changed(self, page: Page) -> bool:
        """A page that differs with each request, as by links to random posts, shows no deploy."""
        now = await self._prober.get(page.id)
        if _is_alike(now, page.result) or (now.flags ^ page.result.flags) & PageFlag.RENDERED:
            return False
        return _is_alike(now, await self._prober.get(page.id))


def _is_alike(one: FetchResult, other: FetchResult) -> bool:
    return one.status == other.status and set(one.links.target_ids) == set(other.links.target_ids)
