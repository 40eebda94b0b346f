"""The Gradescope autograder, laid out as in Gradescope's container."""

import json
import os
import shutil
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from own_lab import ANSWERS, BACKWARDS, HELPERS, MORE, TOML, WHY, submission, write_lab
from platformdirs import user_cache_path
from sample_class import RIGHT, WRONG_END, as_bytes, cell_for, edited, run, solved
from sample_class import TOML as FORMAT_1

from ladder_teach.classroom.platforms.gradescope import write_results
from ladder_teach.cli import main
from ladder_teach.grading.feedback.mistakes import MISTAKES

needs_bash = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")


@pytest.fixture
def built(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lab.toml").write_text(FORMAT_1, encoding="utf-8")
    assert main(["assign", "lab.toml", "--gradescope"]) == 0
    return tmp_path


def gradescope_image(built, apt_has_python):
    """Unpack the zip where python3 is too old, and where apt-get is a stand-in."""
    with zipfile.ZipFile(built / "lab-gradescope.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(built / "root/source")
    tools = built / "bin"
    tools.mkdir()
    for name in ("bash", "ln"):
        (tools / name).symlink_to(shutil.which(name))
    install = f'[ "$3" = python3.11 ] && ln -s "{tools}/packaged" "{tools}/python3.11"'
    install = install if apt_has_python else "false"
    # A venv takes seconds to install pip, so it borrows this environment's if there is one.
    has_pip = Path(sysconfig.get_path("purelib"), "pip").is_dir()
    quick_venv = '[ "$2" = venv ] && set -- "$@" --without-pip' if has_pip else ""
    for name, body in (
        ("python3", "exit 1"),
        ("packaged", f'{quick_venv}\nexec "{sys.executable}" "$@"'),
        ("apt-get", f'[ "$1" = update ] || {{ {install}; }}'),
    ):
        (tools / name).write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
        (tools / name).chmod(0o755)
    return os.environ | {
        "PATH": str(tools),
        "AUTOGRADER_ROOT": str(built / "root"),
        "PIP_NO_INDEX": "1",  # The dependencies come from this environment instead.
        "PYTHONPATH": sysconfig.get_path("purelib"),
        "XDG_CACHE_HOME": str(user_cache_path()),  # So that the sandbox is not built again.
    }


@needs_bash
def test_gradescope_scripts(built):
    environment, root = gradescope_image(built, apt_has_python=True), built / "root"
    assert "ladder" not in (root / "source/requirements.txt").read_text(encoding="utf-8")
    run("bash", root / "source/setup.sh", env=environment)
    (root / "submission").mkdir()

    def results(submission):
        (root / "submission/mine.ipynb").write_bytes(as_bytes(submission))
        run("bash", root / "source/run_autograder", env=environment, cwd=root)
        return json.loads((root / "results/results.json").read_bytes())

    (root / "submission/own.txt").write_text("my words", encoding="utf-8")
    reads = [
        f"int(open({str(name)!r}).read())" for name in ("own.txt", root / "source/assignment.toml")
    ]
    *tests, note = results(edited(solved(), after=[RIGHT, WRONG_END, *reads]))["tests"]
    assert [(t["name"], t["score"], t["max_score"], t["visibility"]) for t in tests] == [
        ("neighbors", 2, 2, "after_published"),
        ("queue_after", 3, 3, "after_published"),
        ("breadth_first", 0, 5, "after_published"),
    ]
    assert MISTAKES["wrong-end"] in tests[2]["output"]
    own, instructors = note["output"].splitlines()
    assert "my words" in own and "FileNotFoundError" in instructors
    assert note["status"] == "failed"  # Or Gradescope would show 0 out of 0 as passed.
    empty = results(b"")
    assert (empty["score"], empty["output"]) == (0, "mine.ipynb was not marked: the file is empty.")


@needs_bash
def test_gradescope_setup_says_when_the_image_is_too_old(built):
    environment = gradescope_image(built, apt_has_python=False)
    assert "Choose Ubuntu" in run("bash", built / "root/source/setup.sh", env=environment, expect=1)


def on_gradescope(course, notebook):
    """Return the tests by name, and the whole of results.json."""
    with zipfile.ZipFile(course / "lab-gradescope.zip") as archive:
        archive.extractall(course / "root/source", ["assignment.toml", "code.json"])
    (course / "root/submission").mkdir(exist_ok=True)
    (course / "root/submission/lab.ipynb").write_bytes(as_bytes(notebook))
    write_results(course / "root")
    results = json.loads((course / "root/results/results.json").read_bytes())
    return {test["name"].split()[0]: test for test in results["tests"]}, results


def test_gradescope_gives_partial_credit_and_shows_written_answers(course, capsys, no_mending):
    assert main(["assign", "lab.toml", "--gradescope"]) == 0
    assert "give the autograder 14 points" in capsys.readouterr().out
    notebook = submission((course / "lab.ipynb").relative_to(course), word_ladder=BACKWARDS)
    setup = cell_for(notebook, "setup")  # Tampering here changes no mark.
    setup.source = setup.source.replace("start-first", "goal-first")
    tests, results = on_gradescope(course, notebook)
    assert (results["score"], tests["word_ladder"]["score"]) == (13.4, 5.4)
    assert "10% is taken off" in tests["word_ladder"]["output"]
    assert tests["why_shortest"]["output"] == WHY
    assert results["output"] == "Marked lab.ipynb. Id typed: s9."


def test_an_answer_that_needs_a_missing_package_gets_no_score(built):
    needy = "import absent\n" + RIGHT.replace("[[start]]", "absent.queue([start])")
    tests, results = on_gradescope(built, edited(solved(), breadth_first=needy))
    assert "score" not in tests["breadth_first"] and results["score"] == 5
    assert "breadth_first needs the module absent" in results["output"]


def test_gradescope_says_at_once_what_could_not_be_marked(course):
    write_lab(course, TOML + MORE, HELPERS.replace("word.upper()", "word.uper()"))
    assert main(["assign", "lab.toml", "--gradescope"]) == 0
    broken = ANSWERS["adjacent"].replace("):", ")")
    handout = (course / "lab.ipynb").relative_to(course)
    notebook = submission(handout, adjacent=broken, why_shortest="", is_complete="")
    cell_for(notebook, "answer", "word_ladder").cell_type = "markdown"
    cell_for(notebook, "id").source = 'STUDENT_ID = ""'
    tests, results = on_gradescope(course, notebook)
    assert "visibility" not in results and "score" not in tests["plan"]
    for phrase in (
        "word_ladder is in a markdown cell",
        "could not mark plan",
        "adjacent did not run",
        "syntax error",
        "id is missing",
        "No answer to is_complete",
        "No written answer to why_shortest",
    ):
        assert phrase in results["output"]
    assert results["extra_data"]["to_mark_by_hand"][0] == "plan"
