"""Which origins get the secrets."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

from ada_url import URL

from linkspider.util import urls

if TYPE_CHECKING:
    from tldextract.tldextract import ExtractResult


def host_of(url: str) -> str:
    return URL(url).hostname.strip("[]")


class CredentialScope:
    """The start URLs' origins, plus their www and https variants if a start URL itself redirects there."""

    def __init__(self, starts: Iterable[str]) -> None:
        self._start_hops = {url.partition("#")[0] for url in starts}
        self._start_origins = {urls.origin(url): urls.origin(url) for url in self._start_hops}
        hosts = {host_of(origin).removeprefix("www.") for origin in self._start_origins}
        self.hosts = hosts | {f"www.{host}" for host in hosts}  # all that the site's cookies can be for
        self._suffixes = {_last_two_labels(host) for host in hosts}

    def __contains__(self, url: str) -> bool:
        return urls.origin(url) in self._start_origins

    def start_origin_of(self, url: str) -> str | None:
        """The origin of the start that gives this URL its right to the secrets."""
        return self._start_origins.get(urls.origin(url))

    def note_redirect(self, url: str, location: str) -> None:
        if url in self._start_hops and (location in self or is_same_site(url, location)):
            self._start_hops.add(location.partition("#")[0])
            self._start_origins.setdefault(urls.origin(location), self._start_origins[urls.origin(url)])

    def shares_cookie_domain(self, url: str) -> bool:
        """Whether it is not the site's, and yet might get its cookies: they ignore ports, and can cover subdomains."""
        if url in self:
            return False
        host = host_of(url)
        if _last_two_labels(host.removeprefix("www.")) not in self._suffixes:
            return False  # most hosts end here, so the Public Suffix List is seldom loaded
        if any(f".{host}".endswith(f".{own}") for own in self.hosts):
            return True
        return _registrable_domain(host) in map(_registrable_domain, self.hosts)


def is_same_site(url: str, other: str) -> bool:
    """Whether `other` is the same server with or without www, or with https in place of http."""
    try:
        one, two = URL(url), URL(other)
    except ValueError:
        return False
    is_upgrade = (one.protocol, two.protocol) == ("http:", "https:")
    is_same_host = one.hostname.removeprefix("www.") == two.hostname.removeprefix("www.")
    return is_same_host and (is_upgrade or (one.protocol, one.port) == (two.protocol, two.port))


def _last_two_labels(host: str) -> str:
    return ".".join(host.split(".")[-2:])


@cache
def _registrable_domain(host: str) -> str:
    """example.co.uk for shop.example.co.uk. Under a suffix that is not listed, the last two labels."""
    parts = _domain_splitter()(host)
    return f"{parts.domain}.{parts.suffix}" if parts.domain and parts.suffix else _last_two_labels(host)


@cache
def _domain_splitter() -> Callable[[str], "ExtractResult"]:
    from tldextract import TLDExtract  # slow to import

    return TLDExtract(suffix_list_urls=(), cache_dir=None)  # only its bundled list: no download, and no file written
