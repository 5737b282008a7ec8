"""A made-up set-up, so that a search has pieces of every kind even where no position does."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from typing import Any

import yaml

from hexlex.analysis.witnesses.stages import TrialStage
from hexlex.analysis.witnesses.values import patch
from hexlex.checker import types
from hexlex.checker.model import UncertainValue
from hexlex.checker.types import NO_DEFAULT, Field, Kind
from hexlex.core.diagnostics import HexlexError
from hexlex.core.source import Source
from hexlex.core.values import Piece
from hexlex.loading.position import position_document
from hexlex.loading.restating import written_value
from hexlex.loading.ruleset import LoadedRuleset

_OF_A_KIND = 8
_MOST_COUNTERS = 60
_MOST_MAPS = 3


def spare_stages(ruleset: LoadedRuleset, known: list[TrialStage]) -> Iterator[TrialStage]:
    """One for each of the first few maps. `known` stages lend the values that pieces must have."""
    maps: list[str | None] = [*ruleset.files.maps]
    for name in maps[:_MOST_MAPS] or [None]:
        with suppress(HexlexError):
            text = yaml.safe_dump(_Inventor(ruleset, known, name).document(), sort_keys=False)
            yield TrialStage.of(ruleset, [position_document(ruleset, Source("<made up>", text))])


class _Inventor:
    def __init__(
        self, ruleset: LoadedRuleset, known: list[TrialStage], map_name: str | None
    ) -> None:
        self._ruleset = ruleset
        self._map = map_name
        self._labels: list[str] = []
        if map_name and (board := ruleset.atlas[map_name].board).labels:
            middle = len(board.labels) // 2
            near = patch(middle, 100, board.adjacency.__getitem__)
            self._labels = [board.labels[each] for each in near]
        self._models: dict[Kind, list[tuple[TrialStage, Piece]]] = {}
        for stage in known:
            for piece, kind in stage.world.kind_of.items():
                self._models.setdefault(kind, []).append((stage, piece))
        self._kinds: dict[str, Kind] = {}

    def document(self) -> dict[str, Any]:
        rulebook, plans = self._ruleset.rulebook, list(self._plans())
        names = self._names(plans)
        self._kinds = {name: kind for name, (_, kind, _) in zip(names, plans, strict=True)}
        pieces = {
            name: self._piece(number, *plan)
            for number, (name, plan) in enumerate(zip(names, plans, strict=True))
        }
        for declared in rulebook.pieces.values():
            given = {each.name for each in declared.values}
            pieces[declared.name] = self._fields(0, declared.kind, given)
        state = {
            name: self._value(each.type, 0)
            for name, each in rulebook.variables.items()
            if each.default is NO_DEFAULT and not each.keys
        }
        parts = {"map": self._map, "pieces": {k: v for k, v in pieces.items() if v}, "state": state}
        return {"title": "Made up"} | {key: value for key, value in parts.items() if value}

    def _plans(self) -> Iterator[tuple[str | None, Kind, set[str]]]:
        """Each piece's counter, its kind, and the fields that the counter gives."""
        counters, printed = self._ruleset.setups.counters, dict[Kind, list[Any]]()
        for name, counter in islice(counters.by_name.items(), _MOST_COUNTERS):
            if counters.has_kind(counter):
                kind, fields = counters.resolve(counter)
                printed.setdefault(kind, []).append((name, kind, set(fields)))
        used = {*printed, *self._models}
        for kind in (each for each in self._ruleset.rulebook.kinds() if each.is_piece):
            is_abstract = kind not in used and any(kind in each.lineage() for each in used)
            plans = printed.get(kind, [(None, kind, set())])
            for number in () if is_abstract else range(max(len(plans), _OF_A_KIND)):
                yield plans[number % len(plans)]

    def _names(self, plans: list[tuple[str | None, Kind, set[str]]]) -> list[str]:
        rulebook, names = self._ruleset.rulebook, dict[str, None]()
        taken = {*rulebook.routines, *rulebook.enums_with}
        for counter, kind, _ in plans:
            stem = counter if counter and counter.isidentifier() else kind.name.lower()
            free = (f"{stem}_{number}" for number in count(1))
            name = next(n for n in free if not (n in names or n in taken or rulebook.declared(n)))
            names[name] = None
        return list(names)

    def _piece(
        self, number: int, counter: str | None, kind: Kind, given: set[str]
    ) -> dict[str, Any]:
        entry = {"counter": counter} if counter else {"kind": kind.name}
        if "at" in kind.fields and self._labels:
            entry["at"] = self._labels[number % len(self._labels)]
        return entry | self._fields(number, kind, given | entry.keys())

    def _fields(self, number: int, kind: Kind, given: set[str]) -> dict[str, Any]:
        needed = (each for each in kind.fields.values() if each.default is NO_DEFAULT)
        return {
            each.name: self._like_a_model(each, kind, number)
            for each in needed
            if each.name not in given
        }

    def _like_a_model(self, field: Field, kind: Kind, number: int) -> Any:
        is_varied = isinstance(types.innermost(field.type), Kind | types.Enum)
        if (models := self._models.get(kind)) and not is_varied:
            stage, piece = models[number % len(models)]
            if not isinstance(value := stage.value((field, piece)), UncertainValue):
                return written_value(value)
        return self._value(field.type, number)

    def _value(self, type_: types.Type, number: int) -> Any:
        if isinstance(type_, types.Optional):
            return None
        if isinstance(type_, types.RecordType):
            return {name: self._value(each.type, number) for name, each in type_.fields.items()}
        if isinstance(type_, Kind):
            pieces = [name for name, kind in self._kinds.items() if type_ in kind.lineage()]
            names = pieces if type_.is_piece else self._labels
            return names[number % len(names)] if names else None
        if values := types.finite_values(type_, 1000):
            return written_value(values[number % len(values)])
        if isinstance(type_, types.Int):
            return next(
                each
                for each in (1, type_.lowest, type_.highest)
                if each is not None and type_.holds(each)
            )
        return 1 if type_ is types.NUMBER else "x" if type_ is types.TEXT else []
