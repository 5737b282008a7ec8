"""Building a position on top of one that is built already, so that cost follows what it adds.

Most worked examples are a scenario with a few pieces moved, or a few pieces on a large map. Their
places, edges and pieces are the same objects as the scenario's or the bare map's, and their state
shares every column that they leave alone. A thing carries its fixed fields, so a position that
changes one cannot share that thing. It gets a copy of a piece that nothing refers to, and otherwise
starts from further back. Any fault is left for a build from nothing to report, so sharing changes
no message.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache

from hexlex.board.mapfile import MapFile
from hexlex.checker.model import Rulebook
from hexlex.checker.types import Field, Kind
from hexlex.core.diagnostics import HexlexError, Report
from hexlex.core.effort import metered
from hexlex.core.source import Span
from hexlex.core.values import Piece
from hexlex.files.ruleset import RulesetFiles
from hexlex.files.yaml_nodes import Mapping
from hexlex.loading.counters import Counters, listed_pieces
from hexlex.loading.setup import Setup
from hexlex.runtime.world import World

_BASES_KEPT = 8
_MOST_RENEWED = 50  # Each takes a pass over all the pieces.
_NOT_FIELDS = ("kind", "counter", "count", "assumed")


class SetupCache:
    """Builds a ruleset's set-ups, and keeps the few that others last started from."""

    def __init__(self, files: RulesetFiles, rulebook: Rulebook) -> None:
        self._files = files
        self._rulebook = rulebook
        self._base = lru_cache(_BASES_KEPT)(self._build_base)

    @cached_property
    def counters(self) -> Counters:
        files = self._files
        return Counters(
            [
                files.rosters[it] if it.is_sheet else it.document("counters")
                for it in files.counters
            ],
            self._rulebook,
        )

    def build(self, map_file: MapFile | None, layers: list[Mapping], blame: Span | None) -> Setup:
        """`blame` is where to report state that nothing gives."""
        shared = self._shared(map_file, layers) if self._keeps_the_map(layers[-1:]) else None
        return shared or self._from_nothing(map_file, layers, blame)

    def _from_nothing(
        self, map_file: MapFile | None, layers: list[Mapping], blame: Span | None
    ) -> Setup:
        limits, counters, report = self._files.limits, self.counters, Report()
        with report.collecting(), metered(limits, "this position", blame):
            setup = Setup(self._rulebook, map_file, report)
            pieces = listed_pieces(layers, limits, report, self._rulebook.pieces.values())
            setup.build(layers, pieces, counters, blame)
        report.raise_errors()
        return setup

    def _build_base(self, map_file: MapFile | None, *layers: Mapping) -> Setup | None:
        """None if it cannot stand alone, as when it leaves a field for others to give."""
        with suppress(HexlexError):
            if layers and self._keeps_the_map(layers) and (bare := self._base(map_file)):
                return self._extended(bare, list(layers))
            return self._from_nothing(map_file, list(layers), None)
        return None

    def _shared(self, map_file: MapFile | None, layers: list[Mapping]) -> Setup | None:
        with suppress(HexlexError):
            for base, added in self._bases(map_file, layers):
                if base and (setup := self._extended(base, added)):
                    return setup
        return None

    def _bases(
        self, map_file: MapFile | None, layers: list[Mapping]
    ) -> Iterator[tuple[Setup | None, list[Mapping]]]:
        """What the position may start from, the nearest first, each with the layers that remain."""
        if layers[1:]:
            yield self._base(map_file, *layers[:-1]), layers[-1:]
        if self._keeps_the_map(layers):
            yield self._base(map_file), layers

    def _keeps_the_map(self, layers: Sequence[Mapping]) -> bool:
        kinds = {"places": self._rulebook.place, "edges": self._rulebook.edge}
        return all(
            _is_state(layer.mapping(key).mapping(name), kind)
            for layer in layers
            for key, kind in kinds.items()
            for name in layer.mapping(key).keys
        )

    def _extended(self, base: Setup, layers: list[Mapping]) -> Setup | None:
        """None if the layers change so much of the base's pieces that all must be built anew."""
        world, report, limits = base.world, Report(), self._files.limits
        changes, additions = _parted(layers, world)
        if not all(_has_only_fields(entry, world.kind_of[piece]) for piece, entry in changes):
            return None
        fixed = _fixed_fields(changes, world)
        if len({piece for piece, _ in fixed}) > _MOST_RENEWED or any(
            base.is_doubtful(piece, field) or piece in base.referred_to() for piece, field in fixed
        ):
            return None
        with metered(limits, "this position"):
            pieces = listed_pieces(additions, limits, report)
            is_taken = any(
                each.name in world.pieces or each.name in world.groups for each in pieces
            )
            if is_taken or len(world.pieces) + len(pieces) > limits.pieces:
                return None
            setup = base.branch(report)
            renewed = {piece: setup.renew(piece) for piece in dict(fixed)}
            changes = [(renewed.get(piece, piece), entry) for piece, entry in changes]
            setup.extend(layers, pieces, changes, self.counters)
        report.raise_errors()
        # A new guess would come after the others, and not in the order of the pieces.
        return None if any(setup.is_doubtful(renewed[it], field) for it, field in fixed) else setup


def _parted(
    layers: list[Mapping], world: World
) -> tuple[list[tuple[Piece, Mapping]], list[Mapping]]:
    """The entries for pieces that the world has, and the layers with only the other pieces."""
    changes, additions = [], []
    for layer in layers:
        listed, new = layer.mapping("pieces"), Mapping(layer.span)
        for name, key in listed.keys.items():
            if name in world.groups or name in world.pieces:
                members = world.groups.get(name) or [world.pieces[name]]
                changes += [(each, listed.mapping(name)) for each in members]
            else:
                new.keys[name], new.values[name] = key, listed.values[name]
        additions.append(replace(layer, values={"pieces": new}))
    return changes, additions


def _fixed_fields(changes: list[tuple[Piece, Mapping]], world: World) -> list[tuple[Piece, Field]]:
    given = ((it, world.kind_of[it].fields[name]) for it, entry in changes for name in entry.keys)
    return [(piece, field) for piece, field in given if not field.changing]


def _has_only_fields(entry: Mapping, kind: Kind) -> bool:
    return all(name not in _NOT_FIELDS and name in kind.fields for name in entry.keys)


def _is_state(entry: Mapping, kind: Kind) -> bool:
    """Whether it gives only fields that are declared with `var`."""
    return _has_only_fields(entry, kind) and all(kind.fields[name].changing for name in entry.keys)
