"""Finding what each name in the rules stands for.

Scopes are followed in the syntax tree, which also holds the code that the checker gave up on or
skipped. The checked tree settles what only types can: whose field, or which enum's member, a name
is. Where it is silent, a name stands for every field or member so called.
"""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from hexlex.checker import ir, types
from hexlex.checker.model import Rulebook
from hexlex.core.citations import normal_citation
from hexlex.core.folding import folded_in_place
from hexlex.core.source import Span
from hexlex.files.rows import pipe_rows
from hexlex.files.sheets import csv_grid
from hexlex.lsp import unfinished
from hexlex.lsp.symbols import (
    ROUTINES,
    TYPES,
    VALUES,
    Amending,
    Declaration,
    Index,
    Mention,
    Symbol,
)
from hexlex.lsp.tables import pieces_among, words_in
from hexlex.syntax import tree


def build_index(files: list[tree.File], rulebook: Rulebook | None) -> Index:
    index = Index(files)
    checked = _checked_names(rulebook) if rulebook else {}
    parts = [(part, file) for file in files for part in (file.preamble, *file.sections)]
    for part, file in parts:
        for symbol, category, name, node in _declared_in(part):
            index.declare(Declaration(symbol, category, name, node, part, file))
    for part, file in parts:
        _Resolver(index, rulebook, checked, part, file).resolve()
    return index


def _checked_names(rulebook: Rulebook) -> dict[tuple[str, int], ir.Expression]:
    """By where they end, which is where the name ends."""
    return {
        (node.span.source.name, node.span.end): node
        for node in ir.walk([each.code() for each in rulebook.passages()])
        if isinstance(node, ir.FieldOf)
        or (isinstance(node, ir.Constant) and isinstance(node.type, types.Enum))
        or (isinstance(node, ir.Read) and node.local.name == node.span.code)
    }


def _declared_in(part: tree.Part) -> Iterator[tuple[Symbol, str, Span, tree.Node]]:
    for word in part.heading.citations if part.heading else ():
        assert part.heading
        yield Symbol("section", word.text), "section", word.span, part.heading
    for node in part.declarations:
        if isinstance(node, tree.Unreadable):
            keyword, name = unfinished.opening(node.span)
            if name and keyword in (*ROUTINES, *TYPES, *VALUES):
                yield Symbol("global", name.text), keyword, name.span, node
        elif isinstance(node, tree.Named):
            keyword = "var" if isinstance(node, tree.Variable) else type(node).__name__.lower()
            keyword = "search" if isinstance(node, tree.Rule) and node.is_search else keyword
            yield Symbol("global", node.name.text), keyword, node.name.span, node
        if isinstance(node, tree.Enum):
            for word in node.members:
                yield Symbol("member", word.text, node.name.text), "member", word.span, node
        elif isinstance(node, tree.Record | tree.Kind):
            for each in node.fields:
                yield Symbol("field", each.name.text, node.name.text), "field", each.name.span, each


def parameters_of(node: tree.Node) -> list[tree.Word]:
    if isinstance(node, tree.Action):
        return [each.name for each in node.choices]
    if isinstance(node, tree.Variable):
        return [each.name for each in node.keys]
    return [each.name for each in node.parameters] if isinstance(node, tree.Typed) else []


def _local(word: tree.Word) -> Symbol:
    return Symbol("local", word.text, word.span)


class _Resolver:
    """A method is named for its kind of node. Any other node just has its children visited."""

    def __init__(
        self,
        index: Index,
        rulebook: Rulebook | None,
        checked: dict[tuple[str, int], ir.Expression],
        part: tree.Part,
        file: tree.File,
    ) -> None:
        self._index, self._rulebook, self._checked = index, rulebook, checked
        self._part, self._file = part, file
        self._locals: ChainMap[str, Symbol] = ChainMap()
        self._expected: set[str] = set()  # The enums that a default or a cell may belong to.

    def resolve(self) -> None:
        for mark in self._part.marks:
            if mark.key in ("replaces", "reveals"):
                self._words("section", mark.values[mark.key == "reveals" :])
            elif mark.key == "option":
                self._option_mark(mark)
        for declaration in self._part.declarations:
            self._expected = set()
            with self._block():
                self._visit(declaration)
        for phrase in self._part.phrases:
            self._phrase(phrase)

    def _option_mark(self, mark: tree.Mark) -> None:
        declared = self._index.declared(Symbol("global", mark.values[0].text))
        valued = [each.node for each in declared if isinstance(each.node, tree.Option)]
        self._words("global" if valued else "option", mark.values)
        self._expect([each.type for each in valued])
        self._visit(mark.setting)

    def _expect(self, written: object) -> None:
        named = (each for each in tree.walk(written) if isinstance(each, tree.NamedType))
        self._expected = {each.name for each in named}

    @contextmanager
    def _block(self) -> Iterator[None]:
        self._locals = self._locals.new_child()
        yield
        self._locals = self._locals.parents

    def _visit(self, *items: object) -> None:
        for item in items:
            if isinstance(item, list):
                with self._block():
                    self._visit(*item)
            elif isinstance(item, tree.Node):
                self._words("section", getattr(item, "cited", []))
                getattr(self, f"_{type(item).__name__.lower()}", self._children)(item)

    def _children(self, node: tree.Node) -> None:
        self._visit(*vars(node).values())

    def _mention(self, span: Span, symbols: Iterable[Symbol]) -> None:
        self._index.mentions += [Mention(span, symbol) for symbol in symbols]

    def _words(self, space: str, words: Iterable[tree.Word | None]) -> None:
        for word in filter(None, words):
            self._mention(word.span, [Symbol(space, word.text)])

    def _bind(self, word: tree.Word, node: tree.Node) -> None:
        if word.text != "_":
            symbol = self._locals[word.text] = _local(word)
            self._index.declare(
                Declaration(symbol, "local", word.span, node, self._part, self._file)
            )

    def _members(self, name: str, enums: set[str]) -> list[Symbol]:
        return [each for each in self._index.named("member", name) if each.owner in enums]

    # ---- Names

    def _name(self, node: tree.Name | tree.Word) -> None:
        name, index = node.text, self._index
        checked = self._checked.get((node.span.source.name, node.span.end))
        enums = {str(checked.type)} if isinstance(checked, ir.Constant) else self._expected
        if local := self._locals.get(name):
            self._mention(node.span, [local])
            if isinstance(checked, ir.Read):
                index.local_types[local] = checked.local.type
        else:
            found = self._members(name, enums) or index.named("global", name)
            self._mention(node.span, found or index.named("member", name))

    def _namedtype(self, node: tree.NamedType) -> None:
        self._mention(node.span, self._index.named("global", node.name))

    def _attribute(self, node: tree.Attribute) -> None:
        self._visit(node.owner)
        name, owner = node.name, node.owner
        checked = self._checked.get((name.span.source.name, name.span.end))
        if isinstance(checked, ir.FieldOf):
            self._mention(name.span, [Symbol("field", name.text, str(checked.field.owner))])
        else:
            is_type = isinstance(owner, tree.Name) and owner.text not in self._locals
            enums = {owner.text} if isinstance(owner, tree.Name) and is_type else set()
            found = self._members(name.text, enums) or self._index.named("field", name.text)
            self._mention(name.span, found)

    def _call(self, node: tree.Call) -> None:
        self._words("global", [node.name])
        for argument in node.arguments:
            if argument.name:
                self._mention(argument.name.span, self._slots(node.name.text, argument.name.text))
            self._visit(argument.value)

    def _slots(self, callee: str, name: str) -> list[Symbol]:
        """What a named argument gives: a parameter, a key, or a record's field."""
        nodes = [each.node for each in self._index.declared(Symbol("global", callee))]
        words = (word for node in nodes for word in parameters_of(node) if word.text == name)
        fields = (each for each in self._index.named("field", name) if each.owner == callee)
        return [*map(_local, words), *fields]

    # ---- What declares a local

    def _parameter(self, node: tree.Parameter) -> None:
        self._visit(node.type)
        self._bind(node.name, node)

    def _loop(self, node: tree.Loop | tree.Draw | tree.Let | tree.Roll) -> None:
        self._children(node)
        self._bind(node.name, node)

    _draw = _let = _roll = _loop

    def _comprehension(self, node: tree.Comprehension) -> None:
        with self._block():
            self._visit(*node.clauses, node.item)

    def _for(self, node: tree.For) -> None:
        with self._block():
            self._visit(node.source)
            self._bind(node.name, node)
            self._visit(node.body)

    _together = _for

    def _choose(self, node: tree.Choose) -> None:
        self._visit(node.source, node.player, node.prompt, node.audience)
        self._bind(node.name, node)
        self._visit(node.where)

    def _during(self, node: tree.During) -> None:
        period, part = Symbol("period", node.period.text), self._part
        self._index.declare(Declaration(period, "period", node.period.span, node, part, self._file))
        self._children(node)

    def _offer(self, node: tree.Offer) -> None:
        for action in node.actions:
            if isinstance(action, tree.Name):
                self._mention(action.span, [Symbol("global", action.text)])
            else:
                self._visit(action)
        self._visit(node.player, node.finish)

    # ---- Declarations

    def _kind(self, node: tree.Kind) -> None:
        self._words("global", [node.parent])
        self._visit(node.fields)

    def _variable(self, node: tree.Variable) -> None:
        self._expect(node.type)
        self._words("period", [node.period])
        self._children(node)

    def _option(self, node: tree.Option) -> None:
        self._expect(node.type)
        self._children(node)

    def _piece(self, node: tree.Piece) -> None:
        self._words("global", [node.made.name])
        for argument in node.made.arguments:
            self._expected = set()
            if argument.name and (fields := self._field_of(node.made.name, argument.name)):
                self._expect([getattr(each.node, "type", None) for each in fields])
            self._visit(argument.value)

    def _field_of(self, kind: tree.Word, word: tree.Word) -> list[Declaration]:
        """Notes the mention of a field that the kind has or inherits, and gives its declaration."""
        owner = self._rulebook.types.get(kind.text) if self._rulebook else None
        field = owner.fields.get(word.text) if isinstance(owner, types.Kind) else None
        own = [Symbol("field", word.text, str(field.owner))] if field else []
        symbols = own or self._index.named("field", word.text)
        self._mention(word.span, symbols)
        return [each for symbol in symbols for each in self._index.declared(symbol)]

    def _rule(self, node: tree.Rule) -> None:
        self._visit(*node.parameters, node.result, node.value, node.body)

    def _procedure(self, node: tree.Procedure) -> None:
        self._visit(*node.parameters, node.result, node.body)

    def _action(self, node: tree.Action) -> None:
        self._words("global", node.companions)
        self._visit(*node.choices, node.result, node.player, node.audience, node.body)

    def _trigger(self, node: tree.Trigger | tree.Amendment) -> None:
        self._index.changes[node.target.text].append(Amending(node, self._part, self._file))
        self._words("global", [node.target])
        self._reaction(node)

    _amendment = _trigger

    def _secrecy(self, node: tree.Secrecy) -> None:
        self._words("global", [node.target])
        self._words("section", node.despite)
        for word in filter(None, [node.part, *node.excepted]):
            self._field_of(node.target, word)
        for word in filter(None, [*node.bindings, node.viewer]):
            self._bind(word, node)
        self._visit(node.when)

    def _periodtrigger(self, node: tree.PeriodTrigger) -> None:
        self._words("period", [node.target])
        self._reaction(node)

    def _changetrigger(self, node: tree.ChangeTrigger) -> None:
        if node.watched:
            self._field_of(node.target, node.watched)
        self._trigger(node)

    def _reaction(self, node: tree.Trigger | tree.Amendment) -> None:
        self._words("section", [*node.despite, *node.before, *node.after])
        for word in node.bindings:
            self._bind(word, node)
        self._children(node)

    def _table(self, node: tree.Table) -> None:
        self._visit(*node.parameters, node.result)
        routine = self._rulebook.routines.get(node.name.text) if self._rulebook else None
        if routine is None:
            return
        rows = pipe_rows(node.rows)
        for definition in routine.definitions:
            csv = definition.table.csv if definition.table else None
            if csv and node.path and definition.span == node.name.span:
                rows, self._index.table_files[node.path.span] = csv_grid(csv), csv.whole()
        result = str(types.present(routine.result or types.BROKEN))
        for word, held in words_in(routine, rows):
            slots = self._slots(node.name.text, word.code) or self._slots(result, word.code)
            if word.code in pieces_among(self._rulebook, held):
                slots = [Symbol("global", word.code)]
            self._mention(word, self._members(word.code, held) or slots)

    def _phrase(self, node: tree.Phrase) -> None:
        """So that renaming something renames it in its phrases too."""
        index, topic = self._index, node.topic if node.form != "place" else []
        self._words("section", node.cited)
        self._expected = set()
        about: list[tree.Node] = [*self._part.declarations[: node.follows][-1:]]
        if node.form == "plain" and topic[1:] and topic[0].text == "option":
            self._words("option", topic[1:])
        elif topic:
            self._name(topic[0])
        if node.topic:
            about = [each.node for each in index.declared(Symbol("global", node.topic[0].text))]
        if node.form == "cited":
            cited = {word.text for word in node.cited}
            about = [
                each.node
                for each in index.changes.get(topic[0].text, ())
                if each.part.heading and cited & {word.text for word in each.part.heading.citations}
            ]
        names = [
            each for each in tree.walk([node.text, node.otherwise]) if isinstance(each, tree.Name)
        ]
        words: list[tree.Name | tree.Word] = (
            [*topic[1:], *names] if node.form == "dotted" else [*names]
        )
        for word in words:
            self._mention(word.span, self._within(about, word.text))

    def _within(self, declarations: list[tree.Node], name: str) -> Iterator[Symbol]:
        """The locals, members and fields so called, and the kind that stands for its piece."""
        for node in declarations:
            words = [*parameters_of(node), *getattr(node, "bindings", ())]
            binders = tree.Let | tree.Roll | tree.Draw | tree.Choose
            words += [each.name for each in tree.walk(node) if isinstance(each, binders)]
            yield from (_local(word) for word in words if word.text == name)
            if isinstance(node, tree.Enum | tree.Record | tree.Kind):
                parts = self._index.named("member", name) + self._index.named("field", name)
                yield from (each for each in parts if each.owner == node.name.text)
                yield from [Symbol("global", name)] * (name == node.name.text)

    def _unreadable(self, node: tree.Unreadable) -> None:
        """With no tree to go by, a word is the nearest local so called, or else any such name."""
        tokens = unfinished.tokens_of(node.span)
        binders = {each.name.span: each.name for each in unfinished.binders(tokens)}
        for name in reversed(binders.values()):
            self._locals[name.text] = _local(tree.Word(name.span, name.text))
        keyword, own_name = unfinished.opening(node.span)
        declared = own_name.span if own_name and keyword in (*ROUTINES, *TYPES, *VALUES) else None
        for before, token in pairwise(tokens):
            word = tree.Word(token.span, token.text)
            if token.type == "CITATION":
                typed = folded_in_place(token.span.text)
                for each in re.finditer(r"[^\[\],\s](?:[^\[\],]*[^\[\],\s])?", typed):
                    section = Symbol("section", normal_citation(each[0]))
                    self._mention(token.span.part(*each.span()), [section])
            elif token.span in binders:
                self._bind(word, node)
            elif token.type == "WORD" and before.text == ".":
                self._mention(token.span, self._index.named("field", token.text))
            elif token.type == "WORD" and token.span != declared:
                self._name(word)
