"""Checking a YAML file against its JSON Schema, with each fault at its line.

Scalars stay text unless the schema's `type` rules text out, so a schema must state `type` directly
(or through a local `$ref`) where it wants an integer or a boolean. A schema may give its own words
for a failed keyword in `errorMessage`, which YAML editors show too.

Full-width and typographic characters are folded in a value that cannot be free text: one of another
type than text, one of an `enum`, and all that lies under `"format": "code"`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from hexlex.core.data import SCHEMAS
from hexlex.core.diagnostics import Diagnostic, HexlexError, Report
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span
from hexlex.core.wording import joined, quoted, suggest
from hexlex.files.yaml_nodes import Mapping, Node, Scalar, Sequence, parse_yaml

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPE_WORDS = {
    "object": "a mapping",
    "array": "a list",
    "string": "a text",
    "integer": "a whole number",
    "boolean": "`true` or `false`",
}
BOOLEANS = {
    "true": True,
    "True": True,
    "TRUE": True,
    "false": False,
    "False": False,
    "FALSE": False,
}


def read_document(source: Source, format_name: str, limits: Limits) -> Mapping:
    """Parses a file of the format `schemas/<format_name>.schema.json`, or raises all its faults."""
    from jsonschema import Draft7Validator

    report = Report()
    with report.collecting():
        schema = schema_of(format_name)
        validator = Draft7Validator(schema)
        root = parse_yaml(
            source, limits, report, lambda each: validator.is_valid(_plain(each, schema, schema))
        )
        for failure in validator.iter_errors(_plain(root, schema, schema)):
            for fault in _describe(failure, root):
                report.add(fault)
    if report.failed:
        found = dict.fromkeys(report.diagnostics)
        raise HexlexError(*sorted(found, key=lambda each: (each.line, each.column)))
    assert isinstance(root, Mapping)
    return root


@cache
def schema_of(format_name: str) -> Any:
    return json.loads((SCHEMAS / f"{format_name}.schema.json").read_text(encoding="utf-8"))


def _types(schema: Any) -> list[str]:
    stated = schema.get("type", [])
    return [stated] if isinstance(stated, str) else list(stated)


def _plain(node: Node, schema: Any, root: Any, is_code: bool = False) -> Any:
    if not isinstance(schema, dict):
        schema = {}
    while "$ref" in schema:
        schema = root["definitions"][schema["$ref"].removeprefix("#/definitions/")]
    is_code = is_code or schema.get("format") == "code"
    if isinstance(node, Sequence):
        return [_plain(item, schema.get("items"), root, is_code) for item in node.items]
    if isinstance(node, Mapping):
        known, other = schema.get("properties", {}), schema.get("additionalProperties")
        return {
            name: _plain(value, known.get(name, other), root, is_code)
            for name, value in node.values.items()
        }
    types = _types(schema)
    if is_code or "enum" in schema or (types and "string" not in types):
        node.fold()
    if node.is_empty and types:
        return None
    if "string" not in types:
        if "integer" in types and re.fullmatch(r"[-+]?[0-9]{1,100}", node.text):
            return int(node.text)
        if "boolean" in types and node.text in BOOLEANS:
            return BOOLEANS[node.text]
    return node.text


def _describe(failure: ValidationError, root: Node) -> Iterator[Diagnostic]:
    node, key = _follow(root, failure)
    schema: Any = failure.schema
    wanted: Any = failure.validator_value
    name = f"`{key.text}`" if key else "this"
    span = node.span if isinstance(node, Scalar) and not node.is_empty else _heading(node, key)
    advice = schema.get("description", "see the description of this file in the docs")
    if failure.validator == "additionalProperties" and isinstance(node, Mapping):
        known = list(schema.get("properties", {}))
        yield from _unknown_keys(node, known)
    elif failure.validator == "required" and isinstance(node, Mapping):
        for missing in [each for each in wanted if each not in node]:
            about = schema.get("properties", {}).get(missing, {}).get("description", "")
            suggestion = f"add `{missing}:`. {about}".rstrip(". ")
            yield Diagnostic("missing-key", f"the key `{missing}` is missing", span, suggestion)
    elif "errorMessage" in schema:
        yield Diagnostic("bad-value", schema["errorMessage"], span, advice)
    elif failure.validator == "type":
        words = [_TYPE_WORDS[each] for each in _types(schema) if each in _TYPE_WORDS]
        if "string" in _types(schema):
            words = [word for word in words if not word.startswith(("a whole", "`true`"))]
            if isinstance(node, Mapping) and node.span.text.startswith("{"):
                advice = "put quotes round an expression that starts with `{`"
        yield Diagnostic("bad-value", f"{name} must be {joined(words, 'or')}", span, advice)
    elif failure.validator == "minimum":
        yield Diagnostic("bad-value", f"{name} must be at least {wanted}", span, advice)
    elif failure.validator == "minItems":
        yield Diagnostic("bad-value", f"{name} must not be empty", span, advice)
    elif failure.validator == "enum":
        choices = [str(choice) for choice in wanted]
        message = f"{name} must be {quoted(choices, 'or')}"
        yield Diagnostic("bad-value", message, span, suggest(span.text, choices, advice))
    else:
        yield Diagnostic("bad-value", f"{name} is not valid: {failure.message}", span, advice)


def _unknown_keys(node: Mapping, known: list[str]) -> Iterator[Diagnostic]:
    for text, key in node.keys.items():
        if text not in known:
            yield Diagnostic("unknown-key", f"unknown key `{text}`", key.span, suggest(text, known))


def _follow(root: Node, failure: ValidationError) -> tuple[Node, Scalar | None]:
    node: Node = root
    key: Scalar | None = None
    for step in failure.absolute_path:
        if isinstance(node, Mapping):
            key = node.keys[str(step)]
            node = node.values[str(step)]
        elif isinstance(node, Sequence):
            node, key = node.items[int(step)], None
    return node, key


def _heading(node: Node, key: Scalar | None) -> Span:
    return key.span if key else node.span
