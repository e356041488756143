"""The plug-in type that looks at a crawled site and yields findings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto

from linkspider.errors import PluginError
from linkspider.finding import Finding
from linkspider.plugins import Plugin, plugin_name
from linkspider.site.page import Page
from linkspider.site.site import Site

Find = Callable[[Site], Iterable[Finding]]
CanConfirmFix = Callable[[Site, Page | None], bool]


class Need(Enum):
    """What a crawl gathers only if one of its checks needs it."""

    OFFSITE = auto()  # responses from other sites. It is only `offsite`'s default that depends on this
    TEXT = auto()  # the pages' text outside links
    SITEMAPS = auto()
    VANISHED = auto()  # which pages and anchors of the previous run are gone


@dataclass(frozen=True)
class Check(Plugin):
    """A named function from a site to its findings. The `check` decorator makes one."""

    find: Find
    default: bool = True  # False if it runs only when the option `checks` names it
    needs: frozenset[Need] = frozenset({Need.OFFSITE})
    order: int = 0  # findings that rank the same go by this, then by the name of their check's module
    per_link: bool = False  # each finding is about one link, so a partial crawl can show that it is fixed
    # For a check that is sometimes silent about a page: whether having no finding means that the page is fine.
    can_confirm_fix: CanConfirmFix | None = None


def check(
    name: str,
    default: bool = True,
    needs_text: bool = False,
    needs: Iterable[Need] = (Need.OFFSITE,),
    order: int = 0,
    per_link: bool = False,
    can_confirm_fix: CanConfirmFix | None = None,
) -> Callable[[Find], Check]:
    """Makes a plug-in of a function that is given the site and yields findings."""
    name, needs = plugin_name(name), frozenset({*needs, Need.TEXT} if needs_text else needs)
    if not needs <= set(Need):
        raise PluginError(f"the check {name}: needs takes members of Need; for the pages' text, give needs_text=True")
    return lambda function: Check(name, function, default, needs, order, per_link, can_confirm_fix)
