"""Read a run of one of the library's searches, which says what its parts are."""

from bisect import bisect_left
from collections import deque
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from ladder_teach.problems.problem import Goals
from ladder_teach.trace.listing import Listing
from ladder_teach.trace.log import NOTHING, Kind, Log, Score, pack_edit, pack_moment
from ladder_teach.trace.reading.account import Account
from ladder_teach.trace.reading.depths import Limit
from ladder_teach.trace.reading.given import Given
from ladder_teach.trace.reading.goal import Goal, Test
from ladder_teach.trace.reading.parts import Shape
from ladder_teach.trace.reading.supply import Supply
from ladder_teach.trace.reading.walks import by_calls
from ladder_teach.trace.reading.writer import Findings
from ladder_teach.trace.run import Holder
from ladder_teach.trace.tape import Act, Site, Tape
from ladder_teach.wrapping import Declaration

HOLDERS = {
    "queue": Holder("queue", "oldest"),
    "stack": Holder("stack", "newest"),
    "score": Holder("frontier", "lowest"),
}
# Looking up a member of an enum is slow, and a run may have a million moments.
_REMOVE, _NOT_GOAL, _EXTEND, _ADD = map(int, (Kind.REMOVE, Kind.NOT_GOAL, Kind.EXTEND, Kind.ADD))


def declared_calls(tape: Tape, given: Given, name: str) -> Findings | None:
    """The function's first parameter holds the path, or else the state."""
    sites = [site for site in tape.sites if site.events]
    walk = next((by_calls(s) for s in sites if s.act is Act.ENTER and s.text == name), None)
    if walk is None:
        return None
    first = next(iter(walk.entries[0]))
    shape = Shape((first, 0), None, holds_path=True) if first == "path" else Shape((first,))
    tests = {site: Test(0, "hand") for site in sites if site.act is Act.EQUAL}
    goal = Goal(given.goal, not isinstance(given.goal, Goals), tests)
    supply = next((Supply(s, 0, (), first != "path") for s in sites if "neighbors" in s.text), None)
    limit = Limit()
    if "limit" in walk.entries[0]:  # A call that neither is the goal nor asks was pruned.
        roots = [item for item, maker in walk.makers.items() if maker == NOTHING]
        limit.steps = {root: walk.entries[root]["limit"] for root in roots}
        limit.pruned = set(walk.steps).difference(
            walk.hand_at(event[0]) for event in (supply.site.events if supply else ())
        )
    return Findings(Account(tape, walk, shape), Holder("call stack"), goal, supply, None, limit)


class DeclaredLoop:
    """Replays what the search did to its frontier. Entries are numbered as they join.

    A heap is kept in the order of leaving, since its own order means nothing to a reader.
    """

    def __init__(self, tape: Tape, given: Given, declared: Declaration, listing: Listing) -> None:
        self.log, self._declared = Log(), declared
        self.hand = self.meeting = NOTHING
        self.most_waiting = 0
        self._is_fixed = not isinstance(given.goal, Goals)
        sites = [site for site in tape.sites if site.events and site.act is not Act.ENTER]
        self._roles = {
            site: (self._role(site), listing.row(site.code, site.line)) for site in sites
        }
        self._events = sorted(chain(*(site.events for site in sites)), key=itemgetter(0))
        self._events.reverse()
        for site in sites:  # Each is let go as it is read, since there may be millions.
            site.events.clear()
        self._entries: list[Any] = []
        self._waiting: deque[int] = deque()
        self._edits = 0

    def _role(self, site: Site) -> str:
        name = site.text.rpartition(".")[2]
        if site.act is Act.EQUAL:
            return "test"
        if site.text.partition(".")[0] == self._declared.visited:
            return "mark" if name == "add" or site.act is Act.WRITE else "marks"
        return "remove" if "pop" in name else "start" if site.act is Act.ASSIGN else name

    def write(self, is_whole: bool) -> None:
        """`is_whole` says that the last turn ran to its end."""
        log, entries, waiting, roles = self.log, self._entries, self._waiting, self._roles
        moments, edits, marks = log.moments.frombytes, log.edits.frombytes, log.marks
        log.holds_paths = log.newest_first = True
        path_of, number = self._declared.path, log.states.number
        hand, first, asked, add_row, state = NOTHING, 0, None, NOTHING, None
        while self._events:
            _, site, operands, value = self._events.pop()
            role, row = roles[site]
            if role == "remove":
                self._close(hand, first, asked, add_row)
                hand, first, asked = waiting.popleft(), len(entries), None
                state = (path_of(value) if path_of else value)[0]
                self._edits += 1
                edits(pack_edit(0, 1, 0, 0))
                log.step_starts.append(len(log.moments) // 8)
                moments(pack_moment(_REMOVE, hand, row, NOTHING, 0, first, self._edits, len(marks)))
            elif role == "test":
                if value and operands[0] is not state:
                    self._close(hand, first, asked, add_row, is_cut=True)
                    first, asked = len(entries), None
                if value or operands[0] is state and asked is None:
                    kind = Kind.GOAL if operands[0] is state else Kind.GOAL_SEEN
                    self._tell(
                        kind if value else _NOT_GOAL, hand, row, 0 if self._is_fixed else NOTHING
                    )
                    self.meeting = hand if value else NOTHING
            elif role == "neighbors":
                asked = row, number(state)
                if asked[1] not in log.neighbors:
                    log.neighbors[asked[1]] = log.states.numbers(value)
            elif role.startswith("mark"):
                marks.fromlist(log.states.numbers(operands[-1:] if role == "mark" else operands[0]))
            else:
                add_row = row
                self._join(role, operands[-1], hand)
        self._close(hand, first, asked, add_row, not is_whole or self.meeting == hand != NOTHING)
        self.hand, log.moment_count = hand, len(log.moments) // 8
        paths = map(path_of, entries) if path_of else entries
        states = map(itemgetter(0), paths)
        while some := list(islice(states, 10_000)):
            log.words.fromlist(log.states.numbers(some))
        if score := self._declared.score:
            log.entries = dict(enumerate(entries))
            log.scores = {node: self._split(node, score(e)) for node, e in enumerate(entries)}

    def _join(self, role: str, added: Any, hand: int) -> None:
        entries, waiting = self._entries, self._waiting
        first, position = len(entries), len(waiting)
        if role == "heappush":
            position = bisect_left(waiting, added, key=entries.__getitem__)
            entries.append(added)
            waiting.insert(position, first)
        elif role == "extendleft":
            entries += reversed(added)
            position = 0
            waiting.extendleft(reversed(range(first, len(entries))))
        else:
            entries += added
            waiting.extend(range(first, len(entries)))
        if count := len(entries) - first:
            self.log.parents.fromlist([hand] * count)
            self.log.edits.frombytes(pack_edit(position, 0, first, count))

    def _tell(self, kind: int, node: int, row: int, value: int = NOTHING, count: int = 0) -> None:
        tables = len(self._entries), self._edits, len(self.log.marks)
        self.log.moments.frombytes(pack_moment(kind, node, row, value, count, *tables))

    def _close(
        self, hand: int, first: int, asked: tuple[int, int] | None, row: int, is_cut: bool = False
    ) -> None:
        """Tell what joined in a turn. One that is cut short did not go through its neighbours."""
        log, count = self.log, len(self._entries) - first
        if asked and is_cut:
            self._tell(Kind.NEIGHBORS, hand, *asked, len(log.neighbors[asked[1]]))
        if asked and (count or not is_cut):
            self._tell(_EXTEND, hand, asked[0], NOTHING if is_cut else asked[1], count)
        self._edits = len(log.edits) // 4
        if len(self._waiting) > self.most_waiting:
            self.most_waiting = len(self._waiting)
        if hand == NOTHING:
            self._tell(Kind.START, NOTHING, row)
        elif count:
            self._tell(_ADD, hand, row, NOTHING, count)
        elif not is_cut:
            self._tell(Kind.DEAD_END if asked else Kind.SKIP, hand, NOTHING)

    def _split(self, node: int, total: float) -> Score:
        """Give a score its parts. Only A*'s has a cost so far, beside the estimate."""
        estimate, so_far = self._declared.estimate, self._declared.so_far
        guess = estimate(self.log.state(node)) if estimate else None
        return Score(total, so_far(self._entries[node]) if so_far else None, guess)
