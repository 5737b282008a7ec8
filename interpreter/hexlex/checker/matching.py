"""Checking a `match`, which becomes a chain of `if`s that ends in an error unless it has `else`."""

from __future__ import annotations

from collections.abc import Callable

from hexlex.checker import ir, types
from hexlex.checker.constants import NOT_CONSTANT, conforms, constant_value
from hexlex.checker.expressions import Expressions
from hexlex.checker.operators import compare
from hexlex.checker.tables import Key
from hexlex.core.effort import spend
from hexlex.core.values import show
from hexlex.core.wording import quoted
from hexlex.syntax import tree


def check_match(
    checker: Expressions,
    node: tree.Match,
    subject: ir.Expression,
    check_block: Callable[[list[tree.Statement]], list[ir.Statement]],
) -> ir.If:
    report = checker.environment.report
    errors_before = len(report.diagnostics)
    keys: list[Key] = []
    conditions = []
    for case in node.cases:
        tests = [_pattern(checker, pattern, subject, keys) for pattern in case.patterns]
        span = case.patterns[0].span.to(case.patterns[-1].span)
        conditions.append(ir.Logic(span, types.BOOL, "or", tests))
    enum = types.present(subject.type)
    if (
        isinstance(enum, types.Enum)
        and not node.otherwise
        and len(report.diagnostics) == errors_before
    ):
        members = enum.members.items()
        spend(len(members) * len(keys) // 2, node.subject.span)
        if missing := [
            name for name, each in members if not any(key.matches(each) for key in keys)
        ]:
            message = f"this `match` does not cover {quoted(missing)}"
            suggestion = f"add `case {', '.join(missing[:5])}:`, or `else:`"
            report.error("incomplete-match", message, node.subject.span, suggestion)
    branches = [
        ir.Branch(case.span, condition, check_block(case.body))
        for case, condition in zip(node.cases, conditions, strict=True)
    ]
    if node.otherwise:
        return ir.If(node.span, branches, check_block(node.otherwise))
    return ir.If(node.span, branches, [ir.Unmatched(node.subject.span, subject)])


def _pattern(
    checker: Expressions, written: tree.Expression, subject: ir.Expression, earlier: list[Key]
) -> ir.Expression:
    pattern = checker.check(written, subject.type)
    is_range = isinstance(pattern, ir.Range) and not isinstance(subject.type, types.List)
    parts = (
        [pattern.first, pattern.last] if is_range and isinstance(pattern, ir.Range) else [pattern]
    )
    test = compare(checker, written.span, "in" if is_range else "==", subject, pattern)
    if not isinstance(test, ir.Comparison) or types.join(parts[0].type, subject.type) in (
        None,
        types.BROKEN,
    ):
        return test
    values = tuple(constant_value(part) for part in parts)
    if NOT_CONSTANT in values or types.BROKEN in (part.type for part in parts):
        return checker.fail("not-constant", "a case must be a literal", written.span, "use `if`")
    key = Key(ranges=((values[0], values[1]),)) if is_range else Key(values)
    if not is_range and not conforms(values[0], subject.type):
        message = f"{types.described(subject.type)} is never {show(values[0])}"
        checker.fail("out-of-range", message, written.span, "remove this case")
    spend(3 * len(earlier), written.span)
    for other in earlier:
        for value in [*key.named_values(), *other.named_values()]:
            if key.matches(value) and other.matches(value):
                message = f"an earlier case already matches {show(value)}"
                return checker.fail("duplicate-case", message, written.span, "keep it in one case")
    earlier.append(key)
    return test
