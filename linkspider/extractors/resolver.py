"""From an href to the URL that a browser would request."""

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote_from_bytes

from linkspider.util import urls

MAX_DATA_URL = 100  # a longer one is an embedded file, of no use in a report
_CACHED_URLS = 16_000
_CACHED_FOLDERS = 8

_PLAIN_FRAGMENT_RE = re.compile(r"[!#-;=?-_a-~]*")
# An href that means the same as a part of its page's URL, followed by `rest`.
_SIMPLE_RE = re.compile(
    r"(?:(?P<absolute>(?=https?://))|(?P<root>/)(?![/\\])|(?P<up>(?:\.\./)++)|(?=[^:/?\\]++(?!:)))(?P<rest>[^\0- @]*+)"
)
_NON_ASCII_RE = re.compile(r"[^\0-\x7f]+")


class Resolver:
    """Resolves the links of one document. Credentials are taken out of them and kept by origin."""

    def __init__(self, base: str, encoding: str) -> None:
        self.credentials: dict[str, str] = {}
        self._base = base.partition("#")[0]
        self._encoding = "utf-8" if encoding.startswith("utf") else encoding
        self._folder = urls.folder(base)
        self._is_simple = base.startswith(urls.FETCHED_SCHEMES) and "@" not in self._folder
        self._known = _known_in(self._folder, self._encoding)
        if len(self._known) > _CACHED_URLS // _CACHED_FOLDERS:
            self._known.clear()

    def resolve_all(self, hrefs: Iterable[str]) -> list[str]:
        known, resolve = self._known.get, self.resolve
        return [known(href) or resolve(href) for href in hrefs]

    def resolve(self, href: str) -> str:
        """The absolute URL, or the text as written if it is no URL."""
        head, hash_, fragment = href.partition("#")
        if not hash_ or _PLAIN_FRAGMENT_RE.fullmatch(fragment):
            if not head and "@" not in self._base:
                return self._base + href
            if url := self._known.get(head) or self._resolve_simple(head):
                return f"{url}#{fragment}" if hash_ else url
        return self._parse(href) or urls.redact_invalid_url(href)

    def _resolve_simple(self, href: str) -> str | None:
        """Pages in different folders name a URL by different hrefs, and this way it is parsed only once."""
        found = self._is_simple and (href.isascii() or self._encoding == "utf-8") and _SIMPLE_RE.fullmatch(href)
        if not found:
            return None
        absolute, root, up, rest = found.groups()
        start = self._folder if absolute is None else ""
        if root or up:
            above = start.count("/") - 3
            start = start.rsplit("/", 1 + (above if root else min(len(up) // 3, above)))[0] + "/"
        if url := _parse_absolute(start + rest):
            self._known[href] = url
        return url

    def _parse(self, href: str) -> str | None:
        if self._encoding != "utf-8" and not href.isascii():
            href = self._encode_query(href)
        url = urls.resolve(self._base, href)
        if url is None:
            return None
        if url.startswith("data:") and len(url) > MAX_DATA_URL:
            return url[:MAX_DATA_URL].partition("#")[0] + "..."
        if "@" in url:
            url, credentials = urls.split_credentials(url)
            if credentials:
                self.credentials[urls.origin(url)] = credentials
        return url

    def _encode_query(self, href: str) -> str:
        """A browser sends the query in the page's own encoding."""
        head, hash_, fragment = href.partition("#")
        path, mark, query = head.partition("?")
        query = _NON_ASCII_RE.sub(
            lambda run: quote_from_bytes(run[0].encode(self._encoding, "xmlcharrefreplace")), query
        )
        return f"{path}{mark}{query}{hash_}{fragment}"


@lru_cache(_CACHED_FOLDERS)
def _known_in(folder: str, encoding: str) -> dict[str, str]:
    """The URL of each href. Pages of one folder repeat each other's links: in the JDK's documentation, 19 in 20."""
    return {}


@lru_cache(_CACHED_URLS)
def _parse_absolute(url: str) -> str | None:
    return urls.resolve("about:blank", url)
