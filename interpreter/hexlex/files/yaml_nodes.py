"""YAML as nodes that keep their scalars as text and remember where they stand.

PyYAML's own loaders read `0101` as 65 and `3:1` as 181, drop duplicate keys, and expand aliases
without bound, so this module builds the tree itself from the parser's events.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import yaml

from hexlex.core.diagnostics import HexlexError, Report, error
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span, composed

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# A long text counts as several values, so that aliases cannot multiply it either.
_CHARACTERS_A_VALUE = 50


@dataclass(eq=False)
class Scalar:
    text: str
    span: Span
    quoted: bool = False
    delimiter: str = ""  # Of the CSV file that it is a cell of: a spreadsheet may have changed it.

    @property
    def is_empty(self) -> bool:
        return not self.text and not self.quoted

    def text_span(self) -> Span:
        """A span whose text is exactly this scalar's, in the file itself where that is possible."""
        return self._text_span

    @cached_property
    def _text_span(self) -> Span:
        at = self.span.text.find(self.text)
        if at >= 0:
            return self.span.part(at, at + len(self.text))
        return Source(self.span.source.name, self.text, self.span.line).whole()


@dataclass(eq=False)
class Sequence:
    items: list[Node]
    span: Span


@dataclass(eq=False)
class Mapping:
    """Its typed accessors are for documents that a schema has already passed."""

    span: Span
    values: dict[str, Node] = field(default_factory=dict)
    keys: dict[str, Scalar] = field(default_factory=dict)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def entries(self) -> Iterator[tuple[Scalar, Node]]:
        return ((self.keys[name], value) for name, value in self.values.items())

    def scalar(self, key: str) -> Scalar | None:
        value = self.values.get(key)
        return value if isinstance(value, Scalar) else None

    def text(self, key: str, default: str = "") -> str:
        value = self.scalar(key)
        return value.text if value else default

    def mapping(self, key: str) -> Mapping:
        """The mapping under `key`, or an empty one."""
        value = self.values.get(key)
        return value if isinstance(value, Mapping) else Mapping(self.span)

    def items(self, key: str) -> list[Node]:
        """The list under `key`; a lone value counts as a list of one."""
        value = self.values.get(key)
        if isinstance(value, Sequence):
            return value.items
        return [] if value is None or (isinstance(value, Scalar) and value.is_empty) else [value]

    def scalars(self, key: str) -> list[Scalar]:
        return [item for item in self.items(key) if isinstance(item, Scalar)]

    def mappings(self, key: str) -> list[Mapping]:
        return [item for item in self.items(key) if isinstance(item, Mapping)]


Node: TypeAlias = Scalar | Sequence | Mapping


def parse_yaml(source: Source, limits: Limits, report: Report) -> Node:
    """Raises on text that is not YAML; faults that it can read past go to `report`."""
    try:
        return _Composer(source, limits, report).document()
    except yaml.MarkedYAMLError as failure:
        raise _syntax_error(source, failure) from None
    except yaml.reader.ReaderError as failure:
        at = max(source.text.find(chr(failure.character)), 0)
        message = f"YAML does not allow the character U+{failure.character:04X}"
        raise error("yaml", message, Span(source, at, at + 1), "remove it") from None
    except UnicodeDecodeError:  # Only a tag's `%` escapes can spell bytes that are not text.
        at = max(source.text.find("!"), 0)
        raise _tag_error(Span(source, at, at + 1)) from None


def _tag_error(span: Span) -> HexlexError:
    suggestion = "put quotes round a text that starts with `!`"
    return error("yaml", "YAML tags mean nothing here", span, suggestion)


def _with_yaml_lines(source: Source) -> Source:
    """The same offsets, with lines as YAML counts them."""
    return Source(source.name, re.sub("[\x85\u2028\u2029]", "\n", source.text))


def _syntax_error(source: Source, failure: yaml.MarkedYAMLError) -> HexlexError:
    mark = failure.problem_mark
    at = _with_yaml_lines(source).offset(mark.line + 1, mark.column + 1) if mark else 0
    span = Span(source, at, at + 1)
    before = source.text[source.line_span(span.line).start : at]
    problem = f"YAML cannot read this: {failure.problem}"
    if span.text == "@":
        problem = "YAML needs quotes round an expression where `@` starts a value"
        suggestion = 'put the whole expression in quotes, as in "@0203" or "f(a, @0203)"'
    elif "?" in before + span.text:
        suggestion = 'put quotes round a value with a question mark, as in "?" or "6?"'
    elif span.text == "\t":
        suggestion = "indent with spaces, not tabs"
    elif "{" in before or span.text in ("{", "}"):
        suggestion = "close each bracket, and put quotes round an expression that uses `{`"
    elif span.text == ":":
        suggestion = "put quotes round a text that holds `: `, or check the indentation"
    else:
        suggestion = "check the indentation, and that each bracket and quote is closed"
    return error("yaml", problem, span, suggestion)


class _Composer:
    def __init__(self, source: Source, limits: Limits, report: Report) -> None:
        self._source = source
        self._offset = _with_yaml_lines(source).offset
        self._limits = limits
        self._report = report
        self._events: Iterator[Any] = yaml.parse(source.text, Loader=_LOADER)
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._size = 0
        self._deepest = 0

    def document(self) -> Node:
        next(self._events)
        if isinstance(next(self._events), yaml.StreamEndEvent):
            return Mapping(Span(self._source, 0, 0))
        root = self._node(next(self._events), 0, in_flow=False)
        next(self._events)
        if not isinstance(extra := next(self._events), yaml.StreamEndEvent):
            message = "a second YAML document starts here"
            raise error("yaml", message, self._span(extra), "give it a file of its own")
        return root

    def _span(self, event: Any) -> Span:
        start, end = event.start_mark, event.end_mark
        offset = self._offset
        return Span(
            self._source,
            offset(start.line + 1, start.column + 1),
            offset(end.line + 1, end.column + 1),
        )

    def _grow(self, size: int, depth: int, span: Span) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if self._size > self._limits.yaml_nodes:
            raise self._limits.exceeded("yaml_nodes", "this file holds too many values", span)
        if depth > self._limits.nesting:
            raise self._limits.exceeded("nesting", "this is nested too deeply", span)

    def _node(self, event: Any, depth: int, in_flow: bool) -> Node:
        span = self._span(event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                message = f"no anchor `&{event.anchor}` is complete at this point"
                raise error("yaml", message, span, "put quotes round a text that starts with `*`")
            node, size, height = self._anchors[event.anchor]
            self._grow(size, depth + height, span)
            return node
        if event.tag:
            raise _tag_error(span)
        size_before = self._size
        deepest_before, self._deepest = self._deepest, depth
        self._grow(1, depth, span)
        if isinstance(event, yaml.ScalarEvent):
            self._size += len(event.value) // _CHARACTERS_A_VALUE
            node = self._scalar(event, span, in_flow)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Sequence(list(self._children(event, depth)), span)
        else:
            node = self._mapping(self._children(event, depth), span)
        if event.anchor:
            self._anchors[event.anchor] = node, self._size - size_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _children(self, start: Any, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._node(event, depth + 1, in_flow=bool(start.flow_style))

    def _scalar(self, event: Any, span: Span, in_flow: bool) -> Scalar:
        scalar = Scalar(composed(event.value), span, bool(event.style))
        if in_flow and not scalar.quoted and scalar.text.count("(") > scalar.text.count(")"):
            message = (
                f"YAML ends `{scalar.text}` at the comma, as it stands in `[...]` or `{{...}}`"
            )
            raise error("yaml", message, span, "put quotes round the whole expression")
        return scalar

    def _mapping(self, children: Iterator[Node], span: Span) -> Mapping:
        mapping = Mapping(span)
        merged: list[Node] = []
        for key, value in zip(children, children, strict=True):
            if not isinstance(key, Scalar):
                message = "YAML reads this key as a mapping or a list"
                raise error("yaml", message, key.span, "put quotes round the whole expression")
            if key.text == "<<" and not key.quoted:
                merged += value.items if isinstance(value, Sequence) else [value]
            elif key.text in mapping:
                self._report.error(
                    "duplicate-key",
                    f"the key `{key.text}` appears twice",
                    key.span,
                    "remove or rename one of them",
                    [(mapping.keys[key.text].span, "it first appears here")],
                )
            else:
                mapping.keys[key.text], mapping.values[key.text] = key, value
        for other in merged:
            if not isinstance(other, Mapping):
                raise error("yaml", "`<<` merges mappings only", other.span, "name a mapping")
            for key, value in other.entries():
                mapping.keys.setdefault(key.text, key)
                mapping.values.setdefault(key.text, value)
        return mapping
