"""Find the number by which a frontier is ordered: the one that is lowest at every removal."""

import heapq
import math
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator
from itertools import combinations, product

from ladder_teach.trace.log import NOTHING, Log, Score
from ladder_teach.trace.reading.account import Account
from ladder_teach.trace.reading.parts import Route, follow, routes_in
from ladder_teach.trace.reading.walks import Walk
from ladder_teach.trace.snapshots import is_number, original
from ladder_teach.trace.tape import Act, Place, Site, subjects

Numbers = dict[int, float]  # By node.
Births = dict[int, tuple[int, float]]  # For each node, its item and the time at which it was made.


def numeric_sites(account: Account) -> list[Site]:
    sites = account.sites(Act.READ, Act.WRITE, Act.CALL)
    return [
        site for site in sites if is_number(site.events[-1][3]) and _state_slot(account, site) >= 0
    ]


def _state_slot(account: Account, site: Site) -> int:
    columns = zip(*map(subjects, site.events[-20:]), strict=False)
    keys = [set(map(account.shape.key, column)) for column in columns]
    varied = sorted(range(len(keys)), key=lambda slot: -len(keys[slot] & account.known))
    return varied[0] if varied and keys[varied[0]] & account.known else NOTHING


def find_scores(account: Account, log: Log, births: Births) -> dict[int, Score]:
    """A score is in the entry, or in a table by state, or is the sum of two such numbers.

    If two different numbers were both lowest every time, the run does not show which it was.
    """
    place = account.walk.place
    assert place
    fields = dict(_fields(account, births))
    stored = [*fields.values(), *_tables(account, births)]
    guesses = [numbers for numbers in stored if _goes_by_state(log, numbers)]

    def is_total(numbers: Numbers) -> bool:
        return any(score.cost for score in _split(log, numbers, stored, guesses).values())

    # What the code was seen to rank by leaves nothing to work out.
    if keyed := _keyed(account.walk, place, births):
        wider = [each for each in _with_sums(stored) if keyed.items() <= each.items()]
        groups = [(wider or [keyed], False)]
    elif seen := _scanned(account):
        holding = [n for n in _with_sums(stored) if any(map({*n.values()}.issuperset, seen))]
        groups = [(holding, False)]
    elif place.is_ranked and not place.keys and (compared := _compared_fields(account, fields)):
        sums = [_sum(fields[a], fields[b]) for a, b in combinations(compared[:2], 2)]
        first = fields[compared[0]]
        groups = [([] if is_total(first) else sums, False), ([first], False)]
    else:
        pairs = [*combinations(fields.values(), 2), *product(stored, guesses)]
        whole = list(filter(is_total, stored))  # Nothing more is added to a cost plus an estimate.
        every = stored + [_sum(a, b) for a, b in pairs if a != b]
        sums = [_sum(a, b) for a, b in pairs if a != b and a not in whole and b not in whole]
        totals = [*whole, *filter(is_total, sums)]
        groups = [(totals, True), (every, True)]
    for group, needs_choice in groups:
        if fits := [numbers for numbers in group if _is_lowest(log, numbers, needs_choice)]:
            best = max(fits, key=len)
            if all(_agree(log, best, numbers) for numbers in fits):
                return _split(log, best, stored, guesses)
    return {}


def _fields(account: Account, births: Births) -> Iterator[tuple[Route, Numbers]]:
    """Yield each number in the entries that is no part of the state."""
    entries, state = account.walk.entries, account.shape.route
    example, group = entries[account.walk.last], state[-1] if state else ()
    for route in routes_in(example, 2):
        is_of_state = route[: len(state)] == state or (
            type(group) is tuple and route[-1:] and route[-1] in group
        )
        if is_number(follow(example, route)) and not is_of_state and -1 not in route:
            values = {node: follow(entries[item], route) for node, (item, _) in births.items()}
            yield route, {node: value for node, value in values.items() if is_number(value)}


def _compared_fields(account: Account, fields: dict[Route, Numbers]) -> list[Route]:
    """A tuple is ordered by its first part, and an object by the fields that its `__lt__` names."""
    less = getattr(type(original(account.walk.entries[account.walk.last])), "__lt__", None)
    names = getattr(getattr(less, "__code__", None), "co_names", [0])
    return [(name,) for name in names if (name,) in fields]


def _keyed(walk: Walk, place: Place, births: Births) -> Numbers:
    """Return what a `key=` function last gave for each node, before the next turn began."""
    numbers, turns = {}, [-1, *walk.steps.values(), math.inf]
    for node, (item, time) in births.items():
        asked = place.keys.get(id(place.originals[item]), []) if item < len(place.originals) else []
        turn = bisect_left(turns, time)
        at = bisect_right(asked, (turns[turn], math.inf))
        if at and asked[at - 1][0] > turns[turn - 1]:
            numbers[node] = asked[at - 1][1]
    return numbers


def _scanned(account: Account) -> list[set[float]]:
    """Return the numbers on each side of a comparison that a scan makes of all that waits."""
    name, sides = account.walk.name.rpartition(".")[2], list[set[float]]()
    scans = [site for site in account.sites(Act.SWEEP) if site.text == name]
    for scan, test in product(scans, account.sites(Act.ORDER)):
        ends = [turn[0] for turn in scan.detail.events if turn[2] is None]
        spans = zip([event[0] for event in scan.events], ends, strict=False)
        if any(began < test.events[0][0] < ended for began, ended in spans):
            spared = sum(len(event[3] or ()) for event in scan.events) - len(test.events)
            if 0 <= spared <= len(scan.events):  # The first may have nothing to be compared with.
                sides += [{event[2][side] for event in test.events} for side in (0, 1)]
    return sides


def _with_sums(stored: list[Numbers]) -> list[Numbers]:
    return stored + [_sum(a, b) for a, b in combinations(stored, 2)]


def _sum(one: Numbers, other: Numbers) -> Numbers:
    return {node: one[node] + other[node] for node in one.keys() & other.keys()}


def _tables(account: Account, births: Births) -> Iterator[Numbers]:
    """Yield what each table or function gave for a node's state, as the node was made."""
    tables: dict[str, dict[Hashable, list[tuple[int, float]]]] = {}
    written = set()
    for site in numeric_sites(account):
        name, slot = site.text.removesuffix(".get"), _state_slot(account, site)
        written |= {name} if site.act is Act.WRITE else set()
        for event in site.events:
            is_default = name != site.text and event[2][2:] == (event[3],)
            if is_number(event[3]) and subjects(event)[slot:] and not is_default:
                key = account.shape.key(subjects(event)[slot])
                tables.setdefault(name, {}).setdefault(key, []).append((event[0], event[3]))
    for name, table in tables.items():
        histories = {key: sorted(history) for key, history in table.items()}
        is_fixed = all(len({value for _, value in history}) == 1 for history in table.values())
        if not name.startswith(".") and (is_fixed or name in written):
            numbers = {}
            for node, (item, time) in births.items():
                history = histories.get(account.key(item), [])
                at = bisect_right(history, (time, math.inf))
                if at or (history and name not in written):
                    numbers[node] = history[max(at - 1, 0)][1]
            yield numbers


def _goes_by_state(log: Log, numbers: Numbers) -> bool:
    """An estimate depends on the state alone, and does not just grow along a path."""
    made = [node for node in numbers if log.parents[node] != NOTHING]
    is_fixed = len({(log.words[n], numbers[n]) for n in made}) == len({log.words[n] for n in made})
    is_cost = all(numbers[node] >= numbers.get(log.parents[node], 0) for node in made)
    return is_fixed and not is_cost


def _agree(log: Log, one: Numbers, other: Numbers) -> bool:
    nodes = [node for node in one.keys() & other.keys() if log.parents[node] != NOTHING]
    return bool(nodes) and all(math.isclose(one[node], other[node]) for node in nodes)


def _is_lowest(log: Log, numbers: Numbers, needs_choice: bool) -> bool:
    """Replay the run. Only a first entry may lack a number."""
    heap: list[tuple[float, int]] = []
    left, made, chose = set[int](), 0, False
    for index in log.step_starts:
        moment = log.moment(index)
        for node in range(made, moment.nodes):
            unseen = math.inf if log.parents[node] == NOTHING else -math.inf
            heapq.heappush(heap, (numbers.get(node, unseen), node))
        made = moment.nodes
        left.add(moment.node)
        while heap and (heap[0][1] in left or log.dropped.get(heap[0][1], math.inf) <= index):
            heapq.heappop(heap)
        if heap and log.parents[moment.node] != NOTHING:
            if (taken := numbers.get(moment.node, math.inf)) > heap[0][0]:
                return False
            chose |= taken < heap[0][0]
    return chose or not needs_choice


def _split(
    log: Log, totals: Numbers, stored: list[Numbers], guesses: list[Numbers]
) -> dict[int, Score]:
    """Give a score as cost + estimate only where both of those numbers were seen."""
    costs = [numbers for numbers in stored if numbers not in guesses and any(numbers.values())]
    for guess, cost in product(guesses, costs):
        both = {node: cost[node] + guess[node] for node in cost.keys() & guess.keys()}
        if _agree(log, totals, both):
            return {
                node: Score(total, cost[node], guess[node])
                if math.isclose(both.get(node, math.nan), total)
                else Score(total)
                for node, total in totals.items()
            }
    return {node: Score(total) for node, total in totals.items()}
