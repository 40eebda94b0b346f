"""Spread out from a word, nearest first."""

from ladder_teach.support.types import Neighbors


def steps_from(centre: str, neighbors: Neighbors) -> dict[str, int]:
    """Return the steps to every word that can be reached, in the order that they are met."""
    steps = {centre: 0}
    queue = [centre]
    for word in queue:
        further = steps[word] + 1
        for other in neighbors(word):
            if other not in steps:
                steps[other] = further
                queue.append(other)
    return steps
