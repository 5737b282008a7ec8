"""Which places matter, found by putting a piece there and letting a turn go by."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from random import Random
from statistics import median_low

from hexlex.checker.model import Routine
from hexlex.checker.types import Field, Kind, present
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Place, Route, Value, winners
from hexlex.game.snapshots import field_value
from hexlex.opponent.reading.forces import Forces
from hexlex.opponent.reading.marches import March
from hexlex.opponent.reading.victory import Margin
from hexlex.opponent.trial import Trial
from hexlex.runtime.requests import Act, Offer
from hexlex.runtime.state import OCCUPANTS

_ANSWERS_TO_THE_FIRST_MOVE, _ANSWERS_A_TURN = 500, 60
_WON = 2  # The verdict of a game that is over. Until then it is at most 1.
_SMALL_MAP, _MOST_SORTS = 40, 120


def holder_key(field: Field, place: Place) -> Value:
    return (place,) if field.keys else place


def holder_fields(place: Kind, fields: list[Field], players: object) -> list[Field]:
    """The state that gives each place a player."""
    return [
        each
        for each in fields
        if each.changing and present(each.type) is players
        if each.owner is place or [type_ for _, type_ in each.keys] == [place]
    ]


class Survey:
    """Experiments on the first position of a game in which pieces move."""

    def __init__(
        self,
        start: Trial,
        marches: Mapping[Routine, March],
        forces: Forces,
        margin: Margin,
        holders: list[Field],
    ) -> None:
        self._forces, self._margin, self._holders = forces, margin, holders
        self._marches = [each for each in marches.values() if each.search] or [*marches.values()]
        self._machine = self._at_the_first_move(start)

    def _at_the_first_move(self, start: Trial) -> Trial:
        machine, random = start.copy(), Random(0)
        with suppress(HexlexError):
            for _ in range(_ANSWERS_TO_THE_FIRST_MOVE):
                offer = machine.request
                is_in_play = isinstance(offer, Offer) and (
                    offer.may_pass or offer.site.subject.once
                )
                if is_in_play and self._offered(machine) and any(machine.menu.actions()):
                    return machine
                if not machine.request:
                    break
                machine.idle(random)
        return start

    def front(self, player: Value) -> tuple[Place, ...]:
        """Where the others stand once everyone has set up."""
        forces, machine = self._forces, self._machine
        theirs = (it for it in forces.pieces if forces.owner(it, machine) not in (player, None))
        return tuple(sorted({*filter(None, (forces.place(it, machine.state) for it in theirs))}))

    def _offered(self, machine: Trial) -> list[March]:
        acts = machine.request.acts if isinstance(machine.request, Offer) else ()
        return [each for each in self._marches if any(each.action is act.action for act in acts)]

    def stakes(self, player: Value) -> dict[Place, tuple[float, float]]:
        """By how much the player's margin is better if they hold a place, than if an enemy does."""
        forces, state = self._forces, self._machine.state
        owners = {each: forces.owner(each, self._machine) for each in forces.pieces}
        ranked = sorted(
            owners, key=lambda it: (not forces.place(it, state), -forces.power(it, state))
        )
        ours = next((each for each in ranked if owners[each] is player), None)
        theirs = next((each for each in ranked if owners[each] not in (player, None)), None)
        found: dict[Place, tuple[float, float]] = {}
        for alike in self._sorts() if ours or theirs else ():
            won, lost = (self._held(alike[0], each, player) for each in (ours, theirs))
            if won and lost:
                found |= dict.fromkeys(alike, (won[0] - lost[0], won[1] - lost[1]))
        # Whatever comes of merely leaving where the piece stood is the same for most places.
        usual = median_low(found.values()) if found else (0, 0)
        stakes = {place: (a - usual[0], b - usual[1]) for place, (a, b) in found.items()}
        return {place: each for place, each in stakes.items() if each > (1e-9, 0) or each[1] > 0}

    def strongholds(self, player: Value, known: Collection[Place]) -> list[Place]:
        """The places, besides those `known`, where a player's whole army would win outright."""
        forces, machine = self._forces, self._machine
        ours = (each for each in forces.pieces if forces.owner(each, machine) is player)
        army = [each for each in ours if forces.place(each, machine.state)]
        sorts = [each for each in self._sorts() if each[0] not in known] if army[1:] else []
        margins = [self._held(each[0], army[0], player, army[1:]) for each in sorts]
        won = [
            it for it, margin in zip(sorts, margins, strict=True) if margin and margin[1] == _WON
        ]
        return [place for each in won for place in each] if len(won) < len(sorts) / 2 else []

    def _sorts(self) -> list[list[Place]]:
        """The places, grouped so that the rules have nothing to tell a group's members apart by."""
        world, state = self._machine.context.world, self._machine.state
        rulebook = world.rulebook
        if not world.board or len(world.places) <= _SMALL_MAP:
            return [[each] for each in world.places]
        tables = (each.table for it in rulebook.routines.values() for each in it.definitions)
        mentions = " ".join(
            [span.text for each in rulebook.sections for span in each.code]
            + [each.csv.text for each in tables if each and each.csv]
            + [str(state.columns[each.number]) for each in rulebook.variables.values()]
        )
        regions = [set(each) for each in world.board.regions.values()]
        sorts: dict[Hashable, list[Place]] = {}
        for place in world.places:
            values = (field_value(state, place, each) for each in rulebook.place.fields.values())
            own = place.name in mentions and place
            sorts.setdefault((own, *values, *(place.index in it for it in regions)), []).append(
                place
            )
        by_size = sorted(sorts.values(), key=len)
        return by_size[:-1][:_MOST_SORTS] + by_size[-1:]

    def _held(
        self, place: Place, piece: Piece | None, player: Value, company: Sequence[Piece] = ()
    ) -> tuple[float, float] | None:
        """The margin a turn after the piece has entered the place. None if the rules fail."""
        machine, random, first = self._machine.copy(), Random(0), self._machine.request
        try:
            for other in machine.state.columns[OCCUPANTS][place.index]:
                machine.state.write(self._forces.at[other], other, None)
            for other in company:
                machine.state.write(self._forces.at[other], other, place)
            if piece:
                machine = self._entered(machine, piece, place)
            has_left, periods = False, self._machine.state.periods
            for _ in range(_ANSWERS_A_TURN):
                request = machine.request
                if not (request and first) or (isinstance(request, Offer) and not request.may_pass):
                    break
                is_first = request == first and request.site is first.site
                if is_first and (has_left or machine.state.periods != periods):
                    break
                has_left |= machine.state.periods != periods or not (periods or is_first)
                machine.idle(random)
        except HexlexError:
            return None
        points, verdict = self._margin.of(player, machine)
        if won := winners(machine.victory):
            verdict = _WON if str(player) in won else -_WON
        return points, verdict

    def _entered(self, machine: Trial, piece: Piece, place: Place) -> Trial:
        """By the action that moves, if there is one, so that its triggers run."""
        at, owner = self._forces.at[piece], self._forces.owner(piece, machine)
        simple = (each for each in self._offered(machine) if len(each.action.parameters) == 2)
        march = next((each for each in simple if each.takes(piece)), None)
        near = next(
            (each for each in place.neighbours if not machine.state.columns[OCCUPANTS][each.index]),
            None,
        )
        moved = machine.copy()
        if march and near:
            is_route = march.action.parameters[1][1] is machine.context.world.rulebook.route
            moved.state.write(at, piece, near)
            with suppress(HexlexError):
                way = Route(((near, place), 1)) if is_route else place
                moved.give(Act(march.action, (piece, way)))
                return moved
        machine.state.write(at, piece, place)
        for field in self._holders:
            if machine.state.read(field, holder_key(field, place)):
                machine.state.write(field, holder_key(field, place), owner)
        return machine
