"""Keep a value as it was at one moment, and compare values of any type."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ladder_teach.trace.notation import fields_of, written_object

SEQUENCES = (list, tuple, deque)
COLLECTIONS = (*SEQUENCES, set, frozenset, dict)
ATOMS = frozenset({str, int, float, bool, bytes, frozenset, type(None)})
_CHANGEABLE = frozenset({list, deque, set, dict})
_MOST_MEMBERS = 300  # Of a set or a dict. A list may be a long path, and is copied whole.


class Item(tuple[Any, Any]):
    """A key of a dict, with its value."""


@dataclass(frozen=True, eq=False, repr=False)
class Shot:
    """An object's fields as they were."""

    original: Any
    fields: dict[str, Any]

    def __repr__(self) -> str:
        return written_object(self.original, self.fields)


@dataclass(frozen=True, repr=False)
class Large:
    """Stands for a collection that is too large to copy."""

    size: int
    ends: tuple[Any, ...] = ()  # The first and the last of a list.

    def __len__(self) -> int:
        return self.size

    def __repr__(self) -> str:
        return f"{{{self.size:,} items}}"


def snapshot(value: Any, levels: int = 3) -> Any:
    """Copy as much as a later change could spoil. Objects inside objects are shared."""
    kind = type(value)
    if kind in ATOMS or kind is Shot or not levels:
        return value
    if kind is list or kind is deque:
        if not 0 < len(value) <= 100 or (type(value[0]) in ATOMS and type(value[-1]) in ATOMS):
            return value.copy()
        if len(value) < 6 or type(value[-1]) in _CHANGEABLE:  # An entry's parts, or rows.
            return kind([snapshot(item, levels - 1) for item in value])
        return value.copy()
    if kind is tuple:
        if ATOMS.issuperset(map(type, value)):
            return value
        return tuple([snapshot(item, levels - 1) for item in value])
    if isinstance(value, set | dict):
        if len(value) > _MOST_MEMBERS:
            return Large(len(value))
        return set(value) if isinstance(value, set) else dict(value)
    if isinstance(value, tuple) or not (fields := fields_of(value)):
        return value
    for name, field in fields.items():
        if type(field) in _CHANGEABLE:
            fields[name] = snapshot(field, levels - 1)
    return Shot(value, fields)


def brief(value: Any) -> Any:
    """A quicker snapshot, for an operand. It copies only a collection, and the rows of a board."""
    kind = type(value)
    if kind not in _CHANGEABLE:
        return value
    if len(value) > _MOST_MEMBERS:
        return Large(len(value), (value[0], value[-1]) if kind is list else ())
    if kind is list and 0 < len(value) < 12 and type(value[0]) is list:
        return [row.copy() if type(row) is list else row for row in value]
    return value.copy()


def original(value: Any) -> Any:
    return value.original if type(value) is Shot else value


def thawed(value: Any) -> Any:
    """Return a snapshot with the objects themselves in it again."""
    if type(value) in (list, tuple) and any(type(part) is Shot for part in value):
        return type(value)(map(original, value))
    return original(value)


def is_same(one: Any, other: Any) -> bool:
    """Compare two snapshots, without calling on the user's own `__eq__`."""
    if one is other or type(one) is not type(other):
        return one is other
    if type(one) is Shot:
        return one.original is other.original and is_same(one.fields, other.fields)
    if type(one) is dict:
        return is_same(list(one.items()), list(other.items()))
    if isinstance(one, SEQUENCES):
        return len(one) == len(other) and all(map(is_same, one, other))
    return (type(one) in ATOMS or type(one) in (set, Large)) and bool(one == other)


def key_of(value: Any, levels: int = 4) -> Hashable:
    """Return something hashable that is equal for equal values. A list counts as its tuple."""
    if type(value) in ATOMS:
        return value  # type: ignore[no-any-return]
    value = original(value)
    if isinstance(value, SEQUENCES) and levels:
        if ATOMS.issuperset(map(type, value)):
            return tuple(value)
        return tuple([key_of(item, levels - 1) for item in value])
    if type(value).__hash__ is not None and not isinstance(value, tuple):
        # A class's own __eq__ may assume that the other side is of its class too.
        key: Any = value if isinstance(value, str | int | float) else (type(value), value)
        return key  # type: ignore[no-any-return]
    if not levels:
        return id(value)
    if isinstance(value, set):
        return frozenset(value)
    pairs = value if isinstance(value, dict) else fields_of(value)
    if pairs or isinstance(value, dict):
        some = islice(pairs.items(), _MOST_MEMBERS)
        return frozenset([(name, key_of(item, levels - 1)) for name, item in some])
    return repr(value)


def is_number(value: Any) -> bool:
    return type(value) is int or isinstance(value, float)
