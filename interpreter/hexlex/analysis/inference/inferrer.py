"""What the worked examples say of a table's cells, were the table lost."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import prod

from hexlex.analysis.examples.reading import Example, is_unconfirmed, read_example
from hexlex.analysis.inference.fillings import ExampleGroup, Filling, FillingSearch, OpenCell
from hexlex.checker import types
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.literals import read_literal
from hexlex.checker.model import Routine, Section, UncertainValue
from hexlex.checker.tables import Entry
from hexlex.core.diagnostics import Report, error
from hexlex.core.folding import folded
from hexlex.core.progress import Progress, unwatched
from hexlex.core.source import Source
from hexlex.core.values import PieceName, PlaceName, Record, Value
from hexlex.core.wording import suggest
from hexlex.files.yaml_nodes import Scalar
from hexlex.loading.ruleset import LoadedRuleset

_MOST_VALUES_OF_A_TYPE = 100


@dataclass
class InferredCell:
    """`values` are those that it has in some solution. `examples` suffice to hold it to them."""

    entry: Entry
    open: OpenCell
    status: str = "impossible"  # or forced, narrowed or free
    values: list[Value] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    # The guesses that those examples need in order to do so.
    assumptions: list[Section | UncertainValue] = field(default_factory=list)

    @property
    def written(self) -> Value:
        """What the table now says; an `UncertainValue` if that is assumed or unknown."""
        return self.open.written

    @property
    def disagrees(self) -> bool:
        """Whether the examples rule out what the table says."""
        value = self.written.value if isinstance(self.written, UncertainValue) else self.written
        return bool(self.examples) and not self.open.was_unknown and value not in self.values


@dataclass
class InferredTable:
    """The fillings of a table that fit the examples."""

    table: Routine
    title: str
    candidates: tuple[Value, ...]
    cells: list[InferredCell]
    examples: list[str]  # Those that read the table.
    ignored: list[str]  # They fail whatever it holds, before it makes any difference.
    solutions: int = 0
    # For cells that cannot each take their values regardless of the others, the ways that they can.
    linked: list[list[Filling]] = field(default_factory=list)
    clash: list[str] = field(default_factory=list)
    assumptions: list[Section | UncertainValue] = field(default_factory=list)


def infer_table(
    ruleset: LoadedRuleset,
    table: str,
    values: str | None = None,
    *,
    from_source: bool = False,
    examples: Sequence[str] = (),
    keep_known: bool = False,
    progress: Progress = unwatched,
) -> InferredTable:
    """Works on a copy of the rules. The arguments are the flags of `hexlex infer`."""
    inferrer = Inferrer(ruleset.afresh(), table, values, keep_known)
    names = _chosen(ruleset, examples, from_source)
    with progress("Runs", None) as advance:
        return inferrer.infer(names, advance)


def _chosen(ruleset: LoadedRuleset, named: Sequence[str], from_source: bool) -> list[str]:
    """The source's own come first, so that they get the credit for what they force."""
    files = ruleset.files.examples
    for name in named:
        if name not in files:
            raise error("no-example", f"no example is called `{name}`", None, suggest(name, files))
    documents = {name: ruleset.document(files[name], "example") for name in named or files}
    names = [name for name, each in documents.items() if not is_unconfirmed(each)]
    printed = [name for name in names if "source" in documents[name]]
    if from_source and not printed:
        suggestion = "mark each printed example with `source: KEY`"
        raise error("no-example", "no example comes from a source", None, suggestion)
    return printed if from_source else printed + [each for each in names if each not in printed]


class Inferrer:
    """It changes the table, so the ruleset must not have run anything, and is of no use after."""

    def __init__(
        self, ruleset: LoadedRuleset, written: str, values: str | None, keep_known: bool
    ) -> None:
        ruleset.expect_changes()
        self._ruleset = ruleset
        self._calls = Dependencies(ruleset.rulebook)
        self._title = written
        self._table, cell_type, column = _find_table(ruleset, written)
        self._candidates = _candidates(values, cell_type)
        self._cells = list(self._open_cells(column, keep_known))
        if not self._cells:
            message = f"every cell of `{written}` is stated"
            raise error("no-cells", message, None, "leave `--keep-known` out")

    def _open_cells(self, column: int | None, keep_known: bool) -> Iterator[InferredCell]:
        definition = self._ruleset.program(self._ruleset.options).active_rules.definition(
            self._table
        )
        if not (definition and definition.table):
            message = f"`{self._table}` is not a table with these options"
            raise error("not-in-force", message, None, "turn its option on")
        for entry in definition.table.entries:
            if column is not None and not isinstance(entry.value, Record):
                message = "this record is not given field by field"
                raise error("bad-table", message, entry.span, "infer the whole cell")
            written = entry.value if column is None else entry.value[column]
            if keep_known and not isinstance(written, UncertainValue):
                continue
            cell = OpenCell(entry.position, entry.span, written)
            if column is None:
                entry.value = cell.doubt
            else:
                fields = list(entry.value)
                fields[column] = cell.doubt
                entry.value = type(entry.value)(fields)
            yield InferredCell(entry, cell)

    def infer(
        self, names: Sequence[str], advance: Callable[[], None] = lambda: None
    ) -> InferredTable:
        cells, candidates = [each.open for each in self._cells], self._candidates
        examples = self._read(names)
        search = FillingSearch(examples, cells, candidates, self._ruleset.limits, advance)
        found = self._solved(search)
        # An example that never came to the table may have been kept from it by a guess.
        bearing = [name for name in names if self._may_read(examples[name])]
        found.assumptions = _assumptions(bearing, examples, search)
        for cell in found.cells:
            cell.assumptions = _assumptions(cell.examples, examples, search)
        return found

    def _may_read(self, example: Example) -> bool:
        code: list[object] = []
        for step in example.steps:
            later = [each for sighting in step.sightings for each in sighting.expectations]
            code += [step.question, *(each.expression for each in step.expectations + later)]
        return self._table in self._calls.reached(code)

    def _solved(self, search: FillingSearch) -> InferredTable:
        cells, candidates = self._cells, self._candidates
        found = InferredTable(
            self._table, self._title, candidates, self._cells, search.reading, search.failing
        )
        groups = search.groups()
        if groups and not groups[-1].fillings:
            found.clash = search.fewest(groups[-1].examples, [{}])
            return found
        for cell in self._cells:
            cell.status, cell.values = "free", list(candidates)
        unread = len(cells) - sum(len(each.cells) for each in groups)
        found.solutions = len(candidates) ** unread
        for group in groups:
            ways = sum(len(candidates) ** (len(group.cells) - len(each)) for each in group.fillings)
            found.solutions *= ways
            members = [each for each in self._cells if each.open in group.cells]
            for cell in members:
                self._narrow(cell, group, search)
            if ways < prod(len(each.values) for each in members):
                found.linked.append(group.fillings)
        return found

    def _read(self, names: Sequence[str]) -> dict[str, Example]:
        ruleset, report, examples = self._ruleset, Report(), {}
        for name in names:
            with report.collecting():
                document = ruleset.document(ruleset.files.examples[name], "example")
                examples[name] = read_example(ruleset, document)
        report.raise_errors()
        return examples

    def _narrow(self, cell: InferredCell, group: ExampleGroup, search: FillingSearch) -> None:
        if not all(cell.open in each for each in group.fillings):
            return
        taken = {each[cell.open] for each in group.fillings}
        if excluded := [{cell.open: each} for each in self._candidates if each not in taken]:
            cell.values = [each for each in self._candidates if each in taken]
            cell.status = "narrowed" if len(taken) > 1 else "forced"
            cell.examples = search.fewest(group.examples, excluded)


def _assumptions(
    names: list[str], examples: dict[str, Example], search: FillingSearch
) -> list[Section | UncertainValue]:
    """Each example has a world of its own, so the same datum is known by where it is written."""
    found = {
        each if isinstance(each, Section) else (each.what, each.span): each
        for name in names
        for each in examples[name].position.assumptions(search.cited[name])
    }
    return list(found.values())


def _find_table(ruleset: LoadedRuleset, written: str) -> tuple[Routine, types.Type, int | None]:
    """`footing.maximum` is one column of a table of records."""
    name, _, column = folded(written).partition(".")
    routines = ruleset.rulebook.routines.values()
    tables = {each.name: each for each in routines if any(d.table for d in each.definitions)}
    if name not in tables:
        raise error("unknown-name", f"no table is called `{name}`", None, suggest(name, tables))
    table = tables[name]
    assert table.result
    if not column:
        return table, table.result, None
    record = types.present(table.result)
    fields = record.fields if isinstance(record, types.RecordType) else {}
    if not isinstance(record, types.RecordType) or column not in fields:
        message = f"`{name}` has no column `{column}`"
        raise error("unknown-field", message, None, suggest(column, fields))
    record.doubtful = True
    return table, fields[column].type, list(fields).index(column)


class _Names:
    def find(self, name: Scalar, kind: types.Kind) -> Value:
        return PieceName(name.text) if kind.is_piece else PlaceName(name.text.removeprefix("@"))


def _candidates(written: str | None, type_: types.Type) -> tuple[Value, ...]:
    if written is not None:
        scalar = Scalar(written, Source("<values>", written).whole())
        if given := read_literal(scalar, types.List(type_), _Names()):
            return tuple(dict.fromkeys(given))
        suggestion = "write `0..4` or `a, b`"
        raise error("no-values", "there are no values to try", scalar.span, suggestion)
    if (values := types.finite_values(type_, _MOST_VALUES_OF_A_TYPE)) is not None:
        return tuple(values)
    suggestion = "give some, as in `--values 0..4`"
    if isinstance(record := types.present(type_), types.RecordType):
        suggestion = f"name a column, as in `TABLE.{next(iter(record.fields))}`"
    raise error("no-values", f"a cell may be any `{type_}`", None, suggestion)
