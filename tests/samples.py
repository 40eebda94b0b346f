"""Read the model-written answers in grading/answers, and define one as a notebook would.

"===" begins a right answer. Each "--- NAME" after it is a wrong one, in which the text above "-->"
is replaced by the text below it. NAME is its mistake, or "line" if only its line is to be found.
"""

import itertools
import linecache
import re
from pathlib import Path
from typing import NamedTuple

_numbers = itertools.count()


class Sample(NamedTuple):
    question: str
    label: str
    source: str
    mistake: str = ""
    lines: tuple = ()  # Those that hold its slip.


def define(source, name="breadth_first"):
    """Return the function, with its source where Python's tools look for a cell's."""
    file, namespace = f"<sample {next(_numbers)}>", {"__name__": "__main__"}
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), namespace)
    return namespace[name]


def samples():
    for file in sorted(Path(__file__).parent.joinpath("grading/answers").glob("*.txt")):
        for block in file.read_text(encoding="utf-8").split("\n=== ")[1:]:
            right, *slips = re.split(r"\n--- ", block.rstrip("\n"))
            label, source = right.split("\n", 1)
            yield Sample(file.stem, label, source)
            for slip in slips:
                yield _spoilt(file.stem, label, source, slip)


def _spoilt(question, label, source, slip):
    mistake, edit = slip.split("\n", 1)
    old, _, new = edit.partition("\n-->")
    new = new.removeprefix("\n")
    assert old in source, (label, old)
    wrong = source.replace(old, new, 1)
    first = source[: source.index(old)].count("\n") + 1
    lines = tuple(range(first, first + new.count("\n") + 1))
    return Sample(question, f"{label}: {' '.join(new.split())[:40]}", wrong, mistake, lines)
