"""One call of an answer, and the group of cases that it belongs to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from ladder_teach.support.letters import hamming
from ladder_teach.support.types import Ladder
from ladder_teach.words.spreading import steps_from


class Group(StrEnum):
    """A kind of case, worded to follow "when". The kinds that matter most come first."""

    PATH = "a path exists"
    NO_CHOICE = "a path exists and all paths are equally good"
    CHOICE = "some paths are better than others"
    TOO_DEEP = "every path is longer than the limit"
    NO_PATH = "no path exists"
    START_IS_GOAL = "the start is the goal"
    NEIGHBORS = "the word has neighbours"
    NO_NEIGHBORS = "the word has no neighbours"
    LADDER = "the list is a ladder"
    NOT_LADDER = "the list is not a ladder"
    EDGES = "some of the words are neighbours"
    NO_EDGES = "none of the words are neighbours"
    TWO_WORDS = "the two words differ"
    SAME_WORD = "the two words are the same"
    NOT_JAMMED = "no code is jammed"
    JAMMED = "some codes are jammed"
    # These two judge the way that a search goes, on cases that also belong to another group.
    ORDER = "the order of exploring is judged"
    GRAPH_SEARCH = "its expansions are counted"


WAYS = {"order": Group.ORDER, "expands-twice": Group.GRAPH_SEARCH}  # By the kind of flaw.


@dataclass(frozen=True)
class Case:
    """One call of an answer. Each question uses only the fields that it needs."""

    words: tuple[str, ...]
    start: str
    goal: str
    limit: int | None = None
    budget: float = 0
    via: str = ""
    banned: tuple[str, ...] = ()
    other_goals: tuple[str, ...] = ()
    proposed: tuple[str, ...] = ()  # The list that is_ladder is asked about.
    large: bool = False  # A slow but correct answer may run out of lines on it.
    crowded: bool = False  # It has far too many routes to list, so never ask for them.

    @cached_property
    def links(self) -> dict[str, list[str]]:
        """Each word's neighbours, in alphabetical order."""
        words = sorted({*self.words, self.start, self.goal})
        return {word: [other for other in words if one_apart(word, other)] for word in words}

    @cached_property
    def distances(self) -> dict[str, int]:
        """The fewest steps to each word that the start can reach, in breadth-first order."""
        return steps_from(self.start, self._open_links)

    def _open_links(self, word: str) -> list[str]:
        return [other for other in self.links[word] if other not in self.banned]

    def parents(self, root: str) -> dict[str, str | None]:
        """Return the parent map that breadth-first search makes from `root`."""
        parents: dict[str, str | None] = {root: None}
        for word in steps_from(root, self.links.__getitem__):
            parents |= {other: word for other in self.links[word] if other not in parents}
        return parents

    @cached_property
    def routes(self) -> list[Ladder]:
        """Every way out from the start that repeats no word, in depth-first order."""

        def onward(route: Ladder) -> Iterator[Ladder]:
            yield route
            for word in self._open_links(route[-1]):
                if word not in route:
                    yield from onward([*route, word])

        return list(onward([self.start]))

    @cached_property
    def ladders(self) -> list[Ladder]:
        """The routes that end at a goal and meet the case's conditions."""
        return [
            route
            for route in self.routes
            if route[-1] in self.goals
            and (not self.via or self.via in route)
            and (self.limit is None or len(route) - 1 <= self.limit)
        ]

    @property
    def goals(self) -> tuple[str, ...]:
        return (self.goal, *self.other_goals)

    @property
    def is_tree(self) -> bool:
        """Whether there is just one route to each word that can be reached."""
        return len(self.routes) == len({route[-1] for route in self.routes})

    def without(self, *dropped: str) -> "Case":
        """Return the same case with fewer words."""
        return replace(
            self,
            words=tuple(other for other in self.words if other not in dropped),
            banned=tuple(other for other in self.banned if other not in dropped),
            other_goals=tuple(other for other in self.other_goals if other not in dropped),
        )


def one_apart(word: str, other: str) -> bool:
    return len(word) == len(other) and hamming(word, other) == 1
