"""What a person at a terminal, or reading a log, is told."""

import os
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from typing import TextIO

from linkspider.checks import Finding
from linkspider.reports import Results
from linkspider.site import Site

PROBLEMS_SHOWN = 20
SOURCES_SHOWN = 3
MAX_LINE = 400

_COLOURS = {"broken": "31", "unreachable": "38;5;208", "redirect": "32", "error": "31", "warning": "33", "dim": "2"}
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Text from a site, with nothing in it that a terminal or a CI log would act on."""
    text = _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text).replace("##[", "## [")
    return text if len(text) <= MAX_LINE else text[:MAX_LINE] + "..."


class Terminal:
    """The summary goes to `stream`, the rest to standard error, and all to the log file if there is one."""

    def __init__(self, stream: TextIO | None = None, log_file: str | None = None) -> None:
        self._stream = stream or sys.stdout
        self._log_file = log_file
        self.is_live = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._has_colour = self._stream.isatty() and not os.environ.get("NO_COLOR")
        self._shows_progress = False

    def progress(self, counts: str, url: str) -> None:
        line = f"{counts}  {printable(url)}"
        if self.is_live:
            self._shows_progress = True
            print(f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K", end="", file=sys.stderr, flush=True)
        else:
            self.notice(line)

    def clear_progress(self) -> None:
        if self._shows_progress:
            self._shows_progress = False
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def notice(self, line: str) -> None:
        self._print(sys.stderr, printable(line))

    def fail(self, error: BaseException) -> int:
        """Returns the exit status."""
        self.notice(f"linkspider: {error}")
        return 2

    def summarise(self, results: Results) -> None:
        for error in results.errors:
            self.notice(f"linkspider: {error}")
        if not results.options.quiet:
            self._print(self._stream, "\n".join(self._summary(results)))

    def _summary(self, results: Results) -> Iterator[str]:
        site = results.site
        open_findings = [finding for finding in results.findings if not finding.accepted]
        shown = [finding for finding in open_findings if finding.severity != "note"][:PROBLEMS_SHOWN]
        for finding in shown:
            yield from self._finding(site, finding)
        if rest := Counter(finding.check for finding in open_findings[len(shown) :]):
            counts = ", ".join(f"{count:,} {check}" for check, count in rest.items())
            yield self._paint("dim", f"{'And' if shown else 'Notes'}: {counts}") + "\n"
        roots = site.scope.roots
        yield f"Site:    {printable(', '.join(roots[:3]))}" + f" and {len(roots) - 3:,} more" * (len(roots) > 3)
        totals = [_count(len(site.html_pages), "page"), _count(len(site.pages), "URL")]
        yield f"Checked: {', '.join(totals)}, {_count(site.uses.total(), 'link')} in {site.run.seconds:.1f} s"
        verdicts = [self._paint(name, f"{count:,} {name}") for name, count in site.verdict_counts.items() if count]
        yield f"Links:   {', '.join(verdicts) or 'none'}"
        yield f"Reports: {printable(str(results.out / ('report.html' if 'report.html' in results.files else '')))}"
        yield self._outcome(results)

    def _finding(self, site: Site, finding: Finding) -> Iterator[str]:
        colour = finding.check if finding.check in _COLOURS else finding.severity
        yield f"{self._paint(colour, finding.check)}  {printable(site.short(finding.url))}"
        yield f"  - {printable(finding.detail)}"
        if finding.suggestion:
            yield f"  - try {printable(site.short(finding.suggestion))}"
        if sources := finding.sources:
            places = ", ".join(printable(site.short(page.url)) for page in sources[:SOURCES_SHOWN])
            more = f" and {len(sources) - SOURCES_SHOWN:,} more" * (len(sources) > SOURCES_SHOWN)
            yield self._paint("dim", f"  - on {places}{more}")
        yield ""

    def _outcome(self, results: Results) -> str:
        failing = _count(len(results.failing), "problem")
        if not results.site.run.finished:
            return self._paint("warning", "STOPPED: the reports are partial. The same command carries on from here.")
        partial = " The crawl stopped at max_urls, so it is not complete." * (not results.site.complete)
        if results.errors:
            return self._paint("error", f"ERROR: a part of the run failed, and it found {failing}.{partial}")
        if results.failing:
            return self._paint("error", f"FAILED: {failing} to fix.{partial}")
        return self._paint("redirect", f"PASSED: no problem fails the run.{partial}")

    def _paint(self, colour: str, text: str) -> str:
        is_painted = self._has_colour and not self._log_file and colour in _COLOURS
        return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if is_painted else text

    def _print(self, stream: TextIO, text: str) -> None:
        self.clear_progress()
        encoding = stream.encoding or "utf-8"
        print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
        if self._log_file:
            with open(self._log_file, "a", encoding="utf-8", errors="backslashreplace") as log:
                print(text, file=log)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
