"""What a bare name means: a local, an expected member, a piece, an option, state, a type."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.checker.types import Type
from hexlex.core.effort import spend
from hexlex.core.values import Piece, PieceName
from hexlex.core.wording import quoted, suggest
from hexlex.syntax import tree

if TYPE_CHECKING:
    from hexlex.checker.expressions import Expressions

_FOREIGN_WORDS = {"True": "true", "False": "false", "None": "none", "null": "none"}


def resolve_name(checker: Expressions, node: tree.Name, hint: Type | None) -> ir.Expression:
    rulebook, name, span = checker.rulebook, node.text, node.span
    expected = hint and types.present(hint)
    if local := checker.scope.find(name):
        return ir.Read(span, checker.scope.type_of(local), local)
    if isinstance(expected, types.Enum) and name in expected.members:
        return ir.Constant(span, expected, expected.members[name])
    if name in checker.environment.pieces:
        value, kind = checker.environment.pieces[name]
        if isinstance(value, Piece):
            return ir.Constant(span, kind, value)
        spend(len(value))
        return ir.Make(span, types.List(kind), [ir.Constant(span, kind, each) for each in value])
    if name in checker.environment.unseen:
        message = f"this needs a secret: which piece is `{name}` is hidden"
        return checker.fail("secret", message, span, "name a piece by the label that it goes under")
    if piece := rulebook.pieces.get(name):
        return ir.Constant(span, piece.kind, PieceName(name))
    if option := rulebook.valued_options.get(name):
        return ir.OptionValue(span, option.type, option)
    if variable := rulebook.variables.get(name):
        if not variable.keys:
            return ir.Variable(span, variable.type, variable, [])
        keys = ", ".join(key for key, _ in variable.keys)
        return checker.fail(
            "wrong-arguments", f"`{name}` has keys", span, f"write `{name}({keys})`"
        )
    declared = rulebook.types.get(name)
    if isinstance(declared, types.Enum):
        spend(len(declared.members))
        return ir.Constant(span, types.List(declared), tuple(declared.members.values()))
    if isinstance(declared, types.Kind):
        return ir.Members(span, types.List(declared), declared)
    enums = rulebook.enums_with.get(name, [])
    if len(enums) == 1:
        return ir.Constant(span, enums[0], enums[0].members[name])
    if enums and expected is not types.BROKEN:
        message = f"`{name}` is a member of {quoted(each.name for each in enums)}"
        suggestion = f"write {quoted((f'{each}.{name}' for each in enums), 'or')}"
        return checker.fail("ambiguous-name", message, span, suggestion)
    if not enums:
        _report_unknown(checker, node, expected)
    return ir.broken(span)


def _report_unknown(checker: Expressions, node: tree.Name, expected: Type | None) -> None:
    rulebook, environment, name = checker.rulebook, checker.environment, node.text
    known = [*checker.scope.names(), *environment.pieces, *rulebook.variables, *rulebook.types]
    known += [*rulebook.pieces, *rulebook.valued_options]
    message = f"nothing here is called `{name}`"
    if routine := rulebook.routines.get(name):
        message = f"the {routine.category} `{name}` must be called"
        suggestion = f"write `{name}({', '.join(each for each, _ in routine.parameters)})`"
    elif re.fullmatch("d[0-9]+", name):
        suggestion = f"dice are rolled in a procedure: `roll die = {name}`"
    elif name in rulebook.options:
        message = f"the option `{name}` has no value to read"
        suggestion = f"put this in a section with `option: {name}`"
    elif name in _FOREIGN_WORDS:
        suggestion = f"did you mean `{_FOREIGN_WORDS[name]}`?"
    elif not environment.atlas.lacks_place(name):
        suggestion = f"a place is written `@{name}`"
    elif isinstance(expected, types.Enum):
        members = f"the members of `{expected}` are {quoted(expected.members)}"
        suggestion = suggest(name, [*known, *expected.members], members)
    elif checker.scope.sections:
        otherwise = "declare it as a parameter, with `let`, or with `var`"
        suggestion = suggest(name, [*known, *rulebook.enums_with], otherwise)
    else:
        pieces = f"the pieces are {quoted(environment.pieces)}"
        otherwise = (
            pieces
            if environment.pieces
            else "pieces come from a position: name a scenario or an example with `--position`"
        )
        suggestion = suggest(name, [*known, *rulebook.enums_with], otherwise)
    environment.unknown("unknown-name", tree.Word(node.span, name), message, suggestion)
