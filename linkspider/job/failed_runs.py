"""What summary.json remembers of runs that failed, since those leave crawl.sqlite as it was."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Struct, json

from linkspider.model.enums import Unseen
from linkspider.reports.analysis import LaterFailure
from linkspider.reports.summary_json import iso_time
from linkspider.store.connection import FINISHED
from linkspider.store.reader import StoreReader

LASTING_RUNS = 3  # in a row, from which on a cause is no outage any more, but the way things are


class _Streak(Struct):
    what: Unseen
    runs: int


class _Summary(Struct):
    """The keys that are read here. Only a run that wrote its reports has `run`."""

    exit_status: int = 0
    inconclusive: bool = False
    started: str = ""
    run: int = 0
    errors: list[str] = []
    unseen: _Streak | None = None


def unseen_runs(out: Path, what: Unseen) -> int:
    """How many runs in a row, up to the last one, could not see it."""
    streak = _last_summary(out)[0].unseen
    return streak.runs if streak and streak.what == what else 0


def unseen_streak(out: Path, what: Unseen) -> dict[str, Any]:
    """The key `unseen` of the summary of a run that could not see it either."""
    return {"what": what, "runs": unseen_runs(out, what) + 1}


def later_failure(store: StoreReader) -> LaterFailure | None:
    """If a run has failed, or was stopped, since this crawl."""
    summary, text = _last_summary(store.path.parent)
    is_of_this_crawl = summary.run and summary.started == iso_time(store.run.started)
    if store.path.name != FINISHED or summary.exit_status != 2 or is_of_this_crawl:
        return None
    unspoken = "off-site links could not be checked" if summary.inconclusive else "it was stopped"
    cause = "; ".join(summary.errors).removeprefix("inconclusive: ") or unspoken
    return LaterFailure(summary.started, cause, summary.inconclusive, text)


def _last_summary(out: Path) -> tuple[_Summary, str]:
    with suppress(OSError, UnicodeDecodeError, DecodeError):
        text = (out / "summary.json").read_text("utf-8-sig")
        return json.decode(text, type=_Summary), text
    return _Summary(), ""
