"""A short run shows little, so many stories fit it. All the searches are model-written."""

import heapq
from collections import defaultdict

from ladder_teach import record
from ladder_teach.trace.text import lines

CORRIDOR = {"S": ["A"], "A": ["G"], "G": []}


def test_a_recursion_that_never_branches_is_followed():
    def descend(here):
        return here == "G" or any(descend(other) for other in CORRIDOR[here])

    trace = record(lambda: descend("S"))
    assert [step.path for step in trace.steps] == [["S"], ["A", "S"], ["G", "A", "S"]]


def test_the_score_is_the_number_that_a_scan_compared():
    roads = {"S": {"A": 4}, "A": {"B": 6, "C": 4, "G": 8}, "B": {}, "C": {}}
    guess = {"B": 3, "C": 9, "G": 0}

    def a_star(start, goal):
        waiting, cost = {start}, {start: 0}
        while True:
            best = None
            for each in sorted(waiting):
                if best is None or cost[each] + guess[each] < cost[best] + guess[best]:
                    best = each
            if best == goal:
                return cost[best]
            waiting.remove(best)
            for other, toll in roads[best].items():
                cost[other] = cost[best] + toll
                waiting.add(other)

    log = record(a_star, "S", "G").run.log
    scores = {log.state(node): score.total for node, score in log.scores.items()}
    assert scores == {"B": 13, "C": 17, "G": 12}


def test_a_path_of_two_letters_is_no_state():
    roads, guess = {"S": ["A", "G"]}, {"A": 1, "G": 0}

    def greedy(start, goal):
        heap = [(2, start)]
        while not (path := heapq.heappop(heap)[1]).endswith(goal):
            for other in roads[path[-1]]:
                heapq.heappush(heap, (guess[other], path + other))

    assert record(greedy, "S", "G").steps[1].path == ["G", "S"]


def test_a_path_may_be_names_with_arrows_between():
    roads = {"home": ["shop", "park"], "shop": [], "park": ["zoo"]}

    def spell(start, goal):
        queue = [start]
        while (here := (path := queue.pop(0)).split(" -> ")[-1]) != goal:
            queue += [f"{path} -> {other}" for other in roads[here]]

    assert record(spell, "home", "zoo").steps[-1].path == ["zoo", "park", "home"]


def test_a_loop_that_prints_each_path_is_no_ring():
    def breadth_first(start, goal):
        queue = [[start]]
        while (path := queue.pop(0))[-1] != goal:
            print(*[state.lower() for state in path])
            for other in CORRIDOR[path[-1]]:
                queue.append([*path, other])

    steps = record(breadth_first, "S", "G").steps
    assert [step.frontier for step in steps] == [[["S"]], [["S", "A"]], [["S", "A", "G"]]]


def test_a_queue_that_grows_only_when_empty_is_no_ring():
    roads = {"S": ["F", "B"], "F": ["S"], "B": ["S", "C"], "C": ["B"]}

    def visit(start):
        queue, seen = [start], []
        while queue:
            seen.append(here := queue.pop(0))
            others = roads[here]
            for other in others:
                if other not in seen:
                    queue.append(other)
        seen = seen[:1]

    trace = record(visit, "S")
    assert [[path[0] for path in step.frontier] for step in trace.steps] == [
        *(["S"], ["F", "B"], ["B"], ["C"])
    ]
    assert trace.run.visited_name == "seen"


def test_a_bare_start_among_paths_does_not_make_the_visited_list_a_frontier():
    roads = {"S": ["A", "B"], "A": ["G"]}

    def search(start, goal):
        queue, explored = [start], []
        while True:
            path = queue.pop(0)
            explored.append(path[-1])
            for other in roads[path[-1]]:
                if other == goal:
                    return [*path, other]
                if other not in explored:
                    queue.append([*path, other])

    assert record(search, "S", "G").steps[1].frontier == [["S", "A"], ["S", "B"]]


waiting = []


def empties_a_global_queue():
    global waiting
    while waiting:
        waiting += CORRIDOR[waiting.pop(0)]


def test_a_queue_that_was_filled_before_the_call_holds_its_first_entry():
    waiting[:] = ["S", "G"]
    assert record(empties_a_global_queue).steps[0].frontier == [["S"], ["G"]]


def test_states_that_hold_each_other_can_be_written():
    class Town:
        def __init__(self):
            self.beside = []

    def search(start, goal):
        stack = [start]
        while (here := stack.pop()) is not goal:
            stack += here.beside

    one, other = Town(), Town()
    one.beside, other.beside = [other], [one]
    assert "Town(beside=[Town(" in repr(record(search, one, other))


def test_building_a_graph_of_numbers_is_no_first_step():
    def dijkstra(edges, source):
        graph, heap, done = defaultdict(list), [(0, source)], {}
        for one, other, toll in edges:
            graph[one].append((other, toll))
        while heap:
            cost, here = heapq.heappop(heap)
            done[here] = cost
            for other, toll in graph[here]:
                heapq.heappush(heap, (cost + toll, other))

    trace = record(dijkstra, [(0, 4, 5), (4, 7, 1), (4, 8, 2)], 0)
    assert [step.path for step in trace.steps] == [[0], [4, 0], [7, 4, 0], [8, 4, 0]]


def test_a_colour_is_no_state_and_a_length_is_no_limit():
    class Vertex:
        def __init__(self, name, beside):
            self.colour, self.name, self.beside = "white", name, beside

    def colours(start):
        queue = [start]
        while len(queue) > 0:
            here = queue.pop(0)
            for other in here.beside:
                if other.colour == "white":
                    other.colour = "grey"
                    queue.append(other)
            here.colour = "black"

    trace = record(colours, Vertex("hat", [Vertex("cat", [])]))
    assert trace.steps[1].path == ["cat", "hat"] and "limit" not in "".join(lines(trace, 9))


def test_what_has_been_read_of_a_growing_list_no_longer_waits():
    def grows(start):
        found = [start]
        for here in found:
            found += [other for other in CORRIDOR[here] if other not in found]

    assert [len(step.frontier) for step in record(grows, "S").steps] == [1, 1, 1]


def test_a_cost_that_is_compared_with_a_table_is_no_state():
    links = [{1: 2, 2: 6, 3: 3}, {2: 1}, {4: 4}, {4: 9}, {}]

    def dijkstra(start):
        best, heap = [0.0] + [99] * 4, [(0.0, start)]
        while heap:
            cost, here = heapq.heappop(heap)
            if cost != best[here]:
                continue
            for other, toll in links[here].items():
                if cost + toll < best[other]:
                    best[other] = cost + toll
                    heapq.heappush(heap, (cost + toll, other))

    assert [step.path[0] for step in record(dijkstra, 0).steps] == [0, 1, 2, 3, 2, 4]


def test_the_parent_that_a_dict_keeps_beside_a_state_is_not_that_state():
    tolls = [[0, 3, 7, 0], [3, 0, 2, 4], [7, 2, 0, 1], [0, 4, 1, 0]]

    def dijkstra(start):
        known = {start: [start]}
        unknown = {to: [tolls[start][to] or 99, start] for to in range(1, 4)}
        while unknown:
            here = min(unknown, key=unknown.get)
            cost, before = unknown[here]
            for to in unknown:
                if tolls[here][to] and cost + tolls[here][to] < unknown[to][0]:
                    unknown[to] = [cost + tolls[here][to], here]
            known[here] = [*known[before], here]
            del unknown[here]

    assert [step.path[0] for step in record(dijkstra, 0).steps][-3:] == [1, 2, 3]
