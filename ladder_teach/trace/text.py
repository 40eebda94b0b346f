"""Write a trace out as plain text, in the notes' notation."""

from collections.abc import Iterator
from itertools import islice

from ladder_teach.support.phrases import plural
from ladder_teach.trace.log import Kind
from ladder_teach.trace.model import Trace
from ladder_teach.trace.narration import Narrator, ending

MOST_PATHS = 100


def lines(trace: Trace, most_steps: int) -> Iterator[str]:
    """Yield the frontier before each of the first steps, what the step did, and the ending."""
    narrator, steps, holder = Narrator(trace), trace.steps, trace.run.holder
    side = ", front on the right" if holder.name != "frontier" and not holder.front_is_left else ""
    if not trace.run.followed:
        yield narrator.sentence(trace.run.log.moment(0))
    for index in range(min(len(steps), most_steps)):
        opening = trace.run.log.moment(trace.run.log.step_starts[index] - 1)
        if opening.kind == Kind.ROUND:
            yield narrator.sentence(opening)
        yield f"Step {index + 1}"
        waiting = trace.run.waiting_before(index)
        paths = [trace.run.plain_text(node, most=30) for node in islice(waiting, MOST_PATHS)]
        if len(waiting) > len(paths):
            paths.append(f"… {len(waiting) - len(paths):,} more")
        if paths:
            yield f"  {holder.name}{side}: [{', '.join(paths)}]"
        for moment in trace.run.moments(index):
            if moment.kind not in (Kind.END, Kind.ROUND):
                yield "  " + narrator.sentence(moment)
        yield ""
    if len(steps) > most_steps:
        yield f"… and {plural(len(steps) - most_steps, 'more step')}. Use --steps to see more.\n"
    yield ending(trace)
