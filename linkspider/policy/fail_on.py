"""Which findings fail a run."""

from collections.abc import Iterable

from linkspider.errors import OptionError
from linkspider.finding import Finding
from linkspider.model.enums import SEVERITIES, Severity
from linkspider.options.options import Options
from linkspider.util.text import did_you_mean

FAIL_ON_FILTERS = ("internal", "new")


def check_fail_on(words: Iterable[str], checks: Iterable[str]) -> None:
    known = {*SEVERITIES, *FAIL_ON_FILTERS, "never", *checks}
    for word in words:
        if word not in known:
            raise OptionError(f"fail_on: unknown value {word}; {did_you_mean(word, known)}")


def runs_needed(finding: Finding, options: Options) -> int:
    return 1 if finding.internal else options.offsite_runs


def is_confirmed(finding: Finding, options: Options) -> bool:
    """Whether it is not accepted and, if it is off-site, has been seen in `offsite_runs` runs in a row."""
    return not finding.accepted and finding.runs >= runs_needed(finding, options)


def fails_the_run(finding: Finding, options: Options) -> bool:
    """A severity includes the worse ones, a check's name adds that check, and `internal` and `new` narrow them all."""
    words = options.fail_on
    if finding.informational:
        return False
    if "never" in words or not is_confirmed(finding, options) or ("internal" in words and not finding.internal):
        return False
    # An off-site failure that had to wait for its runs is new on the run in which it begins to count.
    if "new" in words and finding.runs > runs_needed(finding, options) and not finding.new_sources:
        return False
    chosen = [word for word in words if word not in FAIL_ON_FILTERS] or [Severity.ERROR]
    return finding.check in chosen or any(word in chosen for word in SEVERITIES[SEVERITIES.index(finding.severity) :])
