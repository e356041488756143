"""The files of a commit, and the sites that they belong to. Paths are as git gives them, from the current folder."""

import os
import subprocess
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PurePosixPath

from linkspider.errors import OptionError
from linkspider.extractors.markdown.formats import markdown_type
from linkspider.heuristics.files import INDEX_FILES
from linkspider.util.subprocesses import git_program


class ChangedFiles:
    def __init__(self, files: Iterable[str]) -> None:
        self.files = set(map(as_in_git, files))
        if missing := sorted(file for file in self.files if not os.path.lexists(file)):
            raise OptionError(f"there is no file {missing[0]}")
        self.tracked = _git("ls-files")
        # pre-commit names no deleted file. It sets these variables before a push, and for --from-ref.
        first, last = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
        commits = ["--end-of-options", f"{first}...{last}"] if first and last else ["--cached"]
        self.deleted = _git("diff", "--name-only", "--relative", "--no-renames", "--diff-filter=D", *commits)

    @cached_property
    def untracked(self) -> set[str]:
        """Not those that git ignores."""
        return _git("ls-files", "--others", "--exclude-standard") - self.files

    @cached_property
    def removed(self) -> set[str]:
        """The deleted files, and the folders that go with them. Both may still be on disk."""
        return (self.deleted | _folders_of(self.deleted)) - self.tracked - _folders_of(self.tracked)

    def markdown_sites(self) -> list[list[str]]:
        """The starts of each crawl. Every file is one, since any may link to a changed one."""
        names = sorted(filter(markdown_type, self.tracked | self.files))
        starts = [f"./{name}" for name in names if os.path.isfile(name) and not os.path.islink(name)]
        return [starts] if starts and (self.files or self.deleted) else []

    def html_sites(self) -> list[list[str]]:
        """A file's site is the highest folder above it that has an index file."""
        homes = (PurePosixPath(file) for file in self.tracked | self.files)
        tops = {home.parent for home in homes if home.name in INDEX_FILES}
        above = (tops.intersection(PurePosixPath(file).parents) for file in self.files | self.deleted)
        return [[f"./{top}/"] for top in sorted({min(folders) for folders in above if folders})]


def as_in_git(path: str) -> str:
    return Path(os.path.relpath(path)).as_posix()


def _folders_of(files: Iterable[str]) -> set[str]:
    return {str(folder) for file in files for folder in PurePosixPath(file).parents}


def _git(command: str, *arguments: str) -> set[str]:
    try:
        done = subprocess.run([git_program(), command, "-z", *arguments], capture_output=True, stdin=subprocess.DEVNULL)
    except OSError as error:
        raise OptionError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        raise OptionError(f"git {command}: {os.fsdecode(done.stderr).strip()}")
    return {os.fsdecode(path) for path in done.stdout.split(b"\0") if path}
