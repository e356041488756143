"""What a case is, and the words that case files are written in.

A name that begins with / is a raw request target on the site. Any other is a whole URL, in which
these placeholders stand for a host and port of the case's own:

    $site      the site                       $good         TLS, signed by the test CA
    $sibling   the site's host, another port  $expired      TLS, out of date
    $other     another host                   $wrong_host   TLS, issued for another name
    $closed    refuses connections            $self_signed  TLS, signed by nobody

$folder is where the case's files are. In routes, requests and verdicts a final * stands for any
ending. Whatever has no route is a 404; by custom such links have "gone" in their name.
"""

import runpy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from scoreboard.gauntlet.server import Reply, Route

SUITES = ("core", "wild", "open")


@dataclass(frozen=True)
class Case:
    name: str
    right: str  # what is right, in a line
    seen_in: str = ""  # the GitHub project to which such a fault was reported

    routes: Mapping[str, Route] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)
    start: str = "/"
    options: Mapping[str, str] = field(default_factory=dict)

    # Asked of any link checker.
    failing: Mapping[str, Sequence[str]] = field(default_factory=dict)  # source: targets, and no others
    undecided: Sequence[str] = ()  # targets that may be called failing or not
    requested: Sequence[str] = ()
    unrequested: Sequence[str] = ()
    most_requests: int | None = None

    # Asked of linkspider. A verdict is "verdict" or "verdict/reason", with | between alternatives.
    # Every link to the target must have it; where the target ends in *, one link is enough.
    verdicts: Mapping[str, str] = field(default_factory=dict)
    depths: Mapping[str, int] = field(default_factory=dict)
    final_urls: Mapping[str, str] = field(default_factory=dict)
    flagged: Sequence[str] = ()  # URLs with an error or a warning in problems.csv
    unflagged: Sequence[str] = ()  # and with neither

    def __post_init__(self) -> None:
        if not any(self.failing.values()):
            raise ValueError(f"{self.name} has no failing link, so reporting nothing would pass it")


def load(suite: str, only: str = "*") -> list[Case]:
    """The chosen cases from the CASES list of every Python file in the suite's folder."""
    paths = sorted(Path(__file__).with_name(suite).glob("*.py"))
    cases = [case for path in paths for case in runpy.run_path(str(path))["CASES"]]
    if len({case.name for case in cases}) < len(cases):
        raise ValueError(f"two cases of {suite} share a name")
    return [case for case in cases if fnmatchcase(case.name, only)]


def a(*hrefs: str) -> str:
    """A link to each href, which goes into the markup untouched."""
    return "".join(f'<a href="{href}">link</a>\n' for href in hrefs)


def html(*parts: str) -> str:
    return "\n".join(["<!doctype html><html><title>Page</title>", *parts])


def page(*parts: str, **reply: Any) -> Reply:
    return Reply(html(*parts), **reply)


def css(*rules: str, **reply: Any) -> Reply:
    return Reply("\n".join(rules), type="text/css", **reply)


def text(body: str) -> Reply:
    return Reply(body, type="text/plain")


def status(code: int, *headers: str) -> Reply:
    return page(f"<h1>{code}</h1>", status=code, headers=headers)


def redirect(code: int, location: str, *headers: str) -> Reply:
    return Reply(status=code, headers=[f"Location: {location}", *headers])


def sitemap(*paths: str, index: bool = False) -> str:
    outer, inner = ("sitemapindex", "sitemap") if index else ("urlset", "url")
    entries = "".join(f"<{inner}><loc>http://$site{path}</loc></{inner}>" for path in paths)
    opening = f'<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{opening}{entries}</{outer}>'


OK = page("<p>All is well here.</p>")
IMAGE = Reply(b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;", type="image/gif")
SILENCE = Reply(fault="silence")  # never answers
CUT = Reply(fault="cut")  # hangs up without a word
