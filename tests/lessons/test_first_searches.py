"""What lessons 1 to 5b claim, against networkx and a search that is not the library's."""

from collections import Counter

import networkx as nx
import pytest

from ladder_teach import SearchTooLong, depth_first
from ladder_teach.trace.difference import first_difference
from lesson_reader import Lesson
from plain_search import arrows, bundled_graph, graph_of, search

NOTES, THREES, FOURS = (
    bundled_graph("notes", 3),
    bundled_graph("common", 3),
    bundled_graph("common", 4),
)


def order(trace):
    return [step.path[0] for step in trace.steps]


def test_ladders_and_neighbours():
    lesson = Lesson("01")
    carrolls = ["head", "heal", "teal", "tell", "tall", "tail"]
    assert nx.is_path(graph_of(carrolls), carrolls)
    assert [word for word in carrolls if word not in FOURS] == ["teal"]
    assert nx.is_path(THREES, ["cat", "cot", "dot", "dog"])
    assert lesson.shows('hamming("stop"').split() == ["1", "4", "4"] and lesson.says("1, 4 and 4")
    assert lesson.says(f"ladders take {nx.shortest_path_length(FOURS, 'head', 'tail')} steps")
    assert lesson.says(f"{len(set(lesson.candidates('cold')))} for *cold*")
    assert THREES.degree["pat"] > THREES.degree["cat"] and FOURS.degree["ugly"] == 0


def test_the_small_graph():
    lesson = Lesson("01b")
    graph = graph_of(lesson.few)
    assert graph.number_of_edges() == 7 and list(nx.isolates(graph)) == ["emu"]
    assert [word for word, degree in graph.degree if degree >= 3] == ["cat", "cot"]
    assert lesson.shows("total = 0").endswith("add up to 14\n")
    assert lesson.shows("heading =").count("1") == 14
    rings = list(map(sorted, nx.bfs_layers(graph, "cat")))
    assert rings[1:] == [["bat", "cot", "cut"], ["bad", "dot"], ["dog"]]
    assert lesson.says("Seven lines", "add up to 14", "Ring 2 is *bad* and *dot*")


def test_the_real_graph():
    vertices, edges = len(FOURS), FOURS.number_of_edges()
    assert nx.shortest_path_length(FOURS, "cold", "warm") == 4
    assert Lesson("01b").says(
        f"V = {vertices:,} and E = {edges:,}",
        f"hold {2 * edges:,} entries, where a matrix would need {vertices**2:,}",
        f"*warm* is number {len(search(FOURS, 'cold', 'warm', mark='joining').removed)}",
        f"*dog* has {THREES.degree['dog']}, and *cat* has {THREES.degree['cat']}",
        "*Ivy* needs {} rings, and *cat* needs {}".format(
            *(len(list(nx.bfs_layers(THREES, word))) - 1 for word in ("ivy", "cat"))
        ),
    )


def test_the_queue():
    lesson = Lesson("02")
    trace = lesson.shows("step_through(trace")
    assert order(trace) == search(NOTES, "cat", "cab").order == ["cat", "bat", "cab"]
    at_eat = [path for path in trace.steps[2].frontier if path[0] == "eat"]
    assert at_eat == [["eat", "cat"], ["eat", "bat", "cat"]]
    assert lesson.says(
        f"{len(search(NOTES, 'cat', 'vat').removed)}: the start, then all {NOTES.degree['cat']}",
        f"{len(search(NOTES, 'cat', 'bad').removed)}: those same",
    )
    assert Lesson("02", ('"dot", "dog"]', '"dog"]')).shows("predict=True").outcome == "exhausted"


def test_the_stack():
    lesson = Lesson("03")
    assert search(NOTES, "cat", "bad", stack=True).order == ["cat", "bat", "bad"]
    assert lesson.says(f"ahead of the {NOTES.degree['cat'] - 1} other paths")
    for goal in ["bag", "cab"]:
        run, fewest = (
            search(NOTES, "cat", goal, stack=True),
            nx.shortest_path_length(NOTES, "cat", goal),
        )
        assert lesson.says(f"{arrows(run.ladder)}: {run.steps} steps where {fewest} would do")
    forwards = search(graph_of(lesson.few), "cat", "dog", stack=True).order
    assert lesson.says(f"\n{', '.join(forwards)}.", f"removed {len(forwards)} paths to reach *dog*")
    backwards = Lesson("03", ("reverse=False", "reverse=True")).shows("def in_my_order")
    assert backwards == "4 paths removed, reaching ['cat', 'cot', 'dot', 'dog']\n"
    assert lesson.says("Four: cat, cot, dot, dog.")


def test_depth_first_is_lost_on_the_way_to_eat():
    lesson = Lesson("06")
    with pytest.raises(SearchTooLong, match=r"extending \d{3},\d{3} paths.*depth_first_visited"):
        depth_first("cat", "eat", lesson.notes.neighbors)
    lost = search(NOTES, "cat", "eat", stack=True, most=len(lesson.shows("budget=").steps))
    assert all(path[:3] == ["cat", "bat", "bad"] for path in lost.removed[2:])
    assert lesson.says(f"only {len(NOTES)} words", f"more than {lost.most_waiting} paths waiting")


def test_a_dozen_words():
    lesson = Lesson("04")
    graph = graph_of(lesson.dozen)
    wide, deep = search(graph, "cat", "dot"), search(graph, "cat", "dot", stack=True)
    assert lesson.says(
        f"Breadth first returns {arrows(wide.ladder)}: {wide.steps} steps",
        f"Depth first returns {arrows(deep.ladder)}: {deep.steps} steps",
    )
    assert (wide.order[:3], deep.order[:3]) == (["cat", "bat", "cot"], ["cat", "bat", "bad"])
    assert len(search(graph, "cat", "dig", stack=True).removed) < len(
        search(graph, "cat", "dig").removed
    )


def test_cold_to_warm():
    lesson = Lesson("04")
    wide, deep = search(FOURS, "cold", "warm"), search(FOURS, "cold", "warm", stack=True)
    for name, run in {"breadth first": wide, "depth first": deep}.items():
        assert lesson.says(
            f"| {name} | {run.steps} | {len(run.removed):,} | {run.most_waiting:,} |"
        )
    levels = Counter(len(path) - 1 for path in wide.removed)
    assert lesson.says(f"*cold* has {levels[1]} neighbours", f"about {levels[3] / levels[2]:.0f}.")

    marked = search(FOURS, "cold", "warm", mark="joining")
    assert marked.ladder == wide.ladder
    assert Lesson("05").says(
        f"has {wide.most_waiting:,} paths waiting",
        f"the most is {marked.most_waiting}.",
        f"removes {len(marked.removed)} paths in place of {len(wide.removed):,}",
        f"{levels[3]} paths for {len(list(nx.bfs_layers(FOURS, 'cold'))[3])} new words",
        f"removes {len(nx.node_connected_component(FOURS, 'cold')):,} paths: one for",
    )
    assert Lesson("09c").says(f"visited set removes {len(marked.removed)} words")


def test_fool_to_sage():
    lesson = Lesson("04")
    extended = []

    def neighbors(word):
        extended.append(word)
        return sorted(FOURS[word])

    steps = nx.shortest_path_length(FOURS, "fool", "sage")
    assert len(lesson.breadth_first("fool", "sage", neighbors)) - 1 == steps  # Within the budget.
    assert lesson.says(f"ladder has {steps} steps", f"About {round(len(extended), -4):,} in all")
    assert len(FOURS) < 2000


def test_repeats():
    lesson = Lesson("05")
    waiting = lesson.shows("step=2").steps[3].frontier
    assert [path[1] for path in waiting if path[0] == "mat"] == ["cat", "bat", "hat"]
    early, true = lesson.shows("def marks_early")
    assert order(early)[:3] == order(true)[:3] == ["cat", "bat", "bot"]
    assert early.result == ["cog", "cot", "cat"]
    assert true.result[::-1] == list(
        nx.dfs_preorder_nodes(graph_of(lesson.five), "cat", sort_neighbors=sorted)
    )
    for stack in (False, True):
        assert search(FOURS, "cold", "bald", stack=stack).ladder == ["cold", "bold", "bald"]


def test_the_parent_map_search_is_ours():
    lesson = Lesson("05b")
    ours, theirs = lesson.shows("def bfs")
    assert first_difference(ours, theirs, ("ours", "theirs")) is None and len(theirs.steps) == 8
    for goal in ["cold", "warm", "sage", "ugly"]:
        path = lesson.bfs("cold", goal, lesson.common.neighbors)
        assert (path and path[::-1]) == search(FOURS, "cold", goal, mark="joining").ladder
    steps = nx.shortest_path_length(FOURS, "cold")
    on_paths = sum(steps.values()) + len(steps)
    assert lesson.says(
        f"all the {len(steps):,} words",
        f"About {round(on_paths, -4):,}, since",
        f"a path here has about {on_paths / len(steps):.0f} words",
    )


def test_the_changes_to_the_parent_map_search():
    noted, early = "parent[neighbor] = state\n", "if neighbor == goal: return path_to(goal, parent)"
    lesson = Lesson("05b", (noted, f"{noted}{' ' * 16}{early}\n"))
    whole, extended = search(graph_of(lesson.few), "cat", "dog", mark="joining"), []
    path = lesson.bfs(
        "cat", "dog", lambda word: extended.append(word) or lesson.few.neighbors(word)
    )
    assert path[::-1] == whole.ladder
    assert lesson.says(early, f"after {len(extended)} removals in place of {len(whole.removed)}")

    lesson = Lesson("05b", ("parent = {start: None}", "parent = {}"))
    lesson.path_to = lambda _, parent: parent
    parent = lesson.bfs("cat", "dog", lesson.few.neighbors)
    assert (parent["cat"], parent["bat"]) == ("bat", "cat")
