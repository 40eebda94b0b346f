"""Learn which part of an entry is its state: the part that the code treats as one."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from itertools import chain, islice, product
from typing import Any, NamedTuple

from ladder_teach.trace.notation import fields_of
from ladder_teach.trace.reading.given import Given
from ladder_teach.trace.reading.parts import MISSING, Route, Shape, alike, follow, routes_in
from ladder_teach.trace.reading.walks import Walk
from ladder_teach.trace.snapshots import (
    ATOMS,
    SEQUENCES,
    Large,
    is_number,
    is_same,
    key_of,
    original,
)
from ladder_teach.trace.tape import Act, Site, Tape, subjects

_WEIGHTS = {Act.MEMBER: 2, Act.EQUAL: 2, Act.READ: 1, Act.WRITE: 1, Act.CALL: 1}
_GIVEN, _PATH, _BOARD, _MOVES, _NAMED = 2, 3, 5, 6, 100
_LARGEST_BOARD = 100
_MOST_EVENTS = 1500  # Of one site. This bounds the work, however busy the run was.


class Use(NamedTuple):
    """One operand in the code, and the keys of what it held in each item's turn."""

    site: Site
    slot: int
    keys: dict[int, set[Hashable]]
    until: float  # The time up to which it was read.


class Weighed(NamedTuple):
    score: float
    shape: Shape
    acts: set[Act]  # What the code does with this part.
    is_given: bool  # Its first value was among the arguments.


def uses_in(tape: Tape, walk: Walk) -> list[Use]:
    uses = []
    for site in tape.sites:
        if site.act in _WEIGHTS and site.events:
            low = bisect_left(site.events, walk.span[0], key=lambda event: event[0])
            events = [e for e in site.events[low : low + _MOST_EVENTS] if e[0] < walk.sample_end]
            is_cut = events and (site.muted or len(events) == _MOST_EVENTS)
            until = events[-1][0] if is_cut else walk.sample_end
            slots: defaultdict[int, dict[int, set[Hashable]]] = defaultdict(dict)
            for event in events:
                hand = walk.hand_at(event[0])
                for slot, value in enumerate(subjects(event)):
                    slots[slot].setdefault(hand, set()).add(key_of(value, 2))
                    if site.act is Act.READ and event[2][0] is None:  # `grid[y][x]` is of (x, y).
                        slots[slot][hand].add(key_of(value[::-1], 2))
            uses += [Use(site, slot, keys, until) for slot, keys in slots.items()]
    return uses


def best_shape(walk: Walk, uses: list[Use], given: Given) -> Weighed | None:
    """If no part is ever used as a state, the whole entry stands for one, with a score of 0."""
    root = walk.entries[walk.first]
    examples = [root, *(walk.entries[item] for _, item in walk.links[:1])]
    routes = list(dict.fromkeys(route for entry in examples for route in routes_in(entry)))
    if given.state is not None:
        routes = _named_routes(walk, routes, examples[-1], given.state)
        ends = [(*route, end) for route in routes for end in (0, -1)]
        routes += [route for route in ends if _is_path_end(walk, route)]  # A path may be named.
    else:
        ways = product(list(routes), _ENDS_OF_TEXT)
        routes += [(*route, end) for route, end in ways if _is_spelt_out(walk, route, end)]
    found = [each for route in routes if (each := _weigh(walk, uses, given, route))]
    proved = [each for each in found if each.score >= 1]
    if proved:
        return max(proved, key=lambda each: each.score)
    return next((each for each in found if not each.shape.route), None)


def _last_letter(path: str) -> str:
    return path[-1]


def _last_name(path: str) -> str:
    return str(re.findall(r"\w+", path)[-1])


# Each with what comes between two states.
_ENDS_OF_TEXT: dict[Callable[[str], str], str] = {_last_letter: "", _last_name: r"\W+"}


def _is_spelt_out(walk: Walk, route: Route, end: Callable[[str], str]) -> bool:
    """A path may be a string that gains each state, as in "SAB" or "S->A->B"."""
    for link in walk.links:
        old, new = (follow(walk.entries[item], route) for item in link)
        if not (type(old) is str is type(new) and new.startswith(old)):
            return False
        if not re.fullmatch(
            _ENDS_OF_TEXT[end] + re.escape(str(follow(new, (end,)))), new[len(old) :]
        ):
            return False
    return bool(walk.links)


def _named_routes(walk: Walk, routes: list[Route], entry: Any, step: Any) -> list[Route]:
    """A name may be that of a field at any depth. A function may only pick out a part."""
    for route in routes[1:] if callable(step) else ():
        if all(
            key_of(follow(each, route)) == key_of(follow(each, (step,))) for each in walk.entries
        ):
            return [route]
    owners = [()] if callable(step) or type(step) is int else sorted(routes, key=len)
    return [(*route, step) for route in owners if follow(entry, (*route, step)) is not MISSING][:1]


def _weigh(walk: Walk, uses: list[Use], given: Given, route: Route) -> Weighed | None:
    root, is_path = walk.entries[walk.first], _is_path_end(walk, route)
    start, holder = original(follow(root, route)), original(follow(root, route[:-1]))
    if is_path and type(root) is str:  # The first entry is a bare word, and the others are paths.
        start = root
    if not alike(start, start) or callable(start) or isinstance(start, Large):
        return None
    is_field = route and not callable(route[-1]) and not isinstance(holder, (dict, str, *SEQUENCES))
    shape = Shape(route, start, is_path, type(holder) if is_field else None)
    if given.state is None and (_is_among_states(walk, route) if route else walk.place is None):
        return None
    if given.state is None and is_field and _is_bookkeeping(start, follow(holder, route[-1:])):
        return None
    if given.state is None and _changes_as_it_waits(walk, shape):
        return None
    items = {walk.first, *(item for link in walk.links for item in link)}
    states = {item: shape.state(walk.entries[item]) for item in items}
    keys = {item: key_of(state) for item, state in states.items() if state is not MISSING}
    links = [(a, b) for a, b in walk.links if a in keys and b in keys]
    moves = len({(a, keys[b]) for a, b in links if keys[a] != keys[b]}) / (len(links) or 1)
    is_given = key_of(start) in given.keys or bool(is_field and key_of(holder) in given.keys)
    is_named = given.start is not None and key_of(start) == key_of(given.start)
    if given.state is not None:
        return Weighed(_NAMED + is_path, shape, _acts_on(walk, uses, keys), True)
    if walk.links and not (is_path and is_given) and (route or not given.frontier):
        least = 0.7 if is_number(start) else 0.3  # A row, or a depth, is often shared.
        if 2 * len(links) < len(walk.links) or moves < least:
            return None
    acts = _acts_on(walk, uses, keys)
    if is_field:  # What is done to an object is done to its state.
        acts |= _acts_on(walk, uses, {i: key_of(follow(walk.entries[i], route[:-1])) for i in keys})
    is_board = bool(links) and all(_is_rearranged(states[a], states[b]) for a, b in links[:9])
    score: float = sum(_WEIGHTS[act] for act in acts) + _BOARD * is_board
    score += _PATH * (is_path or route[-1:] == (_last_name,))
    score += _GIVEN * (is_given and bool(score or not is_number(start)))
    if score:  # Of equals, a part says more than the whole, and a number is the least likely.
        is_part = bool(is_field) or route[-1:] == (_last_letter,)
        score += _MOVES * moves + 2 * _GIVEN * is_named + is_part / 4 - is_number(start) / 2
    return Weighed(score, shape, acts, is_given)


def _changes_as_it_waits(walk: Walk, shape: Shape) -> bool:
    """What a dict keeps under a key may be replaced, but it is still the same state that waits."""
    revised = (
        islice(walk.place.revises.items(), 20) if walk.place and walk.place.kind is dict else ()
    )
    forms = ([key_of(shape.state(walk.entries[item])) for item in pair] for pair in revised)
    return any(new != old for new, old in forms)


def _is_bookkeeping(at_first: Any, at_last: Any) -> bool:
    """A field is not the state if it holds other objects, or if the search wrote over it."""
    if type(at_first) is list:
        return any(fields_of(original(member)) for member in at_first)
    return type(at_first) in ATOMS and not is_same(at_first, at_last)


def _is_among_states(walk: Walk, route: Route) -> bool:
    """A list that is now longer and now shorter is a ring, or some neighbours. No member leads."""
    pairs = [[follow(walk.entries[item], route[:-1]) for item in link] for link in walk.links[:40]]
    lists = [pair for pair in pairs if type(pair[0]) is list is type(pair[1])]
    growth = {len(new) - len(old) for old, new in lists}
    return len(growth) > 1 and min(growth) <= 0 and not _is_path_end(walk, route)


def _is_path_end(walk: Walk, route: Route) -> bool:
    """Tell whether the route reads the end at which a list of states grows."""
    if route[-1:] not in ((0,), (-1,)):
        return False
    end, root = route[-1], follow(walk.entries[walk.first], route[:-1])
    pairs = [[follow(walk.entries[item], route[:-1]) for item in link] for link in walk.links[:40]]
    pairs = [[[old] if type(old) is str else old, new] for old, new in pairs]  # A bare start.
    pairs = [pair for pair in pairs if all(isinstance(path, SEQUENCES) and path for path in pair)]
    pairs = [[old, new] for old, new in pairs if type(new[end]) is type(old[end])]
    if not pairs:
        return isinstance(root, list) and len(root) == 1
    grown = [
        new for old, new in pairs if len(new) > len(old) and key_of(new[~end]) == key_of(old[~end])
    ]
    is_even = all(alike(original(part), original(new[end])) for new in grown[:3] for part in new)
    return 2 * len(grown) >= len(pairs) and is_even and type(grown[0][0]) is type(grown[0][-1])


def _is_rearranged(old: Any, new: Any) -> bool:
    """Tell whether a board's pieces were moved about. Its gap and its cost only follow from it."""
    if not isinstance(old, list | tuple | str) or not old or len(old) > _LARGEST_BOARD:
        return False
    is_grid = all(isinstance(row, list | tuple) for row in (*old, *new))
    before, after = (list(map(key_of, chain(*board) if is_grid else board)) for board in (old, new))
    return len(before) > 3 and before != after and Counter(before) == Counter(after)


def _acts_on(walk: Walk, uses: list[Use], keys: dict[int, Hashable]) -> set[Act]:
    """Return what the code does to most states, as it takes them or as it makes them."""
    hands = [(item, item) for item in dict(walk.links) or [walk.first] if item in keys]
    children = [link for link in walk.links if link[1] in keys]
    acts = set()
    for site, slot, held, until in uses:
        if site.act is Act.EQUAL and not _has_constant_side(uses, site, 1 - slot):
            continue
        for pairs in (hands,) if site.act is Act.CALL else (hands, children):
            hits = [keys[b] in held.get(a, ()) for a, b in pairs if walk.steps[a] <= until]
            if hits and 4 * sum(hits) >= 3 * len(hits):
                acts.add(site.act)
    return acts


def _has_constant_side(uses: list[Use], site: Site, slot: int) -> bool:
    """A state is compared with a goal. A cost is compared with one number after another."""
    other = next(use for use in uses if use.site is site and use.slot == slot)
    return len(set().union(*other.keys.values())) == 1
