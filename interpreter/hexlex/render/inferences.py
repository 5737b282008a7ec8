"""What the examples say of a table's cells, as text and JSON."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexlex.analysis.inference import Cell, Inference
from hexlex.checker.model import Doubt
from hexlex.checker.tables import Key
from hexlex.core.values import show
from hexlex.core.wording import counted, joined
from hexlex.render.explanations import wrapped
from hexlex.runtime.plain import json_value

_STYLES = {"forced": "green", "narrowed": "yellow", "free": "dim"}


def _status(cell: Cell, inference: Inference) -> str:
    if len(cell.values) < 2:
        return "forced" if cell.values else "impossible"
    return "free" if len(cell.values) == len(inference.candidates) else "narrowed"


def _disagrees(cell: Cell, inference: Inference) -> bool:
    written = cell.written
    if isinstance(written, Doubt) and not written.known:
        return False
    return (
        _status(cell, inference) != "free"
        and (written.value if isinstance(written, Doubt) else written) not in cell.values
    )


def inference_lines(inference: Inference, width: int) -> Iterator[Text]:
    tried, examples = (
        joined(map(show, inference.candidates), "or"),
        counted(len(inference.examples), "example"),
    )
    count = (
        f"{inference.solutions:,}"
        if inference.solutions < 10**15
        else f"about 10^{len(str(inference.solutions)) - 1}"
    )
    verdict = (
        "no filling fits"
        if not inference.solutions
        else "1 filling fits"
        if inference.solutions == 1
        else f"{count} fillings fit"
    )
    yield from wrapped(
        f"{inference.title}: {verdict} the {examples} that read it, with each cell {tried}.",
        width,
        "",
        "  ",
        "bold",
    )
    if inference.clash:
        verb = (
            "clash: no filling satisfies them together"
            if inference.clash[1:]
            else "fails with every filling"
        )
        yield from wrapped(
            f"{joined(inference.clash, most=None)} {verb}.", width, "  ", style="red"
        )
    else:
        yield from _cell_lines(inference)
    if inference.ignored:
        yield from wrapped(
            f"Left out, since they fail without reading the table: {joined(inference.ignored)}.",
            width,
            "",
            "  ",
            "yellow",
        )


def _cell_lines(inference: Inference) -> Iterator[Text]:
    cells = inference.cells
    labels = [
        f"{inference.table}({', '.join(key.text for key in cell.entry.keys)})" for cell in cells
    ]
    values = [
        "any" if _status(cell, inference) == "free" else joined(map(show, cell.values), "or")
        for cell in cells
    ]
    widths = [max(map(cell_len, column)) for column in (labels, values)]
    for cell, label, value in zip(cells, labels, values, strict=True):
        status = _status(cell, inference)
        yield Text.assemble(
            f"  {set_cell_size(label, widths[0])} = {set_cell_size(value, widths[1])}  ",
            (status, _STYLES[status]),
            (f" by {joined(cell.examples)}" if cell.examples else "", "dim"),
            (
                f"  but the table says {show(cell.written)}" if _disagrees(cell, inference) else "",
                "red",
            ),
        )
    linked = [
        (label, cell)
        for label, cell in zip(labels, cells, strict=True)
        if len(cell.values) > 1 and any(cell.doubt in each for each in inference.fillings)
    ]
    if len(linked) > 1 and inference.solutions < prod(len(cell.values) for cell in cells):
        yield Text("The open cells depend on each other. For example:")
        for filling in inference.fillings:
            yield Text(
                "  "
                + ", ".join(
                    f"{label} = {show(filling[cell.doubt])}"
                    for label, cell in linked
                    if cell.doubt in filling
                )
            )


def _key_json(key: Key) -> Any:
    return json_value(key.values[0]) if len(key.values) == 1 and not key.ranges else key.text


def inference_json(inference: Inference) -> dict[str, Any]:
    return {
        "solutions": inference.solutions,
        "cells": [
            {
                "keys": [_key_json(key) for key in cell.entry.keys],
                "values": [json_value(each) for each in cell.values],
                "status": _status(cell, inference),
                "examples": cell.examples,
                "written": json_value(cell.written),
            }
            for cell in inference.cells
        ],
        "examples": inference.examples,
        "clash": inference.clash,
        "ignored": inference.ignored,
    }
