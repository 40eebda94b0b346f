"""Every setting that a question may have in an assignment's file, and what it changes.

The file's reader gives this schema to msgspec. It is a plain dataclass, because a handout makes
its questions from the same tables, in a browser that has no msgspec.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any, Literal, NotRequired, TypedDict

from ladder_teach.errors import BadInput
from ladder_teach.grading.questions.path_contracts import FindPath
from ladder_teach.grading.questions.terms import Terms

MAKERS = ("like", "cases", "equals", "kind")  # A question that has none of these is the bank's.
TEXT, SWITCH = "text in quotes", "true or false, with no quotes"
_ANY, _FUNCTIONS, _LIKE = ("bank", *MAKERS), ("like", "cases"), ("like",)


def setting(
    must_be: str,
    of: tuple[str, ...] = _ANY,
    judged: bool = True,
    effect: Callable[[Terms, "Settings"], Terms] | None = None,
) -> Any:
    """Declare a setting: its form in words, the questions it is `of`, and its `effect` if given.

    One that is not `judged` stays out of the handout's checks. None means not given.
    """
    about = {"must_be": must_be, "of": of, "judged": judged, "effect": effect}
    return field(default=None, metadata=about)


def _order(terms: Terms, own: "Settings") -> Terms:
    if not terms.has_paths:
        raise BadInput(f"order does not apply, since {own.like} does not return paths.")
    flipped = (own.order == "start-first") != terms.start_first
    return replace(terms, flipped=flipped, states_order=True)


def _no_path(terms: Terms, own: "Settings") -> Terms:
    no_path = python_value(own.no_path)
    if not isinstance(terms.contract, FindPath):
        raise BadInput(f"no_path does not apply, since {own.like} does not return one path.")
    if no_path == "[]" or (isinstance(no_path, list) and no_path):
        raise BadInput("The only list that no_path can be is [], with no quotes.")
    return replace(terms, no_path=no_path, states_no_path=True)


def _graph_search(terms: Terms, own: "Settings") -> Terms:
    contract = terms.contract
    if not own.graph_search:
        return terms
    if not isinstance(contract, FindPath) or contract.takes("limit") or contract.takes("via"):
        raise BadInput(f"graph_search does not apply to a question like {own.like}.")
    if "neighbors" not in terms.receives:
        raise BadInput("graph_search counts calls of neighbors, so it needs that parameter.")
    return replace(terms, contract=replace(contract, once=True))


def _leave_out(terms: Terms, own: "Settings") -> Terms:
    names = own.leave_out or []
    minor = {group.name.lower(): group for group in terms.contract.groups[1:]}
    if unknown := [name for name in names if name not in minor]:
        raise BadInput(f"leave_out cannot have {unknown[0]}. It can have: {', '.join(minor)}.")
    left_out = tuple(minor[name] for name in minor if name in names)
    return replace(terms, contract=replace(terms.contract, left_out=left_out))


class Call(TypedDict):
    args: list[Any]
    returns: Any
    hidden: NotRequired[bool]


@dataclass(frozen=True)
class Settings:
    name: str = setting(TEXT)
    title: str | None = setting(TEXT, judged=False)
    text: str | None = setting(TEXT, MAKERS, judged=False)
    hints: list[str] | None = setting('a list of text, such as ["A nudge."]', MAKERS, judged=False)
    points: int | float | None = setting("a number from 0, with no quotes", judged=False)
    partial: bool | None = setting(SWITCH, judged=False)
    shares: dict[str, int | float] | None = setting(
        "percentages, such as { path = 80, no_path = 20 }", ("bank", *_FUNCTIONS), judged=False
    )
    strict: bool | None = setting(SWITCH, ("bank", "like"), judged=False)
    like: str | None = setting(TEXT, _LIKE)
    cases: list[Call] | None = setting(
        'a list of cases, each like { args = ["cat", "cot"], returns = true }', ("cases",)
    )
    equals: bool | int | float | str | list[Any] | None = setting(
        "true or false, a number, text or a list", ("equals",)
    )
    kind: Literal["written"] | None = setting('"written". For code, give like or cases', ("kind",))
    parameters: list[str] | None = setting('a list such as ["start", "goal", "words"]', _FUNCTIONS)
    receives: list[str] | None = setting('a list such as ["start", "goal", "word_file"]', _LIKE)
    order: Literal["start-first", "goal-first", "newest-first"] | None = setting(
        '"start-first" or "goal-first"', _LIKE, effect=_order
    )
    no_path: bool | int | float | str | list[Any] | None = setting(
        '[], "None", false, a number or some text', _LIKE, effect=_no_path
    )
    graph_search: bool | None = setting(SWITCH, _LIKE, effect=_graph_search)
    leave_out: list[str] | None = setting('a list such as ["no_path"]', _LIKE, effect=_leave_out)
    any_order: bool | None = setting(SWITCH, ("cases", "equals"))
    adapter: str | None = setting(TEXT, _FUNCTIONS)
    solution: str | None = setting(TEXT, (*_FUNCTIONS, "kind"))


def suggestion(typed: str, known: Iterable[str]) -> str:
    close = get_close_matches(typed.lower(), known := list(known), n=1, cutoff=0.7)
    return f"Did you mean {close[0]}?" if close else f"Use only: {', '.join(known)}."


def python_value(value: Any) -> Any:
    """Return a TOML value as Python's. TOML has no None, so the text "None" stands for it."""
    if isinstance(value, list):
        return list(map(python_value, value))
    if isinstance(value, dict):
        return {key: python_value(item) for key, item in value.items()}
    if not isinstance(value, str | int | float) or value != value:
        raise BadInput(f"{value} cannot be used as a value. If it is text, put it in quotes.")
    return None if value == "None" else value
