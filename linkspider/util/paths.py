"""File paths, where Windows has rules of its own."""

import os
import re
import sys
from pathlib import Path

_DEVICE_RE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def relative_if_possible(path: str, start: str = os.curdir) -> str:
    """Absolute if the two are on different drives."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return os.path.abspath(path)


def file_names(folder: Path) -> list[str]:
    """Of the files at any depth, sorted, and with slashes on every system."""
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def unreserved(name: str) -> str:
    """Windows takes a file name such as aux.example.com for a device."""
    return f"_{name}" if sys.platform == "win32" and _DEVICE_RE.match(name) else name
