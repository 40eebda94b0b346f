"""The ways in which a run may have taken up entries, one after another. Each is a Walk."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Any, Literal

from ladder_teach.trace.log import NOTHING
from ladder_teach.trace.snapshots import ATOMS
from ladder_teach.trace.tape import Act, Event, Invocation, Place, Site, Tape, subjects

Take = tuple[float, int, Site]  # From this time on, this item is in hand.
_SAMPLE = 60  # Turns. What a search is shows in its first few.


@dataclass(eq=False)
class Walk:
    """An item is an index into `entries`. NOTHING is in hand while a round is being set up."""

    style: Literal["removals", "rings", "list", "looks", "calls"]
    name: str
    entries: Sequence[Any]
    takes: list[Take]
    place: Place | None = None
    changes: list[Event] = field(default_factory=list)
    calls: list[Invocation] = field(default_factory=list)
    is_doubtful: bool = False  # All that joined did so when nothing waited, as a whole ring does.

    @cached_property
    def times(self) -> list[float]:
        return [take[0] for take in self.takes]

    def hand_at(self, time: float) -> int:
        at = bisect_right(self.times, time)
        return self.takes[at - 1][1] if at else NOTHING

    @cached_property
    def steps(self) -> dict[int, float]:
        """Each item that was taken, in order, and when."""
        steps: dict[int, float] = {}
        for time, item, _ in self.takes:
            if item != NOTHING:
                steps.setdefault(item, time)
        return steps

    @property
    def first(self) -> int:
        return next(iter(self.steps))

    @property
    def last(self) -> int:
        return next(reversed(self.steps))

    @property
    def span(self) -> tuple[float, float]:
        return self.steps[self.first], self.takes[-1][0]

    @property
    def first_round(self) -> tuple[float, float]:
        takes = [take for take in self.takes if take[0] >= self.span[0]]
        return self.span[0], list(takewhile(lambda take: take[1] != NOTHING, takes))[-1][0]

    @cached_property
    def makers(self) -> dict[int, int]:
        """For each item, the one that was in hand when it joined."""
        if self.place is None:
            return {item: self.hand_at(time - 0.5) for item, time in self.steps.items()}
        makers: dict[int, int] = {}
        for time, _, _, (_, fresh, _) in self.changes:
            hand = self.hand_at(time)
            for item in fresh:
                makers[item] = makers.get(self.place.revises.get(item, NOTHING), hand)
        return makers

    @cached_property
    def sample_end(self) -> float:
        times = list(self.steps.values())
        return times[_SAMPLE] if len(times) > _SAMPLE else float("inf")

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        """The first few pairs of a maker and what it made."""
        revised = self.place.revises if self.place else ()
        pairs = [(maker, item) for item, maker in self.makers.items() if item not in revised]
        early = [pair for pair in pairs if pair[0] != NOTHING][: 5 * _SAMPLE]
        return [pair for pair in early if self.steps[pair[0]] < self.sample_end]

    @cached_property
    def branches(self) -> bool:
        """Whether it is more than one straight line."""
        return len(dict(self.links)) < len(self.links)

    @cached_property
    def goes_back(self) -> bool:
        """Whether the stack is the path, whose entries are gone back to for more."""
        return sum(take[1] != NOTHING for take in self.takes) > len(self.steps)

    @property
    def goes_on(self) -> bool:
        return any(self.makers.get(item, NOTHING) != NOTHING for item in self.steps)


def by_calls(site: Site) -> Walk:
    """A step is a call. When it returns, its caller is in hand again."""
    calls: list[Invocation] = [event[3] for event in site.events]
    items = {call: item for item, call in enumerate(calls)}
    takes: list[Take] = [(call.began, item, site) for call, item in items.items()]
    for call in calls:
        caller = call.caller
        while caller and caller not in items:
            caller = caller.caller
        if call.ended != float("inf"):
            takes.append((call.ended, items[caller] if caller else NOTHING, site))
    entries = [dict(zip(call.arguments, call.shots, strict=True)) for call in calls]
    return Walk("calls", site.text, entries, sorted(takes, key=lambda take: take[0]), calls=calls)


def recursions(tape: Tape) -> Iterator[Walk]:
    """Yield a walk for each function that calls itself, or that would have in a longer run."""
    called = {(id(s.code), s.text.rpartition(".")[2]) for s in tape.sites if s.act is Act.CALL}
    for site in tape.sites:
        if site.act is Act.ENTER and site.events and not site.muted:
            callers = [event[3].caller for event in site.events[:_SAMPLE]]
            callers += [caller.caller for caller in callers if caller]
            is_nested = any(caller and caller.site.code is site.code for caller in callers)
            if is_nested or (id(site.code), site.text) in called:
                yield by_calls(site)


def by_removals(place: Place) -> Walk:
    """An entry is taken as it leaves, unless it is only thrown away to make room for another."""
    takes: list[Take] = []
    taker, starts = None, _round_starts(place)
    for time, site, _, (gone, fresh, _) in place.events:
        if time in starts:
            takes.append((time, NOTHING, site))
        if len(gone) == 1 and not fresh and time not in place.restarts:
            taker = taker or site
            if site is taker or (site.act is Act.CALL and site.detail):
                takes.append((time, gone[0], site))
    return Walk("removals", place.name, place.entries, takes, place, place.events)


def _round_starts(place: Place) -> set[int]:
    """A round begins when the frontier is made anew, or is given a start by the same line again."""
    seeder, size, refills = None, 0, list[int]()
    adders: set[Site] = set()
    for time, site, _, (gone, fresh, _) in place.events:
        if fresh:
            seeder = seeder or site
            adders.add(site)
            if site is seeder and size:
                return place.restarts
            if site is seeder:
                refills.append(time)
        size += len(fresh) - len(gone)
    return place.restarts.union(refills[1:]) if len(adders) > 1 else place.restarts


def pickers(tape: Tape) -> dict[Hashable, list[tuple[Site, int]]]:
    """Index each operand in the code by the first value that it held. Slot -1 is the value."""
    index = defaultdict(list)
    for site in tape.sites:
        if site.events and not site.muted and site.act not in (Act.ENTER, Act.SWEEP):
            for slot, value in enumerate((site.events[0][3], *subjects(site.events[0])), -1):
                index[_handle(value)].append((site, slot))
    return index


def by_looks(removals: Walk, index: dict[Hashable, list[tuple[Site, int]]]) -> Walk | None:
    """The code may take up an entry before it removes it, or never remove it."""
    place = removals.place
    assert place
    options = {
        option for member in place.originals[:1000] for option in index.get(_handle(member), ())
    }
    found = [takes for option in options if (takes := _looks(removals, place, *option))]
    if not found:
        return None
    # What is looked at last is what was chosen. The first look at it is where its turn begins.
    found.sort(key=lambda takes: [take[0] for take in takes])
    order = max(map(_order, reversed(found)), key=len)
    takes = next(takes for takes in found if _order(takes) == order)
    walk = Walk("removals", place.name, place.entries, takes, place, place.events)
    if removals.steps:
        return walk
    if place.kind is not list:
        return None
    if place.is_ranked or len(order) == 1:
        return replace(walk, style="looks")
    return _as_a_queue(walk) if order == list(range(len(order))) else None


def is_replaced(walk: Walk, was_looked_at: bool) -> bool:
    """A variable that holds one list after another may seem to lose an entry and gain some."""
    for (time, site, place, change), (after, adder, _, following) in pairwise(walk.changes):
        gone, (lost, fresh, _) = change[0], following
        is_bound_anew = adder.act in (Act.ASSIGN, Act.ENTER)
        if is_bound_anew and lost and fresh and fresh[0] not in place.revises:
            return True
        is_one_act = site is adder and after == time + 1 and time not in place.restarts
        is_no_step = len(gone) > 1 or (gone and gone[0] in walk.steps and not was_looked_at)
        if is_one_act and fresh and is_no_step:
            return True
    return False


def _order(takes: list[Take]) -> list[int]:
    return list(dict.fromkeys(item for _, item, _ in takes if item != NOTHING))


def _handle(value: Any) -> Hashable:
    """A start may be equal to the member that waits for it, and yet be another object."""
    is_plain = type(value) is tuple and ATOMS.issuperset(map(type, value))
    return (value,) if is_plain or type(value) in ATOMS else id(value)


def _looks(removals: Walk, place: Place, site: Site, slot: int) -> list[Take] | None:
    """Return None unless this operand is always a waiting entry, and is the next to be removed."""
    takes = [take for take in removals.takes if take[1] == NOTHING]
    leaving = deque(take for take in removals.takes if take[1] != NOTHING)
    waiting: defaultdict[Hashable, list[int]] = defaultdict(list)
    changes, taken, hand, has_changed = deque(place.events), set[int](), None, True

    def handle(item: int) -> Hashable:
        return _handle(place.originals[item])

    for event in (event for event in site.events if event[2] is not None):
        while changes and changes[0][0] < event[0]:
            gone, fresh, _ = changes.popleft()[3]
            for item in gone:
                waiting[handle(item)].remove(item)
            for item in fresh:
                waiting[handle(item)].append(item)
            has_changed = True
        if leaving and leaving[0][0] < event[0] and handle(leaving.popleft()[1]) != hand:
            return None
        value = _handle(event[3] if slot < 0 else (*subjects(event), None)[: slot + 1][-1])
        items = waiting[value]
        is_scan = removals.steps and not has_changed and value != hand
        if not items or is_scan or (leaving and leaving[0][0] < event[0]):
            return None
        item = next((item for item in items if item not in taken), items[-1])
        if leaving and leaving[0][1] in items:
            item = leaving[0][1]
        if has_changed or item not in taken:
            takes.append((event[0], item, site))
        taken.add(item)
        hand, has_changed = value, False
    if len(leaving) > 1 or (leaving and handle(leaving[0][1]) != hand):
        return None
    return sorted(takes, key=lambda take: take[0])


def _as_a_queue(walk: Walk) -> Walk:
    """In a list that is read from left to right as it grows, what waits is the unread part."""
    changes, read = list[Event](), set[int]()
    for (began, item, site), (ended, _, _) in pairwise([*walk.takes, (float("inf"), 0, None)]):
        assert site
        if item != NOTHING and item not in read:
            read.add(item)
            changes.append((int(began), site, walk.place, ((item,), (), [(0, 1, ())])))
        low, high = (
            bisect_right(walk.changes, t - 0.5, key=lambda e: e[0]) for t in (began, ended)
        )
        for time, adder, place, (gone, fresh, splices) in walk.changes[low:high]:
            splices = [(max(0, at - len(read)), count, added) for at, count, added in splices]
            changes += [] if gone else [(time, adder, place, (gone, fresh, splices))]
    takes = {item: (time, item, site) for time, item, site in reversed(walk.takes)}
    ordered = sorted(takes.values(), key=lambda take: take[0])
    return Walk("list", walk.name, walk.entries, ordered, walk.place, changes)
