"""Find the first step at which two runs part ways, whichever way round each keeps its lists."""

from typing import NamedTuple

from ladder_teach.support.phrases import plural
from ladder_teach.support.types import State
from ladder_teach.trace.log import Kind
from ladder_teach.trace.model import Trace
from ladder_teach.trace.narration import ending
from ladder_teach.trace.notation import written
from ladder_teach.trace.snapshots import key_of


class Difference(NamedTuple):
    step: int  # Counted from 1.
    phase: int  # The moment within that step at which it can be seen.
    text: str


_LAST_PHASE = 3


def first_difference(one: Trace, other: Trace, names: tuple[str, str]) -> Difference | None:
    """Return where and how the runs first differ, or None if they agree to the end."""
    traces = one, other
    for trace, name in zip(traces, names, strict=True):
        if not trace.run.followed:
            why = "The recorder could not follow it" if trace.steps or trace.result else ""
            text = f"{name} cannot be compared step by step. {why}." if why else ""
            return Difference(0, _LAST_PHASE, text or f"{name} shows no search. {ending(trace)}")
    looping = not any(trace.run.recursive for trace in traces)
    shared = min(len(one.steps), len(other.steps))
    for index in range(shared):
        nodes = [next(trace.run.moments(index)).node for trace in traces]
        paths = [trace.run.log.path(node) for trace, node in zip(traces, nodes, strict=True)]
        if key_of(paths[0]) != key_of(paths[1]):
            mine, theirs = (
                written(trace.run.log.path_as_held(node))
                for trace, node in zip(traces, nodes, strict=True)
            )
            text = f"{names[0]} takes {mine}, but {names[1]} takes {theirs}."
            return Difference(index + 1, 0, text)
        if looping and (how := _how_adding_differs(one, other, index, names)):
            return Difference(index + 1, _LAST_PHASE, how)

    if len(one.steps) != len(other.steps):
        first = int(len(other.steps) == shared)
        text = f"{_returns(traces[first], names[first])} here, while {names[1 - first]} goes on."
        return Difference(shared, _LAST_PHASE, text)
    if one.outcome != other.outcome or key_of(one.result) != key_of(other.result):
        if (
            one.run.ladders
            and one.run.ladders == other.run.ladders
            and list(one.result)[::-1] == other.result
        ):
            text = "the same ladder is returned, but written from opposite ends."
        else:
            text = " but ".join(map(_returns, traces, names)) + "."
        return Difference(shared, _LAST_PHASE, text)
    return None


def _returns(trace: Trace, name: str) -> str:
    failures = {"stopped": "is stopped", "error": "crashes"}
    return f"{name} {failures.get(trace.outcome) or 'returns ' + written(trace.result, most=6)}"


def _how_adding_differs(one: Trace, other: Trace, index: int, names: tuple[str, str]) -> str:
    mine, theirs = _words_added(one, index), _words_added(other, index)
    if mine == theirs:
        places = {"queue": "at the back", "stack": "at the front"}
        opposite = {one.run.holder.name, other.run.holder.name} == set(places)
        if mine and opposite and len(one.run.waiting_before(index)) > 1:
            here, there = places[one.run.holder.name], places[other.run.holder.name]
            return (
                f"{names[0]} adds its {plural(len(mine), f'new {one.run.entry_noun}')} {here}, "
                f"but {names[1]} adds {there}."
            )
        return ""
    if index + 1 in (len(one.steps), len(other.steps)) and not (mine and theirs):
        return ""  # One of them ended, which is told better by its ending.
    for name, made, lacking in ((names[0], mine, theirs), (names[1], theirs, mine)):
        if extra := [word for at, word in enumerate(made) if word not in lacking + made[:at]]:
            return f"only {name} makes paths for {written(extra, most=6)[1:-1]}."
    if len(mine) != len(theirs):
        return f"{names[0]} adds {plural(len(mine), 'path')}, but {names[1]} adds {len(theirs):,}."
    if not {one.run.holder.rule, other.run.holder.rule} <= {"oldest", "newest", "ring"}:
        return ""  # The order in which they joined decides nothing.
    return (
        f"both make the same paths, but in another order: {written(mine[0])} is nearest the front "
        f"in {names[0]}, and {written(theirs[0])} in {names[1]}."
        if mine[0] != theirs[0]
        else "both make the same paths, but line them up in another order."
    )


def _words_added(trace: Trace, index: int) -> list[State]:
    """Return the state of each entry that a step added, in the order of their coming out."""
    run, moments = trace.run, list(trace.run.moments(index))
    added = next((moment for moment in moments if moment.kind == Kind.ADD), None)
    if added is None:
        return []
    nodes: list[int] = []
    for edit in map(run.log.edit, range(moments[0].edits, added.edits)):
        block = [n for n in range(edit.first, edit.first + edit.added) if n >= moments[0].nodes]
        nodes = block + nodes if edit.position == 0 and run.holder.rule else nodes + block
    nodes = list(dict.fromkeys(nodes))[-added.number :]  # A path may be moved, or changed in place.
    return [run.log.state(node) for node in nodes[:: 1 if run.holder.front_is_left else -1]]
