import hashlib
import json
import runpy
import shlex
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

collect_ignore = ["stored", "stored-0.2.0"]  # Some of their notebooks fail their checks on purpose.


@pytest.fixture(scope="session")
def stored(tmp_path_factory):
    """The files of release 0.1.0, with the notebooks of s001's classmates put back."""
    here = Path(__file__).parent
    folder = shutil.copytree(here / "stored", tmp_path_factory.mktemp("release") / "stored")
    for name, typed in tomllib.loads((here / "classmates.toml").read_text("utf-8")).items():
        path = folder / name
        notebook = json.loads((path.parent.with_name("s001") / path.name).read_bytes())
        for cell in notebook["cells"]:
            label = cell["metadata"].get("ladder_teach", {})
            if (
                label.get("role") in ("id", "answer")
                and (key := label.get("question", "id")) in typed
            ):
                cell["source"] = typed[key].splitlines(keepends=True)
        data = (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
        assert hashlib.sha256(data).hexdigest()[:16] == typed["sha256"], name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
    return folder


@pytest.fixture
def stored_copy(stored, tmp_path, monkeypatch):
    """Work in a copy of the stored files, so that no test can change them."""
    shutil.copytree(stored, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command(monkeypatch):
    """Run `python -m ladder_teach` in this process, which is quicker, and return its status."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["ladder-teach", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            runpy.run_module("ladder_teach", run_name="__main__")
        return stop.value.code

    return run
