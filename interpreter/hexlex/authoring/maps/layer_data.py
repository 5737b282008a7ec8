"""A Tiled layer's tile numbers, from any of its encodings."""

from __future__ import annotations

import base64
import re
import struct
import sys
import zlib
from collections.abc import Iterator, Sequence

from hexlex.authoring.maps.drawing import Cell
from hexlex.authoring.maps.elements import Element, damaged
from hexlex.core.effort import spend
from hexlex.core.limits import Limits

_BYTES_A_CELL = 4
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


def filled_cells(layer: Element, infinite: bool, limits: Limits) -> Iterator[tuple[Cell, int]]:
    """Tiled's own coordinates, and each tile's global number with its flip bits."""
    data = layer.values.get("data")
    has_data = data.strip() if isinstance(data, str) else data
    for part in layer.children("chunks") or ([layer] if has_data or not infinite else []):
        width, height = part.whole("width"), part.whole("height")
        if min(width, height) < 0:
            raise damaged("a layer cannot have a negative size", part.span)
        if width * height > limits.places:
            what = f"this layer has {width:,} columns and {height:,} rows"
            raise limits.exceeded("places", what, part.span)
        spend(width * height, part.span)
        numbers = _numbers(part, layer, width * height)
        if len(numbers) != width * height:
            message = f"{width} by {height} cells need {width * height:,} tiles"
            raise damaged(f"{message}, but this layer has {len(numbers):,}", part.span)
        west, north = part.whole("x", 0), part.whole("y", 0)
        for at, number in enumerate(numbers):
            if number:
                yield (west + at % width, north + at // width), number


def _numbers(part: Element, layer: Element, count: int) -> Sequence[int]:
    data, encoding = part.values.get("data", ""), layer.text("encoding", "csv")
    if encoding not in ("csv", "base64", ""):
        raise damaged(f"`{encoding}` is not an encoding that Tiled writes", layer.span)
    if encoding == "base64":
        raw = _unpacked(part, layer.text("compression"), count * _BYTES_A_CELL)
        return struct.unpack_from(f"<{len(raw) // _BYTES_A_CELL}I", raw)
    items = data if isinstance(data, list) else part.text("data").replace(",", " ").split()
    for item in items:
        text = str(item) if isinstance(item, int | str) else "..."
        if not re.fullmatch("[0-9]{1,10}", text) or int(text) >> 32:
            raise damaged(f"`{text[:20]}` in this layer is not a tile's number", part.span)
    return [int(item) for item in items]


def _unpacked(part: Element, compression: str, size: int) -> bytes:
    try:
        raw = base64.b64decode("".join(part.text("data").split()), validate=True)
    except ValueError:
        raise damaged("this layer's data is not base64", part.span) from None
    if compression not in ("", "zlib", "gzip", "zstd"):
        raise damaged(f"`{compression}` is not a compression that Tiled writes", part.span)
    # One byte more than is due shows a bomb, with no need to unpack it.
    data, is_whole = _decompressed(raw, compression, size + 1) if compression else (raw, True)
    if len(data) > size:
        message = f"this layer's data unpacks to more than its {size // _BYTES_A_CELL:,} cells"
        raise damaged(message, part.span)
    if not is_whole:
        raise damaged(f"this layer's {compression} data is corrupt or cut short", part.span)
    return data


def _decompressed(raw: bytes, compression: str, most: int) -> tuple[bytes, bool]:
    if compression == "zstd":
        return _from_zstd(raw, most)
    stream = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        return stream.decompress(raw, most), stream.eof and not stream.unused_data
    except zlib.error:
        return b"", False


def _from_zstd(raw: bytes, most: int) -> tuple[bytes, bool]:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    stream = zstd.ZstdDecompressor()
    try:
        return stream.decompress(raw, most), stream.eof and not stream.unused_data
    except zstd.ZstdError:
        return b"", False
