"""Compiling whether an amendment or a trigger applies."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from hexlex.checker import ir
from hexlex.checker.model import Amendment, Passage, Trigger
from hexlex.compiler.templates import literal, logic, name, tuple_of
from hexlex.compiler.tidying import is_harmless
from hexlex.compiler.writer import Speedups
from hexlex.runtime.sites import Site, SiteKind

if TYPE_CHECKING:
    from hexlex.compiler.expressions import ExpressionCompiler

_MOST_SKIPPED = 8


def site_of(line: Amendment | Trigger, kind: SiteKind) -> Site:
    label = line.verb if isinstance(line, Amendment) else line.timing
    return Site(kind, label, line.span, line.section, line)


class Conditions:
    """Tests each line once, where it is first asked for; so that place must precede every use.

    In a trace a test closes with True, with the conjunct that failed, or with `SetAside`.
    """

    def __init__(
        self,
        compiler: ExpressionCompiler,
        parameters: list[str],
        lines: Sequence[Amendment | Trigger],
    ) -> None:
        self._compiler = compiler
        self._writer = compiler.writer
        self._parameters = parameters
        self._in_force = set(lines)
        self.prevailing = {other for line in lines for other in line.yields_to}
        self._flags: dict[Passage, ast.expr] = {}

    def enter(self, passage: Passage) -> None:
        """Makes the passage's names for the parameters mean the routine's."""
        self._writer.aliases.update(zip(passage.parameters, self._parameters, strict=False))
        self._writer.section = passage.section

    def flag_name(self, line: Passage) -> str:
        return self._writer.temporary()

    def applies(self, line: Amendment | Trigger) -> ast.expr:
        """An expression that must be used at once, and once."""
        if line in self._flags:
            self.enter(line)
            return self._flags[line]
        writer = self._writer
        above = [each for each in line.yields_to if each in self._in_force]
        flags = [self.applies(each) for each in above]
        self.enter(line)
        is_silent = not (writer.tracing or writer.would_cite(line))
        if is_silent and not (flags or line in self.prevailing):
            return self._compiler.value(line.when) if line.when else literal(True)
        flag = self.flag_name(line)
        writer.trace("c.open(_0)", writer.share(site_of(line, SiteKind.TEST)))
        if flags:
            with writer.under("if _0", logic("or", flags)) as set_aside:
                writer.emit("_0 = False", flag)
                if writer.tracing:
                    self._trace_set_aside(line, above, flags)
            with writer.into(set_aside.orelse):
                self._test(line, flag)
        else:
            self._test(line, flag)
        self._flags[line] = name(flag)
        return name(flag)

    @contextmanager
    def unless_any(self, lines: Sequence[Amendment], refuse: Callable[[], None]) -> Iterator[None]:
        """Tests some forbids. `refuse` writes what follows if one applies, and the block the rest.

        All are tested, so that no error or citation hangs on the order of their sections.
        Only the last few may be skipped, if they can do nothing but give a verdict.
        """
        writer, tests = self._writer, []
        for line in lines:
            with writer.into([]) as statements:
                tests.append((statements, writer.keep(self.applies(line))))
        lazy: list[tuple[list[ast.stmt], ast.expr]] = []
        if Speedups.TIDYING in writer.target.speedups:
            while tests[1:] and len(lazy) < _MOST_SKIPPED and is_harmless(tests[-1][0]):
                lazy.insert(0, tests.pop())
        if tests:  # The last flag is put first, where its value can take its place.
            statements = [each for some, _ in tests for each in some]
            lazy.insert(0, (statements, logic("or", [flag for _, flag in reversed(tests)])))
        with ExitStack() as blocks:
            for statements, flag in lazy:
                writer.body += statements
                with writer.under("if _0", flag) as forbidden:
                    refuse()
                blocks.enter_context(writer.into(forbidden.orelse))
            yield

    def _test(self, line: Amendment | Trigger, flag: str) -> None:
        writer, compiler = self._writer, self._compiler
        if writer.tracing and isinstance(line.when, ir.Logic) and line.when.operator == "or":
            writer.emit("_0 = False", flag)
            for alternative in line.when.operands:
                with (
                    writer.under("if not _0", flag),
                    writer.under("if _0", compiler.value(alternative)),
                ):
                    writer.emit(
                        "_0 = True; c.leaf(_1, (), True)",
                        flag,
                        writer.site(SiteKind.HELD, alternative.span),
                    )
            writer.emit("c.close(_0 or _1)", flag, writer.share(line.when.span))
        elif writer.tracing:
            writer.emit("_0 = True", verdict := writer.temporary())
            for conjunct in ir.conjuncts(line.when):
                with writer.under("if _0 is True", verdict):
                    writer.emit(
                        "if not _0: _1 = _2",
                        compiler.value(conjunct),
                        verdict,
                        writer.share(conjunct.span),
                    )
            writer.emit("c.close(_0); _1 = _0 is True", verdict, flag)
        else:
            writer.emit("_0 = _1", flag, compiler.value(line.when) if line.when else literal(True))
        if writer.would_cite(line):
            with writer.under("if _0", flag):
                writer.cite(line.bits)
                writer.probe(line)

    def _trace_set_aside(
        self, line: Amendment | Trigger, above: Sequence[Passage], flags: list[ast.expr]
    ) -> None:
        when = self._compiler.function(ir.Function(line.span, [], line.when) if line.when else None)
        arguments = [self._writer.share(above), tuple_of(flags), when]
        self._writer.emit("lib.set_aside(c, _0)", arguments)
