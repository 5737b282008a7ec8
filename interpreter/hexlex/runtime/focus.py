"""The place that a question is about, and the searches that failed to reach it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass, field

from hexlex.board.search import Movement, Reached
from hexlex.checker import ir
from hexlex.core.values import Place
from hexlex.runtime.sites import Site
from hexlex.runtime.state import Cache, CacheSlot


@dataclass(frozen=True, eq=False)
class SearchSite:
    """One search in the rules. `steps` is what leaving one place costs the budget."""

    site: Site
    node: ir.Search
    steps: int


@dataclass(frozen=True)
class Miss:
    """A search that did not reach the place that it was asked about."""

    search: SearchSite
    starts: Collection[Place]
    movement: Movement
    reached: Reached


@dataclass
class Focus:
    """Tells the searches that make up an action's list which place the action is about.

    With each comes whether the list also consults it in other ways, so that all of it counts.
    """

    place: Place
    searches: Mapping[ir.Search, bool]
    compares: bool = True  # Whether the place is listed may depend on which others are reached.
    misses: list[Miss] = field(default_factory=list)
    caches: dict[CacheSlot, Cache] = field(default_factory=dict)  # Of the rules that it bears on.

    def bears_on(self, searches: Set[ir.Search]) -> bool:
        """Whether a rule with these searches behind it may cite less than it would otherwise."""
        return not searches.isdisjoint(self.searches)

    def cache(self, slot: CacheSlot) -> Cache:
        return self.caches.setdefault(slot, {})
