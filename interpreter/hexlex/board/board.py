"""A map's places and how they join. A place is its index in map order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from hexlex.board import hexes
from hexlex.board.hexes import Hex, Tops

if TYPE_CHECKING:
    import networkx


class Grid:
    """Where each place lies: `hexes[place]` is its hex, and `places[hex]` leads back."""

    def __init__(self, tops: Tops, in_map_order: Iterable[Hex]) -> None:
        self.tops = tops
        self.hexes = tuple(in_map_order)
        self.places = {hex_: place for place, hex_ in enumerate(self.hexes)}

    def distance(self, a: int, b: int) -> int:
        return hexes.distance(self.hexes[a], self.hexes[b])

    def neighbours(self, place: int) -> list[int]:
        q, r = self.hexes[place]
        found = (self.places.get((q + step_q, r + step_r)) for step_q, step_r in hexes.STEPS)
        return sorted(other for other in found if other is not None)

    def touching(self) -> Iterator[tuple[int, int]]:
        """Each pair of adjacent places, once."""
        half_of_the_steps = hexes.STEPS[:3]
        for (q, r), place in self.places.items():
            for step_q, step_r in half_of_the_steps:
                if (other := self.places.get((q + step_q, r + step_r))) is not None:
                    yield place, other


class Board:
    """A graph of places, which lie on a hex `grid` unless they are areas.

    `names` holds every accepted label. A half-hex that boards share has several, and the one in
    `labels` is shown.
    """

    def __init__(
        self,
        labels: Sequence[str],
        edges: Iterable[tuple[int, int]],
        *,
        grid: Grid | None = None,
        names: dict[str, int] | None = None,
        regions: dict[str, list[int]] | None = None,
    ) -> None:
        import networkx

        self.labels = tuple(labels)
        self.names = names or {label: place for place, label in enumerate(labels)}
        self.grid = grid
        self.is_grid = grid is not None
        self.regions = {
            name: tuple(sorted(set(places))) for name, places in (regions or {}).items()
        }
        self.network: networkx.Graph[int] = networkx.empty_graph(len(labels))
        self.network.add_edges_from(sorted((a, b) if a < b else (b, a) for a, b in edges))
        self.edges = tuple(self.network.edges)
        # The searches run on this, as it is much quicker to walk.
        self.adjacency = tuple(tuple(near) for _, near in self.network.adjacency())

    def graph(self) -> networkx.Graph[str]:
        """A copy of the map, whose nodes are the labels."""
        import networkx

        copy: networkx.Graph[str] = networkx.empty_graph(self.labels)
        copy.add_edges_from((self.labels[a], self.labels[b]) for a, b in self.edges)
        return copy

    def distance(self, a: int, b: int) -> int | None:
        """The range on a grid, missing hexes or not; else the fewest edges, if there is a way."""
        if self.grid:
            return self.grid.distance(a, b)
        import networkx

        try:
            return len(networkx.bidirectional_shortest_path(self.network, a, b)) - 1
        except networkx.NetworkXNoPath:
            return None

    def around(self, a: int, n: int) -> tuple[int, ...]:
        """The places at a distance of at most `n`, in map order."""
        if n < 0:
            return ()
        grid = self.grid
        if grid is None:
            import networkx

            return tuple(sorted(networkx.single_source_shortest_path_length(self.network, a, n)))
        if hexes.disc_size(n) > len(self.labels):
            return tuple(b for b in range(len(self.labels)) if grid.distance(a, b) <= n)
        found = map(grid.places.get, hexes.disc(grid.hexes[a], n))
        return tuple(sorted(place for place in found if place is not None))

    def line(self, a: int, b: int) -> tuple[tuple[int | None, ...], ...]:
        """What lies strictly between two centres, in order; `None` is a hex off the map."""
        grid = self._required_grid()
        return tuple(
            tuple(sorted(map(grid.places.get, item), key=_off_the_map_last))
            for item in hexes.line(grid.hexes[a], grid.hexes[b])
        )

    def bearing(self, a: int, b: int) -> int | Fraction | None:
        """The direction as a clock hour from 0 (north) to below 12; `None` from `a` to itself."""
        grid = self._required_grid()
        return hexes.bearing(grid.hexes[a], grid.hexes[b], grid.tops)

    def _required_grid(self) -> Grid:
        if self.grid is None:
            raise ValueError("a map of areas has no lines or bearings")
        return self.grid


def _off_the_map_last(place: int | None) -> tuple[bool, int]:
    return place is None, place or 0
