"""Where on the map a changed ruling shows: the same question, asked of the places round about."""

from __future__ import annotations

from dataclasses import replace

from hexlex.analysis.witnesses.contrast import Disagreement
from hexlex.analysis.witnesses.stages import things_in
from hexlex.analysis.witnesses.values import patch
from hexlex.analysis.witnesses.versions import FINISHED, REFUSED, TrialRun
from hexlex.checker import types
from hexlex.checker.model import Routine
from hexlex.core.values import Place, show

GAINED, LOST = "+", "\N{MINUS SIGN}"
_MOST_PLACES = 130


def spread(shown: Disagreement) -> dict[str, str]:
    """By the name of each place where the two differ, a short label that says how."""
    trial, routine = shown.trial, shown.trial.subject
    old, new = (
        [e.name for e in things_in(run.value) if isinstance(e, Place)] for run in shown.runs
    )
    if old != new:
        lost = {name: LOST for name in old if name not in new}
        return lost | {name: GAINED for name in new if name not in old}
    at = max((at for at, each in enumerate(trial.arguments) if isinstance(each, Place)), default=-1)
    if at < 0 or not isinstance(routine, Routine) or routine.category == "procedure":
        return {}
    labels, given = {}, trial.arguments
    for place in patch(given[at], _MOST_PLACES, lambda each: each.neighbours):
        asked = replace(trial, arguments=(*given[:at], place, *given[at + 1 :]))
        was, now = (_answer(routine, each.run(asked)) for each in shown.versions)
        if was and now and was != now:
            labels[place.name] = {"true": GAINED, "false": LOST}.get(now, f"{was}→{now}")
    return labels


def _answer(routine: Routine, run: TrialRun | None) -> str | None:
    """Of an action, only whether it is allowed."""
    if run is None or run.ending not in (FINISHED, REFUSED):
        return None
    if not routine.is_pure:
        return show(run.ending == FINISHED)
    is_short = not isinstance(routine.result, types.List | types.RecordType)
    return show(run.value) if is_short else None
