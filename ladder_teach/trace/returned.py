"""Say what a function returned: whether it is an answer, and how it reads."""

import math
from collections.abc import Hashable
from typing import Any

from ladder_teach.trace.notation import written
from ladder_teach.trace.snapshots import Large, is_number, key_of

_MOST_LADDERS_SHOWN = 8


def is_something(result: Any) -> bool:
    """Tell an answer from the usual ways to say that there is none: None, [], -1, a message."""
    if is_number(result):
        return bool(0 < result < math.inf)
    if isinstance(result, tuple) and result:
        return is_something(result[0])
    try:
        return bool(result) and not isinstance(result, str)
    except (TypeError, ValueError):  # An array has no one truth.
        return True


def described(result: Any, goal_key: Hashable) -> tuple[str, int]:
    """Return a result as text, a ladder to a line, and how many ladders it holds."""
    some = result[:_MOST_LADDERS_SHOWN] if type(result) is list else []
    some = list(result.ends[:1]) if type(result) is Large else some
    ends = [map(key_of, (one[0], one[-1]) if type(one) is list and one else ()) for one in some]
    if not some or not all(goal_key in pair for pair in ends):
        return written(result), 0
    lines = [written(ladder) for ladder in some]
    if len(result) > len(lines):
        lines.append(f"… {len(result) - len(lines):,} more")
    return "[" + ",\n ".join(lines) + "]", len(result)
