"""A window on a grid, in characters. Each cell is two lines: its label, and what is in it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import cycle
from operator import sub

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexlex.board.grid import Grid
from hexlex.board.hexes import Hexes
from hexlex.board.tiling import Cell, minus, plus
from hexlex.checker import types
from hexlex.core.values import Edge, Place
from hexlex.game.snapshots import PlayerView
from hexlex.render.text.boards import features, flowed, lasting_marks, piece_style, place_title

_NARROWEST_HEX, _WIDEST_HEX = 6, 11
_FEWEST_LINES = 8
# For what runs along hexsides, for what crosses them, and for a hexside with several features.
_BORDER_SIGNS, _CROSSING_SIGNS, _SEVERAL = "~^%&", "=:$", "#"
_MARKED = "'"
_WRAPS = "east and west", "north and south"
_SIGN_STYLES = dict.fromkeys(_BORDER_SIGNS, "bold cyan")


class HexMap:
    """`marked` hexes are starred."""

    def __init__(self, view: PlayerView, grid: Grid, marked: Collection[Place] = ()) -> None:
        self._view = view
        self._grid = grid
        self._marked = marked
        self._cells = view.world.places[: len(grid.cells)]
        self._tops = grid.tiling.tops if isinstance(grid.tiling, Hexes) else None
        self._flat = self._tops == "flat"
        longest = max(cell_len(each.name) for each in self._cells)
        inside = min(max(longest + 2, _NARROWEST_HEX), _WIDEST_HEX)
        # Pointed rows are offset by half a hex, which must be whole characters.
        self._inside = inside | 1 if self._tops == "pointed" else inside
        self._legend: dict[str, Text] = {}
        self._knows_sides = any(
            view.player and view.owner(each) is view.player for each in view.world.pieces.values()
        )

    # ---- The window

    def _spot(self, place: Place) -> tuple[int, int]:
        """In characters across, and lines down."""
        (x, y), pitch = self._grid.tiling.point(self._grid.cells[place.index]), self._inside + 1
        return (pitch * x, y) if self._flat else (pitch * x // (2 if self._tops else 1), 2 * y)

    def lines(self, focus: Sequence[Place], width: int, height: int) -> Iterator[Text]:
        """All of `focus` if that fits, else what is round its first place; then the legend."""
        drawn = list(self._lines(focus, width, height))
        if len(drawn) > height:  # A long legend takes its room from the map.
            self._legend.clear()
            drawn = list(self._lines(focus, width, 2 * height - len(drawn)))
        return iter(drawn)

    def _lines(self, focus: Sequence[Place], width: int, height: int) -> Iterator[Text]:
        spots = {place: self._spot(place) for place in self._cells}
        boxes = list(flowed(self._boxes(width), width))
        across, down = width - self._inside - 2, max(height - 1 - len(boxes), _FEWEST_LINES) - 2
        # A box stands for the cells that it leads to.
        focus = [it for each in focus for it in ([each] if each in spots else each.neighbours)]
        wanted = [spots[each] for each in focus if each in spots] or list(spots.values())
        left = _window([x for x, _ in spots.values()], [x for x, _ in wanted], across)
        top = _window([y for _, y in spots.values()], [y for _, y in wanted], down)
        shown = sorted(
            (x, y, place)
            for place, (x, y) in spots.items()
            if 0 <= x - left <= across and 0 <= y - top <= down
        )
        rows: dict[int, Text] = {}
        for x, y, place in shown:
            for row, (side, rest) in enumerate(self._hex(place), y):
                line = rows.setdefault(row, Text())
                gap = x - shown[0][0] - cell_len(line.plain)
                if gap >= 0:  # Otherwise its neighbour has drawn this side.
                    line.append_text(Text(" " * gap) + side)
                line.append_text(rest)
        yield from (line for _, line in sorted(rows.items()))
        yield from boxes
        for period, edges in zip(self._grid.period, _WRAPS, strict=True):
            if period:
                self._explain("", f"the {edges} edges join")
        yield from flowed([text for _, text in sorted(self._legend.items())], width)
        yield from flowed(self._names([place for _, _, place in shown], width), width)

    def _names(self, places: list[Place], width: int) -> Iterator[Text]:
        """What a cell has no room for: the names of places, and who bears each mark."""
        view, bearers = self._view, dict[str, list[str]]()
        for place in places:
            if title := place_title(view, place):
                yield Text.assemble((f"{place} ", "dim"), (title, "italic"))
            for piece in view.pieces_at(place):
                for mark in lasting_marks(view, piece):
                    bearers.setdefault(mark, []).append(piece.name)
        for mark, names in bearers.items():
            text = Text.assemble(_MARKED, (f" {mark}: {', '.join(names)}", "dim"))
            text.truncate(width, overflow="ellipsis")
            yield text

    def _boxes(self, width: int) -> Iterator[Text]:
        """Each box beside the grid with its pieces, on one line at most."""
        for box in self._view.world.places[len(self._cells) :]:
            is_marked, pieces = box in self._marked, self._view.pieces_at(box)
            if is_marked:
                self._explain("*", "an option", "bold green")
            name = Text(box.name + "*" * is_marked, "bold green" if is_marked else "dim")
            names = (Text(f" {each.name}", piece_style(self._view, each)) for each in pieces)
            inside = Text.assemble(name, ":" * bool(pieces), *names)
            inside.truncate(width - 2, overflow="ellipsis")
            yield Text.assemble(("[", "dim"), inside, ("]", "dim"))

    # ---- One cell

    def _hex(self, place: Place) -> list[tuple[Text, Text]]:
        """Its two lines, each as the left side and all the rest."""
        # Clockwise, from the north, but with pointed tops from the north-west.
        signs = [self._side_sign(place, step) for step in self._grid.tiling.sides]
        if self._flat:
            sides = [(signs[5], "/"), (signs[1], "\\"), (signs[4], "\\"), (signs[2], "/")]
            floor = signs[3], signs[3]
        elif not self._tops:
            sides = [(signs[3], "|"), (signs[1], "|")] * 2
            floor = signs[2], signs[2]
        else:
            sides = [(signs[5], "|"), (signs[2], "|")] * 2
            floor = signs[4], signs[3]
        drawn = [sign or Text(plain, "dim") for sign, plain in sides]
        return [
            (drawn[0], self._label(place) + drawn[1]),
            (drawn[2], self._floor(place, *floor) + drawn[3]),
        ]

    def _label(self, place: Place) -> Text:
        is_marked = place in self._marked
        name = set_cell_size(place.name, self._inside - 2).rstrip()
        label = Text.assemble((name + "*" * is_marked, "bold green" if is_marked else "dim"))
        if is_marked:
            self._explain("*", "an option", "bold green")
        ground = self._ground(place)
        if ground and (self._view.pieces_at(place) or place_title(self._view, place)):
            label.append(" " * (not is_marked) + self._initials[ground], "italic")
            self._explain(self._initials[ground], ground, "italic")
        label.align("center", self._inside)
        return label

    def _floor(self, place: Place, left: Text | None, right: Text | None) -> Text:
        """What is in the hex, standing on its lower side or sides."""
        kept_left = int(bool(left) and not self._flat)
        content = self._content(place, self._inside - kept_left - bool(right))
        spare = self._inside - cell_len(content.plain)
        before = max(spare // 2, kept_left)
        plain = Text("_", "dim")
        return Text.assemble(
            *[left or plain] * before, content, *[right or plain] * (spare - before)
        )

    def _content(self, place: Place, room: int) -> Text:
        view, pieces = self._view, self._view.pieces_at(place)
        if not pieces:
            title = place_title(view, place)
            text = set_cell_size(title or self._ground(place), room).rstrip()
            return Text(text, "italic" if title else "italic dim")
        is_foreign = self._knows_sides and view.owner(pieces[0]) is not view.player
        before, after = "!" * is_foreign, "+" * (len(pieces) > 1)
        if before:
            self._explain(before, f"not {view.player}")
        if after:
            self._explain(after, "a stack")
        after = _MARKED * any(lasting_marks(view, each) for each in pieces) + after
        name = set_cell_size(pieces[0].name, room - len(before + after)).rstrip()
        return Text(before + name + after, piece_style(view, pieces[0]))

    def _explain(self, sign: str, meaning: str, style: str = "") -> None:
        self._legend[sign + meaning] = Text.assemble(
            (sign, style), (f" {meaning}" if sign else meaning, "dim")
        )

    # ---- Terrain

    def _ground(self, place: Place) -> str:
        """Its first field that is an enum, but no player, unless that has its default."""
        rulebook = self._view.world.rulebook
        for field, value in self._view.fields(place, rulebook.place).items():
            if isinstance(field.type, types.Enum) and field.type is not rulebook.players:
                return "" if self._view.is_default(field, value) else str(value)
        return ""

    @cached_property
    def _initials(self) -> dict[str, str]:
        """A letter of its own for each kind of ground, to show it under a piece."""
        initials: dict[str, str] = {}
        for ground in sorted({self._ground(each) for each in self._view.world.places} - {""}):
            free = (each for each in ground + ground.upper() if each not in initials.values())
            initials[ground] = next((each for each in free if cell_len(each) == 1), "?")
        return initials

    # ---- Hexsides

    def _side_sign(self, place: Place, step: Cell) -> Text | None:
        other = self._grid.beyond(place.index, step)
        edge = None if other is None else place.edges.get(self._view.world.places[other])
        found = self._features.get(edge) if edge else None
        if not found:
            return None
        sign = _SEVERAL if found[1:] else self._signs[found[0]]
        style = _SIGN_STYLES.get(sign, "bold yellow")
        self._explain(sign, " and ".join(found), style)
        return Text(sign, style)

    @cached_property
    def _features(self) -> dict[Edge, list[str]]:
        world = self._view.world
        return {each: features(self._view, each, world.rulebook.edge) for each in world.edges}

    @cached_property
    def _signs(self) -> dict[str, str]:
        """No game's words are known here, so a feature's sign goes by the shape that it makes."""
        pairs: dict[str, set[tuple[Place, Place]]] = {}
        for place in self._view.world.places:
            for other, edge in place.edges.items():
                for feature in self._features[edge]:
                    pairs.setdefault(feature, set()).add((place, other))
        borders, crossings = cycle(_BORDER_SIGNS), cycle(_CROSSING_SIGNS)
        commonest_first = sorted(pairs, key=lambda feature: -len(pairs[feature]))
        return {
            each: next(borders if is_border(self._grid, pairs[each]) else crossings)
            for each in commonest_first
        }


def is_border(grid: Grid, pairs: set[tuple[Place, Place]]) -> bool:
    """Whether most of these hexsides meet another at a corner. Those that a way crosses do not."""
    pairs = {pair for pair in pairs if max(pair).index < len(grid.cells)}
    if not isinstance(grid.tiling, Hexes):
        return _lie_side_by_side({grid.ends(a.index, b.index) for a, b in pairs})
    meeting = sum(
        any((a, third) in pairs or (b, third) in pairs for third in a.edges if third in b.edges)
        for a, b in pairs
    )
    return 2 * meeting > len(pairs)


def _lie_side_by_side(steps: set[tuple[Cell, Cell]]) -> bool:
    """Whether steps between squares lie abreast, as over a river, more than in file."""
    abreast = in_file = 0
    for a, b in steps:
        x, y = step = minus(b, a)
        abreast += (plus(a, (y, x)), plus(b, (y, x))) in steps and not x * y
        in_file += (b, plus(b, step)) in steps
    return abreast > in_file


def _window(everything: list[int], wanted: list[int], size: int) -> int:
    fits = max(wanted) - min(wanted) <= size
    middle = (max(wanted) + min(wanted)) // 2 if fits else wanted[0]
    return max(min(middle - size // 2, max(everything) - size), min(everything))


def map_lines(
    view: PlayerView, focus: Sequence[Place], marked: Collection[Place], width: int, height: int
) -> list[Text]:
    """Nothing, unless the map has a grid."""
    board = view.world.board
    if not (board and board.grid and view.world.places):
        return []
    return list(HexMap(view, board.grid, marked).lines(focus, width, height))


def from_the_middle(view: PlayerView, places: Collection[Place]) -> list[Place]:
    """These places, starting with the cell that is nearest to their median. Boxes come last."""
    board = view.world.board
    if not (board and board.grid):
        return []
    cells = {each: board.grid.cells[each.index] for each in places if each.index not in board.areas}
    middle = [sorted(axis)[len(cells) // 2] for axis in zip(*cells.values(), strict=True)]
    nearest = sorted(cells, key=lambda each: sum(map(abs, map(sub, cells[each], middle))))
    return nearest + [each for each in places if each not in cells]
