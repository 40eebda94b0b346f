"""An output folder of either release opens with all that was typed, read by a run or not."""

import csv
import shutil
from pathlib import Path

import pytest

from stored_notebooks import read_grades

pytestmark = pytest.mark.usefixtures("no_mending", "marked_once")

HERE = Path(__file__).parent
GRADE = "grade -o marks --assignment lab.toml"


def rows(path="marks/grades.csv"):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(sheet, delimiter=",", encoding="utf-8"):
    with Path("marks/grades.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(sheet[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(sheet)


@pytest.fixture
def second_release(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "stored-0.2.0", tmp_path / "copy"))


def test_0_2_0_gives_what_its_own_next_run_gave(command, second_release):
    """The sheet was last sorted, and saved by a spreadsheet that writes 2,5."""
    sheet = rows()
    sheet[0]["feedback"] = "A comment in the wrong column"
    save([row | {"adjacent": row["adjacent"].replace(".", ",")} for row in sheet[::-1]], ";")
    typed = Path("marks/grades.csv").read_bytes()
    for paths in ("", "class"):  # The files need not be given again, and are known if they are.
        assert command(f"{GRADE} {paths}") == 0
        now = {(row["student"], row["file"]): row for row in rows()}
        expected = {(row["student"], row["file"]): row for row in rows("marks-expected.csv")}
        assert now.keys() == expected.keys()
        for key, was in expected.items():
            columns = was.keys() - {"feedback", "stamp"} if was["file"] else {"total"}
            assert {c: now[key][c] for c in columns} == {c: was[c] for c in columns}
            assert now[key]["counted"].startswith(was["counted"])
    assert rows()[0]["typed in feedback"] == "A comment in the wrong column"
    assert Path("marks/before-0.3.0/grades.csv").read_bytes() == typed


@pytest.mark.parametrize(
    ("cells", "message"),
    [({"plan": "good"}, 'row 2: plan is "good"'), ({"file": "s002/lab.ipynb"}, "mixes two rows")],
)
def test_an_edit_that_cannot_be_read_changes_nothing(
    command, second_release, capsys, cells, message
):
    first, *others = rows()
    save([first | cells, *others])
    assert command(GRADE) == 2 and message in capsys.readouterr().err
    assert rows() == [first | cells, *others] and Path("marks/.class.json").exists()


def test_0_1_0_keeps_its_edits_before_and_after_the_files_are_given_again(command, stored_copy):
    sheet = [row | {"seen by": ""} for row in rows()]
    sheet[1] |= {"breadth_first": "4", "seen by": "Both of us"}
    sheet[2] |= {"total": "3"}
    save([*sheet[::-1], {"student": "s009", "total": "8"}], ";", "cp1252")
    for paths in ("", "class"):
        assert command(f"{GRADE} {paths}") == 0
        assert [row["total"] for row in rows()] == ["13.5", "9.5", "3", "7", "8"]
        edited = read_grades("marks/grades.csv")["s002/lab.ipynb"]
        assert (edited["adjusted"], edited["seen by"]) == (
            "breadth_first from 0 to 4",
            "Both of us",
        )
        page = Path("marks", edited["feedback"]).read_text(encoding="utf-8")
        assert "from 0 to 4" in page and "def neighbors" in page
        assert "has changed" not in str(rows())


def test_a_run_that_dies_before_the_old_files_are_moved_leaves_that_to_the_next(
    command, second_release
):
    Path("marks/before-0.3.0").touch()  # In the way of the folder.
    assert command(GRADE) == 2 and Path("marks/.class.json").exists()
    Path("marks/before-0.3.0").unlink()
    assert command(GRADE) == 0 and not Path("marks/.class.json").exists()
    totals = (sorted(row["total"] for row in each) for each in (rows(), rows("marks-expected.csv")))
    assert next(totals) == next(totals)
