"""How long an outage is waited for, and which responses it spoils, on a clock that never waits."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest
from fake_clock import FakeClock

from linkspider.crawler.outages.monitor import STREAK, OutageMonitor
from linkspider.crawler.outages.prober import Prober
from linkspider.crawler.scheduling.host_queues import HostQueues
from linkspider.errors import OutageError
from linkspider.model.enums import DocumentKind, PageFlag
from linkspider.options.options import Options
from linkspider.store.crawl_data import FetchResult, PageDetails, RunInfo
from linkspider.store.database import Store

ORIGIN = "http://site.test"
TROUBLES = {
    "ban": lambda: FetchResult(403),
    "502": lambda: FetchResult(502),
    "notice": lambda: FetchResult(200, size=9, kind=DocumentKind.HTML, flags=PageFlag.NOTICE),
}


class Night(Prober):
    """A site that gives `trouble` from the time `begins` to the time `ends`, and a monitor that watches it."""

    def __init__(self, store, trouble, begins, ends):
        super().__init__(None, SimpleNamespace(store=store, options=Options()), None, None, FakeClock())
        self.store, self.trouble, self.begins, self.ends = store, TROUBLES[trouble], begins, ends
        self.probes = []
        hosts = HostQueues(None, None, self.clock, concurrency=8, max_in_flight=100, crawl_delay=0)
        self.host = hosts.get(ORIGIN, is_site=True)
        self.monitor = OutageMonitor(store, hosts, self, lambda: asyncio.sleep(0), lambda error: None)

    def response(self, url_id, time):
        if self.begins <= time < self.ends:
            return self.trouble()
        return FetchResult(200, size=9, kind=DocumentKind.HTML, heading_hash=url_id)

    async def get(self, url_id):
        self.probes.append(self.clock.time)
        return self.response(url_id, self.clock.time)

    def crawl(self, *times):
        """A page for each time of request. Returns the numbers of those whose responses were deleted."""

        async def run():
            for number, time in enumerate(times):
                self.clock.time = max(self.clock.time, time)
                url_id = self.store.data.add_url(f"{ORIGIN}/{number}")
                self.store.add(url_id, result := self.response(url_id, time), PageDetails())
                self.monitor.observe(url_id, self.host, result, requested=time)
            await self.monitor.review()

        asyncio.run(run())
        return [number for number, result in enumerate(self.store.data.results) if not result]


@pytest.fixture
def store(tmp_path):
    with closing(Store.create(tmp_path / "crawl.sqlite", RunInfo({}, [ORIGIN], 0.0, "test"))) as store:
        yield store


@pytest.mark.parametrize("trouble", TROUBLES)
def test_a_short_outage_is_waited_out_and_its_responses_are_deleted(store, trouble):
    night = Night(store, trouble, begins=10, ends=30)
    assert night.crawl(1, 2, 3, *[10] * STREAK) == list(range(3, 3 + STREAK))
    assert night.probes == [10, 10, 10.5, 11.5, 13.5, 17.5, 25.5, 33.5]
    assert (night.host.is_held, night.host.concurrency) == (False, 4)


@pytest.mark.parametrize(("trouble", "went_down"), [("ban", False), ("502", True), ("notice", True)])
def test_an_outage_is_given_up_after_three_timeouts(store, trouble, went_down):
    night = Night(store, trouble, begins=10, ends=1000)
    with pytest.raises(OutageError, match="worked earlier in this run"):
        night.crawl(1, 2, 3, *[10] * STREAK)
    assert 10 + 3 * Options.timeout - 8 < night.probes[-1] <= 10 + 3 * Options.timeout
    assert store.run.went_down == went_down


def test_a_page_that_was_on_its_way_does_not_hide_a_ban(store):
    with pytest.raises(OutageError, match="answers 403"):
        Night(store, "ban", begins=10, ends=1000).crawl(1, 2, 10, 9)


def test_a_page_that_works_after_a_failure_clears_the_site(store):
    night = Night(store, "ban", begins=10, ends=11)
    assert (night.crawl(1, 2, 10, 11), night.probes) == ([], [])
