"""A map's places and how they join. A place is its index in map order."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from hexlex.board.grid import Grid
from hexlex.board.hexes import Hexes

if TYPE_CHECKING:
    import networkx

_MOST_ROUND_A_CELL = 8
_DISTANCES_KEPT = 100_000


class Board:
    """A graph of places: first the cells of its `grid`, if it has one, and then its `areas`.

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
        self.areas = range(len(grid.cells) if grid else 0, len(labels))
        self.regions = {
            name: tuple(sorted(set(places))) for name, places in (regions or {}).items()
        }
        self.network: networkx.Graph[int] = networkx.empty_graph(len(labels))
        self.network.add_edges_from(sorted((a, b) if a < b else (b, a) for a, b in edges))
        self.edges = tuple(self.network.edges)
        # The searches run on this, as it is much quicker to walk.
        self.adjacency = tuple(tuple(near) for _, near in self.network.adjacency())
        self._steps_from = lru_cache(1 + _DISTANCES_KEPT // len(labels))(self._within)
        self.has_few_neighbours = self.is_grid and all(
            len(near) <= _MOST_ROUND_A_CELL for near in self.adjacency
        )
        self.has_ways_through_areas = any(self.adjacency[each] for each in self.areas)
        # Axial coordinates, if no way is shorter than the range that they give.
        is_plain = grid and isinstance(grid.tiling, Hexes) and not (grid.wraps or self.areas)
        self.plain_hexes = grid.cells if grid and is_plain else None

    def graph(self) -> networkx.Graph[str]:
        """A copy of the map, whose nodes are the labels."""
        import networkx

        copy: networkx.Graph[str] = networkx.empty_graph(self.labels)
        copy.add_edges_from((self.labels[a], self.labels[b]) for a, b in self.edges)
        return copy

    def distance(self, a: int, b: int) -> int | None:
        """The range between cells, missing ones or not; else the fewest edges,, or `None`."""
        if self.grid and a not in self.areas and b not in self.areas:
            return self.grid.distance(a, b)
        return self._steps_from(a).get(b)

    def around(self, a: int, n: int) -> tuple[int, ...]:
        """The places at a distance of at most `n`, in map order."""
        if n < 0:
            return ()
        if self.grid is None or a in self.areas:
            return tuple(sorted(self._within(a, n)))
        areas = (each for each in self._within(a, n) if each in self.areas) if self.areas else ()
        return tuple(sorted([*self.grid.around(a, n), *areas]))

    def _within(self, start: int, steps: int | None = None) -> Mapping[int, int]:
        """The fewest edges to each place that is no more than so many away."""
        import networkx

        return networkx.single_source_shortest_path_length(self.network, start, steps)
