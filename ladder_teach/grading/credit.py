"""Partial credit: each group of cases has a stated share of a question's points."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import isclose
from typing import NamedTuple

from ladder_teach.errors import BadInput
from ladder_teach.grading.judge.decision import ORDER, Decision
from ladder_teach.grading.judge.protocol import NotAFunction, NotDefined, ProcessDied
from ladder_teach.grading.judge.ruling import Ruling
from ladder_teach.grading.questions.cases import WAYS, Group
from ladder_teach.grading.questions.kinds import FunctionQuestion, PaperQuestion
from ladder_teach.grading.questions.own.listed import ListedCases
from ladder_teach.grading.questions.path_contracts import FindPath
from ladder_teach.grading.questions.question import Task
from ladder_teach.grading.questions.terms import Terms
from ladder_teach.grading.verdict import Verdict
from ladder_teach.trace.notation import written

CONVENTION_PERCENT = 10  # What a search loses for each of the two slips below.
BACKWARDS = "its paths are the wrong way round"
MISSPOKEN = 'it says "no path" in another way'

_ONCE = str(Group.GRAPH_SEARCH)
_MAIN_WEIGHT, _USUAL_WEIGHT = 8, 3  # A question's first group is its main one.
_WEIGHTS: dict[str, int] = {Group.CHOICE: 5, Group.START_IS_GOAL: 1}


class Credit(NamedTuple):
    """How one question's points are shared out. A question with no shares is all or nothing."""

    shares: dict[str, float]  # Percentages, by group.
    slips: tuple[str, ...] = ()
    listed: bool = False  # Whether the groups are an instructor's cases, one by one.
    unsure: str = ""  # A slip that an adapter may hide, and so is not promised.
    by_items: bool = False  # Whether a paper answer earns a share for each item in its `groups`.

    @classmethod
    def of(cls, task: Task) -> "Credit":
        question = task.question
        # Half of a yes-or-no question could be earned by nearly always saying yes.
        is_shared = isinstance(question, FunctionQuestion) and not question.contract.takes("ladder")
        if task.shares and not is_shared:
            raise BadInput("It is right or wrong as a whole, so it cannot have shares.")
        if not (task.partial and is_shared and isinstance(question, FunctionQuestion)):
            return cls({}, by_items=task.partial and isinstance(question, PaperQuestion))
        terms, listed = question.terms, isinstance(question.contract, ListedCases)
        groups = terms.contract.groups
        shares = (
            dict.fromkeys(map(str, groups), 100 / len(groups)) if listed else _usual(task, terms)
        )
        slips = {BACKWARDS: terms.has_paths, MISSPOKEN: terms.has_no_path}
        return cls(
            _chosen(dict(task.shares), list(shares)) if task.shares else shares,
            tuple(slip for slip in slips if slips[slip]),
            listed,
            "" if terms.states_no_path else MISSPOKEN,
        )

    def tally(self, ruling: Ruling) -> Ruling:
        """Return the ruling with the groups and slips that earn it most."""
        decision, verdict = ruling.decision, ruling.verdict
        if not (self.shares and decision) or verdict.passed or verdict.held:
            return ruling
        tallies = []
        for read, slips in self._readings(decision):
            # A wrong way of saying "no path" must not hide the order of exploring on those cases.
            heard = read.under(any_no_path=True) if MISSPOKEN in self.slips else read
            ways = {WAYS[t.kind].value: False for t in heard.failures if t.kind in WAYS}
            if passed := self._passed(read):
                tallies.append(passed | ways | slips)
            if heard is not read and (passed := self._passed(heard)):
                tallies.append(passed | slips | {MISSPOKEN: False})
        best = max(tallies, key=self._percent, default={})
        constant = _constant(decision) if best else ""
        return replace(ruling, verdict=replace(verdict, groups=best, constant=constant))

    def earned(self, points: float, verdict: Verdict) -> float:
        if verdict.passed:
            return points
        if self.by_items and verdict.groups:
            return round(points * sum(verdict.groups.values()) / len(verdict.groups), 2)
        return 0 if verdict.constant else round(points * self._percent(verdict.groups) / 100, 2)

    def statement(self) -> str:
        """Return the shares in Markdown, for the handout."""
        if len(self.shares) < 2 and not self.slips:
            return ""
        if self.listed and len(set(self.shares.values())) == 1:
            return f"**Marks:** each of {len(self.shares)} cases has an equal share."
        rows = [f"| {share:g}% | {_told(group)} |" for group, share in self.shares.items()]
        table = "\n".join(["| Share | Earned if your answer |", "|--:|:--|", *rows])
        promised = [slip for slip in self.slips if slip != self.unsure]
        losses = ", and ".join(f"{CONVENTION_PERCENT}% if {slip}" for slip in promised)
        return f"{table}\n\nA search that otherwise works loses only {losses}." if losses else table

    def breakdown(self, verdict: Verdict) -> list[str]:
        """Say where a failed answer's points came from."""
        right = sum(verdict.groups.values())
        if self.by_items and verdict.groups and not verdict.passed:
            return [f"It is right for the first {right} of {len(verdict.groups)}."]
        if verdict.passed or verdict.held or not self.shares:
            return []
        if verdict.constant:
            return [f"It earns nothing, because {verdict.constant}, as a fixed guess would."]
        if not self._percent(verdict.groups):
            was_tried = verdict.counterexample and verdict.mistake != "unanswered"
            return [self._why_nothing()] if was_tried else []
        if self.listed and len(set(self.shares.values())) == 1:
            return [f"It is right in {right} of {len(self.shares)} cases."]
        lines = [
            f"{'Earned' if verdict.groups.get(group) else 'Not earned'}: {share:g}% for an answer "
            f"that {_told(group)}."
            for group, share in self.shares.items()
        ]
        slips = [slip for slip in self.slips if slip in verdict.groups]
        return lines + [f"{CONVENTION_PERCENT}% is taken off because {slip}." for slip in slips]

    def _why_nothing(self) -> str:
        if self.listed:
            return "It earns nothing, because it passes no case that has a share."
        failed = [f"It does not pass every case where {group}." for group in self._telling()]
        those = "one of those two shares" if len(failed) > 1 else "that share"
        return f"{' '.join(failed)} Without {those}, an answer earns nothing."

    def _telling(self) -> list[str]:
        """Return the groups that show real work. The others can be passed without searching."""
        main = next(iter(self.shares))
        return [group for group in self.shares if self.listed or group in (main, Group.CHOICE)]

    def _readings(self, decision: Decision) -> Iterator[tuple[Decision, dict[str, bool]]]:
        """Yield the decision as it is, then with the answer's paths turned round."""
        yield decision, {}
        if BACKWARDS in self.slips and not self._passed(decision):
            with suppress(ProcessDied, NotDefined, NotAFunction):
                yield decision.turned(), {BACKWARDS: False}

    def _passed(self, decision: Decision) -> dict[str, bool]:
        """Return whether each group passed, or nothing if the answer has not begun to work."""
        contract, trials = decision.subject.contract, decision.trials
        failed = set(map(decision.group_of, decision.failures))
        failed |= {ORDER} if decision.strict and decision.difference else set()
        tried = {*WAYS.values(), *(contract.group(trial.case) for trial in trials)}
        passed = {group: group in tried - failed for group in self.shares}
        return passed if any(map(passed.get, self._telling())) else {}

    def _percent(self, groups: dict[str, bool]) -> float:
        kept = sum(share for group, share in self.shares.items() if groups.get(group))
        return max(kept - CONVENTION_PERCENT * sum(slip in groups for slip in self.slips), 0)


def _usual(task: Task, terms: Terms) -> dict[str, float]:
    """Return the shares of a question whose instructor gives none, in multiples of 5%."""
    contract = terms.contract
    main, *others = map(str, contract.groups)
    weights = {main: _MAIN_WEIGHT} | {group: _WEIGHTS.get(group, _USUAL_WEIGHT) for group in others}
    if isinstance(contract, FindPath):
        if terms.judged_order or task.strict:
            # Where any path will do, only the order tells one search from another.
            weights[ORDER] = _MAIN_WEIGHT if contract.order == "depth" else _USUAL_WEIGHT
        if contract.once:
            weights[_ONCE] = _USUAL_WEIGHT
    shares = {g: 5.0 * round(20 * w / sum(weights.values())) for g, w in weights.items()}
    shares[main] += 100 - sum(shares.values())
    return shares


def _chosen(shares: dict[str, float], groups: list[str]) -> dict[str, float]:
    """Read `shares`, which names each group in a word or two, or each listed case by number."""
    names = {each.value: each.name.lower() for each in Group}
    keys = {group: names.get(group, group.removeprefix("case ")) for group in groups}
    if shares.keys() != set(keys.values()):
        raise BadInput(f"shares must have a percentage for each of: {', '.join(keys.values())}.")
    if min(shares.values()) < 0 or not isclose(sum(shares.values()), 100):
        raise BadInput("Its shares must add up to 100, with none below 0.")
    return {group: shares[key] for group, key in keys.items()}


def _constant(decision: Decision) -> str:
    """Say what the answer returned, if that was always the same."""
    got, trials = decision.subject.got, decision.trials
    runs = [trial.own for trial in trials if not (trial.own.error or trial.own.stopped)]
    if len({got(run) or (repr(run.value), run.shown) for run in runs}) != 1:
        return ""
    result = got(runs[0]) or runs[0].shown or written(runs[0].value, 40)
    if len(runs) < len(trials):
        return f"the only result that it ever returned was {result}"
    return f"it returned {result} in all {len(runs)} cases"


def _told(group: str) -> str:
    usual = f"is right whenever {group}" if group in set(Group) else f"is right in {group}"
    return {ORDER: "explores in the right order", _ONCE: "expands no state twice"}.get(group, usual)
