"""The result of judging one answer."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields
from textwrap import indent
from typing import Any, NamedTuple

from ladder_teach.grading import verdict_forms
from ladder_teach.grading.feedback.mistakes import MISTAKES

Rows = tuple[tuple[str, str], ...]


class Passage(NamedTuple):
    """A part of the feedback: some sentences, the lines that they speak of, and labelled values."""

    text: str
    code: str = ""
    rows: Rows = ()


@dataclass(frozen=True)
class Counterexample:
    """A few real words on which an answer goes wrong."""

    words: tuple[str, ...]
    call: str
    got: str
    expected: str
    setup: tuple[str, ...] | None = None  # The lines that `call` needs, if it is code.
    inputs: Rows = ()  # Whatever else `call` gives only by name, such as costs.

    @property
    def code(self) -> str:
        """Lines that make the call when they are pasted into a cell."""
        if not self.setup:
            return "" if self.setup is None else self.call
        # At the top level they would replace a student's own `neighbors` or `words`.
        body = indent("\n".join([*self.setup, f"return {self.call}"]), "    ")
        return f"def try_it():\n{body}\n\ntry_it()"


@dataclass(frozen=True)
class Verdict:
    """Whether an answer passed and, if not, what went wrong. `mistake` is None if no name fits."""

    question: str
    passed: bool
    mistake: str | None = None
    message: str = ""
    hint: str = ""  # The question's first.
    counterexample: Counterexample | None = None
    remarks: tuple[str, ...] = ()
    groups: dict[str, bool] = field(default_factory=dict, hash=False)  # Which cases passed.
    held: str = ""  # Why it could not be judged, through no fault of the student's.
    lines: tuple[int, ...] = ()  # Each line at which one edit makes the answer pass.
    line: int | None = None  # The only such line, if there is just one.
    code: str = ""  # Those lines, after any that raised an error.
    evidence: str = ""  # The sentences about those lines.
    quoted: str = ""  # The lines that `evidence` speaks of, with their numbers.
    crash: Passage | None = None  # The line that raised, with its values.
    parting: Passage | None = None  # The first step that differs from a right search's.
    more_hints: tuple[str, ...] = ()
    printed: str = ""  # The start of what the counterexample's call printed.
    others: tuple["Verdict", ...] = ()  # A failure of another kind, if no one edit mends both.
    own_title: str = ""  # In place of the mistake's usual one.
    constant: str = ""  # What it always returned, if that costs it the shares of `groups`.
    form_only: bool = False  # Only the answer's form was judged, so `passed` speaks of that alone.
    # These are not saved: JSON for `replay.record_replay`, and what makes the stepper from it.
    replay: dict[str, Any] | None = field(default=None, compare=False, repr=False)
    _stepper: Callable[[], object] | None = field(default=None, compare=False, repr=False)

    def __bool__(self) -> bool:
        return self.passed

    @property
    def title(self) -> str:
        """The outcome in a few plain words."""
        if self.passed:
            return "Has the right form" if self.form_only else "Passed"
        if self.held:
            return "Could not be checked"
        return self.own_title or MISTAKES.get(self.mistake or "", "Not right yet")

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON, from which `from_json` makes an equal verdict."""
        plain = {each.name: getattr(self, each.name) for each in fields(self) if each.compare}
        plain["counterexample"] = self.counterexample and asdict(self.counterexample)
        plain["others"] = [other.to_json() for other in self.others]
        return dict(_with(list, plain))

    @classmethod
    def from_json(cls, plain: dict[str, Any]) -> "Verdict":
        """Read what `to_json` wrote. A field that is missing has its default."""
        read = _with(tuple, plain)
        read["counterexample"] = (example := read["counterexample"]) and Counterexample(**example)
        read["others"] = tuple(map(cls.from_json, read.get("others", ())))
        read |= {name: Passage(*read[name]) for name in ("crash", "parting") if read.get(name)}
        return cls(**read)

    def to_text(self) -> str:
        """Return the feedback as plain text, with only the first hint."""
        return verdict_forms.as_text(self)

    def to_html(self, opened: bool = False) -> str:
        """Return the feedback as one <div>. Unless it is `opened`, the lines are a click away."""
        return verdict_forms.as_html(self, opened)

    def __str__(self) -> str:
        return self.to_text()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        bundle = {"text/plain": self.to_text(), "text/html": self.to_html()}
        display(bundle, raw=True)  # type: ignore[no-untyped-call]
        if self._stepper and (stepper := self._stepper()):
            display(stepper)  # type: ignore[no-untyped-call]


def _with(sequence: type, value: Any) -> Any:
    """Copy a value, with every list or tuple in it made a `sequence`."""
    if isinstance(value, dict):
        return {key: _with(sequence, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return sequence(_with(sequence, item) for item in value)
    return value
