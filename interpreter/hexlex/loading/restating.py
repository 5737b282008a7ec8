"""Writing a later state of a position as one more document on top of it.

Records and the workers of a simulation are given a position as the text of its documents. A state
that is written this way goes wherever they go.
"""

from __future__ import annotations

from typing import Any

import yaml

from hexlex.checker.types import Kind
from hexlex.core.source import Source
from hexlex.core.values import Record, Value, show
from hexlex.loading.position import Position, layered_position, position_document
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.state import State


class _Quoting(yaml.SafeDumper):
    """Quotes every string, or the text "none" would be read back as no value."""


_Quoting.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, '"')
)


def restated(
    position: Position,
    state: State,
    origin: str,
    title: str = "",
    under: LoadedRuleset | None = None,
) -> Position:
    """The position with this state as its first, perhaps `under` another reading of its ruleset.

    `origin` names the new document in errors.
    """
    ruleset, options = under or position.ruleset, position.program.active_rules.options
    document = _differences(position, state)
    if title := title or position.title:
        document["title"] = title
    if options:
        document["options"] = sorted(options)
    if position.world.board and not position.layers:
        document["map"] = next(iter(ruleset.files.maps))
    text = yaml.dump(document, Dumper=_Quoting, allow_unicode=True, sort_keys=False)
    return layered_position(
        ruleset, [*position.layers, position_document(ruleset, Source(origin, text))]
    )


def _differences(position: Position, state: State) -> dict[str, Any]:
    world, before = position.world, position.state
    document: dict[str, Any] = {}
    for field in (each for each in world.rulebook.fields if each.changing):
        kind, paths = field.owner, dict[Value, list[str]]()
        if field.keys:
            for keys in before.columns[field.number] | state.columns[field.number]:
                paths[keys] = ["state", field.name, *map(_key, keys)]
        elif isinstance(kind, Kind):
            part = "pieces" if kind.is_piece else f"{kind.name.lower()}s"
            paths = {each: [part, each.name, field.name] for each in world.members(kind)}
        else:
            paths[None] = ["state", field.name]
        for key, (*parents, last) in paths.items():
            if (value := state.read(field, key)) != before.read(field, key):
                holder = document
                for name in parents:
                    holder = holder.setdefault(name, {})
                holder[last] = written_value(value)
    return document


def _key(value: Value) -> str:
    return value if isinstance(value, str) else show(value)


def written_value(value: Value) -> Any:
    """As a YAML file gives it."""
    if isinstance(value, Record):
        return dict(zip(value.field_names, map(written_value, value), strict=True))
    if isinstance(value, tuple):
        return list(map(written_value, value))
    return value if value is None or isinstance(value, int) else _key(value)
