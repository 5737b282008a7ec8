"""A request as the page shows it, and an action put together a parameter at a time."""

from __future__ import annotations

from collections.abc import Iterable

from hexlex.analysis.seats import Seat
from hexlex.checker import types
from hexlex.checker.model import Routine, Section
from hexlex.core.values import Member, Piece, Place, Route, Value, as_text, route_text
from hexlex.core.wording import titled
from hexlex.game.prompts import Draft, Prompt
from hexlex.naming.names import name_of
from hexlex.render.svg.figures import cost_figure
from hexlex.render.text.boards import place_of, summary
from hexlex.render.text.prompts import parameter_question, phrased_question
from hexlex.render.words.happenings import request_text
from hexlex.runtime.plain import json_value
from hexlex.runtime.requests import PASS, Choose, ChooseSome, Draw, Offer, Roll
from hexlex.style.overlays import search_costs
from hexlex.web.form import Json
from hexlex.web.scenes import Stage

_MOST_DESCRIBED = 300
_MOST_FACES = 100


class PagePrompt:
    """A prompt as the page shows it. Raises if the rules fail as the options are worked out."""

    def __init__(self, seat: Seat, prompt: Prompt, stage: Stage) -> None:
        self._seat = seat
        self._prompt = prompt
        self._stage = stage
        self._request, self._player = prompt.request, prompt.player
        self._view = seat.view()

    def question(self) -> Json:
        request, asked = self._request, request_text(self._request)
        found = {"player": json_value(self._player), "section": section_json(request.site.section)}
        if isinstance(request, Roll):
            dice: Json = {"count": request.count, "sides": request.sides, "marks": request.marks}
            if not request.is_ordinary:  # Each face gets a button.
                dice["faces"] = json_value(tuple(self._prompt.options()[:_MOST_FACES]))
            return found | dice | {"kind": "roll", "prompt": asked}
        if isinstance(request, Offer):
            actions = [self._action(each) for each in self._prompt.options()]
            is_risky = request.may_pass and self._seat.is_risky(PASS)
            passing: Json = {"may_pass": request.may_pass, "pass_is_risky": is_risky}
            passing["pass_ends"] = self._seat.period_ended_by_pass(request)
            passing["once"] = request.site.subject.once
            return found | passing | {"kind": "offer", "actions": actions}
        assert isinstance(request, Draw | Choose | ChooseSome)
        if isinstance(request, Draw):
            kind, prompt = "draw", asked
        else:
            kind = "subset" if isinstance(request, ChooseSome) else "choice"
            prompt = request.prompt or asked
        options = request.options if kind == "subset" else dict.fromkeys(request.options)
        return found | {"kind": kind, "prompt": prompt, "options": self._options(options)}

    def draft(self, draft: Draft) -> Json:
        return {"chosen": self._options(draft.act.arguments), "parameter": self._parameter(draft)}

    def _parameter(self, draft: Draft) -> Json | None:
        if not draft.parameter:
            return None
        kind = types.present(draft.parameter[1])
        is_piece = isinstance(kind, types.Kind) and kind.is_piece
        takes_places = kind is self._view.world.rulebook.place
        is_priced = takes_places and draft.act.arguments
        costs = search_costs(draft.working(), tuple(draft.options)) if is_priced else {}
        return {
            "prompt": parameter_question(draft.act),
            "phrase": phrased_question(draft.act),
            "takes_places": takes_places,
            "costs": {place.name: cost_figure(cost) for place, cost in costs.items()},
            "takes_kind": str(kind) if is_piece else None,
            "options": self._options(draft.options),
        }

    def _action(self, action: Routine) -> Json:
        definition = self._seat.stage_position.program.active_rules.definition(action)
        return {
            "name": action.name,
            "section": section_json(definition.section if definition else None),
            **self.draft(self._prompt.draft(action).filled()),
        }

    def _options(self, values: Iterable[Value]) -> list[Json]:
        return [self._option(each, index < _MOST_DESCRIBED) for index, each in enumerate(values)]

    def _label(self, value: Value) -> str:
        """An area as the map has it."""
        board, name = self._view.world.board, as_text(value)
        if isinstance(value, Place) and board and value.index in board.areas:
            return titled(name)
        return name_of(value) if isinstance(value, Member) else name

    def _option(self, value: Value, in_full: bool) -> Json:
        found = {"value": json_value(value), "name": as_text(value), "label": self._label(value)}
        if isinstance(value, Place):
            found["place"] = value.name
        elif isinstance(value, Route):
            way, cost = value
            found |= {
                "label": route_text(value),
                "way": json_value(way),
                "rank": float(min(cost, 1e300)),
            }
            return found | {"about": f"costs {cost_figure(as_text(cost))}"}
        elif isinstance(value, Piece):
            found |= {"piece": value.name, "at": json_value(place_of(self._view, value))}
            found["face"] = self._stage.counter(self._view, value) if in_full else None
        return found | {"about": summary(self._view, value) if in_full else ""}


def section_json(section: Section | None) -> Json | None:
    if section is None:
        return None
    return {"citation": section.citation, "title": section.title, "status": section.status}
