"""A position in the terminal: a window on the hex map, and lists of pieces and places."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexlex.checker import types
from hexlex.checker.types import Field
from hexlex.core.values import Piece, Place, Thing, Value, as_text, brief
from hexlex.game.snapshots import Sight
from hexlex.render.explanations import wrapped

_COLOURS = ("bold blue", "bold red", "bold green", "bold magenta", "bold yellow", "bold cyan")
_PITCH = 6


def owner_of(sight: Sight, piece: Thing) -> Value:
    """Its first field that is a player; failing that, its first fixed enum."""
    fields = sight.fields(piece)
    players = [
        value for field, value in fields.items() if field.type is sight.world.rulebook.players
    ]
    enums = [
        value
        for field, value in fields.items()
        if isinstance(field.type, types.Enum) and not field.changing
    ]
    return next((each for each in players + enums if isinstance(each, Thing)), None)


def place_of(sight: Sight, piece: Thing) -> Place | None:
    return next((value for field, value in sight.fields(piece).items() if field.locates), None)


def _style(sight: Sight, piece: Thing) -> str:
    owner = owner_of(sight, piece)
    return _COLOURS[owner.index % len(_COLOURS)] if owner else "bold"


def _word(field: Field, value: Value) -> str:
    if isinstance(value, bool):
        return field.name if value else f"not {field.name}"
    return f"{field.name} {value if isinstance(value, str) else brief(value)}"


def describe(
    sight: Sight, thing: Thing, kind: types.Kind | None = None, *, fixed: bool = True
) -> str:
    """Its fields that differ from their defaults; without `fixed`, only those that can change."""
    fields = sight.fields(thing, kind).items()
    told = [
        (f, v)
        for f, v in fields
        if not f.locates and not sight.is_default(f, v) and (fixed or f.changing)
    ]
    return ", ".join(_word(field, value) for field, value in told)


def summary(sight: Sight, value: Value) -> str:
    """What a player needs to tell one option from another."""
    if isinstance(value, Piece):
        place, fields = place_of(sight, value), sight.fields(value)
        numbers = [
            _word(f, v)
            for f, v in fields.items()
            if not f.changing and types.is_numeric(f.type) and not sight.is_default(f, v)
        ]
        sort = [
            str(v)
            for f, v in fields.items()
            if not f.changing
            and isinstance(f.type, types.Enum)
            and v is not owner_of(sight, value)
            and not sight.is_default(f, v)
        ]
        parts = [
            f"at {place}" if place else "off the map",
            *sort[:2],
            *numbers[:3],
            describe(sight, value, fixed=False),
        ]
        return ", ".join(filter(None, parts))
    if isinstance(value, Place):
        here = " ".join(each.name for each in sight.pieces_at(value))
        return "; ".join(filter(None, [describe(sight, value, sight.world.rulebook.place), here]))
    return ""


def detail_lines(sight: Sight, thing: Thing, width: int) -> Iterator[Text]:
    rulebook = sight.world.rulebook
    if not isinstance(thing, Place):
        place = place_of(sight, thing)
        yield from wrapped(
            f"{thing}, {f'at {place}' if place else 'off the map'}: {describe(sight, thing)}",
            width,
            "",
            "    ",
        )
        return
    fields = ", ".join(
        _word(f, v)
        for f, v in sight.fields(thing, rulebook.place).items()
        if v not in (None, False, "")
    )
    yield from wrapped(f"{thing}: {fields}", width, "", "    ")
    ways = (
        f"{other} ({text})" if (text := describe(sight, edge, rulebook.edge)) else other.name
        for other, edge in sorted(thing.edges.items())
    )
    yield from wrapped(f"next to {', '.join(ways)}", width, "  ", "    ")
    for piece in sight.pieces_at(thing):
        yield from wrapped(f"{piece}: {describe(sight, piece)}", width, "  ", "    ")


def state_lines(sight: Sight, width: int) -> list[Text]:
    values = sight.variables().items()
    told = (
        f"{name} = {brief(value)}".replace(" ", "\xa0")
        for name, value in values
        if value not in (None, ())
    )
    return [Text(line.plain.replace("\xa0", " "), "dim") for line in _flowed(list(told), width, "")]


def _flowed(items: list[str], width: int, heading: str) -> Iterator[Text]:
    line = heading
    for item in items:
        if line != heading and cell_len(line + item) > width:
            yield Text(line.rstrip())
            line = " " * min(cell_len(heading), 4)
        line += item + "   "
    if items:
        yield Text(line.rstrip())


def forces_lines(sight: Sight, width: int) -> Iterator[Text]:
    """Every piece on the map: by owner on a hex grid, and by place among areas."""
    board, groups = sight.world.board, dict[str, list[str]]()
    on_grid = board is not None and board.is_grid
    for piece in sight.world.pieces.values():
        place, marks = place_of(sight, piece), describe(sight, piece, fixed=False)
        if place or not board:
            heading = (
                as_text(owner_of(sight, piece) or "pieces") if on_grid or not place else place.name
            )
            name = f"{piece} {place}" if on_grid else piece.name
            groups.setdefault(heading, []).append(f"{name} ({marks})" if marks else name)
    for heading, items in groups.items():
        yield from _flowed(items, width, f"{heading}: ")


def map_lines(
    sight: Sight, centre: Place | None, marked: Collection[Place], width: int, height: int
) -> Iterator[Text]:
    """Each hex is two lines: its label, and what is in it. Marked hexes are starred."""
    world = sight.world
    if not (world.board and world.board.grid and world.places):
        return
    grid = world.board.grid
    flat = grid.tops == "flat"
    # In characters across, and lines down.
    spots = [
        (_PITCH * q, 2 * r + q) if flat else (_PITCH * (2 * q + r) // 2, 2 * r)
        for q, r in grid.hexes
    ]
    focus = (
        [centre]
        if centre
        else list(marked)
        or [each for each in world.places if sight.pieces_at(each)]
        or list(world.places)
    )
    across, down = max(width - _PITCH - 1, _PITCH * 3), max(height - 2, 4)
    left = _window([x for x, _ in spots], [spots[each.index][0] for each in focus], across)
    top = _window([y for _, y in spots], [spots[each.index][1] for each in focus], down)
    shown = [
        (x, y, place)
        for place, (x, y) in zip(world.places, spots, strict=True)
        if 0 <= x - left <= across and 0 <= y - top <= down
    ]
    left = min((x for x, _, _ in shown), default=0)
    rows: dict[int, Text] = {}
    for x, y, place in sorted(shown):
        sides = ("/\\", "\\/") if flat else ("||", "||")
        for row, text, side, filler in zip(
            (y, y + 1), _hex_texts(sight, place, place in marked), sides, " _", strict=True
        ):
            line = rows.setdefault(row, Text())
            if cell_len(line.plain) <= x - left:  # Otherwise its neighbour has drawn this side.
                line.append(" " * (x - left - cell_len(line.plain)) + side[0], "dim")
            room = _PITCH - 1 - cell_len(text.plain)
            line.append_text(
                Text.assemble(
                    (filler * (room // 2), "dim"),
                    text,
                    (filler * (room - room // 2) + side[1], "dim"),
                )
            )
    yield from (line for _, line in sorted(rows.items()))


def _window(everything: list[int], wanted: list[int], size: int) -> int:
    fits = max(wanted) - min(wanted) <= size
    middle = (max(wanted) + min(wanted)) // 2 if fits else sorted(wanted)[len(wanted) // 2]
    return max(min(middle - size // 2, max(everything) - size), min(everything))


def _hex_texts(sight: Sight, place: Place, marked: bool) -> tuple[Text, Text]:
    def fitted(text: str, mark: str, style: str) -> Text:
        return Text(set_cell_size(text, _PITCH - 1 - len(mark)).rstrip() + mark, style)

    label = fitted(place.name, "*" * marked, "bold green" if marked else "dim")
    if pieces := sight.pieces_at(place):
        return label, fitted(pieces[0].name, "+" * (len(pieces) > 1), _style(sight, pieces[0]))
    fields = sight.fields(place, sight.world.rulebook.place).items()
    ground = (
        v
        for f, v in fields
        if isinstance(f.type, types.Enum) and not f.changing and not sight.is_default(f, v)
    )
    return label, fitted(str(next(ground, "")), "", "italic dim")
