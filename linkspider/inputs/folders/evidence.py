"""What a sample of pages says about the URLs of a folder, if that is taken as the site's root."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from urllib.parse import unquote

from linkspider.heuristics.files import INDEX_FILES
from linkspider.inputs.folders.folder import Folder, web_url
from linkspider.inputs.folders.sample import SamplePage, head_of, sitemap_urls
from linkspider.site.files import PLACEHOLDER_ORIGIN, url_of
from linkspider.util import urls
from linkspider.util.grouping import group_by

_HOST_RE = re.compile(r"[\w-]+(\.[\w-]+)+")
_NOT_RELATIVE_RE = re.compile(r"/|[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_ABSOLUTE_RE = re.compile("https?://", re.IGNORECASE)
_INNER = PLACEHOLDER_ORIGIN + "-/"  # from here, a link that climbs out of the folder can be seen to do so
_MAX_SUB_PATH = 6  # folders


class Evidence:
    """Each conclusion takes a majority, so a few wrong links neither sway it nor get hidden by it.

    A "path" is a URL's path within the folder, and a "file" is a file's: `guide/` and `guide/index.html`.
    """

    def __init__(self, folder: Folder, pages: list[SamplePage], base_url: str) -> None:
        self.folder = folder
        self._pages = {folder.relative(page.path): page for page in pages}
        self._files: dict[str, str] = {}  # by path
        self.url, self.url_source = (base_url, "") if base_url else self._public_url()

    @cached_property
    def working_links(self) -> int:
        """None works for a page that the folder does not serve, as behind a symbolic link that leaves it."""
        return sum(bool(self._file(path)) for path in self._link_paths) if any(map(self._find, self._pages)) else 0

    @property
    def has_clean_urls(self) -> bool:
        """Whether links leave out .html more often than they give it."""
        paths = {*self._link_paths, *self._declared_paths}
        clean = sum(self._file(path) == unquote(path) + ".html" for path in paths)
        return clean > sum(path.endswith(".html") and bool(self._file(path)) for path in paths)

    @property
    def has_bare_folders(self) -> bool:
        """Whether the site says that the URL of guide/index.html is /guide."""
        paths = [path for path in self._declared_paths if path and self._file(path).endswith("/index.html")]
        return sum(not path.endswith(("/", "/index.html")) for path in paths) > len(paths) / 2

    def _public_url(self) -> tuple[str, str]:
        """Also what says so."""
        by_links = self._votes(self._root_relative)
        sub_path, votes = _best(by_links)
        if votes < 2 or votes <= len(self._root_relative - {sub_path}) / 2:
            sub_path = ""
        for source, url in self._named_urls():
            # The canonical links of an old version's docs name the latest version, and its own links do not.
            if url and (not sub_path or by_links[PLACEHOLDER_ORIGIN + urls.path(url)[1:]] >= votes):
                return url, source
        return (sub_path, "its links") if sub_path not in ("", PLACEHOLDER_ORIGIN) else (PLACEHOLDER_ORIGIN, "")

    def _named_urls(self) -> Iterator[tuple[str, str]]:
        yield "its canonical links", self._by_own_urls(lambda page: page.canonical)
        votes = Counter(base for url in self._listed for base, path in _splits(url) if self._file(path))
        base, count = _best(votes)
        yield "its sitemap", base if count > len(self._listed) / 2 else ""
        if path := self._find("CNAME"):
            host = head_of(path).decode("utf-8-sig", "replace").strip()
            yield "CNAME", web_url(f"https://{host}/") if _HOST_RE.fullmatch(host) else ""
        yield "its og:url", self._by_own_urls(lambda page: page.og_url)
        yield "its links", self._by_absolute_links()

    def _by_absolute_links(self) -> str:
        """For a site that reaches its own files by whole URLs, as Pelican's do. A link to a mirror is outnumbered."""
        votes: Counter[str] = Counter()
        for file, page in self._pages.items():
            hrefs = group_by(page.hrefs, lambda href: bool(_ABSOLUTE_RE.match(href)))
            whole = [web_url(href) for href in hrefs.get(True, [])]
            base, count = _best(self._votes(whole))
            local = sum(bool(self._file(path)) for path in self._paths(file, hrefs.get(False, []), PLACEHOLDER_ORIGIN))
            if count > max(1, local, sum(url.startswith(base) for url in whole) / 2):
                votes[base] += 1
        base, count = _best(votes)
        return base if count > len(self._pages) / 2 else ""

    def _by_own_urls(self, own_url: Callable[[SamplePage], str]) -> str:
        named = {file: web_url(own_url(page)) for file, page in self._pages.items() if file != "404.html"}
        base, _ = _best(
            Counter(base for file in named for base, path in _splits(named[file]) if self._file(path) == file)
        )
        # The further pages of a list name its first page, and still agree on where the site is.
        agreeing = sum((url + "/").startswith(base) for url in named.values())
        return base if agreeing > len(named) / 2 else ""

    def _votes(self, links: Iterable[str]) -> Counter[str]:
        """For each URL of the folder, how many links would find a file. A link to the top would find one under any."""
        splits = (split for url in links for split in _splits(url))
        return Counter(base for base, path in splits if path not in ("", *INDEX_FILES) and self._file(path))

    @cached_property
    def _root_relative(self) -> set[str]:
        hrefs = {href for page in self._pages.values() for href in page.hrefs if href.startswith("/")}
        resolved = (urls.resolve(PLACEHOLDER_ORIGIN, href) or "" for href in hrefs)
        return {url for url in resolved if url.startswith(PLACEHOLDER_ORIGIN) and url != PLACEHOLDER_ORIGIN}

    @cached_property
    def _listed(self) -> list[str]:
        return [web_url(url) for url in sitemap_urls(self.folder)]

    @cached_property
    def _link_paths(self) -> set[str]:
        return {path for file, page in self._pages.items() for path in self._paths(file, page.hrefs, self.url)}

    @cached_property
    def _declared_paths(self) -> set[str]:
        """Those that the site gives as its pages' own, on whatever host."""
        declared = [*(web_url(page.canonical) for page in self._pages.values()), *self._listed]
        return set(self._paths("", (urls.path(url) for url in declared if url), self.url))

    def _paths(self, file: str, hrefs: Iterable[str], folder_url: str) -> Iterator[str]:
        """Of those links of a page that stay within the folder."""
        page = url_of(_INNER + file)
        for href in hrefs:
            base, top = (folder_url, folder_url) if _NOT_RELATIVE_RE.match(href) else (page, _INNER)
            if (url := urls.resolve(base, href)) and url.startswith(top):
                yield url[len(top) :]

    def _file(self, path: str) -> str:
        """The file that some host would serve for a path, if any."""
        if path not in self._files:
            name = unquote(path)
            is_folder = not name or name.endswith("/")
            files = (
                [name + index for index in INDEX_FILES] if is_folder else [name, f"{name}/index.html", f"{name}.html"]
            )
            self._files[path] = next(filter(self._find, files), "")
        return self._files[path]

    def _find(self, file: str) -> str | None:
        return self.folder.find(PLACEHOLDER_ORIGIN + file)


def _splits(url: str) -> Iterator[tuple[str, str]]:
    """Each way to see a URL as a folder's URL and a path within it."""
    parts = urls.path(url).split("/") if url else []
    for count in range(1, min(len(parts), _MAX_SUB_PATH + 2)):
        yield urls.origin(url) + "/".join([*parts[:count], ""]), "/".join(parts[count:])


def _best(votes: Counter[str]) -> tuple[str, int]:
    """Of equals, the shortest URL."""
    return min(votes.items(), key=lambda item: (-item[1], len(item[0]), item[0]), default=("", 0))
