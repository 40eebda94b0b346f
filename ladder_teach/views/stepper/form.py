"""The boxes that run a stepper's searches again with something changed. A host draws them."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ladder_teach.conventions import GOAL_TESTS, ORDERS, REPEATS, SEARCH_TITLES, TIES
from ladder_teach.errors import BadInput, SearchTooLong
from ladder_teach.graphs import Graph, load_graph
from ladder_teach.graphs.graph_sources import graph_from_text
from ladder_teach.problems.problem import Goals
from ladder_teach.support.advice import without_budget
from ladder_teach.support.arguments import signature_of
from ladder_teach.support.budget import DEFAULT_BUDGET
from ladder_teach.support.types import State
from ladder_teach.trace.call import Call
from ladder_teach.trace.catalogue import SEARCHES, arguments_for, chosen, takes, title_of
from ladder_teach.trace.model import Trace
from ladder_teach.trace.recorder import record
from ladder_teach.views.stepper.state_space import on_one_world, word_list
from ladder_teach.words import BUNDLED, WordList, checked_ends, load_words
from ladder_teach.words.spreading import steps_from
from ladder_teach.wrapping import is_budgeted

Values = Mapping[str, str]
_USUAL = "usual"
_CONVENTIONS = {"repeats": REPEATS, "ties": TIES, "goal_test": GOAL_TESTS}
_BY_TITLE = {search.title: search for search in SEARCHES}
_GENERAL = [search.title for search in SEARCHES if search.flag.split("-")[0] in SEARCH_TITLES]
_FINISHERS = [search.title for search in SEARCHES if search.flag.endswith("-visited")]
_BRIEF_BUDGET = DEFAULT_BUDGET // 200  # To see whether a search with nothing to find will end.
_MOST_EDGES = 500  # In a graph whose text can be edited.


class Box(NamedTuple):
    name: str
    label: str
    value: str
    options: Sequence[str] = ()  # If there are any, the value is one of them.
    kind: str = "text"  # Or "number", or "lines".
    hint: str = ""  # What an empty box means.
    searches: Sequence[str] = ()  # If there are any, it applies only while one of them is chosen.
    is_aside: bool = False  # It belongs in a panel that is opened when it is wanted.


class Reply(NamedTuple):
    traces: list[Trace]  # Empty if nothing was run.
    error: str = ""
    offers: Sequence[dict[str, Any]] = ()  # Each is a button's label, and the values that it sets.


class _Endless(BadInput):
    """There is no ladder, and the chosen search would take far too long to show it."""


class Form:
    """Its `boxes` are empty if the runs cannot be made again."""

    def __init__(self, traces: Sequence[Trace]) -> None:
        self._calls = [trace.run.call for trace in traces]
        self._sides = ["", "2"][: len(traces)]  # How the names of each run's boxes end.
        self._words, self._graph = word_list(self._calls[0]), _editable_graph(self._calls)
        self.boxes = self._first_boxes() if _can_run_again(self._calls) else []

    def _first_boxes(self) -> list[Box]:
        first, words, graph = self._calls[0], self._words, self._graph
        boxes = []
        for name, end in (("start", first.start), ("goal", first.goal)):
            if words is not None:
                boxes.append(Box(name, name, str(end)))
            elif graph is not None:
                usual = _ends_text(getattr(graph, name))
                value = "" if _ends_text(end) == usual else _ends_text(end)
                boxes.append(Box(name, name, value, hint=usual))
        for side, call in zip(self._sides, self._calls, strict=True):
            offered = [s.title for s in SEARCHES if words or not takes(s.function, "words")]
            title = title_of(call.function, call.arguments).lower()
            own = next((each for each in offered if each.lower() == title), f"your {call.name}")
            options = offered if own in offered else [own, *offered]
            boxes.append(Box(f"search{side}", "against" if side else "search", own, options))
        limit = str(next((c.arguments["limit"] for c in self._calls if "limit" in c.arguments), 2))
        limited = [search.title for search in SEARCHES if takes(search.function, "limit")]
        limited += [f"your {call.name}" for call in self._calls if takes(call.function, "limit")]
        boxes.append(Box("limit", "limit", limit, kind="number", searches=limited))
        if words is not None:
            name = words.name if words.name in BUNDLED else f"your {len(words):,} words"
            boxes.append(Box("words", "words", name, list(dict.fromkeys([name, *BUNDLED]))))
        if graph is not None:
            boxes.append(Box("graph", "graph", graph.text, kind="lines", is_aside=True))
            boxes.append(Box("order", "neighbours", graph.order, list(ORDERS), is_aside=True))
        if words is None or any(takes(call.function, "repeats") for call in self._calls):
            for side, call in zip(self._sides, self._calls, strict=True):
                where = "" if len(self._calls) == 1 else "right " if side else "left "
                for name, choices in _CONVENTIONS.items():
                    options = [_USUAL, *choices] if name == "repeats" else [*choices]
                    label = where + name.replace("_", " ")
                    value = call.arguments.get(name) or options[0]
                    box = Box(name + side, label, value, options, is_aside=True)
                    boxes.append(box._replace(searches=_GENERAL))
        return boxes

    def run(self, typed: Values) -> Reply:
        """Run the searches that the boxes now describe."""
        self.boxes = [box._replace(value=str(typed.get(box.name, box.value))) for box in self.boxes]
        values = {box.name: box.value for box in self.boxes}
        try:
            world, start, goal = self._problem(values)
            runs = zip(self._calls, self._sides, strict=True)
            traces = [_record(call, side, values, world, (start, goal)) for call, side in runs]
        except (BadInput, TypeError) as problem:  # Someone's own function may want other arguments.
            return Reply([], str(problem), self._offers() if isinstance(problem, _Endless) else [])
        except KeyboardInterrupt:
            return Reply([], "The search was interrupted.")
        was_stopped = any(t.outcome == "stopped" and t.conventions for t in traces)
        traces = [replace(trace, problem=without_budget(trace.problem)) for trace in traces]
        is_finite = self._words is not None or self._graph is not None
        return Reply(traces, "", self._offers() if was_stopped and is_finite else [])

    def _offers(self) -> list[dict[str, Any]]:
        """Offer the searches that extend no state twice, and so always finish."""
        choices = [_FINISHERS] if self._sides[1:] else [[title] for title in _FINISHERS]
        return [
            {
                "label": f"Run {' against '.join(titles)}",
                "values": dict(zip(("search", "search2"), titles, strict=False)),
            }
            for titles in choices
        ]

    def _problem(self, values: Values) -> tuple[Any, State, State]:
        """Return the world, the start and the goal. The world is None if it has no boxes."""
        if self._words is not None:
            words = load_words(values["words"]) if values["words"] in BUNDLED else self._words
            return words, *checked_ends(values["start"], values["goal"], words)
        if self._graph is None:
            return None, self._calls[0].start, self._calls[0].goal
        graph = graph_from_text(values["graph"], values["order"])
        usual = {"start": _ends_text(graph.start), "goal": _ends_text(graph.goal)}
        self.boxes = [box._replace(hint=usual.get(box.name, "")) for box in self.boxes]
        start, goal = values["start"].strip() or graph.start, values["goal"].strip()
        goals = [goal] if goal in graph else [name.strip() for name in goal.split(",") if name]
        goals = goals or graph.goals or [None]
        graph.check_ends(start, goals)
        return graph, start, Goals(goals) if goals[1:] else goals[0]


def _record(call: Call, side: str, values: Values, world: Any, ends: Sequence[State]) -> Trace:
    function, conventions = call.function, dict[str, str]()
    if search := _BY_TITLE.get(values[f"search{side}"]):
        typed = {name: values.get(name + side, _USUAL) for name in _CONVENTIONS}
        asked = {name: value for name, value in typed.items() if value != _USUAL}
        function, conventions = chosen(search.flag, **asked if search.title in _GENERAL else {})
    arguments = {
        name: value if world is None else _moved(value, call.world, world)
        for name, value in call.arguments.items()
        if takes(function, name) and not (search and name in (*_CONVENTIONS, "search"))
    }
    if function is not call.function:
        arguments.pop("budget", None)  # It was chosen for another search.
    if takes(function, "limit"):
        if not values["limit"].strip().isdecimal():
            raise BadInput("The limit counts steps: give 0, 1, 2 or more.")
        arguments["limit"] = int(values["limit"])
    if not search:
        arguments |= dict(zip(call.end_names, ends, strict=True))
        return record(function, **arguments)
    world = call.given if world is None else world
    arguments |= arguments_for(function, ends[0], ends[1], world, arguments.get("limit"))
    arguments |= conventions
    if isinstance(world, WordList) and ends[1] not in steps_from(ends[0], world.neighbors):
        _refuse_if_endless(search.title, function, arguments)
    return record(function, **arguments)


def _moved(argument: Any, old: Any, new: Any) -> Any:
    """Return the part of the new world that an argument was of the old: graph.cost, say."""
    if argument is old:
        return type(old)(new) if isinstance(old, list | set | frozenset) else new
    if getattr(argument, "__self__", None) is old:
        return getattr(new, argument.__name__)
    return new.estimates if isinstance(old, Graph) and argument is old.estimates else argument


def _refuse_if_endless(title: str, search: Callable[..., Any], arguments: dict[str, Any]) -> None:
    """Say at once that a pair has no ladder, unless the search can soon show that itself."""
    if title in _FINISHERS or takes(search, "cost") or takes(search, "estimate"):
        return
    try:
        search(**arguments | {"budget": _BRIEF_BUDGET})
    except SearchTooLong:
        raise _Endless(
            f"There is no ladder from {arguments['start']} to {arguments['goal']}. To show that, "
            f"{title} would follow path after path. "
            "A search with a visited set extends each word once, and finishes."
        ) from None


def _can_run_again(calls: Sequence[Call]) -> bool:
    """The boxes serve both runs at once, so those must be on one problem."""
    first, last = calls[0], calls[-1]
    kinds = {p.kind for c in calls for p in signature_of(c.function).parameters.values()}
    by_name = kinds <= {inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY}
    limits = {repr(call.arguments["limit"]) for call in calls if "limit" in call.arguments}
    is_given = word_list(first) or callable(first.given) or not isinstance(first.given, list | set)
    is_one_problem = on_one_world(first, last) and first.ends == last.ends and len(limits) < 2
    has_parts = all(call.end_names and call.world_name for call in calls)
    return bool(is_given and is_one_problem and by_name and has_parts)


def _editable_graph(calls: Sequence[Call]) -> Graph | None:
    """Return the graph that the runs were on, if its text says all that they were given."""
    world = calls[0].world
    if type(world) is dict and all(is_budgeted(call.function) for call in calls):
        if any({"cost", "estimate"} & call.arguments.keys() for call in calls):
            return None
        with suppress(BadInput):
            world = load_graph(world, order="listed")
    is_named = isinstance(world, Graph) and all(isinstance(state, str) for state in world)
    return world if is_named and len(world.edges) <= _MOST_EDGES else None


def _ends_text(end: State) -> str:
    return ", ".join(map(str, end)) if isinstance(end, Goals) else "" if end is None else str(end)
