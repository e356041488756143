"""Where on the new site an old URL is tried."""

from collections.abc import Collection, Container

from linkspider.migration.old_list import ANY_ORIGIN
from linkspider.migration.old_site import OldSite
from linkspider.site.files import PLACEHOLDER_ORIGIN
from linkspider.site.walk.scope import Scope
from linkspider.util import urls


class UrlMap:
    """At the same path of the new site, unless its own host is the site or is one of `redirecting_origins`."""

    def __init__(
        self,
        old: OldSite,
        scope: Scope,
        known: Container[str],
        redirecting_origins: Collection[str],
        preview: tuple[str, str] | None,
    ) -> None:
        """`known` holds the URLs that work on the new site."""
        self._scope = scope
        self._preview = preview
        self._redirecting = redirecting_origins
        self._origin = urls.origin(scope.roots[0])
        self._old_origins = {urls.origin(entry.url) for entry in old.urls}
        # A folder without a public URL is at / here, wherever it is published.
        self._prefix = _folder_prefix(old, known) if scope.roots[0].startswith(PLACEHOLDER_ORIGIN) else "/"

    def tried_at(self, url: str) -> str:
        url = self._on_preview(url)
        if self._scope.is_internal(url) or urls.origin(url) in self._redirecting:
            return url
        if url.startswith(PLACEHOLDER_ORIGIN):
            return self._scope.roots[0] + url.removeprefix(PLACEHOLDER_ORIGIN)
        return self._on_site(url)

    def spellings_of(self, expected: str) -> list[str]:
        """The one to propose comes first. It may be written for the live site, while a copy is tested."""
        expected = self._on_preview(expected)
        if self._scope.is_internal(expected):
            return [expected]
        origin = urls.origin(expected)
        if origin == ANY_ORIGIN or origin in self._old_origins:
            return [self._on_site(expected), expected]
        return [expected, self._on_site(expected)]

    def _on_preview(self, url: str) -> str:
        if not self._preview:
            return url
        return urls.rebased(url.replace(ANY_ORIGIN, urls.origin(self._preview[0]), 1), *self._preview)

    def _on_site(self, url: str) -> str:
        rest = url.removeprefix(urls.origin(url))
        return f"{self._origin}/{rest.removeprefix(self._prefix) if rest.startswith(self._prefix) else rest[1:]}"


def _folder_prefix(old: OldSite, known: Container[str]) -> str:
    """The old crawl's root. For a list: of the folders that all its URLs are in, the one under which most are found."""
    if len(old.roots) == 1:
        return urls.path(old.roots[0])
    paths = [urls.path(entry.url) for entry in old.urls]
    folders = [paths[0][: end + 1] for end, character in enumerate(paths[0]) if character == "/"]
    prefixes = [folder for folder in folders if all(path.startswith(folder) for path in paths)]

    def found(prefix: str) -> int:
        return sum(PLACEHOLDER_ORIGIN + path.removeprefix(prefix) in known for path in paths)

    return max(prefixes, key=found)
