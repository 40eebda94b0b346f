"""An answer that is a function, as the judge reaches it, and its trials on cases."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ladder_teach.grading.judge import adapted_runs
from ladder_teach.grading.judge.order import flaw_in
from ladder_teach.grading.judge.protocol import FULL, Allowance, Ask, Run, run_calls
from ladder_teach.grading.questions.cases import WAYS, Case
from ladder_teach.grading.questions.contracts import BLANK, Contract, Flaw
from ladder_teach.grading.questions.list_contracts import ListNeighbors
from ladder_teach.grading.questions.parameters import as_python
from ladder_teach.grading.questions.terms import Terms
from ladder_teach.support.types import CUTOFF


class Trial(NamedTuple):
    """A case, what the answer did on it, and what was wrong with that."""

    case: Case
    run: Run  # As the contract reads it.
    fault: Flaw | None
    own: Run  # As it came back, in the question's own terms.

    @property
    def kind(self) -> str:
        return self.fault.kind if self.fault else ""


class Subject(NamedTuple):
    """An answer, reached through `ask`, and the terms that it must keep."""

    name: str
    terms: Terms
    ask: Ask
    any_no_path: bool = False  # Partial credit judges the runs again with this set.

    @property
    def contract(self) -> Contract:
        return self.terms.contract

    @property
    def request(self) -> dict[str, Any]:
        """What every request about this answer says."""
        adapter = self.terms.adapter and self.terms.adapter._asdict()
        return {
            "name": self.name,
            "terms": None if self.terms.follows_lessons else {"adapter": adapter},
            "own_neighbors": isinstance(self.contract, ListNeighbors),
        }

    def calls(self, cases: Sequence[Case]) -> list[list[Any]]:
        return [self.contract.arguments(case, self.terms.receives) for case in cases]

    def trials(self, cases: Sequence[Case], allowance: Allowance = FULL) -> list[Trial]:
        """Try the cases in order. With the FULL allowance, a stopped run is the last."""
        runs = run_calls(self.ask, self.request, self.calls(cases), allowance)
        return [self.judged(case, run) for case, run in zip(cases, runs, strict=False)]

    def judged(self, case: Case, own: Run) -> Trial:
        """Read a run, which is still in the question's own terms, as the contract wants it."""
        value, no_path = adapted_runs.own_result(self.terms, own), self.terms.no_path
        if self.any_no_path and value is not CUTOFF:
            says_no_path = not (isinstance(value, list) and value)
        else:
            says_no_path = type(value) is type(no_path) and value == no_path
        run = replace(own, value=None if says_no_path else self.terms.turned(value))
        misspoken = value is None and not says_no_path
        return Trial(case, run, self._fault(case, run, own, misspoken), own)

    def _fault(self, case: Case, run: Run, own: Run, misspoken: bool) -> Flaw | None:
        """`misspoken` says that it returned None, where the question wants another value."""
        terms = self.terms
        if own.report.rejected:
            return Flaw("rejected", own.report.rejected)
        if adapted_runs.adapter_failed(terms, own):
            held = adapted_runs.why_held(terms, case, own)
            return BLANK if own.report.blank else Flaw("adapter", held)
        flaw = flaw_in(self.contract, case, run)
        kind = flaw.kind if flaw else ""
        if kind == "no-path" or (misspoken and not own.stopped and kind in ("", *WAYS)):
            way = as_python(terms.no_path)
            return Flaw("no-path", f"There is no path here, and the way to say so is {way}.")
        if kind == "shape" and terms.adapter:
            return Flaw(kind, "The result is not in the form that the question asks for.")
        # An answer that can see the whole graph may copy it first, and then search its copy.
        if kind == "order" and not terms.follows_lessons:
            return flaw if terms.sees_order and not {*case.links} <= {*own.asked} else None
        return flaw

    def got(self, own: Run) -> str:
        """Say what the student's function returned, or "" if the run's value says it."""
        if own.stopped == "calls" and "neighbors" not in self.terms.signature.names:
            return "nothing: it was still looking up neighbours, so it was stopped"
        if own.error or own.stopped or not self.terms.adapter:
            return ""
        return adapted_runs.what_was_returned(self.terms, own)

    def said(self, value: Any) -> str:
        """Write one of the contract's results as the student should give it."""
        terms = self.terms
        if value is None and terms.states_no_path:
            return as_python(terms.no_path)
        if not terms.adapter or not terms.receives:
            return as_python(terms.turned(value))
        meaning = adapted_runs.path_in_words(terms, value) or as_python(value)
        return f"a result that stands for {meaning}"
