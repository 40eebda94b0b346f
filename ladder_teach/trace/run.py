"""A Run: all that the package's views and judge may ask of a recording. It is not public."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import eq
from typing import Any, Literal, NamedTuple

from ladder_teach.general import general_search
from ladder_teach.problems import Jugs, Maze
from ladder_teach.support.types import Path, State
from ladder_teach.trace.call import Call
from ladder_teach.trace.listing import Listing
from ladder_teach.trace.log import NOTHING, Kind, Log, Moment, Score
from ladder_teach.trace.notation import MOST_WORDS, written
from ladder_teach.trace.tape import splice
from ladder_teach.wrapping import is_budgeted

Rule = Literal["oldest", "newest", "lowest", "ring", ""]


class Holder(NamedTuple):
    """Where the waiting entries are kept, and how the next is chosen."""

    name: Literal["queue", "stack", "frontier", "call stack", "none"]
    rule: Rule = ""  # Empty unless the run bore it out. "lowest" is by score.
    front_is_left: bool = True
    keeps_taken: bool = False  # It is the unread part of a list, from which nothing is removed.


class StepFacts(NamedTuple):
    """One step, for the judge."""

    entry: Any  # In hand, as it was held. In a recursion, the call's path or its state.
    path: Path  # The states that led to it, newest first.
    removed: bool  # Whether it left the frontier during the step.
    added_states: list[State]


@dataclass(eq=False)
class Run:
    """A node is one entry, numbered in the order of making. See `Log` for the tables."""

    call: Call
    log: Log
    listing: Listing
    holder: Holder
    notice: str = ""  # What could not be told, and how to name it.
    visited_name: str = ""  # The variable that marks states as visited, if one does.
    ladders: list[list[State]] = field(default_factory=list)  # Those returned, start first.
    cost: float | None = None  # Of the path returned, where steps have costs that are known.
    conventions: tuple[str, ...] = ()
    _nodes: deque[int] = field(default_factory=deque)
    _edits_done: int = 0

    @property
    def followed(self) -> bool:
        """If not, there is no frontier and no tree, and no figure may be given."""
        return self.holder.name != "none"

    @property
    def recursive(self) -> bool:
        return self.holder.name == "call stack"

    @property
    def noun(self) -> str:
        """What to call a state."""
        if isinstance(self.call.world, Maze | Jugs):
            return self.call.world.noun
        states = self.log.states.values[:50] or [self.call.start]
        is_word = (
            isinstance(s, str) and len(s) > 1 and s.isalpha() and s.islower() for s in states
        )
        return "word" if all(is_word) and self._changes_letters() else "state"

    def _changes_letters(self) -> bool:
        """Tell words from the names of places: most steps keep all the letters but one."""
        log = self.log
        links = [(up, node) for node, up in enumerate(log.parents[:50]) if up != NOTHING]
        pairs = [(str(log.state(up)), str(log.state(node))) for up, node in links]
        kept = [sum(map(eq, old, new)) >= max(len(old), len(new)) - 1 for old, new in pairs]
        return 2 * sum(kept) >= len(kept)

    @property
    def entry_noun(self) -> str:
        """What to call one of the things that wait."""
        return "path" if self.log.holds_paths else self.noun

    @property
    def step_count(self) -> int:
        return len(self.log.step_starts)

    @property
    def scores_are_depths(self) -> bool:
        """The general search ranks paths by their length, to go wide or deep."""
        search = self.call.arguments.get("search", "bfs")
        return self.call.function is general_search and search in ("bfs", "dfs")

    @property
    def shown_scores(self) -> dict[int, Score]:
        """Each node's score, unless that is only its depth."""
        return {} if self.scores_are_depths else self.log.scores

    def moments(self, step: int | None = None) -> Iterator[Moment]:
        """Yield the moments of one step, counted from 0, or of the whole run."""
        starts, count = self.log.step_starts, self.log.moment_count
        if step is None:
            return map(self.log.moment, range(count))
        end = starts[step + 1] if step + 1 < len(starts) else count
        return map(self.log.moment, range(starts[step], end))

    def waiting(self, moment: Moment) -> deque[int]:
        """Return the frontier's nodes, or the open calls, latest first. Do not keep the deque."""
        if self.recursive:
            return deque(self.log.lineage(moment.node))
        if moment.edits < self._edits_done:
            self._nodes, self._edits_done = deque(), 0
        for index in range(self._edits_done, moment.edits):
            position, dropped, first, added = self.log.edit(index)
            splice(self._nodes, position, dropped, range(first, first + added))
        self._edits_done = moment.edits
        return self._nodes

    def waiting_before(self, step: int) -> deque[int]:
        """Return the nodes that waited as a step began, its own among them."""
        at = self.log.step_starts[step]
        removes = self.log.moment(at).kind == Kind.REMOVE
        return self.waiting(self.log.moment(at - 1 if removes else at))

    def next_first(self, nodes: Sequence[int]) -> list[int]:
        """Put waiting nodes in the order in which they would leave."""
        scores = self.log.scores
        if self.holder.rule == "lowest" and all(node in scores for node in nodes):
            return sorted(nodes, key=lambda node: scores[node].total)
        return list(nodes if self.holder.front_is_left else reversed(nodes))

    def visited(self, moment: Moment) -> list[State]:
        """Return the states that the function had marked by then, in the order of marking."""
        marked: dict[int, None] = {}
        for mark in self.log.marks[: moment.marks]:
            if mark < 0:
                marked.pop(~mark, None)
            else:
                marked[mark] = None
        return [self.log.states.values[number] for number in marked]

    def expanded(self) -> list[int]:
        """Return the nodes whose neighbours were made, in order."""
        kinds = (Kind.EXTEND, Kind.NEIGHBORS)
        nodes = (
            self.log.parents[moment.node] if moment.kind == Kind.CALL else moment.node
            for moment in self.moments()
            if moment.kind in kinds or moment.kind == Kind.CALL
        )
        return [node for node in dict.fromkeys(nodes) if node != NOTHING]

    def entry_text(self, node: int, most: float = MOST_WORDS) -> str:
        """Return an entry as the function held it, such as (3, ["bat", "cat"])."""
        return written(self.log.entry(node), most)

    def plain_text(self, node: int, most: float) -> str:
        """The library's heaps hold tuples, but a path and its score say all that is in them."""
        if not (is_budgeted(self.call.function) and self.log.holds_paths):
            return self.entry_text(node, most)
        path, score = written(self.log.path_as_held(node), most), self.shown_scores.get(node)
        return f"{path} {written(score.total)}" if score else path

    def facts(self, step: int) -> StepFacts:
        """Sum up a step, counted from 0."""
        log, moments = self.log, list(self.moments(step))
        hand, made = moments[0].node, range(moments[0].nodes, moments[-1].nodes)
        added = [log.state(n) for n in made if log.parents[n] == hand or n in log.strays]
        removed = any(moment.kind in (Kind.REMOVE, Kind.LEAVE) for moment in moments)
        return StepFacts(log.entry(hand), log.path(hand), removed, added)
