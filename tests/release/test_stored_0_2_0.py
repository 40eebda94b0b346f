"""Files that release 0.2.0 stored still open, and earn the same marks."""

import json
import shutil
from pathlib import Path

import pytest

from ladder_teach.grading import assess, show_question
from stored_notebooks import code_cells, read_grades, run_cells

STORED = Path(__file__).with_name("stored-0.2.0")
DRAWN = json.loads((STORED / "drawn.json").read_bytes())


def questions_in(row):
    return list(row)[list(row).index("possible") + 1 : list(row).index("flags")]


@pytest.mark.parametrize("name", sorted({drawn["question"] for drawn in DRAWN}))
def test_each_id_draws_what_it_drew(name, capsys):
    for drawn in (each for each in DRAWN if each["question"] == name):
        answer, namespace = drawn.get("answer"), {}
        if "code" in drawn:
            show_question(name, drawn["id"], salt=drawn["salt"])
            shown = capsys.readouterr().out
            assert sum(line not in shown for line in drawn["code"].splitlines()) <= 1, shown
            exec(drawn["code"], namespace)
            answer = namespace[name]
        assert assess(name, answer, student_id=drawn["id"], salt=drawn["salt"]).passed, drawn


def test_the_exercises_earn_the_same_marks(command, tmp_path, monkeypatch, no_mending):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "copy"))
    assert command("grade exercises -o out") == 0
    new, old = read_grades("out/grades.csv"), read_grades("exercise-grades.csv")
    assert new.keys() == old.keys()
    for file, was in old.items():
        columns = ["student", "total", "possible", *questions_in(was)]
        assert [new[file][column] for column in columns] == [was[column] for column in columns]


@pytest.mark.parametrize("file", read_grades(STORED / "exercise-grades.csv"))
def test_an_exercises_own_checks_agree_with_its_marks(file, no_mending):
    row = read_grades(STORED / "exercise-grades.csv")[file]
    earned = {question: row[question] != "0" for question in questions_in(row) if row[question]}
    assert run_cells(code_cells(STORED / "exercises" / file)) == earned


def test_a_handouts_checks_still_tell_right_from_wrong(no_mending):
    right = run_cells(code_cells(STORED / "class/s001/lab.ipynb"))
    mixed = run_cells(code_cells(STORED / "class/s004/lab.ipynb"))
    assert list(right.values()) == [True] * 6
    assert [name for name in mixed if not mixed[name]] == ["mended_queue", "plan"]


def test_the_nbgrader_source_earns_its_own_points():
    namespace, points = {}, []
    for role, _, code in code_cells(STORED / "nbgrader-source.ipynb"):
        exec(code, namespace)
        if role == "mark":
            points.append(eval(code[code.rindex("hidden_points(") :], namespace))
    assert points == [2, 2, 6, 3, 5, 4, 1]


@pytest.mark.parametrize("lesson", ["09b-dijkstra", "09c-greedy-and-a-star"])
def test_a_students_copy_of_a_lesson_still_runs(lesson, capsys):
    run_cells(code_cells(STORED / "lessons-folder" / f"{lesson}.ipynb"))
    assert capsys.readouterr().out


def test_a_lessons_folder_is_refreshed_and_keeps_what_was_typed(command, tmp_path):
    folder = shutil.copytree(STORED / "lessons-folder", tmp_path / "mine")
    edited = folder / "exercises/09b-exercises.ipynb"
    typed = edited.read_bytes()
    assert command(f"lessons {folder} --no-open") == 0
    assert command(f"lessons {tmp_path / 'new'} --no-open") == 0
    assert edited.read_bytes() == typed
    for name in ("00-start.ipynb", "09b-dijkstra.ipynb"):
        assert list(code_cells(folder / name)) == list(code_cells(tmp_path / "new" / name))
