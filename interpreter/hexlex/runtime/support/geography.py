"""What compiled code asks of the map, searches aside."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from hexlex.board.board import Board
from hexlex.board.grid import Grid, Group
from hexlex.core.values import Edge, Number, Piece, Place, by_index, show
from hexlex.core.wording import joined, suggest
from hexlex.runtime.context import Context
from hexlex.runtime.sites import Site
from hexlex.runtime.state import OCCUPANTS
from hexlex.runtime.support.faults import fault

Groups = tuple[tuple[Place | None, ...], ...]
_FREE_PIECES = 8  # A stack of no more than this is not worth counting.


def pieces_at(c: Context, site: Site, places: Sequence[Place]) -> tuple[Piece, ...]:
    occupants = c.columns[OCCUPANTS]
    c.fuel -= len(places)
    if c.fuel < 0:
        raise c.out_of_steps(site)
    found: tuple[Piece, ...] = ()
    for place in places:
        if stack := occupants[place.index]:
            if found:
                pieces = [piece for each in set(places) for piece in occupants[each.index]]
                if len(pieces) > _FREE_PIECES:
                    c.spend(len(pieces) >> 2, site)
                return tuple(sorted(pieces, key=by_index))
            found = stack
    return found


def of_kind(c: Context, site: Site, pieces: tuple[Piece, ...], kind: str) -> tuple[Piece, ...]:
    if not pieces:
        return ()
    if len(pieces) > _FREE_PIECES:
        c.spend(len(pieces) >> 2, site)
    return tuple([piece for piece in pieces if kind in piece.kinds])


def _board(c: Context, site: Site) -> Board:
    board = c.world.board
    if board is None:
        raise fault(site, "no-map", f"`{site.name}` needs a map", "use a position that has a `map`")
    return board


def _grid(c: Context, site: Site) -> Grid:
    grid = _board(c, site).grid
    if grid is None:
        message = f"`{site.name}` needs a grid, and this map is made of areas"
        raise fault(site, "no-grid", message, "use `edge`, `distance` or `cost_to` on areas")
    return grid


def _grid_under_line(c: Context, site: Site, a: Place, b: Place) -> Grid:
    """No line at all would read as a clear one, so a box is an error."""
    grid = _grid(c, site)
    for end in a, b:
        if end.index >= len(grid.cells):
            message = f"`{end}` is a box beside the grid, so no line leads there"
            raise fault(site, "no-grid", message, "test first that its `column` is not `none`")
    return grid


def _places(c: Context, site: Site, indexes: Sequence[int]) -> tuple[Place, ...]:
    c.spend(len(indexes) * 2, site)
    return tuple(map(c.world.places.__getitem__, indexes))


def distance(c: Context, site: Site, a: Place, b: Place) -> int | None:
    board = _board(c, site)
    c.spend(2 if max(a.index, b.index) < board.areas.start else len(board.labels), site)
    return board.distance(a.index, b.index)


def around(c: Context, site: Site, centre: Place, radius: int) -> tuple[Place, ...]:
    return _places(c, site, _board(c, site).around(centre.index, radius))


def region(c: Context, site: Site, name: str) -> tuple[Place, ...]:
    regions = _board(c, site).regions
    if name not in regions:
        suggestion = suggest(name, regions, "list it under `regions` in the map")
        raise fault(site, "unknown-region", f"this map has no region `{name}`", suggestion)
    return _places(c, site, regions[name])


def _groups(c: Context, groups: Iterable[Group]) -> Groups:
    places = c.world.places
    return tuple([tuple([None if at is None else places[at] for at in each]) for each in groups])


def line(c: Context, site: Site, a: Place, b: Place) -> Groups:
    crossed = _grid_under_line(c, site, a, b).line(a.index, b.index)
    c.spend(len(crossed) * 20, site)
    return _groups(c, crossed)


def sides_crossed(c: Context, site: Site, a: Place, b: Place) -> tuple[Edge, ...]:
    grid, places = _grid_under_line(c, site, a, b), c.world.places
    c.spend(grid.distance(a.index, b.index) * 30, site)
    pairs = grid.sides_crossed(a.index, b.index)
    return tuple(places[left].edges[places[entered]] for left, entered in pairs)


def corners_touched(c: Context, site: Site, a: Place, b: Place) -> Groups:
    grid = _grid_under_line(c, site, a, b)
    c.spend(grid.distance(a.index, b.index) * 60, site)
    return _groups(c, grid.corners_touched(a.index, b.index))


def bearing(c: Context, site: Site, a: Place, b: Place) -> Number | None:
    c.spend(10, site)
    grid = _grid(c, site)
    return grid.bearing(a.index, b.index) if max(a.index, b.index) < len(grid.cells) else None


def column(c: Context, site: Site, place: Place) -> int | None:
    numbers = _grid(c, site).numbers
    return numbers[place.index][0] if place.index < len(numbers) else None


def row(c: Context, site: Site, place: Place) -> int | None:
    numbers = _grid(c, site).numbers
    return numbers[place.index][1] if place.index < len(numbers) else None


def neighbour(c: Context, site: Site, place: Place, hour: Number) -> Place | None:
    c.spend(4, site)
    grid = _grid(c, site)
    directions = grid.tiling.directions
    if hour % 12 not in directions:
        message = f"on this map no {grid.tiling.noun} has a neighbour at the hour {show(hour)}"
        hours = joined((f"{float(each):g}" for each in sorted(directions)), "or")
        raise fault(site, "bad-direction", message, f"use {hours}, where 0 is north")
    step = directions[hour % 12]
    found = grid.beyond(place.index, step) if place.index < len(grid.cells) else None
    return None if found is None else c.world.places[found]
