"""A look into a stored crawl that does not load its URLs and links."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import DecodeError, json

from linkspider.errors import StoreError
from linkspider.store import _CONTENT_COLUMNS, FORMAT, _connect
from linkspider.store.record import Content, Run


class Peek:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._database = _connect(path, "rw")
            self._database.execute("BEGIN")  # or each query would lock the file anew
            if self._database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise StoreError(f"{path} is from a later release of linkspider")
            self.run = json.decode(self.recall("run"), type=Run)
        except (sqlite3.Error, DecodeError, TypeError) as error:
            raise StoreError(f"{path} is damaged, or is not a stored crawl: {error}") from error

    def recall(self, key: str) -> Any:
        return next((value for (value,) in self._rows("SELECT value FROM meta WHERE key = ?", key)), None)

    def content(self, id: int) -> Content:
        return Content(*next(self._rows(f"SELECT {_CONTENT_COLUMNS} FROM answers WHERE url = ?", id), ()))

    def html_pages(self) -> Iterator[tuple[str, int, str]]:
        """The URL, traits and anchors (as JSON) of each HTML page that was received whole."""
        return self._rows(
            "SELECT urls.url, traits, anchors FROM answers JOIN urls ON urls.id = answers.url"
            " WHERE kind = 'html' AND error = '' AND status BETWEEN 200 AND 299"
        )

    def fragment_urls(self) -> Iterator[str]:
        return (url for (url,) in self._rows("SELECT url FROM urls WHERE id != document"))

    def last_answered(self) -> float:
        """Unix time."""
        return float(next(self._rows("SELECT max(checked) FROM answers"))[0] or 0)

    def close(self) -> None:
        self._database.close()

    def _rows(self, query: str, *values: str | int) -> Iterator[Any]:
        try:
            yield from self._database.execute(query, values)
        except sqlite3.Error as error:
            raise StoreError(f"{self.path} is damaged: {error}") from error
