"""A to-hit modifier with eight cases, by hand."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(slots=True)
class Unit:
    size: int
    veteran: bool
    closed: bool
    moving: bool
    shaken: bool
    cover: int


def modifier(firer: Unit, target: Unit, distance: int) -> int:
    total = 0
    if firer.closed:
        total += 1
    if firer.moving:
        total += 4
    if firer.shaken:
        total += 1
    if firer.veteran:
        total -= 1
    if target.moving:
        total += 2
    if not target.moving:
        total += target.cover
    if distance > 12:
        total += 1
    if distance > 2:
        total -= target.size
    return total
