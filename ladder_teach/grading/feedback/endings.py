"""Say where a call crashed or was stopped. This runs beside the student's code."""

import ast
import linecache
import re
from collections import Counter, deque
from traceback import walk_tb
from types import FrameType, ModuleType
from typing import Any

from ladder_teach.grading.judge.adapters import COURSE_FILES
from ladder_teach.grading.judge.cells import place_in
from ladder_teach.support.guard import Ending, Guard
from ladder_teach.support.installed import is_installed
from ladder_teach.trace.notation import written

_NAME = re.compile(r"""#.*|"[^"]*"|'[^']*'|(?<![.\w])([^\W\d]\w*)""")
_TARGETS = re.compile(r"^[\w\s,]+=(?!=)")  # What these hold is left over from an earlier round.
_MOST_VALUES = 5


def described(ending: Ending, home: str, nodes: list[tuple[str, ast.AST]]) -> dict[str, Any]:
    """Return the student's last line, with its values if it crashed, or the loop that it is in.

    `home` is the answer's own file, and `nodes` are its code, each with its file.
    """
    own = [(frame, line) for frame, line in walk_tb(ending.traceback) if line and _is_own(frame)]
    if not own:
        return {}
    frame, line = own[-1]
    if ending.error and not isinstance(ending.error, RecursionError):
        values = Guard(0.5, 30, 5000).run(lambda: _values(frame, line)).result
        return {"place": _place(frame, line, home), "values": values or []}
    loops = [
        _place(outer, node.lineno, home)
        for outer, at in own
        for file, node in nodes
        if isinstance(node, ast.While) and file == outer.f_code.co_filename
        if node.lineno <= at <= (node.end_lineno or 0) and not ending.error
    ]
    return {
        "place": _place(frame, line, home),
        "loop": loops[-1] if loops else None,
        "call": _repeated_call(own[:-1], home),
    }


def _repeated_call(callers: list[tuple[FrameType, int]], home: str) -> dict[str, Any] | None:
    """Return the line that has made most of the open calls, if any has made more than one."""
    counts = Counter((frame.f_code, line) for frame, line in callers)
    repeated = [(frame, line) for frame, line in callers if counts[frame.f_code, line] > 1]
    busiest = max(repeated, key=lambda pair: counts[pair[0].f_code, pair[1]], default=None)
    return _place(*busiest, home) if busiest else None


def _is_own(frame: FrameType) -> bool:
    return not is_installed(frame.f_code) and frame.f_code.co_filename not in COURSE_FILES


def _place(frame: FrameType, line: int, home: str) -> dict[str, Any]:
    return place_in(frame.f_code.co_filename, line, frame.f_code.co_qualname, home)


def _values(frame: FrameType, line: int) -> list[tuple[str, str]]:
    text = _TARGETS.sub("", linecache.getline(frame.f_code.co_filename, line))
    names = dict.fromkeys(_NAME.findall(text))
    code, known = frame.f_code, dict(frame.f_globals)
    for name in (*code.co_varnames, *code.co_cellvars):  # These hide globals, even with no value.
        known.pop(name, None)
    known |= frame.f_locals
    values = [(name, known[name]) for name in names if name in known]
    shown = [(name, v) for name, v in values if not (callable(v) or isinstance(v, ModuleType))]
    return [(name, _written(value)) for name, value in shown[:_MOST_VALUES]]


def _written(value: object) -> str:
    text = written(value, 6)
    if " at 0x" in text:  # An address would change from run to run.
        return f"a {type(value).__name__}"
    return f"deque({text})" if isinstance(value, deque) else text
