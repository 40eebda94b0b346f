"""Sort the files that were given into submissions, and note what each says about its student.

Nothing is decided here. marks/owners.py weighs these statements against the class list.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct, json

from ladder_teach.classroom.assign.assignment import Assignment
from ladder_teach.classroom.intake.named_by_platform import (
    Parts,
    Sender,
    own_file_name,
    tells_of_senders,
)
from ladder_teach.classroom.intake.reading_files import SentFile, printable
from ladder_teach.classroom.intake.reading_notebooks import Notebook
from ladder_teach.classroom.intake.recognition import assignment_of
from ladder_teach.classroom.intake.roster import words_of

_HANDED_IN = (".ipynb", ".py", ".pdf", ".html", ".zip", ".docx", ".rar", ".7z")
_IMPORT = re.compile(
    r"^\s*(?:from +(\w+) +import|import +([\w., ]+)|%run(?: +-i)? +(\w+))", re.MULTILINE
)
DATE = re.compile(
    r"(?<!\d)(20\d\d)[-_.](\d\d?)[-_.](\d\d?)(?:[tT _-]([01]\d|2[0-3])[-_.:h]?([0-5]\d))?(?!\d)"
)


class Submission(Struct, frozen=True):
    """One file as it was handed in. It never changes, so a mark that is given to it stays true."""

    label: str  # Empty for a student who is marked with no file.
    name: str  # The folder or file that stands for the student, with the folders above it.
    location: str = ""
    parts: Parts = ()  # Every name on its path, any of which may be in the class list.
    typed_id: str = ""
    sender: Sender | None = None
    sent: str = ""  # Its date, by the platform or by its name.
    late: bool = False  # Whether the platform says so, or it is in a folder called "late".
    checksum: str = ""
    work: str = ""  # Changes with the code or the text, and not when a notebook is merely run.
    problem: str = ""  # What the file is, if it is no notebook.
    beside: tuple[str, ...] = ()  # Files that came with it and hold no answers.
    borrows: tuple[str, ...] = ()  # Other submissions that it imports.
    id: int = 0  # The store gives it these two.
    run: int = 0

    @property
    def short_name(self) -> str:
        return self.name.rpartition("/")[2]


class Contents(Struct):
    """A submission's code, and all that it needs to run."""

    notebook: Notebook | None = None
    modules: dict[str, str] = {}  # The .py files that it imports.
    files: dict[str, bytes] = {}  # The student's data files that it names.


Files = Sequence[tuple[Submission, Contents]]


def sort_files(
    files: Sequence[SentFile], named: Assignment | None, keep: Sequence[str] = ()
) -> tuple[list[tuple[Submission, Contents]], list[str]]:
    """Return the submissions, and the files that are nobody's. Those to `keep` are submissions."""
    modules = _modules(files)
    work = [file for file in files if file.label in keep or _holds_answers(file, named)]
    helpers = _helpers(work, modules) - {file for file in work if file.label in keep}
    work = [file for file in work if file not in helpers]
    is_work = set(work)
    imported = {module for found in modules.values() for module in found.values()}
    files = [file for file in files if file in is_work or file not in imported]
    names = _names(files, work, named)

    handed_in = defaultdict(list)
    for file in files:
        sender = file.sender and (file.sender.account, file.sender.attempt)
        handed_in[file.origin, sender or names[file]].append(file)
    found, nobodys = [], list[str]()
    for together in handed_in.values():
        real = [file for file in together if not tells_of_senders(file.path[-1])]
        rows = [f for f in real if f in is_work or f.loose or _is_broken_notebook(f)]
        rows = rows or [f for f in real if f.label.lower().endswith(_HANDED_IN)][:1]
        if not rows and (together[0].sender or (real and len(real[0].path) > 1)):
            rows = (real or together)[:1]  # A student who sent something is never lost.
        beside = tuple(file.label for file in real if file not in rows)
        nobodys += [] if rows else beside
        for file in rows:
            borrows = tuple(m.label for m in modules[file].values() if m in is_work)
            code = {name: _code(module) for name, module in modules[file].items()}
            # A file that merely has a like name, in the class's folder, may be the grader's.
            own = real if file.sender or names[file] != _parts(file)[1:] else []
            contents = Contents(file.notebook, code, files=_data_for(file, code, own))
            found.append((_submission(file, contents, names[file], beside, borrows), contents))
    return found, nobodys


def _submission(
    file: SentFile, contents: Contents, name: Parts, beside: Parts, borrows: Parts
) -> Submission:
    notebook, sender, parts = file.notebook, file.sender, _parts(file)
    texts = notebook and [notebook.cells, [cell.text for cell in notebook.prose], contents.modules]
    if texts and contents.files:
        texts.append(contents.files)
    # A student's own folders, inside what the platform named, say nothing of when it came.
    own = next((at for at, part in enumerate(parts) if sender and sender.name in part), None)
    return Submission(
        label=file.label,
        name="/".join([*(part for part in name[:-1] if not _is_for_late_work(part)), name[-1]]),
        location=file.location,
        parts=parts,
        typed_id=notebook.typed_id if notebook else "",
        sender=sender,
        sent=sender.attempt if sender else next(filter(None, map(_date_in, parts[:0:-1])), ""),
        late=any(map(_is_for_late_work, parts[:-1][:own])) or bool(sender and sender.late),
        checksum=notebook.checksum if notebook else "",
        work=hashlib.sha256(json.encode(texts or file.problem)).hexdigest()[:16],
        problem=file.problem,
        beside=beside,
        borrows=borrows,
    )


def _holds_answers(file: SentFile, named: Assignment | None) -> bool:
    """A handout is someone's work, even if the grader has not given its assignment."""
    if not file.notebook:
        return False
    return not assignment_of(file.notebook, named)[1] or bool(file.notebook.title and not named)


def _is_broken_notebook(file: SentFile) -> bool:
    return not file.notebook and file.path[-1].lower().endswith(".ipynb")


def _names(
    files: Sequence[SentFile], work: Sequence[SentFile], named: Assignment | None
) -> dict[SentFile, Parts]:
    """Name each file after the outermost folder that holds one student's work, or else itself."""
    below: dict[Parts, list[Notebook]] = defaultdict(list)
    for file in work:
        for depth in range(len(file.path)):
            below[file.origin, *file.path[:depth]] += [file.notebook] if file.notebook else []

    def is_one_students(folder: Parts) -> bool:
        ids = {notebook.typed_id for notebook in below[folder]}
        titles = {notebook.title for notebook in below[folder] if notebook.title and not named}
        if len(below[folder]) == len(work) > 1 and len(folder) > 1:
            return len(titles) == len(work)  # A folder that holds everything tells nobody apart.
        return len(below[folder]) <= max(1, len(titles)) or (len(ids) == 1 and ids != {""})

    students = {folder for folder in [*below] if is_one_students(folder)}
    several = len({file.origin for file in work}) > 1  # As in `grade class/*/`.
    names = {}
    for file in files:
        parts, names[file] = _parts(file), _parts(file)[1:]
        for depth in range(0 if several and not file.loose else 1, len(file.path)):
            folder = (file.origin, *file.path[:depth])
            is_free = depth and not below[folder]
            if (folder in students or is_free) and not _is_for_late_work(parts[depth]):
                names[file] = parts[min(depth, 1) : depth + 1]
                break
    return names


def _parts(file: SentFile) -> Parts:
    """Return the origin's name and then the path's, without their file types."""
    *folders, name = printable(Path(file.origin).name), *file.path
    parts = [*folders, re.sub(r"(?i)(?<=.)(\.ipynb)?\.\w{1,5}$", "", name)]
    return tuple(re.sub(r"(?i)\.zip$", "", part) for part in parts)


def _is_for_late_work(folder: str) -> bool:
    """Only the whole name counts, since Late is also a person's name."""
    return words_of(folder) == ("late",)


def _date_in(name: str) -> str:
    """Only a date that starts with its year is read, since 01-02 is two different days.

    >>> _date_in("ann_2026_3_1"), _date_in("2026-03-01T09.30 bo"), _date_in("2026-02-31")
    ('2026-03-01 00:00:00', '2026-03-01 09:30:00', '')
    """
    with suppress(ValueError):
        if match := DATE.search(name):
            year, month, day, hour, minute = (int(part or 0) for part in match.groups())
            return str(datetime(year, month, day, hour, minute))
    return ""


def _code(file: SentFile) -> str:
    return "\n".join(file.notebook.cells if file.notebook else ())


def _place(file: SentFile) -> Hashable:
    return file.origin, file.path[:-1], file.sender and (file.sender.account, file.sender.attempt)


def _modules(files: Sequence[SentFile]) -> dict[SentFile, dict[str, SentFile]]:
    """Return, for each file, the .py files beside it that it imports, and that those do."""
    scripts = {
        (_place(file), own_file_name(file.path[-1]).removesuffix(".py")): file
        for file in files
        if file.path[-1].endswith(".py") and file.notebook
    }
    modules: dict[SentFile, dict[str, SentFile]] = defaultdict(dict)
    for file in files if scripts else ():
        importers = [file]
        for importer in importers:
            imports = ",".join(map("".join, _IMPORT.findall(_code(importer))))
            for name in re.findall(r"(?:^|,) *(\w+)", imports):  # Not the b of "import a as b".
                script = scripts.get((_place(file), name))
                if script and script not in importers:
                    importers.append(script)
                    modules[file][name] = script
    return modules


def _data_for(file: SentFile, modules: dict[str, str], own: Sequence[SentFile]) -> dict[str, bytes]:
    """Return the files in and below its folder whose names are in its code."""
    code, depth, found = "\n".join([_code(file), *modules.values()]), len(file.path) - 1, {}
    for other in own:
        name = own_file_name(other.path[-1])
        if other.data is not None and other.path[:-1][:depth] == file.path[:-1] and name in code:
            found["/".join([*other.path[depth:-1], name])] = other.data
    return found


def _helpers(
    work: Sequence[SentFile], modules: dict[SentFile, dict[str, SentFile]]
) -> set[SentFile]:
    """A script that holds answers is part of what imports it only if that is all that is there."""
    places = defaultdict(list)
    for file in work:
        places[_place(file)].append(file)
    helpers = set[SentFile]()
    for file in work:
        own = {*modules[file].values()} - helpers
        together = places[_place(file)] if own and file not in helpers else []
        ids = {each.notebook.typed_id for each in together if each.notebook} - {""}
        is_alone = len(file.path) > 1 and all(one is file or one in own for one in together)
        if together and (file.sender or (is_alone and len(ids) < 2)):
            helpers |= own
    return helpers
