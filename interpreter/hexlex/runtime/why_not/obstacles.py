"""What stands between an expression and a wish: to be true or false, not `none`, or hold an item.

Each function takes code that does not meet the wish, and gives the remedies.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from hexlex.checker import ir, types
from hexlex.checker.model import Amendment
from hexlex.core.values import Piece, Place, Value
from hexlex.runtime.why_not import searching
from hexlex.runtime.why_not.bound import (
    Bound,
    Invocation,
    Scope,
    Taken,
    attempt,
    branch_taken,
    candidates,
    narrows,
)
from hexlex.runtime.why_not.facts import Fact, Listed, Obstacle, TakenOut
from hexlex.runtime.why_not.grounds import (
    KEEPS_ITS_ITEMS,
    amended,
    as_supposed,
    beside_none,
    cell_behind,
    counted_list,
    deciding_conditions,
    grounds,
    listed,
    supposition,
)
from hexlex.runtime.why_not.remedies import (
    Lead,
    Remedies,
    Stage,
    Standing,
    absorbed,
    all_of,
    any_of,
    at_stage,
    promoted,
    single,
)

_MOST_ALTERNATIVES = 12


def _itself(code: Bound) -> Remedies:
    wanted = not code.value if isinstance(code.value, bool) else None
    return single(code.scope.section, code.node, partial(grounds, code), wanted=wanted)


def _inside(code: Bound) -> Bound:
    """Behind locals and run-time tests, unless that leads out to the user's own question."""
    plain = code.plain()
    is_written_out = isinstance(plain.node, ir.Constant)
    return code if plain.scope.section is not code.scope.section and is_written_out else plain


def _through(taken: Taken, onward: Callable[[Bound], Remedies]) -> Remedies:
    """A value that is written out is put down to its amendment, or to what led to its branch."""
    if not taken.is_flat:
        found = onward(taken.result)
        return promoted(found, Standing.RULE) if taken.line else found
    conditions = deciding_conditions(taken)
    if taken.line:

        def facts() -> tuple[Fact, ...]:
            return tuple(fact for each in conditions for fact in grounds(each))

        return single(taken.line.section, taken.line, facts, Standing.RULE)
    return any_of(to_meet(each, not each.value) for each in conditions) or _itself(taken.result)


def _supposing(code: Bound, onward: Callable[[Bound], Remedies]) -> Remedies:
    """For the user's own `supposing`. One in a rule's text is that rule's condition."""
    changes, inside = supposition(code)
    return [
        {
            key: replace(lead, follow=partial(as_supposed, code, changes, lead.follow))
            for key, lead in each.items()
        }
        for each in as_supposed(code, changes, lambda: onward(inside))
    ]


def _once(call: Bound, wish: Hashable, work: Callable[[], Remedies]) -> Remedies:
    """A rule that recurses down several branches meets the same call again and again."""
    assert isinstance(call.node, ir.Call)
    arguments = map(call.part, call.node.arguments)  # The code behind one may be what is blamed.
    key = call.node, wish, *((each.value, each.plain().node) for each in arguments)
    remembered: dict[Hashable, Remedies] = call.scope.inquiry.remembered
    if key not in remembered:
        remembered[key] = work()
    return remembered[key]


# ---- True and false


def to_meet(condition: Bound, wanted: bool = True) -> Remedies:
    """For a condition in a rule's own text. The plain rules that it calls are only its grounds."""
    if attempt(condition.get, wanted) is wanted:
        return [{}]
    found: Remedies = attempt(lambda: to_be(condition, wanted), [])
    if isinstance(condition.node, ir.Logic) and (condition.node.operator == "and") is wanted:
        return found
    return absorbed(found, _itself(condition), Standing.CONDITION)


def to_be(code: Bound, wanted: bool) -> Remedies:
    code = _inside(code)
    match code.node:
        case ir.Unary(operand=operand):
            return to_be(code.part(operand), not wanted)
        case ir.Logic(operator=operator) if (operator == "and") is wanted:
            return all_of(to_meet(each, wanted) for each in code.operands())
        case ir.Logic() if wanted:
            return any_of(to_meet(each) for each in code.operands())
        case ir.Conditional():
            return _through(branch_taken(code), lambda result: to_be(result, wanted))
        case ir.Supposing() if not code.scope.section:
            return _supposing(code, lambda inside: to_be(inside, wanted))
        case ir.Call() if wanted or not code.scope.section:
            return call_to_be(code, wanted)
        case ir.Comparison(operator="in" | "not in" as operator, left=item, right=items):
            if (operator == "in") is wanted and isinstance(code.part(items).plain().node, _MADE):
                return to_have(code.part(items), [code.part(item).value])
        case ir.Comparison():
            if (side := beside_none(code)) and side.value is None:
                return to_exist(side) or _itself(code)
            if (counted := counted_list(code)) and not counted.value:
                return to_exist(counted) or _itself(code)
        case ir.Builtin(name="any", arguments=[ir.Comprehension() as items]) if wanted:
            return absorbed(_for_some(code.part(items)), _itself(code), Standing.CONDITION)
        case ir.Builtin(name="all", arguments=[ir.Comprehension() as items]) if wanted:
            kept = (each for each in candidates(code.part(items)) if not each.dropped_by)
            found = all_of(to_meet(each.scope(items.item)) for each in kept)
            return absorbed(found, _itself(code), Standing.CONDITION)
    return _itself(code)


_MADE = (ir.Call, ir.Search, ir.Comprehension, ir.Conditional)


def call_to_be(code: Bound, wanted: bool) -> Remedies:
    return _once(code, wanted, partial(_call_to_be, code, wanted))


def _call_to_be(code: Bound, wanted: bool) -> Remedies:
    call = Invocation.of(code)

    def of(taken: Taken | None) -> Remedies:
        if taken is None:
            cell = call.cell()
            fact = single(cell.section, cell.entry, lambda: (cell,), Standing.RULE)
            return [{}] if cell.value is wanted else fact
        if taken.result.value is wanted:
            return [{}]
        return _through(taken, lambda result: to_be(result, wanted))

    def of_its_value() -> Remedies:
        overrides = [] if call.applying("to") else call.overrides()
        needs = [of(each) for each in overrides] or [of(call.taken())]
        if overrides and all(each.is_flat for each in overrides):  # Lifted, they leave its own.
            needs.append(attempt(lambda: of(call.own()), []))
        return all_of(needs)

    forbids = [to_lift(call, line, code) for line in call.applying("forbid")]
    return all_of([*forbids, attempt(of_its_value, [])])


def to_lift(call: Invocation, line: Amendment, code: Bound | None = None) -> Remedies:
    """A forbid that only passes on another rule's refusal gives way to that rule's forbids."""

    def obstacle() -> Obstacle:
        facts, denied = amended(call, line).because, code.term() if code else None
        found = Obstacle(line.section, line, facts, arguments=call.arguments, denied=denied)
        return replace(found, is_an_exception=line.section is not call.definition.section)

    owner: Remedies = [{line: Lead(obstacle, Standing.RULE)}]
    if not line.when:
        return owner
    when = call.scope(line)(line.when)
    return absorbed(attempt(lambda: to_be(when, False), []), owner, Standing.ABSENCE)


def _for_some(items: Bound) -> Remedies:
    """For `any`: one item must pass, or a search must reach a place that would."""
    assert isinstance(items.node, ir.Comprehension)
    (loop, *filters), test = items.node.clauses, items.node.item
    assert isinstance(loop, ir.Loop)
    tests = [each for each in (*filters, test) if isinstance(each, ir.Expression)]
    if len(tests) > len(filters) and _is_searched(source := items.part(loop.source)):

        def would_do(place: Place) -> bool:
            return all(items.scope.given(loop.local, place)(each).value for each in tests)

        places = items.scope.inquiry.context.world.places
        goals = [each for each in places if attempt(partial(would_do, each), False)]
        return to_have(source, goals) if goals else []
    kept = (each for each in candidates(items) if not each.dropped_by)
    return any_of(to_meet(each.scope(test)) for each in islice(kept, _MOST_ALTERNATIVES))


def _is_searched(items: Bound) -> bool:
    dependencies = items.scope.inquiry.rules.dependencies
    is_places = items.node.type == types.List(items.scope.inquiry.context.world.rulebook.place)
    return is_places and "reach" in dependencies.footprint(items.plain().node).uses


# ---- Not `none`, and not empty


def to_exist(code: Bound) -> Remedies:
    """Nothing is found where the value is simply so, as a field's is."""
    code = code.plain()
    match code.node:
        case ir.Search():
            return _to_reach(code, None)
        case ir.Supposing() if not code.scope.section:
            return _supposing(code, to_exist)
        case ir.Conditional():
            return _through(branch_taken(code), to_exist)
        case ir.Call() if taken := Invocation.of(code).taken():
            found = _once(code, None, lambda: _through(taken, to_exist) or _itself(taken.result))
            return promoted(found, Standing.ABSENCE)
        case ir.Builtin(name="first" | "last", arguments=[items]) if not code.part(items).value:
            return to_exist(code.part(items))
    cell = cell_behind(code)
    return single(cell.section, cell.entry, lambda: (cell,), Standing.ABSENCE) if cell else []


def _to_reach(search: Bound, goals: Sequence[Place] | None) -> Remedies:
    def to_stop_no_more(test: Bound) -> Remedies:
        is_a_call = isinstance(test.node, ir.Call)
        return call_to_be(test, False) if is_a_call else to_be(test, False)

    return searching.to_reach(search, goals, lambda test: to_be(test, True), to_stop_no_more)


# ---- Holding an item


def to_have(code: Bound, items: Sequence[Value], named: Bound | None = None) -> Remedies:
    """Any one of the items will do. `named` is the call of the rule that makes the list."""
    if any(each in (attempt(code.get, None) or ()) for each in items):
        return [{}]
    written, code = code, _inside(code)
    match code.node:
        case ir.Search(name="reach") if all(isinstance(each, Place) for each in items):
            return _to_reach(code, items)
        case ir.Conditional():
            return _through(branch_taken(code), lambda each: to_have(each, items, named))
        case ir.Call() if taken := Invocation.of(code).taken():
            work = partial(_through, taken, lambda each: to_have(each, items, code))
            found = promoted(_once(code, tuple(items), work), Standing.RULE)
            return _of_list(found, code, items[0], taken.line)
        case ir.Builtin(name="join", arguments=parts):
            made = [each for each in parts if not isinstance(each, ir.Make | ir.Constant)]
            return any_of(to_have(code.part(each), items, named) for each in made or parts)
        case ir.Builtin(name=name, arguments=[inner]) if name in KEEPS_ITS_ITEMS:
            return to_have(code.part(inner), items, named)
        case ir.Builtin(name="least" | "most", arguments=[inner]):
            if not any(each in code.part(inner).value for each in items):
                return to_have(code.part(inner), items, named)
        case ir.Builtin(name="remove", arguments=[whole, unwanted]):
            taken_out = code.part(unwanted)
            if left := [each for each in items if each not in taken_out.value]:
                return to_have(code.part(whole), left, named)

            def facts() -> tuple[Fact, ...]:
                return (TakenOut(items[0], taken_out.term(), _is_searched(taken_out)),)

            excluded = single(code.scope.section, unwanted, facts)
            return all_of([excluded, to_have(code.part(whole), items, named)])
        case ir.Comprehension():
            if found := any_of(_to_keep(code, each) for each in items[:_MOST_ALTERNATIVES]):
                return found
    is_plain = isinstance(code.node, ir.At | ir.Range | ir.Members) or (
        isinstance(code.node, ir.Builtin) and code.node.name in ("neighbours", "around")
    )
    told = code if is_plain else named or written
    return single(code.scope.section, code.node, partial(listed, items[0], told))


def _of_list(remedies: Remedies, call: Bound, item: Value, line: Amendment | None) -> Remedies:
    """Notes on each obstacle the innermost list that it keeps the item out of."""

    def follow(lead: Lead) -> Obstacle:
        found = lead.follow()
        if found.missing:
            return found
        return replace(found, missing=Listed(item, call.term(), False), listed_by=line)

    return [
        {key: replace(lead, follow=partial(follow, lead)) for key, lead in each.items()}
        for each in remedies
    ]


def _to_keep(code: Bound, item: Value) -> Remedies:
    """The filters that drop an item from a comprehension, and whatever kept it out of the loop."""
    assert isinstance(code.node, ir.Comprehension)
    node = code.node
    match node.clauses, node.item:
        case [ir.Loop(local=local, source=source), *filters], ir.Read() as read if (
            read.local is local and not any(isinstance(each, ir.Loop) for each in filters)
        ):
            needs = [to_have(code.part(source), [item])]
            if _fits(item, local.type):
                needs += _filters(code.scope.given(local, item), filters)
            return all_of(needs)
    dropped = (each for each in candidates(code) if each.dropped_by)
    last_loop = max(index for index, each in enumerate(node.clauses) if isinstance(each, ir.Loop))
    return any_of(
        all_of(_filters(each.scope, node.clauses[each.passed :]))
        for each in dropped
        if each.passed > last_loop
        and not any(narrows(test) for test in node.clauses if isinstance(test, ir.Expression))
        and attempt(each.scope(node.item).get, None) == item
    )


def _filters(scope: Scope, filters: Sequence[ir.Loop | ir.Expression]) -> Iterator[Remedies]:
    for node in filters:
        assert isinstance(node, ir.Expression)
        yield at_stage(to_meet(scope(node)), Stage.TEST)
        if narrows(node) and not attempt(scope(node).get, False):
            return


def _fits(item: Value, type_: types.Type) -> bool:
    if item is None:
        return isinstance(type_, types.Optional)
    return not isinstance(item, Piece) or str(types.present(type_)) in item.kinds
