"""Find what the code keeps about each state: its marks of having been there, and its routes."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from ladder_teach.trace.log import NOTHING
from ladder_teach.trace.reading.account import Account
from ladder_teach.trace.reading.parts import parts_of
from ladder_teach.trace.reading.walks import Walk
from ladder_teach.trace.snapshots import is_number, key_of
from ladder_teach.trace.tape import Act, Event, Place

Mark = tuple[float, Any, bool]  # The time, the state, and whether it is marked or unmarked.


class Marks(NamedTuple):
    name: str
    sources: set[Any]  # The place or the sites that it was read from.
    changes: list[Mark]


def tables_in(account: Account, *acts: Act) -> dict[str, list[Event]]:
    """Return the events of each table whose keys are states, such as `parent` or `.distance`."""
    tables: dict[str, list[Event]] = {}
    for site in account.sites(*acts):
        events = site.events
        if is_transposed(account, site.text):
            events = [(time, site, (table, turned(key)), v) for time, _, (table, key), v in events]
        keys = [account.shape.key(event[2][-1]) for event in events[:50]]
        if not account.known.isdisjoint(keys):
            tables.setdefault(site.text.rpartition(".")[2], []).extend(events)
    return {name: sorted(events, key=lambda e: e[0]) for name, events in tables.items()}


def turned(key: Any) -> Any:
    return key[::-1] if type(key) is tuple else key


def is_transposed(account: Account, table: str) -> bool:
    """Tell whether a grid is indexed as `[y][x]`, when the states are `(x, y)`."""
    sites = [site for site in account.sites(Act.READ, Act.WRITE) if site.text == table]
    lead = 0
    for time, _, (_, key), _ in (event for site in sites for event in site.events[:200]):
        hand = account.walk.hand_at(time)
        near = {account.key(hand), *account.children.get(hand, ())}
        lead += (key_of(turned(key)) in near) - (key_of(key) in near)
    return lead > 0


def route_writes(account: Account) -> tuple[list[Event], bool]:
    """Return the writes that give a state a route through the one in hand.

    They are those to a table of parents if there is one, and otherwise those that change a cost.
    """
    walk, key = account.walk, account.shape.key
    parents, costs = list[Event](), list[Event]()
    for events in tables_in(account, Act.WRITE).values():
        if events[0][1].text.startswith("."):  # A change to an object is seen in the frontier.
            continue
        values: dict[Hashable, Any] = {}
        naming, changing, others = [], [], 0
        for event in events:
            hand, state, value = walk.hand_at(event[0]), key(event[2][1]), event[3]
            if hand != NOTHING and state != account.key(hand):
                others += 1
                if account.key(hand) in map(key, [value, *parts_of(value).values()]):
                    naming.append(event)
                if is_number(value) and values.get(state) != value:
                    changing.append(event)
            values[state] = value if is_number(value) else None
        parents += naming if len(naming) == others else []
        costs += changing if len({event[3] for event in changing}) > 1 else []
    return parents or costs, bool(parents)


def find_marks(account: Account) -> Marks | None:
    """The visited set keeps pace with the search. One that the code consults comes first."""
    places = [place for place in account.tape.places if _could_be_visited(account, place)]
    start = key_of(account.start)
    places.sort(key=lambda place: start not in map(account.shape.key, place.originals[:1]))
    places.sort(key=lambda place: (not place.is_consulted, place.kind is dict))
    found = [_marks_in(account.walk, place) for place in places]
    consulted = sum(place.is_consulted for place in places)
    found[consulted:consulted] = _flags(account)
    return next((m for m in found if _keeps_pace(account, m.changes)), None)


def _could_be_visited(account: Account, place: Place) -> bool:
    """It is not the frontier under another name, nor the path in hand."""
    walk = account.walk
    rounds = sum(item == NOTHING for _, item, _ in walk.takes) or 1
    if place.muted or len(place.restarts) > rounds or place is walk.place:
        return False
    shrinks = any(
        len(gone) > len(fresh) and time not in place.restarts and time <= walk.span[1]
        for time, _, _, (gone, fresh, _) in place.events
    )
    if not place.is_consulted:  # Then it must hold just the states taken, and be no mere log.
        is_in_step = 0 <= len(account.taken) - len(place.originals) <= 1 < len(place.originals)
        return (place.kind is not list or place.sweeps > 1) and is_in_step and not shrinks
    if place.kind is not list:
        return not (shrinks and len(place.originals) == len(walk.entries) and walk.place)
    return not shrinks


def _marks_in(walk: Walk, place: Place) -> Marks:
    changes: list[Mark] = []
    for when, site, _, (gone, fresh, _) in place.events:
        time: float = when
        if walk.calls and (site.act is Act.ENTER or when in place.restarts):
            time = _turn_began(walk, when)  # It is this call's own, and was from the first.
        changes += [(time, place.originals[item], False) for item in gone if not fresh]
        for item in fresh:
            is_unset = place.kind is dict and place.entries[item][1] is False
            changes.append((time, place.originals[item], not is_unset))
    return Marks(place.name.removeprefix("self."), {place}, changes)


def _turn_began(walk: Walk, time: float) -> float:
    return walk.times[max(bisect_right(walk.times, time) - 1, 0)] - 0.5


def _renewals(account: Account, writes: list[Event]) -> list[Mark]:
    """A table that is made anew has no marks, from the end of the last round that used the old."""
    ends = [time for time, item, _ in account.walk.takes if item == NOTHING]
    axis = int(is_transposed(account, writes[-1][1].text))
    tables: dict[Hashable, Any] = {}  # By row, for a grid.
    changes, first = list[Mark](), 0
    for at, (time, _, (table, key), _) in enumerate(writes):
        row = key[axis] if type(table) is list and type(key) is tuple else None
        if tables.setdefault(row, table) is not table:
            since = next((end for end in ends if writes[at - 1][0] < end < time), time - 0.5)
            changes += [(since, write[2][1], False) for write in writes[first:at]]
            tables, first = {row: table}, at
    return changes


def _flags(account: Account) -> Iterator[Marks]:
    """Yield each table in which states are given a mark, as in `seen[at] = True`, flags first."""
    began, key = account.walk.span[0], account.shape.key
    reads, found = tables_in(account, Act.READ), []
    for name, events in tables_in(account, Act.WRITE).items():
        later = [event for event in events if event[0] > began]
        if not later:
            continue
        mark, values = later[0][3], {key_of(event[3]) for event in later}
        is_flag = len(values) <= 2 and (type(mark) in (bool, str) or values <= {0, 1})
        is_written_over = len({key(event[2][1]) for event in later}) < len(later)
        if (name in reads or is_flag and later[0][1].text.startswith(".")) and (
            is_flag or not is_written_over
        ):
            # What the table was filled with is the lack of a mark, and so is 0 among flags.
            filling = [key_of(event[3]) for event in events if event[0] < began]
            blanks = {
                *(filling[:1] if len(filling) > 2 else ()),
                *([0] if is_flag and mark else ()),
            }
            changes = [
                (time, subject, key_of(value) not in blanks)
                for time, _, (_, subject), value in events
                if time > began or (key(subject) in account.known and key_of(value) not in blanks)
            ]
            sources = {event[1] for event in events + reads.get(name, [])}
            found.append((not is_flag, Marks(name, sources, changes + _renewals(account, events))))
    return (marks for _, marks in sorted(found, key=lambda pair: pair[0]))


def _keeps_pace(account: Account, changes: list[Mark]) -> bool:
    """Tell whether states are marked as they are met, and whether most that are extended are."""
    shape, walk = account.shape, account.walk
    marked = [(time, shape.state_for(value)) for time, value, is_set in changes if is_set]
    keys = [key_of(state) for _, state in marked]
    early = sum(time < walk.span[0] for time, _ in marked)
    if early > sum(maker == NOTHING for maker in walk.makers.values()) + 1:
        # It may begin with the walls in it. The map and the word list gain no new states.
        walls = {key_of(state) for time, state in marked if time < walk.span[0]}
        keys, early = [key for key in keys if key not in walls], 0
    extended = set(map(account.key, account.children))
    missed = extended - set(keys) - {key_of(account.start)}
    is_timely = bool(keys) and 4 * sum(key in account.known for key in keys) >= 3 * len(keys)
    return is_timely and 2 * len(missed) <= len(extended) and (early < len(keys) or len(keys) == 1)
