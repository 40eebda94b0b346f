"""A short run shows little, so many stories fit it. All the searches are model-written."""

import heapq

from ladder_teach import record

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
