"""Checking `hide` and `show`, as amendments of a rule of sight."""

from __future__ import annotations

from dataclasses import replace
from math import prod

from hexlex.checker import ir, types
from hexlex.checker.conditions import bind, check_condition
from hexlex.checker.effects import secrecy_players
from hexlex.checker.model import IDENTITY, Amendment, Definition, Routine, SecrecyLine, Section
from hexlex.checker.relations import Relations
from hexlex.checker.scope import Environment
from hexlex.checker.secrecy.sight import concealed_by, sight_name
from hexlex.checker.sections import cited_sections
from hexlex.checker.types import BOOL, BROKEN, TEXT, Field, Kind, Type, described
from hexlex.core.wording import suggest
from hexlex.syntax import tree

_MOST_KEYS = 10_000


class SecrecyChecker:
    """Every line must be declared before any code that may call `sees` is checked."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._rulebook = environment.rulebook
        self._report = environment.report
        self._relations = Relations[Amendment](environment, "lines", ("hide", "show"))
        self._subjects: dict[tree.Secrecy, Field | Kind] = {}

    def declare(self, written: tree.Secrecy, section: Section) -> None:
        rulebook, target = self._rulebook, written.target
        rulebook.has_secrets = True
        players, subject = secrecy_players(self._environment, target.span), self._subject(written)
        if not (players and subject):
            return
        self._subjects[written], concealed = subject, concealed_by(subject)
        keys: list[tuple[str, Type]] = (
            concealed.keys if isinstance(concealed, Field) else [("x", concealed), ("part", TEXT)]
        )
        name, parameters = sight_name(subject), [("player", players), *keys]
        new = Routine(name, "rule", len(rulebook.routines), target.span, parameters, BOOL)
        rule = rulebook.routines.setdefault(name, new)
        rule.conceals = concealed
        if written.verb == "hide" and all(section is not each.section for each in rule.definitions):
            rule.definitions.append(_always_true(rule, written, section))

    def _subject(self, written: tree.Secrecy) -> Field | Kind | None:
        rulebook, target = self._rulebook, written.target
        kind, state = rulebook.types.get(target.text), rulebook.variables.get(target.text)
        if isinstance(kind, Kind):
            return kind
        if state is None:
            known = [*rulebook.variables, *map(str, rulebook.kinds())]
            advice = suggest(target.text, known, "name a `var`, or a kind as in `Unit(u).steps`")
            message = f"no state or kind is called `{target.text}`"
            self._environment.unknown("unknown-name", target, message, advice)
        elif extra := written.part or next(iter(written.excepted), None):
            message = f"`{state.name}` is hidden or shown whole"
            self._report.error("misplaced", message, extra.span, "keep each part in its own `var`")
        elif prod(map(_how_many, (type_ for _, type_ in state.keys))) > _MOST_KEYS:
            message = f"`{state.name}` has too many keys to say of each who sees it"
            advice = "key it by enums, short ranges, pieces or places"
            self._report.error("bad-type", message, target.span, advice)
        else:
            return state
        return None

    def check(self, written: tree.Secrecy, section: Section) -> None:
        subject, target = self._subjects.get(written), written.target
        cited = cited_sections(written.cited, self._rulebook, self._report)
        verb = "forbid" if written.verb == "hide" else "permit"
        line = SecrecyLine(written.span, [section, *cited], verb=verb)
        line.prevails = bool(written.despite)
        keys = subject.keys if isinstance(subject, Field) else None
        if isinstance(subject, Kind):
            keys = [(subject.name[0].lower(), subject)]
        noun = "name" if isinstance(subject, Kind) else "key"
        checker = bind(self._environment, line, written, keys, noun)
        viewer = written.viewer or tree.Word(target.span, "_")
        line.parameters.insert(0, checker.scope.declare(viewer, self._rulebook.players or BROKEN))
        is_bound = isinstance(subject, Kind) and len(written.bindings) == 1
        implied = self._cover(line, written, subject) if is_bound else []
        check_condition(checker, line, written.when, implied)
        if written.when and line.when:
            own = [each for each in ir.conjuncts(line.when) if _is_within(each, written.when)]
            line.written = ir.Logic(written.when.span, BOOL, "and", own) if own[1:] else own[0]
        if verb == "permit" and not written.despite:
            message = "`show` only sets a `hide` aside, so it needs `despite`"
            checker.fail("missing-despite", message, target.span, "add `despite [SECTION]`")
        if subject:
            self._rulebook.routines[sight_name(subject)].amendments.append(line)
            self._relations.add(line, written)

    def _cover(self, line: SecrecyLine, written: tree.Secrecy, kind: object) -> list[ir.Expression]:
        """Gives a line about a kind its parts, and the tests that keep it to them."""
        assert isinstance(kind, Kind)
        span, (_, thing) = written.target.span, line.parameters
        line.kind, line.parts, line.target = kind, frozenset(self._parts(written, kind)), span
        line.parameters.append(part := ir.Local("", TEXT))
        parts = ir.Constant(span, types.List(TEXT), tuple(sorted(line.parts)))
        covers = ir.Comparison(span, BOOL, "in", ir.Read(span.part(0, 0), TEXT, part), parts)
        piece = ir.Read(written.bindings[0].span, kind, thing)
        return [covers, ir.IsKind(span, BOOL, piece, kind)] if kind.parent else [covers]

    def _parts(self, written: tree.Secrecy, kind: Kind) -> set[str]:
        named = [written.part] if written.part else written.excepted
        for word in named:
            if word.text not in kind.fields:
                message = f"{described(kind)} has no field `{word.text}`"
                advice = suggest(word.text, kind.fields, "name one of its fields")
                self._environment.unknown("unknown-field", word, message, advice)
            elif not kind.is_piece and not kind.fields[word.text].changing:
                message = f"`{word.text}` is printed on the map, which everyone can read"
                self._report.error("not-changeable", message, word.span, "declare it with `var`")
        if written.part:
            return {written.part.text}
        if not kind.is_piece:
            message = f"{described(kind)} is known by its name, so only a field can be hidden"
            advice = f"write `{written.verb} {kind}(x).FIELD`"
            self._report.error("misplaced", message, written.target.span, advice)
        family = (each for each in self._rulebook.kinds() if kind in each.lineage())
        fields = {name for each in family for name in each.fields}
        return {IDENTITY, *fields} - {word.text for word in named}

    def relate(self, rule: Routine) -> None:
        assert rule.conceals
        lines = rule.amendments
        for line in lines:
            line.has_fellows = sum(each.section is line.section for each in lines) > 1
        self._relations.set_aside(lines, f"hide `{rule.conceals.name}`")
        self._relations.refuse_cycles(lines)
        homes = [each.section for each in rule.definitions]
        if homes and all(each.options or each.replaced_by for each in homes):
            # With none of them in force `sees` is still true, and cites nothing.
            spare = replace(homes[0], bit=0, options={}, valued={}, replaces=[], replaced_by=[])
            rule.definitions.append(replace(rule.definitions[0], sections=[spare]))


def _always_true(rule: Routine, written: tree.Secrecy, section: Section) -> Definition:
    span, parameters = written.target.span, [ir.Local(*each) for each in rule.parameters]
    return Definition(span, [section], parameters, value=ir.Constant(span, BOOL, True))


def _how_many(type_: Type) -> int:
    """Pieces and places count as one, since a position bounds them."""
    if isinstance(types.present(type_), Kind) or type_ is BROKEN:
        return 1
    values = types.finite_values(type_, _MOST_KEYS)
    return _MOST_KEYS + 1 if values is None else len(values)


def _is_within(part: ir.Node, whole: tree.Node) -> bool:
    span = whole.span
    return part.span.source is span.source and span.start <= part.span.start < span.end
