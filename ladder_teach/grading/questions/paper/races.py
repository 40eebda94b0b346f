"""Make up a dictionary on which depth first does badly beside breadth first."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from random import Random
from typing import Any, NamedTuple

from ladder_teach.grading.judge.protocol import is_words
from ladder_teach.grading.questions.cases import Case
from ladder_teach.grading.questions.pool import POOL, grow
from ladder_teach.grading.verdict import Counterexample, Verdict
from ladder_teach.trace.notation import written
from ladder_teach.words import load_words

MOST_WORDS = 8
_DEPTH_FIRST_REMOVALS, _BREADTH_FIRST_REMOVALS, _EXTRA_STEPS = 12, 5, 4


class Race(NamedTuple):
    """How the lessons' two searches fare on one case that has a ladder."""

    depth_steps: int
    breadth_steps: int
    depth_removals: int
    breadth_removals: int

    @classmethod
    def on(cls, case: Case) -> "Race":
        deep, wide = case.routes, sorted(case.routes, key=len)
        first, shortest = case.ladders[0], min(case.ladders, key=len)
        return cls(
            len(first) - 1, len(shortest) - 1, deep.index(first) + 1, wide.index(shortest) + 1
        )


class Aim(NamedTuple):
    """What a dictionary must make the searches do."""

    wording: str
    is_met: Callable[[Race], bool]
    report: str


LONG_WAY = Aim(
    f"depth first's ladder is at least {_EXTRA_STEPS} steps longer than breadth first's",
    lambda race: race.depth_steps - race.breadth_steps >= _EXTRA_STEPS,
    "steps in the ladder: depth first {0.depth_steps}, breadth first {0.breadth_steps}",
)
WASTED_WORK = Aim(
    f"depth first removes at least {_DEPTH_FIRST_REMOVALS} paths, "
    f"while breadth first removes at most {_BREADTH_FIRST_REMOVALS}",
    lambda race: (
        race.depth_removals >= _DEPTH_FIRST_REMOVALS
        and race.breadth_removals <= _BREADTH_FIRST_REMOVALS
    ),
    "paths removed: depth first {0.depth_removals}, breadth first {0.breadth_removals}",
)


@dataclass(frozen=True)
class Construction:
    """Give a dictionary on which depth first does badly. `case` is one that works."""

    case: Case
    aim: Aim

    @classmethod
    def draw(cls, random: Random, aim: Aim) -> "Construction":
        while True:
            words = tuple(sorted(grow(random, MOST_WORDS - 1, 4, reach=3)))
            links = Case(words, words[0], words[0]).links
            for start, goal in permutations(words, 2):
                if goal in links[start][1:] and aim.is_met(
                    Race.on(case := Case(words, start, goal))
                ):
                    return cls(case, aim)

    @property
    def answer(self) -> list[str]:
        return list(self.case.words)

    def statement(self) -> str:
        return (
            f"Your searches go from **{self.case.start}** to **{self.case.goal}**. Give at most "
            f"{MOST_WORDS} real words, including those two, on which {self.aim.wording}."
        )

    def misshapen(self, value: object) -> str:
        if not is_words(value):
            return 'Give a list of words, such as ["cat", "cot"].'
        start, goal, words = self.case.start, self.case.goal, _distinct(value)
        if start not in words or goal not in words:
            return f'Your words must include "{start}" and "{goal}".'
        if len(words) > MOST_WORDS:
            return f"That is {len(words)} words. Use at most {MOST_WORDS}."
        for word in words:
            if word not in POOL and word not in load_words("large"):
                return f'{written(word)} is not in load_words("large"). Choose another word.'
        return ""

    def judge(self, name: str, value: Any) -> Verdict:
        """Run both searches on the student's words."""
        start, goal, words = self.case.start, self.case.goal, _distinct(value)
        race = Race.on(Case(words, start, goal))  # The two are neighbours, so there is a ladder.
        if self.aim.is_met(race):
            return Verdict(name, True)
        call = f'depth_first and breadth_first, from "{start}" to "{goal}"'
        example = Counterexample(words, call, self.aim.report.format(race), self.aim.wording)
        message = "These words do not show enough of a difference."
        if self.aim is WASTED_WORK and race.breadth_removals > _BREADTH_FIRST_REMOVALS:
            message = "Breadth first removes too many paths."
        return Verdict(name, False, message=message, counterexample=example)


def _distinct(words: list[str]) -> tuple[str, ...]:
    return tuple(sorted({word.strip().lower() for word in words}))


long_way = partial(Construction.draw, aim=LONG_WAY)
wasted_work = partial(Construction.draw, aim=WASTED_WORK)
