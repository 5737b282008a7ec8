"""Changing a rule in one small way, to see whether any worked example notices.

A mutant is made in the checked tree and undone afterwards, so only one routine is compiled again.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hexlex.analysis.examples.reading import Example
from hexlex.analysis.examples.running import ExampleResult, run_again
from hexlex.checker import ir
from hexlex.checker.model import Amendment, Passage, Routine, Rulebook, Section, Trigger
from hexlex.checker.tables import Entry
from hexlex.compiler.rules import cells_name
from hexlex.core.citations import natural_key
from hexlex.core.limits import Limits
from hexlex.core.source import Span
from hexlex.core.values import parse_number, show

_PAIRS = [
    ("<", "<="),
    (">", ">="),
    ("==", "!="),
    ("in", "not in"),
    ("+", "-"),
    ("and", "or"),
    ("floor", "ceil"),
    ("min", "max"),
    ("least", "most"),
]
_SWAPS = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])}
_FEWEST_STEPS = 20_000
_STEPS_AN_ANSWER = 100
# A mutant may take this many times the steps that the real rules need, and is then a runaway.
_HEADROOM = 10


@dataclass(frozen=True)
class Mutant:
    kind: str  # number, comparison, rounding, operator, dropped or cell
    routine: Routine
    section: Section
    span: Span
    change: str
    owner: object
    attributes: dict[str, object] = field(compare=False)  # The owner's, as the mutant has them.

    @property
    def cell(self) -> Entry | None:
        return self.owner if isinstance(self.owner, Entry) else None

    @contextmanager
    def made(self) -> Iterator[None]:
        original = {name: getattr(self.owner, name) for name in self.attributes}
        vars(self.owner).update(self.attributes)
        try:
            yield
        finally:
            vars(self.owner).update(original)


@dataclass
class Mutation:
    mutants: list[Mutant]
    missed: list[Mutant] = field(default_factory=list)
    runaways: int = 0
    cells: Mutation | None = None  # Those of table cells are counted apart.

    def among_stated(self) -> Mutation:
        def stated(group: list[Mutant]) -> list[Mutant]:
            return [each for each in group if each.section.status == "stated"]

        return Mutation(stated(self.mutants), stated(self.missed))

    @property
    def caught(self) -> int:
        return len(self.mutants) - len(self.missed)

    @property
    def percent(self) -> float:
        return 100 * self.caught / len(self.mutants) if self.mutants else 100


def find_mutants(rulebook: Rulebook) -> list[Mutant]:
    found = [
        mutant
        for routine in rulebook.routines.values()
        for each in routine.passages()
        for mutant in _mutants_in(routine, each)
    ]
    return sorted(found, key=lambda each: (natural_key(each.section.citation), each.span.start))


def dropped(routine: Routine, line: Amendment | Trigger) -> Mutant:
    group = "amendments" if isinstance(line, Amendment) else "triggers"
    others = [each for each in getattr(routine, group) if each is not line]
    return Mutant("dropped", routine, line.section, line.span, "dropped", routine, {group: others})


def _mutants_in(routine: Routine, passage: Passage) -> Iterator[Mutant]:
    if isinstance(passage, Amendment | Trigger):
        yield dropped(routine, passage)
        yield from _unguarded(routine, passage)
    nodes = dict.fromkeys(ir.walk(passage.code()))
    only_shown = set(ir.walk(list(map(_wording_of, nodes))))
    for node in nodes:
        if node not in only_shown and (change := _change_of(node)):
            kind, span, new, attributes = change
            text = f"{span.one_line} → {new}"
            if any(_is_within(span, each) for each in getattr(passage, "guards", ())):
                text += f", for line {passage.span.line}"
            yield Mutant(kind, routine, passage.section, span, text, node, attributes)


def _unguarded(routine: Routine, line: Amendment | Trigger) -> Iterator[Mutant]:
    """The line as it would be without its section's `when:`."""
    for guard in line.guards:
        assert line.when
        kept = [each for each in ir.conjuncts(line.when) if not _is_within(each.span, guard)]
        when = ir.Logic(line.when.span, line.when.type, "and", kept) if kept else None
        change = f"dropped, for line {line.span.line}"
        yield Mutant("dropped", routine, line.section, guard, change, line, {"when": when})


def _is_within(part: Span, whole: Span) -> bool:
    return part.source is whole.source and whole.start <= part.start < whole.end


def _wording_of(node: ir.Node) -> ir.Expression | None:
    """A text that is only shown to the players, so that no example could notice a change in it."""
    match node:
        case ir.During(label=text) | ir.Note(text=text) | ir.Choose(prompt=text):
            return text
    return None


class _Change(NamedTuple):
    kind: str
    span: Span  # What the author wrote.
    new: str
    attributes: dict[str, object]


def _change_of(node: ir.Node) -> _Change | None:
    """Only what the author wrote is changed, not what the checker spelled out for a `match`."""
    if isinstance(node, ir.Constant):
        written = parse_number(node.span.code.replace(" ", ""))
        if written is not None and written == node.value:
            return _Change("number", node.span, show(written + 1), {"value": written + 1})
    elif isinstance(node, ir.Builtin) and (name := _SWAPS.get(node.name)):
        kind = "rounding" if node.name in ("floor", "ceil") else "operator"
        return _Change(kind, node.span.part(0, len(node.name)), name, {"name": name})
    elif isinstance(node, ir.Comparison | ir.Arithmetic | ir.Logic):
        return _change_of_operator(node)
    return None


def _change_of_operator(node: ir.Comparison | ir.Arithmetic | ir.Logic) -> _Change | None:
    if isinstance(node, ir.Logic):
        # The code after `u in Tank and` was checked on the strength of it.
        if len(node.operands) < 2 or any(isinstance(each, ir.IsKind) for each in ir.walk(node)):
            return None
        left, right = node.operands[:2]
    else:
        left, right = node.left, node.right
    between = Span(node.span.source, left.span.end, max(left.span.end, right.span.start))
    sign = re.fullmatch(rf"[\s)]*((not\s+)?{re.escape(node.operator)})=?[\s(]*", between.text)
    if not sign:
        return None
    span = between.part(*sign.span(1))
    if node.operator == "//":
        return _Change("rounding", span, "rounded up", _rounded_up(node, left, right))
    if not (operator := _SWAPS.get(node.operator)):
        return None
    kind = "comparison" if isinstance(node, ir.Comparison) else "operator"
    # `not in` is checked as a `not` around `in`, which the swap then cancels.
    new = "in" if sign[2] else operator
    return _Change(kind, span, new, {"operator": operator})


def _rounded_up(node: ir.Expression, a: ir.Expression, b: ir.Expression) -> dict[str, object]:
    """`a // b` becomes `0 - -a // b`."""
    floored = ir.Arithmetic(node.span, node.type, "//", ir.Unary(a.span, a.type, "-", a), b)
    return {"operator": "-", "left": ir.Constant(node.span, node.type, 0), "right": floored}


@dataclass
class _Witness:
    example: Example
    cited: int
    limits: Limits
    cells: set[Entry]  # Those that it reads, if only on a side road of a search.


def try_mutants(
    rulebook: Rulebook,
    results: list[ExampleResult],
    mutants: list[Mutant],
    advance: Callable[[], None],
) -> Mutation:
    """Only the examples that pass can notice anything."""
    limits, cells = rulebook.limits, Mutation([each for each in mutants if each.cell])
    mutation = Mutation([each for each in mutants if not each.cell], cells=cells)
    try:
        witnesses = [
            _measured(rulebook, each.example, limits)
            for each in results
            if each.example and each.passed
        ]
        for mutant in mutants:
            counts = cells if mutant.cell else mutation
            noticed = _first_to_notice(rulebook, mutant, witnesses)
            if noticed is None:
                counts.missed.append(mutant)
            elif any(each.diagnostic.code == "limit" for each in noticed.failures):
                counts.runaways += 1
            advance()
    finally:
        rulebook.limits = limits
    return mutation


def _measured(rulebook: Rulebook, example: Example, limits: Limits) -> _Witness:
    steps = _FEWEST_STEPS
    while True:
        rulebook.limits = _tightened(limits, steps)
        result = run_again(example)
        if result.passed or rulebook.limits == limits:
            roomy = _tightened(limits, steps * _HEADROOM)
            return _Witness(example, result.cited, roomy, set(_cells_read(rulebook, example)))
        steps *= 4


def _cells_read(rulebook: Rulebook, example: Example) -> Iterator[Entry]:
    tables = [cells_name(each) for each in rulebook.routines.values() if each.category == "table"]
    for link in example.position.world.links.values():
        for cells in filter(None, map(link.names.get, tables)):
            yield from map(cells.entry, cells)


def _tightened(limits: Limits, steps: int) -> Limits:
    """Each answer renews the steps, so a loop of forced choices needs a bound of its own."""
    answers = min(steps // _STEPS_AN_ANSWER, limits.answers)
    return replace(limits, steps=min(steps, limits.steps), answers=answers)


def _first_to_notice(
    rulebook: Rulebook, mutant: Mutant, witnesses: list[_Witness]
) -> ExampleResult | None:
    """Those that cite the section go first. Others may still depend on it, in a search."""
    routine = mutant.routine
    for witness in sorted(witnesses, key=lambda each: not each.cited & mutant.section.bit):
        position = witness.example.position
        links = position.world.links.values()
        is_read = mutant.cell is None or mutant.cell in witness.cells
        if is_read and any(link.has_loaded(routine) for link in links):
            rulebook.limits = witness.limits
            with mutant.made(), position.program.recompiling(routine, mutant):
                for link in links:
                    link.reload(routine)
                result = run_again(witness.example)
            for link in links:
                link.reload(routine)
            if not result.passed:
                return result
    return None
