"""What a position fixes for a whole game: the places, edges and pieces, with their fixed fields."""

from __future__ import annotations

from collections.abc import Collection
from copy import copy
from functools import cached_property, reduce
from operator import or_
from typing import Any

from hexlex.board.board import Board
from hexlex.board.near_labels import NearLabels
from hexlex.board.search import Movement, explore
from hexlex.checker.model import Rulebook, UncertainValue
from hexlex.checker.types import Field, Kind, described
from hexlex.core.diagnostics import error
from hexlex.core.source import Span
from hexlex.core.values import Edge, Piece, PieceName, Place, PlaceName, Record, Thing, Value
from hexlex.core.wording import suggest
from hexlex.files.yaml_nodes import Scalar
from hexlex.runtime.secrets import Veil
from hexlex.runtime.starting_values import AssumedStart

_MOST_RANGE_LISTS = 32


def value_attribute(field: Field) -> str:
    """Where a thing keeps a fixed field. The author's name for it never reaches Python."""
    return f"f{field.number}"


def doubt_attribute(field: Field) -> str:
    return f"d{field.number}"


class World:
    def __init__(self, rulebook: Rulebook, board: Board | None) -> None:
        self.rulebook = rulebook
        self.board = board
        labels = board.labels if board else ()
        self.places = tuple(Place(label, index) for index, label in enumerate(labels))
        for place in self.places if rulebook.place.phrases else ():
            place.phrase = rulebook.place.phrase_for(place.name)
        self.edges = self._join_places(board) if board else ()
        self.pieces: dict[str, Piece] = {}
        self.kind_of: dict[Piece, Kind] = {}
        self.groups: dict[str, list[Piece]] = {}
        self.doubts: list[UncertainValue] = []
        # The fields for which some thing has an assumed value, or an unknown one.
        self.assumed_fields: set[Field] = set()
        self.unknown_fields: set[Field] = set()
        self.veil: Veil | None = None  # Only the world of one viewer has one.
        self.map_bit = 0
        self.assumed_links: dict[Edge, int] = {}  # Each with its bit.
        self.starts: dict[Field, AssumedStart] = {}
        self._ranges: dict[tuple[Place, ...], list[int]] = {}
        self.links: dict[object, Any] = {}  # Its linked code, which lives as long as it does.

    def twin(self) -> World:
        """A world of the same things, with no code linked yet. Pieces may be added to it alone."""
        twin = World(self.rulebook, None)
        twin.board, twin.places, twin.edges = self.board, self.places, self.edges
        twin.pieces, twin.kind_of = self.pieces.copy(), self.kind_of.copy()
        twin.groups, twin.doubts, twin.map_bit = (
            self.groups.copy(),
            self.doubts.copy(),
            self.map_bit,
        )
        twin.assumed_links = self.assumed_links
        twin.assumed_fields = self.assumed_fields.copy()
        twin.unknown_fields = self.unknown_fields.copy()
        return twin

    def _join_places(self, board: Board) -> tuple[Edge, ...]:
        places, edges = self.places, []
        for index, (a, b) in enumerate(board.edges):
            first, second = places[a], places[b]
            edges.append(edge := Edge(f"{first.name}/{second.name}", index))
            first.edges[second] = second.edges[first] = edge
        for place, neighbours in zip(places, board.adjacency, strict=True):
            place.neighbours = tuple([places[index] for index in neighbours])
        return tuple(edges)

    def add_piece(self, name: str, kind: Kind) -> Piece:
        kinds = frozenset(each.name for each in kind.lineage())
        piece = self.pieces[name] = Piece(name, len(self.pieces), kinds)
        self.kind_of[piece] = kind
        piece.phrase = kind.phrase_for(name)
        return piece

    def renew(self, old: Piece) -> Piece:
        """Puts a copy in a piece's place, so that a twin's own can have other fixed fields."""
        new = self.pieces[old.name] = copy(old)
        self.kind_of[new] = self.kind_of[old]
        self.kind_of = {each: self.kind_of[each] for each in self.pieces.values()}
        for name, members in self.groups.items():
            self.groups[name] = [new if each is old else each for each in members]
        return new

    def assume(self, what: str, why: str, span: Span) -> UncertainValue:
        bit = self.rulebook.next_bit(len(self.doubts))
        self.doubts.append(UncertainValue(what, span, known=True, why=why, bit=bit))
        return self.doubts[-1]

    @property
    def has_guesses(self) -> bool:
        return bool(self.doubts or self.rulebook.doubts or self.rulebook.assumed_bits)

    def bits_of(self, field: Field) -> int:
        """Those of all the guesses at a field's values, or at those that it starts from."""
        if start := self.starts.get(field):
            doubts = [start.assumed_default, *start.assumed.values()]
        else:
            owners = self.members(field.owner) if isinstance(field.owner, Kind) else ()
            doubts = [getattr(each, doubt_attribute(field), None) for each in owners]
        return reduce(or_, {each.bit for each in doubts if each}, 0)

    def members(self, kind: Kind) -> tuple[Thing, ...]:
        if kind.is_piece:
            return tuple(piece for piece in self.pieces.values() if kind.name in piece.kinds)
        return self.places if kind is self.rulebook.place else self.edges

    @cached_property
    def _near_labels(self) -> NearLabels:
        return NearLabels(self.board.names if self.board else {})

    def place(self, label: str, span: Span | None) -> Place:
        if self.board is None:
            message = f"the place `{label}` is needed, but there is no map"
            raise error("no-map", message, span, "use a position that has a `map`")
        if label not in self.board.names:
            message = f"this map has no place `{label}`"
            raise error("unknown-place", message, span, self._near_labels.suggest(label))
        return self.places[self.board.names[label]]

    def ranges_to(self, goals: Collection[Place]) -> list[int]:
        """For each place, the fewest steps to one of the goals on the bare map."""
        key = tuple(goals)
        if key not in self._ranges:
            if len(self._ranges) >= _MOST_RANGE_LISTS:
                self._ranges.clear()
            ranges = self._ranges[key] = [len(self.places)] * len(self.places)
            for place, steps in explore(key, Movement()).scaled.items():
                ranges[place.index] = steps
        return self._ranges[key]

    def has_ranges_to(self, goals: Collection[Place]) -> bool:
        return tuple(goals) in self._ranges

    def bind(self, value: Value, span: Span | None) -> Value:
        """A value from the rules, with the places and pieces that it names found here."""
        if isinstance(value, PlaceName):
            return self.place(value.name, span)
        if isinstance(value, PieceName):
            if self.veil and value.name in self.veil.unseen:
                raise self.veil.unidentified(value.name, span)
            return self.pieces.get(value.name)  # One that is missing has had its error.
        if isinstance(value, tuple):
            make = type(value) if isinstance(value, Record) else tuple
            return make(self.bind(item, span) for item in value)
        return value

    def find(self, name: Scalar, kind: Kind) -> Value:
        """The thing that a YAML or CSV file names."""

        def label(text: str) -> str:
            return self._near_labels.in_a_sheet(text, name.span) if name.delimiter else text

        if kind is self.rulebook.place:
            return self.place(label(name.text.removeprefix("@")), name.span)
        if kind is self.rulebook.edge:
            ends = [self.place(label(end.strip()), name.span) for end in name.text.split("/")]
            if len(ends) != 2 or ends[1] not in ends[0].edges:
                message = f"`{name.text}` is not an edge"
                raise error("bad-value", message, name.span, "write two adjacent places, as `a/b`")
            return ends[0].edges[ends[1]]
        piece = self.pieces.get(name.text)
        if piece is None or kind.name not in piece.kinds:
            known = [each.name for each in self.members(kind)]
            message = f"`{name.text}` is not {described(kind)} of this position"
            raise error("bad-value", message, name.span, suggest(name.text, known))
        return piece


def names_things(value: Value) -> bool:
    if isinstance(value, tuple):
        return any(map(names_things, value))
    return isinstance(value, PlaceName | PieceName)
