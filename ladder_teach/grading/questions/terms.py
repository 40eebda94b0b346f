"""How a function question is put to the student: what it is given, and the form of its result."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ladder_teach.grading.judge.adapters import Adapter
from ladder_teach.grading.judge.protocol import Run, is_words
from ladder_teach.grading.questions import parameters
from ladder_teach.grading.questions.cases import WAYS, Case, Group
from ladder_teach.grading.questions.contracts import BLANK, Contract, Flaw, ladder_fault
from ladder_teach.grading.questions.list_contracts import ListLadders
from ladder_teach.grading.questions.parameters import as_python
from ladder_teach.grading.questions.path_contracts import AStar, FindPath
from ladder_teach.support.types import CUTOFF
from ladder_teach.trace.notation import Odd, written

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
    """The judge thinks in the contract's form, and the terms translate each call and result."""

    contract: Contract
    signature: Signature
    receives: tuple[str, ...]  # The kind of each argument, as `parameters.argument` names them.
    follows_lessons: bool = True  # If not, only a strict question compares with them.
    flipped: bool = False  # Whether the student's paths read the other way from the contract's.
    no_path: Any = field(default=None, hash=False)
    any_no_path: bool = False  # Partial credit judges the runs again with this set.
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

    def for_the_call(self) -> dict[str, Any] | None:
        """Return JSON for `calling.call_answer`, which runs beside the student's code."""
        adapter = self.adapter and self.adapter._asdict()
        return None if self.follows_lessons else {"adapter": adapter}

    def arguments(self, case: Case) -> list[Any]:
        return self.contract.arguments(case, self.receives)

    def call_text(self, name: str, case: Case) -> str:
        """Write the call as the student would. `inputs` has whatever this gives only by name."""
        names, values = self.signature.names, list(map(parameters.in_call, self.arguments(case)))
        if not self.adapter:
            shown = [value or own for own, value in zip(names, values, strict=False)]
            return f"{name}({', '.join(shown)})"
        given = [f"{kind} is {v}" for kind, v in zip(self.receives, values, strict=False) if v]
        source = ", ".join(given) if self.receives else "made from " + ", ".join(values)
        return f"{name}({', '.join(names)})  # {source}".removesuffix("  # ")

    def inputs(self, case: Case) -> tuple[tuple[str, str], ...]:
        """Return a label and a text for each input that `call_text` does not write out."""
        rows = (parameters.shown(kind, case, self.contract.step_cost) for kind in self.receives)
        return tuple({label: text for row in rows for label, text in row.items()}.items())

    def setup(self, case: Case) -> list[str]:
        """Return the lines that must be run before `call_text` can be."""
        pairs = (
            [] if self.adapter else zip(self.signature.names, self.arguments(case), strict=False)
        )
        return [line for name, plain in pairs for line in parameters.definition_of(name, plain)]

    def read(self, own: Run) -> Run:
        """Return the run with its value as the contract wants it."""
        value = self._result(own)
        if self.any_no_path and value is not CUTOFF:
            says_no_path = not (isinstance(value, list) and value)
        else:
            says_no_path = type(value) is type(self.no_path) and value == self.no_path
        return replace(own, value=None if says_no_path else self._turned(value))

    def fault(self, case: Case, own: Run) -> Flaw | None:
        """Return what is wrong with a run, which is still in the question's own terms."""
        if own.report.rejected:
            return Flaw("rejected", own.report.rejected)
        if self._failure(own):
            return BLANK if own.report.blank else Flaw("adapter", self.held(case, own))
        flaw = self.contract.fault(case, self.read(own))
        kind = flaw.kind if flaw else ""
        misspoken = self.no_path is not None and not self.any_no_path and self._result(own) is None
        if kind == "no-path" or (misspoken and not own.stopped and kind in ("", *WAYS)):
            way = as_python(self.no_path)
            return Flaw("no-path", f"There is no path here, and the way to say so is {way}.")
        if kind == "shape" and self.adapter:
            return Flaw(kind, "The result is not in the form that the question asks for.")
        # An answer that can see the whole graph may copy it first, and then search its copy.
        if kind == "order" and not self.follows_lessons:
            return flaw if self.sees_order and not {*case.links} <= {*own.asked} else None
        return flaw

    def held(self, case: Case, own: Run) -> str:
        """Say why a run cannot be judged, if the instructor's code may be at fault."""
        report = own.report
        if not self.adapter or report.blank:  # A blank answer is wrong whatever the adapter does.
            return ""
        # Until a solution has passed through it, an adapter may itself lose or reverse a result.
        is_lost = own.value is None and report.returned_value and not report.gave_no_result
        if self._failure(own):
            fault = f"failed: {report.failure}"
        elif not self.proven and is_lost and self.contract.wanted(case) is not None:
            fault = "made None of that"
        elif not self.proven and self._may_have_turned(case, own):
            fault = "reads that as a path the wrong way round"
        else:
            return ""
        first = f"The answer returned {report.returned}, and the" if report.returned else "The"
        return f"{first} course's own code {fault}. The instructor needs to look at this."

    def is_translated(self, own: Run) -> bool:
        """Tell whether the adapter made something else of what an attempt returned."""
        return bool(own.report.returned_value) and not (own.report.blank or _handed_on(own))

    def got(self, own: Run) -> str:
        """Say what the student's function returned, or "" if the run's value says it."""
        if own.stopped == "calls" and "neighbors" not in self.signature.names:
            return "nothing: it was still looking up neighbours, so it was stopped"
        if own.error or own.stopped or not self.adapter:
            return ""
        report = own.report
        if report.gave_no_result or own.value == report.returned_value or _handed_on(own):
            return report.returned
        meaning = self._in_words(own.value) or own.shown or written(own.value, 40)
        # An answer that returned nothing has worked on its arguments.
        worked = report.returned in ("None", meaning)
        return meaning if worked else f"{report.returned}, which stands for {meaning}"

    def expected(self, case: Case) -> str:
        """Say what the student's function should have returned."""
        wanted = self.contract.wanted(case)
        text = self.said(wanted) + self.contract.leeway(case)
        if wanted is None and self.follows_lessons and self.contract.takes("limit"):
            text += " or CUTOFF"
        if self.judged_order and self.contract.shows_order(case):
            text += f", after exploring {self.judged_order} first"
        return f"{text}, expanding no word twice" if self.contract.once else text

    def said(self, value: Any) -> str:
        """Write one of the contract's results as the student should give it."""
        if value is None and self.states_no_path:
            return as_python(self.no_path)
        if not self.adapter or not self.receives:
            return as_python(self._turned(value))
        return f"a result that stands for {self._in_words(value) or as_python(value)}"

    def _result(self, own: Run) -> Any:
        """Return the result in the form that `flipped` and `no_path` describe."""
        if not self.adapter or not self.receives:
            return own.value
        report = own.report
        if report.rejected or self._failure(own):
            return Odd(report.returned)
        nothings: tuple[Any, ...] = (None, [], False, self.no_path)
        gives_up = report.returned and report.returned_value in nothings
        if self.states_no_path and gives_up and own.value in (None, self.no_path):
            return report.returned_value
        if self.states_order and _handed_on(own):
            return report.returned_value
        return self.no_path if own.value is None else self._turned(own.value)

    def _failure(self, own: Run) -> bool:
        """An adapter need not expect None where the question rules it out."""
        is_ruled_out = self.no_path is not None and own.report.returned == "None"
        return bool(own.report.failure) and not is_ruled_out

    def _may_have_turned(self, case: Case, own: Run) -> bool:
        """Tell whether the adapter's path is a ladder but backwards, perhaps by its own doing."""
        path = own.value
        if _handed_on(own) and (self.states_order or path != own.report.returned_value):
            return False  # The question or the adapter says which way the student should write it.
        return bool(
            self._in_words(path) and path and len(path) > 1 and not ladder_fault(case, path)
        )

    def _turned(self, value: Any) -> Any:
        if not self.flipped or type(value) is not list:
            return value
        if isinstance(self.contract, FindPath):
            return value[::-1]
        return [path[::-1] if type(path) is list else path for path in value]

    def _in_words(self, path: Any) -> str:
        """Write a search's result, or "" if this is none."""
        if not isinstance(self.contract, FindPath) or not (path is None or is_words(path)):
            return ""
        return "the path " + " → ".join(path[::-1]) if path else "no path"


def _handed_on(own: Run) -> bool:
    """Tell whether an adapter's path is the very list of words that the answer returned."""
    words = own.report.returned_value
    return bool(words) and is_words(words) and own.value in (words, words[::-1])
