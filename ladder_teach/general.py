"""One search for every course's conventions. Five searches differ only in a path's score.

>>> roads = {"S": {"A": 1, "G": 5}, "A": {"G": 2}}
>>> general_search("S", "G", roads, "ucs")
['G', 'A', 'S']
>>> general_search("S", "G", roads, "ucs", goal_test="added")
['G', 'S']
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from typing import Any

from ladder_teach.charges import charge_for_paths
from ladder_teach.cheapest import ON_A_HEAP, no_estimate, one_each
from ladder_teach.support.letters import alphabetical
from ladder_teach.support.types import Measure, Neighbors, Path, State
from ladder_teach.wrapping import Declaration, described, wrap


def general_search(
    start: State,
    goal: State,
    neighbors: Neighbors,
    search: str = "bfs",
    cost: Measure = one_each,
    estimate: Measure = no_estimate,
    repeats: str | None = None,
    ties: str = "oldest",
    goal_test: str = "removed",
) -> Path | None:
    """Return a path, or None. The path with the lowest score goes next."""
    repeats = repeats or usual_repeats(search)
    score = score_of(search, [start], 0, estimate(start, goal))
    frontier: list[tuple[float, Any, float, Path]] = [(score, 0, 0, [start])]
    best: dict[State, float] = {start: 0}
    expanded = set()
    numbers = count(1)
    while frontier:
        score, _, so_far, path = heappop(frontier)
        if repeats == "expanded" and path[0] in expanded:
            continue
        if repeats == "cheaper" and so_far > best[path[0]]:
            continue
        if path[0] == goal:
            return path
        expanded.add(path[0])
        for longer in every_longer_path(path, neighbors(path[0])):
            state = longer[0]
            total = so_far + cost(path[0], state)
            if repeats == "path" and state in path:
                continue
            if repeats == "seen" and state in best:
                continue
            if repeats == "cheaper" and state in best and total >= best[state]:
                continue
            best[state] = total
            score = score_of(search, longer, total, estimate(state, goal))
            turn = turn_in_a_tie(ties, longer, next(numbers))
            heappush(frontier, (score, turn, total, longer))
            if goal_test == "added" and state == goal:
                return longer
    return None


def usual_repeats(search: str) -> str:
    """Return the rule that the search's own function follows."""
    return {"bfs": "path", "dfs": "path", "greedy": "seen"}.get(search, "cheaper")


def score_of(search: str, path: Path, so_far: float, to_go: float) -> float:
    """Breadth first takes the shortest path, and depth first the longest."""
    steps = len(path) - 1
    scores = {"bfs": steps, "dfs": -steps, "ucs": so_far, "greedy": to_go}
    return so_far + to_go if search == "astar" else scores[search]


def turn_in_a_tie(ties: str, path: Path, number: int) -> Any:
    """Of two paths with one score, the one with the lower turn goes first."""
    if ties == "state":
        return alphabetical(path[0]), number
    if ties == "path":
        return [alphabetical(state) for state in reversed(path)], number
    return number if ties == "oldest" else -number


def every_longer_path(path: Path, states: Iterable[State]) -> list[Path]:
    """Make one longer path for each of the states."""
    return [[state] + path for state in states]


def _declaration(given: Mapping[str, Any]) -> Declaration:
    repeats = given["repeats"] or usual_repeats(given["search"])
    visited = {"expanded": "expanded", "seen": "best", "cheaper": "best"}.get(repeats, "")
    if given["search"] not in ("greedy", "astar"):
        given = {**given, "estimate": None}
    parts = replace(ON_A_HEAP, visited=visited, adds_estimate=given["search"] == "astar")
    return described(parts, repeats, given)


# `wrap` checks the arguments, and stops a search that would otherwise run for hours.
general_search = wrap(general_search, _declaration)
every_longer_path = charge_for_paths(every_longer_path)
