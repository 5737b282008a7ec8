"""What Load says of a saved game, so that a player can tell it from the others."""

from __future__ import annotations

from pathlib import Path

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import ending
from hexlex.game.records.reader import read_record
from hexlex.game.records.replay import replay_record
from hexlex.game.session import Session
from hexlex.game.sides import players_in_play
from hexlex.web.form import Json
from hexlex.web.served_ruleset import ServedRuleset


def saved_game_json(version: ServedRuleset, path: Path) -> Json:
    """The turn is found by playing the record again. `trouble` says why it would not load."""
    try:
        found: Json = {"record": path.name, "saved": path.stat().st_mtime}
    except OSError as failure:
        message = f"cannot read `{path.name}`: {failure.strerror}"
        raise error("unreadable", message, None, "open Load again") from None
    try:
        record = read_record(path, version.ruleset.limits)
        done = replay_record(record, version.ruleset)
    except HexlexError as failure:
        return found | {"trouble": failure.diagnostics[0].message}
    session, random = Session.replayed(done), record.header.data.get("random", ())
    start, computer = session.start_position, record.header.data.get("computer", ())
    title = start.layers[-1].text("title", session.name) if start.layers else session.name
    found |= {
        "scenario": title.strip(),
        "steps": len(record.entries),
        "sides": [
            {
                "player": each,
                "random": each in random or "all" in random,
                "computer": each in computer,
            }
            for each in players_in_play(start)
        ],
    }
    if done.difference:
        return found | {"trouble": f"the present rules differ at step {done.difference.step}"}
    return found | {
        "periods": session.view(None).periods,
        "over": not (session.prompt or session.fault),
        "ending": ending(session.victory[0]) if session.victory else None,
    }
