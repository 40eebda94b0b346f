"""A game that a student plays in a notebook or on the site. Python judges; the browser draws."""

from typing import Any

from ladder_teach.puzzles.game import Game
from ladder_teach.support.phrases import plural
from ladder_teach.support.types import Ladder
from ladder_teach.views.pictures import drawing as draw


class Player:
    """Shows a game, and passes it each move that the browser sends."""

    kind = "game"

    def __init__(self, game: Game) -> None:
        self._game = game

    @property
    def ladder(self) -> Ladder:
        """The ladder so far."""
        return list(self._game.ladder)

    def __repr__(self) -> str:
        game = self._game
        return f"Get from {game.ladder[0]} to {game.goal} in {plural(game.fewest_steps, 'step')}."

    def hosted(self) -> "Player":
        """Return what a page needs to run it, as `Stepper.hosted` does. Not public."""
        return self

    def state(self) -> dict[str, Any]:
        shown = ("goal", "fewest_steps", "won", "mood", "message", "position")
        return {"game": {"ladder": self.ladder} | {key: getattr(self._game, key) for key in shown}}

    def receive(self, sent: dict[str, str]) -> dict[str, Any]:
        game = self._game
        if sent["move"] == "add":
            game.add(sent["text"])
        else:
            {"hint": game.hint, "undo": game.undo, "restart": game.restart}[sent["move"]]()
        return {**sent, "refused": game.mood == "fault"}

    def _ipython_display_(self) -> None:
        from ladder_teach.views.display import HOW_TO_RUN, display_with_still
        from ladder_teach.views.game.view import GameView

        caption = f"This is a still picture. To play, {HOW_TO_RUN}"
        view = GameView(self)
        display_with_still(view, view.still, repr(self), self._still(), caption=caption)

    def _still(self) -> str:
        """Draw the puzzle as it would be on paper."""
        start, goal = self.ladder[0], self._game.goal
        rungs = [start, *[" " * len(goal)] * (self._game.fewest_steps - 1), goal]
        boxes = [
            draw.box(letter, (draw.WIDTH / 2 + 30 * (at - (len(goal) - 1) / 2), 14 + 30 * rung))
            for rung, word in enumerate(rungs)
            for at, letter in enumerate(word)
        ]
        return draw.picture(repr(self), boxes, 30 * len(rungs) + 10).svg
