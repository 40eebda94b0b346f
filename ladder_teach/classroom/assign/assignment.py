"""What is being marked: its questions, and the points that each verdict earns."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from ladder_teach.grading.credit import Credit
from ladder_teach.grading.handout import stored
from ladder_teach.grading.judge.adapters import CourseCode
from ladder_teach.grading.judge.protocol import Ask
from ladder_teach.grading.judge.ruling import Ruling, rule
from ladder_teach.grading.questions.bank import EXERCISES, QUESTIONS
from ladder_teach.grading.questions.question import Task
from ladder_teach.grading.verdict import Verdict


@cache
def derived(seed: str, purpose: str) -> str:
    """Students see some of these, so the hash is a slow one, against guesses at a short seed."""
    return hashlib.pbkdf2_hmac("sha256", seed.encode(), purpose.encode(), 100_000).hex()[:16]


@dataclass(frozen=True)
class Assignment:
    """An instructor's TOML file, or a shipped exercise."""

    title: str
    tasks: tuple[Task, ...]
    seed: str = field(default="", repr=False)
    visibility: str = "after_published"  # When Gradescope shows students their results.
    code: CourseCode = field(default=CourseCode(), repr=False)
    # What students' code may import or open, by its path from the working folder, with / in it.
    files: dict[str, bytes] = field(default_factory=dict, repr=False, hash=False)
    # Every file that the TOML file names, from which `read_assignment` can read it again.
    sources: dict[str, bytes] = field(default_factory=dict, repr=False, hash=False)
    derive: Callable[[str, str], str] = field(default=derived, repr=False)
    outdated: str = ""  # Why it can be marked, but not handed out again.
    draws_warning: str = ""  # For an instructor who sets questions that are drawn from the id.

    @property
    def possible(self) -> float:
        return sum(task.points for task in self.tasks)

    @property
    def written(self) -> tuple[Task, ...]:
        """The questions that a person marks. They have no verdict."""
        return tuple(task for task in self.tasks if task.question.kind == "written")

    @property
    def judged(self) -> tuple[Task, ...]:
        return tuple(task for task in self.tasks if task.question.kind != "written")

    @cached_property
    def fingerprint(self) -> str:
        """Stands for all that a verdict depends on. Points and wording are not among it."""
        tasks = [(task.name, task.strict, task.partial, task.shares) for task in self.judged]
        parts = [self.case_seed("marking"), tasks, self.stored(self.judged, True), self.files]
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def stored(self, tasks: Iterable[Task], secrets: bool = False) -> dict[str, Any]:
        return stored((task.question for task in tasks), self.code, secrets)

    def case_seed(self, purpose: str) -> str:
        """Return a seed that gives away neither the secret nor the one for another purpose."""
        return self.derive(self.seed, purpose)

    def rule(self, task: Task, ask: Ask, student_id: str) -> Ruling:
        """Decide the mark for one of the judged questions."""
        seed = self.case_seed("marking")
        ruling = rule(task.question, ask, student_id=student_id, strict=task.strict, seed=seed)
        return Credit.of(task).tally(ruling)

    def earned(self, task: Task, verdict: Verdict) -> float | None:
        """Return the points, or None if a person must decide them, as `verdict.held` explains."""
        return None if verdict.held else Credit.of(task).earned(task.points, verdict)

    def breakdown(self, task: Task, verdict: Verdict) -> list[str]:
        """Return sentences that account for any partial credit."""
        return Credit.of(task).breakdown(verdict)


def shipped(stem: str, names: Iterable[str] = ()) -> Assignment:
    """Return a lesson's exercise, or with `names` the edition of it that had those questions."""
    tasks = tuple(Task(QUESTIONS[name], QUESTIONS[name].points) for name in names)
    return Assignment(EXERCISES[stem].title, tasks or EXERCISES[stem].tasks)
