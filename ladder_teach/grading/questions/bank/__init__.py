"""The bank of questions. Each TOML file here declares one exercise and all its questions.

A question's `contract.rules` names a class, and its `draw` a function, so that nothing else need
list them. After a change, run lessons/exercises/rebuild.py.
"""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from ladder_teach.errors import BadInput
from ladder_teach.grading.questions import kinds
from ladder_teach.grading.questions.computed_contracts import Computed
from ladder_teach.grading.questions.question import Question, Task
from ladder_teach.grading.questions.terms import Terms
from ladder_teach.trace.notation import written

_KINDS: dict[str, type[Question]] = {
    "write": kinds.FunctionQuestion,
    "repair": kinds.RepairQuestion,
    "trace": kinds.PaperQuestion,
    "construct": kinds.PaperQuestion,
}


class Exercise(NamedTuple):
    """A shipped exercise notebook."""

    title: str
    file_stem: str  # Not the lesson's, or the two would open as tabs with one name.
    tasks: tuple[Task, ...]
    imports: tuple[str, ...]


def find_question(name: str | Question) -> Question:
    """Return a question that is given by its name in the bank, or as itself."""
    if isinstance(name, Question):
        return name
    if not isinstance(name, str):
        raise BadInput('Name the question first, in quotes: check("neighbors", neighbors).')
    if name not in QUESTIONS:
        close = get_close_matches(name, QUESTIONS, n=1)
        advice = f'Did you mean "{close[0]}"?' if close else f"Choose from {', '.join(QUESTIONS)}."
        raise BadInput(f"There is no question called {written(name[:60])}. {advice}")
    return QUESTIONS[name]


def _read_exercise(path: Path) -> Exercise:
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    questions = [_read_question(name, entry) for name, entry in table["question"].items()]
    return Exercise(
        table["title"],
        f"{path.stem.partition('-')[0]}-exercises",
        tuple(Task(question, question.points) for question in questions),
        tuple(table.get("imports", ())),
    )


def _read_question(name: str, entry: dict[str, Any]) -> Question:
    if "contract" in entry:
        settings = entry.pop("contract")
        rules = kinds.attribute(settings.pop("rules", "computed_contracts.Computed"))
        if issubclass(rules, Computed):
            settings["code"] = entry["code"]
        entry["terms"] = Terms.of(rules(**settings))
    if "slips" in entry:
        entry["slips"] = tuple(map(tuple, entry["slips"]))
    entry["hints"] = tuple(entry.get("hints", ()))
    return _KINDS[entry["kind"]](name=name, **entry)


_FILES = sorted(Path(__file__).parent.glob("*.toml"))
EXERCISES = {path.stem: _read_exercise(path) for path in _FILES}
QUESTIONS = {task.name: task.question for each in EXERCISES.values() for task in each.tasks}
