"""`ladder-teach grade` as a whole: what it recognises, flags, writes and refuses."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest

from ladder_teach.classroom.assign.assignment import shipped
from ladder_teach.classroom.assign.exercises import exercise_notebook
from ladder_teach.classroom.intake.reading_notebooks import read_notebook
from ladder_teach.classroom.intake.recognition import recognise
from ladder_teach.classroom.marks import marking
from ladder_teach.classroom.sandbox.results import Result
from ladder_teach.cli import main
from ladder_teach.grading.questions.bank import EXERCISES
from marked_class import (
    BLANK,
    CODE_ONLY,
    MARKS,
    MISNAMED,
    RIGHT,
    TOML,
    WRONG,
    by_file,
    change,
    counted,
    grade,
    notebook,
    page,
    write,
)

FIRST_RELEASE = Path(__file__).parents[1] / "release/stored/exercises/s001"
SEARCH = """def breadth_first(start, goal, neighbors):
    waiting = [[start]]
    while waiting:
        path = waiting.pop()  # <img src=x onerror='document.title=1'>
        if path[0] == goal:
            return path
        waiting += [[word] + path for word in neighbors(path[0]) if word not in path]
"""


def test_each_exercise_is_recognised_by_its_code():
    for stem in EXERCISES:
        unstamped = json.dumps(exercise_notebook(stem) | {"metadata": {}})
        assert recognise(read_notebook("Untitled.ipynb", unstamped.encode())) == shipped(stem)


def test_an_exercise_under_its_older_name_is_marked_out_of_its_own_questions(no_mending):
    old = (FIRST_RELEASE / "09-beyond-ladders.ipynb").read_text(encoding="utf-8")
    cells = [cell for cell in json.loads(old)["cells"] if cell["cell_type"] == "code"]
    files = {
        "ann/09-beyond-ladders.ipynb": old,
        "bo/09-beyond-ladders.py": "\n\n".join("".join(cell["source"]) for cell in cells),
        "cy/09-exercises.ipynb": json.dumps(exercise_notebook("09-beyond-ladders", solved_for="c")),
    }
    write(files, "class")
    for flags in ("", "--assignment 09-beyond-ladders", "--assignment 09-exercises"):
        assert main(f"grade class -o marks {flags}".split()) == 0
        ann, bo, cy = (by_file()[name] for name in files)
        assert ann["possible"] == bo["possible"] == "7" and ann["total"] == bo["total"]
        assert cy["total"] == cy["possible"] == f"{shipped('09-beyond-ladders').possible:g}"
        assert ann["cheapest_path"] and not ann["lock_moves"]


def handout(toml, answer, output=""):
    write({"lab.toml": toml})
    assert main(["assign", "lab.toml"]) == 0
    made = json.loads(Path("lab.ipynb").read_bytes())
    made["cells"].append({"cell_type": "code", "source": answer, "outputs": [{"text": output}]})
    return json.dumps(made)


def test_a_handout_needs_its_assignment():
    write({"class/ann.ipynb": handout(TOML, RIGHT)})
    assert main(["grade", "class", "-o", "marks"]) == 0
    assert "needs --assignment" in by_file()["ann.ipynb"]["status"]
    assert grade("class")["ann.ipynb"]["total"] == "4"


def test_a_notebook_from_before_a_correction_is_not_accused():
    faulty = CODE_ONLY.replace("returns = false", "returns = true")
    write({"class/ann.ipynb": handout(faulty, WRONG, "adjacent: Passed")})
    write({"class/bo.ipynb": handout(CODE_ONLY, WRONG, "adjacent: Passed")})
    rows = grade("class")
    assert "handed out before a correction to adjacent" in rows["ann.ipynb"]["flags"]
    assert "saved output says Passed" not in rows["ann.ipynb"]["flags"]
    assert "saved output says Passed" in rows["bo.ipynb"]["flags"]


def test_a_missing_id_is_flagged_only_where_it_costs_marks():
    write({"class/ann.ipynb": notebook(RIGHT, student_id="")})
    assert grade("class")["ann.ipynb"]["flags"] == ""
    write({"lab.toml": TOML + '[[questions]]\nname = "queue_after"\n'})
    assert "id missing" in grade()["ann.ipynb"]["flags"]


def test_a_mistyped_folder_is_not_made(capsys):
    grade(status=2)
    assert "There is no folder marks" in capsys.readouterr().err and not MARKS.exists()


def test_what_is_flagged_and_summed_up(capsys):
    files = {"ann.py": RIGHT, "bo.py": MISNAMED, "cy.py": BLANK, "=di.py": WRONG, "ed.ipynb": ""}
    write(files | {f"{n}.ipynb": notebook(WRONG, student_id="bo2") for n in ("fi", "gus")}, "class")
    flags = {row["student"]: row["flags"] for row in grade("class").values()}
    assert re.fullmatch(".*not is_adjacent.* would otherwise pass", flags.pop("bo"))
    assert flags == {
        "'=di": "",
        "ann": "",
        "cy": "the notebook is blank",
        "ed": "not marked: the file is empty",
        "fi": "id used twice: also by gus",
        "gus": "id used twice: also by fi",
    }
    assert "Marked 6 of 7 submissions" in capsys.readouterr().out
    summary = (MARKS / "class.html").read_text(encoding="utf-8")
    assert "3 of 6" in summary and "gus" not in summary


def test_a_page_works_alone_and_steps_through_the_students_own_code(browser, tmp_path):
    write({"lab.toml": 'seed = "x"\nquestions = ["breadth_first"]', "class/ann.py": SEARCH})
    alone = shutil.copy(MARKS / grade("class")["ann.py"]["feedback"], tmp_path / "alone.html")
    with browser.new_page() as tab:
        problems = []
        tab.on("pageerror", lambda error: problems.append(error))
        tab.on("console", lambda message: message.type == "error" and problems.append(message.text))
        tab.goto(alone.as_uri())
        stepper = tab.locator("[data-trace]")
        stepper.get_by_role("button", name="Back", exact=True).wait_for()
        before = stepper.inner_text()
        stepper.get_by_role("button", name="Back", exact=True).click()
        assert "waiting.pop()" in before != stepper.inner_text()
        assert not tab.locator("img").count() and not problems


def test_a_lost_mark_shows_the_helpers_that_the_answer_used():
    helper = "def same(a, b):\n    return a.equals(b)"
    work = notebook(helper, "words = ['unused']", "def adjacent(a, b):\n    return not same(a, b)")
    write({"class/ann.ipynb": work})
    text = re.sub("<.*?>", "", page(grade("class")["ann.ipynb"]))
    assert helper in html.unescape(text) and "unused" not in text


@pytest.fixture
def runs(monkeypatch):
    """The code of each submission that is run, and whether it was in the sandbox."""
    seen, run_all = [], marking.run_all

    def spy(works, total, limits, jobs):
        works = dict(works)
        for key, result in run_all(works.items(), total, limits, jobs):
            seen.append((works[key].notebook.cells[0], limits.sandboxed))
            if seen[1:] and Path("interrupt").exists():
                raise KeyboardInterrupt
            yield key, result

    monkeypatch.setattr(marking, "run_all", spy)
    return seen


def test_a_run_that_is_cut_short_resumes(runs, capsys):
    write({"class/ann.py": RIGHT, "class/bo.py": WRONG, "interrupt": ""})
    grade("class", status=130)
    assert "same command to resume" in capsys.readouterr().err
    Path("interrupt").unlink()
    grade("class")
    write({"lab.toml": TOML.replace("points = 4", "points = 5")})
    grade("class")
    assert [code for code, _ in runs] == [RIGHT, WRONG, WRONG] and counted()["ann"] == "5"


def test_no_sandbox_is_for_the_files_of_one_run(runs):
    outside = "import msgspec\n" + RIGHT.replace("== 1", "== msgspec.json.decode('1')")
    write({"class/ann.py": outside, "class/bo.py": WRONG})
    assert "needs marking by hand" in grade("class")["ann.py"]["flags"]
    assert grade("class/ann.py", "--no-sandbox")["ann.py"]["adjacent"] == "4"
    write({"class/cy.py": RIGHT})
    assert grade("class")["ann.py"]["adjacent"] == "4"
    assert [code for code, is_inside in runs if not is_inside] == [outside]


def test_late_work_is_marked_within_the_same_limits_and_changes_no_other_mark(runs, capsys):
    write({"class/ann.py": RIGHT, "late/bo.py": WRONG})
    grade("class", "--seconds", "9")
    grade("late")
    assert len(runs) == 2 and "have changed" not in capsys.readouterr().out
    write({"lab.toml": TOML.replace("points = 4", "points = 5")})
    grade()
    assert "Automatic marks have changed in 1 submission: ann.py." in capsys.readouterr().out


def test_late_work_can_be_added_where_there_is_no_sandbox(runs):
    write({"class/ann.py": RIGHT, "late/bo.py": WRONG})
    grade("class", "--no-sandbox")
    grade("late", "--no-sandbox")
    assert runs == [(RIGHT, False), (WRONG, False)] and counted() == {"ann": "4", "bo": "0"}


def test_a_fault_of_ours_costs_one_row_and_is_not_saved(monkeypatch):
    write({"class/ann.py": RIGHT})
    with monkeypatch.context() as patch:
        failed = Result(problem="ladder-teach itself failed on it")
        patch.setattr(marking, "run_all", lambda works, *_: [(key, failed) for key, _ in works])
        assert "itself failed" in grade("class")["ann.py"]["flags"]
    assert grade("class")["ann.py"]["total"] == "4"


def test_another_assignment_is_kept_out_of_the_folder(capsys):
    write({"class/ann.py": RIGHT, "next/ann.py": WRONG})
    grade("class")
    before = change("ann,why,2,,")
    assert main(["grade", "class", "-o", "marks"]) == 2
    write({"lab.toml": TOML.replace("Lab 2", "Lab 3")})
    grade("next", status=2)
    assert capsys.readouterr().err.count('holds the marks for "Lab 2"') == 2 and by_file() == before


@pytest.mark.parametrize("name", ["grades.csv", "class.html", "class.sqlite"])
def test_a_file_that_is_not_ours_is_left_alone(name, capsys):
    write({"class/ann.py": RIGHT, f"marks/{name}": "name,mark\nAnn,71\n"})
    grade("class", status=2)
    assert name in capsys.readouterr().err and (MARKS / name).read_bytes().endswith(b"71\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o class", "written over"),
        ("-o lab.toml", "is a file"),
        ("--gradebook marks/grades.csv", "written over"),
        ("--gradebook missing.csv", "missing.csv"),
        ("--assignment missing.toml", "02-the-queue"),
        ("--seconds nan", "above 0"),
        ("--scale", "Add --gradebook"),
        ("--due 01/03/2026", "2026-03-01"),
        ("--changes class/ann.py", "needs the headings"),
        ("--class-list class/ann.py", "lists no students"),
    ],
)
def test_bad_options(capsys, options, message):
    write({"class/ann.py": RIGHT, "lab.toml": TOML})
    assert main(f"grade class -o marks --assignment lab.toml {options}".split()) == 2
    assert message in capsys.readouterr().err
