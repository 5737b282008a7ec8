"""Solving the linear equations of a cycle exactly, by Dixon's method (1982). It knows no rules.

Elimination in fractions is slow, since their digits grow at every step. So the equations are
eliminated only once, modulo a prime. That gives the solution's last digit in that base, and then
the next from what is left over, and so on. Enough digits fix each fraction.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import lcm
from operator import mul

from hexlex.analysis.odds.work import OutOfWorkError, Work
from hexlex.core.values import Number

_PRIME = 2**255 - 19
_MOST_STEPS_TO_ELIMINATE, _MOST_STEPS_TO_SOLVE = 3_000_000, 12_000_000
_STEPS_A_PIVOT = 60

Terms = dict[int, int]  # Weights, by the numbers of their unknowns.


class TangledError(OutOfWorkError):
    """A cycle is too large to be solved exactly."""


@dataclass
class _Pivot:
    """An eliminated equation, with its terms in the unknowns eliminated before and after it."""

    inverse: int = 0
    earlier: Terms = field(default_factory=dict)
    later: Terms = field(default_factory=dict)


class Equations:
    """For each unknown, `totals[i] * x[i] = given[i] + sum(weight * x[j] for j in terms[i])`.

    They must be those of a walk that can be left from everywhere, or their transpose. Then there
    is one solution, it is not negative, and its denominator is at most the product of the totals.
    """

    def __init__(self, totals: Terms, terms: dict[int, Terms], work: Work) -> None:
        self._totals, self._terms, self._work = totals, terms, work
        self._pivots = self._eliminated()
        self._size = sum(len(each.earlier) + len(each.later) for each in self._pivots.values())

    def _eliminated(self) -> dict[int, _Pivot]:
        """Always takes the unknown that adds the fewest terms to the others (Markowitz's rule)."""
        rows = {each: dict(terms) for each, terms in self._terms.items()}
        users: dict[int, set[int]] = {each: set() for each in rows}
        for each, row in rows.items():
            for other in row:
                users[other].add(each)
        pivots, done, spent = {each: _Pivot() for each in rows}, dict[int, _Pivot](), 0
        heapify(waiting := [(len(rows[each]) * len(users[each]), each) for each in rows])
        while waiting:
            updates, here = heappop(waiting)
            if here in done or updates != len(rows[here]) * len(users[here]):
                continue
            steps = _STEPS_A_PIVOT + updates // 3 + 2 * (len(rows[here]) + len(users[here]))
            if (spent := spent + steps) > _MOST_STEPS_TO_ELIMINATE:
                raise TangledError
            self._work.spend(steps)
            row, sources = rows.pop(here), users.pop(here) - {here}
            pivot = done[here] = pivots[here]
            try:
                pivot.inverse = pow(self._totals[here] - row.pop(here, 0), -1, _PRIME)
            except ValueError:  # Only weights that were made for this prime can bring it about.
                raise TangledError from None
            pivot.later = {each: weight * pivot.inverse % _PRIME for each, weight in row.items()}
            for source in sources:
                terms = rows[source]
                factor = pivots[source].earlier[here] = terms.pop(here) % _PRIME
                for each, weight in pivot.later.items():
                    terms[each] = terms.get(each, 0) + factor * weight
            for each in row:
                users[each].discard(here)
                users[each] |= sources
            for each in sources.union(row):
                heappush(waiting, (len(rows[each]) * len(users[each]), each))
        return done

    def solve(self, given: Mapping[int, Number]) -> tuple[Terms, int]:
        """The numerators of the unknowns, and their common denominator. None given is negative."""
        scale = lcm(*(each.denominator for each in given.values()))
        left = dict.fromkeys(self._totals, 0) | {i: int(x * scale) for i, x in given.items()}
        denominator_bits = sum((each - 1).bit_length() for each in self._totals.values())
        numerator_bits = denominator_bits + sum(left.values()).bit_length()
        length = (numerator_bits + denominator_bits + 2) // (_PRIME.bit_length() - 1) + 1
        steps = length * (self._size // 3 + len(left) * (6 + length // 4))
        if steps > _MOST_STEPS_TO_SOLVE:
            raise TangledError
        self._work.spend(steps)
        digits = []
        for _ in range(length):
            digits.append(digit := self._last_digits(left))
            left = {
                each: (left[each] - self._totals[each] * digit[each] + _sum(terms, digit)) // _PRIME
                for each, terms in self._terms.items()
            }
        residues = digits.pop()
        for digit in reversed(digits):
            residues = {each: residue * _PRIME + digit[each] for each, residue in residues.items()}
        numerators, denominator = _as_fractions(residues, _PRIME**length, 1 << numerator_bits)
        return numerators, denominator * scale

    def solution(self, given: Mapping[int, Number]) -> dict[int, Fraction]:
        numerators, denominator = self.solve(given)
        return {each: Fraction(numerator, denominator) for each, numerator in numerators.items()}

    def _last_digits(self, given: Terms) -> Terms:
        found: Terms = {}
        for each, pivot in self._pivots.items():
            found[each] = (given[each] + _sum(pivot.earlier, found)) * pivot.inverse % _PRIME
        for each, pivot in reversed(self._pivots.items()):
            found[each] = (found[each] + _sum(pivot.later, found)) % _PRIME
        return found


def _sum(terms: Terms, values: Terms) -> int:
    total: int = sum(map(mul, terms.values(), map(values.__getitem__, terms)))
    return total


def _as_fractions(residues: Terms, modulus: int, largest: int) -> tuple[Terms, int]:
    """The fractions with these residues whose numerators are at most `largest`, by Euclid's
    algorithm. Most have the denominator that an earlier one has shown, and need none of that."""
    found, denominator = {}, 1
    for each, residue in residues.items():
        above, numerator, before, factor = modulus, residue * denominator % modulus, 0, 1
        while numerator > largest:
            times, remainder = divmod(above, numerator)
            above, numerator, before, factor = numerator, remainder, factor, before - times * factor
        denominator *= factor
        found[each] = numerator, denominator
    return {each: top * (denominator // under) for each, (top, under) in found.items()}, denominator
