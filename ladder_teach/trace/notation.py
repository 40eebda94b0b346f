"""Write values as the lessons do: ["bat", "cat"]."""

import math
import reprlib
from collections import deque
from enum import Enum
from types import ModuleType
from typing import Any, NamedTuple

from ladder_teach.support.phrases import plural

MOST_WORDS = 12
_MOST_LETTERS, _MOST_FIELDS = 200, 5
_MOST_TILES = 64
_MOST_BITS = 200  # A larger number is slow to write out, and Python may refuse to.

_short = reprlib.Repr()
_short.maxother = 90


class Odd(NamedTuple):
    """Stands for something in the frontier that is no path, such as None or a list of paths."""

    text: str


def written(value: Any, most: float = MOST_WORDS, levels: int = 3) -> str:
    """Return the value as text, with the middle of any list longer than `most` left out.

    >>> print(written([["bat", "cat"], (1, 2), None]))
    [["bat", "cat"], (1, 2), None]
    >>> print(written(list(range(100)), most=4))
    [0, 1, … 96 more …, 98, 99]
    """
    if isinstance(value, Odd):
        return value.text
    if isinstance(value, str):
        text = label(value)
        return repr(text) if not text.isprintable() else f"'{text}'" if '"' in text else f'"{text}"'
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:
        return f"a number of about {int(math.log10(abs(value))) + 1:,} digits"
    if isinstance(value, set | frozenset | dict):
        return _written_unordered(value, most, levels)
    if not isinstance(value, list | tuple | deque):
        has_own_text = any("__repr__" in vars(kind) for kind in type(value).__mro__[:-1])
        return (
            _short.repr(value) if has_own_text else written_object(value, fields_of(value), levels)
        )
    if levels <= 0:
        parts = ["…"]
    elif len(value) <= most or _is_board(value):
        parts = [written(item, most, levels - 1) for item in value]
    else:
        half = int(most) // 2
        parts = [written(value[at], most, levels - 1) for at in (*range(half), *range(-half, 0))]
        parts.insert(half, f"… {len(value) - 2 * half:,} more …")
    if isinstance(value, tuple):
        return "(" + ", ".join(parts) + ("," if len(value) == 1 else "") + ")"
    return "[" + ", ".join(parts) + "]"


def _is_board(value: Any) -> bool:
    """A tuple of numbers is one state. With its middle left out, two states would look alike."""
    is_short = isinstance(value, tuple) and len(value) <= _MOST_TILES
    return is_short and all(type(item) is int for item in value)


def _written_unordered(value: Any, most: float, levels: int) -> str:
    if not value:
        return "{}" if isinstance(value, dict | frozenset) else "set()"
    if len(value) > most or levels <= 0:
        noun = "word" if isinstance(value, set) and isinstance(next(iter(value)), str) else "item"
        return f"{{{plural(len(value), noun)}}}"
    parts = [written(item, most, levels - 1) for item in value]
    if isinstance(value, dict):
        items = [written(item, most, levels - 1) for item in value.values()]
        return "{" + ", ".join(map(": ".join, zip(parts, items, strict=True))) + "}"
    return "{" + ", ".join(sorted(parts)) + "}"


def written_object(value: Any, fields: dict[str, Any], levels: int = 3) -> str:
    """Write an object by its plain fields, since an address in memory tells a student nothing."""
    kinds = (str, int, float, tuple, frozenset, set, list)
    plain = {name: field for name, field in fields.items() if isinstance(field, kinds)}
    some = list(plain.items())[:_MOST_FIELDS]
    parts = [f"{name}={written(field, 9, min(levels, 2))}" for name, field in some]
    if len(parts) < len(fields):
        parts.append("…")
    return f"{type(value).__name__}({', '.join(parts)})"


def fields_of(value: Any) -> dict[str, Any]:
    """Return a copy of an object's own attributes. Functions, classes and the like have none."""
    if callable(value) or isinstance(value, ModuleType | Enum):
        return {}
    if type(value).__dictoffset__:
        return dict(vars(value))
    if not hasattr(value, "__slots__"):
        return {}
    declared = [vars(kind).get("__slots__", ()) for kind in reversed(type(value).__mro__)]
    names = [name for slots in declared for name in ([slots] if type(slots) is str else slots)]
    return {name: getattr(value, name) for name in names if hasattr(value, name)}


def label(state: Any) -> str:
    """Return a state as a tree or a ladder shows it: a word needs no quotes there."""
    if not isinstance(state, str):
        return written(state)
    return state if len(state) <= _MOST_LETTERS else state[:_MOST_LETTERS] + "…"
