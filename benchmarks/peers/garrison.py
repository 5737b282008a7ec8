"""A defender written by hand for the game `capital`, to measure the computer against.

It keeps its strongest unit in the capital and the others round it, and strikes back at 3 to 1.
"""

from __future__ import annotations

from hexlex.core.values import Piece, Place, Value
from hexlex.game.chance import legal_acts
from hexlex.game.prompts import Prompt
from hexlex.runtime.requests import PASS, Act, Choose, ChooseSome

_ODDS_TO_ATTACK = 3


class Garrison:
    def answer(self, prompt: Prompt) -> Value:
        self._game, request = prompt.game, prompt.request
        if isinstance(request, ChooseSome):
            return request.options
        if isinstance(request, Choose):
            is_a_retreat = isinstance(request.options[0], Place)
            return min(request.options, key=self._remoteness if is_a_retreat else self._strength)
        acts = sorted(legal_acts(prompt.game.machine), key=self._merit)
        return acts[-1] if acts and self._merit(acts[-1]) > 0 else PASS

    def _strength(self, unit: Piece) -> int:
        return int(self._game.evaluate(f"strength({unit})"))

    def _remoteness(self, place: Place) -> float:
        """The western side of each ring is filled first."""
        away = self._game.evaluate(f"distance(@{place}, @1606)")
        return float(away + int(place.name[:2]) / 100)

    def _merit(self, act: Act) -> float:
        unit, aim = act.arguments
        if isinstance(aim, Place):
            gain = self._remoteness(self._game.evaluate(f"{unit}.at")) - self._remoteness(aim)
            return gain and gain + (aim.name == "1606") * self._strength(unit)
        near = f"sum(strength(u) for u in Unit at neighbours({aim}.at) if u.side == defender)"
        is_urgent = self._game.evaluate(f"{aim}.at == @1606")
        return float(
            is_urgent or self._game.evaluate(near) >= _ODDS_TO_ATTACK * self._strength(aim)
        )
