"""One run, from its options to its files: everything about it that does not need Scrapy."""

import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from linkspider import __version__
from linkspider.checks.verdicts import explain
from linkspider.errors import StartError, StoreError
from linkspider.extractors import Reader
from linkspider.job import conclusion, output
from linkspider.job.conclusion import Parts
from linkspider.job.folders import inventory
from linkspider.job.previous import Previous
from linkspider.job.resume import reads_alike, resume_or_create
from linkspider.job.starts import Starts, find_starts
from linkspider.options import Options
from linkspider.reports import Results
from linkspider.site import Page, Site
from linkspider.site.walk import Walk
from linkspider.store import FINISHED, UNFINISHED, Store
from linkspider.store.record import Run


class Job:
    def __init__(self, options: Options, parts: Parts, starts: Starts, store: Store) -> None:
        self.options = options
        self.parts = parts
        self.store = store
        self.out = store.path.parent
        self.folder = starts.folder
        self.credentials = starts.credentials  # by origin; links can add to them
        self.wants_sitemaps = options.depth is None and any(check.name == "sitemap" for check in parts.checks)
        self.notices: list[str] = []
        self.failure: BaseException | None = None
        self.concludes = True  # False where another process makes the reports
        self._began = time.monotonic() - store.record.run.seconds
        self._walk: Walk | None = None
        self._resources = ExitStack()

    @classmethod
    def open(cls, options: Options) -> Self:
        """Checks everything that can be checked before a request, and takes the output folder."""
        parts = Parts.chosen_by(options)
        starts = find_starts(options)
        out = Path(options.out or Path("reports", starts.name))
        run = Run(options.of_role("crawl", "report"), starts.urls, time.time(), __version__)
        run.logs_in = options.logs_in or bool(starts.credentials)
        run.keeps_text = any(check.needs_text for check in parts.checks)
        run.extractors = [extractor.name for extractor in parts.extractors]
        run.local = starts.folder.url if starts.folder else ""
        run.files = inventory(starts.folder, options, str(out if options.out else out.parent))
        run.has_inventory = bool(run.files)
        with ExitStack() as resources:
            resources.enter_context(output.locked(out))
            store, notice = resume_or_create(out / UNFINISHED, run, options.fresh)
            job = cls(options, parts, starts, store)
            job.notices += [notice] * bool(notice)
            job._resources = resources.pop_all()
        return job

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.parts.extractors, self.store.record.run.keeps_text)

    @cached_property
    def previous(self) -> Previous | None:
        run = self.store.record.run
        if not self.options.fresh and not run.extractors:  # a user's extractor may have changed since
            with suppress(StoreError):
                earlier = Store.open(self.out / FINISHED)
                self._resources.callback(earlier.close)
                if reads_alike(earlier.record.run, run) and run.options["render"] == "never":
                    return Previous(earlier, self.store.record, self.options.trust_offsite)
        return None

    def finish(self, walk: Walk) -> None:
        """The crawl has every answer that it needs."""
        self._walk = walk
        self.store.record.run.finished = True
        if not any(start.final.answer.succeeded and not start.final.answer.error for start in walk.starts):
            start = self.site.starts[0]
            self.store.discard()
            raise StartError(_why_unread(self.site, start))

    def save(self) -> None:
        self.store.record.run.seconds = time.monotonic() - self._began
        self.store.commit(everything=True)
        self.store.save_run()

    def reload(self) -> None:
        """Takes up what another process has stored."""
        self.store.close()
        self.store = Store.open(self.store.path)

    @cached_property
    def site(self) -> Site:
        return Site(self.store, self._walk)

    @cached_property
    def results(self) -> Results:
        results = conclusion.examine(self.site, self.options, self.parts, self.out)
        results.notices += self.notices
        return results

    def write_reports(self) -> None:
        conclusion.write(self.results, self.parts.reports, self.out)
        if self.store.record.run.finished:
            self.store.publish()

    def close(self) -> None:
        self._resources.close()

    def __getstate__(self) -> dict[str, Any]:
        """What a process needs that only crawls (see api.py)."""
        return vars(self) | {
            "options": replace(self.options, plugins=(), file_url=None),
            "parts": Parts(self.parts.extractors, [], []),
            "concludes": False,
            "_resources": ExitStack(),
        }


def _why_unread(site: Site, start: Page) -> str:
    advice = {"robots": "; robots=false overrides that", "login": "; see the options auth, cookies and login_url"}
    others = f", nor any of the other {len(site.starts) - 1} starts" * (len(site.starts) > 1)
    return f"cannot read {start.url}{others}: {explain(start, start.verdict)}{advice.get(start.verdict.reason, '')}"
