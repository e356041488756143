"""Which permanent redirects are moves. The others work as intended, and a link to them is better than one past them."""

import re

from linkspider import urls
from linkspider.site.home_pages import is_home, means_home
from linkspider.site.language_codes import is_valid_hreflang
from linkspider.site.login_pages import is_for_logging_in

# Their addresses are meant to outlive their targets.
_PERSISTENT_HOST_RE = re.compile(r"(^|\.)(doi\.org|handle\.net|purl\.org|w3id\.org|n2t\.net|identifiers\.org)$")
_SHORT_HOST_RE = re.compile(
    r"(aka\.ms|amzn\.to|bit\.ly|buff\.ly|discord\.gg|g\.co|git\.io|goo\.gl|is\.gd|lnkd\.in|ow\.ly|t\.co|tinyurl\.com"
    r"|youtu\.be|forms\.gle|go\.microsoft\.com|(go|link|s)\.[\w-]+\.\w+)"
)
_SHORT_PATH_RE = re.compile(r"/(?=[\w-]*\d|[\w-]*[a-z][A-Z])[\w-]{4,12}")
_BADGE_RE = re.compile(r"(?<![a-z])(badges?|badgen|shields)(?![a-z])", re.IGNORECASE)
_ALIASES = frozenset({"latest", "stable", "current", "lts", "newest", "nightly", "dev", "next"})
_VERSION_RE = re.compile(r"v?\d+(\.[\dx]+)+|v\d+")
_LANGUAGE_RE = re.compile(r"[a-z]{2}([-_][a-z]{2,4})?")
_LANGUAGE_PARAMETERS = ("hl", "lang", "language", "locale")


def why_no_move(old: str, new: str) -> str:
    """Empty if the page at `old` has moved to `new`."""
    old_host, new_host = (urls.host(url).removeprefix("www.") for url in (old, new))
    old_parts, new_parts = _parts(old), _parts(new)
    if old.startswith("https:") and new.startswith("http:"):
        return "it leads from https to http"
    if old_host != new_host and not urls.needs_dns(new):
        return "it leads to localhost or an IP address"
    if (old_host, old_parts, urls.parameters(old)) == (new_host, new_parts, urls.parameters(new)):
        return ""
    if _PERSISTENT_HOST_RE.search(old_host):
        return "it is a DOI or another permanent address"
    is_coded = old_host != new_host and _SHORT_PATH_RE.fullmatch(urls.path(old)) and old_parts[-1] not in new.lower()
    if is_coded or (old_host != new_host and _SHORT_HOST_RE.fullmatch(old_host)):
        return "it is a short link"
    is_image = not urls.path(new).endswith(("/", ".html"))
    if is_image and (_BADGE_RE.search(old) or _BADGE_RE.search(new_host)):
        return "it is a badge"
    if is_for_logging_in(new) and not is_for_logging_in(old):
        return "it leads to a login"
    if _names_language(new) and not _names_language(old):
        return "it leads to one language"
    if is_home(new) and not is_home(old) and not means_home(old, new):
        return "it leads to a home page"
    added = [part for part in new_parts if part not in old_parts]
    pins_version = any(map(_VERSION_RE.fullmatch, added)) and not any(map(_VERSION_RE.fullmatch, old_parts))
    if pins_version or (_ALIASES.intersection(old_parts) and _ALIASES.isdisjoint(new_parts)):
        return "it follows the latest version"
    return ""


def _parts(url: str) -> list[str]:
    return urls.path(url).lower().strip("/").split("/")


def _names_language(url: str) -> bool:
    """As a folder, a subdomain or a parameter."""
    names = [*_parts(url)[:3], *urls.host(url).split(".")[:-2]]
    codes = (name.replace("_", "-") for name in names if _LANGUAGE_RE.fullmatch(name))
    return any(map(is_valid_hreflang, codes)) or any(name in _LANGUAGE_PARAMETERS for name, _ in urls.parameters(url))
