"""What the watcher writes down, and the reader reads.

Each site in the code, and each container, keeps its own events. All share one clock, so the reader
can merge the few that it needs.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise, takewhile
from operator import itemgetter
from types import CodeType
from typing import Any


class Act(Enum):
    """What a site does. The comments give the operands and the value of each of its events."""

    CALL = auto()  # The arguments, after `self` if there is one; the result.
    READ = auto()  # The table and the key; what was there. `grid[r][c]` has the key (r, c).
    WRITE = auto()  # The table or row and the key, or None and the object; the new value.
    EQUAL = auto()  # The two sides; whether they were equal, for `!=` too.
    ORDER = auto()  # Two numbers; the result of `<` or the like.
    MEMBER = auto()  # What `in` looked for; whether it was there.
    ASSIGN = auto()  # Nothing; the variable's new value.
    SWEEP = auto()  # What a `for` goes through; its members, or None if it makes them as it goes.
    TURN = auto()  # Nothing, or None at the loop's end; the member that the `for` took.
    ENTER = auto()  # The parameters' values; the Invocation.
    RETURN = auto()  # No events: it tells the Invocation its result.
    YIELD = auto()
    LEAVE = auto()


# The time, the site, the operands and the value. They are plain tuples, as a run makes millions.
Event = tuple[int, "Site", Any, Any]
Splice = tuple[int, int, Sequence[int]]  # A position, how many leave there, and who goes in.
Change = tuple[Sequence[int], Sequence[int], Sequence[Splice]]  # Who left, who joined, and how.


@dataclass(eq=False, slots=True)
class Site:
    """A point in the code that makes events of one kind."""

    act: Act
    code: CodeType
    line: int
    text: str  # The function called, the table, ".field", or the variable.
    subject: str  # Of a call: its first argument, as it is written.
    detail: Any  # A comparison's operator, or whether a call's result is used.
    events: list[Event] = field(default_factory=list)
    muted: bool = False  # It was noise, so its events stop short.
    is_foreign: bool = False  # It calls a function that is not the user's own.


@dataclass(eq=False)
class Place:
    """A variable or field that holds a container. Each member that joins it gets a serial."""

    name: str  # As it is written: "frontier", or "self.queue.items".
    origin: Site
    originals: list[Any] = field(default_factory=list)  # By serial. Of a dict, the keys.
    entries: list[Any] = field(default_factory=list)  # Those as they were when they joined.
    events: list[Event] = field(default_factory=list)  # The operands are the place and a Change.
    revises: dict[int, int] = field(default_factory=dict)  # A member that changed as it waited.
    restarts: set[int] = field(default_factory=set)  # The times at which it was made anew.
    kind: type = list
    is_ranked: bool = False  # It was sorted, used as a heap, or had its least member sought.
    # By a member's id: when a `key=` function was asked about it, and the number that it gave.
    keys: dict[int, list[tuple[int, float]]] = field(default_factory=dict)
    fed_by: "Place | None" = None  # For rings: where the next one is gathered.
    is_consulted: bool = False  # The code asked whether something is in it.
    sweeps: int = 0  # How many times a `for` went through it.
    muted: bool = False


@dataclass(eq=False, slots=True)
class Invocation:
    """One call of a watched function."""

    site: Site
    caller: "Invocation | None"
    arguments: dict[str, Any]  # With the variables that it shares with an outer function.
    began: int
    shots: tuple[Any, ...] = ()  # The arguments as they were then.
    asked_at: Site | None = None
    ended: float = float("inf")
    result: Any = None
    returned: Any = None  # The result as it was then.
    line: int = 0  # Of its `return`. It is 0 if the call raised, or has not ended.


@dataclass(eq=False)
class Tape:
    sites: list[Site] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # Functions for which Python kept no source.

    def between(self, began: float, ended: float) -> "Tape":
        """Return a part of the run. Each container begins it with what it held by then."""

        def part(events: list[Event]) -> list[Event]:
            low, high = (bisect_left(events, time, key=itemgetter(0)) for time in (began, ended))
            return events[low:high]

        sites = {site: replace(site, events=part(site.events)) for site in self.sites}
        for site in sites.values():
            site.detail = sites[site.detail] if site.act is Act.SWEEP else site.detail
            site.events = [(time, site, *rest) for time, _, *rest in site.events]  # type: ignore[misc]
        places = []
        for place in self.places:
            if events := part(place.events):
                held = deque[int]()
                for event in takewhile(lambda event: event[0] < began, place.events):
                    for edit in event[3][2]:
                        splice(held, *edit)
                if events[0][0] in place.restarts:
                    events[0] = (*events[0][:3], ((), (), [(0, 0, ())]))
                elif held:
                    change = ((), list(held), [(0, 0, list(held))])
                    events.insert(0, (int(began) - 1, place.origin, place, change))
                restarts = {time for time in place.restarts if began <= time < ended}
                places.append(replace(place, events=events, restarts=restarts))
        return Tape(list(sites.values()), places, self.unread)

    def clear(self) -> None:
        """Events refer back to their sites, so only the cycle collector could free them."""
        for site in self.sites:
            site.events.clear()
        for place in self.places:
            for kept in (place.events, place.originals, place.entries):
                kept.clear()


def subjects(event: Event) -> tuple[Any, ...]:
    """Return the operands that could be states. A call's `row, column` also counts as a pair."""
    operands: tuple[Any, ...] = event[2] or ()
    if event[1].act in (Act.READ, Act.WRITE):
        return operands[1:]
    if len(operands) > 1 and event[1].act is Act.CALL:
        return (*operands, *[p for p in pairwise(operands) if type(p[0]) is int is type(p[1])])
    return operands


def splice(items: deque[Any], position: int, dropped: int, added: Sequence[Any]) -> None:
    """Do `items[position : position + dropped] = added`, quickly near either end."""
    if not dropped and position == len(items):
        items.extend(added)
    elif dropped == 1 and not added:
        del items[position]
    else:
        items.rotate(-position)
        for _ in range(dropped):
            items.popleft()
        items.extendleft(reversed(added))
        items.rotate(position)
