import json
import subprocess
import sys
from importlib.metadata import version

import pytest

from ladder_teach.cli import main


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("trace cat cabs", "same length"),
        ("trace cat cax --words notes", "cab"),
        ("trace cat cab --search dls", "--limit"),
        ("trace cat cab --budget 0", "above 0"),
        ("trace cat cab --words missing.txt", "missing.txt"),
        ("export cat cab -o page.pdf", ".html"),
        ("export cat cab --words notes --step 9 -o step.svg", "0 to 3"),
        ("export cat cab --search bfs --search dfs --search ids -o page.html", "twice"),
    ],
)
def test_bad_input_exits_with_2_and_advice(command, advice, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 2
    assert advice in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_trace_as_json(capsys, worked_examples):
    assert main(["trace", " CAT", "cab", "--words", "notes", "--json"]) == 0
    steps = json.loads(capsys.readouterr().out)["steps"]
    assert [step["frontier"] for step in steps] == worked_examples["bfs"]["frontiers"]


def test_a_stopped_trace_exits_with_1_and_explains(capsys):
    options = ["--search", "dfs", "--words", "notes", "--budget", "1e5", "--steps", "2"]
    assert main(["trace", "cat", "eat", *options]) == 1
    assert "more steps" in (printed := capsys.readouterr().out) and "stopped after" in printed


def test_the_version_is_the_installed_one(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"ladder-teach {version('ladder-teach')}\n"


def test_check_does_not_take_a_path_for_a_ladder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cat").mkdir()
    (tmp_path / "cat" / "cot").touch()
    for path in ("cat/cot", "missing.txt"):
        assert main(["check", path]) == 2 and "looks like a file" in capsys.readouterr().err
    assert main(["check", "cat", "cot", "."]) == main(["check", "cot/dot"]) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_failed_write_names_the_file_and_keeps_the_old_one(tmp_path):
    import resource

    page = tmp_path / "sheet.html"
    command = ["puzzle", "--steps", "2", "--count", "1", "-o", str(page)]
    assert main(command) == 0
    before = page.read_bytes()
    done = subprocess.run(
        [sys.executable, "-B", "-m", "ladder_teach", *command],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2 and f"{page}: File too large" in done.stderr
    assert page.read_bytes() == before and not list(tmp_path.glob("*.part"))
