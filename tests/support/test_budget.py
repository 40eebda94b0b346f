import sys

import pytest

import ladder_teach as lt
from ladder_teach.recursive import put_in_front
from ladder_teach.trace.catalogue import SEARCHES, arguments_for
from ladder_teach.wrapping import Declaration, wrap

NOTES = lt.load_words("notes")


def onwards(number):
    return [number + 1]


@pytest.mark.parametrize("search", SEARCHES, ids=lambda search: search.flag)
def test_every_search_stops_and_explains(search):
    arguments = arguments_for(search.function, "fool", "sage", lt.load_words(), 5)
    with pytest.raises(lt.SearchTooLong, match=r"after extending \d+ path.*Try.*budget=5_000\."):
        search.function(**arguments, budget=500)


def test_more_budget_finishes_cat_to_eat():
    """Lesson 6's test shows that the default stops it."""
    asked = []
    path = lt.depth_first("cat", "eat", lambda w: asked.append(w) or NOTES.neighbors(w), budget=4e8)
    assert (path[0], len(asked) + 1) == ("eat", 248_466)


def test_a_mistyped_goal_is_named_and_no_budget_is_suggested():
    problem = lt.record(lt.depth_first, "cat", "BAG", NOTES.neighbors, budget=5000).problem
    assert '"BAG" is not in the word list' in problem and "budget" not in problem


def test_advice_fits_the_problem():
    def problem(search, neighbors):
        with pytest.raises(lt.SearchTooLong) as stopped:
            search(1, 0, neighbors, budget=50_000)
        return str(stopped.value)

    wide = problem(lt.breadth_first, lambda number: [number + 1, 2 * number])
    assert "word" not in wide and "every state" in wide and "budget=500_000" in wide
    endless = problem(lt.depth_first, onwards)
    assert "for ever" in endless and "budget" not in endless


def test_long_paths_cost_more_than_short_ones():
    star = {0: list(range(1, 1001))}
    assert lt.depth_first(0, 1000, star, budget=500_000) == [1000, 0]
    with pytest.raises(lt.SearchTooLong):
        lt.depth_first(0, 1000, onwards, budget=500_000)


def test_scanning_a_dictionary_and_copying_ladders_are_both_work():
    with pytest.raises(lt.SearchTooLong):
        lt.all_ladders("ugly", "zzzz", lt.load_words(), budget=10_000)
    with pytest.raises(lt.SearchTooLong):
        wrap(lambda: put_in_front("cat", [["cot"] * 100] * 10), Declaration("", "calls"))(
            budget=1000
        )


def test_deep_recursion_works_then_is_explained():
    depth = sys.getrecursionlimit()
    assert len(lt.depth_limited(0, 3000, onwards, 3000)) == 3001
    with pytest.raises(lt.SearchTooLong, match="more than Python can hold"):
        lt.all_ladders("a", "b", EndlesslyNested())
    assert sys.getrecursionlimit() == depth


class EndlesslyNested:
    def __iter__(self):
        return self.deeper()

    def deeper(self):
        return self.deeper()


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: lt.breadth_first("cat", "cab", set(NOTES)), "words.neighbors"),
        (lambda: lt.breadth_first("cat", "cab", NOTES.neighbors("cat")), "no brackets"),
        (lambda: lt.breadth_first("cat", "cab", lambda word: None), "return a list"),
        (lambda: lt.depth_first_visited("cat", "cab", lambda word: None), "return a list"),
        (lambda: lt.breadth_first("cat", "cab", NOTES.neighbors, budget=0), "above 0"),
        (lambda: lt.depth_limited("cat", "cab", NOTES.neighbors, -1), "counts steps"),
        (lambda: lt.all_ladders("cat", "cab", NOTES.neighbors), "words themselves"),
        (lambda: lt.breadth_first("a", "b", {"a": "b"}), "must be a list"),
        (lambda: lt.breadth_first((0, 0), [0, 4], lt.Jugs(3, 5).neighbors), "round brackets"),
        (lambda: lt.all_ladders("cat", "cab", "notes"), "load_words"),
        (lambda: lt.shortest_ladders("cat", "cabs", NOTES), "same length"),
        (lambda: lt.record(lt.breadth_first("cat", "cab", NOTES.neighbors)), "function itself"),
        (lambda: lt.record(lt.breadth_first, "cat", "cab", set(NOTES)), "words.neighbors"),
        (lambda: lt.step_through(["cab", "cat"]), "Record the search"),
    ],
)
def test_slips_get_advice(call, advice):
    with pytest.raises(lt.BadInput, match=advice):
        call()


def test_a_dict_may_leave_out_states_with_no_neighbours():
    links = {"a": ["b", "c"]}
    assert lt.depth_first("a", "c", links) == lt.depth_first("a", "c", links.get) == ["c", "a"]
