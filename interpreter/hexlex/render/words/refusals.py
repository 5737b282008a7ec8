"""A refusal, or any other why-not, as a paragraph."""

from __future__ import annotations

from hexlex.naming import calls, english
from hexlex.naming.names import cited
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.trace import nodes
from hexlex.runtime.why_not.wording import Sentence


def refusal_paragraphs(refusal: Refusal) -> list[str]:
    call = refusal.trace
    order = calls.order(call.routine, call.arguments) if isinstance(call, nodes.CallNode) else ""
    return [english.run_together([f"Refused: {order}.", why_not_paragraph(refusal.sentences)])]


def why_not_paragraph(reasons: list[Sentence]) -> str:
    return english.run_together(
        english.ended(text, " ".join(map(cited, sections))) for text, sections in reasons
    )
