"""The types of the built-ins. What they do is in `runtime.library` and `runtime.searches`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hexlex.checker import chance, ir, types
from hexlex.checker.operators import places
from hexlex.checker.scope import Use
from hexlex.checker.searches import shared
from hexlex.checker.secrecy.sight import check_sees
from hexlex.checker.signatures import match_arguments
from hexlex.checker.types import BOOL, BROKEN, INT, NUMBER, TEXT, List, Type, optional
from hexlex.core.effort import spend
from hexlex.core.wording import counted, suggest
from hexlex.syntax import tree

if TYPE_CHECKING:
    from hexlex.checker.expressions import Expressions

LINES = ("line", "sides_crossed", "corners_touched")  # These follow a line between two centres.
_FUNCTION_ARGUMENTS = ("by", "allow", "cost", "stop", "matters")


@dataclass
class _Call:
    checker: Expressions
    node: tree.Call
    given: dict[str, tree.Expression]
    hint: Type | None

    def result(self, type_: Type, *arguments: ir.Expression) -> ir.Builtin:
        return ir.Builtin(self.node.span, type_, self.node.name.text, list(arguments))

    def place(self, name: str) -> ir.Expression:
        return self.checker.require(self.given[name], self.checker.rulebook.place)

    def items(self, hint: Type | None = None) -> tuple[ir.Expression, Type]:
        return self.checker.items(self.given["xs"], hint)

    def cards(self, hint: Type | None = None) -> tuple[ir.Expression, Type]:
        """The same, but a deck will do."""
        value = self.checker.present(self.checker.check(self.given["xs"], hint and List(hint)))
        return self.checker.as_items(chance.contents(value))

    def items_of(self, wanted: Type) -> ir.Expression:
        return self.each(self.items(wanted)[0], lambda item: self.checker.coerce(item, wanted))

    def each(
        self, items: ir.Expression, hold: Callable[[ir.Expression], ir.Expression]
    ) -> ir.Expression:
        """Holds a list's items to a type; a comprehension's one by one, so that it stays lazy."""
        if isinstance(items, ir.Comprehension):
            item = hold(items.item)
            return ir.Comprehension(items.span, List(item.type), items.clauses, item)
        if not isinstance(items.type, List):
            return items
        local = ir.Local("", items.type.item)
        sample = ir.Read(items.span, local.type, local)
        held = hold(sample)
        if held.type is BROKEN:
            return held
        return items if held is sample else ir.Guard(items.span, List(held.type), items)

    def ordered(self, value: ir.Expression) -> ir.Expression:
        value = self.checker.present(value)
        inside = value.type
        while isinstance(inside, List):
            inside = inside.item
        if isinstance(inside, types.RecordType | types.Optional):
            suggestion = "say what to compare, as in `most(xs, by=_.strength)`"
            return self.checker.mismatch(value, "something with an order", suggestion)
        return value

    def function(
        self, name: str, parameters: list[Type], hold: Callable[[ir.Expression], ir.Expression]
    ) -> ir.Function | None:
        if name not in self.given:
            return None
        checker, written = self.checker, self.given[name]
        holes = _holes(checker, written)
        locals_ = [ir.Local("_", each) for each in parameters]
        if holes and len(holes) != len(locals_):
            wanted = "the place left, then the place entered" if len(locals_) == 2 else "one value"
            message = f"`{name}=` needs {counted(len(locals_), '`_`', '`_`s')}, not {len(holes)}"
            suggestion = f"it is given {wanted}; to use one twice or not at all, call a rule"
            checker.fail("wrong-arguments", message, written.span, suggestion)
            return None
        checker.scope.holes.update(zip(holes, locals_, strict=False))
        return ir.Function(written.span, locals_, hold(checker.check(written)))


def _holes(checker: Expressions, written: tree.Expression) -> list[tree.Hole]:
    """The `_`s that belong to this argument and not to a nearer one, from left to right."""
    rulebook = checker.rulebook
    builtins = {n for n in BUILTINS if n not in rulebook.routines and n not in rulebook.types}
    nearer: set[tree.Node] = set()
    for node in tree.walk(written):
        if isinstance(node, tree.Call) and node.name.text in builtins:
            named = [(each.name.text, each) for each in node.arguments if each.name]
            nearer.update(each for name, each in named if name in _FUNCTION_ARGUMENTS)
    found = tree.walk(written, enter=lambda node: node not in nearer)
    return sorted((n for n in found if isinstance(n, tree.Hole)), key=lambda hole: hole.span.start)


def _count(call: _Call) -> ir.Expression:
    return call.result(INT, call.cards()[0])


def _sum(call: _Call) -> ir.Expression:
    items = call.each(call.items()[0], call.checker.as_number)
    item = types.item_hint(items.type) or BROKEN
    return call.result(INT if item is types.NOTHING else types.unranged(item), items)


def _quantifier(call: _Call) -> ir.Expression:
    return call.result(BOOL, call.items_of(BOOL))


def _distinct(call: _Call) -> ir.Expression:
    items, item = call.items(types.item_hint(call.hint))
    return call.result(List(item), items)


def _part(call: _Call) -> ir.Expression:
    items, item = call.items(types.item_hint(call.hint))
    return call.result(List(item), items, call.checker.require(call.given["n"], types.Int(0)))


def _shuffled(call: _Call) -> ir.Expression:
    item = types.item_hint(call.hint)
    cards = call.checker.check(call.given["xs"], item and List(item))
    return chance.shuffled(call.node.span, chance.as_deck(call.checker, cards))


def _end(call: _Call) -> ir.Expression:
    items, item = call.items(call.hint)
    return call.result(optional(item), items)


def _item(call: _Call) -> ir.Expression:
    items, item = call.items(call.hint)
    return call.result(optional(item), items, call.checker.require(call.given["n"], INT))


def _extreme(call: _Call) -> ir.Expression:
    checker, written = call.checker, [each.value for each in call.node.arguments]
    if len(written) == 1:
        items = call.each(call.items(call.hint)[0], call.ordered)
        return call.result(optional(types.item_hint(items.type) or BROKEN), items)
    values = [call.ordered(value) for value in checker.together(written, None)]
    return call.result(checker.common_type(values), *values)


def _rounding(call: _Call) -> ir.Expression:
    return call.result(INT, call.checker.number(call.given["x"]))


def _absolute(call: _Call) -> ir.Expression:
    value = call.checker.number(call.given["x"])
    return call.result(types.unranged(value.type), value)


def _ordering(call: _Call) -> ir.Expression:
    items, item = call.cards(types.item_hint(call.hint))
    if "by" not in call.given:
        items = call.each(items, call.ordered)
    ordering = call.result(items.type, items)
    ordering.by = call.function("by", [item], call.ordered)
    return ordering


def _round_down(call: _Call) -> ir.Expression:
    value = call.checker.number(call.given["x"])
    items = call.each(call.items()[0], call.checker.as_number)
    return call.result(optional(types.item_hint(items.type) or BROKEN), value, items)


def _shift(call: _Call) -> ir.Expression:
    checker, written = call.checker, call.given["x"]
    if checker.needs_hint(written):
        items, item = call.items(call.hint)
        value = checker.check(written, item)
    else:
        value = checker.check(written)
        items, item = call.items(value.type)
    if not isinstance(item, types.Optional):
        value = checker.present(value)
    if types.join(value.type, item) is None:
        value = checker.coerce(value, item)
    return call.result(item, value, checker.require(call.given["n"], INT), items)


def _table_keys(call: _Call) -> ir.Expression:
    checker, written, axis = call.checker, call.given["table"], call.node.name.text
    name = written.text if isinstance(written, tree.Name) else written.span.one_line
    routine = checker.rulebook.routines.get(name)
    tables = [each.table for each in routine.definitions] if routine else []
    if routine is None or routine.category != "table":
        known = [
            each.name for each in checker.rulebook.routines.values() if each.category == "table"
        ]
        suggestion = suggest(name, known, f"give a table's name, as in `{axis}(results)`")
        word = tree.Word(written.span, name)
        checker.environment.unknown(
            "unknown-name", word, f"no table is called `{name}`", suggestion
        )
        return ir.broken(call.node.span)
    checker.environment.uses.append(Use(checker.scope.sections, routine, written.span))
    positions = [table.axes.get(axis) for table in tables if table]
    if None in positions:
        message = f"the table `{name}` has no {axis} of single keys"
        suggestion = "a grid table's corner names its keys, as in `| die \\ odds |`"
        return checker.fail("type-mismatch", message, written.span, suggestion)
    for table in filter(None, tables):
        spend(len(table.spelled_out(axis)))
    key_types = {routine.parameters[each][1] for each in positions if each is not None}
    if len(key_types) > 1:
        message = f"the versions of the table `{name}` have different {axis}"
        return checker.fail("type-mismatch", message, written.span, "lay them out alike")
    return ir.TableKeys(call.node.span, List(next(iter(key_types), BROKEN)), routine, axis)


def _unknown(call: _Call) -> ir.Expression:
    return call.result(types.NOTHING, call.checker.require(call.given["what"], TEXT))


def _ratio(call: _Call) -> ir.Expression:
    return call.result(TEXT, call.checker.number(call.given["x"]))


def _title(call: _Call) -> ir.Expression:
    return call.result(TEXT, call.checker.check(call.given["x"]))


def _neighbours(call: _Call) -> ir.Expression:
    return call.result(List(call.checker.rulebook.place), call.place("p"))


def _neighbour(call: _Call) -> ir.Expression:
    hour = call.checker.number(call.given["hour"])
    return call.result(optional(call.checker.rulebook.place), call.place("p"), hour)


def _coordinate(call: _Call) -> ir.Expression:
    return call.result(optional(INT), call.place("p"))


def _between(call: _Call) -> ir.Expression:
    rulebook = call.checker.rulebook
    results = {
        "edge": optional(rulebook.edge),
        "distance": optional(INT),
        "line": List(List(optional(rulebook.place))),
        "sides_crossed": List(rulebook.edge),
        "corners_touched": List(List(optional(rulebook.place))),
        "bearing": optional(NUMBER),
    }
    return call.result(results[call.node.name.text], call.place("a"), call.place("b"))


def _around(call: _Call) -> ir.Expression:
    radius = call.checker.require(call.given["n"], INT)
    return call.result(List(call.checker.rulebook.place), call.place("p"), radius)


def _region(call: _Call) -> ir.Expression:
    name = call.checker.require(call.given["name"], TEXT)
    if isinstance(name, ir.Constant) and name.type is TEXT:
        known = call.checker.environment.atlas.regions()
        if known is not None and name.value not in known:
            suggestion = suggest(name.value, sorted(known), "list it under `regions` in a map")
            call.checker.fail(
                "unknown-region", f"no map has a region `{name.value}`", name.span, suggestion
            )
    return call.result(List(call.checker.rulebook.place), name)


def _search(call: _Call) -> ir.Expression:
    checker, given, name = call.checker, call.given, call.node.name.text
    place, sections = checker.rulebook.place, checker.scope.sections
    results = {
        "reach": List(place),
        "cost_to": optional(NUMBER),
        "routes": List(checker.rulebook.route),
        "ways": List(checker.rulebook.route),
    }
    search = ir.Search(
        call.node.span,
        results[name],
        name,
        places(checker, given["start"]),
        places(checker, given["goal"]) if "goal" in given else None,
        checker.number(given["within"]) if "within" in given else None,
        call.function("allow", [place, place], lambda value: checker.coerce(value, BOOL)),
        call.function("cost", [place, place], checker.as_number),
        call.function("stop", [place], lambda value: checker.coerce(value, BOOL)),
        sections[-1] if sections else None,
        call.function("matters", [place], lambda value: checker.coerce(value, BOOL)),
    )
    if isinstance(search.start, ir.Call) and search.start.routine.is_search:
        return shared(checker, search)
    if name == "cost_to" and (not search.cost or types.fits(search.cost.body.type, INT)):
        search.type = optional(INT)
    return search


_SEARCH_OPTIONS = "allow= cost= stop= within="
# Parameters that end in `?` are optional. So are those that end in `=`, which are given by name.
BUILTINS: dict[str, tuple[str, Callable[[_Call], ir.Expression]]] = {
    name: (parameters, check)
    for names, parameters, check in [
        ("count", "xs", _count),
        ("sum", "xs", _sum),
        ("any all", "xs", _quantifier),
        ("distinct reverse", "xs", _distinct),
        ("take drop", "xs n", _part),
        ("shuffled", "xs", _shuffled),
        ("first last", "xs", _end),
        ("item", "xs n", _item),
        ("min max", "xs", _extreme),
        ("floor ceil", "x", _rounding),
        ("abs", "x", _absolute),
        ("sorted least most", "xs by=", _ordering),
        ("round_down", "x xs", _round_down),
        ("shift", "x n xs", _shift),
        ("columns rows", "table", _table_keys),
        ("unknown", "what", _unknown),
        ("ratio", "x", _ratio),
        ("title", "x", _title),
        ("sees", "player x", lambda call: check_sees(call.checker, call.node.span, call.given)),
        ("neighbours", "p", _neighbours),
        ("neighbour", "p hour", _neighbour),
        ("column row", "p", _coordinate),
        ("edge distance bearing line sides_crossed corners_touched", "a b", _between),
        ("around", "p n", _around),
        ("region", "name", _region),
        ("reach", f"start {_SEARCH_OPTIONS}", _search),
        ("cost_to routes", f"start goal {_SEARCH_OPTIONS}", _search),
        ("ways", f"start goal? {_SEARCH_OPTIONS} matters=", _search),
    ]
    for name in names.split()
}


def check_builtin(checker: Expressions, node: tree.Call, hint: Type | None) -> ir.Expression:
    written, check = BUILTINS[node.name.text]
    if check is _extreme and len(node.arguments) > 1 and not any(a.name for a in node.arguments):
        return check(_Call(checker, node, {}, hint))
    parameters = [each.rstrip("=?") for each in written.split()]
    named = [each.rstrip("=") for each in written.split() if each.endswith("=")]
    signature = f"{node.name.text}({', '.join(written.replace('=', '=...').split())})"
    report, positional = checker.environment.report, len(parameters) - len(named)
    spared = [each[:-1] for each in written.split() if each[-1] in "=?"]
    given = match_arguments(report, node, parameters, spared, signature, positional)
    return ir.broken(node.span) if given is None else check(_Call(checker, node, given, hint))
