"""The login's own requests, and what their responses say about being logged in."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from linkspider.crawler.http.context import FetchError, LoginRole, RequestContext
from linkspider.crawler.http.side_requests import SERVER_ERRORS, Hop, RetryPolicy, fetch_following_redirects
from linkspider.extractors.document import HTML_TYPES, Document
from linkspider.heuristics import logins
from linkspider.model.enums import Reason
from linkspider.util import urls
from linkspider.util.redaction import redact_url

_RETRIES = RetryPolicy((0.25, 1.0), statuses=(), errors=set(Reason))
_TRANSIENT_STATUSES = {408, 429, *SERVER_ERRORS}


class Access(IntEnum):
    """How much a page shows, from least to most."""

    REFUSED = 0  # an error, or a redirect to another page
    PASSWORD_PROMPT = 1
    OPEN = 2
    LOGGED_IN = 3  # the page offers to log out


class LoginRequest(Request):
    """A request that Scrapy's log shows without its query, which can hold a ticket."""

    def __repr__(self) -> str:
        return f"<{self.method} {redact_url(self.url)}>"


@dataclass
class LoginResponse:
    """A page as the login code got it, after redirects."""

    requested_url: str
    response: Response  # the last one
    unfollowed: str | None = None  # a redirect that was not followed

    @property
    def url(self) -> str:
        return self.unfollowed or self.response.url

    @cached_property
    def document(self) -> Document:
        content_type = self.response.headers.get("Content-Type") or b""
        return Document(self.response.url, content_type.decode("latin-1"), self.response.body)

    @property
    def asks_for_password(self) -> bool:
        return bool(self.document.dom.select_one("input[type=password i]"))

    @property
    def offers_logout(self) -> bool:
        controls = self.document.dom.select("a[href],form[action]")
        return any(logins.says_logout(node.attr("href") or node.attr("action") or "") for node in controls)

    @property
    def login_links(self) -> list[str]:
        links = (
            urls.resolve(self.document.base, node.attr("href") or "") for node in self.document.dom.select("a[href]")
        )
        return [url for url in links if url and logins.is_way_in(url)]

    @property
    def asks_for_basic_auth(self) -> bool:
        challenge = self.response.headers.get("WWW-Authenticate") or b""
        return self.response.status == 401 and challenge.lower().startswith(b"basic")

    @property
    def is_refused(self) -> bool:
        title = " ".join(node.text for node in self.document.dom.select("title,h1"))
        is_login_page = logins.leads_to_login(self.requested_url, self.url, self.asks_for_password, title)
        return is_login_page or self.response.status in (401, 403)

    @property
    def access(self) -> Access:
        if self.unfollowed or self.response.status >= 400 or logins.has_moved(self.requested_url, self.url):
            return Access.REFUSED
        if self.offers_logout:
            return Access.LOGGED_IN
        return Access.PASSWORD_PROMPT if self.asks_for_password else Access.OPEN

    def __str__(self) -> str:
        if self.response.status >= 400:
            outcome = f"answers {self.response.status}"
        elif self.url != self.requested_url:
            outcome = f"leads to {redact_url(self.url)}"
        else:
            outcome = "asks for a password" if self.asks_for_password else "is shown as to an anonymous visitor"
        return f"{redact_url(self.requested_url)} {outcome}"


async def fetch_for_login(
    crawler: Crawler, first: Hop, role: LoginRole, may_follow: Callable[[str], bool]
) -> LoginResponse:
    """Follows the redirects that `may_follow` allows. Raises FetchError if the response says nothing of the login."""

    async def send(hop: Hop) -> Response:
        # `may_follow` has vetted each origin, so a redirected POST keeps the form's headers.
        headers = first.headers if hop.method == "POST" else None
        context = RequestContext(frozenset(HTML_TYPES), login_role=role)
        request = context.request(hop.url, method=hop.method, headers=headers, body=hop.body)
        response = await crawler.engine.download_async(request.replace(cls=LoginRequest))
        if response.status in _TRANSIENT_STATUSES:
            raise FetchError(Reason.SERVER_ERROR, f"status {response.status}")
        return response

    first = replace(first, url=first.url.partition("#")[0])
    end = await fetch_following_redirects(send, first, _RETRIES, may_follow)
    return LoginResponse(first.url, end.response, end.unfollowed)
