"""Worked examples that would reach what is uncovered and catch the mutants that survive.

Each gap is first tried on the examples already made, and searched for only if none fills it.
Questions about plain values that share a section and a position go into one file.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count, islice
from pathlib import Path
from typing import Any

from hexlex.analysis.examples.coverage import Spot
from hexlex.analysis.examples.mutation import Mutant
from hexlex.analysis.witnesses.contrast import RULING, Contrast
from hexlex.analysis.witnesses.goals import Reaching, askable, mutant_goals, settings_for
from hexlex.analysis.witnesses.search import ALLOWANCE, PositionSearch, SearchGoal, Verdict
from hexlex.analysis.witnesses.shrinking import shrunk
from hexlex.analysis.witnesses.stock import Stock
from hexlex.analysis.witnesses.wording import answer_words, question_words, setting_words
from hexlex.analysis.witnesses.writing import Witness, step_data, tested, written, yaml_text
from hexlex.checker import ir
from hexlex.checker.model import Definition, Passage, Routine, Section
from hexlex.checker.tables import Entry
from hexlex.core.progress import Advance
from hexlex.files.writing import create_file
from hexlex.loading.ruleset import LoadedRuleset

_SMALLEST_SHARE = 10
_MOST_TRIES = 5
_LONGEST_NAME = 60
_HEADING = """\
# The values here are what the rules gave, so they show nothing yet. Look the answer up in the
# rulebook. If it agrees, delete the line `unconfirmed`. If not, correct the value and the rules.
"""

Lack = Spot | Mutant


@dataclass
class SuggestedExample:
    section: Section
    questions: list[tuple[Witness, str]]  # Each with the rules' answer in words.
    fills: list[Lack]
    path: Path | None = None

    @property
    def title(self) -> str:
        if self.questions[1:]:
            return f"Does {self.section.label} give these answers?"
        return question_words(self.questions[0][0].trial)

    @property
    def text(self) -> str:
        (first, answer), *others = self.questions
        setting = setting_words(first.trial)
        about = f"{setting} Put this to {self.section.label} in the rulebook.".lstrip()
        steps: list[dict[str, Any]] = first.data["steps"]
        if others:
            steps = [
                {"title": question_words(w.trial), **w.data["steps"][0]} for w, _ in self.questions
            ]
        else:
            about += f" The rules as written answer: {answer}."
        heading = {"title": self.title, "unconfirmed": True, "about": about}
        position = {
            key: value for key, value in first.data.items() if key not in ("title", "steps")
        }
        return _HEADING + yaml_text({**heading, **position, "steps": steps})


@dataclass
class Suggestions:
    examples: list[SuggestedExample] = field(default_factory=list)
    # The gaps that are left, each with whether it is proved that no example could fill it.
    unfilled: list[tuple[Lack, bool]] = field(default_factory=list)
    trials: int = 0

    def write(self, folder: Path) -> None:
        """A file that is there already is never replaced: its author may have confirmed it."""
        for example in self.examples:
            subject, data = example.questions[0][0].trial.subject, example.text.encode()
            words = re.findall(r"[^\W_]+", f"{example.section.citation} {subject}".casefold())
            stem = "-".join(words)[:_LONGEST_NAME]
            folder.mkdir(parents=True, exist_ok=True)
            for number in count(1):
                path = example.path = folder / f"{stem}{f'-{number}' * (number > 1)}.yaml"
                if not path.exists():
                    create_file(path, data)
                if path.is_file() and path.read_bytes() == data:
                    break


def suggest_examples(
    ruleset: LoadedRuleset, lacks: list[Lack], seed: int, effort: float, advance: Advance
) -> Suggestions:
    """The ruleset is the one whose coverage was measured and whose mutants were tried."""
    suggester = _Suggester(
        Stock(ruleset, seed), int(ALLOWANCE * effort) // min(len(lacks) or 1, _SMALLEST_SHARE)
    )
    for lack in lacks:
        suggester.fill(lack)
        advance()
    return suggester.finished()


class _Suggester:
    def __init__(self, stock: Stock, allowance: int) -> None:
        self._stock = stock
        self._allowance = allowance
        self._made: list[tuple[Witness, SuggestedExample]] = []
        self._files: dict[object, SuggestedExample] = {}
        self._unfilled: list[tuple[Lack, bool]] = []
        self._homes: dict[object, list[tuple[Routine, Passage]]] = {}
        for routine in stock.ruleset.rulebook.routines.values():
            for passage in routine.passages():
                for part in dict.fromkeys(_parts_of(passage)):
                    self._homes.setdefault(part, []).append((routine, passage))

    def finished(self) -> Suggestions:
        """A gap for which nothing was found may yet be filled by what was found for a later one."""
        unfilled = [
            each for each in self._unfilled if not self._is_filled(each[0], self._goals(each[0]))
        ]
        return Suggestions(list(self._files.values()), unfilled, self._stock.effort.trials)

    def _bit(self, spot: Spot) -> int:
        return self._stock.ruleset.rulebook.probes.get(spot.subject, spot.section.bit)

    def _goals(self, lack: Lack) -> list[SearchGoal]:
        stock = self._stock
        if isinstance(lack, Mutant):
            return [replace(each, section=lack.section) for each in mutant_goals(stock, lack)]
        cells = [lack.subject] if isinstance(lack.subject, Entry) else []
        return [
            Reaching(
                subject, [stock.rules], [passage.code()], options, bit=self._bit(lack), cells=cells
            )
            for routine, passage in self._homes.get(lack.subject, ())
            for options in [settings_for(stock, [lack.section, *passage.sections])]
            for subject in askable(stock, routine)
        ]

    def _is_filled(self, lack: Lack, goals: list[SearchGoal]) -> bool:
        for witness, suggestion in self._made:
            if isinstance(lack, Spot):
                fills = bool(witness.result.cited & self._bit(lack))
            else:
                goal, probes = next(iter(goals), None), self._stock.ruleset.rulebook.probes
                fills = bool(
                    goal
                    and (
                        witness.result.cited & probes[lack.cell]
                        if lack.cell
                        else witness.trial.subject is goal.subject
                        or witness.result.cited & lack.section.bit
                    )
                    and goal.judge(witness.trial).hit is not None
                    and not tested(goal.versions[1], witness.text).passed
                )
            if fills:
                suggestion.fills.append(lack)
                return True
        return False

    def fill(self, lack: Lack) -> None:
        goals, is_proved = self._goals(lack), True
        if self._is_filled(lack, goals):
            return
        for goal in goals:
            search = PositionSearch(self._stock, goal, self._allowance // len(goals))
            for hit in islice(search.best_hits(), _MOST_TRIES):
                if question := self._question(goal, shrunk(self._stock, goal, hit)):
                    self._keep(lack, *question)
                    return
            is_proved &= search.is_whole
        self._unfilled.append((lack, is_proved and bool(goals)))

    def _question(self, goal: SearchGoal, hit: Verdict) -> tuple[Witness, str] | None:
        rules, run = self._stock.rules, hit.runs[0]
        if isinstance(goal, Contrast):
            shown = goal.shown(hit, RULING)
            witness, also = (shown.witness, [*shown.state]) if shown else (None, [])
        else:
            assert isinstance(goal, Reaching)
            witness, also = (
                written(rules, hit.trial, {"title": "?"}, [step_data(rules, hit.trial, run)]),
                [],
            )
            witness = witness if witness and witness.result.cited & goal.bit else None
        return (
            (witness, answer_words(run, dict.fromkeys([*also, *run.changed]))) if witness else None
        )

    def _keep(self, lack: Lack, witness: Witness, answer: str) -> None:
        is_plain = [list(each) for each in witness.data["steps"]] == [["expect"]]
        position = {
            key: value for key, value in witness.data.items() if key not in ("title", "steps")
        }
        key = (lack.section, repr(position)) if is_plain else witness.text
        suggestion = self._files.setdefault(key, SuggestedExample(lack.section, [], []))
        suggestion.questions.append((witness, answer))
        suggestion.fills.append(lack)
        self._made.append((witness, suggestion))


def _parts_of(passage: Passage) -> Iterator[object]:
    """All that coverage may count in it."""
    yield from (passage, *passage.sections)
    if isinstance(passage, Definition) and passage.table:
        yield from passage.table.entries
    for node in ir.walk(passage.code()):
        yield node
        yield from node.sections if isinstance(node, ir.Cited) else ()
