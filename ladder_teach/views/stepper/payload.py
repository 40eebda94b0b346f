"""Pack traces for the browser, which then steps through them without the kernel.

The bytes are deflated: the length of a JSON header, the header, then arrays of 32-bit numbers.
"""

import json
import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ladder_teach.support.phrases import plural
from ladder_teach.trace.catalogue import title_of
from ladder_teach.trace.difference import Difference
from ladder_teach.trace.model import Trace
from ladder_teach.trace.notation import label
from ladder_teach.views.stepper.colouring import coloured, differing
from ladder_teach.views.stepper.run_data import run_data
from ladder_teach.views.stepper.state_space import StateSpace
from ladder_teach.wrapping import is_budgeted


def has_own_code(traces: Sequence[Trace]) -> bool:
    return not all(is_budgeted(trace.run.call.function) for trace in traces)


def names_for(traces: Sequence[Trace]) -> list[str]:
    """Name each run so that two can be told apart."""
    names = [trace.run.call.name for trace in traces]
    if len(set(names)) == len(names):
        return names
    ours = [is_budgeted(trace.run.call.function) for trace in traces]
    if len(set(ours)) > 1:
        return [f"the library's {names[0]}" if is_ours else f"your {names[0]}" for is_ours in ours]
    return [f"{names[0]} (left)", f"{names[0]} (right)"]


def titles_for(traces: Sequence[Trace]) -> list[str]:
    """Give the library's searches their names in plain words, where that tells them apart."""
    if has_own_code(traces):
        return names_for(traces)
    calls = [trace.run.call for trace in traces]
    titles = [
        (title_of(call.function, call.arguments) or call.name)
        + (f", limit {call.arguments['limit']}" if "limit" in call.arguments else "")
        + (f": {call.ends}" if calls[0].ends != calls[-1].ends else "")
        for call in calls
    ]
    is_same = len(set(titles)) < len(titles)
    return [f"{titles[0]} (left)", f"{titles[0]} (right)"] if is_same else titles


def pack(
    traces: Sequence[Trace],
    options: dict[str, Any],
    difference: Difference | None,
    most_steps: int | None = None,
) -> bytes:
    """Return all that the stepper needs, with each run cut after `most_steps` if that is given."""
    space, titles = StateSpace([trace.run for trace in traces]), titles_for(traces)
    runs, tables = zip(*(run_data(trace, most_steps, space) for trace in traces), strict=True)
    codes = [coloured(run.pop("source")) for run in runs]
    marked = differing(*codes) if len(codes) == 2 else [[]]
    for at, (run, trace, name) in enumerate(zip(runs, traces, names_for(traces), strict=True)):
        run |= {"name": name, "title": titles[at], "code": codes[at], "differing": marked[at]}
        run |= {"places": space.places[at], "goals": space.goals[at]}
        run["sizes"] = list(map(len, tables[at]))
        run["notice"] = run["notice"] or _way_to_goal(trace, traces[0], space)
        if len(traces) == 2:
            run["summary"] |= {"cost": _cost(trace, at, space), "expanded": len(trace.expanded)}
    if difference and most_steps and difference.step > most_steps:
        difference = None
    header = options | {
        "runs": runs,
        "graph": space.as_data(),
        "heading": heading(traces, space),
        "hasOwnCode": has_own_code(traces),
        "difference": difference and difference._asdict(),
    }
    text = json.dumps(header, default=lambda at: [round(at.real, 2), round(at.imag, 2)]).encode()
    text += b" " * (-len(text) % 4)
    arrays = [table for each in tables for table in each]
    return zlib.compress(b"".join([len(text).to_bytes(4, "little"), text, *arrays]), level=1)


def heading(traces: Sequence[Trace], space: StateSpace) -> str:
    """Name the ends, and a lone run's search. Each of two runs is named on its own side."""
    titles, calls = titles_for(traces), [trace.run.call for trace in traces]
    ends = " and ".join(dict.fromkeys(call.ends for call in calls if call.ends))
    ends = space.reworded(ends)
    return ": ".join(filter(None, [*titles[: 2 - len(titles)], ends])) or " against ".join(titles)


def _cost(trace: Trace, side: int, space: StateSpace) -> float | None:
    """Return what the route that a run returned costs, if that is known."""
    if trace.cost is not None or len(trace.run.ladders) != 1:
        return None if trace.cost is None else min(float(trace.cost), 1e300)
    costs = space.costs(side, list(pairwise(trace.run.ladders[0])))
    is_known = costs and all(isinstance(cost, int | float) and abs(cost) < 1e300 for cost in costs)
    return sum(costs) if is_known else None


def _way_to_goal(trace: Trace, first: Trace, space: StateSpace) -> str:
    """For a search that was stopped, say whether there was anything to find."""
    call, steps = trace.run.call, space.steps_to_goal()
    is_known = space.is_whole and space.is_shared and call.ends == first.run.call.ends
    if trace.outcome != "stopped" or call.goal is None or not is_known:
        return ""
    ends = f"from {label(call.start)} to {label(call.goal)}"
    if steps is None:
        return f"Nothing leads {ends}. A search with a visited set can show that, and then end."
    if has_own_code([trace]):
        return ""
    route = "ladder" if trace.run.noun == "word" else "path"
    return (
        f"There is a {route} of {plural(steps, 'step')} {ends}. "
        "Breadth first with a visited set finds it."
    )
