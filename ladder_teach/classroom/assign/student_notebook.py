"""Build the notebook that students are given."""

from nbformat import NotebookNode

from ladder_teach.classroom.assign.assignment import Assignment
from ladder_teach.classroom.assign.notebooks import build_notebook, labelled_cell
from ladder_teach.grading.credit import Credit
from ladder_teach.grading.handout import packed
from ladder_teach.grading.questions.parameters import as_python
from ladder_teach.grading.questions.question import Task

# An older release would show other questions than marking expects, so it must stop at once.
_CHECKS = """\
# Run this cell: it sets up the checks{files}. Changing it changes no mark.
from ladder_teach.grading import Handout  # If this line fails, upgrade ladder-teach.

{setup}

check = Handout({stored}).check"""
_GIVEN = "# Run this cell: it holds code that your answers may use.\n"
_PARTIAL = (
    "An answer that is partly right can earn part of its marks, as its question says. A blank "
    "answer earns nothing. Nor does one that always returns the same thing, or a search that is "
    "right only where there is nothing to find."
)
_UNSOLVED = "# The TOML file gives no solution to this question.\n"


def student_notebook(assignment: Assignment, solved_for: str | None = None) -> NotebookNode:
    """Return the handout, or with `solved_for` the answer key for that id."""
    tasks = {
        task.name: task if solved_for else task._replace(question=task.question.as_marked_work())
        for task in assignment.tasks
    }
    notebook = build_notebook(assignment.title, list(tasks.values()), solved_for=solved_for)
    own = assignment.stored(assignment.tasks) | packed(assignment.files)
    for cell in notebook.cells:
        role, name = label(cell)
        if role == "intro" and any(Credit.of(task).statement() for task in tasks.values()):
            cell.source += f"\n\n{_PARTIAL}"
        elif role == "setup":
            # If students are to write hamming, the library's must not stand in for it.
            setup = cell.source.replace(", hamming", "") if "hamming" in tasks else cell.source
            files = f", and writes {', '.join(assignment.files)}" if assignment.files else ""
            cell.source = _CHECKS.format(files=files, setup=setup, stored=as_python(own))
            cell.metadata["jupyter"] = {"source_hidden": True}  # Only its first line shows.
        elif role == "answer" and solved_for and not tasks[name].question.solution(solved_for):
            cell.source = _UNSOLVED + cell.source if cell.cell_type == "code" else _UNSOLVED[2:]
        elif role == "prompt":
            cell.source = "\n\n".join([cell.source, *_notes(tasks[name])]).strip()
    if given := assignment.code.given.strip():
        after_setup = [label(cell)[0] for cell in notebook.cells].index("setup") + 1
        notebook.cells.insert(after_setup, labelled_cell("given", _GIVEN + given))
    return notebook


def _notes(task: Task) -> list[str]:
    if task.question.form_only:
        return ["The check confirms only the form of your answer, and not whether it is right."]
    hides = any(case.get("hidden") for case in task.question.table.get("cases", ()))
    hidden = ["Marking also tries cases that the check does not."] if hides else []
    return [*hidden, Credit.of(task).statement()]


def label(cell: NotebookNode) -> tuple[str, str]:
    """Return a cell's role, and the name of its question or ""."""
    own = cell.metadata["ladder_teach"]
    return own["role"], own.get("question", "")
