"""How far a share that was counted in a sample may be from the truth."""

from __future__ import annotations

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% score interval, which holds up at shares near 0 and 1."""
    if not total:
        return 0.0, 1.0
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return (centre - margin if count else 0.0), (centre + margin if count < total else 1.0)
