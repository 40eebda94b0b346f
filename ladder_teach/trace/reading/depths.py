"""Find a limit on depth: a comparison in which one number moves by one with each step down."""

import operator
from dataclasses import dataclass, field

from ladder_teach.trace.log import NOTHING
from ladder_teach.trace.reading.account import Account
from ladder_teach.trace.reading.given import Given
from ladder_teach.trace.reading.goal import Goal
from ladder_teach.trace.tape import Act, Site

_FAR = 10**9


@dataclass
class Limit:
    candidates: set[Site] = field(default_factory=set)
    steps: dict[int, int] = field(default_factory=dict)  # By the first item of each round.
    stopped: set[int] = field(default_factory=set)  # The items that it stopped.


def find_limit(account: Account, given: Given, goal: Goal) -> Limit:
    walk, limit = account.walk, Limit()
    roots, depths = dict[int, int](), {NOTHING: -1}
    for item in walk.steps:
        maker = walk.makers[item]
        roots[item], depths[item] = roots.get(maker, item), depths.get(maker, 0) + 1
    for site in account.sites(Act.ORDER, Act.EQUAL):
        if site in goal.tests or not all(type(n) is int for e in site.events for n in e[2]):
            continue
        readings = [
            (hand, e[2][0], e[2][1]) for e in site.events if (hand := walk.hand_at(e[0])) != NOTHING
        ]
        if len({depths[hand] for hand, _, _ in readings}) < 2 or _is_of_state(account, readings):
            continue
        compare = site.detail if site.act is Act.ORDER else operator.eq
        for sign in (1, -1):
            gaps = {(roots[hand], a - b - sign * depths[hand]) for hand, a, b in readings}
            if len(gaps) > len(dict(gaps)):
                continue
            limit.candidates.add(site)
            usual = compare(-sign * _FAR, 0)
            steps = {
                root: -sign * gap + (compare(0, 0) == usual) for root, gap in gaps
            }  # The depth at which the result turns.
            stopped = {hand for hand, _, _ in readings if depths[hand] >= steps[roots[hand]]}
            is_given = any(number > 0 and number in given.keys for number in readings[0][1:])
            is_obeyed = min(steps.values()) >= 0 and stopped.isdisjoint(walk.makers.values())
            # Any two numbers may happen to differ by one.
            if is_obeyed and (is_given or stopped and len(readings) > 2):
                limit.stopped = stopped
                # A limit that is tested before the goal hides a goal at its own depth.
                if tests := [each for each, test in goal.tests.items() if test.of == "hand"]:
                    is_first = site.events[0][0] < tests[0].events[0][0]
                    limit.steps = {root: depth - is_first for root, depth in steps.items()}
                return limit
    return limit


def _is_of_state(account: Account, readings: list[tuple[int, int, int]]) -> bool:
    """A row that goes up by one along a corridor is no count of steps."""
    states = [account.state(hand) for hand, _, _ in readings[:50]]
    parts = [state if isinstance(state, tuple | list) else [state] for state in states]
    pairs = list(zip(readings, parts, strict=False))
    return any(all(any(r[side] is n for n in part) for r, part in pairs) for side in (1, 2))
