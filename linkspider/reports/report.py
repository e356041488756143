"""The plug-in type that writes files, and the loop that runs each."""

import errno
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from linkspider.errors import describe_error
from linkspider.plugins import Plugin, plugin_name
from linkspider.reports.analysis import Analysis
from linkspider.util.paths import file_names

Write = Callable[[Analysis, Path], None]


@dataclass(frozen=True)
class Report(Plugin):
    """A named function that writes files. Several reports can share a name."""

    write: Write


def report(name: str) -> Callable[[Write], Report]:
    """Makes a plug-in of a function that is given the analysis and a folder, and writes files into that folder."""
    name = plugin_name(name)
    return lambda function: Report(name, function)


def write_reports(analysis: Analysis, reports: Iterable[Report], folder: Path) -> list[str]:
    """Returns the names of the files. A report that fails is named in `analysis.errors`, and leaves none."""
    written: list[str] = []
    for report in reports:
        try:
            report.write(analysis, folder)
        except Exception as error:
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            analysis.errors.append(f"The report {report.name} failed: {describe_error(error)}")
            for name in set(file_names(folder)) - set(written):
                (folder / name).unlink()
        written = file_names(folder)
    return written
