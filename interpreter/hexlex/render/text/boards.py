"""A position in words: pieces, places and the game-wide state."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexlex.checker import types
from hexlex.checker.types import Field
from hexlex.core.values import Member, Piece, Place, Thing, Value, brief
from hexlex.game.snapshots import PlayerView
from hexlex.render.paragraphs import unwrapped
from hexlex.render.text.explanations import wrapped
from hexlex.runtime.secrets import Secret

_COLOURS = ("bold blue", "bold red", "bold green", "bold magenta", "bold yellow", "bold cyan")
_MOST_SORTS, _MOST_NUMBERS = 2, 3
_GAP = "   "


def place_of(view: PlayerView, thing: Value) -> Place | None:
    if isinstance(thing, Piece):
        thing = next((value for field, value in view.fields(thing).items() if field.locates), None)
    return thing if isinstance(thing, Place) else None


def piece_style(view: PlayerView, piece: Thing) -> str:
    owner = view.owner(piece)
    return _COLOURS[owner.index % len(_COLOURS)] if owner else "bold"


def flowed(items: Iterable[Text], width: int, heading: str = "", gap: str = _GAP) -> Iterator[Text]:
    """Fills lines without breaking an item. Later lines hang under the first item."""
    line, is_empty = Text(heading), True
    for item in items:
        if not is_empty and cell_len(line.plain + gap + item.plain) > width:
            yield line
            line, is_empty = Text(" " * cell_len(heading)), True
        line.append_text(Text("" if is_empty else gap) + item)
        is_empty = False
    if not is_empty:
        yield line


# ---- One thing


def _word(field: Field, value: Value) -> str:
    if isinstance(value, bool):
        return field.name if value else f"not {field.name}"
    return f"{field.name} {value if isinstance(value, str) else brief(value)}"


def features(view: PlayerView, thing: Thing, kind: types.Kind | None = None) -> list[str]:
    return [_word(field, value) for field, value in view.notable_fields(thing, kind).items()]


def _marks(view: PlayerView, thing: Thing, kind: types.Kind | None = None) -> list[str]:
    """What play can change."""
    notable = view.notable_fields(thing, kind)
    return [_word(field, value) for field, value in notable.items() if field.changing]


def lasting_marks(view: PlayerView, piece: Thing) -> list[str]:
    """What play has done to a piece and no period's end will undo, such as `reduced`."""
    return [
        _word(field, value)
        for field, value in view.notable_fields(piece).items()
        if field.changing and not field.period and field.default is not types.NO_DEFAULT
    ]


def place_title(view: PlayerView, place: Place) -> str:
    """Its first field that is a text, as on a drawn map."""
    fields = view.fields(place, view.world.rulebook.place).items()
    first = next((it for field, it in fields if types.present(field.type) is types.TEXT), None)
    return " ".join(first.split()) if isinstance(first, str) else ""


def _number(view: PlayerView, piece: Thing, field: Field, printed: Value) -> str:
    current = view.by_the_rules(piece, field)
    return _word(field, printed) + ("" if current in (None, printed) else f"→{brief(current)}")


def _whereabouts(view: PlayerView, piece: Thing) -> list[str]:
    if not any(field.locates for field in view.fields(piece)):
        return []
    place = next(value for field, value in view.fields(piece).items() if field.locates)
    if isinstance(place, Secret):
        return ["out of sight"]
    return [f"at {place}" if place else "off the map"]


def _piece_summary(view: PlayerView, piece: Thing) -> str:
    owner, sorts, numbers, flags = view.owner(piece), [], [], []
    for field, value in view.notable_fields(piece).items():
        if field.changing or value is owner:
            continue
        if isinstance(field.type, types.Enum) or isinstance(value, str):
            sorts.append(str(value))
        elif types.is_numeric(field.type):
            numbers.append(_number(view, piece, field, value))
        elif value is True:
            flags.append(field.name)
    parts = [*_whereabouts(view, piece), *numbers[:_MOST_NUMBERS], *_marks(view, piece)]
    return ", ".join(parts + sorts[-_MOST_SORTS:] + flags[:_MOST_SORTS])


def _told_of(view: PlayerView, member: Member) -> str:
    """A card or an event is described by the one section that bears its name."""
    name = member.name.replace("_", " ").casefold()
    sections = view.world.rulebook.sections
    named = [each for each in sections if name == each.title.casefold() and not each.options]
    return f"{named[0]} {unwrapped(named[0].prose)}".rstrip() if len(named) == 1 else ""


def summary(view: PlayerView, value: Value) -> str:
    """What a player needs to tell one option from another."""
    if isinstance(value, Piece):
        return _piece_summary(view, value)
    if isinstance(value, Member):
        return _told_of(view, value)
    if not isinstance(value, Place):
        return ""
    pieces = " ".join(each.name for each in view.pieces_at(value))
    ground = ", ".join(features(view, value, view.world.rulebook.place))
    return "; ".join(filter(None, [pieces, ground]))


def _in_full(view: PlayerView, piece: Thing) -> str:
    words = [
        _number(view, piece, field, value) if types.is_numeric(field.type) else _word(field, value)
        for field, value in view.fields(piece).items()
        if not field.locates and not view.is_default(field, value)
    ]
    return f"{piece}: {', '.join(_whereabouts(view, piece) + words)}"


def _ways(view: PlayerView, place: Place) -> str:
    ways = []
    for other, edge in sorted(place.edges.items()):
        between = ", ".join(features(view, edge, view.world.rulebook.edge))
        ways.append(f"{other} ({between})" if between else other.name)
    return f"next to {', '.join(ways) or 'nothing'}"


def detail_lines(view: PlayerView, thing: Thing, width: int) -> Iterator[Text]:
    if not isinstance(thing, Place):
        yield from wrapped(_in_full(view, thing), width, "", "    ")
        return
    fields = view.fields(thing, view.world.rulebook.place).items()
    words = [_word(field, value) for field, value in fields if value not in (None, False, "")]
    yield from wrapped(f"{thing}: {', '.join(words)}", width, "", "    ")
    yield from wrapped(_ways(view, thing), width, "  ", "    ")
    for piece in view.pieces_at(thing):
        yield from wrapped(_in_full(view, piece), width, "  ", "    ")


# ---- The whole position


def state_lines(view: PlayerView, width: int) -> Iterator[Text]:
    told = (
        Text(f"{name} = {brief(value)}", "dim") for name, value in view.notable_variables().items()
    )
    return flowed(told, width)


def _counter(view: PlayerView, piece: Thing, where: str = "") -> Text:
    marks = ", ".join(_marks(view, piece))
    name = (piece.name, piece_style(view, piece))
    return Text.assemble(name, where, (f" ({marks})" if marks else "", "dim"))


def _by_owner(view: PlayerView, pieces: Iterable[Thing]) -> dict[str, list[Thing]]:
    groups: dict[str, list[Thing]] = {}
    for piece in pieces:
        groups.setdefault(str(view.owner(piece) or "pieces"), []).append(piece)
    return groups


def forces_lines(view: PlayerView, width: int) -> Iterator[Text]:
    """The pieces in play: by place among areas, and otherwise by owner."""
    board, pieces = view.world.board, view.world.pieces.values()
    if board and not board.is_grid:
        yield from area_lines(view, list(filter(view.pieces_at, view.world.places)), width)
        return
    in_play = [each for each in pieces if place_of(view, each) or not board]
    for owner, group in _by_owner(view, in_play).items():
        counters = (
            _counter(view, each, f" {place_of(view, each)}" if board else "") for each in group
        )
        yield from flowed(counters, width, f"{owner}: ")


def area_lines(
    view: PlayerView, places: Sequence[Place], width: int, *, ways: bool = False
) -> Iterator[Text]:
    """A row for each area: who is there, a line an owner, and on request its neighbours."""
    column = max((cell_len(each.name) for each in places), default=0) + 2
    for place in places:
        rows: list[Text] = []
        for owner, group in _by_owner(view, view.pieces_at(place)).items():
            counters = (_counter(view, each) for each in group)
            rows += flowed(counters, width - column, f"{owner}: ", ", ")
        marks = ", ".join(_marks(view, place, view.world.rulebook.place))
        rows += wrapped(marks, width - column)
        if ways:
            rows += wrapped(_ways(view, place), width - column, "", "  ", "dim")
        for index, row in enumerate(rows):
            yield Text.assemble((set_cell_size("" if index else place.name, column), "bold"), row)
