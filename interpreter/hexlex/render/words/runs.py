"""Runs of steps that are told as one: a move hex by hex, a hand of cards, nested triggers."""

from __future__ import annotations

from collections.abc import Sequence

from hexlex.core.values import Value
from hexlex.naming import english
from hexlex.naming.english import spaced
from hexlex.naming.names import name_of
from hexlex.render.words.happenings import change_text, new_value_text
from hexlex.render.words.sentences import Sentence
from hexlex.render.words.values import title_of
from hexlex.runtime.trace import Node, nodes


def goes_on_from(last: nodes.ChangeNode, step: nodes.ChangeNode) -> bool:
    """Whether they are two steps of one piece over the map."""
    is_same = (last.field, last.key, last.value) == (step.field, step.key, step.old)
    is_plain = step.field.locates and not step.field.phrase
    return is_same and is_plain and None not in (last.old, step.old, step.value)


def move_text(step: nodes.ChangeNode, left: Sequence[Value]) -> str:
    """`left` has each place that the piece has left, up to this step."""
    if len(left) < 2:
        return change_text(step)
    whole = new_value_text(step.field, step.key, left[0], step.value)
    return f"{whole} through {english.listed(map(name_of, left[1:]))}"


def is_one_of_a_hand(node: Node) -> bool:
    return isinstance(node, nodes.DrawNode) and node.request.site.subject.hand is not None


def hand_text(local: Node, before: Node) -> str:
    """Empty unless the local has just been given the cards of one `draw`."""
    if not (is_one_of_a_hand(before) and local.name == before.name):
        return ""
    name = spaced(local.name)
    purpose = f" for the {name}" if len(name) > 2 and english.is_noun(name.split()) else ""
    return f"the draw{purpose} is {english.listed(map(name_of, local.value))}"


def trigger_heading(node: Node, following: Sequence[Sentence]) -> str:
    """Its section's title. It runs on into what it did, unless that is another trigger."""
    section = node.section
    if not (section and following and 0 < len(section.title.split()) < 6):
        return ""
    if not isinstance(following[0].node, nodes.TriggerNode):
        return "" if following[0].is_verbatim else f"{title_of(section)}:"
    return "" if following[0].section is section else f"“{section.title}” applies"
