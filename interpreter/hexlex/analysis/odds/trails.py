"""The dice and choices that lead to a situation, so that an error met there can be shown again."""

from __future__ import annotations

from dataclasses import replace

from hexlex.analysis.odds.decisions import Way
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import show
from hexlex.runtime.requests import Roll, Summary

Trail = tuple["Trail", Way] | None  # The earlier ways, and the latest.
_LONGEST_FLAGS = 200


class TrailedError(HexlexError):
    """Its message ends in the flags with which `explain` meets the same error."""

    def __init__(self, failure: HexlexError, trail: Trail) -> None:
        self.failure, self.trail = failure, trail
        found, flags = failure.diagnostics[0], _flags(_spelled_out(trail))
        if 0 < len(flags) < _LONGEST_FLAGS:
            found = replace(found, message=f"{found.message} (with {flags})")
        super().__init__(found)


def with_trail(failure: HexlexError, trail: Trail, call: Summary | None = None) -> TrailedError:
    """An error from within a summarised `call` already has the trail since the call began."""
    if isinstance(failure, TrailedError):
        return TrailedError(failure.failure, (trail, Way(None, 1, 0, call, inner=failure.trail)))
    return TrailedError(failure, trail)


def _spelled_out(trail: Trail) -> list[Way]:
    ways: list[Way] = []
    while trail:
        trail, way = trail
        ways += reversed(_spelled_out(way.inner)) if isinstance(way.request, Summary) else [way]
    return ways[::-1]


def _flags(ways: list[Way]) -> str:
    faces = [str(face) for way in ways if isinstance(way.request, Roll) for face in way.answer]
    choices = [show(way.answer) for way in ways if not isinstance(way.request, Roll)]
    flags = [f"--dice {','.join(faces)}"] if faces else []
    if choices:
        flags.append(f"--choices '{', '.join(choices)}'")
    return " ".join(flags)
