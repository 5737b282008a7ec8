"""Reading data by its declared type: a table's keys and cells, and the values in YAML files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from hexlex.checker import types
from hexlex.checker.types import Type, described
from hexlex.core import decks
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.effort import spend, spend_on_text, spend_on_value
from hexlex.core.folding import QUOTED, folded, folded_in_place
from hexlex.core.values import Value, show
from hexlex.core.wording import quoted, suggest
from hexlex.files.numbers import dashed_odds, read_number
from hexlex.files.printed import is_dash, printed_truth
from hexlex.files.yaml_nodes import Mapping, Node, Scalar, Sequence

_LONGEST_RANGE = 10_000
_STEPS_A_LITERAL = 5
_NOTHING = ("none", "null", "~")
_OPENERS, _CLOSERS = "({[\uff08\uff5b\uff3b", ")}]\uff09\uff5d\uff3d"
_MARK = re.compile(rf"(?<!\\)(?:{QUOTED})|[{re.escape(_OPENERS + _CLOSERS)},\uff0c\u3001]")
_DECIMAL = "[-+]?[0-9]{1,30}(,[0-9]{1,30})?"


class Things(Protocol):
    def find(self, name: Scalar, kind: types.Kind) -> Value:
        """The place, edge or piece of this name. Raises if there is none."""


def read_literal(node: Node, type_: Type, things: Things) -> Value:
    spend(_STEPS_A_LITERAL, node.span)
    if type_ is types.BROKEN:
        return None
    if isinstance(node, Scalar):
        node = _unguarded(node.as_typed(), type_)
        node = as_printed(node, type_) if node.delimiter else node
    if isinstance(node, Scalar) and not node.quoted:
        if isinstance(type_, types.Optional) and (word := node.name_among(_NOTHING)) in _NOTHING:
            with suppress(HexlexError):
                if node.text != "none" and isinstance(type_.inner, types.Enum | types.Kind):
                    return read_literal(node, type_.inner, things)
            if type_.inner is not types.TEXT or word == node.text:
                return None
        if not node.text:
            raise _not_a(node, type_, f"write {described(type_)}")
    type_ = types.present(type_)
    if isinstance(type_, types.List):
        return tuple(read_literal(item, type_.item, things) for item in _items(node, type_))
    if isinstance(type_, types.Deck):
        return tuple(_layers(node, type_, things))
    if isinstance(type_, types.RecordType):
        return _record(node, type_, things)
    if not isinstance(node, Scalar):
        raise _not_a(node, type_, "write a single value")
    if isinstance(type_, types.Kind):
        return things.find(replace(node, text=folded(node.text)), type_)
    return _simple(node, type_)


def _unguarded(node: Scalar, type_: Type) -> Scalar:
    """An apostrophe before `3:1` or `0101` keeps a spreadsheet from changing it."""
    if node.delimiter and node.text.startswith("'") and types.innermost(type_) is not types.TEXT:
        return part_of(node, 1, len(node.text))
    return node


def as_printed(cell: Scalar, type_: Type) -> Scalar:
    """A chart's or a sheet's cell, respelled as the language has it: `Yes`, `3-1`, a dash."""
    if cell.quoted or types.innermost(type_) is types.TEXT:
        return cell
    bare, text = types.present(type_), None
    if is_dash(cell.text) and isinstance(type_, types.Optional):
        text = "none"
    elif bare is types.BOOL and (truth := printed_truth(cell.text)) is not None:
        text = show(truth)
    elif is_dash(cell.text):
        text = "{}" if isinstance(bare, types.List) else "0" if types.is_numeric(bare) else None
    elif bare is types.NUMBER:
        text = dashed_odds(cell)
    return replace(cell, text=text) if text else cell


def doubt_mark(node: Scalar, type_: Type) -> bool:
    """Whether it ends in `?`. A full-width one that ends a text belongs to its sentence."""
    is_sentence = types.innermost(type_) is types.TEXT and len(node.text) > 1
    return node.text.endswith("?" if is_sentence else ("?", "\uff1f"))


def _not_a(node: Node, type_: Type, suggestion: str) -> HexlexError:
    if isinstance(node, Scalar):
        subject = f"`{node.text}`" if node.text else "an empty value"
    else:
        subject = "a list" if isinstance(node, Sequence) else "a mapping"
    return error("bad-value", f"{subject} is not {described(type_)}", node.span, suggestion)


def _simple(node: Scalar, type_: Type) -> Value:
    if type_ is types.TEXT:
        return node.text
    text = folded(node.text)
    if type_ is types.BOOL:
        if text.lower() not in ("true", "false"):
            raise _not_a(node, type_, "write `true` or `false`")
        return text.lower() == "true"
    if isinstance(type_, types.Enum):
        name = replace(node, text=text.removeprefix(f"{type_}.")).name_among(type_.members)
        if name not in type_.members:
            nothing = f"a dash is `none`, so make the type `{type_}?`"
            raise _not_a(node, type_, nothing if is_dash(name) else suggest(name, type_.members))
        return type_.members[name]
    number = read_number(node)
    if isinstance(type_, types.Int):
        if not isinstance(number, int):
            printed = re.fullmatch(r"[<>]=?.+|.*[0-9] ?[-+~](.*[0-9])?", text)
            ranges = "a table's key may be a range: `2..3`, `3..` or `..-2`"
            raise _not_a(node, type_, ranges if printed else "write a whole number")
        if not type_.holds(number):
            raise _not_a(node, type_, "write a number within that range")
    elif number is None or type_ is not types.NUMBER:
        raise _not_a(node, type_, "write a number such as `2`, `1.5`, `1/2` or `3:2`")
    return number


def part_of(whole: Scalar, start: int, end: int) -> Scalar:
    """A stretch of a scalar's text, trimmed. Double quotes round it make it plain text."""
    text = whole.text[start:end]
    spend(3 + len(text) // 10)
    start += len(text) - len(text.lstrip())
    text = text.strip()
    span = whole.text_span().part(start, start + len(text))
    if re.fullmatch(QUOTED, text):
        return Scalar(re.sub(r"\\(.)", r"\1", text[1:-1]), span, quoted=True)
    return Scalar(text, span, delimiter=whole.delimiter)


def split_items(whole: Scalar, start: int = 0, end: int | None = None) -> Iterator[Scalar]:
    """The parts between the commas that stand outside all brackets and quotes."""
    end = len(whole.text) if end is None else end
    depth = 0
    for mark in _MARK.finditer(whole.text, start, end):
        spend(1)
        depth += (mark[0] in _OPENERS) - (mark[0] in _CLOSERS)
        if depth == 0 and folded(mark[0]) == ",":
            yield part_of(whole, start, mark.start())
            start = mark.end()
    if whole.text[start:end].strip():
        yield part_of(whole, start, end)


def listed_items(node: Scalar, item_type: Type | None = None) -> list[Scalar]:
    """The items of `a, b`, `{a, b}` or `[a, b]`."""
    if node.delimiter and item_type is types.NUMBER and _has_decimal_comma(node):
        return [node]
    parts = list(split_items(node))
    if len(parts) == 1 and node.text[0] in _OPENERS and _ends(node) in ("{}", "[]"):
        return list(split_items(node, 1, len(node.text) - 1))
    return parts


def _ends(node: Scalar) -> str:
    return folded(node.text[0] + node.text[-1])


def _has_decimal_comma(cell: Scalar) -> bool:
    """Where a list of numbers could stand, `1,5` is one number only in a file of semicolons."""
    text, ratio = folded(cell.text), f"{_DECIMAL}(:{_DECIMAL})?"
    if "," not in text or not re.fullmatch(rf"({ratio})?(\.\.({ratio})?)?", text):
        return False
    if cell.delimiter != ";":
        message = f"the comma in `{cell.text}` could be a decimal comma, or part a list"
        suggestion = f"write `{text.replace(',', '.')}` or `{text.replace(',', ', ')}`"
        raise error("bad-value", message, cell.span, suggestion)
    return True


def _layers(node: Node, deck: types.Deck, things: Things) -> Iterator[Value]:
    """Top first. A list among the cards is some that are shuffled together."""
    for item in _items(node, deck):
        is_braced = (
            isinstance(item, Scalar) and not item.quoted and folded(item.text)[:1] in ("{", "[")
        )
        if is_braced or isinstance(item, Sequence):
            yield from decks.shuffled(read_literal(item, types.List(deck.item), things))
        else:
            yield read_literal(item, deck.item, things)


def _items(node: Node, type_: types.List | types.Deck) -> Iterator[Node]:
    if isinstance(node, Sequence):
        yield from node.items
    elif isinstance(node, Mapping):
        # YAML reads the language's own `{a, b}` as keys without values.
        for key, value in node.entries():
            if not (isinstance(value, Scalar) and value.is_empty):
                raise _not_a(node, type_, "write `[a, b]`")
            yield key
    else:
        for item in listed_items(node, type_.item):
            ends = re.fullmatch(r"(-?[0-9]{1,9})\.\.(-?[0-9]{1,9})", folded(item.text))
            if ends and types.is_numeric(type_.item):
                numbers = range(int(ends[1]), int(ends[2]) + 1)
                if len(numbers) > _LONGEST_RANGE:
                    raise error("limit", "this range is too long to list", item.span, "shorten it")
                yield from (Scalar(str(number), item.span) for number in numbers)
            else:
                yield item


def _record(node: Node, record: types.RecordType, things: Things) -> Value:
    if isinstance(node, Scalar):
        node = _constructor(node, record)
    if not isinstance(node, Mapping):
        raise _not_a(node, record, f"give its fields, {quoted(record.fields)}, by name")
    for name, key in node.keys.items():
        if name not in record.fields:
            message = f"{described(record)} has no field `{name}`"
            raise error("unknown-field", message, key.span, suggest(name, record.fields))
    values = []
    for name, field in record.fields.items():
        if name in node:
            values.append(read_literal(node.values[name], field.type, things))
        elif field.default is types.NO_DEFAULT:
            message = f"this `{record}` lacks `{name}`"
            raise error(
                "missing-field", message, node.span, f"give `{name}` {described(field.type)}"
            )
        else:
            spend_on_value((field.default,))
            values.append(field.default)
    return record.make(values)


def _constructor(node: Scalar, record: types.RecordType) -> Mapping:
    """`Shot(firer=a, target=b)` as a mapping."""
    usage = f"write `{record}({', '.join(f'{name}=...' for name in record.fields)})`"
    spend_on_text(len(usage))
    text = folded_in_place(node.text)
    if not (text.startswith(f"{record}(") and text.endswith(")")):
        raise _not_a(node, record, usage)
    fields = Mapping(node.span)
    for item in split_items(node, len(record.name) + 1, len(node.text) - 1):
        sign = folded_in_place(item.text).find("=")
        key = part_of(item, 0, sign)
        key.text = key.name_among(record.fields)
        if sign < 0 or key.text in fields:
            raise _not_a(node, record, usage)
        fields.keys[key.text], fields.values[key.text] = (
            key,
            part_of(item, sign + 1, len(item.text)),
        )
    return fields
