"""What counts as the site, and which URLs are left alone."""

from collections.abc import Iterable

from ada_url import check_url

from linkspider.heuristics.actions import acts_for_anyone, acts_when_logged_in
from linkspider.heuristics.hosts import HIDDEN_MAIL_PATH, is_example, is_share_button
from linkspider.heuristics.logins import says_logout
from linkspider.model.enums import Reason
from linkspider.options.options import Options
from linkspider.options.url_patterns import UrlPattern
from linkspider.site.files import PLACEHOLDER_ORIGIN
from linkspider.site.walk.views import Views
from linkspider.store.crawl_data import RunInfo
from linkspider.util import urls

MAX_URL_LENGTH = 16_384  # twice what common servers accept


class Scope:
    """`final_urls` are where the starts led. The origins of the redirects on the way there are the site's too."""

    def __init__(self, options: Options, final_urls: Iterable[str], redirect_urls: Iterable[str], run: RunInfo) -> None:
        self._options = options
        self._include = [UrlPattern(pattern) for pattern in options.include]
        self._exclude = [UrlPattern(pattern) for pattern in options.exclude]
        self._logs_in = run.logs_in
        self.views = Views(options.views, self.root_of)
        # What stands beside a folder on its public host is not in the folder, and takes the network to check.
        self._folders_host = (
            urls.origin(run.folder_url) + "/"
            if run.folder_url and not run.folder_url.startswith(PLACEHOLDER_ORIGIN)
            else None
        )
        self._folder_url = run.folder_url
        self.is_published_folder = bool(self._folders_host) or run.is_markdown
        self._origins = {urls.origin(url) for url in redirect_urls}
        roots = {urls.folder(url) if options.scope == "folder" else urls.origin(url) + "/" for url in final_urls}
        self.roots: list[str] = []
        self._folders: dict[str, tuple[str, ...]] = {}
        for root in sorted(roots):
            if not (self.roots and root.startswith(self.roots[-1])):
                self.roots.append(root)
                self._folders[urls.origin(root)] = (*self._folders.get(urls.origin(root), ()), root)
        if not run.folder_url:  # a folder is served under one origin, and its twins are somewhere on the network
            self._add_twins()
        hosts = {urls.host(root).removeprefix("www.") for root in self.roots} if options.scope == "domain" else set()
        self._domains = tuple(f".{host}" for host in hosts)

    def _add_twins(self) -> None:
        for origin in sorted(self._origins):
            twins = twin_origins(origin)
            self._origins.update(twins)
            paths = [urls.path(root) for root in self.roots if urls.origin(root) == origin]
            for twin in twins:
                self._folders[twin] = (*self._folders.get(twin, ()), *(twin + path for path in paths))

    def is_internal(self, url: str) -> bool:
        """Whether the site's own server answers for the URL."""
        return urls.origin(url) in self._origins or self._in_domain(url)

    def contains(self, url: str) -> bool:
        """Whether the URL is within the part of the server that is taken as the site."""
        return url.startswith(self._folders.get(urls.origin(url), ())) or self._in_domain(url)

    def reads(self, url: str) -> bool:
        return self._options.offsite == "follow" or self.contains(url)

    def root_of(self, url: str) -> str:
        origin = urls.origin(url)
        return next((root for root in self._folders.get(origin, ()) if url.startswith(root)), origin + "/")

    def reason_to_skip(self, url: str) -> Reason:
        """Why the URL gets no request, if it gets none."""
        internal = self.is_internal(url)
        if not internal and (reason := unfetchable(url)):
            return reason
        if not internal and (reason := self._reason_to_skip_offsite(url)):
            return reason
        if self._exclude and any(pattern.search(url) for pattern in self._exclude):
            return Reason.EXCLUDED
        if self._options.offsite == "skip" and (not internal or self._is_outside_folder(url)):
            return Reason.OFFSITE
        if len(url) > MAX_URL_LENGTH:
            return Reason.TRAP
        if HIDDEN_MAIL_PATH in url:
            return Reason.SCHEME
        if internal and self._include and not self.includes(url):
            return Reason.EXCLUDED
        if internal and self._logs_in:
            if says_logout(url[len(urls.origin(url)) :]):
                return Reason.EXCLUDED
            if acts_when_logged_in(url) or self.views.unknown_pattern(url):
                return Reason.ACTION
        return Reason.ACTION if acts_for_anyone(url) else Reason.NONE

    def includes(self, url: str) -> bool:
        """Whether a pattern of the option `include` matches."""
        return any(pattern.search(url) for pattern in self._include)

    def _reason_to_skip_offsite(self, url: str) -> Reason:
        """A tutorial's address is not meant to work. A share button differs on each page and tells nothing."""
        if is_example(url) or (self.is_published_folder and urls.is_localhost(url)):
            return Reason.EXAMPLE
        return Reason.ACTION if is_share_button(url) else Reason.NONE

    def _is_outside_folder(self, url: str) -> bool:
        is_on_host = bool(self._folders_host and url.startswith(self._folders_host))
        return is_on_host and not urls.is_in_folder(url, self._folder_url)

    def _in_domain(self, url: str) -> bool:
        return (
            bool(self._domains)
            and url.startswith(("http://", "https://"))
            and (f".{urls.host(url)}".endswith(self._domains) and check_url(url))
        )


def twin_origins(origin: str) -> list[str]:
    """The same host by http and https, with and without www. With a port of its own, the scheme stays."""
    scheme, _, address = origin.partition("://")
    if scheme not in ("http", "https"):
        return []
    host = urls.host(origin)
    schemes = ["http", "https"] if address == host else [scheme]
    bare = address.removeprefix("www.")
    addresses = [bare, f"www.{bare}"] if "." in host and not urls.is_ip_address(origin) else [address]
    return [twin for scheme in schemes for address in addresses if (twin := f"{scheme}://{address}") != origin]


def unfetchable(url: str) -> Reason:
    if not check_url(url):
        return Reason.INVALID_URL
    return Reason.NONE if url.startswith(urls.FETCHED_SCHEMES) else Reason.SCHEME
