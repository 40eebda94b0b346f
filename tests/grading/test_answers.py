"""Right answers in many styles pass. What is said of wrong ones is true."""

import json
import re

import networkx
import pytest

from ladder_teach import load_words
from ladder_teach.grading import Verdict, assess
from ladder_teach.grading.feedback.explain import explain_function
from ladder_teach.grading.feedback.mending import tasks
from ladder_teach.grading.feedback.mistakes import MISTAKES
from ladder_teach.grading.feedback.plain_errors import in_plain_words
from ladder_teach.grading.judge.observe import observe
from ladder_teach.grading.judge.ruling import rule
from ladder_teach.grading.questions.bank import QUESTIONS
from samples import define, samples

RIGHT = [sample for sample in samples() if not sample.mistake]
WITH_A_LINE = [sample for sample in samples() if sample.mistake == "line"]
BREADTH_FIRST = QUESTIONS["breadth_first"].solution()
ONLY_ON_PAPER = {"one-child", "miscounted-steps", "sibling-order", "wrong-repeat-rule"}


def ruling(question, source):
    """Judge as marking does, through JSON."""
    namespace = {question: define(source, question)}

    def ask(request):
        return json.loads(json.dumps(observe(namespace, json.loads(json.dumps(request)))))

    return rule(question, ask, seed="s")


def edited(question, *edits):
    source = QUESTIONS[question].solution()
    for right, wrong in zip(edits[::2], edits[1::2], strict=True):
        assert right in source
        source = source.replace(right, wrong)
    return explain_function(ruling(question, source).decision)


def test_right_answers_pass():
    failed = [s.label for s in RIGHT if not ruling(s.question, s.source).verdict.passed]
    assert not failed


@pytest.mark.parametrize("name", sorted(MISTAKES.keys() - ONLY_ON_PAPER - {"unanswered"}))
def test_each_name_is_given_to_an_answer_that_has_that_mistake(name, no_mending):
    (sample,) = (sample for sample in samples() if sample.mistake == name)
    verdict = explain_function(ruling(sample.question, sample.source).decision)
    assert (verdict.passed, verdict.mistake) == (False, name)
    assert Verdict.from_json(json.loads(json.dumps(verdict.to_json()))) == verdict


def test_each_listed_line_has_an_edit_that_passes_a_check_of_its_own(monkeypatch):
    """The edited function is taken out of the feedback, and judged as any answer would be."""
    passing, run = {}, tasks.Copier.run

    def keeping(copier, request):
        if request["edit"] is not None:
            line = copier._edits[request["edit"]].node.lineno
            passing[line] = copier._provider(request["edit"])()
        return run(copier, request)

    monkeypatch.setattr(tasks.Copier, "run", keeping)
    on_the_line = 0
    for sample in WITH_A_LINE:
        passing.clear()
        verdict = explain_function(ruling(sample.question, sample.source).decision)
        assert Verdict.from_json(json.loads(json.dumps(verdict.to_json()))) == verdict
        on_the_line += bool({*verdict.lines} & {*sample.lines})
        for line in verdict.lines:
            ask = lambda request, line=line: observe({request["name"]: passing[line]}, request)  # noqa: E731
            assert rule(sample.question, ask, seed="another").verdict.passed, sample.label
    assert on_the_line >= 0.75 * len(WITH_A_LINE) > 0


@pytest.mark.parametrize(
    "right, wrong, line, said",
    [
        (
            "path[0] == goal",
            "path == goal",
            5,
            "A change to line 5 would make this pass the tests.",
        ),
        ("[[start]]", '[["start"]]', 2, "A change to line 2 would make this pass the tests."),
        ("    return None", "        return None", 10, "A change to line 10"),
        ("queue.append([word] + path)", "longer = [word] + path", 9, "new line next to line 9"),
    ],
)
def test_one_line_is_named_but_its_edit_is_never_shown(right, wrong, line, said):
    verdict = edited("breadth_first", right, wrong)
    assert (verdict.lines, verdict.line) == (
        (line,),
        line,
    ) and said.lower() in verdict.evidence.lower()
    assert verdict.code == BREADTH_FIRST.replace(right, wrong).splitlines()[line - 1].strip()
    assert "path[0] == goal" not in verdict.to_text() + verdict.to_html()


def test_a_missing_key_is_found():
    slip = "path = min(queue)\n        queue.remove(path)"
    assert 4 in edited("breadth_first", "path = queue.pop(0)", slip).lines


def test_every_line_that_could_be_changed_is_listed_and_none_is_blamed():
    verdict = edited("breadth_first", "pop(0)", "pop()")
    assert (verdict.lines, verdict.line) == ((4, 9), None)
    assert verdict.evidence == "A change to line 4 or line 9 would make this pass the tests."
    assert verdict.code == "path = queue.pop()\nqueue.append([word] + path)"


def test_a_crash_comes_first_with_its_line_its_values_and_plain_words():
    verdict = edited("breadth_first", "[[start]]", "__import__('collections').deque([[start]])")
    assert verdict.to_text().splitlines()[1:5] == [
        "Line 4 stops with an error. A deque's pop takes no position. "
        "popleft() takes from its front.",
        "    4 │ path = queue.pop(0)",
        "At that moment, the variables on it held:",
        '  queue:     deque([["cat"]])',
    ]
    assert verdict.code.splitlines()[0] == "path = queue.pop(0)" and 4 in verdict.lines


@pytest.mark.parametrize(
    "code, said",
    [
        ("neighbours", "does not know the name neighbours"),
        ("[].pop()", "from a list that is empty"),
        ("set().pop()", "from a set that is empty"),
        ("[][0]", "a position that is not there"),
        ("max([])", "the max of no items"),
        ("{}['cat']", "looks for 'cat'"),
        ("[].popleft()", "Only a deque"),
        ("{}.add(1)", "asks a dict for .add"),
        ("[1] + None", "uses None"),
        ("{[1]}", "uses a list as a member of a set"),
        ("'cat' + [1]", "on a string and a list"),
        ("1 - [1]", "uses - on"),
        ("1 < [1]", "that < cannot"),
        ("[*(1 + 1)] if 0 else list(2)", "items in a number"),
        ("len[0]", "square brackets after a function"),
        ("list()()", "round brackets after a list"),
        ("list()[str()]", "whole number"),
        ("[a for a, b in [[1]]]", "number of names"),
        ("'cat'.join()", "join is given the wrong number"),
    ],
)
def test_errors_are_put_in_plain_words(code, said):
    with pytest.raises(Exception) as raised:
        eval(code)
    assert said in in_plain_words(f"{raised.typename}: {raised.value}")


@pytest.mark.parametrize("second_slip", [(), ("return None", "return []")])
def test_the_first_step_that_parts_is_given_with_both_frontiers(second_slip):
    verdict = edited("breadth_first", "pop(0)", "pop()", *second_slip)
    assert verdict.counterexample.words == ("bat", "cat", "hat")
    assert verdict.parting.text.startswith("Step 2 is the first")
    assert dict(verdict.parting.rows) == {
        "Both begin with": '[["bat", "cat"], ["hat", "cat"]]',
        "Yours": 'takes ["hat", "cat"]\nand then holds [["bat", "cat"], ["bat", "hat", "cat"]],\n'
        'of which it takes ["bat", "hat", "cat"] next',
        "A right one": 'takes ["bat", "cat"]\nand then holds [["hat", "cat"]], as it ends',
    }


@pytest.mark.parametrize(
    "style",
    [
        (),
        ("neighbors(path[0])", "neighbors(path[0])[::-1]"),
        (
            "path[0]",
            "path[-1]",
            "[word] + path",
            "path + [word]",
            "return path",
            "return path[::-1]",
        ),
    ],
)
def test_a_search_that_goes_the_right_way_is_not_said_to_part(style):
    slips = ("return path", "return [goal] if 1 else path", "return None", "return []")
    verdict = edited("breadth_first", *style, *slips)
    assert not verdict.lines and verdict.parting is None


def test_two_slips_get_no_line_and_an_example_of_each():
    verdict = edited("breadth_first", "return path", "return path[::-1]", "return None", "return 0")
    assert (verdict.mistake, verdict.lines, verdict.code) == ("path-order", (), "")
    assert [other.counterexample.got for other in verdict.others] == ["0"]
    assert "To make the first call:" in verdict.to_text()


def test_an_endless_answer_that_no_edit_mends_is_told_what_was_running():
    walk = "while goal:\n                path = path[:]\n            return goal"
    verdict = edited("breadth_first", "return path", walk, "return None", "return 0")
    assert not verdict.lines and "When it was stopped, it was running line" in verdict.evidence
    assert verdict.code.startswith("while goal:")
    assert "may never end" in verdict.to_text() and "may never end" in verdict.to_html()


@pytest.mark.parametrize("padding", range(4))
def test_an_endless_recursion_is_told_the_line_that_makes_the_calls(padding, no_mending):
    source = """def depth_first(start, goal, neighbors):
    for word in neighbors(start):
        if word != goal:
            depth_first(word, goal, neighbors)
    return [goal, start]"""
    source = source.replace("    for", "    pass\n" * padding + "    for")
    source = source.replace("if word != goal", "if word")
    verdict = assess("depth_first", define(source, "depth_first"))
    assert verdict.evidence == f"The calls inside calls were made by line {4 + padding}."


def test_a_generator_is_not_shown_as_a_list(no_mending):
    source = "def all_ladders(start, goal, words):\n    return [(w for w in [[start, goal]])]"
    verdict = assess("all_ladders", define(source, "all_ladders"))
    assert re.fullmatch(r"\[<generator object \S+>\]", verdict.counterexample.got)
    assert verdict.message.startswith("The result holds a generator.")
    backwards = edited("breadth_first", "return path", "return reversed(path)")
    assert backwards.counterexample.got == 'an iterator that gives ["cat", "cot"]'


@pytest.mark.parametrize("start", ["[start]", "[[[start]]]"])
def test_the_pasted_call_crashes_as_the_check_did_when_neighbors_gets_no_word(start, no_mending):
    source = BREADTH_FIRST.replace("[[start]]", start).replace("None", "path[9]")
    got = (example := assess("breadth_first", define(source)).counterexample).got
    with pytest.raises((IndexError, TypeError)) as raised:
        exec(example.code, {"breadth_first": define(source)})
    assert got.startswith(f"{raised.typename}: {raised.value}")
    assert got.endswith("neighbours of c") == (start == "[start]")


def test_a_crash_does_not_show_what_its_line_was_about_to_replace(no_mending):
    verdict = edited("breadth_first", "path = queue.pop(0)", "path = 1\n        path = queue[9]")
    assert [name for name, _ in verdict.crash.rows] == ["queue"]


@pytest.mark.parametrize(
    "question, right, wrong, false",
    [
        ("longest_climb", "    most = 0", "    most = max([])", "goal|frontier"),
        ("reachable", "{start}", "set()", "goal"),
        ("reachable", "    return ", "    ", "be a list|empty"),
        ("breadth_first", "return path", "return []", "ends"),
        ("breadth_first", "append([word] + path)", "extend([word] + path)", "reaches the goal"),
        ("breadth_first", "return path", "return [word[0] for word in path]", "split"),
        ("breadth_first", "if path[0] == goal", "print(path)\n        if path == goal", "prints"),
        (
            "breadth_first",
            "    queue = ",
            "    if start == goal: return start\n    queue = ",
            "tested",
        ),
    ],
)
def test_nothing_is_said_of_what_is_not_there(question, right, wrong, false, no_mending):
    verdict = edited(question, right, wrong)
    assert not verdict and not re.search(false, f"{verdict.title} {verdict.message}")


def test_a_line_is_numbered_as_in_its_file(no_mending):
    def breadth_first(start, goal, neighbors):
        def helper():
            return neighbours(start)  # noqa: F821

        return helper()

    verdict = assess("breadth_first", breadth_first)
    assert verdict.message.startswith(f"Line {breadth_first.__code__.co_firstlineno + 2} stops")


def test_a_crash_in_another_cell_names_the_helper_that_is_there(no_mending):
    answer = define(BREADTH_FIRST.replace("neighbors(path[0])", "nextWords(path)"))
    helper = "def nextWords(path):\n    return [word.swap for word in path]"
    answer.__globals__["nextWords"] = define(helper, "nextWords")
    assert assess("breadth_first", answer).message.startswith(
        "Line 2 of the cell that defines nextWords "
    )


def test_an_answer_with_no_source_still_gets_its_example():
    namespace = {}
    exec(BREADTH_FIRST.replace("return path", "return path[::-1]"), namespace)
    verdict = assess("breadth_first", namespace["breadth_first"])
    assert (verdict.mistake, verdict.lines) == ("path-order", ())


def test_a_counterexample_is_true_and_as_small_as_can_be(no_mending):
    with_a_stack = define(BREADTH_FIRST.replace("pop(0)", "pop()"))
    example = assess("breadth_first", with_a_stack).counterexample
    words = load_words(example.words)
    start, goal = re.findall(r'"(\w+)"', example.call)
    graph = networkx.Graph({word: words.neighbors(word) for word in words})
    assert len(words) == 3
    assert json.loads(example.got) == with_a_stack(start, goal, words.neighbors)
    assert json.loads(example.expected) == networkx.shortest_path(graph, goal, start)


def test_a_counterexample_shows_the_inputs_that_its_call_only_names(no_mending):
    verdict = edited("meeting_point", "return other", "return word")
    assert re.search(r'Parents: +\{"\w+": None', verdict.to_text())


IN_ORDER = """def visit_order(start, neighbors):
    def visit(word, found):
        found.append(word)
        seen.add(word)
        for other in neighbors(word):
            if other not in seen:
                yield from visit(other, found)
        yield word
    seen, order = set(), []
    list(visit(start, order))
    return order
"""


@pytest.mark.parametrize(
    "right, wrong, line",
    [("seen.add(word)", "", 5), ("yield from", "yield", 7), ("other, found", "other, []", 7)],
)
def test_common_slips_in_a_recursion_are_found(right, wrong, line):
    answer = define(IN_ORDER.replace(right, wrong), "visit_order")
    assert line in assess("visit_order", answer).lines
