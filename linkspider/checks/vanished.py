"""Pages and anchors that an earlier run saw and that are gone. history/losses.py finds them, while the crawl lasts."""

from collections.abc import Iterator

from msgspec import Struct

from linkspider.checks import Finding
from linkspider.plugins import check
from linkspider.site import Site
from linkspider.store.packing import unpack

LOSSES = "losses"  # the key in the store


class Loss(Struct, array_like=True):
    noticed: float  # Unix time
    linked: bool = True  # False for an anchor that the site itself never linked to


class Losses(Struct):
    gone: dict[str, Loss] = {}  # by URL, as this run saw for itself
    unchecked: dict[str, Loss] = {}  # gone when last looked at, or still in doubt
    back: set[str] = set()  # were gone, and now answer or redirect
    moved: set[str] = set()  # pages that are no longer linked, and redirect


def losses_of(site: Site) -> Losses:
    return unpack(site.store.recall(LOSSES), Losses)


@check("vanished")
def vanished(site: Site) -> Iterator[Finding]:
    for url, loss in sorted(losses_of(site).gone.items()):
        address, is_anchor, _ = url.partition("#")
        if not is_anchor:
            detail = "the page is gone without a redirect, so links from elsewhere break"
            yield Finding(url, detail, reason="page", advice="Redirect it to the page that takes its place.")
        elif page := site.page(address):
            detail = "the anchor is gone, so links from elsewhere miss their place"
            advice = "Keep the old id on an empty element beside the new one."
            severity = "warning" if loss.linked else "note"
            yield Finding(url, detail, severity, [page], advice=advice, reason="anchor", cause=address)
