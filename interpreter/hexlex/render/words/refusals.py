"""A refusal in words."""

from __future__ import annotations

from hexlex.render.words import calls, english
from hexlex.render.words.names import cited
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.trace import nodes


def refusal_paragraphs(refusal: Refusal) -> list[str]:
    call = refusal.trace
    order = calls.order(call.routine, call.arguments) if isinstance(call, nodes.CallNode) else ""
    reasons = (
        english.ended(english.capitalised("; ".join(refusal.texts(each))), cited(each))
        for each in refusal.sections
    )
    return [english.run_together([f"Refused: {order}.", *reasons])]
