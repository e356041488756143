"""Fills in and sends the login form, as a browser without scripts would."""

from dataclasses import dataclass
from urllib.parse import urlencode

from scrapy.crawler import Crawler
from turbohtml import Element

from linkspider.crawler.http.context import FetchError, LoginRole
from linkspider.crawler.http.side_requests import Hop
from linkspider.crawler.login.credential_scope import CredentialScope, is_same_site
from linkspider.crawler.login.requests import LoginResponse, fetch_for_login
from linkspider.errors import LoginError
from linkspider.extractors.document import Document
from linkspider.options.auth import Pairs
from linkspider.util import urls
from linkspider.util.redaction import redact_url

_TEXT_INPUTS = ("text", "email", "password")
_BY_BROWSER = "log in with a browser, and give its cookies or Playwright's saved state as the option cookies"


@dataclass
class LoginForm:
    """An HTML form and its controls."""

    document: Document
    node: Element

    @property
    def controls(self) -> list[Element]:
        outside = [node for node in self.document.dom.select("[form]") if node.attr("form") == self.node.attr("id")]
        inside = self.node.select(":is(input,select,textarea,button):not([form])")
        return [node for node in inside + outside if "disabled" not in node.attrs]

    @property
    def names(self) -> dict[str, str]:
        """The type of each named control."""
        return {name: _type(node) for node in self.controls if (name := node.attr("name"))}

    @property
    def action(self) -> str:
        written = (self.node.attr("action") or "").strip()
        return (urls.resolve(self.document.base, written) or "") if written else self.document.url

    def filled(self, given: Pairs) -> list[tuple[str, str]]:
        """What the page has filled in, such as a CSRF token, with its first button pressed."""
        button = next((node for node in self.controls if _type(node) == "submit"), None)
        preset = []
        for node in self.controls:
            kind, name, value = _type(node), node.attr("name"), node.attr("value")
            if not name or name in dict(given) or kind in ("button", "reset", "file", "image"):
                continue
            if kind == "select":
                if option := node.select_one("option[selected]") or node.select_one("option"):
                    preset.append((name, option.attr("value", option.text.strip()) or ""))
            elif kind in ("checkbox", "radio"):
                if "checked" in node.attrs:
                    preset.append((name, value or "on"))
            elif kind != "submit" or node == button:
                preset.append((name, node.text if kind == "textarea" else value or ""))
        return [*preset, *given]


def _type(node: Element) -> str:
    usual = {"input": "text", "button": "submit"}.get(node.tag)
    return (node.attr("type") or usual).lower() if usual else node.tag


def find_form(document: Document, given: Pairs) -> LoginForm | None:
    """The one that fits the fields best: a page can have forms to search and to sign up as well."""
    wanted = dict(given).keys()
    forms = [LoginForm(document, node) for node in document.dom.select("form")]
    forms = [form for form in forms if "password" in form.names.values() or wanted <= form.names.keys()]

    def misfit(form: LoginForm) -> tuple[int, int]:
        typed_in = {name for name, kind in form.names.items() if kind in _TEXT_INPUTS}
        return len(wanted - form.names.keys()), len(typed_in - wanted)

    return min(forms, key=misfit, default=None)


class FormLogin:
    """Logs in at `login_url` with `login_fields`. The password goes only to that site or to a start URL's origin."""

    def __init__(self, crawler: Crawler, scope: CredentialScope, url: str, fields: Pairs) -> None:
        self._crawler = crawler
        self._scope = scope
        self._url = url
        self._fields = fields

    async def send(self, may_be_logged_in: bool) -> str:
        """Returns the sign that the login may have failed, or an empty string if there is none."""
        page = await self._fetch(Hop(self._url))
        form = find_form(page.document, self._fields)
        if may_be_logged_in and not form and page.response.status == 200 and not page.asks_for_password:
            return ""
        if page.unfollowed:
            raise LoginError(
                f"the login failed: {page}, which gets no password; give that as login_url, or {_BY_BROWSER}"
            )
        if page.response.status >= 400:
            raise LoginError(f"the login failed: {page}")
        if not form or (form.node.attr("method") or "").lower() != "post":
            found = "a script sends the form" if page.asks_for_password else "there is no login form"
            raise LoginError(f"the login failed: {found} on {redact_url(page.url)}; {_BY_BROWSER}")
        self._check(form)
        body = urlencode(form.filled(self._fields), encoding=page.document.encoding, errors="xmlcharrefreplace")
        headers = {
            "content-type": "application/x-www-form-urlencoded",
            "origin": urls.origin(page.url),
            "referer": page.url,
        }
        outcome = await self._fetch(Hop(form.action, "POST", headers, body.encode()))
        assert outcome.response.request
        if outcome.response.status >= 400 and outcome.response.request.method == "POST":
            return str(outcome)
        again = find_form(outcome.document, self._fields)
        if again and again.names.keys() >= _passwords(form) and not outcome.offers_logout:
            return "the site shows the form again; check login_fields"
        return ""

    def _check(self, form: LoginForm) -> None:
        if not self._may_get_password(form.action):
            where = redact_url(form.action) or "an invalid URL"
            raise LoginError(f"the login failed: the form is sent to {where}, which gets no password; {_BY_BROWSER}")
        given, names = dict(self._fields), form.names
        empty = {name for name, value in form.filled(self._fields) if not value and names.get(name) in _TEXT_INPUTS}
        # A field that the form lacks may be one that a script adds, unless another is left empty.
        if (empty and given.keys() - names.keys()) or (_passwords(form) and _passwords(form).isdisjoint(given)):
            listed = ", ".join(name for name, kind in names.items() if kind in _TEXT_INPUTS)
            raise LoginError(
                f"login_fields does not fit the form on {redact_url(form.document.url)}, which has {listed}"
            )

    def _may_get_password(self, url: str) -> bool:
        return url in self._scope or is_same_site(self._url, url)

    async def _fetch(self, hop: Hop) -> LoginResponse:
        try:
            return await fetch_for_login(self._crawler, hop, LoginRole.FORM, self._may_get_password)
        except FetchError as error:
            raise LoginError(
                f"the login failed: cannot read {redact_url(hop.url)}: {error}", inconclusive=True
            ) from None


def _passwords(form: LoginForm) -> set[str]:
    return {name for name, kind in form.names.items() if kind == "password"}
