"""What the enemy's next turn may cost, judged by the strength that can reach each place."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from math import fsum, sqrt

from hexlex.core.values import Piece, Place
from hexlex.opponent.judging import weights
from hexlex.opponent.reading.briefing import Briefing
from hexlex.runtime.state import OCCUPANTS, State

_ATTACKERS_A_SIDE = 1.3


class Threats:
    """Where `enemies` can strike is settled once. Their strength is read from each later state."""

    def __init__(
        self,
        briefing: Briefing,
        state: State,
        ours: Collection[Piece],
        enemies: Mapping[Piece, Place],
    ) -> None:
        self._forces, self._ours, self._is_grid = briefing.forces, ours, briefing.is_grid
        #: The places that some enemy can move into, and those that each can strike at.
        self.open: set[int] = set()
        self.menaced: dict[Piece, set[int]] = {}
        #: For each place, the enemies that can strike at it, with the share of each that counts.
        self.against: dict[int, list[tuple[Piece, float]]] = {}
        homes = list(filter(None, (self._forces.place(each, state) for each in ours)))
        held, places = {each.index for each in homes}, briefing.world.places
        zones = held | {each.index for at in homes for each in at.neighbours}
        for piece, at in enemies.items():
            going = briefing.ground.going(piece, state)
            stops = zones if going.has_zones and self._is_grid else held
            reached = going.within(at, briefing.ground.pace(piece), stops)
            self.open.update(reached)
            struck = self.menaced[piece] = set(reached)
            if self._is_grid and going.march:
                posts = reached.keys() - held
                struck.update(to.index for each in posts for to in places[each].neighbours)
            # An enemy can attack only once, so it counts for less the more targets it has.
            share = 1 / sqrt(max(len(struck & held), 1))
            for each in struck:
                self.against.setdefault(each, []).append((piece, share))

    def risk(self, place: Place, state: State, newcomer: Piece | None = None) -> float:
        """The share of what the player has in a place that may be lost."""
        threats = self.against.get(place.index)
        if not threats:
            return 0.0
        occupants, ours, power = state.columns[OCCUPANTS], self._ours, self._forces.power
        there, at = occupants[place.index], self._forces.place
        defence = power(newcomer, state) if newcomer and newcomer not in there else 0.0
        for each in there:
            defence += power(each, state) if each in ours else 0
        powers = [power(each, state) * share for each, share in threats if at(each, state)]
        if self._is_grid:
            sides = 0
            for each in place.neighbours:
                stack = occupants[each.index]
                sides += not stack or stack[0] not in ours or stack == (newcomer,)
            powers.sort(reverse=True)
            del powers[int(sides * _ATTACKERS_A_SIDE + 0.5) :]
        odds = fsum(powers) / max(defence, 0.1)
        return max(0.0, min((odds - 0.7) / weights.ODDS_TO_LOSE_ALL, weights.GREATEST_RISK))

    def loss(self, place: Place, state: State) -> float:
        """The same, as a worth."""
        if place.index not in self.against:
            return 0.0
        there = state.columns[OCCUPANTS][place.index]
        stake = fsum([self._forces.worth(each, state) for each in there if each in self._ours])
        return stake and stake * self.risk(place, state)
