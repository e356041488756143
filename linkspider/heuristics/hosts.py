"""Particular other sites, and the services that stand in front of a site."""

import re
from collections.abc import Collection

from linkspider.heuristics.patterns import any_of, contains
from linkspider.util import urls

_SUBDOMAINS = r"(^|\.)"
_EXAMPLE_RE = re.compile(rf"{_SUBDOMAINS}example\.(com|net|org)$")  # RFC 2606
_PRIVATE_DOMAINS = (
    *(".localhost", ".test"),  # RFC 2606
    ".local",  # mDNS
    ".arpa",  # RFC 8375
    ".onion",  # Tor
    *(".internal", ".lan", ".home", ".corp"),  # RFC 6762, appendix G
)
# Where parked and expired domains redirect to: the marketplaces and parking services' own domains.
_PARKING_DOMAINS = (
    ".afternic.com",
    ".bodis.com",
    ".buydomains.com",
    ".dan.com",
    ".forsale.godaddy.com",
    ".hugedomains.com",
    ".parkingcrew.net",
    ".sedo.com",
    ".sedoparking.com",
)
_PERSISTENT_RE = any_of(
    r"doi\.org",
    r"handle\.net",
    r"identifiers\.org",
    r"n2t\.net",
    r"purl\.org",
    r"w3id\.org",
    before=_SUBDOMAINS,
    after="$",
)
_SHORTENER_RE = any_of(
    r"aka\.ms|go\.microsoft\.com",  # Microsoft
    r"amzn\.to",  # Amazon
    r"bit\.ly",  # Bitly
    r"buff\.ly",  # Buffer
    r"discord\.gg",  # Discord
    r"g\.co|goo\.gl|forms\.gle|youtu\.be",  # Google
    r"git\.io",  # GitHub
    r"is\.gd",  # is.gd
    r"lnkd\.in",  # LinkedIn
    r"ow\.ly",  # Hootsuite
    r"t\.co",  # Twitter
    r"tinyurl\.com",  # TinyURL
    r"(go|link|s)\.[\w-]+\.\w+",  # a company's own
)
_SHORT_CODE_RE = re.compile(r"/(?=[\w-]*\d|[\w-]*[a-z][A-Z])[\w-]{4,12}")
names_a_badge = contains(
    "badges?",  # GitHub Actions, Codecov, Read the Docs
    "badgen",  # badgen.net
    "shields",  # shields.io
    before="(?<![a-z])",
    after="(?![a-z])",
    flags=re.IGNORECASE,
)
_SHARE_RE = any_of(
    r"intent/\w+",  # Twitter, Bluesky
    r"share[\w.-]*|dialog/(share|feed)",  # Facebook, Mastodon
    r"sharing/[\w-]+",  # LinkedIn
    r"submit\w*",  # Reddit, Hacker News
    r"pin/create/\w+",  # Pinterest
    r"send",  # WhatsApp
    before="/",
    after=r"/?\?(.*&)?\w+=[^&]*http",
    flags=re.IGNORECASE,
)
# Whether a path from a repository's root leads to one of the pages that GitHub has beside the files.
is_github_page = contains(
    "archive|blob|branches|commits?|compare|raw|releases|tags|tree",  # the code
    "discussions|issues|labels|milestones?|projects|pulls?|wiki",  # the work on it
    "contributors|forks?|graphs|network|pulse|stargazers",  # the people
    "actions|generate|security|settings|workflows",  # its administration
    before=r"^\.\./\.\.(?:$|/(?:[^/]+/){0,4}",
    after="(?:/|$))",
)
# Whether GitHub fills a new issue or pull request with this file.
is_github_template = contains("pull_request_template", "issue_template", before="/", after="[./]", flags=re.IGNORECASE)

HIDDEN_MAIL_PATH = "/cdn-cgi/l/email-protection"  # Cloudflare's script turns it back into a mailto: link


def is_example(url: str) -> bool:
    return bool(_EXAMPLE_RE.search(urls.host(url)))


def is_private(url: str) -> bool:
    """Whether no public service can have seen its host."""
    host = urls.host(url).rstrip(".")
    return "." not in host or host.endswith(_PRIVATE_DOMAINS) or urls.is_reserved(url) or urls.is_ip_address(url)


def is_parking_service(url: str) -> bool:
    return f".{urls.host(url)}".endswith(_PARKING_DOMAINS)


def is_persistent(url: str) -> bool:
    """Whether it is meant to outlive its target, as a DOI is."""
    return bool(_PERSISTENT_RE.search(urls.host(url)))


def is_shortener(url: str) -> bool:
    return bool(_SHORTENER_RE.fullmatch(urls.host(url).removeprefix("www.")))


def has_short_code(url: str) -> bool:
    return bool(_SHORT_CODE_RE.fullmatch(urls.path(url)))


def is_share_button(url: str) -> bool:
    return "?" in url and bool(_SHARE_RE.search(url))


def is_github_wiki(folder_name: str, files: Collection[str]) -> bool:
    """By the files at its top, or by the name that a clone of it gets."""
    return "Home.md" in files and (folder_name.endswith(".wiki") or "_Sidebar.md" in files or "_Footer.md" in files)
