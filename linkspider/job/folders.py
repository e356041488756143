"""Local folders: which files they hold, and under which URLs."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self
from urllib.parse import unquote

from linkspider import plugins, urls
from linkspider.errors import OptionError, PluginError, StartError
from linkspider.options import Options
from linkspider.site.files import FOLDERLESS_URL as FOLDERLESS_URL
from linkspider.site.files import INDEX_FILES, is_page, url_of

MAX_FILES = 5_000_000

_UNDECODED = re.compile("[\udc80-\udcff]").search  # bytes that are not UTF-8, which no report could hold


class Folder:
    """A folder under a URL. Names are matched against its listings, so letter case is exact and `..` finds nothing."""

    def __init__(self, root: str, url: str, whole: bool = True) -> None:
        self.root = root
        self.url = url
        self.whole = whole  # the folder itself is to be checked, and not just some files in it
        self._name = unquote(url)
        self._real_root = os.path.join(os.path.realpath(root), "")
        self._listings: dict[str, dict[str, bool]] = {}

    @classmethod
    def around(cls, paths: list[str], url: str) -> Self:
        """The folder that holds all these files and folders."""
        folders = [os.path.abspath(path if os.path.isdir(path) else os.path.dirname(path) or ".") for path in paths]
        root = os.path.commonpath(folders)
        whole = any(os.path.abspath(path) == root for path in paths)
        return cls(root if os.path.isabs(paths[0]) else os.path.relpath(root), url, whole)

    def serves(self, url: str) -> bool:
        return url.startswith((self.url, FOLDERLESS_URL)) or url.partition("?")[0] == self.url[:-1]

    def find(self, name: str) -> str | None:
        """The path of the file that a name (see site/files.py) stands for."""
        if not name.startswith(self._name):
            return None
        path, is_folder = self.root, True
        for part in name[len(self._name) :].split("/"):
            if not is_folder or part not in (listing := self._list(path)):
                return None
            path, is_folder = os.path.normpath(os.path.join(path, part)), listing[part]
        return None if is_folder else path

    def files(self, leave_out: str = "") -> Iterator[tuple[str, str]]:
        """The name and path of each file but the hidden ones and those in the folder `leave_out`."""
        stack = [(self.root, self._name, [self._real_root[:-1], os.path.realpath(leave_out) if leave_out else ""])]
        count = 0
        while stack:
            folder, name, above = stack.pop()
            prefix = "" if folder == "." else os.path.join(folder, "")
            for part, is_folder in self._list(folder).items():
                if part.startswith("."):
                    continue
                if not is_folder:
                    if (count := count + 1) > MAX_FILES:
                        raise StartError(f"{self.root} holds more than {MAX_FILES:,} files")
                    yield name + part, prefix + part
                elif (real := os.path.realpath(prefix + part)) not in above:  # a symbolic link can lead back up
                    stack.append((prefix + part, f"{name}{part}/", [*above, real]))

    def start_urls(self, path: str) -> list[str]:
        relative = Path(os.path.relpath(path, self.root)).as_posix()
        if not os.path.isdir(path):
            return [url_of(self._name + relative)]
        name = self._name if relative == "." else f"{self._name}{relative}/"
        if any(self.find(name + index) for index in INDEX_FILES):
            return [url_of(name)]
        pages = sorted(url_of(file) for file, _ in self.files() if file.startswith(name) and is_page(file))
        if not pages:
            raise StartError(f"there is no HTML file in {path}")
        return pages  # without an index file, any page may be the way in

    def _list(self, folder: str) -> dict[str, bool]:
        """Whether each entry is a folder. What a symbolic link puts outside the root is not there."""
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            try:
                with os.scandir(folder) as entries:
                    for entry in entries:
                        inside = not entry.is_symlink() or (os.path.realpath(entry) + os.sep).startswith(
                            self._real_root
                        )
                        if inside and not _UNDECODED(entry.name) and (entry.is_dir() or entry.is_file()):
                            listing[entry.name] = entry.is_dir()
            except OSError:
                pass  # as for a web server, what cannot be listed is not found
        return self._listings[folder]


def inventory(folder: Folder | None, options: Options, out: str) -> dict[str, str]:
    """The path of each of the site's files, by name: those of the start's folder, and those that `folders` maps."""
    found = dict(folder.files(out)) if folder and folder.whole else {}
    file_url = plugins.imported(options.file_url) if isinstance(options.file_url, str) else options.file_url
    if file_url and not options.folders:
        raise OptionError("file_url needs folders, which says where the files are")
    for entry in options.folders:
        root, _, url = entry.partition("=")
        root, url = os.path.expanduser(root.strip()), url.strip()
        if not os.path.isdir(root):
            raise OptionError(f"folders: there is no folder {root}")
        base = urls.resolve("about:blank", url.removesuffix("/") + "/") or ""
        if not file_url and not base.startswith("http"):
            raise OptionError(f"folders: expected {root}=URL, with the http or https URL at which it is served")
        files = Folder(root, urls.split_credentials(base)[0] or FOLDERLESS_URL).files(out)
        found.update(_mapped(files, file_url) if file_url else files)
    return found


def _mapped(files: Iterator[tuple[str, str]], file_url: Callable[[Path], str | None]) -> Iterator[tuple[str, str]]:
    for _, path in files:
        try:
            if given := file_url(Path(path)):
                if not (url := urls.resolve("about:blank", given)) or not url.startswith("http"):
                    raise ValueError(f"{given!r} is not an http or https URL")
                name = unquote(urls.split_credentials(url)[0])
                yield name + INDEX_FILES[0] * name.endswith("/"), path
        except Exception as error:
            raise PluginError(f"file_url failed on {path}: {plugins.describe(error)}") from error
