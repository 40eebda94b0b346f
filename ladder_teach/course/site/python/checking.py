"""Judge a pasted search as an exercise would, but in the form of result that it is seen to use."""

import ast
import reprlib
from collections.abc import Callable, Sequence
from typing import Any

from ladder_teach import BadInput, load_words, record
from ladder_teach.course.site.python.pasted_call import Names, Offered, arguments_of, parsed_call
from ladder_teach.grading import Handout, Verdict, assess
from ladder_teach.grading.handout import FORMAT
from ladder_teach.grading.questions.bank import QUESTIONS
from ladder_teach.support.arguments import signature_of

_FORWARDS = ["cat", "cot"]
_NEEDED = ({"goal", "is_goal"}, {"neighbors", "words", "graph", "sets", "costs", "pairs"})
_ADAPTER = """from {module} import path_from
def adapter(answer, words, {parameters}):
    return path_from(answer, {call!r}, locals(), {part!r}, {is_forwards!r}, {no_path!r})
"""


def check(like: str, call: ast.Call, names: Names) -> Verdict:
    function, receives = eval(ast.unparse(call.func), names), list(map(ast.unparse, call.args))
    wanted = QUESTIONS[like].starter().partition("(")[2].partition(")")[0]
    if not all(forms.intersection(receives) for forms in _NEEDED):
        raise BadInput(
            "Check tries a search on word puzzles, so the call must pass a start, a goal, and "
            "neighbors, words or a dict of them. Run can still show this one beside one of ours."
        )
    found, none = (_result(function, call, names, goal) for goal in ("cot", "dog"))
    parts = enumerate(found if isinstance(found, tuple) else ())  # As in `return cost, path`.
    part = next((at for at, one in parts if one in (_FORWARDS, _FORWARDS[::-1])), None)
    path = _part(found, part)
    if path and not (isinstance(path, Sequence) and isinstance(path[0], str)):
        raise BadInput(
            "Check judges one path, as a list of words. But from cat to cot, this returns "
            f"{reprlib.repr(found)}. Run can still show it beside one of ours."
        )
    is_forwards = list(path or ()) == _FORWARDS
    no_path = _part(none, part) if _part(none, part) in ([], False, -1) else None
    table = {"name": function.__name__, "like": like}
    table["parameters"] = list(signature_of(function).parameters)[: len(receives)]
    table["order"] = "start-first" if is_forwards else "goal-first"
    table["no_path"] = "None" if no_path is None else no_path
    if part is None:
        try:  # A search that needs no adapter gets the fuller feedback.
            plain = Handout({"format": FORMAT, "questions": [table | {"receives": receives}]})
            return assess(plain.question(function.__name__), function)
        except BadInput:
            pass
    facts = {"part": part, "is_forwards": is_forwards, "no_path": no_path}
    helpers = _ADAPTER.format(module=__name__, parameters=wanted, call=ast.unparse(call), **facts)
    table["adapter"] = "adapter"
    handout = Handout({"format": FORMAT, "questions": [table], "helpers": helpers.split("\n")})
    return assess(handout.question(function.__name__), function)


def path_from(
    answer: Any, call: str, given: Names, part: int | None, is_forwards: bool, no_path: object
) -> object:
    """Make the call, and return its path with the goal first, or None."""
    usual = {"cost": lambda one, other: 1, "estimate": lambda state, goal: 0}
    args, kwargs = arguments_of(parsed_call(call), answer.__globals__, Offered(usual | given))
    path = _part(answer(*args, **kwargs), part)
    if path == no_path:
        return None
    return list(path)[::-1] if is_forwards and isinstance(path, Sequence) else path


def _part(result: Any, part: int | None) -> Any:
    return result[part] if part is not None and isinstance(result, tuple) else result


def _result(function: Callable[..., Any], call: ast.Call, names: Names, goal: str) -> Any:
    words = load_words([*_FORWARDS, "dog"])
    offered = Offered(start="cat", goal=goal, words=list(words), neighbors=words.neighbors, limit=9)
    offered |= {"cost": words.cost, "estimate": words.estimate}
    args, kwargs = arguments_of(call, names, offered)
    return record(function, *args, **kwargs).result
