"""Loading, checking, testing and questioning a ruleset from Python."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexlex.analysis.checkup import check_ruleset
from hexlex.analysis.examples.running import run_examples
from hexlex.analysis.explanation import Explained, explain_example, explain_question
from hexlex.analysis.references import look_up
from hexlex.api.games import Game
from hexlex.checker.check import in_reading_order
from hexlex.core.diagnostics import Diagnostic, HexlexError, NothingToReadError
from hexlex.core.limits import Limits
from hexlex.files.ruleset import bundled_names
from hexlex.game.answers import written_choice
from hexlex.game.game import Game as RunningGame
from hexlex.game.records.reader import read_record
from hexlex.game.records.replay import replay_record
from hexlex.loading.position import find_position, usual_start
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.graphs import position_graph
from hexlex.render.outline import Display
from hexlex.render.safety import plain_text
from hexlex.render.text.explanations import explanation_json, explanation_lines
from hexlex.render.text.sections import reference_json
from hexlex.render.text.test_runs import Suite, suites_lines
from hexlex.runtime.plain import plain_value

if TYPE_CHECKING:
    import networkx

StrPath = str | os.PathLike[str]


class Explanation:
    """A result with the sections that produced it. `str()` gives what `hexlex explain` prints."""

    def __init__(self, explained: Explained) -> None:
        self._explained = explained
        #: Names stand for members, places and pieces; a record is a dict; numbers are exact.
        self.value: Any = plain_value(explained.value)
        self.citations: list[str] = explained.citations
        #: The sections that are assumed, or that gave an assumed cell.
        self.assumed: list[str] = explained.assumed
        #: The sections that refuse the action; empty if it was carried out.
        self.refused: list[str] = [] if explained.example else explained.refused

    @property
    def winner(self) -> str | None:
        """Who won, if the call ended the game with a victory."""
        victory = self._explained.main.victory
        return str(victory[0]) if victory and victory[0] else None

    @property
    def trace(self) -> dict[str, Any]:
        """The tree that `hexlex explain --json` prints."""
        tree: dict[str, Any] = explanation_json(self._explained, Display())["trace"]
        return tree

    def text(self, *, depth: int | None = None, skipped: bool = False, prose: bool = False) -> str:
        return plain_text(
            explanation_lines(self._explained, Display(depth, skipped=skipped, prose=prose))
        )

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Explanation value={self.value!r} citations={self.citations!r}>"


@dataclass(frozen=True)
class Misprint:
    example: str
    expression: str
    value: Any
    printed: Any
    because: str


@dataclass(frozen=True)
class Results:
    """How a ruleset's worked examples went. `str()` gives what `hexlex test` prints."""

    passed: int
    failed: int
    misprints: list[Misprint]
    diagnostics: list[Diagnostic]
    _suite: Suite = field(repr=False, compare=False)

    def __str__(self) -> str:
        return plain_text(suites_lines([self._suite], Display()))


@dataclass(frozen=True)
class Section:
    citation: str
    title: str
    status: str
    prose: str
    code: str
    amends: list[str]
    amended_by: list[str]
    examples: list[str]


class Ruleset:
    """A checked ruleset, as `load` gives it."""

    def __init__(self, loaded: LoadedRuleset) -> None:
        self._loaded = loaded
        self.name: str = loaded.files.name
        self.title: str = loaded.files.title

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

    @contextmanager
    def _naming_sections(self) -> Iterator[None]:
        try:
            yield
        except HexlexError as failure:
            raise HexlexError(
                *in_reading_order(list(failure.diagnostics), self._loaded.rulebook)
            ) from None

    def explain(
        self,
        question: str,
        *,
        position: StrPath | None = None,
        dice: Sequence[int] = (),
        choices: Sequence[object] = (),
        seed: int | None = None,
        strict: bool = False,
    ) -> Explanation:
        """Evaluates an expression, or runs a call. Each choice is written as for `--choices`."""
        texts = [
            _written(choice) for choice in ([choices] if isinstance(choices, str) else choices)
        ]
        answers = [written_choice(text, "<choices>") for text in texts]
        with self._naming_sections():
            return _finished(
                explain_question(self._loaded, question, position, dice, answers, seed), strict
            )

    def explain_example(self, name: str, *, strict: bool = False) -> Explanation:
        with self._naming_sections():
            return _finished(explain_example(self._loaded, name), strict)

    def test(self) -> Results:
        results = run_examples(self._loaded)
        misprints = [
            Misprint(
                result.name,
                each.text,
                plain_value(each.value),
                plain_value(each.printed_value),
                each.because,
            )
            for result in results
            for each in result.misprints
        ]
        diagnostics = [each.diagnostic for result in results for each in result.failures]
        passed = sum(result.passed for result in results)
        return Results(
            passed, len(results) - passed, misprints, diagnostics, Suite(self.name, results)
        )

    def cite(self, citation: str) -> Section:
        found = reference_json(look_up(self._loaded, citation))
        return Section(**{name: found[name] for name in Section.__dataclass_fields__})

    def start(self, position: StrPath | None = None) -> Game:
        """Begins `play()`, by default from the scenario `demo` or the only one."""
        position = position or usual_start(self._loaded)
        with self._naming_sections():
            return Game(
                RunningGame(find_position(self._loaded, position)), os.fspath(position or "")
            )

    def resume(self, record: StrPath) -> Game:
        """Plays a record again, under the options that it names."""
        read = read_record(Path(record), self._loaded.limits)
        done = replay_record(read, self._loaded)
        for each in read.warnings:
            warnings.warn(str(each), stacklevel=2)
        if done.difference:
            raise HexlexError(done.difference.diagnostic)
        return Game(done.game, read.header.data["position"]["name"])

    def graph(self, position: StrPath | None = None) -> networkx.Graph[str]:
        """A copy of a position's map, with the fields of `Place` and `Edge` as attributes."""
        with self._naming_sections():
            return position_graph(find_position(self._loaded, position))


def _written(choice: object) -> str:
    if isinstance(choice, list | tuple):
        return "{" + ", ".join(map(_written, choice)) + "}"
    return "none" if choice is None else str(choice)


def _finished(explained: Explained, strict: bool) -> Explanation:
    if strict:
        explained.forbid_assumptions()
    if explained.diagnostics:
        raise HexlexError(*explained.diagnostics)
    return Explanation(explained)


def _names(options: Iterable[str]) -> Iterable[str]:
    return [options] if isinstance(options, str) else options


def bundled() -> list[str]:
    """The names of the rulesets that come with hexlex."""
    return bundled_names()


def load(ruleset: StrPath, *, options: Iterable[str] = (), limits: Limits | None = None) -> Ruleset:
    """Reads a folder or a bundled ruleset. Raises `HexlexError` with every error in its rules."""
    return Ruleset(LoadedRuleset(ruleset, _names(options), limits).require_sound())


def check(
    ruleset: StrPath, *, options: Iterable[str] = (), limits: Limits | None = None
) -> list[Diagnostic]:
    """Every error and warning in a ruleset's files. Raises only if there is no such ruleset."""
    try:
        return check_ruleset(LoadedRuleset(ruleset, _names(options), limits)).diagnostics
    except NothingToReadError:
        raise
    except HexlexError as failure:
        return list(failure.diagnostics)
