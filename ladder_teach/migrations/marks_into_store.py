"""Enter in the store what marks_folder.py has read from an earlier release's folder.

Release 0.1.0 saved no notebooks. Each of its rows becomes a submission with a report and no work,
which its file takes the place of if the grader gives that again.
"""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from msgspec import convert, structs

from ladder_teach.classroom.assign.assignment import Assignment, shipped
from ladder_teach.classroom.intake.reading_files import SentFile, name_files
from ladder_teach.classroom.intake.recognition import SHIPPED_TITLES, editions_of
from ladder_teach.classroom.intake.roster import NAMED, Person
from ladder_teach.classroom.intake.submissions import Contents, Files, Submission, sort_files
from ladder_teach.classroom.marks.class_marks import ClassMarks
from ladder_teach.classroom.marks.deciding import add_without_file, decision, give, read_due
from ladder_teach.classroom.marks.mark import Mark, Student
from ladder_teach.classroom.marks.marking import Marking
from ladder_teach.classroom.marks.owners import Owner
from ladder_teach.classroom.marks.reports import Details, Outcome, Report
from ladder_teach.classroom.marks.store import TOTAL, Decision, Kind, Settings, Store
from ladder_teach.classroom.spreadsheets import number
from ladder_teach.migrations.first_exercises import FIRST_FORMAT
from ladder_teach.migrations.marks_folder import (
    ARCHIVE,
    OldClass,
    OldRow,
    archive_old_files,
    read_old_folder,
)

_SOURCE = "an earlier release's grades.csv"
_FIRST_PAGE = "The feedback from when this was first marked"


def take_in_old_marks(
    store: Store, marking: Marking, arrived: Files, given: dict[str, Any]
) -> None:
    """Make an earlier release's folder one of today's. `given` are the settings of this run."""
    possible = [marking.named] if marking.named else map(shipped, SHIPPED_TITLES.values())
    questions = [task.name for assignment in possible for task in assignment.tasks]
    # So that a run which is killed before it has moved the old files leaves that to the next.
    unmoved = store.folder / f".{ARCHIVE}"
    if not store.settings().runs and (old := read_old_folder(store.folder, questions)):
        carried = _submissions(old, marking.named)
        marking.run(carried, arrived, old.titles)
        with store.transaction():
            if not store.settings().runs:  # Or another run has taken them in meanwhile.
                _enter(store, marking, old, carried, given)
                unmoved.touch()
    if unmoved.exists() and store.settings().runs:
        archive_old_files(store.folder)
        unmoved.unlink(missing_ok=True)
        print(f"Took in an earlier release's marks. Its files are in {store.folder / ARCHIVE}.")


def update_old_marks(store: Store, marking: Marking, arrived: Files) -> None:
    """Give each row of 0.1.0 its file, if that has come, or else this run's questions."""
    unclaimed = list(arrived)
    for old in (one for one in store.submissions() if one.label and not one.work):
        if found := next((file for file in unclaimed if _is_file_of(old, file[0])), None):
            unclaimed.remove(found)
            store.save(structs.replace(found[0], id=old.id, run=old.run, label=old.label), found[1])
        elif marking.named:
            report = structs.replace(store.reports()[old.id], edition=_edition(marking))
            store.save_report(old.id, report, store.details(old.id))


def _is_file_of(old: Submission, new: Submission) -> bool:
    """Its path may start higher or lower than today's."""
    ends = new.location.replace("\\", "/").endswith(f"/{old.label}") or old.label == new.label
    return ends and old.checksum in ("", new.checksum)


def _edition(marking: Marking, title: str = "") -> str:
    named = marking.named or (shipped(SHIPPED_TITLES[title]) if title in SHIPPED_TITLES else None)
    return marking.edition(named and editions_of(FIRST_FORMAT, named)[-1])


def _submissions(old: OldClass, named: Assignment | None) -> Files:
    rows = {row.file["label"]: row for row in old.rows if row.file}
    files = [convert(row.file, SentFile) for row in rows.values() if not row.kept]
    unnamed = [convert(row.file, SentFile) for row in rows.values() if row.kept]
    keep = [label for label, row in rows.items() if row.had_row]
    found = sort_files([*files, *name_files(unnamed, Path())], named, keep)[0]
    for place, (one, _) in enumerate(found):
        if rows[one.label].kept:
            found[place] = structs.replace(one, work="", location=one.label), Contents()
    return found


def _enter(
    store: Store, marking: Marking, old: OldClass, carried: Files, given: dict[str, Any]
) -> None:
    """All is entered as of run 0, since it was there before this run's files came."""
    people, due = convert(old.people, list[Person]), read_due(old.due or "none")
    settings = structs.replace(Settings(people=people, rule=old.rule, due=due), **given)
    store.add(carried, 0)
    kept_of = {row.file["label"]: row.kept for row in old.rows if row.file}
    for one in store.submissions():
        if kept := kept_of.get(one.label):
            outcomes = {name: Outcome(mark) for name, mark in kept.marks.items()}
            edition = _edition(marking, kept.title)
            page = (_FIRST_PAGE, kept.page) if kept.page else None
            report = Report(edition, one.problem, one.typed_id, outcomes=outcomes)
            store.save_report(one.id, report, Details(enclosure=page))
    marking.save_reports(settings)
    store.save_settings(settings)
    _record(store, old)
    store.save_settings(structs.replace(settings, runs=1))


def _record(store: Store, old: OldClass) -> None:
    """Each step builds on the last."""
    ids = {one.label: one.id for one in store.submissions() if not one.run}
    marks, rows = ClassMarks(store), dict[int, OldRow]()
    for row in old.rows:
        found = marks.called(row.belongs_to) if row.belongs_to else []
        owner = found[0] if len(found) == 1 else Owner(NAMED + row.belongs_to, row.belongs_to)
        if not row.file:
            rows[add_without_file(store, owner, _SOURCE)] = row
        elif submission := ids.get(row.file["label"]):
            rows[submission] = row
            if row.belongs_to:
                store.record(give(marks, marks.marks[submission], owner), _SOURCE)
    for step in (_lateness, _question_marks, _totals_and_choices, _cleared_flags):
        marks = ClassMarks(store)
        store.record([one for n, row in rows.items() for one in step(marks.marks[n], row)], _SOURCE)
    # Each row had its own notes, and now a student has one of each kind.
    notes: dict[tuple[Student, Kind, str], list[str]] = defaultdict(list)
    for submission, row in rows.items():
        student = marks.marks[submission].student
        notes[student, "note", ""].append(row.note)
        for heading, text in row.own_cells.items():
            notes[student, "private", heading].append(text)
    for (student, kind, topic), own in notes.items():
        if text := "\n".join(dict.fromkeys(filter(None, own))):
            entry = Decision(kind, student.marks[0].id, topic, text, student=student.owner.key)
            store.record([entry], _SOURCE)


def _typed(mark: Mark, row: OldRow, name: str) -> Decision:
    """The old basis says nothing of the wording, so that is taken to be as it is now."""
    now = mark.basis(name) if name == TOTAL or name in mark.questions else ""
    basis = row.bases.get(name, "")
    basis = now if basis in ("", now.partition("\n")[0]) else basis
    return Decision("mark", mark.id, name, number(row.marks[name]), basis=basis)


def _lateness(mark: Mark, row: OldRow) -> list[Decision]:
    """Release 0.2.0 went by "late" anywhere in a name, and what counted may rest on that."""
    return [decision(mark, "late", "", "yes")] if row.late and not mark.late else []


def _question_marks(mark: Mark, row: OldRow) -> list[Decision]:
    """Where it is not known what a row first said, the automatic mark was not typed."""
    same = {n for n in row.marks if not row.bases.get(n) and row.marks[n] == mark.automatic(n)}
    return [_typed(mark, row, name) for name in row.marks if name and name not in same]


def _totals_and_choices(mark: Mark, row: OldRow) -> list[Decision]:
    found = [decision(mark, "counts", "", row.counts)] if row.counts else []
    if row.counts == "yes" and not mark.has_mark:
        row.marks.setdefault(TOTAL, 0)
    elif mark.has_mark and mark.report.problem:  # Its other questions counted as 0.
        row.marks.setdefault(TOTAL, mark.before_penalty)
    return [*found, _typed(mark, row, TOTAL)] if TOTAL in row.marks else found


def _cleared_flags(mark: Mark, row: OldRow) -> list[Decision]:
    """A flag's wording may have changed, so go by the question or the id that it is about."""
    left = []
    for flag in mark.flags:
        about = rf"\b{re.escape(flag.question or flag.topic)}\b"
        if was := [text for text in row.cleared if re.search(about, text)]:
            left.append(Decision("leave", mark.id, flag.topic, was[-1], basis=flag.basis))
    return left
