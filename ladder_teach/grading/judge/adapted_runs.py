"""Read a run that went through an instructor's adapter, which may itself be at fault."""

from typing import Any

from ladder_teach.grading.judge.protocol import Run, is_words
from ladder_teach.grading.questions.cases import Case
from ladder_teach.grading.questions.contracts import ladder_fault
from ladder_teach.grading.questions.path_contracts import FindPath
from ladder_teach.grading.questions.terms import Terms
from ladder_teach.trace.notation import Odd, written


def own_result(terms: Terms, own: Run) -> Any:
    """Return the result in the form that the terms' `flipped` and `no_path` describe."""
    if not terms.adapter or not terms.receives:
        return own.value
    report = own.report
    if report.rejected or adapter_failed(terms, own):
        return Odd(report.returned)
    nothings: tuple[Any, ...] = (None, [], False, terms.no_path)
    gives_up = report.returned and report.returned_value in nothings
    if terms.states_no_path and gives_up and own.value in (None, terms.no_path):
        return report.returned_value
    if terms.states_order and _handed_on(own):
        return report.returned_value
    return terms.no_path if own.value is None else terms.turned(own.value)


def adapter_failed(terms: Terms, own: Run) -> bool:
    """An adapter need not expect None where the question rules it out."""
    is_ruled_out = terms.no_path is not None and own.report.returned == "None"
    return bool(own.report.failure) and not is_ruled_out


def why_held(terms: Terms, case: Case, own: Run) -> str:
    """Say why a run cannot be judged, if the instructor's code may be at fault."""
    report = own.report
    if not terms.adapter or report.blank:  # A blank answer is wrong whatever the adapter does.
        return ""
    # Until a solution has passed through it, an adapter may itself lose or reverse a result.
    is_lost = own.value is None and report.returned_value and not report.gave_no_result
    if adapter_failed(terms, own):
        fault = f"failed: {report.failure}"
    elif not terms.proven and is_lost and terms.contract.wanted(case) is not None:
        fault = "made None of that"
    elif not terms.proven and _may_have_turned(terms, case, own):
        fault = "reads that as a path the wrong way round"
    else:
        return ""
    first = f"The answer returned {report.returned}, and the" if report.returned else "The"
    return f"{first} course's own code {fault}. The instructor needs to look at this."


def is_translated(own: Run) -> bool:
    """Tell whether the adapter made something else of what an attempt returned."""
    return bool(own.report.returned_value) and not (own.report.blank or _handed_on(own))


def what_was_returned(terms: Terms, own: Run) -> str:
    """Say what the answer gave the adapter, and what the adapter made of it."""
    report = own.report
    if report.gave_no_result or own.value == report.returned_value or _handed_on(own):
        return report.returned
    meaning = path_in_words(terms, own.value) or own.shown or written(own.value, 40)
    # An answer that returned nothing has worked on its arguments.
    worked = report.returned in ("None", meaning)
    return meaning if worked else f"{report.returned}, which stands for {meaning}"


def path_in_words(terms: Terms, path: Any) -> str:
    """Write a search's result, or "" if this is none."""
    if not isinstance(terms.contract, FindPath) or not (path is None or is_words(path)):
        return ""
    return "the path " + " → ".join(path[::-1]) if path else "no path"


def _may_have_turned(terms: Terms, case: Case, own: Run) -> bool:
    """Tell whether the adapter's path is a ladder but backwards, perhaps by its own doing."""
    path = own.value
    if _handed_on(own) and (terms.states_order or path != own.report.returned_value):
        return False  # The question or the adapter says which way the student should write it.
    is_path = path and path_in_words(terms, path)
    return bool(is_path and len(path) > 1 and not ladder_fault(case, path))


def _handed_on(own: Run) -> bool:
    """Tell whether an adapter's path is the very list of words that the answer returned."""
    words = own.report.returned_value
    return bool(words) and is_words(words) and own.value in (words, words[::-1])
