"""`ladder-teach assign`, and its files in the tools that they are for."""

import ast
import sys

import nbformat
import pytest
from sample_class import TOML, as_bytes, cell_for, run, solved

from ladder_teach import BadInput
from ladder_teach.classroom.assign.assignment import Assignment
from ladder_teach.classroom.assign.assignment_file import read_assignment
from ladder_teach.classroom.platforms.nbgrader_source import source_notebook
from ladder_teach.cli import main
from ladder_teach.grading.questions.bank import QUESTIONS
from ladder_teach.grading.questions.question import Task


@pytest.fixture
def built(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lab.toml").write_text(TOML, encoding="utf-8")
    assert main(["assign", "lab.toml", "--nbgrader", "--gradescope"]) == 0
    return tmp_path


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "week.toml").write_bytes(text.encode(encoding))
    return read_assignment(tmp_path / "week.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_defaults(tmp_path, encoding):
    text = (
        "format = 2\r\nseed = 7\rstrict = true\r\n"
        'questions = ["neighbors", {name="depth_first", strict=false}]'
    )
    names = {"neighbors": True, "depth_first": False}
    tasks = tuple(
        Task(QUESTIONS[name], QUESTIONS[name].points, strict) for name, strict in names.items()
    )
    assert read(tmp_path, text, encoding) == Assignment("week", tasks, "7")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 3\nnovelty = 1", "Upgrade"),
        ("seed =", "# seed =", "needs a secret seed"),
        ("title", "titel", "Did you mean title"),
        ('"Lab 2"', "Lab 2", "line 2"),
        ("title =", "title\xa0=", "special space"),
        ("format", "```toml\nformat", "Remove the lines"),
        ('"neighbors"', '"neighbours"', "neighbors"),
        ('"neighbors"', '"queue_after"', "listed twice"),
        ("points = 2", "points = -2", "from 0"),
        ("points = 2", "points = nan", "from 0"),
        ("points = 2", "points = true", "from 0"),
        ("points = 2", 'strict = "no"', "true or false"),
        ("points = 2", "seed = 2", "Move seed above"),
    ],
)
def test_faults_are_named(tmp_path, old, new, message):
    with pytest.raises(BadInput, match=message):
        read(tmp_path, TOML.replace(old, new))


def test_the_student_copy_holds_no_secret_and_no_solution(built):
    notebook = nbformat.read(built / "lab.ipynb", 4)
    nbformat.validate(notebook)
    assignment = read_assignment(built / "lab.toml")
    for task in assignment.tasks:
        assert cell_for(notebook, "answer", task.name).source == QUESTIONS[task.name].starter()
    for name in ("lab.ipynb", "source/lab/lab.ipynb"):
        text = (built / name).read_text(encoding="utf-8")
        assert assignment.seed not in text and assignment.case_seed("marking") not in text


def test_edited_files_are_not_replaced_unasked(built, capsys):
    again, source = ["assign", "lab.toml", "--nbgrader"], built / "source/lab/lab.ipynb"
    assert main(again) == 0
    source.write_bytes(b"my own questions")
    assert main(again) == 2 and "--force" in capsys.readouterr().err
    assert source.read_bytes() == b"my own questions"
    assert main([*again, "--force"]) == 0 and source.read_bytes().startswith(b"{")


def test_nbval_passes_only_a_solved_notebook(built):
    (built / "solved.ipynb").write_bytes(as_bytes(solved()))
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "-rA"]
    lines = run(*command, "lab.ipynb", "solved.ipynb", expect=1).splitlines()
    failed = [line for line in lines if line.startswith("FAILED")]
    assert len(failed) >= 3 and all("lab.ipynb" in line for line in failed)
    assert any(line.startswith("PASSED solved.ipynb") for line in lines)


@pytest.mark.parametrize("name", QUESTIONS)
def test_nbgraders_source_holds_each_solution_whole(name):
    notebook = source_notebook(Assignment("All", (Task(QUESTIONS[name], 1),)))
    namespace, solved = {}, {}
    for role, question in (("id", None), ("answer", name)):
        exec(cell_for(notebook, role, question).source, namespace)
    exec(QUESTIONS[name].solution(namespace["STUDENT_ID"]), solved)
    if callable(solved[name]):
        source = cell_for(notebook, "answer", name).source
        assert last_definition(source) == last_definition(QUESTIONS[name].solution("instructor"))
    assert namespace.keys() >= solved.keys()
    assert callable(solved[name]) or namespace[name] == solved[name]


def last_definition(source):
    return ast.dump(ast.parse(source).body[-1])
