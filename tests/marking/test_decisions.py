"""A decision stays with its student, whatever happens to the files, the sheet or the questions."""

import shutil
from pathlib import Path

import pytest

from marked_class import (
    MARKS,
    MISNAMED,
    RIGHT,
    TOML,
    WRONG,
    canvas_export,
    change,
    counted,
    grade,
    notebook,
    page,
    the_class,
    uploaded,
    write,
    zipped,
)


@pytest.fixture
def marked():
    write({"ann.py": RIGHT, "bo.py": WRONG, "cy.pdf": "%PDF"}, "class")
    grade("class")


def test_a_typed_mark_counts_shows_and_can_be_taken_back(marked):
    bo = change('bo,adjacent,"2,5",Mind the equal case,', "bo,why,1,,", "bo,,,See me,")["bo.py"]
    assert (bo["total"], bo["adjusted"]) == ("3.5", "adjacent from 0 to 2.5")
    assert all(text in page(bo) for text in ("from 0 to 2.5", "Mind the equal case", "See me"))
    assert grade("class")["bo.py"] == bo
    assert change("bo,adjacent,,,")["bo.py"]["total"] == "1"
    with the_class() as marks:
        entries = [one for one in marks.decisions if one.topic == "adjacent"]
    assert [one.value for one in entries] == ["2.5", ""] and all(one.at for one in entries)


@pytest.mark.parametrize(("penalty", "before", "after"), [("1", "5", "9"), ("50%", "3", "5")])
def test_a_penalty_survives_a_regrade(marked, penalty, before, after):
    assert change("ann,why,2,,", f"ann,penalty,{penalty},Late,")["ann.py"]["total"] == before
    write({"lab.toml": TOML.replace("points = 4", "points = 8")})
    ann = grade()["ann.py"]
    assert ann["total"] == after and f"from 10 to {after}. Late" in page(ann)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("zed,why,1,,", "Nobody in the class is called zed"),
        ("bo,how,1,,", "how is not a question"),
        ("bo,why,02. Jan,,", "not a mark"),
        ("bo,why,-1,,", "not a mark"),
        ("bo,,1,,", "names no question"),
        ("bo,why,1,a, b,bo.py", "more cells than headings"),
        ("bo,why,1,,nope.py", "No single file"),
        ("??,,,,bo.py", "CSV UTF-8"),
        ("ann,why,1,,", "contradicts"),
    ],
)
def test_a_row_that_cannot_be_placed_applies_nothing(marked, capsys, line, message):
    change("ann,why,2,,", line, "di,total,3,,", status=2)
    error = capsys.readouterr().err
    assert "changes.csv, line 3" in error and message in error
    with the_class() as marks:
        assert not marks.decisions and len(marks.students) == 3


def test_a_copy_of_the_sheet_is_no_file_of_changes(marked, capsys):
    shutil.copy(MARKS / "grades.csv", "copy.csv")
    grade("--changes", "copy.csv", status=2)
    assert "needs the headings" in capsys.readouterr().err


def test_the_same_changes_again_undo_nothing(marked, capsys):
    change("ann,why,2,,", "di,total,3,,")
    change("ann,why,2,,", "di,total,3,,")
    assert "Recorded 0 new changes" in capsys.readouterr().out


def test_edits_to_the_sheet_are_set_aside_and_change_no_mark(marked, capsys):
    """This also covers sorted columns, lost zeros and a Windows code page."""
    change("李明,,,,ann.py", "王芳,,,,bo.py", "007001,total,2.1,,")
    sheet, before = MARKS / "grades.csv", counted()
    assert before == {"李明": "4", "王芳": "0", "007001": "2.1"}
    for edit in ("My comment", "My correction"):
        edited = (sheet.read_text("utf-8-sig") + edit).encode("cp1252", "replace")
        sheet.write_bytes(edited)
        grade("class")
        (copy,) = [path for path in MARKS.glob("grades-*") if path.read_bytes() == edited]
        assert f"your copy is now {copy}" in capsys.readouterr().out and counted() == before
    sheet.unlink()
    grade("class")
    assert counted() == before


def test_identical_late_work_takes_nobodys_row(marked):
    change("ann,why,2,,", "ann,,,Your extension is granted,")
    shutil.rmtree("class")
    write({"class/di.py": RIGHT})
    rows = grade("class")
    assert (rows["ann.py"]["why"], rows["di.py"]["why"]) == ("2", "")
    assert "extension" in page(rows["ann.py"]) and "extension" not in page(rows["di.py"])
    assert "may be from the same student as ann.py" in rows["di.py"]["flags"]  # Was it renamed?
    change("ann,,,,di.py")
    assert counted() == {"ann": "6", "bo": "0"}


def test_identical_work_in_two_folders_is_two_students():
    write({"ann/lab.py": RIGHT, "bo/lab.py": RIGHT, "list.csv": "name\nAnn\nBo"})
    grade("ann", "--class-list", "list.csv")
    grade("bo")
    assert counted() == {"Ann": "4", "Bo": "4"}


def test_files_that_share_only_a_name_are_asked_about():
    write({"ann/lab.py": RIGHT, "bo/lab.py": RIGHT})
    grade("ann")
    assert "only its name shows" in str(grade("bo"))


def test_another_id_at_the_same_path_replaces_nobody():
    write({"lab.ipynb": notebook(RIGHT, student_id="ann")})
    grade("lab.ipynb")
    change("ann,why,2,,")
    write({"lab.ipynb": notebook(WRONG, student_id="bo")})
    grade("lab.ipynb")
    assert counted("why") == {"ann": "2", "bo": ""}


def test_a_class_that_has_moved_is_not_added_again(marked):
    before = change("ann,why,2,,")
    shutil.move("class", "elsewhere/class")
    assert grade("elsewhere/class") == before


def test_new_work_brings_a_decision_back(marked):
    change("bo,adjacent,1,,")
    write({"class/bo.py": RIGHT})
    assert "also sent bo.py (2), since your decision" in grade("class")["bo.py"]["flags"]
    assert counted()["bo"] == "1"
    assert "also sent" not in str(change("bo,counted,yes,,bo.py (2)")) and counted()["bo"] == "4"


def test_a_file_from_someone_who_was_marked_without_one(marked):
    change("di,total,5,,")
    write({"class/di.py": WRONG})
    assert "also sent di.py" in grade("class")["di"]["flags"] and counted()["di"] == "5"


def test_a_changed_question_brings_a_decision_back(marked):
    change("bo,adjacent,3,,", "ann,why,2,,", "cy,total,1,,")
    write({"lab.toml": TOML.replace("returns = false", "returns = true").replace("Why is", "Is")})
    rows = grade()
    assert "typed 3: it was 0 out of 4, and is now 4 out of 4" in rows["bo.py"]["flags"]
    assert "why has changed since you typed 2: its wording is new" in rows["ann.py"]["flags"]
    assert counted() == {"ann": "2", "bo": "3", "cy": "1"} and not rows["cy.pdf"]["flags"]


def test_a_renamed_question_drops_no_mark_unsaid(marked):
    change("ann,why,1.75,,")
    write({"lab.toml": TOML.replace('name = "why"', 'name = "reason"')})
    assert "you gave 1.75 for why" in grade()["ann.py"]["flags"]
    write({"lab.toml": TOML})
    assert grade()["ann.py"]["why"] == "1.75"


def test_a_note_stays_with_its_student_when_their_file_proves_to_be_anothers():
    write({"class/ann.py": RIGHT, "export.csv": canvas_export()})
    grade("class", "--gradebook", "export.csv")
    change("ann,why,2,,", "ann,,,For Ann alone,", "ann,penalty,1,,")
    (row,) = change("007002,,,,ann.py").values()
    assert (row["student"], row["total"]) == ("Birch, Bo", "6") and "For Ann" not in page(row)
    assert len([*Path("marks/feedback").glob("*.html")]) == 1


@pytest.mark.parametrize("first", [0, 1])
def test_joining_two_students_asks_about_the_penalty_that_gave_way(marked, first):
    penalties = ["ann,penalty,1,,", "bo,penalty,50%,,"]
    change(penalties[first]), change(penalties[1 - first])
    flags = " ".join(row["flags"] for row in change("ann,,,,bo.py").values())
    assert f'the penalty "{["1", "50%"][first]}" gave way' in flags
    assert not any("gave way" in row["flags"] for row in change("ann,penalty,2,,").values())


def test_the_file_to_upload_follows_every_change():
    write({"class/ann.py": RIGHT, "class/scan.py": MISNAMED, "export.csv": canvas_export()})
    grade("class", "--gradebook", "export.csv")
    assert uploaded() is None  # A written mark is missing.
    change("ann,why,0,,")
    assert uploaded() == {"5001": "4"}
    change("007002,,,,scan.py")
    assert uploaded() is None
    change("ann,why,2,,", "bo,total,3,,", "cy,total,1,,")
    assert uploaded() == {"5001": "6", "5002": "3", "5003": "1"}


def test_a_canvas_class_from_an_earlier_release():
    """Commit c997117 wrote the folder, in another place. No run has read the PDF's total."""
    shutil.copytree(Path(__file__).with_name("canvas-0.2.0"), MARKS)
    write({"marks/gradebook.csv": "old", "marks/gradebook-notes.txt": ""})
    ann, bo, cy = grade().values()
    assert [row["total"] for row in (ann, bo, cy)] == ["6", "1.5", "1"]
    assert (bo["flags"], bo["note_to_student"]) == ("late", "On appeal, café")
    assert uploaded() is None and (MARKS / "feedback.zip").exists()
    sent = {ann["file"]: RIGHT, bo["file"]: WRONG, cy["file"]: "%PDF"}
    write({"again.zip": zipped(sent), "export.csv": canvas_export()})
    assert len(grade("again.zip", "--gradebook", "export.csv")) == 3
    assert uploaded() == {"5001": "6", "5002": "1.5", "5003": "1"}


def test_what_an_earlier_release_called_late_stays_late():
    shutil.copytree(Path(__file__).with_name("canvas-0.2.0"), MARKS)
    ledger = (MARKS / ".class.json").read_text(encoding="utf-8")
    write({".class.json": ledger.replace('"late": true', '"late": false')}, MARKS)
    assert [row["flags"] for row in grade().values()][:2] == ["", "late"]
