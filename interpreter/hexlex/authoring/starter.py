"""The files of a new ruleset, by their paths within its folder."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from hexlex.core.data import SCHEMAS

_STARTERS = Path(__file__).parent / "starters"
_SCHEMA_OF = {
    "ruleset.yaml": "ruleset",
    "counters.yaml": "counters",
    "maps": "map",
    "scenarios": "position",
    "examples": "example",
}
_MANIFEST = """\
# The manifest. `language` is the version of every file in this folder.
language: 1
name: {name}
title: {title}
players: Side  # the enum that lists the players
"""
_SOURCES = """\
sources:  # where the rules come from; credit the designer here
  rulebook: {rulebook}
"""
_TYPES = "rules/0-types.rules"
_STAND_IN = "assumed: A stand-in, to be replaced by the game's own.\n"
_PLAIN = re.compile(r"\w[\w.-]*(?: [\w.-]+)*")
_YAML_WORDS = {"null", "true", "false", "yes", "no", "on", "off"}


def small_game(name: str, areas: bool) -> dict[str, str]:
    files = _parts("common", "game", "areas" if areas else "hexes")
    return _with_schemas({"ruleset.yaml": _manifest(name)} | files)


def around_rulebook(
    name: str, areas: bool, rulebook: str, rules: Mapping[str, str]
) -> dict[str, str]:
    """Someone's own game gets none of our rules, and our map and counters are marked as made up."""
    board = _parts("areas" if areas else "hexes")
    files = _parts("common", "outline")
    files |= {path: text for path, text in board.items() if not path.startswith("examples/")}
    for path in ("counters.yaml", "maps/field.yaml", "scenarios/demo.yaml"):
        files[path] = _STAND_IN + files[path]
    # No rules open a phase yet, and `check` would warn of a field that waits for one to end.
    files[_TYPES] = re.sub(r".* per phase.*\n| +(?=  #)", "", files[_TYPES])
    manifest = _manifest(name) + _SOURCES.format(rulebook=yaml_text(rulebook))
    return _with_schemas({"ruleset.yaml": manifest, **files, **rules})


def yaml_text(text: str) -> str:
    """The text as a YAML scalar, quoted only where it must be."""
    if _PLAIN.fullmatch(text) and text.lower() not in _YAML_WORDS:
        return text
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(character: str) -> str:
    if character.isprintable():
        return json.dumps(character, ensure_ascii=False)[1:-1]
    code = ord(character)
    return "\ufffd" if 0xD800 <= code <= 0xDFFF else f"\\U{code:08x}"


def schema_line(schema: str, depth: int) -> str:
    """What tells an editor the schema of a file that lies so many folders down in a ruleset."""
    return f"# yaml-language-server: $schema={'../' * depth or './'}schemas/{schema}.schema.json\n"


def _manifest(name: str) -> str:
    words = re.sub(r"[-_\s]+", " ", name).strip() or name
    return _MANIFEST.format(name=yaml_text(name), title=yaml_text(words[:1].upper() + words[1:]))


def _parts(*parts: str) -> dict[str, str]:
    return {
        path.relative_to(_STARTERS / part).as_posix(): path.read_text("utf-8")
        for part in parts
        for path in sorted((_STARTERS / part).rglob("*"))
        if path.suffix in (".yaml", ".rules")
    }


def _with_schemas(files: dict[str, str]) -> dict[str, str]:
    """The folder carries its own schemas, so that they are found offline and wherever it goes."""
    wired = {}
    for path, text in files.items():
        top, *below = PurePosixPath(path).parts
        schema = _SCHEMA_OF.get(top)
        wired[path] = schema_line(schema, len(below)) + text if schema else text
    for schema in _SCHEMA_OF.values():
        name = f"{schema}.schema.json"
        wired[f"schemas/{name}"] = (SCHEMAS / name).read_text("utf-8")
    return wired
