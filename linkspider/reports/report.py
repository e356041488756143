"""The plug-in type that writes files."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from linkspider.plugins import Plugin, plugin_name
from linkspider.reports.analysis import Analysis

Write = Callable[[Analysis, Path], None]


@dataclass(frozen=True)
class Report(Plugin):
    """A named function that writes files. Several reports can share a name."""

    write: Write


def report(name: str) -> Callable[[Write], Report]:
    """Makes a plug-in of a function that is given the analysis and a folder, and writes files into that folder."""
    name = plugin_name(name)
    return lambda function: Report(name, function)
