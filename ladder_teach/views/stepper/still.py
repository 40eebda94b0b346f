"""Draw one step as a still Graphviz picture: for slides, and for where no widget runs."""

import html
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import graphviz

from ladder_teach.trace.log import NOTHING, Kind, Moment
from ladder_teach.trace.model import Trace
from ladder_teach.trace.narration import Narrator
from ladder_teach.trace.notation import written
from ladder_teach.views.stepper.payload import titles_for
from ladder_teach.views.stepper.state_space import StateSpace

_LEVELS = 6
_LIST_FONT = ' font-family="Courier,monospace" font-size="13.00"'
_CURRENT, _NEW, _PLAIN = "#f9c6d7", "#ffe3a8", "white"
_MARKS = {Kind.CUT_OFF: "cut off", Kind.DEAD_END: "dead end", Kind.PRUNED: "pruned"}


class _Most(NamedTuple):
    """How much of a large tree or list is drawn."""

    whole_tree: int
    siblings: int
    rows: int


def compact(svg: str) -> str:
    """Return Graphviz's SVG in fewer bytes, for keeping in a notebook."""
    svg = svg[svg.index("<svg") :]
    svg = re.sub(
        r'<!--.*?-->|<title>.*?</title>| (id|class|xml:space|xmlns:xlink)="[^"<>]*"|\n(?! )',
        "",
        svg,
        flags=re.S,
    )
    svg = svg.replace(' text-anchor="start"', "").replace(_LIST_FONT, "")
    return svg.replace("<svg", f'<svg xml:space="preserve"{_LIST_FONT}', 1)


def step_dot(traces: Sequence[Trace], space: StateSpace, step: int, is_brief: bool = False) -> str:
    """Return DOT for the end of a step, counted from 1. Step 0 is the start."""
    most = _Most(14, 5, 6) if is_brief else _Most(60, 8, 18)
    font = {"fontname": "Courier", "fontsize": "13"}
    graph = graphviz.Digraph(
        graph_attr={
            "rankdir": "LR",
            "nodesep": "0.04",
            "ranksep": "0.35",
            "splines": "line",
            "ordering": "out",
        },
        node_attr={"shape": "box", "height": "0.24", "margin": "0.06,0.02", **font},
        edge_attr={"arrowhead": "none", "color": "#777777", "tailport": "e", "headport": "w"},
    )
    runs = list(zip(traces, titles_for(traces), strict=True))
    for number, (trace, name) in enumerate(reversed(runs)):  # Graphviz stacks them upwards.
        with graph.subgraph(name=f"cluster_{number}") as part:
            _Drawing(part, trace, space, min(step, len(trace.steps)), most).draw(name)
    return str(graph.source)


class _Drawing:
    def __init__(
        self, graph: graphviz.Digraph, trace: Trace, space: StateSpace, step: int, most: _Most
    ) -> None:
        self.graph, self.trace, self.space, self.step, self.most = graph, trace, space, step, most
        self.prefix, log = f"{graph.name}_", trace.run.log
        self.log, self.scores = log, trace.run.shown_scores
        moments = list(trace.run.moments(step - 1)) if step else [log.moment(0)]
        self.told = [moment for moment in moments if moment.kind != Kind.ROUND]
        self.recursive = trace.run.recursive
        self.now: Moment = self.told[0 if self.recursive else -1]
        self.first_new = self.told[0].nodes

    def draw(self, name: str) -> None:
        narrator = Narrator(self.trace)
        story = " ".join(narrator.sentence(moment) for moment in self.told[:5])
        lines = [_text(line) for line in textwrap.wrap(self.space.reworded(story), 95)]
        for line in textwrap.wrap(" ".join(self.trace.conventions), 115):
            lines.append(f'<font point-size="11" color="#566074">{_text(line)}</font>')
        title = f"<b>{_text(name)}, step {self.step:,}</b>"
        heading = "".join(f'{line}<br align="left"/>' for line in [title, *lines])
        self.graph.attr(label=f"<{heading}>", labeljust="l", fontname="Helvetica", color="#bbbbbb")
        self.graph.node(f"{self.prefix}list", self._table(), shape="plain")
        if self.trace.run.followed:
            self._tree()

    def _table(self) -> str:
        trace = self.trace
        nodes: Sequence[int] = trace.run.waiting(self.now)
        if not trace.run.followed:
            nodes = range(self.now.nodes)
        is_heap = trace.run.holder.rule == "lowest"
        if is_heap:
            nodes = trace.run.next_first(nodes)
        size, half = len(nodes), self.most.rows // 2
        shown = [*islice(nodes, half), *list(islice(reversed(nodes), half))[::-1]]
        shown = list(nodes) if size <= self.most.rows else shown
        front = 0 if is_heap or trace.run.holder.front_is_left else len(shown) - 1
        title = trace.run.holder.name if trace.run.followed else "asked about"
        rows = [f'<tr><td colspan="2"><b>{title}: {size:,}</b></td></tr>']
        for at, node in enumerate(shown):
            if at == half and size > self.most.rows:
                rows.append(
                    f'<tr><td></td><td align="left">+ {size - self.most.rows:,} more</td></tr>'
                )
            is_new = node >= self.first_new
            is_front = at == front and trace.run.followed
            mark = ("top" if self.recursive else "front") if is_front else "new" if is_new else ""
            text = _text(self.space.reworded(trace.run.plain_text(node, most=7)))
            cell = f'<td align="left" bgcolor="{_NEW if is_new else _PLAIN}">{text}</td>'
            rows.append(f'<tr><td align="right">{mark}</td>{cell}</tr>')
        return f'<<table border="0" cellspacing="0" cellpadding="2">{"".join(rows)}</table>>'

    def _tree(self) -> None:
        log, spine = self.log, list[int]()
        node = self.now.node
        while node != NOTHING:
            spine.insert(0, node)
            node = log.parents[node]
        first = spine[0] if self.recursive and spine else 0  # Earlier rounds are left out.
        whole = self.now.nodes - first <= self.most.whole_tree
        top = NOTHING if whole or len(spine) <= _LEVELS else spine[-_LEVELS - 1]
        opened = {top, *spine[-_LEVELS:]}
        children: defaultdict[int, list[int]] = defaultdict(list)
        for node in range(first, self.now.nodes):
            if whole or log.parents[node] in opened:
                children[log.parents[node]].append(node)
        below = Counter[int]() if whole else self._descendants(first)

        anchor = f"{self.prefix}list"
        if top != NOTHING:
            self._fold(
                anchor, f"{self.prefix}{top}", f"+ {len(spine) - _LEVELS:,} earlier", "invis"
            )
        marks = self._marks() if self.recursive else {}
        for parent, family in children.items():
            tail = anchor if parent == NOTHING else f"{self.prefix}{parent}"
            centre = next((at for at, child in enumerate(family) if child in opened), 0)
            kept = (
                family
                if whole
                else family[centre - centre % self.most.siblings :][: self.most.siblings]
            )
            if len(family) > len(kept):
                self._fold(tail, f"{tail}_more", f"+ {len(family) - len(kept):,} more", "dotted")
            for child in reversed(kept):  # Graphviz stacks them upwards.
                hidden = f"+{below[child]:,}" if below[child] and child not in opened else ""
                self._node(child, hidden or marks.get(child, ""))
                style = "invis" if parent == NOTHING else "bold" if child in spine else "solid"
                weight = "100" if child == kept[0] and parent != NOTHING else "1"
                self.graph.edge(tail, f"{self.prefix}{child}", style=style, weight=weight)

    def _descendants(self, first: int) -> Counter[int]:
        below = Counter[int]()
        for node in reversed(range(first, self.now.nodes)):
            below[self.log.parents[node]] += 1 + below.get(node, 0)
        return below

    def _marks(self) -> dict[int, str]:
        starts = self.log.step_starts
        end = starts[self.step] if self.step < len(starts) else self.log.moment_count
        moments = map(self.log.moment, range(end))
        return {one.node: _MARKS[Kind(one.kind)] for one in moments if one.kind in _MARKS}

    def _fold(self, tail: str, name: str, text: str, style: str) -> None:
        self.graph.node(name, text, shape="plaintext")
        self.graph.edge(tail, name, style=style)

    def _node(self, node: int, remark: str) -> None:
        state, parent = self.log.state(node), self.log.parents[node]
        word = self.space.label(state)
        before = self.log.state(parent) if parent != NOTHING else None
        text = _text(word)
        if isinstance(state, str) and isinstance(before, str) and len(before) == len(word) > 1:
            changed = [at for at in range(len(word)) if word[at] != before[at]]
            if len(changed) == 1:
                at = changed[0]
                text = f"{_text(word[:at])}<u><b>{_text(word[at])}</b></u>{_text(word[at + 1 :])}"
        if node in self.scores:
            text += f" <b>{written(self.scores[node].total)}</b>"
        is_current, is_new = node == self.now.node, node >= self.first_new
        self.graph.node(
            f"{self.prefix}{node}",
            f"<{text or ' '}{f' <i>{remark}</i>' if remark else ''}>",
            style="filled," + ("bold" if is_current else "dashed" if is_new else "solid"),
            fillcolor=_CURRENT if is_current else _NEW if is_new else _PLAIN,
        )


def _text(text: str) -> str:
    """Keep users' text as text inside a Graphviz label, where \\N and the like are commands."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return html.escape(printable).replace("\\", "\\\\").replace("]", "&#93;")
