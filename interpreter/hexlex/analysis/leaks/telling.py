"""What everyone sees, though a secret goes into it."""

from __future__ import annotations

from collections.abc import Iterator

from hexlex.analysis.leaks.wording import leak, secret_text
from hexlex.checker import ir, types
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Definition, Trigger
from hexlex.checker.secrecy.flow import Sources, is_private
from hexlex.checker.secrecy.secrets import Secrets
from hexlex.checker.types import Field, Kind
from hexlex.core.diagnostics import Diagnostic
from hexlex.core.source import Span

_SEEN = frozenset([ir.Note, ir.Roll, ir.Draw, ir.Choose, ir.Offer])
_NARROW = "add `seen by PLAYER`"


def open_tellings(rules: ActiveRules, secrets: Secrets) -> Iterator[Diagnostic]:
    finder = _Finder(rules, secrets)
    for _, passage in secrets.flow.bodies:
        if isinstance(passage, Definition) and not passage.audience:
            for parameter, choices in zip(passage.parameters, passage.choices, strict=False):
                yield from finder.answer(choices.span, parameter, choices)
        yield from finder.block(passage.body)
        yield from finder.removals(passage)


class _Finder:
    def __init__(self, rules: ActiveRules, secrets: Secrets) -> None:
        self._rules, self._secrets, self._flow = rules, secrets, secrets.flow

    def _text(self, sources: Sources) -> str:
        return secret_text(self._secrets, sources)

    def block(self, body: list[ir.Statement]) -> Iterator[Diagnostic]:
        """Of all that happens on a secret condition, only the first is reported."""
        is_reported = False
        for node in ir.walk(body):
            if isinstance(node, ir.Statement):
                yield from self._statement(node)
                control = self._flow.control.get(node, frozenset())
                if not is_reported and (found := self._conditional(node, control)):
                    is_reported = True
                    yield found

    def _statement(self, node: ir.Statement) -> Iterator[Diagnostic]:
        match node:
            case ir.Note(audience=None) if sources := self._flow.of(node.text):
                message = f"everyone reads this note, and it may carry {self._text(sources)}"
                yield leak(message, node.span, _NARROW)
            case ir.During() if sources := self._flow.of(node.label):
                message = f"everyone reads this label, and it may carry {self._text(sources)}"
                yield leak(message, node.span, "leave that out of it")
            case ir.Draw(audience=None) | ir.Choose(audience=None):
                yield from self.answer(node.span, node.into, node.source)
            case ir.Roll(audience=None) if sources := self._flow.of(node.count):
                message = f"everyone sees these dice, whose number goes by {self._text(sources)}"
                yield leak(message, node.span, _NARROW)
            case ir.For() | ir.Together() if (
                order := self._flow.order_of(node.loop)
            ) and self._is_seen(node.body):
                message = (
                    "this loop takes pieces in the position's order, and everyone sees its turns"
                    f" go by, which may tell {self._text(order)}"
                )
                yield leak(message, node.span, "loop over their places, or let their player choose")

    def answer(self, span: Span, into: ir.Local, options: ir.Expression) -> Iterator[Diagnostic]:
        """Its options must be made of the secret, and not only be sifted by it."""
        item = types.innermost(into.type)
        carried = frozenset(it for it in self._flow.of(options) if _may_hold(it, item))
        if carried:
            message = f"everyone sees this `{into.name}`, which comes from {self._text(carried)}"
            yield leak(message, span, _NARROW)

    def _conditional(self, node: ir.Statement, control: Sources) -> Diagnostic | None:
        control = frozenset(each for each in control if not isinstance(each, Kind))
        is_leaf = isinstance(node, ir.Note | ir.Pause | ir.During)
        if not (control and is_leaf and self._is_seen(node)):
            return None
        message = f"everyone sees whether this happens, which depends on {self._text(control)}"
        return leak(message, node.span, "do it in either case")

    def _is_seen(self, code: object) -> bool:
        """A request is seen to be made, even if its answer is not."""
        for node in self._rules.dependencies.nodes_behind(code):
            if isinstance(node, ir.Note):
                if not node.audience:
                    return True
            elif type(node) in _SEEN or isinstance(node, ir.During):
                return True
        return False

    def removals(self, passage: Definition | Trigger) -> Iterator[Diagnostic]:
        """A card that is drawn in secret is missed from a pile that everyone can read."""
        nodes = list(ir.walk(passage.body))
        drawn = [
            types.innermost(each.into.type)
            for each in nodes
            if isinstance(each, ir.Draw | ir.Choose) and each.audience and is_private(each.audience)
        ]
        for node in (each for each in nodes if isinstance(each, ir.Change)):
            field, value = node.target.field, node.value
            takes_out = isinstance(value, ir.Builtin) and value.name in ("remove", "deck_remove")
            is_of_them = types.innermost(field.type) in drawn and field not in self._secrets.fields
            if is_of_them and takes_out and self._flow.of(value):
                message = f"everyone can read `{field.name}`, and so see what was taken in secret"
                yield leak(message, node.span, f"write `hide {field.name}`")


def _may_hold(source: object, item: types.Type) -> bool:
    if isinstance(source, ir.Pause):
        held = source.into.type
    elif isinstance(source, Field):
        held = source.type
    else:
        return False
    return types.join(types.innermost(held), item) is not None
