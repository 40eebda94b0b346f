"""An Account is a walk whose states are known. Choose the one that is the run's search."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from ladder_teach.support.types import State
from ladder_teach.trace.log import NOTHING
from ladder_teach.trace.reading.given import Given
from ladder_teach.trace.reading.levels import emptied_rings, swept_rings
from ladder_teach.trace.reading.parts import MISSING, Shape, alike
from ladder_teach.trace.reading.states import Use, best_shape, uses_in
from ladder_teach.trace.reading.walks import (
    Walk,
    by_looks,
    by_removals,
    is_replaced,
    pickers,
    recursions,
)
from ladder_teach.trace.snapshots import is_number, key_of
from ladder_teach.trace.tape import Act, Site, Tape, subjects

_STYLES = ("looks", "list", "calls", "rings", "removals")  # Of equals, the later is surer.


@dataclass(eq=False)
class Account:
    tape: Tape
    walk: Walk
    shape: Shape
    uses: list[Use] = field(default_factory=list)
    score: float = 0
    acts: set[Act] = field(default_factory=set)
    is_given: bool = True
    unlisted: dict[int, State] = field(default_factory=dict)  # A start that never waited.
    _keys: dict[int, Hashable] = field(default_factory=dict)

    def state(self, item: int) -> State:
        if item in self.unlisted:
            return self.unlisted[item]
        return MISSING if item == NOTHING else self.shape.state(self.walk.entries[item])

    def key(self, item: int) -> Hashable:
        if item not in self._keys:
            self._keys[item] = key_of(self.state(item))
        return self._keys[item]

    @property
    def start(self) -> State:
        return self.state(self.walk.first)

    @cached_property
    def known(self) -> set[Hashable]:
        return set(map(self.key, range(len(self.walk.entries))))

    @cached_property
    def taken(self) -> set[Hashable]:
        return set(map(self.key, self.walk.steps))

    @cached_property
    def children(self) -> dict[int, set[Hashable]]:
        """The states that each of the first few items made."""
        children: dict[int, set[Hashable]] = {}
        for maker, item in self.walk.links:
            if self.state(item) is not MISSING:
                children.setdefault(maker, set()).add(self.key(item))
        return children

    @cached_property
    def is_borne_out(self) -> bool:
        """Whether each state was tested or noted in the turn in which it joined."""
        tests = [use.keys for use in self.uses if use.site.act in (Act.MEMBER, Act.WRITE)]
        links = self.walk.links
        return any(all(self.key(b) in keys.get(a, ()) for a, b in links) for keys in tests)

    def sites(self, *acts: Act) -> Iterator[Site]:
        """Yield the sites whose events are all there."""
        return (s for s in self.tape.sites if s.act in acts and s.events and not s.muted)


def accounts_in(tape: Tape, given: Given) -> list[Account]:
    """Return an account of each thing that behaved as a search, or of what `frontier=` names."""
    found, walks = [], list(walks_in(tape))
    for walk in walks:
        if given.frontier and not is_called(walk.name, given.frontier):
            continue
        uses = uses_in(tape, walk)
        if weighed := best_shape(walk, uses, given):
            score, shape, acts, is_given = weighed
            account = Account(tape, walk, shape, uses, score, acts, is_given)
            if (
                not is_given
                or given.state is not None
                and account.key(walk.first) not in given.keys
            ):
                account = _with_its_start(account)
            if given.frontier or _is_search(account) and not _is_half_a_square(account, walks):
                found.append(account)
    return found


def is_called(name: str, wanted: str) -> bool:
    return f".{wanted}." in f".{name}."


def walks_in(tape: Tape) -> Iterator[Walk]:
    index = pickers(tape)
    for place in tape.places:
        if place.entries and not place.muted and type(place.entries[0]) is not bool:
            removals = by_removals(place)
            walk = by_looks(removals, index) or removals
            if walk.steps and not is_replaced(walk, walk is not removals):
                yield next(emptied_rings(tape, walk), walk)
    yield from swept_rings(tape)
    yield from recursions(tape)


def choose(tape: Tape, given: Given) -> Account | None:
    """Return the first search of the run, or None if it has none, or has two at once."""
    return _first_among(accounts_in(tape, given), given)


def searches_in(tape: Tape, given: Given) -> list[Account]:
    """Return every search, but for any that ran only while a better one was under way."""
    accounts, found = accounts_in(tape, given), []
    while best := _first_among(accounts, given):
        found.append(best)
        busy = [(a[0], b[0]) for a, b in pairwise(best.walk.takes) if NOTHING not in (a[1], b[1])]
        busy += [(call.began, call.ended) for call in best.walk.calls]
        accounts = [
            other
            for other in accounts
            if other is not best and not _standing(other)[0]
            if not any(a - 2 <= time <= b for time in other.walk.times[:3] for a, b in busy)
        ]
    return found


def _first_among(accounts: list[Account], given: Given) -> Account | None:
    if not accounts:
        return None
    first = min(accounts, key=lambda account: (_standing(account), account.walk.span[0]))
    if first.walk.calls and first.walk.branches:  # The path that it passes down is no frontier.
        return first
    began, ended = first.walk.first_round
    others = [each for each in accounts if began <= each.walk.span[0] <= ended + 1]
    best = max((each for each in others if _standing(each) == _standing(first)), key=_merit)
    has_two_ends = any(
        type(other.start) is type(best.start)
        and len({other.key(other.walk.first), best.key(best.walk.first)} & given.keys) == 2
        for other in others
        if other.walk.place and other.walk.links and other.walk.style != "looks"
    )
    return None if has_two_ends and not given.frontier else best


def _is_half_a_square(account: Account, walks: list[Walk]) -> bool:
    """Rows may wait in one queue, and columns in another."""
    walk = account.walk
    return is_number(account.start) and any(
        other.style == "removals"
        and len(other.steps) == len(walk.steps) > 1
        and is_number(other.entries[other.first])
        and list(other.entries[:50]) != list(walk.entries[:50])
        for other in walks
        if walk.place and not account.shape.route
    )


def _standing(account: Account) -> tuple[bool, ...]:
    """Lower is better. Real removals and calls say more than looks at a list, or loops over it."""
    walk = account.walk
    is_short = not (walk.goes_on or _settles(account))
    is_line = not (walk.branches or walk.style == "removals" or walk.calls and account.is_given)
    is_log = walk.style == "looks" or walk.style == "list" and is_line
    return is_short, is_log, is_line, not account.score, not account.is_given


def _merit(account: Account) -> tuple[Any, ...]:
    """A home-made heap makes sense only from outside its methods, where its name has no `self`."""
    walk = account.walk
    is_outside = not walk.name.startswith("self.")
    is_loop = walk.style in ("removals", "rings")
    return is_loop, round(account.score), len(walk.steps), _STYLES.index(walk.style), is_outside


def _is_search(account: Account) -> bool:
    walk = account.walk
    if not walk.goes_on:
        is_short = len(walk.steps) == 1 and (walk.style != "looks" or account.shape.holds_path)
        is_short = is_short and (walk.place is None or walk.takes[-1][2].act is not Act.ENTER)
        is_seeded = sum(maker == NOTHING for maker in walk.makers.values()) == 1
        is_short = is_short and is_seeded and account.is_given and bool(account.acts or walk.links)
        return is_short and bool(walk.place or _could_branch(account)) or _settles(account)
    if not account.score:
        return walk.style in ("removals", "rings") and walk.branches
    if walk.style == "rings":
        return account.is_borne_out or len(walk.changes[0][3][1]) == 1
    if walk.branches or walk.style == "removals" or account.shape.holds_path:
        return True
    # One straight line may only count, or read back a path that was found before.
    return account.is_given and account.is_borne_out if walk.place else _could_branch(account)


def _could_branch(account: Account) -> bool:
    """Tell whether a recursive function has a loop or several calls, or else ran on and on."""
    walk = account.walk
    sites = [site for site in account.tape.sites if site.code is walk.takes[0][2].code]
    calls = [s for s in sites if s.act is Act.CALL and s.text.rpartition(".")[2] == walk.name]
    return any(site.act is Act.SWEEP for site in sites) or len(calls) != 1 or len(walk.steps) > 50


def _settles(account: Account) -> bool:
    """Tell whether all the states wait from the outset, and the costs of some fall as they wait."""
    walk = account.walk
    if not walk.place or walk.links or len(walk.steps) < 2 or walk.style != "removals":
        return False
    return Act.READ in account.acts and (
        bool(walk.place.revises)
        or any(
            account.shape.key(event[2][1]) in account.known - {account.key(walk.hand_at(event[0]))}
            and type(event[3]) in (int, float)
            for site in account.sites(Act.WRITE)
            for event in site.events[:20]
            if event[0] > walk.span[0]
        )
    )


def _with_its_start(account: Account) -> Account:
    """The start may be extended without ever joining. What each turn does was then done to it."""
    walk, shape = account.walk, account.shape
    if shape.holds_path or walk.style != "removals":
        return account
    waiting = {account.key(item) for item, maker in walk.makers.items() if maker == NOTHING}
    habits = {
        (use.site.code, use.site.text, use.slot)
        for use in account.uses
        if all(
            account.key(item) in use.keys.get(item, ()) for item in account.children or [walk.first]
        )
    }
    joined = next((event[0] for event in walk.changes if event[3][1]), NOTHING)
    found = [
        (event[0], site, shape.state_for(value))
        for site in account.sites(Act.READ, Act.CALL, Act.EQUAL)
        for event in site.events[:3]
        for slot, value in enumerate(subjects(event))
        if event[0] < joined and (site.code, site.text, slot) in habits
        if alike(shape.state_for(value), shape.example)
    ]
    found = [each for each in found if key_of(each[2]) not in waiting]
    if len({key_of(state) for *_, state in found}) != 1:
        return account
    time, site, start = min(found, key=lambda each: each[0])
    item = len(walk.entries)
    takes = [(time - 0.7, NOTHING, site), (time - 0.5, item, site)]
    takes += [take for take in walk.takes if take[0] > joined]
    walk = replace(walk, entries=[*walk.entries, start], takes=takes)
    walk.makers[item] = NOTHING
    uses = uses_in(account.tape, walk)
    return replace(account, walk=walk, uses=uses, is_given=True, unlisted={item: start}, _keys={})
