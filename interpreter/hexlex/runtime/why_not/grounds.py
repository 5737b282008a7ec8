"""The facts that make an expression true or false, `none`, or an empty list."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from hexlex.checker import ir
from hexlex.checker.model import Amendment
from hexlex.core.values import Value
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.support.supposing import supposed_state
from hexlex.runtime.trace.nodes import Supposed
from hexlex.runtime.why_not.bound import (
    Bound,
    Candidate,
    Invocation,
    Taken,
    attempt,
    branch_taken,
    candidates,
)
from hexlex.runtime.why_not.facts import (
    Amended,
    Fact,
    InTable,
    Listed,
    NoneQualifies,
    Valued,
    WouldBe,
)

T = TypeVar("T")
Facts = tuple[Fact, ...]
_DEEPEST = 8  # In calls. A reader follows no more, and a rule may recurse.
_MOST_WEIGHED = 200
_NEAREST_TOLD = 2
KEEPS_ITS_ITEMS = ("distinct", "sorted")
_PICKS = ("first", "last", "min", "max", "least", "most", *KEEPS_ITS_ITEMS)


def grounds(code: Bound, depth: int = _DEEPEST) -> Facts:
    code = code.plain()
    if isinstance(code.node, ir.Constant):
        return ()
    found = attempt(lambda: _grounds(code, depth), None) if depth else None
    return (Valued(code.term()),) if found is None else found


def _grounds(code: Bound, depth: int) -> Facts | None:
    match code.node:
        case ir.Unary(operand=operand):
            return grounds(code.part(operand), depth)
        case ir.Logic():
            return _of_logic(code, depth)
        case ir.Conditional():
            return _of_taken(branch_taken(code), depth)
        case ir.Call():
            return (Valued(code.term(), _of_call(Invocation.of(code), depth - 1)),)
        case ir.Comparison():
            return _of_comparison(code, depth)
        case ir.Supposing():
            return (_of_supposing(code, depth),)
        case ir.Comprehension():
            return _none_qualifies(code, depth)
        case ir.Builtin(name="any" | "all" as name, arguments=[ir.Comprehension() as items]):
            return _of_quantifier(code.part(items), name == "any", depth)
        case ir.Builtin(name=name, arguments=[items]) if name in _PICKS:
            return None if code.part(items).value else grounds(code.part(items), depth)
    cell = cell_behind(code)
    return (cell,) if cell else None


def _of_supposing(code: Bound, depth: int) -> WouldBe:
    changes, inside = supposition(code)
    term = code.term()
    return WouldBe(term, changes, as_supposed(code, changes, lambda: grounds(inside, depth)))


def supposition(code: Bound) -> tuple[tuple[Supposed, ...], Bound]:
    """The changes of a `supposing`, and the code that is to be worked out `as_supposed`."""
    assert isinstance(code.node, ir.Supposing)

    def supposed(each: ir.Supposition) -> Supposed:
        target = each.target
        if isinstance(target, ir.FieldOf):
            key = code.part(target.owner).value
        else:
            key = tuple(code.part(one).value for one in target.keys) or None
        return Supposed(target.field, key, code.part(each.value).value)

    # The locals got their values in the real state, so their origins cannot be retraced here.
    inside = replace(code.scope, origins={})(code.node.value)
    return tuple(map(supposed, code.node.suppositions)), inside


def as_supposed(code: Bound, changes: tuple[Supposed, ...], work: Callable[[], T]) -> T:
    site = Site(SiteKind.SUPPOSING, "", code.node.span)
    inquiry = code.scope.inquiry
    real, inquiry.remembered = inquiry.remembered, {}
    try:
        with supposed_state(inquiry.context, site, changes):
            return work()
    finally:
        inquiry.remembered = real


def cell_behind(code: Bound) -> InTable | None:
    """The cell that is the whole of an expression's value."""
    code, name = code.plain(), None
    if isinstance(code.node, ir.FieldOf):
        name, code = code.node.field.name, code.part(code.node.owner).plain()
    if isinstance(code.node, ir.Call) and (call := Invocation.of(code)).definition.table:
        return None if call.applying("override", "by", "to") else call.cell(name)
    return None


def _of_logic(code: Bound, depth: int) -> Facts:
    assert isinstance(code.node, ir.Logic)
    if code.value is (code.node.operator == "or"):
        return grounds(next(each for each in code.operands() if each.value is code.value), depth)
    *earlier, last = code.operands()
    # A test for `none` mostly just guards what follows it.
    telling = [
        each for each in earlier if (side := beside_none(each)) is None or side.value is None
    ]
    return tuple(fact for each in (*telling, last) for fact in grounds(each, depth))


def beside_none(code: Bound) -> Bound | None:
    """The `x` of `x == none` or `x != none`."""
    match code.node:
        case ir.Comparison(left=side, right=ir.Constant(value=None)):
            return code.part(side)
        case ir.Comparison(left=ir.Constant(value=None), right=side):
            return code.part(side)
    return None


def counted_list(code: Bound) -> Bound | None:
    """The `xs` of a comparison of `count(xs)` with a number."""
    if isinstance(code.node, ir.Comparison) and isinstance(code.node.right, ir.Constant):
        left = code.part(code.node.left).plain()
        if isinstance(left.node, ir.Builtin) and left.node.name == "count":
            return left.part(left.node.arguments[0])
    return None


def _of_comparison(code: Bound, depth: int) -> Facts:
    assert isinstance(code.node, ir.Comparison)
    if (side := beside_none(code)) and side.value is None:
        return grounds(side, depth)
    if (items := counted_list(code)) and not items.value:
        return grounds(items, depth)
    if items and code.part(code.node.right).value == 0:
        return listed(items.value[0], items, depth)
    sides = code.part(code.node.left), code.part(code.node.right)
    return (Valued(code.term(), tuple(filter(None, map(cell_behind, sides)))),)


def _of_call(call: Invocation, depth: int) -> Facts:
    if forbids := call.applying("forbid"):
        return (amended(call, forbids[0], depth),)
    taken = call.taken()
    return _of_taken(taken, depth) if taken else (call.cell(),)


def amended(call: Invocation, line: Amendment, depth: int = _DEEPEST) -> Amended:
    return Amended(line, grounds(call.scope(line)(line.when), depth) if line.when else ())


def _of_taken(taken: Taken, depth: int) -> Facts:
    if taken.is_flat:
        found = _all_grounds(deciding_conditions(taken), depth)
    else:
        found = grounds(taken.result, depth)
        if any(isinstance(each, InTable) for each in found):  # They chose the cell.
            found += _all_grounds((each for each in taken.conditions if each.value), depth)
    return (Amended(taken.line, found),) if taken.line else found


def deciding_conditions(taken: Taken) -> tuple[Bound, ...]:
    """The condition of the branch that was taken, or else all that failed."""
    return (
        taken.conditions[-1:]
        if taken.conditions and taken.conditions[-1].value
        else taken.conditions
    )


def _all_grounds(codes: Iterable[Bound], depth: int) -> Facts:
    return tuple(fact for each in codes for fact in grounds(each, depth))


# ---- Lists


def listed(item: Value, items: Bound, depth: int = _DEEPEST) -> Facts:
    """That an item is in a list, or is not."""
    is_in, code = item in items.value, items.plain()
    if is_in and depth and isinstance(code.node, ir.Call):
        taken = Invocation.of(code).taken()
        if taken and isinstance(taken.result.node, ir.Comprehension) and item in taken.result.value:
            return listed(item, taken.result, depth - 1)
    if is_in and isinstance(node := code.node, ir.Comprehension):
        for each in candidates(code):
            if not each.dropped_by and each.scope(node.item).value == item:
                filters = (
                    each.scope(test) for test in node.clauses if isinstance(test, ir.Expression)
                )
                return (_witness(each, _all_grounds(filters, depth)),)
    return (Listed(item, items.term(), is_in, items.scope.inquiry.place_of(item)),)


def _witness(found: Candidate, because: Facts) -> Listed:
    where = found.scope.inquiry.place_of(found.item)
    return Listed(found.item, found.source.term(), True, where, because)


def _of_quantifier(items: Bound, settling: bool, depth: int) -> Facts:
    """`any` is settled by an item that is true, and `all` by one that is false."""
    assert isinstance(items.node, ir.Comprehension)
    test, others = items.node.item, []
    for each in candidates(items):
        if not each.dropped_by and each.scope(test).value is settling:
            return (_witness(each, grounds(each.scope(test), depth)),)
        others += [] if each.dropped_by else [each.scope(test)]
    if settling or not others:
        return _none_qualifies(items, depth)
    return _all_grounds(others[:_NEAREST_TOLD], depth)


def _none_qualifies(items: Bound, depth: int) -> Facts:
    """Tells of the items that passed the most tests."""
    assert isinstance(items.node, ir.Comprehension)
    loop, test = items.node.clauses[0], items.node.item
    assert isinstance(loop, ir.Loop)
    source = items.part(loop.source)
    if not source.value:
        return grounds(source, depth)
    misses: dict[Bound, tuple[int, int]] = {}
    for each in islice(candidates(items), _MOST_WEIGHED):
        failed = each.dropped_by or each.scope(test)
        operands = failed.operands() if isinstance(failed.node, ir.Logic) else iter(())
        passed = next((index for index, part in enumerate(operands) if not part.value), 0)
        misses[failed] = each.passed, passed
    furthest = max(misses.values(), default=None)
    nearest = [each for each, progress in misses.items() if progress == furthest]
    return (NoneQualifies(source.term(), _all_grounds(nearest[:_NEAREST_TOLD], depth - 1)),)
