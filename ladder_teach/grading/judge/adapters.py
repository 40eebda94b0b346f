"""Run an answer through an instructor's adapter, and tell whose code it was that failed."""

import builtins
import linecache
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from traceback import walk_tb
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from ladder_teach.grading.judge.encoding import encode
from ladder_teach.trace.notation import written

_HELPERS_FILE, _GIVEN_FILE = "<the course's helpers>", "<the course's given code>"
COURSE_FILES = {_HELPERS_FILE: "the helpers", _GIVEN_FILE: "the given file"}

_MOST_YIELDED = 2000
_MISSING = object()


class CourseCode(NamedTuple):
    """The source of an instructor's helpers and given file, and the latter's name as a module."""

    helpers: str = ""
    given: str = ""
    given_as: str = ""

    def for_adapters(self) -> "CourseCode":
        """Leave out the given file unless the helpers import it, as it may need the notebook."""
        imports = rf"\b(from|import) (.*, *)?{re.escape(self.given_as)}\b"
        return self if self.given and re.search(imports, self.helpers) else CourseCode(self.helpers)


class Adapter(NamedTuple):
    """A function in the instructor's helpers, and how many arguments it may give an answer."""

    name: str
    code: CourseCode
    fewest: int
    most: int
    turns: bool = False  # Partial credit sets this, to hand it the answer's result reversed.


class WrongAnswer(Exception):
    """An adapter raises this to fail an answer. The student is shown the message."""


@lru_cache(maxsize=8)
def load_helpers(helpers: str, given: str, given_as: str) -> dict[str, Any]:
    """Run the helpers as a module of their own, and return its names."""
    given_module = _module("course_given", _GIVEN_FILE, given, builtins.__import__)

    def import_module(name: str, *details: Any) -> ModuleType:
        return given_module if name == given_as else builtins.__import__(name, *details)

    names = vars(_module("course_helpers", _HELPERS_FILE, helpers, import_module))
    return vars(given_module) | names


def _module(name: str, file: str, source: str, import_module: object) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)  # A dataclass looks its module up.
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": import_module}
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    return module


def collected(result: object) -> object:
    """Run a generator now, up to a size."""
    return list(islice(result, _MOST_YIELDED)) if isinstance(result, Iterator) else result


def error_text(error: BaseException) -> str:
    """Name an error, and the last line of the course's code that it passed through."""
    lines = [(n, f.f_code.co_filename) for f, n in walk_tb(error.__traceback__) if _is_helper(f)]
    place = f", at line {lines[-1][0]} of {COURSE_FILES[lines[-1][1]]}" if lines else ""
    if type(error).__name__.startswith("_"):  # The guard's own way of ending a call.
        return f"it ran for too long{place}"
    return f"{type(error).__name__}: {error}"[:200].rstrip(": .") + place


class AdaptedCall:
    """One call of an adapter. The adapter is given this object in place of the student's function.

    It hands on any attribute, so that `answer.__globals__` reaches the student's notebook.
    """

    def __init__(
        self,
        adapter: Adapter,
        answer: Callable[..., object],
        asked: Callable[[object], None],
        report: dict[str, Any],
    ) -> None:
        self._adapter, self.__wrapped__, self._asked, self._report = adapter, answer, asked, report
        self._globals: dict[str, Any] = getattr(answer, "__globals__", {})
        self._before = dict(self._globals)
        self._lent: list[str] | None = None  # The global names that the adapter has set.
        self._inside = False
        self._raised: BaseException | None = None  # By the latest call of the answer.
        self._last_asked: object = ""

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __call__(self, *args: object, **kwargs: object) -> object:
        if self._inside:  # The answer is calling itself, through something of the adapter's.
            return self.__wrapped__(*args, **kwargs)
        count, adapter = len(args) + len(kwargs), self._adapter
        if not adapter.fewest <= count <= adapter.most:
            takes = f"the question's parameters number {adapter.most}"
            raise TypeError(f"the adapter gives the answer {count} arguments, but {takes}")
        self._note_lent()
        self._inside = True
        try:
            result = collected(self.__wrapped__(*args, **kwargs))
        except BaseException as error:
            self._raised = error
            raise
        finally:
            self._inside = False
        if adapter.turns and isinstance(result, Sequence) and not isinstance(result, str):
            result = list(result)[::-1]
        text = written(result, 40)
        if " at 0x" in text:  # An address would change from run to run.
            text = f"a {type(result).__name__}"
        is_simple = isinstance(result, Sequence | int | float | None)
        value = encode(result, whole=True) if is_simple else text
        self._report |= {"returned": text, "returned_value": value}
        return result

    def asked(self, word: object) -> None:
        """Hear of a look-up. One that the adapter makes for itself is not the student's."""
        self._last_asked = word
        if self._inside:
            self._asked(word)

    def run(self, *arguments: object) -> object:
        try:
            names = load_helpers(*self._adapter.code)
            # The notebook has its own copy of a given class, which would fail `isinstance`.
            self._globals |= {k: v for k, v in names.items() if _is_copy(self._globals.get(k), v)}
            return names[self._adapter.name](self, *arguments)
        except WrongAnswer as verdict:
            self._report["rejected"] = str(verdict) or "The result is not right."
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if self._is_students(error):
                raise
            self._report["failure"] = error_text(error)
        finally:
            self._give_back()
        return None

    def _is_students(self, error: BaseException) -> bool:
        raised = self._raised
        if raised and not isinstance(raised, Exception):
            return True  # It was stopped, and so is any clean-up of the adapter's that follows.
        if error is not raised:
            return False
        if isinstance(error, RecursionError | MemoryError):
            return True  # It ran into a limit, wherever it happened to be.
        if isinstance(error, TypeError) and str(error).startswith(f"{self._adapter.name}.<locals>"):
            return False  # A function that the adapter made for itself would not take the call.
        # The error is a helper's if it came from one that the notebook's code called last.
        frames = [frame for frame, _ in walk_tb(error.__traceback__)]
        entry = AdaptedCall.__call__.__code__
        own = [n for n, f in enumerate(frames) if f.f_globals is self._globals or f.f_code is entry]
        if not (called := next(filter(_is_helper, frames[own[-1] :]), None)):
            return True
        # Even then, it may only have passed on something that is no word.
        names = called.f_code.co_varnames[: called.f_code.co_argcount]
        passed_on = any(called.f_locals.get(name, _MISSING) is self._last_asked for name in names)
        return passed_on and not isinstance(self._last_asked, str)

    def _note_lent(self) -> None:
        if self._lent is None:
            now = self._globals.items()
            self._lent = [name for name, new in now if self._before.get(name, _MISSING) is not new]

    def _give_back(self) -> None:
        """Leave the student's notebook as it was."""
        self._note_lent()
        for name in self._lent or ():
            self._globals.pop(name, None)
            if name in self._before:
                self._globals[name] = self._before[name]


def _is_copy(students: object, courses: object) -> bool:
    """Tell whether two classes were made by the same code."""

    def members(kind: type) -> dict[str, object]:
        codes = {name: getattr(member, "__code__", None) for name, member in vars(kind).items()}
        return {name: code and (code.co_code, code.co_names) for name, code in codes.items()}

    if not (isinstance(students, type) and isinstance(courses, type)) or students is courses:
        return False
    return members(students) == members(courses)


def _is_helper(frame: FrameType) -> bool:
    return frame.f_code.co_filename in COURSE_FILES
