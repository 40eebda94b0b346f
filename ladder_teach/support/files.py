"""Read text however an editor saved it, and write files without losing anyone's work."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import get_ident
from typing import NamedTuple

from ladder_teach.errors import BadInput

WRITTEN = ".ladder-teach-files"  # In each folder, the checksum and name of each file we wrote.
_MARK = "\ufeff"


class Encoding(NamedTuple):
    """How a file's text is stored."""

    name: str
    marked: bool = False  # Whether it opens with a byte-order mark.

    def encode(self, text: str) -> bytes:
        return (_MARK + text if self.marked else text).encode(self.name, "replace")


def decode(data: bytes) -> tuple[str, Encoding]:
    """Return the text, and the encoding that writes it back as it was."""
    from bs4 import UnicodeDammit  # Slow to import, and most commands read no file.

    read = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"])
    encoding = Encoding(read.original_encoding or "utf-8", len(read.markup) < len(data))
    return read.unicode_markup or "", encoding


def write_file(path: Path, content: str | bytes, force: bool = False) -> None:
    """Write a file for the user. Without `force`, replace only our own unchanged output."""
    write_files({path: content}, force)


def write_files(files: Mapping[Path, str | bytes], force: bool = False) -> None:
    """Like `write_file`, but if any one is refused then none is written."""
    wanted = {path: _as_bytes(content) for path, content in files.items()}
    records = _Records()
    for path, data in wanted.items():
        if not force and (held := _held(path)) not in (b"", data) and not records.has(path, held):
            raise BadInput(
                f"{path} exists, and ladder-teach has no record of writing it as it now is. "
                "Move it or choose another name. To replace it, add --force (force=True in Python)."
            )
    for path, data in wanted.items():
        records.add(path, data)  # First, so that a run that is killed here still knows its file.
        write_whole(path, data)


def not_ours(*paths: Path) -> list[Path]:
    """Return the files among these that someone else wrote or changed. An empty one is nobody's."""
    records = _Records()
    return [path for path in paths if (held := _held(path)) and not records.has(path, held)]


def _held(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


class _Records:
    """What we have written. Each folder's record is read once."""

    def __init__(self) -> None:
        self._entries = cache(lambda record: set(_held(record).splitlines()))

    def has(self, path: Path, data: bytes) -> bool:
        record, entry = _entry(path, data)
        return entry in self._entries(record)

    def add(self, path: Path, data: bytes) -> None:
        record, entry = _entry(path, data)
        if entry not in self._entries(record) and (path.is_file() or not path.exists()):
            with suppress(OSError):  # Writing the file itself will fail too, and say why.
                record.parent.mkdir(parents=True, exist_ok=True)
                with record.open("ab") as entries:
                    entries.write(entry + b"\n")


def _entry(path: Path, data: bytes) -> tuple[Path, bytes]:
    """Return the record that would list this file, and its line there."""
    target = path.resolve()
    return target.with_name(WRITTEN), f"{hashlib.sha256(data).hexdigest()} {target.name!a}".encode()


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode("utf-8", "replace") if isinstance(content, str) else content


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, whoever wrote it. This is for the package's own state."""
    data = _as_bytes(content)
    if path.exists() and not path.is_file():  # A pipe or a device, such as /dev/stdout.
        path.write_bytes(data)
        return
    target = path.resolve()  # A link keeps pointing where it did.
    partial = target.with_name(f".ladder-teach.{os.getpid()}.{get_ident()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(target)
    except OSError as error:
        reason = error.strerror or str(error)
        if isinstance(error, PermissionError):  # Windows locks a sheet that is open in Excel.
            reason += " (close it if another program has it open)"
        raise OSError(error.errno, reason, str(path)) from None
    finally:
        if partial.exists():
            partial.unlink()
