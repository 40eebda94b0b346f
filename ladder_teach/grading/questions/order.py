"""Tell from its calls to `neighbors` in what order a search explores."""

from bisect import insort
from collections.abc import Sequence
from itertools import permutations, product
from math import inf

from ladder_teach.grading.questions.cases import Case
from ladder_teach.grading.questions.parameters import Measure

_LONG_RUN = 50  # Paths extended. A search that never repeats a word needs fewer.


def explores(order: str, case: Case, asked: Sequence[object], once: bool = False) -> bool:
    """Whether the calls on a tree fit `order`, which is "breadth" or "depth".

    Extra calls are allowed, so the test is whether a right order lies somewhere among the calls.
    """
    routes = {route[-1]: route for route in case.routes}
    calls = [word for word in asked if isinstance(word, str) and word in routes]
    fits = _by_level if order == "breadth" else _by_branch
    # A search that looks up a word as it joins the frontier shows its order one step late.
    # Under `once` a look-up is an expansion, so that is no excuse.
    parents = [routes[word][-2] for word in dict.fromkeys(calls) if word != case.start]
    return fits(calls, routes) or (not once and fits(parents, routes))


def keeps_to_the_cheapest(case: Case, asked: Sequence[object], cost: Measure) -> bool:
    """Whether a long run always extended its cheapest path, though its paths repeat words."""

    def fits(looks_for_each_cost: bool, may_step_back: bool) -> bool:
        waiting, slack = [(0.0, case.start, "")], len(case.start)  # What an estimate may add.
        at = extended = 0
        while at < len(asked):
            entry = next((entry for entry in waiting if entry[1] == asked[at]), None)
            if not entry or entry[0] > waiting[0][0] + slack or entry[1] in case.goals:
                return False
            waiting.remove(entry)
            price, word, before = entry
            onward = [other for other in case.links[word] if may_step_back or other != before]
            for other in onward:
                insort(waiting, (price + cost(word, other), other, word))
            at, extended = at + 1 + len(onward) * looks_for_each_cost, extended + 1
        return extended >= _LONG_RUN

    return any(fits(*style) for style in product((False, True), repeat=2))


def _by_level(calls: list[str], routes: dict[str, list[str]]) -> bool:
    position = -1.0
    for length in sorted({len(routes[word]) for word in calls}):
        level = {word for word in calls if len(routes[word]) == length}
        position = max(_next_call(calls, word, position) for word in level)
    return position < inf


def _by_branch(calls: list[str], routes: dict[str, list[str]]) -> bool:
    def finish(word: str, position: float) -> float:
        """Return the soonest that the whole branch from `word` can end, begun after `position`."""
        if word in calls:
            position = _next_call(calls, word, position)
        if position == inf:
            return inf
        children = [child for child, route in routes.items() if route[-2:-1] == [word]]
        soonest = inf
        for siblings in permutations(children):
            end = position
            for child in siblings:
                end = finish(child, end)
            soonest = min(soonest, end)
        return soonest

    return finish(next(iter(routes)), -1) < inf


def _next_call(calls: list[str], word: str, position: float) -> float:
    later = (index for index, call in enumerate(calls) if index > position and call == word)
    return next(later, inf)
