"""The goal of a game and its score, in words."""

from __future__ import annotations

from hexlex.analysis.goals import Goal, Standings
from hexlex.naming.names import name_of
from hexlex.render.paragraphs import unwrapped


def goal_text(goal: Goal) -> str:
    """The prose of its chief section."""
    return unwrapped(goal.sections[0].prose) if goal.sections else ""


def figures(standings: Standings) -> list[tuple[str, str]]:
    """Each with its name."""
    leader = standings.leader
    return standings.score + ([("Winning now", name_of(leader))] if leader else [])
