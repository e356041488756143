"""Where a copy of a dead page may be. The address is only made up, never requested."""

from linkspider.heuristics.hosts import is_private
from linkspider.model.enums import NETWORK_ERRORS, Reason

WAYBACK_MACHINE = "https://web.archive.org/web/"

_DEAD = {*NETWORK_ERRORS, Reason.NOT_FOUND, Reason.SOFT_404, Reason.SERVER_ERROR, Reason.HOME_PAGE, Reason.PARKED}


def archived_copy(url: str, reason: str) -> str:
    """For an off-site URL. Empty if it is not dead, or if no archive can have seen it."""
    if reason not in _DEAD or not url.startswith(("http://", "https://")) or url.startswith(WAYBACK_MACHINE):
        return ""
    return "" if is_private(url) else WAYBACK_MACHINE + url
