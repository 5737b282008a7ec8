"""What is promised of an answer, and whether a later answer keeps the promise.

A pattern is JSON. An object may gain keys, a list must be the same, and a value must be equal, but:

    "<text>", "<number>", "<flag>"   any value of that type; "<any>" is any value at all
    {"<each>": P}                    a list whose items all fit P
    {"<some>": [P, Q]}               a list with an item that fits P, and one that fits Q
    {"<nodes>": [P, Q]}              the same of a tree's nodes
"""

import json

_TYPES = {"<text>": (str,), "<number>": (int, float), "<flag>": (bool,)}
# Of these keys only the types are promised: words for people, drawings, and this machine's paths.
_WORDS = {"message", "suggestion", "text", "why", "remarks", "log", "related", "reasons"}
_WORDS |= {"decisions", "left_out", "example_text", "svg", "html", "map", "path"}
# The same for what a better search may find, or no longer miss.
_EFFORT = {"unsearched", "mutants", "near"}
# These lists may gain items.
_GROWING = {"diagnostics", "refused", "rulesets", "files", "assumed", "assumptions", "bundled"}


def pattern_of(value, key=""):
    """Keeps the values."""
    if key in _WORDS | _EFFORT:
        return shape_of(value)
    if key == "trace" and value:
        root = {name: value[name] for name in ("kind", "name", "value", "citation")}
        return {"<nodes>": [root, *_kinds(value)]}
    if key == "rulesets":
        return {"<some>": [shape_of(each) | {"name": each["name"]} for each in value]}
    if isinstance(value, dict):
        return {name: pattern_of(each, name) for name, each in value.items()}
    if isinstance(value, list):
        items = [pattern_of(each) for each in value]
        may_grow = key in _GROWING and (items or key == "diagnostics")
        return {"<some>": items} if may_grow else items
    return value


def shape_of(value):
    """Keeps only the keys and the types."""
    if isinstance(value, dict):
        # A fraction may happen to be whole, and a line of a tree may be sent folded.
        loose = {"mean", "probability"} | ({"children"} if "kind" in value else set())
        return {name: "<any>" if name in loose else shape_of(each) for name, each in value.items()}
    if isinstance(value, list):
        return {"<each>": _common([shape_of(each) for each in value])}
    return next((name for name, types in _TYPES.items() if type(value) in types), "<any>")


def _common(shapes):
    if shapes and all(isinstance(each, dict) for each in shapes):
        names = [name for name in shapes[0] if all(name in each for each in shapes)]
        return {name: _common([each[name] for each in shapes]) for name in names} or "<any>"
    return shapes[0] if shapes and all(each == shapes[0] for each in shapes) else "<any>"


def _nodes(tree):
    yield tree
    for child in tree.get("children", ()):
        yield from _nodes(child)


def _kinds(tree):
    return {
        n["kind"]: dict.fromkeys(n, "<any>") | {"kind": n["kind"]} for n in _nodes(tree)
    }.values()


def breaches(pattern, value, path=""):
    """Each way in which the value falls short of the pattern, in words."""
    if isinstance(pattern, dict) and "<nodes>" in pattern and isinstance(value, dict):
        yield from breaches({"<some>": pattern["<nodes>"]}, list(_nodes(value)), path)
    elif isinstance(pattern, dict) and "<some>" in pattern and isinstance(value, list):
        for wanted in pattern["<some>"]:
            if all(any(breaches(wanted, each)) for each in value):
                yield f"{path} has no {json.dumps(wanted)}"
    elif isinstance(pattern, dict) and "<each>" in pattern and isinstance(value, list):
        for index, each in enumerate(value):
            yield from breaches(pattern["<each>"], each, f"{path}[{index}]")
    elif isinstance(pattern, dict) and isinstance(value, dict):
        for name, wanted in pattern.items():
            if name in value:
                yield from breaches(wanted, value[name], f"{path}.{name}")
            else:
                yield f"{path}.{name} is gone"
    elif isinstance(pattern, list) and isinstance(value, list) and len(pattern) == len(value):
        for index, pair in enumerate(zip(pattern, value, strict=True)):
            yield from breaches(*pair, f"{path}[{index}]")
    elif not _is_as_pinned(pattern, value):
        yield f"{path} was {json.dumps(pattern)[:300]}, and is {json.dumps(value)[:300]}"


def _is_as_pinned(pattern, value):
    if isinstance(pattern, str) and pattern in _TYPES:
        return type(value) in _TYPES[pattern]
    return pattern == "<any>" or (type(pattern) is type(value) and pattern == value)
