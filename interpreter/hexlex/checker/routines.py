"""Declaring rules, tables, procedures and actions, and checking their definitions."""

from __future__ import annotations

from collections.abc import Sequence

from hexlex.checker import in_force, ir, types
from hexlex.checker.declarations import report_duplicate
from hexlex.checker.effects import check_audience, check_player, find_routine
from hexlex.checker.expressions import Expressions
from hexlex.checker.model import Definition, Routine, Section
from hexlex.checker.option_values import setting_words
from hexlex.checker.scope import Environment, Scope, Use
from hexlex.checker.searches import check_description
from hexlex.checker.sections import Placed, cited_sections
from hexlex.checker.statements import Body, check_body
from hexlex.checker.table_reader import TableReader
from hexlex.checker.types import Type
from hexlex.core.effort import spend
from hexlex.core.wording import joined
from hexlex.syntax import tree


class RoutineChecker:
    """Signatures come first, then tables, then actions' lists, since each may need the last."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._report = environment.report
        self._pending: list[tuple[Routine, Definition, Placed, Expressions]] = []
        self._lacking: dict[tuple[tuple[Section, ...], Routine], frozenset[str] | None] = {}

    def declare(self, placed: Placed) -> None:
        written, environment = placed.declaration, self._environment
        assert isinstance(written, tree.Typed | tree.Action) and placed.section
        rulebook, name = environment.rulebook, written.name
        cited = (
            cited_sections(written.cited, rulebook, self._report)
            if isinstance(written, tree.Rule)
            else []
        )
        definition = Definition(name.span, [placed.section, *cited])
        checker = Expressions(environment, Scope(environment, [placed.section]))
        routine = Routine(
            name.text, type(written).__name__.lower(), len(rulebook.routines), name.span
        )
        routine.result = environment.resolve_type(written.result) if written.result else None
        if isinstance(written, tree.Rule) and written.is_search:
            routine.is_search, routine.result = True, types.List(rulebook.place)
        if isinstance(written, tree.Typed):
            for parameter in written.parameters:
                type_ = environment.resolve_type(parameter.type)
                if isinstance(written, tree.Table):
                    definition.parameters.append(ir.Local(parameter.name.text, type_))
                else:
                    definition.parameters.append(checker.scope.declare(parameter.name, type_))
            routine.parameters = _signature(definition)
        if other := rulebook.declared(name.text):
            report_duplicate(environment, name, other.span)
        elif name.text not in rulebook.routines:
            rulebook.routines[name.text] = routine
        elif self._is_variant(rulebook.routines[name.text], routine, definition):
            routine = rulebook.routines[name.text]
        routine.definitions.append(definition)
        self._pending.append((routine, definition, placed, checker))

    def _is_variant(self, first: Routine, second: Routine, definition: Definition) -> bool:
        """Whether a name's second declaration is a version of the first, for other options."""
        for earlier in first.definitions:
            spend(5, second.span)
            if in_force.can_coexist([earlier.sections[0], definition.sections[0]]):
                self._report.error(
                    "duplicate-name",
                    f"`{first.name}` is declared twice",
                    second.span,
                    f"use `override`, or give this section `replaces: {earlier.sections[0]}`",
                    [(earlier.span, "it is first declared here")],
                )
                return False
        alike = first.category == second.category or (first.is_pure and second.is_pure)
        typed = first.category == "action" or _types(first.parameters) == _types(second.parameters)
        if not (
            alike
            and typed
            and first.is_search == second.is_search
            and first.result == second.result
        ):
            self._report_unlike(first, definition)
            return False
        return True

    def _report_unlike(self, routine: Routine, definition: Definition) -> None:
        self._report.error(
            "unlike-versions",
            f"this version of `{routine.name}` has other types than the one it stands in for",
            definition.span,
            "give both the same parameters and result",
            [(routine.span, "the first version is here")],
        )

    def check_interfaces(self) -> None:
        for routine, definition, placed, _ in self._pending:
            if isinstance(placed.declaration, tree.Table):
                reader = TableReader(
                    self._environment, routine, placed.declaration, definition.section
                )
                with self._report.collecting():
                    definition.table = reader.read(placed.folder)
        for routine, definition, placed, checker in self._pending:
            if isinstance(placed.declaration, tree.Action):
                self._check_choices(routine, definition, placed.declaration, checker)

    def _check_choices(
        self, action: Routine, definition: Definition, written: tree.Action, checker: Expressions
    ) -> None:
        for choice in written.choices:
            source, item = checker.items(choice.source)
            definition.choices.append(source)
            definition.parameters.append(checker.scope.declare(choice.name, item))
        if definition is action.definitions[0]:
            action.parameters = _signature(definition)
        elif _types(action.parameters) != _types(_signature(definition)):
            self._report_unlike(action, definition)
        definition.player = check_player(checker, written.player) if written.player else None
        definition.audience = check_audience(checker, written.audience)
        for name in written.companions:
            if leader := find_routine(self._environment, name, ("action",), "name an action"):
                definition.companions.append(leader)

    def check_bodies(self) -> None:
        for routine, definition, placed, checker in self._pending:
            written = placed.declaration
            # A rule's range binds its value only after every amendment.
            result = routine.result and (
                types.unranged(routine.result)
                if routine.is_pure and routine.amendments
                else routine.result
            )
            if isinstance(written, tree.Rule) and written.value and result:
                definition.value = checker.require(written.value, result)
                if routine.is_search:
                    check_description(checker, routine, definition.value)
            elif isinstance(written, tree.Rule | tree.Procedure | tree.Action) and written.body:
                body = Body(f"`{routine.name}`", definition.span, result, pure=routine.is_pure)
                definition.body = check_body(checker, written.body, body)

    def check_uses(self) -> None:
        for use in self._environment.uses:
            self._check_use(use)

    def _check_use(self, use: Use) -> None:
        """Whatever a section calls must be in force whenever that section is."""
        homes = [definition.sections[0] for definition in use.routine.definitions]
        spend(len(homes) // 4, use.span)
        if any(not home.options and not home.replaced_by for home in homes):
            return
        # Sections that are always in force all get the same answer, which is slow to find.
        users = tuple(
            each for each in use.sections if each.options or each.replaces or each.replaced_by
        )
        if (users, use.routine) not in self._lacking:
            self._lacking[users, use.routine] = _options_lacking(users, homes)
        if (on := self._lacking[users, use.routine]) is not None:
            states = _states(on, homes)
            when = f"with {joined(states)}" if states else f"since {homes[0]} is replaced"
            self._report.error(
                "not-in-force",
                f"{when}, this line is in force but `{use.routine.name}` is not",
                use.span,
                "declare it for that case too, or move this line under the same `option:`",
                [(use.routine.span, f"it is declared in {homes[0]}")],
            )


def _states(on: frozenset[str], homes: list[Section]) -> list[str]:
    """How the options stand, as far as they bear on the homes."""
    valued = {each.setting_in(on) for home in homes for each in home.valued.values()}
    plain = {name for home in homes for name in home.options if name not in home.valued}
    states = [setting_words(each, True) for each in sorted(on | valued)]
    return states + [setting_words(each, False) for each in sorted(plain - on)]


def _options_lacking(users: Sequence[Section], homes: list[Section]) -> frozenset[str] | None:
    """Options under which all the users are in force, and none of the homes."""

    def lacking(on: frozenset[str]) -> bool:
        needed = all(in_force.in_force(section, on) for section in users)
        return needed and not any(in_force.in_force(home, on) for home in homes)

    return in_force.find_options([*users, *homes], lacking)


def _signature(definition: Definition) -> list[tuple[str, Type]]:
    return [(local.name, local.type) for local in definition.parameters]


def _types(parameters: list[tuple[str, Type]]) -> list[Type]:
    return [type_ for _, type_ in parameters]
