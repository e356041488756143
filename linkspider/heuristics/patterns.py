"""Joins entries into regular expressions."""

import re
from collections.abc import Callable


def any_of(*entries: str, before: str = "", after: str = "", flags: int = 0) -> re.Pattern[str]:
    """Each entry is a regular expression, and so are `before` and `after`, which all of them share."""
    return re.compile(f"{before}(?:{'|'.join(entries)}){after}", flags)


def contains(*entries: str, before: str = "", after: str = "", flags: int = 0) -> Callable[[str], bool]:
    """A predicate: whether a text holds any of the entries."""
    search = any_of(*entries, before=before, after=after, flags=flags).search
    return lambda text: bool(search(text))


def is_one_of(*entries: str, flags: int = 0) -> Callable[[str], bool]:
    return contains(*entries, before=r"\A", after=r"\Z", flags=flags)


def literals(*texts: str) -> str:
    """One entry for any of these texts."""
    return f"(?:{'|'.join(map(re.escape, texts))})"
