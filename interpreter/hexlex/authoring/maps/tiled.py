"""A hexagonal map saved by Tiled, in TMX or JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hexlex.authoring.maps.drawing import TERRAIN, Cell, Drawing, MapImport
from hexlex.authoring.maps.elements import Element, damaged
from hexlex.authoring.maps.layer_data import filled_cells
from hexlex.authoring.maps.names import Renamings, as_name
from hexlex.authoring.maps.tilesets import Tile, Tilesets, properties_of
from hexlex.core.citations import natural_key
from hexlex.core.diagnostics import error
from hexlex.core.effort import metered
from hexlex.core.source import Span
from hexlex.core.wording import counted, joined, quoted, suggest

# The four bits above say how a tile is flipped and turned.
_TILE_BITS = 0x0FFFFFFF


@dataclass(frozen=True)
class _Layer:
    element: Element
    visible: bool
    moved: bool

    @property
    def name(self) -> str:
        return self.element.text("name")


def read_tiled(
    job: MapImport, top: Element, legend: Renamings, layers: Sequence[str], property_: str | None
) -> Drawing:
    """Each of `layers` is `NAME` or `NAME=FIELD`; with none, all that are visible give terrain."""
    _require_hexes(top)
    with metered(job.limits, "this map", top.span):
        namer = _Namer(Tilesets(top, job, optional=bool(legend)), legend, property_)
        fields: dict[str, dict[Cell, str]] = {}
        for layer, field in _chosen(list(_layers(top, True, False)), layers, job):
            _paint(layer, fields.setdefault(field, {}), top.flag("infinite", False), namer, job)
        namer.explain(job)
        if own := properties_of(top):
            job.left_out.append(f"the map's properties {quoted(own)}")
    legend.warn(job.report, must_cover=False)
    return _placed(top, fields, job)


def _require_hexes(top: Element) -> None:
    if top.text("type", "map") != "map" or "orientation" not in top.values:
        what = "a tileset, and not a map" if top.text("type") == "tileset" else "not a Tiled map"
        advice = "give Tiled's .tmx or .tmj file, a TripleA game's XML, or a VASSAL module"
        raise error("not-a-map", f"this is {what}", top.span, advice)
    if (orientation := top.text("orientation")) != "hexagonal":
        message = f"this map's orientation is `{orientation}`, and not `hexagonal`"
        suggestion = "in Tiled's Map Properties, set Orientation to Hexagonal (Staggered)"
        raise error("not-hexagonal", message, top.span, suggestion)
    for key, values in (("staggeraxis", ("y", "x")), ("staggerindex", ("odd", "even"))):
        if top.text(key) not in values:
            raise damaged(f"`{key}` should be {quoted(values, 'or')}", top.span)


def _layers(group: Element, visible: bool, moved: bool) -> Iterator[_Layer]:
    """From the bottom up, as they are drawn."""
    for each in group.children("layers"):
        offsets = (each.text(key, "0").strip("-0.") for key in ("offsetx", "offsety"))
        layer = _Layer(each, visible and each.flag("visible", True), moved or any(offsets))
        if each.text("type") == "group":
            yield from _layers(each, layer.visible, layer.moved)
        else:
            yield layer


def _chosen(
    layers: list[_Layer], wanted: Sequence[str], job: MapImport
) -> Iterator[tuple[_Layer, str]]:
    names = [each.name for each in layers if each.element.text("type") == "tilelayer"]
    fields: dict[str, str] = {}
    for given in wanted:
        name, _, field = (given, "", "") if given in names else given.rpartition("=")
        if (name := name or given) not in names:
            message = f"no tile layer is called `{name}`"
            raise error("unknown-layer", message, None, suggest(name, names))
        fields[name] = as_name(field) or TERRAIN
        if fields[name] == "at":
            raise error("bad-value", "a map's field cannot be `at`", None, "give it another name")
    for layer in layers:
        kind = layer.element.text("type")
        if kind == "objectgroup":
            if objects := layer.element.children("objects"):
                job.left_out.append(f"{counted(len(objects), 'object')} in `{layer.name}`")
        elif kind != "tilelayer":
            job.left_out.append(f"the {'image ' * (kind == 'imagelayer')}layer `{layer.name}`")
        elif layer.name in fields or (layer.visible and not wanted):
            yield layer, fields.get(layer.name, TERRAIN)
        else:
            job.left_out.append(f"the {'hidden ' * (not layer.visible)}tile layer `{layer.name}`")


def _paint(
    layer: _Layer, cells: dict[Cell, str], infinite: bool, namer: _Namer, job: MapImport
) -> None:
    covered = flipped = 0
    for cell, number in filled_cells(layer.element, infinite, job.limits):
        if name := namer.name(number & _TILE_BITS, layer.element.span):
            covered += cells.get(cell, name) != name
            flipped += number > _TILE_BITS
            cells[cell] = name
        if len(cells) > job.limits.places:
            raise job.limits.exceeded("places", "this map has too many hexes", layer.element.span)
    if covered:
        job.left_out.append(
            f"what lies under {counted(covered, 'hex', 'hexes')} of `{layer.name}`"
            " (`--layer NAME=FIELD` keeps a layer apart)"
        )
    if flipped:
        job.left_out.append(f"the flips and turns of {counted(flipped, 'tile')} in `{layer.name}`")
    if layer.moved:
        job.left_out.append(f"the offset in pixels of `{layer.name}`")
    if own := properties_of(layer.element):
        job.left_out.append(f"the properties {quoted(own)} of `{layer.name}`")


class _Namer:
    """Calls a tile by its property, else its class, else its image. A legend has the last word."""

    def __init__(self, tilesets: Tilesets, legend: Renamings, property_: str | None) -> None:
        self._tilesets, self._legend, self._property = tilesets, legend, property_
        self._names = {0: ""}
        self._unnamed: dict[str, None] = {}
        self._properties: Counter[str] = Counter()
        self._read: set[str] = set()
        self._by_class: dict[str, None] = {}  # The classes that name a tile.
        self._valued_classes: set[str] = set()  # Some tile of each has the property.

    def name(self, number: int, used_at: Span) -> str:
        if number not in self._names:
            tile = self._tilesets.tile(number, used_at)
            self._properties.update(tile.properties.keys())
            texts = (self._value(tile), tile.kind, tile.image)
            own = next((text for text in texts if as_name(text)), tile.label)
            name = self._legend.lookup(tile.label)
            if texts[0]:
                self._valued_classes.add(tile.kind)
            elif name is None and own == tile.kind and self._legend.lookup(own) is None:
                self._by_class[own] = None
            if name is None:
                name = self._legend.name(own, used_at)
                if own is tile.label:
                    self._unnamed[name] = None
            self._names[number] = name
        return self._names[number]

    def _value(self, tile: Tile) -> str:
        """A property of a custom class will do if it has just one member."""
        wanted = (self._property or TERRAIN).casefold()
        keys = [key for key in tile.properties if f"{key}.".casefold().startswith(f"{wanted}.")]
        if len(keys) != 1:
            return ""
        self._read.add(keys[0])
        return tile.properties[keys[0]]

    def explain(self, job: MapImport) -> None:
        if self._property and not self._read:
            message = f"no tile of this map has a single value for `{self._property}`"
            raise error(
                "unknown-property", message, None, suggest(self._property, self._properties)
            )
        if unread := [key for key in self._properties if key not in self._read]:
            job.left_out.append(f"the tiles' properties {quoted(unread)}")
        for kind in (each for each in self._by_class if each in self._valued_classes):
            message = f"some tiles of the class `{kind}` have no `{self._property or TERRAIN}`"
            message += f" and became `{as_name(kind)}`: Tiled does not save a class's defaults"
            job.report.warning("class-default", message, None, f"name it: `--legend {kind}=NAME`")
        if names := sorted(self._unnamed, key=natural_key):
            message = f"nothing in the tileset names {joined(names)}"
            suggestion = f"give each a class in Tiled, or use `--legend {names[0]}=NAME,...`"
            suggestion += " or `--property NAME`" * bool(unread and not self._property)
            job.report.warning("unnamed-tile", message, None, suggestion)


def _placed(top: Element, fields: dict[str, dict[Cell, str]], job: MapImport) -> Drawing:
    cells = {cell for named in fields.values() for cell in named}
    if not cells:
        suggestion = "paint a tile layer, or name a hidden one with `--layer`"
        raise error("not-a-map", "this map has no tiles to make hexes of", top.span, suggestion)
    xs, ys = (sorted({cell[axis] for cell in cells}) for axis in (0, 1))
    if top.flag("infinite", False):
        west, north, columns, rows = xs[0], ys[0], xs[-1] - xs[0] + 1, ys[-1] - ys[0] + 1
    else:
        west, north, columns, rows = 0, 0, top.whole("width"), top.whole("height")
        if min(xs[0], ys[0]) < 0 or xs[-1] >= columns or ys[-1] >= rows:
            raise damaged(f"some tiles lie outside this map's {columns} by {rows} cells", top.span)
    job.require_room(columns, rows)
    flat = top.text("staggeraxis") == "x"
    return Drawing(
        columns,
        rows,
        {
            field: {(x - west, y - north): name for (x, y), name in named.items()}
            for field, named in fields.items()
        },
        "flat" if flat else "pointed",
        first_shifted=(west if flat else north) % 2 == (top.text("staggerindex") == "odd"),
        remark=f"The north-west corner is Tiled's cell {west}, {north}.",
    )
