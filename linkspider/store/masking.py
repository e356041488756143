"""Releases up to 0.2.0 stored a start URL's secret. It is masked in a temporary copy, so that no report shows it."""

import sqlite3
import zlib
from typing import Any

from msgspec import msgpack

from linkspider.start_secrets import StartSecrets
from linkspider.store.connection import temporary_copy
from linkspider.store.serialize import pack

_MASK_ALL = """
UPDATE urls SET url = mask(url);
UPDATE labels SET label = mask(label);
UPDATE answers SET title = mask(title), detail = mask(detail), notes = mask(notes), text = mask(text);
UPDATE meta SET value = mask(value);
"""


def masked_copy(database: sqlite3.Connection, secrets: StartSecrets) -> sqlite3.Connection:
    def mask(value: Any) -> Any:
        if isinstance(value, bytes):
            return pack(_masked(msgpack.decode(zlib.decompress(value)), secrets))
        return _masked(value, secrets)

    copy = temporary_copy(database)
    copy.create_function("mask", 1, mask)
    copy.executescript(_MASK_ALL)
    return copy


def _masked(value: Any, secrets: StartSecrets) -> Any:
    if isinstance(value, dict):
        return {_masked(key, secrets): _masked(each, secrets) for key, each in value.items()}
    if isinstance(value, list):
        return [_masked(each, secrets) for each in value]
    return secrets.mask_text(value) if isinstance(value, str) else value
