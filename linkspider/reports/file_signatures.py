"""Knows the built-in reports' files by their content.

That works where nothing lists them: in a folder from release 0.1.0, in a copy without its hidden files, and for the
page that `linkspider map` writes. A signature must go on matching what earlier releases wrote.
"""

import re
import zipfile
from pathlib import Path
from typing import NamedTuple

HEAD_BYTES = 4096


class FileSignature(NamedTuple):
    """How to recognise one report's file."""

    report: str  # the one that writes the file; empty if every run does
    head: bytes  # a regular expression for the start of the file


_PAGE = rb"""<!doctype html>\n.*content="default-src 'none'; img-src data: blob:; style-src 'unsafe-inline';.*<title>"""
_CSV = rb"(\xef\xbb\xbf)?"
_RULES = rb"# Redirects proposed by linkspider"
_NO_RULE_RE = re.compile(_CSV + rb"(#.*|RewriteEngine On|old_url,new_url,status)?")

SIGNATURES = {
    "summary.json": FileSignature("", rb'\{\s*"complete": ?(true|false),.*"exit_status": ?\d'),
    "report.html": FileSignature("html", _PAGE),
    "outline.html": FileSignature("html", _PAGE),
    "map.html": FileSignature("html", _PAGE + rb"Map of "),
    "pages.csv": FileSignature("csv", _CSV + rb"url,verdict,reason,status,final_url,redirects,"),
    "links.csv": FileSignature("csv", _CSV + rb"source,target,verdict,reason,status,text,tag"),
    "problems.csv": FileSignature("csv", _CSV + rb"check,severity,url,detail,pages,first_source,"),
    "fixes.csv": FileSignature("csv", _CSV + rb"file,line,column,page,text,href,replacement,check,"),
    "migration.csv": FileSignature("csv", _CSV + rb"old_url,result,final_url,statuses,suggestion,"),
    "redirects.csv": FileSignature("redirects", _CSV + rb"old_url,new_url,status\r"),
    "_redirects": FileSignature("redirects", _RULES),
    "redirects.nginx.conf": FileSignature("redirects", _RULES),
    "redirects.apache.conf": FileSignature("redirects", _RULES),
    "graph.json": FileSignature("json", rb'\{"version":\d+,"title":"[^\n]*,"nodes":\[\n\{"url":"'),
    "junit.xml": FileSignature("junit", rb'<\?xml [^>]*>\s*<testsuites name="linkspider"'),
    "results.sarif": FileSignature("sarif", rb'\{"\$schema": .*"driver": \{"name": "linkspider"'),
    "summary.md": FileSignature("markdown", rb"## Link check: .*\nChecked [\d,]+ pages? and "),
    "crawl.xlsx": FileSignature("xlsx", rb".*>Summary<.*>Problems<.*>Pages<.*>Links<.*>Redirects<"),  # its sheets
    "sitemap.xml": FileSignature(
        "sitemap",
        rb'<\?xml version="1.0" encoding="UTF-8"\?>\s+<(urlset|sitemapindex) xmlns="[^"]*">\r?\n<(url|sitemap)><loc>',
    ),
}
AMBIGUOUS = {"sitemap.xml", "redirects.csv"}  # other programs write the very same


def has_signature(path: Path, name: str) -> bool:
    """Whether the file looks like the one that a built-in report writes as `name`."""
    if name not in SIGNATURES or not path.is_file():
        return False
    try:
        return bool(re.match(SIGNATURES[name].head, _head(path, name), re.DOTALL))
    except (OSError, zipfile.BadZipFile, KeyError):
        return False


def is_rule_file(path: Path) -> bool:
    return path.name in SIGNATURES and SIGNATURES[path.name].report == "redirects"


def holds_rules(path: Path) -> bool:
    """Whether it is a file of the `redirects` report with more than headings and comments."""
    if not is_rule_file(path) or not path.is_file():
        return False
    return not all(map(_NO_RULE_RE.fullmatch, path.read_bytes().splitlines()))


def _head(path: Path, name: str) -> bytes:
    if name.endswith(".xlsx"):
        with zipfile.ZipFile(path) as workbook, workbook.open("docProps/app.xml") as properties:
            return properties.read(HEAD_BYTES)
    with path.open("rb") as file:
        return file.read(HEAD_BYTES)
