"""The stored record of vanished URLs, which history/vanished.py writes and the `vanished` check reads."""

from msgspec import Struct

from linkspider.site.site import Site
from linkspider.store.serialize import unpack

VANISHED_KEY = "losses"  # the key in the store


class VanishedUrl(Struct, array_like=True):
    """A page or anchor that no longer exists."""

    noticed: float  # Unix time
    linked: bool = True  # False for an anchor that the site itself never linked to
    moved_to: str = ""  # the URL of the page that it probably is now
    is_proved: bool = False  # more than a name or a title shows that it is that page


class VanishedState(Struct):
    """What one run knows of vanished URLs. The field names are stored."""

    gone: dict[str, VanishedUrl] = {}  # by URL, confirmed by this run
    unchecked: dict[str, VanishedUrl] = {}  # gone when last checked, or not confirmed yet
    back: set[str] = set()  # were gone, and now work or redirect
    moved: set[str] = set()  # pages that are no longer linked, and redirect


def vanished_state(site: Site) -> VanishedState:
    return unpack(site.store.get_meta(VANISHED_KEY), VanishedState)
