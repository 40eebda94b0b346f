"""Say what went wrong with a run, or what could not be told about it, and what to do next."""

from ladder_teach.errors import BadInput, SearchTooLong
from ladder_teach.support.advice import more_budget
from ladder_teach.support.guard import Ending
from ladder_teach.support.phrases import plural
from ladder_teach.trace.notation import written
from ladder_teach.trace.reading.account import is_called, walks_in
from ladder_teach.trace.reading.given import Given
from ladder_teach.trace.reading.parts import parts_of
from ladder_teach.trace.run import Run
from ladder_teach.trace.story import NOT_FOLLOWED, Story
from ladder_teach.trace.tape import Tape
from ladder_teach.wrapping import is_budgeted

_MOST_CANDIDATES, _MANY_STEPS = 6, 100


def notice_for(story: Story, tape: Tape, given: Given) -> str:
    if story.holder.name == "none":
        return why_unfollowed(tape, given)
    if story.lacks_routes == "unseen":
        return "No routes are drawn, since the run does not show which state led to which."
    if story.lacks_routes:
        return (
            "No routes are drawn. The one that was returned is not the one by which its last "
            "state joined the frontier, so look at where each state's parent is written."
        )
    if len(story.parts) > 1:
        return (
            "The recorder could not tell which part of an entry is its state, so it shows whole "
            f"entries. Name it with record(..., state=...), from: {_listed(story.parts)}."
        )
    if story.goal is None and story.verdict != "found" and not given.has_no_goal:
        return "This run does not show its goal. If it has one, name it: record(..., goal=...)."
    return ""


def why_unfollowed(tape: Tape, given: Given) -> str:
    notice = NOT_FOLLOWED
    if tape.unread:
        return (
            f"{notice} Python has kept no source for {tape.unread[0]}, or its file has changed. "
            "Define it in a file or a notebook cell, and run that again."
        )
    walks = sorted(walks_in(tape), key=lambda walk: (not walk.goes_on, -len(walk.steps)))
    names = [
        walk.name for walk in walks if walk.style != "looks" and (walk.links or len(walk.steps) > 2)
    ]
    if given.frontier and not any(is_called(walk.name, given.frontier) for walk in walks):
        notice += f' No entries were taken from anything called "{given.frontier}".'
    elif given.frontier or given.state is not None:
        walk = next((w for w in walks if is_called(w.name, given.frontier or w.name)), None)
        parts = list(parts_of(walk.entries[walk.first])) if walk else []
        if parts:
            return f"{notice} Name the state with record(..., state=...), from: {_listed(parts)}."
    if names:
        names = [name.removeprefix("self.").partition(".")[0] for name in names]
        return f"{notice} Name it with record(..., frontier=...), from: {_listed(names)}."
    return notice


def _listed(candidates: list[str]) -> str:
    return ", ".join(map(written, list(dict.fromkeys(candidates))[:_MOST_CANDIDATES]))


def problem_with(run: Run, ending: Ending, budget: float) -> str:
    name, noun, is_ours = run.call.name, run.noun, is_budgeted(run.call.function)
    if isinstance(ending.error, SearchTooLong) or (is_ours and isinstance(ending.error, BadInput)):
        return str(ending.error)
    if isinstance(ending.error, RecursionError):
        return (
            f"{name} made more calls inside calls than Python can hold. Step back and look for a "
            f"{noun} that repeats on the path, or for a call that gets no nearer to a base case."
        )
    if ending.error:
        what = f"{type(ending.error).__name__}: {ending.error}"[:300].rstrip(".: ")
        return f"{name} crashed with {what}. Step back to see what led to it."
    if not ending.stopped:
        return ""
    after = f" after {plural(run.step_count, 'step')}" if run.followed else ""
    if ending.stopped == "size":
        return (
            f"{name} was stopped{after}, because its states kept doubling in size. Step back to "
            "see them grow, and put a bound on how large a state may be."
        )
    why = {"memory": "its lists kept growing", "waiting": "it waited on an empty Queue"}
    look = "Step back and look" if run.step_count else "Look"
    problem = (
        f"{name} was stopped{after}, because {why.get(ending.stopped, 'it was taking too long')}. "
        f"{look} for a {noun} that repeats on a path, or a loop that changes nothing."
    )
    if ending.stopped == "time" and _may_finish(run):
        return f"{problem} {more_budget(budget)}"
    return problem


def _may_finish(run: Run) -> bool:
    """More time helps only a run that was still moving, and was not going round in a circle."""
    if run.step_count < _MANY_STEPS:
        return False
    nodes = [next(run.moments(step)).node for step in range(run.step_count)[-20:]]
    paths = [[run.log.words[each] for each in run.log.lineage(node)] for node in nodes]
    return len(set(nodes)) == len(nodes) and all(len(set(path)) == len(path) for path in paths)
