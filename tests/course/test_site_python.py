"""The Python behind the pages, with no browser."""

import json
import re
import sys

import pytest

from ladder_teach.course.site import pages
from ladder_teach.course.site.python import playground
from ladder_teach.course.site.python.answering import answer
from ladder_teach.support import website
from ladder_teach.views.stepper.state_space import StateSpace

FORM = {"action": "watch", "watch": "", "beside": "", "call": "", "kind": "words", "insists": False}
FORM |= {"start": "cat", "goal": "dog", "wordList": "", "ownWords": "cat cot dot dog", "limit": "3"}
FORM |= {"maze": "S.\n#G", "graph": "start A\ngoal C\nA - B\nB - C", "order": "listed", "which": 0}
FORM |= {"repeats": "", "ties": "oldest", "goal_test": "removed", "like": "breadth_first"}
TEXTBOOK = """def bfs(adj, source, target):
    queue, seen = [[source]], {source}
    while queue:
        path = queue.pop(0)
        if path[-1] == target:
            return path
        for near in adj[path[-1]]:
            if near not in seen:
                seen.add(near)
                queue.append(path + [near])
    return []
"""
LESSONS = "from ladder_teach import *\nstep_through(record(depth_first, 1, 2, {1: [2]}))"
SCRIPT = TEXTBOOK + "print(bfs({1: [2], 2: [3], 3: []}, 1, 3))"
CHEAPEST = """import heapq
def ucs(graph, src, dest):
    heap = [(0, [src])]
    while heap:
        so_far, path = heapq.heappop(heap)
        if path[-1] == dest:
            return so_far, path
        for near, step in graph[path[-1]]:
            near in path or heapq.heappush(heap, (so_far + step, path + [near]))
    return float("inf"), []
"""
LEETCODE = """class Solution:
    def ladderLength(self, beginWord: str, endWord: str, wordList: List[str]) -> int:
        queue, left = collections.deque([(beginWord, 1)]), set(wordList) - {beginWord}
        while queue:
            word, length = queue.popleft()
            if word == endWord:
                return length
            for near in [w for w in left if sum(a != b for a, b in zip(w, word)) == 1]:
                left.remove(near)
                queue.append((near, length + 1))
"""
GRID = TEXTBOOK.replace("adj[path[-1]]", "beside(maze, path[-1])").replace("adj", "maze")
GRID += """def beside(maze, node):
    squares = [(r, c) for r, row in enumerate(maze) for c, at in enumerate(row) if at != "#"]
    return [(r, c) for r, c in squares if abs(r - node[0]) + abs(c - node[1]) == 1]
"""


@pytest.fixture
def ask(monkeypatch):
    """Send a request, and return its outputs. Pytest gets back what the site replaces."""
    monkeypatch.setattr(website, "show", None)
    for name in ("__main__", "IPython", "IPython.display"):
        monkeypatch.setitem(sys.modules, name, sys.modules.get(name))

    def outputs(**request):
        answer(json.dumps(request | {"name": "run"}), (sent := []).append)
        return list(map(json.loads, sent))

    return outputs


def run_last(ask, cells):
    sent = [{"id": str(n), "label": f"cell {n}", "source": text} for n, text in enumerate(cells)]
    sent[-1]["shown"] = True
    return said(one for one in ask(cells=sent, isFresh=False) if one["kind"] != "began")


def said(outputs):
    return "".join(one.get("text", f"[{one['kind']}]") + one.get("note", "") for one in outputs)


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        (["a = [1]", "print(0)", "a.append(2)", "print(a)"], "[1, 2]\n"),
        (["def f(): return n", "n = 1\nprint('no')", "n += 1", "f()"], "2\n"),
        (["a = []", "b = a", "b.append(1)", "a"], "[1]\n"),
        (["a = []", "def f(x): x.append(1)", "b = f(a)", "a"], "[1]\n"),
        (["a = 1 / 0", "a"], "cell 0 was run first, it stopped with ZeroDivisionError"),
        (["a = (", "a"], "stopped with SyntaxError"),
        (["import no_such_thing"], "only ladder_teach"),
        (["%matplotlib inline"], "only in Jupyter"),
    ],
)
def test_a_cell_first_runs_what_it_needs(cells, shown, ask):
    text = run_last(ask, cells)
    assert text == shown if shown.endswith("\n") else shown in text


def test_a_cell_sees_only_the_cells_above_it_as_they_now_are(ask):
    above = "import itertools\nruns = itertools.count(1)\nn = 1"
    assert [run_last(ask, [above, "n += 1\nn, next(runs)"]) for _ in "ab"] == [
        "(2, 1)\n",
        "(2, 2)\n",
    ]
    assert run_last(ask, [above, "n = 7", "later = n\nn"]) == "7\n"
    assert "NameError" in run_last(ask, [above, "later"])
    assert run_last(ask, ["n = 5", "n"]) == "5\n"


@pytest.mark.parametrize(
    ("code", "changes", "shown"),
    [
        (TEXTBOOK, {}, "bfs(graph, start, goal)[widget]"),
        (TEXTBOOK, {"kind": "maze", "beside": "astar"}, "[widget]"),
        ("", {"kind": "graph", "watch": "dfs", "beside": "dls", "repeats": "seen"}, "[widget]"),
        (SCRIPT, {"beside": "dfs"}, "[1, 2, 3]\n[searches][widget]"),
        (SCRIPT, {"insists": True}, "bfs(graph, start, goal)[widget]"),
        (SCRIPT, {"action": "check"}, "bfs: Passed"),
        (TEXTBOOK.replace("pop(0)", "pop()"), {"action": "check"}, "Got:"),
        (TEXTBOOK, {"action": "check", "like": "a_star"}, "but another costs"),
        (CHEAPEST, {"action": "check", "like": "cheapest_path"}, "ucs: Passed"),
        (CHEAPEST.replace("so_far + ", ""), {"action": "check", "like": "cheapest_path"}, "Got:"),
        (LEETCODE, {"action": "check"}, "from cat to cot, this returns 2"),
        (GRID, {"action": "check"}, "on word puzzles"),
        (GRID, {}, "bfs(maze, start, goal)[problem][widget]"),
        (GRID, {"insists": True}, "Choose Maze"),
        (TEXTBOOK, {"kind": "code"}, "[problem][widget]"),
        ("print(len(open('words.txt').read()) > 9000)", {}, "stands in for words.txt.]\nTrue"),
        (TEXTBOOK.replace("adj", "m"), {}, "cannot be run as bfs(?, start, goal)"),
        (TEXTBOOK.replace("adj", "m"), {"call": "bfs(graph, start, goal)"}, "[widget]"),
        (TEXTBOOK, {"kind": "graph", "graph": "A - B"}, "names no start"),
        (LESSONS, {}, "[searches][began][widget]"),
        ("x = 1", {}, "defines no function"),
        ("def (", {}, "SyntaxError"),
    ],
)
def test_the_playground_takes_code_in_any_style(code, changes, shown, ask):
    assert shown in said(ask(page="playground", form=FORM | {"code": code} | changes))


@pytest.mark.parametrize(
    ("code", "call"),
    [
        (CHEAPEST, "ucs(pairs, start, goal)"),
        (CHEAPEST.replace("]]:", "]].items():"), "ucs(costs, start, goal)"),
        (TEXTBOOK.replace("]]:", "]] - seen:"), "bfs(sets, start, goal)"),
        (TEXTBOOK.replace("adj[path[-1]]", "adj.neighbors(path[-1])"), "bfs(problem, start, goal)"),
        (TEXTBOOK.replace("path[-1] == target", "target(path[-1])"), "bfs(graph, start, is_goal)"),
        (TEXTBOOK.replace("t):", "t, seen):", 1), "bfs(graph, start, goal, set())"),
        (TEXTBOOK.replace("t):", "t, h):\n    h[source]", 1), "bfs(graph, start, goal, estimates)"),
        (TEXTBOOK.replace("t):", "t, h):\n    h(source)", 1), "bfs(graph, start, goal, to_goal)"),
        (GRID.replace('!= "#"', "== 0"), "bfs(grid, start, goal)"),
        (GRID, "bfs(maze, start, goal)"),
    ],
)
def test_a_search_is_given_the_maze_in_the_form_that_it_reads(code, call, ask, monkeypatch):
    monkeypatch.setattr(playground, "Stepper", lambda traces, views: shown.extend(traces))
    shown, form = [], FORM | {"code": code, "kind": "maze", "maze": "S.\n#.\nG."}
    assert ask(page="playground", form=form)[0]["text"] == call
    assert "[(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]" in str(shown[0].result)
    assert shown[0].outcome == "found" and StateSpace([shown[0].run]).is_maze


def test_each_of_our_searches_runs_as_a_start(ask):
    for flag, code in pages._examples()["code"].items():
        if flag not in ("all", "shortest"):
            shown = said(ask(page="playground", form=FORM | {"code": code}))
            assert re.fullmatch(r"\w+\(start, goal, neighbors[^?]*\)\[widget\]", shown), flag
    deepening = FORM | {"code": pages._examples()["code"]["ids"], "action": "check"}
    assert "iterative_deepening: Passed" in said(ask(page="playground", form=deepening))


def test_practice_accepts_its_own_worked_answer(ask):
    form = {"seed": "7", "search": "astar", "ties": "newest"}
    assert "newest" in ask(page="practice", form=form | {"action": "ask"})[0]["prompt"]
    right = ask(page="practice", form=form | {"action": "solve"})[0]["answer"]
    for typed in (right, right[::-1]):
        (marked,) = ask(page="practice", form=form | {"action": "mark", "answer": " ".join(typed)})
        assert bool(marked["mistake"]) == (typed != right)
