"""Where an imported map's files go."""

from __future__ import annotations

import os
from pathlib import Path

from hexlex.authoring.maps.map_text import Imported
from hexlex.authoring.starter import schema_line
from hexlex.authoring.writing import write_all

STYLE = "style.yaml"


def save_map(imported: Imported, out: Path) -> list[Path]:
    """Gives the files, the map's first. A style and its picture go in the ruleset's folder."""
    root = out.parent
    if out.absolute().parent.name == "maps":
        root = Path(os.path.normpath(root / ".."))
    has_schema = (out.absolute().parent.parent / "schemas" / "map.schema.json").is_file()
    files: dict[Path, str | bytes] = {out: schema_line("map", 1) * has_schema + imported.text}
    if imported.style:
        is_taken = os.path.lexists(root / STYLE) or out == root / STYLE
        files[root / (f"{out.stem}-to-add-to-{STYLE}" if is_taken else STYLE)] = imported.style
    files |= {root / name: data for name, data in imported.pictures.items()}
    write_all(files)
    return list(files)
