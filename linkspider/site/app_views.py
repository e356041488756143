"""An app's own "not found" view, known by being what the app shows for a made-up route."""

import re
from collections.abc import Generator

from linkspider.extractors.document import Trait
from linkspider.site.page import Page
from linkspider.site.soft404 import MADE_UP, Follow
from linkspider.store.record import Record

_HASH_PREFIX = re.compile(r"[^#]*#!?/?")


def shows_not_found(record: Record, page: Page, root: str, follow: Follow) -> Generator[int, None, bool]:
    """For a rendered page. Yields the URLs whose answers it needs."""
    hashed = _HASH_PREFIX.match(page.url)
    missing = record.answers[(yield from follow(record.url_ids[(hashed[0] if hashed else root) + MADE_UP]))[-1]]
    if not missing or not missing.traits & Trait.RENDERED or missing.traits & Trait.PASSWORD:
        return False
    answer = page.answer
    apologises = answer.traits & missing.traits & Trait.NOT_FOUND_WORDS
    if answer.wording != missing.wording and not (apologises and answer.headline == missing.headline):
        return False
    # An app that did not start, or shows its home view for any route, gives nothing away.
    home = record.answers[(yield from follow(record.url_ids[page.url.partition("#")[0] if hashed else root]))[-1]]
    return bool(apologises or (home and home.wording != missing.wording))
