"""Running worked examples."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from time import perf_counter

from hexlex.analysis.examples.audiences import seen_by, wrong_audience
from hexlex.analysis.examples.reading import (
    Example,
    ExampleStep,
    Expectation,
    Expected,
    Sighting,
    is_unconfirmed,
    read_example,
)
from hexlex.checker import ir
from hexlex.checker.check import with_section
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.source import Span
from hexlex.core.values import Value, brief, show, winners
from hexlex.core.wording import joined
from hexlex.files.ruleset import File
from hexlex.files.yaml_nodes import Mapping, Scalar
from hexlex.game.answers import printed_face
from hexlex.game.outcome import Outcome, run_question
from hexlex.game.script import Hints, Script
from hexlex.loading.changes import assign
from hexlex.loading.position import require_invariants
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.trace.nodes import CallNode


@dataclass
class Failure:
    """`outcomes` are the runs whose traces led there."""

    diagnostic: Diagnostic
    expected: str | None = None
    got: str | None = None
    outcomes: list[Outcome] = field(default_factory=list)


@dataclass
class StepResult:
    step: ExampleStep
    done: Outcome | None = None
    readings: list[Outcome] = field(default_factory=list)

    @property
    def outcomes(self) -> list[Outcome]:
        return [*([self.done] if self.done else []), *self.readings]


@dataclass
class ExampleResult:
    name: str
    file: str
    title: str = ""
    about: str = ""
    source: str | None = None
    example: Example | None = None  # None if it could not be read.
    steps: list[StepResult] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    misprints: list[Expected] = field(default_factory=list)
    cited: int = 0
    seconds: float = 0.0
    unconfirmed: bool = False  # Its values came from the rules, so it counts for nothing.

    def misprints_in(self, step: ExampleStep) -> list[Expected]:
        later = [each for sighting in step.sightings for each in sighting.expectations]
        own = [each.expected for each in step.sightings]
        own += [each.expected for each in step.expectations + later]
        return [each for each in self.misprints if any(each is other for other in own)]

    @property
    def passed(self) -> bool:
        return not self.failures

    def verdict(self) -> ExampleResult:
        """How it went, without its position and its runs. A failure keeps what led to it."""
        return replace(self, example=None, steps=[])


def run_examples(ruleset: LoadedRuleset) -> list[ExampleResult]:
    """Those that count."""
    results = (run_example(ruleset, name, file) for name, file in ruleset.files.examples.items())
    return [each for each in results if not each.unconfirmed]


def try_example(ruleset: LoadedRuleset, name: str) -> ExampleResult:
    """Runs it with the trace on only if it looks for calls with `saw`, or to show why it fails."""
    return run_example(ruleset, name, ruleset.files.examples[name], always_traced=False)


def run_example(
    ruleset: LoadedRuleset, name: str, file: File | Mapping, *, always_traced: bool = True
) -> ExampleResult:
    result = ExampleResult(name, file.relative if isinstance(file, File) else file.span.source.name)
    started = perf_counter()
    try:
        document = ruleset.document(file, "example") if isinstance(file, File) else file
        result.title, result.about = document.text("title").strip(), document.text("about").strip()
        result.source, result.unconfirmed = (
            document.text("source") or None,
            is_unconfirmed(document),
        )
        example = read_example(ruleset, document)
    except HexlexError as failure:
        result.failures = [Failure(each) for each in failure.diagnostics]
    else:
        result.example = example
        quick = None if always_traced or _has_sightings(example) else run_again(example)
        if quick and quick.passed:
            result.steps, result.misprints, result.cited = quick.steps, quick.misprints, quick.cited
        else:
            _Run(example, result, Mode.TRACED).all_steps()
    for each in result.failures:
        each.diagnostic = with_section(each.diagnostic, ruleset.rulebook)
    result.seconds = perf_counter() - started
    return result


def run_again(example: Example) -> ExampleResult:
    """For analyses that run an example many times: it is traced only if its steps need that."""
    result = ExampleResult("", "", example=example)
    _Run(example, result, Mode.TRACED if _has_sightings(example) else Mode.CITED).all_steps()
    return result


def _has_sightings(example: Example) -> bool:
    return any(step.sightings or step.audiences for step in example.steps)


def _ends_in(outcome: Outcome, code: Scalar | None) -> bool:
    return bool(code and outcome.failure and outcome.failure.diagnostics[0].code == code.text)


class _Run:
    def __init__(self, example: Example, result: ExampleResult, mode: Mode) -> None:
        self._example = example
        self._result = result
        self._machine = example.position.machine(mode, ask_forced=True)
        self._cited = 0  # By the present step.

    def all_steps(self) -> None:
        """Stops after a step that fails: the later ones would start from the wrong position."""
        for step in self._example.steps:
            self._cited = 0
            self._result.steps.append(result := StepResult(step))
            self._step(step, result)
            self._result.cited |= self._cited
            if self._result.failures:
                break

    def _fail(
        self, code: str, message: str, span: Span, expected: str, got: str, outcomes: list[Outcome]
    ) -> None:
        self._result.failures.append(
            Failure(Diagnostic(code, message, span), expected, got, outcomes)
        )

    def _report(self, failure: HexlexError) -> None:
        self._result.failures += map(Failure, failure.diagnostics)

    def _stopped(self, outcome: Outcome, step: ExampleStep) -> None:
        assert outcome.failure
        for found in outcome.failure.diagnostics:
            if outcome.refusal:
                found = Diagnostic(found.code, found.message, step.span, found.suggestion)
            self._result.failures.append(Failure(found, outcomes=[outcome]))

    def _step(self, step: ExampleStep, result: StepResult) -> None:
        known: dict[ir.Local, Value] = {}
        stops = step.written.scalar("stops")
        try:
            for target, value in step.settings:
                assign(self._machine, target, value)
            if step.settings:
                require_invariants(
                    replace(self._example.position, state=self._machine.state), step.span
                )
        except HexlexError as failure:
            self._report(failure)
            return
        if step.question:
            done = result.done = self._do(step)
            if done.failure and not (done.refusal and step.citations["refused"]):
                if _ends_in(done, stops):
                    self._check_citations(step, result)
                else:
                    self._stopped(done, step)
                return
            self._check_ending(step, done)
            self._check_sightings(step, done)
            for expected in step.audiences:
                if got := wrong_audience(expected, done.trace(), self._example.position.world):
                    wanted, message = seen_by(expected.value), f"`{expected.text}` is not seen so"
                    self._fail("wrong-audience", message, expected.span, wanted, got, [done])
            known = {step.it: done.value} if step.it else {}
        for expectation in step.expectations:
            reading = self._read(self._machine, expectation, known)
            result.readings.append(reading)
            if _ends_in(reading, stops):
                stops = None
            else:
                self._compare(step, expectation.expected, reading, result.done)
        if stops:
            self._fail(
                "not-stopped",
                "the step does not stop",
                stops.span,
                f"the error `{stops.text}`",
                "no error",
                result.outcomes,
            )
        self._check_citations(step, result)

    def _do(self, step: ExampleStep) -> Outcome:
        assert step.question
        written, before = step.written, self._machine.copy()
        dice = [(printed_face(face.text), face.span) for face in written.scalars("dice")]
        hints = Hints("add to `dice`, one face a die", "add to `choices`", step.span)
        script = Script(dice, written.items("choices"), hints)
        outcome = run_question(self._machine, self._example.questions, step.question, script)
        self._cited |= outcome.cited
        if outcome.refusal:
            self._machine = before
            try:
                script.require_all_used()
            except HexlexError as failure:
                if step.citations["refused"]:
                    self._report(failure)
        return outcome

    def _check_ending(self, step: ExampleStep, done: Outcome) -> None:
        wanted = step.citations["refused"]
        reasons = done.refusal.sections if done.refusal else []
        others = [each for each in wanted if each not in reasons]
        if others and not (done.refusal and set(others) <= set(done.refusal.decisive)):
            got = f"refused by {joined(map(str, reasons))}" if reasons else "it is allowed"
            span = step.written.keys["refused"].span
            expected = f"refused by {joined(map(str, wanted))}"
            message = "the action is not refused for that reason"
            self._fail("not-refused", message, span, expected, got, [done])
        got = show(done.victory[0]) if done.victory else "the game goes on"
        won = done.victory and sorted(winners(done.victory))
        if (winner := step.victory) and won != winner.value:
            message = "the game does not end so"
            self._fail(
                "wrong-value", message, winner.span, joined(winner.value) or "none", got, [done]
            )

    def _read(
        self, machine: Machine, expectation: Expectation, known: dict[ir.Local, Value]
    ) -> Outcome:
        reading = run_question(
            machine, self._example.questions, expectation.expression, known=known
        )
        self._cited |= reading.cited
        return reading

    def _compare(
        self, step: ExampleStep, expected: Expected, reading: Outcome, done: Outcome | None
    ) -> None:
        if reading.failure:
            self._stopped(reading, step)
        elif reading.value != expected.value:
            outcomes = [done] if done else []
            if reading.events or not done:
                outcomes.append(reading)
            message = f"`{expected.text}` is not as expected"
            wanted, got = show(expected.value), show(reading.value)
            self._fail("wrong-value", message, expected.span, wanted, got, outcomes)
        elif expected.printed is not None:
            self._result.misprints.append(expected)

    def _check_citations(self, step: ExampleStep, result: StepResult) -> None:
        cited = self._example.position.sections(self._cited)
        got = " ".join(map(str, cited)) or "no section"
        for key, wanted, verb in (("cites", True, "does not cite"), ("not_cites", False, "cites")):
            if wrong := [str(each) for each in step.citations[key] if (each in cited) != wanted]:
                expected = f"{'' if wanted else 'not '}{joined(wrong)}"
                span = step.written.keys[key].span
                self._fail(
                    "wrong-citations",
                    f"the step {verb} {joined(wrong)}",
                    span,
                    expected,
                    got,
                    result.outcomes,
                )

    def _check_sightings(self, step: ExampleStep, done: Outcome) -> None:
        if not step.sightings:
            return
        calls = sorted(
            (each for each in done.trace().find(CallNode) if each.finished),
            key=lambda each: each.end,
        )
        passed = 0
        for sighting in step.sightings:
            try:
                found = self._calls_like(sighting, calls, done)
            except HexlexError as failure:
                self._report(failure)
                return
            later = [each for each in found if each.end > passed]
            expected = sighting.expected
            match = next(
                (each for each in later if not expected or each.value == expected.value), None
            )
            if match is None:
                self._missed(sighting, found, later, done)
                return
            passed = match.end
            if expected and expected.printed is not None:
                self._result.misprints.append(expected)
            if sighting.expectations:
                then = Machine(self._machine.context.link, done.state_after(match))
                known = {sighting.it: match.value} if sighting.it else {}
                for expectation in sighting.expectations:
                    self._compare(
                        step, expectation.expected, self._read(then, expectation, known), done
                    )

    def _calls_like(
        self, sighting: Sighting, calls: list[CallNode], done: Outcome
    ) -> list[CallNode]:
        """Given arguments are read in the position that the step started from."""
        found = [each for each in calls if each.routine is sighting.routine]
        if sighting.arguments is None:
            return found
        start = Machine(self._machine.context.link.in_mode(Mode.PLAIN), done.start)
        arguments = start.evaluate(sighting.arguments)
        return [each for each in found if each.arguments == arguments]

    def _missed(
        self, sighting: Sighting, found: list[CallNode], later: list[CallNode], done: Outcome
    ) -> None:
        text, expected = sighting.key.text, sighting.expected
        if later:
            got = joined(dict.fromkeys(brief(each.value) for each in later))
        else:
            got = "it ran only before the last thing seen" if found else "it never ran"
        wanted = show(expected.value) if expected else "a call of it"
        self._fail(
            "not-seen", f"`{text}` was not seen as expected", sighting.key.span, wanted, got, [done]
        )
