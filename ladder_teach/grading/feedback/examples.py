"""Choose the failure to show, make it small, and write it out."""

from collections.abc import Iterable
from math import inf

from ladder_teach.grading.feedback import written_calls
from ladder_teach.grading.feedback.copies import Copy, is_small
from ladder_teach.grading.judge.decision import Decision
from ladder_teach.grading.judge.order import shows_order
from ladder_teach.grading.judge.protocol import Run
from ladder_teach.grading.judge.subject import Subject, Trial
from ladder_teach.grading.questions.cases import Case, Group
from ladder_teach.grading.questions.list_contracts import ListNeighbors
from ladder_teach.grading.verdict import Counterexample
from ladder_teach.trace.notation import written

_MOST_SHRINKS = 12
_ENDINGS = {
    "lines": "nothing: it was still running, so it was stopped",
    "calls": "nothing: it was still calling neighbors, so it was stopped",
    "waiting": "nothing: it was still waiting on a Queue, so it was stopped",
    "depth": "RecursionError: the calls inside calls went too deep",
    "time": "nothing: it was still running or waiting, so it was stopped",
    "memory": "nothing: it was filling the memory, so it was stopped",
}


def failures_among(decision: Decision, trials: Iterable[Trial]) -> list[Trial]:
    """Return those that failed: crashes first, and a ladder of one word last."""
    groups = [group for group in decision.groups if group not in (Group.ORDER, Group.START_IS_GOAL)]
    groups += [Group.ORDER, Group.START_IS_GOAL]

    def rank(trial: Trial) -> tuple[bool, bool, int]:
        group = decision.group_of(trial)
        place = groups.index(group) if group in groups else 0
        return not is_small(trial.case), not trial.run.error, place

    return sorted((trial for trial in trials if trial.fault), key=rank)


def smallest(copy: Copy, original: Trial) -> Trial:
    """Drop words from a case for as long as the same kind of fault remains."""
    trial, case, contract = original, original.case, copy.subject.contract
    # A copy is stopped too soon to show that a smaller case never ends.
    if case.crowded or original.run.stopped or original.run.library:
        return original
    kept = {case.start, case.goal, case.via, *case.proposed}
    if isinstance(contract, ListNeighbors) and original.kind not in ("extra", "missed"):
        kept.update(case.links[case.start][:1])  # Or it would seem to fail only on no words.
    for _ in range(_MOST_SHRINKS):
        spare = [word for word in trial.case.words if word not in kept]
        smaller = [trial.case.without(*spare[half::2]) for half in (0, 1) if len(spare) > 8]
        smaller += [trial.case.without(word) for word in spare[:32]]
        tried = (copy.trials([c])[0] for c in smaller if contract.group(c) == contract.group(case))
        if not (same := next((other for other in tried if other.kind == original.kind), None)):
            break
        trial = same
    return trial


def counterexample(subject: Subject, trial: Trial) -> Counterexample:
    case = trial.case
    got, expected = subject.got(trial.own) or _outcome(trial.own), _expected(subject, case)
    is_only_the_way = expected.startswith(got) or trial.kind == "order"
    letters = [word for word in trial.run.asked if isinstance(word, str) and len(word) == 1]
    has_strays = not trial.run.stopped and any(word not in case.links for word in letters)
    if (is_only_the_way or has_strays) and (asked := list(map(str, trial.run.asked))):
        looked = ", ".join([*asked[:16], "..."] if asked[16:] else asked)
        got += f", after asking for the neighbours of {looked}"
    inputs = written_calls.inputs(subject, case)
    words = case.words if inputs.pop("Words", "") else ()
    call, setup = written_calls.call_text(subject, case), written_calls.setup(subject, case)
    return Counterexample(words, call, got, expected, setup, tuple(inputs.items()))


def _expected(subject: Subject, case: Case) -> str:
    terms, contract = subject.terms, subject.contract
    wanted = contract.wanted(case)
    text = subject.said(wanted) + contract.leeway(case)
    if wanted is None and terms.follows_lessons and contract.takes("limit"):
        text += " or CUTOFF"
    if terms.judged_order and shows_order(contract, case):
        text += f", after exploring {terms.judged_order} first"
    return f"{text}, expanding no word twice" if contract.once else text


def _outcome(run: Run) -> str:
    if run.stopped:
        return _ENDINGS.get(run.stopped, _ENDINGS["lines"])
    text = run.error or run.shown or written(run.value, 40 if run.value else inf)
    is_quoted = str(run.value).upper() in ("NONE", "CUTOFF", "TRUE", "FALSE")
    return f"{text}, which is a string" if is_quoted and isinstance(run.value, str) else text
