"""The contracts of the questions that have one right result, which their own solution computes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any

from ladder_teach.grading.judge.calling import build_argument
from ladder_teach.grading.judge.protocol import Run, Unordered
from ladder_teach.grading.questions import traps
from ladder_teach.grading.questions.cases import Case, Group
from ladder_teach.grading.questions.contracts import Flaw, first_difference
from ladder_teach.grading.questions.list_contracts import ListEach
from ladder_teach.grading.questions.parameters import Measure, fare
from ladder_teach.support.phrases import plural
from ladder_teach.trace.notation import written

_LONGEST_RESULT = 2000  # Characters. The judge reads only so much of a result.


@dataclass(frozen=True, kw_only=True)
class Computed(ListEach):
    """Return what the solution does."""

    code: str  # The solution. The last function that it defines is the answer.
    result: str  # "number", "word", "list", or "set" for a list in any order.
    meaning: str  # What the result is, to follow "should be". For a set, what each member is.
    if_doubled: str = ""  # A question for the student whose number is twice the right one.
    order: str = ""  # "breadth" or "depth", where the result tells of that search's every step.
    crowded: bool = False  # It must also manage where there are too many paths to try.

    def fixed_cases(self) -> list[Case]:
        crowds = [replace(case, limit=2) for case in traps.CROWDS if self.crowded]
        return self._worth_trying(super().fixed_cases() + crowds)

    def further_cases(self, seed: str) -> list[Case]:
        return self._worth_trying(super().further_cases(seed))

    def _worth_trying(self, cases: list[Case]) -> list[Case]:
        different = {repr(self.arguments(case)): case for case in cases}.values()
        return [case for case in different if len(str(self.wanted(case))) < _LONGEST_RESULT]

    def group(self, case: Case) -> Group:
        if self.takes("goal"):
            return super().group(case)
        if self.parameters == "words":
            return Group.EDGES if any(case.links.values()) else Group.NO_EDGES
        return Group.NEIGHBORS if case.links[case.start] else Group.NO_NEIGHBORS

    def wanted(self, case: Case) -> Any:
        result = _solution(self.code)(*map(build_argument, self.arguments(case)))
        return sorted(result) if self.result == "set" else result

    def wrong_result(self, case: Case, run: Run) -> Flaw | None:
        flaw = super().wrong_result(case, run) if self.result == "set" else self._differs(case, run)
        return flaw or self.asks_again(run, "asks-again")

    def _differs(self, case: Case, run: Run) -> Flaw | None:
        got, wanted = run.value, self.wanted(case)
        types = {"number": (int, float), "word": (str,), "list": (list,)}[self.result]
        if type(got) not in types:
            ordered = " A set has no order." if isinstance(got, Unordered) else ""
            return Flaw("shape", f"The result should be a {self.result}.{ordered}")
        if got == wanted:
            return None
        message = f"The result should be {self.meaning}."
        if self.if_doubled and got == 2 * wanted:
            message += f" It is twice that. {self.if_doubled}"
        if self.result == "list":
            same = first_difference(got, wanted)
            if same == len(got):
                message += f" The list has {plural(same, 'item')}, and should have {len(wanted)}."
            else:
                message += f" The list first goes wrong at item {same + 1}."
        return Flaw("differs", message)

    def wrong_item(self, case: Case, item: object) -> Flaw:
        if self.takes("words") and isinstance(item, str) and item not in case.words:
            return Flaw("stranger", f"{written(item)} is not one of the words.")
        return Flaw("extra", f"The result has {written(item)}, which is not {self.meaning}.")

    def leeway(self, case: Case) -> str:
        return super().leeway(case) if self.result == "set" else ""


@cache
def _solution(code: str) -> Callable[..., Any]:
    namespace: dict[str, Any] = {}
    exec(code, namespace)
    function: Callable[..., Any] = list(namespace.values())[-1]
    return function


def _fare_or_a_quarter(word: str, other: str) -> float:
    """Longer words have costs that are not whole. Quarters add up exactly, in any order."""
    return fare(word, other) if len(word) == 3 else fare(word, other) / 4


@dataclass(frozen=True, kw_only=True)
class WithinBudget(Computed):
    """Return the words that a case's `budget` can pay to reach."""

    step_cost: Measure = _fare_or_a_quarter

    def fixed_cases(self) -> list[Case]:
        # From cold to fold, two steps cost a quarter less than one.
        return [*super().fixed_cases(), Case(("cold", "fold", "hold"), "cold", "fold", budget=1)]

    def plain(self, case: Case) -> Case:
        return replace(case, budget=10_000)

    def vary(self, case: Case, random: Random) -> Iterator[Case]:
        """Yield a budget that just reaches the goal, and one that just fails to."""
        price = min(map(self.price, case.ladders), default=100)
        less = price - (1 if len(case.start) == 3 else 0.25)
        yield from (replace(case, budget=budget) for budget in (price, less) if budget >= 0)


@dataclass(frozen=True, kw_only=True)
class MeetingPoint(Computed):
    """A case's `via` is the root of the parent map, and its two ends are the words that meet."""

    def plain(self, case: Case) -> Case:
        return replace(case, via=case.words[len(case.words) // 2])

    def vary(self, case: Case, random: Random) -> Iterator[Case]:
        roots = random.sample(list(case.distances), min(len(case.distances), 2))
        yield from (replace(case, via=root) for root in roots)

    def _worth_trying(self, cases: list[Case]) -> list[Case]:
        return super()._worth_trying([case for case in cases if self._is_joined(case)])

    def group(self, case: Case) -> Group:
        return Group.SAME_WORD if case.start == case.goal else Group.TWO_WORDS

    def fault(self, case: Case, run: Run) -> Flaw | None:
        # A case that has lost words, to make a smaller counterexample, may have come apart.
        return super().fault(case, run) if self._is_joined(case) else None

    def _is_joined(self, case: Case) -> bool:
        return case.via in case.distances and case.goal in case.distances


@dataclass(frozen=True, kw_only=True)
class LockMoves(Computed):
    """A case's `start` is the lock's code, and its words are the codes that jam."""

    def fixed_cases(self) -> list[Case]:
        locks = (
            *("5", "35", "0", "9", "44", "090", "909", "2716", "18"),
            *("5 6", "5 4 6", "35 36 25 77", "35 46 53", "09 99 00", "09 19 08", "121 021 120"),
        )
        return [Case(tuple(jammed), code, code) for code, *jammed in map(str.split, locks)]

    def further_cases(self, seed: str) -> list[Case]:
        random = Random(seed)
        free = [Case((), code := f"{random.randrange(1000):03}", code) for _ in range(8)]
        return [replace(case, words=tuple(random.sample(self.wanted(case), 2))) for case in free]

    def large_cases(self) -> list[Case]:
        return []

    def group(self, case: Case) -> Group:
        return Group.JAMMED if case.words else Group.NOT_JAMMED
