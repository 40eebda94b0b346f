"""Breadth-first and depth-first search. They differ in one line.

A path is a list of words, newest first: cat -> bat is ["bat", "cat"].
The frontier holds the paths that are waiting. Its front is on the left.

>>> links = {"cat": ["bat", "cot"], "bat": ["bot"], "bot": ["cot"], "cot": []}
>>> breadth_first("cat", "cot", links)
['cot', 'cat']
>>> depth_first("cat", "cot", links)
['cot', 'bot', 'bat', 'cat']
"""

from collections import deque
from collections.abc import Iterable

from ladder_teach.charges import charge_for_paths
from ladder_teach.support.types import Neighbors, Path, State
from ladder_teach.wrapping import Declaration, wrap


def breadth_first(start: State, goal: State, neighbors: Neighbors) -> Path | None:
    """Return a shortest path to the goal, or None. The frontier is a queue."""
    frontier = deque([[start]])
    while frontier:
        path = frontier.popleft()
        if path[0] == goal:
            return path
        longer = longer_paths(path, neighbors(path[0]))
        frontier.extend(longer)
    return None


def depth_first(start: State, goal: State, neighbors: Neighbors) -> Path | None:
    """Return some path to the goal, or None. The frontier is a stack."""
    frontier = deque([[start]])
    while frontier:
        path = frontier.popleft()
        if path[0] == goal:
            return path
        longer = longer_paths(path, neighbors(path[0]))
        frontier.extendleft(reversed(longer))
    return None


def longer_paths(path: Path, words: Iterable[State]) -> list[Path]:
    """Make one longer path for each of the words that is not on the path already."""
    return [[word] + path for word in words if word not in path]


# `wrap` checks the arguments, and stops a search that would otherwise run for hours.
breadth_first = wrap(breadth_first, Declaration("frontier", "queue"), repeats="path")
depth_first = wrap(depth_first, Declaration("frontier", "stack"), repeats="path")
longer_paths = charge_for_paths(longer_paths)
