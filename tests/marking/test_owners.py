"""Whose is each file? Nobody may be merged with another or put in another's row. Nothing runs."""

from pathlib import Path

import pytest
from msgspec import structs

from ladder_teach import BadInput
from ladder_teach.classroom.assign.assignment_file import read_assignment
from ladder_teach.classroom.intake.reading_files import find_files
from ladder_teach.classroom.intake.roster import Roster
from ladder_teach.classroom.intake.submissions import sort_files
from ladder_teach.classroom.marks.owners import find_owners
from ladder_teach.classroom.platforms.reading_gradebook import read_class_list, read_gradebook
from marked_class import RIGHT, TOML, notebook, write

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (91)
    Points Possible,,,,,4.00
"Ash, Ann",501,u1,ann,A,
"Birch, Bo",502,u2,bo,A,
"Núñez Cole, Cy",503,u3,ccole,B,
"Dale, Di",504,u4,ddale,B,
"Dale, Di",505,u5,ddale2,C,
"""
MOODLE = """Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Feedback comments
Participant 1,Ann Ash,ann@example.org,Submitted for grading - 2 hours late,Team Red,,4.00,
Participant 2,Bo Birch,bo@example.org,Submitted for grading,Team Red,,4.00,
Participant 3,Cy Cole,cy@example.org,Submitted for grading,Team Blue,,4.00,
"""
NO_GROUPS = MOODLE.replace(",Group", "").replace(",Team Red", "").replace(",Team Blue", "")
DOTTED_GROUPS = MOODLE.replace("Team Red", "Group 1.11").replace("Team Blue", "Group 11.1")
HIDDEN_NAMES = "ID,Status,Bewertung,Bestwertung,Geändert\nTeilnehmer/in7,Abgegeben,,4,-\n"
BLACKBOARD = """Last Name,First Name,Username,Student ID,Availability,Lab 2 [Total Pts: 4] |12
Ash,Ann,a_ash,1001,Yes,
Ash,Bo,b_ash,1002,Yes,
"""


def sort(spec, book=None, roots=("class",)):
    """`spec` is paths between bars. "path=s1" is a notebook in which the id s1 is typed."""
    files = spec if isinstance(spec, dict) else {}
    for entry in spec.split(" | ") if isinstance(spec, str) else ():
        name, _, typed = entry.partition("=")
        work = notebook(RIGHT, student_id=typed or None)
        files[name] = {"py": "def helper(): pass", "pdf": "%PDF"}.get(name.split(".")[-1], work)
    write(files, "class")
    write({"lab.toml": TOML, "book.csv": book or ""})
    people = read_gradebook(Path("book.csv"), None, ["Lab 2"])[1] if book else []
    found = sort_files(find_files([*map(Path, roots)]), read_assignment(Path("lab.toml")))
    sent = [structs.replace(one, id=number) for number, (one, _) in enumerate(found[0])]
    owners = find_owners(sent, Roster(people), {})
    return {one.label if len(roots) < 2 else one.id: (one, owners[one.id]) for one in sent}


def students(found):
    """Return a name for each student, with + for each further file and ? if the grader is asked."""
    groups = {}
    for _, owner in found.values():
        groups.setdefault(owner.key, []).append(owner)
    shown = (o[0].name + "+" * len(o[1:]) + "?" * any(x.doubt for x in o) for o in groups.values())
    return ", ".join(sorted(shown))


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        # Names that only look alike, and words that are also names.
        ("Nguyễn Thùy.ipynb | Nguyễn Thúy.ipynb", "Nguyễn Thùy?, Nguyễn Thúy?"),
        ("my_tran.ipynb | am_tran.ipynb", "am_tran, my_tran"),
        ("Friday Okafor.ipynb | Monday Okafor.ipynb", "Friday Okafor, Monday Okafor"),
        ("ann.ipynb | Copy of ann.ipynb | ann (1).ipynb", "Copy of ann?, ann, ann (1)?"),
        ("ann_2026-03-01.ipynb | ann_2026-03-02.ipynb", "ann_2026-03-01?, ann_2026-03-02?"),
        ("ann.ash.ipynb | ann.birch.ipynb | s_1_2.ipynb | s_2_1.ipynb", None),
        # Sections, and folders for late work.
        ("sec-a/ann/lab.ipynb | sec-a/bo/lab.ipynb | sec-b/cy/lab.ipynb", None),
        ("red/ann.ipynb | red/bo.ipynb | blue/cy.ipynb | green/di.ipynb", None),
        ("ann.ipynb=s | bo.ipynb=s | late/cy.ipynb=s | late/di.ipynb=s", "ann, bo, cy, di"),
        ("ann/lab.ipynb | bo/lab.ipynb | late/cy/lab.ipynb | late/di/lab.ipynb", "ann, bo, cy, di"),
        ("ann/lab.ipynb | bo/lab.ipynb | extra/cy/lab.ipynb | extra/di/x.ipynb", "ann, bo, cy, di"),
        ("ann.ipynb | bo.ipynb | late/ann.ipynb", "ann+, bo"),
        ("ann/lab.ipynb | bo/lab.ipynb | late/ann/mine.ipynb", "ann+, bo"),
        # A typed id is a statement, unless it is in doubt.
        ("ann.ipynb=1 | ann (1).ipynb=2", "1, 2"),
        ("ann.ipynb=1 | ann (1).ipynb=1", "ann, ann (1)?"),
        ("am/ann.ipynb=1 | am/bo.ipynb=2 | pm/ann.ipynb=3 | pm/cy.ipynb=4", "1, 2, 3, 4"),
        ("am/ann.ipynb=1 | am/bo.ipynb=2 | pm/ann.ipynb=1 | pm/cy.ipynb=4", "1+, 2, 4"),
        ("am/ann.ipynb | am/bo.ipynb | pm/ann.ipynb | pm/cy.ipynb", "am/ann?, bo, cy, pm/ann?"),
        ("ann/one.ipynb=1 | ann/two.ipynb=1 | bo/three.ipynb=2", "1+, 2"),
        ("ann/one.ipynb | ann/two.ipynb | bo/one.ipynb | bo/two.ipynb", None),
        # Helpers, and other files that come along.
        ("ann/mine.ipynb | ann/graph.py | ann/essay.pdf | bo/ours.ipynb | bo/x.py", "ann, bo"),
        ("ann.ipynb | bo.ipynb | ann.pdf | cy.pdf", "ann, bo, cy"),
        # Names that are nearly Canvas's.
        ("ann_2026_11_30.ipynb | bo_2026_11_30.ipynb", "ann_2026_11_30, bo_2026_11_30"),
        ("lab_2_1_ann.ipynb | lab_2_2_bo.ipynb", "lab_2_1_ann, lab_2_2_bo"),
        ("lab_2_100234_a.ipynb | lab_2_100235_b.ipynb", "lab_2_100234_a, lab_2_100235_b"),
        ("cs_46_1_ann.ipynb | cs_46_1_bo.ipynb", "cs_46_1_ann, cs_46_1_bo"),
        # A platform's download, with work that came by email.
        ("ashann_5_9_a.ipynb | bo_6_8_a.ipynb | late/Ann Ash.ipynb", "Ann Ash?, ashann, bo"),
        ("Ann Ash_1_assignsubmission_file/a.ipynb | Ann Ash_2_assignsubmission_file/a.ipynb", None),
    ],
)
def test_students_without_a_class_list(spec, expected):
    found = sort(spec)
    if expected:
        assert students(found) == expected
    else:  # The names are open to doubt, but each file is another student's.
        assert len({owner.key for _, owner in found.values()}) == spec.count("|") + 1


def test_a_folder_for_each_student_may_be_given():
    found = sort("ann/lab.ipynb | bo/lab.ipynb", roots=["class/ann", "class/bo"])
    assert students(found) == "ann, bo"


@pytest.mark.parametrize(
    ("book", "spec", "keys"),
    [
        (CANVAS, "Ann Ash.ipynb | Birch, Bo.ipynb | cy núñez cole.ipynb", "501 502 503"),
        (CANVAS, "cy nunez cole.ipynb | lab2_ann.ipynb | u2.ipynb", "?503 ?501 502"),
        (CANVAS, "red/ann/x.ipynb | blue/bo.ipynb | green/ccole.ipynb", "501 502 503"),
        ("Lab 2 (9),SIS Login ID,ID,Student\n,a1,7,Ann Ash\n", "Ann Ash.ipynb | a1.ipynb", "7 7"),
        (CANVAS, "lab.ipynb=u1 | Untitled.ipynb=bo | zed.ipynb", "501 502 ?"),
        (CANVAS, "Di Dale.ipynb", "?504,505"),
        (CANVAS, "am/Di Dale.ipynb=u4 | pm/Di Dale.ipynb=u5", "504 505"),
        (CANVAS, "ann.ipynb=u2", "?501,502"),
        (CANVAS, "ann.ipynb=u1 | zed.ipynb=u1", "501 ?501"),
        (CANVAS, "am/ann.ipynb=u1 | pm/ann.ipynb=x9", "501 ?501"),
        (CANVAS, "ashann_501_7_lab.ipynb=u2 | nunezcolecy_503_8_lab.ipynb", "501 503"),
        (CANVAS, "_501_88001_作业.ipynb | _LATE_502_88002_lab.ipynb", "501 502"),
        (CANVAS, "project1_501_7_lab.ipynb | team_1_502_88002_lab.ipynb", "501? 502?"),
        (CANVAS, "anon_Ab3dE_901_lab.ipynb=u2", "502?"),
        (CANVAS, "anon_Ab3dE_901_lab.ipynb=u2 | anon_Ab3dF_902_lab.ipynb=u2", "?502 ?502"),
        (CANVAS, "Ann Ash_502_assignsubmission_file/lab.ipynb", "?501"),
        (MOODLE, "Team Red_3_assignsubmission_file/lab.ipynb", "1+2"),
        (MOODLE, "Team Green_3_assignsubmission_file/lab.ipynb", "?3"),
        (DOTTED_GROUPS, "Group 1.11_31_assignsubmission_file/lab.ipynb", "1+2"),
        (MOODLE, "Default group_assignsubmission_file/lab.ipynb", "?"),
        (NO_GROUPS, "Ann Ash_3_assignsubmission_file/lab.ipynb", "?3"),
        (NO_GROUPS, "Participant_3_assignsubmission_file/lab.ipynb | bo.ipynb", "3 2"),
        (HIDDEN_NAMES, "Teilnehmerin_7_assignsubmission_file/lab.ipynb", "7"),
        (BLACKBOARD, "Lab 2_b_ash_attempt_2026-03-01-10-00-00_lab.ipynb", "b_ash"),
        (BLACKBOARD, "Lab 2_ash_attempt_2026-03-01-10-00-00_lab.ipynb", "?"),
        (BLACKBOARD, "Ash Ann.ipynb | 1002.ipynb", "a_ash b_ash"),
    ],
    ids=lambda value: value[:4] if "\n" in value else value,
)
def test_rows_of_a_gradebook(book, spec, keys):
    """A question mark is a doubt put to the grader, and after it come the students suggested."""

    def shown(owner):
        own = "+".join(person.key.partition(":")[2] for person in owner.people)
        return own + "?" * bool(owner.doubt) + ",".join(k.partition(":")[2] for k in owner.maybe)

    found = sort(spec, book)
    assert " ".join(shown(found[one.partition("=")[0]][1]) for one in spec.split(" | ")) == keys


@pytest.mark.parametrize(
    "text",
    [
        "name,id\nAnn Ash,007\n李明,008\n",
        "Class 2B\n\nFirst name;Last name;Student ID;Room\nAnn;Ash;007;4\n李明;;008;4\n",
    ],
)
def test_a_plain_class_list(text):
    write({"list.csv": text})
    people = read_class_list(Path("list.csv"))
    assert [str(person) for person in people] == ["Ann Ash (007)", "李明 (008)"]
    assert Roster(people).called("ash, ann") == people[:1] and not Roster(people).called("7")


def test_an_import_hides_no_student():
    files = {"ann.py": "import ladder_teach as lt\n" + RIGHT, "lt.py": RIGHT}
    found = sort(files | {"bo.py": "from ann import adjacent"})
    assert students(found) == "ann, bo, lt"
    assert [one.borrows for one, _ in found.values()] == [(), ("ann.py",), ()]


def test_a_students_own_script_is_part_of_their_notebook():
    files = {"ann/lab.ipynb": notebook("from mine import adjacent"), "ann/mine.py": RIGHT}
    assert [*sort(files | {"bo/lab.ipynb": notebook(RIGHT)})] == ["ann/lab.ipynb", "bo/lab.ipynb"]


def test_only_a_folder_called_late_makes_work_late():
    found = sort("Late Nkosi.ipynb | Late Bo/lab.ipynb | late.ipynb | Late/di.ipynb")
    assert [label for label, (one, _) in found.items() if one.late] == ["Late/di.ipynb"]
    assert found["Late Bo/lab.ipynb"][0].name == "Late Bo"


def test_blackboards_receipt_tells_the_title_from_the_user():
    front = "My_lab_a_ash_attempt_2026-03-01-10-00-00"
    files = {f"{front}_lab.ipynb": notebook(RIGHT), f"{front}.txt": "Name: Ann Ash (a_ash)\r\nA"}
    assert students(sort(files)) == "a_ash"


def test_gradescopes_export():
    listed = """---
submission_1:
  :submitters:
  - {":name": Ann Ash, ":sid": u1}
  - {":name": B. Birch, ":email": bo}
  :created_at: !ruby/object:Time 2026-03-01 10:00:00.123000000 Z
...
submission_2:
  :submitters:
  - :name: Di Dale
    :sid: u5
"""
    files = {f"export/submission_{n}/lab.ipynb": notebook(RIGHT) for n in (1, 2)}
    found = sort(files | {"export/submission_metadata.yml": listed}, CANVAS)
    assert [(owner.name, one.sent) for one, owner in found.values()] == [
        ("Ash, Ann and Birch, Bo", "2026-03-01 10:00:00+00:00"),
        ("Dale, Di", ""),
    ]
    with pytest.raises(BadInput, match="Export the submissions again"):
        sort(files | {"export/submission_metadata.yml": ""})
