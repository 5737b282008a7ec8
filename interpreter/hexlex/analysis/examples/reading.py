"""Reading a worked example: its position, and its steps checked against that position."""

from __future__ import annotations

from dataclasses import dataclass, field

from hexlex.checker import ir, types
from hexlex.checker.literals import read_literal
from hexlex.checker.model import Routine, Section
from hexlex.checker.sections import cited_sections
from hexlex.core.citations import normal_citation
from hexlex.core.diagnostics import Report, error
from hexlex.core.folding import folded_code
from hexlex.core.source import Span
from hexlex.core.values import Value, show
from hexlex.core.wording import suggest
from hexlex.files.yaml_nodes import Mapping, Node, Scalar
from hexlex.loading.changes import Target, read_setting
from hexlex.loading.position import Position, read_position
from hexlex.loading.questions import Question, Questions, arguments_of, result_type
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.syntax import tree

_MISPRINT_KEYS = ("is", "printed", "because")


@dataclass
class Expected:
    """A value that must come out. `printed` is what the source wrongly gives instead."""

    text: str
    span: Span
    value: Value
    printed: str | None = None
    because: str = ""
    printed_value: Value = None
    asked: ir.Expression | None = None  # What has that value, unless it is a call that was seen.


@dataclass
class Expectation:
    expression: ir.Expression
    expected: Expected

    def __post_init__(self) -> None:
        self.expected.asked = self.expression


@dataclass
class Sighting:
    """Something that must happen inside `do`: a call, perhaps with given arguments and result."""

    key: Scalar
    routine: Routine
    arguments: ir.Expression | None
    expected: Expected | None = None
    it: ir.Local | None = None
    expectations: list[Expectation] = field(default_factory=list)


@dataclass
class ExampleStep:
    written: Mapping
    span: Span
    settings: list[tuple[Target, Value]] = field(default_factory=list)
    question: Question | None = None
    it: ir.Local | None = None
    expectations: list[Expectation] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    citations: dict[str, list[Section]] = field(default_factory=dict)  # cites, not_cites, refused
    victory: Expected | None = None
    audiences: list[Expected] = field(default_factory=list)  # Each value is a set of players.

    @property
    def sought(self) -> frozenset[str]:
        """The sections and the rules that it says are used, which its trace should show."""
        cited = (each.citation for each in self.citations.get("cites", ()))
        return frozenset([*cited, *(each.routine.name for each in self.sightings)])


@dataclass
class Example:
    position: Position
    questions: Questions
    steps: list[ExampleStep]


def is_unconfirmed(document: Mapping) -> bool:
    return document.text("unconfirmed").lower() == "true"


def read_example(ruleset: LoadedRuleset, document: Mapping) -> Example:
    """Raises every fault that can be found without running it."""
    report = Report()
    if (source := document.scalar("source")) and source.text not in ruleset.files.sources:
        advice = suggest(
            source.text, ruleset.files.sources, "list it under `sources` in ruleset.yaml"
        )
        report.error("unknown-source", f"no source is `{source.text}`", source.span, advice)
    with report.collecting():
        reader = _StepReader(read_position(ruleset, document), report)
        written = document.mappings("steps")
        steps = [reader.step(each, last=each is written[-1]) for each in written]
    report.raise_errors()
    return Example(reader.position, reader.questions, steps)


class _StepReader:
    def __init__(self, position: Position, report: Report) -> None:
        self.position = position
        self.questions = Questions(position)
        self._rulebook = position.ruleset.rulebook
        self._report = report

    def step(self, written: Mapping, last: bool) -> ExampleStep:
        span = next(iter(written.keys.values())).span if written.keys else written.span
        step = ExampleStep(written, span)
        self._check_shape(step, last)
        for name, value in written.mapping("set").entries():
            with self._report.collecting():
                step.settings.append(read_setting(self.position, name, value))
        if doing := written.scalar("do"):
            step.it = ir.Local("it", types.BROKEN)
            with self._report.collecting():
                step.question = self.questions.check(doing.text_span())
                step.it = _it(result_type(step.question))
        step.expectations = self._expectations(written.mapping("expect"), step.it)
        for entry in written.mappings("saw"):
            with self._report.collecting():
                step.sightings += self._sightings(entry)
        for name, players in written.mapping("seen_by").entries():
            with self._report.collecting():
                step.audiences.append(self._audience(name, players))
        for key in ("cites", "not_cites", "refused"):
            words = [
                tree.Word(each.span, normal_citation(each.text)) for each in written.scalars(key)
            ]
            step.citations[key] = cited_sections(words, self._rulebook, self._report)
        if "victory" in written:
            names = sorted({each.text for each in written.scalars("victory")} - {"none"})
            step.victory = Expected("the winner", written.values["victory"].span, names)
        return step

    def _audience(self, key: Scalar, written: Node) -> Expected:
        if not (players := self._rulebook.players):
            advice = "name their enum under `players` in ruleset.yaml"
            raise error("no-players", "`seen_by` needs the game's players", key.span, advice)
        listed = read_literal(written, types.List(players), self.position.world)
        return Expected(key.text, key.span, frozenset(listed))

    def _check_shape(self, step: ExampleStep, last: bool) -> None:
        written, report = step.written, self._report
        if "do" not in written:
            for key in ("dice", "choices", "saw", "seen_by", "refused", "victory"):
                if key in written:
                    suggestion = "add `do:`, or remove the `-` that parts this from the step above"
                    report.error(
                        "missing-key",
                        f"`{key}` needs a `do` in its step",
                        written.keys[key].span,
                        suggestion,
                    )
            if not written.mapping("expect").keys:
                report.error(
                    "missing-key",
                    "this step does and expects nothing",
                    step.span,
                    "add `do:` or `expect:`",
                )
        if "stops" in written and not last:
            message = "nothing can follow a step that stops"
            report.error("bad-value", message, written.keys["stops"].span, "make it the last step")

    def _expectations(self, written: Mapping, it: ir.Local | None) -> list[Expectation]:
        expectations = []
        for key, value in written.entries():
            with self._report.collecting():
                expression = self.questions.expression(key.text_span(), it)
                expectations.append(
                    Expectation(expression, self._expected(key, value, expression.type))
                )
        return expectations

    def _expected(self, key: Scalar, written: Node, type_: types.Type) -> Expected:
        world = self.position.world

        # A wrong expectation is for the run to show, beside the right value and its trace.
        loose = type_ if type_ is types.TEXT else types.optional(types.unranged(type_))

        def read(node: Node) -> Value:
            return world.bind(read_literal(node, loose, world), node.span)

        record = types.present(type_)
        is_record = (
            isinstance(record, types.RecordType)
            and isinstance(written, Mapping)
            and written.keys.keys() <= record.fields.keys()
        )
        if (
            not isinstance(written, Mapping)
            or is_record
            or not {"is", "printed"} & written.keys.keys()
        ):
            return Expected(key.text, key.span, read(written))
        usage = "a misprint is `{is: RIGHT, printed: WRONG, because: TEXT}`"
        for name, extra in written.keys.items():
            if name not in _MISPRINT_KEYS:
                advice = suggest(name, _MISPRINT_KEYS, "put quotes round a text that has a comma")
                raise error(
                    "unknown-key", f"unknown key `{name}` in a misprint", extra.span, advice
                )
        for name in _MISPRINT_KEYS:
            if name not in written:
                raise error("missing-key", f"this misprint lacks `{name}`", written.span, usage)
        value, printed = read(written.values["is"]), written.values["printed"]
        if read(printed) == value:
            message = f"this is no misprint: the printed value is {show(value)} too"
            raise error("no-misprint", message, printed.span, "write the value alone")
        shown = printed.text if isinstance(printed, Scalar) else show(read(printed))
        return Expected(
            key.text, key.span, value, shown, written.text("because").strip(), read(printed)
        )

    def _sightings(self, entry: Mapping) -> list[Sighting]:
        after = entry.scalar("after")
        if after is None or "after" in self._rulebook.routines:
            return [self._returned(key, value) for key, value in entry.entries()]
        for name, key in entry.keys.items():
            if name not in ("after", "expect"):
                raise error(
                    "unknown-key", f"unknown key `{name}`", key.span, "`after` goes with `expect`"
                )
        if "expect" in entry and not isinstance(entry.values["expect"], Mapping):
            raise error(
                "bad-value",
                "`expect` must be a mapping",
                entry.keys["expect"].span,
                "write `EXPRESSION: VALUE`",
            )
        after.fold(folded_code)
        sighting = self._call(after)
        sighting.it = _it(sighting.routine.result)
        sighting.expectations = self._expectations(entry.mapping("expect"), sighting.it)
        return [sighting]

    def _returned(self, key: Scalar, value: Node) -> Sighting:
        sighting = self._call(key)
        if sighting.routine.result is None:
            message = f"`{sighting.routine.name}` gives no result"
            raise error("type-mismatch", message, key.span, f"write `after: {key.text}`")
        sighting.expected = self._expected(key, value, sighting.routine.result)
        return sighting

    def _call(self, written: Scalar) -> Sighting:
        routines = self._rulebook.routines
        if written.text in routines:
            return Sighting(written, routines[written.text], None)
        call = None if written.text.isidentifier() else self.questions.check(written.text_span())
        if not isinstance(call, ir.Call | ir.Do):
            message = f"`{written.text}` is not a rule, a table, a procedure or an action"
            suggestion = suggest(written.text, routines, "give its name, or a call of it")
            raise error("unknown-name", message, written.span, suggestion)
        return Sighting(written, call.routine, arguments_of(call))


def _it(result: types.Type | None) -> ir.Local | None:
    return ir.Local("it", result) if result else None
