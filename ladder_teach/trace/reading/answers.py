"""Find the routes in what a run returned, and check them against what it did."""

from collections.abc import Hashable
from itertools import pairwise
from typing import Any

from ladder_teach.support.types import State
from ladder_teach.trace.log import NOTHING, Log
from ladder_teach.trace.reading.parts import Shape, alike
from ladder_teach.trace.snapshots import SEQUENCES

_MOST_CHECKED = 200


def routes_returned(result: Any, shape: Shape, start: Hashable) -> list[list[State]]:
    """Return the lists of states in the result that have the start at one end, start first."""
    if not isinstance(result, SEQUENCES):
        return []
    parts = [[part] for part in result[:3]] if isinstance(result, tuple) else []
    for group in ([result], result, *reversed(parts)):
        routes = []
        for value in group:
            states = list(map(shape.state_for, value)) if isinstance(value, SEQUENCES) else []
            if not states or not all(alike(states[end], shape.example) for end in (0, -1)):
                break
            if start not in (shape.key(states[0]), shape.key(states[-1])):
                break
            routes.append(states if shape.key(states[0]) == start else states[::-1])
        else:
            return routes
    return []


def are_linked(routes: list[list[State]], log: Log, meeting: int) -> bool:
    """Tell whether the run showed each step. The last may be from `meeting` to the goal."""
    number, checked = log.states.number, [min(routes, key=len), *routes[:_MOST_CHECKED]]
    links = {link for route in checked for link in pairwise(map(number, route))}
    links = {(lower, upper) for lower, upper in links if upper not in log.neighbors.get(lower, ())}
    if meeting != NOTHING:
        links.discard((log.words[meeting], number(routes[0][-1])))
    if links:
        made = [(p, n) for n, p in enumerate(log.parents) if p != NOTHING and n not in log.strays]
        links -= {(log.words[parent], log.words[node]) for parent, node in made}
    return not links
