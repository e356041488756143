"""Old URLs from a list: one column of them, or two of old and expected new URLs. A path stands for its URL."""

import re
from collections.abc import Iterable, Iterator

from linkspider.extractors.document import HTML_TYPES
from linkspider.inputs.bare_hosts import as_url
from linkspider.inputs.url_list import Row, UrlRows, cell_at, entries, no_url, url_tables
from linkspider.migration.map_columns import old_and_new_columns
from linkspider.migration.old_site import OldSite, OldUrl, is_content
from linkspider.migration.profile import Profile
from linkspider.model.enums import Reason, VerdictName
from linkspider.util import urls
from linkspider.util.redaction import redact

ANY_ORIGIN = "http://path.invalid"  # that of an entry that is only a path

_PAIR_RE = re.compile(
    r"(?:(\S+)\s+(?:(?:->|=>|→)\s+)?|([^\s?,;]+)[,;])((?:/|https?://)\S*?|410)(?:[\s,;]+(30\d|200|404|410)!?)?;?"
)
_GONE_RE = re.compile(r"(404|410)(\.0| [a-z ]+)?|gone", re.IGNORECASE)
_STATUS_HEADING_RE = re.compile(r"(http)?[ _-]?(status|response)?[ _-]?(code)?")


def read_old_list(content: bytes, path: str) -> OldSite:
    tables = url_tables(content, path, _to_url)
    rows = [old for table in tables for old in _old_urls(table)]
    old_urls = merged(filter(None, rows))
    if not old_urls and any(map(_status_columns, tables)):
        raise ValueError("by their status, all its URLs were gone already. To check them, delete that column")
    return OldSite(old_urls, listed_as_gone=rows.count(None))


def listed(url: str, title: str = "", content_type: str = "", expected: str = "") -> OldUrl:
    """A fragment is an anchor that others link to, as in Search Console's lists."""
    url, _, fragment = urls.split_credentials(url)[0].partition("#")
    profile = Profile(url, title, content_type=content_type)
    return OldUrl(url, profile, expected, anchors={fragment: True} if fragment and not expected else {})


def merged(old_urls: Iterable[OldUrl]) -> list[OldUrl]:
    """One for each URL."""
    by_url: dict[str, OldUrl] = {}
    for old in old_urls:
        first = by_url.setdefault(old.url, old)
        first.expected = first.expected or old.expected
        first.anchors |= old.anchors
    return list(by_url.values())


def _to_url(cell: str) -> str | None:
    if cell.startswith("/") and not cell.startswith("//"):
        return urls.resolve(ANY_ORIGIN, cell)
    return as_url(cell)


def _old_urls(table: UrlRows) -> Iterator[OldUrl | None]:
    """None for a URL that is meant to be gone, or was so on the old site."""
    if table.is_own:
        yield from _from_pages_csv(table)
        return
    table = _with_headings(table._replace(rows=_split_pairs(table.rows)))
    old_column, new_column = old_and_new_columns(table, _to_url)
    statuses = _status_columns(table)
    # Without headings, a single row would be taken for a list.
    table = UrlRows(table.rows, old_column, table.headings if new_column is None else ["old", "new"])
    earlier: dict[str, tuple[str, str]] = {}  # by old URL: its new one, and the place that says so
    for url, (place, cells) in entries(table, _to_url):
        typed = "" if new_column is None else cell_at(cells, new_column)
        if any(map(_GONE_RE.fullmatch, [typed] if typed else [cell_at(cells, column) for column in statuses])):
            yield None
            continue
        expected = _to_url(typed) if typed else ""
        if expected is None or "\N{REPLACEMENT CHARACTER}" in typed:
            raise no_url(place, typed)
        if url.endswith("*"):
            raise ValueError(f"{place}: {redact(cells[old_column])[:100]!r} is a pattern: list the URLs themselves")
        if expected and (first := earlier.setdefault(url, (expected, place)))[0] != expected:
            raise ValueError(f"{first[1]} and {place} give one old URL two new ones, so this is no map of redirects")
        yield listed(url, expected=urls.split_credentials(expected)[0])


def _status_columns(table: UrlRows) -> list[int]:
    return [column for column, name in enumerate(table.headings) if name and _STATUS_HEADING_RE.fullmatch(name)]


def _from_pages_csv(table: UrlRows) -> Iterator[OldUrl]:
    """Those that worked."""
    for url, (_, cells) in entries(table, _to_url):
        row = table.named(cells)
        content_type = row["content_type"]
        is_linked_to = content_type in HTML_TYPES or not re.search("json|xml$", content_type)
        has_moved = row["reason"] == Reason.PERMANENT and urls.host(row["final_url"]) == urls.host(url)
        if (row["verdict"] == VerdictName.OK or has_moved) and is_content(content_type, is_linked_to):
            old = listed(url, row["title"], content_type)
            old.redirects = int(float(row["redirects"] or 0))
            yield old


def _split_pairs(rows: list[Row]) -> list[Row]:
    """Two URLs on each line of a text file, as in `_redirects`, are an old one and a new one."""
    return [(place, _split_pair(cells)) for place, cells in rows]


def _split_pair(cells: list[str]) -> list[str]:
    if len(cells) > 1 or not (pair := _PAIR_RE.fullmatch(cells[0])):
        return cells
    old, new, status = pair[1] or pair[2], pair[3], pair[4]
    if status == "200":  # a rewrite: the URL stays
        return [old, old]
    return [old, status if status in ("404", "410") else new]


def _with_headings(table: UrlRows) -> UrlRows:
    """Whatever their words are, they are the last row before the URLs."""
    first = next(
        (index for index, (_, cells) in enumerate(table.rows) if any("/" in cell and _to_url(cell) for cell in cells)),
        0,
    )
    if table.headings or not first or len(above := table.rows[first - 1][1]) < 2 or any(map(_to_url, above)):
        return table
    return UrlRows(table.rows[first:], table.column, [heading.lower() for heading in above])
