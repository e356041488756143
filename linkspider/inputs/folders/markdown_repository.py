"""A folder of Markdown, served as GitHub shows a repository."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from linkspider.errors import StartError
from linkspider.extractors.document import MARKDOWN_TYPE
from linkspider.extractors.markdown.climbing import is_above_root
from linkspider.extractors.markdown.link_targets import FOLDER_TYPE, SOURCE_TYPE
from linkspider.extractors.plain_text import TEXT_TYPE
from linkspider.extractors.repository import markup_type
from linkspider.heuristics.files import is_binary
from linkspider.heuristics.hosts import is_github_wiki
from linkspider.heuristics.pages import is_readme
from linkspider.inputs.folders.folder import MAX_FILES, Folder, FolderEntry
from linkspider.inputs.folders.ignored_files import IgnoreFiles, ignored_by_git
from linkspider.options.options import Options
from linkspider.site.files import url_of
from linkspider.util import urls

MAX_SOURCE_BYTES = 5 * 2**20  # the lines of a larger file are not counted
MAX_LISTED = 50_000  # files, beside those that are to be checked


class Shown(NamedTuple):
    """The file that a URL shows. For a folder, that is its README, if it has one."""

    name: str = ""  # see site/files.py
    path: str = ""
    media_type: str = ""  # empty if the file is not read


class MarkdownRepository(Folder):
    """Each of its files and folders has a page, and what git ignores is not there."""

    def __init__(self, root: str, starts: list[str], is_in_git: bool) -> None:
        super().__init__(root)
        ignored = ignored_by_git(self.root) if is_in_git else None
        # Without git, a file that matches a pattern may be tracked all the same: it is not read, but links to it work.
        self._ignore_files = IgnoreFiles(self.root)
        self._has_git = ignored is not None
        self._ignored = ignored or set()
        for start in starts:  # what the user names is wanted
            parts = self.relative(start).split("/")
            named = (os.path.join(self.root, *parts[:end]) for end in range(len(parts) + 1))
            self._ignored.difference_update(map(os.path.normpath, named))
        self._starts = {os.path.normpath(os.path.join(self.root, self.relative(start))) for start in starts}
        self._foreign: set[str] = set()
        self._files: dict[str, list[tuple[str, str]]] = {}

    def files(self, part: str = "") -> Iterator[tuple[str, str]]:
        """With hidden files, such as those in .github, but not symbolic links, which GitHub does not follow."""
        if part not in self._files:
            self._files[part] = list(self._walk(part))
        return iter(self._files[part])

    def all_names(self) -> list[str]:
        """Empty if there are too many to list for a suggestion's sake, as in a home folder."""
        names = [name for name, _ in islice(self._walk(""), MAX_LISTED + 1)]
        return names if len(names) <= MAX_LISTED else []

    def start_urls(self, path: str) -> list[str]:
        """Every Markdown file is one, since GitHub lists them all. The README comes first."""
        if not os.path.isdir(path):
            return super().start_urls(path)
        names = [name for name, _ in self.files(self.part_of(path)) if markup_type(name)]
        if not names:
            raise StartError(f"there is no Markdown or reStructuredText file in {path}")
        return list(map(url_of, sorted(names, key=lambda name: (name.count("/"), not is_readme(name), name))))

    def look_up(self, url: str) -> Shown | None:
        parts = [part for part in unquote(urls.path(url)).split("/") if part]
        if not (entry := self._entry_at(parts)):
            return self._wiki_pages.get(_wiki_name(parts[-1])) if self.is_wiki and not is_above_root(url) else None
        path, is_folder = entry
        if not is_folder:
            return Shown(self._name + "/".join(parts), path, markup_type(path) or self._other_type(path))
        for name, (inner, is_folder) in self.entries(path).items():
            if is_readme(name) and not is_folder:
                return Shown(self._name + "/".join([*parts, name]), inner, FOLDER_TYPE)
        return Shown()

    @cached_property
    def is_wiki(self) -> bool:
        return is_github_wiki(os.path.basename(os.path.abspath(self.root)), self.entries(self.root).keys())

    @cached_property
    def _wiki_pages(self) -> dict[str, Shown]:
        """A link finds a page by its name alone, whichever folder holds it."""
        pages = (Shown(name, path, FOLDER_TYPE) for name, path in self.files() if markup_type(name) == MARKDOWN_TYPE)
        return {_wiki_name(PurePosixPath(page.name).stem): page for page in pages}

    def would_ignore(self, url: str) -> bool:
        """Whether a .gitignore matches the file, or a folder above it. It need not exist."""
        *folders, name = unquote(urls.path(url))[1:].split("/")
        above = ""
        for folder in folders:
            if folder == ".." or self._ignore_files.ignores(above, f"{folder}/"):
                return folder != ".."
            above += f"{folder}/"
        return self._ignore_files.ignores(above, name)

    def _other_type(self, path: str) -> str:
        if path in self._starts:
            return TEXT_TYPE
        try:
            return "" if is_binary(path) or os.path.getsize(path) > MAX_SOURCE_BYTES else SOURCE_TYPE
        except OSError:  # it has gone since it was listed
            return ""

    def _entry_at(self, parts: list[str]) -> FolderEntry | None:
        """A Mac may keep é as two characters on disk, and git then commits it as one."""
        entry: FolderEntry | None = self.root, True
        for part in parts:
            listing = self.entries(entry[0]) if entry and entry[1] else {}
            entry = listing.get(part) or listing.get(unicodedata.normalize("NFD", part))
        return entry

    def _walk(self, part: str) -> Iterator[tuple[str, str]]:
        stack, count = [part], 0
        while stack:
            part = stack.pop()
            folder = os.path.normpath(os.path.join(self.root, part))
            prefix = "" if folder == "." else os.path.join(folder, "")
            for name, (path, is_folder) in self.entries(folder).items():
                if path != prefix + name:
                    continue
                if not self._has_git and self._ignore_files.ignores(part, f"{name}/" if is_folder else name):
                    continue
                if not is_folder:
                    if (count := count + 1) > MAX_FILES:
                        raise StartError(f"{self.root} holds more than {MAX_FILES:,} files")
                    yield self._name + part + name, path
                elif name != "node_modules" and not self.holds_reports(path) and not self._is_foreign(path):
                    stack.append(f"{part}{name}/")

    def _is_foreign(self, folder: str) -> bool:
        """A submodule or a virtual environment. Listing the folder finds that out, with no further system call."""
        self.entries(folder)
        return folder in self._foreign

    def _visible(self, found: Iterable[os.DirEntry[str]]) -> list[os.DirEntry[str]]:
        kept = super()._visible(found)
        if marks := [each for each in kept if each.name in (".git", "pyvenv.cfg")]:
            self._foreign.add(os.path.normpath(os.path.dirname(marks[0].path)))
            kept = [each for each in kept if each.name != ".git"]
        return [each for each in kept if os.path.normpath(each.path) not in self._ignored] if self._ignored else kept


def _wiki_name(name: str) -> str:
    return name.casefold().replace(" ", "-")


def repository_options(options: Options) -> Options:
    """Only the files that are given are checked, each link of theirs is looked up, and there are no scripts to run."""
    return replace(options, depth=options.depth or 0, variants="all", render="never")
