"""Carrying values and trials over to another edition of the rules, by their names."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from hexlex.analysis.witnesses.stages import Address, TrialStage
from hexlex.analysis.witnesses.trials import Trial
from hexlex.checker import types
from hexlex.checker.model import Routine, Rulebook
from hexlex.checker.types import Field
from hexlex.core.values import Record, Value
from hexlex.runtime.world import World

_HELD_BY: dict[types.Type, tuple[type, ...]] = {
    types.BOOL: (bool,),
    types.TEXT: (str,),
    types.NUMBER: (int, Fraction),
}


class NoCounterpartError(Exception):
    """The other edition has no such thing."""


def carried(value: Value, type_: types.Type, world: World) -> Value:
    """The value of that name and type in this world."""
    if value is None and isinstance(type_, types.Optional):
        return None
    try:
        return _carried(value, types.present(type_), world)
    except (KeyError, AttributeError, TypeError, ValueError):
        raise NoCounterpartError from None


def _carried(value: Value, type_: types.Type, world: World) -> Value:
    if isinstance(type_, types.Enum):
        return type_.members[value.name]
    if isinstance(type_, types.Kind):
        return _thing(value.name, type_, world)
    if isinstance(type_, types.RecordType) and isinstance(value, Record):
        given = dict(zip(value.field_names, value, strict=True))
        fields = type_.fields.items()
        return type_.make(carried(given[name], each.type, world) for name, each in fields)
    if isinstance(type_, types.List | types.Deck):
        is_deck = isinstance(type_, types.Deck)
        return tuple(
            carried(each, type_ if is_deck and type(each) is tuple else type_.item, world)
            for each in value
        )
    if isinstance(type_, types.Int):
        fits = value == int(value) and type(value) in (int, Fraction) and type_.holds(value)
    else:
        fits = type(value) in _HELD_BY.get(type_, ())
    if not fits:
        raise NoCounterpartError
    return value


def _thing(name: str, kind: types.Kind, world: World) -> Value:
    if kind.is_piece:
        if kind.name not in world.pieces[name].kinds:
            raise NoCounterpartError
        return world.pieces[name]
    labels = world.board.names if world.board else {}
    if kind is world.rulebook.place:
        return world.places[labels[name]]
    first, second = (world.places[labels[each]] for each in name.split("/"))
    return first.edges[second]


def field_in(rulebook: Rulebook, field: Field) -> Field | None:
    if field.owner is None:
        return rulebook.variables.get(field.name)
    kinds = {**rulebook.types, "Place": rulebook.place, "Edge": rulebook.edge}
    owner = kinds.get(field.owner.name)
    return owner.fields.get(field.name) if isinstance(owner, types.Kind) else None


def carried_address(address: Address, world: World) -> Address:
    field, key = field_in(world.rulebook, address[0]), address[1]
    if field is None or len(field.keys) != len(address[0].keys):
        raise NoCounterpartError
    if field.keys:
        pairs = zip(key, field.keys, strict=True)
        return field, tuple(carried(each, type_, world) for each, (_, type_) in pairs)
    return field, carried(key, field.owner, world) if field.owner else None


def carried_trial(trial: Trial, stage: TrialStage) -> Trial:
    """`stage` is the trial's own, as the other edition reads it."""
    world, changes = stage.world, dict[Address, Value]()
    for address, value in trial.changes.items():
        if address[1] not in trial.absent:
            if value != trial.stage.plain(address):
                there = carried_address(address, world)
                changes[there] = carried(value, there[0].type, world)
            elif address in trial.stage.stated:
                # An example would not mention it, so each edition has its own plain value.
                with suppress(NoCounterpartError):
                    there = carried_address(address, world)
                    if (plain := stage.plain(there)) is not types.NO_DEFAULT:
                        changes[there] = plain
    subject, arguments = trial.subject, trial.arguments
    if isinstance(subject, Routine):
        subject = world.rulebook.routines[subject.name]
        pairs = zip(arguments, subject.parameters, strict=True)
        arguments = tuple(carried(each, type_, world) for each, (_, type_) in pairs)
    absent = frozenset(world.pieces[each.name] for each in trial.absent)
    return replace(
        trial, stage=stage, changes=changes, absent=absent, subject=subject, arguments=arguments
    )
