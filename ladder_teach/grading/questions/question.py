"""What every question has, whatever its kind, and a question as it is set."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from ladder_teach.grading.questions.terms import Terms
from ladder_teach.grading.verdict import Verdict

ID_VARIABLE = "STUDENT_ID"
NOTEBOOK_FORMAT = 2
WRITTEN_STARTER = "*Double-click here, and write your answer in place of this line.*"
_MARKED = "marked-"


class OnPaper(Protocol):
    """One student's version of a question whose answer is a value, and not a function."""

    @property
    def answer(self) -> object:
        """An answer that passes."""

    def statement(self) -> str:
        """Return the student's own part of the question, in Markdown."""

    def misshapen(self, value: object) -> str:
        """Say what is wrong with the value's form, from what the question states and no more."""

    def judge(self, name: str, value: Any) -> Verdict:
        """Judge a value whose form is right."""


@dataclass(frozen=True, kw_only=True)
class Question:
    """A question. Its answer is whatever the notebook calls `name`."""

    drawn: ClassVar[bool] = False  # Whether it depends on the student's id.
    checked: ClassVar[bool] = True  # Whether the notebook has a check for it.

    name: str
    kind: str
    title: str
    points: float
    text: str
    code: str = field(default="", repr=False)  # A solution.
    hints: tuple[str, ...] = ()  # In Markdown, from a nudge to an outline.
    pasteable: bool = False  # A function that some lesson prints is a right answer.
    salt: str = ""  # Public text that makes an id draw another question.
    form_only: bool = False  # It is marked work, so its check must not say what is right.
    # How an instructor declared it. This is empty for a question of the bank's.
    table: dict[str, Any] = field(default_factory=dict, repr=False, hash=False)

    def salted(self, salt: str) -> Self:
        """Return the same question, drawn afresh for each salt. "" gives the plain draw."""
        if salt.startswith(_MARKED):
            return self.salted(salt.removeprefix(_MARKED)[::-1]).as_marked_work()
        return replace(self, salt=salt) if self.drawn else self

    def as_marked_work(self) -> Self:
        """Return the question as a handout checks it."""
        return self

    def for_student(self, student_id: str) -> Terms | OnPaper | None:
        """Return the terms that this student's function must keep, or what the id draws."""
        return None

    def judge(self, value: object, student_id: str) -> Verdict:
        """Judge an answer that is not a function."""
        raise NotImplementedError

    def starter(self) -> str:
        """Return what the answer cell holds at first."""
        return f"{self.name} = ...  # Put your answer in place of the dots."

    def solution(self, student_id: str = "") -> str:
        """Return code that answers the question for this student."""
        return self.code.strip()

    def own_part(self, student_id: str) -> str:
        """Return the part that is drawn from the id, in Markdown."""
        return ""

    def prompt(self, student_id: str = "") -> str:
        """Return the question in Markdown, with the student's own part if there is an id."""
        own = self.own_part(student_id) if clean_id(student_id) else ""
        return f"{self.text.strip()}\n\n{own}".strip()

    def folded_hints(self) -> str:
        """Return Markdown with each hint folded inside the one before, to open one at a time."""
        folds = (
            f"<details><summary>Hint {number} of {len(self.hints)}</summary>\n\n{hint.strip()}\n\n"
            for number, hint in enumerate(self.hints, 1)
        )
        return "".join(folds) + "</details>" * len(self.hints)

    def draw_key(self, student_id: str) -> str:
        """Return the text that seeds a draw. A clean id has no line break, so no two keys meet."""
        key = f"{self.name} {clean_id(student_id)}"
        return f"{key}\n{self.salt}" if self.salt else key

    @property
    def typed_salt(self) -> str:
        """The salt as a notebook's cells give it, from which `salted` makes this question again."""
        # Being part of the salt, the restriction cannot be deleted without changing the draw.
        return _MARKED + self.salt[::-1] if self.form_only else self.salt


class Task(NamedTuple):
    """A question as it is set."""

    question: Question
    points: float
    strict: bool = False
    partial: bool = False  # Whether it gives partial credit.
    shares: tuple[tuple[str, float], ...] = ()  # The instructor's percentages, if not the usual.

    @property
    def name(self) -> str:
        return self.question.name


def clean_id(value: object) -> str:
    """Return an id without its case or outer spaces, or "" if `value` cannot be one."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        return ""
    return "".join(filter(str.isprintable, str(value)[:200])).strip().casefold()
