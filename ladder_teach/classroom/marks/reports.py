"""What marking found, as plain data. The pages need nothing else: no TOML file, and no seed."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct, json, structs

from ladder_teach.classroom.assign.assignment import Assignment
from ladder_teach.classroom.intake.reading_notebooks import Notebook
from ladder_teach.classroom.intake.recognition import is_outdated
from ladder_teach.classroom.intake.written_answers import written_answer
from ladder_teach.classroom.sandbox.results import Answer, Result
from ladder_teach.grading.questions.question import Task


class Asked(Struct, frozen=True):
    """A question. Only a written one has its `prompt` and its `model` answer here."""

    name: str
    title: str
    points: float
    is_written: bool = False
    prompt: str = ""
    model: str = ""
    version: str = ""  # Changes with those two.


class Edition(Struct, frozen=True):
    """The questions that a submission is marked out of."""

    title: str
    questions: tuple[Asked, ...] = ()

    @property
    def possible(self) -> float:
        return sum(question.points for question in self.questions)


class Outcome(Struct, omit_defaults=True):
    """How one answer did. `points` is None where a person must give them."""

    points: float | None = None
    status: str = "unjudged"  # Or passed, wrong or unanswered.
    title: str = ""
    mistake: str = ""
    example_size: int = 0  # The length of its counterexample, if it has one.
    doubt: str = ""  # Why the grader should look at it.
    otherwise: float | None = None  # What it would earn but for that.
    remark: str = ""


class Report(Struct, omit_defaults=True):
    edition: str
    problem: str = ""  # Why it could not be marked.
    student_id: str = ""
    needs_id: bool = False  # Whether any question is drawn from it.
    is_blank: bool = False
    outcomes: dict[str, Outcome] = {}
    version: str = ""  # Changes with its details.


class Detail(Struct, omit_defaults=True):
    """What is shown about one answer. `html` is our own, with the student's text escaped."""

    prompt: str = ""
    written: str = ""
    html: str = ""
    text: str = ""
    suspect: str = ""  # A line of the code that the feedback speaks of.
    cause: str = ""
    shares: Sequence[str] = ()
    code: Sequence[tuple[str, int, str]] = ()  # The cell, the first line's number and the lines.
    replay: tuple[str, int] | None = None
    right_answer: str = ""


class Details(Struct, omit_defaults=True):
    answers: dict[str, Detail] = {}
    failures: Sequence[str] = ()
    enclosure: tuple[str, str] | None = None  # A heading and a whole page, to show below.


def digest(value: object) -> str:
    return hashlib.sha256(json.encode(value)).hexdigest()[:16]


def edition_of(assignment: Assignment) -> Edition:
    questions = []
    for task in assignment.tasks:
        question, asked = task.question, Asked(task.name, task.question.title, task.points)
        if question.kind == "written":
            texts = question.prompt(), question.solution()
            asked = Asked(task.name, question.title, task.points, True, *texts, digest(texts))
        questions.append(asked)
    return Edition(assignment.title, tuple(questions))


def report_on(
    notebook: Notebook, assignment: Assignment, result: Result, edition: str
) -> tuple[Report, Details]:
    if result.problem:
        return Report(edition, result.problem), Details()
    outcomes, details = {}, {}
    for task in assignment.tasks:
        prompt = task.question.prompt(result.student_id)
        if answer := result.answers.get(task.name):
            outcomes[task.name] = _outcome(notebook, assignment, task, answer)
            details[task.name] = _detail(assignment, task, answer, prompt, result.student_id)
        else:
            text = written_answer(notebook, task)
            outcomes[task.name] = Outcome(status="unjudged" if text else "unanswered")
            details[task.name] = Detail(prompt, text)
    needs_id = any(task.question.drawn for task in assignment.tasks)
    is_blank = all(one.status == "unanswered" and not one.doubt for one in outcomes.values())
    found = Details(details, result.failures)
    report = Report(edition, "", result.student_id, needs_id, is_blank, outcomes, digest(found))
    return report, found


def _outcome(notebook: Notebook, assignment: Assignment, task: Task, answer: Answer) -> Outcome:
    name, verdict = task.name, answer.verdict
    outcome = Outcome(assignment.earned(task, verdict), "wrong", answer.final.title)
    if answer.is_forgiven:
        outcome.remark = f"{answer.cause} It was marked all the same"
    if verdict.passed:
        return structs.replace(outcome, status="passed")
    if verdict.held or answer.otherwise is not None:
        outcome.status = "unjudged"
    elif verdict.mistake == "unanswered":
        outcome.status = "unanswered"
    outcome.mistake = verdict.mistake or ""
    outcome.example_size = len(str(verdict.counterexample or ""))

    was_passed = name in notebook.shown_passed.split()
    has_hidden_cases = any(case.get("hidden") for case in task.question.table.get("cases", ()))
    if verdict.held:
        outcome.doubt = f"{name} needs marking by hand. {verdict.held.rstrip('.')}"
    elif answer.cause and not answer.is_forgiven:
        outcome.doubt = answer.cause
        if answer.otherwise is not None:
            outcome.otherwise = assignment.earned(task, answer.otherwise)
    elif verdict.constant:
        outcome.doubt = f"{name} earns nothing, because {verdict.constant}."
        outcome.otherwise = assignment.earned(task, replace(verdict, constant=""))
    elif is_outdated(notebook, assignment, task):
        told = f"the notebook was handed out before a correction to {name}"
        if was_passed:
            outcome.doubt = f"{told}, and its check of that time said Passed"
        else:
            outcome.remark = told
    elif was_passed and not has_hidden_cases:
        outcome.doubt = f"{name} fails in marking, although the notebook's saved output says Passed"
    return outcome


def _detail(assignment: Assignment, task: Task, answer: Answer, prompt: str, who: str) -> Detail:
    verdict = answer.final
    shows_answer = task.question.kind == "trace" and who and not verdict.passed
    return Detail(
        prompt,
        html=verdict.to_html(opened=True),
        text=verdict.to_text(),
        suspect=f"{verdict.line} {verdict.code}",
        cause=answer.cause,
        shares=assignment.breakdown(task, verdict),
        code=[(part.cell, part.line, part.code[:20_000]) for part in answer.code],
        replay=answer.replay,
        right_answer=task.question.solution(who) if shows_answer else "",
    )
