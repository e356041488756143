"""The folders around a start, as far as its repository goes."""

import os
from collections.abc import Iterator
from pathlib import Path

from linkspider.errors import OptionError
from linkspider.util.paths import relative_if_possible


def is_repository(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))  # a file, in a worktree or a submodule


def folders_above(folder: str) -> Iterator[str]:
    """The nearest first, and none above a repository. They are relative if `folder` is."""
    for parent in Path(os.path.abspath(folder)).parents:
        if is_repository(folder):
            return
        folder = str(parent) if os.path.isabs(folder) else os.path.relpath(parent)
        yield folder


def common_folder(paths: list[str]) -> str:
    folders = [os.path.abspath(path if os.path.isdir(path) else os.path.dirname(path)) for path in paths]
    try:
        common = os.path.commonpath(folders)
    except ValueError:
        raise OptionError("start: the files and folders of one run must be on one drive") from None
    return common if os.path.isabs(paths[0]) else relative_if_possible(common)


def given_root(root: str, inner: str) -> str:
    if not os.path.isdir(root):
        raise OptionError(f"root: there is no folder {root}")
    whole_root, whole_inner = (os.path.normcase(os.path.join(os.path.abspath(path), "")) for path in (root, inner))
    if not whole_inner.startswith(whole_root):
        raise OptionError(f"root: {root} does not hold all the starts")
    return os.path.normpath(root)


def holds_any(folder: str, names: tuple[str, ...]) -> bool:
    return any(os.path.isfile(os.path.join(folder, name)) for name in names)
