"""Find where the neighbours come from: a call or a look-up whose answers hold the new states."""

from collections import defaultdict
from collections.abc import Hashable
from operator import itemgetter
from typing import Any, NamedTuple

from ladder_teach.trace.log import NOTHING
from ladder_teach.trace.reading.account import Account
from ladder_teach.trace.reading.given import Given
from ladder_teach.trace.reading.parts import Route, alike, follow
from ladder_teach.trace.snapshots import COLLECTIONS
from ladder_teach.trace.tape import Act, Site, subjects

_time = itemgetter(0)


class Supply(NamedTuple):
    sites: list[Site]  # Each line that asks the same table or function.
    slot: int  # The operand that holds the state.
    route: Route = ()  # From a member of the answer to its state, as in (state, cost).

    def members(self, answer: Any) -> list[Any]:
        return [follow(member, self.route) for member in answer] if self.route else list(answer)


def find_supply(account: Account, given: Given) -> Supply | None:
    """Return None unless the answers are sure to be the neighbours: all of them, and no more."""
    walk, shape, found = account.walk, account.shape, []
    sources = defaultdict(list)
    for site in account.sites(Act.READ, Act.CALL):
        sources[site.code, site.act, site.text].append(site)
    for sites in sources.values():
        events = [e for site in sites for e in site.events[:1000] if isinstance(e[3], COLLECTIONS)]
        events = sorted((e for e in events if walk.span[0] <= e[0] < walk.sample_end), key=_time)
        for slot in range(len(subjects(events[0])) if events else 0):
            asked = {
                hand: event
                for event in reversed(events)
                if (hand := walk.hand_at(event[0])) != NOTHING and subjects(event)[slot:]
                if shape.key(subjects(event)[slot]) == account.key(hand)
            }
            for route in ((), (0,), (1,), (2,)) if asked else ():
                supply = Supply(sites, slot, route)
                offered = {hand: supply.members(event[3]) for hand, event in asked.items()}
                states = [shape.state_for(each) for some in offered.values() for each in some]
                answers = {hand: list(map(shape.key, some)) for hand, some in offered.items()}
                if (
                    all(alike(state, shape.example) for state in states)
                    and _explains(account, answers, events[-1][0])
                    and _is_whole(account, given, sites[0], answers)
                ):
                    found.append((len(states), not route, events[0][0], supply))
    # An inner function answers before the one that calls it, and the outer is the one to show.
    return max(found, key=lambda each: each[:3])[3] if found else None


def _explains(account: Account, answers: dict[int, list[Hashable]], until: float) -> bool:
    children, steps = account.children, account.walk.steps
    if any(len(set(keys)) < len(keys) for keys in answers.values()):
        return False  # It is a row of a matrix.
    early = [hand for hand in children if steps[hand] < until]
    return (bool(early) or not children) and all(
        children[hand] <= set(answers.get(hand, ())) for hand in early
    )


def _is_whole(account: Account, given: Given, site: Site, answers: dict[int, list[Any]]) -> bool:
    """A table, or a function that the caller supplied, defines the neighbours. A helper may not."""
    if site.act is Act.READ or site.text.endswith(".get"):
        return any(answers.values())
    if site.is_foreign or site.text in given.functions:
        return True
    walk, taken, has_old_state = account.walk, set[Hashable](), False
    unfinished, item = set(), walk.last
    while item != NOTHING and item not in unfinished:
        unfinished.add(item)
        item = walk.makers[item] if walk.place is None else NOTHING
    for hand in walk.steps:
        if hand in answers and hand not in unfinished:
            if not account.known.issuperset(answers[hand]):
                return False  # It offers what is no state, such as a wall or a misspelling.
            has_old_state |= not taken.isdisjoint(answers[hand])
        taken.add(account.key(hand))
    return has_old_state  # Or else it may leave out the states that have been visited.
