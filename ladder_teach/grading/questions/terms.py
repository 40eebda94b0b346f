"""How a function question is put to the student: what it is given, and the form of its result."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ladder_teach.grading.judge.adapters import Adapter
from ladder_teach.grading.questions import parameters
from ladder_teach.grading.questions.cases import Group
from ladder_teach.grading.questions.contracts import Contract
from ladder_teach.grading.questions.list_contracts import ListLadders
from ladder_teach.grading.questions.parameters import as_python
from ladder_teach.grading.questions.path_contracts import AStar, FindPath

_MADE_FROM_WORDS = (
    'The tests are made from small word puzzles. In their feedback, a word such as "cat" stands '
    "for one state, and two words that differ in one letter are one step apart."
)


class Signature(NamedTuple):
    """The parameters of the student's function."""

    text: str
    names: tuple[str, ...]
    required: int


@dataclass(frozen=True)
class Terms:
    """What the question states. The judge reads each result by these, into the contract's form."""

    contract: Contract
    signature: Signature
    receives: tuple[str, ...]  # The kind of each argument, as `parameters.argument` names them.
    follows_lessons: bool = True  # If not, only a strict question compares with them.
    flipped: bool = False  # Whether the student's paths read the other way from the contract's.
    no_path: Any = field(default=None, hash=False)
    # An adapter is given `receives`, calls the student's function, and returns the contract's form.
    # The judge then knows only as much of the student's own result as the question states.
    adapter: Adapter | None = None
    states_order: bool = True
    states_no_path: bool = True
    proven: bool = False  # Whether `assign` has passed a solution through the adapter.

    @classmethod
    def of(cls, contract: Contract) -> "Terms":
        """Return the bank's own terms, which change nothing."""
        names = tuple(contract.parameters.split())
        return cls(contract, Signature(", ".join(names), names, len(names)), names)

    @property
    def has_paths(self) -> bool:
        return isinstance(self.contract, FindPath | ListLadders)

    @property
    def has_no_path(self) -> bool:
        """Whether the function must ever say that there is no path."""
        return isinstance(self.contract, FindPath) and Group.NO_PATH not in self.contract.left_out

    @property
    def start_first(self) -> bool:
        return isinstance(self.contract, ListLadders) != self.flipped

    @property
    def sees_order(self) -> bool:
        """Whether the judge hears of each look-up. If not, it judges only the results."""
        return self.follows_lessons or bool({"neighbors", "graph", "roads"} & {*self.receives})

    @property
    def judged_order(self) -> str:
        """The order of exploring that the mark depends on: "breadth", "depth" or ""."""
        shows = self.sees_order and (self.has_no_path or self.contract.once)
        return self.contract.order if shows and isinstance(self.contract, FindPath) else ""

    def facts(self) -> list[str]:
        """Return what the mark depends on, which an instructor's text may leave out."""
        facts = [
            f"`{name}` is {parameters.DESCRIPTIONS[kind].format(name)}."
            for name, kind in zip(self.signature.names, self.receives, strict=False)
            if kind in parameters.DESCRIPTIONS and not self.adapter
        ]
        if self.has_paths and self.states_order:
            way = "the start to the goal" if self.start_first else "the goal back to the start"
            facts.append(f"A path is a list that reads from {way}.")
        if self.has_no_path and self.states_no_path:
            facts.append(f"If there is no path, return `{as_python(self.no_path)}`.")
        if self.judged_order:
            facts.append(f"Explore {self.judged_order} first.")
        if self.sees_order and isinstance(self.contract, AStar):
            facts.append("Expand no state that the estimate rules out.")
        if self.contract.once:
            facts.append("Expand no state twice: ask for its next states only once.")
        facts += [f"There is no test in which {group}." for group in self.contract.left_out]
        return [*facts, _MADE_FROM_WORDS] if self.adapter and self.has_paths else facts

    def turned(self, value: Any) -> Any:
        """Return a result with its paths reversed, if the question has them the other way round."""
        if not self.flipped or type(value) is not list:
            return value
        if isinstance(self.contract, FindPath):
            return value[::-1]
        return [path[::-1] if type(path) is list else path for path in value]
