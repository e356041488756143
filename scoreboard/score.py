"""Holds a crawl's output against the truth about the site."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from scoreboard.tables import Row, read_rows
from scoreboard.truth import Truth, parse

# These describe the crawl, and accuse no link or page.
CHECKS_OF_THE_CRAWL = ("action", "limit", "trap", "variant")


@dataclass(frozen=True)
class Score:
    """For a suite of the gauntlet, each case is a fault, and one that fails is missed."""

    faults: int
    missed: list[str] = field(default_factory=list)
    false: int | None = None
    idle: int | None = None
    requests: int | None = None
    capped: bool = False
    pages: int | None = None
    with_parent: int | None = None  # pages for which the site names a parent
    placed: int | None = None  # those that stand under it


def score_suite(out: Path) -> Score:
    cases = json.loads((out / "faults.json").read_text())
    return Score(len(cases), sorted(name for name, faults in cases.items() if faults))


def score_site(out: Path) -> Score:
    """Also writes score.txt, with what lies behind the numbers."""
    truth = parse((out / "truth.txt").read_text())
    problems = read_rows(out / "problems.csv", ("check", "reason", "severity", "url"))
    pages = read_rows(out / "pages.csv", ("url", "final_url", "reason", "parent", "section"))
    found, labels = label_rows(truth, problems)
    missed = sorted(truth.faults.keys() - found)
    wrong = dict(misplaced(truth, pages))
    lines = [f"missed {name}" for name in missed]
    lines += [
        f"{label} {row['check']}/{row['reason']} {row['url']}" for label, row in zip(labels, problems, strict=True)
    ]
    lines += [f"misplaced {url} under {parent or 'nothing'}" for url, parent in wrong.items()]
    (out / "score.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    with_parent = sum(map(bool, truth.pages.values()))
    return Score(
        faults=len(truth.faults),
        missed=missed,
        false=labels.count("false"),
        idle=labels.count("idle"),
        requests=None if truth.folder else len((out / "access.log").read_bytes().splitlines()),
        capped=any(row["reason"] == "limit" for row in pages),
        pages=len(truth.pages),
        with_parent=with_parent,
        placed=with_parent - len(wrong),
    )


def label_rows(truth: Truth, problems: Sequence[Row]) -> tuple[set[str], list[str]]:
    """The faults that were found, and for each row whether it is useful, idle or false."""
    found: set[str] = set()
    labels = []
    for row in problems:
        accuses = row["severity"] != "note" and row["check"] not in CHECKS_OF_THE_CRAWL
        named = {name for name, fault in truth.faults.items() if accuses and fault.is_named_by(row)}
        if named - found:
            labels.append("useful")
        elif named or not accuses or any(quirk.is_named_by(row) for quirk in truth.quirks):
            labels.append("idle")
        else:
            labels.append("false")
        found |= named
    return found, labels


def misplaced(truth: Truth, pages: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """Each real page that is not in the outline under a right parent, with the parent that it has."""
    ends = {row["url"]: row["final_url"] or row["url"] for row in pages}

    def page_at(url: str) -> str:
        return ends.get(url, url).removesuffix("index.html").rstrip("/")

    parents = {page_at(row["url"]): row["parent"] for row in pages if row["section"]}
    for url, right in truth.pages.items():
        parent = parents.get(page_at(url), "")
        if right and page_at(parent) not in map(page_at, right):
            yield url, parent
