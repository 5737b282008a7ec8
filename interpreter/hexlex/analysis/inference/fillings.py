"""Searching for the values of a table's cells under which worked examples pass.

An example runs until it reads an open cell, and is then run again for each value that the cell
might have. So a filling fixes only the cells that were read, and stands for all that agree with it.
Examples that share no cell are solved apart, so that their fillings are never multiplied out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import cast

from hexlex.analysis.examples.reading import Example
from hexlex.analysis.examples.running import run_again
from hexlex.checker.model import UncertainValue
from hexlex.core.limits import Limits
from hexlex.core.source import Span
from hexlex.core.values import Value

_LOOKS_A_RUN = 100  # What a run costs, against looking up what came of an earlier one.


class OpenCell:
    """`doubt` takes the cell's place in the table."""

    def __init__(self, what: str, span: Span, written: Value) -> None:
        self.written = written
        self.was_unknown = isinstance(written, UncertainValue) and not written.known
        # Until the search begins it has its written value, for the positions' invariants.
        value = written.value if isinstance(written, UncertainValue) else written
        self.doubt = UncertainValue(what, span, not self.was_unknown, value)


@dataclass
class _NotKnown:
    """A false `known` that tells when it is asked, since the error after it may be swallowed."""

    cell: OpenCell
    missed: list[OpenCell]

    def __bool__(self) -> bool:
        self.missed.append(self.cell)
        return False


Filling = dict[OpenCell, Value]


@dataclass
class _Fork:
    """An example's run has come to a cell. What follows each value is found when needed."""

    cell: OpenCell
    after: dict[Value, _Fork | bool] = field(default_factory=dict)


@dataclass(eq=False)
class ExampleGroup:
    """Examples that are linked by the cells that they read, and every way to satisfy them all."""

    examples: list[str]
    fillings: list[Filling]

    def __post_init__(self) -> None:
        self.cells = {cell for filling in self.fillings for cell in filling}


class FillingSearch:
    def __init__(
        self,
        examples: dict[str, Example],
        cells: list[OpenCell],
        candidates: tuple[Value, ...],
        limits: Limits,
        advance: Callable[[], None],
    ) -> None:
        self._examples = examples
        self._candidates = candidates
        self._limits = limits
        self._advance = advance
        self._looks = 0
        self._missed: list[OpenCell] = []
        self._filled: Filling = {}
        self.cited = dict.fromkeys(examples, 0)  # By any run of each example.
        self._empty(cells)
        self._roots = {name: self._run(name, {}) for name in examples}
        self.reading = [name for name, root in self._roots.items() if isinstance(root, _Fork)]
        self.failing = [name for name, root in self._roots.items() if root is False]

    def groups(self) -> list[ExampleGroup]:
        """If a group has no filling, it comes last, and the examples after it are not tried."""
        groups: list[ExampleGroup] = []
        for name in self._shortest_first(self.reading):
            linked: list[ExampleGroup] = []
            while isinstance(found := self._extended(linked, name, groups), ExampleGroup):
                groups.remove(found)
                linked.append(found)
            names = {name, *(each for group in linked for each in group.examples)}
            groups.append(ExampleGroup([each for each in self.reading if each in names], found))
            if not found:
                break
        return groups

    def _shortest_first(self, names: list[str]) -> list[str]:
        """An example with few dice tends to read few cells, and settles them for the long ones."""

        def dice(name: str) -> int:
            return sum(len(step.written.scalars("dice")) for step in self._examples[name].steps)

        return sorted(names, key=dice)

    def _extended(
        self, linked: list[ExampleGroup], name: str, others: list[ExampleGroup]
    ) -> list[Filling] | ExampleGroup:
        """The fillings that also pass this example, or another group whose cell it reads."""
        owners = {cell: group for group in others for cell in group.cells}
        found = []
        for parts in product(*(group.fillings for group in linked)):
            start = {cell: value for part in parts for cell, value in part.items()}
            for filling, passes in self._endings(name, self._roots[name], start, {}):
                if owner := next((owners[cell] for cell in filling if cell in owners), None):
                    return owner
                if passes:
                    found.append(filling)
        return found

    def fewest(self, names: list[str], excluded: list[Filling]) -> list[str]:
        """Examples that rule all of these out together, none of which can be spared."""
        needed = list(names)
        for name in reversed(names):
            others = [each for each in needed if each != name]
            if not any(self._can_pass(self._shortest_first(others), each) for each in excluded):
                needed = others
        return needed

    def _can_pass(self, names: list[str], filling: Filling) -> bool:
        if not names:
            return True
        endings = self._endings(names[0], self._roots[names[0]], filling, {})
        return any(passes and self._can_pass(names[1:], fuller) for fuller, passes in endings)

    def _endings(
        self, name: str, fork: _Fork | bool, filling: Filling, read: Filling
    ) -> Iterator[tuple[Filling, bool]]:
        """Each way to finish an example's run from this point, and whether it passes."""
        self._spend(1)
        if not isinstance(fork, _Fork):
            yield filling, fork
            return
        cell = fork.cell
        for value in [filling[cell]] if cell in filling else self._candidates:
            further = read | {cell: value}
            if value not in fork.after:
                fork.after[value] = self._run(name, further)
            yield from self._endings(name, fork.after[value], filling | {cell: value}, further)

    def _spend(self, looks: int) -> None:
        self._looks += looks
        if self._looks > self._limits.infer_runs * _LOOKS_A_RUN:
            message = "there are too many fillings to try; narrow `--values`, or use `--keep-known`"
            raise self._limits.exceeded("infer_runs", message, None)

    def _empty(self, cells: Iterable[OpenCell]) -> None:
        for cell in cells:
            cell.doubt.known = cast(bool, _NotKnown(cell, self._missed))

    def _run(self, name: str, filling: Filling) -> _Fork | bool:
        self._spend(_LOOKS_A_RUN)
        self._advance()
        self._empty(self._filled)
        for cell, value in filling.items():
            cell.doubt.known, cell.doubt.value = True, value
        self._filled = filling
        self._missed.clear()
        result = run_again(self._examples[name])
        self.cited[name] |= result.cited
        if not self._missed:
            return result.passed
        cell = self._missed[0]
        if result.passed and cell.was_unknown and "stops" in result.steps[-1].step.written:
            return True  # It shows that the cell is unknown, which is no evidence of its value.
        if any(each.diagnostic.code == "wrong-value" for each in result.failures):
            return False  # That value came out without the cell, so no cell can mend it.
        return _Fork(cell)
