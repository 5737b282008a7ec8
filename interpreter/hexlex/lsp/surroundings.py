"""What is known at the cursor, in code that need not parse: the locals, and the types of things."""

from __future__ import annotations

from contextlib import suppress

from hexlex.checker import ir, types
from hexlex.checker.expressions import Expressions
from hexlex.checker.model import Routine
from hexlex.checker.scope import Environment, Scope
from hexlex.checker.types import BROKEN, Type
from hexlex.core.diagnostics import HexlexError, Report
from hexlex.core.effort import metered
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.lsp import unfinished
from hexlex.syntax import tree
from hexlex.syntax.grammar import Token
from hexlex.syntax.layout import split_items
from hexlex.syntax.parser import parse_expression, parse_file


def _item_at(cursor: Span) -> Span:
    """The declaration that the cursor is in, or that its line would continue."""
    found = cursor
    for lines in split_items(cursor.source):
        if lines[0].span.start > cursor.start:
            break
        found = lines[0].span.to(lines[-1].span)
    is_after = found.end < cursor.start and cursor.column == 1
    return cursor if is_after else found


class Surroundings:
    def __init__(self, cursor: Span, ruleset: LoadedRuleset | None) -> None:
        self.item = _item_at(cursor)
        self.keyword, name = unfinished.opening(self.item)
        self.tokens = unfinished.tokens_of(self.item)
        self.locals: dict[str, Type] = {}
        self._ruleset = ruleset
        self._limits = ruleset.limits if ruleset else Limits()
        self.routine: Routine | None = (
            ruleset.rulebook.routines.get(name.text) if ruleset and name else None
        )
        for binder in unfinished.visible(self.tokens, cursor):
            self.locals[binder.name.text] = self._type_of_local(binder)

    def _type_of_local(self, binder: unfinished.Binder) -> Type:
        if binder.how == "position" and not self.routine:
            return self._watched(binder.position)
        if binder.how == "position":
            parameters = self.routine.parameters[binder.position :] if self.routine else []
            return parameters[0][1] if parameters else BROKEN
        if binder.how == "type":
            return self._written_type(binder.code)
        whole = self.type_of(binder.code)
        return (types.item_hint(whole) or BROKEN) if binder.how == "item" else whole

    def _watched(self, position: int) -> Type:
        """Of a name in `after Unit(u).at changes` or `after points(side) changes`."""
        _, name = unfinished.opening(self.item)
        declared = self._ruleset.rulebook.declared(name.text) if self._ruleset and name else None
        if isinstance(declared, types.Field) and declared.keys[position:]:
            return declared.keys[position][1]
        return declared if isinstance(declared, types.Kind) else BROKEN

    def _environment(self) -> Environment | None:
        ruleset = self._ruleset
        return Environment(ruleset.rulebook, ruleset.atlas, Report()) if ruleset else None

    def _written_type(self, code: list[Token]) -> Type:
        source = Source("", "var x: " + " ".join(token.text for token in code))
        declared = parse_file(source, self._limits, Report()).preamble.declarations[0]
        environment = self._environment()
        if environment and isinstance(declared, tree.Variable):
            return environment.resolve_type(declared.type)
        return BROKEN

    def type_of(self, code: list[Token]) -> Type:
        """As the checker finds it, or BROKEN."""
        environment = self._environment()
        if not (code and environment):
            return BROKEN
        if code[0].text == "do" and len(code) > 1:
            routine = environment.rulebook.routines.get(code[1].text)
            return (routine and routine.result) or BROKEN
        scope = Scope(environment)
        scope.adopt(ir.Local(name, type_) for name, type_ in self.locals.items())
        if self.routine and self.routine.result:
            scope.it = ir.Local("it", self.routine.result)
        with suppress(HexlexError), metered(self._limits, "this expression"):
            written = parse_expression(code[0].span.to(code[-1].span), self._limits)
            return Expressions(environment, scope).check(written).type
        return BROKEN

    def narrowings(self, name: str) -> list[types.Kind]:
        """The kinds that the declaration tests a local for: `u in Tank`."""
        declared = self._ruleset.rulebook.types if self._ruleset else {}
        texts = [token.text for token in self.tokens if token.text != "not"]
        tested = (
            declared.get(kind)
            for left, link, kind in zip(texts, texts[1:], texts[2:], strict=False)
            if (left, link) == (name, "in")
        )
        return [each for each in tested if isinstance(each, types.Kind)]
