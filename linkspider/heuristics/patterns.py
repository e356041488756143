"""Joins entries into regular expressions."""

import re


def any_of(*entries: str, before: str = "", after: str = "", flags: int = 0) -> re.Pattern[str]:
    """Each entry is a regular expression, and so are `before` and `after`, which all of them share."""
    return re.compile(f"{before}(?:{'|'.join(entries)}){after}", flags)


def literals(*texts: str) -> str:
    """One entry for any of these texts."""
    return f"(?:{'|'.join(map(re.escape, texts))})"
