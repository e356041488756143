"""What is known of a site's last run: its summary.json, of any release, and its trend."""

from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from linkspider.errors import StoreError
from linkspider.history.state import HISTORY_AFTER, RunCounts
from linkspider.store.connection import FINISHED
from linkspider.store.reader import StoreReader
from linkspider.store.serialize import unpack

SUMMARY = "summary.json"
TREND_RUNS = 14


class Summary(Struct):
    """The keys that the overview reads. A failed run lacks most, and 0.1.0 has no `inconclusive`."""

    complete: bool
    exit_status: int
    inconclusive: bool = False
    site: list[str] = []
    started: Annotated[datetime, Meta(tz=True)] | None = None
    pages: int = 0
    problems: dict[str, int] = {}
    failing: int = 0
    run: int = 0
    changes: dict[str, int] = {}
    errors: list[str] = []
    left_out: dict[str, int] = {}


class _Trend(Struct):
    """The one field of `History` that is needed."""

    trend: list[RunCounts] = []


def stored_trend(out: Path) -> list[RunCounts]:
    """The store has it even after a run that failed. Without a store that can be read, there is none."""
    with suppress(StoreError), closing(StoreReader.open(out / FINISHED)) as stored:
        return unpack(stored.get_meta(HISTORY_AFTER), _Trend).trend[-TREND_RUNS:]
    return []
