"""Turn what a grader types, on the page or in a file of changes, into decisions."""

import re
from datetime import datetime, time

from ladder_teach.classroom.intake.roster import NAMED, plain_words
from ladder_teach.classroom.intake.submissions import Contents, Submission
from ladder_teach.classroom.marks.class_marks import ClassMarks
from ladder_teach.classroom.marks.mark import Mark
from ladder_teach.classroom.marks.owners import Owner, listed
from ladder_teach.classroom.marks.store import Decision, Kind, Store
from ladder_teach.classroom.spreadsheets import number, read_number
from ladder_teach.errors import BadInput

_LONGEST = 20_000  # Characters in a note.


def decision(mark: Mark, kind: Kind, topic: str, text: str, comment: str = "") -> Decision:
    """Check what was typed, and note what the grader had in front of them."""
    text, comment = (each.replace("\r\n", "\n").strip() for each in (text, comment))
    basis = ""
    if len(text + comment) > _LONGEST:
        raise BadInput(f"A note may have at most {_LONGEST:,} characters. Shorten it.")
    if kind == "mark" and (text or comment):
        if topic and topic not in mark.questions:
            raise BadInput(f"{topic} is not a question. Choose from {', '.join(mark.questions)}.")
        text, basis = text and _amount(text, "a mark, such as 2.5 or 2,5"), mark.basis(topic)
    elif kind == "penalty" and text:
        amount = _amount(text.removesuffix("%"), "a penalty, such as 2 or 10%")
        text = f"{amount}%" if text.endswith("%") else amount
    elif kind == "counts" and text:
        if text.casefold() not in ("yes", "no"):
            raise BadInput(f'"{text[:40]}" does not say whether it counts. Type yes or no.')
        text, basis = text.casefold(), mark.student.basis
    elif kind == "late" and (text := text.casefold()) not in ("", "yes", "no"):
        raise BadInput(f'"{text[:40]}" does not say whether it is late. Type yes or no.')
    return Decision(kind, mark.id, topic, text, comment, basis, mark.owner.key)


def _amount(text: str, wanted: str) -> str:
    if (amount := read_number(text)) is None or amount < 0:
        raise BadInput(f'"{text[:40]}" is not {wanted}. Type a number, from 0 up.')
    return number(amount)


def find_student(marks: ClassMarks, text: str, may_be_new: bool = False) -> Owner:
    """A new student can be named only where there is no class list to check them against."""
    found = marks.called(text)
    if len(found) > 1:
        choices = " or ".join(o.people and str(o.people[0]) or o.name for o in found[:3])
        raise BadInput(f"{text} could be {choices}. Give their id.")
    if found:
        return found[0]
    if re.search("[?\ufffd]", text) or not plain_words(text):
        raise BadInput(f'"{text}" is no name. If letters were lost, save the file as CSV UTF-8.')
    if marks.roster.people or not may_be_new:
        where = "the class list" if marks.roster.people else "the class"
        raise BadInput(f"Nobody in {where} is called {text}. Check the spelling, and any zeros.")
    return Owner(NAMED + text, text)


def give(marks: ClassMarks, mark: Mark, owner: Owner, shared: bool = False) -> list[Decision]:
    """Say whose a file is. If it is `shared`, its present owners keep it too."""
    if shared:
        owner = listed([*mark.owner.people, *owner.people])
    # Their other files may be theirs by no more than a name, which later work could put in doubt.
    theirs = [m for m in marks.marks.values() if m.owner.key == owner.key and not m.owner.is_stated]
    ids = dict.fromkeys(one.id for one in [mark, *theirs])
    return [Decision("owner", each, "", owner.key, owner.name) for each in ids]


def add_without_file(store: Store, owner: Owner, source: str) -> int:
    """Make a place for the marks of a student who sent no file, and return its id."""
    store.add([(Submission("", owner.name), Contents())], store.settings().runs)
    added = store.submissions()[-1].id
    store.record([Decision("owner", added, "", owner.key, owner.name)], source)
    return added


def read_due(text: str) -> str:
    """A day alone means its end, and a time with no offset is this computer's."""
    if text == "none":
        return ""
    try:
        due = datetime.fromisoformat(text)
        due = datetime.combine(due, time(23, 59, 59)) if len(text) <= 10 else due
        return str(due if due.tzinfo else due.astimezone())
    except (ValueError, OverflowError, OSError):
        examples = '2026-03-01, "2026-03-01 17:00" or "2026-03-01 17:00-05:00"'
        raise BadInput(f'--due is "{text}". Write it as {examples}.') from None
