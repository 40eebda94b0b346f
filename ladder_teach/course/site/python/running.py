"""Run a page's cells: those that are shown, after any above them that have not been run."""

import ast
import linecache
import sys
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from ladder_teach.course.site.python.screen import Screen
from ladder_teach.support.guard import Guard

_SECONDS = 5  # For a statement of another answer, as in marking.


class Cell(NamedTuple):
    id: str
    label: str  # What the reader would call it, such as "cell 3".
    source: str
    shown: bool = False
    guarded: bool = False  # As in marking, a statement that fails or runs on is passed over.


class _Done(NamedTuple):
    source: str
    names: dict[str, Any]  # As they were after it.
    fault: str


_main = ModuleType("__main__")
_done: list[_Done] = []


def run_cells(cells: list[Cell], screen: Screen, is_fresh: bool, keep_going: bool = False) -> None:
    """Unless it `is_fresh`, go on from the last run, if that led up to the cell that is shown."""
    above = [cell.source for cell in cells[:-1]]
    del _done[len(above) : len(above) + 1]  # The same cell may be run again.
    if is_fresh or [done.source for done in _done] != above[: len(_done)]:
        _done.clear()
    sys.modules["__main__"], names = _main, vars(_main)
    names.clear()
    given = {"display": sys.modules["IPython.display"].display, "input": no_input}
    names.update(_done[-1].names if _done else given | {"__name__": "__main__"})
    for cell in cells[len(_done) :]:
        screen.cell = cell.id
        screen.emit("began", label="" if cell.shown else cell.label)
        faults = " ".join(done.fault for done in _done if done.fault)
        if faults and cell.shown and not is_fresh:
            screen.emit("warning", text=faults)
        screen.cell, fault = cell.id if cell.shown else None, ""
        try:
            with redirect_stdout(screen), redirect_stderr(screen):
                _run(cell, names, screen)
        except BaseException as error:  # Whatever the code raises, even SystemExit, is its output.
            fault = f"When {cell.label} was run first, it stopped with {type(error).__name__}."
            if not hasattr(error, "_render_traceback_"):  # A failed check has shown its verdict.
                screen.show_error(error, _note(error, cell, faults if is_fresh else ""))
        _done.append(_Done(cell.source, dict(names), fault))
        if fault and cell.shown and not keep_going:
            return


def _run(cell: Cell, names: dict[str, Any], screen: Screen) -> None:
    file = f"<{cell.label}>"
    # This is where tracebacks and the recorder look for a function's lines.
    linecache.cache[file] = len(cell.source), None, f"{cell.source}\n".splitlines(True), file
    body = ast.parse(cell.source, file).body
    if cell.guarded:
        codes = [compile(ast.Module([one], []), file, "exec") for one in body]
        for ending in [Guard(_SECONDS).run(partial(exec, code, names)) for code in codes]:
            if ending.error or ending.stopped:
                raise ending.error or TimeoutError()
    elif body and isinstance(last := body[-1], ast.Expr) and not cell.source.rstrip().endswith(";"):
        exec(compile(ast.Module(body[:-1], []), file, "exec"), names)
        if (value := eval(compile(ast.Expression(last.value), file, "eval"), names)) is not None:
            screen.show(value, raw=False)
    else:
        exec(compile(cell.source, file, "exec"), names)


def _note(error: BaseException, cell: Cell, faults: str) -> str:
    if isinstance(error, NameError) and cell.id == f"check-{error.name}":
        return f"Your answer must be called {error.name}, letter for letter."
    if isinstance(error, SyntaxError) and (error.text or "").lstrip()[:1] in ("%", "!"):
        return "Commands that begin with % or ! work only in Jupyter."
    return faults if isinstance(error, NameError) else ""


def no_input(prompt: object = "") -> str:
    raise EOFError("input() cannot ask for anything here. Put the value in the code instead.")
