"""Find the first step at which a wrong search parts from a right one."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product
from typing import Any, NamedTuple

from ladder_teach.grading.feedback.copies import Copy, is_small
from ladder_teach.grading.feedback.replay import MOST_STEPS, MOST_WORDS
from ladder_teach.grading.judge.encoding import printable
from ladder_teach.grading.judge.protocol import expect, read_plain, read_text
from ladder_teach.grading.judge.subject import Trial
from ladder_teach.grading.questions.cases import Case
from ladder_teach.grading.questions.contracts import Contract
from ladder_teach.grading.questions.list_contracts import ListLadders
from ladder_teach.grading.questions.path_contracts import FindPath
from ladder_teach.grading.verdict import Passage
from ladder_teach.trace.notation import written

_MOST_SHOWN = 8
_Path = tuple[str, ...]


class Step(NamedTuple):
    taken: str  # The entry, as the search held it.
    waiting: list[str]  # The frontier as the step ended. In a recursion, the calls as it began.
    path: list[Any] = []  # The entry's path, newest first, if the search holds its paths.
    removed: bool = True


class Steps(NamedTuple):
    """The start of a run. It has no steps if the recorder could not follow it."""

    steps: Sequence[Step] = ()
    complete: bool = False  # It ended by itself, with the last of these.
    recursive: bool = False


def recording(contract: Contract, case: Case) -> dict[str, str | None] | None:
    """Return the start and the goal to record a case with, or None if this is no search."""
    is_search = isinstance(contract, FindPath | ListLadders) or contract.takes("neighbors")
    if not (is_search and contract.takes("start") and case.words and is_small(case)):
        return None
    # Every case has a goal, but an answer has one only if it is told of that one alone.
    is_told = any(map(contract.takes, ("goal", "goals", "is_goal"))) and len(case.goals) == 1
    return {"start": case.start, "goal": case.goal if is_told else None}


def steps_of(copy: Copy, trial: Trial) -> Steps:
    ends = recording(copy.subject.contract, trial.case)
    if not ends or trial.run.stopped == "memory":
        return Steps()
    seen = copy.do("watch", [trial.case], **ends)
    steps = [
        Step(
            read_text(step, "taken"),
            [printable(expect(entry, str)) for entry in expect(step["waiting"], list)],
            expect(read_plain(step["path"]), list),
            bool(step["removed"]),
        )
        for step in expect(seen["steps"], list)
    ]
    return Steps(steps, bool(seen.get("complete")), bool(seen.get("recursive")))


def first_parting(
    copy: Copy, example: Trial, own: Steps, edits: Sequence[int]
) -> tuple[int, Passage] | None:
    """Compare with the right run that agrees for longest, so that no matter of style is blamed.

    The right runs are those of the lesson's search, and of the answer with each edit that passes.
    """
    contract = copy.subject.contract
    if not own.steps or not getattr(contract, "order", ""):
        return None
    rights = [steps_of(copy._replace(edit=edit), example) for edit in edits]
    is_like_the_lesson = own.steps[0].taken == written([example.case.start]) and not own.recursive
    if (
        not edits
        and is_like_the_lesson
        and not contract.once
        and copy.subject.terms.follows_lessons
    ):
        rights = list(_lessons_runs(contract, example.case))
    rights = [right for right in rights if right.steps and right.recursive == own.recursive]
    right = max(rights, key=lambda right: _agreement(own, right), default=None)
    if not right:
        return None
    at = _agreement(own, right)
    # A step that was cut short shows nothing, and nor does the lack of one that went unrecorded.
    if at == MOST_STEPS or any(
        not run.complete and at >= len(run.steps) - 1 for run in (own, right)
    ):
        return None
    unit = "Call" if own.recursive else "Step"
    text = f"{unit} {at + 1} is the first at which your search parts from a right one."
    # A search that has ended may have thrown away what it seems to hold.
    has_frontier = 0 < at < len(own.steps) and not own.recursive
    rows = [("Both begin with", _listed(own.steps[at - 1].waiting))] if has_frontier else []
    rows += [("Yours", _told(own, at)), ("A right one", _told(right, at))]
    return at + 1, Passage(text, rows=tuple(rows))


def _agreement(own: Steps, right: Steps) -> int:
    """Count the steps in common. Runs that differ only in what they leave behind never part."""
    one, other = ([step[:2] for step in run.steps] for run in (own, right))
    if one[:-1] == other[:-1] and one[-1][0] == other[-1][0] and own.complete and right.complete:
        return MOST_STEPS
    return next(
        (at for at in range(MOST_STEPS) if one[at : at + 1] != other[at : at + 1]), MOST_STEPS
    )


def _told(run: Steps, at: int) -> str:
    if at >= len(run.steps):
        return "has ended"
    step = run.steps[at]
    if run.recursive:
        return f"makes a call for {step.taken}\nand its open calls are {_listed(step.waiting)}"
    ending = ", as it ends" if run.complete and at == len(run.steps) - 1 else ""
    # That shows which end of the frontier is its front, or its top.
    if step.waiting[1:] and run.steps[at + 1 :] and run.steps[at + 1].taken in step.waiting:
        ending = f",\nof which it takes {run.steps[at + 1].taken} next"
    return f"takes {step.taken}\nand then holds {_listed(step.waiting)}{ending}"


def _listed(entries: list[str]) -> str:
    return (
        "[" + ", ".join([*entries[:_MOST_SHOWN], *(["…"] if entries[_MOST_SHOWN:] else [])]) + "]"
    )


def _lessons_runs(contract: Contract, case: Case) -> Iterator[Steps]:
    """Yield the lesson's search, in each common style that the question accepts."""
    is_free = isinstance(contract, FindPath)
    rules = ("path", "added", "taken", "none") if is_free else ("path",)
    for rule, siblings in product(rules, (1, -1) if is_free else (1,)):
        steps = list(islice(_lessons_steps(contract, case, rule, siblings), MOST_STEPS))
        for along, across in product((1, -1), repeat=2):  # A list may be kept either way round.
            write = cache(lambda path, along=along: written(list(path[::along]), MOST_WORDS))
            told = [Step(write(path), [*map(write, rest)][::across]) for path, rest in steps]
            yield Steps(told, len(steps) < MOST_STEPS)


def _lessons_steps(
    contract: Contract, case: Case, rule: str, siblings: int
) -> Iterator[tuple[_Path, list[_Path]]]:
    """Yield each path that is taken, and those that wait afterwards. `rule` bars the repeats."""
    frontier: list[_Path] = [(case.start,)]
    added, taken = {case.start}, set[str]()
    while frontier:
        path, *frontier = frontier
        if contract.takes("goal") and path[0] == case.goal:
            yield path, frontier
            return
        if rule == "path" or path[0] not in taken:
            taken.add(path[0])
            barred = {"path": set(path), "added": added, "taken": taken}.get(rule, set())
            words = [word for word in case.links[path[0]] if word not in {*barred, *case.banned}]
            added.update(words)
            longer = [(word, *path) for word in words[::siblings]]
            is_queue = getattr(contract, "order", "") == "breadth"
            frontier = frontier + longer if is_queue else longer + frontier
        yield path, frontier
