"""A request as the page shows it, and an action put together a parameter at a time."""

from __future__ import annotations

from collections.abc import Iterable

from hexlex.checker import types
from hexlex.checker.model import Routine, Section
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Member, Piece, Place, Value, as_text
from hexlex.core.wording import titled
from hexlex.files.yaml_nodes import Sequence
from hexlex.game.answers import read_act
from hexlex.game.game import Game
from hexlex.render.svg.figures import cost_figure
from hexlex.render.text.boards import place_of, summary
from hexlex.render.text.prompts import parameter_question
from hexlex.runtime.linkage import Mode
from hexlex.runtime.plain import as_node, json_value
from hexlex.runtime.requests import PASS, Act, Choose, ChooseSome, Decision, Draw, Offer, Roll
from hexlex.runtime.trace import build_tree
from hexlex.style.overlays import search_costs
from hexlex.web.form import Form, Json
from hexlex.web.preview import preview_of
from hexlex.web.scenes import Stage

_MOST_DESCRIBED = 300


class PagePrompt:
    """Raises if the rules fail as the options are worked out."""

    def __init__(self, game: Game, stage: Stage) -> None:
        assert game.request
        self._game = game
        self._stage = stage
        self._request = request = game.request
        self._player = request.player if isinstance(request, Decision) else None
        self._sight = game.view(self._player)

    def question(self) -> Json:
        request, name = self._request, self._request.site.name
        found = {"player": json_value(self._player), "section": section_json(request.site.section)}
        if isinstance(request, Roll):
            dice = {"count": request.count, "sides": request.sides}
            return found | dice | {"kind": "roll", "prompt": f"Roll {request.dice} for {name}"}
        if isinstance(request, Offer):
            actions = [self._action(each) for each in self._game.machine.menu.actions()]
            is_risky = request.may_pass and preview_of(self._game, PASS) is not None
            passing = {"may_pass": request.may_pass, "pass_is_risky": is_risky}
            return found | passing | {"kind": "offer", "actions": actions}
        assert isinstance(request, Draw | Choose | ChooseSome)
        if isinstance(request, Draw):
            kind, prompt = "draw", f"Draw {name}"
        else:
            kind = "subset" if isinstance(request, ChooseSome) else "choice"
            prompt = request.prompt or f"Choose {name}"
        options = request.options if kind == "subset" else dict.fromkeys(request.options)
        return found | {"kind": kind, "prompt": prompt, "options": self._options(options)}

    def read_act(self, form: Form) -> Act:
        """Raises the refusal, unless some legal action starts so. Adds what is no choice."""
        machine, words = self._game.machine, as_node(*form.plain("act"))
        if not (isinstance(self._request, Offer) and isinstance(words, Sequence) and words.items):
            raise error("bad-answer", "this is no action that is on offer", None, "reload the page")
        act = read_act(words.items, machine)
        if not machine.menu.can_complete(act.action, act.arguments):
            raise machine.why_not(act)
        return machine.menu.filled(act)

    def draft(self, act: Act) -> Json:
        return {"chosen": self._options(act.arguments), "parameter": self._next_parameter(act)}

    def _next_parameter(self, act: Act) -> Json | None:
        if len(act.arguments) == len(act.action.parameters):
            return None
        kind = types.present(act.action.parameters[len(act.arguments)][1])
        is_piece = isinstance(kind, types.Kind) and kind.is_piece
        takes_places = kind is self._sight.world.rulebook.place
        return {
            "prompt": parameter_question(act),
            "takes_places": takes_places,
            "costs": self._costs(act) if takes_places and act.arguments else {},
            "takes_kind": str(kind) if is_piece else None,
            "options": self._options(self._game.machine.menu.options(act.action, act.arguments)),
        }

    def _costs(self, act: Act) -> dict[str, str]:
        """What each place costs to reach, if the next parameter's list comes from one search."""
        position = self._game.position
        definition = position.program.active_rules.definition(act.action)
        assert definition
        known = dict(zip(definition.parameters, act.arguments, strict=False))
        machine = self._game.machine.copy(Mode.TRACED)
        machine.context.forget()
        try:
            places = machine.evaluate(definition.choices[len(act.arguments)], known)
        except HexlexError:  # The trace can outgrow a limit that the list itself keeps within.
            return {}
        costs = search_costs(build_tree(machine.context.events or []), places)
        return {place.name: cost_figure(cost) for place, cost in costs.items()}

    def _action(self, action: Routine) -> Json:
        definition = self._game.position.program.active_rules.definition(action)
        return {
            "name": action.name,
            "section": section_json(definition.section if definition else None),
            **self.draft(self._game.machine.menu.filled(Act(action, ()))),
        }

    def _options(self, values: Iterable[Value]) -> list[Json]:
        return [self._option(each, index < _MOST_DESCRIBED) for index, each in enumerate(values)]

    def _label(self, value: Value) -> str:
        """An area as the map has it."""
        board, name = self._sight.world.board, as_text(value)
        if isinstance(value, Place) and board and not board.is_grid:
            return titled(name)
        return name.replace("_", " ") if isinstance(value, Member) else name

    def _option(self, value: Value, in_full: bool) -> Json:
        found = {"value": json_value(value), "name": as_text(value), "label": self._label(value)}
        if isinstance(value, Place):
            found["place"] = value.name
        elif isinstance(value, Piece):
            found |= {"piece": value.name, "at": json_value(place_of(self._sight, value))}
            found["face"] = self._stage.counter(self._sight, value) if in_full else None
        return found | {"about": summary(self._sight, value) if in_full else ""}


def section_json(section: Section | None) -> Json | None:
    if section is None:
        return None
    return {"citation": section.citation, "title": section.title, "status": section.status}
