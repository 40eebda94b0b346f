"""Watch one run: give its code hooks, keep track of its calls, and quieten what is only noise."""

import inspect
import sys
from collections import Counter
from collections.abc import Callable, Collection
from itertools import count
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any

from ladder_teach.support.guard import Guard, Tracer
from ladder_teach.support.installed import is_installed, is_library
from ladder_teach.trace.snapshots import brief, bulk
from ladder_teach.trace.tape import Act, Invocation, Place, Site, Tape
from ladder_teach.trace.watching.functions import Functions, copied
from ladder_teach.trace.watching.hooks import Hook, hook_for, silent
from ladder_teach.trace.watching.places import Places
from ladder_teach.trace.watching.recompiling import Template, bound_to, by_position, template_for
from ladder_teach.wrapping import Declaration

Review = Callable[[Tape], Collection[Site | Place]]  # What matters, to judge by the tape so far.

_OWN = str(Path(__file__).parents[1])  # The hooks, which make most of a run's calls.
_CALLS_TO_REVIEW = 60_000
_NOISY = 300  # Events from one site. If it has played no part in so many, it never will.
_HUGE = 1_000_000  # Characters, or bits, in a state that is still doubling.


class _Hooks:
    """Hooked code holds one of these as a constant, and calls `at[n]` for its nth site."""

    def __init__(self, sites: list[Site]) -> None:
        self.sites, self.at = sites, list[Hook]()


class Watcher:
    """At first it writes down all that it can. After each review it leaves out what is idle."""

    def __init__(
        self, guard: Guard, review: Review, file: str, declared: Declaration | None = None
    ) -> None:
        """Code in `file` is watched even if it is installed."""
        self.tape, self.clock = Tape(), count().__next__
        self.places = Places(self.tape, self.clock, self.weigh)
        self.functions = Functions(self)
        self._guard, self._review, self._file, self.declared = guard, review, file, declared
        self._hooks: list[_Hooks] = []
        self._hooked: dict[tuple[str, CodeType], CodeType] = {}  # By the plain code and its file.
        self._plain: dict[int, CodeType] = {}  # By the id of the hooked code.
        self._open: dict[FrameType, Invocation] = {}
        self._judged: set[Site | Place] = set()
        self._calls_left = _CALLS_TO_REVIEW
        self.is_pure = False  # None of the user's code will run.
        self._largest: dict[Site, int] = {}

    def is_own(self, code: CodeType) -> bool:
        return code.co_filename == self._file

    def holds_frontier(self, code: CodeType) -> bool:
        """One of the library's searches may leave its work to a function that others share."""
        name = self.declared.frontier if self.declared else "frontier"
        return is_library(code) and name in code.co_varnames + code.co_cellvars

    def copy_of(self, function: Any) -> FunctionType | None:
        """Return the function with hooks in it, or None if it has no body that could have them."""
        code = function.__code__
        if id(code) in self._plain:  # Hooked code made it.
            return copied(function, code, function.__closure__)
        if (code.co_filename, code) not in self._hooked:
            declared = self.declared
            only = frozenset({declared.frontier, declared.visited}) if declared else None
            if template := template_for(code, only):
                self.load(template)
            elif not is_installed(code):
                self.tape.unread.append(code.co_name)
        hooked = self._hooked.get((code.co_filename, code))
        return copied(function, hooked, function.__closure__) if hooked else None

    def load(self, template: Template) -> CodeType:
        """Make this run's own sites and hooks for some code, and return that code."""
        hooks = _Hooks([])
        whole = bound_to(template.hooked, hooks)
        codes = by_position(whole)
        for position, plain in by_position(template.plain).items():
            hooked = codes.get(position)
            if hooked and hooked != plain and hooked.co_freevars == plain.co_freevars:
                self._hooked[plain.co_filename, plain], self._plain[id(hooked)] = hooked, plain
        for act, function, line, text, subject, detail in template.points:
            code = codes.get(
                (*function, 0), whole
            )  # Python drops a function that cannot be reached.
            if act is Act.SWEEP:
                self.tape.sites.append(detail := Site(Act.TURN, code, line, text, subject, None))
            site = Site(act, code, line, text, subject, detail)
            site.muted = bool(self.declared) and act is Act.CALL
            hooks.sites.append(site)
        self.tape.sites += hooks.sites
        self._hooks.append(hooks)
        hooks.at[:] = [hook_for(site, self) for site in hooks.sites]
        return whole

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Tracer | None:
        """The guard calls this for each new frame. Nothing is traced while it runs."""
        if self.is_pure:  # It needs no guard but its budget, and is far quicker with no tracer.
            sys.settrace(None)
            return None
        self._calls_left -= 1
        if self._calls_left < 0 and frame.f_back and id(frame.f_back.f_code) in self._plain:
            self._calls_left = _CALLS_TO_REVIEW
            if not self.declared:
                self._hold_review()
        if frame.f_code.co_filename.startswith(_OWN):
            return None
        return self._guard.tick(frame, event, arg)

    def finish(self) -> Tape:
        """Hooked code may outlive the run, so it is left with hooks that only do its work."""
        self._silence()
        self._open.clear()
        for part in (self.places, self.functions):
            vars(part).clear()
        for hooks in self._hooks:
            hooks.sites = []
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
            self.weigh(site, call.shots)
            for name in [] if self.declared else names:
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

    def weigh(self, site: Site, value: Any) -> None:
        """Stop a run whose states double, which could fill the memory between two checks."""
        size = bulk(value)
        if size > _HUGE // 8:
            if size > _HUGE and size > 1.4 * self._largest.get(site, size):
                self._guard.stop("size")
            self._largest[site] = max(size, self._largest.get(site, 0))

    def _silence(self) -> None:
        for hooks in self._hooks:
            hooks.at[:] = map(silent, hooks.sites)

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
        self._silence()  # Reading compares states, which may run the user's code.
        try:
            wanted = self._review(self.tape)
        except Exception:  # The run may be too deep to leave room for it.
            wanted = [*sites, *places]
        self._judged.update(wanted)
        for site in sites:
            site.muted = site not in self._judged
        self.places.mute([place for place in places if place not in self._judged])
        self._rest_idle_functions()
        for hooks in self._hooks:
            hooks.at[:] = [hook_for(site, self) for site in hooks.sites]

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
            if is_idle and (plain := self._plain.get(id(site.code))):
                self.functions.idle[id(site.code)] = plain
