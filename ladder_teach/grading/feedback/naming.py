"""Name a mistake where the answer's results or its recorded steps prove the name."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ladder_teach.grading.feedback.copies import Copy, is_small
from ladder_teach.grading.feedback.parting import Steps
from ladder_teach.grading.judge import order
from ladder_teach.grading.judge.protocol import Run, is_words
from ladder_teach.grading.judge.subject import Trial
from ladder_teach.grading.questions.cases import Case
from ladder_teach.grading.questions.contracts import Contract
from ladder_teach.grading.questions.list_contracts import IsLadder, ListLadders, ListNeighbors
from ladder_teach.grading.questions.path_contracts import FindPath
from ladder_teach.grading.questions.traps import SPIDER

_EMPTY = re.compile(r"pop from (an )?empty|Empty$|empty (seq|iter)|iterable argument is empty")


def name_of(copy: Copy, example: Trial, trials: list[Trial], steps: Steps) -> str | None:
    """Return the first name that is proved. Any of them would be true."""
    contract, run = copy.subject.contract, example.run
    if run.error == "NotImplementedError" and run.place and not run.place.elsewhere:
        return "starter-left-in"
    if not any(trial.case.words for trial in trials) or not is_small(example.case):
        return None
    trials = [example, *(trial for trial in trials if is_small(trial.case))]
    proofs = (_by_the_example(contract, example), _by_results(contract, trials))
    for proof in (*proofs, _by_steps(copy, trials, steps)):
        if name := next((name for name, is_proved in proof if is_proved), None):
            return name
    return None


def _by_the_example(contract: Contract, example: Trial) -> Iterator[tuple[str, object]]:
    case, run = example.case, example.run
    letters = {item for item in _leaves([run.value, list(run.asked)]) if len(item) == 1}
    spelt = [word for word in case.links if len(word) > 1 and set(word) <= letters]
    missed = re.fullmatch(r"KeyError: '(.)'", run.error)
    strays = {*run.asked, missed and missed[1]} & {*"".join(case.links)}
    yield "word-as-letters", len(case.start) > 1 and (spelt or strays)

    is_idle = run.value is None and not (run.error or run.stopped)
    shown = set(re.findall(r"\w+", run.printed)) & set(case.links)
    is_the_answer = shown == _leaves(contract.wanted(case)) and "\n" not in run.printed.strip()
    yield "prints-only", is_idle and shown and is_the_answer

    is_dry = _EMPTY.search(run.error) or run.stopped == "waiting"
    went_everywhere = set(run.asked) == set(case.distances)
    yield "empty-frontier", isinstance(contract, FindPath) and is_dry and went_everywhere

    if isinstance(contract, FindPath) and not (run.error or run.stopped):
        is_other = run.value and not isinstance(run.value, list)
        yield "not-a-path", example.kind == "shape" and case.ladders and is_other
        yield "no-repeat-check", example.kind == "repeat" and case.start != case.goal


def _by_results(contract: Contract, trials: list[Trial]) -> Iterator[tuple[str, object]]:
    """A description must fit every failure that is of the example's kind, which comes first."""
    failures = [trial for trial in trials if trial.fault]
    alike = [trial for trial in failures if trial.kind == trials[0].kind]

    def always(fits: Callable[[Case, Any], object]) -> bool:
        return all(not (r.error or r.stopped) and fits(case, r.value) for case, r, *_ in alike)

    def passes_if(change: Callable[[Case, list[str]], list[str]]) -> bool:
        def passes(case: Case, value: Any) -> bool:
            paths = [value] if isinstance(contract, FindPath) else value
            if not (isinstance(paths, list) and paths and all(p and is_words(p) for p in paths)):
                return False
            changed = [change(case, path) for path in paths]
            result = changed[0] if isinstance(contract, FindPath) else changed
            return changed != paths and not contract.wrong_result(case, Run(result))

        return always(passes)

    def with_ends(case: Case, path: list[str]) -> list[str]:
        first, last = (case.start, case.goal)[:: -1 if isinstance(contract, FindPath) else 1]
        return [*({first} - {*path}), *path, *({last} - {*path})]

    yield "path-order", passes_if(lambda case, path: path[::-1])
    if isinstance(contract, FindPath | ListLadders):
        finds = any(not trial.fault and trial.run.value for trial in trials)
        yield "start-is-goal", finds and all(t.case.start in t.case.goals for t in failures)
        yield "missing-end", passes_if(with_ends)
        yield "no-path-value", finds and always(_says_no_path_otherwise)
        yield "path-to-nowhere", always(_leads_nowhere)
    if isinstance(contract, FindPath) and contract.takes("limit"):
        yield "limit-off-by-one", any(_limit_acts_as(contract, trials, n) for n in (-1, 1))
        yield "limit-ignored", _limit_acts_as(contract, trials, 99)
    if isinstance(contract, ListLadders) and trials[0].kind == "missed":
        is_listed = [{t.case.start, t.case.goal} <= {*t.case.words} for t in failures]
        yield "goal-not-listed", not any(is_listed)
        yield "shortest-only", always(_has_just_the_shortest)
        has_one = all(len(t.run.value) <= 1 for t in trials if isinstance(t.run.value, list))
        yield "first-only", has_one and always(lambda case, value: value)
    if isinstance(contract, ListNeighbors):
        yield (
            "own-neighbor",
            always(lambda c, v: is_words(v) and {*v} ^ {*c.links[c.start]} == {c.start}),
        )
    if isinstance(contract, ListNeighbors | IsLadder):
        compared = [t.case.proposed if contract.takes("ladder") else t.case.links for t in failures]
        yield "length-ignored", all(len(set(map(len, words))) > 1 for words in compared)


def _by_steps(copy: Copy, trials: list[Trial], steps: Steps) -> Iterator[tuple[str, object]]:
    contract, case, kind = copy.subject.contract, trials[0].case, trials[0].kind
    paths = [step.path for step in steps.steps]
    if isinstance(contract, FindPath) and contract.order and kind in ("long", "order") and paths:
        asked = copy.trials([contract.plain(SPIDER)])[0].run.asked
        fits = [way for way in ("breadth", "depth") if order.explores(way, SPIDER, asked)]
        is_opposite = len(set(asked)) > 5 and fits and contract.order not in fits
        yield "recursion-goes-deep", is_opposite and steps.recursive and fits == ["depth"]
        yield "wrong-end", is_opposite and not steps.recursive
    if kind == "endless":
        stays = paths[2:] and not any(step.removed for step in steps.steps)
        yield "never-removes", stays and not steps.recursive and paths[0] == paths[-1]
        # A right search may take up a path that repeats a word, but it never extends one.
        is_extended = any(_is_walk(case, p) and len({*p[1:]}) < len(p[1:]) for p in paths)
        yield "no-repeat-check", is_extended and not contract.takes("limit")
    if isinstance(contract, FindPath) and kind == "missed" and paths:
        went_on = steps.recursive or case.goal in trials[0].run.asked
        yield "goal-not-noticed", went_on and any(path[::-1] in case.ladders for path in paths)
        untried = {*steps.steps[-1].waiting} - {step.taken for step in steps.steps}
        yield "gives-up-early", steps.complete and not steps.recursive and untried


def _leaves(value: object) -> set[str]:
    if isinstance(value, list):
        return {word for item in value for word in _leaves(item)}
    return {value} if isinstance(value, str) else set()


def _is_walk(case: Case, path: list[Any]) -> bool:
    pairs = zip(path, path[1:], strict=False)
    return is_words(path) and all(word in case.links.get(other, ()) for word, other in pairs)


def _says_no_path_otherwise(case: Case, value: Any) -> bool:
    is_sign = value in (None, [], False, -1) or (isinstance(value, str) and value not in case.links)
    return not case.ladders and is_sign and value is not None


def _leads_nowhere(case: Case, value: Any) -> bool:
    astray = (route for route in case.routes if not {*route} & {*case.goals})
    return not case.ladders and any(value in (route, route[::-1]) for route in astray)


def _has_just_the_shortest(case: Case, value: Any) -> bool:
    fewest = min(map(len, case.ladders))
    return bool(sorted(value) == sorted(way for way in case.ladders if len(way) == fewest))


def _limit_acts_as(contract: Contract, trials: list[Trial], change: int) -> bool:
    """Whether every result would be right for a limit that is changed by so much."""
    # With no step to take, a limit of -1 would mean nothing.
    limited = [(t.case, t.run) for t in trials if t.case.limit and t.case.start != t.case.goal]

    def fits(by: int) -> bool:
        return not any(contract.fault(replace(c, limit=(c.limit or 0) + by), r) for c, r in limited)

    return fits(change) and not fits(0)
