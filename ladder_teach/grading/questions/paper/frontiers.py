"""Give the queue or the stack after a few steps of the lesson's search."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random
from typing import Any

from ladder_teach.grading.judge.protocol import Unordered, is_words
from ladder_teach.grading.questions.cases import Case
from ladder_teach.grading.questions.contracts import first_difference
from ladder_teach.grading.questions.paper.worked import drawn_case, strangers, tidy
from ladder_teach.grading.verdict import Counterexample, Verdict
from ladder_teach.support.types import Path
from ladder_teach.trace.notation import written

_SLIPS = ("wrong-end", "wrong-repeat-rule", "no-repeat-check", "never-removes", "one-child")


@dataclass(frozen=True)
class Frontier:
    case: Case
    steps: int
    stack: bool
    visited: bool

    @classmethod
    def draw(cls, random: Random, stack: bool = False, visited: bool = False) -> "Frontier":
        """Draw until the answer is a fair size, and no slip happens to give it too."""
        while True:
            drawn = cls(drawn_case(random, 7, 3), 4, stack, visited)
            fronts = [drawn._after(steps)[:1] for steps in range(drawn.steps)]
            if (
                all(front and front[0][0] != drawn.case.goal for front in fronts)
                and 3 <= len(drawn.answer) <= 5
                and all(wrong != drawn.answer for _, wrong in drawn._slips())
            ):
                return drawn

    @property
    def answer(self) -> list[Path]:
        return self._after(self.steps)

    def statement(self) -> str:
        case, holder = self.case, "stack" if self.stack else "queue"
        return (
            f"Your words are **{', '.join(case.words)}**. The search goes from **{case.start}** "
            f"to **{case.goal}**. What is the {holder} after **{self.steps} steps**?"
        )

    def misshapen(self, value: object) -> str:
        if not isinstance(value, list) or not value or not all(map(is_words, value)):
            return 'Give a list of paths, each a list of words: [["bat", "cat"], ["cot", "cat"]].'
        if isinstance(value, Unordered) or any(isinstance(path, Unordered) for path in value):
            return "Use lists, not sets, since the order matters."
        return strangers((tidy(word) for path in value for word in path), self.case.words)

    def judge(self, name: str, value: Any) -> Verdict:
        """Judge an answer without giving the right one away."""
        paths = [[word.strip().lower() for word in path] for path in value]
        if paths == self.answer:
            return Verdict(name, True)
        mistake = next((slip for slip, wrong in self._slips() if wrong == paths), None)
        if not mistake and sorted(paths) == sorted(self.answer):
            mistake = "sibling-order"
        place = first_difference(paths, self.answer) + 1
        message = f"It first goes wrong at path {place}, counting from the front."
        expected = f"{len(self.answer)} paths, from the front to the back"
        example = Counterexample(self.case.words, "", written(paths, inf), expected)
        return Verdict(name, False, mistake, message=message, counterexample=example)

    def _after(self, steps: int, slip: str = "") -> list[Path]:
        """Run the lesson's search for some steps, perhaps with a slip that students make."""
        stack = self.stack != (slip == "wrong-end")
        visited = self.visited != (slip == "wrong-repeat-rule")
        frontier, seen, removed = [[self.case.start]], {self.case.start}, list[Path]()
        while frontier and len(removed) < steps:
            removed.append(path := frontier.pop(0))
            barred = () if slip == "no-repeat-check" else seen if visited else path
            fresh = [word for word in self.case.links[path[0]] if word not in barred]
            seen.update(fresh)
            longer = [[word, *path] for word in (fresh[:1] if slip == "one-child" else fresh)]
            frontier = longer + frontier if stack else frontier + longer
        return removed + frontier if slip == "never-removes" else frontier

    def _slips(self) -> Iterator[tuple[str, list[Path]]]:
        yield "path-order", [path[::-1] for path in self.answer]
        for slip in _SLIPS:
            yield slip, self._after(self.steps, slip)
        for steps in (self.steps - 1, self.steps + 1):
            yield "miscounted-steps", self._after(steps)


queue = Frontier.draw
stack = partial(Frontier.draw, stack=True)
visited_queue = partial(Frontier.draw, visited=True)
