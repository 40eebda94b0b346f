"""The library's functions as a student is shown them: no annotations, and ready to paste."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ladder_teach.errors import BadInput
from ladder_teach.support.installed import PACKAGE, is_library

Function = Callable[..., Any]


class Needs(NamedTuple):
    """What must stand above some functions for them to run when pasted."""

    imports: list[str]
    helpers: list[Function]


def show_code(*functions: Function) -> None:
    """Print the functions, below the imports and helpers that they need, ready to paste.

    >>> from ladder_teach.search import longer_paths
    >>> show_code(longer_paths)  # doctest: +ELLIPSIS
    def longer_paths(path, words):
        ...
        return [[word] + path for word in words if word not in path]
    """
    if not functions or not all(map(inspect.isfunction, functions)):
        raise BadInput("Give show_code a function, with no brackets after it: show_code(hamming).")
    imports, helpers = needs(*functions)
    blocks = ["\n".join(shown_lines(each).values()) for each in (*helpers, *functions)]
    print("\n\n\n".join(filter(None, ["\n".join(imports), *blocks])))


def shown_lines(function: Function) -> dict[int, str]:
    """Return a function's lines by their numbers in its file. Anyone else's stay as typed."""
    try:
        lines, first = inspect.getsourcelines(function)
    except OSError:
        raise BadInput(f"Python has kept no source for {function.__name__}.") from None
    source = textwrap.dedent("".join(lines))
    shown = dict(enumerate(source.splitlines(), first))
    if not is_library(inspect.unwrap(function).__code__):
        return shown
    for node in ast.walk(ast.increment_lineno(ast.parse(source), first - 1)):
        if isinstance(node, ast.FunctionDef):
            last = (node.returns or node).end_lineno or node.lineno
            for number in range(node.lineno + 1, last + 1):  # Without them it fits on one line.
                del shown[number]
            for argument in node.args.args:
                argument.annotation = None
            indent = " " * node.col_offset
            shown[node.lineno] = f"{indent}def {node.name}({ast.unparse(node.args)}):"
        elif isinstance(node, ast.AnnAssign):
            line, hint = shown[node.lineno], node.annotation
            shown[node.lineno] = line[: node.target.end_col_offset] + line[hint.end_col_offset :]
    return shown


def needs(*functions: Function) -> Needs:
    """Find the imports and the helpers behind the library's functions among these."""
    imports: set[str] = set()
    helpers: list[Function] = []
    public = vars(sys.modules[PACKAGE])

    def gather(function: Function) -> None:
        for name, value in _globals_used(function):
            if value in functions or value in helpers:
                continue
            if public.get(name) is value:
                imports.add(f"from {PACKAGE} import {name}")
            elif value.__module__.startswith(PACKAGE):
                gather(value)
                helpers.append(value)
            else:  # `bisect.insort` says that it is from `_bisect`.
                imports.add(f"from {value.__module__.lstrip('_')} import {name}")

    for function in functions:
        if is_library(inspect.unwrap(function).__code__):
            gather(function)
    return Needs(sorted(imports), helpers)


def _globals_used(function: Function) -> Iterator[tuple[str, Any]]:
    known = inspect.unwrap(function).__globals__
    for node in ast.walk(ast.parse("\n".join(shown_lines(function).values()))):
        if isinstance(node, ast.Name) and node.id in known:
            yield node.id, known[node.id]
