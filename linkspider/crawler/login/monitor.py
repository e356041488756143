"""Notices a login that is lost, or never worked.

Neither a password field nor a redirect to the login page proves that: a site can have both for a user who is logged
in. The proof is a canary: a page that gave the crawl more access than an anonymous visitor, and now gives less.
"""

import asyncio
from collections import Counter
from collections.abc import Sequence, Set
from contextlib import suppress

from scrapy.crawler import Crawler

from linkspider.crawler.current_run import state_of
from linkspider.crawler.http.context import FetchError, LoginRole
from linkspider.crawler.http.side_requests import Hop
from linkspider.crawler.login.credential_scope import CredentialScope
from linkspider.crawler.login.requests import Access, LoginResponse, fetch_for_login
from linkspider.errors import LoginError
from linkspider.heuristics import logins
from linkspider.model.enums import PageFlag
from linkspider.site.page import Page
from linkspider.site.signatures import describe_result
from linkspider.util import urls
from linkspider.util.redaction import redact_url

MAX_PROBES = 200  # pages that are requested anonymously, in search of a canary
PROBES_AT_ONCE = 4
LOGOUT_OFFERED = "logout_offered"  # a key in the store: the page that linked to a logout


class SessionMonitor:
    """Finds canary pages, and requests them again to confirm that the login holds."""

    def __init__(self, crawler: Crawler, scope: CredentialScope) -> None:
        self.canary_pages: dict[str, Access] = {}
        self.unconfirmed: set[int] = set()  # the site's URLs that were requested since the login was last confirmed
        self._crawler = crawler
        self._scope = scope
        self._state = state_of(crawler)
        self._store = self._state.store

    async def fetch(self, url: str, role: LoginRole = LoginRole.LOGGED_IN) -> LoginResponse | None:
        with suppress(FetchError):
            return await fetch_for_login(self._crawler, Hop(url), role, self._scope.__contains__)
        return None

    async def try_as_canary(self, url: str, access: Access) -> None:
        if (seen := await self.fetch(url, LoginRole.ANONYMOUS)) and seen.access < access:
            self.canary_pages[url] = access

    async def confirm(self) -> None:
        """Raises LoginError if the login is lost."""
        results = self._store.data.results
        finished = {url_id for url_id in self.unconfirmed if results[url_id]}
        is_sure = bool(self.canary_pages)
        for url, access in sorted(self.canary_pages.items()):
            if (seen := await self.fetch(url)) and seen.access < access:
                cause = f"the login was lost during the crawl: now {seen}. If a link ends it, exclude that"
                raise LoginError(cause, inconclusive=True)
            is_sure &= seen is not None
        if is_sure:
            self.unconfirmed -= finished

    async def audit(self, pages: Sequence[Page], stand_ins: Set[Page]) -> None:
        """The final check, once the crawl has all its results. If the start URLs are public, it looks for a canary."""
        own = [page for page in pages if page.result.status and page.url in self._scope]
        suspicious = [] if self.canary_pages else [page for page in own if _is_suspicious(page)]
        if suspicious:
            await self._find_canary(own, suspicious[0])
        await self.confirm()
        if suspicious and not self.canary_pages:
            only_logins = all(_has_password(page) for page in own if page.is_html)
            if refused := next((page for page in suspicious if _is_refused(page) or only_logins), None):
                raise LoginError(
                    f"the login does not work, or has expired: {redact_url(refused.url)} asks for one, "
                    "and no page gives the crawl more than it gives an anonymous visitor",
                    inconclusive=True,
                )
        if stand_ins and not self.canary_pages:
            example = min(stand_ins, key=lambda page: page.url)
            raise LoginError(
                f"the login does not work, or has expired: {len(stand_ins):,} pages of the last run are now one and "
                f"the same, and {redact_url(example.url)} {describe_result(self._store.data, example.result)}",
                inconclusive=True,
            )
        self._compare_logout_links(pages)

    def _compare_logout_links(self, pages: Sequence[Page]) -> None:
        """Where each page is public too, the logout link may be the only sign of a login."""
        logouts = (page for page in pages if page.internal and logins.says_logout(urls.path(page.url)))
        if offering := next((page.parent for page in logouts if page.parent), None):
            self._store.set_meta(LOGOUT_OFFERED, offering.url)
            return
        previous = None if self._state.options.fresh or self.canary_pages else self._state.previous
        offered_by = previous.store.get_meta(LOGOUT_OFFERED) if previous else None
        if page := next((page for page in pages if page.url == offered_by and page.links_checked), None):
            raise LoginError(
                f"the login does not work, or has expired: {redact_url(page.url)} no longer has its logout link. "
                "If the site has changed, run once with fresh=true",
                inconclusive=True,
            )

    def forget_suspicious(self) -> None:
        """Deletes the results that an interrupted run may have got after losing its login."""
        data = self._store.data
        suspicious = (
            url_id
            for url_id, result in enumerate(data.results)
            if result
            and (not result.succeeded or result.flags & PageFlag.PASSWORD)
            and data.urls[url_id] in self._scope
        )
        self._store.delete_results(*suspicious)

    def forget_unconfirmed(self) -> None:
        """Leaves a store from which the same command, with a login that works, carries on."""
        self._store.delete_results(*self.unconfirmed)
        self._store.data.run.finished = False
        self._store.save_run()
        if not any(self._store.data.results):
            self._store.discard()

    async def _find_canary(self, pages: list[Page], near: Page) -> None:
        """Folders take turns, beginning with that of the suspicious page."""
        turns: Counter[str] = Counter()
        ranks = {}
        for page in pages:
            if page.result.succeeded and page.is_navigation:
                turns[folder := urls.folder(page.url)] += 1
                ranks[page] = turns[folder], folder != urls.folder(near.url)
        chosen = sorted(ranks, key=ranks.__getitem__)[:MAX_PROBES]
        while chosen and not self.canary_pages:
            batch, chosen = chosen[:PROBES_AT_ONCE], chosen[PROBES_AT_ONCE:]
            given = {page.url: Access.PASSWORD_PROMPT if _has_password(page) else Access.OPEN for page in batch}
            await asyncio.gather(*map(self.try_as_canary, given, given.values()))


def _has_password(page: Page) -> bool:
    return bool(page.final.result.flags & PageFlag.PASSWORD)


def _is_suspicious(page: Page) -> bool:
    """Enough to fetch for a canary."""
    is_closed = _has_password(page) or page.final.result.status == 403 or _is_refused(page)
    return is_closed and not logins.is_for_logging_in(page.url)


def _is_refused(page: Page) -> bool:
    """Enough to fail the run, if there is no canary."""
    end = page.final
    if end.result.status == 401 or logins.leads_to_login(page.url, end.url, _has_password(page), page.title):
        return True
    is_sent_away = page.result.status in (302, 303, 307) and logins.has_moved(page.url, end.url)
    return _has_password(page) and (is_sent_away or logins.says_login(page.title))
