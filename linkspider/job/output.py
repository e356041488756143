"""The output folder: one run at a time, and files that are replaced whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from linkspider.errors import OutputError


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """The system lets go of it when the process ends, however that happens."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        held = FileLock(out / ".lock", thread_local=False)
        held.acquire(blocking=False)
    except Timeout:
        raise OutputError(f"{out} is busy: another run is writing to it") from None
    except OSError as error:
        raise OutputError(f"cannot write to {out}: {error.strerror}") from None
    try:
        yield
    finally:
        held.release()


@contextmanager
def staging(out: Path) -> Iterator[Path]:
    """A scratch folder, whose files take the place of those in `out` only once all are written."""
    stage = out / ".staging"
    try:
        shutil.rmtree(stage, ignore_errors=True)
        stage.mkdir(parents=True)
        yield stage
        for path in sorted(path for path in stage.rglob("*") if path.is_file()):
            place = out / path.relative_to(stage)
            place.parent.mkdir(parents=True, exist_ok=True)
            path.replace(place)
    except OSError as error:
        raise OutputError(f"cannot write the reports to {out}: {error.strerror or error}") from error
    finally:
        shutil.rmtree(stage, ignore_errors=True)
