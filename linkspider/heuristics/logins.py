"""Which URLs are for logging in or out, and which redirects lead there."""

import re
from urllib.parse import unquote

from linkspider.heuristics.patterns import any_of, contains
from linkspider.util import urls

says_login = contains(r"(?<![a-z])(log|sign)[-_ ]?(in|on)(?![a-z])", flags=re.IGNORECASE)
says_logout = contains(r"(?<![a-z])(log|sign)[-_ ]?(out|off)(?![a-z])", flags=re.IGNORECASE)
_LOGIN_PATH_RE = any_of(
    "(log|sign)[-_]?(in|on)",  # Django, Devise, ASP.NET
    "wp-login",  # WordPress
    "authorize",  # OAuth 2
    "oauth2?/start",  # OAuth2 Proxy
    "sso|saml2?",  # SAML
    before="/",
    after=r"(\.\w+)?/?$",
    flags=re.IGNORECASE,
)
# Wider, for where a made-up URL is sent. These words name articles too, but no such redirect leads to an article.
_IDENTITY_WORD_RE = re.compile(r"(?<![a-z])(sso|o?auth(orize)?|saml)(?![a-z])", re.IGNORECASE)


def may_be_login(url: str) -> bool:
    """By its host or its path."""
    bare = url.partition("?")[0]
    return says_login(bare) or bool(_IDENTITY_WORD_RE.search(bare))


def is_for_logging_in(url: str) -> bool:
    return says_login(url[len(urls.origin(url)) :]) or bool(_LOGIN_PATH_RE.search(urls.path(url)))


def is_way_in(url: str) -> bool:
    """Whether it is the site's own login, which names no user, but at most the page to return to."""
    path = urls.path(url)
    only_returns = all(unquote(value).startswith(("/", "http")) for _, value in urls.parameters(url) if value)
    return bool(_LOGIN_PATH_RE.search(path)) and only_returns and not any(map(str.isdigit, path))


def has_moved(requested: str, final: str) -> bool:
    return urls.path(requested).rstrip("/") != urls.path(final).rstrip("/")


def leads_to_login(requested: str, final: str, has_password: bool, title: str) -> bool:
    """Whether a request for some other page was redirected to a login page."""
    if not has_moved(requested, final) or is_for_logging_in(requested):
        return False
    leads_back = f"={urls.path(requested)}" in unquote(final.partition("?")[2])
    return bool(_LOGIN_PATH_RE.search(urls.path(final)) or (has_password and (leads_back or says_login(title))))
