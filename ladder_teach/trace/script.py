"""Run a whole script as it is, and record each search that it performs."""

import linecache
import math
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial
from operator import itemgetter
from typing import Any

from ladder_teach.support.budget import DEFAULT_BUDGET
from ladder_teach.support.guard import Ending
from ladder_teach.trace.call import TopLevel
from ladder_teach.trace.log import NOTHING, Kind
from ladder_teach.trace.model import Trace
from ladder_teach.trace.notices import why_unfollowed
from ladder_teach.trace.reading.account import Account, searches_in
from ladder_teach.trace.reading.given import Given
from ladder_teach.trace.reading.reader import review
from ladder_teach.trace.recorder import collector_paused, guard_for, trace_of
from ladder_teach.trace.snapshots import Large
from ladder_teach.trace.tape import Act, Invocation, Tape
from ladder_teach.trace.watching.recompiling import script_template
from ladder_teach.trace.watching.watcher import Watcher

MOST_SEARCHES = 20


@dataclass(frozen=True)
class ScriptRun:
    traces: list[Trace]  # The first MOST_SEARCHES, in order.
    printed: str
    error: BaseException | None
    names: dict[str, Any]  # Its global variables at the end.
    is_stopped: bool = False  # It reached a limit.
    notice: str = ""  # Why there are no traces.


def record_script(
    source: str,
    filename: str,
    names: dict[str, Any] | None = None,
    *,
    frontier: str | None = None,
    state: Any = None,
    budget: float = DEFAULT_BUDGET,
    echo: bool = False,
) -> ScriptRun:
    """`names` are global variables for the script to begin with. `echo` lets it print."""
    names = {"__name__": "__main__", "__file__": filename} | (names or {})
    given, guard = Given([]), guard_for(budget)
    given.name_parts(frontier, state)
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    watcher = Watcher(guard, partial(review, given=given, every=True), filename)
    try:
        code = watcher.copies.load(script_template(source, filename))
    except (SyntaxError, ValueError) as error:
        return ScriptRun([], "", error, names)
    with collector_paused():
        ending = guard.run(partial(exec, code, names), watcher.on_call, echo)
        if isinstance(ending.error, SystemExit) and not ending.error.code:
            ending = replace(ending, error=None, traceback=None)
        functions = {
            id(copy.__code__): plain for plain, copy in watcher.copies.made.items() if copy
        }
        tape = watcher.finish()
        given = replace(given, arguments=[v for k, v in names.items() if not k.startswith("__")])
        traces = []
        for account, call, span in _searches(tape, given):
            function = functions.get(id(call.site.code)) if call else None
            arguments = _arguments(call) if call else {}
            own = replace(given, frontier=account.walk.name)
            own.arguments = [*arguments.values()] if call else given.arguments
            read = partial(trace_of, tape.between(*span), own, function or TopLevel(filename))
            whole = Ending(call.result if call else None, None, "", None, ending.printed)
            is_over = call.line if call else span[1] < math.inf
            trace = read(arguments, whole if is_over else ending, budget)
            if trace.error and not call and any(m.kind == Kind.GOAL for m in trace.run.moments()):
                trace = read(arguments, whole, budget)  # The script crashed after its search.
            traces.append(trace)
        notice = "" if traces else why_unfollowed(tape, given)
        tape.clear()
    traces = [trace for trace in traces if trace.run.followed]
    return ScriptRun(
        traces, ending.printed.start, ending.error, names, bool(ending.stopped), notice
    )


def _arguments(call: Invocation) -> dict[str, Any]:
    shared = call.site.code.co_freevars
    pairs = zip(call.arguments.items(), call.shots, strict=True)
    return {k: now if type(then) is Large else then for (k, now), then in pairs if k not in shared}


Search = tuple[Account, Invocation | None, tuple[float, float]]


def _searches(tape: Tape, given: Given) -> list[Search]:
    """Cut the run into searches. Each is one call if it can be, and otherwise one round."""
    calls = [event[3] for site in tape.sites if site.act is Act.ENTER for event in site.events]
    outermost = [call for call in calls if not (call.caller and call.caller.caller)]
    passed = [value for call in outermost[:200] for value in call.shots]
    accounts = searches_in(tape, replace(given, arguments=given.arguments + passed))
    found: dict[Hashable, tuple[float, Search]] = {}
    for account in accounts:
        others = [other.walk.times[-1] for other in accounts if other is not account]
        for began, first, last, ended in _rounds(account)[: 10 * MOST_SEARCHES]:
            around = [call for call in calls if call.began <= first[0] and last <= call.ended]
            call = max(around, key=lambda call: call.began, default=None)
            # A function that was given the start may only be setting up, or trying each limit.
            while (
                call
                and (outer := call.caller)
                and account.key(first[1]) in Given(list(outer.shots)).keys
                and outer.site.code.co_argcount
                and not any(outer.began < time < outer.ended for time in others)
            ):
                call = outer
            span = (call.began, call.ended + 1) if call else (began, ended)
            found.setdefault((account, call or began), (first[0], (account, call, span)))
    return [search for _, search in sorted(found.values(), key=itemgetter(0))[:MOST_SEARCHES]]


def _rounds(account: Account) -> list[tuple[float, tuple[float, int], float, float]]:
    """Return when each began, its first take, the time of its last, and when the next began."""
    rounds: list[list[Any]] = []
    began: float | None = 0
    for time, item, _ in account.walk.takes:
        if item == NOTHING and began is None:
            began = rounds[-1][3] = time
        elif item != NOTHING:
            if began is not None:
                rounds.append([began, (time, item), time, math.inf])
            began, rounds[-1][2] = None, time
    return [(began, first, last, ended) for began, first, last, ended in rounds]
