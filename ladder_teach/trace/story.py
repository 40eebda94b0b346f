"""A Story: what is known of a run, whether its search declared its parts or they were read."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ladder_teach.support.types import State
from ladder_teach.trace.log import NOTHING, Log
from ladder_teach.trace.run import Holder

Verdict = Literal["found", "exhausted", "cutoff", "ended"]
NOT_FOLLOWED = "The recorder could not follow a frontier or a recursion in this run."


@dataclass
class Story:
    """The log lacks only its END."""

    log: Log
    holder: Holder
    start: State
    goal: State
    verdict: Verdict = "ended"
    last_node: int = NOTHING
    last_row: int = NOTHING  # Of the listing: where the function returned.
    most_waiting: int = 0
    visited_name: str = ""
    ladders: list[list[State]] = field(default_factory=list)
    notice: str = ""  # What could not be told, and how to name it.
    lacks_routes: Literal["", "unseen", "contradicted"] = ""
    parts: list[Any] = field(default_factory=list)  # Of an entry whose state could not be told.
