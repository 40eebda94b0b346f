"""Judge the order in which a search explores, from its calls to `neighbors`.

A contract says only whether a result is right. This adds whether it was found in the right way.
"""

from bisect import insort
from collections.abc import Sequence
from itertools import permutations, product
from math import inf

from ladder_teach.grading.judge.protocol import Run
from ladder_teach.grading.questions.cases import WAYS, Case
from ladder_teach.grading.questions.contracts import Contract, Flaw
from ladder_teach.grading.questions.parameters import Measure
from ladder_teach.grading.questions.path_contracts import FindPath

_LONG_RUN = 50  # Paths extended. A search that never repeats a word needs fewer.
_RULES = {
    "breadth": "finishes with the nearer words before it goes any further",
    "depth": "follows one branch to its end before it tries another",
}


def flaw_in(contract: Contract, case: Case, run: Run) -> Flaw | None:
    """Return what is wrong with a run's result, or else with its order."""
    flaw = contract.fault(case, run)
    if not isinstance(contract, FindPath):
        return flaw
    if run.stopped in ("lines", "calls") and contract.takes("cost") and case.ladders:
        # Cheap loops may delay such a search past any limit, but it ends if there is a path. It
        # still fails where there is none.
        return None if _keeps_to_the_cheapest(case, run.asked, contract.step_cost) else flaw
    if run.stopped or (flaw and flaw.kind not in WAYS) or not shows_order(contract, case):
        return flaw
    if explores(contract.order, case, run.asked, contract.once):
        return flaw
    looked = ", ".join(map(str, list(dict.fromkeys(run.asked))[:12]))
    rule = f"A {contract.order}-first search {_RULES[contract.order]}."
    return Flaw("order", f"It explores in the order {looked}. {rule}")


def shows_order(contract: Contract, case: Case) -> bool:
    """On a tree with no ladder, every search must look everywhere.

    A search that looks each word up only once shows its order on any tree.
    """
    if not (isinstance(contract, FindPath) and contract.order):
        return False
    is_whole = contract.once or not any(goal in case.distances for goal in case.goals)
    return is_whole and case.is_tree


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


def _keeps_to_the_cheapest(case: Case, asked: Sequence[object], cost: Measure) -> bool:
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
