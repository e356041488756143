"""Shares the work after a large crawl with forked processes, which have the whole site without its being copied."""

import os
import pickle
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from linkspider.reports.analysis import Analysis
from linkspider.reports.report import Report
from linkspider.site.site import Site

LINKS = range(20_000, 3_000_000)  # fewer are quicker than a fork; with more, the child's copy takes too much memory
MAX_PAGES = 50_000  # a child copies the memory of each page that it reads
MIN_ITEMS = 50  # for `map`

Item = TypeVar("Item")
Result = TypeVar("Result")


class Forks(AbstractContextManager["Forks"]):
    """Work is done in this process where forking is not safe or not worth it, and again here if a child fails."""

    def __init__(self, site: Site, out: Path, owns_process: bool) -> None:
        is_worth_it = site.link_counts.total() in LINKS and len(site.pages) <= MAX_PAGES
        self._is_enabled = owns_process and sys.platform == "linux" and is_worth_it
        self._out = out
        self._cleanup = ExitStack()

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def start_writing(self, reports: list[Report], files: tuple[str, ...], analysis: Analysis) -> list[Report]:
        """The same reports. Those that write `files` now come last, and only wait for the child."""
        forked = [report for report in reports if report.site_file in files]
        if not self._is_enabled or not forked:
            return reports
        scratch = self._out / f".linkspider-forked-{files[0]}"
        shutil.rmtree(scratch, ignore_errors=True)
        self._cleanup.callback(shutil.rmtree, scratch, ignore_errors=True)

        def write() -> None:
            scratch.mkdir()
            for report in forked:
                report.write(analysis, scratch)

        def collect(report: Report, analysis: Analysis, folder: Path) -> None:
            if succeeded():
                (scratch / report.site_file).replace(folder / report.site_file)
            else:
                shutil.rmtree(scratch, ignore_errors=True)
                report.write(analysis, folder)  # and so raises its error here

        succeeded = self._fork(write, niceness=10)  # the parent has more to do
        others = [report for report in reports if report not in forked]
        return others + [replace(report, write=partial(collect, report)) for report in forked]

    def map(self, function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """A child takes every second item."""
        if not self._is_enabled or len(items) < MIN_ITEMS:
            return list(map(function, items))
        ours, theirs = items[::2], items[1::2]
        file = Path(self._cleanup.enter_context(TemporaryDirectory()), "results")
        succeeded = self._fork(lambda: file.write_bytes(pickle.dumps(list(map(function, theirs)))))
        results: list[Any] = [None] * len(items)
        results[::2] = map(function, ours)
        results[1::2] = pickle.loads(file.read_bytes()) if succeeded() else map(function, theirs)
        return results

    def _fork(self, work: Callable[[], object], niceness: int = 0) -> Callable[[], bool]:
        """What it returns waits for the child, and tells whether that has done the work."""
        if sys.platform == "win32":
            raise NotImplementedError
        try:
            child = os.fork()
        except OSError:  # the system allows no more processes
            return lambda: False
        if not child:
            try:
                os.closerange(3, 65_536)  # the folder's lock must not outlive the run
                os.nice(niceness)
                work()
                os._exit(0)
            finally:
                os._exit(1)
        succeeded = cache(lambda: os.waitpid(child, 0)[1] == 0)
        self._cleanup.callback(succeeded)
        return succeeded
