"""Declaring valued options and pieces. Like types and state, they exist whatever is in force."""

from __future__ import annotations

from hexlex.checker import ir, types
from hexlex.checker.calls import typed_arguments
from hexlex.checker.constants import NOT_CONSTANT, constant_value, fraction
from hexlex.checker.declarations import report_duplicate
from hexlex.checker.expressions import Expressions
from hexlex.checker.model import DeclaredPiece, Section
from hexlex.checker.option_values import ValuedOption
from hexlex.checker.scope import Environment, Scope
from hexlex.checker.sections import Marked, Placed
from hexlex.checker.types import BOOL, BROKEN, Type
from hexlex.core.effort import spend, spend_on_value
from hexlex.core.values import Value
from hexlex.core.wording import suggest
from hexlex.syntax import tree


class ComponentDeclarer:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._rulebook = environment.rulebook
        self._report = environment.report
        self._checker = Expressions(environment, Scope(environment))
        self._pieces: dict[DeclaredPiece, tree.Call] = {}

    def declare(self, placed: list[Placed]) -> None:
        for each in placed:
            written = each.declaration
            if not isinstance(written, tree.Option | tree.Piece):
                continue
            if earlier := self._rulebook.declared(written.name.text):
                report_duplicate(self._environment, written.name, earlier.span)
            elif isinstance(written, tree.Option):
                self._declare_option(written, each.section)
            else:
                self._declare_piece(written, each.section)

    # ---- Options

    def _declare_option(self, written: tree.Option, section: Section | None) -> None:
        name, type_ = written.name.text, self._environment.resolve_type(written.type)
        if not (types.is_numeric(type_) or type_ is BOOL or isinstance(type_, types.Enum)):
            message = f"an option cannot be {types.described(type_)}"
            advice = "use a range, `int`, `number`, `bool` or an enum"
            self._report.error("bad-type", message, written.type.span, advice)
            type_ = BROKEN
        about = self._rulebook.options.get(name) or (section.title if section else "")
        option = ValuedOption(name, type_, written.name.span, about)
        option.default = self._literal(written.default, type_, "a default")
        if option.default is None:
            option.type = BROKEN
        self._rulebook.valued_options[name] = option

    def _literal(self, written: tree.Expression, wanted: Type, what: str) -> Value:
        """None if it has been reported."""
        if wanted is BROKEN:
            return None
        return self._value_of(self._checker.require(written, wanted), what)

    def _value_of(self, checked: ir.Expression, what: str) -> Value:
        value = constant_value(checked)
        if isinstance(checked, ir.Arithmetic) and checked.operator == "/":
            value = fraction(checked.left, checked.right)
        if value is NOT_CONSTANT:
            advice = "write the value itself"
            self._report.error("not-constant", f"{what} must be a literal", checked.span, advice)
            return None
        spend_on_value(value)
        return value

    def condition_sections(self, marked: Marked) -> None:
        """Reads the `option:` lines."""
        for section, marks in marked:
            for mark in (each for each in marks if each.key == "option"):
                spend(len(section.options) // 4, mark.span)
                if setting := self._setting(mark):
                    self._require(section, setting, mark)

    def _setting(self, mark: tree.Mark) -> str | None:
        word, plain = mark.values[0], self._rulebook.options
        option = self._rulebook.valued_options.get(word.text)
        if option is None and word.text not in plain:
            declare = "list it under `options` in ruleset.yaml"
            if mark.setting:
                declare = f"declare it, as `option {word.text}: TYPE = DEFAULT`"
            advice = suggest(word.text, [*plain, *self._rulebook.valued_options], declare)
            self._environment.unknown("unknown-option", word, f"no option is `{word.text}`", advice)
        elif option is None and mark.setting:
            message = f"the option `{word.text}` is only on or off"
            advice = f"write `option: {word.text}` or `option: not {word.text}`"
            self._report.error("bad-option", message, mark.setting.span, advice)
        elif option and mark.setting:
            value = self._literal(mark.setting, option.type, "an option's value")
            return word.text if value is None else option.setting(value)
        elif option and option.type is BOOL:
            return option.setting(True)
        elif option and option.type is not BROKEN:
            message = f"the option `{word.text}` has a value"
            advice = f"write `option: {word.text} = VALUE`; for a test of it, use `when:`"
            self._report.error("bad-option", message, word.span, advice)
        return word.text

    def _require(self, section: Section, setting: str, mark: tree.Mark) -> None:
        name = mark.values[0].text
        problem = f"`{setting}` both on and off"
        is_impossible = section.options.setdefault(setting, not mark.negated) == mark.negated
        if setting != name:
            option = section.valued[setting] = self._rulebook.valued_options[name]
            wanted = [each for each, of in section.valued.items() if of is option]
            if len([each for each in wanted if section.options[each]]) > 1:
                problem, is_impossible = f"two values of `{name}` at once", True
        if is_impossible:
            message = f"this section needs {problem}"
            self._report.error("never-in-force", message, mark.span, "remove one `option:` line")

    # ---- Pieces

    def _declare_piece(self, written: tree.Piece, section: Section | None) -> None:
        named, pieces = written.made.name, self._rulebook.pieces
        kind = self._environment.resolve_type(tree.NamedType(named.span, named.text))
        if isinstance(kind, types.Kind) and kind.is_piece:
            piece = DeclaredPiece(written.name.text, kind, written.name.span, section)
            pieces[piece.name], self._pieces[piece] = piece, written.made
        else:
            self._environment.unreadable.add(written.name.text)
            if kind is not BROKEN:
                message = f"`{named.text}` is no kind of piece"
                self._report.error("bad-type", message, named.span, "declare one with `kind`")
        if len(pieces) == self._rulebook.limits.pieces + 1:
            limits = self._rulebook.limits
            self._report.add(limits.diagnostic("pieces", "there are too many pieces", named.span))

    def check_pieces(self) -> None:
        """Runs once every name is declared, since a field may name another piece."""
        for piece, made in self._pieces.items():
            fields = piece.kind.fields
            if bare := next((each for each in made.arguments if not each.name), None):
                message, advice = "a piece's fields are given by name", "write `FIELD=VALUE`"
                self._report.error("wrong-arguments", message, bare.span, advice)
                continue
            optional = [name for name in fields if fields[name].default is not types.NO_DEFAULT]
            wanted = [(name, each.type) for name, each in fields.items()]
            given = typed_arguments(self._checker, made, wanted, optional)
            for field, value in zip(fields.values(), given, strict=True):
                if value.type is not BROKEN:
                    piece.values[field] = self._value_of(value, "a piece's field")
