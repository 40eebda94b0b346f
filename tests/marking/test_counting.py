"""What is late, and which of a student's submissions counts."""

import time

import pytest

from marked_class import BLANK, CODE_ONLY, RIGHT, WRONG, change, counted, grade, page, write

DATED = "Lab 2_ann_attempt_2026-03-0{}-10-00-00_lab.{}"
THREE_TRIES = {DATED.format(day, "py"): w for day, w in enumerate([RIGHT, WRONG, WRONG], 1)}
GRADESCOPE = """submission_1:
  :submitters:
  - :name: Ann Ash
    :sid: '1'
  :created_at: 2026-03-02 02:52:07.120000000 Z
"""


@pytest.mark.parametrize(
    ("files", "options", "place", "why"),
    [
        (THREE_TRIES, "", 2, "the latest of 3"),
        (THREE_TRIES, "--count best", 0, "the best of 3"),
        (THREE_TRIES, "--count on-time --due 2026-03-02", 1, "the latest of 2 on time"),
        (THREE_TRIES, "--count on-time --due 2026-03-02T09:00", 0, "the only one of 3"),
        ({DATED.format(1, "py"): WRONG, DATED.format(2, "pdf"): "%PDF"}, "", 0, "the only one"),
        ({DATED.format(1, "py"): WRONG, DATED.format(2, "py"): BLANK}, "", 0, "the only one"),
        ({DATED.format(1, "py"): BLANK}, "", 0, ""),
        ({"a_501_70007_a.py": RIGHT, "a_501_90009_a.py": WRONG}, "--count latest", 1, "latest"),
        ({"a_501_70007_a.py": WRONG, "a_LATE_501_90009_a.py": RIGHT}, "--count on-time", 0, "only"),
        ({"ann.py": RIGHT, "late/ann.py": WRONG}, "", 0, "the best of 2"),
        ({"ann.py": RIGHT, "late/ann.py": WRONG}, "--count latest", 1, "the latest of 2"),
    ],
)
def test_the_choice_and_its_reason(files, options, place, why):
    write(files, "class")
    write({"lab.toml": CODE_ONLY})
    rows = grade("class", *options.split())
    (row,) = [row for row in rows.values() if row["counted"].startswith("yes")]
    assert row["file"] == list(files)[place] and why in row["counted"]
    assert ("not marked: the file is a PDF" in str(rows)) == ("%PDF" in files.values())
    assert ("the notebook is blank" in str(rows)) == (BLANK in files.values())


def test_the_grader_outranks_the_rule():
    write({"class/ann.py": WRONG, "class/late/ann.py": RIGHT})
    grade("class", "--count", "on-time")
    assert counted() == {"ann": "0"}
    change("ann,counted,yes,,late/ann.py", "ann,penalty,25%,A day late,")
    assert counted() == {"ann": "3"}
    change("ann,counted,no,,late/ann.py", "ann,counted,no,,ann.py")
    assert counted() == {}


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change its time zone so")
@pytest.mark.parametrize(
    ("due", "zone", "is_late"),
    [
        ("2026-03-01 23:59", "PST8", False),
        ("2026-03-01 23:59", "UTC", True),
        ("2026-03-01 23:59-08:00", "UTC", False),
        ("2026-03-01 18:52-08:00", "PST8", True),
    ],
)
def test_gradescopes_dates_are_in_utc(due, zone, is_late):
    write({"submission_metadata.yml": GRADESCOPE, "submission_1/lab.py": RIGHT}, "class")
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            (row,) = grade("class", "--due", due).values()
    finally:
        time.tzset()
    assert (row["flags"] == "late") == is_late


def test_a_deadline_does_not_make_late_work_punctual():
    write({"late/cy_2026-03-01.py": RIGHT})
    assert grade("late", "--due", "2026-03-01 17:00")["cy_2026-03-01.py"]["flags"] == "late"


def test_the_grader_says_what_was_late(capsys):
    write({"Late Nkosi.py": RIGHT, "late/bo.py": WRONG}, "class")
    grade("class", "--count", "on-time")
    assert counted() == {"Late Nkosi": "4"}
    assert "does not make work late: Late Nkosi.py." in capsys.readouterr().out
    change("Late Nkosi,late,yes,,", "bo,late,No,,")
    assert counted() == {"bo": "0"}
    change("bo,late,,,")
    assert counted() == {}
    change("bo,late,2 days,,", status=2)


def test_the_class_keeps_what_moodle_said_was_late():
    sheet = "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 7,Ann Ash,{},,6\n"
    write({"class/Ann Ash_7_assignsubmission_file_/a.py": RIGHT, "new.csv": sheet.format("Sent")})
    write({"late.csv": sheet.format("Draft (not submitted) - 3 days 2 hours late")})
    runs = {"--gradebook late.csv": True, "": True, "--gradebook new.csv": False}
    for options, is_late in runs.items():
        (row,) = grade("class", "--count", "on-time", *options.split()).values()
        assert row["counted"].startswith("no") == ("(late)" in page(row)) == is_late
