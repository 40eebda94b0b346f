"""What the searches' helpers cost. One unit of work is about one word copied or compared."""

from collections.abc import Callable, Iterable
from functools import wraps

from ladder_teach.support.budget import open_meter
from ladder_teach.support.types import Ladder, Path, State

_LIST_OVERHEAD = 10  # Making a list costs about as much as copying ten words into it.
_STEP_OVERHEAD = 130  # So that a run of many tiny steps is still quick to record.

Extend = Callable[..., list[Path]]


def charge_for_paths(extend: Extend) -> Extend:
    """Charge for checking each next word against a path, and for copying the path."""

    @wraps(extend)
    def charging(path: Path, words: Iterable[State]) -> list[Path]:
        if meter := open_meter.get():
            words = list(words)
            meter.spend((len(path) + _LIST_OVERHEAD) * (len(words) + 1) + _STEP_OVERHEAD)
            meter.extended += 1
            if len(path) > meter.deepest + 1:
                meter.deepest = len(path) - 1
        return extend(path, words)

    return charging


Scan = Callable[..., list[str]]


def charge_for_scans(scan: Scan) -> Scan:
    """Charge for comparing a word with a whole dictionary, then copying it for each neighbour."""

    @wraps(scan)
    def charging(word: str, words: set[str]) -> list[str]:
        found = scan(word, words)
        if meter := open_meter.get():
            per_word = _LIST_OVERHEAD + len(word) + len(found) // 4
            meter.spend((len(words) + _LIST_OVERHEAD) * per_word + _STEP_OVERHEAD)
            meter.extended += 1
        return found

    return charging


Prefix = Callable[..., list[Ladder]]


def charge_for_ladders(prefix: Prefix) -> Prefix:
    """Charge for copying ladders on their way out of a recursion."""

    @wraps(prefix)
    def charging(word: str, ladders: list[Ladder]) -> list[Ladder]:
        if meter := open_meter.get():
            meter.spend(sum(map(len, ladders)) + _LIST_OVERHEAD * len(ladders) + 3 * _STEP_OVERHEAD)
        return prefix(word, ladders)

    return charging
