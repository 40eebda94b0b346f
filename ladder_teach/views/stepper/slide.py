"""Draw the map at one step as a slide, 1280 by 720, with what the step did and what waits."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise

from ladder_teach.trace.log import NOTHING, Kind
from ladder_teach.trace.model import Trace
from ladder_teach.trace.narration import Narrator
from ladder_teach.trace.notation import written
from ladder_teach.views.maps.fitting import Box, fit
from ladder_teach.views.maps.picture import (
    FAINT,
    INK,
    PAINTS,
    ROUTE,
    document,
    line,
    map_svg,
    moved,
    rect,
    text,
)
from ladder_teach.views.pictures.drawing import Picture
from ladder_teach.views.stepper.payload import heading, titles_for
from ladder_teach.views.stepper.state_space import StateSpace

_SIZE = 80 + 45j  # In sizes of the type, as all maps are.
_TOP, _FOOT = 6.6, 7.2  # The room for words above and below a map.
_KEY = ("in hand", "waiting", "extended")


def slide(traces: Sequence[Trace], space: StateSpace, step: int) -> Picture:
    """`space` must be a maze, or have a diagram."""
    width, ends = _SIZE.real / len(traces), heading(traces, space)
    titles = [f"{title}: {ends}" for title in titles_for(traces)] if traces[1:] else [ends]
    body = ""
    for side, (trace, title) in enumerate(zip(traces, titles, strict=True)):
        drawn = _side(trace, space, side, min(step, len(trace.steps)), title, width)
        body += moved(drawn, side * width)
    for at, status in enumerate(_KEY):
        middle = complex(_SIZE.real / 2 + 7 * (at - 1), _SIZE.imag - 1.1)
        colour, fill, ink = PAINTS[status]
        body += rect(Box(middle, 6 + 1.4j), colour, fill) + text(status, middle, ink, 0.9)
    return Picture(f"{ends}, step {step:,}", document(body, _SIZE, ends))


def _side(trace: Trace, space: StateSpace, side: int, step: int, title: str, width: float) -> str:
    run, log = trace.run, trace.run.log
    moments = [m for m in run.moments(step - 1) if m.kind != Kind.ROUND] if step else []
    now = moments[0 if run.recursive and step < run.step_count else -1] if step else log.moment(0)
    answer = run.ladders[0] if now.kind == Kind.END and len(run.ladders) == 1 else []
    places = [space.places[side][word] for word in log.words[: now.nodes]]
    waiting = [] if run.recursive else run.next_first(run.waiting(now))
    hand = moments[0].node if run.recursive and step else now.node
    first = min(log.lineage(hand), default=0) if run.recursive else 0  # Of this round's calls.
    taken = {node for at in log.step_starts[:step] if (node := log.moment(at).node) >= first}
    statuses = {places[node]: "waiting" for node in waiting}
    statuses |= {places[node]: "extended" for node in run.expanded() if node in taken}
    has_run_out = now.kind == Kind.END and trace.outcome == "exhausted"
    route = [places[node] for node in log.lineage(NOTHING if has_run_out else hand)]
    if answer:
        route = [space.places[side][word] for word in log.states.numbers(answer[::-1])]
    if route:
        statuses[route[0]] = "goal" if route[0] in space.goals[side] else "in hand"

    room = complex(width - 2, _SIZE.imag - _TOP - _FOOT)
    if space.diagram:
        layout = fit(space.diagram, room.real / room.imag, 2.4 if width > 50 else 1.3)
        signs = dict.fromkeys(space.goals[side], "★")
        size, picture = layout.size, map_svg(space.diagram, layout, route, signs, statuses, side)
    else:
        size, picture = _maze(space, route, statuses)
    scale = min(room.real / size.real, room.imag / size.imag, 2.2 if space.diagram else 3.5)
    scores = run.shown_scores
    entries = [
        space.label(log.state(node)) + (f" {written(scores[node].total)}" if node in scores else "")
        for node in waiting[:40]
    ]
    story = Narrator(trace).sentence(moments[0] if moments and now.kind != Kind.END else now)
    if answer:  # The cost leads, so that it is never cut.
        cost = "" if trace.cost is None else f" of cost {written(trace.cost)}"
        story = f"Returns a path{cost}: {' → '.join(map(space.label, answer))}."
    parts = [
        moved(picture, 1 + _TOP * 1j + (room - size * scale) / 2, scale),
        _lines(f"{title}, step {step:,}", width, 2, 1.7 if width > 50 else 1.4, 1),
        _lines(space.reworded(story), width, 4.2, 1.15, 2),
        _lines(" ".join(trace.conventions), width, _SIZE.imag - 4.3, 0.9, 3, FAINT),
    ]
    if entries:
        parts.append(_lines(f"Waiting: {', '.join(entries)}", width, _SIZE.imag - 5.9, 1.15, 1))
    return "".join(parts)


def _lines(words: str, width: float, top: float, size: float, most: int, ink: str = INK) -> str:
    rows = textwrap.wrap(words, int(width / size / 0.53), max_lines=most, placeholder=" …")
    spots = (complex(width / 2, top + 1.2 * size * row) for row in range(most))
    return "".join(text(row, spot, ink, size) for row, spot in zip(rows, spots, strict=False))


def _maze(space: StateSpace, route: list[int], statuses: dict[int, str]) -> tuple[complex, str]:
    rows, painted = space.world.rows, {space.states[at]: status for at, status in statuses.items()}
    squares, marks = [], []
    for row, column in ((r, c) for r in range(len(rows)) for c in range(len(rows[0]))):
        mark, middle = rows[row][column], 2.4 * complex(column + 0.5, row + 0.5)
        _, fill, ink = PAINTS[painted.get((row, column), "")]
        squares.append(rect(Box(middle, 2.4 + 2.4j), "#cfd5df", FAINT if mark == "#" else fill, 0))
        marks.append("" if mark in "#." else text(mark, middle - 0.62 - 0.55j, ink, 0.95))
    middles = [2.4 * complex(space.states[at][1] + 0.5, space.states[at][0] + 0.5) for at in route]
    path = [line(step, ROUTE, 4) for step in pairwise(middles)]
    return 2.4 * complex(len(rows[0]), len(rows)), "".join(squares + path + marks)
