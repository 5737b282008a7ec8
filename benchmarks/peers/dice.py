"""The odds of the dice games with icepool."""

from __future__ import annotations

from fractions import Fraction
from functools import cache

import icepool
from icepool import d6


def battle(attackers: int, defenders: int) -> Fraction:
    """The attacker's chance."""

    @cache
    def losses(attacking: int, defending: int) -> icepool.Die:
        pairs = min(attacking, defending)
        won = (
            d6.pool(attacking)
            .highest(pairs)
            .sort_pair(">", d6.pool(defending).highest(pairs))
            .size()
        )
        return won.map(lambda count: (pairs - count, count))

    def one_round(attacking: int, defending: int) -> object:
        if not attacking or not defending:
            return attacking, defending
        lost = losses(min(attacking, 3), min(defending, 2))
        return lost.map(lambda mine, theirs: (attacking - mine, defending - theirs), star=True)

    # Each round costs an army, so this many always end the battle.
    ended = icepool.Die([(attackers, defenders)]).map(
        one_round, star=True, repeat=attackers + defenders
    )
    return Fraction(ended.marginals[1].quantity(0), ended.denominator())


def pool(dice: int) -> dict[int, Fraction]:
    hits = dice @ d6.map({1: 1, 2: 2, 3: 0, 4: 0, 5: 0, 6: 0})
    return {total: Fraction(ways, hits.denominator()) for total, ways in hits.items()}


def drift(size: int) -> dict[int, Fraction]:
    """The chance of each column in which the ship leaves."""
    steps = icepool.Die(range(6))

    def one_step(x: int, y: int) -> object:
        if not (1 <= x <= size and 1 <= y <= size):
            return x, y
        return steps.map(lambda die: (x + (0, 1, 1, 0, -1, -1)[die], y + (1, 0, -1, -1, 0, 1)[die]))

    ended = icepool.Die([(size // 2, size // 2)]).map(one_step, star=True, repeat="inf")
    columns = ended.marginals[0]
    return {x: Fraction(ways, columns.denominator()) for x, ways in columns.items()}
