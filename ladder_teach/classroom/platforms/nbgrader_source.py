"""Build the source notebook from which nbgrader makes its own handout and tests."""

import json
import textwrap
from typing import Any

from nbformat import NotebookNode

from ladder_teach.classroom.assign.assignment import Assignment
from ladder_teach.classroom.assign.notebooks import labelled_cell
from ladder_teach.classroom.assign.student_notebook import label, student_notebook
from ladder_teach.grading.questions.parameters import as_python
from ladder_teach.grading.questions.question import ID_VARIABLE, Question, Task

_SOLVED_FOR = "instructor"
_NO_SOLUTION = "raise NotImplementedError  # The TOML file gives no solution."
_MARKED_HERE = "# This question is marked here, after you hand it in."


def source_notebook(assignment: Assignment) -> NotebookNode:
    notebook = student_notebook(assignment)
    tasks = {task.name: task for task in assignment.tasks}
    cells = []
    for cell in notebook.cells:
        role, name = label(cell)
        cells.append(cell)
        if role == "id":  # Left unmanaged, so that what the student types survives.
            continue
        _manage(cell)
        if not name:
            continue
        task = tasks[name]
        if role == "answer" and task in assignment.written:
            cell.source = task.question.solution() or "The TOML file gives no model answer."
            _manage(cell, task.points)
        elif role == "answer":
            cell.source = _answer_cell(task.question)
        # nbgrader gives nothing for a cell that raises, so partial credit needs a cell apart.
        apart = task.partial or not task.question.checked
        last_role = "check" if task.question.checked else "answer"
        if role == "check" and not apart:
            cell.source += "\n" + _hidden_test(assignment, task)
            _manage(cell, task.points)
        elif role == last_role and task not in assignment.written:
            test = f"{_MARKED_HERE}\n{_hidden_test(assignment, task)}"
            cells.append(_manage(labelled_cell("mark", test, name), task.points))
    notebook.cells = cells
    return notebook


def _manage(cell: NotebookNode, points: float | None = None) -> NotebookNode:
    role = label(cell)[0]
    cell.metadata["nbgrader"] = {
        "schema_version": 3,
        "grade_id": "-".join(cell.id.split("-")[::-1]),  # The question, then the role.
        "grade": points is not None,
        "solution": role == "answer",
        "locked": role != "answer",
        "task": False,
    } | ({} if points is None else {"points": points})
    return cell


def _hidden_test(assignment: Assignment, task: Task) -> str:
    # nbgrader's feedback shows hidden tests, so they get a seed that is used for nothing else.
    question, seed = task.question, assignment.case_seed("nbgrader")
    own = assignment.stored([task], secrets=True)
    options: dict[str, Any] = {
        "points": repr(task.points),
        "seed": json.dumps(seed),
        "shared": task.partial,
        "shares": task.shares,
        "student_id": question.drawn and ID_VARIABLE,
        "salt": question.salt and json.dumps(question.salt),
        "strict": task.strict,
        "own": own["questions"] and as_python(own),
    }
    given = ", ".join(f"{key}={value}" for key, value in options.items() if value)
    call = f'hidden_points("{task.name}", {task.name}, {given})'
    return _region("HIDDEN TESTS", "from ladder_teach.grading import hidden_points", call)


def _answer_cell(question: Question) -> str:
    """nbgrader swaps the region for its own stub, so a function's heading stays outside it."""
    starter, solution = question.starter(), question.solution(_SOLVED_FOR)
    if question.drawn or not starter.startswith("def "):
        advice = f"# Replace the two lines below with your answer, under the name {question.name}."
        # The solution brings its own id, so that the source notebook validates.
        own_id = [f'{ID_VARIABLE} = "{_SOLVED_FOR}"'] if question.drawn else []
        return advice + "\n" + _region("SOLUTION", *own_id, solution)
    heading = starter[: starter.rindex("\n", 0, starter.index("raise NotImplementedError"))]
    body = solution.removeprefix(heading + "\n") or f"    {_NO_SOLUTION}"
    if body == solution:  # It has imports or helpers, so it follows whole.
        body = f"    pass  # The solution is below.\n\n\n{solution}"
    begin, end = textwrap.indent(_region("SOLUTION"), "    ").split("\n")
    return "\n".join([heading, begin, body, end])


def _region(kind: str, *lines: str) -> str:
    return "\n".join([f"### BEGIN {kind}", *lines, f"### END {kind}"])
