"""What a mail says about a run: new problems first."""

from pathlib import Path
from tempfile import TemporaryDirectory

from linkspider.checks import Finding
from linkspider.checks.wording import counted
from linkspider.history.memory import key_of
from linkspider.mail.letter import Section
from linkspider.mail.news import Ledger, is_worth_a_mail
from linkspider.reports import Results, digest, tables
from linkspider.reports.csv_files import write_csv

SHOWN = 50  # in each section


def headline(results: Results, new: list[Finding], ledger: Ledger) -> str:
    known = sum(is_worth_a_mail(finding, results) for finding in results.findings) - len(new)
    parts = ["a part of the run failed"] * bool(results.errors)
    parts += ["the run works again"] * (ledger.was_failing and not results.errors)
    parts += [counted(len(new), "new problem")] * bool(new)
    parts += [f"{len(ledger.fixed):,} fixed"] * bool(ledger.fixed)
    parts += [f"{known:,} still there"] * bool(known)
    return ", ".join(parts) or "no problems"


def sections(results: Results, new: list[Finding], ledger: Ledger) -> list[Section]:
    news = set(map(key_of, new))
    known = [found for found in results.findings if is_worth_a_mail(found, results) and key_of(found) not in news]
    fixed = [f"{results.site.short(url)} (was {check})" for (_, _, url), check in ledger.fixed.items()]
    totals = [f"{label}: {text}" for label, text in digest.totals(results).items() if label != "Reports"]
    summary = [": ".join(digest.outcome(results)), *totals, f"Reports: {results.out.absolute()}", *results.notices]
    return [
        Section("What failed in this run", results.errors),
        _problems("New problems", results, new),
        Section("Fixed", fixed[:SHOWN] + [f"And {len(fixed) - SHOWN:,} more."] * (len(fixed) > SHOWN)),
        _problems("Still there", results, known),
        Section("Earlier runs that failed", ledger.failures),
        Section("Summary", summary),
    ]


def problems_csv(results: Results) -> bytes:
    if "problems.csv" in results.files:
        return (results.out / "problems.csv").read_bytes()
    with TemporaryDirectory() as scratch:
        write_csv(path := Path(scratch, "problems.csv"), tables.PROBLEM_COLUMNS, tables.problem_rows(results))
        return path.read_bytes()


def _problems(heading: str, results: Results, findings: list[Finding]) -> Section:
    groups = digest.grouped(digest.ranked(results, findings))
    rest = digest.tally(finding for group in groups[SHOWN:] for finding in group)
    return Section(heading, [f"And in problems.csv: {rest}."] * bool(rest), [*digest.entries(results, groups[:SHOWN])])
