"""A process that reads documents for the crawl. It imports nothing of Scrapy, so it starts at once."""

import gc
import signal
import sys

from msgspec import msgpack

from linkspider.extractors import Reader
from linkspider.extractors.document import Document

LENGTH_BYTES = 4


def framed(message: object) -> bytes:
    encoded = msgpack.encode(message)
    return len(encoded).to_bytes(LENGTH_BYTES) + encoded


def main(keep_text: bool, deadline: int) -> None:
    """Answers each message on standard input, in order, until that is closed."""
    gc.set_threshold(50_000)
    reader = Reader(keep_text=keep_text)
    source, sink = sys.stdin.buffer, sys.stdout.buffer
    while (length := int.from_bytes(source.read(LENGTH_BYTES))) and len(head := source.read(length)) == length:
        links, url, content_type, size, refresh = msgpack.decode(head)
        if len(body := source.read(size)) < size:
            return
        signal.alarm(deadline)  # which ends the process, even within the parser's own code
        reading = reader.read(Document(url, content_type, body, refresh), links)
        signal.alarm(0)
        try:
            sink.write(framed(reading))
            sink.flush()
        except BrokenPipeError:
            sys.exit()
