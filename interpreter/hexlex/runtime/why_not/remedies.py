"""Remedies: sets of obstacles, any one of which would grant a wish if it were lifted."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from operator import attrgetter

from hexlex.checker import ir
from hexlex.checker.model import Amendment, Section
from hexlex.checker.tables import Entry
from hexlex.runtime.why_not.facts import Fact, Obstacle

_MOST_REMEDIES = 12


class Standing(IntEnum):
    """How far an obstacle is a rule in its own right, and not just part of one that uses it."""

    CONDITION = 0  # In a yes-or-no rule that another condition or a forbid calls.
    ABSENCE = 1  # Why a rule gave `none`. A forbid that tests for that is the rule.
    RULE = 2


class Stage(IntEnum):
    THING = 0  # It is not of the sort that is wanted, or is a place that nothing may enter.
    TEST = 1  # It fails a further test: a filter, or a forbid of the action.
    WAY = 2  # The way there is barred, or costs too much.


@dataclass(frozen=True)
class Lead:
    """An obstacle whose facts are not yet gathered, since most are never told."""

    follow: Callable[[], Obstacle]
    standing: Standing = Standing.CONDITION
    # A player comes to obstacles argument by argument, and within one stage by stage.
    argument: int = 0
    stage: Stage = Stage.THING


Subject = Amendment | ir.Expression | Entry | None
Remedy = dict[Subject, Lead]
# The smallest first. `[{}]` says that nothing stands in the way, and `[]` that nothing is known.
Remedies = list[Remedy]


def single(
    section: Section | None,
    subject: Subject,
    facts: Callable[[], tuple[Fact, ...]],
    standing: Standing = Standing.CONDITION,
    wanted: bool | None = None,
) -> Remedies:
    """Code outside every section is the user's own question, and so no rule."""
    if section is None:
        return [{}]
    return [{subject: Lead(lambda: Obstacle(section, subject, facts(), wanted), standing)}]


def any_of(alternatives: Iterable[Remedies]) -> Remedies:
    kept: Remedies = []
    for remedy in sorted((each for some in alternatives for each in some), key=len):
        if not any(other.keys() <= remedy.keys() for other in kept):
            kept.append(remedy)
    return kept[:_MOST_REMEDIES]


def all_of(needs: Iterable[Remedies]) -> Remedies:
    found: Remedies = [{}]
    for need in filter(None, needs):
        # Where two needs meet the same rule, the first one's facts are told.
        found = any_of([[one | other | one for one in found for other in need]])
    return found


def promoted(remedies: Remedies, standing: Standing) -> Remedies:
    return [
        {key: replace(lead, standing=max(lead.standing, standing)) for key, lead in each.items()}
        for each in remedies
    ]


def at_stage(remedies: Remedies, stage: Stage) -> Remedies:
    return [
        {key: replace(lead, stage=max(lead.stage, stage)) for key, lead in each.items()}
        for each in remedies
    ]


def of_argument(remedies: Remedies, number: int) -> Remedies:
    return [{key: replace(it, argument=number) for key, it in each.items()} for each in remedies]


def absorbed(remedies: Remedies, owner: Remedies, up_to: Standing) -> Remedies:
    """Blames the owner in place of each remedy that has no rule of its own."""
    if owner == [{}]:
        return remedies
    own = [each for each in remedies if any(lead.standing > up_to for lead in each.values())]
    return own if own and len(own) == len(remedies) else any_of([own, owner])


def decisive(remedies: Remedies) -> list[Obstacle]:
    """The smallest remedy, in the order in which a player would come to its obstacles."""
    turn = attrgetter("argument", "stage")
    leads = sorted(remedies[0].values(), key=turn) if remedies else []
    return [replace(each.follow(), is_further=turn(each) > turn(leads[0])) for each in leads]
