"""What a student is shown, and that finding it out changes neither their mark nor their work."""

import itertools
import logging
import random
import sys
from functools import partial

import pytest

from ladder_teach.grading import assess
from ladder_teach.grading.feedback.mending.program import Program
from ladder_teach.grading.feedback.replay import record_replay
from ladder_teach.grading.judge.observe import observe
from ladder_teach.grading.judge.ruling import ProcessDied, rule
from ladder_teach.grading.questions.bank import QUESTIONS
from ladder_teach.trace.notation import written
from samples import define

BREADTH_FIRST = QUESTIONS["breadth_first"].solution()
WRONG_END = BREADTH_FIRST.replace("pop(0)", "pop()")
WRITTEN = [name for name, question in QUESTIONS.items() if question.kind == "write"]
MARKS_EARLY = """
def depth_first(start, goal, neighbors):
    stack, seen = [[start]], {start}
    while stack:
        path = stack.pop()
        if path[0] == goal:
            return path
        for word in neighbors(path[0]):
            if word not in seen:
                seen.add(word)
                stack.append([word] + path)
"""


def in_the_loop(source, line):
    return source.replace("        if path[0]", f"        {line}\n        if path[0]")


@pytest.mark.parametrize("name", WRITTEN)
def test_every_question_gives_a_call_that_runs_when_pasted(name, no_mending):
    right = QUESTIONS[name].solution()
    lines = right.splitlines()
    last = max(at for at, line in enumerate(lines) if line.startswith("    return "))
    lines[last] = "    return [['oops']]  # " + lines[last]
    wrong = define("\n".join(lines[: last + 1]), name)
    verdict = assess(name, wrong)
    assert not verdict.passed
    *setup, call = verdict.counterexample.code.splitlines()
    namespace = {name: wrong}
    exec("\n".join(setup), namespace)
    assert namespace.keys() <= {name, "try_it", "__builtins__"}  # The student's names are safe.
    assert verdict.counterexample.got.startswith(written(eval(call, namespace)))
    namespace[name] = define(right, name)
    assert eval(call, namespace) != [["oops"]]


def test_the_lines_to_paste_make_the_earlier_call_that_a_leak_needs():
    source = MARKS_EARLY.replace("neighbors):", "neighbors, seen=set()):").replace(
        "stack, seen = [[start]], {start}", "stack = [[start]]; seen.add(start)"
    )
    answer = define(source, "depth_first")
    verdict = assess("depth_first", answer)
    assert assess("depth_first", answer).counterexample == verdict.counterexample
    *setup, call = verdict.counterexample.code.splitlines()
    afresh = {"depth_first": define(source, "depth_first")}
    exec("\n".join(setup), afresh)
    assert verdict.mistake == "state-leak"
    assert written(eval(call, afresh)) == verdict.counterexample.got == "None"


def test_the_same_answer_gets_the_same_feedback_however_slow_the_machine(monkeypatch):
    first = assess("breadth_first", define(WRONG_END))
    monkeypatch.setattr("time.perf_counter", itertools.count(0, 0.001).__next__)
    assert assess("breadth_first", define(WRONG_END)) == first


def test_the_failing_call_shows_what_it_printed_up_to_a_cap(capsys):
    verdict = assess("breadth_first", define(in_the_loop(WRONG_END, "print('at', path[0])")))
    assert verdict.printed == "at cat\nat hat\nat bat\n"
    assert "at hat" in verdict.to_html() and "at hat" in verdict.to_text()
    flood = assess("breadth_first", define(in_the_loop(WRONG_END, "print('x\\n' * 500)"))).printed
    assert len(flood.splitlines()) == 21 and flood.endswith("not shown]")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "line",
    [
        "sys.stdout.isatty(), sys.stdout.encoding, sys.stderr.flush()",
        "print(path, file=sys.stderr, flush=True)",
        "print(path, file=kept)",
        "log.error('at %s', path)",
        "sys.stdout.buffer.write(b'x')",
        "sys.stdout.close()",
    ],
)
def test_output_changes_no_mark_and_reaches_no_stream(line, capsys):
    answer = define(in_the_loop(BREADTH_FIRST, line))
    log = logging.Logger("a student's")
    log.addHandler(logging.StreamHandler())
    answer.__globals__.update(sys=sys, kept=sys.stderr, log=log)
    assert assess("breadth_first", answer).passed
    assert capsys.readouterr() == ("", "")
    log.error("afterwards")
    assert capsys.readouterr().err == "afterwards\n"


@pytest.mark.parametrize(
    "question, right, wrong, strict, got",
    [
        ("depth_first", "longer + stack", "stack + longer", False, "None, after asking"),
        ("breadth_first", "return None", "return 'None'", False, "which is a string"),
        ("breadth_first", "return path", "return set(path)", False, '{"cat", "cot"}'),
        ("breadth_first", "return path", "return path, 1", False, '(["cot", "cat"], 1)'),
        ("breadth_first", "neighbors(path[0])", "neighbors(path[0])[::-1]", True, ""),
    ],
)
def test_got_and_expected_never_look_alike(question, right, wrong, strict, got, no_mending):
    source = QUESTIONS[question].solution().replace(right, wrong)
    verdict = assess(question, define(source, question), strict=strict)
    example = verdict.counterexample
    assert got in example.got and not example.expected.startswith(example.got)
    assert "notes" not in verdict.to_text()


def test_a_deeply_nested_value_is_cut_short():
    assert written([[[[["cat"]]]]]) == "[[[[…]]]]"


def test_the_lines_are_a_click_away_and_the_questions_hints_open_one_at_a_time():
    verdict = assess("breadth_first", define(WRONG_END))
    assert (verdict.hint, *verdict.more_hints) == QUESTIONS["breadth_first"].hints
    seen, where, _, *hints = verdict.to_html().split("<details")
    assert verdict.message in seen and "line 4" not in seen and "line 4" in where
    assert len(hints) == 3 and "</details>" not in hints[0] + hints[1]
    assert "<code>None</code>" in hints[2] and "<details open" not in verdict.to_html()
    assert verdict.to_html(opened=True).count("<details open") == 1


@pytest.mark.parametrize("question", ["breadth_first", "queue_after"])
def test_a_student_who_cannot_start_gets_the_questions_hints(question):
    starter = define(QUESTIONS[question].starter(), question)
    verdict = assess(question, starter, student_id="s1")
    assert verdict.mistake == "unanswered" and verdict.hint == QUESTIONS[question].hints[0]


@pytest.mark.parametrize(
    "right, wrong, said",
    [
        ("return CUTOFF", "return None", "returns CUTOFF. Yours returns None. Lesson 6b needs"),
        (
            "outcome = None",
            "outcome = CUTOFF",
            "returns None. Yours returns CUTOFF. Lesson 6b needs",
        ),
    ],
)
def test_a_missing_or_false_cutoff_passes_and_is_told_what_differs(right, wrong, said):
    source = QUESTIONS["depth_limited"].solution().replace(right, wrong)
    verdict = assess("depth_limited", define(source, "depth_limited"))
    assert verdict.passed and said in verdict.remarks[0]


def test_the_order_of_exploring_is_not_called_right_when_a_wrong_result_hides_it(no_mending):
    shown = assess("breadth_first", define(WRONG_END.replace("return None", "return []"))).to_html()
    assert (
        "right result in the tests where a path exists" in shown
        and "order of exploring" not in shown
    )


def test_marking_early_passes_with_a_remark_and_true_depth_first_gets_none():
    verdict = assess("depth_first", define(MARKS_EARLY, "depth_first"))
    assert verdict.passed and "no longer searching depth first" in verdict.remarks[0]
    on_its_path = MARKS_EARLY.replace("not in seen", "not in path")
    remarks = assess("depth_first", define(on_its_path, "depth_first")).remarks
    assert "no longer" not in "".join(remarks)


def test_diagnosis_leaves_the_students_variables_and_luck_alone():
    source = "calls, log = 0, []\nimport random\n" + in_the_loop(
        WRONG_END, "log.append(random.random())"
    )
    answer = define(source)
    ruling = rule("breadth_first", partial(observe, {"breadth_first": answer}))
    names, log, luck = dict(answer.__globals__), list(answer.__globals__["log"]), random.getstate()
    assert 6 in ruling.explained().lines
    assert answer.__globals__ == names and names["log"] == log and random.getstate() == luck


@pytest.mark.parametrize("trouble", [ProcessDied("it exited"), KeyError("edits")])
def test_the_mark_stands_if_the_diagnosis_fails(trouble):
    def ask(request):
        if "copier" in request:
            raise trouble
        return observe({"breadth_first": define(WRONG_END)}, request)

    ruling = rule("breadth_first", ask)
    verdict = ruling.explained()
    assert (verdict.passed, verdict.groups) == (False, ruling.verdict.groups)
    assert verdict.counterexample.got and verdict.line is None


@pytest.mark.parametrize(
    "top, inside, spin",
    [
        ("from itertools import count", "", "0.5 in count()"),
        ("import itertools as it", "", "list(it.permutations(range(30)))"),
        ("import itertools; ties = itertools.count()", "", "0.5 in ties"),
        ("", "from itertools import chain", "words.extend(chain(words))"),
        ("", "", "words.extend(map(str, words))"),
        ("", "", "sum(range(10**15))"),
    ],
)
def test_no_copy_can_spin_where_python_cannot_be_interrupted(top, inside, spin):
    """An edit could write any of these."""
    source = f"{top}\ndef spin(words):\n    {inside}\n    {spin}\n    return 'ended'"
    program = Program(define(source, "spin"))
    assert program.answer(program.compiled())(["cat"]) == "ended"


def test_no_edit_is_said_to_mend_what_a_copy_does_not_get_wrong(monkeypatch):
    monkeypatch.setattr("ladder_teach.grading.judge.guarded_call.SECONDS", 0.1)
    answer = define("import time\n" + in_the_loop(BREADTH_FIRST, "time.sleep(60)"))
    verdict = assess("breadth_first", answer)
    assert "stopped" in verdict.counterexample.got and not verdict.lines


def test_copies_do_not_sleep(monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    answer = define("import time\n" + in_the_loop(WRONG_END, "time.sleep(0.01)"))
    ruling = rule("breadth_first", partial(observe, {"breadth_first": answer}))
    pauses.clear()
    assert 5 in ruling.explained().lines and not pauses


@pytest.mark.parametrize(
    "right, wrong, path, code",
    [
        ("pop(0)", "pop()", ["hat", "cat"], None),
        ("path[0] == goal", "path == goal", ["cot", "cat"], "if path == goal:"),
    ],
)
def test_the_stepper_opens_where_it_goes_wrong_and_marks_only_a_lone_line(right, wrong, path, code):
    answer = define(BREADTH_FIRST.replace(right, wrong))
    trace, step, row = record_replay(answer, assess("breadth_first", answer).replay)
    assert trace.steps[step - 1].path == path
    assert (row and trace.run.listing.rows[row].text.strip()) == code


@pytest.mark.parametrize("queued", ["None", "3", "{word: path}", "iter(path)", "object()"])
def test_the_stepper_shows_whatever_was_queued(queued, no_mending):
    verdict = assess("breadth_first", define(BREADTH_FIRST.replace("[word] + path", queued)))
    assert verdict._stepper().to_html()


@pytest.mark.parametrize(
    ("right", "slip"),
    [
        ("nonlocal queue", "pass"),
        ("return queue.pop(0)", "queue.pop(0)"),
        ("append((0, [word] + path))", "append(0, [word] + path)"),
    ],
)
def test_slips_in_handing_a_value_on_are_found(right, slip):
    source = """
def breadth_first(start, goal, neighbors):
    def begin():
        nonlocal queue
        queue = [(0, [start])]
    def take():
        return queue.pop(0)
    queue = []
    begin()
    while queue:
        _, path = take()
        if path[0] == goal:
            return path
        for word in neighbors(path[0]):
            if word not in path:
                queue.append((0, [word] + path))
"""
    line = source[: source.index(right)].count("\n") + 1
    verdict = assess("breadth_first", define(source.replace(right, slip)))
    assert line + (slip == "pass") in verdict.lines  # The assignment that is then made in vain.
    assert ("new line next to line 5" in verdict.evidence) == (slip == "pass")


@pytest.mark.parametrize("slip", ["found.union({word})", "word in found"])
def test_a_question_with_no_goal_is_told_of_none(slip):
    source = f"""
def reachable(start, neighbors):
    found, queue = set(), [start]
    while queue:
        word = queue.pop(0)
        {slip}
        queue += [other for other in neighbors(word) if other > word]
    return found
"""
    verdict = assess("reachable", define(source, "reachable"))
    assert not verdict and "goal" not in verdict.to_text().partition("Hint:")[0]
    run = verdict._stepper().traces[0].run
    assert run.call.goal is None and not run.notice
