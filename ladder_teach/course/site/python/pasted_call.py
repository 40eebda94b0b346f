"""Work out how to call a pasted search, and give it the problem in the form that it reads."""

import ast
import operator
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ladder_teach import BadInput, Graph, Maze

Names = dict[str, Any]

_START = "start|source|src|begin|initial|root|origin|first|1$|^(a|s|u|v|node|vertex|current|state)$"
_GOAL = "goal|target|^end|dest|finish|last|2$|^[bt]$"
_GRAPH = "graph|^adj|edges|roads|tree|^g$"
_MAZE = "maze|grid|board"
_ESTIMATE = "estimate|heuristic|^h$"
_SEEN = "visited|seen|explored|closed"
_ENTRY = r"\b{0}(\[[^:\n]*?\]|\.get\([^:\n]*?\))"
# What to pass: the first row that fits both the parameter's name and how the code uses it.
# The page shows the call, and lets it be changed.
_ARGUMENTS = [
    ("[]", _SEEN, r"\b{0}\.append"),
    ("set()", _SEEN, ""),
    ("start", _START, ""),
    ("is_goal", _GOAL, r"\b{0}\("),
    ("goal", _GOAL, ""),
    ("neighbors", "neighbo|successors|moves", ""),
    ("problem", f"{_GRAPH}|{_MAZE}|problem", r"\b{0}\.neighbors\("),
    ("costs", _GRAPH, _ENTRY + r"\.items"),
    ("pairs", _GRAPH, r"for \(?\w+, \w+\)? in " + _ENTRY),
    ("sets", _GRAPH, _ENTRY + " - "),
    ("graph", _GRAPH, ""),
    ("maze", _MAZE, "'[#.]'"),
    ("grid", _MAZE, ""),
    ("words", "words|word_?list|word_?set|dictionary", ""),
    ("cost", "cost|weight", ""),
    ("estimates", _ESTIMATE, r"\b{0}(\[|\.get)"),
    ("to_goal", _ESTIMATE, r"\b{0}\(([^,()\n]|\([^()]*\))*\)"),
    ("estimate", _ESTIMATE, ""),
    ("limit", "limit|max_?depth", ""),
]


def likely_call(code: str) -> str:
    """Return a call of the code's search, with "?" for any argument that is not known."""
    body = ast.parse(code).body
    functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    for kind in (node for node in body if isinstance(node, ast.ClassDef)):
        methods = (node for node in kind.body if isinstance(node, ast.FunctionDef))
        functions |= {f"{kind.name}().{one.name}": one for one in methods if "__" not in one.name}
    if not functions:
        raise BadInput("The code defines no function, and no search was seen as it ran.")
    source = "\n".join(map(ast.unparse, functions.values()))
    passed = {name: _arguments(node, source) for name, node in functions.items()}

    def promise(name: str) -> tuple[bool, ...]:
        own = functions[name]
        others = "\n".join(ast.unparse(node) for node in functions.values() if node is not own)
        has_loop = any(isinstance(node, ast.While) for node in ast.walk(own))
        is_helper = bool(re.search(rf"\b{own.name}\(", others))
        is_search = has_loop or f"{own.name}(" in ast.unparse(own).partition("\n")[2]
        is_callable = "start" in passed[name] and "?" not in passed[name]
        return is_search or not is_helper, is_callable, not is_helper, is_search

    best = max(reversed(functions), key=promise)
    return f"{best}({', '.join(passed[best])})"


def _arguments(function: ast.FunctionDef, source: str) -> list[str]:
    parameters = [one.arg for one in function.args.args if one.arg != "self"]
    passed: list[str] = []
    for at, parameter in enumerate(parameters):
        fitting = (
            name
            for name, spelled, used in _ARGUMENTS
            if re.search(spelled, parameter, re.IGNORECASE)
            and re.search(used.format(parameter), source)
        )
        name = next((name for name in fitting if name not in passed), "?")
        if not name.isidentifier() and at >= len(parameters) - len(function.args.defaults):
            break
        passed.append(name)
    return passed


def parsed_call(text: str) -> ast.Call:
    match ast.parse(text, mode="eval").body if "?" not in text else None:
        case ast.Call() as call:
            return call
    names = ", ".join(name for name, _, _ in _ARGUMENTS if name.isidentifier())
    raise BadInput(
        f"Say how to call your search, in the box under the code. It cannot be run as {text}. "
        f"Its arguments may be any Python, and may use these names: {names}. "
        "Or end the code with a call of your own."
    )


class _Table(dict[Any, Any]):
    """Unlike a dict, it can take an attribute."""


class _Rows(list[Any]):
    """Unlike a list, it can take an attribute."""


class Offered(dict[str, Any]):
    """The names that a call may use. It is given the plain ones, and makes others on demand."""

    def __missing__(self, name: str) -> Any:
        goal, near, world = self["goal"], self["neighbors"], self.get("problem")
        cost = self.get("cost", lambda one, other: 1)
        entries: dict[str, Callable[[Any], Any]] = {
            "graph": near,
            "sets": lambda one: set(near(one)),
            "costs": lambda one: {other: cost(one, other) for other in near(one)},
            "pairs": lambda one: [(other, cost(one, other)) for other in near(one)],
            "estimates": lambda one: self["estimate"](one, goal),
        }
        if name in ("graph", "costs") and isinstance(world, Graph):
            return world
        made: Any
        if name in entries:
            made = _Table({state: entries[name](state) for state in self["words"]})
        elif name == "is_goal":
            made = partial(operator.eq, goal)
        elif name == "to_goal":
            made = partial(lambda state: self["estimate"](state, goal))
        elif name not in ("maze", "grid"):
            raise KeyError(name)
        elif not isinstance(world, Maze):
            raise BadInput("This search reads a grid. Choose Maze as the problem, and press Run.")
        elif name == "maze":
            made = _Rows(map(list, world.rows))
        else:
            made = _Rows([int(mark == "#") for mark in row] for row in world.rows)
        made.__self__ = (
            world  # As with a bound method, a stepper draws the problem that this names.
        )
        return made


def arguments_of(call: ast.Call, names: Names, offered: Offered) -> tuple[Any, Names]:
    """Work out a call's arguments, from the problem's names and then from the code's."""
    collect = ast.unparse(ast.Call(ast.Name("_given"), call.args, call.keywords))
    args, kwargs = eval(collect, names | {"_given": lambda *a, **k: (a, k)}, offered)
    return args, kwargs
