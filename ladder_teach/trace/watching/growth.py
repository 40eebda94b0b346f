"""Stop a run whose states double, which could fill the memory between two of the guard's checks."""

from typing import Any

from ladder_teach.support.guard import Guard
from ladder_teach.trace.snapshots import Shot
from ladder_teach.trace.tape import Site

_HUGE = 1_000_000  # Characters, or bits, in a state that is still doubling.


class Growth:
    def __init__(self, guard: Guard) -> None:
        self._guard, self._largest = guard, dict[Site, int]()

    def check(self, site: Site, value: Any) -> None:
        size = _bulk(value)
        if size > _HUGE // 8:
            if size > _HUGE and size > 1.4 * self._largest.get(site, size):
                self._guard.stop("size")
            self._largest[site] = max(size, self._largest.get(site, 0))


def _bulk(value: Any, levels: int = 3) -> int:
    """Say roughly how large a value is, from its ends alone. A number counts its bits."""
    kind = type(value)
    if kind is str or kind is bytes:
        return len(value)
    if kind is int:
        return int(value.bit_length())
    if kind is Shot:
        value, kind = list(value.fields.values()), list
    if levels and (kind is tuple or kind is list) and value:
        parts = value if len(value) < 8 else (value[0], value[-1])
        return max(8 * len(value), *[_bulk(part, levels - 1) for part in parts])
    return 0
