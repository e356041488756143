"""An HTTP/1.1 server on raw sockets: it sees requests byte for byte and misbehaves to order."""

import asyncio
import contextlib
import ssl
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from http.client import responses
from typing import Literal


@dataclass(frozen=True)
class Request:
    method: str
    target: str  # as sent, one character for each byte
    headers: Mapping[str, str]  # names in lower case
    earlier: int  # how many requests for this URL came before
    age: float  # seconds since the first of them


@dataclass(frozen=True)
class Reply:
    body: str | bytes = ""  # text has its placeholders filled, then is encoded and packed
    status: int = 200
    type: str = "text/html; charset=utf-8"
    headers: Sequence[str] = ()  # whole lines, one character for each byte
    encoding: str = "utf-8"
    pack: Callable[[bytes], bytes] = bytes
    delay: float = 0
    fault: Literal["silence", "cut", "endless"] | None = None

    def payload(self, fill: Callable[[str], str] = str) -> bytes:
        return self.pack(fill(self.body).encode(self.encoding) if isinstance(self.body, str) else self.body)


Route = Reply | Callable[[Request], Reply]

NOT_FOUND = Reply("<!doctype html><title>Not found</title><h1>Not found</h1>", 404)


def matches(pattern: str, url: str) -> bool:
    """Exact comparison, except that a final * stands for any ending."""
    return url.startswith(pattern[:-1]) if pattern.endswith("*") else url == pattern


class Server:
    """Answers on any number of origins from one table of absolute URLs, and logs what is asked."""

    def __init__(self, fill: Callable[[str], str]) -> None:
        self.routes: dict[str, Route] = {}  # the first match wins
        self.log: list[str] = []
        self._fill = fill
        self._times: dict[str, list[float]] = {}
        self._listeners: list[asyncio.Server] = []
        self._clients: set[asyncio.StreamWriter] = set()

    async def listen(self, host: str, port: int, tls: ssl.SSLContext | None = None) -> str:
        """Open the port and return its host:port."""
        listener = await asyncio.start_server(self._serve, host, port, ssl=tls, backlog=1024)
        self._listeners.append(listener)
        return f"{host}:{port}"

    def close(self) -> None:
        for listener in self._listeners:
            listener.close()
        for client in self._clients:
            client.transport.abort()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._clients.add(writer)
        scheme = "https" if writer.get_extra_info("sslcontext") else "http"
        host, port = writer.get_extra_info("sockname")
        with contextlib.suppress(OSError, EOFError, asyncio.LimitOverrunError, asyncio.CancelledError):
            head = await reader.readuntil(b"\r\n\r\n")
            method, reply = self._answer(f"{scheme}://{host}:{port}", head.decode("latin-1"))
            await asyncio.sleep(reply.delay)
            if reply.fault == "silence":
                await reader.read()
            elif reply.fault != "cut":
                await self._send(writer, reply, with_body=method != "HEAD")
        writer.close()
        self._clients.discard(writer)

    def _answer(self, origin: str, head: str) -> tuple[str, Reply]:
        first, *lines = head.removesuffix("\r\n\r\n").split("\r\n")
        method, _, rest = first.partition(" ")
        target = rest.rpartition(" ")[0]
        url = origin + target
        self.log.append(url)
        times = self._times.setdefault(url, [])
        times.append(time.monotonic())
        request = Request(method, target, _fields(lines), len(times) - 1, times[-1] - times[0])
        route = next((route for pattern, route in self.routes.items() if matches(pattern, url)), NOT_FOUND)
        return method, route if isinstance(route, Reply) else route(request)

    async def _send(self, writer: asyncio.StreamWriter, reply: Reply, with_body: bool) -> None:
        body = reply.payload(self._fill)
        endless = reply.fault == "endless"
        lines = [
            f"HTTP/1.1 {reply.status} {responses.get(reply.status, 'Unknown')}",
            f"Content-Type: {reply.type}",
            "Connection: close",
            *map(self._fill, reply.headers),
        ]
        if not endless and not _fields(reply.headers).keys() & {"content-length", "transfer-encoding"}:
            lines.append(f"Content-Length: {len(body)}")
        writer.write("\r\n".join([*lines, "", ""]).encode("latin-1") + (body if with_body else b""))
        await writer.drain()
        while endless and with_body:
            await asyncio.sleep(0.02)
            writer.write(body)
            await writer.drain()


def _fields(lines: Iterable[str]) -> dict[str, str]:
    return {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
