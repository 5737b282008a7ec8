"""One board of a VASSAL module: its grid, its zones as boxes, and its picture."""

from __future__ import annotations

import io
import os
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath

from hexlex.authoring.maps.drawing import MapImport
from hexlex.authoring.maps.elements import Element, damaged
from hexlex.authoring.maps.map_text import grid_sheet
from hexlex.authoring.maps.names import as_name
from hexlex.authoring.maps.plan import Picture, Pixel, Plan
from hexlex.authoring.maps.vassal_grid import Bounds, NumberedGrid
from hexlex.authoring.reading import read_named_bytes
from hexlex.core.diagnostics import error
from hexlex.core.effort import metered, spend
from hexlex.core.extras import require_extra
from hexlex.core.wording import counted, quoted, suggest
from hexlex.files.archives import read_by_a_library, unpack
from hexlex.style.outlines import encloses

BUILD_FILES = ("buildFile.xml", "buildFile")
_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp"}
_GRIDS = (".HexGrid", ".SquareGrid")


@dataclass
class BoardChoice:
    """What the user says of the board. `module` is the `.vmod`, if the build file came from one."""

    name: str | None = None
    size: Pixel | None = None
    labels: str | None = None
    module: bytes | None = None


@dataclass(eq=False)
class _Zone:
    element: Element
    ring: list[Pixel]

    @property
    def name(self) -> str:
        return self.element.text("name")

    @property
    def bounds(self) -> Bounds:
        xs, ys = zip(*self.ring, strict=True)
        return Bounds(min(xs), min(ys), max(xs), max(ys))

    def holds(self, point: Pixel) -> bool:
        # As in Java's polygons, the west and north borders are inside.
        spend(len(self.ring) // 4 + 1)
        return encloses(self.ring, (point[0] + 1e-3, point[1] + 1e-6))


def read_vassal(job: MapImport, module: Element, choice: BoardChoice) -> Plan:
    with metered(job.limits, "this module", module.span):
        board = _chosen_board(job, module, choice.name)
        plan = Plan(picture=_picture(job, board, choice.module))
        zones = list(_zones(job, board))
        found = _main_grid(board, zones)
        boxes = _read_grid(job, plan, board, zones, *found, choice) if found else zones
        for zone in boxes:
            plan.place(plan.add_area(zone.name, {}), None, zone.ring)
        for spot in board.descendants("board.Region"):
            plan.place(
                plan.add_area(spot.text("name"), {}), (spot.whole("originx"), spot.whole("originy"))
            )
    if not plan.grid and not plan.areas:
        message = f"the board `{board.text('name')}` has no grid and no zones"
        raise error("not-a-map", message, board.span, "choose another with `--board NAME`")
    if gridded := [each.name for each in boxes if _grid_of(each.element)]:
        job.left_out.append(
            f"the grids within the zones {quoted(gridded)}, each of which is one box"
        )
    job.left_out.append(
        "the pieces, cards and charts. VASSAL holds no terrain, and no links of areas"
    )
    return plan


def _chosen_board(job: MapImport, module: Element, name: str | None) -> Element:
    """Unless one is named, the first with hexes, or else the one with the most zones."""
    boards = list(module.descendants("boardPicker.Board"))
    names = [each.text("name") for each in boards]
    if not boards:
        raise error("not-a-map", "this module has no board", module.span, "give a game's module")
    if name is not None and name not in names:
        raise error(
            "unknown-board", f"this module has no board `{name}`", None, suggest(name, names)
        )

    def merit(board: Element) -> tuple[bool, int]:
        if any(board.descendants("HexGrid")):
            return True, 0
        return False, sum(
            1 for tag in ("Zone", "Region", "SquareGrid") for _ in board.descendants(tag)
        )

    board = max(boards, key=merit) if name is None else boards[names.index(name)]
    if others := [each.text("name") for each in boards if each is not board]:
        job.left_out.append(f"the boards {quoted(others)}, which `--board NAME` chooses")
    return board


def _zones(job: MapImport, board: Element) -> Iterator[_Zone]:
    for zone in board.descendants("mapgrid.Zone"):
        corners = re.findall(r"(-?[0-9]{1,5}) *, *(-?[0-9]{1,5})", zone.text("path"))
        if len(corners) > 2:
            yield _Zone(zone, [(int(x), int(y)) for x, y in corners])
        else:
            job.left_out.append(f"the zone `{zone.text('name')}`, which has no shape")


def _grid_of(owner: Element) -> Element | None:
    if owner.flag("useParentGrid", False):
        return None
    holders = [owner, *(each for each in owner.nested if each.tag.endswith(".ZonedGrid"))]
    return next((it for each in holders for it in each.nested if it.tag.endswith(_GRIDS)), None)


def _main_grid(board: Element, zones: list[_Zone]) -> tuple[Element, _Zone | None] | None:
    """Hexes before squares, and then the board's own before that of the largest zone."""

    def merit(found: tuple[Element, _Zone | None]) -> tuple[bool, float]:
        west, north, east, south = found[1].bounds if found[1] else (0, 0, float("inf"), 1)
        return found[0].tag.endswith("HexGrid"), (east - west) * (south - north)

    owners = [(board, None), *((zone.element, zone) for zone in zones)]
    grids = [(grid, zone) for owner, zone in owners if (grid := _grid_of(owner))]
    return max(grids, key=merit, default=None)


def _read_grid(
    job: MapImport,
    plan: Plan,
    board: Element,
    zones: list[_Zone],
    element: Element,
    home: _Zone | None,
    choice: BoardChoice,
) -> list[_Zone]:
    """Gives the zones that are boxes. Those that share the board's own grid are regions."""
    bounds = home.bounds if home else Bounds(0, 0, *_size(board, plan, choice))
    regions = [] if home else [it for it in zones if it.element.flag("useParentGrid", False)]
    grid = NumberedGrid(element, bounds)
    found = list(grid.cells(job, partial(_is_on_the_grid, bounds, zones, [home, *regions])))
    cells = [each for each in found if grid.can_label(each)]
    if len(cells) < 2:
        raise damaged("this grid has fewer than two cells on its board", element.span)
    if len(found) > len(cells):
        job.left_out.append(f"{counted(len(found) - len(cells), 'cell')} with a negative number")
    plan.grid = grid.keys(cells) | ({"labels": choice.labels} if choice.labels else {})
    labels = {it[1:]: it.label for _, it in grid_sheet(plan.grid, job.limits).cells()}
    centres = {labels[grid.column_and_row(each)]: each.centre for each in cells}
    plan.missing = [label for label in labels.values() if label not in centres]
    for pick in (min, max):
        plan.place(*pick(centres.items(), key=lambda pair: sum(pair[1])))
    for zone in regions:
        if inside := [label for label, centre in centres.items() if zone.holds(centre)]:
            plan.regions.setdefault(as_name(zone.name) or "zone", []).extend(inside)
    _own_up(job, grid, home)
    return [zone for zone in zones if zone is not home and zone not in regions]


def _is_on_the_grid(
    bounds: Bounds, zones: list[_Zone], ours: list[_Zone | None], at: Pixel
) -> bool:
    """A point belongs to the first zone that holds it, or else to the board."""
    is_within = bounds.west <= at[0] < bounds.east and bounds.north <= at[1] < bounds.south
    return is_within and next((zone for zone in zones if zone.holds(at)), None) in ours


def _own_up(job: MapImport, grid: NumberedGrid, home: _Zone | None) -> None:
    numbering = grid.numbering
    if not numbering.tag:
        message = "this grid has no numbering in VASSAL, so its labels are made up"
        job.report.warning(
            "assumed-grid", message, numbering.span, "check them against the picture"
        )
    if numbering.text("sep") != grid.separator:
        job.left_out.append(f"the `{numbering.text('sep')}` within labels, which became `-`")
    for owner in (numbering, *([home.element] if home else [])):
        if (written := owner.text("locationFormat", "$gridLocation$")) != "$gridLocation$":
            job.left_out.append(f"the format of locations `{written}`")


def _size(board: Element, plan: Plan, choice: BoardChoice) -> Pixel:
    if size := choice.size or (plan.picture and plan.picture.size):
        return size
    if not board.text("image"):
        return board.whole("width", 500), board.whole("height", 500)
    message = f"the grid fills the picture `{board.text('image')}`, whose size is not known"
    suggestion = "import the `.vmod`, or give the size in pixels, as in `--size 3000 2000`"
    raise error("missing-file", message, board.span, suggestion)


def _picture(job: MapImport, board: Element, module: bytes | None) -> Picture | None:
    name = PureWindowsPath(board.text("image")).name
    if not name:
        return None
    wanted, data = f"images/{name}", b""
    if module:
        data = unpack(module, wanted.__eq__, job.limits, board.span).get(wanted, b"")
    elif os.path.isfile(path := Path(job.source.name).parent / wanted):  # noqa: PTH113 (never raises)
        data = read_named_bytes(path, job.limits)
    if not data or name.lower().endswith(".svg"):
        why = "is SVG" if data else "is not in `images/`"
        job.left_out.append(f"the picture `{name}`, which {why}")
        return None
    require_extra("vassal", "PIL", "reading a board's picture", board.span)
    with read_by_a_library("a picture", board.span), warnings.catch_warnings(action="ignore"):
        return _fitted(data, job.limits.file_bytes, job.left_out.append)


def _fitted(data: bytes, most_bytes: int, leave_out: Callable[[str], None]) -> Picture:
    """A picture that a style can embed. It keeps its size in the style, whatever its pixels."""
    from PIL import Image

    image = Image.open(io.BytesIO(data), formats=[*_SUFFIXES, "GIF", "BMP"])
    if image.format in _SUFFIXES and len(data) <= most_bytes:
        return Picture(data, _SUFFIXES[image.format], image.size)
    leave_out("some of the picture's detail, since it was saved anew as a JPEG")
    smaller = image.convert("RGB")
    while True:
        smaller.save(saved := io.BytesIO(), "JPEG", quality=85)
        if saved.tell() <= most_bytes or max(smaller.size) < 2:
            return Picture(saved.getvalue(), ".jpg", image.size)
        smaller = smaller.reduce(2)
