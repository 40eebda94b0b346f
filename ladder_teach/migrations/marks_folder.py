"""Read an output folder of release 0.1.0 or 0.2.0, in which marks were typed into grades.csv.

Release 0.2.0 kept the files, the edits that it had read, and every row as it had printed it, in
.class.json. Release 0.1.0 kept only each feedback page, which shows the automatic marks. Either
way, a cell that differs from what was printed is an edit that no run has read.
"""

import csv
import html
import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ladder_teach.errors import BadInput
from ladder_teach.support.delimiters import find_delimiter, without_hint
from ladder_teach.support.files import decode

ARCHIVE = "before-0.3.0"  # The old files are moved here.

_LEDGER, _SHEET = ".class.json", "grades.csv"
_FIRST_COLUMNS = {"student", "id", "file", "status", "total", "possible", "flags", "feedback"}
_COLUMNS = _FIRST_COLUMNS | {"counted", "adjusted", "belongs_to", "note_to_student", "stamp"}
_YES, _NO = ("yes", "y", "true", "1"), ("no", "n", "false", "0")
_MARK_ON_PAGE = re.compile(r'<td><a href="#(\w+)"><code>.*\n.*\n\s*<td class="figure">([\d.]+) /')
_LINE_END = re.compile(r",(stamp|feedback|v2-\w+|feedback/\S+\.html)$")


class Kept(NamedTuple):
    """All that is left of a submission whose notebook was not saved."""

    title: str
    marks: dict[str, float]
    page: str


@dataclass
class OldRow:
    """A file, or a student with none, and all that was typed about it. "" stands for the total."""

    file: dict[str, Any] = field(default_factory=dict)
    marks: dict[str, float] = field(default_factory=dict)
    bases: dict[str, str] = field(default_factory=dict)  # Such as "3 out of 4", where known.
    counts: str = ""
    belongs_to: str = ""
    note: str = ""
    cleared: list[str] = field(default_factory=list)  # The flags that the grader had dealt with.
    own_cells: dict[str, str] = field(default_factory=dict)  # In columns that the grader added.
    had_row: bool = True
    late: bool = False
    kept: Kept | None = None


@dataclass
class OldClass:
    rows: list[OldRow]
    titles: list[str]
    people: list[dict[str, Any]]
    rule: str
    due: str


def read_old_folder(folder: Path, questions: Collection[str]) -> OldClass | None:
    """Return None if neither release wrote here. This changes nothing."""
    ledger, table = _ledger(folder), _table(folder / _SHEET)
    if not (ledger or table or (folder / ".marks").is_dir()):
        return None
    printed = list(ledger.get("printed", {}).items())
    last = {row["label"]: row for _, row in printed}
    rows = {
        file["label"]: _as_last_read(file, ledger["by_hand"], last.get(file["label"]))
        for file in ledger.get("files", ())
    }
    known = {key: row for stamp, row in printed for key in (stamp, row["feedback"], row["file"])}
    names = {*questions, *(name for row in last.values() for name in row["marks"])} - {""}
    added, seen = [], dict[str, dict[str, str]]()
    for line, typed in table:
        where = f"{folder / _SHEET}, row {line}"
        cells = {_spelt(heading): cell for heading, cell in reversed(typed.items())}
        keys = [cells.get(column, "") for column in ("stamp", "feedback", "file")]
        if was := next((known[key] for key in keys if key and key in known), None):
            if keys[2] in last and keys[2] != was["label"]:
                raise BadInput(
                    f"{where} mixes two rows, as if only some columns had been sorted. Undo that."
                )
            row = rows[was["label"]]
        elif keys[2] and (keys[0] or cells.get("feedback", "absent")):
            row, was = _from_its_page(folder, cells)
            row = rows.setdefault(was["label"], row)
        else:
            row, was = OldRow(belongs_to=cells.get("student") or f"row {line}"), {"marks": {}}
            added.append(row)
        if "label" in was and seen.setdefault(was["label"], cells) != cells:
            raise BadInput(f"{where} is a second row for {was['label']}, and differs. Delete one.")
        columns = {
            _spelt(f"{n} (question)" if n in _COLUMNS else n): n
            for n in {*names, *was["marks"]}
            if n
        }
        _take_marks(row, was, cells, columns | {"total": ""}, last.get(was.get("label", "")), where)
        _take_words(row, was, cells)
        ours = {*_COLUMNS, *columns}
        row.own_cells |= {
            h: cell
            for h, cell in typed.items()
            if cell and (_spelt(h) not in ours or cells[_spelt(h)] != cell)
        }
    for row in rows.values():
        if earlier := row.file.pop("earlier"):
            row.file["notebook"]["cells"] = [f"STUDENT_ID = {json.dumps(earlier['id'])}"]
            row.kept = Kept(earlier["title"], earlier["points"], earlier["page"])
    kept = {row.kept.title for row in rows.values() if row.kept and row.kept.marks}
    people = [
        {key: one[key] for key in ("name", "ids", "groups", "late")}
        | {"key": f"{one['platform']}:{one['key']}"}
        for one in ledger.get("people", ())
    ]
    titles = ledger.get("titles") or sorted(kept)
    return OldClass(
        [*rows.values(), *added], titles, people, ledger.get("rule", "usual"), ledger.get("due", "")
    )


def archive_old_files(folder: Path) -> None:
    """Move the old outputs aside, so that nobody opens or uploads one by mistake."""
    names = [_LEDGER, ".marks", "class.html", "students.html", "written", "feedback", _SHEET]
    if (folder / "gradebook-notes.txt").exists():  # If not, a gradebook here is the user's own.
        endings = (".csv", ".xls", ".tsv", ".txt", "-notes.txt")
        names += ["feedback-list.csv", *(f"gradebook{ending}" for ending in endings)]
    (folder / ARCHIVE).mkdir(exist_ok=True)
    for name in names:
        if (folder / name).exists() and not (folder / ARCHIVE / name).exists():
            (folder / name).rename(folder / ARCHIVE / name)


def _ledger(folder: Path) -> dict[str, Any]:
    if not (path := folder / _LEDGER).exists():
        return {}
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        raise BadInput(
            f"{path} is damaged. Delete it: the marks in {_SHEET} will be kept."
        ) from None


def _table(path: Path) -> list[tuple[int, dict[str, str]]]:
    """Return each row of the sheet with its number, or nothing if the sheet is not ours."""
    text = without_hint(decode(path.read_bytes())[0]) if path.is_file() else ""
    # An Excel that expects semicolons puts each of our lines into one cell, and saves it so.
    is_packed = re.search(r'(?m)^[^;\n]*,flags,feedback[\w,]*"?;', text[:20_000])
    lines = text.splitlines(keepends=True)
    rows = list(csv.reader(lines, delimiter=";" if is_packed else find_delimiter(lines[:200])))
    for row in rows:
        ends = [place for place, cell in enumerate(row, 1) if _LINE_END.search(cell)]
        if ends and (is_packed or len(row) == 1):
            row[: ends[0]] = next(csv.reader([";".join(row[: ends[0]])]))
    if not (header := next(filter(_is_header, rows[:20]), None)):
        return []
    header = header + [""] * (max(map(len, rows)) - len(header))
    headings = [
        text.strip() if text and text not in header[:n] else f"column {n + 1}"
        for n, text in enumerate(header)
    ]
    table = [
        (n, dict(zip(headings, map(_plain, row), strict=False)))
        for n, row in enumerate(rows, 1)
        if not _is_header(row)
    ]
    return [(line, cells) for line, cells in table if any(cells.values())]


def _is_header(row: list[str]) -> bool:
    headings = {*map(_spelt, row)}
    if {"counted", "penalty"} <= headings and "stamp" not in headings:
        return False  # It is today's sheet, whose store has been deleted.
    return {"stamp", "total"} <= headings or (
        "file" in headings and len(headings & _FIRST_COLUMNS) > 5
    )


def _spelt(heading: str) -> str:
    return re.sub(r"[\W_]+", "_", heading.strip().casefold())


def _plain(cell: str) -> str:
    return re.sub(r"^'(?=\s*[-=+@])", "", cell.strip()).replace("\r\n", "\n")


def _as_last_read(
    file: dict[str, Any], by_hand: dict[str, Any], printed: dict[str, Any] | None
) -> OldRow:
    if (sender := file["sender"]) and sender["platform"] == "Canvas":
        sender["entry"] = next((part for part in file["path"] if f"{sender['key']}_" in part), "")
    elif sender and sender["platform"] == "Gradescope" and sender["attempt"]:
        sender["attempt"] += "+00:00"
    late = bool(printed and "late" in printed["flags"].split("; "))
    if not (typed := by_hand.get(file["label"])):
        return OldRow(file, had_row=bool(printed), late=late)
    row = OldRow(file, belongs_to=typed["belongs_to"], note=typed["note"], late=late)
    work = printed["work"] if printed else ""
    for name, (points, given_for, _, *basis) in typed["marks"].items():
        row.marks[name] = points
        row.bases[name] = "".join(basis) if given_for in ("", work) else "given for earlier work"
    row.counts = {True: "yes", False: "no", None: ""}[typed["counts"]]
    row.cleared = [flag for flag, about in typed["cleared"].items() if about in ("", work)]
    return row


def _from_its_page(folder: Path, cells: dict[str, str]) -> tuple[OldRow, dict[str, Any]]:
    """Return a row whose notebook was not kept, and what its page shows to have been printed."""
    path = folder / "feedback" / Path(cells.get("feedback", "")).name
    page = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    page = "" if 'name="format"' in page else page  # One from 0.2.0 shows the typed marks too.

    def first(pattern: str) -> str:
        return html.unescape(match[1]) if (match := re.search(pattern, page)) else ""

    label = first("<dt>File</dt><dd>(.*?)</dd>") or cells["file"]
    marks = dict(_MARK_ON_PAGE.findall(page))
    points = {name: float(mark) for name, mark in marks.items()}
    earlier = {
        "id": re.sub("^none$", "", first("<dt>Id typed</dt><dd>(.*?)</dd>") or cells.get("id", "")),
        "title": first(r"<h1>(.*?)(?:: [\d.]+ out of [\d.]+)?</h1>"),
        "points": points,
        "page": page,
    }
    notebook = {"cells": [], "checksum": first(r"SHA-256 is <code>(\w+)")}
    problem = cells.get("status", "").partition("not marked: ")[2]
    file = {"label": label, "path": label.split("/"), "notebook": notebook, "problem": problem}
    marks |= {"": f"{sum(points.values()):g}"} if page or problem else {}
    printed = {"label": label, "marks": marks, "counted": "no" if problem else "yes"}
    return OldRow(file | {"earlier": earlier}), printed


def _take_marks(
    row: OldRow,
    was: dict[str, Any],
    cells: dict[str, str],
    columns: dict[str, str],
    newest: dict[str, Any] | None,
    where: str,
) -> None:
    standing = 0.0  # The sum of the questions' marks, which a typed total takes the place of.
    for column, name in columns.items():
        printed, judged = was["marks"].get(name, ""), was.get("judged", {}).get(name, "")
        points = _points(cells.get(column, printed), f"{where}: {column}")
        automatic = _points(judged, where) if name else round(standing, 2) or None
        standing += (automatic or 0) if points is None else points
        if points == _points(printed, where):
            continue
        if points is None or points == automatic:
            row.marks.pop(name, None)
            continue
        row.marks[name], row.bases[name] = points, ""
        if newest and was["work"] != newest["work"]:  # It was typed in an older copy of the sheet.
            row.bases[name] = "given for earlier work"
        elif name and (most := was.get("most", {}).get(name)):
            row.bases[name] = f"{judged} out of {most}".strip()


def _points(cell: str, where: str) -> float | None:
    text = cell.removeprefix("'").replace(",", ".").replace("\u2212", "-")
    if not text or re.fullmatch(r"[-+]?(\d{1,7}\.?\d*|\.\d+)(E[-+]0\d)?", text):
        return round(float(text), 2) if text else None
    raise BadInput(
        f'{where} is "{cell[:40]}", which is not a mark. Correct it, and run this again.'
    )


def _take_words(row: OldRow, was: dict[str, Any], cells: dict[str, str]) -> None:
    def is_changed(column: str) -> bool:
        """A Windows code page saves a letter that it lacks as a question mark."""
        printed = re.escape(was.get(column, "").strip())
        as_saved = re.sub(r"[^\x00-\x7f]", lambda letter: f"[{letter[0]}?]", printed)
        return column in cells and not re.fullmatch(as_saved, cells[column])

    row.belongs_to = cells["belongs_to"] if is_changed("belongs_to") else row.belongs_to
    row.note = cells["note_to_student"] if is_changed("note_to_student") else row.note
    now, before = (each.get("counted", "").casefold() for each in (cells, was))
    answer, first_word = (re.split(r"[:\s]", text)[0] for text in (now, before))
    if "counted" in cells and (answer != first_word or (":" in before and ":" not in now)):
        row.counts = "yes" if answer in _YES else "no" if answer in _NO else ""
    for column in ("feedback", "flags"):  # A grader may have taken these for places to comment.
        if column in was and is_changed(column) and cells[column]:
            row.own_cells[f"typed in {column}"] = cells[column]
    if was.get("flags") and cells.get("flags") == "":
        row.cleared += was["flags"].split("; ")
