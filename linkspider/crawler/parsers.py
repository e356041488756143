"""Shares the reading of documents between this process and helpers on the other cores."""

import asyncio
import os
import signal
import sys
from collections import deque

from msgspec import msgpack

from linkspider.crawler.requests import FetchError
from linkspider.extractors import Reader
from linkspider.extractors.document import Document, Reading
from linkspider.extractors.worker import LENGTH_BYTES, framed

MAX_WORKERS = 3  # the engine cannot feed more
WORTH_A_WORKER = 3  # documents
BACKLOG_BYTES = 1 << 20  # for each worker: with more than this waiting, the engine lends a hand and so slows down
PIPE_BYTES = 1 << 20
# Some markup takes a parser quadratic time. Below this size that is seconds; above it, only a worker can be stopped.
RISKY_BYTES = 1 << 20
DEADLINE = 30  # seconds for one document
_OVERHEAD = 8_000  # a document's fixed cost, in bytes that take as long

_decode = msgpack.Decoder(Reading).decode


class Worker(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.backlog = 0
        self.gone = asyncio.Event()
        self.overran = False
        self._jobs: deque[tuple[asyncio.Future[Reading | None], int]] = deque()
        self._received = bytearray()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.SubprocessTransport)
        self.transport = transport

    def read(self, document: Document, links: bool) -> asyncio.Future[Reading | None]:
        """None if the worker ends first."""
        future = asyncio.get_running_loop().create_future()
        cost = len(document.body) + _OVERHEAD
        self._jobs.append((future, cost))
        self.backlog += cost
        message = framed((links, document.url, document.content_type, document.body, document.refresh_header))
        self.transport.get_pipe_transport(0).write(message)  # type: ignore[union-attr]
        return future

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        received = self._received
        received += data
        while len(received) >= (end := LENGTH_BYTES + int.from_bytes(received[:LENGTH_BYTES])):
            future, cost = self._jobs.popleft()
            self.backlog -= cost
            if not future.done():
                future.set_result(_decode(received[LENGTH_BYTES:end]))
            del received[:end]

    def connection_lost(self, exc: Exception | None) -> None:
        self.gone.set()
        self.overran = self.transport.get_returncode() == -signal.SIGALRM
        if self.overran and not (culprit := self._jobs.popleft()[0]).done():
            culprit.set_exception(FetchError("too_large", f"its markup takes more than {DEADLINE} s to parse"))
        for future, _ in self._jobs:
            if not future.done():
                future.set_result(None)


class Parsers:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._workers: list[Worker] = []
        self._documents = 0
        self._starting: asyncio.Task[None] | None = None
        # A user's extractor stays in this process, where it may keep state. Windows' selector loop starts no processes.
        self._has_workers = not reader.added and sys.platform != "win32"

    async def read(self, document: Document, links: bool) -> Reading:
        self._documents += 1
        is_risky = len(document.body) > RISKY_BYTES
        while self._has_workers and (is_risky or self._documents >= WORTH_A_WORKER):
            self._starting = self._starting or asyncio.create_task(self._start())
            if is_risky and not self._starting.done():
                await asyncio.shield(self._starting)
            worker = min(self._workers, key=lambda worker: worker.backlog, default=None)
            if not worker or (worker.backlog >= BACKLOG_BYTES and not is_risky):
                break
            if not worker.gone.is_set() and (reading := await worker.read(document, links)):
                return reading
            if worker in self._workers:
                self._workers.remove(worker)
                self._starting = None if worker.overran else self._starting  # any other end would only happen again
        return self._reader.read(document, links)

    async def close(self) -> None:
        self._has_workers = False
        if self._starting:
            await self._starting
        for worker in self._workers:
            worker.transport.close()
        await asyncio.gather(*(worker.gone.wait() for worker in self._workers))

    async def _start(self) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        # The path is passed on because under Scrapyd this package is in an egg.
        code = f"import sys; sys.path[:] = {sys.path!r}; from linkspider.extractors.worker import main; "
        code += f"main({self._reader.keep_text}, {DEADLINE})"
        while len(self._workers) < max(1, min(cores - 1, MAX_WORKERS)):
            _, worker = await asyncio.get_running_loop().subprocess_exec(
                Worker, sys.executable, "-c", code, stderr=None, pipesize=PIPE_BYTES, start_new_session=True
            )
            self._workers.append(worker)
