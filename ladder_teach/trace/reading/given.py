"""What the caller supplied: the arguments, and any parts of the search that were named."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

from ladder_teach.errors import BadInput
from ladder_teach.support.types import State
from ladder_teach.trace.notation import fields_of
from ladder_teach.trace.snapshots import is_number, key_of

_LARGEST_STATE = 100


@dataclass(eq=False)
class Given:
    arguments: list[Any]
    start: State = None
    goal: State = None
    frontier: str = ""
    state: Any = None  # A position, a name, a tuple of those, or a function of an entry.
    functions: set[str] = field(default_factory=set)  # The parameters that hold functions.
    has_no_goal: bool = False

    def name_parts(self, frontier: object, state: object) -> None:
        if frontier is not None and not (isinstance(frontier, str) and frontier.strip()):
            raise BadInput(
                'frontier= takes a variable\'s name in quotes, such as frontier="queue".'
            )
        steps = state if isinstance(state, tuple | list) else [state]
        if state is not None and not callable(state) and {*map(type, steps)} not in ({int}, {str}):
            raise BadInput(
                "state= takes a position in an entry, such as 1, the name of a field or a "
                'parameter, such as "board", a tuple of those, or a function of an entry.'
            )
        self.frontier = (frontier or "").strip()
        self.state = tuple(state) if isinstance(state, list) else state

    @cached_property
    def keys(self) -> set[Hashable]:
        """Whatever could be a state, with the fields of a problem, and pairs like `row, column`."""
        values = [self.start, self.goal, *self.arguments]
        values += [field for owner in self.arguments for field in fields_of(owner).values()]
        values += [pair for pair in pairwise(values) if all(map(is_number, pair))]
        return {key_of(value) for value in values if _could_be_state(value)}


def _could_be_state(value: Any) -> bool:
    if isinstance(value, list | set | dict):
        return len(value) <= _LARGEST_STATE
    return value is not None and not callable(value) and not isinstance(value, bool)
