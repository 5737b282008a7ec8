"""Helpers that the tests share: writing rulesets, running commands, and asking in every mode."""

from __future__ import annotations

import io
import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from textwrap import dedent
from typing import Any

import hexlex
from hexlex.cli import main
from hexlex.core.source import Source
from hexlex.game.answers import written_choices
from hexlex.game.outcome import Outcome, run_question
from hexlex.game.script import Hints, Script
from hexlex.loading.position import Position, find_position
from hexlex.loading.questions import Questions, arguments_of
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.plain import plain_value

ROOT = Path(__file__).parent.parent
FORD = ROOT / "examples" / "ford"
RULESETS = sorted(
    path.parent
    for folder in ("examples", "rulesets")
    for path in ROOT.glob(f"{folder}/*/ruleset.yaml")
)


def tidy(text: str) -> str:
    """A triple-quoted text without its margin, so that its first words are on line 1."""
    return dedent(text).removeprefix("\n")


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> Path:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else tidy(content).encode())
    return folder


def write_ruleset(
    folder: Path,
    rules: str = "",
    files: Mapping[str, str | bytes] | None = None,
    manifest: str = "",
) -> Path:
    """`rules` become rules/main.rules, and `manifest` follows the three lines that all need."""
    head = {"ruleset.yaml": "language: 1\nname: sample\ntitle: A sample\n" + tidy(manifest)}
    return write_files(
        folder, head | ({"rules/main.rules": rules} if rules else {}) | {**(files or {})}
    )


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self) -> Any:
        return json.loads(self.out)

    @property
    def codes(self) -> list[str]:
        return [each["code"] for each in self.json["diagnostics"]]


def run(*arguments: object) -> Run:
    """Runs the `hexlex` command in this process."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(each) for each in arguments])
    return Run(status, out.getvalue(), err.getvalue())


def faults(folder: Path, **settings: Any) -> list[tuple[str | None, int | None, str]]:
    """The file, line and code of each thing that `check` finds."""
    return [(each.file, each.line, each.code) for each in hexlex.check(folder, **settings)]


@dataclass
class Answer:
    """What a question gave in every mode. `error` is a diagnostic's code."""

    result: Any
    error: str | None
    message: str
    refused: list[str]
    notes: list[str]
    victory: Any
    citations: list[str]
    assumptions: list[str]
    outcome: Outcome = field(repr=False)
    game: Game = field(repr=False)
    machines: list[Machine] = field(repr=False)

    @property
    def value(self) -> Any:
        assert self.error is None, self.message
        return self.result

    def then(self, question: str, **script: Any) -> Answer:
        """Asks again, in the state that this question left."""
        return self.game.ask(question, machines=[each.copy() for each in self.machines], **script)


class Game:
    """A position, of which each question is asked in all the modes. They must agree."""

    def __init__(
        self,
        folder: Path,
        position: str | None = None,
        options: Iterable[str] = (),
        **limits: int,
    ) -> None:
        ruleset = LoadedRuleset(folder, options, hexlex.Limits(**limits)).require_sound()
        self.position: Position = find_position(ruleset, position)
        self.questions = Questions(self.position)

    def value(self, question: str, **script: Any) -> Any:
        return self.ask(question, **script).value

    def ask(
        self,
        question: str,
        dice: Sequence[int] = (),
        choices: str = "",
        seed: int | None = None,
        machines: list[Machine] | None = None,
    ) -> Answer:
        checked = self.questions.check(Source("<question>", question).whole())
        machines = machines or [self.position.machine(mode, ask_forced=True) for mode in Mode]
        outcomes = []
        for machine in machines:
            script = Script(
                [(face, None) for face in dice],
                written_choices(choices, "<choices>"),
                Hints("", ""),
                None if seed is None else Random(seed),
            )
            outcomes.append(run_question(machine, self.questions, checked, script))
        assert_modes_agree(outcomes, machines)
        traced = outcomes[-1]
        failure = traced.failure.diagnostics[0] if traced.failure else None
        reasons = traced.refusal.sections if traced.refusal else []
        return Answer(
            plain_value(traced.value),
            failure.code if failure else None,
            f"{failure.message}; {failure.suggestion}" if failure else "",
            sorted(each.citation for each in reasons),
            traced.notes,
            plain_value(traced.victory),
            [each.citation for each in self.position.sections(traced.cited)],
            [each.why for each in self.position.assumptions(traced.cited)],
            traced,
            self,
            machines,
        )

    def start(self, call: str, mode: Mode = Mode.PLAIN) -> Machine:
        """A machine that has run a call as far as its first request."""
        checked: Any = self.questions.check(Source("<question>", call).whole())
        machine = self.position.machine(mode)
        machine.call(checked.routine, machine.evaluate(arguments_of(checked)))
        return machine

    def read(self, machine: Machine, expression: str) -> Any:
        checked = self.questions.expression(Source("<question>", expression).whole())
        return plain_value(machine.copy().evaluate(checked))


def assert_modes_agree(outcomes: Sequence[Outcome], machines: Sequence[Machine]) -> None:
    """Both are in the order of `Mode`."""
    plain, cited, traced = (
        (each.value, each.notes, each.victory, str(each.failure), machine.state.key())
        for each, machine in zip(outcomes, machines, strict=True)
    )
    assert plain == cited == traced
    if not outcomes[-1].failure or outcomes[-1].refusal:
        assert outcomes[Mode.CITED].cited == outcomes[Mode.TRACED].cited
