"""The package as a whole: its imports, its wheel and its manual."""

import doctest
import os
import re
import shlex
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import ladder_teach
from ladder_teach.cli import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_importing_loads_no_jupyter_and_no_graphviz():
    parts = "puzzles", "grading", "cli.grade"
    code = "".join(f"import sys, ladder_teach.{part}; print(*sys.modules)\n" for part in parts)
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    puzzles, grading, marking = (set(line.split()) for line in printed.splitlines())
    assert not {"IPython", "ipywidgets", "anywidget", "graphviz", "pygraphviz"} & grading
    assert "jinja2" not in puzzles and "nbformat" not in marking


def test_the_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site), "PATH": ""}  # So there is no `dot`.
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert str(site) in python("-c", "import ladder_teach; print(ladder_teach.__file__)")
    python("-m", "ladder_teach", "lessons", "mine", "--no-open")
    python("-m", "ladder_teach", "export", "cold", "warm", "-o", "page.html")
    python("-m", "ladder_teach", "puzzle", "--steps", "3", "--clues", "-o", "sheet.html")
    handed_out = {path.name for path in (tmp_path / "mine").glob("*.ipynb")}
    assert handed_out == {path.name for path in (ROOT / "lessons").glob("*.ipynb")}
    assert "class Stepper" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_runs(page, tmp_path, monkeypatch, request):
    """Write each titled block to its file, run each command, and doctest each session."""
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    if "ladder-teach grade" in text:  # Such a page shows marks, and no feedback.
        request.getfixturevalue("no_mending")
    for info, block in re.findall(r"^```(.+?)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if title := re.search(r'title="(.+)"', info):
            Path(title[1]).write_text(block, encoding="utf-8")
        elif info == "pycon":
            session = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(session, clear_globs=False).failed
            names = session.globs
        elif info == "sh":
            for line in re.findall(r"^ladder-teach (.*)", block, re.MULTILINE):
                status = 1 if line.endswith("# exits with 1") else 0
                assert main(shlex.split(line, comments=True)) == status, line
    for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / link if link else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


def test_the_reference_names_everything_public():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert not [name for name in [*ladder_teach.__all__, *COMMANDS] if f"`{name}" not in reference]


def test_links_between_lessons_lead_somewhere():
    for lesson in (ROOT / "lessons").rglob("*.ipynb"):
        for link in re.findall(r"\]\(([\w./-]+\.ipynb)", lesson.read_text(encoding="utf-8")):
            assert (lesson.parent / link).exists(), (lesson.name, link)


def test_windows_on_arm_needs_no_pygraphviz():
    """It has no wheel there, so requiring it would break the install."""
    (need,) = [line for line in metadata.requires("ladder-teach") if line.startswith("pygraphviz")]
    assert not Requirement(need).marker.evaluate(
        {"sys_platform": "win32", "platform_machine": "ARM64"}
    )


def test_no_two_modules_share_a_name():
    """A command's module is named after the command."""
    modules = [path for path in (ROOT / "ladder_teach").rglob("*.py") if path.parent.name != "cli"]
    names = [path.stem for path in modules if path.stem != "__init__"]
    assert not {name for name in names if names.count(name) > 1}
