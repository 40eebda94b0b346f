"""Know which variables hold which containers, and write down each change to them."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from queue import PriorityQueue
from types import CodeType
from typing import Any

from ladder_teach.trace.notation import fields_of
from ladder_teach.trace.snapshots import ATOMS
from ladder_teach.trace.tape import Change, Place, Site, Tape
from ladder_teach.trace.watching.growth import Growth
from ladder_teach.trace.watching.mirror import Mirror

CONTAINERS = (list, deque, set, dict)
_MOST_AT_FIRST = 1000  # What is larger when it is first seen is a word list, not a frontier.


class Places:
    """All the containers of one run.

    A container inside an object is followed twice: as the object's methods change it, and as it
    stands when each has returned. A home-made heap makes sense only in the second way.
    """

    def __init__(self, tape: Tape, clock: Callable[[], int], growth: Growth) -> None:
        self._tape, self._clock, self._growth = tape, clock, growth
        self.holding: dict[int, list[Mirror]] = {}  # By the id of the container.
        self.inside: dict[int, list[tuple[Mirror, tuple[str, ...]]]] = {}  # By its owner's id.
        self._waiting: dict[int, list[tuple[Mirror, int]]] = {}  # By the id of a member's part.
        self._named: dict[Any, Mirror] = {}
        self._owners: dict[Mirror, Any] = {}
        self._muted: set[Site] = set()

    def assign(self, site: Site, name: str, value: Any, is_parameter: bool = False) -> None:
        """A variable has been given a container, or an object that may hold some."""
        scope = _scope_of(name, site.code)
        if isinstance(value, CONTAINERS):
            if not (is_parameter and id(value) in self.holding):
                mirror = self._mirror((scope, name), name, site)
                anew = site is mirror.place.origin and not is_parameter
                self._bind(mirror, site, value, anew and value is not mirror.container)
        elif value is None and not is_parameter and (scope, name) in self._named:
            mirror = self._named[scope, name]  # As in `queue = queue.append(path)`.
            if mirror.size:
                self._bind(mirror, site, mirror.place.kind(), False)
        elif type(value) not in ATOMS and id(value) not in self.inside:
            for route, container in _containers_in(value):
                mirror = self._mirror((scope, name, route), ".".join((name, *route)), site)
                if self._can_follow(mirror, container):
                    self._forget(mirror)
                    self._owners[mirror] = value
                    self.inside.setdefault(id(value), []).append((mirror, route))
                    mirror.is_heap = mirror.place.is_ranked = isinstance(value, PriorityQueue)
                    self._note(mirror, site, mirror.bind(container, True), True)

    def replace(self, site: Site, old: Any, new: Any) -> None:
        """A field that held one container has been given another."""
        self.prepare(site, old, site.detail)
        mirrors = list(self.holding.get(id(old), ()))
        for mirror in mirrors:
            self._bind(mirror, site, new, site is mirror.place.origin and old is not new)
        if not mirrors:
            self._bind(self._mirror((None, site.detail), site.detail, site), site, new, True)

    def prepare(self, site: Site, container: Any, name: str) -> list[Mirror]:
        """Return the mirrors of a container that is about to change, and bring them up to date."""
        mirrors = self.holding.get(id(container))
        if mirrors is None:
            is_small = isinstance(container, CONTAINERS) and len(container) <= _MOST_AT_FIRST
            if is_small and site not in self._muted:
                is_global = name.isidentifier() and _scope_of(name, site.code) is None
                mirror = self._mirror((None, name) if is_global else object(), name, site)
                self._bind(mirror, site, container, True)
            return self.holding.get(id(container), [])
        for mirror in mirrors:
            if mirror.size != len(container):
                self._note(mirror, site, mirror.look())
        return mirrors

    def changed(self, site: Site, container: Any, method: str, arguments: Sequence[Any]) -> None:
        for mirror in self.holding.get(id(container), ()):
            if method == "clear":
                self._note(mirror, site, mirror.bind(container, True), True)
            for change in mirror.after(method, arguments):
                mirror.place.events.append((self._clock(), site, mirror.place, change))
        if id(container) in self._waiting:
            self.touched(site, container)

    def touched(self, site: Site, value: Any) -> None:
        """Something has been changed that may be an entry, or a part of one."""
        waiting = self._waiting.get(id(value), [])
        for mirror, serial in [] if not waiting else list(waiting):
            if not mirror.place.muted:
                self._note(mirror, site, mirror.refresh(serial))
        waiting[:] = [pair for pair in waiting if pair[0].holds(pair[1])]

    def look_inside(self, site: Site, owner: Any) -> None:
        for mirror, route in self.inside.get(id(owner), ()):
            container = owner
            for name in route:
                container = fields_of(container).get(name)
            if isinstance(container, CONTAINERS):
                for twin in self.holding.get(id(container), ())[:1]:
                    mirror.is_heap |= twin.is_heap
                    mirror.place.is_ranked |= twin.place.is_ranked
                    mirror.place.keys = twin.place.keys
                self._note(mirror, site, mirror.bind(container, False))

    def mute(self, places: list[Place]) -> None:
        """Stop following these, and any nameless container that their sites change from now on."""
        for place in places:
            place.muted = True
            self._muted.add(place.origin)
            for kept in (place.events, place.originals, place.entries):
                kept.clear()
        for mirror in self._named.values():
            if mirror.place.muted:
                self._forget(mirror)

    def _mirror(self, key: Any, name: str, site: Site) -> Mirror:
        if key not in self._named:
            self._tape.places.append(place := Place(name, site))
            self._named[key] = Mirror(place, self._enrolled)
        return self._named[key]

    def _can_follow(self, mirror: Mirror, container: Any) -> bool:
        is_large = len(container) > max(_MOST_AT_FIRST, 50 * mirror.size)
        return not mirror.place.muted and not is_large

    def _bind(self, mirror: Mirror, site: Site, container: Any, restarts: bool) -> None:
        if container is not mirror.container or mirror not in self.holding.get(id(container), ()):
            self._forget(mirror)
            if not self._can_follow(mirror, container):
                return
            self.holding.setdefault(id(container), []).append(mirror)
        self._note(mirror, site, mirror.bind(container, restarts), restarts)

    def _forget(self, mirror: Mirror) -> None:
        is_inside = mirror in self._owners
        table: dict[int, list[Any]] = self.inside if is_inside else self.holding
        key = id(self._owners.pop(mirror) if is_inside else mirror.container)
        table[key] = [m for m in table.get(key, ()) if (m[0] if is_inside else m) is not mirror]
        if not table[key]:
            del table[key]

    def _note(self, mirror: Mirror, site: Site, changes: list[Change], anew: bool = False) -> None:
        place = mirror.place
        for at, change in enumerate(changes):
            place.events.append((time := self._clock(), site, place, change))
            if anew and not at:
                place.restarts.add(time)

    def _enrolled(self, mirror: Mirror, serials: range) -> None:
        place = mirror.place
        for serial in serials:
            member = place.originals[serial]
            if place.kind is dict:
                member = mirror.container[member]
            if type(member) not in ATOMS:
                for part in (member, *member[:8]) if isinstance(member, tuple) else (member,):
                    if type(part) not in ATOMS and not isinstance(part, tuple):
                        self._waiting.setdefault(id(part), []).append((mirror, serial))
        if serials and serials[0] < _MOST_AT_FIRST:  # States that double are huge long before.
            self._growth.check(place.origin, place.entries[-1])


def _scope_of(name: str, code: CodeType) -> CodeType | None:
    """A variable belongs to one function, unless it is global or shared."""
    return code if name in code.co_varnames and name not in code.co_cellvars else None


def _containers_in(owner: Any, depth: int = 2) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Look one level further, but not into another of its own class: a parent is no part."""
    for name, value in fields_of(owner).items():
        if isinstance(value, CONTAINERS):
            yield (name,), value
        elif type(value).__module__ == "threading":  # A Queue's locks hold deques.
            continue
        elif depth > 1 and type(value) not in ATOMS and type(value) is not type(owner):
            yield from (((name, *route), found) for route, found in _containers_in(value, 1))
