"""Writing maps as Tiled's format reference describes them, and reading back what was imported."""

import base64
import gzip
import json
import struct
import sys
import zlib

from hexlex.board.mapfile import read_map
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from support import run, write_files

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
TILESET = '<tileset firstgid="1" name="t" tilecount="99"><image source="t.png"/></tileset>'


def packed(numbers, compression):
    raw = struct.pack(f"<{len(numbers)}I", *numbers)
    return base64.b64encode(PACKERS[compression](raw)).decode()


def attributes(values):
    return " ".join(f'{key}="{value}"' for key, value in values.items())


def tmx(body, tilesets=TILESET, **more):
    top = {"orientation": "hexagonal", "width": 2, "height": 1}
    top |= {"staggeraxis": "x", "staggerindex": "odd", **more}
    return f"<map {attributes(top)}>\n{tilesets}\n{body}\n</map>"


def layer(data, name="Ground", form='encoding="csv"', **more):
    values = attributes({"name": name, "width": 2, "height": 1, **more})
    return f"<layer {values}><data {form}>{data}</data></layer>"


def tmj(layers, tilesets=({"firstgid": 1, "name": "t", "tilecount": 99},), **more):
    top = {"type": "map", "orientation": "hexagonal", "width": 2, "height": 1}
    top |= {"staggeraxis": "x", "staggerindex": "odd", "tilesets": tilesets, "layers": layers}
    return json.dumps(top | more, indent=1)


def json_layer(**more):
    return {"type": "tilelayer", "name": "Ground", "width": 2, "height": 1, **more}


def imported(folder, content, *flags, name="map.tmx"):
    write_files(folder, {name: content if isinstance(content, bytes) else content.encode()})
    return run("import", folder / name, *flags, "--json")


def loaded(result):
    assert result.status == 0, result.out
    return read_map(Source("map", result.json["map"]), Limits())


def names(result, field="terrain"):
    """Each label's value for a field, as the map reader finds it."""
    found = loaded(result)
    labels = list(found.board.graph())
    return {
        labels[place]: fields.text(field)
        for places, fields in found.place_entries
        for place in places
        if field in fields
    }
