"""Spread out from a word, one ring at a time."""

from collections.abc import Iterable

from ladder_teach.support.letters import hamming
from ladder_teach.support.types import Neighbors


class Rings:
    """A search that can stop after any ring, where ring n is the words n steps away."""

    def __init__(self, centre: str, neighbors: Neighbors) -> None:
        self._neighbors = neighbors
        self._spent_elsewhere = 0
        self.centre = centre
        self.edge = {centre}
        self.rings = [self.edge]
        self.seen = {centre}

    def spread(self) -> None:
        self.edge = self.beside(self.edge) - self.seen
        self.rings.append(self.edge)
        self.seen |= self.edge

    def is_within(self, steps: int, word: str) -> bool:
        """Is the word at most this far away? Rings spread from it to meet these.

        These are kept for the next question, so they spread once the others have cost as much.
        """
        if steps < len(self.rings):
            return word in self.seen and any(word in ring for ring in self.rings[: steps + 1])
        other = Rings(word, self._neighbors)
        while self.seen.isdisjoint(other.edge) and self.edge and other.edge:
            if (
                len(self.rings) + len(other.rings) - 2 == steps
                or hamming(self.centre, word) > steps
            ):
                return False
            self._spent_elsewhere += len(other.edge)
            (self if len(self.edge) <= self._spent_elsewhere else other).spread()
        return not self.seen.isdisjoint(other.edge)

    def leading_to(self, ends: set[str]) -> list[set[str]]:
        """Walk from part of the edge back to the centre, keeping the words on the way."""
        layers = [ends]
        for ring in reversed(self.rings[:-1]):
            layers.append(self.beside(layers[-1]) & ring)
        return layers

    def beside(self, words: Iterable[str]) -> set[str]:
        return set().union(*map(self._neighbors, words))
