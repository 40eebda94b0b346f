"""One run of `grade`: add files to a class, mark all of it, and write what a grader hands on."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import structs

from ladder_teach.classroom.assign.assignment import Assignment, shipped
from ladder_teach.classroom.assign.assignment_file import read_assignment
from ladder_teach.classroom.intake.reading_files import find_files
from ladder_teach.classroom.intake.roster import words_of
from ladder_teach.classroom.intake.submissions import sort_files
from ladder_teach.classroom.marks.changes import apply_changes, read_changes
from ladder_teach.classroom.marks.class_marks import ClassMarks
from ladder_teach.classroom.marks.deciding import read_due
from ladder_teach.classroom.marks.marking import Marking
from ladder_teach.classroom.marks.store import Settings, Store
from ladder_teach.classroom.outputs import (
    CLASS_PAGE,
    FEEDBACK_ZIP,
    GRADES,
    NOTES,
    PAGE_LIST,
    Outputs,
    withdraw_uploads,
    write_outputs,
)
from ladder_teach.classroom.platforms.reading_gradebook import read_class_list, read_gradebook
from ladder_teach.classroom.sandbox.limits import Limits
from ladder_teach.errors import BadInput
from ladder_teach.grading.questions.bank import EXERCISES
from ladder_teach.migrations.marks_into_store import take_in_old_marks, update_old_marks
from ladder_teach.support.files import not_ours
from ladder_teach.support.phrases import plural


@dataclass(frozen=True)
class Options:
    """The options of `grade`. The output folder remembers those from `gradebook` to `megabytes`."""

    paths: Sequence[Path]
    output: Path
    assignment: str | None = None
    changes: Path | None = None
    gradebook: Path | None = None
    class_list: Path | None = None
    column: str | None = None
    scale: bool | None = None
    count: str | None = None
    due: str | None = None
    seconds: float | None = None
    megabytes: int | None = None
    force: bool = False
    no_sandbox: bool = False
    jobs: int | None = None


def grade_class(options: Options) -> tuple[Outputs, list[str]]:
    """Return what was written, and remarks about the run."""
    _refuse_bad_options(options)
    named = _find_assignment(options.assignment) if options.assignment else None
    with closing(Store(options.output)) as store:
        remarks = _update(store, options, named)
        with store.transaction():
            return write_outputs(ClassMarks(store), force=options.force), remarks


def _update(store: Store, options: Options, named: Assignment | None) -> list[str]:
    """Read everything before the wait for marking, and change the class in one step after it."""
    changes = read_changes(options.changes) if options.changes else None
    given = _given_settings(options, store.settings(), named)
    wanted = structs.replace(store.settings(), **given)
    arrived, nobodys = sort_files(find_files(options.paths, ignore=options.output), named)
    if options.paths and not arrived:
        raise _no_submissions(options.paths)
    limits = Limits(wanted.seconds, wanted.megabytes)
    marking = Marking(store, named, limits, options.jobs, options.no_sandbox)
    take_in_old_marks(store, marking, arrived, given)
    before = store.settings()
    if not (arrived or before.runs):
        raise _no_submissions([options.output])
    if not options.force:
        _refuse_to_replace(options, structs.replace(before, **given))
    if arrived or named or options.no_sandbox:
        known = [(one, store.contents(one.id)) for one in store.submissions() if one.label]
        marked = (report for report in store.reports().values() if not report.problem)
        marking.run(known, arrived, [before.editions[each.edition].title for each in marked])

    with store.transaction():
        withdraw_uploads(store)
        settings = structs.replace(store.settings(), runs=store.settings().runs + 1, **given)
        update_old_marks(store, marking, arrived)
        store.add(arrived, settings.runs)
        remarks = marking.save_reports(settings)
        store.save_settings(settings)
        remarks += [] if changes is None else apply_changes(store, changes)
    if options.due and settings.due and not any(one.sent for one in store.submissions()):
        remarks.append("--due changed nothing: no file has a date from a platform or in its name.")
    if nobodys:
        remarks.append(f"Passed over, as they hold no answers: {_some(nobodys)}.")
    unnamed = [one for one, _ in arrived if not (one.late or one.sender)]
    if unsure := [one.label for one in unnamed if "late" in words_of(" ".join(one.parts))]:
        remarks.append(
            f'"Late" in a name does not make work late: {_some(unsure)}. '
            "If it was late, say so on the review page or with --changes."
        )
    handed_out = Counter(contents.notebook.title for _, contents in arrived if contents.notebook)
    for title, count in handed_out.items():
        if named and title not in ("", named.title):
            remarks.append(
                f'Marked as "{named.title}", but handed out as "{title}": {plural(count, "file")}.'
            )
    return remarks


def _some(labels: Sequence[str]) -> str:
    return ", ".join(labels[:10]) + (f" and {len(labels) - 10} more" if len(labels) > 10 else "")


def _no_submissions(paths: Sequence[Path]) -> BadInput:
    return BadInput(
        f"Found no submissions in {', '.join(map(str, paths))}. "
        "Give notebooks, a folder of them, or the zip that your platform downloads."
    )


def _given_settings(options: Options, before: Settings, named: Assignment | None) -> dict[str, Any]:
    given: dict[str, Any] = {"rule": options.count, "scale": options.scale}
    given |= {"seconds": options.seconds, "megabytes": options.megabytes}
    given["due"] = None if options.due is None else read_due(options.due)
    book = before.gradebook
    if options.gradebook:
        titles = [named.title] if named else [edition.title for edition in before.editions.values()]
        titles = [book.heading, *titles] if book else titles
        book, given["people"] = read_gradebook(options.gradebook, options.column, titles)
        given["gradebook"] = book
    elif options.class_list and book:
        raise BadInput("The gradebook that you gave is the class list. Leave out --class-list.")
    elif options.class_list:
        given["people"] = read_class_list(options.class_list)
    if (options.column and not options.gradebook) or (options.scale and not book):
        raise BadInput("--column and --scale apply to a gradebook. Add --gradebook FILE.")
    if options.scale and book and not book.maximum:
        raise BadInput("The gradebook gives no maximum to scale to. Leave out --scale.")
    return {name: value for name, value in given.items() if value is not None}


def _refuse_bad_options(options: Options) -> None:
    for name in ("jobs", "seconds", "megabytes"):
        if getattr(options, name) is not None and not 0 < getattr(options, name) <= 1e6:
            raise BadInput(f"--{name} must be above 0 and at most a million.")
    if not (options.paths or options.output.exists()):
        raise BadInput(f"There is no folder {options.output}. Check it, or give the files to mark.")
    if options.output.exists() and not options.output.is_dir():
        raise BadInput(f"{options.output} is a file. Give -o a folder.")
    names = ["", GRADES, *([f"gradebook{options.gradebook.suffix}"] if options.gradebook else [])]
    for path in filter(None, [*options.paths, options.gradebook, options.changes]):
        if path.resolve() in {(options.output / name).resolve() for name in names}:
            raise BadInput(f"The results would be written over {path}. Give -o another folder.")


def _refuse_to_replace(options: Options, settings: Settings) -> None:
    """An edited grades.csv is set aside, but one that was there before the class is not ours."""
    names = [CLASS_PAGE, FEEDBACK_ZIP, *([] if settings.runs else [GRADES])]
    names += [settings.gradebook.file_name, NOTES, PAGE_LIST] if settings.gradebook else []
    for path in not_ours(*(options.output / name for name in names)):
        raise BadInput(
            f"{path} exists, and ladder-teach has no record of writing it as it now is. "
            "Move it, or give -o another folder. To replace it, add --force."
        )


def _find_assignment(name: str) -> Assignment:
    if Path(name).is_file():
        return read_assignment(Path(name))
    for stem, exercise in EXERCISES.items():
        if name in (stem, exercise.file_stem):
            return shipped(stem)
    raise BadInput(f"There is no file {name}. Give a TOML file, or one of: {', '.join(EXERCISES)}.")
