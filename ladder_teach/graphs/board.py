"""The table that goes on the board: each step's expansion, frontier and visited states."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import islice

from ladder_teach.conventions import REPEATS
from ladder_teach.errors import BadInput
from ladder_teach.problems import Tiles
from ladder_teach.support.phrases import plural
from ladder_teach.trace.catalogue import title_of
from ladder_teach.trace.log import NOTHING, Kind
from ladder_teach.trace.model import Trace
from ladder_teach.trace.notation import label
from ladder_teach.trace.run import Run

FORMATS = ("markdown", "latex", "csv")
MOST_IN_A_CELL = 30
_REMARKS = {Kind.GOAL: "goal", Kind.SKIP: "dropped", Kind.CUT_OFF: "cut off", Kind.PRUNED: "pruned"}
_LATEX = {mark: f"\\{mark}" for mark in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "→": r"$\to$",
    "…": r"\dots{}",
}
_TABLE = 'style="table-layout:auto;margin-left:0;font-size:1em"'
_CELL = 'style="text-align:left;vertical-align:top;padding:.2em .7em"'


@dataclass(frozen=True, repr=False)
class BoardTable:
    """It shows itself in a notebook, and can be written as Markdown, LaTeX, CSV or HTML."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str]  # The result, how to read the table, and the conventions.

    def markdown(self) -> str:
        lines = [" | ".join(map(as_markdown, row)) for row in (self.headings, *self.rows)]
        lines.insert(1, "--: | :-- | :-- | :--")
        table = "\n".join(f"| {line} |" for line in lines)
        return "\n\n".join([f"**{as_markdown(self.title)}**", table, *map(as_markdown, self.notes)])

    def latex(self) -> str:
        """It needs no package. The wide columns wrap, but never between a name and its score."""

        def row(cells: Sequence[str]) -> str:
            texts = [re.sub(r" (?=\(\d)", "~", _as_latex(cell)) for cell in cells]
            return r" & \raggedright ".join(texts) + r" \tabularnewline"

        lines = [
            r"\noindent\begin{tabular}{r p{0.15\linewidth} p{0.42\linewidth} p{0.23\linewidth}}",
            rf"\multicolumn{{4}}{{l}}{{\textbf{{{_as_latex(self.title)}}}}} \\",
            row(self.headings) + r" \hline",
            *map(row, self.rows),
            r"\hline \end{tabular}\medskip",
        ]
        return "\n\n\\noindent ".join(["\n".join(lines), *map(_as_latex, self.notes)])

    def csv(self) -> str:
        """The notes have a column of their own, so that every row is as wide as the first."""
        notes = iter([" ".join([f"{self.title}.", *self.notes])])
        rows = [[*self.headings, "Notes"], *([*row, next(notes, "")] for row in self.rows)]
        text = io.StringIO()
        # A spreadsheet would run a cell that begins like a formula.
        safe = [[re.sub(r"^(?=[=+\-@→\t\r])", "'", cell) for cell in row] for row in rows]
        csv.writer(text, lineterminator="\n").writerows(safe)
        # Excel reads a bare CSV file in the machine's own encoding, which may have no arrows.
        return text.getvalue().rstrip("\n").replace("→", "->").replace("…", "...")

    def html(self) -> str:
        def row(tag: str, cells: Sequence[str]) -> str:
            texts = [escape(cell).replace(" (", "&nbsp;(") for cell in cells]
            return f"<tr>{''.join(f'<{tag} {_CELL}>{text}</{tag}>' for text in texts)}</tr>"

        body = "".join(row("td", cells) for cells in self.rows)
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        return (
            '<div class="lt-board tex2jax_ignore mathjax_ignore">'
            f"<p><b>{escape(self.title)}</b></p>"
            f"<table {_TABLE}><thead>{row('th', self.headings)}"
            f"</thead><tbody>{body}</tbody></table>{notes}</div>"
        )

    _repr_html_, __repr__ = html, markdown


def board_table(trace: Trace, steps: int = 200) -> BoardTable:
    """Return the table of a recorded run, as far as its first `steps` steps."""
    if not isinstance(trace, Trace):
        raise BadInput("Record the search first: board_table(record(a_star, start, goal, graph)).")
    run = trace.run
    if not run.followed:
        raise BadInput(f"There is no frontier to put in a table. {trace.notice}")
    # Our searches mark a state as it is added, or else count it as visited once it is expanded.
    on_adding = REPEATS["seen"] in trace.conventions
    has_marks = bool(run.visited_name) and (on_adding or not trace.conventions)
    how = "added" if on_adding else "marked by the search" if has_marks else "expanded"
    expanded, writer = set(run.expanded()), EntryWriter(run)
    closed: dict[str, None] = {}
    first = run.waiting_before(0) if run.step_count else ()
    marked = run.visited(next(run.moments())) if has_marks else []
    rows = [("0", "", writer.frontier(first), _listed(map(label, marked), len(marked)))]
    for step in range(min(steps, run.step_count)):
        moments = list(run.moments(step))
        node, last = moments[0].node, moments[-1]
        name = label(run.log.state(node))
        remarks = [_REMARKS[Kind(m.kind)] for m in moments if m.kind in _REMARKS and m.node == node]
        opening = run.log.moment(run.log.step_starts[step] - 1)
        if opening.kind == Kind.ROUND:  # A round remembers nothing of the one before.
            closed = {}
        if node in expanded:
            closed[name] = None
        else:
            remarks.append("not expanded")
        if remarks:
            name += f" ({remarks[0]})"
        if opening.kind == Kind.ROUND and opening.value != NOTHING:
            name = f"Limit {opening.number}: {name}"
        visited = list(map(label, run.visited(last))) if has_marks else closed
        waiting = run.waiting(moments[0] if run.recursive else last)
        rows.append((str(step + 1), name, writer.frontier(waiting), _listed(visited, len(visited))))

    more = run.step_count - steps
    key = [
        f"The table stops {plural(more, 'step')} early." if more > 0 else "",
        "The latest call is first." if run.recursive else "The frontier is shown after each step.",
        "The next to leave is first." if trace.conventions and not run.recursive else "",
        writer.key,
        f"Visited states are those {how}.",
    ]
    notes = [summary(trace), " ".join(filter(None, key)), " ".join(trace.conventions)]
    title = title_of(run.call.function, run.call.arguments) or run.call.name
    headings = ["Step", "Expanded", "Call stack" if run.recursive else "Frontier", "Visited"]
    drawn = run.call.world.reworded if isinstance(run.call.world, Tiles) else str
    return BoardTable(
        drawn(f"{title}: {run.call.ends}".strip(": ")),
        headings,
        [tuple(map(drawn, row)) for row in rows],
        [drawn(note) for note in notes if note],
    )


def summary(trace: Trace) -> str:
    """Say what was expanded and what was found, as an exam's answer does."""
    names = map(label, trace.expanded)
    expanded = f"Expanded: {_listed(names, len(trace.expanded)) or 'nothing'}."
    if len(trace.run.ladders) != 1:
        endings = {"exhausted": "There is no path.", "cutoff": "The limit cut it off."}
        return f"{expanded} {endings.get(trace.outcome, trace.problem)}".strip()
    cost = "" if trace.cost is None else f" Cost: {figure(trace.cost)}."
    return f"{expanded} Path: {' → '.join(map(label, trace.run.ladders[0]))}.{cost}"


class EntryWriter:
    """Writes what waits. Where names are a letter or two, there is room for whole paths."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._whole_paths = not run.recursive and all(
            len(label(state)) <= 2 for state in run.log.states.values
        )
        self._scores = run.shown_scores

    @property
    def key(self) -> str:
        if any(self._parts(node) for node in self._scores):
            return "Scores are in brackets: the cost so far plus the estimate."
        return "Scores are in brackets." if self._scores else ""

    def entry(self, node: int) -> str:
        states = (
            self._run.log.path(node)[::-1] if self._whole_paths else [self._run.log.state(node)]
        )
        text = "→".join(map(label, states))
        score = self._scores.get(node)
        return f"{text} ({self._parts(node)}{figure(score.total)})" if score else text

    def frontier(self, nodes: Sequence[int]) -> str:
        """Write the entries, with the one that leaves next first."""
        return _listed(map(self.entry, self._run.next_first(nodes)), len(nodes))

    def _parts(self, node: int) -> str:
        total, cost, estimate = self._scores[node]
        is_sum = cost is not None and estimate is not None and cost + estimate == total
        return f"{figure(cost or 0)}+{figure(estimate or 0)}=" if is_sum else ""


def figure(number: float) -> str:
    return f"{number:.12g}" if isinstance(number, float) else str(number)


def as_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|$&~])", r"\\\1", text.replace("\n", " "))


def _as_latex(text: str) -> str:
    return "".join(_LATEX.get(mark, mark) for mark in text)


def _listed(texts: Iterable[str], count: int) -> str:
    more = [f"… {count - MOST_IN_A_CELL:,} more"] if count > MOST_IN_A_CELL else []
    return ", ".join([*islice(texts, MOST_IN_A_CELL), *more])
