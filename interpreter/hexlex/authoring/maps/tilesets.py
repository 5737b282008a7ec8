"""A Tiled map's tilesets, and what each tile says that it is."""

from __future__ import annotations

import os
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from hexlex.authoring.maps.drawing import MapImport
from hexlex.authoring.maps.elements import Element, damaged, is_markup, read_elements
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.effort import spend
from hexlex.core.source import Span
from hexlex.core.wording import quoted
from hexlex.files.folder import read_source

_SUFFIXES = (".tsx", ".tsj", ".json", ".xml")


@dataclass(frozen=True)
class Tile:
    """`label` stands in where a tile has no name. Members of a property are `outer.inner`."""

    label: str
    kind: str = ""
    image: str = ""
    properties: dict[str, str] = field(default_factory=dict)


@dataclass
class _Tileset:
    """`count` is None where the file does not say, and 0 for a collection of images."""

    name: str
    tiles: dict[int, Element]
    count: int | None
    images: Counter[str]


class Tilesets:
    """Only those that the map uses are read. With `optional`, a lost one is just a warning."""

    def __init__(self, top: Element, job: MapImport, optional: bool) -> None:
        self._entries = sorted(top.children("tilesets"), key=lambda each: each.whole("firstgid"))
        self._firsts = [each.whole("firstgid") for each in self._entries]
        self._job, self._optional = job, optional
        self._read: dict[int, _Tileset] = {}

    def tile(self, number: int, used_at: Span) -> Tile:
        index = bisect_right(self._firsts, number) - 1
        unknown = f"this layer uses tile number {number}, which is in none of the tilesets"
        if index < 0:
            raise damaged(unknown, used_at)
        if index not in self._read:
            self._read[index] = self._tileset(self._entries[index])
        tileset, local = self._read[index], number - self._firsts[index]
        label = f"{tileset.name if self._entries[1:] else 'tile'}_{local}"
        if (tile := tileset.tiles.get(local)) is None:
            if tileset.count is not None and local >= tileset.count:
                raise damaged(unknown, used_at)
            return Tile(label)
        # Tiles cut from one image are not all that image's terrain.
        image = tile.text("image") if tileset.images[tile.text("image")] == 1 else ""
        kind = tile.text("class") or tile.text("type")
        return Tile(label, kind, PureWindowsPath(image).stem, properties_of(tile))

    def _tileset(self, entry: Element) -> _Tileset:
        source = entry.text("source")
        body = self._external(source, entry.span) if source else entry
        name = body.text("name") or PureWindowsPath(source).stem or "tile"
        if any(name == each.name for each in self._read.values()):
            name += f"_{entry.whole('firstgid')}"
        spend(len(self._read), entry.span)
        self._own_up(body, name)
        tiles = _tiles_of(body)
        images = Counter(tile.text("image") for tile in tiles.values())
        count = body.whole("tilecount") if "tilecount" in body.values else None
        is_collection = any(images) and "image" not in body.values
        return _Tileset(name, tiles, 0 if is_collection else count, images)

    def _own_up(self, tileset: Element, name: str) -> None:
        """Tiled's terrain brushes paint corners and sides. Before 1.5 there were `terrains` too."""
        for key, what in (("wangsets", "Wang sets (terrain sets)"), ("terrains", "terrain types")):
            if names := [each.text("name") for each in tileset.children(key)]:
                self._job.left_out.append(f"the {what} of `{name}`: {quoted(names)}")

    def _external(self, source: str, span: Span) -> Element:
        relative = source.replace("\\", "/")
        # On Windows, merely looking for `//host/x` would reach the network.
        if relative.startswith(("//", "/??/")) or not relative.lower().endswith(_SUFFIXES):
            message = f"`{source}` is not a tileset's file on this computer"
            raise error("unreadable", message, span, "embed the tileset in the map, in Tiled")
        path = Path(self._job.source.name).parent / relative
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            message = f"the tileset `{path}` is not there, so its tiles have no names"
            if not self._optional:
                suggestion = "put it there, or name the tiles with `--legend tile_0=clear,...`"
                raise HexlexError(Diagnostic("missing-file", message, span, suggestion))
            self._job.report.warning("missing-file", message, span, "the legend must name them")
            return Element({}, span)
        text = read_source(path, os.path.normpath(path), self._job.limits, span)
        spend(len(text.text) // 4, span)
        body = read_elements(text, self._job.limits) if is_markup(text) else None
        if body is None or body.text("type", "tileset") != "tileset" or "name" not in body.values:
            raise damaged(f"`{source}` is not a tileset", span)
        return body


def _tiles_of(tileset: Element) -> dict[int, Element]:
    listed, properties = tileset.values.get("tiles"), tileset.values.get("tileproperties")
    if not isinstance(listed, Element) and not isinstance(properties, Element):
        return {tile.whole("id"): tile for tile in tileset.children("tiles")}
    # Before Tiled 1.2, JSON kept tiles and their properties in two mappings by number.
    tiles: dict[int, Element] = {}
    for mapping in (each for each in (listed, properties) if isinstance(each, Element)):
        for key, value in mapping.values.items():
            if not isinstance(value, Element):
                raise damaged(f"tile `{key}` should be an object", mapping.span)
            number = Element({"id": key}, mapping.span).whole("id")
            tile = tiles.setdefault(number, Element({}, value.span))
            tile.values |= value.values if mapping is listed else {"properties": value}
    return tiles


def properties_of(owner: Element) -> dict[str, str]:
    return dict(_flattened(owner, ""))


def _flattened(owner: Element, prefix: str) -> Iterator[tuple[str, str]]:
    if isinstance(plain := owner.values.get("properties"), Element):
        yield from _members(plain, prefix)
        return
    for each in owner.children("properties"):
        if "properties" in each.values:
            yield from _flattened(each, f"{prefix}{each.text('name')[:100]}.")
        else:
            member = {each.text("name"): each.values.get("value")}
            yield from _members(Element(member, each.span), prefix)


def _members(mapping: Element, prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in mapping.values.items():
        spend(1 + len(prefix) // 10, mapping.span)
        if isinstance(value, Element):
            yield from _members(value, f"{prefix}{name[:100]}.")
        elif not isinstance(value, list) and (text := mapping.text(name)):
            yield prefix + name, text
