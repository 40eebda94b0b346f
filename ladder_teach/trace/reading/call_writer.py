"""Write the moments of a search that recurses. Each call is a step, and a node of the tree."""

import inspect
from typing import Any

from ladder_teach.support.types import CUTOFF
from ladder_teach.trace.listing import Listing
from ladder_teach.trace.log import NOTHING, Kind
from ladder_teach.trace.notation import written
from ladder_teach.trace.reading.parts import MISSING
from ladder_teach.trace.reading.walks import Take
from ladder_teach.trace.reading.writer import Findings, Writer
from ladder_teach.trace.returned import described, is_something
from ladder_teach.trace.snapshots import SEQUENCES, Large, key_of
from ladder_teach.trace.tape import Invocation, Site


class CallWriter(Writer):
    def __init__(self, findings: Findings, listing: Listing) -> None:
        super().__init__(findings, listing)
        self._parents = set(self.walk.makers.values())
        self._asked: dict[int, int] = {}  # By node: the state whose neighbours it asked for.
        self._shown = self._arguments_worth_showing()
        self._endings = {call.ended: item for item, call in enumerate(self.walk.calls)}
        self._depths = {NOTHING: 0}
        self._latest: tuple[Any, int, int] = (MISSING, 0, 0)  # A result, its text and its ladders.

    def write(self, ran_out: bool) -> None:
        self.play((self._on_take, self.walk.takes))

    def on_neighbors(self, site: Site, word: int, count: int) -> None:
        if self.hand not in self._asked:
            self._asked[self.hand] = word if count else NOTHING
            self.log.add_moment(Kind.NEIGHBORS, self.hand, self.row(site), word, count)

    def _on_take(self, take: Take) -> None:
        time, item, site = take
        if time in self._endings:
            self._end_call(self._endings[time])
        else:
            self._begin_call(item, site)
        self.item, self.hand = item, NOTHING if item == NOTHING else self.nodes[item]
        self.tested = self.hand if time in self._endings else NOTHING

    def _begin_call(self, item: int, site: Site) -> None:
        log, caller, arguments = self.log, self.walk.makers[item], self.walk.entries[item]
        parent = NOTHING if caller == NOTHING else self.nodes[caller]
        if not item:
            log.add_moment(Kind.START, NOTHING, NOTHING)
        if parent == NOTHING and self.account.key(item) == self.account.key(0):
            self.begin_round(item, NOTHING, not item)
        node = self.last = self.nodes[item] = self.add_node(item, parent)
        if log.parents[node] != parent:  # The tree is of calls, whatever the path says.
            log.parents[node] = parent
            log.strays.discard(node)
            log.entries[node] = arguments[self.shape.route[0]]
        if self._shown:
            notes = [f"{name} = {written(arguments[name])}" for name in self._shown]
            log.notes[node] = log.texts.number(", ".join(notes))
        self._depths[item] = self._depths[caller] + 1
        self.most_waiting = max(self.most_waiting, self._depths[item])
        log.add_moment(Kind.CALL, node, self.row(site))

    def _arguments_worth_showing(self) -> list[str]:
        """Choose the numbers, and the collections that differ from call to call."""
        code, step = self.walk.takes[0][2].code, self.shape.route[0]
        entries, shown = self.walk.entries[:30], []
        for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
            values = [entry[name] for entry in entries]
            is_number = type(values[-1]) is int and values[-1] is not self.findings.goal.state
            is_collection = isinstance(values[-1], (set, frozenset, Large, *SEQUENCES))
            varies = len(values) == 1 or len(set(map(written, values))) > 1
            is_state = name in step if type(step) is tuple else name == step
            if not is_state and (is_number or is_collection and varies):
                shown.append(name)
        return shown

    def _end_call(self, item: int) -> None:
        log, node = self.log, self.nodes[item]
        call: Invocation = self.walk.calls[item]
        if not call.line:  # It raised.
            return
        self.last, row = node, self.listing.row(call.site.code, call.line)
        if call.site.code.co_flags & inspect.CO_GENERATOR:  # It hands nothing back as it ends.
            log.add_moment(Kind.RETURN, node, row)
            return
        if call.returned is not self._latest[0]:  # Most calls return what the one before did.
            text, ladders = described(call.returned, self.goal_key)
            self._latest = call.returned, log.texts.number(text), ladders
        log.add_moment(self._ending(item, node, call.returned), node, row, *self._latest[1:])

    def _ending(self, item: int, node: int, result: Any) -> Kind:
        is_empty = result is None or result is CUTOFF or result is False
        is_empty = is_empty or (type(result) is list and not result)
        is_stopped = item in self.findings.limit.stopped and not is_something(result)
        is_goal = key_of(self.log.state(node)) == self.goal_key
        if self.meeting == node or (is_goal and not is_stopped):
            return Kind.RETURN
        if item in self._parents:
            return Kind.BACKTRACK if is_empty and self.meeting < node else Kind.RETURN
        if result is CUTOFF or is_stopped:
            return Kind.CUT_OFF
        word = self._asked.get(node)
        if word == NOTHING or (word is not None and is_empty and self.is_dead_end(word)):
            return Kind.DEAD_END
        return Kind.TURN_BACK if is_empty else Kind.RETURN
