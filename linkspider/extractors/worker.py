"""A process that reads documents for the crawl. It imports nothing of Scrapy, so it starts at once."""

import faulthandler
import gc
import os
import socket
from contextlib import suppress
from io import BufferedRWPair

from msgspec import msgpack

from linkspider.extractors.document import Document
from linkspider.extractors.parser import DocumentParser

LENGTH_BYTES = 4
READY = b"+"  # the replies follow this


def framed(message: object) -> bytes:
    encoded = msgpack.encode(message)
    return len(encoded).to_bytes(LENGTH_BYTES) + encoded


def main(handle: int) -> None:
    """Answers each message on the inherited socket, in order, until that is closed."""
    gc.set_threshold(50_000)
    with suppress(ConnectionError), socket.socket(fileno=handle) as connection, connection.makefile("rwb") as stream:
        connection.sendall(READY)
        _serve(stream)


def _serve(stream: BufferedRWPair) -> None:
    parsers = {keep_text: DocumentParser(keep_text=keep_text) for keep_text in (False, True)}
    nowhere = os.open(os.devnull, os.O_WRONLY)
    while (length := int.from_bytes(stream.read(LENGTH_BYTES))) and len(head := stream.read(length)) == length:
        links, keep_text, deadline, size, url, content_type, *more = msgpack.decode(head)
        if len(body := stream.read(size)) < size:
            return
        if deadline:  # this ends the process on any system, even within the parser's own code
            faulthandler.dump_traceback_later(deadline, exit=True, file=nowhere)
        parsed = parsers[keep_text].parse(Document(url, content_type, body, *more), links)
        faulthandler.cancel_dump_traceback_later()
        stream.write(framed(parsed))
        stream.flush()
