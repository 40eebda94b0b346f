"""Run any search function, and keep what it did."""

import gc
import inspect
import math
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from types import TracebackType
from typing import Any

from ladder_teach.errors import BadInput, SearchTooLong
from ladder_teach.support.arguments import bind, signature_of
from ladder_teach.support.budget import DEFAULT_BUDGET, checked_budget
from ladder_teach.support.guard import Ending, Guard
from ladder_teach.support.installed import is_installed
from ladder_teach.support.types import State
from ladder_teach.trace.call import describe_call
from ladder_teach.trace.declared.loops import LoopFollower
from ladder_teach.trace.declared.recursions import RecursionFollower
from ladder_teach.trace.listing import Listing
from ladder_teach.trace.log import NOTHING, Kind
from ladder_teach.trace.model import Outcome, Trace
from ladder_teach.trace.notices import notice_for, problem_with
from ladder_teach.trace.reading.given import Given
from ladder_teach.trace.reading.reader import read, review, unfollowed
from ladder_teach.trace.run import Run
from ladder_teach.trace.story import Story
from ladder_teach.trace.tape import Act, Tape
from ladder_teach.trace.watching.growth import Growth
from ladder_teach.trace.watching.watcher import Watcher
from ladder_teach.wrapping import checked_arguments, declaration_of, is_budgeted

SECONDS, MEGABYTES = 4, 400  # Reading takes as long again, and all must fit in 10 s and 1 GB.
UNREADABLE = Exception  # Reading hashes and compares the user's values, which may raise anything.
_OPTIONS = {"budget", "start", "goal", "frontier", "state"}


def record(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Trace:
    """Call `function(*args, **kwargs)` and return a Trace of the run, however it ends.

    A run that is stopped or crashes keeps its steps. `budget=` raises the limits. Where the run
    does not show them, `start=` and `goal=` name the ends, `frontier=` names the variable that
    holds what waits, and `state=` names the part of an entry that is its state. Each of these goes
    to the function instead, if it has a parameter of that name that is still to be filled.

    >>> from ladder_teach import breadth_first, load_words
    >>> trace = record(breadth_first, "cat", "cab", load_words("notes").neighbors)
    >>> trace.outcome, trace.result, trace.steps[1].path
    ('found', ['cab', 'cat'], ['bat', 'cat'])
    """
    if not callable(function):
        raise BadInput(
            "record needs the function itself and then its arguments, as in "
            'record(breadth_first, "cat", "cab", words.neighbors). Do not call it yourself.'
        )
    name, signature = _name_of(function), signature_of(function)
    budget = checked_budget(kwargs.get("budget"))
    start, goal = kwargs.get("start"), kwargs.get("goal")
    takes_any = any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values())
    to_fill = list(signature.parameters)[len(args) :] + [
        key for key, p in signature.parameters.items() if p.kind is p.KEYWORD_ONLY
    ]
    named = {
        key: kwargs.pop(key)
        for key in _OPTIONS.intersection(kwargs).difference(to_fill)
        if key not in ("start", "goal") or key in signature.parameters or not takes_any
    }
    bound = bind(name, signature, args, kwargs)
    given = _given(function, bound, start, goal)
    given.name_parts(named.get("frontier"), named.get("state"))
    guard = guard_for(budget, _is_pure(function, bound))
    trace, ending = _watch(function, bound, guard, given, budget, echo=True)
    if ending.stopped:
        del ending
        gc.collect()  # The watcher's cycles still hold the lists, and a browser has little room.
    return trace


def watch(
    function: Callable[..., Any], args: Sequence[Any], guard: Guard, start: State, goal: State
) -> tuple[Trace, Ending]:
    """Record a call silently, under the caller's own guard. A goal of None means it has none."""
    bound = bind(_name_of(function), signature_of(function), tuple(args), {})
    given = _given(function, bound, start, goal)
    given.has_no_goal = goal is None
    return _watch(function, bound, guard, given, DEFAULT_BUDGET, echo=False)


def guard_for(budget: float, is_pure: bool = False) -> Guard:
    """The library's own budget stops a pure run, and so at the same step on every machine."""
    scale = max(1, budget / DEFAULT_BUDGET)
    if is_pure:
        return Guard(math.inf, 2 * MEGABYTES * scale)
    return Guard(SECONDS * scale, MEGABYTES * scale)


def _given(
    function: Callable[..., Any], bound: inspect.BoundArguments, start: State, goal: State
) -> Given:
    given = Given([getattr(function, "__self__", None), *bound.args, *bound.kwargs.values()])
    given.functions = {name for name, value in bound.arguments.items() if callable(value)}
    given.start, given.goal = start, goal
    return given


def _watch(
    function: Callable[..., Any],
    bound: inspect.BoundArguments,
    guard: Guard,
    given: Given,
    budget: float,
    echo: bool,
) -> tuple[Trace, Ending]:
    if is_budgeted(function):
        return _follow_declared(function, bound, guard, budget, echo)
    top = getattr(inspect.unwrap(function), "__code__", None)
    watcher = Watcher(guard, partial(review, given=given), top.co_filename if top else "")
    watched = watcher.functions.watched(function) or function

    def call() -> Any:
        result = watched(*bound.args, **bound.kwargs)
        return list(result) if isinstance(result, Iterator) else result

    with collector_paused():
        ending = guard.run(call, watcher.on_call, echo)
        tape = watcher.finish()
        trace = trace_of(tape, given, function, bound.arguments, ending, budget)
        tape.clear()
    return trace, ending


def _follow_declared(
    search: Any, bound: inspect.BoundArguments, guard: Guard, budget: float, echo: bool
) -> tuple[Trace, Ending]:
    checked = checked_arguments(search.__name__, bound.signature, bound.args, bound.kwargs)
    checked.apply_defaults()
    declared, is_pure = declaration_of(search, checked.arguments), _is_pure(search, bound)
    assert declared
    start, goal = checked.arguments["start"], checked.arguments["goal"]
    listing, growth = Listing(search), None if is_pure else Growth(guard)
    kind = RecursionFollower if declared.order == "calls" else LoopFollower
    follower = kind(declared, (start, goal), listing, growth)
    call = partial(follower.copies.of(search) or search, *bound.args, **bound.kwargs)
    with collector_paused():
        # A pure run needs no guard but its budget, and is far quicker with no tracer.
        ending = guard.run(call, (lambda *_: sys.settrace(None)) if is_pure else None, echo)
        story = follower.finish(ending.result, not (ending.stopped or ending.error))
    if not story.log.step_starts:
        story = unfollowed(Given([], start, goal), ending.result)
    story.goal = bound.arguments["goal"]
    trace = _trace(story, listing, search, bound.arguments, ending, budget)
    trace.run.conventions = declared.conventions
    if declared.cost and isinstance(ending.result, list):
        trace.run.cost = declared.cost(ending.result)
    return trace, ending


def trace_of(
    tape: Tape,
    given: Given,
    function: Any,
    arguments: dict[str, Any],
    ending: Ending,
    budget: float = DEFAULT_BUDGET,
) -> Trace:
    """Read the tape of one call, which ended in this way."""
    listing = Listing(function)
    try:
        story = read(tape, given, listing, ending.result, not (ending.stopped or ending.error))
        story.notice = notice_for(story, tape, given)
    except UNREADABLE:
        story = unfollowed(given, ending.result)
    calls = [event[3] for site in tape.sites if site.act is Act.ENTER for event in site.events[:1]]
    shown = [call for call in calls if listing.shows(call.site.code, call.line)]
    if outermost := min(shown, key=lambda call: call.began, default=None):
        story.last_row = listing.row(outermost.site.code, outermost.line)
    return _trace(story, listing, function, arguments, ending, budget)


def _trace(
    story: Story,
    listing: Listing,
    function: Any,
    arguments: dict[str, Any],
    ending: Ending,
    budget: float,
) -> Trace:
    row = _failing_row(listing, ending.traceback) if ending.traceback else story.last_row
    story.log.add_moment(Kind.END, story.last_node, row)
    call = describe_call(function, _name_of(function), arguments, story.start, story.goal)
    run = Run(
        call, story.log, listing, story.holder, story.notice, story.visited_name, story.ladders
    )
    outcome: Outcome = story.verdict
    if ending.stopped or ending.error:
        is_stopped = ending.stopped or isinstance(ending.error, SearchTooLong)
        outcome = "stopped" if is_stopped else "error"
    problem = problem_with(run, ending, budget)
    return Trace(ending.result, outcome, ending.error, problem, story.most_waiting, run)


def _failing_row(listing: Listing, failure: TracebackType) -> int:
    """Return the row at which the run crashed or was stopped."""
    places = [(frame.f_code, line) for frame, line in traceback.walk_tb(failure)]
    traceback.clear_frames(failure)  # They hold the whole frontier.
    rows = (
        listing.row(*place)
        for place in reversed(places)
        if not is_installed(place[0]) or listing.shows(*place)
    )
    return next(rows, NOTHING)


def _name_of(function: Callable[..., Any]) -> str:
    return getattr(function, "__name__", "the function")


def _is_pure(function: Callable[..., Any], bound: inspect.BoundArguments) -> bool:
    """Tell whether this is one of the library's searches, with none of the user's code to call."""
    return is_budgeted(function) and all(map(_is_installed, bound.arguments.values()))


def _is_installed(argument: Any) -> bool:
    owner = getattr(argument, "__self__", None)
    code = getattr(argument, "__code__", None)
    return not callable(argument) or isinstance(owner, Mapping) or bool(code and is_installed(code))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Python's cycle collector would walk a large frontier again and again, and free nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
