"""The counters, maps, defaults and scenarios that differ between two editions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from hexlex.analysis.witnesses.carrying import NoCounterpartError, carried_address
from hexlex.analysis.witnesses.stages import Address, TrialStage
from hexlex.analysis.witnesses.stock import Stock
from hexlex.analysis.witnesses.versions import Version
from hexlex.checker.types import Field, Kind
from hexlex.core.values import Piece, Thing, show
from hexlex.game.records.fingerprints import text_hash
from hexlex.runtime.plain import json_value


@dataclass(frozen=True)
class DataChange:
    """`what` is such as "the counter tank". Without a `field`, it changed in some other way."""

    what: str
    field: Field | None = None
    old: str = ""
    new: str = ""
    changes_things: bool = False  # Which places or pieces there are, or how places are linked.

    def __str__(self) -> str:
        if self.field is None:
            return self.what
        return f"{self.what}: {self.field.name} {self.old} → {self.new}"


def changed_data(stock: Stock, new: Version) -> dict[DataChange, list[str]]:
    """Each with the names of the pieces and places that show it."""
    found: dict[DataChange, list[str]] = {}
    ours, theirs = stock.ruleset.files, new.ruleset.files
    if ours is theirs:
        return found
    maps: set[str | None] = set()
    for stage in dict.fromkeys(
        t.stage for t in (*stock.made_up.positions, *stock.written.positions)
    ):
        if twin := new.stage(stage):
            for change, thing in _in_stage(stage, twin, with_map=stage.map not in maps):
                found.setdefault(change, []).extend(thing.name.split("/") if thing else ())
            maps.add(stage.map)
    for name in ours.maps.keys() - maps:
        if name not in theirs.maps or _differs(
            ours.maps[name].read().text, theirs.maps[name].read().text
        ):
            found[DataChange(f"the map {name}", changes_things=True)] = []
    for name, file in ours.scenarios.items():
        if name not in theirs.scenarios or _differs(
            file.read().text, theirs.scenarios[name].read().text
        ):
            found[DataChange(f"the scenario {name}")] = []
    return dict(sorted(found.items(), key=lambda each: each[0].what))


def _differs(old: str, new: str) -> bool:
    return text_hash(old) != text_hash(new)


def _in_stage(
    stage: TrialStage, twin: TrialStage, with_map: bool
) -> Iterator[tuple[DataChange, Thing | None]]:
    if with_map and _shape(stage) != _shape(twin):
        yield DataChange(f"the places or links of the map {stage.map}", changes_things=True), None
    if _cast(stage) != _cast(twin):
        yield DataChange("which pieces there are, or their kinds", changes_things=True), None
    for address in _addresses(stage, with_map):
        with suppress(NoCounterpartError):
            old, new = stage.value(address), twin.value(carried_address(address, twin.world))
            if json_value(old) != json_value(new):
                field, key = address
                thing = key if isinstance(key, Thing) else None
                yield DataChange(_owner(stage, thing), field, show(old), show(new)), thing
    for field in (each for each in stage.world.rulebook.variables.values() if each.keys):
        if other := twin.world.rulebook.variables.get(field.name):
            old, new = show(field.default), show(other.default)
            yield from [(DataChange("the state", field, old, new), None)] * (old != new)


def _cast(stage: TrialStage) -> list[tuple[str, str]]:
    return [(piece.name, kind.name) for piece, kind in stage.world.kind_of.items()]


def _shape(stage: TrialStage) -> object:
    board = stage.world.board
    return board and (board.labels, board.adjacency, board.regions, board.names)


def _addresses(stage: TrialStage, with_map: bool) -> Iterator[Address]:
    for field in stage.world.rulebook.fields:
        if isinstance(field.owner, Kind) and (with_map or field.owner.is_piece):
            yield from ((field, each) for each in stage.world.members(field.owner))
        elif field.owner is None and not field.keys:
            yield field, None


def _owner(stage: TrialStage, thing: Thing | None) -> str:
    if isinstance(thing, Piece):
        if thing.name in stage.world.rulebook.pieces:
            return f"the piece {thing.name}"
        counter = stage.counter(thing)
        return f"the counter {counter}" if counter else f"the kind {stage.world.kind_of[thing]}"
    return f"the map {stage.map} at {thing.name}" if thing else "the state"
