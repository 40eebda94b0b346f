"""A map as SVG. It has no style sheet and no ids, so any number can stand in one web page."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import pairwise
from typing import Any

from ladder_teach.errors import BadInput
from ladder_teach.graphs import Graph, load_graph
from ladder_teach.support.phrases import plural
from ladder_teach.support.types import Path, State
from ladder_teach.trace.notation import label
from ladder_teach.views.maps.diagram import (
    MOST_COSTS,
    MOST_VERTICES,
    Arcs,
    Diagram,
    Vertex,
    edges_of,
    figure,
    shortened,
)
from ladder_teach.views.maps.fitting import Box, Layout, fit
from ladder_teach.views.pictures.drawing import Picture

INK, FAINT, ROUTE, GOAL = "#1b2230", "#566074", "#c41f58", "#12764a"
MONO = "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace"
PROSE = "Helvetica,Arial,'Liberation Sans','DejaVu Sans',sans-serif"
PAINTS = {  # The line, the fill and the ink, as in the stepper.
    "": (FAINT, "#fff", INK),
    "waiting": ("#b87400", "#fff3d9", INK),
    "extended": ("#2c5fc9", "#dfe9fc", INK),
    "in hand": (ROUTE, ROUTE, "#fff"),
    "goal": (GOAL, GOAL, "#fff"),
}
_TYPE = 16  # Pixels.


def draw_graph(
    graph: Any,
    caption: str = "",
    *,
    estimates: bool = True,
    path: Path | None = None,
) -> Picture:
    """Draw a graph with its costs, estimates and arrows. A `path`, newest first, is marked on it.

    `graph` is anything that `load_graph` takes.

    >>> draw_graph({"S": {"A": 2, "G": 9}, "A": {"G": 3}})
    A graph of 3 states.
    """
    graph = load_graph(graph)
    start, goals = graph.start, graph.goals
    listed = [*graph] if start is None else [start, *graph]
    numbers = {state: at for at, state in enumerate(dict.fromkeys(listed))}
    arcs = {(numbers[a], numbers[b]): cost for a in graph for b, cost in graph[a].items()}
    costs = cost_labels([arcs]) if 0 < len(numbers) <= MOST_VERTICES else None
    if costs is None:
        raise BadInput(f"A drawing holds 1 to {MOST_VERTICES} states, and {MOST_COSTS} costs.")
    known = graph.estimates if estimates else {}
    vertices = (
        vertex(state, label(state), graph, [known.get(state, 0) if known else None], state in goals)
        for state in numbers
    )
    diagram = Diagram(tuple(vertices), edges_of(costs))
    layout = fit(diagram, 1.8, roominess=3)
    route = [numbers[state] for state in path or () if state in numbers]
    marks = {numbers[goal]: "★" for goal in goals}
    ends = [f"Start: {label(start)}"] if start is not None else []
    ends += [f"★ {'goals' if goals[1:] else 'goal'}"] if goals else []
    key = " · ".join([*ends, *(["h: the estimate"] if known else [])])
    notes = [note for note in (caption, key) if note]
    width = max([layout.size.real + 1, *(0.52 * len(note) + 1 for note in notes)])
    body = moved(map_svg(diagram, layout, route, marks), (width - layout.size.real) / 2 + 0.5j)
    for row, note in enumerate(notes):
        body += text(note, complex(width / 2, layout.size.imag + 1.6 + 1.3 * row), FAINT, 0.9)
    size = complex(width, layout.size.imag + 1 + 1.4 * len(notes))
    title = caption or f"A graph of {plural(len(numbers), 'state')}."
    return Picture(title, document(body, size, title))


def vertex(state: State, name: str, world: Any, estimates: Iterable[Any], has_sign: bool) -> Vertex:
    """`estimates` has a number or None for each side, and `world` may give the state a position."""
    is_placed = isinstance(world, Graph) and state in list(world.positions)
    notes = tuple(number and f"h {number}" for number in map(figure, estimates))
    position = complex(*world.positions[state]) if is_placed else None
    return Vertex(shortened(name), notes, has_sign, position)


def cost_labels(sides: Sequence[Mapping[tuple[int, int], Any]]) -> list[Arcs] | None:
    """Write each side's costs, or none if all are 1. Return None if there are too many to draw."""
    if all(cost in (1, None) for arcs in sides for cost in arcs.values()):
        return [dict.fromkeys(arcs, "") for arcs in sides]
    labels: list[Arcs] = [{arc: figure(cost) for arc, cost in arcs.items()} for arcs in sides]
    return labels if len(edges_of(labels)) <= MOST_COSTS else None


def map_svg(
    diagram: Diagram,
    layout: Layout,
    route: Sequence[int],
    signs: Mapping[int, str],
    statuses: Mapping[int, str] | None = None,
    side: int = 0,
) -> str:
    """Draw one side of a diagram. `route` is newest first, and a status is a key of PAINTS."""
    boxes = [Box(at, v.size) for at, v in zip(layout.points, diagram.vertices, strict=True)]
    steps = {(older, newer) for newer, older in pairwise(route)}
    lines, labels = [], []
    for edge, points, spot in zip(diagram.edges, layout.lines, layout.labels, strict=True):
        if (cost := edge.costs[side]) is None:
            continue
        is_taken = edge[:2] in steps or (not edge.is_one_way and edge[1::-1] in steps)
        colour, width = (ROUTE, 3.5) if is_taken else (FAINT, 1.3)
        lines.append(line(points, colour, width))
        if edge.is_one_way:
            tip, way = boxes[edge.other].rim(points)
            head = [tip, tip - way * (0.7 + 0.3j), tip - way * (0.7 - 0.3j)]
            lines.append(f'<polygon points="{_points(head)}" fill="{colour}"/>')
        if cost:
            labels.append(rect(Box(spot, edge.label_size), "none", "#fff"))
            labels.append(text(cost, spot, font=MONO))
    for at, (each, box) in enumerate(zip(diagram.vertices, boxes, strict=True)):
        status = (statuses or {}).get(at, "")
        colour, fill, ink = PAINTS[status]
        corner = 0.1 if status == "waiting" else 0.7  # So that colour is not the only sign.
        labels.append(rect(box, ROUTE if at in route and ink == INK else colour, fill, corner))
        estimate = each.estimates[side]
        name = each.name + signs.get(at, "")
        labels.append(text(name, box.middle - (0.45j if estimate else 0), ink, font=MONO))
        if estimate:
            labels.append(text(estimate, box.middle + 0.58j, ink, 0.85, MONO))
    return "".join(lines + labels)


def line(points: Iterable[complex], colour: str, width: float) -> str:
    paint = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"'
    return f'<polyline points="{_points(points)}" {paint}/>'


def rect(box: Box, edge: str, fill: str, corner: float = 0.3) -> str:
    at, size = (box.middle - box.size / 2) * _TYPE, box.size * _TYPE
    return (
        f'<rect x="{at.real:.1f}" y="{at.imag:.1f}" width="{size.real:.1f}" '
        f'height="{size.imag:.1f}" rx="{corner * _TYPE:.1f}" fill="{fill}" stroke="{edge}"/>'
    )


def text(words: str, middle: complex, ink: str = INK, size: float = 1, font: str = PROSE) -> str:
    at = (middle + 0.35j * size) * _TYPE
    return (
        f'<text x="{at.real:.1f}" y="{at.imag:.1f}" fill="{ink}" font-size="{size * _TYPE:.1f}" '
        f'font-family="{font}">{escape(words)}</text>'
    )


def moved(body: str, to: complex, scale: float = 1) -> str:
    return f'<g transform="translate({_points([to])}) scale({scale:.3f})">{body}</g>'


def document(body: str, size: complex, title: str) -> str:
    width, height = round(size.real * _TYPE), round(size.imag * _TYPE)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(title)}" '
        'text-anchor="middle" stroke-width="1.4">'
        f'<rect width="{width}" height="{height}" fill="#fff"/>{body}</svg>'
    )


def _points(points: Iterable[complex]) -> str:
    return " ".join(f"{point.real * _TYPE:.1f},{point.imag * _TYPE:.1f}" for point in points)
