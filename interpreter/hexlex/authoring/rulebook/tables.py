"""A printed table as a `table` of the rules, typed by what its keys and cells look like."""

from __future__ import annotations

import re
from itertools import pairwise
from math import gcd, inf

from hexlex.core.folding import folded
from hexlex.files.printed import printed_range
from hexlex.render.safety import printable
from hexlex.syntax.tokens import RESERVED

_WHOLE = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,8})")
_ODDS = re.compile(r"(?:[<>]=)?([1-9][0-9]?)[-:]([1-9][0-9]?)\+?")
_PLAIN = re.compile(r"\w(?:[\w ./+-]*[\w+])?")
_ITEM = re.compile(r"^•|\w: \w")  # A list set in two columns has no headings.
_FEWEST_ROWS = 3


def declaration(name: str, rows: list[list[str]]) -> list[str]:
    """Its lines, or none unless a row of headings stands over rows with different keys."""
    header, *body = [[printable(" ".join(cell.split())) for cell in row] for row in rows]
    if len(rows) < _FEWEST_ROWS or any(len(row) != len(header) for row in body):
        return []
    if any(_ITEM.search(cell) for cell in header) or all(row[0][:1] == "•" for row in body):
        return []
    down, across = [row[0] for row in body], header[1:]
    if not all(all(keys) and len(set(map(folded, keys))) == len(keys) for keys in (down, across)):
        return []
    is_whole = all(_WHOLE.fullmatch(folded(cell)) for row in body for cell in row[1:])
    names = [_name(part) for part in re.split(r"[\\/]", header[0], maxsplit=1)]
    row_key = names[0] or "line"
    keys = {row_key: _key_type(down)}
    if len(across) == 1:
        top = [row_key, "value" if row_key != "value" else "result"]
        top[1] = _name(across[0]) if _name(across[0]) not in ("", row_key) else top[1]
    else:
        column_key = names[-1] if names[-1] not in ("", row_key) else "heading"
        column_key += "_2" * (column_key == row_key)
        keys[column_key] = _key_type(across)
        top = [f"{row_key} \\ {column_key}", *(_cell(it, keys[column_key]) for it in across)]
    result = "int" if is_whole else "text"
    cells = [[_cell(row[0], keys[row_key]), *(_cell(it, result) for it in row[1:])] for row in body]
    parameters = ", ".join(f"{key}: {type_}" for key, type_ in keys.items())
    renamed = " | ".join(header if len(across) == 1 else header[:1])
    return [
        *([f"# Printed heading: {renamed}"] if renamed else []),
        f"table {name}({parameters}) -> {result}:",
        *(f"    | {' | '.join(row)} |" for row in (top, *cells)),
    ]


def _name(heading: str) -> str:
    name = re.sub(r"\W+", "_", folded(heading).lower()).strip("_")
    return name if name.isidentifier() and name not in RESERVED and len(name) < 30 else ""


def _key_type(keys: list[str]) -> str:
    texts = [folded(key) for key in keys]
    ranges = sorted(filter(None, map(_whole_range, texts)))
    if len(ranges) == len(keys) and all(a[1] < b[0] for a, b in pairwise(ranges)):
        return "int"
    odds = [(int(it[1]), int(it[2])) for it in map(_ODDS.fullmatch, texts) if it]
    in_order = all(a * d < c * b for (a, b), (c, d) in pairwise(odds))
    opens_inwards = any(key[0] == "<" for key in texts[1:]) or any(
        key[0] == ">" or key[-1] == "+" for key in texts[:-1]
    )
    is_odds = len(odds) == len(keys) and all(gcd(*each) == 1 for each in odds)
    return "number" if is_odds and in_order and not opens_inwards else "text"


def _whole_range(key: str) -> tuple[float, float] | None:
    if _WHOLE.fullmatch(key):
        return int(key), int(key)
    if not (ends := printed_range(key, whole=True)):
        return None
    low = int(ends.low) + ends.strict if ends.low else -inf
    high = int(ends.high) - ends.strict if ends.high else inf
    return (low, high) if low <= high else None


def _cell(text: str, type_: str) -> str:
    if type_ != "text":
        return folded(text)
    if _PLAIN.fullmatch(text) and text != "else":
        return text
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'
