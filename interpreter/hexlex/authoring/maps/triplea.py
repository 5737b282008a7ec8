"""A TripleA game: its territories and connections, and their shapes from the files beside it."""

from __future__ import annotations

import os
import re
from math import dist
from pathlib import Path

from hexlex.authoring.maps.drawing import MapImport
from hexlex.authoring.maps.elements import Element, damaged
from hexlex.authoring.maps.plan import Pixel, Plan
from hexlex.core.diagnostics import error
from hexlex.core.effort import metered, spend
from hexlex.core.wording import counted, joined, quoted
from hexlex.files.folder import read_source
from hexlex.style.outlines import sides

_POINT = re.compile(r"\((-?[0-9]{1,5}), ?(-?[0-9]{1,5})\)")
_TOLERANCE = 1.0  # In pixels. TripleA traces a border pixel by pixel.
_READ = ("map", "info", "loader", "triplea")


def read_triplea(job: MapImport, game: Element) -> Plan:
    plan, labels = Plan(), dict[str, str]()
    with metered(job.limits, "this game", game.span):
        # A sea zone's outline covers its islands, which must be drawn after it.
        for territory in sorted(game.descendants("territory"), key=_is_water, reverse=True):
            name = territory.text("name")
            if not name or name in labels:
                raise damaged("each territory needs a name of its own", territory.span)
            labels[name] = plan.add_area(name, {"water": "true"} if _is_water(territory) else {})
        if not labels:
            raise error("not-a-map", "this game has no territory", game.span, "give a TripleA game")
        _read_connections(job, game, plan, labels)
        _read_fields(game, plan, labels)
        _read_shapes(job, plan, labels)
    if others := dict.fromkeys(each.tag for each in game.nested if each.tag not in _READ):
        what = quoted(others)
        job.left_out.append(f"the rules and the set-up, in {what}, but for territories' own values")
    return plan


def _is_water(territory: Element) -> bool:
    return territory.text("water").lower() == "true"


def _label(element: Element, key: str, labels: dict[str, str]) -> str:
    if element.text(key) not in labels:
        raise damaged(f"there is no territory `{element.text(key)}`", element.span)
    return labels[element.text(key)]


def _read_connections(job: MapImport, game: Element, plan: Plan, labels: dict[str, str]) -> None:
    idle = 0
    for connection in game.descendants("connection"):
        a, b = (_label(connection, end, labels) for end in ("t1", "t2"))
        if a == b or (a, b) in plan.links or (b, a) in plan.links:
            idle += 1
        else:
            plan.links[a, b] = {}
    if idle:
        job.left_out.append(
            f"{counted(idle, 'connection')} listed twice, or of a territory to itself"
        )


def _read_fields(game: Element, plan: Plan, labels: dict[str, str]) -> None:
    for owned in game.descendants("territoryOwner"):
        plan.areas[_label(owned, "territory", labels)]["owner"] = owned.text("owner")
    # Older games spell it `attatchment`.
    for tag, target in (("attachment", "attachTo"), ("attatchment", "attatchTo")):
        for attachment in game.descendants(tag):
            if re.fullmatch("territoryAttat?chment", attachment.text("name")):
                values = plan.areas[_label(attachment, target, labels)]
                for option in attachment.descendants("option"):
                    name, value = option.text("name"), option.text("value")
                    if value:
                        values[name] = f"{values[name]}, {value}" if name in values else value


def _beside(job: MapImport, name: str) -> dict[str, list[list[Pixel]]]:
    """Each line is a territory's name, and then its points, with `<` before each ring."""
    folder = Path(job.source.name).absolute().parent
    paths = (each / name for each in (folder.parent, folder))
    if not (path := next(filter(os.path.isfile, paths), None)):
        job.left_out.append(f"what `{name}` gives: it is neither beside the game nor a folder up")
        return {}
    found = {}
    for line in read_source(path, name, job.limits).text.split("\n"):
        if first := _POINT.search(line):
            rings = (_POINT.findall(part) for part in line[first.start() :].split("<"))
            title = line[: first.start()].rstrip("< \t").strip()
            found[title] = [[(int(x), int(y)) for x, y in ring] for ring in rings if ring]
    return found


def _read_shapes(job: MapImport, plan: Plan, labels: dict[str, str]) -> None:
    polygons, centres = _beside(job, "polygons.txt"), _beside(job, "centers.txt")
    for name, label in labels.items():
        ring = max(polygons.get(name, []), key=_area, default=None)
        plan.place(label, centres[name][0][0] if name in centres else None, ring and _thinned(ring))
    if parted := [label for name, label in labels.items() if polygons.get(name, [])[1:]]:
        job.left_out.append(f"all but the largest outline of {joined(parted)}")
    if polygons and (shapeless := [it for it in labels.values() if it not in plan.outlines]):
        job.left_out.append(f"the outlines of {joined(shapeless)}, which `polygons.txt` lacks")


def _area(ring: list[Pixel]) -> float:
    return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in sides(ring))) / 2


def _thinned(ring: list[Pixel]) -> list[Pixel]:
    """Douglas and Peucker's method: a corner stays if the line without it would stray too far."""
    points = [*ring, ring[0]]
    kept, waiting = {0}, [(0, len(ring))]
    while waiting:
        start, end = waiting.pop()
        spend(end - start)
        strays = (
            (_gap(points[at], points[start], points[end]), at) for at in range(start + 1, end)
        )
        gap, at = max(strays, default=(0, 0))
        if gap > _TOLERANCE:
            kept.add(at)
            waiting += [(start, at), (at, end)]
    return [ring[at] for at in sorted(kept)] if len(kept) > 2 else ring


def _gap(point: Pixel, a: Pixel, b: Pixel) -> float:
    if a == b:
        return dist(point, a)
    return abs((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])) / dist(a, b)
