"""What amendments and triggers share: their names for the parameters, and their conditions."""

from __future__ import annotations

from collections.abc import Sequence

from hexlex.checker import ir
from hexlex.checker.expressions import Expressions
from hexlex.checker.model import Amendment, Section, Trigger
from hexlex.checker.scope import Environment, Scope
from hexlex.checker.types import BOOL, BROKEN, Type
from hexlex.core.wording import counted
from hexlex.syntax import tree


def bind(
    environment: Environment,
    line: Amendment | Trigger,
    written: tree.Amendment | tree.Secrecy | tree.Trigger,
    parameters: list[tuple[str, Type]] | None,
    noun: str = "parameter",
) -> Expressions:
    """Gives the parameters, if they are known, the names that this line has for them."""
    checker = Expressions(environment, Scope(environment, line.sections))
    wanted: list[tuple[str, Type]] = [("", BROKEN)] * len(written.bindings)
    if parameters is not None and len(parameters) == len(wanted):
        wanted = parameters
    elif parameters is not None:
        name, names = written.target.text, ", ".join(each for each, _ in parameters)
        message = f"`{name}` has {counted(len(parameters), noun)}, not {len(wanted)}"
        form = f"{name}({names})" if parameters or noun == "parameter" else name
        checker.fail("wrong-arguments", message, written.target.span, f"write `{form}`")
    line.parameters = [
        checker.scope.declare(word, type_, original)
        for word, (original, type_) in zip(written.bindings, wanted, strict=True)
    ]
    return checker


def declare_guard(environment: Environment, written: tree.Guard, section: Section) -> None:
    if environment.guards.setdefault(section, written) is not written:
        message, advice = "this section already has a `when:`", "join the two with `and`"
        environment.report.error("duplicate-mark", message, written.span, advice)


def check_condition(
    checker: Expressions,
    line: Amendment | Trigger,
    written: tree.Expression | None,
    implied: Sequence[ir.Expression] = (),
) -> None:
    """A line's `when` is the guards of its sections, what its form implies, and then its own."""
    guards = [_guard(checker.environment, each) for each in line.sections]
    tests = [*filter(None, guards), *implied]
    line.guards = [each.span for each in guards if each]
    if written:
        tests.append(checker.require(written, BOOL))
        checker.scope.learn(tests[-1])
    if len(tests) > 1:
        line.when = ir.Logic(tests[-1].span, BOOL, "and", [*ir.conjuncts(*tests)])
    else:
        line.when = tests[0] if tests else None


def _guard(environment: Environment, section: Section) -> ir.Expression | None:
    """Each line gets its own copy, so that a mutant of one leaves the others alone."""
    if section not in environment.guards:
        return None
    environment.guarding.add(section)
    checker = Expressions(environment, Scope(environment, [section]))
    return checker.require(environment.guards[section].condition, BOOL)


def check_idle_guards(environment: Environment) -> None:
    for section, written in environment.guards.items():
        if section not in environment.guarding:
            _guard(environment, section)
            if not environment.unreadable:
                message = "`when:` guards amendments and triggers, and this section has none"
                advice = "to bar an action at other times, write `forbid ACTION(...) when not ...`"
                environment.report.error("idle-guard", message, written.span, advice)
