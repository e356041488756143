"""Missing pages that a site will not admit to. They are known by answering as a made-up URL does."""

import re
from collections.abc import Callable, Generator

from linkspider import urls
from linkspider.extractors.document import Trait
from linkspider.site.page import Page
from linkspider.site.scope import Scope
from linkspider.store.record import Answer, Record

MADE_UP = "linkspider-no-such-page"
MAX_FOLDER_PROBES = 50

_HOME_NAME = re.compile(r"/(index|default|home|start|main)?(\.\w+)?/?$", re.IGNORECASE)
_EXTENSION = re.compile(r"\.[a-z]{2,5}$")

Follow = Callable[[int], Generator[int, None, list[int]]]


class Soft404s:
    """Compares each page with a made-up URL at the site's root, and a suspicious one with its own neighbour too."""

    def __init__(self, record: Record, scope: Scope, homes: list[Answer], follow: Follow) -> None:
        self._record = record
        self._scope = scope
        self._homes = homes
        self._follow = follow
        self._probes: dict[str, list[int] | None] = {}  # None where the site admits that there is no such page
        self._first_with_wording: dict[int, Page] = {}
        self._folder_probes = 0

    def examine(self, link: Page) -> Generator[int, None, None]:
        """Marks `link`, or the page that it ends at. Yields the made-up URLs whose answers it needs."""
        page = link.final
        twin = self._first_with_wording.setdefault(page.answer.wording, page)
        probes = [self._scope.root_of(link.url) + MADE_UP]
        sent_home = link is not page and _HOME_NAME.search(urls.path(page.url)) and not _means_home(link.url, page.url)
        if sent_home or twin is not page or page.answer.traits & Trait.NOT_FOUND_WORDS:
            extension = _EXTENSION.search(urls.path(link.url))
            neighbour = urls.folder(link.url.rstrip("/")) + MADE_UP + (extension[0] if extension else "")
            if neighbour in self._probes or self._folder_probes < MAX_FOLDER_PROBES:
                self._folder_probes += neighbour not in self._probes
                probes += [neighbour] if self._scope.is_internal(neighbour) else []
        for probe in probes:
            if probe not in self._probes:
                chain = yield from self._follow(self._record.url_ids[probe])
                end = self._record.answers[chain[-1]]
                self._probes[probe] = chain if end and end.succeeded and end.kind == "html" else None
            if chain_of_probe := self._probes[probe]:
                self._compare(link, chain_of_probe)
                if twin is not page and twin.parent:
                    self._compare(twin, chain_of_probe)

    def _compare(self, link: Page, probe: list[int]) -> None:
        page, missing = link.final, self._record.answers[probe[-1]]
        assert missing
        if missing.traits & Trait.PASSWORD and not missing.traits & Trait.NOT_FOUND_WORDS:
            return  # a login page stands in for real pages too
        if page.id == probe[-1]:
            link.soft_404 |= link is not page and not _means_home(link.url, page.url)
        elif len(probe) > 1 and MADE_UP not in self._record.urls[probe[-1]] and link is page:
            return  # unknown URLs are sent elsewhere, and this one was not
        elif page.parent and self._looks_like(page, missing):
            page.soft_404 = True

    def _looks_like(self, page: Page, missing: Answer) -> bool:
        answer = page.answer
        apologises = missing.traits & Trait.NOT_FOUND_WORDS
        if missing.traits & Trait.SCRIPTS and missing.traits & Trait.BLANK and not apologises:
            return False  # an app's shell is the same for every route
        same = answer.digest == missing.digest or answer.wording == missing.wording
        if any(missing.wording == home.wording for home in self._homes):
            # Unknown URLs get the home page. With scripts, that may be an app that routes in the browser.
            is_home = _means_home(page.url, self._scope.root_of(page.url))
            return answer.digest == missing.digest and not missing.traits & Trait.SCRIPTS and not is_home
        if same or answer.headline != missing.headline:
            return same
        own_heading = missing.traits & Trait.HEADING and all(missing.headline != home.headline for home in self._homes)
        return bool(apologises or (own_heading and abs(answer.size - missing.size) < missing.size * 0.05))


def _means_home(url: str, home: str) -> bool:
    """Whether `url` is a usual name for `home` or for a folder above it."""
    path = _HOME_NAME.sub("", urls.path(url))
    return urls.path(home) == path or urls.path(home).startswith(path + "/")
