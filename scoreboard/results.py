"""The recorded scores, and what counts as worse than them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path

from scoreboard.score import Score


def load(path: Path) -> dict[str, Score]:
    recorded = json.loads(path.read_text()) if path.exists() else {}
    return {name: Score(**fields) for name, fields in recorded.items()}


def save(path: Path, scores: Mapping[str, Score]) -> None:
    recorded = {
        name: {key: value for key, value in asdict(scores[name]).items() if value is not None}
        for name in sorted(scores)
    }
    path.write_text(json.dumps(recorded, indent=2) + "\n")


def losses(old: Score, new: Score) -> Iterator[str]:
    """Each way in which `new` is worse. A gain elsewhere makes up for none."""
    if missed := sorted(set(new.missed) - set(old.missed)):
        yield f"misses {', '.join(missed)}"
    if new.faults < old.faults:
        yield f"has {new.faults} faults to find, not {old.faults}"
    if new.capped and not old.capped:
        yield "no longer ends before its cap"
    if (new.false or 0) > (old.false or 0):
        yield f"false rows rose from {old.false} to {new.false}"
    if (new.idle or 0) > (old.idle or 0):
        yield f"idle rows rose from {old.idle} to {new.idle}"
    if (new.requests or 0) > (old.requests or 0):
        yield f"requests rose from {old.requests} to {new.requests}"
    if (new.placed or 0) < (old.placed or 0):
        yield f"pages under the right parent fell from {old.placed} to {new.placed}"
