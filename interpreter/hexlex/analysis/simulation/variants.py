"""Comparing the values of an option, by playing the same seeds under each."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from copy import copy
from dataclasses import dataclass
from math import comb, sqrt
from statistics import NormalDist

from hexlex.analysis.simulation.games import RandomGames
from hexlex.core.diagnostics import error
from hexlex.core.folding import folded
from hexlex.core.progress import Progress
from hexlex.game.starts import PositionName, starting_position
from hexlex.loading.ruleset import LoadedRuleset

_MOST_VARIANTS = 12
_CHANCE_OF_A_FALSE_ALARM = 0.05
_SWITCH = {"off": False, "false": False, "on": True, "true": True}
_RANGE = re.compile(r"(-?[0-9]{1,9}) *\.\. *(-?[0-9]{1,9})")


@dataclass(frozen=True)
class Contrast:
    """One player's wins under a variant and under the first, in the games that both finished."""

    variant: str
    player: str
    pairs: int
    gained: int  # The seeds that they won only under this variant,
    lost: int  # and only under the first.
    variants: int  # How many are held against the first.

    @property
    def difference(self) -> float:
        return (self.gained - self.lost) / self.pairs

    @property
    def interval(self) -> tuple[float, float]:
        """Agresti and Min's 95% interval for a difference of paired shares."""
        pairs, changed, net = self.pairs + 2, self.gained + self.lost + 1, self.gained - self.lost
        margin = NormalDist().inv_cdf(0.975) * sqrt(changed - net * net / pairs) / pairs
        return max(net / pairs - margin, -1.0), min(net / pairs + margin, 1.0)

    @property
    def p_value(self) -> float:
        """McNemar's exact test: the chance of so lopsided a split, if the variant did nothing."""
        changed = self.gained + self.lost
        tail = sum(comb(changed, each) for each in range(min(self.gained, self.lost) + 1))
        return min(1.0, 2 * tail / (1 << changed))

    @property
    def is_more_than_noise(self) -> bool:
        """Each variant is one more chance of a false alarm, so they share the 5% out."""
        return self.p_value * self.variants < _CHANCE_OF_A_FALSE_ALARM


@dataclass
class Variants:
    """A run for each value of an option, under its label. Without an option there is one run."""

    option: str
    runs: dict[str, RandomGames]
    asked: int = 1  # Fewer were run only if the comparison was stopped.

    @property
    def is_whole(self) -> bool:
        runs = self.runs.values()
        return len(runs) == self.asked and all(len(it.played) == it.asked for it in runs)

    @property
    def players(self) -> list[str]:
        """Those who won a game, or all of them where they are few."""
        wins = [each.wins for each in self.runs.values()]
        names = list(dict.fromkeys(name for each in wins for name in each))
        return [it for it in names if len(names) < 4 or any(each.get(it) for each in wins)]

    def contrasts(self) -> Iterator[Contrast]:
        ends = {
            label: {it.number: it.winners for it in run.played if it.ending != "fault"}
            for label, run in self.runs.items()
        }
        (_, first), *others = ends.items()
        for label, other in others:
            pairs = [(first[number], won) for number, won in other.items() if number in first]
            for player in self.players if pairs else ():
                changes = [(player in now) - (player in then) for then, now in pairs]
                counts = changes.count(1), changes.count(-1)
                yield Contrast(label, player, len(pairs), *counts, self.asked - 1)


def compare_variants(
    ruleset: LoadedRuleset,
    position: PositionName,
    vary: str | None,
    games: int,
    run: Callable[[LoadedRuleset, Progress], RandomGames],
    progress: Progress,
) -> Variants:
    """`run` plays the games of one variant. `vary` is `OPTION=VALUES`."""
    if vary is None:
        return Variants("", {"": run(ruleset, progress)})
    name, rulesets = _variants(ruleset, position, vary)
    found = Variants(name, {}, len(rulesets))
    with progress("Games", games * len(rulesets)) as advance:
        for label, each in rulesets.items():
            found.runs[label] = last = run(each, lambda title, total: nullcontext(advance))
            if len(last.played) < games:
                break
    return found


def _variants(
    ruleset: LoadedRuleset, position: PositionName, vary: str
) -> tuple[str, dict[str, LoadedRuleset]]:
    name, has_values, listed = (each.strip() for each in folded(vary).partition("="))
    is_valued = name in ruleset.rulebook.valued_options
    if not is_valued:
        ruleset.option(name, None)
    if any(each.partition("=")[0] == name for each in ruleset.options):
        raise error("bad-option", f"`{name}` is both given and varied", None, "leave one out")
    found = {}
    for value in _values(listed) if has_values or is_valued else ("off", "on"):
        twin = copy(ruleset)
        if is_valued:
            label = ruleset.option(f"{name}={value}", None)
            twin.options = ruleset.overridden(ruleset.options, [label])
        elif value in _SWITCH:
            label = f"{name} {'on' if _SWITCH[value] else 'off'}"
            twin.options = ruleset.options | ({name} if _SWITCH[value] else set())
        else:
            message = f"the option `{name}` is only on or off"
            raise error("bad-option", message, None, f"write `{name}=off,on`")
        in_force = starting_position(twin, position)[1].program.active_rules.options
        if name in in_force - twin.options:
            message = f"the position itself turns `{name}` on"
            raise error("bad-option", message, None, "start from one that does not")
        found[label] = twin
    if not 2 <= len(found) <= _MOST_VARIANTS:
        message = f"`{name}` needs from 2 to {_MOST_VARIANTS} values to compare"
        raise error("bad-option", message, None, f"write `{name}=1..3` or `{name}=a,b`")
    return name, found


def _values(listed: str) -> Iterator[str]:
    for item in (each.strip() for each in listed.strip("{}").split(",")):
        ends = _RANGE.fullmatch(item)
        numbers = range(int(ends[1]), int(ends[2]) + 1)[: _MOST_VARIANTS + 1] if ends else None
        yield from [item] if numbers is None else map(str, numbers)
