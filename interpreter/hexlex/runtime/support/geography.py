"""What compiled code asks of the map, searches aside."""

from __future__ import annotations

from collections.abc import Sequence

from hexlex.board.board import Board
from hexlex.board.search import by_index
from hexlex.core.values import Number, Piece, Place
from hexlex.core.wording import suggest
from hexlex.runtime.context import Context
from hexlex.runtime.sites import Site
from hexlex.runtime.state import OCCUPANTS
from hexlex.runtime.support.faults import fault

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


def _board(c: Context, site: Site, *, grid: bool = False) -> Board:
    board = c.world.board
    if board is None:
        raise fault(site, "no-map", f"`{site.name}` needs a map", "use a position that has a `map`")
    if grid and not board.is_grid:
        message = f"`{site.name}` needs a hex grid, and this map is made of areas"
        raise fault(site, "no-grid", message, "use `edge`, `distance` or `cost_to` on areas")
    return board


def _places(c: Context, site: Site, indexes: Sequence[int]) -> tuple[Place, ...]:
    c.spend(len(indexes) * 2, site)
    return tuple(map(c.world.places.__getitem__, indexes))


def distance(c: Context, site: Site, a: Place, b: Place) -> int | None:
    board = _board(c, site)
    c.spend(2 if board.is_grid else len(board.labels), site)
    return board.distance(a.index, b.index)


def around(c: Context, site: Site, centre: Place, radius: int) -> tuple[Place, ...]:
    return _places(c, site, _board(c, site).around(centre.index, radius))


def region(c: Context, site: Site, name: str) -> tuple[Place, ...]:
    regions = _board(c, site).regions
    if name not in regions:
        suggestion = suggest(name, regions, "list it under `regions` in the map")
        raise fault(site, "unknown-region", f"this map has no region `{name}`", suggestion)
    return _places(c, site, regions[name])


def line(c: Context, site: Site, a: Place, b: Place) -> tuple[tuple[Place | None, ...], ...]:
    places, crossed = c.world.places, _board(c, site, grid=True).line(a.index, b.index)
    c.spend(len(crossed) * 20, site)
    return tuple(tuple(None if at is None else places[at] for at in item) for item in crossed)


def bearing(c: Context, site: Site, a: Place, b: Place) -> Number | None:
    c.spend(10, site)
    return _board(c, site, grid=True).bearing(a.index, b.index)
