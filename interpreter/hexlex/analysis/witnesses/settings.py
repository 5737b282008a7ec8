"""The options that bear on some rules, and the ways to set them."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import product
from math import prod

from hexlex.checker import ir, types
from hexlex.checker.model import Routine, Rulebook

_MOST_COMBINED = 32


@dataclass(frozen=True)
class OptionChoices:
    """For each option, the settings other than its usual one."""

    others: list[list[str]]
    has_every_value: bool

    @property
    def is_whole(self) -> bool:
        """Whether `combined` gives every way to set them."""
        return self.has_every_value and self._are_few

    @property
    def _are_few(self) -> bool:
        return prod(1 + len(each) for each in self.others) <= _MOST_COMBINED

    def singly(self) -> list[frozenset[str]]:
        return [frozenset([each]) for settings in self.others for each in settings]

    def combined(self) -> list[frozenset[str]]:
        """The fewest first, from none at all. If they are too many, one at a time."""
        if not self._are_few:
            return [frozenset(), *self.singly()]
        chosen = product(*(["", *each] for each in self.others))
        return sorted((frozenset(filter(None, each)) for each in chosen), key=len)


def option_choices(
    rulebook: Rulebook,
    routines: Iterable[Routine],
    barred: Collection[str],
    also: Iterable[ir.Node] = (),
) -> OptionChoices:
    """Of those that these routines stand under or read, or `also` read, less the `barred`."""
    passages = [each for routine in dict.fromkeys(routines) for each in routine.passages()]
    homes = (section for each in passages for section in each.sections)
    named = {name for home in homes for each in (home, *home.replaced_by) for name in each.options}
    nodes = (*ir.walk([each.code() for each in passages]), *also)
    read = {each.option.name for each in nodes if isinstance(each, ir.OptionValue)}
    others, has_every_value = [], True
    for name in sorted({each.partition("=")[0] for each in named | read}.difference(barred)):
        if option := rulebook.valued_options.get(name):
            values = types.finite_values(option.type, _MOST_COMBINED)
            has_every_value &= values is not None
            mentioned = sorted(each for each in named if each.startswith(f"{name}="))
            settings = map(option.setting, values) if values else mentioned
            others.append([each for each in settings if each != option.setting(option.default)])
        elif name in rulebook.options:
            others.append([name])
    return OptionChoices(others, has_every_value)
