"""The built-in reports' files, and how to know the few that no manifest may list."""

import re
from pathlib import Path

HEAD_BYTES = 4096

FILES_OF_REPORT = {
    "csv": ("pages.csv", "links.csv", "problems.csv", "fixes.csv", "migration.csv"),
    "html": ("report.html", "outline.html", "map.html"),
    "json": ("graph.json",),
    "junit": ("junit.xml",),
    "markdown": ("summary.md",),
    "redirects": ("redirects.csv", "_redirects", "redirects.nginx.conf", "redirects.apache.conf"),
    "sarif": ("results.sarif",),
    "sitemap": ("sitemap.xml",),
    "xlsx": ("crawl.xlsx",),
}

# How each begins. These must go on matching what earlier releases wrote.
_SIGNATURES = {
    "summary.json": rb'\{\s*"complete": ?(true|false),.*"exit_status": ?\d',
    "map.html": rb"""<!doctype html>\n.*content="default-src 'none'; img-src data: blob:; .*<title>Map of """,
}
_NO_RULE_RE = re.compile(rb"(\xef\xbb\xbf)?(#.*|RewriteEngine On|old_url,new_url,status)?")


def has_signature(path: Path, name: str) -> bool:
    """Whether the file looks like the one that linkspider writes as `name`."""
    if name not in _SIGNATURES or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return bool(re.match(_SIGNATURES[name], file.read(HEAD_BYTES), re.DOTALL))
    except OSError:
        return False


def is_rule_file(path: Path) -> bool:
    return path.name in FILES_OF_REPORT["redirects"]


def holds_rules(path: Path) -> bool:
    """Whether it is a file of the `redirects` report with more than headings and comments."""
    if not is_rule_file(path) or not path.is_file():
        return False
    return not all(map(_NO_RULE_RE.fullmatch, path.read_bytes().splitlines()))
