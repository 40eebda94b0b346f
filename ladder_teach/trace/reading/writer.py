"""Write an account into the log, as the moments that a view can show."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from operator import is_, itemgetter
from typing import Any

from ladder_teach.support.types import State
from ladder_teach.trace.listing import Listing
from ladder_teach.trace.log import NOTHING, Kind, Log
from ladder_teach.trace.notation import Odd, fields_of, written
from ladder_teach.trace.reading.account import Account
from ladder_teach.trace.reading.depths import Limit
from ladder_teach.trace.reading.goal import Goal
from ladder_teach.trace.reading.parts import MISSING, follow
from ladder_teach.trace.reading.supply import Supply
from ladder_teach.trace.reading.tables import Mark, Marks
from ladder_teach.trace.run import Holder
from ladder_teach.trace.snapshots import SEQUENCES, Shot, key_of
from ladder_teach.trace.tape import Act, Event, Site, subjects

Feed = tuple[Callable[[Any], None], Sequence[Any]]  # A handler, and events that begin with a time.


@dataclass
class Findings:
    """All that is known of a search before it is written out."""

    account: Account
    holder: Holder
    goal: Goal
    supply: Supply | None
    marks: Marks | None
    limit: Limit
    route_writes: list[Event] = field(default_factory=list)
    names_parents: bool = False  # Those are writes of parents, and not only of costs.
    hides_routes: bool = False
    on_answer: set[Hashable] = field(default_factory=set)  # The states of the routes returned.


class Writer:
    """What loops and recursions share: nodes, tests for the goal, neighbours and marks."""

    def __init__(self, findings: Findings, listing: Listing) -> None:
        self.findings, self.log, self.listing = findings, Log(), listing
        self.account = findings.account
        self.walk, self.shape = self.account.walk, self.account.shape
        self.nodes = [NOTHING] * len(self.walk.entries)  # By item.
        self.most_waiting = 0
        self.item = self.hand = NOTHING  # What is in hand, and its node.
        self.last = NOTHING  # The node that is in hand at the end.
        self.meeting = NOTHING  # The node that was in hand when a test for the goal was true.
        self.tested = NOTHING  # The node for which such a test was last told.
        self.goal_key = key_of(findings.goal.state)
        self._paths: dict[int, Sequence[Any]] = {}  # By node, as they were held.
        self._rows: dict[Site, int] = {}
        self._reached, self._nodes_counted = set[int](), 0
        self._settled: dict[Hashable, Shot] = {}
        # An object is shown without the fields that the code changes, or as it was at the time.
        writes = [
            s for s in self.account.tape.sites if s.act is Act.WRITE and (s.events or s.muted)
        ]
        self.changing = {site.text[1:] for site in writes if site.text.startswith(".")}
        self.log.holds_paths = self.shape.holds_path
        if self.shape.holds_path and not findings.marks:
            self.log.repeats = "path"
        elif findings.holder[:2] != ("frontier", ""):  # Or else it may be comparing costs.
            self.log.repeats = "seen"

    def play(self, *feeds: Feed) -> None:
        """Hand each event to its handler, in order of time. A take comes before all else."""
        goal, supply, marks = self.findings.goal, self.findings.supply, self.findings.marks
        every = [*feeds, *((self._on_test, site.events) for site in goal.tests)]
        every += [(self._on_answer, site.events) for site in (supply.sites if supply else ())]
        every += [(self._on_mark, marks.changes)] if marks else []
        merged: list[tuple[float, Callable[[Any], None], Any]] = []
        for handler, events in every:
            merged += zip(map(itemgetter(0), events), repeat(handler), events)
        merged.sort(key=itemgetter(0))
        for _, handler, event in merged:
            handler(event)

    def row(self, site: Site) -> int:
        if site not in self._rows:
            self._rows[site] = self.listing.row(site.code, site.line)
        return self._rows[site]

    def shown(self, state: State) -> State:
        """Return the state, or if it is an object that changes, the fields that do not."""
        if not self.changing or self.changing.isdisjoint(fields := fields_of(state)):
            return state
        steady = {name: value for name, value in fields.items() if name not in self.changing}
        return self._settled.setdefault(key_of(state), Shot(state, steady))

    def numbers(self, values: Iterable[Any]) -> list[int]:
        if self.shape.owner or self.changing:
            values = map(self.shown, map(self.shape.state_for, values))
        return self.log.states.numbers(list(values))

    def add_node(self, item: int, parent: int) -> int:
        """An entry's parent is the one given, unless its own path says otherwise."""
        log, entry, state = self.log, self.walk.entries[item], self.account.state(item)
        if state is MISSING:
            node = log.add_node(parent, Odd(written(entry)))
            log.oddities[node] = entry
            log.strays.add(node)
            return node
        route, own = self.shape.route, parent
        path = follow(entry, route[:-1]) if self.shape.holds_path else None
        if isinstance(path, SEQUENCES) and path:
            if len(path) > 1:
                log.newest_first = route[-1] == 0
            is_newest_first = route[-1] == 0
            older = list(path)[1:] if is_newest_first else list(path)[:-1]
            held = self._paths.get(parent)
            if not (held and len(older) == len(held) and all(map(is_, older, held))):
                before = self.numbers(older[::-1] if is_newest_first else older)
                if before != [log.words[node] for node in log.lineage(parent)][::-1]:
                    own = log.find_node([log.states.values[word] for word in before])
        elif self.shape.holds_path:
            log.oddities[len(log.parents)] = entry
        node = log.add_node(own, self.shown(state))
        if isinstance(path, SEQUENCES):
            self._paths[node] = path
        if own != parent != NOTHING:
            log.strays.add(node)
        if self.walk.place and (len(route) > self.shape.holds_path) and entry is not state:
            log.entries[node] = self._steady(entry)
        return node

    def _steady(self, entry: Any) -> Any:
        """A flag that is set while an object waits makes no new node, so it is left out."""
        if type(entry) is tuple or (type(entry) is list and Shot in map(type, entry)):
            return type(entry)(map(self._steady, entry))
        if type(entry) is not Shot:
            return entry
        flags = {name for name in self.changing if type(entry.fields.get(name)) in (bool, str)}
        return Shot(entry.original, {k: v for k, v in entry.fields.items() if k not in flags})

    def begin_round(self, root: int, row: int, is_first: bool) -> None:
        steps = self.findings.limit.steps.get(root, NOTHING)
        if steps >= 0 or not is_first:
            self.log.add_moment(Kind.ROUND, NOTHING, row, min(steps, 0), max(steps, 0))

    def is_dead_end(self, word: int) -> bool:
        """Tell whether every neighbour is a repeat, and no answer goes this way."""
        log, repeats = self.log, set[int]()
        if log.repeats == "path":
            repeats = {log.words[node] for node in log.lineage(self.hand)}
        elif log.repeats == "seen":
            self._reached.update(log.words[self._nodes_counted :])
            repeats, self._nodes_counted = self._reached, len(log.words)
        is_on_answer = key_of(log.states.values[word]) in self.findings.on_answer
        return repeats.issuperset(log.neighbors[word]) and not is_on_answer

    def write(self, ran_out: bool) -> None:
        """`ran_out` says that the last turn ran to its end."""
        raise NotImplementedError

    def before_test(self, is_goal_seen: bool) -> None:
        """A subclass may first have moments of its own to write."""

    def on_neighbors(self, site: Site, word: int, count: int) -> None:
        raise NotImplementedError

    def _on_test(self, event: Event) -> None:
        log, goal, hand, passed = self.log, self.findings.goal, self.hand, event[3] is True
        if hand == NOTHING or hand == self.meeting:
            return
        slot, subject = goal.tests[event[1]]
        value, state = subjects(event)[slot], log.states.values[log.words[hand]]
        text = NOTHING
        if subject == "astray" and not passed:
            claim = f"{written(value)} equals {written(goal.state)}"
            kind = Kind.GOAL_MISSED if key_of(state) == self.goal_key else Kind.COMPARE
            said = f"Tests whether {claim}: it does not."
            text = log.texts.number(said if kind == Kind.COMPARE else f": it asks whether {claim}")
        elif value is state or self.shape.key(value) == key_of(state):
            is_missed = not passed and key_of(state) == self.goal_key
            kind = Kind.GOAL if passed else Kind.GOAL_MISSED if is_missed else Kind.NOT_GOAL
            text = 0 if goal.is_fixed and not is_missed else NOTHING
        elif passed:
            kind = Kind.GOAL_SEEN
        else:
            return
        if passed or self.tested != hand:
            self.before_test(kind == Kind.GOAL_SEEN)
            self.tested, self.meeting = hand, hand if passed else self.meeting
            log.add_moment(kind, hand, self.row(event[1]), text)

    def _on_answer(self, event: Event) -> None:
        log, supply, hand, answer = self.log, self.findings.supply, self.hand, event[3]
        if hand == NOTHING or not supply or not hasattr(answer, "__iter__"):
            return
        word, asked = log.words[hand], (*subjects(event), None)[: supply.slot + 1][-1]
        state = log.states.values[word]
        if asked is state or self.shape.key(asked) == key_of(state):
            if word not in log.neighbors:
                log.neighbors[word] = self.numbers(supply.members(answer))
            self.on_neighbors(event[1], word, len(answer))

    def _on_mark(self, mark: Mark) -> None:
        (number,) = self.numbers([mark[1]])
        self.log.marks.append(number if mark[2] else ~number)
