"""What a run leaves behind, kept small enough for a million paths.

A path is a node of one tree, so it costs two numbers whatever its length. The frontier is never
copied: only the edits to it are kept. A moment is one thing that a view can show.
"""

from array import array
from collections.abc import Collection, Hashable, Iterator, Sequence
from enum import IntEnum, auto
from struct import Struct
from typing import Any, NamedTuple

from ladder_teach.support.types import Path, State
from ladder_teach.trace.notation import Odd, written
from ladder_teach.trace.snapshots import key_of, original, snapshot

NOTHING = -1


class Kind(IntEnum):
    """What happens at a moment. A step begins at each of REMOVE, LOOK and CALL."""

    START = 0
    REMOVE = auto()
    LOOK = auto()  # A path is used but left in the frontier.
    CALL = auto()
    GOAL = auto()
    NOT_GOAL = auto()
    GOAL_MISSED = auto()  # The goal is in hand, and the test for it is false.
    COMPARE = auto()  # The goal is compared with something other than the state in hand.
    GOAL_SEEN = auto()  # The goal is met as a neighbour.
    EXTEND = auto()
    ADD = auto()
    ADD_NONE = auto()
    CHANGE = auto()  # The frontier changed in some other way.
    REVISE = auto()  # Waiting entries were given new routes.
    LEAVE = auto()  # An entry that was taken up earlier leaves the frontier.
    RESUME = auto()  # Such an entry is taken up again.
    SKIP = auto()
    ROUND = auto()
    NEIGHBORS = auto()
    RETURN = auto()
    BACKTRACK = auto()
    DEAD_END = auto()
    CUT_OFF = auto()
    PRUNED = auto()
    TURN_BACK = auto()
    END = auto()


class Moment(NamedTuple):
    kind: int
    node: int  # The path in hand.
    line: int  # A row of the listing.
    value: int  # The state whose neighbours were seen, or a text. NOTHING if there is none.
    number: int  # Neighbours found, paths made, ladders returned, or a round's limit.
    nodes: int  # How many nodes, edits and marks there are by now.
    edits: int
    marks: int


class Score(NamedTuple):
    """What an entry was ranked by. The parts are None unless they were seen."""

    total: float
    cost: float | None = None
    estimate: float | None = None


class Edit(NamedTuple):
    """Take `dropped` paths out at `position`, and put in `added` nodes numbered from `first`."""

    position: int
    dropped: int
    first: int
    added: int


MOMENT_SIZE, EDIT_SIZE = len(Moment._fields), len(Edit._fields)
pack_moment, pack_edit = Struct(f"{MOMENT_SIZE}i").pack, Struct(f"{EDIT_SIZE}i").pack
STEP_STARTS = {Kind.REMOVE, Kind.LOOK, Kind.CALL}


class Table:
    """Gives each distinct value a number."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._numbers: dict[Hashable, int] = {}

    def number(self, value: Any) -> int:
        try:
            return self._numbers[value]
        except KeyError:
            key = value
        except TypeError:  # A state that is a list, say, which its owner may yet change.
            key, value = (Table, key_of(value)), original(snapshot(value))
        if key not in self._numbers:
            self._numbers[key] = len(self.values)
            self.values.append(value)
        return self._numbers[key]

    def numbers(self, values: Collection[Any]) -> list[int]:
        try:
            return list(map(self._numbers.__getitem__, values))
        except (KeyError, TypeError):
            return list(map(self.number, values))


class Log:
    """The tree of paths, the edits to the frontier, and the moments, each in flat arrays."""

    def __init__(self) -> None:
        self.states, self.texts = Table(), Table()
        self.parents, self.words = array("i"), array("i")
        self.notes: dict[int, int] = {}  # Node to text: a call's other arguments.
        self.entries: dict[int, Any] = {}  # Those that are more than a path or a state.
        self.scores: dict[int, Score] = {}
        self.marks = array("i")  # Each state as it is marked visited, or ~state as it is unmarked.
        self.strays: set[int] = set()  # Entries that did not extend the one in hand.
        self.dropped: dict[int, int] = {}  # Node to the moment by which it left, never taken.
        self.holds_paths = False
        self.repeats = ""  # How the search avoids them, as a key of REPEATS, if that is known.
        self.neighbors_dwindle = False  # They were sought among the states not yet used.
        self.moments, self.edits, self.step_starts = array("i"), array("i"), array("i")
        self.moment_count = 0
        self.neighbors: dict[int, list[int]] = {}
        self.oddities: dict[int, Any] = {}
        self.newest_first: bool | None = None  # Unknown until a path has two words.
        self._children: dict[tuple[int, int], int] = {}
        self._indexed = 0

    def add_node(self, parent: int, state: State) -> int:
        self.parents.append(parent)
        self.words.append(self.states.number(state))
        return len(self.parents) - 1

    def find_node(self, oldest_first: Sequence[State]) -> int:
        """Return a node for any path, adding what is missing. The index is built only if used."""
        node = NOTHING
        for state in oldest_first:
            while self._indexed < len(self.parents):
                at = self._indexed
                self._children[self.parents[at], self.words[at]] = at
                self._indexed += 1
            known = self._children.get((node, self.states.number(state)))
            node = self.add_node(node, state) if known is None else known
        return node

    def state(self, node: int) -> State:
        return self.states.values[self.words[node]]

    def lineage(self, node: int) -> Iterator[int]:
        while node != NOTHING:
            yield node
            node = self.parents[node]

    def path(self, node: int) -> Path:
        """Return a node's path, newest first."""
        return list(map(self.state, self.lineage(node)))

    def entry(self, node: int) -> Any:
        """Return what the function held for a node."""
        if node in self.entries:
            return self.entries[node]
        is_path = self.holds_paths or node in self.oddities
        return self.path_as_held(node) if is_path else self.state(node)

    def outline(self, node: int) -> str:
        """Return an entry as text, with a NUL for its path, which a view shortens to fit."""
        entry = self.entries[node]
        if self.holds_paths and type(entry) is tuple:
            path = self.path_as_held(node)
            entry = tuple(Odd("\0") if type(p) is list and p == path else p for p in entry)
        return written(entry)

    def path_as_held(self, node: int) -> Any:
        """Return a node's path in the order in which the function kept it."""
        if node in self.oddities:
            return self.oddities[node]
        return self.path(node)[:: -1 if self.newest_first is False else 1]

    def add_moment(
        self, kind: int, node: int, line: int, value: int = NOTHING, number: int = 0
    ) -> int:
        index, self.moment_count = self.moment_count, self.moment_count + 1
        if kind in STEP_STARTS:
            self.step_starts.append(index)
        nodes, edits = len(self.parents), len(self.edits) // EDIT_SIZE
        marks = len(self.marks)
        self.moments.frombytes(pack_moment(kind, node, line, value, number, nodes, edits, marks))
        return index

    def add_edit(self, position: int, dropped: int, first: int, added: int) -> None:
        self.edits.frombytes(pack_edit(position, dropped, first, added))

    def update_last_moment(self) -> None:
        """Let the last moment show the edits that were made since."""
        self.moments[-2] = len(self.edits) // EDIT_SIZE

    def moment(self, index: int) -> Moment:
        return Moment(*self.moments[index * MOMENT_SIZE : (index + 1) * MOMENT_SIZE])

    def edit(self, index: int) -> Edit:
        return Edit(*self.edits[index * EDIT_SIZE : (index + 1) * EDIT_SIZE])
