"""Compiling a function that works out its value once for each set of arguments.

The function looks in its cache, and failing that does the work, and keeps what it returns. A cache
that depends on state belongs to the state, which drops it at a write to any column that it may
read; any other lasts as long as the world. An entry holds the value and, as the mode needs, its
citations and where the trace has its working.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from hexlex.checker import ir, types
from hexlex.checker.builtins import LINES
from hexlex.checker.model import Routine
from hexlex.compiler.operators import has_identity
from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import Speedups, Writer, cache_name, local_name
from hexlex.core.source import Span
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.state import ON_THE_MAP, CacheSlot
from hexlex.runtime.support.library import SHORT_LIST

MEASURES = ("distance", "bearing", *LINES)
_MOST_CACHED = 200_000
# For each mode: how a function looks in its cache, how it works, and how it keeps what it returns.
_PLAIN = (
    "if _0 in cache: return cache[_0]",
    "if True: pass",
    "found = cache[_1] = _0; return found",
)
_CITED = (
    "if entry := cache.get(_0): c.cited |= entry[1]; return entry[0]",
    "before, c.cited = c.cited, 0\ntry: pass\nfinally: c.cited |= before",
    "found = _0; cache[_1] = found, c.cited; return found",
)
_TRACED = (
    """
if (entry := cache.get(_0)) and c.repeats(_1, entry[2], entry[0]):
    c.cited |= entry[1]
    return entry[0]
""",
    "before, mark, c.cited = c.cited, c.mark(), 0\ntry: pass\nfinally: c.cited |= before",
    "found = _0; cache[_1] = found, c.cited, c.call_at(mark); return found",
)


def _lasts(writer: Writer, subject: object) -> bool:
    reads_state = writer.active_rules.dependencies.footprint(subject).state_read
    return not reads_state and Speedups.WORLD_CACHES in writer.target.speedups


def cache_for(writer: Writer, subject: object, identifier: str | None = None) -> ast.expr:
    """A cache that stays true for as long as the subject's value does."""
    graph = writer.active_rules.dependencies
    footprint = graph.footprint(subject)
    columns = frozenset(each.number for each in footprint.state_read)
    places = {each for each in footprint.state_read if each.locates}
    is_known = not writer.target.veiled and places.isdisjoint(writer.target.doubtful_fields)
    may_spare = places and is_known and Speedups.PRESENCE in writer.target.speedups
    if may_spare and not writer.plans.reads_places(subject):
        columns = columns - {each.number for each in places} | {ON_THE_MAP}
    slot = writer.share(CacheSlot(columns))
    cache = (
        writer.world_cache(identifier)
        if _lasts(writer, subject)
        else py("c.state.caches.get(_0) or c.state.cache(_0)", slot)
    )
    if writer.citing and "reach" in footprint.uses:
        searches = {each for each in graph.nodes_behind(subject) if isinstance(each, ir.Search)}
        template = "c.focus.cache(_0) if c.focus and c.focus.bears_on(_1) else _2"
        return py(template, slot, writer.share(searches), cache)
    return cache


def is_cached(writer: Writer, subject: object) -> bool:
    """In a trace, only the call of a rule has a node for a repeat to share."""
    if writer.tracing and not isinstance(subject, Routine):
        return False
    if writer.sampled and not any(isinstance(each, ir.Call) for each in writer.sampled):
        return False  # A sample is seldom wanted twice, and is soon taken unless it takes others.
    return Speedups.CACHES in writer.target.speedups and writer.plans.is_worth_caching(subject)


def begin_cached(
    writer: Writer, identifier: str, parameters: list[ir.Local], subject: object, span: Span
) -> None:
    """Begins the function that works out a rule or some code, behind a cache if it is worth one."""
    names = [local_name(each) for each in parameters]
    function = writer.begin_function(identifier, names)
    if not is_cached(writer, subject):
        return
    pay_for_hashing(writer, parameters, span)
    keys = [*map(_key_of, parameters)]
    writer.emit("cache = _0", cache_for(writer, subject, identifier))
    # There are only so many things, so a cache by one of them needs no bound.
    has_few_keys = len(parameters) < 2 and all(has_identity(each.type) for each in parameters)
    key = keys[0] if len(keys) == 1 else tuple_of(keys)
    if not has_few_keys:
        writer.emit("key = _0", key)
        key = name("key")
    look, begin, keep = _TRACED if writer.tracing else _CITED if writer.citing else _PLAIN
    writer.emit(look, key, *[writer.share(Site(SiteKind.REPEAT, "", span))] * writer.tracing)
    if not has_few_keys:
        writer.emit(f"if len(cache) >= {_MOST_CACHED}: cache.clear()")
    writer.emit(begin)
    work = function.body[-1]
    assert isinstance(work, ast.If | ast.Try)
    writer.body, writer.storing[function] = work.body, (work.body, keep, key)


def _key_of(parameter: ir.Local) -> ast.expr:
    """A fraction is very slow to hash."""
    template = "_0.as_integer_ratio()" if parameter.type is types.NUMBER else "_0"
    return py(template, local_name(parameter))


def is_simple(type_: types.Type) -> bool:
    """Whether its values are quick to hash."""
    present = types.present(type_)
    return isinstance(present, types.Enum | types.Kind | types.Int) or present is types.BOOL


def call_of(writer: Writer, rule: Routine, identifier: str, arguments: list[ast.expr]) -> ast.expr:
    """A cache that lasts is nearly always hit, so the caller looks there before it calls."""
    function = writer.unit(identifier)
    may_look = writer.shortens and not writer.citing and bool(arguments)
    is_cheap_key = all(is_simple(type_) for _, type_ in rule.parameters)
    if not (may_look and is_cheap_key and is_cached(writer, rule) and _lasts(writer, rule)):
        return py("_0(c, _1)", function, arguments)
    value, key = writer.temporary(), writer.temporary()
    template = "_0 if (_0 := _1.get(_2 := _3, _1)) is not _1 else _4(c, _5)"
    # A call with `*` would use the C stack, which a deep recursion could exhaust.
    whole, again = arguments[0], [name(key)]
    if len(arguments) > 1:
        whole = tuple_of(arguments)
        again = [py("_0[_1]", key, literal(at)) for at in range(len(arguments))]
    return py(template, value, cache_name(identifier), key, whole, function, again)


def cached_measure(
    writer: Writer, what: str, measure: ast.expr, places: list[ast.expr]
) -> ast.expr:
    """One of the `MEASURES`. They depend on the map alone, so all the rules share their caches."""
    if Speedups.WORLD_CACHES not in writer.target.speedups:
        return writer.keep(measure)
    value = writer.temporary()
    with unless_known(writer, name(cache_name(what)), tuple_of(places), value):
        writer.emit("_0 = _1", value, measure)
    return name(value)


@contextmanager
def unless_known(writer: Writer, cache: ast.expr, key: ast.expr, into: str) -> Iterator[None]:
    """Looks a value up. The block writes what works it out, where the cache lacks it."""
    kept, kept_key = writer.keep(cache), writer.temporary()
    with writer.under("if (_0 := _1.get(_2 := _3, _1)) is _1", into, kept, kept_key, key):
        yield
        template = f"if len(_0) >= {_MOST_CACHED // 10}: _0.clear()\n_0[_1] = _2"
        writer.emit(template, kept, kept_key, into)


def pay_for_hashing(writer: Writer, parameters: list[ir.Local], span: Span) -> None:
    """A list is hashed item by item."""
    for each in parameters:
        if types.is_nested(each.type):
            site = writer.site(SiteKind.LIST, span, subject=each.type)
            writer.emit("lib.nested(c, _0, _1)", site, local_name(each))
        elif isinstance(types.present(each.type), types.List | types.Deck):
            with writer.under("if _0 and len(_0) > _1", local_name(each), literal(SHORT_LIST)):
                writer.charge(py("len(_0) >> 5", local_name(each)), span)
