"""Which of a site's findings a commit must answer for."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import unquote

from linkspider.cli.commit.changes import ChangedFiles, as_in_git
from linkspider.finding import Finding
from linkspider.heuristics.files import INDEX_FILES
from linkspider.heuristics.pages import is_readme
from linkspider.model.enums import Reason, Severity
from linkspider.reports.analysis import Analysis
from linkspider.site.page import Page
from linkspider.site.site import Site


def about_changes(analysis: Analysis, changes: ChangedFiles) -> Analysis:
    """With only the faults in a changed file, and those of links to a changed or deleted one."""
    site = analysis.site
    changed = {page for page in site.sources if _file_of(site, page) in changes.files}
    targets = set(_link_paths(changes))
    findings = []
    for finding in analysis.findings:
        if _path_of(site, finding.url) in targets:
            findings.append(finding)
        elif sources := [page for page in finding.sources if page in changed]:
            findings.append(replace(finding, sources=sources))
    return replace(analysis, findings=[*findings, *_left_out(site, changed, changes)])


def _left_out(site: Site, changed: set[Page], changes: ChangedFiles) -> Iterator[Finding]:
    """Links that work here, and will work in no other clone."""
    for target in site.link_counts:
        page = site.page_of(target).final
        path = _file_of(site, page) or _path_of(site, page.url)
        if page.result.succeeded and (path in changes.removed or path in changes.untracked):
            pages = site.sources if path in changes.removed else filter(changed.__contains__, site.sources)
            if sources := [source for source in pages if target in source.result.links.target_ids]:
                yield Finding(
                    site.urls[target],
                    f"git does not track {path}",
                    Severity.ERROR,
                    sources,
                    advice="Add it to the commit, or remove the link.",
                    reason=Reason.NOT_FOUND,
                    targets=[target],
                    check="broken",
                )


def _link_paths(changes: ChangedFiles) -> Iterator[str]:
    """Each way in which a link can name one of the files."""
    for file in changes.files | changes.removed:
        path = PurePosixPath(file)
        yield from (file, file.removesuffix(".html"))
        if path.name in INDEX_FILES or is_readme(path.name):
            yield str(path.parent)


def _file_of(site: Site, page: Page) -> str:
    path = site.file_of(page)
    return as_in_git(path) if path else ""


def _path_of(site: Site, url: str) -> str:
    """Whether or not a file is there."""
    if not url.startswith(site.run.folder_url):
        return ""
    path = url.removeprefix(site.run.folder_url).partition("#")[0].partition("?")[0]
    return os.path.normpath(f"{as_in_git(site.run.folder)}/{unquote(path)}").replace(os.sep, "/")
