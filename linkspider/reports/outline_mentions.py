"""What each page of the outline links to, besides its children."""

from array import array
from bisect import bisect_left
from collections import Counter
from itertools import chain
from typing import NamedTuple

from linkspider.site import Page, Site, Verdict

NOTHING = -1
NAVIGATION_SAMPLE = 1000  # pages, evenly spread
FEWEST_NAVIGATED = 4  # on fewer pages, a repeated link drowns nothing


class Remark(NamedTuple):
    """A link that is broken, unreachable or unverified, or that redirects."""

    url: str
    page: Page
    verdict: Verdict


class Mentions:
    """A mention is a number: below `len(entries)` it is an entry of the outline, and from there on a remark."""

    def __init__(self, site: Site) -> None:
        self.entries = [page for page in site.pages if page.section]
        self.remarks_on: dict[Page, list[Remark]] = {}
        self.later = array("i")  # the entries that each page mentions, page after page
        self.starts: dict[Page, int] = {}  # where in `later` each page has its part, which begins with its length
        # The redirect by which a page came to its place
        self.ways_in = {
            page.final: page for page in reversed(site.pages) if page.onward and page.parent is page.final.parent
        }
        self._numbers = {page: number for number, page in enumerate(self.entries)}
        self._remarks: list[Remark] = []
        self._of_target = self._number_targets(site)

        sources = [page for page in self.entries if page.read]
        navigation = self._repeated(sources)
        self.navigation = [self.entries[number] for number in navigation if number < len(self.entries)]
        self.navigation_remarks = self._remarks_among(navigation)
        left_out = {NOTHING, *navigation}
        for page in sources:
            self._note(page, left_out)
        del self._numbers, self._of_target

    def span(self, page: Page) -> tuple[int, int]:
        start = self.starts[page] + 1
        return start, start + self.later[start - 1]

    def later_on(self, page: Page) -> list[Page]:
        """The pages that it links to and that stand elsewhere in the outline."""
        start, end = self.span(page)
        return [self.entries[number] for number in self.later[start:end]]

    def _number_targets(self, site: Site) -> list[int]:
        of_pages = [self._numbers.get(page, NOTHING) for page in site.pages]
        numbers = list(map(of_pages.__getitem__, site.places))
        remarks: dict[Remark, int] = {}
        troubled = set(chain.from_iterable(site.troubled.values()))
        for target in filter(troubled.__contains__, site.uses):
            page, verdict = site.page_of(target), site.verdicts[target]
            if verdict.name != "skipped" or page.onward:
                remark = Remark(page.url if verdict is page.verdict else site.urls[target], page, verdict)
                numbers[target] = remarks.setdefault(remark, len(self.entries) + len(remarks))
        self._remarks = list(remarks)
        return numbers

    def _mentioned_by(self, page: Page) -> set[int]:
        return set(map(self._of_target.__getitem__, page.answer.targets))

    def _repeated(self, sources: list[Page]) -> list[int]:
        """What most pages mention."""
        sample = sources[:: len(sources) // NAVIGATION_SAMPLE + 1]
        pages: Counter[int] = Counter()
        for page in sample:
            pages.update(self._mentioned_by(page))
        least = max(FEWEST_NAVIGATED, len(sample) // 2 + 1)
        return sorted(number for number, count in pages.items() if count >= least and number != NOTHING)

    def _remarks_among(self, numbers: list[int]) -> list[Remark]:
        """Failures first."""
        first = len(self.entries)
        remarks = (self._remarks[number - first] for number in numbers[bisect_left(numbers, first) :])
        return sorted(remarks, key=lambda remark: not remark.verdict.fails)

    def _note(self, page: Page, left_out: set[int]) -> None:
        own = map(self._numbers.__getitem__, (page, *page.children))
        numbers = sorted((self._mentioned_by(page) - left_out).difference(own))
        if later := numbers[: bisect_left(numbers, len(self.entries))]:
            self.starts[page] = len(self.later)
            self.later.extend([len(later), *later])
        if remarks := [remark for remark in self._remarks_among(numbers) if not self._is_child(remark, page)]:
            self.remarks_on[page] = remarks

    def _is_child(self, remark: Remark, page: Page) -> bool:
        """A child's own line tells of it."""
        end = remark.page.final
        is_placed_here = bool(end.section) and end.parent is page
        return is_placed_here and remark.url == remark.page.url and remark.page is self.ways_in.get(end, end)
