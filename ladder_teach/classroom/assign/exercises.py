"""Build the exercise notebooks that are shipped beside the lessons."""

from collections.abc import Iterator

from nbformat import NotebookNode

from ladder_teach.classroom.assign.notebooks import build_notebook, labelled_cell
from ladder_teach.grading.questions.bank import EXERCISES

_TRY_IT = """ The check gives your function its `neighbors`. To call it yourself, run these lines \
in a new cell, and pass `five.neighbors`, with no brackets after it.

```python
from ladder_teach import load_words

five = load_words(["bat", "bot", "cat", "cog", "cot"])
```"""
_TOTAL = """\
# Run this cell to check every answer, and to see your total and what to hand in.
from ladder_teach.grading import check_all

check_all("{}", globals())"""


def shipped_notebooks() -> Iterator[tuple[str, NotebookNode]]:
    """Yield the name and the contents of each file in lessons/exercises."""
    for stem, exercise in EXERCISES.items():
        yield f"{exercise.file_stem}.ipynb", exercise_notebook(stem)


def exercise_notebook(stem: str, *, solved_for: str | None = None) -> NotebookNode:
    """Return the exercise for a lesson, such as "02-the-queue"."""
    exercise = EXERCISES[stem]
    notebook = build_notebook(
        exercise.title, exercise.tasks, solved_for=solved_for, setup=_setup(stem)
    )
    following = min((lesson for lesson in EXERCISES if lesson > stem), default="")
    notebook.cells[0].source += f"\n\nThese questions practise {_link(stem)}."
    if any(", neighbors" in task.question.starter() for task in exercise.tasks):
        notebook.cells[0].source += _TRY_IT
    onward = f"**Back:** {_link(stem)}." + (f" **Next:** {_link(following)}." if following else "")
    total = labelled_cell("total", _TOTAL.format(exercise.file_stem))
    total.metadata["tags"] = ["jupyter-only"]  # The website keeps its own total.
    notebook.cells += [total, labelled_cell("links", onward)]
    return notebook


def _setup(stem: str) -> str:
    """Import only what the lessons so far have taught, and these questions may need."""
    exercise = EXERCISES[stem]
    drawn = any(task.question.drawn for task in exercise.tasks)
    checks = "from ladder_teach.grading import check" + (", show_question" if drawn else "")
    ours = [line for line in exercise.imports if "ladder_teach" in line]
    pythons = [line for line in exercise.imports if line not in ours]
    return "\n".join([*pythons, "", *ours, checks]).strip()


def _link(stem: str) -> str:
    return f"[lesson {stem.partition('-')[0].lstrip('0')}](../{stem}.ipynb)"
