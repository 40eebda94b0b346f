"""A right answer is never given nothing in silence: it is marked, or shown to the grader."""

import textwrap

import pytest

from sandboxed import RIGHT, STARTER, WRONG, answer_to, inside

pytestmark = pytest.mark.usefixtures("no_mending")

CHECK = 'check("breadth_first", breadth_first)'
HELPED = RIGHT.replace("waiting.pop(0)", "take(waiting)")
TAKE = "def take(paths): return paths.pop(0)"
INNER = "def other():\n    def breadth_first(a, b, c): return 'the inner one'"


def cases(**named):
    return pytest.mark.parametrize(("cells", "said"), named.values(), ids=named)


@cases(
    result=([RIGHT, "breadth_first = ['cat']"], "cell 2, line 1 replaces it"),
    imported=([RIGHT, "from ladder_teach import *"], "replaces it"),
    loop=([RIGHT, "for breadth_first in 'ab': pass"], "replaces it"),
    starter_below=([RIGHT, STARTER], "replaces it"),
    helper_reused=([TAKE, HELPED, CHECK, TAKE.replace("(0)", "()")], "take, which code cell 4"),
    builtin_reused=([inside("len([])"), "len = 3"], "uses len"),
    markdown=([STARTER, ("markdown", RIGHT)], "in a markdown cell"),
    heading=([("markdown", "# " + RIGHT)], "in a markdown cell"),
    helper_raw=([("raw", TAKE), HELPED], "take is in a raw cell"),
    order=(["take = later", HELPED, TAKE.replace("take", "later")], "further down"),
)
def test_the_students_one_plain_answer_is_marked_all_the_same(cells, said):
    answer = answer_to(*cells)
    assert answer.verdict.passed and answer.is_forgiven and said in answer.cause
    assert "waiting" in answer.code[0].code


@cases(
    second_try=([RIGHT, WRONG], "replaces it"),
    fenced=([("markdown", f"```\n{RIGHT}```"), CHECK], "in a markdown cell"),
    typo_below=([RIGHT + "print('a'"], "line 8, there is a syntax error"),
    no_import=([inside("deque(map(operator.neg, [1]))")], "uses deque and operator, which no cell"),
    left_raise=([inside("raise NotImplementedError")], "still in breadth_first"),
    misspelt=([RIGHT.replace("breadth", "bredth"), CHECK], "not bredth_first"),
    renamed=([STARTER, RIGHT.replace("breadth_first", "solve"), TAKE], "not solve"),
)
def test_the_grader_is_told_that_it_would_otherwise_pass(cells, said):
    answer = answer_to(*cells)
    assert not answer.verdict.passed and answer.otherwise.passed and said in answer.cause
    assert answer.verdict.mistake != "unanswered"


@cases(
    own_typo=([RIGHT.replace("):", ")")], "syntax error: expected ':'"),
    helper_typo=([TAKE.replace(":", ""), HELPED], "syntax error"),
    commented=([STARTER, textwrap.indent(RIGHT, "# ")], "There is code for"),
    quoted=([f'"""{RIGHT}"""'], "There is code for"),
    timed=(["%%timeit\n" + RIGHT], "There is code for"),
    swapped=([RIGHT.replace("start, goal, neighbors", "neighbors, start, goal")], "most cases"),
    unset=([inside("if start == goal: nowhere()")], "NameError"),
    too_wide=([inside("if start == goal: len(range(10**10))")], "OverflowError"),
    own_file=(["data = open('mine.txt')", inside("data")], "FileNotFoundError"),
    typed=(["start = input()", "limit = input()", inside("limit")], "asked for input"),
    cut_off=(["data = sum(range(10**15))", inside("data")], "still running"),
)
def test_any_other_answer_that_could_not_be_run_is_shown(cells, said):
    answer = answer_to(*cells, seconds=0.1)
    assert not (answer.verdict.passed or answer.is_forgiven or answer.is_blank)
    assert said in answer.cause and answer.verdict.mistake != "unanswered"


@pytest.mark.parametrize(
    "cells", [[WRONG + "# a", WRONG.replace("word", "w")], [WRONG, INNER], [WRONG, "1 / 0"]]
)
def test_an_answer_that_ran_and_is_wrong_does_not_trouble_the_grader(cells):
    answer = answer_to(*cells)
    assert not (answer.verdict.passed or answer.cause or answer.is_blank)


@pytest.mark.parametrize("cells", [[STARTER, CHECK], ["words = ['cat']"]])
def test_no_answer_is_blank(cells):
    assert answer_to(*cells).is_blank


def test_a_script_beside_the_notebook_can_be_run_or_imported():
    modules = {"tools": TAKE, "mine": f"from tools import take\n{HELPED}"}
    assert answer_to("%run tools.py", HELPED, modules=modules).verdict.passed
    assert answer_to("from mine import breadth_first", modules=modules).verdict.passed
    broken = answer_to("from tools import take", HELPED, modules={"tools": "1 / 0"})
    assert "ZeroDivisionError" in broken.cause and not broken.verdict.held
