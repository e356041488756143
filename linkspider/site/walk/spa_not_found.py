"""An app's own "not found" view, known by being what the app shows for a made-up route."""

import re
from collections.abc import Generator

from linkspider.model.enums import PageFlag
from linkspider.site.page import Page
from linkspider.site.walk.soft404 import PROBE_PATH, Follow
from linkspider.store.crawl_data import CrawlData

_HASH_PREFIX_RE = re.compile(r"[^#]*#!?/?")


def shows_not_found(data: CrawlData, page: Page, root: str, follow: Follow) -> Generator[int, None, bool]:
    """For a rendered page. Yields the URLs whose results it needs."""
    hashed = _HASH_PREFIX_RE.match(page.url)
    missing = data.results[(yield from follow(data.add_url((hashed[0] if hashed else root) + PROBE_PATH)))[-1]]
    if not missing or not missing.flags & PageFlag.RENDERED or missing.flags & PageFlag.PASSWORD:
        return False
    result = page.result
    has_not_found_text = result.flags & missing.flags & PageFlag.NOT_FOUND_WORDS
    if result.template_hash != missing.template_hash and not (
        has_not_found_text and result.heading_hash == missing.heading_hash
    ):
        return False
    # An app that did not start, or shows its home view for any route, gives nothing away.
    home = data.results[(yield from follow(data.add_url(page.url.partition("#")[0] if hashed else root)))[-1]]
    return bool(has_not_found_text or (home and home.template_hash != missing.template_hash))
