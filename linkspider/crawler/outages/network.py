"""Tells a failure of our own network from other sites that are down."""

from collections.abc import Callable, Iterable

from linkspider.crawler.outages.prober import Prober
from linkspider.model.enums import Reason
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.store.reader import StoreReader
from linkspider.util import urls

FAILED_HOSTS = 3  # fewer can well be down at once
FAILED_UNKNOWN_HOSTS = 10  # where no outside host is known to have worked
CANARIES = 3


class NetworkCheck:
    """After a walk in which many off-site hosts failed, probes hosts that are known to have worked."""

    def __init__(self, prober: Prober, forget_host: Callable[[str], None], previous: StoreReader | None) -> None:
        self._previous = previous
        self._prober = prober
        self._forget_host = forget_host  # its address, and that it was down
        self._has_repeated = False
        self.failure = ""  # why the run is inconclusive

    async def review(self, site: Site) -> bool:
        """True if responses were deleted, which another walk must request again."""
        outside = [page for page in site.pages if not page.internal and not page.skipped]
        unreached = [page for page in outside if page.result.is_silence and not urls.is_reserved(page.url)]
        failed = _one_for_each_host(unreached)
        if len(failed) < FAILED_HOSTS:
            return False
        reached = _one_for_each_host(page for page in outside if page.result.status)
        if sum(page.result.error == Reason.DNS for page in failed) >= FAILED_HOSTS:
            reached = [page for page in reached if urls.needs_dns(page.url)]
        known = {page.url for page in unreached}.intersection(self._previous.reached_urls() if self._previous else ())
        lost = _one_for_each_host(page for page in unreached if page.url in known)
        if len(lost) < FAILED_HOSTS:
            lost = []
        cause = f"none of {len(failed):,} outside hosts can be reached, so the fault is in this machine's network"
        if not lost and not reached:
            self.failure = cause if len(failed) >= FAILED_UNKNOWN_HOSTS else ""
            return False

        async def is_back() -> bool:
            return await self._any_works(reached[:CANARIES] + lost[:CANARIES])

        began = self._prober.clock.now()
        if not await self._any_works(lost[:CANARIES]):
            if await self._any_works(reached[:CANARIES]):
                return False
            if not await self._prober.wait_for(is_back, began):
                self.failure = cause
                return False
        if self._has_repeated:
            return False
        self._has_repeated = True
        for page in failed:
            self._forget_host(urls.origin(page.url))
        site.store.delete_results(*(page.id for page in unreached))
        return True

    async def _any_works(self, canaries: list[Page]) -> bool:
        for page in canaries:
            self._forget_host(urls.origin(page.url))
            if (await self._prober.get(page.id)).status:
                return True
        return False


def _one_for_each_host(pages: Iterable[Page]) -> list[Page]:
    return list({urls.origin(page.url): page for page in pages}.values())
