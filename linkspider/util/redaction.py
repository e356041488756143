"""Keeps the secrets in URLs out of log lines, messages, names and files that go to others."""

import re
from collections.abc import Iterable
from urllib.parse import unquote_plus

from linkspider.util import urls

HIDDEN = "[hidden]"

_SECRET_NAME = (
    r"[\w.-]*(?:token|key|secret|passw(?:or)?d|pwd|auth|jwt|signature|session(?:_?id)?|bypass|credential|nonce)"
    r"|sig|pass|_vercel_share|_ppp"  # the last is WordPress's Public Post Preview
)
_SECRET_PARAMETER_RE = re.compile(rf"(?<=[?&;])({_SECRET_NAME})=([^&;#\s]+)", re.IGNORECASE)
_USER_RE = re.compile(r"(?P<scheme>[a-z][a-z0-9+.-]*://)?(?P<user>[^/?#:\[]*):(?!//)(?P<rest>.*)", re.I | re.S)
_PORT_RE = re.compile(r"\d+([/?#]|$)")
_MIN_SECRET = 4  # characters; a shorter value would hide parts of ordinary words


def redact(typed: str) -> str:
    """A URL as typed, without its password and tokens. A bare / or # in a password ends the host for a parser."""
    if found := _USER_RE.fullmatch(typed):
        scheme, user, rest = found["scheme"] or "", found["user"], found["rest"]
        is_host = "." in user or user.lower() == "localhost" or "@" not in rest
        if not (is_host and _PORT_RE.match(rest)):
            if "@" in rest:
                typed = scheme + rest.rpartition("@")[2]
            elif scheme:  # a space in the password has split the start in two
                typed = f"{scheme}{user}:{HIDDEN}"
    typed = re.sub(r"(?<=//)[^/?#\s]*@", "", typed)
    return hide(typed, tokens_in([typed]))


def redact_url(url: str) -> str:
    """Without credentials, query or path parameters, which can hold a token or a login ticket."""
    return urls.hide_credentials(re.split("[?#;]", url)[0])


def secret_parameters(url: str) -> list[tuple[str, str]]:
    """The name and value of each parameter such as `token`, as written."""
    return [(name, value) for name, value in _SECRET_PARAMETER_RE.findall(url) if len(value) >= _MIN_SECRET]


def tokens_in(urls: Iterable[str]) -> set[str]:
    """The values of parameters such as `token`, as written and decoded."""
    written = {value for url in urls for _, value in secret_parameters(url)}
    return {token for token in written | set(map(unquote_plus, written)) if len(token) >= _MIN_SECRET}


def hide(text: str, tokens: Iterable[str]) -> str:
    for token in sorted(tokens, key=len, reverse=True):
        text = text.replace(token, HIDDEN)
    return text


def without_tokens(url: str, tokens: Iterable[str]) -> str:
    """The URL without the parameters that hold one of the tokens."""
    address, _, query = url.partition("?")
    if not any(token in query for token in tokens):
        return url
    kept = [pair for pair in query.split("&") if not any(token in pair for token in tokens)]
    return f"{address}?{'&'.join(kept)}" if kept else address
