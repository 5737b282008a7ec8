"""How pieces look when no style says, worked out from their declared fields."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import cycle
from typing import Any

from hexlex.board.hexes import Hexes
from hexlex.checker import types
from hexlex.checker.model import UncertainValue
from hexlex.checker.types import Field, Kind
from hexlex.core.values import Member, Piece, Thing, Value, brief
from hexlex.game.snapshots import PlayerView
from hexlex.loading.position import Position
from hexlex.render.svg import conventions
from hexlex.render.svg.colours import is_dark
from hexlex.render.svg.conventions import customary
from hexlex.render.svg.looks import Face, PieceLook
from hexlex.render.svg.signs import Abbreviations, notable, signed_values, spoken
from hexlex.runtime.secrets import Secret, Unidentified
from hexlex.style.formulas import Evaluator, Formula, rule_formula

_MOST_NUMBERS = 3


def printed_name(piece: Piece, fields: Mapping[Field, Value]) -> str:
    """What its counter calls it: the text of a field `name`, or else the piece's own name."""
    names = (it for each, it in fields.items() if each.name == "name" and type(it) is str)
    return next(names, "") or piece.name


class PieceDefaults:
    def __init__(self, position: Position) -> None:
        world, self._position = position.world, position
        self._liveries: dict[Field, list[tuple[str, str]]] = {}
        self._rules: dict[tuple[Kind, Field], Formula | None] = {}
        kinds = [each for each in world.rulebook.kinds() if each.is_piece]
        fields = dict.fromkeys(field for each in kinds for field in each.fields.values())
        self._signs = Abbreviations(each for each in fields if each.changing and not each.locates)
        tiling = world.board and world.board.grid and world.board.grid.tiling
        self._tops = tiling.tops if isinstance(tiling, Hexes) else None

    def look(
        self, view: PlayerView, evaluator: Evaluator, piece: Piece, covered: Collection[Field]
    ) -> PieceLook:
        fields = view.fields(piece)
        look = PieceLook(Face(top=printed_name(piece, fields)))
        owner = view.owner(piece)
        if owner:
            self._colour(look, owner, next(each for each in fields if fields[each] is owner))
        if isinstance(piece, Unidentified):  # A blank block, but for what may be seen of it.
            fields = {it: value for it, value in fields.items() if not isinstance(value, Secret)}
            look.face = replace(look.face, left="")
        else:
            self._symbol(look, view.world.kind_of[piece], fields, owner)
        shown = [*self._numbers(look, evaluator, piece, fields), *self._facings(look, fields)]
        look.markers = [
            self._signs.marker(field, value)
            for field, value in notable(view, piece, None, covered)
            if field.changing and field not in shown and value is not owner
        ]
        return look

    @staticmethod
    def _print(look: PieceLook, label: str, **parts: Any) -> None:
        look.face = replace(look.face, **parts)
        look.samples[next(iter(parts))] = Face(label=label, **parts)

    def _colour(self, look: PieceLook, owner: Thing, field: Field) -> None:
        if field not in self._liveries:
            self._liveries[field] = _liveries(signed_values(field))
        fill, initials = self._liveries[field][owner.index % len(self._liveries[field])]
        self._print(look, spoken(owner.name), fill=fill, left=initials)

    def _symbol(
        self, look: PieceLook, kind: Kind, fields: dict[Field, Value], owner: Value
    ) -> None:
        fixed = [(each, value) for each, value in fields.items() if not each.changing]
        sorts = [str(it) for _, it in fixed if isinstance(it, str | Member) and it is not owner]
        flags = [field.name for field, value in fixed if value is True]
        for name in [kind.name, *reversed(sorts), *flags]:
            if symbol := customary(conventions.SYMBOLS, name):
                self._print(look, spoken(name), symbol=symbol)
                return
        sorts = [each for each in sorts if each != look.face.top]
        name = sorts[-1] if sorts else kind.name if kind.parent else ""
        if name:
            self._print(look, spoken(name), middle=spoken(name))
        elif look.face.left:
            look.face = replace(look.face, left="", middle=look.face.left)
            look.samples["fill"] = replace(look.samples["fill"], left="", middle=look.face.middle)
        else:
            look.face = replace(look.face, symbol="box")

    def _numbers(
        self, look: PieceLook, evaluator: Evaluator, piece: Piece, fields: dict[Field, Value]
    ) -> list[Field]:
        """Those that every counter must state are the ones that tell counters apart."""
        numbers = [each for each in fields if types.is_numeric(each.type) and not _facing(each)]
        chosen = [each for each in numbers if each.default is types.NO_DEFAULT]
        if len(chosen) < 2:
            chosen += [each for each in numbers if each not in chosen and not each.changing]
        chosen = sorted(chosen[:_MOST_NUMBERS], key=numbers.index)
        if chosen:
            values = ((self._by_the_rules(evaluator, piece, each), fields[each]) for each in chosen)
            figures = (brief(printed if now is None else now) for now, printed in values)
            label = spoken("-".join(each.name for each in chosen))
            self._print(look, label, bottom="-".join(figures))
        return chosen

    def _by_the_rules(self, evaluator: Evaluator, piece: Piece, field: Field) -> Value:
        """What a rule of the field's own name makes of it. It is compiled once for all pieces."""
        position, kind = self._position, self._position.world.kind_of[piece]
        if (kind, field) not in self._rules:
            rule = position.ruleset.rulebook.routines.get(field.name)
            if rule and not position.program.active_rules.definition(rule):
                rule = None
            self._rules[kind, field] = rule_formula(position.ruleset, kind, rule) if rule else None
        formula = self._rules[kind, field]
        return evaluator.value_if_any(formula, piece) if formula else None

    def _facings(self, look: PieceLook, fields: dict[Field, Value]) -> Iterator[Field]:
        for field, value in fields.items():
            if (part := _facing(field)) and not isinstance(value, UncertainValue | None):
                self._print(look, spoken(field.name), **{part: self._hour(value)})
                yield field

    def _hour(self, value: Value) -> float:
        """On hexes, north-east and its like are the nearest hexside."""
        if not isinstance(value, Member):
            return float(value % 12)
        hour = _compass_hour(value) or 0
        if self._tops is None or hour % 3 == 0:
            return hour
        return min(range(self._tops == "pointed", 12, 2), key=lambda side: abs(side - hour))


def _liveries(sides: list[Member]) -> list[tuple[str, str]]:
    """Each one's colour and, unless it is a light side against a dark one, its initials."""
    named = [customary(conventions.NAMED_SIDES, each.name) for each in sides]
    free = cycle([each for each in conventions.SIDES if each not in named])
    colours = [each or next(free) for each in named]
    if len(set(map(is_dark, colours))) == len(colours):
        return [(each, "") for each in colours]
    initials: dict[str, None] = {}
    for side in sides:
        first, rest = spoken(side.name)[0], spoken(side.name)[1:]
        forms = [*([] if rest and first.isascii() else [first]), *(first + each for each in rest)]
        initials[next((it for it in forms if it not in initials), str(side.index + 1))] = None
    return list(zip(colours, initials, strict=True))


def _compass_hour(member: Member) -> float | None:
    return conventions.COMPASS.get(member.name.casefold().replace("_", ""))


def _facing(field: Field) -> str | None:
    """Only where the type shows what its values mean: `1..6` could be hexsides or hours."""
    type_ = types.present(field.type)
    if isinstance(type_, types.Enum):
        is_clear = all(_compass_hour(each) is not None for each in type_.members.values())
    else:
        is_clear = isinstance(type_, types.Int) and type_.highest in (10, 11, 12)
    return customary(conventions.FACINGS, field.name) if is_clear else None
