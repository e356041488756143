"""The generated sites whose sources lie in a crawled folder. The names are stored."""

from collections.abc import Iterable

from msgspec import Struct

from linkspider.heuristics.generators import is_for_github
from linkspider.model.enums import Reason


class BuildFault(Struct):
    """One place where a link is written that fails in the build."""

    url: str  # in the build, as it is shown
    reason: Reason
    detail: str
    file: str
    line: int | None
    source: str = ""  # the URL of that file in the repository, if the link was found there
    target: str = ""  # and what the link comes to from there
    href: str = ""


class Build(Struct):
    """What came of checking a build."""

    reports: str  # their folder
    sources: list[str]  # the URLs of the files that it has pages for
    faults: list[BuildFault]


class Project(Struct, eq=False):
    """One site that a generator builds. Its URLs are those of folders, and end with a slash."""

    generator: str
    command: str  # for a shell in the crawl's current folder: it builds the site, and checks that
    source_urls: list[str]
    output_url: str
    sources: list[str]  # the paths of the same
    output: str  # empty if the browser makes the pages
    config: str
    shares_anchors: bool = False  # for these three, see heuristics/generators.py
    finds_from_top: bool = False
    borrows_pages: bool = False
    build: Build | None = None


def project_of(url: str, projects: Iterable[Project]) -> Project | None:
    """The nearest that has the file among its sources."""
    nearest, length = None, 0
    for project in projects:
        for folder in project.source_urls:
            if len(folder) > length and url.startswith(folder):
                nearest, length = project, len(folder)
        if project.output_url and len(project.output_url) > length and url.startswith(project.output_url):
            nearest, length = None, len(project.output_url)
    return nearest


def is_source(url: str, projects: Iterable[Project]) -> bool:
    """For a file of a repository."""
    return project_of(url, projects) is not None and not is_for_github(url)
