"""From a site to findings and files. A crawl ends with this, and `linkspider report` is only this."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from linkspider import plugins
from linkspider.checks import run_checks
from linkspider.errors import OptionError
from linkspider.job.output import staging
from linkspider.options import REPORT_OPTIONS, Options, read
from linkspider.plugins import Check, Extractor, Plugin, Report
from linkspider.reports import Results, write_reports
from linkspider.reports.outcome import check_fail_on
from linkspider.reports.summary import write_summary
from linkspider.site import Site
from linkspider.store import Store


@dataclass
class Parts:
    """The plug-ins that a run uses."""

    extractors: list[Extractor]
    checks: list[Check]
    reports: list[Report]

    @classmethod
    def chosen_by(cls, options: Options) -> Self:
        """A user's own checks and reports run without being named, unless a check says that it is no default."""
        added = plugins.added(options.plugins)
        checks, reports = all_of(Check, added), all_of(Report, added)
        own = [part.name for part in added if isinstance(part, Report) and options.reports == Options.reports]
        check_fail_on(options.fail_on, [check.name for check in checks])
        return cls(
            [part for part in added if isinstance(part, Extractor)],
            plugins.choose("checks", options.checks, checks),
            plugins.choose("reports", [*options.reports, *own], reports),
        )


def all_of(kind: type[Plugin], added: Iterable[object]) -> list[Plugin]:
    package = "linkspider.checks" if kind is Check else "linkspider.reports"
    return plugins.built_in(package, kind) + [part for part in added if isinstance(part, kind)]


def examine(site: Site, options: Options, parts: Parts, out: Path) -> Results:
    findings, failures = run_checks(site, parts.checks)
    return Results(site, options, out, findings, [check.name for check in parts.checks], errors=failures)


def write(results: Results, reports: Iterable[Report], out: Path) -> None:
    with staging(out) as stage:
        results.files = write_reports(results, reports, stage)
        write_summary(results, stage)


def reopen(folder: Path, given: dict[str, Any]) -> tuple[Results, Parts]:
    """The results of a stored crawl, with the options given in place of the stored ones."""
    changes = read(given)
    if fixed := [name for name in changes if name not in REPORT_OPTIONS]:
        raise OptionError(f"{fixed[0]} cannot be changed without a new crawl")
    site = Site(Store.open_folder(folder))
    options = replace(site.options, **changes)
    parts = Parts.chosen_by(options)
    out = Path(options.out) if options.out else site.store.path.parent
    return examine(site, options, parts, out), parts
