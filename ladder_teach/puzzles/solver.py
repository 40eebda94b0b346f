"""Find and count the shortest ladders, by spreading rings of words from both ends."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from ladder_teach.puzzles.ring_search import Rings
from ladder_teach.support.letters import hamming
from ladder_teach.support.phrases import plural
from ladder_teach.support.types import Ladder, Neighbors
from ladder_teach.words import WordSource, checked_ends, checked_word, load_words
from ladder_teach.words.spreading import steps_from


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` found. `ladder` is the first of the shortest ladders in alphabetical order.

    `examined` counts the words that the search reached, and `radius` is the ladder's steps.
    With no ladder they are the size of the start's component and the steps to its farthest word.
    """

    start: str
    goal: str
    ladder: Ladder | None
    steps: int | None
    count: int
    words_of_length: int
    examined: int
    radius: int
    reason: str | None = None  # Why there is no ladder.
    # For each word on a shortest ladder, the words that can follow it.
    next_words: dict[str, list[str]] = field(default_factory=dict)

    def ladders(self) -> Iterator[Ladder]:
        """Yield every shortest ladder, one at a time, in alphabetical order."""
        return _ladders(self.start, self.next_words) if self.ladder else iter(())

    def __bool__(self) -> bool:
        return self.ladder is not None

    def __repr__(self) -> str:
        if self.ladder is None:
            return f"No ladder from {self.start} to {self.goal}. {self.reason}"
        which = "the only shortest ladder"
        if self.count > 1:
            which = f"one of {self.count:,} shortest ladders"
        lines = textwrap.fill(" → ".join(self.ladder), 90, break_long_words=False)
        gap = "\n" if "\n" in lines else " "
        return f"{lines}{gap}({plural(self.radius, 'step')}, {which})"


def solve(start: str, goal: str, words: WordSource = "common", any_ends: bool = False) -> Solution:
    """Find a shortest ladder, and count them all. With `any_ends`, the ends may be unlisted.

    >>> solve("bad", "cot", "notes")
    bad → bat → cat → cot (3 steps, the only shortest ladder)
    """
    words = load_words(words)
    start, goal = checked_ends(start, goal, words, any_ends)
    unlisted = [end for end in (start, goal) if end not in words]

    def with_ends(word: str) -> list[str]:
        return sorted(words.neighbors(word) + [end for end in unlisted if hamming(word, end) == 1])

    neighbors = with_ends if unlisted else words.neighbors
    listed = words.count_of_length(len(start))
    forward, backward = Rings(start, neighbors), Rings(goal, neighbors)
    while forward.edge and backward.edge and forward.edge.isdisjoint(backward.edge):
        min(forward, backward, key=lambda side: len(side.edge)).spread()

    if middle := forward.edge & backward.edge:
        layers = forward.leading_to(middle)[::-1] + backward.leading_to(middle)[1:]
        next_words, count = _link(layers, neighbors)
        ladder, steps = next(_ladders(start, next_words)), len(layers) - 1
        examined = len(forward.seen | backward.seen)
        return Solution(
            start, goal, ladder, steps, count, listed, examined, steps, None, next_words
        )

    while forward.edge:
        forward.spread()
    examined, radius = len(forward.seen), len(forward.rings) - 2  # The last ring is empty.
    reason = _why_none(start, goal, examined, neighbors)
    return Solution(start, goal, None, None, 0, listed, examined, radius, reason)


def distances(word: str, words: WordSource = "common") -> dict[str, int]:
    """Return the steps from a word to each word that it can reach, nearest first.

    >>> distances("cat", ["cat", "cot", "dot", "emu"])
    {'cat': 0, 'cot': 1, 'dot': 2}
    """
    words = load_words(words)
    steps = steps_from(checked_word(word, words, unlisted=True), words.neighbors)
    return dict(sorted(steps.items(), key=lambda item: item[::-1]))


def _link(layers: list[set[str]], neighbors: Neighbors) -> tuple[dict[str, list[str]], int]:
    """Join each layer to the next. The ladders from a word are those from its next words."""
    next_words: dict[str, list[str]] = {}
    ladders_from: dict[str, int] = {}
    later: set[str] = set()
    for layer in reversed(layers):
        for word in sorted(layer, reverse=True):
            next_words[word] = [other for other in neighbors(word) if other in later]
            ladders_from[word] = sum(ladders_from[other] for other in next_words[word]) or 1
        later = layer
    (start,) = layers[0]
    return dict(reversed(next_words.items())), ladders_from[start]


def _ladders(start: str, next_words: dict[str, list[str]]) -> Iterator[Ladder]:
    ladder: Ladder = []
    stack = [(start, 0)]
    while stack:
        word, steps = stack.pop()
        ladder[steps:] = [word]
        stack += [(other, steps + 1) for other in reversed(next_words[word])]
        if not next_words[word]:
            yield ladder.copy()


def _why_none(start: str, goal: str, reached: int, neighbors: Neighbors) -> str:
    islands = [f'"{end}"' for end in (start, goal) if not neighbors(end)]
    if len(islands) == 2:
        return f"{' and '.join(islands)} are islands: no listed word is one letter from either."
    if islands:
        return f"{islands[0]} is an island: no listed word is one letter from it."
    return (
        f'They are in separate components: "{start}" reaches '
        f'{plural(reached - 1, "other word")}, and "{goal}" is not among them.'
    )
