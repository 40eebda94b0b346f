"""A question on paper that has one right answer, and wrong ones that can be told apart."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from ladder_teach.grading.judge.protocol import Unordered
from ladder_teach.grading.questions.cases import Case
from ladder_teach.grading.questions.contracts import first_difference
from ladder_teach.grading.questions.pool import grow
from ladder_teach.grading.verdict import Verdict
from ladder_teach.trace.notation import written


class Misstep(NamedTuple):
    """What a known slip would give, and what to say to a student who gives that."""

    answer: Any
    message: str


@dataclass(frozen=True)
class Worked:
    """A drawn question. Its answer is a list, a dict, or a set for words in any order."""

    question: str
    answer: Any
    missteps: tuple[Misstep, ...] = ()
    words: tuple[str, ...] = ()
    shape: str = 'Give a list of words, like ["cat", "cot"].'

    def statement(self) -> str:
        return self.question

    def misshapen(self, value: object) -> str:
        given = self._read(value)
        return strangers(given, self.words) if given else self.shape

    def judge(self, name: str, value: object) -> Verdict:
        """Judge an answer without giving the right one away."""
        if (given := self._read(value)) == self.answer:
            return Verdict(name, True)
        known = (misstep.message for misstep in self.missteps if misstep.answer == given)
        return Verdict(name, False, message=next(known, self._where(given)))

    def _read(self, value: object) -> Any:
        """Return the value in the answer's own form, or None if it has another shape."""
        if not isinstance(value, list):
            return None
        items = [tidy(item) for item in value]
        if not all(isinstance(item, str if self.words else int | float) for item in items):
            return None
        if isinstance(self.answer, set):
            return set(items)
        if isinstance(self.answer, list):
            return None if isinstance(value, Unordered) else items
        if not isinstance(value, Unordered) or value.values is None:
            return None
        return dict(zip(items, map(tidy, value.values), strict=True))

    def _where(self, given: Any) -> str:
        if isinstance(given, list):
            same = first_difference(given, self.answer)
            if same == len(given):
                return "The list ends too soon."
            return f"It first goes wrong at item {same + 1}."
        if set(given) - set(self.answer):
            return "At least one of these words does not belong."
        if set(self.answer) - set(given):
            return "At least one word is missing."
        wrong = next(word for word in self.answer if given[word] != self.answer[word])
        return f"The value for {written(wrong)} is not right."


def until_telling(attempt: Callable[[Random], Worked | None]) -> Callable[[Random], Worked]:
    """Repeat an attempt until each slip gives an answer of its own, so that none is lucky."""

    def draw(random: Random) -> Worked:
        while True:
            if worked := attempt(random):
                answers = [worked.answer, *(misstep.answer for misstep in worked.missteps)]
                if all(answers.count(answer) == 1 for answer in answers):
                    return worked

    return draw


def drawn_case(random: Random, size: int, loops: int) -> Case:
    words = grow(random, size, loops)
    return Case(tuple(sorted(words)), words[0], words[-1])


def tidy(item: object) -> object:
    """Forgive a word its capitals and outer spaces."""
    return item.strip().lower() if isinstance(item, str) else item


def strangers(given: Iterable[object], words: tuple[str, ...]) -> str:
    """Name the first item that is not one of the question's words, if it has words."""
    for word in given:
        if words and word not in words:
            yours = f"your words, which are {', '.join(words)}"
            return f"{written(word)} is not one of {yours}. A change of id changes the words."
    return ""
