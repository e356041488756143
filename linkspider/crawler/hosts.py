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
IN_ALL = 400  # requests in flight to the site's hosts, and as many again to others
LATENCY_SLACK = 0.05  # seconds, on top of twice the best

RETRY_DELAYS = (0.25, 0.5, 1.0, 2.0)
FEWER_RETRIES = 2  # for a host that has never answered, and for timeouts off the site
DOUBT = 4  # URLs that fail with no good answer between them, after which the host itself is examined (see known.py)
SILENCE = 20  # such URLs, after which a timeout is not worth another try

PAUSES = (1.0, 2.0, 4.0, 8.0)  # after a 429 that does not say how long
MAX_RETRY_AFTER = 60.0
MAX_PAUSED = 90.0  # with no good answer in between
RATE_LIMIT_RETRIES = 8
PACES = (0.02, 1.0)  # the least and most seconds between requests, once a host has asked for fewer

PASSING_ERRORS = {"dns", "refused", "timeout", "tls", "connection"}
_RETRIED_ERRORS = PASSING_ERRORS | {"unread"}
PASSING_STATUSES = {408, 425, *range(500, 600)} - {501, 505}


@dataclass(eq=False)
class Host:
    ceiling: int
    limit: float
    is_site: bool
    adapts: bool
    queue: deque[int] = field(default_factory=deque)
    active: int = 0
    gap: float = 0.0  # from an answer to the next request, from robots.txt
    pace: float = 0.0  # from one request to the next
    not_before: float = 0.0
    paused_until: float = 0.0
    timer: asyncio.TimerHandle | None = None
    best_latency: float = float("inf")
    latency: float = 0.0
    step: float = 1.0  # what a quick answer adds to `limit`
    has_answered: bool = False

    # Since its last good answer
    failing: set[int] = field(default_factory=set)
    doubt: float = DOUBT
    is_silent: bool = False
    pauses: list[float] = field(default_factory=list)
    dead: tuple[str, str] | None = None  # the error and detail that every request to it would get

    @property
    def has_room(self) -> bool:
        return self.active < (1 if self.gap else int(self.limit))

    def recover(self) -> None:
        self.has_answered, self.doubt, self.is_silent, self.dead = True, DOUBT, False, None
        self.failing.clear()
        self.pauses.clear()

    def adapt(self, seconds: float) -> None:
        """More requests at once while answers stay quick, and fewer when they slow down."""
        self.pace = self.pace * 0.95 if self.pace > PACES[0] / 4 else 0.0
        self.latency += (seconds - self.latency) * (0.2 if self.latency else 1)
        self.best_latency = min(self.best_latency, self.latency)
        if not self.adapts or self.latency <= 2 * self.best_latency + LATENCY_SLACK:
            self.limit = min(self.ceiling, self.limit + (0.1 / self.limit if self.paused_until else self.step))
        elif self.limit > GENTLE_START:
            self.limit, self.step = max(GENTLE_START, self.limit - 0.5), 0.25
        else:
            self.best_latency *= 1.2  # slow with no load on it: these pages are just slower than the first ones

    def pause(self, retry_after: float | None) -> bool:
        """Holds back all requests, and slows those that follow. False if that is no use, or would take too long."""
        now = time.monotonic()
        if now < self.paused_until:
            return True  # this request was in flight when the pause began
        self.limit = max(1.0, self.limit / 2)
        if len(self.pauses) == len(PAUSES):
            return False
        seconds = PAUSES[len(self.pauses)] if retry_after is None else max(retry_after, 0.25)
        if seconds > MAX_RETRY_AFTER or sum(self.pauses) + seconds > MAX_PAUSED:
            return False
        if not self.pauses:
            self.pace = min(max(2 * self.pace, PACES[0]), PACES[1])
        self.pauses.append(seconds)
        self.not_before = self.paused_until = now + seconds
        return True


class Hosts:
    """Holds the ids of URLs until their host is ready, then calls `send`. Waiting costs no slot and no Request."""

    def __init__(self, concurrency: int | None, send: Callable[[int, Host], None]) -> None:
        self._concurrency = concurrency
        self._send = send
        self._hosts: dict[str, Host] = {}
        self._failures: Counter[int] = Counter()
        self._refusals: Counter[int] = Counter()
        self._active = {True: 0, False: 0}  # by `is_site`
        self._waiting: dict[bool, dict[Host, None]] = {True: {}, False: {}}  # for room among those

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
        self._active[host.is_site] -= 1
        delay = None
        # nginx limits rates with a bare 503, which a page that is merely broken does not share with others.
        if answer.status == 429 or (answer.status == 503 and (retry_after is not None or len(host.failing) >= DOUBT)):
            delay = self._note_refusal(id, host, retry_after)
        elif answer.error in _RETRIED_ERRORS or answer.status in PASSING_STATUSES:
            delay = self._note_failure(id, host, answer)
        elif answer.status:
            host.recover()
            host.adapt(answer.seconds)
        if delay is None:
            self._failures.pop(id, None)
            self._refusals.pop(id, None)
        else:
            asyncio.get_running_loop().call_later(delay, self.add, id, host, not host.pauses)
        if host.gap and connected:
            host.not_before = max(host.not_before, time.monotonic() + host.gap)
        waiting = self._waiting[host.is_site]
        while waiting and self._active[host.is_site] < IN_ALL:
            del waiting[next_in_line := next(iter(waiting))]
            self._dispatch(next_in_line)
        self._dispatch(host)
        return delay is None

    def _note_failure(self, id: int, host: Host, answer: Answer) -> float | None:
        host.has_answered |= answer.status > 0
        host.failing.add(id)
        if host.adapts:
            host.limit = max(min(host.limit, GENTLE_START), host.limit - 2)
        retries = len(RETRY_DELAYS) if host.has_answered or answer.error == "connection" else FEWER_RETRIES
        if answer.error == "timeout":
            host.is_silent |= len(host.failing) >= SILENCE + host.ceiling
            retries = 0 if host.is_silent else retries if host.is_site else FEWER_RETRIES
        self._failures[id] += 1
        return None if host.dead or self._failures[id] > retries else RETRY_DELAYS[self._failures[id] - 1]

    def _note_refusal(self, id: int, host: Host, retry_after: float | None) -> float | None:
        host.has_answered = True
        self._refusals[id] += 1
        if not host.pause(retry_after):
            host.failing.add(id)
            return None
        return 0.0 if self._refusals[id] <= RATE_LIMIT_RETRIES else None

    def _dispatch(self, host: Host) -> None:
        while host.queue and host.has_room and not host.timer:
            if host.not_before and (wait := host.not_before - time.monotonic()) > 0:
                host.timer = asyncio.get_running_loop().call_later(wait, self._wake, host)
                return
            if self._active[host.is_site] >= IN_ALL:
                self._waiting[host.is_site][host] = None
                return
            if host.pace and not host.dead:
                host.not_before = time.monotonic() + host.pace
            self._active[host.is_site] += 1
            host.active += 1
            self._send(host.queue.popleft(), host)

    def _wake(self, host: Host) -> None:
        host.timer = None
        self._dispatch(host)
