"""Turn the trials of a function, whose mark is settled, into feedback. Say only what was seen."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ladder_teach.grading.feedback.copies import Copy, copy_of, is_small
from ladder_teach.grading.feedback.examples import counterexample, failures_among, smallest
from ladder_teach.grading.feedback.mending.editable import ADD, CHANGE, MOVE
from ladder_teach.grading.feedback.mends import Mend, find_mends
from ladder_teach.grading.feedback.naming import name_of
from ladder_teach.grading.feedback.parting import first_parting, recording, steps_of
from ladder_teach.grading.feedback.plain_errors import in_plain_words
from ladder_teach.grading.feedback.remarks import remarks_on
from ladder_teach.grading.judge.decision import Decision
from ladder_teach.grading.judge.encoding import printable
from ladder_teach.grading.judge.protocol import Allowance, Place, read_place
from ladder_teach.grading.judge.subject import Subject, Trial
from ladder_teach.grading.verdict import Passage, Verdict

UNANSWERED = "Write your answer in its cell, run that cell, then run the check again."
_STRICT = "This question is strict: follow the search in the lesson step for step."
_EDITS = {CHANGE: "a change to", MOVE: "moving the code at", ADD: "a new line next to"}
_TO_SEE_A_LOOP = Allowance(20_000, 500)
_LAZY = re.compile(r"<generator object|\b(\w*iterator|map|filter|zip|reversed)\(\)")


def explain_function(decision: Decision) -> Verdict:
    """Return the verdict with its feedback, in the question's own terms."""
    subject = decision.subject
    if decision.passed:
        return Verdict(subject.name, True, remarks=tuple(remarks_on(decision)))
    if not decision.failures:
        return symptom_alone(decision)
    failures = failures_among(decision, decision.failures)
    with copy_of(decision) as copy:
        about = copy.do("about")
        if about.get("blank") and all(map(_is_idle, failures)):
            example = None if failures[0].run.error else counterexample(subject, failures[0])
            return Verdict(subject.name, False, "unanswered", UNANSWERED, counterexample=example)
        if failures[0].run.library:
            return replace(_symptom(subject, failures[0]), mistake="calls-the-library")
        return _studied(decision, copy, failures, bool(about.get("source")))


def symptom_alone(decision: Decision) -> Verdict:
    """Return what can be said without running the answer again."""
    subject, trial = decision.subject, decision.difference
    if decision.failures:
        return _symptom(subject, failures_among(decision, decision.failures)[0])
    if decision.passed or not trial:
        return Verdict(subject.name, True)
    how = "the result that" if trial.kind == "result" else "the same, but found as"
    verb = "returns" if trial.kind == "result" else "finds it"
    example = replace(counterexample(subject, trial), expected=f"{how} the lesson's search {verb}")
    told = _symptom(subject, trial)
    return replace(told, message=f"{_STRICT} {told.message}", counterexample=example)


def _studied(decision: Decision, copy: Copy, failures: list[Trial], has_source: bool) -> Verdict:
    subject, (afresh,) = decision.subject, copy.trials([failures[0].case])
    if not _is_same(failures[0], afresh):
        # Either earlier calls matter, or a copy is unlike the answer and can show nothing of it.
        leak = _leak(decision, copy) if has_source else None
        return _on_a_leak(decision, copy, *leak) if leak else _symptom(subject, failures[0])
    example = smallest(copy, failures[0])
    mends = find_mends(decision, copy, [example.case]) if has_source else []
    steps = steps_of(copy, example)
    told = replace(
        _symptom(subject, example), mistake=name_of(copy, example, decision.trials, steps)
    )
    if parting := first_parting(copy, example, steps, [mend.number for mend in mends[:4]]):
        replay = told.replay and told.replay | {"step": parting[0]}
        told = replace(told, parting=parting[1], replay=replay)
    if told.crash:
        values = copy.do("ending", [example.case]).get("values", [])
        rows = tuple((printable(name), printable(value, 300)) for name, value in values)
        told = replace(told, crash=told.crash._replace(rows=rows))
    if mends:
        return _with_mends(told, mends, example)
    if example.run.stopped:
        told = _with_last_line(told, copy, example)
    different = [trial for trial in failures if trial.kind != example.kind and is_small(trial.case)]
    others = [_symptom(subject, smallest(copy, each)) for each in different[:1]]
    return replace(told, others=tuple(replace(other, printed="") for other in others))


def _symptom(subject: Subject, trial: Trial) -> Verdict:
    assert trial.fault
    run, place, ends = trial.run, trial.run.place, recording(subject.contract, trial.case)
    message, crash, replay = trial.fault.message, None, None
    if run.error and not run.library:
        where = f"L{_number(place)[1:]} stops" if place else "The call stops"
        said = f"{where} with an error. {in_plain_words(run.error)}".strip()
        crash = Passage(said, _numbered([place] if place else []))
        message = said
    elif place:
        crash = Passage(message, _numbered([place]))
    elif lazy := _LAZY.search(trial.own.shown):
        held = "a generator" if "generator" in lazy[0] else "an iterator"
        message = f"The result holds {held}. The check read that as a list. {message}"
    # Recording an answer that fills the memory within a few lines would only fill it again.
    if ends and not (run.costly or run.library):
        call = {"calls": subject.calls([trial.case]), "terms": subject.request["terms"]}
        replay = call | ends | {"step": None, "line": None, "code": ""}
    return Verdict(
        subject.name,
        False,
        message=message,
        counterexample=counterexample(subject, trial),
        code=place.code if place else "",
        crash=crash,
        printed=run.printed,
        replay=replay,
    )


def _with_mends(told: Verdict, mends: list[Mend], example: Trial) -> Verdict:
    raised = [example.run.place] if example.run.place else []
    sentences: list[str] = []
    for how, phrase in _EDITS.items():
        if numbers := [_number(mend.place) for mend in mends if mend.how == how]:
            *most, last = numbers
            edit = f"{phrase} {', '.join(most)} or {last}" if most else f"{phrase} {last}"
            first = f"{edit[0].upper()}{edit[1:]} would make this pass the tests."
            sentences.append(f"So would {edit}." if sentences else first)
    places = [mend.place for mend in mends]
    line = None if places[1:] else places[0].line
    return replace(
        told,
        lines=tuple(place.line for place in places),
        line=line,
        code="\n".join(place.code for place in dict.fromkeys([*raised, *places])),
        evidence=" ".join(sentences),
        quoted=_numbered(places),
        replay=told.replay and told.replay | {"line": line, "code": places[0].code},
    )


def _with_last_line(told: Verdict, copy: Copy, example: Trial) -> Verdict:
    seen = copy.do("ending", [example.case], **_TO_SEE_A_LOOP._asdict())
    place, loop = read_place(seen.get("place")), read_place(seen.get("loop"))
    said = "When it was stopped, it was running"
    if example.run.stopped == "depth":
        said, place, loop = (
            "The calls inside calls were made by",
            read_place(seen.get("call")),
            None,
        )
    if not place:
        return told
    said += f" {_number(place)}"
    if loop and loop != place:
        said += f", in the loop that begins on {_number(loop)}"
    places = list(dict.fromkeys(filter(None, [loop, place])))
    code = "\n".join(each.code for each in places)
    return replace(told, code=code, evidence=f"{said}.", quoted=_numbered(places))


def _leak(decision: Decision, copy: Copy) -> tuple[Trial, Trial] | None:
    """Return two calls in a row, of which the second goes wrong only because of the first."""
    cases = [case for case in decision.cases if is_small(case)][:40]
    for first, second in [*zip(cases, cases, strict=True), *pairwise(cases)]:
        both = copy.trials([first, second], in_a_row=True)
        if both[1:] and both[1].fault and not copy.trials([second])[0].fault:
            return both[0], both[1]
    return None


def _on_a_leak(decision: Decision, copy: Copy, first: Trial, second: Trial) -> Verdict:
    """One call in a fresh notebook would go right, so the example makes the earlier one too."""
    told = _symptom(decision.subject, second)
    before, example = (counterexample(decision.subject, trial) for trial in (first, second))
    setup = (*(before.setup or ()), before.call, *example.setup) if example.setup else ()
    words = f", on {', '.join(before.words)}" if before.words != example.words else ""
    inputs = (*example.inputs, ("Just after", before.call + words))
    example = replace(example, setup=setup, inputs=inputs)
    message = f"{told.message} This call goes right if it is the first that is made."
    told = replace(told, mistake="state-leak", message=message, counterexample=example, replay=None)
    mends = find_mends(decision, copy, [first.case, second.case])
    return _with_mends(told, mends, second) if mends else told


def _is_same(one: Trial, other: Trial) -> bool:
    if one.run.stopped:  # A copy is stopped sooner, and so perhaps by another limit.
        return bool(other.run.stopped)
    return (one.kind, one.run.value, one.run.error) == (
        other.kind,
        other.run.value,
        other.run.error,
    )


def _is_idle(trial: Trial) -> bool:
    run = trial.run
    if run.error:
        return run.error.startswith("NotImplementedError")
    return not (run.value or run.stopped or run.asked or run.printed) and run.lines <= 4


def _number(place: Place) -> str:
    where = f" of the cell that defines {place.elsewhere}" if place.elsewhere else ""
    return f"line {place.line}{where}"


def _numbered(places: Sequence[Place]) -> str:
    width = max((len(str(place.line)) for place in places), default=0)
    return "\n".join(f"{place.line:>{width}} │ {place.code}" for place in places if place.code)
