"""Uniform-cost search (Dijkstra), greedy search and A*. The frontier is a heap, by score.

Each entry is numbered as it joins, so that the oldest wins a tie.

>>> roads = {"S": {"A": 1, "G": 5}, "A": {"G": 2}}
>>> uniform_cost("S", "G", roads)
['G', 'A', 'S']
>>> greedy("S", "G", roads, estimate={"S": 3, "A": 2, "G": 0})
['G', 'S']
>>> a_star("S", "G", roads, estimate={"S": 3, "A": 2, "G": 0})
['G', 'A', 'S']
"""

from dataclasses import replace
from heapq import heappop, heappush
from itertools import count

from ladder_teach.search import longer_paths
from ladder_teach.support.types import Measure, Neighbors, Path, State
from ladder_teach.wrapping import Declaration, wrap


def one_each(state: State, next_state: State) -> int:
    """Charge 1 for every step."""
    return 1


def no_estimate(state: State, goal: State) -> int:
    """Guess 0, which is never too high."""
    return 0


def uniform_cost(
    start: State, goal: State, neighbors: Neighbors, cost: Measure = one_each
) -> Path | None:
    """Return a cheapest path, or None. The score is the cost so far."""
    frontier: list[tuple[float, int, Path]] = [(0, 0, [start])]
    best: dict[State, float] = {start: 0}
    numbers = count(1)
    while frontier:
        so_far, _, path = heappop(frontier)
        if path[0] == goal:
            return path
        if so_far > best[path[0]]:  # A cheaper way has been found.
            continue
        for longer in longer_paths(path, neighbors(path[0])):
            state = longer[0]
            total = so_far + cost(path[0], state)
            if state not in best or total < best[state]:
                best[state] = total
                heappush(frontier, (total, next(numbers), longer))
    return None


def greedy(
    start: State, goal: State, neighbors: Neighbors, estimate: Measure = no_estimate
) -> Path | None:
    """Return some path, or None. The score is the estimate."""
    frontier = [(estimate(start, goal), 0, [start])]
    visited = {start}
    numbers = count(1)
    while frontier:
        score, _, path = heappop(frontier)
        if path[0] == goal:
            return path
        for longer in longer_paths(path, neighbors(path[0])):
            state = longer[0]
            if state not in visited:
                visited.add(state)
                score = estimate(state, goal)
                heappush(frontier, (score, next(numbers), longer))
    return None


def a_star(
    start: State,
    goal: State,
    neighbors: Neighbors,
    cost: Measure = one_each,
    estimate: Measure = no_estimate,
) -> Path | None:
    """Return a cheapest path, or None, if no estimate is too high."""
    frontier: list[tuple[float, int, float, Path]] = [(estimate(start, goal), 0, 0, [start])]
    best: dict[State, float] = {start: 0}
    numbers = count(1)
    while frontier:
        score, _, so_far, path = heappop(frontier)
        if path[0] == goal:
            return path
        if so_far > best[path[0]]:  # A cheaper way has been found.
            continue
        for longer in longer_paths(path, neighbors(path[0])):
            state = longer[0]
            total = so_far + cost(path[0], state)
            if state not in best or total < best[state]:
                best[state] = total
                score = total + estimate(state, goal)
                heappush(frontier, (score, next(numbers), total, longer))
    return None


# `wrap` checks the arguments, and stops a search that would otherwise run for hours.
ON_A_HEAP = Declaration("frontier", "score", visited="best")
uniform_cost = wrap(uniform_cost, ON_A_HEAP, repeats="cheaper")
greedy = wrap(greedy, replace(ON_A_HEAP, visited="visited"), repeats="seen")
a_star = wrap(a_star, replace(ON_A_HEAP, adds_estimate=True), repeats="cheaper")
