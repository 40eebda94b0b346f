"""Nothing that a person wrote or changed is replaced unasked."""

from pathlib import Path

import pytest

from ladder_teach import BadInput, breadth_first, draw_rings, load_words, record, step_through
from ladder_teach.cli import main
from ladder_teach.puzzles import make_puzzles, write_worksheet
from ladder_teach.support.files import write_file, write_files


def stepper():
    return step_through(record(breadth_first, "cat", "eat", load_words("notes").neighbors))


def command(*words):
    def run(path, force=False):
        if main([*words, "-o", path, *(["--force"] if force else [])]):
            raise BadInput("refused: --force")

    return run


WRITERS = {
    "stepper.html": lambda path, **options: stepper().save(path, **options),
    "rings.svg": lambda path, **options: draw_rings("cat", "notes").save(path, **options),
    "sheet.html": lambda path, **options: write_worksheet(make_puzzles(2, 1), path, **options),
    "puzzle.html": command("puzzle", "--steps", "2", "--count", "1"),
}
for kind in ("html", "svg", "png", "dot"):
    WRITERS[f"export.{kind}"] = command("export", "cat", "cab", "--words", "notes")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", WRITERS)
def test_only_our_own_unchanged_output_is_replaced(name):
    write, path = WRITERS[name], Path(name)
    path.write_text("mine")
    with pytest.raises(BadInput, match="--force"):
        write(name)
    assert path.read_text() == "mine"

    write(name, force=True)
    write(name)
    edited = path.read_bytes() + b"<!-- my note -->"
    path.write_bytes(edited)
    with pytest.raises(BadInput, match="--force"):
        write(name)
    assert path.read_bytes() == edited


def test_our_output_gives_way_to_other_output_and_a_refusal_names_the_cause(capsys):
    export = ["export", "cat", "cab", "--words", "notes", "-o"]
    assert main([*export, "step.svg"]) == 0
    first = Path("step.svg").read_bytes()
    assert main([*export, "step.svg", "--step", "1"]) == 0
    assert Path("step.svg").read_bytes() != first
    assert main([*export, "step.svg/page.html"]) == 2 and "page.html" in capsys.readouterr().err
    Path("step.svg").write_text("mine")
    assert main([*export, "step.svg"]) == 2 and "--force" in capsys.readouterr().err


def test_one_refusal_writes_none_of_the_files():
    Path("b").write_text("mine")
    with pytest.raises(BadInput, match="b exists"):
        write_files({Path("a"): "new", Path("b"): "new"})
    assert not Path("a").exists()


def test_a_renamed_copy_of_our_output_is_the_users():
    write_file(Path("a"), "first")
    Path("a").rename("kept")
    with pytest.raises(BadInput):
        write_file(Path("kept"), "second")


def test_a_link_still_points_where_it_did():
    write_file(Path("real/a"), "first")
    Path("link").symlink_to("real/a")
    write_file(Path("link"), "second")
    assert (Path("link").is_symlink(), Path("real/a").read_text()) == (True, "second")


def test_a_run_that_is_killed_as_it_writes_still_knows_its_file(monkeypatch):
    def write_and_die(path, data):
        path.write_bytes(data)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("ladder_teach.support.files.write_whole", write_and_die)
        write_file(Path("page.html"), "first")
    write_file(Path("page.html"), "second")
    assert Path("page.html").read_text() == "second"


def test_each_file_and_record_is_read_once_and_each_folder_keeps_its_own(monkeypatch):
    write_file(Path("one/a"), "same")
    files = dict.fromkeys([Path("one/a"), Path("one/b"), Path("two/a")], "same")
    write_files(files)
    read, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path) or read_bytes(path))
    write_files(files)
    assert len(read) == len(set(read)) == 5
    write_file(Path("two/a"), "other")
