"""Politeness and patience, host by host: when a request may go out, and whether a failure is worth another try."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field

from linkspider.store.record import Answer

SITE_CONCURRENCY = 32
GENTLE_START = 4
OFFSITE_CONCURRENCY = 4
OFFSITE_IN_ALL = 400
LATENCY_SLACK = 0.05  # seconds, on top of twice the best

RETRY_DELAYS = (0.25, 0.5, 1.0, 2.0)
DOUBTFUL_HOST_DELAYS = (0.5,)  # for a host that has never answered
HOPELESS_FAILURES = 6  # in a row, from a host that has never answered
RATE_LIMIT_DELAYS = (1.0, 2.0, 4.0, 8.0)  # if it does not say how long
MAX_RETRY_AFTER = 60.0

PASSING_ERRORS = {"dns", "refused", "timeout", "tls", "connection"}
PASSING_STATUSES = {408, 425, *range(500, 600)} - {501, 505}


@dataclass(eq=False)
class Host:
    ceiling: int
    limit: float
    is_site: bool
    adapts: bool
    queue: deque[int] = field(default_factory=deque)
    active: int = 0
    gap: float = 0.0  # between requests, from robots.txt
    not_before: float = 0.0
    timer: asyncio.TimerHandle | None = None
    best_latency: float = float("inf")
    latency: float = 0.0
    has_answered: bool = False
    failures: int = 0
    refusals: int = 0  # pauses in a row that were asked for and did not help
    dead: tuple[str, str] | None = None  # the error and detail that every request to it would get

    def adapt(self, seconds: float) -> None:
        """More requests at once while answers stay quick, and fewer when they slow down."""
        self.latency += (seconds - self.latency) * (0.2 if self.latency else 1)
        self.best_latency = min(self.best_latency, self.latency)
        if not self.adapts or self.latency <= 2 * self.best_latency + LATENCY_SLACK:
            was_limited = self.not_before > 0 and not self.gap
            self.limit = min(self.ceiling, self.limit + (0.1 / self.limit if was_limited else 1))
        else:
            self.limit = max(min(self.limit, GENTLE_START), self.limit - 0.5)
            self.best_latency *= 1.01  # these pages may just be slower than the first ones


class Hosts:
    """Holds the ids of URLs until their host is ready, then calls `send`. Waiting costs no slot and no Request."""

    def __init__(self, concurrency: int | None, send: Callable[[int, Host], None]) -> None:
        self._concurrency = concurrency
        self._send = send
        self._hosts: dict[str, Host] = {}
        self._tries: Counter[int] = Counter()
        self._offsite_active = 0
        self._waiting: dict[Host, None] = {}  # for room among the off-site requests

    def get(self, origin: str, is_site: bool) -> Host:
        if (host := self._hosts.get(origin)) is None:
            ceiling = self._concurrency or SITE_CONCURRENCY
            if is_site:
                host = Host(ceiling, self._concurrency or GENTLE_START, is_site, adapts=not self._concurrency)
            else:
                ceiling = min(ceiling, OFFSITE_CONCURRENCY)
                host = Host(ceiling, ceiling, is_site, adapts=False)
            self._hosts[origin] = host
        return host

    def add(self, id: int, host: Host, first: bool = False) -> None:
        host.queue.appendleft(id) if first else host.queue.append(id)
        self._dispatch(host)

    def settle(self, id: int, host: Host, answer: Answer, retry_after: float | None, connected: bool) -> bool:
        """Takes note of a request's end. True if its answer stands, False if the URL will be tried again."""
        host.active -= 1
        if answer.status == 429 or (answer.status == 503 and retry_after is not None):
            delay = self._back_off(id, host, retry_after)
        elif answer.error in PASSING_ERRORS or answer.status in PASSING_STATUSES:
            delay = self._note_failure(id, host, answer, connected)
        else:
            delay = None
            if answer.status:
                host.has_answered, host.refusals, host.dead = True, 0, None
                host.adapt(answer.seconds)
        if delay is None:
            self._tries.pop(id, None)
        else:
            self._tries[id] += 1
            asyncio.get_running_loop().call_later(delay, self.add, id, host, host.refusals == 0)
        if not host.is_site:
            self._offsite_active -= 1
            while self._waiting and self._offsite_active < OFFSITE_IN_ALL:
                del self._waiting[waiting := next(iter(self._waiting))]
                self._dispatch(waiting)
        self._dispatch(host)
        return delay is None

    def _note_failure(self, id: int, host: Host, answer: Answer, connected: bool) -> float | None:
        host.has_answered |= answer.status > 0
        host.failures += 1
        if host.adapts:
            host.limit = max(min(host.limit, GENTLE_START), host.limit - 2)
        delays: tuple[float, ...] = RETRY_DELAYS
        if not host.has_answered and answer.error != "connection":
            delays = DOUBTFUL_HOST_DELAYS
            if host.failures >= HOPELESS_FAILURES and self._tries[id] and not connected:
                host.dead = (answer.error, answer.detail)  # no URL was ever sent to it, so none can make a difference
            if host.dead or (host.failures >= HOPELESS_FAILURES and answer.error == "timeout" and connected):
                delays = ()
        return delays[self._tries[id]] if self._tries[id] < len(delays) else None

    def _back_off(self, id: int, host: Host, retry_after: float | None) -> float | None:
        """Pauses the whole host, unless that has not helped or it asks for too long."""
        now = time.monotonic()
        host.has_answered = True
        if now >= host.not_before:  # otherwise this request was in flight when the pause began
            host.limit = max(1.0, host.limit / 2)
            if host.refusals >= len(RATE_LIMIT_DELAYS) or (retry_after or 0) > MAX_RETRY_AFTER:
                return None
            host.not_before = now + (
                RATE_LIMIT_DELAYS[host.refusals] if retry_after is None else max(retry_after, 0.25)
            )
            host.refusals += 1
        return 0.0 if self._tries[id] < 2 * len(RATE_LIMIT_DELAYS) else None

    def _dispatch(self, host: Host) -> None:
        while host.queue and host.active < int(host.limit) and not host.timer:
            if host.not_before and (wait := host.not_before - time.monotonic()) > 0:
                host.timer = asyncio.get_running_loop().call_later(wait, self._wake, host)
                return
            if not host.is_site:
                if self._offsite_active >= OFFSITE_IN_ALL:
                    self._waiting[host] = None
                    return
                self._offsite_active += 1
            if host.gap:
                host.not_before = time.monotonic() + host.gap
            host.active += 1
            self._send(host.queue.popleft(), host)

    def _wake(self, host: Host) -> None:
        host.timer = None
        self._dispatch(host)
