"""The words round a table of odds: what they are of, and each outcome."""

from __future__ import annotations

from hexlex.analysis.preview.next_roll import Consequences, Subject
from hexlex.core.values import Value
from hexlex.core.wording import joined
from hexlex.naming import calls, english
from hexlex.naming.names import arguments_of, name_of
from hexlex.render.words.happenings import ending_sentence, new_value_text
from hexlex.runtime.requests import Offer

_MOST_CHANGES_NAMED = 5


def subject_text(subject: Subject) -> str:
    """It follows "the odds of"."""
    if not (call := subject.call):
        return "what changes next"
    deed = f"“{calls.deed(call.routine, arguments_of(call.routine, call.arguments))}”"
    if subject.place:
        return f"who is in {name_of(subject.place)} after {deed}"
    return f"what {deed} changes" if subject.of_changes else deed


def outcome_text(value: Value) -> str:
    if not isinstance(value, Consequences):
        return name_of(value)
    told = (new_value_text(*each) for each in value.changes)
    texts = [english.unended(each) for each in told if each]
    parts = [
        joined(texts, most=_MOST_CHANGES_NAMED)
        or ("no change" if not value.changes else "nothing of note")
    ]
    if asked := value.decision:
        task = "act" if isinstance(asked, Offer) else f"choose ({english.spaced(asked.site.name)})"
        parts.append(f"{name_of(asked.player)} to {task}")
    if value.victory:
        parts.append(english.unended(ending_sentence(value.victory[0])))
    return "; ".join(parts)
