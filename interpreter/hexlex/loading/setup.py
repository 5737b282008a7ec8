"""Building a world and its first state from what a position's files give."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache, partial
from typing import Any

from hexlex.board.mapfile import MapFile
from hexlex.checker import types
from hexlex.checker.literals import Things, part_of, read_literal
from hexlex.checker.model import DeclaredPiece, Rulebook, UncertainValue
from hexlex.checker.types import NO_DEFAULT, Field, Kind, described
from hexlex.core.diagnostics import Report, error
from hexlex.core.effort import spend, spend_on_text
from hexlex.core.source import Span
from hexlex.core.values import Piece, Thing, Value, by_index, show
from hexlex.core.wording import counted, joined, quoted, suggest
from hexlex.files.yaml_nodes import Mapping, Node, Scalar
from hexlex.loading.assumed_state import accumulating, assumed_defaults, guessed_pairs
from hexlex.loading.counters import Counters, Given, Specification, given_fields
from hexlex.runtime.starting_values import AssumedStart
from hexlex.runtime.state import OCCUPANTS, Defaults, State
from hexlex.runtime.world import World, doubt_attribute, value_attribute

_Listed = tuple[Piece, Kind, dict[str, Given]]


def read_field(kind: Kind, given: Given, things: Things) -> tuple[Field, Value, str]:
    """The field, its value, and whether that is `stated`, `assumed` or `unknown`."""
    name, node = given.key.text, given.value
    if name not in kind.fields:
        listed = (
            f"its fields are {quoted(kind.fields)}"
            if kind.fields
            else f"declare it in `kind {kind}`"
        )
        message = f"{described(kind)} has no field `{name}`"
        if given.key.delimiter:
            listed += "; `sheets` in ruleset.yaml can skip or rename a column"
        raise error("unknown-key", message, given.key.span, suggest(name, kind.fields, listed))
    field, status = kind.fields[name], "stated"
    wordy = types.innermost(field.type) is types.TEXT
    if wordy and isinstance(node, Scalar) and node.text.endswith('?"'):
        return field, read_literal(part_of(node, 0, len(node.text)), field.type, things), status
    if isinstance(node, Scalar) and node.text.endswith("?") and not (wordy and field.changing):
        if field.changing or field.locates:
            message = f"`{name}` is part of the game's state, so it cannot be unknown or assumed"
            raise error("bad-value", message, node.span, "give its value, without `?`")
        if node.text == "?":
            return field, None, "unknown"
        node, status = part_of(node, 0, len(node.text) - 1), "assumed"
    return field, read_literal(node, field.type, things), status


def _on_the_map(things: Sequence[Thing]) -> str:
    return f"the map at {joined((each.name for each in things), most=3)}"


class Setup:
    """A world and its first `state`, in the making. Faults go to the report, to be shown all."""

    state: State

    def __init__(self, rulebook: Rulebook, map_file: MapFile | None, report: Report) -> None:
        board = map_file.board if map_file else None
        if board:  # Each edge is named by its two ends.
            spend_on_text(
                sum(
                    len(label) * len(near)
                    for label, near in zip(board.labels, board.adjacency, strict=True)
                )
            )
        self.world = World(rulebook, board)
        self._rulebook = rulebook
        self._map = map_file
        self._report = report
        self._values: dict[Field, dict[Value, Value]] = {field: {} for field in rulebook.fields}
        self._doubts: dict[Field, dict[Thing, UncertainValue]] = {}
        self._shared_doubts: dict[object, UncertainValue] = {}
        self._read: dict[object, tuple[Field, Value, str]] = {}
        self._piece_spans: dict[Thing, Span] = {}
        self._assumed_defaults = assumed_defaults(self.world)
        self._accumulating = cache(partial(accumulating, rulebook))
        self._base: Setup | None = None
        self._referred_to: set[Piece] | None = None
        self._given: set[Field] = set()  # Those whose values are no longer the base's.
        self._listed: set[Piece] = set()  # The pieces that a branch has added or given fields to.

    def build(
        self,
        layers: list[Mapping],
        pieces: list[Specification],
        counters: Counters,
        blame: Span | None,
    ) -> None:
        """`blame` is where to report state that nothing gives."""
        added = self._add(pieces, counters)
        self._give_map()
        for declared in filter(None, (each.declared for each in pieces)):
            with self._report.collecting():
                self._give_declared(declared)
        self._give_layers(added, layers)
        self._finish(blame)

    def branch(self, report: Report) -> Setup:
        """A copy of a finished set-up, to `extend`."""
        twin = copy(self)
        twin.world, twin._report, twin._base = self.world.twin(), report, self
        twin._values, twin._doubts = self._values.copy(), self._doubts.copy()
        twin._shared_doubts = self._shared_doubts.copy()
        twin._read, twin._piece_spans, twin._given, twin._referred_to = {}, {}, set(), None
        return twin

    def referred_to(self) -> set[Piece]:
        """The pieces that stand in some value, default or key of a finished set-up."""
        if self._referred_to is None:
            self._referred_to, waiting = set(), [*self.state.defaults.values.values()]
            for field, given in self._values.items():
                waiting += given.items() if field.keys else given.values()
            while waiting:
                if isinstance(value := waiting.pop(), Piece):
                    self._referred_to.add(value)
                elif isinstance(value, tuple):
                    waiting += value
        return self._referred_to

    def is_doubtful(self, piece: Piece, field: Field) -> bool:
        return piece in self._doubts.get(field, ())

    def renew(self, old: Piece) -> Piece:
        """Gives a branch its own copy of a piece that is not `referred_to`."""
        new = self.world.renew(old)
        for field in self.world.kind_of[new].fields.values():
            if field.locates:  # So that the stacks are listed again.
                self._own(field)
            for by_field in self._values, self._doubts:
                if old in by_field.get(field, ()):
                    own = by_field[field] = by_field[field].copy()
                    own[new] = own.pop(old)
        return new

    def extend(
        self,
        layers: list[Mapping],
        pieces: list[Specification],
        changes: list[tuple[Piece, Mapping]],
        counters: Counters,
    ) -> None:
        """Adds `pieces`. The rest must give only state, unless to a piece that is renewed."""
        added = self._add(pieces, counters)
        for piece, entry in changes:
            kind = self.world.kind_of[piece]
            added.append((piece, kind, given_fields(entry, f"the piece `{piece}`", kind)))
        self._listed = {piece for piece, _, _ in added}
        self._give_layers(added, layers)
        self._finish(None)

    def _add(self, pieces: list[Specification], counters: Counters) -> list[_Listed]:
        world, added = self.world, []
        for specification in pieces:
            with self._report.collecting():
                kind, fields = counters.resolve(specification)
                piece = world.add_piece(specification.name, kind)
                self._piece_spans[piece] = specification.span
                added.append((piece, kind, fields))
                if specification.group:
                    world.groups.setdefault(specification.group, []).append(piece)
        return added

    def _give_declared(self, declared: DeclaredPiece) -> None:
        world, section = self.world, declared.section
        bit = self._rulebook.guesses_in(section.bit) if section else 0
        for field, value in declared.values.items() if declared.name in world.pieces else ():
            piece = world.pieces[declared.name]
            self._own(field)[piece] = world.bind(value, declared.span)
            if section and bit:
                doubt = UncertainValue(section.label, section.heading, known=True, bit=bit)
                self._doubts[field][piece] = doubt

    def _give_layers(self, pieces: list[_Listed], layers: list[Mapping]) -> None:
        for piece, kind, fields in pieces:
            self._give([piece], kind, fields.values())
        for layer in layers:
            self._give_each(layer.mapping("places"), self._rulebook.place)
            self._give_each(layer.mapping("edges"), self._rulebook.edge)
            self._give_state(layer.mapping("state"))

    def _own(self, field: Field) -> dict[Value, Value]:
        """A field's values, to write to."""
        if field not in self._given:
            self._given.add(field)
            self._values[field] = self._values[field].copy()
            self._doubts[field] = self._doubts.get(field, {}).copy()
        return self._values[field]

    def _give(
        self, owners: Sequence[Thing], kind: Kind, fields: Iterable[Given], merge: bool = False
    ) -> None:
        for given in fields:
            spend(4 + len(owners) // 2, given.key.span)
            if field := kind.fields.get(given.key.text):
                # A value that cannot be read is reported as that, and not also as missing.
                values = self._own(field)
                earlier = {owner: values[owner] for owner in owners if owner in values}
                values.update(dict.fromkeys(owners))
            with self._report.collecting():
                field, value, status = self._read_field(kind, given)
                doubt = self._doubt(given, status)
                self._values[field].update(dict.fromkeys(owners, value))
                doubts = self._doubts.setdefault(field, {})
                for owner in owners:
                    doubts.pop(owner, None)
                    if doubt:
                        doubts[owner] = doubt
                for owner in (each for each in earlier if merge and earlier[each] != value):
                    message = (
                        f"an earlier entry gives {owner} the `{field.name}` {show(earlier[owner])}"
                    )
                    raise error(
                        "conflict", message, given.value.span, "list it in only one of the two"
                    )

    def _read_field(self, kind: Kind, given: Given) -> tuple[Field, Value, str]:
        """A counter's values are read once, however many pieces start from it."""
        key = kind, given.key, given.value
        if key not in self._read:
            field, value, status = read_field(kind, given, self.world)
            self._read[key] = field, self.world.bind(value, given.value.span), status
        return self._read[key]

    def _doubt(self, given: Given, status: str) -> UncertainValue | None:
        what, span = f"`{given.key.text}` of {given.origin}", given.value.span
        if status == "unknown":
            return UncertainValue(what, span, known=False)
        marker = given.value if status == "assumed" else given.assumed
        if marker is None:
            return None
        why = given.assumed.text.strip() if given.assumed else ""
        return self._assume(
            marker, given.origin, what if marker is given.value else given.origin, why
        )

    def _assume(self, marker: Node, origin: str, what: str, why: str) -> UncertainValue:
        """One guess stands for all that the same mark covers."""
        if (marker, origin) not in self._shared_doubts:
            self._rulebook.require_bit(marker.span, len(self.world.doubts))
            self._shared_doubts[marker, origin] = self.world.assume(what, why, marker.span)
        return self._shared_doubts[marker, origin]

    def _give_map(self) -> None:
        if self._map is None:
            return
        world, rulebook, assumed = self.world, self._rulebook, self._map.assumed
        for indexes, entry in self._map.place_entries:
            places = [world.places[index] for index in indexes]
            self._give(
                places,
                rulebook.place,
                given_fields(entry, _on_the_map(places), rulebook.place).values(),
                merge=True,
            )
        guessed = guessed_pairs(self._map)
        for pairs, entry in self._map.edge_entries:
            edges = [world.places[a].edges[world.places[b]] for a, b in pairs]
            self._give(
                edges,
                rulebook.edge,
                given_fields(entry, origin := _on_the_map(edges), rulebook.edge).values(),
                merge=True,
            )
            links = [edge for edge, pair in zip(edges, pairs, strict=True) if pair in guessed]
            if links and (marker := entry.scalar("assumed")):
                bit = self._assume(marker, origin, origin, marker.text.strip()).bit
                world.assumed_links.update(dict.fromkeys(links, bit))
        if assumed:
            doubt = world.assume("the map", assumed.text.strip(), assumed.span)
            world.map_bit = doubt.bit
            for kind in (rulebook.place, rulebook.edge):
                for field in kind.fields.values():
                    spend(len(world.members(kind)) // 4)
                    everywhere = dict.fromkeys(world.members(kind), doubt)
                    self._doubts[field] = everywhere | self._doubts.get(field, {})

    def _give_each(self, entries: Mapping, kind: Kind) -> None:
        for label, key in entries.keys.items():
            with self._report.collecting():
                thing, origin = self.world.find(key, kind), f"the {kind.name.lower()} {label}"
                self._give(
                    [thing], kind, given_fields(entries.mapping(label), origin, kind).values()
                )

    def _give_state(self, state: Mapping) -> None:
        variables = self._rulebook.variables
        for key, node in state.entries():
            with self._report.collecting():
                if key.text not in variables:
                    suggestion = suggest(key.text, variables, "declare it in the rules, with `var`")
                    raise error(
                        "unknown-key", f"no state is called `{key.text}`", key.span, suggestion
                    )
                self._give_variable(variables[key.text], (), node)

    def _give_variable(self, field: Field, keys: tuple[Value, ...], node: Node) -> None:
        def read(written: Node, type_: types.Type) -> Value:
            return self.world.bind(read_literal(written, type_, self.world), written.span)

        if len(keys) == len(field.keys):
            self._own(field)[keys or None] = None
            self._values[field][keys or None] = read(node, field.type)
            return
        name, type_ = field.keys[len(keys)]
        if not isinstance(node, Mapping):
            message = f"`{field.name}` has a value for each `{name}`"
            raise error(
                "bad-value", message, node.span, f"write a mapping whose keys are of `{type_}`"
            )
        seen = set()
        for key, value in node.entries():
            with self._report.collecting():
                if (read_key := read(key, type_)) in seen:
                    raise error(
                        "duplicate-key", f"{show(read_key)} is given twice", key.span, "remove one"
                    )
                seen.add(read_key)
                self._give_variable(field, (*keys, read_key), value)

    def _finish(self, blame: Span | None) -> None:
        world, fields, base = self.world, self._rulebook.fields, self._base
        defaults = Defaults(tuple(world.pieces.values()))
        columns: list[Any] = [None] * len(fields)
        members = cache(world.members)
        for field in (each for each in fields if not isinstance(each.owner, types.RecordType)):
            if base and self._is_as_in_base(field):
                columns[field.number] = base.state.columns[field.number]
                defaults.values[field] = base.state.defaults.values[field]
                if field.changing:
                    defaults.columns[field] = base.state.defaults.columns[field]
            else:
                owners = members(field.owner) if isinstance(field.owner, Kind) else (None,)
                with self._report.collecting():
                    columns[field.number] = self._column(field, owners, defaults, blame)
            if field.changing and field.period:
                defaults.by_period.setdefault(field.period, []).append(field)
            if field.changing:
                self._note_start(field, defaults.values.get(field))
        is_moved = any(each.locates for each in self._given) or self._piece_spans
        stacks = (
            base.state.columns[OCCUPANTS] if base and not is_moved else self._occupants(defaults)
        )
        self.state = State(defaults, [*columns, stacks])

    def _note_start(self, field: Field, default: Value) -> None:
        doubts, doubt = self._doubts.get(field, {}), self._assumed_defaults.get(field)
        if doubts or doubt:
            self.world.assumed_fields.add(field)
            self.world.starts[field] = AssumedStart(
                field, default, doubt, self._values[field], doubts, field in self._accumulating()
            )
        else:
            self.world.assumed_fields.discard(field)

    def _is_as_in_base(self, field: Field) -> bool:
        has_new_owners = (
            self._piece_spans and isinstance(field.owner, Kind) and field.owner.is_piece
        )
        return field not in self._given and not has_new_owners

    def _occupants(self, defaults: Defaults) -> list[tuple[Piece, ...]]:
        """The pieces in each place, in the position's order. A branch moves only its own."""
        base = self._base
        occupants: list[tuple[Piece, ...]] = (
            base.state.columns[OCCUPANTS].copy() if base else [()] * len(self.world.places)
        )
        if base:
            old = {base.world.pieces.get(each.name) for each in self._listed}
            for index, pieces in base._stacks(filter(None, old), base.state.defaults).items():
                occupants[index] = tuple(each for each in occupants[index] if each not in pieces)
        arriving = self._listed if base else self.world.kind_of
        for index, pieces in self._stacks(arriving, defaults).items():
            occupants[index] = tuple(sorted([*occupants[index], *pieces], key=by_index))
        return occupants

    def _stacks(self, pieces: Iterable[Piece], defaults: Defaults) -> dict[int, set[Piece]]:
        """Those of the pieces that are on the map, by the index of their place."""
        stacks: dict[int, set[Piece]] = {}
        for piece in pieces:
            field = self.world.kind_of[piece].fields.get("at")
            if place := field and self._values[field].get(piece, defaults.values.get(field)):
                stacks.setdefault(place.index, set()).add(piece)
        return stacks

    def _column(
        self, field: Field, owners: tuple[Any, ...], defaults: Defaults, blame: Span | None
    ) -> Any:
        """A `var`'s column. A fixed field has none: its values go onto the things themselves."""
        world, given, kind = self.world, self._values[field], field.owner
        spend(len(owners) + (len(world.pieces) // 2 if kind else 0), field.span)
        lacking = [owner for owner in owners if owner not in given]
        if field.default is NO_DEFAULT and lacking:
            self._report_lacking(field, lacking, blame)
        needed = field.default is not NO_DEFAULT and owners and (lacking or field.period)
        default = defaults.values[field] = world.bind(field.default, field.span) if needed else None
        if not field.changing:
            if doubt := self._assumed_defaults.get(field):
                self._doubts[field] = dict.fromkeys(lacking, doubt) | self._doubts.get(field, {})
            self._fix(field, owners, lambda owner: given.get(owner, default))
            return None
        size = len(world.pieces) if isinstance(kind, Kind) and kind.is_piece else len(owners)
        blank = defaults.columns[field] = {} if field.keys else [default] * size
        if field.keys:
            return {keys: value for keys, value in given.items() if value != default}
        column = blank.copy()
        for owner, value in given.items():
            column[owner.index if owner else 0] = value
        return column

    def _fix(
        self, field: Field, owners: Iterable[Thing], value_of: Callable[[Thing], Value]
    ) -> None:
        attribute, doubts = value_attribute(field), self._doubts.get(field, {})
        for owner in self._listed.intersection(owners) if self._base else owners:
            setattr(owner, attribute, value_of(owner))
        if doubts:
            for owner in owners:
                setattr(owner, doubt_attribute(field), doubts.get(owner))
        for doubt in doubts.values():
            (self.world.assumed_fields if doubt.known else self.world.unknown_fields).add(field)

    def _report_lacking(self, field: Field, owners: list[Value], blame: Span | None) -> None:
        suggestion = f"give it {described(field.type)}, or give the field a default"
        if field.owner is None:
            message = f"the state `{field.name}` has no default, and no position gives it a value"
            self._report.error("missing-field", message, blame or field.span, suggestion)
        elif owners[0] in self._piece_spans:
            for piece in owners:
                message = f"`{piece}` lacks `{field.name}`"
                self._report.error("missing-field", message, self._piece_spans[piece], suggestion)
        else:
            assert self._map
            others = f", as do {counted(len(owners) - 1, 'other')}" if owners[1:] else ""
            span = self._map.span_of(owners[0].index if field.owner is self._rulebook.place else -1)
            self._report.error(
                "missing-field", f"{owners[0]} lacks `{field.name}`{others}", span, suggestion
            )
