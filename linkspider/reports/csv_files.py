"""pages.csv, links.csv and problems.csv."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import TextIO

from linkspider.plugins import report
from linkspider.reports import Results, tables
from linkspider.reports.tables import Row

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "\n")
_MAY_HOLD_FORMULA = re.compile(r'(?:^|[,;])"?[=+\-@\t\r\n]').search
# Where the list separator is a semicolon, a spreadsheet splits there, quoted or not.
_FORMULA_AFTER_SEMICOLON = re.compile(r'(?<=;)(?="?[=+\-@])')

_format = csv.writer(SimpleNamespace(write=str), lineterminator="\r\n").writerow  # returns what `write` does


@report("csv")
def write_pages(results: Results, folder: Path) -> None:
    write_csv(folder / "pages.csv", tables.PAGE_COLUMNS, tables.page_rows(results.site))
    write_csv(folder / "problems.csv", tables.PROBLEM_COLUMNS, tables.problem_rows(results))


@report("csv")
def write_links(results: Results, folder: Path) -> None:
    """Each target and each label is formatted once, and a page's rows are joined from those pieces."""
    site = results.site
    targets = [""] * len(site.urls)
    for target in site.uses:
        targets[target] = _line(tables.target_cells(site, target))[:-2] + ","
    labels = [_line(tables.label_cells(label)) for label in site.labels]
    with _opened(folder / "links.csv", tables.LINK_COLUMNS) as file:
        for page in site.sources:
            pieces = [_line((page.url,))[:-2] + ","] * (3 * len(page.answer.targets))
            pieces[1::3] = map(targets.__getitem__, page.answer.targets)
            pieces[2::3] = map(labels.__getitem__, page.answer.labels)
            file.write("".join(pieces))


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Row]) -> None:
    with _opened(path, columns) as file:
        file.writelines(map(_line, rows))


@contextmanager
def _opened(path: Path, columns: Sequence[str]) -> Iterator[TextIO]:
    with path.open("w", encoding="utf-8", newline="", buffering=1 << 20) as file:
        file.write("\N{ZERO WIDTH NO-BREAK SPACE}" + _line(tuple(columns)))  # the mark tells Excel that this is UTF-8
        yield file


def _line(row: Row) -> str:
    line: str = _format(row)
    return _format([inert(cell) for cell in row]) if _MAY_HOLD_FORMULA(line, 0, len(line) - 2) else line


def inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    if not isinstance(cell, str):
        return cell
    if not cell.startswith(("http://", "https://")):
        cell = _FORMULA_AFTER_SEMICOLON.sub("'", cell)
    return "'" + cell if cell.startswith(_FORMULA_SIGNS) else cell
