import re
from xml.etree import ElementTree

import pytest

from ladder_teach import BadInput, play
from ladder_teach.puzzles import check_ladder
from ladder_teach.puzzles.game import Game


def test_a_bad_word_is_named_and_not_added():
    game = Game("cold", "warm")
    for typed, said in [
        ("card", "2 letters"),
        ("cold", "already"),
        ("", "Type"),
        ("xold", "not in"),
    ]:
        game.add(typed)
        assert (game.ladder, game.mood) == (["cold"], "fault")
        assert said in game.message


def test_any_ladder_wins_and_a_long_one_is_challenged():
    game = Game("cold", "warm")
    game.add("COLD, bold, bald, bard, ward, warm, worm")
    game.add("!")
    assert game.message == "Solved in 5 steps, with no hints. Can you do it in 4?"
    for _ in range(9):
        game.undo()
    assert game.ladder == ["cold"]


@pytest.mark.parametrize(
    ("start", "goal", "any_ends"),
    [("cold", "warm", False), ("fool", "sage", False), ("xat", "dxg", True)],
)
def test_hints_lead_along_a_shortest_ladder(start, goal, any_ends):
    game = Game(start, goal, any_ends=any_ends)
    for _ in range(game.fewest_steps):
        game.hint()
        assert game.message.endswith(f"Change letter {game.position}.")
        game.hint()
        game.hint()
        game.add(re.search(r'Try "(\w+)"', game.message)[1])
    assert check_ladder(game.ladder, start=start, goal=goal, shortest=True, any_ends=any_ends)


def test_a_hint_never_leads_back_through_a_used_word():
    game = Game("cat", "dot", ["cat", "cot", "dot", "cab"])
    game.add("cab")
    game.hint()
    assert "dead end" in game.message


@pytest.mark.parametrize(("goal", "said"), [("cat", "already the goal"), ("emu", "island")])
def test_refuses_a_game_that_cannot_be_played(goal, said):
    with pytest.raises(BadInput, match=said):
        Game("cat", goal, ["cat", "cot", "emu"])


def test_the_still_picture_is_the_empty_puzzle():
    picture = ElementTree.fromstring(play("cat", "dog")._still())
    assert "".join(box[1].text for box in picture.findall("{*}g/{*}g")) == "cat      dog"
