"""What the examples say of a table's cells, as text and JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import log10
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexlex.analysis.explanation import assumed_citations
from hexlex.analysis.inference.inferrer import InferredCell, InferredTable
from hexlex.checker.model import UncertainValue
from hexlex.core.diagnostics import Diagnostic
from hexlex.core.values import Value, show
from hexlex.core.wording import counted, joined
from hexlex.render.outline import Display
from hexlex.render.text.diagnostics import diagnostics_json
from hexlex.render.text.explanations import assumption_lines, assumptions_data, wrapped
from hexlex.runtime.plain import json_value, plain_value

_STYLES = {"forced": "green", "narrowed": "yellow", "free": "dim"}
_MOST_FILLINGS = 10
_MOST_SPELLED_OUT = 10**15


def inference_lines(inference: InferredTable, width: int) -> Iterator[Text]:
    yield from wrapped(f"{inference.title}: {_verdict(inference)}.", width, "", "  ", "bold")
    if inference.clash:
        yield from wrapped(f"{clash_text(inference)}.", width, "  ", style="red")
    elif inference.examples:
        yield from _cell_lines(inference)
        yield from _linked_lines(inference, width)
    if inference.ignored:
        remark = f"Left out, since they fail whatever the table holds: {joined(inference.ignored)}."
        yield from wrapped(remark, width, "", "  ", "yellow")
    yield from assumption_lines(inference.assumptions, Display(width=width))


def _verdict(inference: InferredTable) -> str:
    count, readers = inference.solutions, len(inference.examples)
    if not readers:
        return "no example reads it, so every cell is free"
    if count < 2:
        fit = f"{count or 'no'} filling fits"
    elif count < _MOST_SPELLED_OUT:
        fit = f"{count:,} fillings fit"
    else:
        fit = f"about 10^{round(log10(count))} fillings fit"
    examples = counted(readers, "example that reads", "examples that read")
    return f"{fit} the {examples} it, with each cell {_any_of(inference.candidates)}"


def clash_text(inference: InferredTable) -> str:
    names = joined(inference.clash, most=None)
    if len(inference.clash) == 1:
        return f"{names} fails with every filling"
    return f"{names} clash: no filling satisfies them together"


def _any_of(values: Sequence[Value]) -> str:
    is_long_run = len(values) > 3 and all(
        type(each) is int and each == values[0] + index for index, each in enumerate(values)
    )
    return f"{values[0]}..{values[-1]}" if is_long_run else joined(map(show, values), "or")


def _label(cell: InferredCell, inference: InferredTable) -> str:
    _, dot, column = inference.title.partition(".")
    return f"{inference.table}({', '.join(key.text for key in cell.entry.keys)}){dot}{column}"


def _cell_lines(inference: InferredTable) -> Iterator[Text]:
    cells = inference.cells
    labels = [_label(cell, inference) for cell in cells]
    values = ["any" if cell.status == "free" else _any_of(cell.values) for cell in cells]
    label_width, value_width = (max(map(cell_len, column)) for column in (labels, values))
    for cell, label, value in zip(cells, labels, values, strict=True):
        yield Text.assemble(
            f"  {set_cell_size(label, label_width)} = {set_cell_size(value, value_width)}  ",
            (cell.status, _STYLES[cell.status]),
            (f" by {joined(cell.examples)}" if cell.examples else "", "dim"),
            (_proviso(cell), "yellow"),
            (f", but the table says {show(cell.written)}" if cell.disagrees else "", "red"),
        )


def _proviso(cell: InferredCell) -> str:
    parts = [f"[{each}]" for each in assumed_citations(cell.assumptions)]
    if any(isinstance(each, UncertainValue) and not each.section for each in cell.assumptions):
        parts.append("the guessed data")
    return f", assuming {joined(parts, most=3)}" if parts else ""


def _linked_lines(inference: InferredTable, width: int) -> Iterator[Text]:
    labels = {each.open: _label(each, inference) for each in inference.cells if each.values[1:]}
    for fillings in inference.linked:
        yield Text("These cells depend on each other, and fit only so:")
        for filling in fillings[:_MOST_FILLINGS]:
            parts = (
                f"{labels[each]} = {show(filling[each])}" for each in labels if each in filling
            )
            yield from wrapped(", ".join(parts), width, "  ", "    ")
        if others := len(fillings[_MOST_FILLINGS:]):
            yield Text(f"  and in {counted(others, 'more way')}", "dim")


def plain_keys(cell: InferredCell, *, fractions: bool) -> list[Any]:
    """A key that is a range or a list is given as it is written."""
    return [
        key.text
        if key.ranges or len(key.values) != 1
        else plain_value(key.values[0], fractions=fractions)
        for key in cell.entry.keys
    ]


def inference_json(inference: InferredTable) -> dict[str, Any]:
    advice = "look for a misprint there, or widen `--values`"
    clashes = (
        [Diagnostic("no-solution", clash_text(inference), None, advice)] if inference.clash else []
    )
    return {
        "solutions": inference.solutions,
        "cells": [
            {
                "keys": plain_keys(cell, fractions=False),
                "values": [json_value(each) for each in cell.values],
                "status": cell.status,
                "examples": cell.examples,
                "written": json_value(cell.written),
                **assumptions_data(cell.assumptions),
            }
            for cell in inference.cells
        ],
        "examples": inference.examples,
        "clash": inference.clash,
        "ignored": inference.ignored,
        **assumptions_data(inference.assumptions),
        "diagnostics": diagnostics_json(clashes),
    }
