import gc
import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

from lab import chromium, find_chromium, jupyter_lab
from ladder_teach.classroom.marks import marking

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# These take longest, so they start first, and neither worker is left to finish alone.
SLOWEST = ["test_site", "test_in_jupyter", "test_every_screen", "test_messy_work", "test_project"]
RESULTS = {}


def pytest_collection_modifyitems(items):
    places = {name: place for place, name in enumerate(SLOWEST)}
    items.sort(key=lambda item: places.get(item.path.stem, len(places)))


def pytest_collection_finish():
    gc.freeze()  # Or every full collection would walk all the tests and all that they import.


@pytest.fixture(scope="session", autouse=True)
def no_slow_imports():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).with_name("slow_imports")), os.pathsep)
        yield


@pytest.fixture
def no_mending(monkeypatch):
    """Skip the search for lines to change, which is most of a failed check's time and no mark's."""
    monkeypatch.setattr("ladder_teach.grading.feedback.explain.find_mends", lambda *_: [])


@pytest.fixture
def marked_once(monkeypatch):
    """Submissions really run, but only for the first test that hands them in."""
    run_all = marking.run_all

    def run_once(works, total, limits, jobs):
        works = dict(works)
        new = {key: work for key, work in works.items() if key not in RESULTS}
        RESULTS.update(run_all(new.items(), len(new), limits, 1))
        return ((key, RESULTS[key]) for key in works)

    monkeypatch.setattr(marking, "run_all", run_once)


@pytest.fixture(scope="session")
def shared():
    """Outside word lists and known answers, kept beside the clone."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside word lists are not beside this clone")
    return folder


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        reason = "no Chromium found: put it on PATH, or name it in the CHROMIUM variable"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    # A test's page is gone before optimising its JavaScript could repay the work.
    with chromium("--js-flags=--max-opt=1") as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with jupyter_lab(browser, tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="session")
def worked_examples():
    """The course notes' words, and their queue and stack before each removal."""
    return json.loads(Path(__file__).with_name("notes.json").read_text(encoding="utf-8"))
