"""Carry a student's value to the judge as JSON, up to a size, and read it back."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from numbers import Real
from typing import Any

from ladder_teach.support.types import CUTOFF
from ladder_teach.trace.notation import Odd

DOTS = Odd("...")  # The starter's placeholder, or what was too large to copy.
# The most items, levels and letters, and the largest number.
_BRIEF, _WHOLE = (1000, 6, 200, 1e15), (50_000, 12, 100_000, 1e300)


class Unordered(list[Any]):
    """The members of a set, or the keys of a dict."""

    values: list[Any] | None = None  # A dict's, in the order of its keys.


def encode(value: object, whole: bool = False) -> Any:
    """Copy a value into JSON. Any ordered container becomes a list.

    `whole` is for an instructor's question, whose right result may be anything that TOML holds.
    """
    room, levels, letters, largest = _WHOLE if whole else _BRIEF

    def copy(item: object, depth: int) -> Any:
        nonlocal room
        room -= 1
        if room < 0 or depth > levels or item is ...:
            return {"other": DOTS.text}
        if item is CUTOFF:
            return {"cutoff": True}
        if isinstance(item, str):
            return item[:letters]
        if item is None or (isinstance(item, int | float) and abs(item) < largest):
            return item
        if whole and hasattr(item, "tolist"):  # NumPy's numbers and arrays.
            return copy(item.tolist(), depth + 1)
        if whole and isinstance(item, Real) and not isinstance(item, int):
            return float(item)
        if not isinstance(item, Iterable):
            return {"other": f"<{type(item).__name__}>"}
        items = [copy(inner, depth + 1) for inner in islice(item, room + 1)]
        if isinstance(item, Mapping):
            values = [copy(inner, depth + 1) for inner in islice(item.values(), len(items))]
            return {"set": items, "values": values}
        return {"set": sorted(items, key=str)} if isinstance(item, Set) else items

    return copy(value, 0)


def decode(plain: Any, depth: int = 0) -> Any:
    """Read what `encode` wrote. Raises ValueError for anything else."""
    if depth > 40:
        raise ValueError("nested too deeply")
    if isinstance(plain, list):
        return [decode(item, depth + 1) for item in plain]
    if not isinstance(plain, dict):
        return plain
    if isinstance(plain.get("set"), list):
        members = Unordered(decode(plain["set"], depth + 1))
        if isinstance(values := plain.get("values"), list) and len(values) == len(members):
            members.values = decode(values, depth + 1)
        return members
    if "cutoff" in plain:
        return CUTOFF
    if isinstance(plain.get("other"), str):
        return Odd(printable(plain["other"]))
    raise ValueError("not a value")


def printable(text: str, most: int = 1000, also: str = "") -> str:
    """Make a student's text safe to save and to show."""
    if (text := text[:most]).isprintable():
        return text
    return "".join(letter if letter.isprintable() or letter in also else " " for letter in text)
