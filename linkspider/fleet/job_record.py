"""What a node keeps of each site's latest job, since Scrapyd forgets jobs when it restarts, and keeps few logs.

It is in `<logs>/<project>/site-latest/<key>/`, which Scrapyd serves and never cleans.
"""

from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from linkspider.fleet.last_run import Summary
from linkspider.history.state import RunCounts
from linkspider.util.atomic_write import atomic_write


class JobRecord(Struct):
    """All but `job` and `ended` are from the latest job that had them."""

    job: str = ""
    ended: bool = False
    summary: Summary | None = None
    trend: list[RunCounts] = []
    files: list[str] = []  # in the folder of reports


def record_path(key: str) -> str:
    return f"site-latest/{key}/job.json"


def reports_path(key: str) -> str:
    return f"site-latest/{key}/reports"


def read_record(path: Path) -> JobRecord:
    with suppress(OSError, DecodeError):
        return json.decode(path.read_bytes(), type=JobRecord)
    return JobRecord()


def write_record(path: Path, record: JobRecord) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as draft:
        draft.write_bytes(json.encode(record))
