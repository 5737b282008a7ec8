"""Preparing attacks: which pieces to bring up to which enemy, and where each should stand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from math import fsum
from random import Random

from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Place
from hexlex.opponent.duties import progress
from hexlex.opponent.foresight import Foresight
from hexlex.opponent.judging import weights
from hexlex.opponent.judging.evaluation import Gain
from hexlex.opponent.trial import Arguments, Trial, next_arguments, passes_its_tests, spread
from hexlex.runtime.requests import Act, Offer
from hexlex.runtime.state import OCCUPANTS

Moves = Mapping[Piece, Mapping[Place, Act]]
_MOST_ATTACKERS, _MOST_BLOWS, _MOST_ANSWERS = 8, 6, 40
_LOWEST_ODDS, _HIGHEST_ODDS = 0.9, 9
_AFTER_THEIR_TURN = 0.5  # The share of an attack's worth that counts if the enemy moves first.


@dataclass(frozen=True)
class Assault:
    """Pieces that are to attack a place, each with its move, or None if it is there already."""

    target: Place
    moves: dict[Piece, Act | None]
    gain: Gain
    profit: float  # The gain, less what the pieces could have done elsewhere.
    after: Sequence[Trial]


def blows(machine: Trial, target: Place, acts: Sequence[Act]) -> list[Act]:
    """The legal ways to fill in offered acts so that they name a place, or a piece in it."""
    aims = {target, *machine.state.columns[OCCUPANTS][target.index]}

    def filled(act: Act, known: Arguments, *, is_aimed: bool) -> Iterator[Act]:
        if len(known) == len(act.arguments):
            if is_aimed and passes_its_tests(machine, act.action, known):
                yield Act(act.action, known)
            return
        listed = next_arguments(machine, act, known)
        is_last = len(known) + 1 == len(act.arguments)
        for each in listed:
            if (is_on := is_aimed or each in aims) or not is_last:
                yield from filled(act, (*known, each), is_aimed=is_on)

    return [each for act in acts for each in islice(filled(act, (), is_aimed=False), 200)]


def volleys(acts: Sequence[Act]) -> list[list[Act]]:
    """Some of the blows at a target alone, and all together, as where attackers join singly."""
    return [[each] for each in spread(acts, _MOST_BLOWS)] + [[*acts]] * (len(acts) > 1)


class Assaults:
    """The search for the best attacks, from an offer at which these `moves` are legal.

    `elsewhere` is the most that each piece would gain by marching instead.
    """

    def __init__(self, view: Foresight, moves: Moves, elsewhere: Mapping[Piece, float]) -> None:
        self._view, self._moves, self._elsewhere = view, moves, elsewhere
        self._outlook, self._forces = view.outlook, view.briefing.forces
        self._is_grid = view.briefing.is_grid
        self._tried: set[object] = set()  # The line-ups against the present target.
        self._offer, self._attempts = view.machine.request, 1
        state = view.machine.state
        places = ((each, self._forces.place(each, state)) for each in self._outlook.ours)
        self._free = {piece: place for piece, place in places if place}

    def chosen(self) -> Iterator[Assault]:
        """The best, then the best with the pieces that are left, and so on."""
        within = {*self._free.values(), *(it for each in self._moves.values() for it in each)}
        held = dict.fromkeys(self._outlook.enemies.values())
        targets = [each for each in held if not within.isdisjoint((each, *each.neighbours))]
        self._attempts = max(1, self._view.effort.level.line_ups // max(len(targets), 2))
        found = [each for target in targets + self._musters() if (each := self._best(target))]
        fresh = list(found)
        while found:
            best = max(found, key=lambda each: each.profit)
            found.remove(best)
            if best in fresh:
                yield (best := self._polished(best))
                self._view = Foresight(self._outlook, best.after, self._view.effort)
                self._free = {it: at for it, at in self._free.items() if it not in best.moves}
                fresh = []
            elif again := self._best(best.target):
                found.append(again)
                fresh.append(again)

    def _musters(self) -> list[Place]:
        """Areas with no enemy that several pieces can enter, as it may take a crowd to win one."""
        if self._is_grid:
            return []
        ways = Counter(place for each in self._moves.values() for place in each)
        held = self._outlook.enemies.values()
        return [each for each, count in ways.items() if count > 1 and each not in held]

    def _best(self, target: Place) -> Assault | None:
        effort, best = self._view.effort, None
        self._tried.clear()
        for attempt in range(self._attempts if target in self._outlook.enemies.values() else 1):
            with suppress(HexlexError):
                for each in self._growing(target, effort.random if attempt else None):
                    if each.profit > (best.profit if best else 0.01):
                        best = each
        return best

    def _polished(self, best: Assault) -> Assault:
        """One piece at a time joins, drops out or changes its post, for as long as that pays."""
        effort, target = self._view.effort, best.target
        posts, left = self._posts(target), effort.level.changes
        tried = [line_up := self._line_up(best)]
        changes = [(piece, each) for piece, places in posts.items() for each in (*places, None)]
        effort.random.shuffle(changes)
        changes.sort(key=lambda each: each[0] not in best.moves and len(posts) > _MOST_ATTACKERS)
        for piece, place in changes * 2:
            others = {each: at for each, at in line_up.items() if each is not piece}
            changed = others | {piece: place} if place else others
            if not changed or changed in tried or not left or effort.is_spent:
                continue
            tried.append(changed)
            with suppress(HexlexError):
                if assault := self._formed(target, changed):
                    left -= 1
                    if assault.profit > best.profit:
                        best, line_up = assault, self._line_up(assault)
        return best

    def _line_up(self, assault: Assault) -> dict[Piece, Place]:
        marches = self._view.briefing.marches
        return {
            piece: marches[act.action].place(act) if act else self._free[piece]
            for piece, act in assault.moves.items()
        }

    def _formed(self, target: Place, line_up: dict[Piece, Place]) -> Assault | None:
        """None unless each piece can take its post in its turn."""
        moves = {piece: self._way(piece, place) for piece, place in line_up.items()}
        guesses = self._view.guesses
        for act in moves.values():
            if not (after := self._after(guesses, act)):
                return None
            guesses = after
        return self._weighed(target, moves, guesses)

    def _way(self, piece: Piece, place: Place) -> Act | None:
        """A place that a friend has only just left was not listed, so its move is made up."""
        if place is self._free[piece]:
            return None
        moves = self._moves[piece]
        if place in moves:
            return moves[place]
        like = next(iter(moves.values()))
        return self._view.briefing.marches[like.action].redirected(like, place)

    def _posts(self, target: Place) -> dict[Piece, list[Place]]:
        """Where each piece that can reach the target could stand."""
        is_entered = not self._is_grid and any(target in it for it in self._moves.values())
        ring = [target] if is_entered else [target, *target.neighbours]
        posts = {
            piece: [each for each in ring if each is at or each in self._moves.get(piece, ())]
            for piece, at in self._free.items()
        }
        return {piece: places for piece, places in posts.items() if places}

    def _reliefs(self, piece: Piece, target: Place) -> Iterator[tuple[Piece, Place]]:
        """The weaker friends beside the target whose posts a piece may reach, the weakest first."""
        state, power = self._view.machine.state, self._forces.power
        within = {self._free[piece], *self._moves.get(piece, ())}
        if self._is_grid and len(within) > 1 and self._free[piece] not in target.neighbours:
            posted = [it for it, at in self._free.items() if at in target.neighbours]
            for friend in sorted(posted, key=lambda each: power(each, state)):
                post = self._free[friend]
                is_weaker = power(friend, state) < power(piece, state)
                if is_weaker and friend in self._moves and not within.isdisjoint(post.neighbours):
                    yield friend, post

    def _relieved(
        self, piece: Piece, target: Place, busy: Collection[Piece], guesses: Sequence[Trial]
    ) -> tuple[dict[Piece, Act | None], Sequence[Trial]] | None:
        """A weaker friend steps aside, and the piece takes its post."""
        state, station = guesses[0].state, self._outlook.station
        for friend, post in self._reliefs(piece, target):
            ways = {} if friend in busy else self._moves[friend]
            for aside in sorted(ways, key=lambda it: -round(fsum(station(friend, it, state)), 6)):
                if stepped := self._after(guesses, ways[aside]):
                    if after := self._after(stepped, act := self._way(piece, post)):
                        return {friend: ways[aside], piece: act}, after
                    break
        return None

    def _growing(self, target: Place, random: Random | None) -> Iterator[Assault]:
        """One piece after another joins, the strongest first. `random` shakes that order."""
        view, state, power = self._view, self._view.machine.state, self._forces.power
        posts = self._posts(target)
        posts |= {it: [] for it in self._free if it not in posts and any(self._reliefs(it, target))}
        ranks = {
            piece: power(piece, state) * (0.5 + random.random() if random else 1)
            - self._elsewhere.get(piece, 0) / 4
            for piece in posts
        }
        waiting = sorted(ranks, key=lambda each: -ranks[each])
        there = state.columns[OCCUPANTS][target.index]
        defence = fsum(power(each, state) for each in there if each in self._outlook.theirs)
        moves: dict[Piece, Act | None] = {}
        line_up: list[tuple[int, int, float]] = []
        guesses = view.guesses
        while waiting and len(line_up) < _MOST_ATTACKERS and not view.effort.is_spent:
            piece = waiting.pop(0)
            wanted = [place for each in waiting[:4] for place in posts[each]]
            for place in self._ranked(piece, posts[piece], wanted, target, guesses[0], random):
                act = self._way(piece, place)
                if after := self._after(guesses, act):
                    moves[piece], guesses = act, after
                    line_up.append((self._free[piece].index, place.index, power(piece, state)))
                    break
            else:
                if relief := self._relieved(piece, target, moves, guesses):
                    moves, guesses = moves | relief[0], relief[1]
                    waiting = [each for each in waiting if each not in moves]
                    line_up.append((self._free[piece].index, -1, power(piece, state)))
            odds = fsum(each[2] for each in line_up) / max(defence, 0.1)
            is_new = moves and (key := tuple(sorted(line_up))) not in self._tried
            if is_new and (odds >= _LOWEST_ODDS or not waiting):
                self._tried.add(key)
                yield self._weighed(target, dict(moves), guesses)
            if defence and odds > _HIGHEST_ODDS:
                return

    def _ranked(
        self,
        piece: Piece,
        posts: list[Place],
        wanted: list[Place],
        target: Place,
        machine: Trial,
        random: Random | None,
    ) -> list[Place]:
        """A good post is safe, has an easy way in, cuts the target off, and is not in demand."""
        state, outlook = machine.state, self._outlook
        occupants, going = state.columns[OCCUPANTS], self._view.briefing.ground.going(piece, state)

        def is_manned(place: Place) -> bool:
            return any(
                each in outlook.ours and each is not piece for each in occupants[place.index]
            )

        ring = target.neighbours
        open_ = [
            it
            for it in ring
            if not any(map(is_manned, (it, *(n for n in it.neighbours if n in ring))))
        ]
        ways_in = {each: going.steps[each.index][target.index] for each in ring}
        easiest = min(ways_in.values(), default=0)

        def merit(place: Place) -> float:
            if place is target:
                return 100
            closed = sum(each is place or each in place.neighbours for each in open_)
            barrier = min((ways_in[place] - easiest) / going.usual, 4)
            score = fsum(outlook.station(piece, place, state)) + 0.08 * closed - 0.1 * barrier
            return score - 0.06 * wanted.count(place) + (0.3 * random.random() if random else 0)

        return sorted(posts, key=lambda each: -round(merit(each), 6))

    def _after(self, guesses: Sequence[Trial], act: Act | None) -> Sequence[Trial] | None:
        """None unless the move is legal, and leaves the player at the same offer."""
        if act is None:
            return guesses
        briefing = self._view.briefing
        if not guesses[0].is_open_to(act):
            return None
        moved = [briefing.completed(each, each.own(act)) for each in guesses]
        self._view.effort.answers += len(moved)
        if progress(briefing.margin, guesses[0], moved[0]) < 0:
            return None
        offer, requests = self._offer, (each.request for each in moved)
        return moved if offer and all(it and it.site is offer.site for it in requests) else None

    def _weighed(
        self, target: Place, moves: dict[Piece, Act | None], guesses: Sequence[Trial]
    ) -> Assault:
        view, state = self._view, guesses[0].state
        if self._is_grid:
            # Those beside it count in the attack, so they must not march off.
            beside = (each for each, at in self._free.items() if at in target.neighbours)
            moves = moves | {each: None for each in beside if each not in moves}
        gain = view.moved_on(guesses).of_passing().plus(view.of_passing(), -1)
        gain = gain.plus(self._of_attacking(target, guesses))
        price = weights.JOINING * fsum(self._forces.worth(each, state) for each in moves)
        forgone = fsum(self._elsewhere.get(each, 0) for each in moves)
        return Assault(target, moves, gain, round(gain.total - price - forgone, 6), guesses)

    def _of_attacking(self, target: Place, guesses: Sequence[Trial]) -> Gain:
        """Everyone passes until the player can strike at the target, or is to move again."""
        briefing, share, random = self._view.briefing, 1.0, Random(0)
        machines, has_waited = [each.copy() for each in guesses], False
        for _ in range(_MOST_ANSWERS):
            offer = machines[0].request
            if not (offer and self._offer) or any(it.request != offer for it in machines):
                break
            if isinstance(offer, Offer) and offer.player is briefing.player:
                # An attack that must be made has been played out with the end of the phase.
                if has_waited and (offer.site is self._offer.site or not offer.may_pass):
                    break
                acts = [each for each in offer.acts if not briefing.only_moves(each.action)]
                if found := blows(machines[0], target, acts):
                    view = Foresight(self._outlook, machines, self._view.effort)
                    best = max(map(view.outcome, volleys(found)), key=lambda each: each.total)
                    gain = best.plus(view.of_passing(), -1)
                    return Gain().plus(gain, share) if gain.total > 0 else Gain()
                if not offer.may_pass:
                    break
            elif isinstance(offer, Offer):
                share = _AFTER_THEIR_TURN
            elif not has_waited:
                break
            has_waited = True
            self._view.effort.answers += len(machines)
            seed = random.random()
            for machine in machines:
                machine.idle(Random(seed))
        return Gain()
