"""The parts of a game's view that stand round the question: the goal, and the ways back."""

from __future__ import annotations

from hexlex.analysis.goals import Goal
from hexlex.analysis.seats import Seat
from hexlex.game.records.audit import DiceAudit
from hexlex.game.snapshots import PlayerView
from hexlex.render.text.audits import audit_sentences, doubts_text
from hexlex.render.text.goals import figures, goal_text
from hexlex.runtime.requests import Decision
from hexlex.web.form import Json
from hexlex.web.prompt import section_json


def goal_json(goal: Goal, view: PlayerView) -> Json:
    return {
        "sections": [section_json(each) for each in goal.sections],
        "text": goal_text(goal),
        "score": figures(goal.standings(view)),
    }


def can_go_back(seat: Seat) -> bool:
    """Whether the question is part of an action, and its player can undo their last part in it."""
    count, prompt = seat.undo_point(), seat.prompt
    if count is None or not (prompt and seat.action_under_way()):
        return False
    request = seat.steps[count].request
    return isinstance(request, Decision) and request.player == prompt.player


def audit_lines_json(audit: DiceAudit | None) -> Json | None:
    return {"doubts": doubts_text(audit), "lines": audit_sentences(audit)} if audit else None
