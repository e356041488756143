"""Concurrency, retries, rate limits and the circuit breaker, on a clock that never waits."""

import logging

import pytest
from fake_clock import FakeClock

from linkspider.crawler.scheduling.circuit_breaker import DOWN_TTL, FAILURE_THRESHOLD
from linkspider.crawler.scheduling.concurrency_limiter import INITIAL_CONCURRENCY, ConcurrencyLimiter
from linkspider.crawler.scheduling.host_queues import SITE_CONCURRENCY, HostQueues
from linkspider.model.enums import Reason
from linkspider.options.hosts import HostRule
from linkspider.store.crawl_data import FetchResult


class Crawl:
    """One host with `urls` queued. `sent` has the time and URL id of each request."""

    def __init__(self, urls=1, is_site=True, concurrency=None, max_in_flight=100, crawl_delay=0.0, rules=()):
        self.clock = FakeClock()
        self.sent = []
        self.queues = HostQueues(
            lambda url_id, host: self.sent.append((self.clock.time, url_id)),
            lambda url_id: f"http://a.test/{url_id}?token=s3cret",
            self.clock,
            concurrency=concurrency,
            max_in_flight=max_in_flight,
            crawl_delay=crawl_delay,
            rules=rules,
        )
        self.host = self.queues.get("http://a.test", is_site)
        for url_id in range(urls):
            self.queues.add(url_id, self.host)

    def respond(self, url_id, retry_after=None, **result):
        return self.queues.on_response(url_id, self.host, FetchResult(**result), retry_after, connected=True)


@pytest.mark.parametrize(
    ("result", "is_site", "times"),
    [
        ({"status": 404}, True, [0]),
        ({"status": 501}, True, [0]),
        ({"status": 500}, True, [0, 0.25, 0.75, 1.75, 3.75]),
        ({"error": Reason.CONNECTION}, False, [0, 0.25, 0.75, 1.75, 3.75]),
        ({"error": Reason.REFUSED}, True, [0, 0.25, 0.75]),
        ({"error": Reason.TIMEOUT}, False, [0, 0.25, 0.75]),
        ({"status": 429}, True, [0, 1, 3, 7, 15]),
        ({"status": 503, "retry_after": 40}, True, [0, 40, 80]),
        ({"status": 429, "retry_after": 7200}, True, [0]),
    ],
)
def test_when_a_url_is_retried(result, is_site, times):
    crawl = Crawl(is_site=is_site)
    while not crawl.respond(0, **result):
        crawl.clock.run()
    assert [time for time, _ in crawl.sent] == times


def test_concurrency_grows_while_responses_are_fast_and_shrinks_when_they_are_slow():
    crawl = Crawl(urls=200)
    assert len(crawl.sent) == INITIAL_CONCURRENCY
    for url_id in range(40):
        crawl.respond(url_id, status=200, seconds=0.01)
    assert crawl.host.in_flight == SITE_CONCURRENCY
    for url_id in range(40, 97):
        crawl.respond(url_id, status=200, seconds=1.0)
    assert crawl.host.in_flight == INITIAL_CONCURRENCY


def test_requests_in_flight_share_one_pause(caplog):
    caplog.set_level(logging.DEBUG)
    crawl = Crawl(urls=10, concurrency=4)
    for url_id in range(4):
        crawl.respond(url_id, status=429, retry_after=5)
    crawl.clock.run()
    assert [time for time, _ in crawl.sent[4:]] == pytest.approx([5, 5.02])
    assert caplog.messages[:3] == [
        "Slowing down to concurrency 2 for http://a.test after a rate limit",
        "Pausing requests to http://a.test for 5 s: rate limited",
        "Retrying http://a.test/0 in 5.00 s: status 429",
    ]


def test_a_crawl_delay_runs_from_each_response():
    crawl = Crawl(urls=3, crawl_delay=2.0)
    crawl.clock.time = 1.0
    crawl.respond(0, status=200)
    crawl.clock.run()
    assert crawl.sent == [(0, 0), (3, 1)]


def test_hosts_wait_for_room_in_their_own_pool():
    crawl = Crawl(max_in_flight=1)
    crawl.queues.add(1, crawl.queues.get("http://b.test", is_site=True))
    crawl.queues.add(2, crawl.queues.get("http://c.test", is_site=False))
    crawl.respond(0, status=200)
    assert [url_id for _, url_id in crawl.sent] == [0, 2, 1]


def test_a_held_host_gets_no_request_until_it_is_released():
    crawl = Crawl(urls=0)
    crawl.queues.hold(crawl.host)
    crawl.queues.add(0, crawl.host)
    assert not crawl.sent
    crawl.queues.release(crawl.host)
    assert crawl.sent == [(0, 0)]


def test_the_circuit_breaker_opens_is_checked_again_and_closes():
    crawl = Crawl(urls=10)
    breaker = crawl.host.breaker
    for url_id in range(FAILURE_THRESHOLD):
        assert not breaker.needs_health_check
        crawl.respond(url_id, error=Reason.REFUSED)
    assert breaker.needs_health_check
    breaker.on_check_failed(Reason.REFUSED, "")
    assert crawl.respond(4, error=Reason.REFUSED)  # final, with no retry
    assert not breaker.needs_health_check
    crawl.clock.time += DOWN_TTL + 1
    assert breaker.needs_health_check
    crawl.respond(5, status=200)
    assert not breaker.down_error and not breaker.needs_health_check


def test_concurrency_rises_although_the_first_response_took_no_time():
    limiter = ConcurrencyLimiter("http://site.test", ceiling=32, adaptive=True)
    for seconds in [0.0] + [0.3] * 200:
        limiter.on_success(seconds, was_rate_limited=False)
    assert limiter.limit == 32


def test_a_server_that_answers_one_at_a_time_is_not_pressed():
    limiter, most = ConcurrencyLimiter("http://a.test", SITE_CONCURRENCY, adaptive=True), 0
    for _ in range(250):
        limiter.on_success(0.03 * int(limiter.limit), was_rate_limited=False)  # each waits for those before it
        most = max(most, limiter.limit)
    assert INITIAL_CONCURRENCY < most < 16


def test_retry_after_holds_back_that_host_alone():
    crawl = Crawl(urls=2, concurrency=1)
    crawl.respond(0, status=429, retry_after=4)
    crawl.queues.add(9, crawl.queues.get("http://b.test", False))
    crawl.clock.run()
    assert crawl.sent == [(0, 0), (0, 9), (4, 0)]


def test_a_hosts_own_rule_sets_its_pace():
    crawl = Crawl(urls=3, is_site=False, rules=[HostRule("a.test", delay=0.2)])
    for url_id in range(3):
        crawl.respond(url_id, status=200)
        crawl.clock.run()
    assert [time for time, _ in crawl.sent] == [0, 0.2, 0.4]
