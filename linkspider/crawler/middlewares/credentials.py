"""Adds credentials to a request, and only for the origin that they belong to."""

from base64 import b64encode
from functools import cached_property
from ipaddress import ip_address
from typing import Any, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response

from linkspider.crawler.current_run import state_of
from linkspider.crawler.http.context import LoginRole, RequestContext
from linkspider.crawler.http.curl_client import CurlClient
from linkspider.crawler.http.responses import location_of
from linkspider.crawler.login.credential_scope import CredentialScope, host_of
from linkspider.crawler.login.session import Session
from linkspider.options.hosts import rule_for
from linkspider.util import urls


class CredentialsMiddleware:
    """Holds requests until the login is done, then adds basic auth and the user's headers, or those of `hosts`."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._state = state = state_of(crawler)
        self.session: Session | None = None
        if state.store.run.logs_in or state.options.headers:
            self._scope = CredentialScope(state.store.run.starts)
            self.session = Session(crawler, crawler.spider.client, self._scope)  # type: ignore[union-attr]

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @property
    def local_storage(self) -> list[dict[str, Any]]:
        """The site's part of the `origins` in Playwright's saved state."""
        saved = self._state.options.cookies
        return [entry for entry in saved.origins if entry["origin"] in self._scope] if saved else []

    async def process_request(self, request: Request) -> Response | None:
        self._add_host_headers(request)
        if self.session:
            return await self._log_in(request, self.session)
        if self._state.credentials:  # from links such as ftp://user:password@host/
            _authorize(request, self._state.credentials.get(urls.origin(request.url)))
        return None

    def process_response(self, request: Request, response: Response) -> Response:
        if self.session and (location := location_of(response)):
            self._scope.note_redirect(request.url, urls.split_credentials(location)[0])
        return response

    def _add_host_headers(self, request: Request) -> None:
        """Only to check a link: the scripts of a rendered page must not read or write with the user's token."""
        context, rule = RequestContext.of(request), rule_for(request.url, self._state.options.hosts)
        if not rule or not rule.headers or context.url_id is None:
            return
        if self._crawler.spider.frontier.is_site(request.url):  # type: ignore[union-attr]
            # The crawl would be logged in, without the care that it then takes over links that act.
            self._notify(f"hosts: the headers of {rule.name} are not sent to the site itself; use the option headers.")
        elif request.url.startswith("https:") or (not context.proxy and _is_loopback(request.url)):
            request.headers.update(dict(rule.headers))
        else:
            self._notify(f"hosts: the headers of {rule.name} are sent only over https; some links got none.")

    def _notify(self, notice: str) -> None:
        if notice not in self._state.notices:
            self._state.notices.append(notice)

    async def _log_in(self, request: Request, session: Session) -> Response | None:
        context, options, credentials = RequestContext.of(request), self._state.options, self._state.credentials
        if context.login_role is None:
            await session.ensure_logged_in()
        is_anonymous = context.login_role is LoginRole.ANONYMOUS
        if not (start_origin := self._scope.start_origin_of(request.url)):
            _authorize(request, credentials.get(urls.origin(request.url)))
            is_anonymous = context.login_role is not LoginRole.FORM and self._scope.shares_cookie_domain(request.url)
        # With a cookie login, basic auth and headers are taken to be for a gateway, so anonymous requests get them too.
        elif not is_anonymous or session.has_cookies:
            _authorize(request, options.auth or credentials.get(start_origin))
            request.headers.update({name: value for name, value in options.headers if name.lower() != "cookie"})
            if context.url_id is not None:
                session.note_request(context.url_id)
        return await self._anonymous_client.download(request) if is_anonymous else None

    @cached_property
    def _anonymous_client(self) -> CurlClient:
        """A second client, so that the login's cookies are not sent."""
        client = CurlClient(self._crawler)
        self._crawler.signals.connect(client.close, signals.spider_closed)
        return client


def _is_loopback(url: str) -> bool:
    return ip_address(host_of(url)).is_loopback if urls.is_ip_address(url) else urls.is_localhost(url)


def _authorize(request: Request, login: str | None) -> None:
    if login:
        if ":" not in login:
            login += ":"
        if request.url.startswith("ftp:"):
            RequestContext.of(request).ftp_login = login
        else:
            request.headers["Authorization"] = b"Basic " + b64encode(login.encode())
