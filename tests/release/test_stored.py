"""Files that release 0.1.0 stored still open, and earn the same marks."""

import json
import shutil
from pathlib import Path

import pytest

from ladder_teach.grading import Verdict
from stored_notebooks import code_cells, read_grades, run_cells

STORED = Path(__file__).with_name("stored")
GRADE_THE_LAB = "grade class -o marks --assignment lab.toml"


def assert_same_marks(path, stored):
    new, old = read_grades(path), read_grades(STORED / stored)
    assert new.keys() == old.keys()
    for file, was in old.items():
        now = new[file]
        assert [column for column in now if column in was] == list(was)
        # A flag's wording and a page's name may change.
        marks = {column: was[column] for column in was if column not in ("flags", "feedback")}
        assert {column: now[column] for column in marks} == marks
        is_routine = was["flags"] == "one of 9 submissions from this student"  # Nine exercises.
        assert now["flags"] or is_routine or not was["flags"], file
        assert (Path(path).parent / now["feedback"]).is_file(), file


def test_the_exercises_earn_the_same_marks(command, stored_copy, no_mending):
    assert command("grade exercises -o out -j 1") == 0
    assert_same_marks("out/grades.csv", "exercise-grades.csv")


def test_the_assignment_earns_the_same_marks(command, stored_copy):
    shutil.rmtree("marks")
    assert command(GRADE_THE_LAB) == 0
    assert_same_marks("marks/grades.csv", "marks/grades.csv")


def test_marking_again_into_the_stored_folder(command, stored_copy, no_mending):
    Path("marks/grades.csv").write_bytes(Path("marks/grades.csv").read_bytes().splitlines()[0])
    assert command(GRADE_THE_LAB) == 0  # Only this can bring the rows back.
    assert_same_marks("marks/grades.csv", "marks/grades.csv")


def test_the_verdicts_that_either_release_saved_still_load():
    files = STORED.parent.glob("stored*/marks/.marks/*.json")
    saved = [plain for file in files for plain in json.loads(file.read_bytes())["verdicts"]]
    assert len(saved) == 27
    for plain in saved:
        verdict = Verdict.from_json(plain)
        assert (verdict.question, verdict.passed) == (plain["question"], plain["passed"])


def graded_notebooks():
    for folder, sheet in (("exercises", "exercise-grades.csv"), ("class", "marks/grades.csv")):
        for file, row in read_grades(STORED / sheet).items():
            yield pytest.param(f"{folder}/{file}", row, id=file)


@pytest.mark.parametrize(("notebook", "row"), list(graded_notebooks()))
def test_a_notebooks_own_checks_agree_with_its_marks(stored, notebook, row, no_mending):
    questions = list(row)[list(row).index("possible") + 1 : list(row).index("flags")]
    earned = {question: row[question] != "0" for question in questions if row[question]}
    assert run_cells(code_cells(stored / notebook)) == earned


def test_a_students_copy_of_a_lesson_still_runs(capsys):
    run_cells(code_cells(STORED / "lesson-02.ipynb"))
    assert "def longer_paths(" in capsys.readouterr().out


def test_the_nbgrader_source_passes_its_own_tests():
    passed = run_cells(code_cells(STORED / "nbgrader-source.ipynb"))
    assert list(passed.values()) == [True] * 5


@pytest.mark.parametrize("student", ["s001", "s002", "s003", "s004"])
def test_hidden_tests_alone_give_the_same_marks(stored, student, no_mending):
    """As in nbgrader, the source's tests replace the student's."""
    source = code_cells(STORED / "nbgrader-source.ipynb")
    tests = [(role, question, code) for role, question, code in source if role == "check"]
    hidden = [(*label, code.partition("### BEGIN HIDDEN TESTS")[2]) for *label, code in tests]
    file = f"{student}/lab.ipynb"
    answers = [cell for cell in code_cells(stored / "class" / file) if cell[0] != "check"]
    row = read_grades(STORED / "marks/grades.csv")[file]
    earned = {question: row[question] != "0" for _, question, _ in tests}
    assert run_cells(answers + hidden) == earned
