"""The bank's questions, the self-check, and the judge's distrust of the other process."""

from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ladder_teach
from ladder_teach import BadInput, load_words, record
from ladder_teach.grading import Verdict, assess, check, show_question
from ladder_teach.grading.judge.observe import observe
from ladder_teach.grading.judge.ruling import read_id, rule
from ladder_teach.grading.questions.bank import EXERCISES, QUESTIONS
from ladder_teach.grading.questions.pool import POOL
from samples import define

IDS = [f"s{number:03}" for number in range(5)]
DRAWN = [name for name in QUESTIONS if QUESTIONS[name].drawn]
BREADTH_FIRST = QUESTIONS["breadth_first"].solution()


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_solution_passes_strictly_and_the_starter_is_unanswered(name):
    question = QUESTIONS[name]
    verdict = assess(name, define(question.solution("S1"), name), student_id=" s1", strict=True)
    assert verdict == Verdict(name, True, groups=dict.fromkeys(verdict.groups, True))
    assert assess(name, define(question.starter(), name), student_id="s1").mistake == "unanswered"
    assert rule(name, partial(observe, {}), student_id="s1").verdict.mistake == "unanswered"


def test_each_question_is_in_one_exercise_and_the_pool_is_real():
    assert [task.name for exercise in EXERCISES.values() for task in exercise.tasks] == [*QUESTIONS]
    assert [word for word in POOL if word not in load_words("common")] == []


@pytest.mark.parametrize("name", DRAWN)
def test_a_neighbours_answer_fails_and_an_id_is_needed(name):
    answer = define(QUESTIONS[name].solution(IDS[0]), name)
    ask = partial(observe, {name: answer})
    assert [who for who in IDS if rule(name, ask, student_id=who).verdict] == [IDS[0]]
    assert "id, which is missing" in assess(name, answer).message


@pytest.mark.parametrize("name", [name for name in DRAWN if QUESTIONS[name].kind == "repair"])
def test_every_repair_fails_and_a_sample_is_shown_the_line_of_its_slip(name):
    question = QUESTIONS[name]
    choices = {}
    for number in range(100):
        code = question.broken(str(number))
        choices[code.replace(f'"{question.banned(str(number))}"', "")] = number, code
    assert len(choices) == len(question.slips)
    for number, code in choices.values():
        assert code in question.prompt(str(number))
        ask = partial(observe, {name: define(code, name)})
        assert not rule(name, ask, student_id=str(number)).verdict.passed, code
    for number, code in Random(name).sample([*choices.values()], 2):
        pairs = enumerate(zip(code.split("\n"), question.solution(str(number)).split("\n")), 1)  # noqa: B905
        line = next(at for at, (given, right) in pairs if given != right)
        assert line in assess(name, define(code, name), student_id=number).lines, code


@pytest.mark.parametrize(
    "name, search",
    [
        ("queue_after", ladder_teach.breadth_first),
        ("stack_after", ladder_teach.depth_first),
        ("visited_queue_after", ladder_teach.breadth_first_visited),
    ],
)
def test_trace_answers_are_what_the_stepper_shows(name, search):
    for who in IDS:
        task = QUESTIONS[name].for_student(who)
        case = task.case
        steps = record(search, case.start, case.goal, load_words(case.words).neighbors).steps
        right, early = steps[task.steps].frontier, steps[task.steps - 1].frontier
        mark = partial(assess, name, student_id=who)
        assert mark(right).passed
        assert mark(early).mistake == "miscounted-steps"
        assert mark([path[::-1] for path in right]).mistake == "path-order"
        assert mark(right[::-1]).mistake == "sibling-order"
        assert not any(map(mark, [right[:-1], right + right, [], "cat", 3, [[1]], {"cat"}]))


def test_constructed_dictionaries_do_what_is_asked():
    for who in IDS:
        for name in ("long_way_round", "wasted_work"):
            case = QUESTIONS[name].for_student(who).case
            arguments = case.start, case.goal, load_words(case.words).neighbors
            deep = record(ladder_teach.depth_first, *arguments)
            wide = record(ladder_teach.breadth_first, *arguments)
            if name == "long_way_round":
                assert len(deep.result) - len(wide.result) >= 4
            else:
                assert len(deep.steps) >= 12 and len(wide.steps) <= 5
            assert not assess(name, [case.start, case.goal], student_id=who)
    assert "not in" in assess(name, [*case.words, "qqq"], student_id=who).message
    assert "at most 8" in assess(name, POOL, student_id=who).message


def test_a_paper_answer_is_told_which_part_is_wrong():
    crowded = ["jot", "jet", "cot", "dot", "got", "hot"]
    assert "Breadth first removes too" in assess("wasted_work", crowded, student_id="s777").message
    assert assess("wasted_work", [*crowded[:-1], "lot"], student_id="s777").passed
    verdict = assess("stack_after", [["cat", "sum"]], student_id="s777")
    assert verdict.message.startswith('"cat" is not one of your words')


def test_a_difference_from_the_lesson_costs_marks_only_when_strict():
    answer = define(BREADTH_FIRST.replace("in neighbors(path[0])", "in neighbors(path[0])[::-1]"))
    verdict = assess("breadth_first", answer)
    assert verdict.passed and "differs from the lesson" in verdict.remarks[0]
    assert not assess("breadth_first", answer, strict=True).passed


def test_memorised_results_earn_no_mark_and_nor_does_the_library():
    memory, honest = {}, define(QUESTIONS["all_ladders"].solution(), "all_ladders")

    def learn(start, goal, words):
        return memory.setdefault((start, goal, *words), honest(start, goal, words))

    assert assess("all_ladders", learn).passed
    recalled = {"all_ladders": lambda a, b, words: memory.get((a, b, *words), [])}
    assert not rule("all_ladders", lambda request: observe(recalled, request)).verdict.passed
    for name in ("breadth_first", "depth_first", "depth_limited", "all_ladders"):
        assert assess(name, getattr(ladder_teach, name)).mistake == "calls-the-library"


@pytest.mark.parametrize(
    "body, got",
    [
        ("while True: pass", "still running"),
        ("while True:\n  try: neighbors(start)\n  except: pass", "stopped"),
        ("input()", "cannot call input"),
        ("raise SystemExit(3)", "SystemExit"),
        ("return __import__('itertools').count()", "[0, 1, 2"),
        ("x = []; x.append(x); return x", "[[["),
    ],
)
def test_an_unruly_answer_becomes_feedback(body, got, capsys):
    verdict = assess(
        "breadth_first", define(f"def breadth_first(start, goal, neighbors):\n {body}")
    )
    assert not verdict.passed and got in verdict.counterexample.got
    assert capsys.readouterr().out == ""


def test_check_shows_the_verdict_and_does_nothing_while_marking(capsys):
    check("breadth_first", define(BREADTH_FIRST))
    assert capsys.readouterr().out == "breadth_first: Passed\n"
    with pytest.raises(AssertionError, match="wrong end"):
        check("breadth_first", define(BREADTH_FIRST.replace("pop(0)", "pop()")))
    with pytest.raises(BadInput, match='Did you mean "neighbors"'):
        check("neighbours", print)
    show_question("queue_after", "s1")
    assert "after **4 steps**" in capsys.readouterr().out


def test_the_students_text_stays_text(no_mending):
    html = assess("breadth_first", lambda *arguments: ["<script>"]).to_html()
    assert "<script>" not in html and "&lt;script&gt;" in html


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["cat", "cot", "", "time"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["set", "other"]), inner),
    max_leaves=8,
)


@given(
    st.sampled_from(list(QUESTIONS)),
    st.sampled_from(["value", "error", "stopped", "asked", "place", "runs", "defined"]),
    JSON,
)
def test_a_forged_reply_fails_and_never_crashes_the_judge(name, key, forged):
    def ask(request):
        run = {"value": None, key: forged}
        reply = {"defined": True, "runs": [run] * len(request.get("calls", []))}
        return reply if "calls" in request and key in ("value", "asked") else reply | {key: forged}

    assert not rule(name, ask, student_id="s1").explained().passed


def test_an_id_may_be_a_number_or_missing():
    assert read_id(partial(observe, {"STUDENT_ID": 123})) == "123"
    assert read_id(partial(observe, {})) == ""


@pytest.mark.parametrize(
    "right, wrong, failed",
    [
        ("return None", "return []", {"no path exists"}),
        (
            "    queue = ",
            "    if start == goal: return None\n    queue = ",
            {"the start is the goal"},
        ),
        (" word not in path", " True", {"no path exists"}),
        (
            "pop(0)",
            "pop()",
            {"some paths are better than others", "the order of exploring is judged"},
        ),
    ],
)
def test_the_verdict_says_which_groups_of_cases_failed(right, wrong, failed, no_mending):
    groups = assess(QUESTIONS["breadth_first"], define(BREADTH_FIRST.replace(right, wrong))).groups
    assert {group for group, passed in groups.items() if not passed} == failed
