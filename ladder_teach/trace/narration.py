"""Say what happened at each moment. The browser fills in these same sentences."""

import re
from functools import cached_property

from ladder_teach.general import general_search
from ladder_teach.support.phrases import plural
from ladder_teach.trace.log import NOTHING, Kind, Moment
from ladder_teach.trace.model import Trace
from ladder_teach.trace.notation import MOST_WORDS, label, written
from ladder_teach.trace.returned import is_something
from ladder_teach.trace.run import Run
from ladder_teach.wrapping import is_budgeted

# A sentence whose key ends in _BARE is for a moment that has no value.
_SENTENCES = {
    "START": "The HOLDER starts with {waiting|ENTRY}.",
    "REMOVE": "Removes {entry} from the HOLDER.",
    "LOOK": "Takes up {entry}, but leaves it in the HOLDER.",
    "LOOK_BARE": "Begins with {entry}, which is not in the HOLDER.",
    "GOAL": "SUBJECT is the goal.",
    "NOT_GOAL": "SUBJECT is not the goal {goal}.",
    "NOT_GOAL_BARE": "SUBJECT does not pass the test for a goal.",
    "GOAL_MISSED": "SUBJECT is the goal, but this test lets the search go on{text}.",
    "COMPARE": "{text}",
    "GOAL_SEEN": "It meets the goal, {goal}, while it is extending {word}.",
    "EXTEND": "{asked} has {neighbors|neighbour}, making {number|longer path}{left_out}.",
    "EXTEND_BARE": "Extends {word}, making {number|longer path}.",
    "ADD": "Adds {number|ENTRY} to the HOLDER.",
    "ADD_NONE": "{word} has had a turn before. Nothing joins the HOLDER.",
    "ADD_NONE_BARE": "Nothing joins the HOLDER.",
    "CHANGE": "The HOLDER changes, and now holds {waiting|ENTRY}.",
    "REVISE": "Gives {number|waiting ENTRY} a new route, through {word}.",
    "LEAVE": "Now removes {entry} from the HOLDER.",
    "RESUME": "Goes back to {entry}, which is still in the HOLDER.",
    "SKIP": "{word} has had a turn before, and is dropped without being extended.",
    "SKIP_BARE": "{entry} is dropped without being extended.",
    "ROUND": "A round begins from the start, with a limit of {number|step}.",
    "ROUND_BARE": "The search begins again.",
    "NEIGHBORS": "{asked} has {number|neighbour}.",
    "DEAD_END": "Nothing joins the HOLDER: {entry} is a dead end.",
    "END": "{ending}",
}
_FOR_STATES = {  # An entry is no path, and its state may be one that was met before.
    "EXTEND": "{asked} has {neighbors|neighbour}, and the search keeps {number|NOUN}{left_out}.",
    "EXTEND_BARE": "Extends {word}, which leads to {number|NOUN}.",
}
_FOR_CALLS = {
    "START": "There is no frontier here: the call stack remembers the way back.",
    "CALL": "A new call, for {entry}, goes on top of the call stack.",
    "RETURN": "The call for {word} is done, and hands back {returned}.",
    "RETURN_BARE": "The call for {word} is done.",
    "BACKTRACK": "The call for {word} tries no more branches, and backtracks with {returned}.",
    "DEAD_END": "Dead end: {word} has no new neighbour, so the call returns {returned}.",
    "CUT_OFF": "Cut off: {word} is at the limit, so the call stops and returns {returned}.",
    "PRUNED": "Pruned: {word} cannot reach {goal} within the limit, so its branch is skipped.",
    "TURN_BACK": "The call for {word} goes no deeper, and returns {returned}.",
}
# The user's own variable may count calls or states, so only its effect is told.
_FOR_OWN_LIMITS = {
    "ROUND": "A round begins from the start. It can find a goal up to {number|step} away.",
    "CUT_OFF": "Cut off: {entry} is too deep to extend, so nothing joins the HOLDER.",
}
_OWN_CUT_CALL = "Cut off: {word} is too deep to go on from, so the call returns {returned}."
_BY_SCORE = "Removes {path}, whose score is {score}: no waiting path has a lower one."
_BY_DEPTH = {
    "bfs": "Removes {path}: no waiting path is shorter.",
    "dfs": "Removes {path}: no waiting path is longer.",
}
_SCRIPT_ENDINGS = {
    "found": "The search ends, having met the goal.",
    "exhausted": "The search ends without meeting the goal.",
}
_BY_RULE = {
    "oldest": {
        "REMOVE": "Removes {entry} from the front of the queue: it has waited longest.",
        "ADD": "Adds {number|ENTRY} at the BACK of the queue, behind every older ENTRY.",
    },
    "newest": {
        "REMOVE": "Removes {entry} from the front of the stack, where the newest ENTRYs are.",
        "ADD": "Adds {number|ENTRY} at the FRONT of the stack, ahead of every older ENTRY.",
    },
    "lowest": {"REMOVE": "Removes {entry}: no waiting ENTRY has a lower score."},
    "ring": {
        "REMOVE": "Takes {entry}, which is next in this ring.",
        "ADD": "Adds {number|ENTRY} to the next ring.",
    },
}


def templates(run: Run) -> dict[str, str]:
    """Return the sentence for each kind of moment, with {gaps} to fill."""
    log, holds_paths = run.log, run.log.holds_paths
    chosen = _SENTENCES | _BY_RULE.get(run.holder.rule, {}) | ({} if holds_paths else _FOR_STATES)
    if holds_paths and log.moment(0).nodes == 1 and not log.oddities.keys() & {0}:
        chosen["START"] = "The HOLDER starts with one path, which holds only the start."
    if run.holder.keeps_taken:
        chosen["REMOVE"] = "Takes {entry}, the first in the list that has not had its turn."
    if run.holder.rule == "lowest" and is_budgeted(run.call.function):
        search = run.call.arguments.get(
            "search", "bfs" if run.call.function is general_search else ""
        )
        chosen["REMOVE"] = _BY_DEPTH.get(search, _BY_SCORE)
        if log.repeats == "cheaper":
            chosen["SKIP"] = "{path} is dropped, since a cheaper way to {word} has been found."
        chosen["DEAD_END"] = "Nothing joins the HOLDER: {path} is a dead end."
    if run.recursive:
        chosen |= _FOR_CALLS
    if not is_budgeted(run.call.function):
        chosen |= _FOR_OWN_LIMITS | ({"CUT_OFF": _OWN_CUT_CALL} if run.recursive else {})
    if log.neighbors_dwindle:
        chosen["NEIGHBORS"] = "{asked} has {number|neighbour} among the NOUNs left."
    if not run.followed:
        chosen["START"] = run.notice.replace("{", "(").replace("}", ")")
    words = {
        "HOLDER": run.holder.name,
        "SUBJECT": f"Its newest {run.noun}, {{word}}," if holds_paths else "{word}",
        "ENTRY": run.entry_noun,
        "NOUN": run.noun,
    }
    pattern = re.compile("|".join(words))
    return {key: pattern.sub(lambda found: words[found[0]], text) for key, text in chosen.items()}


def constants(trace: Trace) -> dict[str, str]:
    """Return the gaps that are the same all through a run."""
    log = trace.run.log
    # If many wait from the outset, to wait is not to have been reached.
    reached = "waiting or taken already" if log.moment(0).nodes > 1 else "reached already"
    seen = {"seen": reached, "cheaper": "no cheaper than before"}.get(log.repeats, "")
    return {
        "goal": written(trace.run.call.goal),
        "ending": ending(trace),
        # What to say of a neighbour that is left out, if it was met before, or is on the path.
        "seen": seen,
        "on_path": "already on this path" if log.repeats == "path" else seen,
    }


class Narrator:
    """Fills in the sentences for one trace."""

    def __init__(self, trace: Trace) -> None:
        self._run, self._constants = trace.run, constants(trace)
        self._templates = templates(trace.run)

    def sentence(self, moment: Moment) -> str:
        key = Kind(moment.kind).name
        if moment.value == NOTHING and f"{key}_BARE" in self._templates:
            key += "_BARE"
        return re.sub(
            r"\{(\w+)(?:\|([\w ]+))?\}",
            lambda gap: self._fill(moment, gap[1], gap[2]),
            self._templates[key],
        )

    def _fill(self, moment: Moment, gap: str, noun: str) -> str:
        log = self._run.log
        match gap:
            case "entry":
                return self._run.entry_text(moment.node)
            case "path":
                return written(log.path_as_held(moment.node))
            case "score":
                return written(log.scores[moment.node].total)
            case "word":
                return written(log.state(moment.node))
            case "asked":
                return written(log.states.values[moment.value])
            case "returned" if moment.number:
                return plural(moment.number, "ladder")
            case "returned" | "text":
                return "" if moment.value == NOTHING else str(log.texts.values[moment.value])
            case "left_out":
                return self._left_out(moment)
            case "neighbors":
                return plural(len(log.neighbors[moment.value]), noun)
            case "number":
                return plural(moment.number, noun)
            case "waiting":
                return plural(len(self._run.waiting(moment)), noun)
        return self._constants[gap]

    def _left_out(self, moment: Moment) -> str:
        """Count the neighbours that made no entry, and say what is true of them all."""
        log, before = self._run.log, moment.nodes - moment.number
        made = set(log.words[before : moment.nodes])
        missing = [word for word in log.neighbors[moment.value] if word not in made]
        if not missing:
            return ""
        why = ""
        if set(missing) <= {log.words[node] for node in log.lineage(moment.node)}:
            why = self._constants["on_path"]
        elif all(self._first_nodes.get(word, before) < before for word in missing):
            why = self._constants["seen"]
        return f" ({len(missing):,} left out{': ' if why else ''}{why})"

    @cached_property
    def _first_nodes(self) -> dict[int, int]:
        words = self._run.log.words
        return dict(zip(reversed(words), reversed(range(len(words))), strict=True))


def ending(trace: Trace) -> str:
    """Return one sentence or two on how the run ended."""
    if trace.problem:
        return trace.problem
    run, returns = trace.run, f"eturns {written(trace.result)}"
    if run.call.is_script:
        return _SCRIPT_ENDINGS.get(trace.outcome, "The search ends.")
    if trace.outcome == "cutoff":
        return "Returns CUTOFF: no path lies within the limit, but a higher limit might find one."
    route = "ladder" if run.noun == "word" else "path"
    if run.ladders:
        ladder = min(run.ladders, key=len)
        steps = plural(len(ladder) - 1, "step")
        if len(run.ladders) > 1:
            return f"Returns {plural(len(run.ladders), route)}. The shortest has {steps}."
        if trace.cost is not None:
            steps += f", with a cost of {float(trace.cost):.12g}"
        if len(ladder) > MOST_WORDS // 2:
            return f"R{returns}, a {route} of {steps}."
        return f"R{returns}: the {route} {' → '.join(map(label, ladder))}, of {steps}."
    if trace.outcome == "found" and trace.result is None and run.followed:
        return f"It has met the goal, and r{returns}."
    if trace.outcome == "found" or not run.followed:
        return f"R{returns}."
    goal, log = run.call.goal, run.log
    if not run.recursive and (waiting := len(run.waiting(log.moment(log.moment_count - 1)))):
        return f"R{returns}, with {plural(waiting, run.entry_noun)} still waiting."
    is_unmet = trace.outcome == "exhausted" and goal is not None
    is_unmet = is_unmet and log.states.number(goal) not in log.words
    # A real answer may have come from another search, which the function ran beside this one.
    verdict = f": it found no {route}" if is_unmet and not is_something(trace.result) else ""
    if run.recursive:
        return f"R{returns}{verdict}."
    link = "so" if trace.outcome == "exhausted" else "and"
    return f"The {run.holder.name} is empty, {link} it r{returns}{verdict}."
