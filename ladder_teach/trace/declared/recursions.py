"""Follow one of the library's searches that recurse. Each call is a step, and a node."""

import sys
from functools import partial
from typing import Any

from ladder_teach.support.types import CUTOFF, State
from ladder_teach.trace.declared.follower import Follower
from ladder_teach.trace.log import NOTHING, Kind
from ladder_teach.trace.notation import written
from ladder_teach.trace.returned import described
from ladder_teach.trace.snapshots import brief, key_of
from ladder_teach.trace.tape import Act, Site
from ladder_teach.trace.watching.hooked_copies import Hook


class RecursionFollower(Follower):
    """The first parameter of the function that calls itself holds the path, or else the state."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._depth = 0
        self._goal_key = key_of(self.story.goal)
        self._leaf_ending = Kind.PRUNED  # What the newest call comes to, if it makes no other.

    def hook_for(self, site: Site, row: int) -> Hook | None:
        if site.code.co_name != self.declared.frontier:
            return None
        if site.act is Act.ENTER:
            names = site.code.co_varnames[: site.code.co_argcount]
            self.log.holds_paths = names[0] == "path"
            self.log.neighbors_dwindle = not self.log.holds_paths
            return lambda: self._begin_call(row, names, sys._getframe(1).f_locals)
        return partial(self._end_call, row) if site.act is Act.RETURN else None

    def on_test(self, row: int, state: State, goal: State) -> Any:
        if is_goal := state == goal:
            self._leaf_ending = Kind.RETURN
        self.log.add_moment(Kind.GOAL if is_goal else Kind.NOT_GOAL, self.hand, row, self.goal_text)
        return is_goal

    def on_neighbors(self, row: int, word: int, count: int) -> None:
        self._leaf_ending = Kind.DEAD_END
        self.log.add_moment(Kind.NEIGHBORS, self.hand, row, word, count)

    def _begin_call(self, row: int, names: tuple[str, ...], variables: dict[str, Any]) -> None:
        log, story, first = self.log, self.story, variables[names[0]]
        if not log.moment_count:
            log.add_moment(Kind.START, NOTHING, NOTHING)
        if self.hand == NOTHING and "limit" in variables:
            log.add_moment(Kind.ROUND, NOTHING, NOTHING, 0, variables["limit"])
        self.hand = story.last_node = log.add_node(
            self.hand, first[0] if log.holds_paths else first
        )
        if notes := [f"{name} = {written(brief(variables[name]))}" for name in names[1:]]:
            log.notes[self.hand] = log.texts.number(", ".join(notes))
        self._leaf_ending, self._depth = Kind.PRUNED, self._depth + 1
        story.most_waiting = max(story.most_waiting, self._depth)
        log.add_moment(Kind.CALL, self.hand, row)

    def _end_call(self, row: int, result: Any) -> Any:
        log, node = self.log, self.hand
        if node < len(log.parents) - 1:  # It made other calls.
            kind = Kind.BACKTRACK if result is CUTOFF or not result else Kind.RETURN
        else:
            kind = Kind.CUT_OFF if result is CUTOFF else self._leaf_ending
        text, ladders = described(result, self._goal_key)
        log.add_moment(kind, node, row, log.texts.number(text), ladders)
        self.story.last_node, self.hand, self._depth = node, log.parents[node], self._depth - 1
        return result
