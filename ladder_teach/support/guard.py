"""Run a function that may never end, and stop it in time. This confines nothing."""

import dis
import importlib
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from traceback import clear_frames
from types import CodeType, FrameType, TracebackType
from typing import Any, TypeAlias

from ladder_teach.support import budget, output, usage
from ladder_teach.support.installed import is_installed
from ladder_teach.support.output import Printed, capture
from ladder_teach.support.usage import IN_BROWSER, IN_SANDBOX, memory_gauge, stopwatch

Tracer: TypeAlias = Callable[[FrameType, str, Any], Any]

_CHECK_EVERY = 0.005  # Seconds. A list that doubles on every line must be caught in time.
# In the sandbox a look at the clock costs as much as many lines, so 500 stand for that time.
_glance = count(0, _CHECK_EVERY / 500).__next__ if IN_SANDBOX else time.perf_counter
_ALARM_EVERY = 0.25
_SHORT_WAIT, _MOST_WAITS = 0.02, 15  # On a Queue, which only another thread could fill.
_IMPORT_SECONDS = 30
_BROWSER_SLOWER = 5  # Its Python is about half as fast, and its computer is often a small one.
_BROWSER_LEAST = 4  # Seconds. Its only clock is the wall's, which runs on while the page is drawn.
_SLEEP = getattr(time.sleep, "__code__", None)  # Only WebAssembly's is written in Python.
_WAIT = threading.Condition.wait.__code__
_IMPORT: CodeType = vars(importlib)["_bootstrap"]._find_and_load.__code__
_SHORT_JUMPS = [bytes([dis.opmap["JUMP_BACKWARD"], words]) for words in (1, 2)]
# Clean-up code, ours or a lock's, must run to its end.
_UNSTOPPABLE = {__file__, *(module.__file__ for module in (budget, output, usage, threading))}


class _Stop(BaseException):
    """Not an Exception, so that `except Exception` in the function lets it through."""


@dataclass(frozen=True)
class Ending:
    """How a guarded call ended: with a result, an error, or `stopped` by a limit."""

    result: Any
    error: BaseException | None
    stopped: str  # "", "lines", "time", "memory", "waiting", or a reason given to `Guard.stop`.
    traceback: TracebackType | None  # Where it crashed or was stopped.
    printed: Printed


class Guard:
    """Limits on one call: seconds of its own time, megabytes of new memory, and lines run.

    Only the count of lines is the same on every machine. It leaves out installed code, such as
    `logging`, and no limit is charged for an import.

    >>> def endless():
    ...     while True:
    ...         pass
    >>> Guard(lines=1000).run(endless).stopped
    'lines'
    """

    def __init__(
        self, seconds: float = 6, megabytes: float = 400, lines: float = float("inf")
    ) -> None:
        self._seconds, self._megabytes, self.lines_left = seconds, megabytes, lines
        if IN_BROWSER or IN_SANDBOX:  # Where lines are counted they must decide, as in an install.
            slower = _BROWSER_SLOWER if lines < float("inf") else 1
            self._seconds = max(seconds * slower, _BROWSER_LEAST)
        self._stopped = ""
        self._running = False
        self._waits = 0
        self._import_began: float | None = None

    def run(
        self, call: Callable[[], Any], on_call: Tracer | None = None, echo: bool = False
    ) -> Ending:
        """Make the call. `on_call` may choose each frame's tracer, which must call `tick`."""
        # A stop inside an `except` clause can leave Python still "handling" it, in every later
        # traceback. A generator has exception state of its own, which ends with it.
        return next(self._run(call, tracer, echo) for tracer in [on_call or self.tick])

    def _run(self, call: Callable[[], Any], on_call: Tracer, echo: bool) -> Ending:
        self._memory = memory_gauge()
        self._elapsed = stopwatch()
        self._held_at_first: int | None = None
        self._next_check = _glance() + _CHECK_EVERY
        result = error = traceback = None
        earlier_tracer = sys.gettrace()  # Coverage or a debugger.
        with capture(echo) as printed, self._alarm():
            try:
                try:
                    self._running = True
                    sys.settrace(self._tracer_of_calls(on_call))
                    result = call()
                finally:
                    self._running = False
                    sys.settrace(earlier_tracer)
            except _Stop as stop:
                traceback = stop.__traceback__
            except MemoryError as full:  # One line took more than there is, between two checks.
                self._stopped, traceback = self._stopped or "memory", full.__traceback__
            except (Exception, SystemExit) as raised:
                error, traceback = raised, raised.__traceback__
        if self._stopped:
            result = error = None
            clear_frames(traceback)  # Or what the call built stays until the collector next runs.
        return Ending(result, error, self._stopped, traceback, printed)

    def tick(self, frame: FrameType, event: str, arg: Any = None) -> Tracer | None:
        """Count a line, and stop the call if it is past a limit."""
        if event == "call":
            if is_installed(frame.f_code):
                return None
            if _spins_in_place(frame.f_code):
                frame.f_trace_opcodes = True
        self.lines_left -= 1
        if self.lines_left < 0 or _glance() > self._next_check:
            self._check()
            if self._stopped and event in ("line", "opcode"):
                self._unwind(frame)
        return self.tick

    def stop(self, reason: str) -> None:
        """Stop the call at its next line, for a limit that the caller keeps."""
        self._stopped, self._next_check = self._stopped or reason, -1.0

    def _check(self) -> None:
        if self._stopped:
            return
        if self.lines_left < 0:
            self.stop("lines")
        elif self._import_began is not None:
            if self._elapsed() > self._import_began + _IMPORT_SECONDS:
                self.stop("time")
        elif self._elapsed() > self._seconds:
            self.stop("time")
        elif self._new_megabytes() > self._megabytes:
            self.stop("memory")
        else:
            self._next_check = _glance() + _CHECK_EVERY

    def _new_megabytes(self) -> float:
        """Count from the first check, so that a quick call never pays for a reading."""
        held = self._memory()
        self._held_at_first = self._held_at_first or held
        return (held - self._held_at_first) / 1e6

    def _unwind(self, frame: FrameType) -> None:
        if frame.f_code.co_filename not in _UNSTOPPABLE:
            frame.f_trace = _Rearm(self, frame)
            raise _Stop

    def _tracer_of_calls(self, on_call: Tracer) -> Tracer:
        def trace(frame: FrameType, event: str, arg: Any) -> Any:
            code = frame.f_code
            if code is _WAIT:
                return self._shorten_wait(frame)
            if code is _SLEEP:
                return self._refuse_long_sleep(frame)
            if self._import_began is not None:
                return None
            if code is _IMPORT:
                self._import_began = self._elapsed()
                return self._during_import
            return on_call(frame, event, arg)

        return trace

    def _shorten_wait(self, frame: FrameType) -> None:
        """A Queue waits again after each short wait, so they can be counted, in any thread."""
        caller = frame.f_back
        if caller and caller.f_globals is vars(queue) and frame.f_locals["timeout"] is None:
            frame.f_locals["timeout"] = _SHORT_WAIT
            self._waits += 1
            if self._waits > _MOST_WAITS:
                self.stop("waiting")
                frame.f_trace = _Rearm(self, caller)
                raise _Stop

    def _refuse_long_sleep(self, frame: FrameType) -> None:
        """WebAssembly has no alarm to end a sleep, so one that is too long never starts."""
        (asked,) = frame.f_locals.values()
        if isinstance(asked, int | float) and self._elapsed() + asked > self._seconds:
            self.stop("time")
            frame.f_trace = _Rearm(self, frame.f_back or frame)
            raise _Stop

    def _during_import(self, frame: FrameType, event: str, arg: Any) -> Tracer:
        if event == "return" and self._import_began is not None:
            self._seconds += self._elapsed() - self._import_began
            self._import_began = None
        return self._during_import

    @contextmanager
    def _alarm(self) -> Iterator[None]:
        """Wake a call that runs no lines, such as a long sleep. Only a main thread can be."""
        if (
            sys.platform in ("win32", "emscripten", "wasi")
            or threading.current_thread() is not threading.main_thread()
            or signal.getitimer(signal.ITIMER_REAL)[0]
        ):
            yield
            return

        def wake(number: int, frame: FrameType | None) -> None:
            # Python would only print an error that is raised in `__del__`.
            if self._running and frame and frame.f_code is not _Rearm.__del__.__code__:
                overdue = bool(self._stopped)  # A call that runs lines has stopped by itself.
                self._check()
                if overdue and frame.f_code.co_filename not in (output.__file__, budget.__file__):
                    raise _Stop

        earlier_handler = signal.signal(signal.SIGALRM, wake)
        signal.setitimer(signal.ITIMER_REAL, _ALARM_EVERY, _ALARM_EVERY)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, earlier_handler or signal.SIG_DFL)


@lru_cache(maxsize=1024)
def _spins_in_place(code: CodeType) -> bool:
    """`while True: pass` can compile to a jump to itself, which starts no new line."""
    if not any(jump in code.co_code for jump in _SHORT_JUMPS):  # Far quicker than disassembling.
        return False
    return any(
        "JUMP" in instruction.opname and instruction.argval == instruction.offset
        for instruction in dis.get_instructions(code)
    )


class _Rearm:
    """Put the tracer back as Python discards it, which it does whenever a tracer raises.

    Otherwise a bare `except:` inside an endless loop would swallow the stop and run on unwatched.
    """

    def __init__(self, guard: Guard, frame: FrameType) -> None:
        self._guard, self._frame = guard, frame

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        return None

    def __del__(self) -> None:
        if self._guard._running:
            self._frame.f_trace = self._guard.tick
            sys.settrace(self._guard.tick)
