"""How things look, as plain data. `label` is what the legend says of one; "" leaves it out."""

from __future__ import annotations

from dataclasses import dataclass, field

from hexlex.checker.types import Field

PLAIN_GROUND, PLAIN_COUNTER, PLAIN_MARKER = "#ece6c8", "#e9e4d6", "#ffffff"


@dataclass(frozen=True)
class Terrain:
    """`under` are the patterns that `pattern` is mixed with, as a town's is with a wood's."""

    fill: str = PLAIN_GROUND
    pattern: str = "none"
    label: str = ""
    under: tuple[str, ...] = ()

    @property
    def patterns(self) -> tuple[str, ...]:
        return *self.under, self.pattern


@dataclass(frozen=True)
class Stroke:
    runs: str = "along"
    line: str = "solid"
    stroke: str = "#4a4033"
    width: float = 4
    label: str = ""


@dataclass(frozen=True)
class Marker:
    text: str
    fill: str = PLAIN_MARKER
    label: str = ""


@dataclass(frozen=True)
class Face:
    """What is printed on a counter. `facing` and `aim` are clock hours."""

    fill: str = PLAIN_COUNTER
    ink: str = ""
    stripe: str = ""
    symbol: str = "none"
    top: str = ""
    left: str = ""
    middle: str = ""
    right: str = ""
    bottom: str = ""
    facing: float | None = None
    aim: float | None = None
    label: str = ""


@dataclass
class PlaceLook:
    """`ground` is the field that gives it its terrain by default."""

    terrain: Terrain
    name: str = ""
    markers: list[Marker] = field(default_factory=list)
    ground: Field | None = None


@dataclass
class PieceLook:
    """`samples` explain it in the legend: for a part of the face, a counter with only that."""

    face: Face
    markers: list[Marker] = field(default_factory=list)
    samples: dict[str, Face] = field(default_factory=dict)
