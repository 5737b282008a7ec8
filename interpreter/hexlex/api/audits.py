"""What `Ruleset.audit` gives."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from hexlex.game.records.audit import DiceAudit
from hexlex.render.safety import printable
from hexlex.render.text.audits import audit_json, audit_sentences


@dataclass(frozen=True)
class Audit:
    """What a record shows of its dice. `str()` gives the lines that `hexlex replay` lists."""

    seed: int | None
    in_doubt: bool
    rewinds: list[dict[str, Any]]
    typed: list[dict[str, Any]]
    unchecked: int
    _found: DiceAudit = field(repr=False, compare=False)

    def __str__(self) -> str:
        return "\n".join(map(printable, audit_sentences(self._found)))

    def json(self) -> dict[str, Any]:
        """The `dice` of `hexlex replay --json`."""
        return audit_json(self._found)


def audit_of(found: DiceAudit) -> Audit:
    return Audit(**audit_json(found), _found=found)
