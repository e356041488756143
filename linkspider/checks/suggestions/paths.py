"""The existing URL that a missing one was meant to be."""

from functools import cached_property
from itertools import chain, filterfalse
from urllib.parse import unquote

from linkspider.checks.suggestions.spelling import Spellings
from linkspider.heuristics.files import IMAGE_ENDINGS, INDEX_FILES, INDEX_STEMS, PAGE_ENDINGS, SOURCE_ENDINGS
from linkspider.heuristics.pages import is_edition
from linkspider.model.enums import VerdictName
from linkspider.site import files
from linkspider.site.page_identity import normalised_url
from linkspider.site.site import Site
from linkspider.util import urls
from linkspider.util.grouping import group_by

MAX_STRAY_FOLDERS = 2


class Paths:
    """The site's URLs that work, without their queries, and those of its files."""

    def __init__(self, site: Site) -> None:
        working = [page for page in site.pages if page.internal and page.verdict.name == VerdictName.OK]
        self._urls = dict.fromkeys(page.url.partition("?")[0] for page in working)
        unreached = filterfalse(site.reached_files.__contains__, site.run.files)
        self._urls.update(dict.fromkeys(map(files.url_of, chain(unreached, site.run.repository_files))))
        self._spellings = Spellings(self._urls, _normalise)
        self._knows_all = site.run.has_inventory or bool(site.run.repository_files) or site.options.depth is None

    def respelled(self, url: str) -> str:
        """The URL that differs only in letter case, extension or trailing slash."""
        return "" if url in self._urls else _the_only(self._spellings.same(url))

    def fix_typo(self, url: str) -> str:
        """The same, or else the URL that is one letter away."""
        return "" if url in self._urls else _the_only(self._spellings.closest(url))

    def moved(self, url: str) -> str:
        """The only file of that name, in another folder."""
        name = _name(url)
        if not self._knows_all or url in self._urls or "#" in url or not name or name in INDEX_FILES:
            return ""
        if not (found := _the_only(self._by_name.get(name, []))) or urls.origin(found) != urls.origin(url):
            return ""
        here, there = _folders(url), _folders(found)
        # Folders side by side, such as those of two products, each have their own file of a name.
        are_siblings = len(here) == len(there) and here[:-1] == there[:-1] and _parent(url) in self._parents
        # An unrelated long path, such as a path on the author's disk, shares the name by chance.
        are_far_apart = len(set(here) - set(there)) > MAX_STRAY_FOLDERS and not set(there) <= set(here)
        return "" if are_siblings or are_far_apart or any(map(is_edition, set(here) ^ set(there))) else found

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return group_by(self._urls, _name)

    @cached_property
    def _parents(self) -> set[str]:
        return {*map(_parent, self._urls), *map(urls.folder, self._urls)}


def _normalise(url: str) -> str:
    url = unquote(url).casefold().rstrip(" .,/")
    stem, _, ending = url.rpartition(".")
    if f".{ending}" in (*PAGE_ENDINGS, *SOURCE_ENDINGS):
        url = stem.rpartition("/")[0] if stem.endswith(INDEX_STEMS) else stem
        stem, _, ending = url.rpartition(".")
    return f"{stem}.image" if f".{ending}" in IMAGE_ENDINGS else url


def _name(url: str) -> str:
    folder, _, name = url.rstrip("/").rpartition("/")
    return "" if folder.endswith(":/") else name


def _parent(url: str) -> str:
    return urls.folder(url.rstrip("/"))


def _folders(url: str) -> list[str]:
    return urls.path(url).rstrip("/").split("/")[1:-1]


def _the_only(found: list[str]) -> str:
    """Several spellings of one page's address count as one."""
    return min(found, key=len) if 0 < len(found) <= 4 and len(set(map(normalised_url, found))) == 1 else ""
