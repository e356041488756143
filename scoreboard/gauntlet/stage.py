"""Puts a case on the air, and runs a checker against it."""

import asyncio
import contextlib
import itertools
import os
import signal
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import TypeVar

from scoreboard.gauntlet.case import Case
from scoreboard.gauntlet.sandbox import TLS_HOST, Certificates, make_certificates
from scoreboard.gauntlet.server import Server

TIME_LIMIT = 120  # only to end a crawl that hangs: a busy machine must not reach it
FIRST_PORT, PORTS_PER_CASE = 20000, 10  # the namespace is ours, and fixed ports give the same rows in each run
HOSTS = {"site": "127.0.0.1", "sibling": "127.0.0.1", "other": "127.0.0.2"}
TRUST_VARIABLES = ("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE")

Result = TypeVar("Result")


class Stage:
    """One case being served on ports of its own."""

    def __init__(self, case: Case, scratch: Path, authority: Path) -> None:
        self.case = case
        self.scratch = scratch
        self.authority = authority
        self.output = scratch / "output"
        self.places = {"folder": str(scratch / "files")}
        self.server = Server(self.fill)

    def fill(self, text: str) -> str:
        return Template(text).safe_substitute(self.places)

    def url(self, name: str) -> str:
        return self.fill(f"http://$site{name}" if name.startswith("/") else name)

    def shorten(self, message: str) -> str:
        """Spell the URLs in a message as the case does."""
        for name, place in self.places.items():
            message = message.replace(place, f"${name}")
        return message.replace("http://$site/", "/")

    async def execute(self, command: Sequence[str], folder: Path) -> bool:
        """Run a checker in the folder, with its output going to a file. False if time ran out."""
        env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        env |= dict.fromkeys(TRUST_VARIABLES, str(self.authority))
        with self.output.open("wb") as out:
            process = await asyncio.create_subprocess_exec(
                *command, stdin=asyncio.subprocess.DEVNULL, stdout=out, stderr=out, cwd=folder, env=env, process_group=0
            )
        try:
            await asyncio.wait_for(process.wait(), TIME_LIMIT)
            return True
        except TimeoutError:
            return False
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            await process.wait()


@contextlib.asynccontextmanager
async def staged(case: Case, certificates: Certificates, ports: Iterator[int]) -> AsyncIterator[Stage]:
    with TemporaryDirectory(prefix="gauntlet-") as scratch, socket.socket() as closed:
        stage = Stage(case, Path(scratch), certificates.authority)
        with contextlib.closing(stage.server) as server:
            closed.bind((HOSTS["other"], next(ports)))  # bound but not listening, so nobody else can take it
            stage.places["closed"] = "{}:{}".format(*closed.getsockname())
            for name, host in HOSTS.items():
                stage.places[name] = await server.listen(host, next(ports))
            for name, tls in certificates.servers.items():
                stage.places[name] = await server.listen(TLS_HOST, next(ports), tls)
            server.routes = {stage.url(name): route for name, route in case.routes.items()}
            for name, content in case.files.items():
                path = Path(stage.places["folder"], name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(stage.fill(content), "utf-8")
            yield stage


async def perform(
    cases: Sequence[Case], act: Callable[[Stage], Awaitable[Result]], jobs: int
) -> AsyncIterator[tuple[Case, Result]]:
    """Stage each case for `act`, some at a time, and yield the results in the order of the cases."""
    slots = asyncio.Semaphore(jobs)

    async def one(case: Case, ports: Iterator[int]) -> Result:
        async with slots, staged(case, certificates, ports) as stage:
            return await act(stage)

    with TemporaryDirectory(prefix="gauntlet-") as folder:
        certificates = make_certificates(Path(folder))
        tasks = [
            asyncio.create_task(one(case, itertools.count(FIRST_PORT + number * PORTS_PER_CASE)))
            for number, case in enumerate(cases)
        ]
        for case, task in zip(cases, tasks, strict=True):
            yield case, await task
