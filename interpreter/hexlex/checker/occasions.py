"""Occasions: the start or the end of a period, and a change to a field.

Each one that has a trigger is a routine with nothing but triggers, under a name that no author can
type. The `during` or the `set` calls it, so whatever follows calls follows these too.
"""

from __future__ import annotations

from hexlex.checker.model import Routine, Rulebook
from hexlex.checker.types import Field
from hexlex.core.source import Span


def change_name(field: Field) -> str:
    return f"{field.owner}.{field.name} changes" if field.owner else f"{field.name} changes"


def boundary_name(boundary: str, period: str) -> str:
    return f"{boundary} of {period}"


def declare_occasion(rulebook: Rulebook, name: str, span: Span) -> Routine:
    new = Routine(name, "occasion", len(rulebook.routines), span)
    return rulebook.routines.setdefault(name, new)
