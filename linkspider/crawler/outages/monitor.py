"""Notices an outage, a ban or a maintenance page that begins during the crawl.

When several URLs in a row fail or get one and the same response, their host's queue is held and a canary is
requested: a page that worked earlier in this run. If that still works, the URLs themselves are at fault. If it does
not, the crawl waits for it, and then requests again the URLs that the outage affected, or else gives up.
"""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from linkspider.crawler.outages.prober import Prober
from linkspider.crawler.scheduling.host_queues import HostQueues
from linkspider.crawler.scheduling.host_state import HostState
from linkspider.errors import OutageError
from linkspider.model.enums import PageFlag, Reason
from linkspider.site.signatures import NOT_FOUND, SERVER_FAILURE, Signature, describe_result, signature_of
from linkspider.site.walk.soft404 import PROBE_PATH
from linkspider.store.crawl_data import FetchResult
from linkspider.store.database import Store
from linkspider.util import urls
from linkspider.util.redaction import redact, redact_url

STREAK = 4  # URLs with one signature and no new page between them
NOT_FOUND_STREAK = 20
STREAK_GROWTH = 4  # after a false alarm, so that a long run of real faults costs few requests
MAX_REPEATS = 3  # of requesting the affected URLs again

logger = logging.getLogger(__name__)


@dataclass
class HostHistory:
    """A host's recent responses."""

    pages: int = 0
    canaries: deque[tuple[int, Signature]] = field(default_factory=lambda: deque(maxlen=8))  # its latest new pages
    streaks: defaultdict[Signature, set[int]] = field(default_factory=lambda: defaultdict(set))  # since the last one
    thresholds: dict[Signature, int] = field(default_factory=dict)
    unchecked: Signature | None = None  # the latest suspicious response since the last check
    unchecked_since: float = 0.0  # when that was requested
    outage_signatures: set[Signature] = field(default_factory=set)


class OutageMonitor:
    """Watches the site's results for streaks, and checks each streak against a canary page."""

    def __init__(
        self,
        store: Store,
        hosts: HostQueues,
        prober: Prober,
        confirm_login: Callable[[], Awaitable[None]],
        fail: Callable[[BaseException], None],
    ) -> None:
        self._store = store
        self._data = store.data
        self._hosts = hosts
        self._prober = prober
        self._clock = prober.clock
        self._confirm_login = confirm_login
        self._fail = fail
        self._histories: defaultdict[HostState, HostHistory] = defaultdict(HostHistory)
        self._checks: dict[HostState, asyncio.Task[None]] = {}
        self._repeats = 0

    def observe(self, url_id: int, host: HostState, result: FetchResult, requested: float) -> None:
        """`requested` is by the clock. A page is observed only once it is parsed."""
        local = self._data.run.folder_url
        if not host.is_site or (local and self._data.urls[url_id].startswith(local)):
            return
        if (signature := signature_of(self._data, url_id, result)) is None:
            return
        history = self._histories[host]
        if signature.kind == "page" and all(signature != known for _, known in history.canaries):
            if PROBE_PATH not in self._data.urls[url_id]:
                history.pages += 1
                history.canaries.append((url_id, signature))
                history.streaks.clear()
                if requested > history.unchecked_since:  # or it was requested before the trouble
                    history.unchecked = None
            return
        streak = history.streaks[signature]
        streak.add(url_id)
        if signature != NOT_FOUND and (signature.kind != "redirect" or len(streak) > 1):
            history.unchecked, history.unchecked_since = signature, requested
        threshold = history.thresholds.get(signature, NOT_FOUND_STREAK if signature == NOT_FOUND else STREAK)
        if len(streak) >= threshold:
            self._start_check(host, signature)

    async def review(self) -> bool:
        """For the end of a walk. True if responses were deleted, which another walk must request again."""
        await asyncio.gather(*self._checks.values())
        for host, history in self._histories.items():
            if history.unchecked:  # an outage that began with the last few URLs
                self._start_check(host, history.unchecked)
        await asyncio.gather(*self._checks.values())
        if not self.forget_outage_responses():
            return False
        self._repeats += 1
        if self._repeats > MAX_REPEATS:
            raise OutageError("the site went down again each time that its pages were requested")
        return True

    def forget_outage_responses(self) -> bool:
        """True if there were any."""
        data, ids = self._data, []
        by_origin = {host.origin: history.outage_signatures for host, history in self._histories.items()}
        if any(by_origin.values()):
            for url_id, result in enumerate(data.results):
                if result and signature_of(data, url_id, result) in by_origin.get(urls.origin(data.urls[url_id]), ()):
                    ids.append(url_id)
            self._store.delete_results(*ids)
        for signatures in by_origin.values():
            signatures.clear()
        return bool(ids)

    def close(self) -> None:
        for check in self._checks.values():
            check.cancel()
        if self._store.path.exists():  # a run without a start leaves no store
            self.forget_outage_responses()

    def _start_check(self, host: HostState, signature: Signature) -> None:
        """One host among many, as in a list of starts, is just unreachable when it goes down."""
        history = self._histories[host]
        canaries = [url_id for url_id, known in reversed(history.canaries) if known != signature][:2]
        is_main_host = 2 * history.pages >= sum(other.pages for other in self._histories.values())
        if not canaries or not is_main_host or host in self._checks:
            return
        history.unchecked = None
        suspects = sorted(history.streaks[signature])
        history.thresholds[signature] = STREAK_GROWTH * max(len(suspects), STREAK)
        self._hosts.hold(host)
        self._checks[host] = asyncio.create_task(self._check(host, signature, suspects, canaries))
        self._checks[host].add_done_callback(lambda check: self._end_check(host, check))

    def _end_check(self, host: HostState, check: asyncio.Task[None]) -> None:
        del self._checks[host]
        if check.cancelled():
            return
        if error := check.exception():
            self._fail(error)
        else:
            self._hosts.release(host)

    async def _check(self, host: HostState, signature: Signature, suspects: list[int], canaries: list[int]) -> None:
        history, began = self._histories[host], self._clock.now()
        failures = []
        for canary in canaries:  # one alone may have a fault of its own
            await self._clock.sleep(max(host.crawl_delay, host.not_before - self._clock.now()))
            if not (failure := await self._failure_of(canary, signature)):
                if await self._has_changed(suspects, signature, host):  # the outage is over already
                    self._note_outage(history, signature)
                return
            failures.append(failure)

        url = redact(self._data.urls[canaries[0]])
        cause = f"{url} worked earlier in this run, and now {describe_result(self._data, failures[0])}"
        logger.info("Holding all requests to %s: %s no longer works", host.origin, redact_url(url))
        shown = signature_of(self._data, canaries[0], failures[0])
        self._note_outage(history, signature, shown)
        await self._confirm_login()

        async def is_back() -> bool:
            return not await self._failure_of(canaries[0], signature)

        if not await self._prober.wait_for(is_back, began, host.crawl_delay):
            self._data.run.went_down = not _is_ban(failures[0])
            raise OutageError(cause)
        logger.info("%s is back, and gets fewer requests from now on", host.origin)
        host.on_outage_over()

    def _note_outage(self, history: HostHistory, signature: Signature, shown: Signature | None = None) -> None:
        """Pages that merely look alike can have raised the suspicion. What a failing canary shows is the outage."""
        signatures = {shown or signature, *(seen for seen in history.streaks if seen.kind == "failure")}
        history.outage_signatures |= signatures
        history.canaries = deque((known for known in history.canaries if known[1] not in signatures), maxlen=8)
        history.streaks.clear()
        history.thresholds.clear()
        history.unchecked = None

    async def _failure_of(self, canary: int, suspicious: Signature) -> FetchResult | None:
        result = await self._prober.get(canary)
        signature = signature_of(self._data, canary, result)
        works = signature is None or (signature.kind == "page" and signature != suspicious)
        return None if works else result

    async def _has_changed(self, suspects: list[int], signature: Signature, host: HostState) -> bool:
        """The queues retry a failing server anyway. A link that redirects may have acted, and must not do so again."""
        if signature == SERVER_FAILURE or signature.kind == "redirect" or len(suspects) < STREAK:
            return False
        seen = {signature}
        # One page alone can have changed because an outage has just begun. Two then give the same.
        for suspect in suspects[: 2 if signature.kind == "page" else 1]:
            await self._clock.sleep(host.crawl_delay)
            now = signature_of(self._data, suspect, await self._prober.get(suspect))
            if now and (now in seen or now.kind != "page"):
                return False
            if now:
                seen.add(now)
        return True


def _is_ban(result: FetchResult) -> bool:
    """The site still works for others, so what was read of it is worth resuming from."""
    return result.status in (403, 429) or result.error == Reason.RATE_LIMITED or bool(result.flags & PageFlag.CHALLENGE)
