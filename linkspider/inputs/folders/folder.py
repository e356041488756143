"""Local folders: which files they hold, and under which URLs."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from operator import attrgetter
from pathlib import Path
from typing import Self
from urllib.parse import unquote

from linkspider import plugins
from linkspider.errors import OptionError, PluginError, StartError, describe_error
from linkspider.heuristics.files import INDEX_FILES
from linkspider.inputs.folders.hosting.rules import Hosting
from linkspider.options.options import Options
from linkspider.site.files import PLACEHOLDER_ORIGIN, is_page, name_of, url_of
from linkspider.store.connection import FINISHED, UNFINISHED
from linkspider.util import urls

MAX_FILES = 5_000_000

_HERE = os.path.join(os.curdir, "")
_UNDECODED_RE = re.compile("[\udc80-\udcff]")  # bytes that are not UTF-8, which no report could hold
_FOLDER_AND_URL_RE = re.compile(r"(.*?)\s*(?:=\s*(\w+://.*))?", re.DOTALL)  # either may hold a = of its own


# A path, and whether it is a folder's. That of a symbolic link is its target's, so a file has one under all its names.
FolderEntry = tuple[str, bool]


class Folder:
    """A folder under a URL. Names are matched against its listings, so letter case is exact and `..` finds nothing."""

    def __init__(self, root: str, url: str = PLACEHOLDER_ORIGIN) -> None:
        self.root = os.path.normpath(root)
        self.url = url
        self.part = ""  # the sub-folder that holds the starts, such as "guide/", if that is not the root
        self.whole = True  # the starts' folder itself is to be checked, and not just some files in it
        self.hosting = Hosting()
        self.mapped: dict[str, str] = {}  # the paths of further files, by name: those of the option `folders`
        self._name = unquote(url)
        self._real_root = os.path.join(os.path.realpath(root), "")
        self._listings: dict[str, dict[str, FolderEntry]] = {}

    def at(self, url: str) -> Self:
        """The same folder under another URL. What is listed already is not listed again."""
        moved = copy(self)
        moved.url, moved._name = url, unquote(url)
        return moved

    @property
    def part_url(self) -> str:
        return url_of(self._name + self.part) if self.part else ""

    def relative(self, path: str) -> str:
        """From the root, with slashes on every system."""
        return Path(os.path.relpath(path, self.root)).as_posix()

    def part_of(self, folder: str) -> str:
        """Such as "guide/". It is empty for the root."""
        relative = self.relative(folder)
        return "" if relative == "." else f"{relative}/"

    def serves(self, url: str) -> bool:
        return urls.is_in_folder(url, self.url) or url.startswith(PLACEHOLDER_ORIGIN)

    def find(self, name: str) -> str | None:
        """The path of the file that a name (see site/files.py) stands for."""
        if name in self.mapped or not name.startswith(self._name):
            return self.mapped.get(name)
        if not (entry := self._entry_at(name[len(self._name) :].split("/"))):
            return None
        path, is_folder = entry
        return None if is_folder else path

    def files(self, part: str = "") -> Iterator[tuple[str, str]]:
        """The name and path of each file, or of each in a sub-folder, but hidden ones and those in output folders."""
        stack = [(self._name + part, [os.path.normpath(os.path.join(self.root, part))])]
        count = 0
        while stack:
            name, trail = stack.pop()
            for entry, (path, is_folder) in self.entries(trail[-1]).items():
                if entry.startswith("."):
                    continue
                if not is_folder:
                    if (count := count + 1) > MAX_FILES:
                        raise StartError(f"{self.root} holds more than {MAX_FILES:,} files")
                    yield name + entry, path
                elif path not in trail and not self.holds_reports(path):  # a symbolic link can lead back up
                    stack.append((f"{name}{entry}/", [*trail, path]))

    def start_urls(self, path: str) -> list[str]:
        if not os.path.isdir(path):
            return [url_of(self._name + self.relative(path))]
        part = self.part_of(path)
        name = self._name + part
        if any(self.find(name + index) for index in INDEX_FILES):
            return [url_of(name)]
        pages = sorted(url_of(file) for file, _ in self.files(part) if is_page(file))
        if not pages:
            raise StartError(f"there is no HTML file in {path}, and no Markdown")
        return pages  # without an index file, any page may be the way in

    def holds_reports(self, folder: str) -> bool:
        names = self.entries(folder)
        return FINISHED in names or UNFINISHED in names or (".lock" in names and "summary.json" in names)

    def entries(self, folder: str) -> dict[str, FolderEntry]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            # As for a web server, what cannot be listed is not found.
            with suppress(OSError), os.scandir(folder) as found:
                for each in sorted(self._visible(found), key=attrgetter("name")):
                    if each.is_symlink():
                        if entry := self._link_target(each.path):
                            listing[each.name] = entry
                    elif each.is_file() or each.is_dir():
                        listing[each.name] = each.path.removeprefix(_HERE), each.is_dir()
        return self._listings[folder]

    def _entry_at(self, parts: list[str]) -> FolderEntry | None:
        path, is_folder = self.root, True
        for part in parts:
            if not is_folder or part not in (listing := self.entries(path)):
                return None
            path, is_folder = listing[part]
        return path, is_folder

    def _visible(self, found: Iterable[os.DirEntry[str]]) -> list[os.DirEntry[str]]:
        return [each for each in found if each.name.isascii() or not _UNDECODED_RE.search(each.name)]

    def _link_target(self, link: str) -> FolderEntry | None:
        """What a symbolic link puts outside the root is not there."""
        real = os.path.realpath(link)
        is_folder = os.path.isdir(real)
        if not (real + os.sep).startswith(self._real_root) or not (is_folder or os.path.isfile(real)):
            return None
        path = os.path.normpath(os.path.join(self.root, real[len(self._real_root) :]))
        return None if _UNDECODED_RE.search(path) else (path, is_folder)


def inventory(folder: Folder | None, options: Options, out: str) -> dict[str, str]:
    """The path of each of the site's files, by name: those of the start's folder, and those that `folders` maps."""
    mapped = _mapped_folders(options)
    if not folder:
        return mapped
    folder.mapped = dict(mapped)
    if not folder.whole:
        return mapped
    if options.out and os.path.realpath(out) == os.path.realpath(os.path.join(folder.root, folder.part)):
        raise OptionError(f"out: {out} is the folder to check, and the reports would be mixed with its files")
    return dict(folder.files(folder.part)) | mapped


def _mapped_folders(options: Options) -> dict[str, str]:
    found: dict[str, str] = {}
    file_url = plugins.import_object(options.file_url) if isinstance(options.file_url, str) else options.file_url
    if file_url and not options.folders:
        raise OptionError("file_url needs folders, which says where the files are")
    for entry in options.folders:
        pair = _FOLDER_AND_URL_RE.fullmatch(entry)
        assert pair
        root, base = os.path.expanduser(pair[1]), web_url((pair[2] or "").removesuffix("/") + "/")
        if not base and not file_url:
            raise OptionError(f"folders: expected {root.partition('=')[0]}=URL, with its whole http or https URL")
        if not os.path.isdir(root):
            raise OptionError(f"folders: there is no folder {root}")
        files = Folder(root, base or PLACEHOLDER_ORIGIN).files()
        found.update(_mapped(files, file_url) if file_url else files)
    return found


def _mapped(files: Iterator[tuple[str, str]], file_url: Callable[[Path], str | None]) -> Iterator[tuple[str, str]]:
    for _, path in files:
        try:
            if given := file_url(Path(path)):
                if not (url := web_url(given)):
                    raise ValueError(f"{given!r} is not an http or https URL")
                yield name_of(url), path
        except Exception as error:
            raise PluginError(f"file_url failed on {path}: {describe_error(error)}") from error


def web_url(text: str) -> str:
    """The http or https URL as a browser writes it, without credentials. Empty for any other text."""
    url = urls.resolve("about:blank", text) or ""
    return urls.split_credentials(url)[0] if url.startswith(("http://", "https://")) else ""
