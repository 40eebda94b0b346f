"""Make one run's copies of functions, whose hooks are that run's own.

The functions themselves are never changed, so another thread may go on using them.
"""

from collections.abc import Callable
from types import CellType, CodeType, FunctionType
from typing import Any

from ladder_teach.support.installed import is_installed
from ladder_teach.trace.tape import Act, Site, Tape
from ladder_teach.trace.watching.recompiling import Template, bound_to, by_position, template_for
from ladder_teach.wrapping import is_budgeted

Hook = Callable[..., Any]


class _Hooks:
    """Hooked code holds one of these as a constant, and calls `at[n]` for its nth site."""

    def __init__(self) -> None:
        self.sites, self.at = list[Site](), list[Hook]()


class Copies:
    """Each site is added to the tape, and gets its hook from `hook_for`."""

    def __init__(
        self, tape: Tape, hook_for: Callable[[Site], Hook], only: frozenset[str] | None = None
    ) -> None:
        self._tape, self._hook_for, self._only = tape, hook_for, only
        self.made: dict[FunctionType, FunctionType | None] = {}  # By the plain function.
        self.plain: dict[int, CodeType] = {}  # By the id of the hooked code.
        self._hooked: dict[tuple[str, CodeType], CodeType] = {}  # By the plain code and its file.
        self._hooks: list[_Hooks] = []

    def of(self, function: Any) -> FunctionType | None:
        """Return the function with hooks in it, or None if it has no body that could have them."""
        if function not in self.made:
            self.made[function] = self._copy(function)
        return self.made[function]

    def _copy(self, function: Any) -> FunctionType | None:
        code = function.__code__
        if is_budgeted(function):  # It is the library's wrapper, which must call a copy too.
            inner, copy = function.__wrapped__, self.of(function.__wrapped__)
            cells = [
                CellType(copy) if c.cell_contents is inner else c for c in function.__closure__
            ]
            return copy and copied(function, code, tuple(cells))
        if id(code) in self.plain:  # Hooked code made it.
            return copied(function, code, function.__closure__)
        if (code.co_filename, code) not in self._hooked:
            if template := template_for(code, self._only):
                self.load(template)
            elif not is_installed(code):
                self._tape.unread.append(code.co_name)
        hooked = self._hooked.get((code.co_filename, code))
        return copied(function, hooked, function.__closure__) if hooked else None

    def load(self, template: Template) -> CodeType:
        """Make this run's own sites and hooks for some code, and return that code."""
        self._hooks.append(hooks := _Hooks())
        whole = bound_to(template.hooked, hooks)
        codes = by_position(whole)
        for position, plain in by_position(template.plain).items():
            hooked = codes.get(position)
            if hooked and hooked != plain and hooked.co_freevars == plain.co_freevars:
                self._hooked[plain.co_filename, plain], self.plain[id(hooked)] = hooked, plain
        for act, function, line, text, subject, detail in template.points:
            # Python drops a function that cannot be reached.
            code = codes.get((*function, 0), whole)
            if act is Act.SWEEP:
                self._tape.sites.append(detail := Site(Act.TURN, code, line, text, subject, None))
            hooks.sites.append(Site(act, code, line, text, subject, detail))
        self._tape.sites += hooks.sites
        hooks.at[:] = map(self._hook_for, hooks.sites)
        return whole

    def hook_with(self, hook_for: Callable[[Site], Hook]) -> None:
        """Replace every hook, even in code that is running."""
        for hooks in self._hooks:
            hooks.at[:] = map(hook_for, hooks.sites)


def copied(function: Any, code: CodeType, closure: tuple[CellType, ...] | None) -> FunctionType:
    """Return the function with other code. Its annotations are left behind, never evaluated."""
    copy = FunctionType(code, function.__globals__, None, function.__defaults__, closure)
    copy.__kwdefaults__ = function.__kwdefaults__
    copy.__name__, copy.__qualname__ = function.__name__, function.__qualname__
    return copy
