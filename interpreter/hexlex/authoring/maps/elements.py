"""XML and JSON as one tree that keeps its lines. Tiled's XML also takes the shape of its JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any
from xml.parsers import expat

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.effort import spend
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span
from hexlex.files.archives import declares_entities

_JSON_MARKS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[{}\[\]]|[0-9]{100}')
_WHOLE = re.compile(r"-?[0-9]{1,10}")
_LAYER_TYPES = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_LISTS = {tag: f"{tag}s" for tag in ("tileset", "tile", "chunk", "object", "wangset", "terrain")}
_LISTS |= dict.fromkeys(_LAYER_TYPES, "layers")


def damaged(message: str, span: Span) -> HexlexError:
    return error("damaged-map", message, span, "save it again from the program that made it")


@dataclass(eq=False)
class Element:
    values: dict[str, Any]
    span: Span
    tag: str = ""
    nested: list[Element] = field(default_factory=list)

    def descendants(self, tag: str) -> Iterator[Element]:
        """Those of a tag, in order. VASSAL's tags are Java classes, whose last parts will do."""
        waiting = self.nested[::-1]
        while waiting:
            if f".{(element := waiting.pop()).tag}".endswith(f".{tag}"):
                yield element
            spend(1)
            waiting += element.nested[::-1]

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key)
        if isinstance(value, Element | list):
            raise damaged(f"`{key}` should be a single value", self.span)
        if isinstance(value, bool):
            return str(value).lower()
        return default if value is None else str(value)

    def whole(self, key: str, default: int | None = None) -> int:
        text = self.text(key, "" if default is None else str(default))
        if not _WHOLE.fullmatch(text):
            message = f"`{key}` should be a whole number" if text else f"`{key}` is missing"
            raise damaged(message, self.span)
        return int(text)

    def flag(self, key: str, default: bool) -> bool:
        return self.text(key, str(int(default))) not in ("0", "false")

    def children(self, key: str) -> list[Element]:
        value = self.values.get(key) or []
        if not isinstance(value, list) or not all(isinstance(each, Element) for each in value):
            raise damaged(f"`{key}` should be a list of objects", self.span)
        return value


def is_markup(source: Source) -> bool:
    return bool(re.match(r'\s*(<[?!\w]|\{\s*["}]|\[\s*[\[{"\]0-9])', source.text))


def read_elements(source: Source, limits: Limits) -> Element:
    if source.text.lstrip().startswith("<"):
        return _XmlReader(source, limits).read()
    return _read_json(source, limits)


def _read_json(source: Source, limits: Limits) -> Element:
    # The decoder makes objects in the order that they close, and so can be told where each opened.
    opened: list[int] = []
    starts: list[int] = []
    for mark in _JSON_MARKS.finditer(source.text):
        if mark[0] in ("{", "["):
            opened.append(mark.start())
        elif mark[0] in ("}", "]") and opened:
            start = opened.pop()
            starts += [start] * (mark[0] == "}")
        elif mark[0].isdigit():
            raise damaged("this number is far too long", Span(source, *mark.span()))
        if len(opened) > limits.nesting:
            raise limits.exceeded(
                "nesting", "this is nested too deeply", Span(source, *mark.span())
            )
    spans = (Span(source, start, start + 1) for start in starts)
    try:
        top = json.loads(source.text, object_hook=lambda values: Element(values, next(spans)))
    except json.JSONDecodeError as failure:
        span = Span(source, failure.pos, failure.pos + 1)
        raise damaged(f"this is not well-formed JSON: {failure.msg.lower()}", span) from None
    return top if isinstance(top, Element) else Element({}, source.line_span(1))


class _XmlReader:
    def __init__(self, source: Source, limits: Limits) -> None:
        self._source, self._limits = source, limits
        self._parser = expat.ParserCreate()
        self._open = [Element({}, source.line_span(1))]
        self._texts: list[str] = []

    def read(self) -> Element:
        parser = self._parser
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._texts.append
        parser.StartDoctypeDeclHandler = self._doctype
        try:
            parser.Parse(self._source.text, True)
        except expat.ExpatError as failure:
            message = f"this is not well-formed XML: {expat.ErrorString(failure.code)}"
            raise damaged(message, self._here()) from None
        return self._open[0]

    def _here(self) -> Span:
        at = self._source.offset(
            self._parser.CurrentLineNumber, self._parser.CurrentColumnNumber + 1
        )
        return Span(self._source, at, at + 1)

    def _doctype(self, name: str, system: str | None, public: str | None, declares: int) -> None:
        """Old files name a DTD, which is never fetched. None declares anything."""
        if declares:
            raise declares_entities(self._here())

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > self._limits.nesting:
            raise self._limits.exceeded("nesting", "this is nested too deeply", self._here())
        lists = {*_LISTS.values(), "properties"}
        values = {key: value for key, value in attributes.items() if key not in lists}
        self._open[-1].nested.append(element := Element(values, self._here(), tag))
        self._open.append(element)
        self._texts.clear()

    def _end(self, tag: str) -> None:
        element = self._open.pop()
        values, parent, text = element.values, self._open[-1].values, "".join(self._texts)
        self._texts.clear()
        if len(self._open) == 1:
            self._open[0] = replace(element, values=values | {"type": tag})
        elif tag in ("data", "chunk"):
            values["data"] = [tile.text("gid", "0") for tile in element.children("tiles")] or text
        if tag == "data":
            parent |= values
        elif tag == "image":
            parent["image"] = values.get("source", "")
        elif tag == "properties":
            parent["properties"] = values.get("properties", [])
        elif tag in ("wangsets", "terraintypes"):
            parent |= {key: values[key] for key in ("wangsets", "terrains") if key in values}
        elif tag == "property":
            values.setdefault("value", None if "properties" in values else text)
            parent.setdefault("properties", []).append(element)
        elif tag in _LISTS:
            if tag in _LAYER_TYPES:
                values["type"] = _LAYER_TYPES[tag]
            parent.setdefault(_LISTS[tag], []).append(element)
