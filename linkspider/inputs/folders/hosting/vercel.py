"""The rules in vercel.json. Their order and patterns are those of Vercel's package @vercel/routing-utils."""

import os
import re
from typing import Any

from linkspider.inputs.folders.hosting.rules import Hosting, HostingRule, escaped, lines_of

# A source is in the syntax of path-to-regexp 6. A parameter is `:name`, `(regex)` or both.
_REGEX = r"(?:\\.|[^\\()]|\((?:\\.|[^\\()]|\((?:\\.|[^\\()])*\))*\))+"
_PARAMETER = rf"(?::(?P<name>\w+))?(?:\((?P<regex>{_REGEX})\))?"
_TOKEN_RE = re.compile(
    rf"(?:(?P<brace>\{{)(?P<before>[^:(}}]*)|(?P<prefix>[/.])?(?=:\w|\()){_PARAMETER}"
    r"(?(brace)(?P<after>[^}]*)\})(?P<modifier>[?*+])?|\\?(?P<plain>.)"
)
_SPECIAL_RE = re.compile(r"[:({\\]")


def add_vercel_json(hosting: Hosting, file: str, text: str, config: dict[str, Any]) -> None:
    hosting.clean_urls, hosting.bare_folders = config.get("cleanUrls"), True
    has_functions = os.path.isdir(os.path.join(os.path.dirname(file), "api"))
    hosting.own_paths = ("/_vercel/", "/api/") if has_functions else ("/_vercel/",)
    hosting.rules += _spelling_rules(config.get("cleanUrls"), config.get("trailingSlash"))
    entries = [(kind, entry) for kind in config if kind in ("redirects", "rewrites") for entry in config[kind]]
    lines = lines_of((entry.get("source") for _, entry in entries), "source", text)
    rules = []
    for (kind, entry), line in zip(entries, lines, strict=True):
        rule = HostingRule(str(entry.get("source", "")), str(entry.get("destination", "")), 200, file=file, line=line)
        rule.is_conditional = bool(entry.get("has"))
        if kind == "redirects":
            rule.status = int(entry.get("statusCode") or (308 if entry.get("permanent", True) else 307))
            rule.is_forced = True
        if fault := _set_pattern(rule):
            hosting.invalid_rules.append(rule.fault("invalid", fault))
        else:
            rules.append(rule)
    hosting.rules += sorted(rules, key=lambda rule: not rule.is_forced)


def _spelling_rules(clean_urls: bool | None, trailing_slash: bool | None) -> list[HostingRule]:
    """The redirects that these two settings stand for."""
    slash = "/" if trailing_slash else ""
    redirects = {}
    if clean_urls:
        redirects[r"/index(?:\.html)?/?"] = "/"
        redirects[r"(.+?)(?:/index(?:\.html)?|\.html)/?"] = "$1" + slash
    if trailing_slash:
        redirects[r"(?!/\.well-known\b)(.*/[^/.]+)"] = "$1/"
        redirects[r"(?!/\.well-known\b)(.*[^/]\.\w+)/"] = "$1"
    elif trailing_slash is False:
        redirects[r"(.+)/"] = "$1"
    return [HostingRule(source, to, 308, re.compile(source), is_forced=True) for source, to in redirects.items()]


def _set_pattern(rule: HostingRule) -> str:
    """Returns what is wrong with the rule, if anything is."""
    if not rule.source or not rule.destination:
        return "expected both source and destination"
    if not _SPECIAL_RE.search(rule.source):
        rule.paths = (escaped(rule.source),)
        return ""
    try:
        rule.pattern = re.compile(_TOKEN_RE.sub(_as_regex, rule.source))
    except re.error as error:
        return f"its source is no valid pattern: {error.msg}"
    return ""


def _as_regex(token: re.Match[str]) -> str:
    if token["plain"] in ("(", ")") and token[0] == token["plain"]:
        raise re.error("unbalanced parenthesis")
    if token["plain"]:
        return re.escape(escaped(token["plain"]))
    before, after = re.escape(token["before"] or token["prefix"] or ""), re.escape(token["after"] or "")
    value, modifier = token["regex"] or "[^/]+?", token["modifier"] or ""
    if not token["name"] and not token["regex"]:
        return f"(?:{before}){modifier}"
    if modifier in ("*", "+") and value not in (".*", ".+"):  # to repeat those adds nothing but backtracking
        value = f"(?:{value})(?:{after}{before}(?:{value}))*" if before or after else token["regex"] or "[^/]+"
    group = f"(?P<{token['name']}>{value})" if token["name"] else f"({value})"
    return f"(?:{before}{group}{after}){'?' if modifier in ('?', '*') else ''}"
