"""Turn a tape into a log, and say how the search came out."""

from array import array
from itertools import groupby
from typing import Any

from ladder_teach.support.types import CUTOFF, State
from ladder_teach.trace.listing import Listing
from ladder_teach.trace.log import NOTHING, Kind, Log
from ladder_teach.trace.reading.account import Account, choose, searches_in
from ladder_teach.trace.reading.answers import are_linked, routes_returned
from ladder_teach.trace.reading.call_writer import CallWriter
from ladder_teach.trace.reading.depths import find_limit
from ladder_teach.trace.reading.given import Given
from ladder_teach.trace.reading.goal import End, find_goal
from ladder_teach.trace.reading.holder import find_holder
from ladder_teach.trace.reading.loop_writer import LoopWriter
from ladder_teach.trace.reading.parts import MISSING, parts_of
from ladder_teach.trace.reading.scores import numeric_sites
from ladder_teach.trace.reading.supply import find_supply
from ladder_teach.trace.reading.tables import find_marks, route_writes
from ladder_teach.trace.reading.writer import Findings, Writer
from ladder_teach.trace.returned import is_something
from ladder_teach.trace.run import Holder
from ladder_teach.trace.snapshots import SEQUENCES, key_of
from ladder_teach.trace.story import NOT_FOLLOWED, Story, Verdict
from ladder_teach.trace.tape import Act, Place, Site, Tape


def review(tape: Tape, given: Given, every: bool = False) -> set[Site | Place]:
    """Say, in the middle of a run, which sites and places matter to its search, or to every one."""
    accounts = searches_in(tape, given) if every else [choose(tape, given)]
    return {each for account in accounts if account for each in _sources(account, tape, given)}


def _sources(account: Account, tape: Tape, given: Given) -> set[Site | Place]:
    found, walk = _findings(account, given, End()), account.walk
    wanted: set[Any] = {take[2] for take in walk.takes} | {*numeric_sites(account)}
    wanted |= {site.detail for site in wanted if isinstance(site.detail, Site)}
    wanted |= {walk.place, walk.place.fed_by} if walk.place else set()
    wanted |= {place for place in tape.places if walk.style == "rings" and place.name in walk.name}
    wanted |= found.goal.candidates | found.limit.candidates | {e[1] for e in found.route_writes}
    wanted |= found.marks.sources if found.marks else set()
    return wanted.union(found.supply.sites if found.supply else ()) - {None}


def _findings(account: Account, given: Given, end: End) -> Findings:
    walk, goal = account.walk, find_goal(account, given, end)
    supply, limit = find_supply(account, given), find_limit(account, given, goal)
    found = Findings(account, find_holder(walk), goal, supply, find_marks(account), limit)
    if walk.place and not account.shape.holds_path:
        found.route_writes, found.names_parents = route_writes(account)
        found.hides_routes = walk.is_doubtful and not (supply or account.is_borne_out)
        # If all wait from the outset, only what is asked in a turn shows whose turn it is.
        found.hides_routes |= (
            not (walk.links or supply) and len(walk.steps) > 1 and Act.READ not in account.acts
        )
    return found


def read(tape: Tape, given: Given, listing: Listing, result: Any, returned: bool) -> Story:
    """`returned` is false for a run that crashed or was stopped."""
    account = choose(tape, given)
    if account is None:
        return unfollowed(given, result)
    walk = account.walk
    routes = routes_returned(result, account.shape, key_of(account.start))
    left_over = sum(len(event[3][1]) - len(event[3][0]) for event in walk.changes)
    ran_out = returned and not left_over
    gave_up = ran_out and not is_something(result)
    ends = {key_of(route[-1]) for route in routes[:50]}
    found = _findings(account, given, End(returned, gave_up, ends))
    found.on_answer = {key_of(state) for route in routes[:200] for state in route[:-1]}
    writer = (LoopWriter if walk.place else CallWriter)(found, listing)
    writer.write(gave_up)
    story = _story(writer, given, [list(map(writer.shown, route)) for route in routes])
    story.verdict = _verdict(story, writer, result, ran_out)
    if returned and walk.place and story.verdict == "exhausted":
        story.last_node = NOTHING
    return story


def _story(writer: Writer, given: Given, routes: list[list[State]]) -> Story:
    """Name the ends, and check the tree against the routes that were returned."""
    log, found, account = writer.log, writer.findings, writer.account
    start, goal, ends = account.start, found.goal.state, {key_of(route[-1]) for route in routes}
    is_linked = len(ends) == 1 and are_linked(routes, log, writer.meeting)
    if (
        is_linked
        and goal is None
        and not given.has_no_goal
        and ends <= given.keys - {key_of(start)}
    ):
        goal = routes[0][-1]  # An argument ends the answer.
    has_one_start = log.moment(0).nodes < 2 or account.is_given and key_of(start) != key_of(goal)
    start = writer.shown(start) if has_one_start and start is not MISSING else given.start
    story = Story(log, found.holder, start, writer.shown(goal), last_node=writer.last)
    story.most_waiting = writer.most_waiting
    story.visited_name = found.marks.name if found.marks else ""
    if not account.score:
        story.parts = list(parts_of(account.walk.entries[account.walk.last]))
    if is_linked and ends == {key_of(story.goal)}:
        story.ladders = routes
    if found.hides_routes:
        story.lacks_routes = "unseen"
    elif (
        len(routes) == 1
        and ends <= {key_of(story.goal), *given.keys}
        and _differs(routes[0], writer)
    ):
        taken = set(map(account.key, list(account.walk.steps)[:-1]))
        may_relax = is_linked and found.holder.name == "frontier"
        if taken <= set(map(key_of, routes[0])) and not may_relax:
            story.ladders = []  # It is the order of visits.
        else:
            story.lacks_routes = "contradicted"
            log.strays.update(range(len(log.parents)))
            log.parents = array("i", [NOTHING]) * len(log.parents)
    return story


def _differs(route: list[State], writer: Writer) -> bool:
    """Tell whether the routes were worked out, and the one to this route's end is not this."""
    log, account = writer.log, writer.account
    keys = [key for key, _ in groupby(map(key_of, route))]  # An end may be listed twice.
    if account.walk.place is None or account.shape.holds_path:
        return False
    taken = [writer.nodes[item] for item in account.walk.steps if account.key(item) == keys[-1]]
    if not taken and writer.meeting != NOTHING:
        taken, keys = [writer.meeting], keys[:-1]
    drawn = [list(map(key_of, log.path(node)))[::-1] for node in taken]
    return bool(drawn) and account.known.issuperset(keys) and keys not in drawn


def _verdict(story: Story, writer: Writer, result: Any, ran_out: bool) -> Verdict:
    """Say "found" or "exhausted" only where the run shows it."""
    goal, log, is_loop = writer.findings.goal, story.log, writer.walk.place is not None
    if result is CUTOFF:
        return "cutoff"
    if story.ladders or writer.meeting != NOTHING:
        return "found"
    is_answered = is_something(result)
    if story.goal is None:
        is_refused = goal.is_refused and is_loop and ran_out and not is_answered
        return "found" if result is True else "exhausted" if is_refused else "ended"
    is_reached = key_of(story.goal) in {key_of(log.states.values[word]) for word in set(log.words)}
    if is_reached and not goal.tests:
        return "found"
    if is_answered and not (ran_out and goal.tests and is_loop and not is_reached):
        return "ended"
    for site in writer.account.sites(Act.MEMBER):
        time, _, (sought,), is_there = site.events[-1]
        is_late = time > writer.walk.steps[writer.walk.last]
        if is_there and is_late and key_of(sought) == writer.goal_key:
            return "ended"  # The last thing that it did was to see the goal in some collection.
    return "exhausted" if ran_out or (goal.tests and not is_reached) else "ended"


def unfollowed(given: Given, result: Any) -> Story:
    log = Log()
    log.add_moment(Kind.START, NOTHING, NOTHING)
    is_route = isinstance(result, SEQUENCES) and len(result) > 1
    joins_the_ends = is_route and {key_of(result[0]), key_of(result[-1])} <= given.keys
    is_found = result is True or joins_the_ends
    verdict: Verdict = "cutoff" if result is CUTOFF else "found" if is_found else "ended"
    return Story(log, Holder("none"), given.start, given.goal, verdict, notice=NOT_FOLLOWED)
