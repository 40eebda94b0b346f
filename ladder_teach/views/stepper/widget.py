"""A Stepper: one or two runs, to be shown in a notebook or saved as a page or a picture."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ladder_teach.errors import BadInput
from ladder_teach.graphs import Graph
from ladder_teach.support.files import write_file
from ladder_teach.trace.difference import first_difference
from ladder_teach.trace.model import Trace
from ladder_teach.views.display import HOW_TO_RUN, display_with_still
from ladder_teach.views.graphviz_engine import render
from ladder_teach.views.pictures.drawing import Picture
from ladder_teach.views.stepper import page
from ladder_teach.views.stepper.form import Form
from ladder_teach.views.stepper.payload import has_own_code, names_for, pack
from ladder_teach.views.stepper.slide import slide
from ladder_teach.views.stepper.state_space import StateSpace

if TYPE_CHECKING:
    from ladder_teach.views.stepper.live import Live

VIEWS = ("list", "map", "tree", "code", "plot", "jugs", "board")


class Suspect(NamedTuple):
    """The line of a wrong answer that its feedback points to."""

    row: int | None  # Counted from 0 in the trace's source. None if no one line is suspected.
    revealed: bool = True  # Otherwise no line is lit until the student asks.


class Stepper:
    """One or two runs on one set of controls. Jupyter and Graphviz load only if they are needed."""

    def __init__(
        self,
        traces: list[Trace],
        step: int | None = None,
        predict: bool = False,
        large: bool = False,
        *,
        views: str | Iterable[str] | None = None,
        suspect: Suspect | None = None,
    ) -> None:
        for trace in traces:
            if not isinstance(trace, Trace):
                raise BadInput(
                    f"The stepper shows a Trace, not a {type(trace).__name__}. Record the search "
                    'first: record(breadth_first, "cat", "cab", words.neighbors).'
                )
        self._options: dict[str, Any] = {
            "predict": bool(predict),
            "large": bool(large),
            "views": _checked_views(views),
            "suspect": suspect and suspect._asdict(),
        }
        self._live: Live | None = None
        self._take(traces)
        if step is not None:
            self.step = step

    def _take(self, traces: list[Trace]) -> None:
        self.traces, self._difference, self.opening_step = traces, None, 0
        self._options["showDifference"] = len(traces) == 2 and has_own_code(traces)
        if self._options["showDifference"]:
            one, other = names_for(traces)
            self._difference = first_difference(traces[0], traces[1], (one, other))
            self.opening_step = self._difference.step if self._difference else 0
        elif traces[0].problem and has_own_code(traces):  # Open where it went wrong, to be rewound.
            self.opening_step = len(traces[0].steps)

    def replace_traces(self, traces: list[Trace]) -> None:
        """Show other runs in place of these. Not public."""
        self._options["suspect"] = None  # It was about another run.
        self._take(traces)

    def packed(self, showcase: bool = False) -> bytes:
        """Return the browser's data. In a `showcase`, the maps play by themselves. Not public."""
        if showcase:
            return pack(self.traces, {"showcase": True, "views": ["map"]}, None, page.MOST_STEPS)
        return pack(self.traces, self._options, self._difference)

    def hosted(self) -> "Hosted":
        """Return what a page needs to show it, and to run its searches again. Not public."""
        return Hosted(self)

    @property
    def step(self) -> int:
        """The step on show, counted from 1, with 0 for the start. Set it to jump."""
        return self._live.view.step if self._live else self.opening_step

    @step.setter
    def step(self, step: int) -> None:
        self.opening_step = self._checked(step)
        if self._live:
            self._live.view.step = step

    def _checked(self, step: int) -> int:
        last = max(len(trace.steps) for trace in self.traces)
        if not isinstance(step, int) or not 0 <= step <= last:
            raise BadInput(f"There is no step {step!r}. Choose one from 0 to {last:,}.")
        return step

    @property
    def _space(self) -> StateSpace:
        return StateSpace([trace.run for trace in self.traces])

    @property
    def _title(self) -> str:
        names = " against ".join(names_for(self.traces))
        return ": ".join(filter(None, [names, self.traces[0].run.call.ends]))

    def to_html(self) -> str:
        """Return one self-contained page with the same view."""
        return self._page(self.step)

    def _page(self, step: int) -> str:
        packed = pack(self.traces, self._options, self._difference, page.MOST_STEPS)
        return page.page(packed, step, self._title)

    def save(
        self, path: str | os.PathLike[str], step: int | None = None, *, force: bool = False
    ) -> None:
        """Write the whole stepper as .html, or one step as .svg, .png or .dot.

        A picture shows the map of a Graph, or of any small search whose `views` have the map and
        not the tree. Otherwise it shows the list and the tree.
        """
        path, step = Path(path), self.step if step is None else self._checked(step)
        kind = path.suffix.lower().lstrip(".")
        if kind in ("html", "htm"):
            write_file(path, self._page(step), force)
        elif kind in ("svg", "png") and (picture := self._map_picture(step)):
            picture.save(path, force=force)
        elif kind == "dot":
            write_file(path, self._dot(step), force)
        elif kind == "svg":
            write_file(path, render(self._dot(step), kind), force)
        elif kind == "png":
            write_file(path, render(self._dot(step).replace("{", "{ dpi=144", 1), kind), force)
        else:
            raise BadInput(
                f'Cannot write "{path.name}". End its name in .html, .svg, .png or .dot.'
            )

    def _dot(self, step: int, is_brief: bool = False) -> str:
        from ladder_teach.views.stepper.still import step_dot

        return step_dot(self.traces, self._space, step, is_brief)

    def _map_picture(self, step: int) -> Picture | None:
        is_graph = isinstance(self.traces[0].run.call.world, Graph)
        views = self._options["views"] or (["map"] if is_graph else [])
        if "map" not in views or "tree" in views:
            return None
        space = self._space
        return slide(self.traces, space, step) if space.diagram or space.is_maze else None

    def _ipython_display_(self) -> None:
        from ladder_teach.views.stepper.live import Live
        from ladder_teach.views.stepper.still import compact

        self._live = self._live or Live(self.hosted(), self._options["large"])
        # The first step shows how a search works, and answers nothing but predict mode's questions.
        asks = self._options["predict"] or min(len(trace.steps) for trace in self.traces) < 2
        step, caption = self.step or int(not asks), "This is a still picture. "
        try:
            if picture := self._map_picture(step):
                svg, png = picture.svg, picture.png(zoom=0.75)
            else:
                dot = self._dot(step, is_brief=True)
                svg, png = compact(render(dot, "svg").decode()), render(dot, "png")
        except BadInput:  # Nothing here can draw it.
            svg, png, caption = "", b"", ""
        caption += f"To step through the search, {HOW_TO_RUN}"
        frame, still = self._live.frame, self._live.view.still
        display_with_still(frame, still, f"Stepper({self._title})", svg, png, caption)

    def __repr__(self) -> str:
        return f"Stepper({', '.join(map(repr, self.traces))})"


class Hosted:
    """A stepper for a host to show: a notebook's widgets, or a page of the course's site."""

    kind = "stepper"

    def __init__(self, stepper: Stepper) -> None:
        self._stepper, self.form = stepper, Form(stepper.traces)

    def state(self) -> dict[str, Any]:
        """Return what the front end reads, and the boxes for the host to draw above it."""
        boxes = [box._asdict() for box in self.form.boxes]
        return {"data": self._stepper.packed(), "step": self._stepper.opening_step, "boxes": boxes}

    def receive(self, message: dict[str, Any]) -> dict[str, Any]:
        """Search again with the boxes' values. Unless there is an error, the state is then new."""
        reply = self.form.run(message["search"])
        if reply.traces:
            self._stepper.replace_traces(reply.traces)
        return {"error": reply.error, "offers": list(reply.offers)}


def _checked_views(views: str | Iterable[str] | None) -> list[str] | None:
    if views is None:
        return None
    given = views.replace(",", " ").split() if isinstance(views, str) else views
    names = [str(name).lower() for name in given] if isinstance(given, Iterable) else []
    names = ["list" if name in ("queue", "stack", "frontier", "lists") else name for name in names]
    if not names or not set(names) <= set(VIEWS):
        raise BadInput(f"Choose the views from {', '.join(VIEWS)}, as in views=['list', 'map'].")
    return names
