import os
import shutil
from functools import cache
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ladder_teach.cli import main
from ladder_teach.course.site import build
from ladder_teach.support.bundled import bundled_folder
from site_driver import serve

KEPT = ("00-start.ipynb", "03-the-stack.ipynb", "exercises/03-exercises.ipynb")
OWN = [
    new_markdown_cell("# Our own week\n\nIt costs $b^d$."),
    new_code_cell("from ladder_teach import *\nwords = load_words('ours.txt')\nprint(len(words))"),
    new_code_cell("%pip install ladder-teach", metadata={"tags": ["jupyter-only"]}),
    new_code_cell("play('cat', 'dog', words)"),
    new_code_cell("draw_ladders('cat', 'dog', words)"),
]
LAB = """format = 2
title = "Our lab"
seed = "heron-gravel-7351"
files = ["sizes.py", "data/ours.txt"]
[[questions]]
name = "breadth_first"
[[questions]]
name = "queue_after"
[[questions]]
name = "word_count"
text = "How many words has data/ours.txt?"
parameters = ["extra"]
cases = [{ args = [0], returns = 4 }, { args = [5], returns = 9, hidden = true }]
solution = "def word_count(extra):\\n    return 4 + extra  # Never published."
"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """An instructor's course and handout, served from a subfolder."""
    root, course = tmp_path_factory.mktemp("www"), tmp_path_factory.mktemp("course")
    for folder in ("exercises", "data"):
        (course / folder).mkdir()
    for name in (*KEPT, "exercises/02-exercises.ipynb"):
        shutil.copy(bundled_folder("lessons") / name, course / name)
    nbformat.write(new_notebook(cells=OWN), course / "week.ipynb")
    words, sizes = "cat\ncot\ndot\ndog\n", "def size(name):\n    return len([*open(name)])\n"
    files = {"ours.txt": words, "data/ours.txt": words, "sizes.py": sizes, "lab.toml": LAB}
    for name, text in files.items():
        (course / name).write_text(text, encoding="utf-8")
    assets = cache(build.site_assets)  # They are the same in each later build.
    with serve(root) as server, pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "site_assets", lambda: (dict(assets()[0]), assets()[1]))
        server.folder, server.home = root / "my course/2", f"{server.url}/my%20course/2/"
        server.lab = course / "lab.toml"
        command = ["site", "-o", server.folder, "--from", course, "--handout", server.lab]
        assert main(list(map(str, command))) == 0
        yield server
    assert not server.refused


@pytest.fixture(scope="session")
def firefox(browser, tmp_path_factory):
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Firefox found on PATH")
    folder, launch = tmp_path_factory.mktemp("downloads"), browser.playwright.firefox.launch
    with launch(channel="moz-firefox", executable_path=path, downloads_path=folder) as running:
        running.downloads = folder
        yield running


@pytest.fixture(scope="module", params=["browser", "firefox"], ids=["chromium", "firefox"])
def each_browser(request):
    return request.getfixturevalue(request.param)


def pytest_collection_modifyitems(config, items):
    """Without WHOLE_SITE, each test runs once: the smoke test in Firefox, the rest in Chromium."""
    here = [item for item in items if item.path.parent == Path(__file__).parent]
    for item in [] if os.environ.get("WHOLE_SITE") else here:
        if ("[chromium" if item.get_closest_marker("smoke") else "[firefox") in item.name:
            item.add_marker(pytest.mark.skip(reason="set WHOLE_SITE=1 to run"))


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "smoke: the one test that runs in Firefox without WHOLE_SITE"
    )
