"""`ladder-teach grade`: mark submitted notebooks."""

import argparse
import shlex
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from ladder_teach.classroom.grade_class import Options, grade_class
from ladder_teach.classroom.marks.which_counts import RULES
from ladder_teach.classroom.outputs import CLASS_PAGE, FEEDBACK_ZIP, GRADES, Outputs
from ladder_teach.classroom.sandbox.limits import Limits
from ladder_teach.support.phrases import plural

_MOST_SHOWN = 20
_LONGEST_LINE = 300


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="notebook, folder or platform's zip")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="where the results go")
    add("--assignment", metavar="FILE", help="your TOML file, or a shipped exercise's name")
    add("--changes", type=Path, metavar="FILE", help="a CSV of student,question,mark,note,file")
    add("--gradebook", type=Path, metavar="FILE", help="the platform's exported sheet, to fill in")
    add("--class-list", type=Path, metavar="FILE", help="a CSV of names and ids, in its place")
    add("--column", metavar="NAME", help="the gradebook's column for these marks")
    add("--scale", action=argparse.BooleanOptionalAction, help="convert marks to its maximum")
    add("--count", choices=RULES, help="which of a student's submissions counts")
    add("--due", metavar="DATE", help='dated work is late after this, as in "2026-03-01 17:00"')
    add("--force", action="store_true", help="replace files that ladder-teach did not write")
    add("--no-sandbox", action="store_true", help="run these files, this once, with your rights")
    add("-j", "--jobs", type=int, metavar="N", help="submissions at a time (default: one a core)")
    seconds, megabytes = Limits.seconds, Limits.megabytes
    add("--seconds", type=float, help=f"for a statement (default: {seconds})")
    add("--megabytes", type=int, help=f"for a notebook (default: {megabytes})")
    add("--standalone", "--no-standalone", action="store_true", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    try:
        outputs, remarks = grade_class(
            Options(**{f.name: getattr(args, f.name) for f in fields(Options)})
        )
    except KeyboardInterrupt:
        print("Finished marks are kept. Run the same command to resume.", file=sys.stderr)
        raise
    marks, folder = outputs.marks, args.output
    files = [mark for mark in marks.rows() if mark.label]
    print(f"Marked {sum(not mark.report.problem for mark in files)} of {len(files)} submissions.")
    _show([f"{mark.owner.name}: {flag.text}" for mark, flag in marks.flags])
    for name in marks.written:
        if waiting := len(marks.waiting(name)):
            remarks.append(f"{name} still needs {plural(waiting, 'mark')}.")
    for remark in [*remarks, *outputs.troubles]:
        print(remark)
    print(f"Marks:    {folder / GRADES}")
    print(f"Mistakes: {folder / CLASS_PAGE}")
    _show_uploads(outputs, folder)
    print(f"To review the class: ladder-teach review {shlex.quote(folder.as_posix())}")
    return 0


def _show_uploads(outputs: Outputs, folder: Path) -> None:
    book, filled = outputs.marks.settings.gradebook, outputs.gradebook
    if (folder / FEEDBACK_ZIP).exists() and outputs.zip_for:
        print(f"Feedback for {outputs.zip_for}: {folder / FEEDBACK_ZIP}")
    if book and filled and filled.sheet:
        entered = f'marks in "{book.heading}": {filled.entered}'
        print(f"Upload to {book.platform}: {folder / book.file_name} ({entered})")
        _show(outputs.notes)
    elif book and filled:
        print(f"There is no {book.file_name} to upload yet:")
        _show([f"{obstacle[0].upper()}{obstacle[1:]}." for obstacle in filled.obstacles])
    elif outputs.unfinished:
        print(f"There is no {FEEDBACK_ZIP} yet, because {outputs.unfinished}.")


def _show(lines: Sequence[str]) -> None:
    for line in lines[:_MOST_SHOWN]:
        shown = "".join(letter if letter.isprintable() else " " for letter in line[:_LONGEST_LINE])
        print(" ", shown if len(line) <= _LONGEST_LINE else f"{shown}...")
    if len(lines) > _MOST_SHOWN:
        print(f"  ...and {len(lines) - _MOST_SHOWN} more, which the review page lists.")
