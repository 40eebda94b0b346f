"""What the browser is told of one run. `browser/run.js` reads it."""

from array import array
from typing import Any

from ladder_teach.conventions import REPEATS
from ladder_teach.recursive import all_ladders, shortest_ladders
from ladder_teach.support.advice import without_budget
from ladder_teach.support.arguments import unlisted_goal
from ladder_teach.trace.log import EDIT_SIZE, MOMENT_SIZE, NOTHING, Kind
from ladder_teach.trace.model import Trace
from ladder_teach.trace.narration import constants, templates
from ladder_teach.trace.notation import written
from ladder_teach.trace.recorder import record
from ladder_teach.trace.run import Run
from ladder_teach.views.stepper.state_space import StateSpace
from ladder_teach.wrapping import is_budgeted

_MOST_GHOSTS, _MOST_LADDERS = 400, 200


def run_data(
    trace: Trace, most_steps: int | None, space: StateSpace
) -> tuple[dict[str, Any], list["array[int]"]]:
    """Return a run's facts and its tables, cut after `most_steps` if that is given."""
    run, gaps = trace.run, constants(trace)
    log, call, notice = run.log, run.call, run.notice
    moments, last = log.moments, log.moment(log.moment_count - 1)
    if most_steps is not None and run.step_count > most_steps:
        end = log.step_starts[most_steps]
        last = log.moment(end - 1)
        moments = moments[: end * MOMENT_SIZE] + array("i", last._replace(kind=Kind.END))
        notice = f"This page is cut at step {most_steps:,} of {run.step_count:,}."
        gaps["ending"] = f"{notice} The whole run ended like this. {gaps['ending']}"
    elif not trace.problem:  # A stopped run says this itself.
        notice = unlisted_goal(call.goal, call.given) or notice
    parents, words = log.parents[: last.nodes], log.words[: last.nodes]
    ghosts = _add_pruned_branches(run, parents, words)
    start = NOTHING if call.start is None else log.states.number(call.start)
    if most_steps is not None:  # This is for a page, where there is no call to change.
        gaps["ending"] = without_budget(gaps["ending"])
    gaps = {name: space.reworded(text) for name, text in gaps.items()}
    ladders = list(map(log.states.numbers, run.ladders[:_MOST_LADDERS]))
    facts = {
        "holder": run.holder.name,
        "rule": run.holder.rule,
        "frontIsLeft": run.holder.front_is_left,
        "followed": run.followed,
        "noun": run.noun,
        "entryNoun": run.entry_noun,
        "newestFirst": log.newest_first is not False,
        "holdsPaths": log.holds_paths,
        "start": start,
        "isOurs": is_budgeted(call.function),
        "scoreIsDepth": run.scores_are_depths,
        "limit": call.arguments.get("limit") if is_budgeted(call.function) else None,
        "conventions": trace.conventions,
        "labels": list(map(space.label, log.states.values)),
        "written": list(map(space.written, log.states.values)),
        "odd": [node for node in log.oddities if node < last.nodes],
        "entries": {node: log.outline(node) for node in log.entries if node < last.nodes},
        "scores": {
            node: [None if part is None else written(part) for part in score]
            for node, score in log.scores.items()
            if node < last.nodes
        },
        "dropped": {node: at for node, at in log.dropped.items() if node < last.nodes},
        "texts": log.texts.values,
        "notes": {node: text for node, text in log.notes.items() if node < last.nodes},
        "neighbors": log.neighbors,
        "visitedName": run.visited_name,
        "marksAreBestCosts": REPEATS["cheaper"] in trace.conventions,
        "ladders": ladders,
        "kinds": [kind.name for kind in Kind],
        "templates": templates(run),
        "constants": gaps,
        "notice": notice,
        "source": [row.text for row in run.listing.rows],
        "helperRows": [row.is_helper for row in run.listing.rows],
        "ghosts": ghosts,
        "summary": {
            "outcome": trace.outcome,
            "ladderSteps": min(map(len, run.ladders)) - 1 if run.ladders else None,
            "steps": run.step_count if run.followed else None,
            "mostWaiting": trace.most_waiting if run.followed else None,
        },
    }
    edits, marks = log.edits[: last.edits * EDIT_SIZE], log.marks[: last.marks]
    return facts, [parents, words, moments, edits, marks]


def _add_pruned_branches(run: Run, parents: "array[int]", words: "array[int]") -> dict[int, int]:
    """Hang under each pruned call the calls that a real run of all_ladders makes there.

    Return, for each such ghost node, the pruned node that saved it. Large trees get none.
    """
    log, call = run.log, run.call
    if call.function is not shortest_ladders or len(parents) > _MOST_GHOSTS:
        return {}
    unpruned = record(all_ladders, call.start, call.goal, call.world, budget=1_000_000)
    if unpruned.problem or len(unpruned.steps) > _MOST_GHOSTS:
        return {}
    routes = [tuple(step.path) for step in unpruned.steps]
    ghosts = {}
    for moment in run.moments():
        if moment.kind == Kind.PRUNED:
            nodes = {tuple(log.path(moment.node)): moment.node}
            for route in routes:
                if (parent := nodes.get(route[1:], NOTHING)) != NOTHING:
                    nodes[route], ghosts[len(parents)] = len(parents), moment.node
                    parents.append(parent)
                    words.append(log.states.number(route[0]))
    return ghosts
