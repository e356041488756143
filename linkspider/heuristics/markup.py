"""The ids, classes, attributes and scripts by which themes, frameworks and services are known."""

import re

from linkspider.heuristics.patterns import contains, is_one_of
from linkspider.model.links import Position

# The ids and classes that themes from before HTML's landmarks have.
POSITION_BY_NAME = {
    "header": Position.HEADER,
    "site-header": Position.HEADER,  # WordPress, Jekyll
    "masthead": Position.HEADER,  # WordPress
    "nav": Position.NAV,
    "navbar": Position.NAV,  # Bootstrap
    "navigation": Position.NAV,
    "navheader": Position.NAV,  # DocBook
    "navfooter": Position.NAV,  # DocBook
    "menu": Position.NAV,  # WordPress, Drupal
    "catlinks": Position.NAV,  # MediaWiki
    "breadcrumb": Position.NAV,  # Bootstrap
    "breadcrumbs": Position.NAV,  # Foundation
    "sidebar": Position.ASIDE,
    "footer": Position.FOOTER,
    "site-footer": Position.FOOTER,  # WordPress, Jekyll
}

# Whom a robots directive must address to count. The others are not search engines, or minor ones.
SEARCH_CRAWLERS = (
    *("", "*", "robots"),  # all
    "googlebot",  # Google
    "bingbot",  # Bing
)

# Selectors for where a framework puts an app.
MOUNT_POINTS = (
    "app-root",  # Angular
    "#root",  # React
    "#app",  # Vue
    "#__next",  # Next.js
    "#__nuxt",  # Nuxt
    "#___gatsby",  # Gatsby
)

# Lazy loaders keep the real address in these.
LAZY_ATTRIBUTES = (
    "data-src",  # lazysizes
    "data-lazy-src",  # WP Rocket, Jetpack
    "data-original",  # jQuery Lazy Load
    "data-srcset",  # lazysizes
    "data-lazy-srcset",  # WP Rocket, Jetpack
)

# These name a server or an endpoint, and nothing to GET.
UNFETCHED_RELS = {
    *("preconnect", "dns-prefetch"),  # HTML's resource hints
    *("pingback", "profile"),  # WordPress
    *("openid.server", "openid2.provider"),  # OpenID
    *("authorization_endpoint", "token_endpoint"),  # IndieAuth
    *("webmention", "micropub", "microsub"),  # IndieWeb
    "hub",  # WebSub
}

CHANGING_METHODS = ("post", "put", "patch", "delete")
# A script sends such a link's request by another method than GET.
METHOD_ATTRIBUTES = frozenset(
    {
        "data-method",  # Rails, Yii
        "data-turbo-method",  # Turbo
        "up-method",  # Unpoly
        "data-ajax-method",  # ASP.NET's unobtrusive Ajax
        *(prefix + method for prefix in ("hx-", "data-hx-") for method in CHANGING_METHODS),  # htmx
    }
)

# A script handles a click on such a link, whose #fragment then need name no anchor.
BUTTON_ATTRIBUTES = (
    "onclick",
    "role=button",  # ARIA
    "ng-click",  # AngularJS
    "data-action",  # Stimulus
)
DEAD_LINK_CLASS = "missing"  # Trac leaves it, and no address, on a link to a page, a ticket or a file that is not there

_RED_LINK_CLASSES = (
    {"wikilink2"},  # DokuWiki
    {"nonexistent"},  # MoinMoin
    {"missing", "wiki"},  # Trac
)
# Whether it may differ in each build or response.
is_generated_id = contains(
    r"(?=[a-f]*\d)[0-9a-f]{8}",  # hashes and UUIDs
    r"\d{5}",  # counters and times
    r"[:«_]r_?[0-9a-z]+[:»_]",  # React's useId
    flags=re.IGNORECASE,
)
# Whether a fragment names a line of a file.
is_line_anchor = is_one_of(
    r"[LRl]\d+(-L?\d+)?",  # GitHub, GitLab, Trac, Redmine, gitweb, Doxygen
    r"n\d+",  # cgit
    r"line[-.]?\d+",  # Javadoc, Pygments
)
# Whether an anchor is a name in a program, rather than the words of a heading.
names_code = contains(
    r"^[a-z]+:",  # Haddock's v:map, ExDoc's t:name/0
    r"[^\W\d]\.[^\W\d]",  # Sphinx's os.path, rustdoc's method.len
    r"^[.~]",  # JSDoc's static and inner members
    r"\w\(",  # Javadoc
    r"/\d+$",  # ExDoc, Erlang
)
_CHALLENGE_HEADERS = (
    "cf-mitigated",  # Cloudflare
    "x-amzn-waf-action",  # AWS WAF
)
_CHALLENGE_SCRIPTS = (
    rb"/cdn-cgi/challenge-platform/\S{0,200}chl_page",  # Cloudflare
    rb"captcha-delivery\.com",  # DataDome
    rb"_Incapsula_Resource",  # Imperva
)
_CHALLENGE_SCRIPT_RE = re.compile(b"|".join(_CHALLENGE_SCRIPTS))
_PARKING_SCRIPT = b'window.location.href="/lander'  # GoDaddy's whole page is this one statement
# React gives the digest of what a streamed part has thrown. Next.js repeats it in its data if the server threw it.
_FAILED_PART_RE = re.compile(rb'(?:\$RX\("B:\w+",|<template data-dgst=)"([\w;@]+)"')
_NEXT_NOT_FOUND = (b"NEXT_HTTP_ERROR_FALLBACK;404", b"NEXT_NOT_FOUND")  # since Next.js 15.1, and before
STREAMED_REDIRECT = "meta#__next-page-redirect"  # Next.js


def is_red_link(href: str, classes: set[str]) -> bool:
    """Whether a wiki marks it as a link to a page that is not written yet."""
    if "redlink=1" in href or ("new" in classes and "wpDestFile=" in href):  # MediaWiki's, for a page and for a file
        return True
    return any(names <= classes for names in _RED_LINK_CLASSES)


def is_challenge(status: int, headers: dict[str, str], body: bytes) -> bool:
    """Whether the response is a check for bots."""
    has_script = status in (403, 503) and bool(_CHALLENGE_SCRIPT_RE.search(body))
    return has_script or any(name in headers for name in _CHALLENGE_HEADERS)


def has_parking_script(body: bytes) -> bool:
    return _PARKING_SCRIPT in body[:300]


def streamed_status(body: bytes) -> int:
    """404 or 500 if Next.js would have sent that, had the page not begun to stream already. Otherwise 0."""
    thrown = [digest for digest in {*_FAILED_PART_RE.findall(body)} if rb":E{\"digest\":\"" + digest in body]
    if any(digest in _NEXT_NOT_FOUND for digest in thrown):
        return 404
    return 500 if any(digest[:1].isdigit() for digest in thrown) else 0
