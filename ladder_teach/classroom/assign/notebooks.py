"""Build a student's notebook, or a solved one, from its questions."""

import json
from collections.abc import Iterator, Sequence
from zlib import crc32

import nbformat
from nbformat import NotebookNode

from ladder_teach.grading.questions.question import ID_VARIABLE, NOTEBOOK_FORMAT, Task

_KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
_INTRO = (
    "When a check fails, it shows what went wrong, on a few words. Check as often as you like. "
    "Keep the names that the questions give. You may add cells and helper functions, but do "
    "not call the library's own searches in an answer.\n\n"
    "In Jupyter, type your id in the next cell and run it, then run the cell after it. For each "
    "question, write your answer, run its cell, then run the check beneath."
)
_DRAWN = (
    " A `show_question` cell shows your own version of the question above it, so run that cell "
    "before you answer.\n\n"
    "Some questions depend on your id. Use the one that your teacher gave you, or any name if you "
    "are working alone."
)
_SETUP = """\
from collections import deque

from ladder_teach import CUTOFF, hamming
from ladder_teach.grading import check"""
_STRICT = "**This question is strict:** follow the search in the lesson step for step."


def build_notebook(
    title: str, tasks: Sequence[Task], *, solved_for: str | None = None, setup: str = ""
) -> NotebookNode:
    """Return the student's notebook, or with `solved_for` the one solved for that id.

    `setup` replaces the usual imports.
    """
    typed = json.dumps(solved_for or "")
    drawn = any(task.question.drawn for task in tasks)
    cells = [
        labelled_cell("intro", f"# {title}\n\n{_INTRO}" + (_DRAWN if drawn else "")),
        labelled_cell("id", f"{ID_VARIABLE} = {typed}  # Type your id between the quotes."),
        labelled_cell("setup", setup or _SETUP + (", show_question" if drawn else "")),
    ]
    for number, task in enumerate(tasks, 1):
        cells += _question_cells(number, task, solved_for)
    metadata = {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python"},
        "ladder_teach": {
            "format": NOTEBOOK_FORMAT,
            "title": title,
            "questions": [
                {"name": task.name, "points": task.points, "strict": task.strict} for task in tasks
            ],
        },
    }
    return _node({"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells})


def _question_cells(number: int, task: Task, solved_for: str | None) -> Iterator[NotebookNode]:
    question = task.question
    points = f"{task.points:g} point{'' if task.points == 1 else 's'}"
    prompt = f"## {number}. {question.title} ({points})\n\n{question.prompt()}"
    yield labelled_cell("prompt", f"{prompt}\n\n{_STRICT}" if task.strict else prompt, task.name)
    salt = f", salt={json.dumps(question.typed_salt)}" if question.typed_salt else ""
    if question.drawn:
        yield labelled_cell("show", f'show_question("{task.name}", {ID_VARIABLE}{salt})', task.name)
    if question.hints:
        yield labelled_cell("hints", question.folded_hints(), task.name)
    answer = (solved_for is not None and question.solution(solved_for)) or question.starter()
    yield labelled_cell("answer", answer, task.name, is_text=question.kind == "written")
    if question.checked:
        options = f", student_id={ID_VARIABLE}{salt}" if question.drawn else ""
        options += ", strict=True" if task.strict else ""
        yield labelled_cell("check", f'check("{task.name}", {task.name}{options})', task.name)


def labelled_cell(
    role: str, source: str, question: str = "", is_text: bool = False
) -> NotebookNode:
    label = {"role": role, "question": question} if question else {"role": role}
    # An id may have only 64 letters, none with an accent. nbgrader's own ids are made from it.
    is_plain = question.isascii() and len(question) < 50
    cell_id = "-".join(label.values()) if is_plain else f"{role}-{crc32(question.encode()):x}"
    cell = {"id": cell_id, "metadata": {"ladder_teach": label}, "source": source}
    if is_text or role in ("intro", "prompt", "hints", "links"):
        return _node(cell | {"cell_type": "markdown"})
    return _node(cell | {"cell_type": "code", "execution_count": None, "outputs": []})


def _node(plain: object) -> NotebookNode:
    node: NotebookNode = nbformat.from_dict(plain)  # type: ignore[no-untyped-call]
    return node
