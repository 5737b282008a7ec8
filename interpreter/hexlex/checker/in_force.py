"""When a section is in force, and reasoning about that over every choice of options."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import combinations

from hexlex.checker.model import Passage, Section
from hexlex.core.effort import spend

# A question that turns on more options than this is tried with few of them on at a time.
_MOST_EXHAUSTIVE = 10


def switched_on(section: Section, on: Collection[str]) -> bool:
    spend(1 + len(section.options) // 4)
    return all(_holds(section, each, on) == wanted for each, wanted in section.options.items())


def _holds(section: Section, setting: str, on: Collection[str]) -> bool:
    option = section.valued.get(setting)
    return option.setting_in(on) == setting if option else setting in on


def in_force(section: Section, on: Collection[str]) -> bool:
    return switched_on(section, on) and not any(
        switched_on(other, on) for other in section.replaced_by
    )


def all_in_force(passage: Passage, on: Collection[str]) -> bool:
    return all(in_force(section, on) for section in passage.sections)


def stand_ins(section: Section, on: Collection[str]) -> list[Section]:
    return [other for other in section.replaced_by if in_force(other, on)]


def find_options(
    sections: Iterable[Section], wanted: Callable[[frozenset[str]], bool]
) -> frozenset[str] | None:
    """The fewest options under which `wanted` holds, where it depends only on these sections."""
    involved = {each: None for section in sections for each in _related(section)}
    valued = {name: option for section in involved for name, option in section.valued.items()}
    named = {name for section in involved for name in section.options}
    for option in set(valued.values()):
        spend(len(named))
        default = option.setting(option.default)
        if other := option.setting_besides({*named, default}):
            named.add(other)
            valued[other] = option
        named.discard(default)
    names = sorted(named)
    most = len(names) if len(names) <= _MOST_EXHAUSTIVE else 2
    for size in range(most + 1):
        for on in map(frozenset, combinations(names, size)):
            spend(2 + len(involved))
            given = [valued[each] for each in on if each in valued]
            if len(set(given)) < len(given):
                continue
            if wanted(on) and all(len(stand_ins(each, on)) < 2 for each in involved):
                return on
    return None


def _related(section: Section) -> Iterator[Section]:
    for each in (section, *section.replaces):
        spend(1 + len(each.options) + len(each.replaced_by))
        yield each
        yield from each.replaced_by


def can_coexist(sections: Iterable[Section]) -> bool:
    group = list(sections)
    return find_options(group, lambda on: all(in_force(each, on) for each in group)) is not None
