"""For how many mutants of the bundled games the search finds a witness, and how soon.

A seeded sample of each game's mutants is searched twice: from the scenarios and random games
alone, and with the worked examples as well, as a user would. Nobody knows which mutants really
differ, so one counts as differing if an example catches it by more than what is cited, or either
search has a witness. The first search is the fairer test, since it never sees those examples.

    python -m benchmarks.witnesses [MUTANTS OF EACH GAME] [SEED] [GAME]...
"""

import sys
from collections.abc import Sequence
from copy import copy
from itertools import islice
from random import Random
from statistics import median
from time import process_time

from hexlex.analysis.examples.mutation import Mutant, find_mutants, try_mutants
from hexlex.analysis.examples.running import try_example
from hexlex.analysis.intervals import wilson_interval
from hexlex.analysis.witnesses.contrast import RULING
from hexlex.analysis.witnesses.goals import mutant_goals
from hexlex.analysis.witnesses.search import ALLOWANCE, PositionSearch
from hexlex.analysis.witnesses.shrinking import shrunk
from hexlex.analysis.witnesses.stock import Stock, made_ready
from hexlex.files.ruleset import FilesByName, bundled_names
from hexlex.loading.ruleset import LoadedRuleset

SECONDS = 10
TRIES = 8


def seconds_to_a_witness(stock: Stock, mutant: Mutant) -> float | None:
    """CPU time, with shrinking and the two runs of the written example."""
    started, goals = process_time(), mutant_goals(stock, mutant)
    try:
        for goal in goals:
            for hit in islice(PositionSearch(stock, goal, ALLOWANCE // len(goals)).hits(), TRIES):
                if goal.shown(shrunk(stock, goal, hit), RULING):
                    return process_time() - started
        return None
    finally:
        stock.unlink()


def share(found: int, total: int) -> str:
    low, high = wilson_interval(found, total)
    return f"{found} of {total}, {found / (total or 1):.1%} ({low:.1%} to {high:.1%})"


def report(size: int = 60, seed: int = 0, games: Sequence[str] = ()) -> None:
    rows: list[tuple[Mutant, float | None, float | None]] = []
    for name in games or bundled_names():
        ruleset = made_ready(LoadedRuleset(name))
        mutants = find_mutants(ruleset.rulebook)
        sample = Random(seed).sample(mutants, min(size, len(mutants)))
        results = [try_example(ruleset, each) for each in ruleset.files.examples]
        for step in (step for each in results if each.example for step in each.example.steps):
            step.citations.update(cites=[], not_cites=[])  # What is cited is no ruling.
        survivors = try_mutants(ruleset.rulebook, results, sample, lambda: None).missed
        bare = copy(ruleset)
        bare.files = copy(ruleset.files)
        bare.files.examples = FilesByName({})
        stocks, undecided = (Stock(bare, seed), Stock(ruleset, seed)), 0
        for mutant in sample:
            alone, helped = (seconds_to_a_witness(each, mutant) for each in stocks)
            differs = mutant not in survivors or (alone, helped) != (None, None)
            rows += [(mutant, alone, helped)] * differs
            undecided += not differs
            if None in (alone, helped):
                missed = "without examples" if helped else "with examples" if alone else "both ways"
                known = "" if differs else ", and may be the same"
                what = f"{mutant.section} {mutant.span.where}: {mutant.change}"
                print(f"  missed {missed}{known}: {what}", flush=True)
        print(f"{name}: {len(sample)} of {len(mutants)} mutants, {undecided} not known to differ")
    for column, title in ((1, "Without examples"), (2, "With examples")):
        print(title)
        for part, is_pure in (
            ("all", None),
            ("rules", True),
            ("actions, triggers, procedures", False),
        ):
            times = [row[column] for row in rows if is_pure in (None, row[0].routine.is_pure)]
            found = [each for each in times if isinstance(each, float) and each <= SECONDS]
            speed = f"; median {median(found):.2f} s, longest {max(found):.1f} s" if found else ""
            print(f"  {part}: {share(len(found), len(times))}{speed}")


if __name__ == "__main__":
    report(*map(int, sys.argv[1:3]), games=sys.argv[3:])
