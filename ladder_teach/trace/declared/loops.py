"""Follow one of the library's searches that loops over a frontier."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable
from functools import partial
from operator import itemgetter
from typing import Any

from ladder_teach.support.types import Path, State
from ladder_teach.trace.declared.follower import Follower, in_place_of_call
from ladder_teach.trace.log import NOTHING, Kind, Score
from ladder_teach.trace.story import Story
from ladder_teach.trace.tape import Act, Site
from ladder_teach.trace.watching.hooked_copies import Hook

# Looking up a member of an enum is slow, and a run may have a million moments.
_REMOVE, _NOT_GOAL, _EXTEND, _ADD = map(int, (Kind.REMOVE, Kind.NOT_GOAL, Kind.EXTEND, Kind.ADD))
_newest = itemgetter(0)


class LoopFollower(Follower):
    """A heap is kept in the order of leaving, since its own order means nothing to a reader."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.log.holds_paths = True
        self._waiting: deque[int] = deque()  # The nodes. Only a heap's entries are kept.
        self._state: State = None  # In hand.
        self._asked: tuple[int, int] | None = None  # The row that asked, and the state.
        self._edits: list[tuple[int, int, int, int]] = []  # Of this turn, not yet told.
        self._first_new = 0  # The first node that this turn made.
        self._adding_row = NOTHING

    def hook_for(self, site: Site, row: int) -> Hook | None:
        owner, _, name = site.text.rpartition(".")
        if name and (owner or name) == self.declared.visited:
            return self._marking_hook(site.act, name)
        if site.act is Act.ASSIGN:
            return partial(self._start, row)
        handlers: dict[str, Hook] = {
            "popleft": self._remove,
            "heappop": self._remove,
            "extend": self._extend,
            "extendleft": self._extend_left,
            "heappush": self._push,
        }
        return in_place_of_call(partial(handlers[name], row)) if name in handlers else None

    def on_test(self, row: int, state: State, goal: State) -> Any:
        is_goal, is_in_hand = state == goal, state is self._state
        if is_goal:
            if not is_in_hand:
                self._end_turn(is_cut=True)
            kind = Kind.GOAL if is_in_hand else Kind.GOAL_SEEN
            self.log.add_moment(kind, self.hand, row, self.goal_text)
        elif is_in_hand and not self._asked:
            self.log.add_moment(_NOT_GOAL, self.hand, row, self.goal_text)
        return is_goal

    def on_neighbors(self, row: int, word: int, count: int) -> None:
        self._asked = row, word

    def finish(self, result: Any, returned: bool) -> Story:
        ran_out = returned and not result
        self._end_turn(is_cut=not ran_out)
        log, declared = self.log, self.declared
        for node, entry in log.entries.items():
            so_far = entry[-2] if declared.adds_estimate else None
            guess = declared.estimate(log.state(node)) if declared.estimate else None
            log.scores[node] = Score(entry[0], so_far, guess)
        self.story.last_node = NOTHING if ran_out else self.hand
        return super().finish(result, returned)

    def _start(self, row: int, frontier: Any) -> None:
        if self.declared.order == "score":
            self._push(row, lambda heap, entry: None, frontier, frontier[0])
        else:
            self._waiting += self._join(row, 0, frontier)

    def _remove(self, row: int, remove: Hook, *heap: Any) -> Any:
        self._end_turn()
        entry = remove(*heap)
        self.hand, self._state = self._waiting.popleft(), (entry[-1] if heap else entry)[0]
        self.log.add_edit(0, 1, 0, 0)
        self.log.add_moment(_REMOVE, self.hand, row)
        return entry

    def _extend(self, row: int, extend: Hook, paths: list[Path]) -> None:
        extend(paths)
        self._waiting += self._join(row, len(self._waiting), paths)

    def _extend_left(self, row: int, extend_left: Hook, paths: Iterable[Path]) -> None:
        extend_left(paths := list(paths))
        self._waiting.extendleft(reversed(self._join(row, 0, reversed(paths))))

    def _push(self, row: int, push: Hook, heap: list[Any], entry: Any) -> None:
        push(heap, entry)
        position = bisect_left(self._waiting, entry, key=self.log.entries.__getitem__)
        (node,) = self._join(row, position, [entry[-1]])
        self._waiting.insert(position, node)
        self.log.entries[node] = entry

    def _join(self, row: int, position: int, paths: Iterable[Path]) -> range:
        log, first = self.log, len(self.log.words)
        if words := log.states.numbers(list(map(_newest, paths))):
            log.words.fromlist(words)
            log.parents.fromlist([self.hand] * len(words))
            self._edits.append((position, 0, first, len(words)))
        self._adding_row = row
        return range(first, first + len(words))

    def _marking_hook(self, act: Act, method: str) -> Hook:
        def mark(states: Any) -> None:
            self.log.marks.fromlist(self.log.states.numbers(states))

        def call(change: Hook, argument: Any) -> None:
            change(argument)
            mark([argument] if method == "add" else argument)

        if act is Act.WRITE:
            return partial(_MarkedTable, mark)
        return in_place_of_call(call) if act is Act.CALL else mark

    def _end_turn(self, is_cut: bool = False) -> None:
        """Tell what joined in a turn. One that is cut short did not go through its neighbours."""
        log, hand, asked = self.log, self.hand, self._asked
        count, self._first_new = len(log.words) - self._first_new, len(log.words)
        if asked and is_cut:
            log.add_moment(Kind.NEIGHBORS, hand, *asked, len(log.neighbors[asked[1]]))
        if asked and (count or not is_cut):
            log.add_moment(_EXTEND, hand, asked[0], NOTHING if is_cut else asked[1], count)
        for edit in self._edits:
            log.add_edit(*edit)
        if hand == NOTHING:
            log.add_moment(Kind.START, NOTHING, self._adding_row)
        elif count:
            log.add_moment(_ADD, hand, self._adding_row, NOTHING, count)
        elif not is_cut:
            log.add_moment(Kind.DEAD_END if asked else Kind.SKIP, hand, NOTHING, 0)
        self._asked, self._edits = None, []
        self.story.most_waiting = max(self.story.most_waiting, len(self._waiting))


class _MarkedTable:
    """Stands for `table` in `table[state] = value`."""

    def __init__(self, mark: Hook, table: dict[State, Any]) -> None:
        self._mark, self._table = mark, table

    def __setitem__(self, state: State, value: Any) -> None:
        self._table[state] = value
        self._mark([state])
