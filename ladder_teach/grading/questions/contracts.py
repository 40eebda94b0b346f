"""What a function question asks for: its cases, its arguments, and what counts as a flaw."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from math import inf
from random import Random
from typing import Any, NamedTuple

from ladder_teach.grading.judge.protocol import Run
from ladder_teach.grading.questions import traps
from ladder_teach.grading.questions.cases import Case, Group, one_apart
from ladder_teach.grading.questions.parameters import Measure, argument, toll
from ladder_teach.support.phrases import plural
from ladder_teach.support.types import Ladder
from ladder_teach.trace.notation import written

_RANDOM_CASES = 16


class Flaw(NamedTuple):
    """What is wrong with one run. A smaller counterexample must keep the same kind."""

    kind: str
    message: str


BLANK = Flaw("constant", "It never uses its arguments, so it cannot tell one case from another.")


@dataclass(frozen=True)
class Contract:
    """The parts that all function questions share."""

    parameters: str
    once: bool = False  # It may ask for each word's neighbours only once.
    left_out: tuple[Group, ...] = ()  # The groups of cases that an instructor does not set.
    step_cost: Measure = toll

    def takes(self, parameter: str) -> bool:
        return parameter in self.parameters.split()

    def fixed_cases(self) -> list[Case]:
        """Return the traps, which are the same for everyone."""
        random = Random("traps")
        plain = traps.TRAPS + traps.KNOTS
        if self.takes("cost"):
            plain += traps.COST_KNOTS + traps.tangles()
        varied = [each for case in plain for each in self.vary(case, random)]
        if self.takes("limit"):  # With steps to spare, a search can go round a loop.
            varied += [replace(case, limit=5) for case in traps.KNOTS]
        return [*varied, *traps.VIA_KNOTS] if self.takes("via") else varied

    def further_cases(self, seed: str) -> list[Case]:
        """Return random cases that nobody can memorise, then the large ones."""
        random = Random(seed)
        plain = traps.random_cases(random, _RANDOM_CASES)
        varied = [random.choice(list(self.vary(case, random))) for case in plain]
        return varied + self.large_cases()

    def large_cases(self) -> list[Case]:
        return [self.plain(case) for case in traps.large_cases()]

    def group(self, case: Case) -> Group:
        """Return the kind of case that this is, so that each kind can be looked at alone."""
        fewest = min(case.distances.get(goal, inf) for goal in case.goals)
        if fewest == inf or (case.via and not case.ladders):
            return Group.NO_PATH
        if case.limit is not None and fewest > case.limit:
            return Group.TOO_DEEP
        return Group.PATH if fewest else Group.START_IS_GOAL

    @cached_property
    def groups(self) -> list[Group]:
        """The groups that this question has, with the one that matters most first."""
        return sorted({*map(self.group, cases_of(self))}, key=list(Group).index)

    def plain(self, case: Case) -> Case:
        """Fill in the extra arguments so that they make no difference."""
        if self.takes("limit"):
            return replace(case, limit=len(case.words) + 1)
        return replace(case, via=case.start) if self.takes("via") else case

    def vary(self, case: Case, random: Random) -> Iterator[Case]:
        """Yield the case with each choice of extra arguments that is worth a try."""
        others = [word for word in case.words if word not in (case.start, case.goal)]
        if self.takes("limit"):
            steps = min(map(len, case.ladders), default=4) - 1
            near = sorted({min(n, 5) for n in range(max(steps - 1, 0), steps + 3 - case.is_tree)})
            yield from (replace(case, limit=n) for n in (range(7) if case == traps.LINE else near))
            return
        yield self.plain(case)
        for word in random.sample(others, min(len(others), 2)):
            if self.takes("via"):
                yield replace(case, via=word)
            elif self.takes("banned"):
                yield replace(case, banned=tuple({word: 0, random.choice(others): 0}))
            elif self.takes("is_goal") or self.takes("goals"):
                yield replace(case, other_goals=(word,))
        if self.takes("via") and len(others) < 2:
            yield replace(case, via=case.goal)
        if len(others) > 4 and self.takes("banned"):
            yield replace(case, banned=tuple(random.sample(others, 4)))
        if len(others) > 4 and (self.takes("is_goal") or self.takes("goals")):
            yield replace(case, other_goals=tuple(random.sample(others, 3)))

    def price(self, ladder: Ladder) -> float:
        """Return a ladder's cost, or its steps where the question has no costs."""
        if self.takes("cost"):
            return sum(self.step_cost(word, other) for word, other in pairwise(ladder))
        return len(ladder) - 1

    def arguments(self, case: Case, kinds: Sequence[str] = ()) -> list[Any]:
        """Return the JSON of each kind of argument, or of the contract's own parameters."""
        # A search that is given `neighbors` may have a start or a goal that is not among the words.
        with_ends, kinds = not self.takes("words"), kinds or self.parameters.split()
        return [argument(kind, case, self.step_cost, with_ends) for kind in kinds]

    def fault(self, case: Case, run: Run) -> Flaw | None:
        """Return what is wrong with the run, if anything."""
        if run.library:
            return Flaw("library", f"It calls ladder_teach's own {run.library}.")
        if run.stopped and case.large:
            return None
        if run.stopped and case.crowded:
            return Flaw("slow", "It had to be stopped. There are too many paths to try them all.")
        if run.stopped:
            few = ", even on these few words" if case.words else ""
            return Flaw("endless", f"It does not finish{few}.")
        if run.error:
            return Flaw("error " + run.error.partition(":")[0], "It stops with an error.")
        return self.wrong_result(case, run)

    def wrong_result(self, case: Case, run: Run) -> Flaw | None:
        raise NotImplementedError

    def wanted(self, case: Case) -> Any:
        """Return a right result."""
        raise NotImplementedError

    def leeway(self, case: Case) -> str:
        """Return words to follow the wanted result, if it is not just what must come back."""
        return ""

    def asks_again(self, run: Run, kind: str) -> Flaw | None:
        for word, times in Counter(run.asked).most_common(1):
            if self.once and times > 1:
                asks = f"It asks for the neighbours of {written(word)} {times} times"
                return Flaw(kind, f"{asks}, and the question allows once.")
        return None


@lru_cache(maxsize=128)
def cases_of(contract: Contract, seed: str | None = None) -> list[Case]:
    """Return the fixed cases, and then the further ones if there is a seed."""
    cases = contract.fixed_cases() if seed is None else contract.further_cases(seed)
    if contract.left_out:
        cases = [case for case in cases if contract.group(case) not in contract.left_out]
    return cases if seed is None else cases_of(contract) + cases


def ladder_fault(case: Case, ladder: Ladder, repeats_allowed: bool = False) -> Flaw | None:
    """Return why these words, start first, are not a ladder for the case."""
    if strangers := [word for word in ladder if word not in case.links]:
        return Flaw("stranger", f"{written(strangers[0])} is not one of the words.")
    if not ladder or ladder[0] != case.start or ladder[-1] not in case.goals:
        return Flaw("ends", _wrong_ends(case, ladder))
    for word, other in pairwise(ladder):
        if not one_apart(word, other):
            return Flaw("broken", f'"{word}" to "{other}" is not a change of one letter.')
    if not repeats_allowed and (again := [w for w, n in Counter(ladder).items() if n > 1]):
        return Flaw("repeat", f'The result uses "{again[0]}" twice.')
    if banned := [word for word in ladder if word in case.banned]:
        return Flaw("banned", f'The result uses "{banned[0]}", which is banned.')
    if case.via and case.via not in ladder:
        return Flaw("via", f'The result does not go through "{case.via}".')
    if case.limit is not None and len(ladder) - 1 > case.limit:
        return Flaw("deep", f"The path has {steps(ladder)}, but the limit is {case.limit}.")
    return None


def _wrong_ends(case: Case, ladder: Ladder) -> str:
    if not ladder:
        return "An empty list is not a ladder."
    if case.start not in ladder:
        return f'The result leaves out the start, "{case.start}".'
    if not {*case.goals} & {*ladder}:
        return f"The result does not reach {' or '.join(map(written, case.goals))}."
    return "The result does not have the start and the goal at the right ends."


def first_difference(got: list[Any], wanted: list[Any]) -> int:
    """Return the first index at which two unequal lists differ."""
    return next(n for n in range(len(got) + 1) if got[n : n + 1] != wanted[n : n + 1])


def steps(ladder: Ladder) -> str:
    return plural(len(ladder) - 1, "step")
