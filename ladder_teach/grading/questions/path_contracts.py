"""The contract of the questions that return one path."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf
from random import Random

from ladder_teach.grading.judge.protocol import Run, Unordered, is_words
from ladder_teach.grading.questions import traps
from ladder_teach.grading.questions.cases import WAYS, Case, Group
from ladder_teach.grading.questions.contracts import Contract, Flaw, ladder_fault, steps
from ladder_teach.grading.questions.parameters import Measure, estimates, fare
from ladder_teach.support.types import CUTOFF, Ladder


@dataclass(frozen=True)
class FindPath(Contract):
    """Return one path, newest first."""

    best: bool = False  # It must be a shortest path, or a cheapest where there is a cost.
    order: str = ""  # "breadth" or "depth", where the order of exploring is part of the question.
    banned: str = ""  # A word that a repair question's own code must leave out.

    def fixed_cases(self) -> list[Case]:
        fixed = super().fixed_cases()
        if self.once:
            fixed += map(self.plain, traps.SHORTCUTS)
        if self.banned:
            fixed += [self.plain(case) for case in traps.blocked_by(self.banned)]
            around = traps.random_cases(Random(self.banned), 16, including=self.banned)
            fixed += [self.plain(case) for case in around if not self.takes("limit")]
            fixed += [replace(case, limit=4) for case in around if self.takes("limit")]
        return self._with_ban(fixed)

    def further_cases(self, seed: str) -> list[Case]:
        return self._with_ban(super().further_cases(seed))

    def _with_ban(self, plain: list[Case]) -> list[Case]:
        return [
            replace(case, banned=(self.banned,)) if self.banned in case.words else case
            for case in plain
            if self.banned not in (case.start, case.goal)
        ]

    def group(self, case: Case) -> Group:
        group = super().group(case)
        if group is not Group.PATH or not self.best:
            return group
        return Group.CHOICE if len(set(map(self.price, case.ladders))) > 1 else Group.NO_CHOICE

    def wanted(self, case: Case) -> Ladder | None:
        """Return the path that the lesson's search would."""
        ladders = sorted(case.ladders, key=self.price) if self.best else case.ladders
        return ladders[0][::-1] if ladders else None

    def wrong_result(self, case: Case, run: Run) -> Flaw | None:
        path, model = run.value, self.wanted(case)
        if path is None or (path is CUTOFF and self.takes("limit")):
            if model:
                return Flaw("missed", "It returns no path, but there is one.")
            return self.asks_again(run, "expands-twice")
        if not path and not model:
            return Flaw("no-path", "")  # The terms know how the question wants it said.
        if path == []:
            return Flaw("missed", "It returns an empty list, but there is a path.")
        if not is_words(path) or isinstance(path, Unordered):
            return Flaw("shape", "The result is not a path, which is a list of words.")
        # A limit ends every cycle, so a depth-limited search need not look for repeats.
        if fault := ladder_fault(case, path[::-1], repeats_allowed=self.takes("limit")):
            return fault
        if self.best and model and self.price(path[::-1]) > self.price(model[::-1]):
            if self.takes("cost"):
                return Flaw(
                    "long",
                    f"The path costs {self._sum(path)}, but another costs {self._sum(model)}.",
                )
            return Flaw("long", f"The path has {steps(path)}, but there is one of {steps(model)}.")
        return self.asks_again(run, "expands-twice")

    def _sum(self, path: Ladder) -> str:
        """Write a price with each step's part, so that it can be checked."""
        parts = [self.step_cost(*step) for step in pairwise(path[::-1])]
        total = f" = {sum(parts)}" if len(parts) > 1 else ""
        return " + ".join(map(str, parts)) + total

    def leeway(self, case: Case) -> str:
        if not (model := self.wanted(case)):
            return ""
        least = self.price(model[::-1])
        rivals = [each for each in case.ladders if not self.best or self.price(each) == least]
        return ", or another as good" if len(rivals) > 1 else ""


@dataclass(frozen=True)
class AStar(FindPath):
    """Return a cheapest path, and expand no word that the estimate rules out."""

    best: bool = True
    step_cost: Measure = fare

    def wrong_result(self, case: Case, run: Run) -> Flaw | None:
        flaw = super().wrong_result(case, run)
        if flaw and flaw.kind not in WAYS:
            return flaw
        cheapest = min(map(self.price, case.ladders), default=inf)
        for word in dict.fromkeys(word for word in run.asked if word in case.distances):
            so_far = min(self.price(route) for route in case.routes if route[-1] == word)
            to_go = min(estimates(case)[word][goal] for goal in case.goals)
            if so_far + to_go > cheapest:
                least = ", the least of its estimates to the goals" if case.goals[1:] else ""
                return Flaw(
                    "ruled-out",
                    f'It expands "{word}", which costs at least {so_far} to reach and has an '
                    f"estimate of {to_go}{least}. That makes {so_far + to_go}, but a whole path "
                    f"costs only {cheapest}, so A* would have finished first.",
                )
        return flaw

    def leeway(self, case: Case) -> str:
        return super().leeway(case) + ", expanding only what A* would" if case.ladders else ""
