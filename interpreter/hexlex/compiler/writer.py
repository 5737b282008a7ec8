"""The Python module that one routine becomes, while it is being written."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Flag, auto
from itertools import count
from types import CodeType
from typing import Any

from hexlex.checker import ir
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Passage, Section
from hexlex.checker.types import Field, Kind
from hexlex.compiler.plans import Plans
from hexlex.compiler.templates import Filling, literal, name, py, py_statements
from hexlex.compiler.tidying import tidied
from hexlex.core.source import Span
from hexlex.core.values import Value
from hexlex.runtime.linkage import Mode
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.world import names_things


class Speedups(Flag):
    """None of them may change a value or a citation. The tests turn each off.

    Nor may they change an error, but that a lazy search can put one off until its list is needed.
    """

    CACHES = auto()  # Cache the values of rules that are slow, large or recursive.
    WORLD_CACHES = auto()  # Let what reads no state stay cached from one run to the next.
    PRICE_LISTS = auto()  # Cache the costs of a search's steps.
    LAZY_SEARCHES = auto()  # To see whether a piece can move, try the nearest places first.
    NEARBY_PIECES = auto()  # Keep a table of the pieces next to each hex.
    CHANGED_PIECES = auto()  # Test an invariant only of the pieces that a change can have touched.
    INLINING = auto()  # Write short rules and blocks out where they are called.
    INDEXES = auto()  # List the members of a kind by the value of a fixed field.
    SHARED_SEARCHES = auto()  # Let pieces that agree in the fields read share one search.
    PRESENCE = auto()  # Let a move spare the caches that ask only who is on the map.
    DIRECT_CALLS = auto()  # Call a procedure that cannot pause without the machine's help.
    TIDYING = auto()  # Drop needless temporaries, and tests whose verdicts cannot matter.
    SHORT_FORMS = auto()  # Write simple cases of lists, texts and numbers without the library's.
    SEARCH_LOOPS = auto()  # Write a `reach` that keeps no ways as loops, with its rules inside.


ALL_SPEEDUPS = ~Speedups(0)
_MOST_COPIED = 2_000  # Nodes in one unit.
_MOST_LOOPS = 6  # Python allows 20 in all.
_FREE_STEPS, _MOST_FREE_TURNS = 12, 6


@dataclass(frozen=True)
class Target:
    """All that compiled code depends on besides the rules."""

    mode: Mode
    doubtful_fields: frozenset[Field] = frozenset()
    assumed_map: bool = False
    on_grid: bool = False
    kinds_on_map: frozenset[Kind] = frozenset()  # Those of the world's pieces that have an `at`.
    speedups: Speedups = ALL_SPEEDUPS
    seen: int = 0  # The citations that it need not make.
    assumed_links: bool = False
    veiled: bool = False  # The world is one viewer's, with secrets left out.


@dataclass
class Unit:
    """Compiled code, with the globals that it expects."""

    code: CodeType
    constants: dict[str, Any]
    needs: list[str]  # The units that it calls directly.
    kinds: dict[str, Kind] = field(default_factory=dict)
    caches: list[str] = field(default_factory=list)  # Each world has its own.
    functions: list[str] = field(default_factory=list)


def local_name(local: ir.Local) -> str:
    return f"l{local.serial}"


def cache_name(function: str) -> str:
    return f"{function}_cache"


def is_local_name(identifier: str) -> bool:
    """Only these are carried across a pause."""
    return identifier[0] == "l" and identifier[1:2].isdigit()


def _storing(statements: list[ast.stmt], template: str, key: ast.expr) -> list[ast.stmt]:
    """With the template in the place of each `return`."""
    stored: list[ast.stmt] = []
    for each in statements:
        if isinstance(each, ast.Return) and each.value:
            return stored + py_statements(template, each.value, key)
        if isinstance(each, ast.If | ast.For | ast.While | ast.Try):
            each.body = _storing(each.body, template, key)
            each.orelse = _storing(each.orelse, template, key)
        stored.append(each)
    return stored


class Writer:
    """In the code, `c` is the context, `V` its columns, `l...` a local and `t...` a temporary."""

    def __init__(
        self, prefix: str, active_rules: ActiveRules, plans: Plans, target: Target
    ) -> None:
        self.prefix = prefix
        self.active_rules = active_rules
        self.plans = plans
        self.costs = plans.costs
        self.target = target
        self.citing = target.mode is not Mode.PLAIN
        self.tracing = target.mode is Mode.TRACED
        self.shortens = Speedups.SHORT_FORMS in target.speedups
        self.section: Section | None = None
        self.module: list[ast.stmt] = []
        self.body = self.module
        self.aliases: dict[ir.Local, str] = {}
        self.needs: dict[str, None] = {}
        self.sampled: set[ir.Node] = set()  # The calls and searches that need give only some items.
        self.loops = 0  # How many are open round the present statement.
        self.kinds: dict[str, Kind] = {}
        self._constants: dict[str, Any] = {}
        self._caches: list[str] = []
        self._serials = count()
        self._copied = 0
        self.function: ast.FunctionDef | None = None
        self.reading_state: set[ast.FunctionDef] = set()
        # For a function with a cache: the statements that work, how it keeps a result, and where.
        self.storing: dict[ast.FunctionDef, tuple[list[ast.stmt], str, ast.expr]] = {}
        self.has_frames = False  # While it writes the blocks of a procedure.
        self.mentions: dict[ast.AST, set[str]] = {}  # Each is a `pass` that counts as a read.

    def finish(self) -> Unit:
        for body, template, key in self.storing.values():
            body[:] = _storing([*body, *py_statements("return None")], template, key)
        for function in self.reading_state:
            body = self.storing[function][0] if function in self.storing else function.body
            body[:0] = py_statements("V = c.columns")
        if Speedups.TIDYING in self.target.speedups and not self.tracing:
            self.module[:] = [
                tidied(it) if type(it) is ast.FunctionDef else it for it in self.module
            ]
        code = compile(ast.Module(self.module, []), "<hexlex>", "exec")
        functions = [each.name for each in self.module if type(each) is ast.FunctionDef]
        return Unit(code, self._constants, list(self.needs), self.kinds, self._caches, functions)

    def may_copy(self, nodes: int) -> bool:
        """Takes room to write code out again, so that short rules never make a vast unit."""
        self._copied += nodes
        return self._copied <= _MOST_COPIED

    def has_room_for(self, loops: int) -> bool:
        """Whether code with so many loops of its own may be written out here."""
        return self.loops + loops <= _MOST_LOOPS

    # ---- Names

    def temporary(self) -> str:
        return f"t{next(self._serials)}"

    def local(self, local: ir.Local) -> str:
        return self.aliases.get(local) or local_name(local)

    def unit(self, identifier: str) -> ast.expr:
        """The function of another unit, which is then loaded with this one."""
        self.needs[identifier] = None
        return name(identifier)

    def share(self, thing: object) -> ast.expr:
        """A global that holds a Python object."""
        identifier = f"{self.prefix}_k{len(self._constants)}"
        self._constants[identifier] = thing
        return name(identifier)

    def shared(self, value: ast.expr) -> object:
        """The object that a global holds, if `share` made it."""
        return self._constants.get(value.id) if isinstance(value, ast.Name) else None

    def world_cache(self, function: str | None) -> ast.expr:
        """A global that holds a cache of what depends on no state, perhaps a function's own."""
        self._caches.append(cache_name(function or f"{self.prefix}_{self.temporary()}"))
        return name(self._caches[-1])

    def constant(self, value: Value, span: Span) -> ast.expr:
        if value is None or isinstance(value, int | str):
            return literal(value)
        if names_things(value):
            return py("c.world.bind(_0, _1)", self.share(value), self.share(span))
        return self.share(value)

    def site(self, kind: SiteKind, span: Span, label: str = "", subject: object = None) -> ast.expr:
        return self.share(Site(kind, label, span, self.section, subject))

    def column(self, number: int) -> ast.expr:
        assert self.function
        self.reading_state.add(self.function)
        return py("V[_0]", literal(number))

    # ---- Statements

    def emit(self, template: str, *fillings: Filling) -> None:
        self.body += py_statements(template, *fillings)

    def keep(self, value: ast.expr) -> ast.expr:
        """The value, worked out now, in a form that may be used any number of times."""
        if isinstance(value, ast.Name | ast.Constant):
            return value
        self.emit("_0 = _1", temporary := self.temporary(), value)
        return name(temporary)

    @contextmanager
    def mentioning(self, node: ir.Expression) -> Iterator[None]:
        """Keeps alive the locals that an expression names, though a speed-up may not read them.

        A run may go on in another mode, so its frames must be the same in all.
        """
        has_frames, self.has_frames = self.has_frames, False
        if has_frames:
            named = map(self.local, ir.free_locals(list(ir.walk(node))))
            if names := {*filter(is_local_name, named)}:
                self.body.append(mention := ast.Pass(lineno=1, col_offset=0))
                self.mentions[mention] = names
        yield
        self.has_frames = has_frames

    @contextmanager
    def into(self, body: list[ast.stmt]) -> Iterator[list[ast.stmt]]:
        outer, self.body = self.body, body
        yield body
        self.body = outer

    @contextmanager
    def under(self, heading: str, *fillings: Filling) -> Iterator[Any]:
        """Writes the body of an `if`, `for`, `while` or inner `def`."""
        node: Any = py_statements(f"{heading}: pass", *fillings)[0]
        self.body.append(node)
        self.loops += (is_loop := isinstance(node, ast.For | ast.While))
        with self.into(node.body):
            yield node
        self.loops -= is_loop

    @contextmanager
    def attempt(self, template: str, *fillings: Filling) -> Iterator[None]:
        """Writes the body of the `try` that a template ends with."""
        self.emit(template, *fillings)
        node = self.body[-1]
        assert isinstance(node, ast.Try)
        with self.into(node.body):
            yield

    def begin_function(self, identifier: str, parameters: list[str]) -> ast.FunctionDef:
        """Starts a function of the module, and goes on writing there."""
        function = py_statements("def _0(c, _1): pass", identifier, parameters)[0]
        assert isinstance(function, ast.FunctionDef)
        self.module.append(function)
        self.function, self.body = function, function.body
        return function

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Returns to the present function after a block that begins others."""
        function, body = self.function, self.body
        yield
        self.function, self.body = function, body

    # ---- What a run records

    def cite(self, bits: int) -> None:
        if self.citing and (bits := bits & ~self.target.seen):
            self.emit("c.cited |= _0", literal(bits))

    def would_cite(self, passage: Passage) -> bool:
        bits = passage.bits | self.active_rules.rulebook.probes.get(passage, 0)
        return self.citing and bool(bits & ~self.target.seen)

    def cite_map(self) -> None:
        if self.target.assumed_map:
            self.emit("c.cited |= c.world.map_bit")

    def probe(self, subject: object) -> None:
        self.cite(self.active_rules.rulebook.probes.get(subject, 0))

    def trace(self, template: str, *fillings: Filling) -> None:
        if self.tracing:
            self.emit(template, *fillings)

    def charge(self, steps: ast.expr, span: Span) -> None:
        template = "c.fuel -= _0\nif c.fuel < 0: raise c.out_of_steps(_1)"
        self.emit(template, steps, self.site(SiteKind.LOOP, span))

    def charge_for_each(
        self, items: ast.expr, steps: int, span: Span, *, is_innermost: bool = False
    ) -> None:
        """A few turns of an innermost loop are free, since what is round it has paid for one."""
        cost = py("len(_0)" if steps == 1 else "len(_0) * _1", items, literal(steps))
        if is_innermost:
            free_turns = min(1 + _FREE_STEPS // steps, _MOST_FREE_TURNS)
            with self.under("if len(_0) > _1", items, literal(free_turns)):
                self.charge(cost, span)
        else:
            self.charge(cost, span)
