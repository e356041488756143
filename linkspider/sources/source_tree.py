"""The files in the folders that `sources` names."""

import filecmp
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from linkspider.heuristics.files import FOLDERS_WITHOUT_SOURCES
from linkspider.sources.source_file import SOURCE_TYPES, SourceFile
from linkspider.util.grouping import group_by

_INCLUDED_ENDINGS = (".txt", ".inc")  # in the markup of the file that includes them


class SourceTree:
    def __init__(self, roots: Sequence[str], build: str) -> None:
        """`build` is the site's folder, if it has one. It may lie among the sources, and is none of them."""
        self._roots = roots
        self._names = [(root, name) for root in roots for name in _names_in(root, build and os.path.realpath(build))]
        self._by_path: dict[str, SourceFile] = {}
        for root, name in self._names:
            if content_type := SOURCE_TYPES.get(os.path.splitext(name)[1].lower()):
                file = SourceFile(root, name, content_type)
                self._by_path.setdefault(os.path.abspath(file.path), file)
        self.files = list(self._by_path.values())

    def linked(self, file: SourceFile, path: str) -> SourceFile | None:
        """The source file that a link in `file` names."""
        folder = file.root if path.startswith("/") else os.path.dirname(file.path)
        return self._by_path.get(os.path.abspath(os.path.join(folder, path.lstrip("/"))))

    def with_includes(self, file: SourceFile) -> list[SourceFile]:
        """The file, and all that it includes."""
        files = [file]
        for each in files:
            for name in each.included_names:
                if (included := self._included(each, name)) and included not in files:
                    files.append(included)
        return files

    def named(self, name: str) -> list[str]:
        """The paths of the files of any type that have this name."""
        return self._paths_by_name.get(name, [])

    def original_of(self, built: str) -> str | None:
        """The file of which one in the build is a plain copy, as a stylesheet often is."""
        with suppress(OSError):
            same = [path for path in self.named(os.path.basename(built)) if filecmp.cmp(path, built, shallow=False)]
            return same[0] if len(same) == 1 else None
        return None

    @cached_property
    def links_by_file(self) -> bool:
        """Whether the generator takes a relative link as a path from the file, rather than from its page's URL."""
        hrefs = (link.span.href.partition("#")[0] for file in self.files for link in file.links)
        return any(href.endswith(tuple(SOURCE_TYPES)) and ":" not in href for href in hrefs)

    @cached_property
    def _paths_by_name(self) -> dict[str, list[str]]:
        paths = dict.fromkeys(os.path.normpath(os.path.join(root, name)) for root, name in self._names)
        return group_by(paths, os.path.basename)

    def _included(self, file: SourceFile, name: str) -> SourceFile | None:
        ending = os.path.splitext(name)[1].lower()
        content_type = file.content_type if ending in _INCLUDED_ENDINGS else SOURCE_TYPES.get(ending)
        # Generators differ in what the path is relative to. If that makes a difference, the file is not known.
        name = name.removeprefix("@site").lstrip("/")
        project = os.path.join(file.root, os.pardir)
        folders = [os.path.dirname(file.path)] if name.startswith(".") else []
        folders = folders or [os.path.dirname(file.path), file.root, project, os.curdir]
        paths = {os.path.abspath(os.path.join(folder, name)) for folder in folders}
        found = [path for path in paths if os.path.isfile(path) and self._is_in_project(path)]
        if not found:  # the configuration has a folder for snippets
            alike = map(os.path.abspath, self.named(os.path.basename(name)))
            found = [path for path in alike if Path(path).as_posix().endswith("/" + name)]
        if not content_type or len(found) != 1:
            return None
        if found[0] not in self._by_path:
            self._by_path[found[0]] = SourceFile(file.root, os.path.relpath(found[0], file.root), content_type)
        return self._by_path[found[0]]

    def _is_in_project(self, path: str) -> bool:
        """A README or a change log is usually beside the sources' folder."""
        folders = [Path.cwd(), *(Path(root).resolve().parent for root in self._roots)]
        return any(Path(path).resolve().is_relative_to(folder) for folder in folders)


def _names_in(root: str, build: str) -> Iterator[str]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(
            name
            for name in folders
            if name not in FOLDERS_WITHOUT_SOURCES and os.path.realpath(os.path.join(folder, name)) != build
        )
        # A name that is not UTF-8 has surrogates, which no report could hold.
        paths = (Path(folder, name).relative_to(root).as_posix() for name in sorted(names))
        yield from filter(str.isprintable, paths)
