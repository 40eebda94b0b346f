"""Run any search function, and keep what it did."""

import gc
import inspect
import math
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from ladder_teach.errors import BadInput, SearchTooLong
from ladder_teach.support.arguments import bind, signature_of
from ladder_teach.support.budget import DEFAULT_BUDGET, checked_budget
from ladder_teach.support.guard import Ending, Guard
from ladder_teach.support.installed import is_installed
from ladder_teach.support.types import State
from ladder_teach.trace.call import describe_call
from ladder_teach.trace.listing import Listing
from ladder_teach.trace.log import NOTHING, Kind
from ladder_teach.trace.model import Outcome, Trace
from ladder_teach.trace.notices import notice_for, problem_with
from ladder_teach.trace.reading.given import Given
from ladder_teach.trace.reading.reader import read, review, unfollowed
from ladder_teach.trace.run import Run
from ladder_teach.trace.tape import Act, Tape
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
    if not is_budgeted(function):
        given = Given([getattr(function, "__self__", None), *bound.args, *bound.kwargs.values()])
        given.functions = {name for name, value in bound.arguments.items() if callable(value)}
        given.start, given.goal = start, goal
        return given
    checked = checked_arguments(_name_of(function), bound.signature, bound.args, bound.kwargs)
    checked.apply_defaults()
    start, goal = checked.arguments["start"], checked.arguments["goal"]
    return Given([], start, goal, declared=declaration_of(function, checked.arguments))


def _watch(
    function: Callable[..., Any],
    bound: inspect.BoundArguments,
    guard: Guard,
    given: Given,
    budget: float,
    echo: bool,
) -> tuple[Trace, Ending]:
    top = getattr(inspect.unwrap(function), "__code__", None)
    file = top.co_filename if top and not given.declared else ""
    watcher = Watcher(guard, partial(review, given=given), file, given.declared)
    watcher.is_pure = _is_pure(function, bound)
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
        notice = notice_for(story, tape, given)
    except UNREADABLE:
        story = unfollowed(given, ending.result)
        notice = notice_for(story, Tape(), given)
    story.log.add_moment(Kind.END, story.last_node, _last_row(tape, listing, ending))
    goal = arguments["goal"] if given.declared else story.goal  # Of several, not only the one met.
    call = describe_call(function, _name_of(function), arguments, story.start, goal)
    run = Run(call, story.log, listing, story.holder, notice, story.visited_name, story.ladders)
    if declared := given.declared:
        run.conventions = declared.conventions
        if declared.cost and isinstance(ending.result, list):
            run.cost = declared.cost(ending.result)
    outcome: Outcome = story.verdict
    if ending.stopped or ending.error:
        is_stopped = ending.stopped or isinstance(ending.error, SearchTooLong)
        outcome = "stopped" if is_stopped else "error"
    problem = problem_with(run, ending, budget)
    return Trace(ending.result, outcome, ending.error, problem, story.most_waiting, run)


def _last_row(tape: Tape, listing: Listing, ending: Ending) -> int:
    """Return the row at which the run crashed, was stopped, or returned."""
    if ending.traceback:
        places = [(frame.f_code, line) for frame, line in traceback.walk_tb(ending.traceback)]
        traceback.clear_frames(ending.traceback)  # They hold the whole frontier.
        rows = (
            listing.row(*place)
            for place in reversed(places)
            if not is_installed(place[0]) or listing.shows(*place)
        )
        return next(rows, NOTHING)
    calls = [event[3] for site in tape.sites if site.act is Act.ENTER for event in site.events[:1]]
    for call in sorted(calls, key=lambda call: call.began):
        if listing.shows(call.site.code, call.line):
            return listing.row(call.site.code, call.line)
    return NOTHING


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
