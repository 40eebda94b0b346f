"""What is worth saying about a right answer. A remark never changes a mark."""

from collections.abc import Iterator, Sequence

from ladder_teach.grading.feedback.written_calls import call_text
from ladder_teach.grading.judge.decision import Decision
from ladder_teach.grading.judge.protocol import Allowance
from ladder_teach.grading.questions.cases import Case
from ladder_teach.grading.questions.path_contracts import FindPath
from ladder_teach.grading.questions.traps import SPIDER
from ladder_teach.support.types import CUTOFF

# Two triangles that share the start. Whichever neighbour comes first, it has a waiting neighbour.
_BOW_TIE = Case(("bat", "cab", "can", "cat", "hat", "owl"), "cat", "owl")


def remarks_on(decision: Decision) -> Iterator[str]:
    subject = decision.subject
    is_ours = subject.terms.follows_lessons
    if is_ours and isinstance(subject.contract, FindPath) and subject.contract.order == "depth":
        tree, *knots = subject.trials([SPIDER, _BOW_TIE], Allowance(20_000, 500))
        # On a tree every depth-first search agrees, so that shows whether its calls can be trusted.
        if knots and not _passed_over(SPIDER, tree.run.asked):
            for word, waiting, instead in _passed_over(_BOW_TIE, knots[0].run.asked):
                yield (
                    "This returns the right paths, but it is no longer searching depth first. On "
                    f'{", ".join(_BOW_TIE.words)}, from "cat", it goes from "{word}" back to '
                    f'"{instead}" without trying "{waiting}", which was waiting on the stack. That '
                    "happens when words are marked as they join the stack: see lesson 5."
                )
    odd = decision.difference
    if cutoff := _cutoff_remark(decision):
        yield cutoff
    elif odd and odd.fault:
        example = f"For {_call(decision, odd.case)}: {odd.fault.message}"
        yield f"This is right, but differs from the lesson. {example}"


def _cutoff_remark(decision: Decision) -> str:
    """Say so if a depth-limited search gives CUTOFF and None otherwise than the lesson's."""
    contract, terms = decision.subject.contract, decision.subject.terms
    if not (terms.follows_lessons and isinstance(contract, FindPath) and contract.takes("limit")):
        return ""
    for case, run, *_ in sorted(decision.trials, key=lambda trial: len(trial.case.words)):
        if case.large or case.ladders:
            continue
        is_cut = any(len(route) - 1 > (case.limit or 0) for route in case.routes)
        if is_cut and run.value is None:
            return (
                f"For {_call(decision, case)}, the limit stops a path that could go on, so the "
                "lesson's search returns CUTOFF. Yours returns None. Lesson 6b needs CUTOFF there, "
                "or iterative deepening would give up without trying a higher limit."
            )
        if not is_cut and run.value is CUTOFF:
            return (
                f"For {_call(decision, case)}, no path could go on past the limit without "
                "repeating a word, so the lesson's search returns None. Yours returns CUTOFF. "
                "Lesson 6b needs None there, which tells iterative deepening to stop."
            )
    return ""


def _call(decision: Decision, case: Case) -> str:
    subject = decision.subject
    return f"{call_text(subject, case)} on the words {', '.join(case.words)}"


def _passed_over(case: Case, asked: Sequence[str]) -> list[tuple[str, str, str]]:
    """Return the first word left with a neighbour untried, that neighbour, and what came next."""
    if len(set(asked)) < len(asked) or not all(word in case.links for word in asked):
        return [("", "", "")] if case.is_tree else []
    for at, (word, following) in enumerate(zip(asked, asked[1:], strict=False)):
        untried = [other for other in case.links[word] if other not in asked[:at]]
        if untried and following not in untried:
            return [(word, untried[0], following)]
    return []
