"""Explaining one question, or a worked example step by step."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from hexlex.analysis.examples.running import ExampleResult, run_example
from hexlex.checker.check import with_section
from hexlex.checker.model import Section, UncertainValue
from hexlex.core.citations import natural_key
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.source import Source
from hexlex.core.values import Value
from hexlex.files.yaml_nodes import Node
from hexlex.game.knowledge.viewpoints import as_seen_by
from hexlex.game.outcome import Outcome, obstacles_of, run_question
from hexlex.game.script import Hints, Script
from hexlex.game.starts import named_position
from hexlex.loading.changes import Change
from hexlex.loading.position import Position, find_document
from hexlex.loading.position_hints import hinting_at_positions, with_position_hints
from hexlex.loading.questions import Questions
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode
from hexlex.runtime.why_not.facts import Obstacle, deciding_sections, leading

_HINTS = Hints(
    "give the faces with `--dice 3,4`, or have them rolled with `--seed N`",
    "answer with `--choices`, or at random with `--seed N`",
)


@dataclass
class Explained:
    """`main` gives the value: the question, or an example's last `do`, else its last reading."""

    position: Position
    main: Outcome
    cited: int
    example: ExampleResult | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)

    @property
    def value(self) -> Value:
        return self.main.value

    @property
    def citations(self) -> list[str]:
        return citations_of(self.position.sections(self.cited))

    @property
    def assumptions(self) -> list[Section | UncertainValue]:
        """A refusal rests on its leading reasons, though its own tests may never have met that."""
        deciding = deciding_sections(leading(self.obstacles)) if self.main.refusal else []
        return self.position.assumptions(self.cited | sum(each.bit for each in deciding))

    @property
    def assumed(self) -> list[str]:
        return assumed_citations(self.assumptions)

    @property
    def refused(self) -> list[str]:
        return citations_of(self.main.refusal.sections) if self.main.refusal else []

    @cached_property
    def obstacles(self) -> list[Obstacle]:
        """What decides a refusal, or a value that is false, `none` or empty."""
        return [] if self.example else obstacles_of(self.position, self.main)

    @property
    def decisive(self) -> list[str]:
        return citations_of(deciding_sections(self.obstacles))

    def forbid_assumptions(self) -> None:
        self.diagnostics += assumption_errors(self.assumptions)


def assumption_errors(assumptions: list[Section | UncertainValue]) -> list[Diagnostic]:
    """What `--strict` says of an answer that rests on these."""
    errors = []
    for each in assumptions:
        if isinstance(each, Section):
            subject, span = each.label, each.heading
        else:
            subject, span = each.what, each.span
        message = f"the result rests on an assumption: {subject}"
        found = Diagnostic("assumed", message, span, each.why or "find the value in a source")
        if home := each if isinstance(each, Section) else each.section:
            found = replace(found, section=home.citation, section_title=home.title)
        errors.append(found)
    return errors


def assumed_citations(assumptions: list[Section | UncertainValue]) -> list[str]:
    """The assumed sections, and those whose tables gave an assumed cell."""
    homes = (each if isinstance(each, Section) else each.section for each in assumptions)
    return sorted(set(citations_of([each for each in homes if each])), key=natural_key)


def citations_of(sections: Sequence[Section]) -> list[str]:
    return [citation for section in sections for citation in section.citations]


def explain_question(
    ruleset: LoadedRuleset,
    text: str,
    position_name: str | os.PathLike[str] | None,
    dice: Sequence[int | str],
    choices: Sequence[Node],
    seed: int | None,
    changes: Sequence[Change] = (),
    viewer: str | None = None,
) -> Explained:
    with hinting_at_positions(ruleset, position_name):
        position = as_seen_by(named_position(ruleset, position_name, changes), viewer)
        explained = explain_in(position, text, dice, choices, seed)
    if position_name is None:
        explained.diagnostics = with_position_hints(ruleset, explained.diagnostics)
    return explained


def explain_in(
    position: Position,
    text: str,
    dice: Sequence[int | str],
    choices: Sequence[Node],
    seed: int | None,
) -> Explained:
    ruleset = position.ruleset
    questions = Questions(position)
    question = questions.check(Source("<question>", text).whole())
    script = Script(
        [(face, None) for face in dice], choices, _HINTS, None if seed is None else Random(seed)
    )
    outcome = run_question(
        position.machine(Mode.TRACED, ask_forced=True), questions, question, script
    )
    if bracketed := script.loose.bracketed(choices):
        return explain_in(position, text, dice, bracketed, seed)
    stopped = outcome.failure.diagnostics if outcome.failure and not outcome.refusal else ()
    diagnostics = [with_section(each, ruleset.rulebook) for each in stopped]
    return Explained(position, outcome, outcome.cited, diagnostics=diagnostics)


def explain_example(ruleset: LoadedRuleset, name: str) -> Explained:
    examples = ruleset.files.examples
    file = examples.get(name) or find_document(ruleset, name)
    if name not in examples and "steps" not in find_document(ruleset, name):
        message = f"`{name}` is a position, with no steps to explain"
        raise error("no-example", message, None, f"ask about it with `--position {name}`")
    result = run_example(ruleset, name, file)
    diagnostics = [each.diagnostic for each in result.failures]
    if result.example is None or not result.steps[-1].outcomes:
        raise HexlexError(*diagnostics)
    done = [step.done for step in result.steps if step.done]
    main = done[-1] if done else result.steps[-1].readings[-1]
    return Explained(result.example.position, main, result.cited, result, diagnostics)
