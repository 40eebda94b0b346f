"""The course's order: that of the tables in its first notebook, or else of the files' names."""

import re
from dataclasses import dataclass

from bs4 import Tag

from ladder_teach.course.site.prose import target
from ladder_teach.course.site.sources import Source


@dataclass
class Entry:
    """A lesson with its exercises, or a notebook that stands alone."""

    source: Source
    group: str = ""
    question: str = ""
    exercises: Source | None = None


def outline(sources: dict[str, Source]) -> list[Entry]:
    first, *rest = names = sorted(sources, key=lambda name: ("/" in name, _natural(name)))
    entries, group = {first: Entry(sources[first])}, ""
    for part in sources[first].text.select("h2, h3, tr"):
        if part.name != "tr":
            group = part.get_text()
        elif (name := next(iter(_links(part, first)), "")) in rest:
            question = "".join(column.get_text() for column in part.select("td")[1:2])
            entries[name] = Entry(sources[name], group, question)
    order = list(entries)
    last_listed = max(map(names.index, order))
    for at, name in enumerate(names):
        if name not in entries:  # It follows the notebook that is before it in the folder.
            place = len(order) if at > last_listed else order.index(names[at - 1]) + 1
            is_beyond = place == len(order) and entries[order[-1]].group
            group = "More" if is_beyond else entries[order[place - 1]].group
            entries[name] = Entry(sources[name], group)
            order.insert(place, name)
    for name in order[1:]:  # A lesson's exercises are the last that it links to.
        linked = [one for one in _links(sources[name].text, name) if one in order[1:]]
        if "/" not in name and (own := [one for one in linked if sources[one].questions][-1:]):
            entries[name].exercises = sources[own[0]]
            order.remove(own[0])
    return [entries[name] for name in order]


def _links(text: Tag, name: str) -> list[str]:
    return [target(link["href"], name) for link in text.select("a[href]")]


def _natural(name: str) -> str:
    """So that week2 comes before week10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.lower())
