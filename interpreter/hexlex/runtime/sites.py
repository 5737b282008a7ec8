"""The points in the rules that compiled code names when it records an event or reports an error."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from hexlex.checker.model import Section
from hexlex.core.source import Span


class SiteKind(StrEnum):
    """What happens at a site. `trace.events` says what each kind records."""

    RULE = auto()
    TABLE = auto()
    PROCEDURE = auto()
    ACTION = auto()
    REPEAT = auto()  # A call of a rule that the trace has already worked out.
    BASE = auto()  # A rule's own value, before its amendments.
    TEST = auto()  # Whether an amendment or a trigger applies.
    HELD = auto()  # The part of `a or b` that made such a test true.
    EFFECT = auto()  # What an amendment or a trigger does.
    CELL = auto()
    FIELD = auto()
    ASSUMPTION = auto()
    LET = auto()
    WORDING = auto()
    STATEMENT = auto()
    ROLL = auto()
    DRAW = auto()
    CHOICE = auto()
    OFFER = auto()
    CHANGE = auto()
    NOTE = auto()
    AUDIENCE = auto()  # Who sees an action taken.
    SIGHT = auto()  # Something comes into a viewer's sight, or passes out of it.
    PERIOD = auto()
    RESET = auto()
    TOGETHER = auto()
    BODY = auto()  # One body of a `together`.
    REWRITE = auto()  # Named `body`, it undoes a body's changes; else it makes those of all.
    VICTORY = auto()
    SEARCH = auto()
    STEP = auto()
    BARRIER = auto()
    MEASURE = auto()
    OCCASION = auto()  # A period's start or end, or a change, that has triggers.
    HANDED_ON = auto()  # A call from one `instead of` that may meet the next.
    CANCEL = auto()
    OPTION = auto()  # The value of an option was read.
    SUPPOSING = auto()

    # These are never in a trace: they only say where a call was made or an error arose.
    CALL = auto()
    TAIL = auto()
    GUARD = auto()
    NUMBER = auto()
    LIST = auto()
    LOOP = auto()
    MATCH = auto()
    INVARIANT = auto()


@dataclass(frozen=True, eq=False)
class Site:
    """A point in the rules. `subject` is what stands there: a routine, an amendment, a field."""

    kind: SiteKind
    name: str
    span: Span
    section: Section | None = None
    subject: Any = None
