"""A position of an author's own: another one, with counters added or moved, and state set."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import yaml

from hexlex.analysis.examples.excerpt import merge_into, set_up
from hexlex.authoring.starter import yaml_text
from hexlex.checker import types
from hexlex.checker.types import NO_DEFAULT, Field, Kind
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.source import Source
from hexlex.loading.changes import changed, find_target, key_of, split_setting
from hexlex.loading.position import Position, layered_position, position_document, read_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode


@dataclass(frozen=True)
class Arrangement:
    """`name` is the `start`'s, if it has one. A piece that is `moved` to "" is off the map."""

    start: Position
    name: str
    added: dict[str, dict[str, str]] = field(default_factory=dict)
    moved: dict[str, str] = field(default_factory=dict)
    settings: tuple[str, ...] = ()

    @property
    def pieces(self) -> dict[str, dict[str, str]]:
        """What its own file would say of them."""
        places = {name: {"at": place or "none"} for name, place in self.moved.items()}
        return {it: self.added.get(it, {}) | places.get(it, {}) for it in self.added | places}

    def set_up(self) -> dict[str, Any]:
        """As a position's file would have it, but for the settings."""
        data = set_up(self.start, self.name)
        if not self.start.layers and self.start.world.board:
            data["map"] = next(iter(self.start.ruleset.files.maps))
        merge_into(data, {"pieces": self.pieces} if self.pieces else {})
        return data

    @cached_property
    def placed(self) -> Position:
        """Before the settings. It is read from the very YAML that an example would have."""
        ruleset, world = self.start.ruleset, self.start.world
        for name in self.pieces:
            is_there = name in world.pieces or name in world.groups
            if is_there == (name in self.added):
                message = f"this position has {'a' if is_there else 'no'} piece called `{name}`"
                advice = "give it another name" if is_there else "it may have been renamed"
                raise error("unknown-name" if not is_there else "bad-name", message, None, advice)
        if not self.pieces:
            return self.start
        text = yaml.safe_dump(self.set_up(), sort_keys=False, allow_unicode=True)
        source = Source("<set-up>", text)
        try:
            return read_position(ruleset, position_document(ruleset, source))
        except HexlexError as failure:  # The author has never seen that text.
            raise HexlexError(
                *(
                    replace(each, span=None) if each.span and each.span.source is source else each
                    for each in failure.diagnostics
                )
            ) from None

    @cached_property
    def position(self) -> Position:
        return changed(self.placed, self.settings)

    def with_sound_pieces(self) -> tuple[Arrangement, list[Diagnostic]]:
        """After the files have changed, without what they no longer allow, and with a word why."""
        world = self.start.world
        places = {"", *(world.board.names if world.board else ())}
        names = [it for it in self.pieces if (it in self.added) != (it in world.pieces)]
        names = [each for each in names if self.moved.get(each, "") in places]
        # Two counters that have changed places may be sound only together.
        kept, dropped = ([] if _fault_of(self._only(names)) else names), []
        for name in [each for each in self.pieces if each not in kept]:
            if fault := _fault_of(self._only([*kept, name])):
                message = f"what you did to `{name}` is taken back: {fault.message}"
                dropped.append(replace(fault, message=message, span=None, severity="warning"))
            else:
                kept.append(name)
        return self._only(kept), dropped

    def _only(self, names: list[str]) -> Arrangement:
        added = {name: it for name, it in self.added.items() if name in names}
        moved = {name: it for name, it in self.moved.items() if name in names}
        return replace(self, added=added, moved=moved)

    def as_far_as_sound(self) -> tuple[Position, list[Diagnostic]]:
        """The position without the settings that are at fault, and their faults."""
        position, faults = self.placed, list[Diagnostic]()
        with suppress(HexlexError):
            return self.position, []
        for setting in self.settings:
            try:
                position = changed(position, [setting])
            except HexlexError as failure:
                faults += failure.diagnostics
        return position, faults

    def placing(self, piece: str) -> list[str]:
        """The settings that say where a piece stands, and so would undo a move of it."""
        position, found = self.placed, []
        for setting in self.settings:
            with suppress(HexlexError):
                target = find_target(position, split_setting(setting, "<set>")[0].text_span())
                owner = target.field.locates and key_of(position.machine(Mode.PLAIN), target)
                found += [setting] if owner is position.world.pieces.get(piece) else []
        return found


def on_empty_map(ruleset: LoadedRuleset, name: str, options: frozenset[str]) -> Position:
    document = position_document(ruleset, Source("<set-up>", f"map: {yaml_text(name)}"))
    return layered_position(ruleset, [document], options)


def _fault_of(arrangement: Arrangement) -> Diagnostic | None:
    try:
        _ = arrangement.placed
    except HexlexError as failure:
        return failure.diagnostics[0]
    return None


@dataclass(frozen=True)
class Blank:
    """What a new piece can start from, and the fields that it must then be given."""

    key: str  # `counter` or `kind`.
    name: str
    wanted: list[Field]


def blanks(ruleset: LoadedRuleset) -> list[Blank]:
    """The counters, and then the kinds, of the pieces that can stand on a map."""
    rulebook, counters = ruleset.rulebook, ruleset.setups.counters
    starts: list[tuple[str, str, Kind, set[str]]] = []
    for name, counter in counters.by_name.items():
        with suppress(HexlexError):  # One that names no kind is a part of others.
            kind, given = counters.resolve(counter)
            starts.append(("counter", name, kind, {*given}))
    starts += [("kind", each.name, each, set()) for each in rulebook.kinds() if each.is_piece]

    def is_wanted(each: Field, given: set[str]) -> bool:
        is_open = each.default is NO_DEFAULT or types.present(each.type) is rulebook.players
        return is_open and not each.locates and each.name not in given

    return [
        Blank(key, name, [it for it in kind.fields.values() if is_wanted(it, given)])
        for key, name, kind, given in starts
        if any(each.locates for each in kind.fields.values())
    ]
