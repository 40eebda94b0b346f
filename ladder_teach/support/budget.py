"""Stop a search before it freezes the kernel, without a line of counting in its body.

`metered` opens a meter for the search, and the helpers that it calls spend from it: see `charges`.
"""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from inspect import BoundArguments
from typing import Any, TypeVar

from ladder_teach.errors import BadInput, SearchTooLong
from ladder_teach.support.advice import advice_for
from ladder_teach.support.arguments import unlisted_goal
from ladder_teach.support.phrases import plural

DEFAULT_BUDGET = 40_000_000
_EXTRA_CALLS = 10_000  # Safe, since calls from Python to Python use no C stack.

Result = TypeVar("Result")


@dataclass(slots=True)
class _Meter:
    search: str
    given: dict[str, Any]
    budget: float
    spent: int = 0
    extended: int = 0
    deepest: int = 0

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.budget:
            raise SearchTooLong(self.explain())

    def explain(self) -> str:
        reach = f", the longest of {plural(self.deepest, 'step')}" if self.deepest else ""
        never_turned = self.deepest + 1 >= self.extended > 1
        advice = unlisted_goal(self.given.get("goal"), self.given.get("neighbors")) or advice_for(
            self.search, self.given, self.budget, never_turned
        )
        paths = plural(self.extended, "path")
        return f"{self.search} stopped after extending {paths}{reach}. {advice}"


open_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


def metered(search: Callable[..., Result], given: BoundArguments, budget: float | None) -> Result:
    """Run a search, and raise SearchTooLong once it is past its budget."""
    meter = _Meter(search.__name__, given.arguments, checked_budget(budget))
    token = open_meter.set(meter)
    usual_depth = sys.getrecursionlimit()
    sys.setrecursionlimit(usual_depth + _EXTRA_CALLS)
    try:
        return search(*given.args, **given.kwargs)
    except SearchTooLong as error:
        # A fresh traceback is short, and lets go of the frontier that the old one holds.
        problem = str(error)
    except RecursionError:
        problem = (
            f"{search.__name__} stopped after extending {meter.extended:,} paths: its calls "
            f"went over {_EXTRA_CALLS:,} deep, which is more than Python can hold. "
            "Try a lower limit, or depth_first_visited, which does not recurse."
        )
    finally:
        sys.setrecursionlimit(usual_depth)
        open_meter.reset(token)
    raise SearchTooLong(problem)


def checked_budget(budget: object) -> float:
    """Return the budget to use, or refuse one that is not a positive number."""
    if budget is None:
        return DEFAULT_BUDGET
    if not isinstance(budget, int | float) or not budget > 0:
        raise BadInput(f"budget must be a number above 0, such as {DEFAULT_BUDGET:_}: {budget!r}.")
    return budget
