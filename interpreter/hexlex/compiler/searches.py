"""Compiling searches, and deciding which costs of steps can be cached.

A cost often has a part that seldom changes, such as the terrain's, and a few amendments that look
at the pieces, such as one for leaving an enemy's zone. The cached price list leaves those out. The
search tests their conditions at each place that it leaves, and only where one holds does it price
the steps in full.
"""

from __future__ import annotations

import ast
from contextlib import ExitStack
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.checker.data_flow import Parts
from hexlex.checker.model import Amendment, Definition, Routine
from hexlex.compiler.caches import cache_for, is_simple, unless_known
from hexlex.compiler.search_loops import SearchLoops
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import Speedups, Writer
from hexlex.runtime.focus import SearchSite
from hexlex.runtime.linkage import description_name
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.world import value_attribute

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler

_SIDES_OF_A_HEX = 6
_WARILY = """
depth = c.depth
try: pass
except lib.HexlexError: c.depth = depth; return True
"""
_WARILY_CITING = f"cited, c.cited = c.cited, 0{_WARILY}finally: c.cited = cited"


def compile_search(compiler: ExpressionCompiler, node: ir.Search) -> ast.expr:
    if node.is_named:
        search, places, movement = _shared(compiler, node)
    else:
        places, within = _ends(compiler, node, node.start)
        search = _site(compiler.writer, node, node)
        if found := _as_loops(compiler, node, search, places[0], within):
            return found
        movement = _movement(compiler, node, search, within)
    if node.name == "ways":
        places += [] if node.goal else [literal(None)]
        matters = compiler.function(node.matters)
        return py("ways.ways(c, _0, _1, _2, _3)", search, places, movement, matters)
    return py("searches._0(c, _1, _2, _3)", node.name, search, places, movement)


def _as_loops(
    compiler: ExpressionCompiler,
    node: ir.Search,
    search: ast.expr,
    starts: ast.expr,
    within: ast.expr,
) -> ast.expr | None:
    """A `reach` that need keep no ways. None if the general search must run."""
    writer = compiler.writer
    inside = sum(type(each) in (ir.Loop, ir.Search) for each in ir.walk(node))
    if node.name != "reach" or not writer.has_room_for(inside):
        return None
    loops = SearchLoops(compiler, node, _steps(writer, node))
    if node in writer.sampled:
        return loops.few_places(starts, within)
    speedups = writer.target.speedups
    if writer.tracing or writer.target.assumed_links or Speedups.SEARCH_LOOPS not in speedups:
        return None
    if not node.cost:
        return _flood(compiler, node, loops, search, starts, within)
    if writer.citing or Speedups.PRICE_LISTS not in speedups or _often_changing(writer, node.cost):
        return None
    prices = py("searches.price_list(_0)", _price_lists(compiler, node.cost))
    return loops.cheapest_first(search, starts, within, prices)


def _flood(
    compiler: ExpressionCompiler,
    node: ir.Search,
    loops: SearchLoops,
    search: ast.expr,
    starts: ast.expr,
    within: ast.expr,
) -> ast.expr:
    """`reach` where each step costs 1. It keeps no ways, so it cannot cite the way to one place."""
    writer, result = compiler.writer, compiler.writer.temporary()
    with ExitStack() as blocks:
        if writer.citing:
            with writer.under("if c.focus") as focused:
                rules = [compiler.function(node.allow), literal(None), compiler.function(node.stop)]
                template = "_0 = searches.reach(c, _1, _2, searches.movement_of(c, _1, _3, _4))"
                writer.emit(template, result, search, starts, rules, within)
            blocks.enter_context(writer.into(focused.orelse))
        with ExitStack() as unless_cached:
            if (key := _shared_key(writer, node, starts, within)) is not None:
                cache = cache_for(writer, [node.allow, node.stop])
                unless_cached.enter_context(unless_known(writer, cache, key, result))
            call = "searches.cited_flood(c, _1, _2)" if writer.citing else "_1(c, _2)"
            writer.emit(f"_0 = {call}", result, *loops.flood(starts, within))
        if writer.citing:
            writer.emit("c.cited |= _0[1]; _0 = _0[0]", result)
    return name(result)


def _shared_key(
    writer: Writer, node: ir.Search, starts: ast.expr, within: ast.expr
) -> ast.expr | None:
    """All that a search depends on besides the state, unless that is a list or a whole piece."""
    if Speedups.SHARED_SEARCHES not in writer.target.speedups or not isinstance(starts, ast.Tuple):
        return None
    uses = writer.plans.locals_behind_values.of([node.allow, node.stop])
    for local, fields in uses.items():
        kind = types.present(local.type)
        is_piece = isinstance(kind, types.Kind) and kind.is_piece
        if not (_are_enough(writer, local, fields) if is_piece else is_simple(kind)):
            return None
    return tuple_of([*starts.elts, within, *_key(writer, uses).elts])


def compile_description(compiler: ExpressionCompiler, search: Routine) -> None:
    """A function of a named search's arguments, which gives its starts and its `Movement`."""
    writer = compiler.writer
    definition, node = _described(writer, search)
    writer.section = definition.section
    writer.begin_function(writer.prefix, list(map(writer.local, definition.parameters)))
    writer.cite(definition.bits)
    places, within = _ends(compiler, node, node.start)
    movement = _movement(compiler, node, _site(writer, node, node), within)
    writer.emit("return _0, _1", places[0], movement)


def _described(writer: Writer, search: Routine) -> tuple[Definition, ir.Search]:
    definition = writer.active_rules.definition(search)
    assert definition and isinstance(definition.value, ir.Search)
    return definition, definition.value


def _shared(
    compiler: ExpressionCompiler, node: ir.Search
) -> tuple[ast.expr, list[ast.expr], ast.expr]:
    writer, call = compiler.writer, node.start
    assert isinstance(call, ir.Call)
    function = writer.unit(description_name(call.routine))
    given = writer.keep(py("_0(c, _1)", function, compiler.temporaries(call.arguments)))
    goals, within = _ends(compiler, node, None)
    if node.within:
        writer.emit("_0[1].within = _1", given, within)
    search = _site(writer, node, _described(writer, call.routine)[1])
    return search, [py("_0[0]", given), *goals], py("_0[1]", given)


def _ends(
    compiler: ExpressionCompiler, node: ir.Search, start: ir.Expression | None
) -> tuple[list[ast.expr], ast.expr]:
    """The starts and the goals, as far as there are any, and the limit."""
    ends = [each for each in (start, node.goal) if each]
    values = compiler.temporaries([*ends, *([node.within] if node.within else [])])
    within = values.pop() if node.within else literal(None)
    compiler.writer.cite_map()
    return [
        value if isinstance(end.type, types.List) else tuple_of([value])
        for end, value in zip(ends, values, strict=True)
    ], within


def _site(writer: Writer, node: ir.Search, rules: ir.Search) -> ast.expr:
    """`rules` is the search that says how steps are made: the same one, or the one it names."""
    site = Site(SiteKind.SEARCH, node.name, node.span, rules.section)
    return writer.share(SearchSite(site, node, _steps(writer, rules)))


def _steps(writer: Writer, node: ir.Search) -> int:
    """What it costs the budget to leave one place."""
    costs = writer.costs
    return 4 + _SIDES_OF_A_HEX * costs.of([node.allow, node.cost]) + costs.of(node.stop)


def _movement(
    compiler: ExpressionCompiler, node: ir.Search, search: ast.expr, within: ast.expr
) -> ast.expr:
    rules = [*map(compiler.step_function, (node.allow, node.cost, node.stop)), within]
    if node.cost and Speedups.PRICE_LISTS in compiler.writer.target.speedups:
        rules += _price_lists(compiler, node.cost)
    return py("searches.movement_of(c, _0, _1)", search, rules)


def _price_lists(compiler: ExpressionCompiler, cost: ir.Function) -> list[ast.expr]:
    """The cache of them, the key of this search's, and the test of what they leave out."""
    writer = compiler.writer
    call, left_out = _rule_called(cost), _often_changing(writer, cost)
    if not (call and left_out):
        return [cache_for(writer, cost), _key(writer, writer.plans.locals_used.of(cost))]
    passages = writer.active_rules.passages(call.routine)
    usual = [each.code() for each in passages if each not in left_out]
    unusual = _any_applies(compiler, cost, call, left_out)
    key = _key(writer, writer.plans.locals_used.of(cost, left_out))
    return [cache_for(writer, usual), key, unusual]


def _rule_called(cost: ir.Function) -> ir.Call | None:
    call = cost.body.value if isinstance(cost.body, ir.Guard) else cost.body
    return call if isinstance(call, ir.Call) else None


def _often_changing(writer: Writer, cost: ir.Function) -> list[Amendment]:
    """Its rule's amendments that have a condition, and read the state of pieces or the map."""
    call = _rule_called(cost)
    if not (call and all(isinstance(each, ir.Read | ir.Constant) for each in call.arguments)):
        return []
    graph = writer.active_rules.dependencies
    return [
        line
        for line in writer.active_rules.amendments(call.routine)
        if line.when and any(each.owner for each in graph.footprint(line.code()).state_read)
    ]


def _are_enough(writer: Writer, local: ir.Local, fields: Parts) -> bool:
    """Whether the fields that are read of a local can stand for it in a key."""
    own = local.type.fields.values() if isinstance(local.type, types.Kind) else ()
    return fields <= set(own) and fields.isdisjoint(writer.target.doubtful_fields)


def _key(writer: Writer, uses: dict[ir.Local, Parts]) -> ast.Tuple:
    """The locals that are used; of a piece, where it can be, only the fields read."""
    parts = []
    for local in sorted(uses, key=lambda each: each.serial):
        if _are_enough(writer, local, fields := uses[local]):
            attributes = sorted(value_attribute(each) for each in fields if each)
            parts += [py("_0._1", writer.local(local), each) for each in attributes]
        else:
            parts.append(name(writer.local(local)))
    return tuple_of(parts)


def _any_applies(
    compiler: ExpressionCompiler, cost: ir.Function, call: ir.Call, lines: list[Amendment]
) -> ast.expr:
    """A function of a place: whether one of the lines' conditions holds of a step out of it.

    A test that fails, or cites something, also calls for the steps to be priced in full.
    """
    writer, outer = compiler.writer, compiler.writer.section
    with (
        compiler.closure(cost.parameters[:1], ir.free_locals(list(ir.walk(cost)))) as function,
        writer.attempt(_WARILY_CITING if writer.citing else _WARILY),
    ):
        for line in lines:
            _return_if_it_applies(compiler, cost, call, line)
        writer.emit("return c.cited != 0" if writer.citing else "return False")
    writer.section = outer
    return function


def _return_if_it_applies(
    compiler: ExpressionCompiler, cost: ir.Function, call: ir.Call, line: Amendment
) -> None:
    assert line.when
    writer, (here, there) = compiler.writer, cost.parameters
    read = ir.free_locals(list(ir.walk(line.when)))
    given = (
        each for local, each in zip(line.parameters, call.arguments, strict=True) if local in read
    )
    with ExitStack() as loop:
        if any(isinstance(each, ir.Read) and each.local is there for each in given):
            heading = "for _0 in _1.neighbours"
            loop.enter_context(writer.under(heading, writer.local(there), writer.local(here)))
        compiler.bind(line.parameters, call.arguments)
        writer.section = line.section
        writer.emit("if _0: return True", compiler.value(line.when))
