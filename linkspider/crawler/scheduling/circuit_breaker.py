"""Whether a host is down. middlewares/circuit_breaker.py sends the health checks, and fails requests fast."""

import math

from linkspider.crawler.scheduling.clock import Clock
from linkspider.model.enums import SILENCES, Reason

FAILURE_THRESHOLD = 4  # URLs that fail with no success between them
DOWN_TTL = 60.0  # seconds until a host that is down is checked again

_HOST_WIDE_ERRORS = SILENCES | {Reason.REFUSED, Reason.TLS, Reason.WEAK_TLS, Reason.RATE_LIMITED}


class CircuitBreaker:
    """Open while `down_error` is set, and otherwise closed. A health check is its half-open state."""

    def __init__(self, clock: Clock) -> None:
        self.down_error: tuple[Reason, str] | None = None  # the reason and detail that every request would get
        self.failing: set[int] = set()  # URL ids, since the last success
        self.has_responded = False
        self.always_times_out = False
        self.check_failed_at: float | None = None
        self._failure_threshold: float = FAILURE_THRESHOLD
        self._clock = clock

    @property
    def needs_health_check(self) -> bool:
        if self.down_error and self.check_failed_at is not None:
            return self._clock.now() - self.check_failed_at > DOWN_TTL
        return len(self.failing) >= self._failure_threshold

    def reset(self) -> None:
        self.down_error = None
        self.failing.clear()
        self.has_responded = True
        self.always_times_out = False
        self._failure_threshold = FAILURE_THRESHOLD

    def on_check_passed(self) -> None:
        """The URLs are at fault and not the host, so it takes twice as many to cause another check."""
        self.down_error = None
        self._failure_threshold = 2 * len(self.failing)

    def on_check_failed(self, reason: Reason, detail: str) -> None:
        self.check_failed_at = self._clock.now()
        if reason in _HOST_WIDE_ERRORS:
            self.down_error = reason, detail
            self._failure_threshold = 2 * len(self.failing)
        else:  # it says nothing about other URLs, and nor would another check
            self.down_error = None
            self._failure_threshold = math.inf
