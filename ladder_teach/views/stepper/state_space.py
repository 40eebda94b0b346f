"""Gather what the map draws: every state once, in breadth-first order from the start.

A word list, a maze, jugs or a graph is read whole. A user's own neighbours function is never called
again, since it may count its calls or never end, so its map holds just what the runs saw.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from ladder_teach.errors import BadInput
from ladder_teach.problems import Jugs, Maze, Tiles
from ladder_teach.problems.neighbor_forms import Moves, is_networkx
from ladder_teach.problems.problem import Goals
from ladder_teach.support.types import State
from ladder_teach.trace.call import Call
from ladder_teach.trace.log import NOTHING, Table
from ladder_teach.trace.notation import label, written
from ladder_teach.trace.run import Run
from ladder_teach.views.maps.diagram import MOST_VERTICES, Diagram, edges_of
from ladder_teach.views.maps.fitting import fit
from ladder_teach.views.maps.picture import cost_labels, vertex
from ladder_teach.views.stepper.measures import costs_of, estimates_of
from ladder_teach.words import WordList, load_words
from ladder_teach.wrapping import is_budgeted

MOST_STATES = 30_000  # A larger graph has no map.
_SHAPES = (0.7, 1.15, 1.7, 2.6)  # The browser takes the layout that best suits its room.
Near = Callable[[Any], Iterable[State]]


class _Source(NamedTuple):
    neighbors: Near
    states: Sequence[State]  # Those that it lists, whether or not the start reaches them.


class StateSpace:
    """Gives each state a place: one number, shared by both sides of a comparison."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._runs, self.world = runs, runs[0].call.world
        self.is_shared = on_one_world(runs[0].call, runs[-1].call)
        self.is_whole = self._read()
        if not self.is_whole:
            starts = [run.log.state(0) for run in runs if run.log.parents]
            self._near = [_seen(runs)] * len(runs)
            self._spread(starts, 10**9)
        for run in runs:  # A returned path may end at a state that never joined the frontier.
            run.log.states.numbers(run.ladders[0] if run.ladders else [])
        self.places = [self._table.numbers(run.log.states.values) for run in runs]
        self.states = self._table.values
        self.goals = [self._table.numbers(_goals(run.call)) for run in runs]

    def steps_to_goal(self) -> int | None:
        """Return the fewest steps from the first run's start to a goal, if any lead there."""
        return min((self._rings[at] for at in self.goals[0] if at < len(self._rings)), default=None)

    def _read(self) -> bool:
        """Read the whole graph, if that can be done and the runs kept to it."""
        sources = [source for run in self._runs if (source := _source(run.call))]
        listed = [state for source in sources for state in source.states]
        is_small = all(len(source.states) <= MOST_VERTICES for source in sources)
        if len(sources) < len(self._runs) or not (self.is_shared or is_small):
            return False
        self._near = [source.neighbors for source in sources]
        try:
            self._spread([self._runs[0].call.start], MOST_STATES)
            if is_small or isinstance(self.world, Maze):
                self._table.numbers(listed)
            return len(self._rings) <= MOST_STATES and all(
                other in near(one)  # A dict given to someone's own function may not be its graph.
                for run, near in zip(self._runs, self._near, strict=True)
                if not is_budgeted(run.call.function)
                for one, other in _links_of(run)
            )
        except (TypeError, ValueError, LookupError):  # Its states are not that world's.
            return False

    def _spread(self, starts: list[State], most: int) -> None:
        self._table = Table()
        self._rings = [0] * len(set(self._table.numbers(starts)))
        sides = self._near[: 1 if self.is_shared else 2]
        for place, state in enumerate(self._table.values):  # The table grows, as a queue does.
            if len(self._rings) > most:
                return
            self._table.numbers([other for near in sides for other in near(state)])
            self._rings += [self._rings[place] + 1] * (len(self._table.values) - len(self._rings))

    @property
    def is_maze(self) -> bool:
        return self.is_whole and self.is_shared and isinstance(self.world, Maze)

    @cached_property
    def diagram(self) -> Diagram | None:
        """The map with names and links, if it is small enough to have them."""
        states, runs = self.states, self._runs
        if self.is_maze or not 0 < len(states) <= MOST_VERTICES:
            return None
        pairs = [[(one, other) for one in states for other in near(one)] for near in self._near]
        arcs = [[(a, b) for a, b in map(self._table.numbers, side)] for side in pairs]
        costs = [
            dict(zip(side, self.costs(at, pairs[at]), strict=True)) for at, side in enumerate(arcs)
        ]
        labels = cost_labels(costs) or [dict.fromkeys(side, "") for side in arcs]
        unexplored = set() if self.is_whole else set(range(len(states))) - {a for a, _ in arcs[0]}
        estimates = zip(*(estimates_of(run, states) for run in runs), strict=True)
        signed = range(len(states)) if any(run.recursive for run in runs) else sum(self.goals, [])
        vertices = (
            vertex(state, self.label(state), self.world, numbers, at in signed)
            for at, (state, numbers) in enumerate(zip(states, estimates, strict=True))
        )
        return Diagram(tuple(vertices), edges_of(labels, unexplored))

    def costs(self, side: int, steps: Sequence[tuple[State, State]]) -> list[Any]:
        """A search that has no costs of its own is measured by those of the one beside it."""
        runs = [self._runs[side], *(self._runs if self.is_shared else [])]
        found = (costs_of(run, steps, self.is_whole) for run in runs)
        return next(filter(None, found), [None] * len(steps))

    def label(self, state: State) -> str:
        return self.reworded(label(state))

    def written(self, state: State) -> str:
        return self.reworded(written(state))

    def reworded(self, text: str) -> str:
        return self.world.reworded(text) if isinstance(self.world, Tiles) else text

    def as_data(self) -> dict[str, Any]:
        """Return what browser/map.js reads."""
        states, world = self.states, self.world
        data: dict[str, Any] = {"noun": self._runs[0].noun, "isWhole": self.is_whole, "labels": []}
        if states and isinstance(world, Tiles) and _is_numbers(states[0], len(world.start)):
            data["tiles"] = {"columns": world.width, "rows": len(world.start) // world.width}
        if len(states) > MOST_STATES:
            return data
        data["labels"] = list(map(self.label, states))
        data["rings"] = self._rings + [-1] * (len(states) - len(self._rings))
        if self.is_maze:
            data["maze"] = world.rows
            data["squares"] = [s if _is_numbers(s, 2) else (-9, -9) for s in states]
        if self.diagram:
            data |= self.diagram._asdict()
            data["vertices"] = [(v.name, v.estimates, v.size) for v in self.diagram.vertices]
            data["layouts"] = [fit(self.diagram, shape)._asdict() for shape in _SHAPES]
        if self.is_whole and isinstance(world, Jugs):
            data["jugs"] = self._jugs(world)
        return data

    def _jugs(self, jugs: Jugs) -> dict[str, Any]:
        moves = {}
        for link in (link for run in self._runs for link in _links_of(run)):
            with suppress(BadInput):
                moves[" ".join(map(str, self._table.numbers(link)))] = jugs.move(*link)
        levels = [state if _is_numbers(state, len(jugs.sizes)) else None for state in self.states]
        return {"sizes": jugs.sizes, "levels": levels, "moves": moves}


def word_list(call: Call) -> WordList | None:
    """Return the words that a call ran on, or None if it was not about words."""
    world, ends = call.world, [call.start, call.goal]
    if isinstance(world, WordList):
        return world
    if isinstance(world, list | set | frozenset):
        words = [*world, *ends]
        if all(isinstance(word, str) and word.isalpha() for word in words):
            return load_words(words)
    return None


def on_one_world(one: Call, other: Call) -> bool:
    """Return whether two calls were given the same graph, or the same words."""
    if one.world is other.world:
        return True
    words, others = word_list(one), word_list(other)
    if words and others:
        return list(words) == list(others)
    if type(one.world) in (Maze, Jugs, Tiles):
        return repr(one.world) == repr(other.world)
    return isinstance(one.world, Mapping) and one.world == other.world


def _source(call: Call) -> _Source | None:
    world, start, words = call.world, call.start, word_list(call)
    if start is None:
        return None
    if words is not None and isinstance(start, str):
        listed = words.of_length(len(start))
        if not callable(call.given) and isinstance(call.goal, str) and call.goal not in words:
            words = load_words([*listed, call.goal])  # A search given the words adds its goal.
        return _Source(words.neighbors, listed)
    if type(world) is Maze:
        marks = (((r, c), mark) for r, row in enumerate(world.rows) for c, mark in enumerate(row))
        return _Source(world.neighbors, [square for square, mark in marks if mark != "#"])
    if type(world) is Jugs:
        return _Source(world.neighbors, [])
    if isinstance(world, Mapping) or is_networkx(world):
        moves = Moves(world, _goals(call))
        return _Source(lambda state: moves(state) if state in world else [], list(world))
    return None


def _links_of(run: Run) -> list[tuple[State, State]]:
    log = run.log
    pairs = zip(log.parents, log.words, strict=True)
    steps = dict.fromkeys((log.words[parent], word) for parent, word in pairs if parent != NOTHING)
    return [(log.states.values[one], log.states.values[other]) for one, other in steps]


def _seen(runs: Sequence[Run]) -> Near:
    """Return the neighbours of each state, as far as the runs showed them."""
    table, near = Table(), defaultdict[int, dict[int, State]](dict)
    for run in runs:
        states = run.log.states.values
        asked = [
            (states[at], states[to]) for at, found in run.log.neighbors.items() for to in found
        ]
        for one, other in asked + _links_of(run):
            near[table.number(one)][table.number(other)] = other
    return lambda state: list(near[table.number(state)].values())


def _goals(call: Call) -> list[State]:
    if isinstance(call.goal, Goals | set | list) and type(call.goal) is not type(call.start):
        return list(call.goal)
    return [] if call.goal is None else [call.goal]


def _is_numbers(state: State, size: int) -> bool:
    return isinstance(state, tuple) and [type(part) for part in state] == [int] * size
