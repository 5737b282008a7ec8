"""Large positions of the tutorial game, as plain data for the peers and as files for hexlex."""

from __future__ import annotations

import shutil
from dataclasses import dataclass
from pathlib import Path
from random import Random

FORD = Path(__file__).parent.parent / "examples" / "ford"
Hex = tuple[int, int]


def neighbours(hex_: Hex, columns: int, rows: int) -> list[Hex]:
    """In map order, for flat tops with the even columns lower."""
    column, row = hex_
    up = row if column % 2 == 0 else row - 1
    near = [
        (column - 1, up),
        (column - 1, up + 1),
        (column, row - 1),
        (column, row + 1),
        (column + 1, up),
        (column + 1, up + 1),
    ]
    return [(c, r) for c, r in near if 1 <= c <= columns and 1 <= r <= rows]


@dataclass
class Field:
    columns: int
    rows: int
    terrain: dict[Hex, str]
    rivers: set[tuple[Hex, Hex]]
    roads: set[tuple[Hex, Hex]]
    units: dict[str, tuple[str, str, Hex]]  # Its side, its counter and where it stands.

    def label(self, hex_: Hex) -> str:
        digits = 2 if max(self.columns, self.rows) < 100 else 3
        return f"{hex_[0]:0{digits}}{hex_[1]:0{digits}}"

    def write(self, folder: Path) -> Path:
        """The tutorial's rules, with this as the scenario `field`."""
        shutil.copytree(
            FORD, folder, ignore=shutil.ignore_patterns("examples", "maps", "scenarios")
        )
        digits = len(self.label((1, 1))) // 2
        labels = "C" * digits + "R" * digits
        lines = [
            f"grid: {{columns: {self.columns}, rows: {self.rows}, labels: {labels}}}",
            "places:",
        ]
        for kind in ("woods", "lake", "town"):
            hexes = ", ".join(
                self.label(each) for each, terrain in self.terrain.items() if terrain == kind
            )
            lines.append(f"  - {{terrain: {kind}, at: [{hexes}]}}")
        lines.append("edges:")
        for name, edges in (("river", self.rivers), ("road", self.roads)):
            pairs = ", ".join(f"{self.label(a)}/{self.label(b)}" for a, b in sorted(edges))
            lines.append(f"  - {{{name}: true, between: [{pairs}]}}")
        pieces = [
            f"  {name}: {{counter: {counter}, side: {side}, at: {self.label(at)}}}"
            for name, (side, counter, at) in self.units.items()
        ]
        for name, text in (("maps", lines), ("scenarios", ["map: field", "pieces:", *pieces])):
            (folder / name).mkdir()
            (folder / name / "field.yaml").write_text("\n".join(text) + "\n")
        return folder


def random_field(columns: int, rows: int, units: int, seed: int = 1) -> Field:
    """A quarter is woods, towns or lakes. Roads run every 8 rows, rivers every 10 columns."""
    random = Random(seed)
    hexes = [(column, row) for column in range(1, columns + 1) for row in range(1, rows + 1)]
    kinds = random.choices(["clear", "woods", "town", "lake"], [75, 17, 4, 4], k=len(hexes))
    terrain = dict(zip(hexes, kinds, strict=True))
    edges = [(a, b) for a in hexes for b in neighbours(a, columns, rows) if a[0] < b[0]]
    rivers = {(a, b) for a, b in edges if a[0] % 10 == 5}
    roads = {(a, b) for a, b in edges if a[1] == b[1] and a[1] % 8 == 4}
    stands = random.sample([each for each in hexes if terrain[each] != "lake"], units)
    pieces = {
        f"u{number}": (random.choice(["blue", "red"]), random.choice(["infantry", "cavalry"]), at)
        for number, at in enumerate(stands)
    }
    return Field(columns, rows, terrain, rivers, roads, pieces)


def crossing() -> Field:
    """The tutorial game's own scenario. Its unit `r2` starts reduced."""
    terrain = {(column, row): "clear" for column in range(1, 8) for row in range(1, 6)}
    terrain |= dict.fromkeys([(2, 2), (3, 2), (5, 4), (6, 4)], "woods") | {
        (3, 5): "lake",
        (6, 3): "town",
    }
    rivers = {(a, b) for a in terrain if a[0] == 4 for b in neighbours(a, 7, 5) if b[0] == 5}
    roads = {((column, 3), (column + 1, 3)) for column in range(1, 7)}
    units = {
        "b1": ("blue", "infantry", (1, 3)),
        "b2": ("blue", "infantry", (1, 2)),
        "b3": ("blue", "cavalry", (1, 4)),
        "r1": ("red", "infantry", (5, 3)),
        "r2": ("red", "infantry", (6, 3)),
    }
    return Field(7, 5, terrain, rivers, roads, units)
