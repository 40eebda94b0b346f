"""Watch one run: give its code hooks, keep track of its calls, and quieten what is only noise."""

import inspect
from collections import Counter
from collections.abc import Callable, Collection
from itertools import count
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from ladder_teach.support.guard import Guard, Tracer
from ladder_teach.support.installed import is_installed
from ladder_teach.trace.snapshots import brief
from ladder_teach.trace.tape import Act, Invocation, Place, Site, Tape
from ladder_teach.trace.watching.functions import Functions
from ladder_teach.trace.watching.growth import Growth
from ladder_teach.trace.watching.hooked_copies import Copies, Hook
from ladder_teach.trace.watching.hooks import hook_for, silent
from ladder_teach.trace.watching.places import Places

Review = Callable[[Tape], Collection[Site | Place]]  # What matters, to judge by the tape so far.

_OWN = str(Path(__file__).parents[1])  # The hooks, which make most of a run's calls.
_CALLS_TO_REVIEW = 60_000
_NOISY = 300  # Events from one site. If it has played no part in so many, it never will.


class Watcher:
    """At first it writes down all that it can. After each review it leaves out what is idle."""

    def __init__(self, guard: Guard, review: Review, file: str) -> None:
        """Code in `file` is watched even if it is installed."""
        self.tape, self.clock = Tape(), count().__next__
        self._growth = Growth(guard)
        self.copies = Copies(self.tape, self._hook_for)
        self.places = Places(self.tape, self.clock, self._growth)
        self.functions = Functions(self)
        self._guard, self._review, self._file = guard, review, file
        self._open: dict[FrameType, Invocation] = {}
        self._judged: set[Site | Place] = set()
        self._calls_left = _CALLS_TO_REVIEW

    def is_own(self, code: CodeType) -> bool:
        return code.co_filename == self._file or not is_installed(code)

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Tracer | None:
        """The guard calls this for each new frame. Nothing is traced while it runs."""
        self._calls_left -= 1
        if self._calls_left < 0 and frame.f_back and id(frame.f_back.f_code) in self.copies.plain:
            self._calls_left = _CALLS_TO_REVIEW
            self._hold_review()
        if frame.f_code.co_filename.startswith(_OWN):
            return None
        return self._guard.tick(frame, event, arg)

    def finish(self) -> Tape:
        """Hooked code may outlive the run, so it is left with hooks that only do its work."""
        self.copies.hook_with(silent)
        self._open.clear()
        for part in (self.places, self.functions):
            vars(part).clear()
        return self.tape

    def enter(self, site: Site, frame: FrameType) -> None:
        code, variables, outer = frame.f_code, frame.f_locals, frame.f_back
        while outer and outer not in self._open:
            outer = outer.f_back
        size = code.co_argcount + code.co_kwonlyargcount + bool(code.co_flags & inspect.CO_VARARGS)
        names = code.co_varnames[:size]
        arguments = {name: variables.get(name) for name in names + code.co_freevars}
        call = Invocation(site, self._open[outer] if outer else None, arguments, self.clock())
        call.asked_at, self._open[frame] = self.functions.asked_at.get(id(code)), call
        call.shots = tuple(map(brief, arguments.values()))
        if code.co_flags & inspect.CO_GENERATOR:
            call.result = []
        if not site.muted:
            site.events.append((call.began, site, call.shots, call))
            self._growth.check(site, call.shots)
            for name in names:
                self.places.assign(site, name, arguments[name], is_parameter=True)

    def hand_back(self, site: Site, frame: FrameType, value: Any) -> Any:
        if call := self._open.get(frame):
            if site.act is Act.YIELD:
                call.result.append(value)
            else:
                is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
                call.line, call.result = site.line, call.result if is_generator else value
        return value

    def leave(self, site: Site, frame: FrameType) -> None:
        call = self._open.pop(frame, None)
        if call is None:
            return
        call.ended, asker, call.returned = self.clock(), call.asked_at, brief(call.result)
        if asker and call.line and not asker.muted:
            asked = call.shots[: len(call.shots) - len(frame.f_code.co_freevars)]
            asker.events.append((self.clock(), asker, asked, call.returned))
        owner = next(iter(call.arguments.values()), None)
        outer = next(iter(call.caller.arguments.values()), None) if call.caller else None
        if id(owner) in self.places.inside and outer is not owner:
            self.places.look_inside(asker or site, owner)

    def _hook_for(self, site: Site) -> Hook:
        return hook_for(site, self)

    def _hold_review(self) -> None:
        """Mute each busy site and place that plays no part in any search."""
        sites = [s for s in self.tape.sites if len(s.events) > _NOISY and not s.muted]
        sites = [site for site in sites if site not in self._judged]
        places = [p for p in self.tape.places if not p.muted and p not in self._judged]
        bulks: Counter[Site] = Counter()
        for place in places:
            bulks[place.origin] += len(place.events) + len(place.originals)
        places = [place for place in places if bulks[place.origin] > _NOISY]
        if not sites and not places:
            return
        self.copies.hook_with(silent)  # Reading compares states, which may run the user's code.
        try:
            wanted = self._review(self.tape)
        except Exception:  # The run may be too deep to leave room for it.
            wanted = [*sites, *places]
        self._judged.update(wanted)
        for site in sites:
            site.muted = site not in self._judged
        self.places.mute([place for place in places if place not in self._judged])
        self._rest_idle_functions()
        self.copies.hook_with(self._hook_for)

    def _rest_idle_functions(self) -> None:
        """A busy function with no part in the search runs as it was written, which is quicker."""
        needed = {id(each.code) for each in self._judged if isinstance(each, Site)}
        followed = [each for each in self._judged if isinstance(each, Place)]
        needed |= {id(event[1].code) for place in followed for event in place.events[:5000]}
        callers = self.functions.callers
        while more := {caller for code in needed for caller in callers.get(code, ())} - needed:
            needed |= more
        for site in self.tape.sites:
            is_idle = site.act is Act.ENTER and site.muted and id(site.code) not in needed
            if is_idle and (plain := self.copies.plain.get(id(site.code))):
                self.functions.idle[id(site.code)] = plain
