"""Readers for the options that say who the crawl is. No message quotes a value, since it may be a secret."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from linkspider.options import parsers

Pairs = tuple[tuple[str, str], ...]

_HEADER_RE = re.compile(r"([\w!#$%&'*+.^`|~-]+)[ \t]*[:=](.*)", re.ASCII)
_FIELD_RE = re.compile(r"([^=]+)=(.*)")


def basic_auth(value: Any) -> str:
    """`user:password`. The whole, or just the password, can be `env:NAME` or `file:PATH`."""
    user, colon, password = (whole := parsers.resolve_secret(value)).partition(":")
    if not colon:
        raise ValueError("expected user:password")
    return f"{user}:{parsers.resolve_secret(password)}" if whole == value else whole


def header_value(value: Any) -> str:
    if not (found := parsers.text(value)) or re.search("[\0-\b\n-\x1f]", found):
        raise ValueError("a header's value must be one line of text")
    return found


def header_list(value: Any) -> Pairs:
    found: list[tuple[str, str]] = []
    for name, content in _pairs(value, _HEADER_RE.fullmatch, "Name: value"):
        if not _HEADER_RE.fullmatch(f"{name}:") or ":" in name or "=" in name:
            raise ValueError(f"entry {len(found) + 1} has no valid header name")
        found.append((name, header_value(content)))
    return tuple(found)


def form_fields(value: Any) -> Pairs:
    return tuple(_pairs(value, _FIELD_RE.fullmatch, "name=value"))


def certificates(value: Any) -> str:
    import ssl

    name = parsers.existing_file(value)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(name)
    except ssl.SSLError:
        raise ValueError(f"{name} holds no certificate in PEM form") from None
    return name


def _pairs(value: Any, split: Any, form: str) -> Iterator[tuple[str, str]]:
    """From a mapping or from lines. A value can be `env:NAME` or `file:PATH`, and so can a line, for more lines."""
    if isinstance(value, Mapping):
        for name, content in value.items():
            yield parsers.text(name), parsers.resolve_secret(str(content) if type(content) is int else content)
        return
    for number, line in enumerate(parsers.secret_lines(value), 1):
        if not (found := split(line)):
            raise ValueError(f"entry {number} is not of the form '{form}'")
        yield found[1].strip(), parsers.resolve_secret(found[2])
