"""What surrounds each of the library's searches, so that its own lines can stay plain."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial, wraps
from inspect import BoundArguments, Parameter, Signature, signature
from itertools import pairwise
from typing import Any, Literal, Protocol, TypeVar

from ladder_teach.conventions import GOAL_TESTS, NO_ESTIMATE, REPEATS, TIES, check_choices
from ladder_teach.problems.argument_forms import prepare_problem
from ladder_teach.problems.neighbor_forms import Moves
from ladder_teach.support.arguments import bind, refuse_slips
from ladder_teach.support.budget import DEFAULT_BUDGET, metered, open_meter
from ladder_teach.support.types import Path, State

_BOTH_ENDS = "A state already expanded is not added, and is dropped on removal."

Result = TypeVar("Result", covariant=True)


class Search(Protocol[Result]):
    """A search function that also takes `budget=`."""

    __name__: str

    def __call__(self, *args: Any, budget: float = ..., **kwargs: Any) -> Result: ...


@dataclass(frozen=True)
class Declaration:
    """What a search says of itself, so that the recorder need not work it out.

    It changes nothing in the search, whose ends are its parameters `start` and `goal`. An entry of
    a queue or a stack is a path. One of a heap begins with its score, and ends with its path.
    """

    frontier: str  # The variable that holds it, or the inner function that calls itself.
    order: Literal["queue", "stack", "score", "calls"]
    visited: str = ""  # The variable whose members, or keys, are the states that are marked.
    repeats: str = ""  # How it avoids them: a key of REPEATS.
    adds_estimate: bool = False  # The score is a sum, and the cost so far precedes the path.
    cost: Callable[[Path], float] | None = None  # Given wherever steps have costs.
    estimate: Callable[[State], float] | None = None  # Given if it is a part of the score.
    conventions: tuple[str, ...] = ()  # Sentences for a view to state.


Describe = Callable[[Mapping[str, Any]], Declaration]  # From one call's arguments.
_wrapped: list[tuple[object, Declaration | Describe]] = []


def wrap(
    search: Callable[..., Result], parts: Declaration | Describe, repeats: str = ""
) -> Search[Result]:
    """Make a search check its arguments, keep to a budget, and tell `record` its parts."""
    plain = signature(search)

    @wraps(search)
    def within_budget(*args: Any, budget: float | None = None, **kwargs: Any) -> Result:
        given = checked_arguments(search.__name__, plain, args, kwargs)
        if budget is None and open_meter.get():  # One search inside another shares its meter.
            return search(*given.args, **given.kwargs)
        return metered(search, given, budget)

    extra = Parameter("budget", Parameter.KEYWORD_ONLY, default=DEFAULT_BUDGET)
    shown = plain.replace(parameters=[*plain.parameters.values(), extra])
    vars(within_budget)["__signature__"] = shown
    if repeats and isinstance(parts, Declaration):
        parts = partial(described, parts, repeats)
    _wrapped.append((within_budget, parts))
    return within_budget


def is_budgeted(function: object) -> bool:
    """Tell whether this is one of the library's searches."""
    return any(function is search for search, _ in _wrapped)


def declaration_of(function: object, arguments: Mapping[str, Any]) -> Declaration | None:
    """`arguments` are as the search's body gets them: checked, and with defaults filled in."""
    for search, parts in _wrapped:
        if function is search:
            return parts(arguments) if callable(parts) else parts
    return None


def checked_arguments(
    name: str, signature: Signature, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> BoundArguments:
    """Return the arguments, ready for the library's search called `name`, or say what is wrong."""
    bound = bind(name, signature, args, kwargs)
    given = bound.arguments
    refuse_slips(name, signature, given)
    check_choices(given)
    if "neighbors" in given and not isinstance(given["neighbors"], Moves):
        prepare_problem(name, given, signature.parameters)
    return bound


def described(parts: Declaration, repeats: str, given: Mapping[str, Any]) -> Declaration:
    """Add the costs and conventions of one call, whose checked arguments are all in `given`."""
    moves, estimate = given["neighbors"], given.get("estimate")
    sentences = [*(moves.problem.conventions() if moves.problem is not None else ())]
    sentences.append(_BOTH_ENDS if repeats == "visited" else REPEATS[repeats])
    if parts.order == "score":
        ties = TIES[given.get("ties", "oldest")]
        by_depth = given.get("search") in ("bfs", "dfs")
        sentences.append(ties.replace("Ties", "Ties in depth") if by_depth else ties)
    if parts.order == "stack":
        sentences.append("The first neighbour is tried first.")
    if parts.order == "calls":
        sentences.append("The goal is tested on arrival.")
    else:
        sentences.append(GOAL_TESTS[given.get("goal_test", "removed")])
    if estimate and estimate.__name__ == "no_estimate":
        sentences.append(NO_ESTIMATE)

    def cost(path: Path) -> Any:
        if "cost" not in given:
            return moves.path_cost(path)
        return sum(given["cost"](older, newer) for newer, older in pairwise(path))

    return replace(
        parts,
        repeats="seen" if repeats == "visited" else repeats,
        cost=cost,
        estimate=(lambda state: estimate(state, given["goal"])) if estimate else None,
        conventions=tuple(sentences),
    )
