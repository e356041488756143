"""A list of URLs as people save it: plain text, CSV, a zip file of CSVs or a workbook."""

import csv
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO, StringIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from w3lib.encoding import html_to_unicode

from linkspider.errors import OptionError
from linkspider.inputs.bare_hosts import as_url
from linkspider.model.enums import Reason
from linkspider.util.redaction import redact

MAX_BYTES = 256 * 2**20
SAMPLE_ROWS = 200  # that settle the separator and the column
SEPARATORS = "\t;|,"  # the rarest in running text first

_WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WRAPPING = ' \t\r\n\xa0\u200b\ufeff"“”<>`'
_COMMENT_RE = re.compile(r"(?:^|\s)#.*", re.DOTALL)
_URL_HEADING_RE = re.compile(
    r"((page|start|full|old) ?_?)?(urls?|address(es)?)|links?|loc|(top )?pages?", re.IGNORECASE
)
_MEANT_AS_URL_RE = re.compile(r"\S*(/|\.[a-z])\S*|\S*://.*", re.IGNORECASE)

_NOT_ON_THE_WEB_RE = re.compile(r"(mailto|tel|sms|javascript|data):", re.IGNORECASE)
_PLACEHOLDER_RE = re.compile(r"\([^/.]*\)")  # analytics has rows such as (not set) and (other)
_OWN_HEADINGS = ["url", "verdict", "reason", "status", "final_url"]  # the first of pages.csv
_NEVER_REQUESTED = (Reason.ACTION, Reason.INVALID_URL, Reason.SCHEME, Reason.TRAP)

Row = tuple[str, list[str]]  # where it stands, and its cells
ToUrl = Callable[[str], str | None]


class UrlRows(NamedTuple):
    """The rows of a file or a sheet, below its headings."""

    rows: list[Row]
    column: int  # that of the URLs
    headings: list[str]  # in lower case; empty if it has none

    @property
    def is_own(self) -> bool:
        """Whether it is linkspider's pages.csv, or that sheet of the workbook."""
        return self.headings[: len(_OWN_HEADINGS)] == _OWN_HEADINGS

    def named(self, cells: list[str]) -> dict[str, str]:
        return defaultdict(str, zip(self.headings, cells, strict=False))


def read_start_file(path: str, has_login: bool = False) -> list[str]:
    to_url = partial(as_url, has_login=has_login)
    with file_errors("start_file", path):
        tables = url_tables(read_limited(path), path, to_url)
        if starts := [url for table in tables for url, _ in entries(table, to_url)]:
            return starts
        raise ValueError("it holds no URL")


@contextmanager
def file_errors(option: str, path: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise OptionError(f"{option}: {path}: {getattr(error, 'strerror', None) or error}") from None


def read_limited(path: str) -> bytes:
    with open(path, "rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES // 2**20} MiB")
    return content


def url_tables(content: bytes, path: str, to_url: ToUrl) -> list[UrlRows]:
    suffix = Path(path).suffix.lower()
    if suffix == ".zip":
        sheets = [_text_rows(member, True, to_url) for member in _zipped_csvs(content)]
    elif content.startswith(_WORKBOOK_SIGNS):
        sheets = _sheets(content)
    else:
        sheets = [_text_rows(content, suffix in (".csv", ".tsv"), to_url)]
    tables = [table for rows in sheets if (table := _url_table(rows, to_url))]
    own = [_without_foreign_rows(table) for table in tables if table.is_own]
    # Beside sheets of URLs, the others are notes, or Search Console's queries and filters.
    headed = [table for table in tables if table.headings]
    return own or headed or [table for table in tables if _lists_urls(table, to_url)] or tables


def entries(table: UrlRows, to_url: ToUrl) -> Iterator[tuple[str, Row]]:
    """Each URL, with its row."""
    begun = False
    for place, cells in table.rows:
        cell = cell_at(cells, table.column)
        # A row with nothing but URLs is a list in itself, unless the rows make a table.
        words = " ".join(cells).split() if len(table.rows) == 1 and not table.headings else cell.split()
        is_list = len(words) > 1 and all("://" in word for word in words)
        found = [to_url(entry) for entry in (words if is_list else [cell])]
        if "\N{REPLACEMENT CHARACTER}" in cell and all(found):
            raise ValueError(f"{place} is not UTF-8 text; save the file as UTF-8")
        if all(found):
            begun = True
            yield from ((url, (place, cells)) for url in found if url)
        elif (
            not cell
            or _URL_HEADING_RE.fullmatch(cell)
            or _NOT_ON_THE_WEB_RE.match(cell)
            or _PLACEHOLDER_RE.fullmatch(cell)
        ):
            continue
        elif begun or _MEANT_AS_URL_RE.fullmatch(cell):
            raise no_url(place, cell)


def no_url(place: str, cell: str) -> ValueError:
    return ValueError(f"{place}: {redact(cell)[:100]!r} is no URL")


def cell_at(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _lists_urls(table: UrlRows, to_url: ToUrl) -> bool:
    """Whatever its heading is. A mere host name counts for nothing, since people search for those."""
    cells = [cell_at(cells, table.column) for _, cells in table.rows[1:SAMPLE_ROWS] or table.rows]
    return 2 * sum("/" in cell and bool(to_url(cell)) for cell in cells) > len(cells)


def _without_foreign_rows(table: UrlRows) -> UrlRows:
    """pages.csv lists other sites' URLs too, and links that must get no request."""
    named = ((row, table.named(row[1])) for row in table.rows)
    rows = [
        row
        for row, cells in named
        if cells["internal"].lower() in ("true", "1", "1.0") and cells["reason"] not in _NEVER_REQUESTED
    ]
    return table._replace(rows=rows)


def _zipped_csvs(content: bytes) -> list[bytes]:
    """Search Console exports its tables so. What macOS adds to a zip file begins with a dot."""
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if Path(member.filename.lower()).match("[!.]*.csv")]
            if sum(member.file_size for member in members) > MAX_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_BYTES // 2**20} MiB")
            return list(map(archive.read, members))
    except (BadZipFile, RuntimeError, zlib.error) as error:  # a RuntimeError is for a password or a rare method
        raise ValueError(f"it cannot be unpacked: {error}") from None


def _sheets(content: bytes) -> list[list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in names
        }
    except CalamineError as error:
        raise ValueError(f"it cannot be read as a workbook: {error}") from None
    return [
        _filled((f"row {number} of {name}", map(str, cells)) for number, cells in enumerate(rows, 1))
        for name, rows in sheets.items()
    ]


def _text_rows(content: bytes, is_csv: bool, to_url: ToUrl) -> list[Row]:
    lines = list(StringIO(html_to_unicode("text/plain; charset=utf-8", content)[1], newline=None))
    lines = ["\n" if line.lstrip().startswith("# ") else line for line in lines]
    if separator := _separator(lines, is_csv, to_url):
        return _filled(_split(lines, separator))
    return _filled((f"line {number}", [line.strip().rstrip(",;")]) for number, line in enumerate(lines, 1))


def _separator(lines: list[str], is_csv: bool, to_url: ToUrl) -> str:
    """The sign that splits most lines. In a file of any other name than CSV, it must also stand outside URLs."""
    sample = [re.sub('"[^"]*"', '""', line).strip() for line in islice(filter(str.strip, lines), SAMPLE_ROWS)]
    not_urls = [line for line in sample if len(line.split()) > 1 or not to_url(line)]
    counts = {
        sign: sum(sign in line for line in sample)
        for sign in SEPARATORS
        if is_csv or any(sign in line for line in not_urls)
    }
    best = max(counts, key=counts.__getitem__, default="")
    # Title rows above a table need not be split.
    listed = [line for line in sample if best in line or to_url(line)]
    has_heading = any(best in line and not any(map(to_url, line.split(best))) for line in listed[:1] if best)
    needed = len(listed) // 2 + 1 if has_heading else len(listed)
    return best if best and counts[best] >= max(needed, 1) else ""


def _split(lines: list[str], separator: str) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader((line.strip(" \n") + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and "".join(lines[number - 1 : reader.line_num]).count('"') % 2:
                raise csv.Error("a quotation mark is never closed")
            yield f"line {number}", cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {number}: {error}") from None


def _filled(rows: Iterable[tuple[str, Iterable[str]]]) -> list[Row]:
    cleaned = ((place, [_COMMENT_RE.sub("", cell).strip(_WRAPPING) for cell in cells]) for place, cells in rows)
    return [(place, cells) for place, cells in cleaned if any(cells)]


def _url_table(rows: list[Row], to_url: ToUrl) -> UrlRows | None:
    """Finds the column of URLs. Only a row with a word such as URL above that is taken for headings."""
    sample = [cells for _, cells in rows[:SAMPLE_ROWS]]
    weights: Counter[int] = Counter()
    for cells in sample:
        weights.update({column: 1 + ("://" in cell) for column, cell in enumerate(cells) if to_url(cell)})
    columns = sorted(weights, key=lambda column: (-weights[column], column))
    for column in columns:
        for index, cells in enumerate(sample):
            cell = cell_at(cells, column)
            if _URL_HEADING_RE.fullmatch(cell):
                return UrlRows(rows[index + 1 :], column, [heading.lower() for heading in cells])
            if to_url(cell) and (index or "://" in cell):  # a title can be the site's name
                break
    return UrlRows(rows, columns[0], []) if columns else None
