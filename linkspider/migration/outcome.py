"""What has become of an old URL: a row of migration.csv."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from linkspider.migration.old_site import OldUrl
from linkspider.model.enums import Certainty, Severity
from linkspider.model.verdict import Verdict
from linkspider.site.page import Page


class OldUrlResult(StrEnum):
    """The worst first."""

    GONE = auto()
    WRONG_PAGE = auto()
    HOME_PAGE = auto()
    TEMPORARY = auto()
    CHAIN = auto()
    UNVERIFIED = auto()
    MOVED = auto()
    KEPT = auto()


SEVERITY_OF = {
    OldUrlResult.GONE: Severity.ERROR,
    OldUrlResult.WRONG_PAGE: Severity.ERROR,
    OldUrlResult.HOME_PAGE: Severity.ERROR,
    OldUrlResult.TEMPORARY: Severity.WARNING,
    OldUrlResult.CHAIN: Severity.WARNING,
    OldUrlResult.UNVERIFIED: Severity.NOTE,
}
ARRIVES = (OldUrlResult.KEPT, OldUrlResult.MOVED, OldUrlResult.TEMPORARY, OldUrlResult.CHAIN)  # at the right page


NAME_ONLY = "its content does not show that it is the same page"


class Target(NamedTuple):
    """Where a redirect is to lead, and what the crawl found there."""

    url: str  # with its fragment
    page: Page
    verdict: Verdict


@dataclass(slots=True)
class Outcome:
    old: OldUrl
    tried_url: str
    result: OldUrlResult
    detail: str = ""  # what is wrong, in plain words
    final_url: str = ""
    statuses: list[str] = field(default_factory=list)  # of each hop
    suggestion: str = ""  # where one permanent redirect should lead, if none does
    doubt: str = ""  # why the suggestion is only likely. Empty if it is proved
    expected: Target | None = None  # where the list wants it to lead, if it does not
    lost_anchors: list[str] = field(default_factory=list)  # that the old site linked to
    is_served: bool = False  # it answers with a page or file of its own, which a redirect would hide

    @property
    def certainty(self) -> Certainty:
        """Of the suggestion."""
        return Certainty.LIKELY if self.doubt else Certainty.PROVED


def count_results(outcomes: Iterable[Outcome]) -> dict[str, int]:
    """The best first."""
    counts = Counter(outcome.result for outcome in outcomes)
    return {result.value: counts[result] for result in reversed(OldUrlResult)}


def describe_results(outcomes: Iterable[Outcome]) -> str:
    """Such as "80 kept, 12 moved, 1 gone"."""
    return ", ".join(f"{count:,} {result}" for result, count in count_results(outcomes).items() if count)
