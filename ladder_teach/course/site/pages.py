"""Write the site's pages: the front page, the playground, and one for each notebook."""

import hashlib
import io
import json
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ladder_teach import (
    breadth_first,
    compare,
    depth_first,
    depth_limited,
    load_words,
    record,
    show_code,
)
from ladder_teach.conventions import CHOICES, ORDERS
from ladder_teach.course.site.outline import Entry
from ladder_teach.course.site.prose import target, typeset
from ladder_teach.course.site.publishing import refuse_secret_file
from ladder_teach.course.site.python.screen import as_json
from ladder_teach.course.site.sources import Source
from ladder_teach.graphs import BUNDLED_GRAPHS, load_graph
from ladder_teach.trace.catalogue import SEARCHES
from ladder_teach.words import BUNDLED

_TEMPLATES = Path(__file__).with_name("templates")


class Pages:
    """Collects the pages in `files`, and what the builder should hear of in `warnings`."""

    def __init__(
        self, title: str, entries: list[Entry], handouts: list[Entry], folder: Path, version: str
    ) -> None:
        self.files: dict[str, bytes] = {}
        self.warnings: list[str] = []
        self._folder = folder
        course = [source for e in entries for source in (e.source, e.exercises) if source]
        every = [*course, *(entry.source for entry in handouts)]
        self._names = {source.name for source in every}
        self._templates = Environment(
            loader=FileSystemLoader(_TEMPLATES), autoescape=True, undefined=StrictUndefined
        )
        self._templates.filters.update(page=_page_of)
        groups = [(name, list(group)) for name, group in groupby(entries, lambda e: e.group)]
        self._templates.globals.update(title=title, version=version, groups=groups)
        self._templates.globals.update(handouts=handouts, first=course[0])
        for before, source, after in zip(
            [None, *course], course, [*course[1:], None], strict=False
        ):
            self._add_notebook(source, before, after)
        for entry in handouts:
            self._add_notebook(entry.source, None, None)
        self._add("index.html", "front.html", **self._race())
        self._templates.globals.update(searches=SEARCHES, choices=CHOICES, orders=ORDERS)
        self._add("playground.html", "playground.html", **_examples())
        self._add("practice.html", "practice.html")
        self._add("sandbox.html", "sandbox.html")

    def _add(self, place: str, template: str, **values: Any) -> None:
        page = self._templates.get_template(template)
        self.files[place] = page.render(root="../" * place.count("/"), **values).encode()

    def _add_notebook(self, source: Source, before: Source | None, after: Source | None) -> None:
        place = f"course/{source.name}"
        self.files[place] = json.dumps(source.notebook, indent=1).encode()
        self.files |= {f"course/{path}": content for path, content in source.files.items()}
        data: dict[str, Any] = {"notebook": source.notebook, "files": sorted(source.files)}
        data["outputs"] = [self._set_apart(output) for output in source.outputs]
        self.warnings += source.faults()
        values = {"source": source, "before": before, "after": after, "data": data}
        page = place.removesuffix(".ipynb") + ".html"
        self._add(page, "notebook.html", cells=list(self._cells(source)), **values)

    def _cells(self, source: Source) -> Iterator[tuple[dict[str, Any], str]]:
        for cell in source.cells:
            if cell["cell_type"] == "code" or cell["id"].startswith("answer-"):
                yield cell, ""
            elif cell["cell_type"] == "markdown":
                text = typeset(cell, source.name, self._names)
                for image in text.select("img[src]"):
                    self._add_file(str(image["src"]), source.name)
                for link in text.select("a[href]"):
                    if (place := target(link["href"], source.name)) and ".html" not in place:
                        self._add_file(str(link["href"]), source.name)
                if html := str(text).strip():
                    yield cell, html

    def _add_file(self, address: str, name: str) -> None:
        place = target(address, name)
        file = (self._folder / place).resolve()
        if file.is_relative_to(self._folder) and file.is_file():
            refuse_secret_file(file)
            self.files[f"course/{place}"] = file.read_bytes()
        elif urlsplit(address).scheme != "data":
            self.warnings.append(f"{name} needs {address}. Put that in the course's folder.")

    def _set_apart(self, output: dict[str, Any]) -> dict[str, Any]:
        """A widget's data goes in a file of its own, which is fetched as the reader nears it."""
        if output["kind"] != "widget":
            return output
        return output | {"state": None, "file": self._add_recording(output["state"])}

    def _add_recording(self, state: object) -> str:
        content = as_json(state).encode()
        place = f"recordings/{hashlib.sha256(content).hexdigest()[:16]}.json"
        self.files[place] = content
        return place

    def _race(self) -> dict[str, Any]:
        neighbors = load_words("common").neighbors
        wide, deep = (record(s, "cold", "warm", neighbors) for s in (breadth_first, depth_first))
        state = {"data": compare(wide, deep).packed(showcase=True), "step": 0}
        return {"ladder": wide.result[::-1], "recording": self._add_recording(state)}


def _examples() -> dict[str, Any]:
    """What the playground starts from: the library's own searches, and its graphs."""
    code = {}
    for search in SEARCHES:
        with redirect_stdout(io.StringIO()) as printed:
            # A check fails code that leaves its search to the library.
            show_code(*([depth_limited] if search.flag == "ids" else []), search.function)
        code[search.flag] = printed.getvalue().rstrip()
    graphs = {name: load_graph(name).text for name in BUNDLED_GRAPHS}
    return {"code": code, "graphs": graphs, "word_lists": BUNDLED}


def _page_of(source: Source) -> str:
    return quote(f"course/{source.name.removesuffix('.ipynb')}.html")
