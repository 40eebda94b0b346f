"""Six public assignments' shapes, each set with `assign`, checked in its handout and marked."""

import re
import tomllib
from functools import partial
from pathlib import Path

import nbformat
import pytest

from ladder_teach.classroom.assign.assignment_file import read_assignment
from ladder_teach.cli import main
from ladder_teach.grading.judge.observe import observe

COURSES = sorted(path.parent for path in Path(__file__).parent.glob("courses/*/lab.toml"))
SET_UP = ("id", "setup", "given", "answer")


def submissions(course):
    entries = tomllib.loads((course / "answers.toml").read_text(encoding="utf-8"))
    for entry in entries.values():
        if "from" in entry:
            entry["code"] = entries[entry["from"]]["code"]
            for old, new in entry["edits"]:
                assert old in entry["code"]
                entry["code"] = entry["code"].replace(old, new)
    return entries


def role(cell):
    return cell.metadata.ladder_teach.role


def answered(handout, name, code):
    """The code goes in the last answer cell, so that it replaces each starter that it names."""
    notebook = nbformat.read(handout, 4)
    answers = [c for c in notebook.cells if role(c) == "answer" and c.cell_type == "code"]
    for cell in answers:
        if re.search(rf"^(def )?{cell.metadata.ladder_teach.question}\b", code, re.MULTILINE):
            cell.source = ""
    answers[0].source += "\n" + code
    notebook.cells[1].source = f'STUDENT_ID = "{name}"'
    return notebook


def run_cells(notebook, roles):
    names = {"__name__": "__main__"}
    for cell in notebook.cells:
        if cell.cell_type == "code" and role(cell) in roles:
            exec(cell.source, names)
    return names


@pytest.mark.parametrize("course", COURSES, ids=lambda course: course.name)
def test_a_course_is_set_checked_and_marked(course, tmp_path, monkeypatch, capsys, no_mending):
    monkeypatch.chdir(tmp_path)
    assert main(["assign", str(course / "lab.toml")]) == 0
    assignment = read_assignment(course / "lab.toml")
    (_, right), *others = submissions(course).items()
    notebook = answered("lab.ipynb", "s1", right["code"])
    nbformat.validate(notebook)
    names = run_cells(notebook, (*SET_UP, "check"))
    checks = sum(role(cell) == "check" for cell in notebook.cells)
    assert capsys.readouterr().out.count(": Passed") == checks > 0
    assert names.get("people", {"1": 0}).keys() <= {"1", "2"}  # An adapter's loans are taken back.

    for who, entry in others:
        ask = partial(observe, run_cells(answered("lab.ipynb", who, entry["code"]), SET_UP))
        earns, said = {}, []
        for task in assignment.judged:
            ruling = assignment.rule(task, ask, who)
            verdict = ruling.explained() if "says" in entry else ruling.verdict
            earns[task.name] = "held" if verdict.held else assignment.earned(task, verdict)
            said += [
                task.question.prompt(),
                verdict.to_text(),
                *assignment.breakdown(task, verdict),
            ]
        assert earns == dict.fromkeys(earns, 0) | entry.get("earns", {}), who
        assert [each for each in entry.get("says", ()) if each not in " ".join(said)] == [], who
