"""What a map's files say, apart from how they say it. An edit is checked against this."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hexlex.board.mapfile import MapFile
from hexlex.checker.types import Kind
from hexlex.core.values import show
from hexlex.files.yaml_nodes import Mapping
from hexlex.loading.assumed_state import guessed_pairs
from hexlex.loading.counters import Given, given_fields
from hexlex.loading.setup import read_field
from hexlex.runtime.world import World

Spot = tuple[int, ...]  # A place's index, or those of an edge's two ends with the lower first.


class Fact(NamedTuple):
    """`why` is that of an entry that is marked `assumed`."""

    value: str
    status: str = "stated"
    why: str | None = None


@dataclass
class MapFacts:
    fields: dict[tuple[Spot, str], Fact]
    links: dict[Spot, str | None]  # Each edge of an area, with why it is assumed if it is.
    regions: dict[str, set[int]]


def entries_of(map_file: MapFile, part: str) -> Iterator[tuple[list[Spot], Mapping]]:
    """`part` is `places` or `edges`."""
    if part == "places":
        return (([(it,) for it in places], entry) for places, entry in map_file.place_entries)
    return (([*pairs], entry) for pairs, entry in map_file.edge_entries)


def fact_of(kind: Kind, given: Given, world: World) -> Fact:
    _, value, status = read_field(kind, given, world)
    return Fact(show(value), status, given.assumed.text.strip() if given.assumed else None)


def read_facts(map_file: MapFile, world: World) -> MapFacts:
    board, rulebook, guessed = map_file.board, world.rulebook, guessed_pairs(map_file)
    facts = MapFacts({}, {}, {name: set(places) for name, places in board.regions.items()})
    for part, kind in ("places", rulebook.place), ("edges", rulebook.edge):
        for spots, entry in entries_of(map_file, part):
            for name, given in given_fields(entry, "the map", kind).items():
                fact = fact_of(kind, given, world)
                facts.fields |= {(spot, name): fact for spot in spots}
            for spot in (each for each in spots if each[1:] and each[1] in board.areas):
                facts.links[spot] = entry.text("assumed").strip() if spot in guessed else None
    return facts
