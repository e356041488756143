"""The rules in `_redirects` and netlify.toml.

See https://docs.netlify.com/routing/redirects and https://developers.cloudflare.com/pages/configuration/redirects/.
"""

import re
from typing import Any
from urllib.parse import parse_qsl

from linkspider.inputs.folders.hosting.rules import REDIRECTS, Hosting, HostingRule, escaped, lines_of
from linkspider.store.crawl_data import RuleFault
from linkspider.util import urls

OWN_PATHS = ("/.netlify/",)

_LINE_RE = re.compile(
    r"(?P<source>\S+)(?P<query>(?:\s+[^\s/=:]+=\S*)*)\s+(?P<destination>(?!\d{3}!?(?:\s|$))\S+)"
    r"(?:\s+(?P<status>\d{3})(?P<force>!)?)?(?P<conditions>(?:\s+\w+=\S+)*)"
)
_COMMENT_RE = re.compile(r"(^|\s)#.*")
_WILDCARD_RE = re.compile(r"(\*|(?<=/):[A-Za-z_]\w*)")


def add_redirects_file(hosting: Hosting, file: str, text: str, is_cloudflare: bool) -> None:
    """Cloudflare's redirects are temporary by default, come before files, and tell /a from /a/."""
    for number, written in enumerate(text.splitlines(), 1):
        if not (line := _COMMENT_RE.sub("", written).strip()):
            continue
        if not (found := _LINE_RE.fullmatch(line)):
            detail = "expected a path, a destination and perhaps a status"
            hosting.invalid_rules.append(RuleFault("invalid", line.split()[0], detail, file, number))
            continue
        status = int(found["status"] or (302 if is_cloudflare else 301))
        rule = HostingRule(found["source"], found["destination"], status, file=file, line=number)
        rule.query = dict(parse_qsl("&".join(found["query"].split()), keep_blank_values=True))
        rule.is_forced = bool(found["force"]) or (is_cloudflare and status in REDIRECTS)
        rule.is_conditional = any(not pair.lower().startswith("sign") for pair in found["conditions"].split())
        _add(hosting, rule, ignores_slash=not is_cloudflare)


def add_netlify_toml(hosting: Hosting, file: str, text: str, config: dict[str, Any]) -> None:
    tables = config.get("redirects", [])
    for table, line in zip(tables, lines_of((table.get("from") for table in tables), "from", text), strict=True):
        rule = HostingRule(str(table.get("from", "")), str(table.get("to", "")), int(table.get("status", 301)))
        rule.file, rule.line = file, line
        rule.query = {name: str(value) for name, value in table.get("query", {}).items()}
        rule.is_forced, rule.is_conditional = bool(table.get("force")), bool(table.get("conditions"))
        if rule.source and (rule.destination or rule.status == 200):
            _add(hosting, rule, ignores_slash=True)
        else:
            hosting.invalid_rules.append(rule.fault("invalid", "expected both from and to"))


def _add(hosting: Hosting, rule: HostingRule, ignores_slash: bool) -> None:
    path = rule.source
    if "://" in path:
        rule.origin, path = urls.origin(path).lower(), urls.path(path)
    path = escaped("/" + path.removeprefix("/"))
    if rule.destination and "://" not in rule.destination:
        rule.destination = "/" + rule.destination.removeprefix("/")
    if ignores_slash:
        path = path.removesuffix("/")
    if not _WILDCARD_RE.search(path):
        rule.paths = (path, path + "/") if ignores_slash else (path,)
    else:
        try:
            rule.pattern = _pattern(path, ignores_slash)
        except re.error:
            hosting.invalid_rules.append(rule.fault("invalid", "a splat or a placeholder stands twice in the path"))
            return
    hosting.rules.append(rule)


def _pattern(path: str, ignores_slash: bool) -> re.Pattern[str]:
    ending = "/?" if ignores_slash else ""
    if ignores_slash and path.endswith("/*"):  # /news/* is for /news too
        path, ending = path.removesuffix("/*"), "(?:/(?P<splat>.*))?"
    parts = _WILDCARD_RE.split(path)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = ("(?P<splat>.*)" if part == "*" else f"(?P<{part[1:]}>[^/]+)" for part in parts[1::2])
    return re.compile("".join(parts) + ending)
