"""Links in a generator's sources. One that fails on disk is broken only if it would fail with any generator."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property
from urllib.parse import unquote

from linkspider.extractors.markdown.mistyped import RAW_SCHEME
from linkspider.extractors.repository import markup_type
from linkspider.heuristics.files import IMAGE_ENDINGS, PROGRAM_ENDINGS
from linkspider.heuristics.generators import THEME_ANCHORS
from linkspider.model.enums import PageFlag, Reason
from linkspider.model.links import LinkLabel, Qualifier
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.store.projects import is_source, project_of
from linkspider.util import urls

_ALIAS_RE = re.compile(r"/(?:@/|@site/|%7B)")  # for the project's own files: Zola's, Docusaurus's, Pelican's {filename}
_FOREIGN_RE = re.compile(r"/(?:@(?!/|site/)|[~$])")  # an npm package, or ~/ of DocFX, which reaches other repositories
_LENIENT_RE = re.compile(r"%7B|^(?:(?!%23).)*%20")  # a template, or a space in a path, which MkDocs and Jekyll take
_PARTIAL_RE = re.compile(r"/_(?!index\.)")  # it is shown within other pages


def is_generated(site: Site, page: Page) -> bool:
    """Whether a generator makes a page of this file: one that is known, or one that the file is written for."""
    return bool(page.result.flags & PageFlag.FOR_GENERATOR) or is_source(page.url, site.run.projects)


class AnyGenerator:
    """What no generator can make work."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._ignored = set(site.run.ignored_urls)
        self._loose_anchors = cache(self._loose_anchors_of)

    def breaks(self, source: Page, target: int, label: LinkLabel) -> bool:
        """For a link that fails on disk."""
        page, reason, url = self._site.page_of(target), self._site.verdicts[target].reason, self._site.urls[target]
        if url.startswith(RAW_SCHEME):
            return not is_rst(source) and not _LENIENT_RE.search(url)
        path = urls.path(page.url)
        if page.url in self._ignored or _FOREIGN_RE.search(path):
            return False
        is_rooted = Qualifier.ROOTED in label.qualifiers or bool(_ALIAS_RE.search(path))
        if reason == Reason.MISSING_FRAGMENT:
            may_be_namesake = is_rooted and project_of(source.url, self._site.run.projects)  # such as /README.md
            return not may_be_namesake and bool(markup_type(path)) and self._lacks_anchor(source, page, url)
        if reason != Reason.NOT_FOUND:
            return False
        if markup_type(path) and not is_rooted:
            return self._files.isdisjoint(map(unquote, self._other_readings(source, page.url.partition("?")[0])))
        return self._is_nowhere(source, unquote(path).rstrip("/").rpartition("/")[2], is_rooted)

    def _is_nowhere(self, source: Page, name: str, is_rooted: bool) -> bool:
        """By the name alone: its path may begin at the page's URL, the top of the sources or the static files."""
        project = project_of(source.url, self._site.run.projects)
        if markup_type(name):
            may_be_borrowed = is_rst(source) and (not project or project.borrows_pages)
            return not may_be_borrowed and _stem(name) not in self._stems
        if is_rooted:  # a theme or another site on the host may have it
            return False
        if name.lower().endswith((*IMAGE_ENDINGS, *PROGRAM_ENDINGS)):
            return name not in self._names
        # Generators make up pages, feeds and downloads. But front matter alone does not prove that one runs.
        return not project and _stem(name) not in self._stems

    def _other_readings(self, source: Page, url: str) -> Iterator[str]:
        if url.endswith("/index.md"):  # mdBook makes it of README.md
            yield url.removesuffix("index.md") + "README.md"
        folder, project = urls.folder(source.url), project_of(source.url, self._site.run.projects)
        if url.startswith(folder) and project and project.finds_from_top:
            yield from (top + url[len(folder) :] for top in project.source_urls)

    def _lacks_anchor(self, source: Page, page: Page, url: str) -> bool:
        if not is_generated(self._site, page):
            return True
        project = project_of(page.url, self._site.run.projects)
        may_be_elsewhere = page is source and (_PARTIAL_RE.search(page.url) or (project and project.shares_anchors))
        if may_be_elsewhere or not page.result.flags & PageFlag.ALL_ANCHORS:
            return False
        fragment = unquote(url.partition("#")[2])
        return fragment.startswith("#") or _loosely(fragment) not in self._loose_anchors(page)

    def _loose_anchors_of(self, page: Page) -> set[str]:
        """MkDocs leaves out what is not ASCII, and so may leave nothing."""
        anchors = set(map(_loosely, [*self._site.anchors(page), *THEME_ANCHORS]))
        return {"", *anchors, *(_loosely(anchor.encode("ascii", "ignore").decode()) for anchor in anchors)}

    @cached_property
    def _files(self) -> set[str]:
        return {*self._site.run.files, *self._site.run.repository_files}

    @cached_property
    def _names(self) -> set[str]:
        """Of the files and the folders."""
        return {name for path in self._files for name in path.split("/")}

    @cached_property
    def _stems(self) -> set[str]:
        return set(map(_stem, self._names))


def is_rst(page: Page) -> bool:
    return page.url.lower().endswith(".rst")


def _stem(name: str) -> str:
    """What a page's URL keeps of a file's name, such as 02-Setup.en.md."""
    return _loosely(name.lstrip(".").partition(".")[0])


def _loosely(anchor: str) -> str:
    """Only its letters. Generators differ in punctuation, accents, leading digits and the numbers of repeats."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", anchor))).casefold()
