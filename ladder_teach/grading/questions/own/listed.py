"""Questions whose right results the instructor lists: one value, or what each call returns."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isclose
from typing import Any, cast

from ladder_teach.grading.judge.protocol import Run, Unordered
from ladder_teach.grading.questions.cases import Case, Group
from ladder_teach.grading.questions.contracts import BLANK, Contract, Flaw
from ladder_teach.grading.questions.parameters import as_python
from ladder_teach.grading.questions.question import Question
from ladder_teach.grading.verdict import Verdict
from ladder_teach.trace.notation import written


@dataclass(frozen=True, kw_only=True)
class ListedCase(Case):
    """One entry of `cases`. Its values are JSON text, so that it can be hashed."""

    number: int
    args: tuple[str, ...]
    returns: str


@dataclass(frozen=True, kw_only=True)
class ListedCases(Contract):
    """Each case is a group of its own."""

    cases: tuple[ListedCase, ...]
    any_order: bool

    def fixed_cases(self) -> list[Case]:
        return list(self.cases)

    def further_cases(self, seed: str) -> list[Case]:
        return []

    def group(self, case: Case) -> Group:
        return cast(Group, f"case {cast(ListedCase, case).number}")

    @property
    def groups(self) -> list[Group]:
        return list(map(self.group, self.cases))

    def arguments(self, case: Case, kinds: Sequence[str] = ()) -> list[Any]:
        return [{"json": text} for text in cast(ListedCase, case).args]

    def wrong_result(self, case: Case, run: Run) -> Flaw | None:
        if not same(run.value, self.wanted(case), self.any_order):
            return Flaw("wrong", "It returns the wrong result.")
        return BLANK if run.report.blank else None

    def wanted(self, case: Case) -> Any:
        return json.loads(cast(ListedCase, case).returns)

    def leeway(self, case: Case) -> str:
        is_several = isinstance(wanted := self.wanted(case), list) and len(wanted) > 1
        return ", in any order" if self.any_order and is_several else ""


@dataclass(frozen=True, kw_only=True)
class ValueQuestion(Question):
    """Give one value, such as True or False. It has no check, which would give it away."""

    checked = False

    answer: Any = field(repr=False, hash=False)
    any_order: bool

    def solution(self, student_id: str = "") -> str:
        return f"{self.name} = {as_python(self.answer)}"

    def prompt(self, student_id: str = "") -> str:
        forms = {bool: "`True` or `False`", str: "text in quotes", list: "a list"}
        form = forms.get(type(self.answer), "a number")
        return f"{self.text.strip()}\n\nSet `{self.name}` to {form}. This has no check."

    def judge(self, value: object, student_id: str) -> Verdict:
        if same(_tidy(value), _tidy(self.answer), self.any_order):
            return Verdict(self.name, True)
        return Verdict(self.name, False, message=f"{written(value)} is not the answer.")


def same(got: Any, wanted: Any, any_order: bool = False) -> bool:
    """Compare a decoded value with one from TOML. Numbers may differ by rounding."""
    if isinstance(got, Unordered) and got.values is not None:
        table = dict(zip(map(str, got), got.values, strict=True))  # TOML's keys are all text.
        alike = isinstance(wanted, dict) and table.keys() == wanted.keys()
        return alike and all(same(table[key], wanted[key], any_order) for key in table)
    if isinstance(got, list) and isinstance(wanted, list):
        if len(got) != len(wanted):
            return False
        if any_order:
            return _pair_off(sorted(got, key=repr), sorted(wanted, key=repr))
        return not isinstance(got, Unordered) and all(map(same, got, wanted))
    if {type(got), type(wanted)} in ({float}, {float, int}):
        return isclose(got, wanted, abs_tol=1e-9)
    return bool(got == wanted)


def _pair_off(got: list[Any], wanted: list[Any]) -> bool:
    """Tell whether each item has a partner. Sorting alone would part 10 from 9.9999999999."""
    for item in got:
        partner = next((at for at, other in enumerate(wanted) if same(item, other)), None)
        if partner is None:
            return False
        del wanted[partner]
    return True


def _tidy(value: Any) -> Any:
    """Typed text is compared without its case or outer spaces, and "True" is True."""
    if isinstance(value, list) and getattr(value, "values", None) is None:
        return type(value)(map(_tidy, value))
    if not isinstance(value, str):
        return value
    text = value.strip().casefold()
    return {"true": True, "false": False}.get(text, text)
