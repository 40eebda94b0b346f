"""The code that a view shows beside a run."""

import inspect
import textwrap
from collections.abc import Callable, Iterable
from types import CodeType
from typing import Any, NamedTuple

from ladder_teach.support.installed import is_library
from ladder_teach.trace.log import NOTHING
from ladder_teach.trace.source_code import needs, shown_lines


class Row(NamedTuple):
    text: str
    number: int | None  # As in the user's cell or file. The library's rows and blanks have none.
    is_helper: bool = False  # Shown only so that the code runs when pasted.


class Listing:
    """The source of the functions that a run passed through, as one list of rows."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.rows: list[Row] = []
        self._rows_by_file: dict[str, dict[int, int]] = {}
        code = getattr(inspect.unwrap(function), "__code__", None)
        if code and is_library(code):
            imports, helpers = needs(function)
            self.rows += [Row(text, None, True) for text in imports]
            defaults = inspect.unwrap(function).__defaults__ or ()  # These must be defined first.
            for each in sorted((function, *helpers), key=lambda each: each not in defaults):
                file = inspect.unwrap(each).__code__.co_filename
                lines = shown_lines(each).items()
                self._append(file, lines, numbered=False, is_helper=each is not function)
        elif code:
            self.row(code, code.co_firstlineno)

    def row(self, code: CodeType, line: int) -> int:
        """Return the row that shows a line, first adding the user's function if it is missing."""
        rows = self._rows_by_file.setdefault(code.co_filename, {})
        if code.co_firstlineno not in rows and not is_library(code):
            try:
                is_script = code.co_name == "<module>"
                lines, first = (
                    (inspect.findsource(code)[0], 1) if is_script else inspect.getsourcelines(code)
                )
            except (OSError, SyntaxError):  # Typed at a bare prompt, or made by exec.
                rows[code.co_firstlineno] = NOTHING
            else:
                texts = textwrap.dedent("".join(lines)).splitlines()
                self._append(code.co_filename, enumerate(texts, first), numbered=True)
        return rows.get(line, NOTHING)

    def shows(self, code: CodeType, line: int) -> bool:
        return line in self._rows_by_file.get(code.co_filename, ())

    def _append(
        self, file: str, lines: Iterable[tuple[int, str]], numbered: bool, is_helper: bool = False
    ) -> None:
        if self.rows:
            self.rows.append(Row("", None, is_helper))
        for number, text in lines:
            self._rows_by_file.setdefault(file, {})[number] = len(self.rows)
            self.rows.append(Row(text.rstrip(), number if numbered else None, is_helper))
