"""YAML as nodes that keep their scalars as text and remember where they stand.

PyYAML's own loaders read `0101` as 65 and `3:1` as 181, drop duplicate keys, and expand aliases
without bound, so this module builds the tree itself from the parser's events.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import yaml

from hexlex.core.diagnostics import HexlexError, Report, error
from hexlex.core.effort import spend
from hexlex.core.folding import folded, folded_code, loosely
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span, composed
from hexlex.files.yaml_faults import syntax_error, tab_error, tag_error
from hexlex.files.yaml_typing import Retyped, retyped

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# A long text counts as several values, so that aliases cannot multiply it either.
_CHARACTERS_A_VALUE = 50
# Each way to read a file costs a parse, and nobody types one as long as this.
_LONGEST_RETYPED = 250_000
# The widths that a tab and a full-width space may have had in the author's editor.
_TAB_WIDTHS = (2, 4, 8)
_WIDE_SPACE_WIDTHS = (2, 1)


@dataclass(eq=False)
class Scalar:
    text: str
    span: Span
    quoted: bool = False
    delimiter: str = ""  # Of the CSV file that it is a cell of: a spreadsheet may have changed it.
    typed: str | None = None  # What the author typed, where `text` has been folded.

    @property
    def is_empty(self) -> bool:
        return not self.text and not self.quoted

    def fold(self, how: Callable[[str], str] = folded) -> None:
        """For a scalar that is known to be code, a name or a label."""
        if (plain := how(self.text)) != self.text:
            self.typed, self.text = self.typed or self.text, plain

    def as_typed(self) -> Scalar:
        return Scalar(self.typed, self.span, self.quoted, self.delimiter) if self.typed else self

    def name_among(self, known: Collection[str]) -> str:
        """The name that it spells. In a spreadsheet, letter case and spaces may differ."""
        name = folded(self.text)
        if name in known or not self.delimiter:
            return name
        spend(len(known) + len(name) // 10)
        loose = loosely(name)
        alike = [each for each in known if loosely(each) == loose]
        return alike[0] if len(alike) == 1 else name

    def text_span(self) -> Span:
        """A span of exactly this scalar as typed, in the file itself where that is possible."""
        return self._text_span

    @cached_property
    def _text_span(self) -> Span:
        text = self.typed or self.text
        at = self.span.text.find(text)
        if at >= 0:
            return self.span.part(at, at + len(text))
        return Source(self.span.source.name, text, self.span.line).whole()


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


def parse_yaml(
    source: Source, limits: Limits, report: Report, fits: Callable[[Node], bool] = lambda _: True
) -> Node:
    """Raises on text that is not YAML; faults that it can read past go to `report`.

    Tabs and full-width punctuation can be read in several ways. `fits` helps to choose one.
    """
    text, as_typed = source.text, Retyped(source.text)
    if (text.isascii() and "\t" not in text) or len(text) > _LONGEST_RETYPED:
        return _parse(source, as_typed, limits, report)

    def fitting(readings: list[Retyped]) -> Iterator[Node]:
        for reading in readings:
            try:
                root = _parse(source, reading, limits, faults := Report())
            except HexlexError as failure:
                if failure.diagnostics[0].code == "limit":
                    raise
                continue
            if not faults.failed and fits(root):
                yield root

    groups = _readings(text)
    if groups[0][0].text != text:
        for readings in [*groups, [as_typed]]:
            if roots := list(fitting(readings)):
                for other in roots[1:]:
                    _require_alike(roots[0], other)
                return roots[0]
    return _parse(source, groups[0][0], limits, report)


def _readings(text: str) -> list[list[Retyped]]:
    """For each width of a full-width space, the text with each width of a tab."""

    def widths(blank: str, possible: tuple[int, ...]) -> tuple[int, ...]:
        is_in_a_margin = re.search(rf"^[^\S\n{blank}]*+{blank}", text, re.MULTILINE)
        return possible if is_in_a_margin else possible[:1]

    return [
        [retyped(text, tab, wide) for tab in widths("\t", _TAB_WIDTHS)]
        for wide in widths("\u3000", _WIDE_SPACE_WIDTHS)
    ]


def _require_alike(first: Node, second: Node) -> None:
    for (depth, node), (other_depth, _) in zip(_walk(first), _walk(second), strict=False):
        if depth != other_depth:
            raise tab_error(node.span)


def _walk(node: Node, depth: int = 0) -> Iterator[tuple[int, Node]]:
    """The scalars that are written, each with how deep it lies."""
    if isinstance(node, Mapping):
        for key, value in node.entries():
            yield depth, key
            yield from _walk(value, depth + 1)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _walk(item, depth + 1)
    elif not node.is_empty:
        yield depth, node


def _parse(source: Source, reading: Retyped, limits: Limits, report: Report) -> Node:
    composer = _Composer(source, reading, limits, report)
    try:
        return composer.document()
    except yaml.MarkedYAMLError as failure:
        at = composer.offset(failure.problem_mark) if failure.problem_mark else 0
        raise syntax_error(Span(source, at, at + 1), failure.problem) from None
    except yaml.reader.ReaderError as failure:
        at = max(source.text.find(chr(failure.character)), 0)
        message = f"YAML does not allow the character U+{failure.character:04X}"
        raise error("yaml", message, Span(source, at, at + 1), "remove it") from None
    except UnicodeDecodeError:  # Only a tag's `%` escapes can spell bytes that are not text.
        at = max(source.text.find("!"), 0)
        raise tag_error(Span(source, at, at + 1)) from None


class _Composer:
    def __init__(self, source: Source, reading: Retyped, limits: Limits, report: Report) -> None:
        self._source = source
        self._reading = reading
        # The same offsets, with lines as YAML counts them.
        self._lines = Source(source.name, re.sub("[\x85\u2028\u2029]", "\n", reading.text))
        self._limits = limits
        self._report = report
        self._events: Iterator[Any] = yaml.parse(reading.text, Loader=_LOADER)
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

    def offset(self, mark: Any) -> int:
        at = self._lines.offset(mark.line + 1, mark.column + 1)
        return self._reading.original(at) if self._reading.moves else at

    def _span(self, event: Any) -> Span:
        return Span(self._source, self.offset(event.start_mark), self.offset(event.end_mark))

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
            raise tag_error(span)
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
        last: Node | None = None
        for key, value in zip(children, children, strict=True):
            if not isinstance(key, Scalar):
                message = "YAML reads this key as a mapping or a list"
                raise error("yaml", message, key.span, "put quotes round the whole expression")
            key.fold(folded_code)
            if isinstance(last, Scalar) and _is_decimal_comma(last, key, value):
                last.span = last.span.to(key.span)
                last.text = last.span.text
            elif key.text == "<<" and not key.quoted:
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
            last = value
        for other in merged:
            if not isinstance(other, Mapping):
                raise error("yaml", "`<<` merges mappings only", other.span, "name a mapping")
            for key, value in other.entries():
                mapping.keys.setdefault(key.text, key)
                mapping.values.setdefault(key.text, value)
        return mapping


def _is_decimal_comma(before: Scalar, key: Scalar, value: Node) -> bool:
    """YAML reads `{cost: 1,5}` as a cost of 1 and a key `5` without a value."""
    return (
        isinstance(value, Scalar)
        and value.is_empty
        and before.span.end + 1 == key.span.start
        and bool(re.fullmatch(r"[-+]?[0-9]+,[0-9]+", before.span.to(key.span).code))
    )
