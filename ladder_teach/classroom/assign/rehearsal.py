"""Try an assignment before any student does, so that its mistakes reach the instructor."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FunctionType
from typing import Any

from ladder_teach.classroom.assign.assignment import Assignment
from ladder_teach.errors import BadInput
from ladder_teach.grading.feedback.written_calls import call_text
from ladder_teach.grading.handout import Handout, packed
from ladder_teach.grading.judge.adapters import error_text, load_helpers
from ladder_teach.grading.judge.observe import observe
from ladder_teach.grading.judge.subject import Subject
from ladder_teach.grading.questions.contracts import cases_of
from ladder_teach.grading.questions.kinds import FunctionQuestion
from ladder_teach.grading.questions.path_contracts import FindPath
from ladder_teach.grading.questions.question import Task
from ladder_teach.grading.questions.traps import LINE
from ladder_teach.support.guard import Guard

_SHORTEST_SECRET = 6  # A shorter seed may be in some code by chance.
_EXAMPLE = "replace this with"  # As the manual's seeds begin.
_SETUP = "from collections import deque\nfrom ladder_teach import CUTOFF, hamming"


def rehearse(assignment: Assignment, file: Path) -> list[str]:
    """Raise BadInput for a mistake in the assignment that `file` holds, and return warnings."""
    try:
        if assignment.outdated:
            raise BadInput(assignment.outdated)
        with _students_folder(assignment, file.parent.resolve()):
            return [*_secrets(assignment), *_trials(assignment)]
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None


def _secrets(assignment: Assignment) -> Iterator[str]:
    seed = assignment.seed
    if len(seed) < _SHORTEST_SECRET or _EXAMPLE in seed:
        yield "Students could guess this seed. Before you hand the work out, choose a long secret."
    if assignment.draws_warning and any(task.question.drawn for task in assignment.tasks):
        yield assignment.draws_warning
    for name, data in assignment.sources.items():
        if len(seed) >= _SHORTEST_SECRET and seed.encode() in data:
            raise BadInput(f"{name} holds the seed, but students can read that file.")
        for task in assignment.tasks:
            if re.search(rb"^def %b\(" % task.name.encode(), data, re.MULTILINE):
                yield f"{name} defines {task.name}, and students can read it. Is that a solution?"


@contextmanager
def _students_folder(assignment: Assignment, instructors: Path) -> Iterator[None]:
    """A student's notebook has the listed files beside it, and no other of the instructor's."""
    path = sys.path
    sys.path = [place for place in path if place and Path(place).resolve() != instructors]
    load_helpers.cache_clear()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        try:
            Handout(assignment.stored([]) | packed(assignment.files))
            yield
        finally:
            sys.path = path
            load_helpers.cache_clear()
            for name in assignment.files:  # Another assignment may have a module of this name.
                sys.modules.pop(name.removesuffix(".py").replace("/", "."), None)


def _trials(assignment: Assignment) -> Iterator[str]:
    own = [task for task in assignment.judged if task.question.table and task.question.checked]
    notebook: dict[str, Any] = {"__name__": "__main__"}
    exec(_SETUP, notebook)
    _run("The given file", partial(exec, assignment.code.given, notebook))
    _run("The helpers file", partial(load_helpers, *assignment.code.for_adapters()))
    for task in own:
        _run(f"The starter of {task.name}", partial(exec, task.question.starter(), notebook))
    for task in own:
        _run(f"The solution to {task.name}", partial(exec, task.question.solution(), notebook))
    for task in own:
        has_adapter = "adapter" in task.question.table
        if task.question.solution():
            _try_solution(assignment, task, notebook)
        elif has_adapter:
            yield _try_adapter(assignment, task, notebook)
        if has_adapter:
            yield from _unkept_promises(task, notebook)
        if len({repr(case["returns"]) for case in task.question.table.get("cases", ())}) == 1:
            yield f"Every case of {task.name} returns the same thing, so wrong answers would pass."


def _try_solution(assignment: Assignment, task: Task, notebook: dict[str, Any]) -> None:
    verdict = assignment.rule(task, partial(observe, notebook), "").explained()
    if not verdict.passed:
        raise BadInput(
            f"Your own solution to {task.name} does not pass, so there is a mistake in it, in an "
            f"adapter, or in a setting such as order or no_path.\n{verdict.to_text()}"
        )


def _try_adapter(assignment: Assignment, task: Task, notebook: dict[str, Any]) -> str:
    """With no solution, try a stand-in that first only raises, then returns a path's steps."""
    the_adapter = f"The adapter {task.question.table['adapter']}"
    steps: list[str] = []

    def stand_in(*arguments: object, **named: object) -> list[str]:
        if not steps:
            raise NotImplementedError(len(arguments) + len(named))
        return list(steps)

    subject = _answered_by(stand_in, task, notebook)
    terms = subject.terms
    trials = subject.trials(cases_of(terms.contract, assignment.case_seed("marking")))
    for case, run, fault, _ in trials:
        call = call_text(subject, case)
        if run.report.failure:
            raise BadInput(f"{the_adapter} fails with {run.report.failure}. The call was {call}")
        if run.library:
            raise BadInput(f"{the_adapter} calls ladder_teach's {run.library}, as no answer may.")
        if fault and not run.error:
            raise BadInput(f"{the_adapter} goes wrong without calling the answer, for {call}")
    if not any(trial.run.error for trial in trials):
        raise BadInput(f"{the_adapter} never uses the answer, which is its first argument.")
    note = f"{the_adapter} has not been tried on a right answer. Give {task.name} a solution."
    if not isinstance(terms.contract, FindPath):
        return note
    steps += (ladder := LINE.ladders[0])[1:]
    run = subject.trials([terms.contract.plain(LINE)])[0].own
    if run.value == ladder:
        raise BadInput(f"{the_adapter} must return its path goal first. Return path[::-1].")
    failure = run.report.failure
    return (
        f"{note} On the result {run.report.returned}, it fails with {failure}." if failure else note
    )


def _unkept_promises(task: Task, notebook: dict[str, Any]) -> Iterator[str]:
    """An answer that uses `problem.moves` fails if there is none, though the text tells it to."""
    given: list[object] = []

    def stand_in(*arguments: object, **named: object) -> None:
        given[:] = arguments
        raise NotImplementedError

    subject = _answered_by(stand_in, task, notebook)
    subject.trials(cases_of(subject.contract)[:1])
    for name, argument in zip(subject.terms.signature.names, given, strict=False):
        for member in dict.fromkeys(re.findall(rf"\b{name}\.(\w+)", task.question.text)):
            if not hasattr(argument, member):
                yield f"The text of {task.name} has {name}.{member}, but the adapter gives none."


def _answered_by(stand_in: Callable[..., object], task: Task, notebook: dict[str, Any]) -> Subject:
    assert isinstance(task.question, FunctionQuestion)
    # An adapter may look in the answer's globals for what the notebook defines.
    answer = FunctionType(stand_in.__code__, notebook, closure=stand_in.__closure__)
    return Subject(task.name, task.question.terms, partial(observe, {task.name: answer}))


def _run(what: str, call: Callable[[], object]) -> None:
    ending = Guard(seconds=5, lines=2_000_000).run(call)
    if ending.stopped:
        raise BadInput(f"{what} runs for too long. It should only define things.")
    if error := ending.error:
        is_missing = isinstance(error, OSError | ImportError)
        advice = " Students will have only the files that you list in files." if is_missing else ""
        raise BadInput(f"{what} fails with {error_text(error)}.{advice}")
