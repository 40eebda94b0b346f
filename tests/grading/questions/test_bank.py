"""The bank's questions: their draws, and the groups of their cases."""

from dataclasses import replace

import networkx
import pytest

from ladder_teach.classroom.assign.notebooks import build_notebook
from ladder_teach.grading import assess, check, show_question
from ladder_teach.grading.questions.bank import QUESTIONS
from ladder_teach.grading.questions.cases import Group
from ladder_teach.grading.questions.question import Task

DRAWN = [name for name in QUESTIONS if QUESTIONS[name].drawn]


@pytest.mark.parametrize("name", DRAWN)
def test_a_salt_draws_another_question_and_its_notebook_passes(name, capsys):
    plain, salted = QUESTIONS[name], QUESTIONS[name].salted("5f3a")
    assert plain.salted("").own_part("s1") == plain.own_part("s1") != salted.own_part("s1")
    namespace = {"check": check, "show_question": show_question}
    for cell in build_notebook("Lab", [Task(salted, 1)], solved_for="s1").cells:
        if cell.cell_type == "code":
            exec(cell.source, namespace)
    printed = capsys.readouterr().out
    assert all(
        part in printed for part in salted.own_part("s1").split("\n\n") if "data:" not in part
    )
    assert "data:" not in printed
    exec(plain.solution("s1"), namespace)
    assert not assess(name, namespace[name], student_id="s1", salt="5f3a").passed


def test_a_notebook_holds_a_question_from_outside_the_bank():
    own = replace(QUESTIONS["breadth_first"], name="route", text="Find a route.")
    sources = "\n".join(cell.source for cell in build_notebook("Lab", [Task(own, 3)]).cells)
    assert "Find a route." in sources and "def route(start, goal, neighbors):" in sources


def test_each_case_is_in_the_group_that_networkx_gives_it():
    contract = QUESTIONS["depth_limited"].contract
    assert contract.groups == [Group.PATH, Group.TOO_DEEP, Group.NO_PATH, Group.START_IS_GOAL]
    for case in contract.fixed_cases():
        steps = networkx.shortest_path_length(networkx.Graph(case.links), case.start).get(case.goal)
        found = Group.PATH if steps and steps <= case.limit else Group.TOO_DEEP
        wanted = {None: Group.NO_PATH, 0: Group.START_IS_GOAL}.get(steps, found)
        assert contract.group(case) == wanted
