"""Choose what to call in place of each function: a copy with hooks, or a wrapper that listens."""

import bisect
import heapq
import inspect
import random
from collections.abc import Callable
from functools import partial
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType
from typing import TYPE_CHECKING, Any

from ladder_teach.support.installed import is_installed
from ladder_teach.trace.snapshots import brief, is_number
from ladder_teach.trace.tape import Site
from ladder_teach.trace.watching.hooked_copies import copied
from ladder_teach.trace.watching.places import CONTAINERS
from ladder_teach.wrapping import is_budgeted

if TYPE_CHECKING:
    from ladder_teach.trace.watching.watcher import Watcher

Function = Callable[..., Any]

_READING = {"get", "items", "keys", "values", "copy", "index", "count", "union", "difference"}
_HEAP = (heapq.heappush, heapq.heappop, heapq.heapify, heapq.heappushpop, heapq.heapreplace)
_RANKING = {*map(id, (*_HEAP, bisect.insort, bisect.insort_left, min, max, sorted))}


class Functions:
    def __init__(self, watcher: "Watcher") -> None:
        self._watcher = watcher
        self.asked_at: dict[int, Site] = {}  # By the id of some code: the site that last called it.
        self.callers: dict[int, set[int]] = {}  # The ids of the code that has called it.
        self.idle: dict[int, CodeType] = {}  # For hooked code of no interest: its plain twin.

    def hook_for(self, site: Site) -> Function:
        places, ways = self._watcher.places, dict[Any, Function]()

        def hook(function: Any) -> Any:
            if function is ways.get("last"):
                return ways["way"]
            owner = getattr(function, "__self__", None)
            if type(function) is BuiltinFunctionType and isinstance(owner, CONTAINERS):
                if function.__name__ not in _READING:
                    return self._changing(site, function, owner)
                for mirror in places.holding.get(id(owner), ()):
                    mirror.place.is_consulted |= function.__name__ == "get"
            way = self.watched(function, site)
            if way is None or getattr(function, "__name__", "") == "<lambda>":
                way = self._listening(site, way or function, owner)
                ways.update(last=function, way=way)
            return way

        return hook

    def watched(self, function: Any, site: Site | None = None) -> Any:
        """Return a copy that reports what it does, or None if there can be none."""
        if type(function) is MethodType:
            inner = self.watched(function.__func__, site)
            return inner and MethodType(inner, function.__self__)
        if type(function) is partial:
            inner = self.watched(function.func, site)
            return inner and partial(inner, *function.args, **function.keywords)
        if type(function) is type and id(function.__new__) == id(object.__new__):
            return self._constructing(function, site)
        if type(function) is not FunctionType:
            return None
        is_watched = self._watcher.is_own(function.__code__) or is_budgeted(function)
        copy = self._watcher.copies.of(function) if is_watched else None
        if copy is None or id(copy.__code__) in self.idle:
            return None
        if site:
            self.asked_at[id(copy.__code__)] = site
            self.callers.setdefault(id(copy.__code__), set()).add(id(site.code))
        return copy

    def _constructing(self, kind: type, site: Site | None) -> Function | None:
        """A class may run its search as it is made."""
        initialise = self.watched(inspect.getattr_static(kind, "__init__"), site)

        def construct(*args: Any, **kwargs: Any) -> Any:
            made: Any = object.__new__(kind)
            initialise(made, *args, **kwargs)
            return made

        return initialise and construct

    def _changing(self, site: Site, method: Function, container: Any) -> Function:
        places, name = self._watcher.places, method.__name__

        def change(*args: Any, **kwargs: Any) -> Any:
            places.prepare(site, container, site.text.rpartition(".")[0])
            if name == "sort":
                self._rank(container, kwargs)
            result = method(*args, **kwargs)
            places.changed(site, container, name, args)
            return result

        return change

    def _rank(self, container: Any, options: dict[str, Any]) -> None:
        """The container is about to be put in order, so note the numbers that it is ordered by."""
        places = [mirror.place for mirror in self._watcher.places.holding.get(id(container), ())]
        key = options.get("key")

        def noting(member: Any) -> Any:
            value = key(member)  # type: ignore[misc]
            first = value[0] if type(value) is tuple and value else value
            for place in places:
                asked = place.keys.setdefault(id(member), [])
                if is_number(first):
                    asked.append((self._watcher.clock(), first))
            return value

        for place in places:
            place.is_ranked = True
        if key and places:
            options["key"] = noting

    def _listening(self, site: Site, function: Any, owner: Any) -> Any:
        """Write down the arguments and the result, and look at any container that was passed."""
        watcher, places = self._watcher, self._watcher.places
        if isinstance(function, type) or not callable(function) or isinstance(owner, str):
            return function
        is_ranking = id(function) in _RANKING or function == random.shuffle
        name, is_method = (
            getattr(function, "__name__", ""),
            inspect.isroutine(function) and owner is not None and not inspect.ismodule(owner),
        )
        function, code = self._plain(function), getattr(function, "__code__", None)
        site.is_foreign = bool(code and is_installed(code))
        is_changing = not is_ranking or name not in ("min", "max", "sorted")
        if site.muted and not (is_ranking or id(owner) in places.inside):
            return function

        def listen(*args: Any, **kwargs: Any) -> Any:
            if is_ranking and args:
                if is_changing:
                    places.prepare(site, args[0], site.subject)
                self._rank(args[0], kwargs)
            result = function(*args, **kwargs)
            for argument in args if is_changing else ():
                if id(argument) in places.holding:
                    details = [result] if name == "heappop" else args[1:]
                    places.changed(site, argument, name if is_ranking else "", details)
            if id(owner) in places.inside:
                places.look_inside(site, owner)
            if not site.muted and not is_ranking:
                asked = (owner, *map(brief, args)) if is_method else tuple(map(brief, args))
                site.events.append((watcher.clock(), site, asked, brief(result)))
            return result

        return listen

    def _plain(self, function: Any) -> Any:
        """A function that was made by hooked code has hooks of its own, which an idle one sheds."""
        if type(function) is MethodType:
            return MethodType(self._plain(function.__func__), function.__self__)
        plain = self.idle.get(id(getattr(function, "__code__", None)))
        return copied(function, plain, function.__closure__) if plain else function
