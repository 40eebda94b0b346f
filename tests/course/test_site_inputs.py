"""What `ladder-teach site` takes in, what it refuses, and what it does to its folder."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ladder_teach.cli import main
from ladder_teach.course.editions import notebook_names
from ladder_teach.course.site import build, downloads, pages
from ladder_teach.course.site.build import build_site, read_handouts
from ladder_teach.course.site.outline import outline
from ladder_teach.course.site.sources import read_source
from ladder_teach.errors import BadInput
from ladder_teach.support.bundled import bundled_folder
from site_driver import serve

SEED = "heron-gravel-7351"
LAB = f"""format = 2\ntitle = "Lab 2"\nseed = "{SEED}"
[[questions]]\nname = "breadth_first"\n[[questions]]\nname = "queue_after"\n"""


@pytest.fixture
def lab(tmp_path):
    (tmp_path / "lab.toml").write_text(LAB, encoding="utf-8")
    return tmp_path / "lab.toml"


@pytest.fixture
def assigned(lab, tmp_path):
    assert main(["assign", str(lab), "--nbgrader", "-o", str(tmp_path)]) == 0
    return tmp_path / "lab.ipynb"


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A folder of one notebook. The parts that every site has are left out, for speed."""
    monkeypatch.setattr(build, "site_assets", lambda: ({}, "1"))
    monkeypatch.setattr(pages.Pages, "_race", lambda self: {"ladder": [], "recording": ""})
    (folder := tmp_path / "mine").mkdir()
    nbformat.write(new_notebook(cells=[new_markdown_cell("# <Week> 1")]), folder / "1.ipynb")
    return folder


def outline_of(folder):
    return outline({name: read_source(name, folder / name) for name in notebook_names(folder)})


def test_lessons_keep_their_exercises_when_dropped_and_reordered(tmp_path):
    shutil.copytree(bundled_folder("lessons"), tmp_path, dirs_exist_ok=True)
    ours = outline_of(tmp_path)
    listed = [source.name for entry in ours for source in (entry.source, entry.exercises) if source]
    assert sorted(listed) == notebook_names(tmp_path)
    assert all(e.exercises.name[10:12] == e.source.name[:2] for e in ours if e.exercises)
    assert not any(entry.source.questions for entry in ours)
    assert all(entry.question for entry in ours[1:])
    (tmp_path / "01-ladders-and-neighbours.ipynb").unlink()
    (tmp_path / "02-the-queue.ipynb").rename(tmp_path / "03b-queue.ipynb")
    shutil.copy(tmp_path / "demo.ipynb", tmp_path / "week.ipynb")
    _, *entries = outline_of(tmp_path)
    assert [entry.source.name for entry in entries if entry.group == "More"][0] == "week.ipynb"
    assert [entry.source.name[:3] for entry in entries[:4]] == ["01b", "03-", "03b", "04-"]
    assert entries[2].exercises.name == "exercises/02-exercises.ipynb"


def test_an_assignment_and_its_notebook_give_the_same_handout(lab, assigned):
    notebook = nbformat.read(assigned, as_version=4)
    notebook.cells[1].outputs = [new_output("stream", text="a solution")]
    nbformat.write(notebook, assigned)
    made, given = (read_handouts([file])[0].notebook for file in (lab, assigned))
    assert made == given and SEED not in json.dumps(made)
    with pytest.raises(BadInput, match="Two handouts"):
        read_handouts([lab, assigned])


@pytest.mark.parametrize(
    ("cell_id", "source", "cause"),
    [
        ("answer-breadth_first", "def breadth_first(a, b, c):\n    return [a]", "an answer"),
        ("answer-queue_after", "queue_after = [['cat']]", "an answer"),
        ("id", 'STUDENT_ID = "s001"', "id"),
        (None, "def breadth_first(a, b, c):\n    return [a]", "an answer"),
        (None, f'seed = "{SEED}"', "seed"),
    ],
)
def test_a_notebook_with_a_secret_is_refused(cell_id, source, cause, assigned, course):
    notebook = nbformat.read(assigned, as_version=4)
    notebook.cells.append(new_code_cell())
    next((c for c in notebook.cells if c.id == cell_id), notebook.cells[-1]).source = source
    nbformat.write(notebook, file := course / "lab.ipynb")
    for attempt in (lambda: read_handouts([file]), lambda: build_site(course / "x", course=course)):
        with pytest.raises(BadInput, match=f"cannot be made public.*{cause}"):
            attempt()


def test_the_instructors_other_files_are_refused(assigned, tmp_path):
    with pytest.raises(BadInput, match="cannot be made public"):
        read_handouts([tmp_path / "source/lab/lab.ipynb"])
    whole = assigned.read_bytes()
    for content, cause in {
        b"PK\3\4\xff": "line 1",
        b"[]": "missing",
        b'{"metadata": {}, "cells": []}': "",
        whole.replace(b'"nbformat": 4', b'"nbformat": 4.0'): "wrong",
        whole.replace(b'"code"', b'"Code"'): "cell 2",
    }.items():
        assigned.write_bytes(content)
        with pytest.raises(BadInput, match=f"is no notebook.*{cause}"):
            read_handouts([assigned])


def test_only_the_files_that_a_lesson_reads_are_published(course, lab, tmp_path):
    for name in ("read.txt", "a b.pdf", "unread.txt", ".env", "lab.toml"):
        (course / name).write_text(LAB if name == "lab.toml" else "cat", encoding="utf-8")
    cells = [new_code_cell("open('read.txt'), open('.env'); 1 / 0")]
    cells.append(new_code_cell("import math\nimport nbformat"))
    cells.append(new_markdown_cell("[Slides](a%20b.pdf) ![A map](lost.png)"))
    nbformat.write(new_notebook(cells=cells), course / "2.ipynb")
    notes = " ".join(build_site(tmp_path / "site", course=course))
    assert "Published read.txt" in notes and "ZeroDivisionError" in notes
    assert "Cell 2 of 2.ipynb imports nbformat, which the browser" in notes
    published = {path.name for path in (tmp_path / "site/course").iterdir()}
    assert "a b.pdf" in published and "needs lost.png" in notes
    assert not published & {"unread.txt", ".env", "lab.toml"}
    nbformat.write(new_notebook(cells=[new_code_cell("open('lab.toml')")]), course / "2.ipynb")
    with pytest.raises(BadInput, match="lab.toml.*seed"):
        build_site(tmp_path / "site", course=course)


def test_a_rebuild_removes_only_its_own_unchanged_files(course, lab, tmp_path):
    build_site(site := tmp_path / "site", [lab], "<Search> & co", course)
    page = (site / "index.html").read_text(encoding="utf-8")
    assert "Lab 2" in page and "<h1>&lt;Search&gt; &amp; co" in page
    assert all((site / path).is_file() for path in re.findall(r'href="(course/[^"]+)', page))
    mine = [site / "CNAME", site / "course/handouts/mine.pdf", site / "course/handouts/lab.html"]
    for path in mine:
        path.write_text("mine", encoding="utf-8")
    assert "lab.html is no longer part" in build_site(site, course=course)[0]
    assert [path.read_text(encoding="utf-8") for path in mine] == ["mine"] * 3
    assert not (site / "course/handouts/lab.ipynb").exists()
    (site / "index.html").write_text("mine", encoding="utf-8")
    before = {path: path.is_file() and path.read_bytes() for path in site.rglob("*")}
    with pytest.raises(BadInput, match="index.html exists"):
        build_site(site, title="Another", course=course)
    assert before == {path: path.is_file() and path.read_bytes() for path in site.rglob("*")}
    (site / "ladder-teach-site.json").touch()
    with pytest.raises(BadInput, match="from ladder-teach 0.2.*new folder"):
        build_site(site, course=course)


def test_a_download_comes_from_the_mirror_is_checked_and_is_cached(tmp_path, monkeypatch):
    package = downloads.packages()["crelt"]
    genuine = downloads.fetch("crelt", package)
    (archive := tmp_path / f"crelt/-/crelt-{package.version}.tgz").parent.mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(downloads.CACHE_VARIABLE, str(tmp_path / "cache"))
    for name in ("NPM_CONFIG_REGISTRY", "npm_config_registry"):
        monkeypatch.delenv(name, raising=False)
    with serve(tmp_path) as mirror:
        Path(".npmrc").write_text(f"registry = {mirror.url}/\r\n", encoding="utf-8-sig")
        with pytest.raises(BadInput, match=f"Could not download {mirror.url}.*save that file"):
            downloads.fetch("crelt", package)
        archive.write_bytes(genuine + b" ")
        with pytest.raises(BadInput, match="not the file"):
            downloads.fetch("crelt", package)
        archive.write_bytes(genuine)
        assert downloads.fetch("crelt", package) == downloads.fetch("crelt", package) == genuine
        assert len(mirror.sent) == 2
