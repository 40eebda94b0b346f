"""What submissions really do. Each fault costs only the statement or the question that has it."""

from dataclasses import replace

import pytest

from ladder_teach.classroom.intake.reading_notebooks import Notebook
from ladder_teach.classroom.sandbox import session
from ladder_teach.classroom.sandbox.inside.parsing import parse_cell
from ladder_teach.classroom.sandbox.one_notebook import read_replay
from ladder_teach.classroom.sandbox.results import Result
from ladder_teach.classroom.sandbox.statements import split_statements
from ladder_teach.grading.judge import decision
from ladder_teach.grading.questions.bank import QUESTIONS
from ladder_teach.grading.questions.question import Task
from sandboxed import LAB, RIGHT, WRONG, answer_to, inside, mark

NEIGHBORS = QUESTIONS["neighbors"]
TWO = replace(LAB, tasks=(*LAB.tasks, Task(NEIGHBORS, 1)))


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("while True: pass", "still running after 0.1 s"),
        ("sum(range(10**15))", "still running"),
        ("while True: print('ladder')", "still running"),
        ("while True: __import__('time').sleep(1)", "still running"),
        ("__import__('queue').Queue().get()", "never came"),
        ("__import__('select').select([], [], [], 999)", "never came"),
        ("hog = [bytes(10**7) for _ in range(99)]", "more than 150 MB"),
        ("(f := lambda: list(map(lambda _: f(), 'a')))()", "RecursionError"),
        ("exit()", "SystemExit"),
        ("__import__('os')._exit(0)", "ended the Python process"),
        ("__import__('os').abort()", "crash"),
        ("word = input('Start? ')", "asked for input"),
    ],
)
def test_a_statement_that_runs_away_costs_only_itself(statement, said):
    result = mark(f"first = 1\n{statement}\n{RIGHT}", seconds=0.1, megabytes=150)
    (failure,) = result.failures
    assert failure.startswith("In code cell 1, line 2, ") and said in failure
    assert result.verdicts["breadth_first"].passed


@pytest.mark.parametrize(
    ("line", "is_shown"),
    [
        ("while True: print(start)", False),
        ("__import__('queue').Queue().get()", False),
        ("__import__('time').sleep(999)", True),
        ("sum(__import__('itertools').count())", True),
        ("__import__('os')._exit(0)", True),
        ("while True: kept.append(bytes(10**5))", True),
    ],
)
def test_an_answer_that_runs_away_costs_only_its_question(line, is_shown, monkeypatch):
    monkeypatch.setattr(session, "_LINE_SECONDS", 0.2)
    monkeypatch.setattr(decision, "FULL", decision.FULL._replace(lines=5000))
    monkeypatch.setattr(decision, "_AFTER_ENDLESS", decision.FULL)
    roomy = NEIGHBORS.code.replace(":\n", ":\n    bytes(10**6)\n", 1)
    result = mark("kept = []", inside(line), roomy, assignment=TWO, seconds=0.1, megabytes=100)
    answer = result.answers["breadth_first"]
    assert not answer.verdict.passed and not answer.verdict.held
    assert ("_exit" in line) == ("could not be tested: it ended" in answer.verdict.message)
    assert bool(answer.cause) == is_shown and result.verdicts["neighbors"].passed


def test_a_mistake_that_may_cost_twice_is_shown(no_mending):
    wrong, leaning = "def neighbors(word, words): return []", "def near(a): return neighbors(a, [])"
    answer = RIGHT.replace("neighbors(path[0])", "near(path[0])")
    first, second = mark(wrong, leaning, answer, assignment=TWO).answers.values()
    assert "uses the answer to neighbors" in first.cause and not second.cause


def test_the_cells_together_have_a_limit(monkeypatch):
    monkeypatch.setattr(session, "_NOTEBOOK_SHARES", 0.05)
    result = mark("while 1: pass", "a = 1", RIGHT, seconds=0.1)
    assert "used up all their time" in result.failures[1]
    assert result.verdicts["breadth_first"].passed


@pytest.mark.parametrize(
    "cells",
    [
        [RIGHT.replace("neighbors):", "neighbors) -> List[str]:")],
        ["class Node:\n    def up(self) -> Node | None: ...", inside("Node()")],
        [inside("start.replace(' ', '', count=1)")],
        ["from heapq import heappop_max", inside("heappop_max([1])")],
        [inside('print(f"at {" < ".join([start])}")')],
        ["type Path = list[str]\ndef first[T](items: list[T]): ...", inside("first(Path)")],
        [inside("'\\d' is 1; ~True; __import__('datetime').datetime.utcnow()")],  # Deprecated.
        [
            "from functools import cache\ndeep = cache(lambda n: n and deep(n - 1))",
            inside("deep(400)"),
        ],
        ["import pygments.formatters.latex", inside("pygments.formatters.latex.LatexFormatter()")],
        ["import sys; sys.setrecursionlimit(20); sys.stdout = None; list = str = 3", RIGHT],
        ["import time; time.sleep(999)", inside("time.sleep(0.01)")],
        ["chain = None\nfor _ in range(50_000): chain = [chain]\ndel chain", RIGHT],
        ["%matplotlib inline\n!exit 1\nfiles = !ls\nlen?", "%%bash\nsleep 9", "%%time\n" + RIGHT],
        [
            "from IPython.display import HTML, clear_output",
            inside("display(HTML('a')); breakpoint()"),
        ],
        ["from ladder_teach import *\nwords = load_words()", inside("words.neighbors('cat')")],
        ["import networkx as nx", inside("assert nx.has_path(nx.path_graph(3), 0, 2)")],
        ["import numpy as np, heapq, absent.inner", inside("import absent; heapq.heapify([])")],
    ],
    ids=lambda cells: cells[0][:30],
)
def test_right_work_passes_with_nothing_said(cells):
    result = mark(*cells)
    answer = result.answers["breadth_first"]
    assert (answer.verdict.passed, answer.cause, result.failures) == (True, "", ())


@pytest.mark.parametrize(
    ("cells", "lack"),
    [
        (["import absent as np", inside("np.zeros(3)")], "the module absent"),
        (["from msgspec import json", inside("json.encode(1)")], "the module msgspec"),  # Compiled.
        ([inside("from absent import inf; 1 < inf")], "the module absent"),
        (["from absent import *", inside("zeros(3)")], "the module absent"),
        (["import absent\nsize = absent.ones(1)", inside("size")], "the module absent"),
        (["import absent\nseen = {}\nseen['a'] = absent.f()", inside("seen['a']")], "absent"),
        (["import absent", inside("try: absent.f()\n    except Exception: return")], "absent"),
        (["import absent", "class Node(absent.Base): pass", inside("Node()")], "absent"),
        (["import threading", inside("threading.Thread(target=print).start()")], "threads"),
    ],
)
def test_an_answer_that_needs_what_marking_lacks_has_no_mark(cells, lack, no_mending):
    result = mark(*cells)
    verdict = result.verdicts["breadth_first"]
    assert lack in verdict.held and LAB.earned(LAB.tasks[0], verdict) is None
    assert not result.is_settled


def test_a_plotting_cell_neither_costs_a_mark_nor_hides_a_wrong_answer(no_mending):
    plot = "import absent.pyplot as plt\nplt.plot(breadth_first('a', 'a', None))"
    assert answer_to(RIGHT, plot).verdict.passed
    answer = answer_to(WRONG, plot)
    assert not (answer.verdict.passed or answer.verdict.held or answer.cause)


def test_without_the_sandbox_there_are_threads_and_compiled_modules_but_no_environment(monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "made-up-4471")
    setup = "import msgspec, os, threading\nfrom ladder_teach.grading import check"
    code = inside("threading.Thread(target=msgspec.json.encode, args=[1]).start()")
    after = ["check('breadth_first', None)", "os.environ['COURSE_TOKEN']", "while True: pass"]
    result = mark(setup, code, *after, sandboxed=False, seconds=1)
    hog = "hog = b'x' * 200_000_000, __import__('time').sleep(60)"
    assert "more than 150 MB" in mark(hog, sandboxed=False, seconds=60, megabytes=150).failures[0]
    assert result.verdicts["breadth_first"].passed
    assert "KeyError" in result.failures[0] and "still running" in result.failures[1]


def test_a_wrong_answer_comes_with_its_helpers_and_its_stepper_and_can_be_stored():
    helped = RIGHT.replace("waiting.pop(0)", "take(waiting)")
    result = mark("import heapq", "def take(paths): return paths.pop()", "unused = 1", helped)
    answer = result.answers["breadth_first"]
    assert [one.cell for one in answer.code] == ["code cell 4", "code cell 2"]
    assert answer.verdict.counterexample and answer.replay and not answer.cause
    assert "line 1 of the cell that defines take" in answer.verdict.evidence
    assert answer.verdict.parting.text.startswith("Step 2 ")
    assert Result.from_json(result.to_json()) == result and result.is_settled
    assert read_replay(['"><script>', 1]) is None


def test_a_script_with_a_syntax_error_keeps_its_other_statements():
    result = mark(Notebook((f"print 'hello'\n{RIGHT}def (",), is_script=True))
    assert result.verdicts["breadth_first"].passed and len(result.failures) == 2


def test_statements_keep_their_own_lines():
    cells = "é = 'é'; b = 2\n@cache\ndef f():\n    pass", "%%time\nc = 3", "a\nbad(", "%time d=4"
    found = split_statements(Notebook(cells), parse_cell)
    assert [(int(s.cell[-1]), s.line, s.code, bool(s.error)) for s in found] == [
        (1, 1, "é = 'é'", False),
        (1, 1, "b = 2", False),
        (1, 2, "@cache\ndef f():\n    pass", False),
        (2, 2, "c = 3", False),
        (3, 2, "a\nbad(", True),
        (4, 1, "d=4", False),
    ]
