"""What a repository's links leave to a generator's build, and what fails there in a theme or a template."""

import os
from collections.abc import Iterator

from linkspider.checks.check import check
from linkspider.finding import Finding
from linkspider.model.enums import Reason, Severity
from linkspider.model.verdict import BY_REASON
from linkspider.site.page import Page
from linkspider.site.site import Site
from linkspider.util.grouping import group_by
from linkspider.util.text import and_more, pluralise


def needs_build_rows(site: Site) -> Iterator[Finding]:
    """For the check `unverified`: one for each project. A link that is fine until it is built fails no run."""
    for project, count in site.need_build.most_common():
        links = pluralise(count, "link")
        url, advice = site.run.folder_url, BY_REASON[Reason.NEEDS_BUILD].advice
        if not project:
            detail = f"only a build can decide {links} in files that are written for a site generator"
        elif project.build:
            url, detail = project.source_urls[0], f"{links} in files that {project.generator}'s build has no page for"
            advice = "Nothing, if these files are drafts or parts of other pages."
        else:
            url = project.source_urls[0]
            detail = f"only {project.generator}'s build can decide {links}: {project.command}"
            advice = "Run that command."
            if project.output:
                advice += " This one checks the build too, while that is newer than its sources."
        yield Finding(url, detail, Severity.WARNING, advice=advice, reason=Reason.NEEDS_BUILD, informational=True)


def _has_build(site: Site, page: Page | None) -> bool:
    return any(project.build for project in site.run.projects)


@check("build", order=1, needs=(), can_confirm_fix=_has_build)
def build(site: Site) -> Iterator[Finding]:
    for (project, url), found in group_by(site.faults_of_builds, lambda each: (each[0], each[1].url)).items():
        assert project.build
        first = found[0][1]
        place = f"{first.file}:{first.line}" if first.line else first.file
        yield Finding(
            f"build:{url}",
            f"in {project.generator}'s build: {first.detail}" + (place and f"; in {place}{and_more(len(found) - 1)}"),
            Severity.ERROR,
            advice=f"See {os.path.join(project.build.reports, 'report.html')}.",
            reason=first.reason,
            file=first.file,
            line=first.line,
        )
