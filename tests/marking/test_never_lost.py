"""Over any sequence of runs, renames, late files, changes and kills, no decision is lost or moved.

The independent answer is a plain dictionary, from each file that was handed in to its marks.
"""

import random
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from ladder_teach.classroom.marks.store import Store
from ladder_teach.cli import main
from ladder_teach.support import files
from marked_class import PEOPLE, RIGHT, TOML, WRONG, canvas_export, rows, the_class, write

NAMES = ["ann", "bo", "cy", "Nguyễn Thùy", "Nguyễn Thúy", "my_tran", "am_tran", "lab"]
WRITES = [(Store, "add"), (Store, "record"), (Store, "save_settings"), (files, "write_whole")]


class Killed(BaseException):
    pass


@contextmanager
def killed_at(moment):
    """Stop dead at this write to the store or to a file."""
    writes = iter(range(1000))

    def fatal(function):
        def call(*given):
            if next(writes) == moment:
                raise Killed
            return function(*given)

        return call

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        for owner, name in WRITES:
            patch.setattr(owner, name, fatal(getattr(owner, name)))
        yield


def as_it_stands():
    """Return each file's place, code, typed mark and comment, and the student it was given to."""
    with the_class() as marks:
        return {
            mark.label: (
                mark.submission.location,
                marks.store.contents(mark.id).notebook.cells,
                mark.said("mark", "why"),
                mark.comment("why"),
                mark.owner.name if mark.said("owner") else "",
            )
            for mark in marks.marks.values()
        }


def disturb_the_files(rng):
    there, name = sorted(Path().glob("*/*.py")), f"{rng.choice(NAMES)}.py"
    place = Path(rng.choice(["class", "class", "late"]), name)
    if there and rng.random() < 0.4:
        place.parent.mkdir(exist_ok=True)
        rng.choice(there).replace(place)
    else:
        if there and rng.random() < 0.2:
            shutil.rmtree(there[0].parent)
        write({place: rng.choice([RIGHT, WRONG])})
    if rng.random() < 0.2:
        write({"marks/grades.csv": "student,total\nann,99"})
    return str(place.parent)


@pytest.mark.parametrize("seed", range(6))
def test_no_decision_is_lost_or_moved(seed):
    rng, gives_files = random.Random(seed), seed % 3 == 0
    write({"class/ann.py": RIGHT, "lab.toml": TOML, "export.csv": canvas_export()})
    command = ["grade", "-o", "marks", "--assignment", "lab.toml"]
    assert main([*command, "class"]) == 0
    expected = as_it_stands()
    for step in range(14):
        arguments, wanted = [disturb_the_files(rng)], dict(expected)
        if step == 7 and seed % 2:
            arguments += ["--gradebook", "export.csv"]
        if rng.random() < 0.2:
            write({"lab.toml": TOML.replace("points = 4", f"points = {rng.randint(3, 5)}")})
        lines = ["question,mark,note,file,student"]
        for label in rng.sample(sorted(expected), min(2, len(expected))):
            mark, note = rng.choice(["", "0", "1.5", "2"]), f"Step {step}"
            lines.append(f"why,{mark},{note},{label}")
            wanted[label] = (*expected[label][:2], mark, note, expected[label][4])
        chosen = rng.choice(sorted(expected))
        if gives_files:
            lines.append(f',,,{chosen},"{(student := rng.choice([*PEOPLE.values()]))}"')
            wanted[chosen] = (*wanted[chosen][:4], student)
        else:
            lines.append(f",,For {chosen} in step {step},{chosen}")
        write({"changes.csv": "\n".join(lines)})
        status = None
        with killed_at(rng.randrange(14) if rng.random() < 0.4 else None):
            status = main([*command, *arguments, "--changes", "changes.csv"])
        assert status in (0, None)

        now = as_it_stands()
        earlier = {label: now.get(label) for label in expected}
        assert earlier == wanted or (status is None and now == expected)  # All, or nothing.
        assert all(now[label][2:] == ("", "", "") for label in now.keys() - expected.keys())
        if status == 0:  # Every file that was given is in the class.
            sent = {entry[:2] for entry in now.values()}
            for path in Path(arguments[0]).resolve().glob("*.py"):
                code = (path.read_text(encoding="utf-8"),)
                assert (str(path), code) in sent
        expected = now
        with the_class() as marks:  # A note is shown only to the student whose file it was about.
            for student in marks.students:
                if note := student.said("note"):
                    assert any(note.startswith(f"For {m.label} in") for m in student.marks)
            if status == 0 and not gives_files:
                (mark,) = [mark for mark in marks.marks.values() if mark.label == chosen]
                assert mark.student.said("note") == f"For {chosen} in step {step}"
                assert {row["file"]: row["why"] for row in rows()} == {k: now[k][2] for k in now}
