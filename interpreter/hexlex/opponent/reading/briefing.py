"""All that one player's computer has made of a ruleset."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import fsum
from random import Random

from hexlex.checker import ir, types
from hexlex.checker.model import Routine
from hexlex.core.values import Place, Value
from hexlex.game.game import play_routine
from hexlex.loading.position import Position
from hexlex.opponent.reading.advice import Maxim
from hexlex.opponent.reading.forces import Forces
from hexlex.opponent.reading.goals import Survey, holder_fields, holder_key
from hexlex.opponent.reading.ground import Ground
from hexlex.opponent.reading.marches import find_marches
from hexlex.opponent.reading.victory import Margin
from hexlex.opponent.trial import Trial
from hexlex.runtime.linkage import entry_name
from hexlex.runtime.requests import Act, Offer
from hexlex.runtime.state import State

# For each piece in the game, what all the goals together are worth, and what the verdict is.
_GOALS_A_PIECE, _VERDICT_A_PIECE = 0.6, 0.08
_POINT_WITHOUT_GOALS = 0.5
_MOST_GOALS, _MOST_ANSWERS = 30, 40


class Briefing:
    """`start` is the player's guess at the game as it began."""

    def __init__(
        self, position: Position, start: Trial, player: Value, advice: Sequence[Maxim]
    ) -> None:
        rules, rulebook = position.program.active_rules, position.world.rulebook
        enums = (each for each in rulebook.types.values() if isinstance(each, types.Enum))
        self.players = next(each for each in enums if player in each.members.values())
        self.player, self.world, self._graph = player, position.world, rules.dependencies
        self.is_grid = bool(self.world.board and self.world.board.is_grid)
        self.advice = [
            each for each in advice if all(map(rules.definition, self._graph.calls(each.value)))
        ]
        self.marches = find_marches(rules)
        self._moves = {it for it, each in self.marches.items() if each.search} or {*self.marches}
        self.forces = Forces(start, self.marches.values(), self.players)
        self.ground = Ground(start, self.marches.values(), self.forces)
        self.margin = Margin(rules, play_routine(position), self.players)
        self.prizes = self.margin.prizes(start)
        self.holders = holder_fields(rulebook.place, rulebook.fields, self.players)
        changing = (each for each in rulebook.fields if each.changing)
        fleeting = {
            it.number for it in changing if it.locates or types.present(it.type) is self.players
        }
        #: The columns of the state that keep a score, whoever stands where.
        self.tallies = [each for each in self.margin.columns if each not in fleeting]
        survey = Survey(start, self.marches, self.forces, self.margin, self.holders)
        stakes, self.front = survey.stakes(player), survey.front(player)
        self.size = max(len(self.forces.pieces), 4)
        at_stake = fsum(max(points, 0) for points, _ in stakes.values())
        #: What a point of the margin is worth, and what its verdict is.
        self.point = self.size * _GOALS_A_PIECE / at_stake if at_stake else _POINT_WITHOUT_GOALS
        self.verdict = self.size * _VERDICT_A_PIECE
        worths = {it: a * self.point + b * self.verdict / 3 for it, (a, b) in stakes.items()}
        best = sorted(worths, key=lambda each: -worths[each])[:_MOST_GOALS]
        #: The places that matter, each with what it is worth to hold it and not lose it.
        self.goals = {each: worths[each] for each in best if worths[each] > 0}
        sides = () if self.is_grid else self.players.members.values()
        crowded = {each: survey.strongholds(each, self.goals) for each in sides}
        #: The areas where a crowd wins the game at a stroke: for the player, and for the others.
        self.strongholds = crowded.pop(player, [])
        self.weak_spots = [place for each in crowded.values() for place in each]
        self._procedures = [each for each in rulebook.routines.values() if not each.is_pure]
        self._actions = {entry_name(it) for it in self._procedures if it.category == "action"}
        self._rounds = cache(self._procedures_reaching)

    def holder(self, place: Place, state: State) -> Value:
        found = (state.read(each, holder_key(each, place)) for each in self.holders)
        return next(filter(None, found), None)

    def actions_under_way(self, machine: Trial) -> int:
        return sum(block.partition("_")[0] in self._actions for block, _ in machine.frames())

    def completed(self, machine: Trial, act: Act) -> Trial:
        """A copy in which an action has run to its end, with everyone doing least on the way."""
        machine, random, floor = machine.copy(), Random(0), self.actions_under_way(machine)
        machine.give(act)
        for _ in range(_MOST_ANSWERS):
            if not machine.request or self.actions_under_way(machine) <= floor:
                break
            machine.idle(random)
        return machine

    def is_for_moving(self, offer: Offer) -> bool:
        return any(each.action in self._moves for each in offer.acts)

    def is_for_placing(self, offer: Offer) -> bool:
        """Whether it only puts pieces somewhere, as an advance after combat does."""
        return all(it.action in self.marches for it in offer.acts) and not self.is_for_moving(offer)

    def only_moves(self, action: Routine) -> bool:
        march = self.marches.get(action)
        return bool(march and (march.search or ir.Roll not in self._graph.footprint(action).uses))

    def next_rounds(self, offer: Offer) -> frozenset[str]:
        """The procedures that lead to the offer's actions again, and so begin another turn."""
        return self._rounds(tuple(each.action for each in offer.acts))

    def _procedures_reaching(self, actions: tuple[Routine, ...]) -> frozenset[str]:
        return frozenset(
            entry_name(each)
            for each in self._procedures
            if each.category == "procedure" and not {*actions}.isdisjoint(self._graph.reached(each))
        )
