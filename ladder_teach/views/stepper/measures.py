"""The costs and estimates that a run went by, for the states that it did not reach too."""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Any

from ladder_teach.conventions import NO_ESTIMATE
from ladder_teach.problems.neighbor_forms import Moves
from ladder_teach.support.guard import Guard
from ladder_teach.support.types import State
from ladder_teach.trace.call import Call
from ladder_teach.trace.log import NOTHING, Table
from ladder_teach.trace.run import Run
from ladder_teach.wrapping import checked_arguments, declaration_of, is_budgeted


def costs_of(run: Run, steps: Sequence[tuple[State, State]], is_whole: bool) -> list[Any]:
    """Return each step's cost, or [] if the run has none. Only a whole graph is asked for them."""
    if callable(cost := run.call.arguments.get("cost")):
        return _asked(lambda: [cost(*step) for step in steps])
    if is_whole:
        return _asked(lambda: _listed_costs(Moves(run.call.world, [run.call.goal]), steps))
    log, table, seen = run.log, Table(), {}
    so_far = {node: score.cost for node, score in log.scores.items() if score.cost is not None}
    for node, total in so_far.items():
        if (parent := log.parents[node]) != NOTHING and parent in so_far:
            seen[*table.numbers([log.state(parent), log.state(node)])] = total - so_far[parent]
    return [seen.get(tuple(table.numbers(step))) for step in steps] if seen else []


def _listed_costs(moves: Moves, steps: Sequence[tuple[State, State]]) -> list[Any]:
    costs = [moves.cost(*step) for step in steps]
    return costs if moves.weighted else []


def estimates_of(run: Run, states: Sequence[State]) -> list[Any]:
    """Return each state's estimate, or None where the run has none."""
    log, table = run.log, Table()
    seen = {table.number(log.state(node)): score.estimate for node, score in log.scores.items()}
    if NO_ESTIMATE in run.conventions:
        return [None] * len(states)
    asked = _asked(lambda: _given_estimates(run.call, states))
    return asked or [seen.get(table.number(state)) for state in states]


def _given_estimates(call: Call, states: Sequence[State]) -> list[Any]:
    if is_budgeted(call.function):
        given = checked_arguments(call.name, signature(call.function), (), call.arguments)
        given.apply_defaults()
        declared = declaration_of(call.function, given.arguments)
        return list(map(declared.estimate, states)) if declared and declared.estimate else []
    if isinstance(own := call.arguments.get("estimate"), Mapping):
        return list(map(own.get, states))
    return [own(state, call.goal) for state in states] if callable(own) else []


def _asked(question: Callable[[], list[Any]]) -> list[Any]:
    """A user's function may fail on a state that its run never met, or never return."""
    return Guard(seconds=1).run(question).result or []
