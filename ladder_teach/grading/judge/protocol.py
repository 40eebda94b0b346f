"""Send calls to `observe`, and read its replies without trusting them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeGuard

from ladder_teach.grading.judge.encoding import DOTS, Unordered, decode, printable
from ladder_teach.trace.notation import Odd, written

__all__ = ["Unordered"]

Ask: TypeAlias = Callable[[dict[str, Any]], object]


class ProcessDied(Exception):
    """The answer's process is gone. The message is a clause, such as "it ran out of memory"."""


class NotDefined(Exception):
    """The answer's name is missing, or still holds the starter's placeholder."""


class NotAFunction(Exception):
    """The answer's name holds something that cannot be called."""


class Allowance(NamedTuple):
    """How many lines one call may run, and how many times it may call `neighbors`."""

    lines: int
    asks: int
    keep_going: bool = True  # Whether to make the next call after one that was stopped.


FULL = Allowance(400_000, 5_000, keep_going=False)


class Place(NamedTuple):
    """A line of the student's code, numbered as in its cell or file."""

    line: int
    code: str
    elsewhere: str = ""  # The helper that it is in, if that is in another cell than the answer.


class Report(NamedTuple):
    """What the call of an instructor's question adds to its run."""

    blank: bool = False  # Whether the function never uses its arguments.
    returned: str = ""  # What the student's function gave the adapter, as text.
    returned_value: Any = None
    rejected: str = ""  # Why the adapter calls the answer wrong.
    failure: str = ""  # How the instructor's own code failed.

    @property
    def gave_no_result(self) -> bool:
        return bool(self.rejected or self.failure)


@dataclass(frozen=True)
class Run:
    """What one call did."""

    value: Any
    error: str = ""
    stopped: str = ""  # "lines", "calls", "waiting", "depth", "time" or "memory"
    library: str = ""  # The first of the library's searches that it called.
    place: Place | None = None  # Where it raised the error, or called the library.
    asked: Sequence[Any] = ()  # What it passed to `neighbors`, in order.
    printed: str = ""
    shown: str = ""  # The value as text, if a tuple, set or dict in it was lost on the way.
    lines: int = 0
    report: Report = Report()

    @property
    def costly(self) -> bool:
        """Whether it reached a backstop, so that more such runs would be slow."""
        return self.stopped in ("time", "memory")


def read_value(ask: Ask, name: str) -> Any:
    """Return the value of a variable."""
    value = read_plain(reply_to(ask, {"name": name}).get("value"))
    if value is None or value == DOTS:
        raise NotDefined
    return value


def run_calls(
    ask: Ask, request: dict[str, Any], calls: Sequence[list[Any]], allowance: Allowance
) -> list[Run]:
    """Make the calls in order. The list is cut short only after a run that was stopped."""
    reply = reply_to(ask, request | {"calls": calls} | allowance._asdict())
    if "value" in reply:
        raise NotDefined if reply["value"] is None else NotAFunction
    runs = [read_run(run) for run in expect(reply.get("runs"), list)]
    if not runs or len(runs) > len(calls) or (len(runs) < len(calls) and not runs[-1].stopped):
        raise _unreadable()
    return runs


def is_words(value: object) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def reply_to(ask: Ask, request: dict[str, Any]) -> dict[str, Any]:
    reply: dict[str, Any] = expect(ask(request), dict)
    if not expect(reply.get("defined"), bool):
        raise NotDefined
    return reply


def read_run(plain: object) -> Run:
    run = expect(plain, dict)
    asked = [
        word if isinstance(word, str) else Odd(written(read_plain(word)))
        for word in expect(run.get("asked", []), list)[:1000]
    ]
    return Run(
        value=read_plain(run.get("value")),
        error=read_text(run, "error"),
        stopped=read_text(run, "stopped"),
        library=read_text(run, "library"),
        place=read_place(run.get("place")),
        asked=asked,
        printed=printable(expect(run.get("printed", ""), str), 2000, also="\n\t"),
        shown=read_text(run, "shown"),
        lines=expect(run.get("lines", 0), int),
        report=_read_report(expect(run.get("extra", {}), dict)),
    )


def _read_report(plain: dict[str, Any]) -> Report:
    texts = {key: read_text(plain, key)[:400] for key in ("returned", "rejected", "failure")}
    value = read_plain(plain.get("returned_value"))
    return Report(bool(plain.get("blank")), returned_value=value, **texts)


def read_place(plain: object) -> Place | None:
    if plain is None:
        return None
    place = expect(plain, dict)
    line = expect(place.get("line"), int)
    return Place(line, read_text(place, "code")[:200], read_text(place, "elsewhere")[:80])


def read_text(plain: dict[str, Any], key: str) -> str:
    return printable(expect(plain.get(key, ""), str))


def read_plain(plain: Any) -> Any:
    try:
        return decode(plain)
    except ValueError:
        raise _unreadable() from None


def expect(value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise _unreadable()
    return value


def _unreadable() -> ProcessDied:
    return ProcessDied("it sent back a report that could not be read")
