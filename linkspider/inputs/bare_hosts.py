"""From a host name as people type it, such as example.com:8080/docs, to a URL."""

import re

from linkspider.util import urls

_BARE_HOST_RE = re.compile(r"(localhost|\[[0-9a-f:]+\]|[\w-]+(\.[\w-]+)+\.?|[\w-]+(?=:\d))(:\d+)?([/?#]\S*)?", re.I)

_SELDOM_HAS_TLS_RE = re.compile(r"(localhost|\[.*\]|[\d.]+)([/?#].*)?|[^/]*:(?!8?443\b)\d+([/?#].*)?", re.I)
_THIS_MACHINE_RE = re.compile(r"(([\w.-]+\.)?localhost|127(\.\d+){3}|\[::1\])([:/?#]|$)", re.IGNORECASE)
_NUMBER_RE = re.compile(r"\d+(\.\d+){0,2}\.?(:\d+)?(/.*)?")  # such as 3.11, which a browser takes for 3.0.0.11
_FILE_NAME_RE = re.compile(r"[^/]*\.(x?html?|txt|csv|xlsx?|xml)", re.IGNORECASE)


def as_url(typed: str, has_login: bool = False) -> str | None:
    """The URL that a full URL or a bare host stands for, if it is either. No login leaves this machine unencrypted."""
    if _BARE_HOST_RE.fullmatch(typed) and not _FILE_NAME_RE.fullmatch(typed) and not _NUMBER_RE.fullmatch(typed):
        is_plain = _SELDOM_HAS_TLS_RE.fullmatch(typed) and (not has_login or _THIS_MACHINE_RE.match(typed))
        typed = ("http://" if is_plain else "https://") + typed
    if not typed.lower().startswith(urls.FETCHED_SCHEMES):
        return None
    return urls.resolve("about:blank", typed)
