"""Every face and marker that play can show, found by trying the values of each `var`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product, zip_longest

from hexlex.checker import types
from hexlex.checker.types import Field, Kind
from hexlex.core.diagnostics import HexlexError, Report
from hexlex.core.values import Piece, Place, Thing, Value
from hexlex.game.snapshots import view_of
from hexlex.loading.position import Position
from hexlex.render.kit.possible import Possibilities
from hexlex.render.svg.looks import Face, Marker
from hexlex.render.svg.signs import meaning, signed_values
from hexlex.render.svg.styling import Looks, Stylist
from hexlex.runtime.state import State
from hexlex.runtime.world import World
from hexlex.style.stylesheet import Style, StyleEntry

_MOST_VALUES, _MOST_COMBINATIONS = 24, 96
_FEW = 3  # A number with no upper bound is tried this far, or as far as it starts.

_Trial = Mapping[Field, Value]
_Seen = dict[Thing, tuple[Face | None, list[Marker]]]


@dataclass(frozen=True)
class Cardboard:
    """One counter to cut out."""

    front: Face
    back: Face | None = None


def values_of(type_: types.Type, world: World, highest: int = _FEW) -> list[Value]:
    """Those worth trying. Of places and pieces, one stands for all."""
    if isinstance(type_, types.Optional):
        return [None, *values_of(type_.inner, world, highest)]
    if isinstance(type_, types.Enum):
        return list(type_.members.values())
    if isinstance(type_, types.Int):
        last = highest if type_.highest is None else type_.highest
        first = min(0, last) if type_.lowest is None else type_.lowest
        return list(range(first, min(max(first, last), first + 999) + 1))
    if isinstance(type_, Kind):
        return list(world.members(type_)[:1])
    if isinstance(type_, types.List) and isinstance(type_.item, Kind):
        return [(), world.members(type_.item)]
    return [False, True] if type_ is types.BOOL else []


def keys_of(field: Field, world: World) -> Iterator[Value]:
    """Each owner of a field, or each key of game-wide state."""
    if isinstance(field.owner, Kind):
        return iter(world.members(field.owner))
    if not field.keys:
        return iter([None])
    ranges = (
        world.members(each) if isinstance(each, Kind) else values_of(each, world)
        for _, each in field.keys
    )
    return product(*ranges)


class Survey:
    """`counters` are the pieces' own. `markers` gives the things that each may lie on."""

    def __init__(self, position: Position, style: Style, report: Report) -> None:
        self._position, self._world, self._report = position, position.world, report
        self._stylist = Stylist(position, Style(_once(style.places), [], _once(style.pieces)))
        self._pieces = list(self._world.pieces.values())
        self._hidden = {it for it in self._pieces if self._can_hide(self._world.kind_of[it])}
        self._fresh = self._fresh_state()
        self.markers: dict[Marker, set[Thing]] = defaultdict(set)
        # These raise the style's own faults, which a mere trial would pass over.
        start = Looks(self._stylist, view_of(position))
        self._start = {each: _printed(start.piece(each).face) for each in self._pieces}
        turning = self._try_pieces()
        self._try_places()
        self._try_edges()
        faces = self._faces(turning)
        self.counters = [it for each in self._pieces for it in self._cut(each, faces[each])]

    def _fresh_state(self) -> State:
        """Each piece as it comes out of the box, though the scenario may start it on its back."""
        state = self._position.state.copy()
        for field in filter(_is_on_a_piece, self._world.rulebook.fields):
            if field.default is not types.NO_DEFAULT:
                for piece in keys_of(field, self._world):
                    state.write(field, piece, self._world.bind(field.default, field.span))
        return state

    def _see(self, trial: _Trial, things: Sequence[Thing]) -> _Seen:
        """Leaves out a thing for which the rules fail, as for the back of a one-sided unit."""
        state, seen = self._fresh.copy(), _Seen()
        for field, value in trial.items():
            for key in islice(keys_of(field, self._world), 10 * len(things) + _MOST_VALUES):
                state.write(field, key, value)
        looks = Looks(self._stylist, view_of(self._position, state))
        for thing in things:
            try:
                if isinstance(thing, Piece):
                    seen[thing] = _printed(looks.piece(thing).face), looks.piece(thing).markers
                elif isinstance(thing, Place):
                    seen[thing] = None, looks.place(thing).markers
            except HexlexError as failure:
                if failure.diagnostics[0].code == "limit":
                    raise
        return seen

    def _values(self, field: Field) -> list[Value]:
        starts = (self._position.state.read(field, it) for it in self._owners(field))
        highest = max([_FEW, *(each for each in starts if type(each) is int)])
        values = values_of(field.type, self._world, highest)
        if len(values) > _MOST_VALUES:
            message = f"counters and markers are made for {_MOST_VALUES} values of `{field.name}`"
            self._report.warning("kit-short", message, field.span, "note the others on paper")
        return values[:_MOST_VALUES]

    def _owners(self, field: Field) -> Sequence[Thing]:
        return self._world.members(field.owner) if isinstance(field.owner, Kind) else ()

    def _varying(self, is_own: Callable[[Field], bool], are_pieces: bool) -> list[Field]:
        """The things' own `var`s, and the game-wide state that the style's markers read."""
        style, dependencies = self._stylist.style, self._position.program.active_rules.dependencies
        entries = [
            it for it in (style.pieces if are_pieces else style.places) if "marker" in it.texts
        ]
        code = [part for entry in entries for each in entry.formulas for part in each.parts]
        read = dependencies.footprint(code).reads
        fields = self._world.rulebook.fields
        return [it for it in fields if is_own(it) or (it in read and it.changing and not it.owner)]

    def _note(self, thing: Thing, before: list[Marker], after: list[Marker]) -> None:
        for marker in (each for each in before + after if (each in before) != (each in after)):
            self.markers[marker].add(thing)

    def _try_pieces(self) -> dict[Field, list[Value]]:
        """Notes the markers, and gives the fields that turn a counter to another face."""
        base, turning = self._see({}, self._pieces), {}
        entries = self._stylist.style.pieces
        marked = {field for each in entries if "marker" in each.texts for field in each.covers}
        for field in self._varying(_is_on_a_piece, True):
            values = self._values(field)
            for value in values:
                for piece, (face, markers) in self._see({field: value}, self._pieces).items():
                    old_face, old_markers = base.get(piece, (face, markers))
                    # A marker that the author drew, or a passing one, stands for what it changes.
                    is_marked = markers != old_markers and (field in marked or field.period)
                    if face == old_face or is_marked or not field.owner:
                        self._note(piece, old_markers, markers)
                    elif field.period and piece in self._hidden:  # Its back is taken.
                        self.markers[Marker(meaning(field, value))].add(piece)
                    else:
                        turning[field] = values
        return turning

    def _try_places(self) -> None:
        places, kind = self._world.places, self._world.rulebook.place
        fields = self._varying(lambda each: each.changing and each.owner is kind, False)
        base = self._see({}, places if fields else ())
        for field in fields:
            for value in self._values(field):
                for place, (_, markers) in self._see({field: value}, places).items():
                    self._note(place, base.get(place, (None, []))[1], markers)

    def _try_edges(self) -> None:
        """A drawing shows these as lines, which a table cannot."""
        for field in self._world.rulebook.edge.fields.values():
            for value in signed_values(field) or [None] if field.changing else ():
                self.markers[Marker(meaning(field, value))].update(self._world.edges)

    def _faces(self, turning: dict[Field, list[Value]]) -> dict[Piece, list[Face]]:
        """Each field is tried alone before any are combined, so the back is one step away."""
        trials: list[_Trial] = [{}]
        trials += [{field: it} for field, values in turning.items() for it in _downwards(values)]
        for kind in dict.fromkeys(self._world.kind_of.values()):
            fields = [each for each in kind.fields.values() if each in turning]
            ways = product(*(turning[each] for each in fields)) if fields[1:] else ()
            combined = list(islice(ways, _MOST_COMBINATIONS + 1))
            trials += [dict(zip(fields, each, strict=True)) for each in combined]
            if len(combined) > _MOST_COMBINATIONS:
                message = f"a {kind.name} has too many states to try them all, so may lack faces"
                self._report.warning("kit-short", message, kind.span, "show some with a `marker`")
        faces: dict[Piece, list[Face]] = {each: [] for each in self._pieces}
        possible = Possibilities(self._position, self._fresh)
        for trial in trials:
            for piece, (face, _) in self._see(trial, possible.among(self._pieces, trial)).items():
                assert face and isinstance(piece, Piece)
                faces[piece].append(face)
        return {it: list(dict.fromkeys(found)) or [self._start[it]] for it, found in faces.items()}

    def _cut(self, piece: Piece, faces: list[Face]) -> list[Cardboard]:
        """Two faces to a counter. A piece that can be hidden has a blank back to each instead."""
        if piece in self._hidden:
            return [Cardboard(each, Face(fill=faces[0].fill)) for each in faces]
        return [Cardboard(*pair) for pair in zip_longest(faces[::2], faces[1::2])]

    def _can_hide(self, kind: Kind) -> bool:
        rules = self._position.program.active_rules
        parts = [*kind.lineage(), *(each for each in kind.fields.values() if not each.changing)]
        return any(
            each.conceals in parts and rules.in_force(each.amendments)
            for each in self._world.rulebook.routines.values()
        )


def _once(entries: list[StyleEntry]) -> list[StyleEntry]:
    """A field that the author's own marker spells out needs no default marker as well."""
    spelling = [each for each in entries if "marker" in each.texts]
    hiding = (StyleEntry(it.span, it.kind, covers=it.texts["marker"].fields) for it in spelling)
    return [*entries, *hiding]


def _is_on_a_piece(field: Field) -> bool:
    owner = field.owner
    return field.changing and not field.locates and isinstance(owner, Kind) and owner.is_piece


def _downwards(values: list[Value]) -> list[Value]:
    """Numbers, so that a unit's steps come in the order that it loses them."""
    return values[::-1] if type(values[-1]) is int else values


def _printed(face: Face) -> Face:
    """Cardboard is turned by hand, so one that has a facing is printed facing up."""
    return replace(face, facing=None if face.facing is None else 0, aim=None)
