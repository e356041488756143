"""Crawls a site or a folder, tells the truth about every link in it, and shows its structure."""

from typing import TYPE_CHECKING

from linkspider.public import public_name
from linkspider.version import __version__

if TYPE_CHECKING:
    from linkspider.api import Result, crawl, load
    from linkspider.checks.check import check
    from linkspider.errors import (
        LinkspiderError,
        LoginError,
        OptionError,
        OutageError,
        OutputError,
        PluginError,
        StartError,
        StoreError,
    )
    from linkspider.extractors.document import Document
    from linkspider.extractors.extractor import extractor
    from linkspider.finding import Finding
    from linkspider.reports.analysis import Analysis
    from linkspider.reports.report import report
    from linkspider.site.page import Link, Page
    from linkspider.site.site import Site

__all__ = [
    "Analysis",
    "Document",
    "Finding",
    "Link",
    "LinkspiderError",
    "LoginError",
    "OptionError",
    "OutageError",
    "OutputError",
    "Page",
    "PluginError",
    "Result",
    "Site",
    "StartError",
    "StoreError",
    "__version__",
    "check",
    "crawl",
    "extractor",
    "load",
    "report",
]

__getattr__ = public_name
