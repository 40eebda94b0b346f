"""The parts of an entry, each named by its route: `entry[0]`, `entry[2].state`, `entry[1:3]`."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from ladder_teach.support.types import State
from ladder_teach.trace.notation import fields_of
from ladder_teach.trace.snapshots import (
    ATOMS,
    SEQUENCES,
    Item,
    Shot,
    is_number,
    key_of,
    original,
    thawed,
)

MISSING: Any = object()
Route = tuple[Any, ...]  # Of indexes, names, tuples of those, and the user's `state=` function.
_MOST_PARTS, _LARGEST_GROUP = 12, 4


@dataclass(frozen=True)
class Shape:
    """How to get from an entry to its state."""

    route: Route
    example: State
    holds_path: bool = False  # The route's last step takes the newest state from a path.
    owner: type | None = None  # The class of which the state is a field.

    def state(self, entry: Any) -> State:
        """Return MISSING if the entry is not shaped like the others."""
        found = original(follow(entry, self.route))
        if found is MISSING and type(entry) is type(self.example):
            return entry  # A bare state waits among paths.
        return found if alike(found, self.example) else MISSING

    def state_for(self, value: Any) -> State:
        """Return the state that a value stands for: a node object for its field."""
        if self.owner and isinstance(original(value), self.owner):
            value = follow(value, self.route[-1:])
        return original(value)

    def key(self, value: Any) -> Hashable:
        return key_of(self.state_for(value))


def alike(value: Any, example: State) -> bool:
    """Tell whether a value is the same sort of thing as a state."""
    if value is MISSING or value is None or isinstance(value, (bool, Iterator)):
        return False
    kinds = (SEQUENCES, (set, frozenset), (int, float, str))
    return isinstance(value, type(example)) or any(
        isinstance(value, kind) and isinstance(example, kind) for kind in kinds
    )


def follow(value: Any, route: Route) -> Any:
    for step in route:
        if type(step) is int:
            is_there = isinstance(value, SEQUENCES) and -len(value) <= step < len(value)
            value = value[step] if is_there else MISSING
        elif type(step) is tuple:
            group = tuple([follow(value, (part,)) for part in step])
            value = MISSING if any(part is MISSING for part in group) else group
        elif callable(step):
            try:
                value = step(thawed(value[0] if type(value) is Item else value))
            except Exception:  # The entry is not shaped like the others.
                value = MISSING
        elif hasattr(value, "_asdict"):
            value = getattr(value, step, MISSING)
        else:
            value = parts_of(value).get(step, MISSING)
    return value


def parts_of(value: Any) -> dict[Any, Any]:
    if type(value) is Shot:
        return value.fields
    if isinstance(value, SEQUENCES):
        return dict(enumerate(value)) if len(value) <= _MOST_PARTS else {0: value[0]}
    if isinstance(value, dict):
        return value if all(type(name) is str for name in value) else {}
    return {} if value is MISSING or type(value) in ATOMS else fields_of(value)


def routes_in(value: Any, depth: int = 3) -> Iterator[Route]:
    """Yield the route to the whole, to each part, and to each group of neighbouring plain parts."""
    yield ()
    parts = parts_of(value) if depth else {}
    names = list(parts)[: 2 * _MOST_PARTS]
    for name in names:
        # A node's parent and its neighbours are other nodes, and no part of it.
        held = parts[name][0] if isinstance(parts[name], SEQUENCES) and parts[name] else parts[name]
        is_link = type(original(held)) is type(original(value)) and type(name) is str
        if not is_link and not isinstance(parts[name], dict):
            yield from ((name, *route) for route in routes_in(parts[name], depth - 1))
    if isinstance(value, SEQUENCES) and value and depth:
        yield from ((-1, *route) for route in routes_in(value[-1], depth - 1))
    is_whole = isinstance(value, SEQUENCES)
    if not (isinstance(value, list) and len(names) > _LARGEST_GROUP + 1):
        for size in range(2, min(_LARGEST_GROUP, len(names) - is_whole) + 1):
            for at in range(len(names) - size + 1):
                group = tuple(names[at : at + size])
                if all(is_number(parts[name]) or type(parts[name]) is str for name in group):
                    yield (group,)
