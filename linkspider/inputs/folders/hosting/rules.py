"""A host's rules in one form, whatever file they come from."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from heapq import merge
from urllib.parse import quote

from linkspider.store.crawl_data import RuleFault
from linkspider.util import urls

REDIRECTS = (301, 302, 303, 307, 308)

_PLACEHOLDER_RE = re.compile(r":([A-Za-z_]\w*)(?:[*+]|\?(?=$|/))?|\$(\d+)")


@dataclass
class HostingRule:
    source: str  # as written
    destination: str
    status: int  # a redirect's; 200 for a rewrite; or that of an error page
    pattern: re.Pattern[str] | None = None  # for the URL's path; None if that must be one of `paths`
    paths: tuple[str, ...] = ()
    query: dict[str, str] = field(default_factory=dict)  # each parameter's value, or its :placeholder
    origin: str = ""  # if it is for one origin only
    is_forced: bool = False  # it applies even where there is a file
    is_conditional: bool = False  # it is for some visitors only, by their country, role or cookies
    file: str = ""
    line: int = 0

    def apply(self, url: str) -> str | None:
        """The destination with its placeholders filled in, if the rule is for this URL."""
        if self.is_conditional or self.origin not in ("", urls.origin(url)):
            return None
        values = {}
        if self.pattern:
            if not (found := self.pattern.fullmatch(urls.path(url))):
                return None
            values = found.groupdict("") | {str(number): text for number, text in enumerate(found.groups(""), 1)}
        if self.query:
            given = dict(urls.parameters(url))
            if given.keys() != self.query.keys():
                return None
            for name, wanted in self.query.items():
                if wanted.startswith(":"):
                    values[wanted[1:]] = quote(given[name])
                elif wanted != given[name]:
                    return None
        return _PLACEHOLDER_RE.sub(lambda used: values.get(used[1] or used[2], used[0]), self.destination)

    @property
    def fixed_part(self) -> str:
        """The destination, up to its first placeholder."""
        return _PLACEHOLDER_RE.split(self.destination)[0] if self.pattern or self.query else self.destination

    def fault(self, reason: str, detail: str) -> RuleFault:
        return RuleFault(reason, self.source, detail, self.file, self.line)


@dataclass
class Hosting:
    """How a folder is served. The defaults are those of a plain web server."""

    clean_urls: bool | None = None  # /about serves about.html; None if that is not known yet
    bare_folders: bool = False  # /guide serves guide/index.html, with no redirect to /guide/
    rules: list[HostingRule] = field(default_factory=list)  # the first that matches applies
    invalid_rules: list[RuleFault] = field(default_factory=list)
    own_paths: tuple[str, ...] = ()  # under which the host runs functions, so there are no files to look for
    files: list[str] = field(default_factory=list)  # that say so

    def matches(self, url: str) -> Iterator[tuple[HostingRule, str]]:
        """Each rule for the URL, and its destination."""
        for position in merge(self._by_path.get(urls.path(url), ()), self._with_patterns):
            if (destination := self.rules[position].apply(url)) is not None:
                yield self.rules[position], destination

    @cached_property
    def _by_path(self) -> dict[str, list[int]]:
        """After a migration, there can be a plain rule for each of thousands of pages."""
        positions: dict[str, list[int]] = {}
        for position, rule in enumerate(self.rules):
            for path in rule.paths:
                positions.setdefault(path, []).append(position)
        return positions

    @cached_property
    def _with_patterns(self) -> list[int]:
        return [position for position, rule in enumerate(self.rules) if rule.pattern]


def escaped(path: str) -> str:
    """As it stands in a URL."""
    return quote(path, safe="/%!$&'()*+,:;=@[]|^")


def lines_of(values: Iterable[object], key: str, text: str) -> Iterator[int]:
    """The line on which `key` has each of these values in turn. The TOML and JSON parsers give no positions."""
    position, line = 0, 1
    places = re.finditer(rf"""\b{key}["']?\s*[=:]\s*["']([^"'\n]*)""", text)
    lines: dict[str, list[int]] = {}
    for place in places:
        line += text.count("\n", position, place.start())
        position = place.start()
        lines.setdefault(place[1].replace("\\\\", "\\"), []).append(line)
    for value in values:
        found = lines.get(str(value))
        yield found.pop(0) if found else 0
