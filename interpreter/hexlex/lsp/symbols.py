"""The things that a rules file can name, and the places where it does."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from hexlex.checker.types import Type
from hexlex.core.source import Source, Span
from hexlex.syntax import tree

ROUTINES = ("rule", "search", "table", "procedure", "action")
TYPES = ("enum", "record", "kind")
VALUES = ("var", "option", "piece")


@dataclass(frozen=True)
class Symbol:
    """`owner` parts those of one name: a field's or member's type, or where a local is declared."""

    space: str  # global, field, member, local, section, period or option
    name: str
    owner: str | Span | None = None


@dataclass
class Declaration:
    """`category` is the declaring keyword, or the symbol's space. `name` is where it stands."""

    symbol: Symbol
    category: str
    name: Span
    node: tree.Node
    part: tree.Part
    file: tree.File


@dataclass(frozen=True)
class Mention:
    span: Span
    symbol: Symbol
    declares: bool = False


@dataclass
class Amending:
    """An amendment or a trigger, with its section."""

    node: tree.Amendment | tree.Trigger
    part: tree.Part
    file: tree.File


@dataclass
class Index:
    files: list[tree.File]
    declarations: dict[Symbol, list[Declaration]] = field(default_factory=lambda: defaultdict(list))
    mentions: list[Mention] = field(default_factory=list)
    changes: dict[str, list[Amending]] = field(default_factory=lambda: defaultdict(list))
    local_types: dict[Symbol, Type] = field(default_factory=dict)
    table_files: dict[Span, Span] = field(default_factory=dict)  # By the path that names each.
    _by_name: dict[tuple[str, str], list[Symbol]] = field(default_factory=lambda: defaultdict(list))

    def declare(self, declared: Declaration) -> None:
        symbol = declared.symbol
        if symbol not in self.declarations:
            self._by_name[symbol.space, symbol.name].append(symbol)
        self.declarations[symbol].append(declared)
        self.mentions.append(Mention(declared.name, symbol, declares=True))

    def declared(self, symbol: Symbol) -> list[Declaration]:
        return self.declarations.get(symbol, [])

    def named(self, space: str, name: str) -> list[Symbol]:
        return self._by_name.get((space, name), [])

    def all_of(self, *categories: str) -> list[Declaration]:
        return [each[0] for each in self.declarations.values() if each[0].category in categories]

    def at(self, source: Source, offset: int) -> list[Mention]:
        """More than one where an error leaves it open which type's field is meant."""
        near = [
            each
            for each in self.mentions
            if each.span.source is source and each.span.start <= offset <= each.span.end
        ]
        return [each for each in near if offset < each.span.end] or near

    def file_of(self, source: Source) -> tree.File:
        return next(file for file in self.files if file.source is source)
