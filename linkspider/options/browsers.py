"""The option `browser`. A server's URL is a secret but for its host: Playwright's own token is the path."""

import re
from typing import Any
from urllib.parse import urlsplit

from linkspider.options import parsers
from linkspider.util import urls

_ADDRESS_RE = re.compile(r"\w\w:/|^[^/\\]+:\d")  # a scheme, or a host and port; not a drive letter
_SEPARATOR_RE = re.compile(r"[,;]*\s[\s,;]*|[,;]+(?=wss?://|$)", re.IGNORECASE)


def browser_list(value: Any) -> tuple[str, ...]:
    """One program, or the URLs of Playwright servers."""
    given = parsers.secret_lines(value)
    if not any(map(_ADDRESS_RE.search, given)):
        if len(given) > 1:
            raise ValueError("expected one program, or the URLs of Playwright servers")
        return tuple(map(parsers.location, given))
    servers = [word for text in given for word in _SEPARATOR_RE.split(text) if word]
    return tuple(_server_url(typed, number) for number, typed in enumerate(servers, 1))


def is_server(browser: str) -> bool:
    return browser.startswith(("ws://", "wss://"))


def server_name(url: str) -> str:
    """All of the URL that may be shown."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def _server_url(typed: str, number: int) -> str:
    url = urls.resolve(typed, typed)
    if not url or not is_server(url):
        raise ValueError(f"entry {number} is not the URL of a Playwright server, such as ws://host:3000/ or wss://...")
    return url
