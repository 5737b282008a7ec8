"""The files that the workbench adds: a scenario or a change to one, an example, an empty map."""

from __future__ import annotations

import re
from typing import Any

from hexlex.analysis.examples.excerpt import merge_into
from hexlex.authoring.editing.arranging import Arrangement
from hexlex.authoring.editing.edits import Edit
from hexlex.authoring.editing.saving import own_folder, require_own
from hexlex.authoring.editing.yaml_drafts import Spelled, YamlDraft, scalar, spelled
from hexlex.authoring.starter import schema_line
from hexlex.board.mapfile import read_map
from hexlex.core.diagnostics import error
from hexlex.core.source import Source, composed
from hexlex.core.values import show
from hexlex.loading.position import (
    Position,
    build_position,
    find_position,
    position_document,
    read_position,
    stated_options,
)
from hexlex.loading.restating import restated
from hexlex.loading.ruleset import LoadedRuleset

_LONGEST_STEM = 60


def file_stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", composed(title).lower()))[:_LONGEST_STEM]


def new_scenario(arrangement: Arrangement, title: str) -> Edit:
    """It is named after its title. If it began as a scenario, it starts from that one."""
    ruleset, relative = arrangement.start.ruleset, _free_path(arrangement.start.ruleset, title)
    data: dict[str, Any] = _spelled({"title": title.strip(), **arrangement.set_up()})
    merge_into(data, _settings(arrangement))
    inherited = arrangement.start.layers if "scenario" in data else []
    data["options"] = _options(arrangement, stated_options(ruleset, inherited))
    draft = YamlDraft(Source(relative, _heading(ruleset, "position")), ruleset.limits)
    draft.add_keys(draft.root, {key: value for key, value in data.items() if value})
    draft.settle()
    if not _is_alike(read_position(ruleset, position_document(ruleset, draft.source)), arrangement):
        message = "a scenario cannot say all that is set here"
        raise error("not-editable", message, None, "save it without Set, and add that by hand")
    return Edit(f"Add the scenario `{file_stem(title)}`", files={relative: draft.text.encode()})


def changed_scenario(arrangement: Arrangement) -> Edit:
    start, name = arrangement.start, arrangement.name
    ruleset, own = start.ruleset, start.layers[-1:]
    if name not in ruleset.files.scenarios:
        raise error("no-position", "this began as no scenario", None, "save it as a new one")
    file = ruleset.files.scenarios[name]
    require_own(ruleset.files, file.folder, file.relative)
    data: dict[str, Any] = _spelled({"pieces": arrangement.pieces})
    merge_into(data, _settings(arrangement))
    if _options(arrangement, stated_options(ruleset, start.layers)):
        inherited = stated_options(ruleset, start.layers[:-1]) - stated_options(ruleset, own)
        data["options"] = _options(arrangement, inherited)
    draft = YamlDraft(source := own[0].span.source, ruleset.limits)
    draft.merge(draft.root, {key: value for key, value in data.items() if value})
    draft.settle()
    return Edit(
        f"Change the scenario `{name}`",
        {source: draft.text},
        is_as_meant=lambda after: _is_alike(find_position(after, name), arrangement),
    )


def new_example(ruleset: LoadedRuleset, title: str, text: str) -> Edit:
    files = {_free_path(ruleset, title, "examples"): (_heading(ruleset, "example") + text).encode()}
    return Edit(f"Add the example `{file_stem(title)}`", files=files)


def new_map(ruleset: LoadedRuleset, title: str, grid: dict[str, str]) -> Edit:
    """An empty grid. A key whose text is empty keeps its default."""
    relative = _free_path(ruleset, title, "maps")
    draft = YamlDraft(Source(relative, _heading(ruleset, "map")), ruleset.limits)
    given = {key: text.strip() for key, text in grid.items() if text.strip()}
    draft.add_keys(draft.root, _spelled({"title": title.strip(), "grid": given}))
    draft.settle()
    taken = sum(len(ruleset.atlas[each].board.labels) for each in ruleset.files.maps)
    map_file = read_map(draft.source, ruleset.limits, taken)
    # A field of `Place` with no default would leave a map that cannot be opened to be painted.
    build_position(ruleset, [], map_file, ruleset.options)
    return Edit(f"Add the map `{file_stem(title)}`", files={relative: draft.text.encode()})


def _free_path(ruleset: LoadedRuleset, title: str, folder: str = "scenarios") -> str:
    """A position is found by its name among both scenarios and examples."""
    files, stem = ruleset.files, file_stem(title)
    if not stem or not title.strip().isprintable():
        raise error("bad-name", "it needs a title, to be named after", None, "type a few words")
    rivals = [files.maps] if folder == "maps" else [files.scenarios, files.examples]
    for name, file in (each for named in rivals for each in named.items()):
        if name.lower() == stem:
            message = f"`{file.folder.prefix}{file.relative}` has the name `{stem}` already"
            raise error("exists", message, None, "give this one another title")
    return f"{folder}/{stem}.yaml"


def _heading(ruleset: LoadedRuleset, schema: str) -> str:
    has_schema = own_folder(ruleset.files).has(f"schemas/{schema}.schema.json")
    return schema_line(schema, 1) if has_schema else ""


def _spelled(data: Any) -> Any:
    if isinstance(data, dict):
        return {scalar(key): _spelled(value) for key, value in data.items()}
    return list(map(_spelled, data)) if isinstance(data, list) else scalar(data or "none")


def _settings(arrangement: Arrangement) -> dict[str, Spelled]:
    """What they changed, under the keys of a position."""
    if not arrangement.settings:
        return {}
    top = restated(arrangement.placed, arrangement.position.state, "<set>").layers[-1]
    keys = ("pieces", "places", "edges", "state")
    return {key: spelled(top.values[key]) for key in keys if key in top}


def _options(arrangement: Arrangement, inherited: frozenset[str]) -> list[str]:
    """Those of the command line belong to this sitting, unless the position states them too."""
    start = arrangement.start
    passing = start.ruleset.options - stated_options(start.ruleset, start.layers)
    return list(map(scalar, sorted(start.program.active_rules.options - passing - inherited)))


def _is_alike(position: Position, arrangement: Arrangement) -> bool:
    return _told(position) == _told(arrangement.position)


def _told(position: Position) -> list[object]:
    """Its state in words, since the things of two readings are never equal."""
    told: list[object] = [[*position.world.pieces], position.program.active_rules.options]
    for field in (each for each in position.world.rulebook.fields if each.changing):
        column = position.state.columns[field.number]
        told.append(sorted(map(show, column.items())) if field.keys else show(tuple(column)))
    return told
