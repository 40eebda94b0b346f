"""What the stepper says about unusual or faulty model-written searches must be true of them."""

import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import Queue

import pytest

import ladder_teach as lt
from ladder_teach.support.guard import Guard
from ladder_teach.trace.difference import first_difference
from ladder_teach.trace.recorder import watch
from ladder_teach.trace.text import lines

WORDS = lt.load_words(["cat", "bat", "bot", "cot", "cog", "dog"])


def run(search):
    return lt.record(search, "cat", "dog", WORDS.neighbors)


def story(search):
    return "\n".join(lines(run(search), 30))


def longer(path, neighbors):
    return [[word] + path for word in neighbors(path[0]) if word not in path]


def test_level_by_level_is_not_blamed():
    def by_level(start, goal, neighbors):
        level = [[start]]
        while True:
            following = []
            for path in level:
                if path[0] == goal:
                    return path
                following += longer(path, neighbors)
            level = following

    assert first_difference(run(by_level), run(lt.breadth_first), ("a", "b")) is None


def test_the_path_before_a_word_is_not_taken_for_its_path():
    def before(start, goal, neighbors):
        queue = [(start, [])]
        while queue[0][0] != goal:
            word, path = queue.pop(0)
            queue += [(new, [word] + path) for new in neighbors(word) if new not in path]

    ours = [step.path[0] for step in run(lt.breadth_first).steps]
    assert [step.path[0] for step in run(before).steps] == ours


def test_a_sorted_list_is_no_stack():
    def sorts(start, goal, neighbors):
        paths = [[start]]
        while paths[0][0] != goal:
            paths = longer(paths.pop(0), neighbors) + paths
            paths.sort(key=len)

    assert run(sorts).run.holder.name == "frontier"


def test_a_goal_test_that_never_fires_is_pointed_out():
    def misses(start, goal, neighbors):
        queue = [[start]]
        while queue:
            path = queue.pop(0)
            if path == goal:
                break
            queue += longer(path, neighbors)

    assert '"dog", is the goal, but this test lets the search go on' in story(misses)


def test_a_loop_that_never_comes_round_still_has_a_frontier():
    def gives_up(start, goal, neighbors):
        queue = [[start]]
        while queue:
            queue += longer(queue.pop(0), neighbors)
            return

    assert story(gives_up).endswith("Returns None, with 2 paths still waiting.")


def test_a_broken_result_is_not_called_a_ladder():
    def leaps(start, goal, neighbors):
        neighbors(start)
        return [goal, start]

    assert story(leaps).endswith('Returns ["dog", "cat"].')


def test_a_number_in_sight_is_no_limit():
    def search(start, goal, neighbors, indent=4):
        def walk(path):
            print(" " * indent * len(path))
            if path[0] == goal:
                return path
            return next(filter(None, map(walk, longer(path, neighbors))), None)

        return walk([start])

    assert "limit" not in story(search) and "of 5 steps" in story(search)


def test_a_test_for_any_goal_is_a_test():
    def search(start, is_goal, neighbors):
        queue = [[start]]
        while queue:
            path = queue.pop(0)
            if is_goal(path[0]):
                break
            queue += longer(path, neighbors)
        return path

    trace = lt.record(search, "cat", lambda word: word.endswith("og"), WORDS.neighbors)
    text = "\n".join(lines(trace, 30))
    assert '"cog", is the goal' in text and "0 neighbours" not in text


def test_a_test_of_lengths_is_not_the_test_for_the_goal():
    def search(start, goal, neighbors):
        queue = [[start]]
        while queue:
            path = queue.pop(0)
            if len(path[0]) != len(goal):
                continue
            queue += longer(path, neighbors)

    assert "the goal" not in story(search)


def test_a_path_at_the_limit_is_cut_off():
    def search(start, goal, neighbors):
        stack = [[start]]
        while stack:
            path = stack.pop()
            if path[0] == goal:
                break
            if len(path) <= 1:
                stack += longer(path, neighbors)

    text = story(search)
    assert text.count("Cut off") == 2 and "dead end" not in text and "up to 1 step away" in text


def test_the_wrong_end_is_not_said_to_be_the_goal():
    def search(path, goal, neighbors):
        if path[-1] == goal:
            return
        for other in longer(path, neighbors):
            search(other, goal, neighbors)

    text = "\n".join(lines(lt.record(search, ["cat"], "bat", WORDS.neighbors, start="cat"), 30))
    assert 'lets the search go on: it asks whether "cat" equals "bat"' in text
    assert "is the goal." not in text


def test_a_distance_of_0_is_found():
    def search(start, goal, neighbors):
        queue = [(start, 0)]
        while queue:
            word, steps = queue.pop(0)
            if word == goal:
                break
            queue += [(other, steps + 1) for other in neighbors(word)]
        return steps

    trace = lt.record(search, "cat", "cat", WORDS.neighbors)
    assert trace.outcome == "found" and "no ladder" not in "".join(lines(trace, 3))


def with_parents(start, goal, neighbors, stops=True):
    queue, parent = [start], {start: None}
    while queue:
        word = queue.pop(0)
        if stops and word == goal:
            break
        for other in neighbors(word):
            if other not in parent:
                parent[other] = word
                queue.append(other)
    return list(parent)


def test_an_order_of_visits_is_no_ladder():
    assert story(with_parents).endswith('Returns ["cat", "bat", "cot", "bot", "cog", "dog"].')


def test_parent_maps_are_compared_truly():
    ours = lt.record(lt.breadth_first_visited, "cat", "bat", WORDS.neighbors)
    right = lt.record(with_parents, "cat", "bat", WORDS.neighbors)
    assert (right.most_waiting, len(right.steps)) == (ours.most_waiting, 2)
    past = lt.record(with_parents, "cat", "bat", WORDS.neighbors, False)
    difference = first_difference(past, ours, ("yours", "ours"))
    assert difference.step == 2 and "while yours goes on" in difference.text


def test_two_frontiers_are_not_shown_as_one():
    def from_both_ends(start, goal, neighbors):
        ahead, behind = {start}, {goal}
        while not ahead & behind:
            ahead, behind = behind, {other for word in ahead for other in neighbors(word)}
        return True

    trace = run(from_both_ends)
    assert "not followed" in repr(trace) and "could not follow" in trace.notice
    assert "not follow" in first_difference(trace, run(lt.breadth_first), ("a", "b")).text


def test_the_ends_can_be_named_without_hiding_parameters():
    unnamed = lt.record(lambda: with_parents("cat", "cog", WORDS.neighbors, False))
    assert unnamed.outcome == "ended" and "goal=" in unnamed.notice
    named = lt.record(lambda: with_parents("cat", "cog", WORDS.neighbors, False), goal="cog")
    assert "cat → cog: found" in repr(named) and not named.notice
    passed = lt.record(with_parents, start="cat", goal="bat", neighbors=WORDS.neighbors)
    assert passed.result == ["cat", "bat", "cot"]


@pytest.mark.parametrize("kind", [frozenset, set, list, dict.fromkeys])
def test_states_of_any_type(kind):
    def more(state):
        return [kind(sorted({*state, item})) for item in "abc" if item not in state]

    trace = lt.record(lt.breadth_first, kind(""), kind("ab"), more)
    taken = ["".join(sorted(step.path[0])) for step in trace.steps]
    assert (taken, trace.outcome) == (["", "a", "b", "c", "ab"], "found")


@pytest.mark.parametrize("search", [lt.depth_first, lt.depth_limited, with_parents])
@pytest.mark.parametrize(("start", "grow"), [("ab", lambda s: [s + s]), (3, lambda n: [n * n])])
def test_states_that_double_are_stopped(search, start, grow):
    limit = [99] if search is lt.depth_limited else []
    trace = lt.record(search, start, start * 0, grow, *limit)
    assert trace.outcome == "stopped" and "doubling" in trace.problem
    assert len("".join(lines(trace, 50))) < 1_000_000 and lt.step_through(trace).to_html()


def test_threads_leave_output_alone_and_are_stopped():
    def waits(start):
        print(start)
        Queue().get()

    before = sys.stdout
    with ThreadPoolExecutor(2) as pool:
        traces = list(pool.map(partial(lt.record, waits), "ab"))
    assert sys.stdout is before
    assert all("waited on an empty Queue" in trace.problem for trace in traces)


def test_the_judge_is_told_each_step():
    trace, ending = watch(with_parents, ["cat", "cot", WORDS.neighbors], Guard(), "cat", "cot")
    assert trace.run.facts(1) == ("bat", ["bat", "cat"], True, ["bot"]) and not ending.stopped
    assert watch(with_parents, ["cat", "x", WORDS.neighbors], Guard(lines=20), "cat", "x")[
        1
    ].stopped


def test_a_run_with_no_goal_is_told_without_one():
    trace, _ = watch(with_parents, ["cat", "cot", WORDS.neighbors, False], Guard(), "cat", None)
    assert len(trace.steps) == 6 and "goal" not in "".join(lines(trace, 9)) + trace.notice


def test_annotations_are_not_evaluated(tmp_path):
    quote = "" if sys.version_info >= (3, 14) else '"'
    source = f"""
asked = []
def search(start: {quote}asked.append(1){quote}) -> {quote}Undefined{quote}:
    stack = [start]
    while stack:
        stack += {{"a": "bc"}}.get(stack.pop(), "")
"""
    (tmp_path / "annotated.py").write_text(source)
    names = runpy.run_path(str(tmp_path / "annotated.py"))
    trace = lt.record(names["search"], "a")
    assert len(trace.steps) == 3 and lt.step_through(trace).to_html() and not names["asked"]
