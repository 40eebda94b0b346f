"""What was run, so that a view can name it and run it again on other words."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from ladder_teach.errors import BadInput
from ladder_teach.problems.problem import Problem
from ladder_teach.support.types import State
from ladder_teach.trace.notation import label
from ladder_teach.trace.snapshots import key_of

_WORLDS = (Mapping, Problem, set, frozenset, list)


class TopLevel:
    """Stands for the function of a search that is at the top level of a script."""

    def __init__(self, filename: str) -> None:
        self.__name__ = PurePath(filename).name

    def __call__(self) -> None:
        raise BadInput(f"To search again, run {self.__name__} again.")


@dataclass(frozen=True)
class Call:
    function: Callable[..., Any]
    name: str
    arguments: dict[str, Any]
    start: State = None  # None where the run did not show it, and nobody named it.
    goal: State = None
    end_names: tuple[str, ...] = ()  # The arguments that held the start and the goal: both or none.
    world_name: str | None = None  # The argument that gave the neighbours, or the words.

    @property
    def is_script(self) -> bool:
        return isinstance(self.function, TopLevel)

    @property
    def given(self) -> Any:
        """The argument that gives the neighbours, as it was passed."""
        return self.arguments.get(self.world_name or "")

    @property
    def world(self) -> Any:
        """The word list, maze or dict behind the neighbours, where there is one."""
        return getattr(self.given, "__self__", self.given)

    @property
    def ends(self) -> str:
        """The ends for a title: "cat → dog", "from cat", or nothing."""
        if self.start is None:
            return ""
        start = label(self.start) or '""'
        return f"from {start}" if self.goal is None else f"{start} → {label(self.goal)}"


def describe_call(
    function: Callable[..., Any], name: str, arguments: dict[str, Any], start: State, goal: State
) -> Call:
    """Find which arguments held the ends that the run showed, and which held its world."""
    ends: list[str] = []
    for end in (start, goal):
        holders = [key for key, value in arguments.items() if _is_state(value, end)]
        ends += [key for key in holders if key not in ends][:1]
    rest = {key: value for key, value in arguments.items() if key not in ends}
    worlds = [key for key, value in rest.items() if callable(value) or isinstance(value, _WORLDS)]
    worlds.sort(key=lambda key: isinstance(rest[key], Set | list))  # Those may be goals, or walls.
    end_names = tuple(ends) if len(ends) == 2 else ()
    return Call(function, name, dict(arguments), start, goal, end_names, next(iter(worlds), None))


def _is_state(value: Any, state: State) -> bool:
    return state is not None and type(value) is type(state) and key_of(value) == key_of(state)
