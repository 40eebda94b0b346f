"""Call an answer once, within limits, and report what it did."""

import inspect
import queue
import re
from collections.abc import Callable, Iterator
from functools import cache
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any, TypeAlias

from ladder_teach.grading.judge.adapters import COURSE_FILES
from ladder_teach.grading.judge.calling import call_answer
from ladder_teach.grading.judge.cells import place_in
from ladder_teach.grading.judge.encoding import decode, encode
from ladder_teach.puzzles import solve
from ladder_teach.recursive import neighbors_among
from ladder_teach.support.guard import Ending, Guard
from ladder_teach.support.installed import is_installed
from ladder_teach.support.output import Printed
from ladder_teach.support.types import CUTOFF
from ladder_teach.trace.catalogue import SEARCHES
from ladder_teach.trace.notation import written
from ladder_teach.trace.recorder import record
from ladder_teach.words import WordList
from ladder_teach.words.index import NeighborIndex

Provider: TypeAlias = Callable[[], Callable[..., object]]  # Gives the answer, or a new copy of it.

SECONDS, MEGABYTES = 2, 200  # Backstops. A request's limits on lines and calls come first.
_COPY_SECONDS, _COPY_MEGABYTES = 0.5, 30
_MOST_KEPT, _MOST_PRINTED, _MOST_PRINTED_LINES = 400, 1200, 20
_TOO_BIG: dict[type, str] = {RecursionError: "depth", MemoryError: "memory"}
_QUEUE_GET = queue.Queue.get.__code__


def make_calls(provider: Provider, request: dict[str, Any]) -> list[dict[str, Any]]:
    """Make the request's calls, as far as one that makes it pointless or slow to go on."""
    runs = []
    for arguments in request["calls"]:
        runs.append(GuardedCall(provider, request, arguments).run())
        stopped = runs[-1]["stopped"]
        if stopped in ("time", "memory") or (stopped and not request["keep_going"]):
            break
    return runs


class GuardedCall:
    """One call. `work` counts the lines that it ran, and its calls of installed code."""

    def __init__(
        self,
        provider: Provider,
        request: dict[str, Any],
        arguments: list[Any],
        inner: Guard | None = None,  # One that the answer runs under, inside this call's own.
    ) -> None:
        self._provider, self._request, self._arguments = provider, request, arguments
        self._is_marked = "copier" not in request
        seconds = SECONDS if self._is_marked else _COPY_SECONDS
        megabytes = MEGABYTES if self._is_marked else _COPY_MEGABYTES
        self._guard = Guard(seconds, megabytes, request["lines"])
        self._innermost = inner or self._guard
        self._forbidden = _forbidden(bool(request.get("own_neighbors")))
        self._asks_left = request["asks"]
        self._asked: list[Any] = []
        self._extra: dict[str, Any] = {}
        self._library, self._home = "", ""
        self._place: dict[str, Any] | None = None
        self._result: object = None
        self._is_shown = request.get("show", True)  # Most runs of edited copies never are.
        self.work = 0

    def run(self) -> dict[str, Any]:
        self.ending = ending = self._guard.run(self._call, self._on_call)
        lines = int(self._request["lines"] - self._guard.lines_left)
        self.work += lines
        too_big = _TOO_BIG.get(type(ending.error), "")
        crashed = ending.error is not None and not too_big
        return {
            "value": ending.result,
            "error": _describe(ending.error) if crashed else "",
            "stopped": too_big or ending.stopped,
            "library": self._library,
            "place": self._place
            or (self._crash_place(ending) if crashed and self._is_shown else None),
            "asked": self._asked,
            "printed": _start_of(ending.printed),
            "shown": self._shown() if self._is_shown else "",
            "lines": lines,
            "extra": self._extra,
        }

    def _call(self) -> Any:
        answer = self._provider()
        code = getattr(inspect.unwrap(answer), "__code__", None)
        self._home = code.co_filename if code else ""
        terms = self._request.get("terms")
        self._result = result = call_answer(answer, self._arguments, terms, self._ask, self._extra)
        own = getattr(answer, "__globals__", {}).get("CUTOFF")  # It may define its own.
        return encode(CUTOFF if result is own and own is not None else result, whole=bool(terms))

    def _ask(self, word: object) -> None:
        self._asks_left -= 1
        if self._asks_left < 0:
            self._innermost.stop("calls")
        if len(self._asked) < _MOST_KEPT:
            self._asked.append(word[:40] if type(word) is str else {"other": type(word).__name__})

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        self.work += 1
        if code in self._forbidden and not self._library:
            self._library = code.co_name
            self._place = self._own_place(_callers(frame))
        elif code is _QUEUE_GET and not self._is_marked and _would_wait(**frame.f_locals):
            frame.f_locals["block"] = False  # A copy need not wait to see that nothing comes.
            self._guard.stop("waiting")
        return self._guard.tick(frame, event, arg)

    def _crash_place(self, ending: Ending) -> dict[str, Any] | None:
        return self._own_place(reversed(list(walk_tb(ending.traceback))))

    def _own_place(self, innermost_first: Iterator[tuple[FrameType, int]]) -> dict[str, Any] | None:
        for frame, line in innermost_first:
            code = frame.f_code
            if code is GuardedCall._call.__code__:
                break
            if line and not is_installed(code) and code.co_filename not in COURSE_FILES:
                return place_in(code.co_filename, line, code.co_qualname, self._home)
        return None

    def _shown(self) -> str:
        """Write the result under another guard, since its `__repr__` must not change a mark."""
        result = self._result
        if _is_plain(result):
            return ""
        if isinstance(result, Iterator):
            given = self.ending.result  # None if it failed part of the way.
            return "" if given is None else f"an iterator that gives {written(decode(given), 40)}"
        text = Guard(_COPY_SECONDS, _COPY_MEGABYTES, 2000).run(lambda: written(result, 40)).result
        return re.sub(r" at 0x\w+", "", text or "")  # An address would change from run to run.


@cache
def _forbidden(own_neighbors: bool) -> frozenset[CodeType]:
    """Return the code of the library's functions that would do an answer's work for it."""
    functions: list[Any] = [*(search.function for search in SEARCHES), solve, record]
    if own_neighbors:
        functions += [neighbors_among, WordList.neighbors, NeighborIndex.neighbors]
    return frozenset(inspect.unwrap(function).__code__ for function in functions)


def _would_wait(self: queue.Queue[Any], block: bool, timeout: float | None) -> bool:
    return block and timeout is None and self.empty()


def _callers(frame: FrameType) -> Iterator[tuple[FrameType, int]]:
    while frame.f_back:
        frame = frame.f_back
        yield frame, frame.f_lineno


def _is_plain(value: object, levels: int = 3) -> bool:
    if type(value) is list and levels:
        return all(_is_plain(item, levels - 1) for item in value[:40])
    return value is None or value is CUTOFF or type(value) in (str, bool, int)


def _describe(error: BaseException | None) -> str:
    try:
        return f"{type(error).__name__}: {error}"[:200].removesuffix(": ")
    except Exception:  # The student's own exception class may not print.
        return type(error).__name__


def _start_of(printed: Printed) -> str:
    text = "".join(printed.start[:_MOST_PRINTED].splitlines(keepends=True)[:_MOST_PRINTED_LINES])
    return text if len(text) == printed.size else text.rstrip("\n") + "\n[and more, not shown]"
