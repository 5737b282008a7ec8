"""Declaring types and state. They exist under every choice of options."""

from __future__ import annotations

from hexlex.checker import types
from hexlex.checker.constants import NOT_CONSTANT, constant_value
from hexlex.checker.expressions import Expressions
from hexlex.checker.scope import Environment, Scope
from hexlex.checker.types import Field, Kind, RecordType, Structure
from hexlex.core.diagnostics import StoppedError
from hexlex.core.effort import spend, spend_on_value
from hexlex.core.graphs import reachable
from hexlex.core.source import Span
from hexlex.core.values import Member, record_class
from hexlex.core.wording import suggest
from hexlex.syntax import tree

# In a YAML file these keys stand beside the fields.
_PIECE_KEYS = ("kind", "counter", "count", "assumed")
_RESERVED_FIELDS = {"Place": ("at", "assumed"), "Edge": ("between", "along", "assumed")}


def report_duplicate(environment: Environment, name: tree.Word, first: Span | None) -> None:
    related = [(first, "it is first declared here")] if first else []
    message = f"`{name.text}` is declared twice"
    environment.report.error("duplicate-name", message, name.span, "rename one of them", related)


class TypeDeclarer:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._rulebook = environment.rulebook
        self._report = environment.report
        self._structures: dict[Structure, tree.Record | tree.Kind] = {}
        self._additions: dict[Structure, list[tree.Variable]] = {}
        self._defaults: dict[Field, tree.Variable] = {}

    def declare(self, declarations: list[tree.Declaration]) -> None:
        first: dict[str, tree.Kind] = {}
        kinds = [each for each in declarations if isinstance(each, tree.Kind)]
        for kind in sorted(kinds, key=_could_only_add):
            first.setdefault(kind.name.text, kind)
        additions = {each: None for each in kinds if first[each.name.text] is not each}
        for declaration in declarations:
            if declaration in additions:
                continue
            if isinstance(declaration, tree.Enum | tree.Record | tree.Kind):
                self._declare_name(declaration)
        for addition in additions:
            self._add_to_kind(addition)
        for structure, written in self._structures.items():
            if isinstance(structure, Kind) and isinstance(written, tree.Kind) and written.parent:
                self._link_parent(structure, written.parent)
        for structure in sorted(self._structures, key=_generation):
            self._limit_depth(structure, _generation(structure))
            self._declare_fields(structure)
        for declaration in declarations:
            if isinstance(declaration, tree.Variable):
                self._declare_variable(declaration)
        self._refuse_recursive_records()
        self._measure_records()

    def check_defaults(self) -> None:
        """Runs once every name is declared, so that a rule called here is not unknown."""
        for field in sorted(self._defaults, key=_default_order):
            written = self._defaults[field].default
            if written and types.innermost(field.type) is not types.BROKEN:
                checker = Expressions(self._environment, Scope(self._environment))
                checked = checker.require(written, field.type)
                field.default = constant_value(checked)
                if field.default is NOT_CONSTANT:
                    field.default = None
                    suggestion = "write the value itself; for one that is worked out, use a rule"
                    checker.fail(
                        "not-constant", "a default must be a literal", written.span, suggestion
                    )
                spend_on_value(field.default)

    def check_periods(self) -> None:
        periods = sorted(self._environment.periods)
        for written in self._defaults.values():
            if (
                written.period
                and written.period.text not in self._environment.periods
                and not self._environment.unreadable
            ):
                name = written.period.text
                message = (
                    f"there is no `during {name}` block, so `{written.name.text}` is never reset"
                )
                suggestion = suggest(name, periods, f"put `during {name}:` round that part of play")
                self._report.warning("unknown-period", message, written.period.span, suggestion)

    def _declare_name(self, written: tree.Enum | tree.Record | tree.Kind) -> None:
        name, earlier = written.name, self._rulebook.types.get(written.name.text)
        declared: types.Declared
        if earlier and (earlier.span or not isinstance(written, tree.Kind)):
            report_duplicate(self._environment, name, earlier.span)
            return
        if isinstance(written, tree.Enum):
            declared = self._enum(written)
        else:
            declared = earlier or (Kind if isinstance(written, tree.Kind) else RecordType)(
                name.text
            )
            assert isinstance(declared, Structure)
            self._structures[declared] = written
        declared.span = name.span
        self._rulebook.types[name.text] = declared

    def _add_to_kind(self, written: tree.Kind) -> None:
        kind = self._rulebook.types[written.name.text]
        if not isinstance(kind, Kind) or not written.fields:
            report_duplicate(self._environment, written.name, kind.span)
            return
        related = [(kind.span, "it is first declared here")] if kind.span else []
        if written.parent:
            message = f"this only adds fields to `{kind}`, so it cannot say what that is a kind of"
            advice = "remove the `is`, or give this kind a name of its own"
            self._report.error("duplicate-name", message, written.parent.span, advice, related)
        for each in filter(_must_be_given, written.fields):
            message = f"`{each.name.text}` is added to `{kind}`, and no position need give it"
            advice = "add `= VALUE`, or let it be `none` with a `?` after its type"
            self._report.error("missing-default", message, each.name.span, advice, related)
        self._additions.setdefault(kind, []).extend(written.fields)

    def _enum(self, written: tree.Enum) -> types.Enum:
        enum = types.Enum(written.name.text)
        for word in written.members:
            if word.text in enum.members:
                report_duplicate(self._environment, word, None)
            else:
                enum.members[word.text] = Member(word.text, len(enum.members))
                self._rulebook.enums_with.setdefault(word.text, []).append(enum)
        return enum

    def _link_parent(self, kind: Kind, name: tree.Word) -> None:
        spend(1, name.span)
        parent = self._environment.resolve_type(tree.NamedType(name.span, name.text))
        if parent is types.BROKEN:
            return
        if not (isinstance(parent, Kind) and parent.is_piece and kind.is_piece):
            message = f"`{kind}` cannot be a kind of `{parent}`"
            self._report.error("bad-type", message, name.span, "`is` joins two kinds of piece")
        elif kind in parent.lineage():
            message = f"`{kind}` would be a kind of itself"
            self._report.error("kind-cycle", message, name.span, "remove one `is`")
        else:
            kind.parent = parent

    def _declare_fields(self, structure: Structure) -> None:
        if isinstance(structure, Kind) and structure.parent:
            spend(len(structure.parent.fields), structure.span)
            structure.fields.update(structure.parent.fields)
        for written in (*self._structures[structure].fields, *self._additions.get(structure, ())):
            name = written.name
            if name.text in structure.fields:
                report_duplicate(self._environment, name, structure.fields[name.text].span)
                continue
            field = structure.fields[name.text] = self._field(written)
            field.owner = structure
            if isinstance(structure, Kind):
                self._check_kind_field(structure, field, written)
            elif written.changing:
                message = "a record is immutable, so its fields cannot be `var`"
                self._report.error("bad-field", message, name.span, "remove `var`, or use a `kind`")
        if isinstance(structure, RecordType):
            structure.make = record_class(structure.name, tuple(structure.fields))

    def _check_kind_field(self, kind: Kind, field: Field, written: tree.Variable) -> None:
        if field.name in _RESERVED_FIELDS.get(kind.name, _PIECE_KEYS):
            message = f"`{field.name}` has a meaning of its own in the files that list a `{kind}`"
            self._report.error(
                "bad-field", message, written.name.span, "give the field another name"
            )
        elif field.locates and types.present(field.type) not in (
            self._rulebook.place,
            types.BROKEN,
        ):
            message = "a field named `at` puts the piece on the map, so it must be a place"
            self._report.error("bad-field", message, written.type.span, "write `Place?`")

    def _declare_variable(self, written: tree.Variable) -> None:
        name, rulebook = written.name, self._rulebook
        if earlier := rulebook.variables.get(name.text) or rulebook.types.get(name.text):
            report_duplicate(self._environment, name, earlier.span)
        else:
            rulebook.variables[name.text] = self._field(written)

    def _field(self, written: tree.Variable) -> Field:
        resolve, fields = self._environment.resolve_type, self._rulebook.fields
        field = Field(written.name.text, resolve(written.type), len(fields), written.name.span)
        field.changing = written.changing
        field.period = written.period.text if written.period else None
        field.keys = [(key.name.text, resolve(key.type)) for key in written.keys]
        if written.default or isinstance(field.type, types.Optional):
            field.default = None
        elif field.period or field.keys:
            message = (
                f"`{field.name}` needs a default to {'return to' if field.period else 'start from'}"
            )
            self._report.error("missing-default", message, written.name.span, "add `= VALUE`")
        if written.period and not written.changing:
            message = "only a field that changes can be reset"
            self._report.error("bad-field", message, written.period.span, "declare it with `var`")
        fields.append(field)
        self._defaults[field] = written
        return field

    def _refuse_recursive_records(self) -> None:
        for record in self._structures:
            spend(1, record.span)
            if isinstance(record, RecordType) and record in reachable(record, types.records_within):
                message = f"the record `{record}` would hold itself"
                self._report.error("bad-type", message, record.span, "use a list, or a `kind`")
                for field in record.fields.values():
                    field.type = types.BROKEN

    def _measure_records(self) -> None:
        """A record of two of the last, and so on, doubles in size with each line."""
        records = [each for each in self._structures if isinstance(each, RecordType)]
        depths: dict[RecordType, int] = {}
        sizes: dict[RecordType, int] = {}
        for record in sorted(records, key=lambda each: len(reachable(each, types.records_within))):
            parts = types.records_within(record)
            lists = max(types.list_depth(each.type) for each in record.fields.values())
            depths[record] = 1 + lists + max((depths.get(each, 1) for each in parts), default=0)
            sizes[record] = len(record.fields) + sum(sizes.get(each, 1) for each in parts)
            self._limit_depth(record, depths[record])
            spend(sizes[record], record.span)

    def _limit_depth(self, structure: Structure, depth: int) -> None:
        limits = self._rulebook.limits
        if depth > limits.nesting:
            what = f"`{structure}` is built on too long a chain of other types"
            raise StoppedError(limits.diagnostic("nesting", what, structure.span))


def _must_be_given(field: tree.Variable) -> bool:
    """One with a period and no default has an error of its own."""
    return not (field.default or field.period or isinstance(field.type, tree.OptionalType))


def _could_only_add(kind: tree.Kind) -> bool:
    """Of several declarations of a kind, one that could not is the first, wherever it stands."""
    return bool(kind.fields) and not (kind.parent or any(map(_must_be_given, kind.fields)))


def _generation(structure: Structure) -> int:
    return len(structure.lineage()) if isinstance(structure, Kind) else 0


def _default_order(field: Field) -> int:
    """A default that makes a record needs that record's own defaults first."""
    record = types.innermost(field.type)
    return 1 + len(reachable(record, types.records_within)) if isinstance(record, RecordType) else 0
