"""Searches that recurse: Python's own call stack does the job of the frontier.

>>> links = {"cat": ["bat"], "bat": ["bad"], "bad": []}
>>> depth_limited("cat", "bad", links, 1)
CUTOFF
>>> iterative_deepening("cat", "bad", links)
['bad', 'bat', 'cat']
>>> all_ladders("cat", "cot", ["cut"])
[['cat', 'cot'], ['cat', 'cut', 'cot']]
>>> shortest_ladders("cat", "cot", ["cut"])
[['cat', 'cot']]
"""

from collections.abc import Iterable

from ladder_teach.charges import charge_for_ladders, charge_for_scans
from ladder_teach.search import longer_paths
from ladder_teach.support.letters import hamming
from ladder_teach.support.types import CUTOFF, Cutoff, Ladder, Neighbors, Path, State
from ladder_teach.wrapping import Declaration, wrap


def depth_limited(
    start: State, goal: State, neighbors: Neighbors, limit: int
) -> Path | Cutoff | None:
    """Return a path of at most `limit` steps; else CUTOFF if the limit got in the way, or None."""

    def search_from(path: Path) -> Path | Cutoff | None:
        if path[0] == goal:
            return path
        longer = longer_paths(path, neighbors(path[0]))
        if longer and len(path) - 1 == limit:  # Somewhere to go, but no step left.
            return CUTOFF
        outcome = None
        for next_path in longer:
            result = search_from(next_path)
            if result is CUTOFF:
                outcome = CUTOFF
            elif result is not None:
                return result
        return outcome

    return search_from([start])


def iterative_deepening(start: State, goal: State, neighbors: Neighbors) -> Path | None:
    """Return a shortest path, or None, by trying the limits 0, 1, 2 and so on."""
    limit = 0
    while True:
        result = depth_limited(start, goal, neighbors, limit)
        if result is not CUTOFF:
            return result
        limit += 1


def all_ladders(start: str, goal: str, words: Iterable[str]) -> list[Ladder]:
    """Return every ladder that repeats no word. Only its middle words need be in `words`."""

    def ladders_from(word: str, unused: set[str]) -> list[Ladder]:
        if word == goal:
            return [[goal]]
        ladders = []
        for neighbor in neighbors_among(word, unused):
            found = ladders_from(neighbor, unused - {neighbor})
            ladders += put_in_front(word, found)
        return ladders

    return ladders_from(start, usable_words(start, goal, words))


def shortest_ladders(start: str, goal: str, words: Iterable[str]) -> list[Ladder]:
    """Return every shortest ladder: the same recursion, pruned to a limit that grows."""
    pruned: set[str] = set()  # The words at which this round's limit stopped a branch.

    def ladders_from(word: str, unused: set[str], limit: int) -> list[Ladder]:
        if word == goal:
            return [[goal]]
        if hamming(word, goal) > limit:  # A step mends one letter at best.
            pruned.add(word)
            return []
        ladders = []
        for neighbor in neighbors_among(word, unused):
            found = ladders_from(neighbor, unused - {neighbor}, limit - 1)
            ladders += put_in_front(word, found)
        return ladders

    unused = usable_words(start, goal, words)
    limit = hamming(start, goal)
    while True:
        pruned.clear()
        ladders = ladders_from(start, unused, limit)
        if ladders or not pruned:
            return ladders
        limit += 1


def usable_words(start: str, goal: str, words: Iterable[str]) -> set[str]:
    """Return the words that may follow the start: those of its length, and the goal."""
    return {word for word in [*words, goal] if len(word) == len(start) and word != start}


def neighbors_among(word: str, words: set[str]) -> list[str]:
    """Return the words that are one letter away, in alphabetical order."""
    return sorted([other for other in words if hamming(word, other) == 1])


def put_in_front(word: str, ladders: list[Ladder]) -> list[Ladder]:
    """Start each of the ladders with one more word."""
    return [[word] + ladder for ladder in ladders]


# `wrap` checks the arguments, and stops a search that would otherwise run for hours.
depth_limited = wrap(depth_limited, Declaration("search_from", "calls"), repeats="path")
iterative_deepening = wrap(iterative_deepening, Declaration("search_from", "calls"), repeats="path")
all_ladders = wrap(all_ladders, Declaration("ladders_from", "calls"))
shortest_ladders = wrap(shortest_ladders, Declaration("ladders_from", "calls"))
neighbors_among = charge_for_scans(neighbors_among)
put_in_front = charge_for_ladders(put_in_front)
