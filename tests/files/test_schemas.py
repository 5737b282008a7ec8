"""The schemas, as an editor uses them: on YAML that was read with its usual types."""

import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from support import ROOT, RULESETS

SCHEMAS = {
    path.name.removesuffix(".schema.json"): json.loads(path.read_text(encoding="utf-8"))
    for path in (ROOT / "schemas").glob("*.schema.json")
}
PATTERNS = {
    "ruleset": "ruleset.yaml",
    "counters": "counters.yaml",
    "map": "maps/*.yaml",
    "position": "scenarios/*.yaml",
    "example": "examples/*.yaml",
    "style": "style.yaml",
}


class EditorLoader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
    """YAML 1.2's core schema, which editors follow, with keys as JSON has them."""

    def construct_mapping(self, node, deep=False):
        return {key.value: self.construct_object(value, deep) for key, value in node.value}

    def construct_scalar(self, node):
        text = node.value
        if node.style:
            return text
        if re.fullmatch(r"[-+]?[0-9]+", text):
            return int(text)
        if re.fullmatch(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?", text):
            return float(text)
        return {"true": True, "false": False, "null": None, "~": None, "": None}.get(text, text)


def properties(schema):
    for key, value in schema.items() if isinstance(schema, dict) else ():
        if key == "properties":
            yield from value.items()
        if key not in ("if", "then", "else", "not"):
            yield from properties(value)


@pytest.mark.parametrize("name", sorted(SCHEMAS))
def test_a_schema_is_valid_and_describes_its_keys(name):
    schema = SCHEMAS[name]
    Draft7Validator.check_schema(schema)
    bare = [key for key, each in properties(schema) if not {"description", "$ref"} & each.keys()]
    assert (bool(schema["description"]), bare) == (True, [])


@pytest.mark.parametrize("name", PATTERNS)
def test_an_editor_accepts_the_projects_files(name):
    paths = [path for folder in RULESETS for path in folder.glob(PATTERNS[name])]
    validator = Draft7Validator(SCHEMAS[name])
    complaints = [
        f"{path}: {failure.json_path}: {failure.message}"
        for path in paths
        for failure in validator.iter_errors(yaml.load(path.read_bytes(), EditorLoader))
    ]
    assert paths
    assert complaints == []
