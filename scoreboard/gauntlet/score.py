"""Compares what a checker reported, and what it asked the server for, with what the case expects."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from scoreboard.gauntlet.server import matches
from scoreboard.gauntlet.stage import Stage
from scoreboard.tables import Row, read_rows

FAILING = ("broken", "unreachable")


def faults(stage: Stage, out: Path) -> list[str]:
    """Every way in which the crawl in `out` falls short. None is a pass."""
    links = read_rows(out / "links.csv", ("source", "target", "verdict", "reason"))
    return [
        *failing_faults(stage, links),
        *verdict_faults(stage, links),
        *page_faults(stage, read_rows(out / "pages.csv", ("url", "depth", "final_url"))),
        *request_faults(stage),
        *problem_faults(stage, read_rows(out / "problems.csv", ("url", "severity"))),
    ]


def failing_faults(stage: Stage, links: Sequence[Row]) -> Iterator[str]:
    case = stage.case
    expected = {(stage.url(page), stage.url(link)) for page in case.failing for link in case.failing[page]}
    undecided = set(map(stage.url, case.undecided))
    index = "/index.html" if case.start.startswith(("$folder", "file:")) else "/"  # on disk, one file has both names
    got: dict[tuple[str, str], set[str]] = {}
    for link in links:
        source = link["source"]
        if source.endswith(index):
            source = source.removesuffix(index) + "/"
        got.setdefault((source, link["target"]), set()).add(_verdict(link))
    for pair in sorted(expected | got.keys()):
        verdicts = got.get(pair, {"no such link"})
        failing = [verdict.startswith(FAILING) for verdict in verdicts]
        if pair in expected and not all(failing):
            yield f"{pair[0]} -> {pair[1]}: expected failing, got {_list(verdicts)}"
        elif pair not in expected and any(failing) and pair[1] not in undecided:
            yield f"{pair[0]} -> {pair[1]}: expected no failure, got {_list(verdicts)}"


def verdict_faults(stage: Stage, links: Sequence[Row]) -> Iterator[str]:
    for name, expected in stage.case.verdicts.items():
        pattern, allowed = stage.url(name), set(expected.split("|"))
        got = {_verdict(link) for link in links if matches(pattern, link["target"])} or {"no such link"}
        enough = any if name.endswith("*") else all
        if not enough(allowed & {verdict, verdict.partition("/")[0]} for verdict in got):
            yield f"{name}: expected {expected}, got {_list(got)}"


def page_faults(stage: Stage, pages: Sequence[Row]) -> Iterator[str]:
    rows = {row["url"]: row for row in pages}
    wanted = [(name, "depth", str(depth)) for name, depth in stage.case.depths.items()]
    wanted += [(name, "final_url", stage.url(end)) for name, end in stage.case.final_urls.items()]
    for name, column, expected in wanted:
        got = rows.get(stage.url(name), {}).get(column, "no such page")
        if got != expected:
            yield f"{name}: expected {column} {expected}, got {got or 'nothing'}"


def problem_faults(stage: Stage, problems: Sequence[Row]) -> Iterator[str]:
    urls = [row["url"] for row in problems if row["severity"] != "note"]
    for name in stage.case.flagged:
        if not any(matches(stage.url(name), url) for url in urls):
            yield f"{name}: expected an error or a warning, got none"
    for name in stage.case.unflagged:
        if any(matches(stage.url(name), url) for url in urls):
            yield f"{name}: expected no error or warning, got one"


def request_faults(stage: Stage) -> Iterator[str]:
    def request_for(name: str) -> str | None:
        pattern = stage.url(name)
        return next((url for url in stage.server.log if matches(pattern, url)), None)

    for name in stage.case.requested:
        if not request_for(name):
            yield f"{name}: expected a request, got none"
    for name in stage.case.unrequested:
        if url := request_for(name):
            yield f"{url}: expected no request, got one"
    if (most := stage.case.most_requests) and len(stage.server.log) > most:
        yield f"expected at most {most} requests, got {len(stage.server.log)}"


def _verdict(link: Row) -> str:
    return f"{link['verdict']}/{link['reason']}".removesuffix("/")


def _list(verdicts: set[str]) -> str:
    return ", ".join(sorted(verdicts))
