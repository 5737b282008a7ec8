"""From a ruleset's files to a checked rulebook, with every error found in one run.

The passes run in the order of what they need:

1. Sections, with their marks and what they replace.
2. Types, state, options and pieces, and with them what is in force when; then the signatures of
   rules, tables, procedures and occasions; then defaults.
3. Tables, since `columns(t)` depends on their layout; then each action's lists, which give its
   parameters their types.
4. Amendments, triggers and invariants; then the routines' own bodies.
5. What only the whole can show: `despite` and ordering, calls of what an option removes, periods.
6. Phrases, which may speak of any of these.

Every option's sections are checked together. A section that no choice of options puts in force
(one that errata replace) is parsed, and its types are declared, but its code is not checked: its
replacement is free to change what it declared.
"""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from hexlex.board.atlas import Atlas
from hexlex.checker import in_force, types
from hexlex.checker.amendments import AmendmentChecker
from hexlex.checker.components import ComponentDeclarer
from hexlex.checker.conditions import check_idle_guards, declare_guard
from hexlex.checker.declarations import TypeDeclarer
from hexlex.checker.expressions import Expressions
from hexlex.checker.model import Invariant, Rulebook, Section
from hexlex.checker.phrases import check_phrases
from hexlex.checker.retired import retire
from hexlex.checker.routines import RoutineChecker
from hexlex.checker.scope import Environment, Scope
from hexlex.checker.secrecy.lines import SecrecyChecker
from hexlex.checker.sections import (
    Marked,
    Placed,
    cited_sections,
    declare_sections,
    refuse_rivals,
)
from hexlex.checker.together import check_blocks
from hexlex.checker.triggers import TriggerChecker
from hexlex.core.citations import natural_key
from hexlex.core.diagnostics import Diagnostic, HexlexError, Report, StoppedError
from hexlex.core.effort import metered
from hexlex.core.graphs import allow_recursion
from hexlex.core.wording import suggest
from hexlex.files.ruleset import RulesetFiles
from hexlex.syntax import tree
from hexlex.syntax.parser import limit_words, parse_file

# The passes recurse through this many Python frames, at most, for each level of nesting.
_FRAMES_A_LEVEL = 15


def check_rules(files: RulesetFiles, atlas: Atlas, report: Report) -> Rulebook:
    """The rulebook is fit to run only if nothing was reported as an error."""
    allow_recursion(files.limits.nesting * _FRAMES_A_LEVEL + 1000)
    place, edge = types.Kind("Place"), types.Kind("Edge")
    rulebook = Rulebook(files.limits, files.options, place, edge, types.route_type(place))
    rulebook.types.update(Place=place, Edge=edge)
    try:
        with report.collecting(), metered(files.limits, "the rules"), _collector_paused():
            _check_files(files, Environment(rulebook, atlas, report))
    except StoppedError as stop:
        *found, last = stop.diagnostics
        raise HexlexError(
            *in_reading_order(found, rulebook), with_section(last, rulebook)
        ) from None
    return rulebook


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Nearly all that is built here is kept. Sweeping it again and again added 60% to the time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _check_files(files: RulesetFiles, environment: Environment) -> None:
    report, sources = environment.report, {}
    for file in files.rules:
        with report.collecting():
            sources[file] = file.read()
    limit_words(sources.values(), files.limits)
    parsed = [
        (parse_file(source, files.limits, report), file.folder) for file, source in sources.items()
    ]
    # Without one of the files, all that it declares would be reported as unknown.
    if len(parsed) == len(files.rules):
        placed, marked = declare_sections(parsed, files, environment.rulebook, report)
        _check_declarations(placed, marked, files, environment)
        check_phrases(parsed, environment)


def _check_declarations(
    placed: list[Placed], marked: Marked, files: RulesetFiles, environment: Environment
) -> None:
    for each in placed:
        if isinstance(each.declaration, tree.Unreadable):
            environment.unreadable.update(each.declaration.names)
    declarer = TypeDeclarer(environment)
    declarer.declare([each.declaration for each in placed])
    components = ComponentDeclarer(environment)
    components.declare(placed)
    components.condition_sections(marked)
    refuse_rivals(environment.rulebook, environment.report)
    _find_players(files, environment)
    live = [
        (each, each.section) for each in placed if each.section and _can_be_in_force(each.section)
    ]
    routines, amendments = RoutineChecker(environment), AmendmentChecker(environment)
    triggers, secrecy = TriggerChecker(environment), SecrecyChecker(environment)
    for each, section in live:
        if isinstance(each.declaration, tree.Typed | tree.Action):
            routines.declare(each)
        elif isinstance(each.declaration, tree.Trigger):
            triggers.declare(each.declaration)
        elif isinstance(each.declaration, tree.Secrecy):
            secrecy.declare(each.declaration, section)
        elif isinstance(each.declaration, tree.Guard):
            declare_guard(environment, each.declaration, section)
    declarer.check_defaults()
    components.check_pieces()
    routines.check_interfaces()
    for each in placed:
        if each.section and not _can_be_in_force(each.section):
            retire(each.declaration, each.section, environment)
    for each, section in live:
        if isinstance(each.declaration, tree.Amendment):
            amendments.check(each.declaration, section)
        elif isinstance(each.declaration, tree.Trigger):
            triggers.check(each.declaration, section)
        elif isinstance(each.declaration, tree.Secrecy):
            secrecy.check(each.declaration, section)
        elif isinstance(each.declaration, tree.Invariant):
            _check_invariant(each.declaration, section, environment)
    routines.check_bodies()
    for routine in environment.rulebook.routines.values():
        (secrecy if routine.conceals else amendments).relate(routine)
        triggers.relate(routine)
    check_idle_guards(environment)
    routines.check_uses()
    declarer.check_periods()
    triggers.check_periods()
    check_blocks(environment.rulebook, environment.report)
    environment.rulebook.types_are_whole = _types_are_whole(placed, environment.report)


def _types_are_whole(placed: list[Placed], report: Report) -> bool:
    errors = {each.span for each in report.diagnostics if each.span and each.severity == "error"}
    for declaration in (each.declaration for each in placed):
        span = declaration.span
        if isinstance(declaration, tree.Unreadable) and declaration.may_be_a_type:
            return False
        if isinstance(declaration, tree.TYPES_AND_STATE) and any(
            each.source is span.source and span.start <= each.start <= span.end for each in errors
        ):
            return False
    return True


def _can_be_in_force(section: Section) -> bool:
    return not any(not each.options for each in section.replaced_by) and (
        not section.replaced_by or in_force.can_coexist([section])
    )


def _find_players(files: RulesetFiles, environment: Environment) -> None:
    if files.players is None:
        return
    name, declared = files.players.text, environment.rulebook.types
    if isinstance(players := declared.get(name), types.Enum):
        environment.rulebook.players = players
    else:
        enums = [each.name for each in declared.values() if isinstance(each, types.Enum)]
        suggestion = suggest(name, enums, f"declare it in the rules, as `enum {name} = ...`")
        word = tree.Word(files.players.span, name)
        environment.unknown("unknown-type", word, f"no enum is called `{name}`", suggestion)


def _check_invariant(written: tree.Invariant, section: Section, environment: Environment) -> None:
    sections = [section, *cited_sections(written.cited, environment.rulebook, environment.report)]
    checker = Expressions(environment, Scope(environment, sections))
    condition = checker.require(written.condition, types.BOOL)
    environment.rulebook.invariants.append(Invariant(written.span, sections, condition=condition))


def with_section(diagnostic: Diagnostic, rulebook: Rulebook) -> Diagnostic:
    section = rulebook.section_at(diagnostic.span) if diagnostic.span else None
    if section is None or diagnostic.section:
        return diagnostic
    return replace(diagnostic, section=section.citation, section_title=section.title)


def in_reading_order(diagnostics: list[Diagnostic], rulebook: Rulebook) -> list[Diagnostic]:
    """Each diagnostic once, with its section: the rules' first, by file and line."""

    def position(each: Diagnostic) -> tuple[object, ...]:
        file = each.file or ""
        return not file.endswith(".rules"), natural_key(file), each.line or 0, each.column or 0

    distinct = {(position(each), each.message): each for each in diagnostics}
    return [with_section(each, rulebook) for each in sorted(distinct.values(), key=position)]
