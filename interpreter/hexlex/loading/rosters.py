"""A position's `rosters`, whose rows are its pieces."""

from __future__ import annotations

import re
from dataclasses import replace

from hexlex.core.diagnostics import error
from hexlex.core.folding import folded
from hexlex.core.wording import suggest
from hexlex.files.ruleset import RulesetFiles
from hexlex.files.yaml_nodes import Mapping, Scalar
from hexlex.syntax.tokens import RESERVED


def enlist_rosters(layer: Mapping, files: RulesetFiles) -> None:
    """Rewrites the document, as if it listed a piece for each row before its own `pieces`."""
    if "rosters" not in layer:
        return
    own = layer.mapping("pieces")
    pieces = Mapping(own.span)
    known = {file.relative: document for file, document in files.rosters.items()}
    for path in layer.scalars("rosters"):
        if path.text not in known:
            advice = suggest(path.text, known, "list it under `rosters` in ruleset.yaml")
            raise error(
                "missing-file", f"`{path.text}` is no roster of this ruleset", path.span, advice
            )
        for counter in known[path.text].keys.values():
            name = piece_name(counter.text)
            if name in pieces:
                message = f"two rows would make the piece `{name}`"
                first = pieces.keys[name].span.where
                raise error("duplicate-name", message, counter.span, f"rename it, or {first}")
            pieces.keys[name] = Scalar(name, counter.span)
            key = Scalar("counter", counter.span)
            pieces.values[name] = Mapping(counter.span, {"counter": counter}, {"counter": key})
    for name, key in own.keys.items():
        row, changes = pieces.mapping(name), own.mapping(name)
        pieces.keys[name] = key
        pieces.values[name] = replace(
            changes, values=row.values | changes.values, keys=row.keys | changes.keys
        )
    layer.keys.setdefault("pieces", layer.keys["rosters"])
    layer.values["pieces"] = pieces
    del layer.keys["rosters"], layer.values["rosters"]


def piece_name(counter: str) -> str:
    """`Old Guard` is `old_guard`, and `1st Foot` is `piece_1st_foot`."""
    name = re.sub(r"\W+", "_", folded(counter).lower()).strip("_")
    return name if name.isidentifier() and name not in RESERVED else f"piece_{name}"
