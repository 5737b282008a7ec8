"""Finding every filling of a table that satisfies the worked examples.

Each cell is made unknown. An example runs until it reads one, and is then run again for each value
that the cell might have. So a solution fixes only the cells that were read, and stands for all the
fillings that agree with it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from hexlex.analysis.example_file import Example, read_example
from hexlex.analysis.examples import run_again
from hexlex.checker import types
from hexlex.checker.literals import read_literal
from hexlex.checker.model import Doubt, Routine
from hexlex.checker.tables import Entry
from hexlex.core.diagnostics import Report, error
from hexlex.core.source import Source
from hexlex.core.values import PlaceName, Record, Value
from hexlex.core.wording import suggest
from hexlex.files.yaml_nodes import Scalar
from hexlex.runtime.context import UnknownValueError
from hexlex.runtime.ruleset import LoadedRuleset

Filling = dict[Doubt, Value]


@dataclass
class Cell:
    """`values` are those that it has in some solution. `examples` suffice to hold it to them."""

    entry: Entry
    written: Value  # What the table now says; a `Doubt` if that is assumed or unknown.
    doubt: Doubt
    values: list[Value] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)


@dataclass
class Inference:
    table: Routine
    title: str
    candidates: tuple[Value, ...]
    cells: list[Cell]
    examples: list[str]  # Those that read the table.
    ignored: list[str] = field(default_factory=list)  # They fail without reading it.
    solutions: int = 0
    fillings: list[Filling] = field(default_factory=list)  # The first few.
    clash: list[str] = field(default_factory=list)


@dataclass
class _Fork:
    """An example's run has come to a cell. What follows each value is found when needed."""

    doubt: Doubt
    after: dict[Value, _Fork | bool] = field(default_factory=dict)


class _PlaceNames:
    def find(self, name: Scalar, kind: types.Kind) -> Value:
        return PlaceName(name.text.removeprefix("@"))


_FILLINGS_KEPT = 10


class Inferrer:
    """It changes the table, so the ruleset must not have run anything, and is of no use after."""

    def __init__(
        self, ruleset: LoadedRuleset, written: str, values: str | None, keep_known: bool
    ) -> None:
        self._ruleset = ruleset
        self._title = written
        self._table, cell_type, slot = _find_table(ruleset, written)
        self._candidates = _candidates(values, cell_type)
        self._cells = list(self._open_cells(slot, keep_known))
        if not self._cells:
            raise error(
                "no-cells", f"every cell of `{written}` is stated", None, "leave `--keep-known` out"
            )
        self._own = {cell.doubt for cell in self._cells}
        self._examples: dict[str, Example] = {}
        self._roots: dict[str, _Fork | bool] = {}
        self._runs = 0

    def _open_cells(self, slot: int | None, keep_known: bool) -> Iterator[Cell]:
        edition = self._ruleset.program(self._ruleset.options).edition
        definition = edition.definition(self._table)
        if not (definition and definition.table):
            raise error(
                "not-in-force",
                f"`{self._table}` is not a table with these options",
                None,
                "turn its option on",
            )
        for entry in definition.table.entries:
            if slot is not None and not isinstance(entry.value, Record):
                raise error(
                    "bad-table",
                    "this record is not given field by field",
                    entry.span,
                    "infer the whole cell",
                )
            written = entry.value if slot is None else entry.value[slot]
            is_doubt = isinstance(written, Doubt)
            if is_doubt or not keep_known:
                # Until the positions are read it has its present value, for their invariants.
                doubt = Doubt(
                    entry.position,
                    entry.span,
                    not is_doubt or written.known,
                    written.value if is_doubt else written,
                )
                entry.value = (
                    doubt
                    if slot is None
                    else type(entry.value)((*entry.value[:slot], doubt, *entry.value[slot + 1 :]))
                )
                yield Cell(entry, written, doubt)

    def infer(self, names: Sequence[str], advance: Callable[[], None] = lambda: None) -> Inference:
        report, files = Report(), self._ruleset.files.examples
        for name in names:
            with report.collecting():
                self._examples[name] = read_example(
                    self._ruleset, self._ruleset.document(files[name], "example")
                )
        report.raise_errors()
        self._advance = advance
        self._roots = {name: self._run(name, {}) for name in names}
        reading = [name for name in names if isinstance(self._roots[name], _Fork)]
        found = Inference(self._table, self._title, self._candidates, self._cells, reading)
        found.ignored = [name for name in names if self._roots[name] is False]
        possible: dict[Doubt, set[Value]] = {cell.doubt: set() for cell in self._cells}
        for filling in self._solutions(reading, {}):
            found.solutions += len(self._candidates) ** (len(self._cells) - len(filling))
            found.fillings += [filling][: _FILLINGS_KEPT - len(found.fillings)]
            for doubt, values in possible.items():
                values.update([filling[doubt]] if doubt in filling else self._candidates)
        for cell in self._cells:
            cell.values = [each for each in self._candidates if each in possible[cell.doubt]]
            excluded = [{cell.doubt: each} for each in self._candidates if each not in cell.values]
            cell.examples = self._enough(reading, excluded) if cell.values and excluded else []
        found.clash = [] if found.solutions else self._enough(reading, [{}])
        return found

    def _enough(self, names: list[str], excluded: list[Filling]) -> list[str]:
        """Examples that rule all of these out together, none of which can be spared."""
        needed = list(names)
        for name in reversed(names):
            others = [each for each in needed if each != name]
            if not any(next(self._solutions(others, each), None) is not None for each in excluded):
                needed = others
        return needed

    def _solutions(self, names: list[str], filling: Filling) -> Iterator[Filling]:
        if not names:
            yield filling
            return
        for fuller in self._passing(names[0], self._roots[names[0]], filling, {}):
            yield from self._solutions(names[1:], fuller)

    def _passing(
        self, name: str, fork: _Fork | bool, filling: Filling, read: Filling
    ) -> Iterator[Filling]:
        """The ways to complete a filling so that an example passes, from a point in its run."""
        self._count(1)
        if not isinstance(fork, _Fork):
            yield from [filling] * fork
            return
        doubt = fork.doubt
        for value in [filling[doubt]] if doubt in filling else self._candidates:
            further = read | {doubt: value}
            if value not in fork.after:
                fork.after[value] = self._run(name, further)
            yield from self._passing(name, fork.after[value], filling | {doubt: value}, further)

    def _count(self, steps: int) -> None:
        self._runs += steps
        limits = self._ruleset.limits
        if self._runs > limits.infer_runs * _LOOKS_A_RUN:
            raise limits.exceeded(
                "infer_runs",
                "there are too many fillings to try; narrow `--values`, or use `--keep-known`",
                None,
            )

    def _run(self, name: str, filling: Filling) -> _Fork | bool:
        self._count(_LOOKS_A_RUN)
        self._advance()
        for doubt in self._own:
            doubt.known, doubt.value = doubt in filling, filling.get(doubt)
        result = run_again(self._examples[name])
        outcomes = [each for step in result.steps for each in step.outcomes]
        for failure in result.failures:
            if failure.expected is not None and failure.diagnostic.code == "wrong-value":
                return False  # That value came out without the cell, so no cell can mend it.
            outcomes += failure.outcomes
            if failure.diagnostic.code == "unknown":
                break
        for stopped in (each.failure for each in outcomes):
            if isinstance(stopped, UnknownValueError) and stopped.doubt in self._own:
                return _Fork(stopped.doubt)
        return result.passed


_LOOKS_A_RUN = 100


def _find_table(ruleset: LoadedRuleset, written: str) -> tuple[Routine, types.Type, int | None]:
    """`footing.maximum` is one column of a table of records."""
    name, _, column = written.partition(".")
    tables = {
        each.name: each
        for each in ruleset.rulebook.routines.values()
        if any(d.table for d in each.definitions)
    }
    if name not in tables:
        raise error("unknown-name", f"no table is called `{name}`", None, suggest(name, tables))
    table = tables[name]
    assert table.result
    record = types.present(table.result)
    if not column:
        return table, table.result, None
    fields = record.fields if isinstance(record, types.RecordType) else {}
    if not isinstance(record, types.RecordType) or column not in fields:
        raise error(
            "unknown-field", f"`{name}` has no column `{column}`", None, suggest(column, fields)
        )
    record.doubtful = True
    return table, fields[column].type, list(fields).index(column)


def _candidates(written: str | None, type_: types.Type) -> tuple[Value, ...]:
    if written is None:
        values = types.finite_values(type_, 100)
        if values is None:
            record = types.present(type_)
            advice = (
                f"name a column, as in `TABLE.{next(iter(record.fields))}`"
                if isinstance(record, types.RecordType)
                else "give some, as in `--values 0..4`"
            )
            raise error("no-values", f"a cell may be any `{type_}`", None, advice)
        return tuple(values)
    scalar = Scalar(written, Source("<values>", written).whole())
    if not (found := tuple(dict.fromkeys(read_literal(scalar, types.List(type_), _PlaceNames())))):
        raise error(
            "no-values", "there are no values to try", scalar.span, "write `0..4` or `a, b`"
        )
    return found
