"""Make varied puzzles whose shortest ladder has an exact number of steps."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise, zip_longest
from random import Random

from ladder_teach.errors import BadInput
from ladder_teach.puzzles.clues import CREDIT, Clue, bundled_meanings, clue_for
from ladder_teach.puzzles.meanings import MeaningSource, load_meanings
from ladder_teach.puzzles.ring_search import Rings
from ladder_teach.puzzles.suitable import for_a_class, unsuitable
from ladder_teach.support.letters import hamming
from ladder_teach.support.phrases import plural
from ladder_teach.support.types import Ladder
from ladder_teach.words import WordList, WordSource, load_words

MAX_COUNT = 200


@dataclass(frozen=True, repr=False)
class Puzzle:
    """Two ends, and one shortest `ladder` as the key. A clue ladder has a clue for each step."""

    ladder: Ladder
    dictionary: str  # The name of the list in which nothing is shorter.
    clues: list[Clue] = field(default_factory=list)
    credit: str = ""  # Whose clues they are.

    @property
    def start(self) -> str:
        return self.ladder[0]

    @property
    def goal(self) -> str:
        return self.ladder[-1]

    @property
    def steps(self) -> int:
        return len(self.ladder) - 1

    def __repr__(self) -> str:
        """State the puzzle without giving it away."""
        if self.clues:
            return "\n  ".join([f"Start at {self.start}.", *map(str, self.clues)])
        return f"{self.start} to {self.goal} in {plural(self.steps, 'step')}"


def make_puzzles(
    steps: int = 5,
    count: int = 6,
    *,
    length: int | None = None,
    words: WordSource | None = None,
    clues: bool | MeaningSource = False,
    seed: int | None = None,
) -> list[Puzzle]:
    """Make `count` puzzles whose shortest ladder in `words` has exactly `steps` steps.

    Without `words`, each key uses everyday words and nothing in `common` is shorter. Without
    `length`, words have four letters where that is possible. `clues` is True for the bundled
    meanings, or your own as a file or a dict.
    """
    for name, value in (("steps", steps), ("count", count), ("length", length)):
        if (value is not None or name != "length") and (type(value) is not int or value < 1):
            raise BadInput(f"The {name} must be a whole number, 1 or more, not {value!r}.")
    if count > MAX_COUNT:
        raise BadInput(f"The most puzzles at once is {MAX_COUNT}. Change the seed to get more.")

    meanings = {}
    if clues is not False:
        meanings = bundled_meanings() if clues is True else load_meanings(clues)
    dictionary = load_words("common" if words is None else words)
    starts = for_a_class(load_words("everyday") if words is None else dictionary)
    name = dictionary.name
    if words is None and meanings and clues is not True:  # The teacher's own words count too.
        dictionary = load_words([*dictionary, *meanings])
        starts = load_words([*starts, *meanings])
    clued = meanings.keys() - unsuitable() if clues is True else meanings
    rungs = load_words(clued) if meanings else starts

    setter = _Setter(dictionary, starts, rungs, steps, Random(seed))
    ladders = setter.varied(count, length)
    if len(ladders) < count:
        source = "everyday words" if words is None else f'"{name}"'
        raise BadInput(
            setter.refusal(len(ladders), length, "these meanings" if meanings else source)
        )
    return [
        Puzzle(
            ladder,
            name,
            [clue_for(*step, meanings) for step in pairwise(ladder) if meanings],
            CREDIT if clues is True else "",
        )
        for ladder in ladders
    ]


@dataclass
class _Setter:
    """Finds ladders that begin in `starts`, go on in `rungs` and are shortest in `dictionary`."""

    dictionary: WordList
    starts: WordList
    rungs: WordList
    steps: int
    random: Random
    longest: Counter[int] = field(default_factory=Counter)  # By length, counted up to `steps`.

    def varied(self, count: int, length: int | None) -> list[Ladder]:
        """Choose ladders that share as few words as they can."""
        chosen: list[Ladder] = []
        used: Counter[str] = Counter()
        for size in [length] if length else self._lengths():
            offers = self._offers(size, 10 * (count - len(chosen)))
            while offers and len(chosen) < count:
                best = min(offers, key=lambda o: (sum(used[word] for word in o), self._dullness(o)))
                offers.remove(best)
                chosen.append(best)
                used.update(best)
            if len(chosen) == count:
                break
        return chosen

    def refusal(self, found: int, length: int | None, source: str) -> str:
        """Say what is possible instead."""
        asked = f"of {plural(self.steps, 'step')}" + (f" and {length} letters" if length else "")
        if found:
            return (
                f"Only {plural(found, 'puzzle')} {asked} can be made from {source}. "
                f"Ask for a count of {found}, or for fewer steps."
            )
        refusal = f"No puzzle {asked} can be made from {source}."
        if possible := sorted((+self.longest).items()):
            most = ", ".join(f"{steps} with {size} letters" for size, steps in possible)
            others = " Leave out the length to try the others." if length else ""
            return f"{refusal} The most steps possible: {most}.{others}"
        if sizes := [size for size in sorted(self._lengths()) if any(self._by_start(size, 1))]:
            return f"{refusal} Lengths that have puzzles: {', '.join(map(str, sizes))}."
        return f"{refusal} No two usable words are one letter apart, so add more words."

    def _lengths(self) -> list[int]:
        return sorted(self.rungs.lengths(), key=lambda size: (size < 3, abs(size - 4), -size))

    def _offers(self, length: int, wanted: int) -> list[Ladder]:
        """Return ladders with different ends, taking one from each start in turn."""
        each_start = islice(self._by_start(length, self.steps), wanted)
        offers: dict[frozenset[str], Ladder] = {}
        for ladder in filter(None, chain.from_iterable(zip_longest(*each_start))):
            offers.setdefault(frozenset((ladder[0], ladder[-1])), ladder)
            if len(offers) == wanted:
                break
        return list(offers.values())

    def _by_start(self, length: int, steps: int) -> Iterator[Iterator[Ladder]]:
        """For each start that has a puzzle, in a random order, yield its ladders."""
        starts, usable = self.starts.of_length(length), set(self.rungs.of_length(length))
        self.random.shuffle(starts)
        reach: dict[str, int] = {}  # No word is farther than this from the key.
        wasted = 0  # The most words seen from a start that had no puzzle.
        for start in starts:
            if reach.get(start, steps) <= min(self.longest[length], steps - 1):
                continue  # It can neither make a puzzle nor raise the most steps possible.
            # Where puzzles are scarce, whole rings rule a start out sooner than a walk does.
            search, kept = Rings(start, self.dictionary.neighbors), {start}
            while kept and len(search.rings) <= steps and len(search.edge) <= wasted:
                self.longest[length] = max(self.longest[length], len(search.rings) - 1)
                whole = len(kept) == len(search.edge)
                search.spread()
                kept = usable & search.edge if whole else usable & search.edge & search.beside(kept)
            ladders = self._ladders(search, usable, steps)
            if kept and (first := next(ladders, None)):
                yield chain([first], ladders)
                continue
            wasted = max(wasted, len(search.seen))
            if not search.edge:
                for away, ring in enumerate(search.rings, start=len(search.rings) - 2):
                    reach.update({word: min(away, reach.get(word, away)) for word in ring})

    def _ladders(self, search: Rings, usable: set[str], steps: int) -> Iterator[Ladder]:
        """Walk away from the centre at random, and yield a ladder to each word `steps` from it.

        Going depth first gives a ladder at once, however many words are that near.
        """
        stack, reached = [[search.centre]], set()
        while stack:
            ladder = stack.pop()
            word, away = ladder[-1], len(ladder) - 1
            if word in reached or away and self._is_within(search, away - 1, word):
                continue
            reached.add(word)
            self.longest[len(word)] = max(self.longest[len(word)], away)
            if away == steps:
                yield ladder
                continue
            onward = usable.intersection(self.dictionary.neighbors(word)) - reached
            if away + 1 < len(search.rings):  # Then the nearer words are known already.
                onward &= search.rings[away + 1]
            stack += [[*ladder, other] for other in self.random.sample(sorted(onward), len(onward))]

    def _is_within(self, search: Rings, steps: int, word: str) -> bool:
        """In a dense list rings are huge, but most words have a ladder that wastes no step."""
        apart = hamming(search.centre, word)
        if steps < len(search.rings) or apart > steps:
            return search.is_within(steps, word)
        if self._goes_straight(word, search.centre, set()):
            return True
        return apart < steps and search.is_within(steps, word)

    def _goes_straight(self, word: str, goal: str, tried: set[str]) -> bool:
        """Is there a ladder on which each step puts one of the goal's letters in its place?"""
        tried.add(word)
        nearer = (word[:at] + letter + word[at + 1 :] for at, letter in enumerate(goal))
        onward = (other for other in nearer if other not in tried and other in self.dictionary)
        return word == goal or any(self._goes_straight(other, goal, tried) for other in onward)

    def _dullness(self, ladder: Ladder) -> int:
        """Count letters that never change, and plurals, which make one puzzle like another."""
        plurals = sum(word.endswith("s") and word[:-1] in self.dictionary for word in ladder)
        return plurals - hamming(ladder[0], ladder[-1])
