"""Patton's supply for one side, with networkx: a search for each unit, ended at its goal."""

from __future__ import annotations

from dataclasses import dataclass

import networkx


@dataclass(slots=True)
class Unit:
    name: str
    side: str
    formation: str
    is_hq: bool
    at: str
    has_zone: bool
    disrupted: bool
    can_give: bool


class Supply:
    def __init__(self, graph: networkx.Graph, supply_range: int) -> None:
        self.range = supply_range
        self.near = {place: list(graph[place]) for place in graph}
        self.sources = {
            side: [p for p, source in graph.nodes(data="source_for") if source == side]
            for side in ("US", "Axis")
        }
        wet = {
            place for place, terrain in graph.nodes(data="terrain") if terrain in ("lake", "sea")
        }
        self.dry = networkx.DiGraph(
            [
                (a, b)
                for a, b, water in graph.to_directed().edges(data="water")
                if not water and b not in wet
            ]
        )
        self.backwards = self.dry.reverse()

    def traced(self, units: list[Unit], side: str) -> list[str]:
        enemies = [unit for unit in units if unit.side != side]
        own = [unit for unit in units if unit.side == side]
        blocked = {place for unit in enemies if unit.has_zone for place in self.near[unit.at]}
        blocked -= {unit.at for unit in own if not unit.disrupted}
        blocked |= {unit.at for unit in enemies}

        def forwards(here: str, there: str, edge: object) -> int | None:
            return None if there in blocked else 1

        def backwards(there: str, here: str, edge: object) -> int | None:
            return None if there in blocked else 1

        def traces(unit: Unit) -> bool:
            hq = hqs.get(unit.formation)
            try:
                if unit.is_hq:
                    networkx.multi_source_dijkstra(
                        self.backwards, self.sources[side], unit.at, weight=backwards
                    )
                elif hq and hq.can_give:
                    networkx.single_source_dijkstra(self.dry, unit.at, hq.at, self.range, forwards)
                else:
                    return False
            except networkx.NetworkXNoPath:
                return False
            return True

        hqs = {unit.formation: unit for unit in own if unit.is_hq}
        return [unit.name for unit in own if traces(unit)]
