"""A time limit for Python code that runs in the engine's own process."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

WAIT_FACTOR = 10  # code that waits uses no CPU time, so the clock ends it, this many times later


class TimeLimitExceeded(BaseException):
    """Not an Exception, so that the code which it interrupts does not catch it."""


@contextmanager
def time_limit(seconds: int) -> Iterator[None]:
    """A limit on CPU time. It interrupts Python and regular expressions, but no C extension, and not on Windows."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    handlers = {number: signal.signal(number, _interrupt) for number in (signal.SIGPROF, signal.SIGALRM)}
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.alarm(seconds * WAIT_FACTOR)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.alarm(0)
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _interrupt(number: int, frame: object) -> NoReturn:
    raise TimeLimitExceeded
