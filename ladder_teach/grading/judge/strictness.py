"""Compare a right search with the lesson's, for a strict question's mark or else for a remark."""

from typing import Any

from ladder_teach.grading.judge.subject import Subject, Trial
from ladder_teach.grading.questions.cases import Case
from ladder_teach.grading.questions.contracts import Flaw
from ladder_teach.grading.questions.path_contracts import FindPath
from ladder_teach.support.types import CUTOFF


def difference(subject: Subject, trial: Trial) -> Flaw | None:
    """Return how a right run differs from the lesson's search, if the lessons have one."""
    contract, case, run = subject.contract, trial.case, trial.run
    if not (isinstance(contract, FindPath) and (contract.order or contract.takes("limit"))):
        return None
    if case.large or run.stopped:
        return None
    result, extended = _as_in_the_lesson(contract.order, case)
    if run.value != result:
        wanted, got = subject.said(result), subject.said(run.value)
        return Flaw("result", f"The lesson's search returns {wanted}, not {got}.")
    calls = iter(run.asked)
    if len(run.asked) < 400 and not all(word in calls for word in extended):
        return Flaw(
            "work",
            f"The lesson's search extends paths at {', '.join(extended)}, in that order. "
            f"Yours looks up {', '.join(map(str, run.asked[:20])) or 'none'}.",
        )
    return None


def _as_in_the_lesson(order: str, case: Case) -> tuple[Any, list[str]]:
    """Return the lesson's result, and the newest word of each path that it extends."""
    routes = sorted(case.routes, key=len) if order == "breadth" else case.routes
    result = None
    extended: list[str] = []
    for route in routes:
        if case.limit is not None and len(route) - 1 > case.limit:
            result = CUTOFF
        elif route[-1] == case.goal:
            return route[::-1], extended
        elif len(route) - 1 != case.limit:
            extended.append(route[-1])
    return result, extended
