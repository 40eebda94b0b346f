"""The game's widget in a notebook."""

import json
from itertools import count

import anywidget
import ipywidgets
import traitlets

from ladder_teach.views.display import still_class
from ladder_teach.views.game.player import Player
from ladder_teach.views.stepper import assets


class GameView(anywidget.AnyWidget):
    """anywidget drops all that Python sends to a view that was slow to start.

    So the game and each reply go through a plain widget, which is never displayed.
    """

    _esm = assets.script("game")
    _css = assets.style("game")
    relay = traitlets.Unicode().tag(sync=True)  # That widget's id.
    still = traitlets.Unicode().tag(sync=True)  # The class of the still picture that it hides.

    def __init__(self, player: Player) -> None:
        self._player, self._moves = player, count()
        self._relay = ipywidgets.Label(json.dumps(player.state()))
        super().__init__(relay=self._relay.model_id, still=still_class(self._relay))
        self.on_msg(self._move)

    def _move(self, _widget: object, sent: dict[str, str], _buffers: object) -> None:
        reply = self._player.receive(sent) | {"number": next(self._moves)}  # So each is a change.
        self._relay.value = json.dumps(self._player.state() | {"reply": reply})
