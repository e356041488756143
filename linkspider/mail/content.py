"""What a mail says about a run: new problems first."""

from pathlib import Path
from tempfile import TemporaryDirectory

from linkspider.finding import Finding
from linkspider.history.state import row_key_of
from linkspider.mail.message import Section
from linkspider.mail.sent_log import SentLog, is_worth_a_mail
from linkspider.reports.analysis import Analysis
from linkspider.reports.tables.csv_files import write_csv
from linkspider.reports.tables.rows import PROBLEMS
from linkspider.reports.text.coverage import coverage_lines
from linkspider.reports.text.outcome import outcome
from linkspider.reports.text.summary import entries, grouped, ranked, tally, totals
from linkspider.util.text import pluralise

SHOWN = 50  # in each section


def headline(analysis: Analysis, new: list[Finding], sent_log: SentLog) -> str:
    known = sum(is_worth_a_mail(finding, analysis) for finding in analysis.findings) - len(new)
    parts = []
    if analysis.errors:
        parts.append("a part of the run failed")
    elif sent_log.was_failing:
        parts.append("the run works again")
    if new:
        parts.append(pluralise(len(new), "new problem"))
    if sent_log.fixed:
        parts.append(f"{len(sent_log.fixed):,} fixed")
    if known:
        parts.append(f"{known:,} still there")
    return ", ".join(parts) or "no problems"


def sections(analysis: Analysis, new: list[Finding], sent_log: SentLog) -> list[Section]:
    new_keys = set(map(row_key_of, new))
    known = [
        found for found in analysis.findings if is_worth_a_mail(found, analysis) and row_key_of(found) not in new_keys
    ]
    fixed = [f"{analysis.site.display_url(url)} (was {check})" for (_, _, url), check in sent_log.fixed.items()]
    lines = [f"{label}: {text}" for label, text in totals(analysis).items()]
    if len(fixed) > SHOWN:
        fixed = [*fixed[:SHOWN], f"And {len(fixed) - SHOWN:,} more."]
    lines = [*coverage_lines(analysis.site), *lines]
    summary = [str(outcome(analysis)), *lines, f"Reports: {analysis.out.absolute()}", *analysis.notices]
    return [
        Section("What failed in this run", analysis.errors),
        _problems("New problems", analysis, new),
        Section("Fixed", fixed),
        _problems("Still there", analysis, known),
        Section("Earlier runs that failed", sent_log.failures),
        Section("Summary", summary),
    ]


def problems_csv(analysis: Analysis) -> bytes:
    if "problems.csv" in analysis.files:
        return (analysis.out / "problems.csv").read_bytes()
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "problems.csv")
        write_csv(path, PROBLEMS.names, PROBLEMS.rows(analysis))
        return path.read_bytes()


def _problems(heading: str, analysis: Analysis, findings: list[Finding]) -> Section:
    groups = grouped(ranked(analysis, findings))
    rest = tally(finding for group in groups[SHOWN:] for finding in group)
    lines = [f"And in problems.csv: {rest}."] if rest else []
    return Section(heading, lines, list(entries(analysis, groups[:SHOWN])))
