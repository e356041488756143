"""Where in the files a finding is to be fixed, as places.js shows it."""

from linkspider.finding import Finding
from linkspider.model.enums import State
from linkspider.reports.analysis import Analysis
from linkspider.reports.fixes import fixes_of

# Of fixes.csv.
COLUMNS = ("file", "line", "column", "page", "text", "href", "replacement", "pages", "remark", "certainty")

Place = dict[str, str | int | None]


def places_of(analysis: Analysis, finding: Finding) -> list[Place]:
    has_files = analysis.site.run.files or analysis.options.sources
    if not has_files or finding.informational or finding.state == State.FIXED:
        return []
    fixes = (fix for fix in fixes_of(analysis.locator, finding) if fix.file or fix.remark)
    return [{name: getattr(fix, name) for name in COLUMNS} for fix in fixes]
