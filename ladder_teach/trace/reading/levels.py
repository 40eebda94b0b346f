"""Follow a search that goes ring by ring: what waits is the rest of one ring, and then the next."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from operator import is_
from typing import Any, NamedTuple

from ladder_teach.trace.log import NOTHING
from ladder_teach.trace.reading.walks import Take, Walk
from ladder_teach.trace.snapshots import key_of, snapshot
from ladder_teach.trace.tape import Act, Change, Event, Place, Site, Tape


class Ring(NamedTuple):
    site: Site
    began: int
    ended: float
    members: Sequence[Any]
    takes: list[tuple[int, int, Site]]  # With a position in `members`.


def swept_rings(tape: Tape) -> Iterator[Walk]:
    """Each `for` is tried as the loop that goes through a ring."""
    for site in tape.sites:
        is_known = site.act is Act.SWEEP and all(event[3] is not None for event in site.events)
        if is_known and len(site.events) > 1 and site.events[0][3] and not site.muted:
            rings = _sweeps(site)
            if rings and all(ring.ended < after.began for ring, after in pairwise(rings)):
                yield from _fed(tape, site.text, rings)


def _sweeps(site: Site) -> list[Ring]:
    turns, rings = site.detail.events, []
    starts = [bisect_left(turns, event[0], key=lambda turn: turn[0]) for event in site.events]
    for event, low, high in zip(site.events, starts, [*starts[1:], len(turns)], strict=True):
        time, _, (container,), members = event
        if isinstance(container, type({}.items())):
            members = [key for key, _ in members]
        own = turns[low:high]
        ended = own.pop()[0] if own and own[-1][2] is None else float("inf")
        if type(container) in (list, deque) and not all(map(is_, members, (t[3] for t in own))):
            return []  # The loop changed its own list, and so passed over some of it.
        takes = [(turn[0], at, site) for at, turn in enumerate(own[: len(members)])]
        rings.append(Ring(site, time, ended, members, takes))
    return rings


def emptied_rings(tape: Tape, walk: Walk) -> Iterator[Walk]:
    """A frontier that is filled only when it is empty may be filled from another container."""
    rings: list[Ring] = []
    positions: dict[int, int] = {}
    size, members = 0, list[Any]()
    for time, site, place, (gone, fresh, _) in walk.changes:
        size -= len(gone)
        for item in gone:
            if item in walk.steps and item in positions:
                rings[-1].takes.append((int(walk.steps[item]), positions[item], site))
        if fresh and (not rings or rings[-1].takes):
            if size:
                return
            rings[-1:] = [ring._replace(ended=time) for ring in rings[-1:]]
            rings.append(Ring(site, time, float("inf"), members := [], []))
        for item in fresh:
            positions[item] = len(members)
            members.append(place.originals[item])
        size += len(fresh)
    if any(len(ring.takes) > 1 for ring in rings[:-1]):
        walk.is_doubtful = True
        for fed in _fed(tape, walk.name, rings, walk.place):
            # A plain queue may happen to gain entries only when it is empty.
            if rings[-1].site.act is not Act.CALL or _parents(fed) != _parents(walk):
                yield fed


def _parents(walk: Walk) -> list[int | None]:
    """Return for each step the step that made its entry."""
    steps = {item: step for step, item in enumerate(walk.steps)}
    return [steps.get(walk.makers[item]) for item in walk.steps]


def _fed(tape: Tape, name: str, rings: list[Ring], own: Place | None = None) -> Iterator[Walk]:
    """Yield the walk of the container that holds each next ring with the least to spare."""
    if not rings[1].members:
        return
    places = [place for place in tape.places if place is not own and not place.muted]
    wanted = set(map(key_of, rings[1].members[:20]))
    feeders = [
        place
        for place in places
        if len(place.originals) >= len(wanted)
        and wanted <= {key_of(place.originals[item]) for _, item in _joining(place, rings[0])}
    ]
    walks = [walk for place in feeders if (walk := _walk(name, rings, place))]
    if walks:
        yield min(walks, key=lambda walk: len(walk.entries))


def _during(place: Place, ring: Ring) -> list[Event]:
    """Return the changes to a container while this ring's entries were in hand."""
    times = ring.takes[0][0] if ring.takes else ring.ended, ring.ended
    low, high = (bisect_left(place.events, time, key=lambda e: e[0]) for time in times)
    return place.events[low:high]


def _joining(place: Place, ring: Ring) -> list[tuple[Event, int]]:
    return [
        (e, item) for e in _during(place, ring) for item in e[3][1] if item not in place.revises
    ]


def _losses(feeder: Place, ring: Ring, following: Sequence[Any]) -> list[tuple[Event, int]]:
    """Return what joined the next ring and left it again, unless it was only being handed over."""
    held, lost = dict[int, int](), []  # From a member's latest form to its first.
    for event in _during(feeder, ring):
        gone, fresh, _ = event[3]
        for item in fresh:
            if (old := feeder.revises.get(item)) is None or old in held:
                held[item] = item if old is None else held.pop(old)
        lost += [(event, held.pop(item)) for item in gone if item in held]
    needed = Counter(map(key_of, following if lost else ()))
    needed.subtract(key_of(feeder.originals[item]) for item in (held.values() if lost else ()))
    losses = []
    for event, item in reversed(lost):
        needed[key := key_of(feeder.originals[item])] -= 1
        losses += [(event, item)] if needed[key] < 0 else []
    return losses


def _walk(name: str, rings: list[Ring], feeder: Place) -> Walk | None:
    place = Place(f"{name}.{feeder.name}", feeder.origin, restarts=feeder.restarts)
    entries, takes = list[Any](), list[Take]()
    made: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    waiting: list[int] = []

    def note(time: int, site: Site, change: Change) -> None:
        place.events.append((time, site, place, change))

    for number, ring in enumerate(rings):
        if number == 0:
            items: Sequence[int] = range(len(entries), len(entries) + len(ring.members))
            entries += map(snapshot, ring.members)
            takes.append((ring.began, NOTHING, ring.site))
            note(ring.began, ring.site, ((), items, [(0, 0, items)]))
        else:
            try:
                items = [made[key_of(member)].popleft() for member in ring.members]
            except IndexError:
                return None
            left_out = [item for same in made.values() for item in same]
            note(ring.began, ring.site, (left_out, (), [(0, len(waiting), items)]))
        made.clear()
        waiting, joined = list(items), dict[int, int]()
        following = rings[number + 1].members if number + 1 < len(rings) else ()
        moves = [(event[0], item, event[1], "join") for event, item in _joining(feeder, ring)]
        moves += [
            (event[0], item, event[1], "lose") for event, item in _losses(feeder, ring, following)
        ]
        moves += [(*take, "take") for take in ring.takes]
        for time, at, site, move in sorted(moves, key=lambda each: each[0]):
            if move == "join":
                item = joined[at] = len(entries)
                entries.append(feeder.originals[at] if feeder.kind is dict else feeder.entries[at])
                made[key_of(feeder.originals[at])].append(item)
                note(time, site, ((), (item,), [(len(waiting), 0, (item,))]))
                waiting.append(item)
                continue
            item = items[at] if move == "take" else joined[at]
            if move == "take":
                takes.append((time, item, site))
            else:
                made[key_of(feeder.originals[at])].remove(item)
            note(time, site, ((item,), (), [(waiting.index(item), 1, ())]))
            waiting.remove(item)
    place.fed_by = feeder
    return Walk("rings", place.name, entries, takes, place, place.events)
