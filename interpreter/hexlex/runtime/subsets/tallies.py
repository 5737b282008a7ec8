"""What a condition reads of a chosen subset, as something that each option adds to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from copy import copy
from fractions import Fraction
from math import lcm

from hexlex.checker import ir
from hexlex.core.values import Number, Value
from hexlex.runtime.context import Context
from hexlex.runtime.requests import ChooseSome

# Several totals packed into one number, which add up, and some marks, whose bits are or-ed.
Tally = tuple[int, int]
Known = dict[ir.Local, Value]

_ADDING = ("sum", "count")
# The folds that ignore repeats, each with whether it looks for the greatest item or the least.
_SEEKS_GREATEST = {"any": True, "max": True, "all": False, "min": False}
# Whether a comparison or a sum grows with its left operand, and with its right.
_GROWS_WITH = {
    "+": (True, True),
    "-": (True, False),
    ">": (True, False),
    ">=": (True, False),
    "<": (False, True),
    "<=": (False, True),
}
_MOST_CALLS = 100


def option_tallies(plain: Context, request: ChooseSome) -> list[Tally] | None:
    """Each option's tally. Two subsets with equal tallies are both allowed, or neither is.

    None if the condition reads the subset in another way, such as by its order.
    """
    statement, reader = request.site.subject, _Reader(plain, request.options)
    if statement.where:
        read = ir.free_locals(list(ir.walk(statement.where))) - {statement.into}
        known = dict(zip(sorted(read, key=lambda each: each.serial), request.known, strict=True))
        if not reader.follow(statement.where, statement.into, known):
            return None
    return list(zip(reader.totals, reader.marks, strict=True))


class _Reader:
    def __init__(self, plain: Context, options: tuple[Value, ...]) -> None:
        self._context = plain
        self._options = options
        self._calls = 0
        self.totals = [0] * len(options)
        self.marks = [0] * len(options)

    def follow(self, code: object, subset: ir.Local, known: Known) -> bool:
        """Whether every use of the subset is understood. `known` are the locals that never vary."""
        nodes = list(ir.walk(code))
        reassigned = {node.local for node in nodes if isinstance(node, ir.Let)}
        known = {local: value for local, value in known.items() if local not in reassigned}
        # The parts of a condition are run by themselves, and so in the real state.
        if _reads([node.value for node in nodes if isinstance(node, ir.Supposing)], subset):
            return False
        understood: set[ir.Node] = set()
        for node in nodes:
            if isinstance(node, ir.Builtin) and len(node.arguments) == 1:
                understood.update(self._fold(node, subset, known))
            elif isinstance(node, ir.Comparison):
                understood.update(self._comparison(node, subset, known))
            elif isinstance(node, ir.Call):
                understood.update(self._call(node, subset, known))
        return subset not in reassigned and understood.issuperset(_reads(code, subset))

    # ---- The uses that are understood. Each gives the reads of the subset that it accounts for.

    def _fold(self, node: ir.Builtin, subset: ir.Local, known: Known) -> Iterator[ir.Node]:
        items, adds = node.arguments[0], node.name in _ADDING
        if not adds and node.name not in _SEEKS_GREATEST:
            return
        if isinstance(items, ir.Builtin) and items.name == "distinct":
            items, adds = items.arguments[0], False
        reads, is_plain = _reads(items, subset), items is node.arguments[0]
        stands_alone = is_plain and len(reads) == 1 and _needs(node) <= {subset, *known}
        # Taking away one copy of an item that is listed twice does not add up.
        counts_the_rest = adds and len(set(self._options)) == len(self._options)
        if stands_alone and reads[0] in _folded_parts(items, counts_the_rest):
            evaluate = self._function(node, subset, known)
            alone = [evaluate((option,)) for option in self._options]
            if adds:
                of_none = evaluate(())
                self._add_total([each - of_none for each in alone])
            else:
                self._add_extreme(alone, _SEEKS_GREATEST[node.name])
            yield reads[0]
        elif _is_read(items, subset) and not adds:
            self._add_kinds(list(self._options), counted=False)
            yield items
        elif isinstance(items, ir.Comprehension):
            for loop in items.clauses:
                if isinstance(loop, ir.Loop) and _is_read(loop.source, subset):
                    self._loop(items, loop, known, adds, node.name if is_plain else "")
                    yield loop.source

    def _loop(
        self, items: ir.Comprehension, loop: ir.Loop, known: Known, adds: bool, fold: str
    ) -> None:
        """The loop's body reads more than its own item, of which it sees only some features."""
        features = list(_features([items.clauses, items.item], loop.local, known))
        functions = [self._function(each, loop.local, known) for each in features]
        seen = [tuple(function(option) for function in functions) for option in self._options]
        if fold in ("any", "all") and len(items.clauses) == len(features) == 1:
            grows = _grows_with(items.item, features[0])
            if grows is not None and all(type(each) in (int, Fraction) for (each,) in seen):
                # As in "no unit to spare", where only the weakest need be tested.
                self._add_extreme(seen, grows == _SEEKS_GREATEST[fold])
                return
        self._add_kinds(seen, counted=adds)

    def _comparison(self, node: ir.Comparison, subset: ir.Local, known: Known) -> Iterator[ir.Node]:
        sides = [node.left, node.right]
        if node.operator in ("in", "not in"):
            if _is_read(node.right, subset) and _needs(node.left) <= known.keys():
                item = self._context.settled(self._value(node.left, known))
                self._add_kinds([option == item for option in self._options], counted=False)
                yield node.right
        elif any(map(_is_empty, sides)) and (reads := [x for x in sides if _is_read(x, subset)]):
            self._add_kinds([True] * len(self._options), counted=False)
            yield from reads

    def _call(self, node: ir.Call, subset: ir.Local, known: Known) -> Iterator[ir.Node]:
        for index, argument in enumerate(node.arguments):
            if not _is_read(argument, subset) or any(x.table for x in node.routine.definitions):
                continue
            self._calls += 1
            values = {
                at: self._value(each, known)
                for at, each in enumerate(node.arguments)
                if _needs(each) <= known.keys()
            }
            if self._calls <= _MOST_CALLS and all(
                self.follow(
                    passage.code(),
                    passage.parameters[index],
                    {passage.parameters[at]: value for at, value in values.items()},
                )
                for passage in self._context.link.active_rules.passages(node.routine)
            ):
                yield argument

    # ---- Running parts of the condition

    def _function(
        self, expression: ir.Expression, local: ir.Local, known: Known
    ) -> Callable[[Value], Value]:
        # A copy is compiled afresh, as it must be when a mutant has changed the original.
        c = self._context
        function = c.link.compile(copy(expression), [local, *known])
        return lambda value: function(c, value, *known.values())

    def _value(self, expression: ir.Expression, known: Known) -> Value:
        return self._function(expression, ir.Local("", expression.type), known)(None)

    # ---- Adding a part to each option's tally

    def _add_total(self, amounts: list[Number]) -> None:
        scale = lcm(*(each.denominator for each in amounts))
        room = sum(map(abs, self.totals)) + 1  # More than two subsets can differ by so far.
        pairs = zip(self.totals, amounts, strict=True)
        self.totals = [total + int(amount * scale) * room for total, amount in pairs]

    def _add_marks(self, marks: list[int]) -> None:
        used = max(self.marks).bit_length()
        self.marks = [old | new << used for old, new in zip(self.marks, marks, strict=True)]

    def _add_extreme(self, values: list[Value], greatest: bool) -> None:
        """A value marks itself and all that it beats, so that the best one hides the others."""
        ranked = sorted(set(values) - {None}, reverse=not greatest)
        marks = {value: (2 << rank) - 1 for rank, value in enumerate(ranked)}
        self._add_marks([marks.get(each, 0) for each in values])

    def _add_kinds(self, values: list[Value], *, counted: bool) -> None:
        """Which of the values are present, or how many of each."""
        numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
        if counted:
            self._add_total([(len(values) + 1) ** numbers[each] for each in values])
        else:
            self._add_marks([1 << numbers[each] for each in values])


def _is_read(node: object, local: ir.Local) -> bool:
    return isinstance(node, ir.Read) and node.local is local


def _is_empty(node: ir.Expression) -> bool:
    return not node.items if isinstance(node, ir.Make) else getattr(node, "value", None) == ()


def _reads(code: object, local: ir.Local) -> list[ir.Node]:
    return [node for node in ir.walk(code) if _is_read(node, local)]


def _needs(node: ir.Node) -> set[ir.Local]:
    return ir.free_locals(list(ir.walk(node)))


def _folded_parts(items: ir.Expression, and_the_rest: bool) -> Iterator[ir.Node]:
    """Where the subset can stand in a list, so that each option has a share of its own in it.

    With `and_the_rest`, also in `units - lost` and in `u for u in units if u not in lost`.
    """
    clauses = items.clauses if isinstance(items, ir.Comprehension) else []
    for source in [items, *(each.source for each in clauses if isinstance(each, ir.Loop))]:
        yield source
        if and_the_rest and isinstance(source, ir.Builtin) and source.name == "remove":
            yield source.arguments[1]
    for test in clauses:
        if and_the_rest and isinstance(test, ir.Comparison) and test.operator in ("in", "not in"):
            yield test.right


def _features(code: object, item: ir.Local, known: Known) -> Iterator[ir.Expression]:
    """The largest parts of some code that depend on the item, and on nothing else that varies."""
    if isinstance(code, ir.Expression) and item not in (needs := _needs(code)):
        return
    parts = list(vars(code).values()) if isinstance(code, ir.Node) else code
    # The middle of `a < b < c` is read again outside the comparison that keeps it.
    keeps = isinstance(parts, list) and any(isinstance(each, ir.Keep) for each in [code, *parts])
    if isinstance(code, ir.Expression) and needs <= {item, *known} and not keeps:
        yield code
    elif isinstance(code, ir.Supposing):
        yield ir.Read(code.span, item.type, item)
    elif isinstance(parts, list):
        for part in parts:
            yield from _features(part, item, known)


def _grows_with(node: ir.Expression, feature: ir.Expression) -> bool | None:
    """Whether a number rises, or a test comes true, as the feature rises. None if unknown."""
    if node is feature:
        return True
    if isinstance(node, ir.Arithmetic | ir.Comparison) and node.operator in _GROWS_WITH:
        for side, grows in zip((node.left, node.right), _GROWS_WITH[node.operator], strict=True):
            if (inner := _grows_with(side, feature)) is not None:
                return inner == grows
    return None
