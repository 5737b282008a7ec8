"""Comparing two rulesets, or one with and without some options."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from hexlex.analysis.comparison.chances import MovedOdds, moved_odds
from hexlex.analysis.comparison.data import DataChange, changed_data
from hexlex.analysis.comparison.rulings import ChangedRuling, Investigation, investigate
from hexlex.analysis.comparison.sections import SectionChanges, compare_sections
from hexlex.analysis.comparison.suspects import Suspects
from hexlex.analysis.examples.running import ExampleResult, run_example
from hexlex.analysis.witnesses.contrast import RULING
from hexlex.analysis.witnesses.search import ALLOWANCE
from hexlex.analysis.witnesses.stock import Stock, made_ready
from hexlex.analysis.witnesses.versions import Version
from hexlex.checker.dependencies import Dependencies
from hexlex.core.progress import Progress, unwatched
from hexlex.core.wording import counted, joined
from hexlex.loading.ruleset import LoadedRuleset

# Many suspects share the allowance, but none gets less than this part of it.
_SMALLEST_SHARE = 8
_ODDS_SHARE = 12  # For each procedure whose odds may move.


@dataclass(frozen=True)
class ChangedVerdict:
    """A worked example that passes on only one side."""

    old: ExampleResult
    new: ExampleResult

    @property
    def failed(self) -> ExampleResult:
        return self.new if self.old.passed else self.old


@dataclass
class RulesetComparison:
    old: str
    new: str
    title: str
    sections: SectionChanges
    data: list[DataChange]
    investigations: list[Investigation]
    unmatched: dict[str, str]  # The routines that cannot be asked of both, each with why.
    odds: list[MovedOdds]
    examples: list[ChangedVerdict]
    caveats: list[str]

    def _of_kind(self, *, are_rulings: bool) -> list[ChangedRuling]:
        found = (ruling for each in self.investigations for ruling in each.rulings)
        wanted = (each for each in found if (each.disagreement.kind == RULING) == are_rulings)
        return sorted(wanted, key=lambda ruling: [each.bit for each in ruling.sections])

    @property
    def rulings(self) -> list[ChangedRuling]:
        return self._of_kind(are_rulings=True)

    @property
    def decisions(self) -> list[ChangedRuling]:
        """Changes to who decides and to what may be chosen, which no old example can fail on."""
        return self._of_kind(are_rulings=False)

    @property
    def differs(self) -> bool:
        return bool(self.rulings or self.decisions or self.examples)

    @property
    def is_proved_same(self) -> bool:
        is_whole = all(each.verdict == "same" for each in self.investigations)
        return is_whole and not (self.differs or self.data or self.caveats or self.unmatched)


def compare(
    old: LoadedRuleset,
    new: LoadedRuleset | frozenset[str],
    seed: int = 0,
    effort: float = 1,
    progress: Progress = unwatched,
) -> RulesetComparison:
    """`new` is another ruleset, or settings of the old one's options."""
    earlier = made_ready(old)
    if isinstance(new, LoadedRuleset):
        ready, stock, name = made_ready(new), Stock(earlier, seed), new.given_as
    else:
        ready = earlier.under(old.overridden(old.options, new))
        stock = Stock(earlier, seed, frozenset(each.partition("=")[0] for each in new))
        name = (
            f"{old.given_as} with the option{'s' * (len(new) > 1)} {joined(sorted(new), most=None)}"
        )
    # The examples that the new rules bring were most likely written for what changed.
    texts = {name: file.read().text for name, file in stock.examples}
    brought = ready.files.examples.items()
    stock.examples += [each for each in brought if texts.get(each[0]) != each[1].read().text]
    later = Version(ready, stock.effort)
    rules = (each.program(each.options).active_rules for each in (stock.ruleset, ready))
    sections, data = compare_sections(*rules), changed_data(stock, later)
    suspects = Suspects(stock, later, data)
    allowance = int(ALLOWANCE * effort) // min(len(suspects.found) or 1, _SMALLEST_SHARE)
    favourites = list(dict.fromkeys(name for each in data.values() for name in each))
    investigations, graph = list[Investigation](), Dependencies(stock.ruleset.rulebook)
    with progress("Comparing", len(suspects.found) + 2) as advance:
        for suspect in suspects.found:
            called = graph.reached(suspect.routine or [])
            explained = [
                each.suspect
                for each in investigations
                if each.rulings and each.suspect.routine in called
            ]
            investigations.append(
                investigate(stock, later, suspect, explained, favourites, allowance)
            )
            advance()
        differing = [each.suspect for each in investigations if each.rulings]
        odds = moved_odds(stock, later, differing, int(ALLOWANCE * effort) // _ODDS_SHARE)
        advance()
        examples = list(_changed_verdicts(stock, ready))
    caveats = list(_caveats(stock, later, suspects))
    return RulesetComparison(
        old.given_as,
        name,
        ready.files.title,
        sections,
        list(data),
        investigations,
        suspects.unmatched,
        odds,
        examples,
        caveats,
    )


def _changed_verdicts(stock: Stock, new: LoadedRuleset) -> Iterator[ChangedVerdict]:
    old = stock.ruleset
    for name, file in stock.examples:
        before = stock.verdicts.get(file) or run_example(old, name, file, always_traced=False)
        after = run_example(new, name, file, always_traced=False)
        if before.passed != after.passed and not before.unconfirmed:
            yield ChangedVerdict(before.verdict(), after.verdict())


def _caveats(stock: Stock, new: Version, suspects: Suspects) -> Iterator[str]:
    old_book, new_book = stock.ruleset.rulebook, new.ruleset.rulebook
    for which, own, other in (("new", new_book, old_book), ("old", old_book, new_book)):
        if names := sorted(own.option_texts().keys() - other.option_texts().keys()):
            yield f"Only the {which} rules have the option {joined(names, 'or')}, which stayed off."
    stages = dict.fromkeys(each.stage for each in stock.written.positions)
    if unread := [str(each.name) for each in stages if new.stage(each) is None]:
        count = counted(len(unread), "position")
        yield f"The new rules cannot read {count} of the old, which went unused: {joined(unread)}."
    if not suspects.is_complete:
        yield "Some rules depend on too many options for every choice of them to be compared."
