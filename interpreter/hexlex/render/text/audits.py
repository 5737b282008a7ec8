"""What a record shows of its dice, in sentences and as JSON."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from hexlex.core.wording import counted, joined
from hexlex.game.records.audit import DiceAudit, Fall, Rewind, TypedDie


def doubts_text(audit: DiceAudit) -> str:
    """Empty if there are none."""
    rewinds, typed = len(audit.rewinds), len(audit.typed)
    told = [f"{counted(rewinds, 'rewind')} past a roll or a draw"] * bool(rewinds)
    return joined(told + [f"{counted(typed, 'result')} that the seed does not give"] * bool(typed))


def audit_sentences(audit: DiceAudit) -> list[str]:
    """One for each doubt, in the order of the file; then one for what could not be checked."""
    told = [(each.line, _rewind(each)) for each in audit.rewinds]
    told += [(each.fall.line, _typed(each, audit.seed)) for each in audit.typed]
    sentences = [f"Line {line}: {text}." for line, text in sorted(told)]
    if count := audit.unchecked:
        falls = "1 roll or draw" if count == 1 else f"{count:,} rolls or draws"
        sentences.append(
            f"The record has no seed, so {falls} must be taken on trust."
            if audit.seed is None
            else f"{falls} could not be held to the seed: these rules do not reach that far."
        )
    return sentences


def _rewind(rewind: Rewind) -> str:
    undone = joined(map(_fall, rewind.undone), most=6)
    return f"a rewind from step {rewind.start} to step {rewind.end} took back {undone}"


def _typed(die: TypedDie, seed: int | None) -> str:
    given = "" if die.seeded is None else f"; seed {seed} gives {_plain(die.seeded)}"
    later = "" if die.stands else ", and later taken back"
    return f"{_fall(die.fall)} was typed or came from another seed{later}{given}"


def _fall(fall: Fall) -> str:
    value = "" if fall.answer is None else f" = {_plain(fall.answer)}"
    return f"`{fall.name}`{value} at step {fall.step}"


def _plain(answer: object) -> str:
    return " ".join(map(str, answer)) if isinstance(answer, list) else str(answer)


def audit_json(audit: DiceAudit) -> dict[str, Any]:
    return {
        "seed": audit.seed,
        "in_doubt": audit.is_in_doubt,
        "rewinds": [
            {"line": it.line, "from": it.start, "to": it.end, "undone": [*map(asdict, it.undone)]}
            for it in audit.rewinds
        ],
        "typed": [
            asdict(it.fall) | {"seeded": it.seeded, "stands": it.stands} for it in audit.typed
        ],
        "unchecked": audit.unchecked,
    }
