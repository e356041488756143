"""pages.csv, links.csv, problems.csv, fixes.csv and migration.csv."""

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from linkspider.migration.comparison import outcomes_of
from linkspider.reports.analysis import Analysis
from linkspider.reports.fixes import Fix, fix_rows
from linkspider.reports.report import report
from linkspider.reports.tables.migration import MIGRATION
from linkspider.reports.tables.rows import LINK_COLUMNS, LINK_LABELS, LINK_TARGETS, PAGES, PROBLEMS, Row
from linkspider.util.grouping import pick

_FORMULA_SIGNS = ("=", "+", "-", "@")
# Where the list separator is a semicolon, a spreadsheet splits there and at each line break, quoted or not.
_FORMULA_AFTER_SEMICOLON_RE = re.compile(r'(?<=;)("*)([=+\-@])')
_TAB_OR_LINE_BREAK_RE = re.compile("[\t\r\n\u2028\u2029]")
# Control characters, those that reorder text, and lone surrogates, which UTF-8 cannot hold.
_CONTROL_RE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MAY_HOLD_FORMULA_RE = re.compile(r',[" ]*[=+\-@]')


class _Echo:
    """A file whose `write` returns its text. `writerow` passes that on, and so formats a row without writing it."""

    write = staticmethod(str)


_format = csv.writer(_Echo(), lineterminator="\r\n").writerow


@report("csv")
def write_pages(analysis: Analysis, folder: Path) -> None:
    write_csv(folder / "pages.csv", PAGES.names, PAGES.rows(analysis.site))
    write_csv(folder / "problems.csv", PROBLEMS.names, PROBLEMS.rows(analysis))
    write_csv(folder / "fixes.csv", Fix._fields, fix_rows(analysis))
    if outcomes_of(analysis.site):
        write_csv(folder / "migration.csv", MIGRATION.names, MIGRATION.rows(analysis.site))


@report("csv")
def write_links(analysis: Analysis, folder: Path) -> None:
    """Each target and each label is formatted once, and a page's rows are joined from those pieces."""
    site = analysis.site
    targets = [b""] * len(site.urls)
    for target, row in zip(site.link_counts, LINK_TARGETS.rows(site), strict=True):
        targets[target] = _cells(row) + b","
    labels = [_cells(row) + b"\r\n" for row in LINK_LABELS.rows(site)]
    with _opened(folder / "links.csv", LINK_COLUMNS) as file:
        for page in site.sources:
            pieces = [_cells((page.url,)) + b","] * (3 * len(page.result.links))
            pieces[1::3] = pick(targets, page.result.links.target_ids)
            pieces[2::3] = pick(labels, page.result.links.label_ids)
            file.write(b"".join(pieces))


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Row]) -> None:
    with _opened(path, columns) as file:
        file.writelines(_cells(row) + b"\r\n" for row in rows)


@contextmanager
def _opened(path: Path, columns: Sequence[str]) -> Iterator[BinaryIO]:
    with path.open("wb", buffering=1 << 20) as file:
        file.write(BOM_UTF8 + _cells(tuple(columns)) + b"\r\n")  # the mark tells Excel that this is UTF-8
        yield file


def _cells(row: Row) -> bytes:
    line: str = _format(row)[:-2]
    if not line.isprintable() or _MAY_HOLD_FORMULA_RE.search("," + line.replace(";", ",")):
        line = _format([escape_formula(cell) for cell in row])[:-2]
    return line.encode()


def escape_formula(cell: object) -> object:
    """Text with no control characters, and with nothing that a spreadsheet would take for a formula."""
    if not isinstance(cell, str):
        return cell
    text = _CONTROL_RE.sub("\N{REPLACEMENT CHARACTER}", _TAB_OR_LINE_BREAK_RE.sub(" ", cell))
    if text.startswith(("http://", "https://")) and " " not in text:  # an apostrophe would break the link
        return _FORMULA_AFTER_SEMICOLON_RE.sub(lambda found: f"{found[1]}%{ord(found[2]):02X}", text)
    text = _FORMULA_AFTER_SEMICOLON_RE.sub(r"'\g<0>", text)
    return "'" + text if text.lstrip().startswith(_FORMULA_SIGNS) else text
