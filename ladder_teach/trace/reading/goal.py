"""Find the goal, and the tests for it, from what was compared and what came of it."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, NamedTuple

from ladder_teach.support.types import State
from ladder_teach.trace.log import NOTHING
from ladder_teach.trace.reading.account import Account
from ladder_teach.trace.reading.given import Given
from ladder_teach.trace.reading.parts import alike
from ladder_teach.trace.reading.tables import is_transposed, turned
from ladder_teach.trace.snapshots import SEQUENCES, is_number, key_of
from ladder_teach.trace.tape import Act, Event, Site, subjects


class Test(NamedTuple):
    slot: int  # The operand that is put to the test.
    of: str  # "hand", "others", or "astray" for a whole path or the wrong end of one.


class End(NamedTuple):
    """How the run ended."""

    returned: bool = False
    gave_up: bool = False  # It returned no answer, and nothing was left waiting.
    keys: Collection[Hashable] = ()  # The states at the ends of the routes that it returned.


@dataclass
class Goal:
    state: State = None
    is_fixed: bool = False  # It was one value all along, not whatever passed a test.
    tests: dict[Site, Test] = field(default_factory=dict)
    candidates: set[Site] = field(default_factory=set)  # Those that may yet turn out to be tests.
    is_refused: bool = False  # A function was asked about each state in hand, and always said no.


def find_goal(account: Account, given: Given, end: End) -> Goal:
    goal, walk = Goal(given.goal, given.goal is not None), account.walk
    if given.has_no_goal:
        return goal
    options: dict[Hashable, tuple[State, dict[Site, Test]]] = {}
    merits: dict[Hashable, tuple[bool, ...]] = {}
    for site, test, value in _comparisons(account, given):
        goal.candidates.add(site)
        key, passes = key_of(value), [walk.hand_at(e[0]) for e in site.events if e[3]]
        is_last = end.returned and bool(passes) and set(passes) == {walk.last}
        is_given = key in given.keys and bool(passes or test.of == "hand" or not is_number(value))
        is_avoided = test.of == "others" and passes and not is_last and key not in account.known
        merit = (key == key_of(given.goal), key in end.keys, is_last, is_given and not is_avoided)
        if any(merit) and (merit[0] or not goal.is_fixed):
            options.setdefault(key, (value, {}))[1][site] = test
            merits[key] = max(merit, merits.get(key, merit))
    best = [key for key in merits if merits[key] == max(merits.values())]
    if len(best) == 1:
        goal.state, goal.tests = options[best[0]]
        goal.is_fixed = True
    if any(event[3] for site in goal.tests for event in site.events):
        return goal
    squares = {} if end.gave_up else dict(_square_tests(account))
    for site, test in _predicates(account, list(squares)):
        goal.candidates.update(squares.get(site, [site]))
        event = site.events[-1]
        state = account.shape.state_for(subjects(event)[test.slot])
        goal.is_refused |= test.of == "hand" and not event[3] and site.act is Act.CALL
        earlier = list(walk.steps)[: -1 if test.of == "hand" else None]
        is_new = key_of(state) not in map(account.key, earlier)
        is_new &= test.of == "hand" or key_of(state) not in account.known
        is_end = walk.hand_at(event[0]) == walk.last and end.returned
        is_end &= test.of != "hand" or walk.last not in walk.makers.values()
        if event[3] and is_new and is_end:
            is_fixed = key_of(state) == key_of(goal.state)
            if is_fixed or given.goal is None or site.act is Act.MEMBER:
                return Goal(state, is_fixed, {site: test}, goal.candidates)
    last = account.state(walk.last)
    if goal.state is None and end.returned and _is_sought(account, last):
        goal.state, goal.is_fixed = last, True
    return goal


def _during(account: Account, site: Site) -> list[tuple[int, Event]]:
    turns = ((account.walk.hand_at(event[0]), event) for event in site.events[:300])
    return [(hand, event) for hand, event in turns if hand != NOTHING]


def _subject_of(account: Account, site: Site, slot: int) -> str:
    """Say what this operand holds, as `Test.of` does. It is empty if that is no state."""
    key, start = account.shape.key, key_of(account.start)
    seen = [(hand, subjects(e)[slot]) for hand, e in _during(account, site) if subjects(e)[slot:]]
    if not seen:
        return ""
    if all(key(value) == account.key(hand) for hand, value in seen):
        return "hand"
    keys = {key(value) for _, value in seen}
    if keys == {start} or all(account.key(hand) in _ends_of(value) for hand, value in seen):
        return "astray"
    tested = {(hand, key(value)) for hand, value in seen}
    hands = list(dict.fromkeys(hand for hand, _ in seen))[:-1]
    made = {(hand, child) for hand in hands for child in account.children.get(hand, ())}
    is_alike = all(alike(account.shape.state_for(value), account.start) for _, value in seen)
    return "others" if is_alike and made <= tested and (made or len(hands) < 2) else ""


def _ends_of(value: Any) -> list[Hashable]:
    return [key_of(value[0]), key_of(value[-1])] if isinstance(value, SEQUENCES) and value else []


def _comparisons(account: Account, given: Given) -> Iterator[tuple[Site, Test, State]]:
    """Yield each `==` that has states on one side, and one value all along on the other."""
    shape, start = account.shape, key_of(account.start)
    for site in account.sites(Act.EQUAL):
        for slot in (0, 1):
            value = shape.state_for(site.events[0][2][1 - slot])
            key = key_of(value)
            is_named = given.goal is not None and key == key_of(given.goal)
            if not (
                is_named
                or alike(value, account.start)
                and is_number(value) == is_number(account.start)
            ):
                continue
            if key == start and (len(account.walk.steps) > 1 or not site.events[0][3]):
                continue
            if all(shape.key(event[2][1 - slot]) == key for event in site.events[:300]):
                subject = _subject_of(account, site, slot)
                if subject or (is_named and _during(account, site)):
                    yield site, Test(slot, subject or "others"), value
                    break


def _square_tests(account: Account) -> Iterator[tuple[Site, list[Site]]]:
    """Yield each `maze[row][column] == "E"` as a question about the square, with its real sites."""
    for test, read in product(account.sites(Act.EQUAL), account.sites(Act.READ)):
        if test.line != read.line or len(test.events) != len(read.events):
            continue
        pairs = list(zip(test.events, read.events, strict=True))
        is_paired = all(a[0] == b[0] + 1 and a[2][0] is b[3] for a, b in pairs)
        if is_paired and len({key_of(event[2][1]) for event in test.events}) == 1:
            keys = [event[2][1] for event in read.events]
            keys = list(map(turned, keys)) if is_transposed(account, read.text) else keys
            if key_of(keys[0]) != key_of(keys[-1]) and is_number(keys[0]) == is_number(
                account.start
            ):
                asked = replace(test)
                answers = zip(test.events, keys, strict=True)
                asked.events = [(event[0], asked, (key,), event[3]) for event, key in answers]
                yield asked, [test, read]


def _is_sought(account: Account, state: State) -> bool:
    """Tell whether the code kept asking `state in ...`, and only its last answer was yes."""
    return any(
        all(key_of(event[2][0]) == key_of(state) for event in site.events)
        and [event[3] for event in site.events] == [False] * (len(site.events) - 1) + [True]
        and account.walk.hand_at(site.events[-1][0]) == account.walk.last
        for site in account.sites(Act.MEMBER)
        if len(site.events) > 1
    )


def _predicates(account: Account, squares: list[Site]) -> Iterator[tuple[Site, Test]]:
    """Yield each question about states whose answer was no, until perhaps the very last time."""
    sites = sorted(
        [*account.sites(Act.CALL, Act.MEMBER), *squares], key=lambda site: -site.events[-1][0]
    )
    for site in sites:
        answers = [event[3] for event in site.events]
        if type(answers[-1]) is not bool or site.text.rpartition(".")[2] == account.walk.name:
            continue
        if all(answer is False or answer is None for answer in answers[:-1]):
            for slot in range(len(subjects(site.events[-1]))):
                subject = _subject_of(account, site, slot)
                if subject == "hand" or (subject == "others" and site.act is not Act.MEMBER):
                    yield site, Test(slot, subject)
