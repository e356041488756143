"""A clock that never waits."""

from linkspider.crawler.scheduling.clock import Clock


class FakeClock(Clock):
    def __init__(self):
        self.time = 0.0
        self.timers = []

    def now(self):
        return self.time

    def call_later(self, delay, callback, *arguments):
        self.timers.append((self.time + delay, callback, arguments))

    def run(self):
        while self.timers:
            self.timers.sort(key=lambda timer: timer[0])
            self.time, callback, arguments = self.timers.pop(0)
            callback(*arguments)

    async def sleep(self, seconds):
        self.time += max(seconds, 0)
