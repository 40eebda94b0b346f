"""The playground: watch someone's search on a chosen problem, beside the library's, or check it."""

import ast
import io
import re
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

from ladder_teach import BadInput, Graph, Maze, Trace, draw_graph, load_words, record
from ladder_teach.conventions import SEARCH_TITLES
from ladder_teach.course.site.python.pasted_call import (
    Names,
    Offered,
    arguments_of,
    likely_call,
    parsed_call,
)
from ladder_teach.course.site.python.running import Cell, no_input, run_cells
from ladder_teach.course.site.python.screen import Screen
from ladder_teach.graphs.graph_sources import graph_from_text
from ladder_teach.trace.catalogue import arguments_for, chosen
from ladder_teach.trace.script import record_script
from ladder_teach.views.stepper.widget import Stepper
from ladder_teach.words import BUNDLED, checked_ends

_FILE = "<your code>"
_WORD_FILE = re.compile("word|dict|letter|english|lexicon", re.IGNORECASE)
_LEETCODE = ("collections", "functools", "heapq", "math", "string", "typing")


def play(form: Names, screen: Screen) -> None:
    """Do what the page's form asks. What was made of the code is sent as an output too."""
    wants_own = form["kind"] == "code" or not form["insists"]
    is_lessons = re.search(r"(?s)ladder_teach.*\b(step_through|compare)\(", form["code"])
    if is_lessons and form["action"] == "watch" and not form["watch"] and wants_own:
        screen.emit("searches", names=[""])  # It asks for a stepper of its own.
        run_cells([Cell("code", "your code", form["code"], shown=True)], screen, is_fresh=True)
        return
    names: Names = {}
    traces: list[Trace] = []
    with redirect_stdout(screen), redirect_stderr(screen):
        if not form["watch"] or form["action"] == "check":
            script = record_script(form["code"], _FILE, _surroundings(form["code"]))
            print(script.printed, end="")
            if script.is_stopped and not script.traces:
                raise BadInput(
                    "The code was stopped, as it ran for too long or used too much memory."
                )
            if script.error and not script.traces:
                raise script.error
            if script.error:
                screen.show_error(script.error)
            names, traces = script.names, script.traces
        if form["action"] == "check":
            _check(form["like"], _call(form, screen), names, screen)
            return
        if traces and wants_own:
            screen.emit("searches", names=[f"{t.run.call.name}: {t.run.call.ends}" for t in traces])
            traces = [traces[min(form["which"], len(traces) - 1)]]
            call = traces[0].run.call
            problem = Offered(start=call.start, goal=call.goal, problem=call.world)
        elif form["watch"]:
            problem = _problem(form | {"kind": _kind(form, "", screen)})
            traces = [_library(form["watch"], form, problem)]
        else:
            own = _call(form, screen)
            problem = _problem(form | {"kind": _kind(form, ast.unparse(own), screen)})
            traces = [_own(own, names, problem)]
        if form["beside"]:
            traces.append(_library(form["beside"], form, problem))
    is_drawn = isinstance(problem["problem"], Graph | Maze)
    views = ["list", "map"] if traces[1:] else ["list", "map", "code"]
    screen.show(Stepper(traces, views=views if is_drawn else None))


def draw(form: Names, screen: Screen) -> None:
    screen.emit("picture", svg=draw_graph(graph_from_text(form["graph"], form["order"])).svg)


def _kind(form: Names, call: str, screen: Screen) -> str:
    """Leave a problem that was chosen for earlier code, if this code cannot use it."""
    kind: str = form["kind"]
    if not form["insists"] and re.search(r"[( ](maze|grid)[,)]", call):
        kind = "maze"
    elif not form["insists"] and kind == "code":
        kind = "words"
    if kind != form["kind"]:
        screen.emit("problem", chosen=kind)
    return kind


def _problem(form: Names) -> Offered:
    world: Any
    if form["kind"] == "words":
        typed = form["wordList"] if form["wordList"] in BUNDLED else form["ownWords"].split()
        world = load_words(typed)
        start, goal = checked_ends(form["start"], form["goal"], world)
        states = world.of_length(len(start))
    elif form["kind"] == "maze":
        world = Maze(form["maze"])
        start, goal, rows = world.start, world.goal, world.rows
        states = [(y, x) for y, row in enumerate(rows) for x, at in enumerate(row) if at != "#"]
    elif form["kind"] == "graph":
        world = graph_from_text(form["graph"], form["order"])
        world.check_ends(world.start, world.goals or [None])
        start, goal, states = world.start, world.goal, list(world)
    else:
        raise BadInput(
            "No search was seen as the code ran. Choose words, a maze or a graph for it."
        )
    parts = {"neighbors": world.neighbors, "cost": world.cost, "estimate": world.estimate}
    limit = int(form["limit"] or 0)
    return Offered(parts, problem=world, words=states, start=start, goal=goal, limit=limit)


def _library(flag: str, form: Names, problem: Names) -> Trace:
    if None in (problem["problem"], problem["start"], problem["goal"]):
        raise BadInput(
            "The library's search needs a start, a goal and a graph, and the code did not show all "
            "three. Choose words, a maze or a graph, or set it beside nothing."
        )
    is_general = flag.split("-")[0] in SEARCH_TITLES  # The others' conventions are fixed.
    asked = [form[name] for name in ("repeats", "ties", "goal_test") if is_general]
    function, conventions = chosen(flag, *asked)
    where = problem["start"], problem["goal"], problem["problem"], int(form["limit"] or 0)
    return record(function, **arguments_for(function, *where), **conventions)


def _call(form: Names, screen: Screen) -> ast.Call:
    if not (text := form["call"].strip()):
        screen.emit("call", text=(text := likely_call(form["code"])))
    return parsed_call(text)


def _own(call: ast.Call, names: Names, problem: Offered) -> Trace:
    # A function may read `graph`, say, and not be passed it.
    names |= {"graph": problem["graph"]} | problem | names
    args, kwargs = arguments_of(call, names, problem)
    if "is_goal" in map(ast.unparse, call.args):
        kwargs["goal"] = problem["goal"]  # For the stepper, since no argument shows it.
    return record(eval(ast.unparse(call.func), names), *args, **kwargs)


def _check(like: str, call: ast.Call, names: Names, screen: Screen) -> None:
    from ladder_teach.course.site.python.checking import check  # Slow to import.

    with redirect_stdout(io.StringIO()):
        verdict = check(like, call, names)
    screen.show(verdict)


def _surroundings(code: str) -> Names:
    """Return what the code could count on where it was copied from."""
    names: Names = {"input": no_input, "open": _open}
    for module in map(import_module, _LEETCODE if "class Solution" in code else ()):
        # LeetCode imports these unseen.
        own = {name: getattr(module, name) for name in getattr(module, "__all__", ["inf"])}
        names = own | {module.__name__: module} | names
    return names


def _open(file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
    if mode in ("r", "rt") and _WORD_FILE.search(str(file)) and not Path(file).exists():
        print(f"[Your files are not here, so our list of common words stands in for {file}.]")
        return io.StringIO("\n".join(load_words("common")) + "\n")
    return Path(file).open(mode, *args, **kwargs)
