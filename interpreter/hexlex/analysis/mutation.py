"""Changing a rule in one small way, to see whether any worked example notices.

A mutant is made in the checked tree and undone afterwards, so only one routine is compiled again.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from hexlex.analysis.dependence import passages_of
from hexlex.analysis.example_file import Example
from hexlex.analysis.examples import ExampleResult, run_again
from hexlex.checker import ir
from hexlex.checker.model import Amendment, Passage, Routine, Rulebook, Section, Trigger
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
_KINDS = {ir.Comparison: "comparison", ir.Arithmetic: "operator", ir.Logic: "operator"}
_FEWEST_STEPS = 20_000
# A mutant may take this many times the steps that the real rules need, and is then a runaway.
_HEADROOM = 10


@dataclass(frozen=True)
class Mutant:
    kind: str  # number, comparison, rounding, operator or dropped
    routine: Routine
    section: Section
    span: Span
    change: str
    owner: object
    attribute: str
    value: object

    @contextmanager
    def made(self) -> Iterator[None]:
        original = getattr(self.owner, self.attribute)
        setattr(self.owner, self.attribute, self.value)
        try:
            yield
        finally:
            setattr(self.owner, self.attribute, original)


@dataclass
class Mutation:
    mutants: list[Mutant]
    missed: list[Mutant] = field(default_factory=list)
    runaways: int = 0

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
        for each in passages_of(routine)
        for mutant in _mutants_in(routine, each)
    ]
    return sorted(found, key=lambda each: (natural_key(each.section.citation), each.span.start))


def _mutants_in(routine: Routine, passage: Passage) -> Iterator[Mutant]:
    if isinstance(passage, Amendment | Trigger):
        group = "amendments" if isinstance(passage, Amendment) else "triggers"
        others = [each for each in getattr(routine, group) if each is not passage]
        yield Mutant(
            "dropped", routine, passage.section, passage.span, "dropped", routine, group, others
        )
    for node in dict.fromkeys(ir.walk(passage.code())):
        if change := _change_of(node):
            kind, span, old, attribute, value = change
            yield Mutant(
                kind,
                routine,
                passage.section,
                span,
                f"{old} → {value if isinstance(value, str) else show(value)}",
                node,
                attribute,
                value,
            )


def _change_of(node: ir.Node) -> tuple[str, Span, str, str, object] | None:
    """Only what the author wrote is changed, not what the checker spelled out for a `match`."""
    if isinstance(node, ir.Logic) and any(isinstance(each, ir.IsKind) for each in ir.walk(node)):
        return None  # The code after `u in Tank and` was checked on the strength of it.
    if isinstance(node, ir.Constant):
        written = parse_number(node.span.text.replace(" ", ""))
        if written is not None and written == node.value:
            return "number", node.span, node.span.text, "value", node.value + 1
    elif isinstance(node, ir.Builtin) and node.name in _SWAPS:
        kind = "rounding" if node.name in ("floor", "ceil") else "operator"
        return kind, node.span.part(0, len(node.name)), node.name, "name", _SWAPS[node.name]
    elif isinstance(node, ir.Comparison | ir.Arithmetic | ir.Logic) and node.operator in _SWAPS:
        left, right = (
            (node.operands * 2)[:2] if isinstance(node, ir.Logic) else (node.left, node.right)
        )
        between = Span(node.span.source, left.span.end, max(left.span.end, right.span.start))
        if sign := re.fullmatch(rf"[\s)]*({re.escape(node.operator)})=?[\s(]*", between.text):
            return (
                _KINDS[type(node)],
                between.part(*sign.span(1)),
                node.operator,
                "operator",
                _SWAPS[node.operator],
            )
    return None


@dataclass
class _Witness:
    example: Example
    cited: int
    limits: Limits


def try_mutants(
    rulebook: Rulebook,
    results: list[ExampleResult],
    mutants: list[Mutant],
    advance: Callable[[], None],
) -> Mutation:
    """Only the examples that pass can notice anything."""
    limits, mutation = rulebook.limits, Mutation(mutants)
    try:
        witnesses = [
            _measured(rulebook, each.example, limits)
            for each in results
            if each.example and each.passed
        ]
        for mutant in mutants:
            noticed = _first_to_notice(rulebook, mutant, witnesses)
            if noticed is None:
                mutation.missed.append(mutant)
            elif any(each.diagnostic.code == "limit" for each in noticed.failures):
                mutation.runaways += 1
            advance()
    finally:
        rulebook.limits = limits
    return mutation


def _measured(rulebook: Rulebook, example: Example, limits: Limits) -> _Witness:
    steps = _FEWEST_STEPS
    while True:
        rulebook.limits = replace(limits, steps=min(steps, limits.steps))
        if (result := run_again(example)).passed or steps >= limits.steps:
            return _Witness(
                example, result.cited, replace(limits, steps=min(steps * _HEADROOM, limits.steps))
            )
        steps *= 4


def _first_to_notice(
    rulebook: Rulebook, mutant: Mutant, witnesses: list[_Witness]
) -> ExampleResult | None:
    """Those that cite the section go first. Others may still depend on it, in a search."""
    routine = mutant.routine
    for witness in sorted(witnesses, key=lambda each: not each.cited & mutant.section.bit):
        position = witness.example.position
        links = position.world.links.values()
        if any(link.has_loaded(routine) for link in links):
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
