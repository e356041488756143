"""The only source of time for pacing and for outages, so that tests can replace it."""

import asyncio
import time
from collections.abc import Callable


class Clock:
    """Monotonic time in seconds, and the event loop's timers."""

    def now(self) -> float:
        return time.monotonic()

    def call_later(self, delay: float, callback: Callable[..., None], *arguments: object) -> None:
        asyncio.get_running_loop().call_later(delay, callback, *arguments)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
