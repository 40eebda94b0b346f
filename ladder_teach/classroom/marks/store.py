"""The class in one SQLite file. Submissions and decisions are only ever added to it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import Literal, TypeVar

from msgspec import Struct, json, structs

from ladder_teach.classroom.intake.reading_files import STORE
from ladder_teach.classroom.intake.roster import Person
from ladder_teach.classroom.intake.submissions import Contents, Submission
from ladder_teach.classroom.marks.reports import Details, Edition, Report
from ladder_teach.classroom.platforms.reading_gradebook import Gradebook
from ladder_teach.classroom.sandbox.limits import Limits
from ladder_teach.errors import BadInput

FORMAT = 3
TOTAL = ""  # Stands among the questions' names, for a mark that replaces them all.

_TABLES = f"""
CREATE TABLE IF NOT EXISTS submissions (id INTEGER PRIMARY KEY, about BLOB, contents BLOB);
CREATE TABLE IF NOT EXISTS decisions (id INTEGER PRIMARY KEY, entry BLOB);
CREATE TABLE IF NOT EXISTS reports (id INTEGER PRIMARY KEY, report BLOB, details BLOB);
CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, result BLOB);
CREATE TABLE IF NOT EXISTS settings (id INTEGER PRIMARY KEY, value BLOB);
PRAGMA user_version = {FORMAT};
"""
_Stored = TypeVar("_Stored")
Kind = Literal["mark", "owner", "counts", "late", "penalty", "note", "private", "leave"]


class Decision(Struct, frozen=True, omit_defaults=True):
    """One dated entry. The last for its `slot` stands, and an empty `value` takes that back."""

    kind: Kind
    submission: int
    topic: str = ""  # A mark's question, a private note's heading, or the flag that is left.
    value: str = ""
    comment: str = ""
    basis: str = ""  # What the grader saw. Once that changes, the decision is out of date.
    student: str = ""  # Whose the submission was at the time.
    source: str = ""
    at: str = ""
    run: int = 0
    id: int = 0

    @property
    def slot(self) -> tuple[str, int, str]:
        return self.kind, self.submission, self.topic


class Settings(Struct):
    """What the folder remembers from one run to the next."""

    runs: int = 0
    editions: dict[str, Edition] = {}  # By their keys, with the usual one first.
    rule: str = "usual"
    due: str = ""
    seconds: float = Limits.seconds
    megabytes: int = Limits.megabytes
    people: list[Person] = []
    gradebook: Gradebook | None = None
    scale: bool = False
    pages: dict[str, str] = {}  # The feedback pages that were written, and a digest of each.


class Store:
    """Every change is on the disk when its `transaction` ends, and no sooner."""

    def __init__(self, folder: Path) -> None:
        self.folder, path = folder, folder / STORE
        folder.mkdir(parents=True, exist_ok=True)
        try:
            self._sql = sqlite3.connect(path, timeout=600, isolation_level=None)
            (version,) = self._sql.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise BadInput(f"{path} is from a newer ladder-teach. Upgrade to open it.")
            if version < FORMAT:
                self._sql.executescript(_TABLES)
        except sqlite3.DatabaseError as error:
            raise _unusable(path, error) from None

    def close(self) -> None:
        self._sql.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep every other writer waiting, and undo all of it if it does not reach its end."""
        try:
            self._sql.execute("BEGIN IMMEDIATE")
            with self._sql:
                yield
        except sqlite3.DatabaseError as error:
            raise _unusable(self.folder / STORE, error) from None

    @property
    def version(self) -> tuple[int, int]:
        """Differs after any change, by this process or by another."""
        return self._sql.execute("PRAGMA data_version").fetchone()[0], self._sql.total_changes

    def settings(self) -> Settings:
        return self._all("SELECT value FROM settings", Settings, or_else=Settings())[0]

    def save_settings(self, settings: Settings) -> None:
        self._sql.execute("REPLACE INTO settings VALUES (1, ?)", [json.encode(settings)])

    def submissions(self) -> list[Submission]:
        return self._all("SELECT about FROM submissions ORDER BY id", Submission)

    def contents(self, submission: int) -> Contents:
        return self._all("SELECT contents FROM submissions WHERE id = ?", Contents, submission)[0]

    def add(self, arrived: Iterable[tuple[Submission, Contents]], run: int) -> None:
        """Add each submission that the class lacks."""
        earlier = self.submissions()
        labels, numbers = {one.label for one in earlier}, count(len(earlier) + 1)
        for new, contents in arrived:
            if old := next((old for old in earlier if _is_same(old, new)), None):
                earlier.remove(old)
                continue
            free = chain([new.label], (f"{new.label} ({copy})" for copy in count(2)))
            label = next(text for text in free if not text or text not in labels)
            labels.add(label)
            self.save(structs.replace(new, id=next(numbers), run=run, label=label), contents)

    def save(self, submission: Submission, contents: Contents) -> None:
        row = submission.id, json.encode(submission), json.encode(contents)
        self._sql.execute("REPLACE INTO submissions VALUES (?, ?, ?)", row)

    def decisions(self) -> list[Decision]:
        return self._all("SELECT entry FROM decisions ORDER BY id", Decision)

    def record(self, decisions: Iterable[Decision], source: str) -> None:
        now, run = datetime.now().astimezone().isoformat(" ", "seconds"), self.settings().runs
        (last,) = self._sql.execute("SELECT COUNT(*) FROM decisions").fetchone()
        for number, decision in enumerate(decisions, last + 1):
            entry = structs.replace(decision, source=source, at=now, run=run, id=number)
            self._sql.execute("INSERT INTO decisions VALUES (?, ?)", [number, json.encode(entry)])

    def reports(self) -> dict[int, Report]:
        rows = self._sql.execute("SELECT id, report FROM reports")
        return {number: json.decode(report, type=Report) for number, report in rows}

    def details(self, submission: int) -> Details:
        query = "SELECT details FROM reports WHERE id = ?"
        return self._all(query, Details, submission, or_else=Details())[0]

    def save_report(self, submission: int, report: Report, details: Details) -> None:
        row = submission, json.encode(report), json.encode(details)
        self._sql.execute("REPLACE INTO reports VALUES (?, ?, ?)", row)

    def result(self, key: str) -> bytes:
        row = self._sql.execute("SELECT result FROM results WHERE key = ?", [key]).fetchone()
        return bytes(row[0]) if row else b""

    def save_result(self, key: str, result: bytes) -> None:
        self._sql.execute("REPLACE INTO results VALUES (?, ?)", [key, result])

    def _all(
        self, query: str, kind: type[_Stored], *values: object, or_else: _Stored | None = None
    ) -> list[_Stored]:
        found = [json.decode(data, type=kind) for (data,) in self._sql.execute(query, values)]
        return found if found or or_else is None else [or_else]


def _is_same(old: Submission, new: Submission) -> bool:
    """Identical work is the same submission only if it also came in the same way."""
    if not new.work or old.work != new.work:
        return False
    if old.sender and new.sender:
        return old.sender == new.sender and old.parts[-1] == new.parts[-1]
    return old.location == new.location or old.parts == new.parts  # The class may have moved.


def _unusable(path: Path, error: sqlite3.Error) -> BadInput:
    return BadInput(
        f"{path} cannot be used ({error}). Free some space, or restore your copy of it."
    )
