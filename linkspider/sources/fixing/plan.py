"""All that `linkspider fix` would change, and what it leaves."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from linkspider.finding import Finding
from linkspider.sources.fixing.digests import changed_files, link_findings
from linkspider.sources.fixing.edits import Edit, FileChange, change_file
from linkspider.sources.fixing.replacement import replacement_at
from linkspider.sources.locator import NO_SOURCE, Locator
from linkspider.sources.written import WrittenLink
from linkspider.util.grouping import group_by
from linkspider.util.paths import relative_if_possible


@dataclass
class FixPlan:
    changes: list[FileChange] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # files that have changed since the crawl
    left: list[str] = field(default_factory=list)  # a line for each suggestion that is not followed, with the reason
    likely: int = 0  # suggestions that were passed over, since they are not proved


def plan_fixes(locator: Locator, findings: Iterable[Finding], with_likely: bool) -> FixPlan:
    site = locator.site
    edits: list[Edit] = []
    obstacles = []
    likely = 0
    for finding in link_findings(findings):
        url = site.display_url(finding.url)
        if finding.obstacle:
            obstacles.append(("", f"{url}: {finding.obstacle}"))
        if not finding.suggestion:
            continue
        if finding.is_likely and not with_likely:
            likely += 1
            continue
        for location in locator.every(finding):
            new = replacement_at(locator, finding, location)
            if location.link and not new.obstacle:
                edits.append(Edit(location.link, new))
            else:
                place = location.place or site.display_url(location.url)
                file = _real(location.file) if location.file and location.remark != NO_SOURCE else ""
                obstacles.append((file, f"{url} in {place}: {new.obstacle}"))

    by_file = group_by(edits, lambda edit: _real(edit.link.file))
    # A link that is no longer found is in a file that has changed.
    refused = set(changed_files(site, {*by_file, *(file for file, _ in obstacles if file)}))
    plan = FixPlan([], sorted(refused), [line for file, line in obstacles if file not in refused], likely)
    for path in sorted(by_file.keys() - refused):
        by_offset = group_by(by_file[path], lambda edit: edit.link.span.start).values()
        # Two findings can be about one link, and may disagree.
        agreed = [group[0] for group in by_offset if all(edit.new == group[0].new for edit in group)]
        change = change_file(path, agreed) if agreed else None
        done = {edit.link.span.start for edit in change.edits} if change else set()
        plan.left += (_unsafe(group[0].link) for group in by_offset if group[0].link.span.start not in done)
        if change and change.edits:
            plan.changes.append(change)
    return plan


def _real(path: str) -> str:
    """A symbolic link must stay one, and `git apply` refuses a path that leads through one."""
    return relative_if_possible(os.path.realpath(path))


def _unsafe(link: WrittenLink) -> str:
    return f"{link.shown} in {link.file}:{link.line}:{link.column}: it cannot be changed safely"
