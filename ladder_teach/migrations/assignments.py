"""Read an assignment's TOML file of format 1, which set only the bank's questions."""

import hashlib
from typing import Any

from ladder_teach.errors import BadInput

_NO_FORMAT = (
    "It has no format line, so its seed would not change the questions that students draw, and "
    "last term's answers would pass. Add this line at the top: format = 2\n"
    "If students already have a handout from this file, add format = 1 instead, to keep their "
    "questions the same."
)
_UNSALTED = "In this format, the seed does not change the questions that students draw."
_TOP = {"format", "title", "seed", "strict", "visibility", "questions"}
_IN_A_QUESTION = {"name", "points", "strict"}


def upgrade(table: dict[str, Any]) -> dict[str, Any]:
    """Return what an `Assignment` from this file has that one from today's format has not.

    The table has passed today's schema, which allows all that format 1 did.
    """
    if table.get("format", 1) > 1:
        return {}
    entries = [entry for entry in table["questions"] if isinstance(entry, dict)]
    newer = [key for key in table if key not in _TOP]
    newer += [key for entry in entries for key in entry if key not in _IN_A_QUESTION]
    if newer:
        raise BadInput(f"{newer[0]} needs format = 2 at the top of the file.")
    outdated = "" if "format" in table else _NO_FORMAT
    return {"derive": _derived, "outdated": outdated, "draws_warning": _UNSALTED}


def _derived(seed: str, purpose: str) -> str:
    """The seed chose the test cases, but students drew their questions by id alone."""
    if purpose == "draws":
        return ""
    return hashlib.sha256(f"{purpose}\n{seed}".encode()).hexdigest()[:16]
