"""What a URL says about the part that its page plays: a home page, an error page, a tool."""

import re

from linkspider.heuristics.lists import is_generated_index
from linkspider.heuristics.parameters import KEY_PARAMETER_RE, names_a_view, only_tracks
from linkspider.heuristics.patterns import any_of, contains, is_one_of
from linkspider.util import urls

LANGUAGE = r"[a-z]{2}(?:[-_][a-z]{2,4})?"  # as a folder or a subdomain names it

_HOME_NAME_RE = any_of(
    "index",  # most servers
    "default",  # IIS
    "home",  # Google Sites, Squarespace
    "start",  # DokuWiki
    "main",  # hand-written framesets
    "",
    before="/",
    after=r"(\.\w+)?/?$",
    flags=re.IGNORECASE,
)
# Narrower, since this alone calls a link broken, and /start is often a tutorial.
_HOME_PATH_RE = re.compile(rf"(/{LANGUAGE})?(/((index|default)\.\w+|home/?)?)?", re.IGNORECASE)
is_readme = contains(r"(?:^|/)readme\.(?:md|markdown|mdx)$", flags=re.IGNORECASE)  # GitHub
# Whether a generator makes its folder's page of this file.
is_source_index = contains(r"/_?index\.(?:md|markdown|mdx|ipynb)$", flags=re.IGNORECASE)  # Hugo has the underscore

# Whether a host serves this page for any unknown URL.
is_not_found_page = contains(
    r"/404\.html",  # GitHub Pages, Netlify, most generators
    r"/404/(index\.html)?",  # Gatsby, Next.js
    after="$",
)
# A record can have such a number too, so these tell only of a page that nothing links to.
is_error_page = contains(
    r"/(40[013-58]|41[03]|422|429|451|50[0-4])\.\w*html?",  # Apache's ErrorDocument, Rails, cPanel
    r"/50x(\.html?|/)?",  # nginx
    r"/(40[134]|410|500)(/|/index\.html)?",  # generators with clean URLs
    after="$",
    flags=re.IGNORECASE,
)
# Wider still, for the target of a redirect.
names_an_error = contains(
    "40[034]|410|50[03]",
    "errors?",  # ASP.NET
    "(page)?-?not[-_]?found",  # Sitecore, SharePoint
    before="(?<![^/._-])",
    after=r"(\.\w+|/)?$",
    flags=re.IGNORECASE,
)
asks_for_consent = contains(
    "consent",  # Google, Yahoo
    "cookie-?(wall|check|absent)",  # Atypon's journals
    "cookies?_not",  # Springer Nature
    "privacy-?gate",  # DPG Media
    "age-?(gate|check|verif)",  # Steam
    flags=re.IGNORECASE,
)
_TOOL_RE = any_of(
    r"[/=]Special:",  # MediaWiki
    r"\bsearch\b",
    r"\b(cart|basket|checkout|account)\b",  # WooCommerce, Shopify
    r"\b(log-?in|sign-?(in|up))\b",
    flags=re.IGNORECASE,
)

# From the site's root: where a sitemap may be, and what the home page's links must hold for it to be worth a request.
USUAL_SITEMAPS = {
    "sitemap.xml": "",
    "?sitemap=index": "?rest_route=/",  # WordPress with plain permalinks, which serves no robots.txt
}

VERSION_ALIASES = frozenset(
    {
        *("latest", "stable"),  # Read the Docs
        "current",  # PostgreSQL
        "nightly",  # Rust
        "dev",  # Django
        "next",  # Docusaurus
        *("lts", "newest"),
    }
)
is_version = is_one_of(r"v?\d+(\.[\dx]+)+|v\d+")
# A folder for a version, a date or a language holds another edition, and not the same thing in another place.
is_edition = is_one_of(
    r"v?\d.*",  # a version or a date
    r".*[-_. ]v?\d[\d.]*",  # a name with a version
    rf"(?!js$){LANGUAGE}",
    flags=re.IGNORECASE,
)


def has_home_name(path: str) -> bool:
    return bool(_HOME_NAME_RE.search(path))


def without_home_name(path: str) -> str:
    """The folder, without its slash, for a path such as /docs/index.html."""
    return _HOME_NAME_RE.sub("", path)


def means_home(url: str, home: str) -> bool:
    """Whether `url` is a usual name for `home` or for a folder above it."""
    path = without_home_name(urls.path(url))
    return urls.path(home) == path or urls.path(home).startswith(path + "/")


def is_home(url: str) -> bool:
    return bool(_HOME_PATH_RE.fullmatch(urls.path(url))) and only_tracks(url)


def is_tool(address: str) -> bool:
    """Menus have these, and they are kept out of search on purpose."""
    is_query = "?" in address and (names_a_view(address) or not KEY_PARAMETER_RE.search(address))
    return is_query or is_generated_index(address) or bool(_TOOL_RE.search(address))
