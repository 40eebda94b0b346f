"""Tell which assignment a notebook answers, and which edition of a shipped exercise."""

import ast
import re
from contextlib import suppress

from ladder_teach.classroom.assign.assignment import Assignment, shipped
from ladder_teach.classroom.intake.reading_notebooks import Notebook
from ladder_teach.grading.questions.bank import EXERCISES
from ladder_teach.grading.questions.question import Task
from ladder_teach.migrations.first_exercises import editions

SHIPPED_TITLES = {exercise.title: stem for stem, exercise in EXERCISES.items()}

_HANDOUT = re.compile(r"^check = Handout\((.*)\)\.check$", re.MULTILINE)
_CHECKED = re.compile(r"\b(?:check|show_question)\([\"'](\w+)")
# Also in a comment or a markdown cell, since an answer may have got there by accident.
_DEFINED = re.compile(r"^[# ]*def (\w+)|^(\w+) *(?::.*)?=(?!=)|^from .* import (.*)", re.MULTILINE)


def assignment_of(notebook: Notebook, named: Assignment | None) -> tuple[Assignment | None, str]:
    """Return what to mark the notebook against, and any reason why it cannot be marked.

    `named` is what the grader asked for, if anything.
    """
    if not named and notebook.title and notebook.title not in SHIPPED_TITLES:
        return None, f'it is "{notebook.title}", which needs --assignment and its TOML file'
    if recognised := recognise(notebook, named):
        return recognised, ""
    wanted = "none of this assignment's questions" if named else "no question of any exercise"
    return named, f"it holds {wanted}"


def recognise(notebook: Notebook, named: Assignment | None = None) -> Assignment | None:
    """Return the edition of `named`, or else the shipped exercise, with most questions here.

    A tie goes to the later one, since students reuse earlier answers as helpers.
    """
    names, among = _names_in(notebook), editions_of(notebook.format, named)
    best = max(reversed(among), key=lambda assignment: _evidence(assignment, names))
    return best if _evidence(best, names) or (named and notebook.title == named.title) else None


def is_outdated(notebook: Notebook, assignment: Assignment, task: Task) -> bool:
    """Tell whether the notebook's own check of a question is not the one that is handed out now."""
    for literal in _HANDOUT.findall("\n".join(notebook.cells))[:1]:
        with suppress(SyntaxError, ValueError, TypeError, KeyError, RecursionError, MemoryError):
            tables = ast.literal_eval(literal)["questions"]
            then = [table for table in tables if table["name"] == task.name]
            now = assignment.stored([task])["questions"]
            return bool(then and now and _judged_by(then[0]) != _judged_by(now[0]))
    return False


def _judged_by(table: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in table.items() if key not in ("hints", "solution")}


def editions_of(notebook_format: int, named: Assignment | None) -> list[Assignment]:
    """Return all that a notebook of this format may be a copy of."""
    stems = [stem for stem in EXERCISES if named in (None, shipped(stem))]
    if named and not stems:
        return [named]
    latest = [(stem, tuple(task.name for task in EXERCISES[stem].tasks)) for stem in stems]
    return [shipped(*edition) for edition in editions(notebook_format, latest)]


def _names_in(notebook: Notebook) -> tuple[set[str], set[str]]:
    code = "\n".join(notebook.cells)
    prose = [cell for cell in notebook.prose if cell.role not in ("prompt", "intro", "hints")]
    text = "\n".join([code, *(cell.text for cell in prose)])
    defined = {*re.findall(r"\w+", " ".join(map(" ".join, _DEFINED.findall(text))))}
    return defined | {cell.question for cell in prose}, {*_CHECKED.findall(code)}


def _evidence(assignment: Assignment, names: tuple[set[str], set[str]]) -> int:
    """Count the questions that the notebook defines, and again those that it checks."""
    return sum(task.name in found for task in assignment.tasks for found in names)
