"""Record the decisions in a file of changes: all of them, or none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ladder_teach.classroom.intake.roster import folded, words_of
from ladder_teach.classroom.marks.class_marks import ClassMarks
from ladder_teach.classroom.marks.deciding import add_without_file, decision, find_student, give
from ladder_teach.classroom.marks.grades_sheet import column_of
from ladder_teach.classroom.marks.mark import Mark
from ladder_teach.classroom.marks.store import TOTAL, Decision, Kind, Store
from ladder_teach.classroom.spreadsheets import read_sheet
from ladder_teach.errors import BadInput
from ladder_teach.support.phrases import plural

_SOURCE = "a file of changes"
_NOT_QUESTIONS: dict[tuple[str, ...], Kind] = {
    ("penalty",): "penalty",
    ("counted",): "counts",
    ("late",): "late",
}


class Change(NamedTuple):
    where: str
    student: str
    question: str
    mark: str
    note: str
    file: str


def read_changes(path: Path) -> list[Change]:
    sheet, columns = read_sheet(path, trim=True), Change._fields[1:]
    lines = zip(sheet.lines, sheet.rows, strict=True)
    rows = [(line, [cell.strip() for cell in row]) for line, row in lines if "".join(row).strip()]
    header = next((row for _, row in rows[:20] if len({*map(folded, row)} & {*columns}) > 1), [])
    headings = [*map(folded, header)]
    lacking, strange = {*columns} - {*headings}, {*headings} - {*columns, ""}
    if not headings or (lacking and strange) or ("question" in lacking) != ("mark" in lacking):
        raise BadInput(f"{path} needs the headings {', '.join(columns)}. Put them in its top row.")
    changes = []
    for line, row in rows[[row for _, row in rows].index(header) + 1 :]:
        cells, where = dict(zip(headings, row, strict=False)), f"{path}, line {line}"
        if any(row[len(headings) :]):
            raise BadInput(f"{where} has more cells than headings. Put quotes round any commas.")
        changes.append(Change(where, *(cells.get(column, "") for column in columns)))
    return changes


def apply_changes(store: Store, changes: Sequence[Change]) -> list[str]:
    """Call this within a transaction. Return what the grader should be told."""
    said, before = list[str](), len(store.decisions())
    marks, owners = ClassMarks(store), []
    for change in changes:  # Whose each file is comes first, as other rows may rely on it.
        with _naming(change):
            if change.file and change.student:
                mark, owner = _file(marks, change.file), find_student(marks, change.student, True)
                if owner.key != mark.owner.key or not (change.question or change.note):
                    owners += [(change, one) for one in give(marks, mark, owner)]
    said += _record(marks, owners)
    marks, added = ClassMarks(store), set[str]()
    for change in (change for change in changes if not change.file):
        with _naming(change):
            owner = find_student(marks, change.student, folded(change.question) == "total")
            if owner.key not in {m.owner.key for m in marks.marks.values()} | added:
                add_without_file(store, owner, _SOURCE)
                added.add(owner.key)
                said.append(f"Added {owner.name}, who has sent no file.")
    for are_totals in (False, True):  # A total stands in place of the marks as they end up.
        marks, found = ClassMarks(store), []
        for change in changes:
            with _naming(change):
                if (folded(change.question) == "total") == are_totals:
                    found += [(change, one) for one in _decisions(marks, change)]
        said += _record(marks, found)
    return [f"Recorded {plural(len(store.decisions()) - before, 'new change')}.", *said]


@contextmanager
def _naming(change: Change) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{change.where}: {error} Nothing has been changed.") from None


def _file(marks: ClassMarks, name: str) -> Mark:
    path = name.replace("\\", "/")
    found = [mark for mark in marks.marks.values() if mark.label == path] or [
        mark
        for mark in marks.marks.values()
        if mark.submission.location.replace("\\", "/").endswith(f"/{path}")
    ]
    if len(found) != 1:
        raise BadInput(f"No single file is called {name}. Copy its name from grades.csv.")
    return found[0]


def _decisions(marks: ClassMarks, change: Change) -> Iterator[Decision]:
    if change.file:
        theirs = [_file(marks, change.file)]
    else:
        key = find_student(marks, change.student).key
        theirs = [s.shown for s in marks.students if s.owner.key == key and s.shown]
    asked = words_of(change.question)
    found = [
        (m, name) for m in theirs for name in m.questions if words_of(column_of(name)) == asked
    ]
    if len(found or theirs) > 1:
        raise BadInput(f"{change.student} has work for several exercises. Name the file.")
    mark, name = found[0] if found else (theirs[0], change.question)
    if asked in _NOT_QUESTIONS and not found:
        yield decision(mark, _NOT_QUESTIONS[asked], "", change.mark, change.note)
    elif asked:
        if not found and asked != ("total",) and name not in mark.typed:
            raise BadInput(f"{name} is not a question. Choose from {', '.join(mark.questions)}.")
        yield decision(
            mark, "mark", TOTAL if asked == ("total",) else name, change.mark, change.note
        )
    elif change.mark or not (change.note or (change.file and change.student)):
        raise BadInput("It names no question. Give one, or total.")
    elif change.note:
        yield decision(mark, "note", "", change.note)


def _record(marks: ClassMarks, found: Sequence[tuple[Change, Decision]]) -> Iterator[str]:
    """Giving the same file again changes nothing, and undoes nothing that was decided since."""
    earlier = {one.slot: one for one in marks.decisions if one.source == _SOURCE}
    new: dict[object, tuple[Change, Decision]] = {}
    for change, one in found:
        first, rival = new.setdefault(one.slot, (change, one))
        if (rival.value, rival.comment) != (one.value, one.comment):
            raise BadInput(f"{change.where} contradicts {first.where}. Nothing has been changed.")
    for change, one in [*new.values()]:
        own = [marks.marks[one.submission]]
        for mark in own if change.file else own[0].student.marks:
            old = earlier.get((one.kind, mark.id, one.topic))
            if old and (old.value, old.comment) == (one.value, one.comment):
                new.pop(one.slot, None)
                if marks.standing(old) != old or mark not in own:
                    yield f"{change.where} was recorded before, and your later decision stands."
    marks.store.record([one for _, one in new.values()], _SOURCE)
