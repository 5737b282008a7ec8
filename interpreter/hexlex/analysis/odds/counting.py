"""Counting the ways to roll many dice, with one real roll for each outcome. It knows no rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import reduce
from itertools import combinations_with_replacement, groupby, product
from math import comb, factorial, prod
from operator import add, or_
from typing import NamedTuple

from hexlex.analysis.odds.work import OutOfWorkError, Work
from hexlex.core.values import Number, Value

Die = Sequence[Value]  # Its faces. While totals are counted, a face is its number among them.
Faces = tuple[Value, ...]
Outcomes = list[tuple[Faces, int]]  # Each with the number of ways to roll it.

_STEPS_AN_OUTCOME, _STEPS_A_TALLY = 8, 2
_FACES_A_STEP = 10


class Share(NamedTuple):
    """What one die adds to each total, and the bits that it cites."""

    sums: tuple[Number, ...]
    cited: int


class _Alike(NamedTuple):
    """The faces that have one share. One whose share is None stops the rules, and stands alone."""

    share: Share | None
    face: int  # The first of them.
    ways: int


class _Gain(NamedTuple):
    """The faces that add so much more than the worst."""

    gain: int
    face: int
    ways: int


# The totals, the bits cited, and a bit for each face that stops the rules: the order of the dice
# says which of those does.
_Tally = tuple[tuple[Number, ...], int, int]


def sums_of(count: int, faces: Die, most: int, work: Work) -> Outcomes:
    """Each of these raises `OutOfWorkError` for more than `most` outcomes, or too much work."""
    return convolved(count, faces, [Share((face,), 0) for face in faces], most, work)


def sequences(count: int, faces: Die, most: int, work: Work) -> Outcomes:
    """For dice whose order matters."""
    copies = Counter(faces)
    if (outcomes := len(copies) ** count) > most:
        raise OutOfWorkError
    work.spend(outcomes * (_STEPS_AN_OUTCOME + count // _FACES_A_STEP))
    return [(each, prod(map(copies.__getitem__, each))) for each in product(copies, repeat=count)]


def multisets(count: int, faces: Die, most: int, work: Work) -> Outcomes:
    copies = Counter(reversed(faces))
    outcomes = comb(count + len(copies) - 1, count)
    if outcomes > most:
        raise OutOfWorkError
    work.spend(outcomes * (_STEPS_AN_OUTCOME + count // _FACES_A_STEP))
    orders = factorial(count)

    def ways(rolled: Faces) -> int:
        runs = [(copies[face], len(list(same))) for face, same in groupby(rolled)]
        return orders // prod(factorial(n) for _, n in runs) * prod(pow(*each) for each in runs)

    return [(each, ways(each)) for each in combinations_with_replacement(copies, count)]


def convolved(
    count: int, faces: Die, shares: list[Share | None], most: int, work: Work
) -> Outcomes:
    """An outcome for each set of totals. `shares` has an item for each face."""
    work.spend(len(shares))
    groups: dict[Hashable, _Alike] = {}
    for face, share in enumerate(shares, 1):
        group = groups.get(share or face, _Alike(share, face, 0))
        groups[share or face] = group._replace(ways=group.ways + 1)
    alike = list(groups.values())
    gains = _whole_gains(alike)
    found = (gains and _as_polynomial(count, gains, work)) or _die_by_die(count, alike, most, work)
    if faces == range(1, len(faces) + 1):
        return found
    return [(tuple([faces[side - 1] for side in sides]), ways) for sides, ways in found]


def _die_by_die(count: int, groups: list[_Alike], most: int, work: Work) -> Outcomes:
    width = next((len(each.share.sums) for each in groups if each.share), 0)
    tallies: dict[_Tally, tuple[Faces, int]] = {((0,) * width, 0, 0): ((), 1)}
    for done in range(count):
        steps = len(tallies) * (len(groups) * _STEPS_A_TALLY + done // _FACES_A_STEP)
        if steps * (count - done) > work.left:  # No later die will cost less.
            raise OutOfWorkError
        work.spend(steps)
        longer: dict[_Tally, tuple[Faces, int]] = {}
        for (sums, cited, stopping), (faces, ways) in tallies.items():
            if len(longer) > most:
                raise OutOfWorkError
            for share, face, alike in groups:
                if share:
                    tally = tuple(map(add, sums, share.sums)), cited | share.cited, stopping
                else:
                    tally = sums, cited, stopping | 1 << face
                example, earlier_ways = longer.get(tally) or ((*faces, face), 0)
                longer[tally] = example, earlier_ways + ways * alike
        tallies = longer
    if len(tallies) > most:
        raise OutOfWorkError
    return list(tallies.values())


def _whole_gains(groups: list[_Alike]) -> list[_Gain] | None:
    """Greatest first, if there is one total, it is whole, and every face cites the same."""
    gains, citations = [], set()
    for share, face, ways in groups:
        if not share or len(share.sums) != 1 or type(gain := share.sums[0]) is not int:
            return None
        gains.append(_Gain(gain, face, ways))
        citations.add(share.cited)
    least = min(gains).gain
    gains = [each._replace(gain=each.gain - least) for each in sorted(gains, reverse=True)]
    return gains if len(citations) == 1 else None


def _as_polynomial(count: int, gains: list[_Gain], work: Work) -> Outcomes | None:
    """The ways to roll each total are the digits of a power of one large number."""
    width = (sum(each.ways for each in gains) ** count).bit_length() // 8 + 1  # A digit's bytes.
    digits = gains[0].gain * count + 1
    if digits * width > work.left:
        return None
    # The power, then the totals that are possible, and then the faces for each.
    steps = int((digits * width) ** 1.6) // 4000 + count * len(gains) * (1 + digits // 20_000)
    steps += digits * (_STEPS_AN_OUTCOME + len(gains) + count // _FACES_A_STEP)
    if steps > work.left:
        return None
    work.spend(steps)
    power: int = sum(each.ways << each.gain * width * 8 for each in gains) ** count
    packed = power.to_bytes(digits * width, "little")
    # Bit t of `possible[n]` says that n dice can total t.
    possible = [1]
    for _ in range(count):
        possible.append(reduce(or_, (possible[-1] << each.gain for each in gains)))
    outcomes = []
    for total in range(digits):
        if ways := int.from_bytes(packed[total * width : (total + 1) * width], "little"):
            outcomes.append((_faces_for(total, count, gains, possible), ways))
    return outcomes


def _faces_for(total: int, count: int, gains: list[_Gain], possible: list[int]) -> Faces:
    """Takes as many of the best face as leave the rest possible, then of the next, and so on."""
    faces: Faces = ()
    while count:
        for gain, face, _ in gains:
            times = min(total // gain, count) if gain else 0 if total else count
            while times and not possible[count - times] >> (total - times * gain) & 1:
                times -= 1
            faces, total, count = faces + (face,) * times, total - times * gain, count - times
    return faces
