"""A spreadsheet with a terrain code in each cell."""

from __future__ import annotations

import re
from collections import Counter
from functools import cache
from itertools import product

from rich.cells import cell_len

from hexlex.authoring.maps.drawing import TERRAIN, Cell, Drawing, MapImport
from hexlex.authoring.maps.names import Renamings
from hexlex.board.hexes import Tops
from hexlex.board.numbering import Run, read_run
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.effort import metered
from hexlex.core.folding import folded, loosely
from hexlex.core.wording import counted, quoted
from hexlex.files.rows import Row
from hexlex.files.sheets import csv_grid
from hexlex.files.yaml_nodes import Scalar

Cells = dict[Cell, Scalar]

_LEGEND_TITLES = {"legend", "key", "凡例"}
_DECLARATION = re.compile(r"# *encoding *[:=]")
_SHORTEST_TITLE = 6
_SHORTEST_NOTE = 8
_FEWEST_LABELS = 3
_FEWEST_TO_JUDGE = 16
# Terrain may be coded 1, 2, 3, so a short count along one side alone proves nothing.
_SHORTEST_LONE_HEADER = 4


def read_spreadsheet(job: MapImport, legend: Renamings, grid: dict[str, str]) -> Drawing:
    """Whoever gives keys of the `grid` vouches that the sheet is one."""
    tops: Tops = "pointed" if grid.get("tops") == "pointed" else "flat"
    with metered(job.limits, "this spreadsheet", job.source.line_span(1)):
        rows = _without_titles(_without_legend(csv_grid(job.source), legend), job)
    cells = _to_the_corner(
        {
            (x, y): cell
            for y, row in enumerate(rows)
            for x, cell in enumerate(row.cells)
            if cell.text
        }
    )
    if not any(x for x, _ in cells):
        message = "this is no grid of terrain codes, nor any other map that hexlex reads"
        suggestion = "give each hex a cell, with commas, semicolons or tabs between the cells"
        raise error("not-a-map", message, job.source.line_span(1), suggestion)
    _refuse_a_listing(cells)
    cells, runs = _without_headers(cells)
    if not grid:
        _refuse_another_shape(cells, legend)
    drawing = Drawing(0, 0, {}, numbering=_numbering(runs))
    if runs:
        drawing.remark = f"The {' and '.join(runs)} are labelled as the spreadsheet's headers are."
    elif _is_brickwork(cells):
        cells = _closed_up(cells, drawing, tops)
    sizes = {"columns": 1 + max(x for x, _ in cells), "rows": 1 + max(y for _, y in cells)}
    drawing.columns, drawing.rows = (
        runs[key].count if key in runs else sizes[key] for key in sizes
    )
    job.require_room(drawing.columns, drawing.rows)
    _warn_of_gaps(cells, job)
    _warn_of_margins(cells, legend, job)
    first = {cell.text: cell for cell in reversed(cells.values())}
    name = cache(lambda text: legend.name(text, first[text].span))
    drawing.fields[TERRAIN] = {at: name(cell.text) for at, cell in cells.items() if name(cell.text)}
    legend.warn(job.report, must_cover=True)
    return drawing


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row.cells if cell.text]


def _without_legend(rows: list[Row], legend: Renamings) -> list[Row]:
    for at, row in enumerate(rows):
        if len(texts := _texts(row)) == 1 and loosely(texts[0]).rstrip(":") in _LEGEND_TITLES:
            legend.add_rows(rows[at + 1 :])
            return rows[:at]
    return rows


def _without_titles(rows: list[Row], job: MapImport) -> list[Row]:
    """A title stands alone in its row, and is unlike any code."""
    uses = Counter(text for row in rows for text in _texts(row))
    start = next((at for at, row in enumerate(rows) if len(_texts(row)) > 1), len(rows))
    widest = max((len(text) for row in rows[start:] for text in _texts(row)), default=0)
    for at, row in enumerate(rows[:start]):
        for text in _texts(row):
            stands_apart = at + 1 < start and not _texts(rows[at + 1])
            is_long = len(text) > widest and (" " in text or len(text.encode()) >= _SHORTEST_TITLE)
            if _DECLARATION.match(text):
                continue
            if uses[text] > 1 or not (is_long or stands_apart):
                return rows[at:]
            job.left_out.append(f"the title `{text}`")
    return rows[start:]


def _to_the_corner(cells: Cells) -> Cells:
    west, north = (min((at[axis] for at in cells), default=0) for axis in (0, 1))
    return {(x - west, y - north): cell for (x, y), cell in cells.items()}


def _refuse_a_listing(cells: Cells) -> None:
    """A row for each hex is another way to hold a map, and one that needs no importing."""
    top = {loosely(cell.text): cell for (_, y), cell in cells.items() if not y}
    if TERRAIN in top and (subject := top.get("hex") or top.get("at")):
        message = "this sheet lists its hexes, a row each, and is not laid out as the map is"
        suggestion = "a map reads such a file as it is: give its path under `places`"
        raise error("not-a-map", message, subject.span, suggestion)


def _refuse_another_shape(cells: Cells, legend: Renamings) -> None:
    """A roster or a chart has a row of headings, or hardly repeats itself. Terrain does."""
    uses = Counter(cell.text for cell in cells.values())
    top = [cell for (_, y), cell in cells.items() if not y]
    is_headed = len(top) > 1 and all(uses[cell.text] == 1 for cell in top)
    is_headed = is_headed and any(cell_len(cell.text) > 2 for cell in top)
    is_varied = 2 * len(uses) > len(cells) >= _FEWEST_TO_JUDGE
    has_rows = any(y > 1 for _, y in cells)
    if (
        top
        and has_rows
        and (is_headed or is_varied)
        and not any(legend.lookup(it.text) for it in top)
    ):
        message = "this sheet looks like a list or a chart, and not like a grid of terrain codes"
        suggestion = (
            "for a list of areas, add `--links FILE`; a list of links has the columns `from` and "
            "`to`; if it is a grid after all, say how it lies, as in `--grid 'low: even'`"
        )
        raise error("not-a-map", message, top[0].span, suggestion)


def _without_headers(cells: Cells) -> tuple[Cells, dict[str, Run]]:
    def along(axis: int, start: int) -> Run | None:
        line = {at[axis]: cell for at, cell in cells.items() if not at[1 - axis]}
        return _counting([line.get(n) for n in range(start, max(line, default=0) + 1)])

    columns, rows = along(0, 1), along(1, 1)
    corner = cells.get((0, 0))
    is_code = corner and sum(cell.text == corner.text for cell in cells.values()) > 1
    if not (columns and rows) or (is_code and min(columns.count, rows.count) < 3):
        columns, rows = (
            run if (run := along(axis, 0)) and run.count >= _SHORTEST_LONE_HEADER else None
            for axis in (0, 1)
        )
        rows = None if columns else rows
    west, north = bool(rows), bool(columns)
    inner = {(x - west, y - north): cell for (x, y), cell in cells.items()}
    inner = {(x, y): cell for (x, y), cell in inner.items() if x >= 0 and y >= 0}
    for (x, y), cell in inner.items():
        if (columns and x >= columns.count) or (rows and y >= rows.count):
            message = f"`{cell.text}` lies outside the labelled columns and rows"
            suggestion = "label its column and row or remove it; head a legend with `Legend`"
            raise error("not-a-map", message, cell.span, suggestion)
    if not inner:
        message = "this grid has headers, but no terrain codes"
        raise error("not-a-map", message, next(iter(cells.values())).span, "fill in its cells")
    return inner, {key: run for key, run in (("columns", columns), ("rows", rows)) if run}


def _counting(header: list[Scalar | None]) -> Run | None:
    """The run that these cells spell out, such as 1, 2, 3 or Y, Z, AA."""
    texts = [folded(cell.text).upper() if cell else "" for cell in header]
    if len(texts) < 2 or header[0] is None:
        return None
    for letters in ("doubled", "spreadsheet"):
        try:
            run = read_run(Scalar(f"{texts[0]}..{texts[-1]}", header[0].span), letters)
        except HexlexError:
            continue
        numbers = range(run.first, run.last + run.step, run.step)
        if run.count == len(texts) and all(
            text and run.spell(number, len(text)) == text
            for number, text in zip(numbers, texts, strict=True)
        ):
            return run
    return None


def _numbering(runs: dict[str, Run]) -> dict[str, str]:
    keys = {
        key: f"{run.spell(run.first, 1)}..{run.spell(run.last, 1)}" for key, run in runs.items()
    }
    if any(run.letters == "spreadsheet" for run in runs.values()):
        keys["letters"] = "spreadsheet"
    return keys


def _is_brickwork(cells: Cells) -> bool:
    """Merged cells, two to a hex, are saved with every other cell empty."""
    return len(cells) > 3 and len({(x + y) % 2 for x, y in cells}) == 1


def _closed_up(cells: Cells, drawing: Drawing, tops: Tops) -> Cells:
    drawing.tops, drawing.first_shifted = tops, bool(sum(next(iter(cells))) % 2)
    drawing.remark = f"Each hex is two cells {'tall' if tops == 'flat' else 'wide'} in the sheet."
    if tops == "flat":
        return {(x, y // 2): cell for (x, y), cell in cells.items()}
    return {(x // 2, y): cell for (x, y), cell in cells.items()}


def _warn_of_gaps(cells: Cells, job: MapImport) -> None:
    """Notes beside or below a grid would be taken for an island."""
    for axis, noun in enumerate(("column", "row")):
        used = {at[axis] for at in cells}
        if gaps := sorted(set(range(min(used), max(used))) - used):
            beyond = next(cell for at, cell in cells.items() if at[axis] > gaps[0])
            message = f"the map is cut in two by {counted(len(gaps), f'empty {noun}')}"
            suggestion = "if this is no hex, remove it; head a legend with `Legend`"
            job.report.warning("split-map", message, beyond.span, suggestion)


def _warn_of_margins(cells: Cells, legend: Renamings, job: MapImport) -> None:
    """Labels and notes that were not known for such stand along an edge, and seldom repeat."""
    uses = Counter(cell.text for cell in cells.values())
    for axis, end in product((1, 0), (min, max)):
        edge = end(at[axis] for at in cells)
        line = [cell for at, cell in cells.items() if at[axis] == edge]
        texts = {cell.text for cell in line}
        if len(texts) < len(line) or any(uses[text] > 2 or legend.lookup(text) for text in texts):
            continue
        widest = max((cell_len(text) for text in uses.keys() - texts), default=0)
        is_note = axis and max(map(cell_len, texts)) >= max(2 * widest, _SHORTEST_NOTE)
        if is_note or len(line) >= _FEWEST_LABELS:
            message = f"{quoted(cell.text for cell in line)} became terrain, but may be no hexes"
            suggestion = "remove labels and notes; headers count by ones, above and to the left"
            job.report.warning("doubtful-cells", message, line[0].span, suggestion)
