"""Groups and picks items by a key."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key")


def group_by(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """Groups, and the items in each, keep their order. Unlike `itertools.groupby`, it needs no sorted input."""
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def sharing_a_key(items: Sequence[Item], key: Callable[[Item], Key]) -> list[Item]:
    """Those whose key another has too. A list for each of a million keys would take four times the memory."""
    counts = Counter(map(key, items))
    return [item for item in items if counts[key(item)] > 1]


def pick(values: Sequence[Item] | Mapping[Any, Item], keys: Sequence[Any]) -> Sequence[Item]:
    """The value of each key. itemgetter is up to three times as fast as a loop, but needs two keys to give a tuple."""
    return itemgetter(*keys)(values) if len(keys) > 1 else [values[key] for key in keys]
