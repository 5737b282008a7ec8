"""A checked line as plain data that is equal only if two lines mean the same.

It goes by the attributes of whatever it meets, so it knows few kinds of node. What it does not
know makes two lines differ, which costs a search and never hides a change.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import is_dataclass

from hexlex.checker import ir, types
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Passage, Routine, Section, UncertainValue
from hexlex.checker.option_values import ValuedOption
from hexlex.checker.tables import Entry, Table
from hexlex.core.phrases import Phrase
from hexlex.core.source import Span
from hexlex.core.values import Record, show

# How a line stands to others is compared apart, and the rest of these are only for display.
_LEFT_OUT = frozenset(
    [
        "yields_to",
        "follows",
        "prevails",
        "has_fellows",
        "guards",
        "heading",
        "local_phrases",
        "phrase",
    ]
)


class Signatures:
    def __init__(self, rules: ActiveRules) -> None:
        self._rules = rules
        self._locals: dict[ir.Local, int] = {}
        self._types: dict[types.Type, Hashable] = {}

    def of(self, passage: Passage) -> Hashable:
        self._locals = {}
        return self._attributes(passage)

    def of_cell(self, cell: Entry) -> Hashable:
        return self._plain(
            [(each.values, each.ranges, each.wildcard) for each in cell.keys]
        ), self._plain(cell.value)

    def _attributes(self, item: object) -> Hashable:
        own = (value for name, value in vars(item).items() if name not in _LEFT_OUT)
        return type(item).__name__, *map(self._plain, own)

    def _plain(self, item: object) -> Hashable:
        match item:
            case Span() | Section() | Phrase():
                return None
            case ir.Cited():
                return self._plain(item.body)
            case ir.Local():
                return "local", self._locals.setdefault(item, len(self._locals))
            case Routine():
                return item.name, *(self._type(each) for _, each in item.parameters)
            case ir.During():
                reset = [each for each in self._rules.rulebook.fields if each.period == item.period]
                return self._attributes(item), *(
                    (str(each.owner), each.name, show(each.default)) for each in reset
                )
            case types.Field():
                return str(item.owner), item.name, self._type(item.type)
            case types.Type():
                return self._type(item)
            case ValuedOption():
                return item.setting_in(self._rules.options)
            case Table():
                return tuple(item.axes.items()), *map(self.of_cell, item.entries)
            case UncertainValue():
                return self._plain(item.value) if item.known else "?"
            case Record():
                return item.field_names, *map(self._plain, item)
            case list() | tuple():
                return tuple(self._plain(each) for each in item if not isinstance(each, Section))
            case dict():
                return self._plain(list(item.items()))
        is_made_up = isinstance(item, ir.Node) or (is_dataclass(item) and hasattr(item, "__dict__"))
        return self._attributes(item) if is_made_up else show(item)

    def _type(self, type_: types.Type) -> Hashable:
        if type_ not in self._types:
            self._types[type_] = str(type_)  # A record may hold a list of its own kind.
            inner = types.innermost(type_)
            if isinstance(inner, types.Enum):
                self._types[type_] = str(type_), *inner.members
            elif isinstance(inner, types.Kind):
                heirs = (
                    each.name for each in self._rules.rulebook.kinds() if inner in each.lineage()
                )
                self._types[type_] = str(type_), *heirs
            elif isinstance(inner, types.RecordType):
                self._types[type_] = str(type_), *map(self._plain, inner.fields.values())
        return self._types[type_]
