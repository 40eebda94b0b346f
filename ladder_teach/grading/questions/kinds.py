"""The kinds of question: write a function, repair one, work on paper, or answer in words."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pkgutil import resolve_name
from random import Random
from typing import Any, Self, cast

from ladder_teach.grading.questions.contracts import Contract
from ladder_teach.grading.questions.path_contracts import FindPath
from ladder_teach.grading.questions.pool import POOL, pool_links
from ladder_teach.grading.questions.question import WRITTEN_STARTER, OnPaper, Question
from ladder_teach.grading.questions.terms import Terms
from ladder_teach.grading.questions.traps import TRAPS
from ladder_teach.grading.verdict import Verdict

_NOT_JUDGED = "This is marked work, so the check does not say whether your answer is right."


@dataclass(frozen=True, kw_only=True)
class FunctionQuestion(Question):
    """Write a function."""

    terms: Terms

    @property
    def contract(self) -> Contract:
        return self.terms.contract

    def for_student(self, student_id: str) -> Terms:
        return self.terms

    def starter(self) -> str:
        todo = "Paste your search over this one, then mend it." if self.drawn else "Your code here."
        heading = f"def {self.name}({self.terms.signature.text}):"
        return f"{heading}\n    raise NotImplementedError  # {todo}"


@dataclass(frozen=True, kw_only=True)
class RepairQuestion(FunctionQuestion):
    """Mend a search. The id draws its one mistake, and the word to keep off, which is $word."""

    drawn = True

    # Each is a mistake's name, some text in the solution, and what stands in its place.
    slips: tuple[tuple[str, str, str], ...]

    def banned(self, student_id: str) -> str:
        in_traps = {word for case in TRAPS for word in case.words}
        links = pool_links()
        choices = [word for word in POOL if word not in in_traps and len(links[word]) > 3]
        return Random(self.draw_key(student_id)).choice(choices)

    def for_student(self, student_id: str) -> Terms:
        return Terms.of(replace(cast(FindPath, self.contract), banned=self.banned(student_id)))

    def solution(self, student_id: str = "") -> str:
        return super().solution().replace("$word", self.banned(student_id))

    def broken(self, student_id: str) -> str:
        """Return the code that has this student's mistake."""
        _, right, wrong = Random(f"slip {self.draw_key(student_id)}").choice(self.slips)
        return self.solution(student_id).replace(right, wrong)

    def own_part(self, student_id: str) -> str:
        banned, code = self.banned(student_id), self.broken(student_id)
        return f"Your search must never step on **{banned}**.\n\n```python\n{code}\n```"


@dataclass(frozen=True, kw_only=True)
class PaperQuestion(Question):
    """Trace a search or construct an example by hand, on what the id draws."""

    drawn = True

    draw: str  # A function in `paper`, as in "costs.dijkstra_order".

    def for_student(self, student_id: str) -> OnPaper:
        return _drawn(self.draw, self.draw_key(student_id))

    def as_marked_work(self) -> Self:
        return replace(self, form_only=True)

    def judge(self, value: object, student_id: str) -> Verdict:
        drawn = self.for_student(student_id)
        if misshapen := drawn.misshapen(value):
            return Verdict(self.name, False, message=misshapen)
        if self.form_only:
            return Verdict(self.name, True, message=_NOT_JUDGED, form_only=True)
        return drawn.judge(self.name, value)

    def solution(self, student_id: str = "") -> str:
        answer = self.for_student(student_id).answer
        plain = sorted(answer) if isinstance(answer, set) else answer
        return f"{self.name} = {plain!r}".replace("'", '"')

    def own_part(self, student_id: str) -> str:
        return self.for_student(student_id).statement()


@dataclass(frozen=True, kw_only=True)
class WrittenQuestion(Question):
    """Answer in words, for a person to mark."""

    checked = False

    def starter(self) -> str:
        return WRITTEN_STARTER


def attribute(name: str) -> Any:
    """Return what a bank file names, by its path from this package."""
    return resolve_name(f"{__package__}.{name}")


@lru_cache(maxsize=256)
def _drawn(draw: str, key: str) -> OnPaper:
    return cast(OnPaper, attribute(f"paper.{draw}")(Random(key)))
