"""How many turns it takes a piece to cross the map, when nobody is in its way."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from math import inf

from hexlex.checker import ir, types
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Place, Value
from hexlex.game.snapshots import field_value
from hexlex.opponent.reading.forces import Forces, as_float
from hexlex.opponent.reading.marches import March, end_of, is_on_the_map
from hexlex.opponent.trial import Trial
from hexlex.runtime.state import State

Steps = list[dict[int, float]]  # For each place, the cost of the step to each neighbour.
_BARRED = 60  # A step that is not allowed costs as much as so many of the usual ones.
_FAR = 1000.0
_MOST_KEPT = 300


class Going:
    """What each step of the map costs one sort of piece."""

    def __init__(self, steps: Steps, march: March | None) -> None:
        self.march = march
        costs = sorted(cost for each in steps for cost in each.values() if cost < inf)
        self.barred = sum(map(len, steps)) - len(costs)
        self.usual = (costs[len(costs) // 2] if costs else 0) or 1.0
        most = self.usual * _BARRED
        self.steps = [{to: min(cost, most) for to, cost in each.items()} for each in steps]
        self._backwards = [{to: self.steps[to][at] for to in each} for at, each in enumerate(steps)]
        self._costs: dict[tuple[Place, ...], list[float]] = {}

    def costs_to(self, goals: tuple[Place, ...]) -> list[float]:
        """From each place to the nearest of these."""
        if goals not in self._costs:
            if len(self._costs) >= _MOST_KEPT:
                self._costs.clear()
            found = _cheapest(self._backwards, [each.index for each in goals])
            self._costs[goals] = [found.get(at, _FAR) for at in range(len(self.steps))]
        return self._costs[goals]

    def costs_past(self, goals: tuple[Place, ...], delays: Mapping[int, float]) -> list[float]:
        """The same where entering some places, other than the goals, costs so much more."""
        steps = self._backwards.copy()
        for at in delays.keys() - {each.index for each in goals}:
            steps[at] = {to: cost + delays[at] for to, cost in steps[at].items()}
        found = _cheapest(steps, [each.index for each in goals])
        return [found.get(at, _FAR) for at in range(len(steps))]

    @property
    def has_zones(self) -> bool:
        """Whether something can stop a move short, as an enemy's zone of control does."""
        return bool(self.march and self.march.search and self.march.search.stop)

    def within(self, start: Place, limit: float, stops: Collection[int]) -> dict[int, float]:
        return _cheapest(self.steps, [start.index], limit, stops)


def _cheapest(
    steps: Steps, starts: Sequence[int], limit: float = inf, stops: Collection[int] = ()
) -> dict[int, float]:
    """Dijkstra's search. A way ends where it enters one of the `stops`."""
    found = dict.fromkeys(starts, 0.0)
    waiting = sorted((0.0, each) for each in found)
    while waiting:
        so_far, at = heappop(waiting)
        if so_far == found[at] and not (so_far and at in stops):
            for to, cost in steps[at].items():
                if (total := so_far + cost) <= limit and total < found.get(to, inf):
                    found[to] = total
                    heappush(waiting, (total, to))
    return found


class Ground:
    """Prices the map by the search that lists a move's places, or else at 1 a step."""

    def __init__(self, start: Trial, marches: Iterable[March], forces: Forces) -> None:
        self._forces, self._world = forces, start.context.world
        self._marches = list({each.search: each for each in reversed([*marches])}.values())[::-1]
        self._marches = [each for each in self._marches if each.search]
        self._start, self._empty = start, start.copy()
        for piece in forces.pieces:
            self._empty.state.write(forces.at[piece], piece, None)
        searches = [each.search for each in self._marches if each.search]
        code = [[each.allow, each.cost] for each in searches]
        read = start.context.link.active_rules.dependencies.footprint(code).reads
        fields = [each for each in self._world.rulebook.fields if each in read]
        self._sorts = [each for each in fields if is_on_the_map(each.owner or types.BOOL)]
        self._weather = [each for each in fields if not (each.owner or each.keys)]
        self._goings: dict[Hashable, Going] = {}
        self._paces: dict[Piece, float] = {}

    def going(self, piece: Piece, state: State) -> Going:
        """Of the `state`, only what is game-wide counts, such as the weather."""
        weather = {each: state.read(each, None) for each in self._weather}
        own = (each for each in self._sorts if str(each.owner) in piece.kinds)
        sort = [field_value(self._empty.state, piece, each) for each in own]
        key = (piece.kinds, self._forces.owner(piece, self._empty), *sort, *weather.values())
        if key not in self._goings:
            if len(self._goings) >= _MOST_KEPT:
                self._goings.clear()
            machine = self._empty.copy()
            for field, value in weather.items():
                machine.state.write(field, None, value)
            machine.state.write(self._forces.at[piece], piece, self._world.places[0])
            priced = [self._priced(machine, it, piece) for it in self._marches if it.takes(piece)]
            plain = ({to.index: 1.0 for to in each.neighbours} for each in self._world.places)
            best = min(filter(None, priced), key=lambda each: each.barred, default=None)
            self._goings[key] = best or Going(list(plain), None)
        return self._goings[key]

    def _priced(self, machine: Trial, march: March, piece: Piece) -> Going | None:
        """None if the search needs more than the piece and its owner."""
        assert march.search
        rules = march.search.allow, march.search.cost
        known: dict[ir.Local, Value] = {}
        free = ir.free_locals(list(ir.walk(list(rules))))
        for local in sorted(free, key=lambda each: each.serial):
            owner = self._forces.owner(piece, machine)
            if str(type_ := types.present(local.type)) in piece.kinds:
                known[local] = piece
            elif isinstance(type_, types.Enum) and owner in type_.members.values():
                known[local] = owner
            else:
                return None
        c, given = machine.context, list(known.values())
        allow, cost = (
            each and c.link.compile(each.body, [*known, *each.parameters]) for each in rules
        )

        def price(start: Place, end: Place) -> float:
            c.fuel, c.depth = c.limits.steps, 0
            with suppress(HexlexError):
                if not allow or allow(c, *given, start, end):
                    return max(as_float(cost(c, *given, start, end)), 0.01) if cost else 1.0
            return inf

        places = self._world.places
        return Going([{to.index: price(at, to) for to in at.neighbours} for at in places], march)

    def pace(self, piece: Piece) -> float:
        """The cost of the farthest place that one move offers it, on the empty map."""
        if piece not in self._paces:
            going, places = self.going(piece, self._start.state), self._world.places
            start = self._forces.place(piece, self._start.state) or places[len(places) // 2]
            costs = going.within(start, going.usual * (_BARRED - 1), ())
            reached = [costs.get(each.index, 0) for each in self._listed(going, piece, start)]
            self._paces[piece] = max([going.usual, *reached])
        return self._paces[piece]

    def _listed(self, going: Going, piece: Piece, start: Place) -> list[Place]:
        march, machine = going.march, self._empty.copy()
        if march and march.place_at == 1:
            machine.state.write(self._forces.at[piece], piece, start)
            with suppress(HexlexError):
                lists = machine.context.link.tests[march.action].lists
                return [end_of(each) for each in lists[1](machine.context, piece) if each]
        return []
