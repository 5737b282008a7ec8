"""`hexlex find`: a position in which a condition holds, or in which a section decides something."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

from hexlex.analysis.examples.mutation import Mutant
from hexlex.analysis.references import UnknownSectionError
from hexlex.analysis.witnesses.contrast import RULING, Contrast
from hexlex.analysis.witnesses.goals import Reaching, askable, mutant_goals, settings_for
from hexlex.analysis.witnesses.search import ALLOWANCE, PositionSearch, SearchGoal, Verdict
from hexlex.analysis.witnesses.shrinking import shrunk, with_fewer_pieces
from hexlex.analysis.witnesses.stages import TrialStage
from hexlex.analysis.witnesses.stock import Samples, Stock, made_ready
from hexlex.analysis.witnesses.trials import Trial
from hexlex.analysis.witnesses.versions import FINISHED
from hexlex.analysis.witnesses.wording import answer_words, question_words, setting_words
from hexlex.analysis.witnesses.writing import Witness, step_data, written
from hexlex.checker import ir, types
from hexlex.checker.model import Amendment, Passage, Routine, Section, Trigger
from hexlex.core.citations import normal_citation
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source, Span
from hexlex.loading.questions import Questions
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode

_ANSWERS_A_GAME = 2_000
_MOST_CALLS_A_GAME = 100
_MOST_FAILURES = 10
_TRUE = 16  # The warmth of a part of a condition that holds.


@dataclass
class FoundPosition:
    """Without a `witness`, either it `is_proved` that there is none, or the work ran out."""

    sought: str
    witness: Witness | None = None
    setting: str = ""
    question: str = ""
    answer: str = ""
    section: Section | None = None
    without: str | None = None  # The answer without the section, if that is known to differ.
    only_applies: bool = False  # No answer was found that its amendments and triggers change.
    is_proved: bool = False
    trials: int = 0
    games: int | None = None  # How many were played, if it is held to what play reaches.
    scenario: str | None = None  # That of the game which reached it.


@dataclass
class _Condition(SearchGoal):
    """It is checked anew for each stage, since it may name that one's pieces."""

    text: Span | None = None
    checked: dict[TrialStage, ir.Expression | None] = field(default_factory=dict)
    failures: list[HexlexError] = field(default_factory=list)

    def put(self, start: Trial) -> Trial | None:
        assert self.text
        if (stage := start.stage) not in self.checked:
            self.checked[stage] = None
            try:
                self.checked[stage] = _condition(Questions(stage.position), self.text)
            except HexlexError as failure:
                self.failures.append(failure)
        trial = replace(start, subject=self.checked[stage])
        return trial if trial.subject and trial.absent.isdisjoint(trial.named) else None

    def judge(self, trial: Trial) -> Verdict:
        if (run := self.versions[0].run(trial)) is None or run.ending != FINISHED:
            return Verdict(trial, is_sure=run is None or run.ending != "limit")
        nearness = () if run.value else tuple(self._nearness(trial))
        return Verdict(trial, run.value or None, (run.cited, nearness), sum(nearness), runs=(run,))

    def _nearness(self, trial: Trial) -> Iterator[int]:
        """Of each part of an `and`: whether it holds, or else how close its two numbers are."""
        assert isinstance(trial.subject, ir.Expression)
        with self.versions[0].machine(trial, Mode.CITED) as machine:
            for part in ir.conjuncts(trial.subject):
                near = 0
                if not ir.free_locals(list(ir.walk(part))):
                    with suppress(HexlexError, TypeError):
                        if machine.evaluate(part):
                            near = _TRUE
                        elif isinstance(part, ir.Comparison) and types.is_numeric(part.left.type):
                            gap = abs(machine.evaluate(part.left) - machine.evaluate(part.right))
                            near = _TRUE - 1 - int(gap if gap < 5 else 2 + int(gap).bit_length())
                yield max(near, 0)


def _condition(questions: Questions, text: Span) -> ir.Expression:
    condition = questions.expression(text)
    if types.present(condition.type) is not types.BOOL:
        message = f"this is {types.described(condition.type)}, and a condition is wanted"
        raise error("type-mismatch", message, text, "compare it with something")
    return condition


def find_position_for(
    ruleset: LoadedRuleset,
    condition: str | None,
    citation: str | None,
    *,
    reachable: bool = False,
    seed: int = 0,
    effort: float = 1,
) -> FoundPosition:
    """Give either a `condition` or the `citation` of a section."""
    stock = Stock(made_ready(ruleset), seed)
    if condition is not None:
        found, groups = FoundPosition(condition), [[_condition_goal(stock, condition)]]
    else:
        citation = normal_citation(citation or "")
        if (section := stock.ruleset.rulebook.by_citation.get(citation)) is None:
            raise UnknownSectionError(citation, ruleset)
        found, groups = (
            FoundPosition(section.label, section=section),
            _section_goals(stock, section),
        )
    if reachable and not stock.starts:
        advice = "add `procedure play():` and a scenario, or search every position"
        raise error("no-play", "this ruleset has no game to play", None, advice)
    finder = _Finder(stock, found, int(ALLOWANCE * effort) // len(groups))
    for goals in groups:
        if finder.in_play(goals) if reachable else finder.anywhere(goals):
            break
    found.only_applies = bool(groups[1:]) and found.without is None
    found.trials = stock.effort.trials
    return found


def _condition_goal(stock: Stock, text: str) -> SearchGoal:
    goal = _Condition(None, [stock.rules], text=Source("<condition>", text).whole())
    starts = (each for part in ("written", "made_up") for each in getattr(stock, part).positions)
    if (first := next(filter(None, map(goal.put, starts)), None)) is None:
        advice = "add a scenario, and see `hexlex check`"
        nowhere = error("no-position", "there is no position to start from", None, advice)
        raise min(goal.failures, key=lambda each: len(each.diagnostics), default=nowhere)
    goal.subject = first.subject
    return goal


def _section_goals(stock: Stock, section: Section) -> list[list[SearchGoal]]:
    """First that an answer differs without its amendments and triggers; then that it is cited."""
    decisive, cited = list[SearchGoal](), list[SearchGoal]()
    for routine in stock.ruleset.rulebook.routines.values():
        own = [each for each in routine.passages() if _is_in(each, section)]
        if lines := [
            each
            for each in own
            if isinstance(each, Amendment | Trigger) and section in each.sections
        ]:
            decisive += mutant_goals(stock, _without(routine, section, lines), lines)
        options = settings_for(stock, [section, *(s for each in own[:1] for s in each.sections)])
        code = [each.code() for each in own]
        for subject in askable(stock, routine) if own else ():
            cited.append(Reaching(subject, [stock.rules], code, options, bit=section.bit))
    if not cited:
        message = f"{section.label} has no rule that could decide anything"
        raise error(
            "no-code",
            message,
            section.heading,
            "give a section that holds a rule, a table or a procedure",
        )
    return [each for each in (decisive, cited) if each]


def _is_in(passage: Passage, section: Section) -> bool:
    statements = (each for each in ir.walk(passage.code()) if isinstance(each, ir.Cited))
    return section in passage.sections or any(section in each.sections for each in statements)


def _without(routine: Routine, section: Section, lines: list[Amendment | Trigger]) -> Mutant:
    kept: dict[str, object] = {
        name: [each for each in getattr(routine, name) if each not in lines]
        for name in ("amendments", "triggers")
    }
    return Mutant("dropped", routine, section, section.heading, "dropped", routine, kept)


class _Finder:
    def __init__(self, stock: Stock, found: FoundPosition, allowance: int) -> None:
        self._stock = stock
        self._found = found
        self._allowance = allowance

    def anywhere(self, goals: list[SearchGoal]) -> bool:
        """Each goal gets a little of the allowance before any gets much."""
        proved = set[int]()
        for share in (8, 1) if goals[1:] else (1,):
            for at, goal in ((at, each) for at, each in enumerate(goals) if at not in proved):
                search = PositionSearch(self._stock, goal, self._allowance // len(goals) // share)
                for _, hit in zip(range(_MOST_FAILURES), search.best_hits(), strict=False):
                    small = shrunk(self._stock, goal, hit)
                    if self._takes(goal, small, small.trial):
                        return True
                proved |= {at} if search.is_whole else set()
        self._found.is_proved = len(proved) == len(goals)
        return False

    def in_play(self, goals: list[SearchGoal]) -> bool:
        """The position is given whole, since a smaller one is not the one that play reached."""
        stock, found = self._stock, self._found
        last_step, starts = stock.effort.steps + self._allowance, stock.starts
        calls = _MOST_CALLS_A_GAME if found.section else 0
        for number in count():
            start, samples = starts[number % len(starts)], Samples()
            start = replace(start, options=stock.with_options(start.options, *goals[0].options[:1]))
            found.games, found.scenario = (found.games or 0) + 1, start.stage.name
            stock.play(start, number, samples, answers=_ANSWERS_A_GAME, every=1, calls=calls)
            for goal in goals:
                is_a_call = isinstance(goal.subject, Routine)
                trials = (
                    samples.calls(goal.subject)
                    if isinstance(goal.subject, Routine)
                    else samples.positions
                )
                for trial in trials if is_a_call else filter(None, map(goal.put, trials)):
                    stock.effort.trials += 1
                    hit = goal.judge(trial)
                    is_hit = hit.hit is not None and goal.is_fair(trial)
                    if is_hit and self._takes(goal, hit, with_fewer_pieces(stock, goal, hit).trial):
                        return True
            if stock.effort.steps > last_step:
                break
        found.scenario = None
        return False

    def _takes(self, goal: SearchGoal, hit: Verdict, told: Trial) -> bool:
        found, rules, run = self._found, self._stock.rules, hit.runs[0]
        heading = {"title": f"{found.sought} at work" if found.section else f"Where {found.sought}"}
        if isinstance(goal, Contrast):
            if shown := goal.shown(hit, RULING, heading):
                found.witness, (found.answer, found.without) = shown.witness, shown.answers()
        else:
            found.witness = written(rules, hit.trial, heading, [step_data(rules, hit.trial, run)])
            found.answer = answer_words(run, run.changed)
        if found.witness:
            found.setting, found.question = setting_words(told), question_words(hit.trial)
            found.is_proved = False
        return found.witness is not None
