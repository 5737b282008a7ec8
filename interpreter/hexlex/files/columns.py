"""What a manifest says of a sheet's columns: which are skipped, renamed or added."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from hexlex.core.diagnostics import error
from hexlex.core.folding import loosely
from hexlex.core.wording import suggest
from hexlex.files.rows import Row
from hexlex.files.yaml_nodes import Mapping, Scalar


@dataclass(frozen=True)
class Columns:
    """`renamed` has each declared heading with its new name, or None if it is skipped.

    Those that are shared by all the blocks of a sheet need not be in each of them.
    """

    renamed: dict[str, tuple[Scalar, str | None]] = field(default_factory=dict)
    added: list[tuple[Scalar, Scalar]] = field(default_factory=list)
    is_shared: bool = False

    def are_in(self, header: Row) -> bool:
        return self.is_shared or self.renamed.keys() <= {loosely(it.text) for it in header.cells}

    def require_in(self, header: Row) -> None:
        headings = {loosely(cell.text): cell.text for cell in header.cells}
        for key, (declared, _) in self.renamed.items():
            if key not in headings and not self.is_shared:
                message = f"`{header.span.source.name}` has no column `{declared.text}`"
                suggestion = suggest(declared.text, headings.values())
                raise error("unknown-key", message, declared.span, suggestion)

    def applied(self, rows: list[Row]) -> list[Row]:
        """The first row is the header."""
        if not self.renamed and not self.added:
            return rows
        header, *body = rows
        names = [self.renamed.get(loosely(it.text), (it, it.text))[1] for it in header.cells]
        skipped = {at for at, name in enumerate(names) if name is None}
        cells = [replace(it, text=name or "") for it, name in zip(header.cells, names, strict=True)]
        delimiter = header.cells[0].delimiter

        def changed(row: Row, half: int) -> Row:
            kept = [cell for at, cell in enumerate(row.cells) if at not in skipped]
            while kept and not kept[-1].text:
                kept.pop()
            added = [replace(pair[half], delimiter=delimiter) for pair in self.added]
            return replace(row, cells=added + kept if kept else [])

        rows = [changed(replace(header, cells=cells), 0), *(changed(row, 1) for row in body)]
        return [row for row in rows if row.cells]


def read_columns(declared: Mapping) -> Columns:
    rename, add = declared.mapping("rename"), declared.mapping("add")
    renamed: dict[str, tuple[Scalar, str | None]] = {}
    for heading, name in (
        *((each, None) for each in declared.scalars("skip")),
        *((key, rename.text(text)) for text, key in rename.keys.items()),
    ):
        if renamed.setdefault(loosely(heading.text), (heading, name))[0] is not heading:
            message = f"the column `{heading.text}` is declared twice"
            raise error("duplicate-key", message, heading.span, "skip it or rename it, once")
    return Columns(renamed, [(key, it) for key, it in add.entries() if isinstance(it, Scalar)])
