"""A sentence gives only a reason that fits the search. All the searches are model-written."""

import heapq
from collections import defaultdict, deque

import pytest

from ladder_teach import breadth_first, breadth_first_visited, record, uniform_cost
from ladder_teach.trace.text import lines

ROADS = {
    "S": {"A": 1, "B": 5},
    "A": {"S": 1, "B": 1, "C": 9},
    "B": {"S": 5, "A": 1, "C": 1},
    "C": {"A": 9, "B": 1, "G": 9},
    "G": {"C": 9},
}


def told(search, *arguments):
    return [line.strip() for line in lines(record(search, *arguments), 99)]


def reasons(search, *arguments):
    asides = [line.partition(" left out")[2] for line in told(search, *arguments)]
    return {aside.strip(":). ") for aside in asides if aside}


def compares_costs(start, goal):
    heap, cost = [(0, start)], {start: 0}
    while (here := heapq.heappop(heap)[1]) != goal:
        for other, toll in ROADS[here].items():
            if cost[here] + toll < cost.get(other, 99):
                cost[other] = cost[here] + toll
                heapq.heappush(heap, (cost[other], other))


def keeps_a_visited_set(start, goal):
    paths, seen = deque([[start]]), {start}
    while (path := paths.popleft())[-1] != goal:
        paths += [[*path, other] for other in ROADS[path[-1]] if other not in seen]
        seen.update(ROADS[path[-1]])


@pytest.mark.parametrize(
    ("search", "graph", "reason"),
    [
        (breadth_first, [ROADS], "already on this path"),
        (breadth_first_visited, [ROADS], "reached already"),
        (uniform_cost, [ROADS], "no cheaper than before"),
        (keeps_a_visited_set, [], "reached already"),
        (compares_costs, [], ""),
    ],
)
def test_a_search_has_one_reason_for_leaving_neighbours_out(search, graph, reason):
    assert reasons(search, "S", "G", *graph) == {reason}


def test_a_state_whose_neighbours_are_only_dearer_is_no_dead_end():
    assert not [line for line in told(compares_costs, "S", "G") if "dead end" in line]


def test_the_library_says_why_it_drops_a_path():
    assert '["B", "S"] is dropped, since a cheaper way to "B" has been found.' in told(
        uniform_cost, "S", "G", ROADS
    )


def fills_the_queue_first(friends, name):
    queue = deque()
    queue += friends[name]
    asked = []
    while queue:
        person = queue.popleft()
        if person not in asked:
            queue += friends[person]
            asked.append(person)


def test_only_a_repeat_is_said_to_be_dropped():
    friends = {"top": ["left", "right"], "left": ["low"], "right": ["low"], "low": []}
    trace = record(fills_the_queue_first, friends, "top")
    dropped = [line.strip() for line in lines(trace, 9) if "dropped" in line]
    assert dropped == ['"low" has had a turn before, and is dropped without being extended.']
    assert trace.steps[0].frontier == [] and trace.run.visited_name == "asked"


def test_moves_in_a_path_are_not_counted_as_its_steps():
    def with_moves(start, goal):
        paths = [[start]]
        while (path := paths.pop(0))[-1] != goal:
            paths += [[*path, f"to {other}", other] for other in ROADS[path[-1]]]
        return path

    assert told(with_moves, "S", "C")[-1] == 'Returns ["S", "to A", "A", "to C", "C"].'


def test_emptying_the_stack_after_the_goal_makes_no_steps():
    def returns_its_stack(start, goal):
        stack, left = [start], []
        while (here := stack.pop()) != goal:
            stack += [
                other for other in ROADS[here] if other != "S" and (other > here or here == "S")
            ]
        while stack:
            left.append(stack.pop())
        return left

    trace = record(returns_its_stack, "S", "G")
    assert [step.path[0] for step in trace.steps] == ["S", "B", "C", "G"]
    assert trace.result


def looks_for_the_exit(maze, start):
    queue, seen = deque([start]), [[0] * len(maze[0]) for _ in maze]
    while queue:
        x, y = queue.popleft()
        if maze[y][x] == "E":
            return True
        seen[y][x] = 1
        for a, b in ((x + 1, y), (x, y + 1)):
            if a < len(maze[0]) and b < len(maze):  # noqa: SIM102
                if seen[b][a] == 0 and (maze[b][a] == "#") == 0:
                    queue.append((a, b))
    return False


def test_a_goal_may_be_known_by_what_its_square_holds():
    trace = record(looks_for_the_exit, ["S..", "#.E"], (0, 0))
    assert "(0, 0) → (2, 1): found" in repr(trace) and trace.run.visited_name == "seen"


def test_a_wall_that_ends_the_search_is_no_goal():
    trace = record(looks_for_the_exit, ["S..#E"], (0, 0))
    assert trace.outcome != "found" and trace.run.call.goal is None


def test_recording_looks_up_nothing_that_the_code_would_not():
    def both(table):
        return table["a"] == 1 and table["b"] == 1

    assert record(both, table := defaultdict(int)).result is False and list(table) == ["a"]


def test_a_score_is_what_the_key_gave_while_that_route_held():
    guess = {"S": 3, "A": 2, "B": 2, "C": 1, "G": 0}

    def a_star(start, goal):
        waiting, cost = [start], {start: 0}
        while (here := min(waiting, key=lambda s: cost.get(s, 99) + guess.get(s, 99))) != goal:
            waiting.remove(here)
            for other, toll in ROADS[here].items():
                if cost[here] + toll < cost.get(other, 99):
                    cost[other] = cost[here] + toll
                    waiting += [other] * (other not in waiting)

    log = record(a_star, "S", "G").run.log
    assert len(log.scores) == len(log.parents) > len(ROADS)
    for node, score in log.scores.items():
        route = log.path(node)
        so_far = sum(ROADS[a][b] for a, b in zip(route, route[1:], strict=False))
        assert score == (so_far + guess[route[0]], so_far, guess[route[0]])


def test_a_search_that_extends_before_it_tests_is_told_in_that_order():
    def tests_last(start, goal):
        paths = [[start]]
        while True:
            path = paths.pop(0)
            paths += [[*path, other] for other in ROADS[path[-1]] if other not in path]
            if goal in path:
                return print(path)

    def tests_the_state_last(start, goal):
        queue = [start]
        while queue.extend(ROADS[here := queue.pop(0)]) or here != goal:
            pass

    assert "S → C: found" in repr(record(tests_last, "S", "C"))
    last_step = told(tests_the_state_last, "S", "A")[-5:-2]
    assert last_step[1].startswith("Adds 3") and last_step[2] == '"A" is the goal.'


def test_a_limit_that_hides_the_goal_is_said_to_cut_it_off():
    def within(here, goal, calls_left):
        if calls_left == 0:
            return False
        return here == goal or any(within(other, goal, calls_left - 1) for other in ROADS[here])

    sentences = told(within, "S", "C", 2)
    assert sentences[0].endswith("It can find a goal up to 1 step away.")
    assert 'Cut off: "C" is too deep to go on from, so the call returns False.' in sentences


def test_reading_a_route_back_names_no_goal():
    def reads_back(start):
        queue, parent = [start], {start: None}
        while queue:
            for other in ROADS[here := queue.pop(0)]:
                if other not in parent:
                    parent[other] = here
                    queue.append(other)
        route = [here]
        while route[0] != start:
            route.insert(0, parent[route[0]])
        return len(route)

    assert record(reads_back, "S").run.call.goal is None
