"""What the library's loops and recursions share: the test for the goal, and the neighbours."""

from collections.abc import Collection
from functools import partial
from types import MethodType
from typing import Any

from ladder_teach.problems.problem import Goals
from ladder_teach.support.types import CUTOFF, State
from ladder_teach.trace.listing import Listing
from ladder_teach.trace.log import NOTHING, Log
from ladder_teach.trace.run import Holder
from ladder_teach.trace.story import Story
from ladder_teach.trace.tape import Act, Site, Tape
from ladder_teach.trace.watching.growth import Growth
from ladder_teach.trace.watching.hooked_copies import Copies, Hook
from ladder_teach.trace.watching.hooks import silent
from ladder_teach.wrapping import Declaration, is_budgeted

_HOLDERS = {
    "queue": Holder("queue", "oldest"),
    "stack": Holder("stack", "newest"),
    "score": Holder("frontier", "lowest"),
    "calls": Holder("call stack"),
}


class Follower:
    """Run `copies.of(search)`, and then ask for the story."""

    def __init__(
        self,
        declared: Declaration,
        ends: tuple[State, State],
        listing: Listing,
        growth: Growth | None,
    ) -> None:
        """`growth` is needed only if the neighbours come from the user's code."""
        self.declared, self.listing, self._growth = declared, listing, growth
        self.log, self.hand = Log(), NOTHING
        self.story = Story(self.log, _HOLDERS[declared.order], *ends)
        self.story.visited_name, self.log.repeats = declared.visited, declared.repeats
        self.goal_text = NOTHING if isinstance(self.story.goal, Goals) else 0
        self.copies = Copies(
            Tape(), self._hook_for, frozenset({declared.frontier, declared.visited})
        )

    def finish(self, result: Any, returned: bool) -> Story:
        """`returned` is false for a run that crashed or was stopped."""
        self.copies.hook_with(silent)
        self.log.newest_first, story = self.log.holds_paths or None, self.story
        story.verdict = "cutoff" if result is CUTOFF else "found" if result else "exhausted"
        if story.verdict == "found":
            story.ladders = [result[::-1]] if self.log.holds_paths else result
        return story

    def hook_for(self, site: Site, row: int) -> Hook | None:
        """Return the hook for a site that concerns the frontier, the calls or the visited set."""
        raise NotImplementedError

    def on_test(self, row: int, state: State, goal: State) -> Any:
        """Do `state == goal`."""
        raise NotImplementedError

    def on_neighbors(self, row: int, word: int, count: int) -> None:
        raise NotImplementedError

    def _hook_for(self, site: Site) -> Hook:
        row = self.listing.row(site.code, site.line)
        if hook := self.hook_for(site, row):
            return hook
        if site.act is Act.EQUAL:
            return partial(self.on_test, row)
        if site.act is Act.RETURN:
            return partial(self._on_return, row)
        if site.act is Act.CALL and "neighbors" in site.text:
            return in_place_of_call(partial(self._ask, site, row))
        if site.act is Act.CALL and site.text == "depth_limited":  # One search calls another.
            return lambda search: self.copies.of(search) if is_budgeted(search) else search
        return silent(site)

    def _on_return(self, row: int, result: Any) -> Any:
        self.story.last_row = row
        return result

    def _ask(self, site: Site, row: int, neighbors: Hook, *arguments: Any) -> Collection[State]:
        log, word = self.log, self.log.words[self.hand]
        found: Collection[State] = neighbors(*arguments)
        if self._growth:
            self._growth.check(site, found)
        if word not in log.neighbors:
            log.neighbors[word] = log.states.numbers(found)
        self.on_neighbors(row, word, len(found))
        return found


def in_place_of_call(handler: Hook) -> Hook:
    """Return a hook that turns `function(x)` into `handler(function, x)`."""
    return partial(MethodType, handler)
