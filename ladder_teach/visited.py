"""The queue and stack searches with a visited set, so that no word is extended twice.

>>> links = {"cat": ["bat", "cot"], "bat": ["bot"], "bot": ["cot"], "cot": []}
>>> breadth_first_visited("cat", "cot", links)
['cot', 'cat']
>>> depth_first_visited("cat", "cot", links)
['cot', 'bot', 'bat', 'cat']
"""

from collections import deque

from ladder_teach.search import longer_paths
from ladder_teach.support.types import Neighbors, Path, State
from ladder_teach.wrapping import Declaration, wrap


def breadth_first_visited(start: State, goal: State, neighbors: Neighbors) -> Path | None:
    """Return a shortest path, or None. A word is marked as it joins the queue."""
    frontier = deque([[start]])
    visited = {start}
    while frontier:
        path = frontier.popleft()
        if path[0] == goal:
            return path
        fresh = [word for word in neighbors(path[0]) if word not in visited]
        visited.update(fresh)
        frontier.extend(longer_paths(path, fresh))
    return None


def depth_first_visited(start: State, goal: State, neighbors: Neighbors) -> Path | None:
    """Return some path, or None. Marking a word only as it leaves keeps this depth first."""
    frontier = deque([[start]])
    visited = set()
    while frontier:
        path = frontier.popleft()
        if path[0] == goal:
            return path
        if path[0] not in visited:
            visited.add(path[0])
            fresh = [word for word in neighbors(path[0]) if word not in visited]
            frontier.extendleft(reversed(longer_paths(path, fresh)))
    return None


# `wrap` checks the arguments, and stops a search that would otherwise run for hours.
_QUEUE = Declaration("frontier", "queue", visited="visited")
_STACK = Declaration("frontier", "stack", visited="visited")
breadth_first_visited = wrap(breadth_first_visited, _QUEUE, repeats="seen")
depth_first_visited = wrap(depth_first_visited, _STACK, repeats="visited")
