"""Series of pages that a server makes up without end: calendars, growing paths, empty result pages."""

import re
from collections import Counter
from collections.abc import Callable

from linkspider import urls
from linkspider.site.page import Page

MAX_CLICKS = 10_000
CALENDAR_PAGES = 40  # with the same words, whatever their numbers
GROWTH_STEPS = 10  # in a row
GROWN_PAGES = 1_000  # in all, since several relative links multiply
REPEATS = 100  # in a row: one path, another query, the very same text

_DATED = re.compile(
    r"(?<!\d)(1[89]|2[01])\d\d[-/_.](0?[1-9]|1[0-2])(?!\d)"
    r"|[?&;/_-](year|month|week|day|date|yr|mo|ym)[=/:_-]-?\d"
    r"|(calendar|agenda|kalender|[?&/]cal\b).*\d",
    re.IGNORECASE,
).search
_NO_DIGITS = str.maketrans("", "", "0123456789")


def is_dated(url: str) -> bool:
    return bool(_DATED(url, len(urls.origin(url))))


class Traps:
    """Sees each page that is read, in the order of the walk, so the cut falls in the same place in every run."""

    def __init__(self) -> None:
        self._dated: Counter[int] = Counter()
        self._grown: Counter[int] = Counter()

    def cut_after(self, page: Page) -> Callable[[str], bool] | None:
        """Which of the page's new links are not to be followed, if any."""
        wording, parent = page.answer.wording, page.parent
        if page.depth >= MAX_CLICKS:
            return _all
        if parent and parent.answer.wording == wording:
            if _extends(page.url, parent.url):
                page.likeness = parent.likeness + 1
                self._grown[wording] += page.likeness > 1
                if page.likeness >= GROWTH_STEPS or self._grown[wording] > GROWN_PAGES:
                    return _all
            elif page.answer.digest == parent.answer.digest and urls.path(page.url) == urls.path(parent.url):
                page.likeness = parent.likeness + 1
                if page.likeness >= REPEATS:
                    return _all
        if is_dated(page.url):
            self._dated[wording] += 1
            if self._dated[wording] > CALENDAR_PAGES:
                return is_dated
        return None


def _extends(url: str, parent: str) -> bool:
    return url.startswith(urls.folder(parent)) and len(url.translate(_NO_DIGITS)) > len(parent.translate(_NO_DIGITS))


def _all(url: str) -> bool:
    return True
