"""Finds links that act by what they do, whatever their words.

A server that has made a change sends the visitor back to where they came from. So a logged-in crawl requests one link
of each form and waits for the response. If that only sends it back, the other links of the form get no request.
"""

import re
from collections.abc import Callable, Generator, Iterator

from linkspider.heuristics.logins import is_way_in
from linkspider.site.page import Page
from linkspider.store.crawl_data import NO_URL, CrawlData
from linkspider.util import urls

_ID_RE = re.compile(r"[^/]*\d[^/]*")

FollowRedirects = Callable[[int], Generator[int, None, list[int]]]


def forms_of(url: str, text: str) -> list[str]:
    """What the "Promote" links in the rows of a table share: their URL without its ids, or their text and shape."""
    if is_way_in(url):  # it sends the visitor back too, and the crawl needs what it does
        return []
    origin, path, parameters = urls.origin(url), urls.path(url), urls.parameters(url)
    masked = "&".join(f"{name}={_ID_RE.sub('*', value)}" for name, value in parameters)
    forms = [f"{origin}{_ID_RE.sub('*', path)}?{masked}"]
    if text:
        names = "&".join(name for name, _ in parameters)
        forms.append(f"{origin}{'/*' * path.count('/')}?{names} {text}")
    return forms


class ActionTrials:
    """Which forms of link have acted, which are harmless, and which are being tried."""

    def __init__(self, data: CrawlData, follow: FollowRedirects) -> None:
        self._data = data
        self._follow = follow
        self._on_trial: dict[str, Page] = {}  # by form: the link that was requested and is not judged yet
        self._harmless: set[str] = set()
        self._allowed: set[str] = set()  # a start of this form is an ordinary page
        # By form: the URL that acted. Those of earlier runs count too, or each run would change one more thing.
        self._acted = {form: url for form, url in data.run.action_forms.items() if not is_way_in(url)}

    def note_start(self, url_id: int) -> None:
        result = self._data.results[url_id]
        if not result or result.status != 200:
            return
        for form in forms_of(self._data.urls[url_id], ""):
            self._allowed.add(form)
            if acted := self._acted.get(form):
                self._acted = {other: url for other, url in self._acted.items() if url != acted}

    def link_that_acted(self, forms: list[str]) -> Generator[int, None, str | None]:
        """The URL of a link of these forms that has acted, if any. Yields the URLs whose responses it needs."""
        if not self._allowed.isdisjoint(forms):
            return None
        for form in forms:
            if form in self._on_trial:
                yield from self._judge(form)
            if form in self._acted:
                return self._acted[form]
        return None

    def note_request(self, link: Page, forms: list[str]) -> None:
        for form in forms:
            if form not in self._harmless:
                self._on_trial[form] = link

    def acted(self) -> Generator[int, None, dict[str, str]]:
        """By form, the URL that acted, once the last trials are judged."""
        for form in list(self._on_trial):
            yield from self._judge(form)
        return self._acted

    def _judge(self, form: str) -> Generator[int, None, None]:
        link = self._on_trial.pop(form)
        chain = yield from self._follow(link.id)
        end = self._data.results[chain[-1]]
        if any(self._sends_back(hop, link) for hop in chain):
            self._acted[form] = link.url
        elif not (end and 400 <= end.status < 500):  # a missing or forbidden record says nothing about the others
            self._harmless.add(form)

    def _sends_back(self, hop: int, link: Page) -> bool:
        result = self._data.results[hop]
        if result and result.status in (204, 205):  # the browser stays on the page
            return True
        if not result or result.status not in (302, 303) or result.location == NO_URL:
            return False
        location = self._data.urls[result.location]
        if urls.origin(location) != urls.origin(link.url):
            return False
        destination = _place(location)
        is_upward = _place(link.url).startswith(destination + "/")  # from /orders/17/ship to /orders/17
        return is_upward or destination in map(_place, _way_back(link))


def _place(url: str) -> str:
    return urls.path(url).rstrip("/")


def _way_back(link: Page) -> Iterator[str]:
    page = link.parent
    while page:
        yield page.url
        page = page.parent
