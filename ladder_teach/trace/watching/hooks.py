"""The hooks that rewritten code calls. Each does what the plain code did, and writes an event."""

import operator
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Any

from ladder_teach.trace.snapshots import COLLECTIONS, brief, is_number
from ladder_teach.trace.tape import Act, Site
from ladder_teach.trace.watching.hooked_copies import Hook
from ladder_teach.trace.watching.places import CONTAINERS

if TYPE_CHECKING:
    from ladder_teach.trace.watching.watcher import Watcher

_SWEPT: tuple[type[Any], ...] = (*COLLECTIONS, type({}.keys()), type({}.values()), type({}.items()))
_MOST_SWEPT = 50_000


def silent(site: Site) -> Hook:
    """Return a hook that does the code's work and no more."""
    match site.act:
        case Act.EQUAL if site.detail is None:
            return lambda sides, result: result
        case Act.EQUAL | Act.ORDER:
            compare: Hook = site.detail
            return compare
        case Act.MEMBER:
            return (lambda a, b: a in b) if site.detail else (lambda a, b: a not in b)
        case Act.READ:
            return lambda table, key, row=None: table[key]
    return lambda value=None, row=None: value


def hook_for(site: Site, watcher: "Watcher") -> Hook:
    """A muted site writes no events. It may still change a container that is being followed."""
    if site.muted and site.act in (Act.EQUAL, Act.ORDER, Act.MEMBER, Act.READ, Act.SWEEP):
        return silent(site)
    write, clock, places = site.events.append, watcher.clock, watcher.places
    compare, holding = site.detail, places.holding
    is_negated = compare in (operator.ne, operator.is_not)

    def equal(left: Any, right: Any) -> Any:
        result = compare(left, right)
        if type(result) is bool:
            if type(left) is not str or type(right) is not str:
                left, right = brief(left), brief(right)
            write((clock(), site, (left, right), result != is_negated))
        return result

    def equal_in_parts(sides: Callable[[], Any], result: Any) -> Any:
        with suppress(Exception):  # The first part may have been there to guard the second.
            write((clock(), site, sides(), result is True))
        return result

    def order(left: Any, right: Any) -> Any:
        result = compare(left, right)
        if is_number(left) and is_number(right):
            write((clock(), site, (left, right), result))
        return result

    def member(item: Any, table: Any) -> bool:
        result = item in table
        write((clock(), site, (brief(item),), result))
        for mirror in holding.get(id(table), ()):
            mirror.place.is_consulted = True
        return result is site.detail

    def read(table: Any, key: Any, *row: Any) -> Any:
        value = table[key]
        if type(table) is defaultdict and id(table) in holding:  # To read is to add.
            places.prepare(site, table, site.text)
        kept = value if id(table) in holding else brief(value)  # An entry is known by its identity.
        write((clock(), site, (None, (*row, key)) if row else (table, key), kept))
        return value

    def assign(value: Any) -> Any:
        if not site.muted:
            write((clock(), site, (), value))
        if site.text:
            places.assign(site, site.text, value)
        if site.detail:
            places.touched(site, value)
        return value

    def sweep(members: Any) -> Any:
        is_known = isinstance(members, _SWEPT) and len(members) <= _MOST_SWEPT
        write((clock(), site, (members,), list(members) if is_known else None))
        for mirror in holding.get(id(members), ()):
            mirror.place.sweeps += 1
        return (
            chain(map(turn, members), iter(end, None)) if is_known and not turns.muted else members
        )

    def end() -> None:
        if not turns.muted:
            turns.events.append((clock(), turns, None, None))

    def turn(value: Any) -> Any:
        if not turns.muted:
            turns.events.append((clock(), turns, (), value))
        return value

    match site.act:
        case Act.EQUAL:
            return equal if compare else equal_in_parts
        case Act.SWEEP:
            turns: Site = site.detail
            return sweep
        case Act.WRITE:
            target = _Field if site.detail else _Slot
            return lambda owner, *row: target(site, watcher, owner, row)
        case Act.CALL:
            return watcher.functions.hook_for(site)
        case Act.ENTER:
            return lambda: watcher.enter(site, sys._getframe(1))
        case Act.RETURN | Act.YIELD:
            return lambda value: watcher.hand_back(site, sys._getframe(1), value)
        case Act.LEAVE:
            return lambda: watcher.leave(site, sys._getframe(1))
    hooks: dict[Act, Hook] = {Act.ORDER: order, Act.MEMBER: member, Act.READ: read}
    return hooks.get(site.act, assign)


class _Slot:
    """Stands for `table` in `table[key] = value`, in `+=`, and in `del`."""

    def __init__(self, site: Site, watcher: "Watcher", table: Any, row: tuple[Any, ...]) -> None:
        self._site, self._watcher, self._table, self._row = site, watcher, table, row

    def __getitem__(self, key: Any) -> Any:
        return self._table[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._change(operator.setitem, key, value)
        if not self._site.muted:
            key = (*self._row, key) if self._row else key
            self._site.events.append((self._watcher.clock(), self._site, (self._table, key), value))

    def __delitem__(self, key: Any) -> None:
        self._change(operator.delitem, key)

    def _change(self, change: Hook, *arguments: Any) -> None:
        site, table, places = self._site, self._table, self._watcher.places
        if not self._row:
            places.prepare(site, table, site.text)
        change(table, *arguments)
        is_removal = len(arguments) == 1 and type(arguments[0]) is int
        places.changed(site, table, "pop" if is_removal else f"__{change.__name__}__", arguments)
        places.look_inside(site, table)


class _Field:
    """Stands for `owner` in `owner.field = value`, and in `+=`."""

    def __init__(self, site: Site, watcher: "Watcher", owner: Any, row: tuple[Any, ...]) -> None:
        object.__setattr__(self, "parts", (site, watcher, owner))

    def __getattribute__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "parts")[2], name)

    def __setattr__(self, name: str, value: Any) -> None:
        site, watcher, owner = object.__getattribute__(self, "parts")
        old = getattr(owner, "__dict__", {}).get(name)
        setattr(owner, name, value)
        if not site.muted:
            site.events.append((watcher.clock(), site, (None, owner), value))
        if isinstance(value, CONTAINERS):
            watcher.places.replace(site, old, value)
        elif not site.muted:
            watcher.places.assign(site, site.detail, value)
        watcher.places.touched(site, owner)
