"""The shipped exercise notebooks."""

import ast
import json
import re
from pathlib import Path

import nbformat
import pytest

import ladder_teach
from ladder_teach import show_code
from ladder_teach.classroom.assign.exercises import exercise_notebook, shipped_notebooks
from ladder_teach.classroom.assign.notebooks import build_notebook
from ladder_teach.cli import main
from ladder_teach.grading.questions.bank import EXERCISES, QUESTIONS
from ladder_teach.support.bundled import bundled_folder
from soundness.measure import FUNCTION_QUESTIONS, flaw_on_fixed_cases

LESSONS = bundled_folder("lessons")
DEFINITIONS = (ast.FunctionDef, ast.Import, ast.ImportFrom)
FOLDER = LESSONS / "exercises"


def test_the_shipped_notebooks_match_the_bank():
    built = dict(shipped_notebooks())
    assert sorted(path.name for path in FOLDER.glob("*.ipynb")) == sorted(built)
    for name, notebook in built.items():
        shipped = nbformat.read(FOLDER / name, as_version=4)
        nbformat.validate(shipped)
        assert shipped == notebook, "run lessons/exercises/rebuild.py"


@pytest.mark.parametrize("stem", EXERCISES)
def test_only_answer_cells_define_answers_and_none_is_given_away(stem):
    namespace = {}
    for cell in exercise_notebook(stem).cells:
        role = cell.metadata.ladder_teach.role
        if role in ("id", "setup", "show"):
            exec(cell.source, namespace)
            assert not set(namespace) & set(QUESTIONS)
        elif role == "answer":
            assert len(cell.source.splitlines()) <= 2


def test_an_assignment_links_to_no_lesson():
    assert ".ipynb" not in str(build_notebook("Lab", EXERCISES["02-the-queue"].tasks))


def printed_functions(capsys):
    """Yield each function that a lesson defines or shows, after all of that lesson's code."""
    for lesson in sorted(LESSONS.glob("[0-9]*.ipynb")):
        cells = json.loads(lesson.read_bytes())["cells"]
        code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
        for names in re.findall(r"show_code\((.*?)\)", code):
            show_code(*(getattr(ladder_teach, name.strip()) for name in names.split(",")))
            code += "\n" + capsys.readouterr().out
        kept = [node for node in ast.parse(code).body if type(node) in DEFINITIONS]
        source = "\n".join(map(ast.unparse, kept))
        yield from ((node, source) for node in kept if isinstance(node, ast.FunctionDef))


def test_a_question_is_pasteable_just_when_some_lesson_prints_its_answer(capsys):
    pasted = set()
    for function, source in printed_functions(capsys):
        for name in FUNCTION_QUESTIONS:
            given = len(QUESTIONS[name].contract.parameters.split())
            takes = len(function.args.args)
            if name not in pasted and takes - len(function.args.defaults) <= given <= takes:
                answer = f"{source}\n{name} = {function.name}"
                pasted |= set() if flaw_on_fixed_cases(name, answer) else {name}
    assert pasted == {name for name in QUESTIONS if QUESTIONS[name].pasteable}
    for exercise in EXERCISES.values():
        assert any(not task.question.pasteable for task in exercise.tasks), exercise.title


def test_an_exercise_imports_nothing_before_a_lesson_has_used_it():
    taught = ""
    for lesson in sorted(LESSONS.glob("[0-9]*.ipynb")):
        taught += lesson.read_text(encoding="utf-8")
        for line in EXERCISES[lesson.stem].imports if lesson.stem in EXERCISES else ():
            assert all(name in taught for name in line.partition(" import ")[2].split(", ")), line
    assert "CUTOFF" not in str(exercise_notebook("05c-recursion"))


def test_each_exercise_leads_back_to_its_lesson_and_on_to_the_next():
    lessons = sorted(path.name for path in LESSONS.glob("[0-9]*.ipynb"))
    assert [f"{stem}.ipynb" for stem in EXERCISES] == lessons[1:]
    for number, (stem, exercise) in enumerate(EXERCISES.items(), 1):
        links = re.findall(r"\]\(\.\./(.+?)\)", exercise_notebook(stem).cells[-1].source)
        assert links == lessons[number : number + 2]
        assert exercise.file_stem != stem


def test_lesson_5s_exercise_needs_a_visited_set():
    """This answer gives the right results, but by trying every path."""
    every_path = (
        "def paths(path, neighbors):\n"
        "    yield path\n"
        "    for word in neighbors(path[0]):\n"
        "        if word not in path:\n"
        "            yield from paths([word] + path, neighbors)\n"
        "def ring_sizes(start, neighbors):\n"
        "    longest_first = sorted(paths([start], neighbors), key=len, reverse=True)\n"
        "    rings = list({path[0]: len(path) for path in longest_first}.values())\n"
        "    return [rings.count(n + 1) for n in range(max(rings))]\n"
    )
    assert flaw_on_fixed_cases("ring_sizes", every_path) == "asks-again"
    cached = "from functools import cache\n" + every_path.replace(
        "], neighbors),", "], cache(neighbors)),"
    )
    assert flaw_on_fixed_cases("ring_sizes", cached) == "slow"


def test_the_manual_and_the_list_say_which_questions_are_paste_proof(capsys):
    assert main(["assign", "--list"]) == 0
    listed = {
        row[0]: row[1:4] for row in map(str.split, capsys.readouterr().out.splitlines()) if row
    }
    manual = (Path(__file__).parents[3] / "docs/exercises.md").read_text(encoding="utf-8")
    for name, question in QUESTIONS.items():
        facts = [question.kind, str(question.points), "no" if question.pasteable else "yes"]
        assert listed[name] == facts
        (row,) = re.findall(rf"^\| `{name}\b.*", manual, re.MULTILINE)
        assert row.split(" | ")[1:4] == facts, name


def test_exercises_import_only_documented_names():
    root = Path(__file__).parents[3]
    reference = (root / "docs" / "reference.md").read_text(encoding="utf-8")
    text = "".join(file.read_text("utf-8") for file in root.glob("lessons/exercises/*.ipynb"))
    imports = set(re.findall(r"from (ladder_teach\S*) import ([\w, ]+)", text))
    assert {module for module, _ in imports} == {"ladder_teach", "ladder_teach.grading"}
    for name in {name for _, names in imports for name in names.split(", ")}:
        assert re.search(rf"`{name}\b", reference), name
