"""A Trace: one recorded run, as users see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, overload

from ladder_teach.support.phrases import plural
from ladder_teach.support.types import Path, State
from ladder_teach.trace.run import Run
from ladder_teach.trace.snapshots import thawed

Outcome = Literal["found", "exhausted", "cutoff", "ended", "stopped", "error"]


@dataclass(frozen=True, repr=False, eq=False)
class Trace:
    """A run of a search."""

    result: Any
    outcome: Outcome
    error: BaseException | None
    problem: str  # Why it stopped or crashed, and what to try. Empty if it ended by itself.
    most_waiting: int  # The largest size of the frontier, or of the call stack.
    run: Run  # For the package's own views. It may change from one release to the next.

    @property
    def steps(self) -> "Steps":
        """One Step for each entry removed, or for each call of a recursion."""
        return Steps(self.run)

    @property
    def expanded(self) -> list[State]:
        """The states whose neighbours were made, in order. A discarded repeat is not one."""
        return [thawed(self.run.log.state(node)) for node in self.run.expanded()]

    @property
    def cost(self) -> float | None:
        """The cost of the path returned. None if there is none, or its steps have no known cost."""
        return self.run.cost

    @property
    def conventions(self) -> tuple[str, ...]:
        """The choices that one of the library's searches made, such as how it broke ties."""
        return self.run.conventions

    @property
    def notice(self) -> str:
        """What the recorder could not tell about this run, and what to do. Often empty."""
        return self.run.notice

    def __repr__(self) -> str:
        title = f"{self.run.call.name} {self.run.call.ends}".strip()
        steps = plural(len(self.steps), "step") if self.run.followed else "not followed"
        return f"<Trace of {title}: {self.outcome}, {steps}>"


class Steps(Sequence["Step"]):
    """Rebuilds any step from the log when it is asked for."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def __len__(self) -> int:
        return self._run.step_count

    @overload
    def __getitem__(self, index: int) -> "Step": ...
    @overload
    def __getitem__(self, index: slice) -> list["Step"]: ...
    def __getitem__(self, index: int | slice) -> "Step | list[Step]":
        if isinstance(index, slice):
            return [Step(self._run, at) for at in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"This run has {plural(len(self), 'step')}, counted from 0.")
        return Step(self._run, index % len(self))

    def __repr__(self) -> str:
        return f"<{plural(len(self), 'step')}>"


@dataclass(frozen=True, repr=False)
class Step:
    """One removal, or one call. Paths and frontier read in the order that the function kept."""

    _run: Run
    _index: int

    @property
    def path(self) -> Path:
        """The path removed. In a recursion, the path of that call."""
        path: Path = thawed(self._run.log.path_as_held(next(self._run.moments(self._index)).node))
        return path

    @property
    def frontier(self) -> list[Path]:
        """The waiting paths just before the removal. In a recursion, the calls, latest first."""
        waiting = self._run.waiting_before(self._index)
        return [thawed(self._run.log.path_as_held(node)) for node in waiting]

    def __repr__(self) -> str:
        return f"<Step with path {self.path}>"
