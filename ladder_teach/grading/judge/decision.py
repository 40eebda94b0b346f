"""Decide whether a function is right. A mark rests on this alone, and never on the diagnosis."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ladder_teach.grading.judge.adapted_runs import is_translated, why_held
from ladder_teach.grading.judge.order import flaw_in
from ladder_teach.grading.judge.protocol import FULL, NotAFunction, NotDefined, ProcessDied
from ladder_teach.grading.judge.strictness import difference
from ladder_teach.grading.judge.subject import Subject, Trial
from ladder_teach.grading.questions.cases import WAYS, Case, Group
from ladder_teach.grading.questions.contracts import cases_of
from ladder_teach.grading.questions.path_contracts import FindPath

ORDER = str(Group.ORDER)
_MOST_COSTLY_RUNS = 2
_NO_LADDER = ("shape", "stranger", "ends", "broken")  # Kinds of flaw.
# By then the answer has failed, and only small cases are left, which need far less than this.
_AFTER_ENDLESS = FULL._replace(lines=FULL.lines // 8, asks=FULL.asks // 5)


@dataclass(frozen=True)
class Decision:
    """The trials of an answer, and what follows from them."""

    subject: Subject
    strict: bool
    cases: list[Case]
    trials: list[Trial]  # A run that had to be stopped leaves the rest of its group untried.

    @cached_property
    def failures(self) -> list[Trial]:
        failures = [trial for trial in self.trials if trial.fault]
        in_results = [trial for trial in failures if trial.kind != "order"]
        return in_results if len(in_results) < len(failures) and self._maps_first() else failures

    @cached_property
    def hides_order(self) -> bool:
        """Whether the question asks for an order of exploring that the answer did not show."""
        if not self.subject.terms.judged_order or ORDER in map(self.group_of, self.failures):
            return False
        flaws = (flaw_in(self.subject.contract, trial.case, trial.run) for trial in self.trials)
        is_excused = any(flaw and flaw.kind == "order" for flaw in flaws)
        return is_excused or not any(trial.run.asked for trial in self.trials)

    @cached_property
    def difference(self) -> Trial | None:
        """The first trial on which a right answer differs from the lesson's search."""
        terms = self.subject.terms
        compared = not self.failures and (self.strict or terms.follows_lessons)
        for trial in self.trials if compared else []:
            if not (fault := difference(self.subject, trial)):
                continue
            is_seen = terms.follows_lessons or (terms.sees_order and not self.hides_order)
            if is_seen or fault.kind == "result":
                return trial._replace(fault=fault)
        return None

    @property
    def passed(self) -> bool:
        return not self.failures and not (self.strict and self.difference)

    @cached_property
    def held(self) -> str:
        """Say why there can be no mark, if the instructor's adapter may be at fault."""
        reasons = (why_held(self.subject.terms, trial.case, trial.own) for trial in self.trials)
        return next(filter(None, reasons), "") or self._never_read()

    @cached_property
    def groups(self) -> dict[str, bool]:
        """Whether each group of cases passed, with the one that matters most first."""
        contract = self.subject.contract
        tried = {trial.case for trial in self.trials}
        failed = {self.group_of(trial) for trial in self.failures}
        failed |= {contract.group(c) for c in self.cases if c not in tried and not c.large}
        groups = {str(group): group not in failed for group in contract.groups}
        if self.subject.terms.judged_order or (self.strict and self.difference):
            groups[ORDER] = ORDER not in failed and not (self.strict and self.difference)
        if contract.once and isinstance(contract, FindPath):
            groups[Group.GRAPH_SEARCH.value] = Group.GRAPH_SEARCH not in failed
        return groups

    def group_of(self, trial: Trial) -> str:
        return WAYS.get(trial.kind) or self.subject.contract.group(trial.case)

    def under(self, **changes: Any) -> "Decision":
        """Judge the same runs with a changed subject, as partial credit does to forgive a slip."""
        subject = self.subject._replace(**changes)
        trials = [subject.judged(trial.case, trial.own) for trial in self.trials]
        return replace(self, subject=subject, trials=trials)

    def turned(self) -> "Decision":
        """Judge the answer as if it wrote its paths the other way round."""
        terms = self.subject.terms
        if not terms.adapter:
            return self.under(terms=replace(terms, flipped=not terms.flipped))
        # Only the adapter can read the answer's result, so it is given that turned round.
        turning = replace(terms, adapter=terms.adapter._replace(turns=True))
        subject = self.subject._replace(terms=turning)
        stopped = [trial for trial in self.trials if trial.own.stopped]
        ended = [trial.case for trial in self.trials if not trial.own.stopped]
        trials = subject.trials(ended) + stopped if ended else []
        return replace(self, subject=subject, trials=trials)

    def _never_read(self) -> str:
        """An untried adapter that makes a path of no result, either way round, may be at fault."""
        terms = self.subject.terms
        if not (terms.adapter and terms.has_paths) or terms.proven:
            return ""
        small = [trial for trial in self.trials if not trial.case.large]
        far = [trial for trial in small if min(map(len, trial.case.ladders), default=0) > 2]
        if not far or not all(t.kind in _NO_LADDER and is_translated(t.own) for t in far):
            return ""
        with suppress(ProcessDied, NotDefined, NotAFunction):
            if not all(trial.fault for trial in replace(self, trials=far[:3]).turned().trials):
                return ""
        return (
            f"The answer returned {self.subject.got(far[0].own)}. The course's own code could "
            "make a ladder of none of its results, and has not been tried on a right answer. The "
            "instructor needs to look at this."
        )

    def _maps_first(self) -> bool:
        """An answer may look up every word before it searches. Then only its results can tell."""
        contract, trials = self.subject.contract, self.trials
        if not isinstance(contract, FindPath) or any(t.kind == "long" for t in trials):
            return False
        apart = [t for t in trials if t.kind in ("", "order") and t.case.start != t.case.goal]
        for trial in apart:
            if sorted(trial.run.asked, key=str) != sorted({r[-1] for r in trial.case.routes}):
                return False
        found = [trial for trial in apart if trial.case.ladders and trial.run.value]
        wanders = any(len(t.run.value) > min(map(len, t.case.ladders)) for t in found)
        return bool(found) and wanders == (contract.order == "depth")


def decide_function(subject: Subject, strict: bool, seed: str) -> Decision:
    """Try every case. An endless run ends only its own group, so that it hides no other."""
    group = subject.contract.group
    cases = cases_of(subject.contract, seed)
    trials: list[Trial] = []
    waiting = cases
    while waiting and sum(trial.run.costly for trial in trials) < _MOST_COSTLY_RUNS:
        batch = subject.trials(waiting, _AFTER_ENDLESS if trials else FULL)
        trials += batch
        failed = {group(trial.case) for trial in trials if trial.fault and trial.kind not in WAYS}
        rest = waiting[len(batch) :]
        waiting = [case for case in rest if group(case) not in failed and not case.large]
    return Decision(subject, strict, cases, trials)
