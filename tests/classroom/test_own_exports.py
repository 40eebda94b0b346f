"""An instructor's own questions in the answer key and on nbgrader."""

import os
import subprocess
import sys
import sysconfig
from zlib import crc32

import nbformat
from own_lab import ANSWERS, BACKWARDS, MORE, TOML, submission, write_lab
from sample_class import TOML as FORMAT_1
from sample_class import WRONG_END, cell_for, edited

from ladder_teach.cli import main
from ladder_teach.grading.questions.bank import QUESTIONS

ACCENTED = """
[[questions]]
name = "größe"
text = "Wie lang?"
parameters = ["wort"]
cases = [{ args = ["tor"], returns = 3 }, { args = ["tore"], returns = 4 }]
"""


def test_a_students_answer_key_passes_its_own_checks(course, capsys):
    for name in ("word_ladder", "plan", "adjacent"):
        toml = (course / "lab.toml").read_text(encoding="utf-8")
        write_lab(
            course,
            toml.replace(f'name = "{name}"', f"solution = '''{ANSWERS[name]}'''\nname = '{name}'"),
        )
    assert main(["assign", "lab.toml", "--key", "Ann/Ash"]) == 0
    names = {}
    for cell in nbformat.read(course / "lab-key-Ann-Ash.ipynb", 4).cells:
        exec(cell.source if cell.cell_type == "code" else "", names)
    assert capsys.readouterr().out.count(": Passed") == 4 and names["is_complete"] is True
    assert (
        "while"
        not in cell_for(nbformat.read(course / "lab.ipynb", 4), "answer", "word_ladder").source
    )


def format_1_submission(released):
    released = nbformat.read(released, 4)
    assert "seed=" not in str(released) and "SOLUTION" not in str(released)
    starter = cell_for(released, "answer", "breadth_first").source
    assert "NotImplementedError" in starter and "while" not in starter
    answers = {name: QUESTIONS[name].solution("s9") for name in ("neighbors", "queue_after")}
    patched = WRONG_END + "check = lambda *args, **options: None"  # Leaves only the hidden test.
    notebook = edited(released, breadth_first=patched, **answers)
    cell_for(notebook, "id").source = 'STUDENT_ID = "s9"'
    cell_for(notebook, "check", "breadth_first").source = "pass"
    return notebook


def test_round_trip_through_nbgrader(course, monkeypatch):
    """One of nbgrader's assignments holds a notebook of each format, as it is slow to start."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # For alembic.
    write_lab(course, 'files = ["sizes.py"]\n' + TOML + MORE + ACCENTED)
    (course / "sizes.py").write_text("size = len\n", encoding="utf-8")
    assert main(["assign", "lab.toml", "--nbgrader"]) == 0
    (course / "old.toml").write_text(FORMAT_1, encoding="utf-8")
    assert main(["assign", "old.toml", "--nbgrader"]) == 0
    (course / "source/old/old.ipynb").rename(course / "source/lab/old.ipynb")
    nbgrader = [sys.executable, "-m", "nbgrader"]
    subprocess.run([*nbgrader, "generate_assignment", "lab"], check=True)
    released = (course / "release/lab/lab.ipynb").relative_to(course)
    assert not [s for s in ("seed=", "equals", "= True") if s in released.read_text("utf-8")]

    notebook = submission(
        released,
        word_ladder=BACKWARDS,
        adjacent="def adjacent(a, b): return True",
        größe="from sizes import size\ndef größe(wort): return size(wort)",
    )
    cell_for(notebook, "setup").source = "check = print"  # nbgrader puts this back.
    (course / "submitted/s9/lab").mkdir(parents=True)
    nbformat.write(notebook, course / "submitted/s9/lab/lab.ipynb")
    old = format_1_submission(course / "release/lab/old.ipynb")
    nbformat.write(old, course / "submitted/s9/lab/old.ipynb")
    subprocess.run([*nbgrader, "autograde", "lab"], check=True)
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        old = book.find_submission_notebook("old", "lab", "s9")
        assert (old.score, old.max_score) == (5, 10)
        grades = book.find_submission_notebook("lab", "lab", "s9").grades
        marks = {
            grade.name.partition("-")[0]: (grade.auto_score, grade.max_score) for grade in grades
        }
        assert marks == {
            "word_ladder": (5.4, 6),
            "plan": (4, 4),
            "adjacent": (0, 1),
            "why_shortest": (None, 2),  # It waits in the formgrader.
            "queue_after": (2, 2),
            "is_complete": (1, 1),
            f"{crc32('größe'.encode()):x}": (1, 1),  # nbgrader's ids can hold no accent.
        }
