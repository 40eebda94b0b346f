"""Model-written submissions, for the tests of setting work and the benchmark."""

import copy
import csv
import io
import json
import subprocess

from ladder_teach.classroom.assign.notebooks import build_notebook
from ladder_teach.grading.questions.bank import QUESTIONS
from ladder_teach.grading.questions.question import Task
from ladder_teach.support.files import decode

TASKS = [
    Task(QUESTIONS["neighbors"], 2),
    Task(QUESTIONS["queue_after"], 3),
    Task(QUESTIONS["breadth_first"], 5),
]
TOML = """\
format = 1
title = "Lab 2"
seed = "a-secret-7c1f"
questions = [
    { name = "neighbors", points = 2 },
    { name = "queue_after", points = 3 },
    { name = "breadth_first", points = 5 },
]
"""
WRONG_END = """\
def breadth_first(start, goal, neighbors):
    waiting = [[start]]
    while waiting:
        path = waiting.pop()
        if path[0] == goal:
            return path
        waiting += [[word] + path for word in neighbors(path[0]) if word not in path]
"""
RIGHT = WRONG_END.replace("pop()", "pop(0)")
START_FIRST = RIGHT.replace("return path", "return path[::-1]")


def run(*command, expect=0, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == expect, done.stdout + done.stderr
    return done.stdout + done.stderr


def solved(student_id="s1"):
    return build_notebook("Lab 2", TASKS, solved_for=student_id)


def cell_for(notebook, role, question=None):
    wanted = {"role": role} | ({"question": question} if question else {})
    return next(cell for cell in notebook["cells"] if cell["metadata"]["ladder_teach"] == wanted)


def edited(notebook, *, before=(), after=(), **answers):
    """Return a copy with these answers replaced, and with cells added at either end."""
    notebook = copy.deepcopy(notebook)
    for question, code in answers.items():
        cell_for(notebook, "answer", question)["source"] = code
    notebook["cells"] = [*map(code_cell, before), *notebook["cells"], *map(code_cell, after)]
    return notebook


def code_cell(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}


def as_bytes(submission):
    if isinstance(submission, bytes):
        return submission
    return (submission if isinstance(submission, str) else json.dumps(submission)).encode()


def read_grades(folder):
    text = decode((folder / "grades.csv").read_bytes())[0]
    delimiter = text[len("student")]
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter))
