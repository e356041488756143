"""The option `hosts`: how to treat particular other hosts."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ada_url import URL

from linkspider.options import parsers
from linkspider.options.auth import Pairs, header_list
from linkspider.util import urls
from linkspider.util.redaction import redact
from linkspider.util.text import did_you_mean

_NAME_RE = re.compile(r"(?:\w+://)?(?P<wildcard>\*\.)?(?P<host>\[[^\]]+\]|[^\s*,:/?#@\\]+)(?::(?P<port>[0-9]+))?/?")
_DEFAULT_PORTS = {"http:": "80", "https:": "443", "ftp:": "21"}


@dataclass(frozen=True)
class HostRule:
    """One [hosts."name"] table."""

    name: str  # a host, host:port, or *.domain for a domain with its subdomains
    headers: Pairs = field(default=(), repr=False)
    concurrency: int | None = None
    delay: float = 0.0
    accept: tuple[int, ...] = ()  # statuses that count as ok
    anchors: bool = True

    def fits(self, name: str) -> bool:
        return f".{name}".endswith(self.name[1:]) if self.name.startswith("*.") else name == self.name


def _headers(value: Any) -> Pairs:
    # In TOML, every key after [hosts."name".headers] belongs to that table.
    for name, content in value.items() if isinstance(value, Mapping) else ():
        if name in _PARSERS and (name != "accept" or not isinstance(content, str)):
            raise ValueError(f"{name} is not a header; move it above the headers' table")
    return header_list(value)


def _statuses(value: Any) -> tuple[int, ...]:
    listed = value if isinstance(value, list | tuple) else [value]
    return tuple(map(parsers.integer(100, 999), parsers.words([str(status) for status in listed])))


_PARSERS: dict[str, Callable[[Any], Any]] = {
    "headers": _headers,
    "concurrency": parsers.integer(1, 256),
    "delay": parsers.duration,
    "accept": _statuses,
    "anchors": parsers.flag,
}


def host_rules(value: Any) -> tuple[HostRule, ...]:
    """From a table of tables, or from the same as JSON. A repeated flag gives a list of those."""
    rules: dict[str, HostRule] = {}
    for given in value if isinstance(value, list | tuple) else [value]:
        for name, table in _tables(given).items():
            rule = _rule(parsers.text(name), table)
            if rules.setdefault(rule.name, rule) is not rule:
                raise ValueError(f"{rule.name} has two tables")
    return tuple(rules.values())


def _tables(value: Any) -> Mapping[str, Mapping[str, Any]]:
    try:
        tables = json.loads(value) if isinstance(value, str) and value.lstrip().startswith("{") else value
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON: {error}") from None
    if not isinstance(tables, Mapping) or not all(isinstance(table, Mapping) for table in tables.values()):
        raise ValueError('expected a table for each host, as in [hosts."example.org"]')
    return tables


def _name(typed: str) -> str:
    found = _NAME_RE.fullmatch(typed)
    url = found and urls.resolve("about:blank", f"http://{found['host']}:{found['port'] or ''}")
    if not found or not url:
        raise ValueError(f"{redact(typed)} is not a host name; expected example.org, example.org:8443 or *.example.org")
    return (found["wildcard"] or "") + URL(url).hostname + (f":{int(found['port'])}" if found["port"] else "")


def _rule(typed: str, table: Mapping[str, Any]) -> HostRule:
    name = _name(typed)
    values = {}
    for key, given in table.items():
        if isinstance(given, Mapping) and key.lower() != "headers":  # TOML splits a bare name at its dots
            raise ValueError(f'put the host name in quotes, as in [hosts."{typed}.{key}"]')
        if key.lower() not in _PARSERS:
            raise ValueError(f"{typed}: unknown key {key}; {did_you_mean(key, _PARSERS)}")
        try:
            values[key.lower()] = _PARSERS[key.lower()](given)
        except ValueError as error:
            raise ValueError(f"{typed}: {key}: {error}") from None
    return HostRule(name, **values)


def rule_for(url: str, rules: Sequence[HostRule]) -> HostRule | None:
    """The most specific rule that fits. A name without a port fits any."""
    if not rules or not url.startswith(urls.FETCHED_SCHEMES):
        return None
    parsed = URL(url)
    names = parsed.hostname, f"{parsed.hostname}:{parsed.port or _DEFAULT_PORTS[parsed.protocol]}"
    fitting = [rule for rule in rules if any(map(rule.fits, names))]
    return max(
        fitting,
        key=lambda rule: (rule.name.removeprefix("*.").count("."), "*" not in rule.name, len(rule.name)),
        default=None,
    )
