import json
import os
import re
import subprocess
import sys
from itertools import combinations, pairwise, product
from random import Random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladder_teach import BadInput, find_example, hamming, load_words, solve
from ladder_teach.cli import main
from ladder_teach.puzzles import check_ladder, make_puzzles
from ladder_teach.puzzles.suitable import for_a_class, unsuitable

TINY = ["".join(letters) for letters in product("abc", repeat=4)]


@pytest.mark.parametrize(("steps", "length"), [(1, 4), (3, 3), (5, None), (7, 5)])
def test_default_keys_are_everyday_shortest_and_varied(steps, length):
    puzzles = make_puzzles(steps, 6, length=length, seed=1)
    used = [word for puzzle in puzzles for word in puzzle.ladder]
    assert len(used) == 6 * (steps + 1)
    assert len(set(used)) >= len(used) - 2
    assert {len(word) for word in used} == {length or 4}
    for puzzle in puzzles:
        assert check_ladder(puzzle.ladder, "everyday", start=puzzle.start, goal=puzzle.goal)
        assert check_ladder(puzzle.ladder, "common", shortest=True, steps=steps)


@pytest.mark.parametrize(
    ("options", "length"),
    [({}, 4), ({"words": "everyday"}, 3), ({"words": "common"}, 3), ({"clues": True}, 3)],
)
def test_keys_avoid_words_unfit_for_a_class(options, length):
    puzzles = make_puzzles(3, 100, length=length, seed=1, **options)
    assert unsuitable().isdisjoint(word for puzzle in puzzles for word in puzzle.ladder)


def test_examples_avoid_them_too():
    examples = [find_example(1, size=6, seed=seed) for seed in range(60)]
    assert unsuitable().isdisjoint(word for example in examples for word in example.words)


def test_they_stay_in_the_lists_and_in_a_teachers_own():
    named = ["heroin", "suicide", "lust", "idiot", "virgin", "hes", "hided", "wive", "sod"]
    everyday = load_words("everyday")
    assert all(word in everyday and word not in for_a_class(everyday) for word in named)
    assert "sod" in make_puzzles(1, 1, words=["sod", "sad"])[0].ladder


@given(
    st.sets(st.sampled_from(TINY), min_size=12, max_size=20), st.integers(1, 7), st.integers(0, 4)
)
def test_makes_exactly_the_puzzles_that_networkx_finds(words, steps, unclued):
    graph = nx.Graph(pair for pair in combinations(words, 2) if hamming(*pair) == 1)
    meanings = dict.fromkeys(sorted(words)[unclued:], "a meaning")
    possible = {}
    for start in graph:
        clued = nx.shortest_path_length(graph.subgraph({start, *meanings}), start)
        for goal, away in nx.shortest_path_length(graph, start).items():
            if away and clued.get(goal) == away:
                possible.setdefault(away, set()).add(frozenset((start, goal)))
    options = {"words": words, "clues": meanings if unclued else False, "seed": 1}
    pairs = possible.get(steps, set())
    if pairs:
        puzzles = make_puzzles(steps, len(pairs), **options)
        assert {frozenset((puzzle.start, puzzle.goal)) for puzzle in puzzles} == pairs
        assert all(graph.has_edge(*step) for p in puzzles for step in pairwise(p.ladder))
        said = f"Only {len(pairs)} puzzle"
    else:
        said = f"possible: {max(possible)} with 4 letters" if possible else "add more words"
    with pytest.raises(BadInput, match=said):
        make_puzzles(steps, len(pairs) + 1, **options)


def test_the_length_follows_the_list():
    assert {len(puzzle.start) for puzzle in make_puzzles(2, words="notes")} == {3}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"steps": 0}, "steps must be"),
        ({"steps": "5"}, "steps must be"),
        ({"count": 0}, "count must be"),
        ({"length": -4}, "length must be"),
        ({"count": 201}, "at once is 200"),
        ({"length": 9, "words": "notes"}, "Lengths that have puzzles: 3"),
        ({"steps": 10**9, "words": "notes"}, "most steps possible"),
    ],
)
def test_refuses_and_says_what_is_possible(options, said):
    with pytest.raises(BadInput, match=said):
        make_puzzles(**options)


def test_a_seed_gives_the_same_json_in_every_process():
    command = [sys.executable, "-m", "ladder_teach", "puzzle", "--seed", "1", "--json"]
    one, other = (
        json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": salt}))
        for salt in "12"
    )
    assert one == other
    assert [list(puzzle) for puzzle in one] == [["start", "goal", "steps", "ladder"]] * 6
    assert [puzzle["ladder"] for puzzle in one] != [p.ladder for p in make_puzzles(seed=2)]


def test_the_printed_seed_repeats_the_puzzles(capsys):
    command = ["puzzle", "--words", "notes", "--steps", "2"]
    assert main(command) == 0
    puzzles, seed = re.fullmatch(r"(?s)(.*)To get .* (\d+)\.\n", capsys.readouterr().out).groups()
    assert main([*command, "--seed", seed]) == 0
    assert capsys.readouterr().out == puzzles


def test_a_teachers_words_need_not_be_in_any_list():
    meanings = {"zorb": "a ball to roll in", "zarb": "a drum"}
    (puzzle,) = make_puzzles(1, 1, clues=meanings)
    assert set(puzzle.ladder) == set(meanings)
    assert "zorb" not in load_words("common")


def test_a_dense_list_is_mostly_left_unvisited(monkeypatch):
    """Few of its words are five steps apart, and showing that of each must not take whole rings."""
    strings = list(map("".join, product("abcdefghijklmn", repeat=4)))
    words, asked = load_words(Random(1).sample(strings, 25_000)), set()
    neighbors = words.neighbors
    monkeypatch.setattr(words, "neighbors", lambda word: asked.add(word) or neighbors(word))
    puzzles = make_puzzles(words=words, seed=1)
    assert len(asked) < 5_000
    assert {solve(puzzle.start, puzzle.goal, words).steps for puzzle in puzzles} == {5}
