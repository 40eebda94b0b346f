"""Read a course's notebooks, and record what its lessons show."""

import hashlib
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from bs4 import BeautifulSoup

from ladder_teach.course.site.prose import parse
from ladder_teach.course.site.publishing import refuse_secret_file, refuse_secrets
from ladder_teach.course.site.scripts import LIBRARIES
from ladder_teach.errors import BadInput
from ladder_teach.support.files import decode

_MOST_SECONDS = 600
_TAG_IT = 'If it is only for Jupyter, tag it "jupyter-only".'


@dataclass
class Source:
    """A notebook as the site publishes it. `name` is its path in the course."""

    name: str
    notebook: dict[str, Any]
    outputs: list[dict[str, Any]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)  # Those that it reads, by their paths.

    @property
    def questions(self) -> list[str]:
        asked = self.notebook["metadata"].get("ladder_teach", {}).get("questions", [])
        return [question["name"] for question in asked]

    @property
    def cells(self) -> list[dict[str, Any]]:
        """Those that the site shows."""
        cells = self.notebook["cells"]
        return [cell for cell in cells if "jupyter-only" not in cell["metadata"].get("tags", [])]

    @property
    def checks(self) -> int:
        return sum(cell["id"].startswith("check-") for cell in self.cells)

    def faults(self) -> Iterator[str]:
        """Say which cells failed at the build, or will when a reader runs them."""
        errors = {one["cell"]: one["text"] for one in self.outputs if one["kind"] == "error"}
        own = {part.removesuffix(".py") for path in self.files for part in path.split("/")}
        there = {*sys.stdlib_module_names, *LIBRARIES, "bs4", "IPython", "ladder_teach", *own}
        code = (cell for cell in self.cells if cell["cell_type"] == "code")
        for number, cell in enumerate(code, 1):
            imported = re.findall(r"(?m)^(?:import|from) (\w+)", cell["source"])
            absent = [name for name in imported if name not in there]
            if absent and not self.questions:  # A handout brings its own modules.
                fault = f"imports {absent[0]}, which the browser's Python does not have"
            elif cell["id"] in errors:
                fault = f"stops with {errors[cell['id']].rstrip('.')}"
            else:
                continue
            yield f"Cell {number} of {self.name} {fault}. {_TAG_IT}"

    @cached_property
    def text(self) -> BeautifulSoup:
        prose = [cell["source"] for cell in self.cells if cell["cell_type"] == "markdown"]
        return parse("\n\n".join(prose))

    @property
    def title(self) -> str:
        return self.text.h1.get_text() if self.text.h1 else self.name.removesuffix(".ipynb")

    @property
    def numbered(self) -> Sequence[str]:
        """The title's number, such as "5b", and the rest of it."""
        match = re.fullmatch(r"(\d+[a-z]?)\. (.+)", self.title)
        return match.groups() if match else ("", self.title)


def read_source(name: str, file: Path) -> Source:
    try:
        notebook = nbformat.reads(decode(file.read_bytes())[0], 4)  # type: ignore[no-untyped-call]
        for number, cell in enumerate(notebook["cells"], 1):
            if cell["cell_type"] not in ("code", "markdown", "raw"):
                raise ValueError(f"cell {number} is of the unknown type {cell['cell_type']!r}")
        source = published(name, notebook)
        refuse_secrets(file, notebook["cells"], source.questions)
    except BadInput:
        raise
    except Exception as error:  # nbformat raises many kinds, even AssertionError.
        cause = error.__cause__ or error
        said = str(cause)[:200] if isinstance(cause, ValueError) else "a part is missing or wrong"
        raise BadInput(
            f"{file} is damaged, or is no notebook ({said}). Mend it or move it."
        ) from None
    return source


def published(name: str, notebook: dict[str, Any]) -> Source:
    """Drop saved results, and give each cell the id under which a reader's edit is kept.

    A lesson's cell is known by its text, so an edit never lands in a cell that has changed.
    """
    seen: Counter[str] = Counter()
    for cell in notebook["cells"]:
        label = cell["metadata"].get("ladder_teach", {})
        key = "-".join(label[part] for part in ("role", "question") if part in label)
        key = key or "text-" + hashlib.sha256(cell["source"].encode()).hexdigest()[:10]
        seen[key] += 1
        cell["id"] = key if seen[key] == 1 else f"{key}-{seen[key]}"
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    kept = ("kernelspec", "language_info", "ladder_teach")  # Saved widgets, say, may hold answers.
    metadata = {key: notebook["metadata"][key] for key in kept if key in notebook["metadata"]}
    metadata["ladder_teach_site"] = {"name": name}
    return Source(name, {**notebook, "metadata": metadata, "nbformat_minor": 5})


def record(source: Source, folder: Path) -> None:
    """Run the cells that belong to no question, and keep their outputs and the files they read."""
    code = [cell for cell in source.cells if cell["cell_type"] == "code"]
    if all("ladder_teach" in cell["metadata"] for cell in code):
        return
    cells = [
        {"id": cell["id"], "label": f"cell {number}", "source": cell["source"], "shown": True}
        for number, cell in enumerate(code, 1)
        if cell["metadata"].get("ladder_teach", {}).get("role") in (None, "setup", "given")
    ]
    report = _run(cells, folder / source.name)
    source.outputs = [one for one in map(json.loads, report["outputs"]) if one["kind"] != "began"]
    for file in map(Path, report["files"]):
        if file.is_relative_to(folder) and file.is_file() and not _is_tooling(file, folder):
            refuse_secret_file(file)
            source.files[file.relative_to(folder).as_posix()] = file.read_bytes()


def _run(cells: list[dict[str, Any]], file: Path) -> Any:
    with TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        command = [sys.executable, "-BPm", f"{__package__}.python.recording", str(report)]
        sent = json.dumps(cells).encode()
        try:
            done = subprocess.run(
                command, input=sent, cwd=file.parent, capture_output=True, timeout=_MOST_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise BadInput(f"{file} ran for {_MOST_SECONDS} s. Look for an endless loop.") from None
        if not report.exists():
            raise BadInput(f"{file} ended Python. {decode(done.stderr)[0][-1000:]}")
        return json.loads(report.read_bytes())


def _is_tooling(file: Path, folder: Path) -> bool:
    """The folder may hold a .env file, or the Python environment that is building the site."""
    homes = [Path(sys.prefix).resolve(), Path(__file__).resolve().parents[2]]
    is_installed = any(file.is_relative_to(h) and h.is_relative_to(folder) for h in homes)
    is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
    return is_installed or is_hidden or file.suffix == ".pyc"
