"""Replaces a file in one step, so that a failure leaves the old one intact."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

RETRY_DELAYS = (0.05, 0.2, 0.75)  # seconds


@contextmanager
def atomic_write(path: Path, folder: Path | None = None) -> Iterator[Path]:
    """Yields a temporary path to write to, which is renamed to `path` if the block raises nothing.

    It is beside `path`, or in a `folder` on the same file system.
    """
    with TemporaryDirectory(prefix=".linkspider-", dir=folder or path.parent) as scratch:
        draft = Path(scratch, path.name)
        yield draft
        replace_file(draft, path)


def replace_file(draft: Path, path: Path) -> None:
    """Windows refuses while either file is open, and its virus scanner and indexer open new files for a moment."""
    for delay in RETRY_DELAYS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(delay)
    draft.replace(path)
