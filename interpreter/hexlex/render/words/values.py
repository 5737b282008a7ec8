"""The sentences for a value: a rule with its amendments, a table's cell, a search."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from hexlex.checker import ir
from hexlex.checker.model import Amendment, Section
from hexlex.core.phrases import AMENDMENTS, IT, Phrase
from hexlex.core.values import Value
from hexlex.core.wording import counted, joined
from hexlex.naming import calls, english, names
from hexlex.naming.english import spaced
from hexlex.naming.names import Spoken, cited, filled, name_of
from hexlex.render.words.branches import why_picked
from hexlex.render.words.conditions import condition_text, reason_of
from hexlex.render.words.sentences import OWN_CITATION, Sentence
from hexlex.runtime.trace import Node, nodes

_MOST_AMENDMENTS = 12
_MOST_STEPS = 8
_NOT_A_REASON = re.compile(r"(how|who|what|when|where|which|why|no)\b|.*\b(is|are|may|must|as)\b")


def value_of(node: nodes.CallNode) -> Value:
    """Of a table's record, only the field that was read."""
    return node.selected.value if node.selected else node.value


def amendments_of(node: Node) -> list[nodes.AmendmentNode]:
    """Those that made a difference: no addition of nothing, and no needless permit."""
    needed = {
        line
        for each in node.children
        if isinstance(each, nodes.SkippedNode) and isinstance(each.because, nodes.SetAside)
        if each.because.mattered
        for line in each.because.by
    }
    idle = set(_idle(node))
    return [
        each
        for each in node.children
        if isinstance(each, nodes.AmendmentNode) and not each.untried and each not in idle
        if not (each.verb == "by" and each.value in (0, ()))
        if not _is_a_mark(each)
        if each.verb != "permit" or (each.passage in needed and node.value is not False)
    ]


def _idle(node: Node) -> Iterator[Node]:
    """The `to` lines that left the value as the line before had set it, as rounding often does."""
    parts = (
        each for each in node.children if isinstance(each, nodes.OwnValueNode | nodes.AmendmentNode)
    )
    for before, line in pairwise(parts):
        was_set = not isinstance(before, nodes.AmendmentNode) or before.verb in ("override", "to")
        is_set = isinstance(line, nodes.AmendmentNode) and line.verb == "to"
        if was_set and is_set and before.value == line.value:
            yield line


def _is_a_mark(node: nodes.AmendmentNode) -> bool:
    """`modify ... to it` changes nothing: it is there to have its section cited."""
    value = node.passage.value
    while isinstance(value, ir.Guard):
        value = value.value
    return isinstance(value, ir.Read) and value.local is node.passage.it


def call_sentences(node: nodes.CallNode, known: Collection[int] = ()) -> Iterator[Sentence]:
    """The arguments at `known` go without saying. An amendment phrased whole stands alone."""
    parts, whole = [], []
    for amendment in amendments_of(node):
        phrase = amendment.passage.phrase
        text = phrase and filled(phrase, _amendment_values(node, amendment))
        if text and english.is_whole(text):
            whole.append(Sentence(text, amendment, amendment.section))
        elif text != "":
            parts.append(amendment)
    definition = calls.definition_of(node.routine, node.section)
    phrase = definition.phrase
    if whole and phrase and AMENDMENTS in phrase.names:  # It has promised a list.
        phrase = phrase if parts else Phrase(())
    is_said = whole and not parts and (node.value is False or not phrase or phrase.is_silent)
    if not is_said and (text := _call_text(node, phrase, parts, known)):
        whole.append(
            Sentence(text, node, None if parts and OWN_CITATION not in text else node.section)
        )
    yield from whole


def _call_text(
    node: nodes.CallNode,
    phrase: Phrase | None,
    parts: list[nodes.AmendmentNode],
    known: Collection[int],
) -> str:
    routine, definition = node.routine, calls.definition_of(node.routine, node.section)
    arguments, value = names.arguments_of(routine, node.arguments), value_of(node)
    items = _items(node, parts)
    if phrase and AMENDMENTS in phrase.names and not parts:
        phrase = phrase.otherwise
    elif phrase and (english.is_whole(phrase.words) or isinstance(value, bool) or phrase.otherwise):
        phrase = names.variant(phrase, value)
    if phrase and phrase.is_silent and not parts:
        return ""
    shown = names.namer_for(routine)(value)
    if phrase and (
        isinstance(value, bool)
        or english.is_whole(phrase.words)
        or phrase.names & {IT, AMENDMENTS}
        or phrase is not definition.phrase
    ):
        values = _locals_of(node) | calls.bound(definition, arguments) | {IT: shown}
        values[AMENDMENTS] = Spoken(names.joined_in(phrase, items))
        if text := filled(phrase, values):
            if AMENDMENTS in phrase.names or not parts:
                return text
            if english.is_whole(text) or not isinstance(value, bool):
                comma = "\u3001" if english.is_unspaced(phrase.words) else ", "
                working = comma.join(_start(node, parts) + items)
                return english.ended(text, f"({working})")
    if isinstance(value, bool):
        text = calls.statement(routine, arguments, value)
        return f"{text}{_because(node, parts, phrase)}"
    if isinstance(node, nodes.TableNode) and not parts and not (phrase and phrase.words):
        return _looked_up(node, arguments, shown)
    noun = calls.noun_phrase(routine, arguments, known)
    if node.selected:
        noun, shown = (
            (noun, node.value) if parts else (f"{noun}, under {spaced(node.selected.name)},", shown)
        )
    verb = english.be(noun.split(" (")[0])
    start = _start(node, parts)
    if parts and not start and parts[0].verb == "by":
        shown = names.signed(value)
    is_alone = len(parts) == len(amendments_of(node)) == 1 and not start
    if is_alone and (parts[0].verb == "override" or parts[0].value == value):
        return f"{noun} {verb} {items[0].removeprefix('then ')}"
    are_added = all(each.verb == "by" for each in parts)
    working = (english.listed if are_added else ", ".join)(start + items)
    working = f": {working}" if parts else ""
    if not (phrase or amendments_of(node)) and definition.value:
        reason = why_picked(node, definition, definition.value)
        working = f", because {reason}" if reason else ""
    return f"{noun} {verb} {name_of(shown)}{working}"


def _locals_of(node: Node) -> dict[str, Value]:
    own = (each for each in node.children if isinstance(each, nodes.OwnValueNode))
    steps = [*node.children, *(child for each in own for child in each.children)]
    return {each.name: each.value for each in steps if isinstance(each, nodes.LetNode)}


def _because(node: nodes.CallNode, parts: list[nodes.AmendmentNode], phrase: Phrase | None) -> str:
    if parts:
        citations: dict[str, dict[str, None]] = {}
        for each in parts[:_MOST_AMENDMENTS]:
            citations.setdefault(why(each), {})[_cite(each)] = None
        text = english.listed(
            f"{reason} {''.join(by)}".lstrip() for reason, by in citations.items()
        )
        return f"{', ' if text.startswith('because') else ' '}{text}"
    definition = calls.definition_of(node.routine, node.section)
    if phrase or amendments_of(node) or isinstance(definition.value, ir.Call):
        return ""
    clause = condition_text(definition, definition.value, node.arguments, node.value, node.children)
    return f", because {clause}" if clause else ""


def why(node: nodes.ConditionalNode) -> str:
    """ "because a1 is shaken", or failing that the section's title in brackets."""
    phrase = node.passage.phrase
    text = phrase and filled(phrase, calls.bound(node.passage, node.arguments) | {IT: node.value})
    line = node.passage
    if not text and isinstance(line, Amendment) and line.value and isinstance(node.value, bool):
        is_written_out = isinstance(line.value, ir.Constant)  # Otherwise `when` is not the reason.
        worked_out = condition_text(line, line.value, node.arguments, node.value, node.children)
        text = reason_of(node) if is_written_out else worked_out
    else:
        text = english.unended(text) if text else reason_of(node)
    if text:
        return f"because {text}"
    return f"({title_of(node.section)})" if node.section and node.section.title else ""


def _start(node: nodes.CallNode, parts: list[nodes.AmendmentNode]) -> list[str]:
    """The value that the amendments started from, unless it is the 0 of a sum of modifiers."""
    own = next((each for each in node.children if isinstance(each, nodes.OwnValueNode)), None)
    if not own or not parts or (own.value in (0, ()) and parts[0].verb == "by"):
        return []
    if isinstance(own.value, bool | tuple) or len(parts) < len(amendments_of(node)):
        return []
    text = name_of(names.namer_for(node.routine)(own.value))
    phrase = calls.definition_of(node.routine, node.section).phrase
    is_english = not phrase or not (phrase.conjunction or english.is_unspaced(phrase.words))
    return [f"{text}{' to start with' * is_english}{OWN_CITATION}"]


def _amendment_values(call: nodes.CallNode, node: nodes.AmendmentNode) -> dict[str, Value]:
    arguments = names.arguments_of(call.routine, node.arguments)
    amount = names.namer_for(call.routine)(node.value)
    return calls.bound(node.passage, arguments) | {
        IT: names.signed(node.value) if node.verb == "by" else amount
    }


def _items(call: nodes.CallNode, parts: list[nodes.AmendmentNode]) -> list[str]:
    """An override that stands alone under a whole sentence need not repeat its value."""
    phrase = calls.definition_of(call.routine, call.section).phrase
    is_shown = bool(phrase and IT in phrase.names and len(parts) == 1)
    items = [f"{_item(call, each, is_shown)} {_cite(each)}" for each in parts[:_MOST_AMENDMENTS]]
    return items + [f"{len(parts) - len(items):,} more"] * (len(parts) > len(items))


def _item(call: nodes.CallNode, node: nodes.AmendmentNode, is_shown: bool) -> str:
    """ "+1 for being buttoned up"."""
    values, phrase = _amendment_values(call, node), node.passage.phrase
    text = phrase and filled(phrase, values)
    is_the_value = node.verb != "by" and is_shown and (node.verb == "override" or bool(text))
    if phrase and text and (IT in phrase.names or not node.gives_a_value or is_the_value):
        return text
    if not node.gives_a_value or isinstance(node.value, bool) or is_the_value:
        by_title = is_the_value and _is_named_by_its_title(call, node) and node.section
        return text or (title_of(by_title) if by_title else why(node).strip("()"))
    amount = name_of(values[IT])
    if phrase and text and (phrase.conjunction or english.is_unspaced(text)):
        return f"{text} {amount}"  # "for" would spoil another language.
    if node.verb == "to":
        amount = f"then {amount}"
    elif node.verb == "by" and type(node.value) is tuple:
        amount = f"also {amount}"
    if text:
        return f"{amount} {_linked(text)}"
    if not _is_named_by_its_title(call, node) and (reason := reason_of(node)):
        return f"{amount} because {reason}"
    if not node.section or not node.section.title:
        return amount
    title = title_of(node.section)
    if title.removeprefix("the ") == node.section.citation:
        return amount
    is_a_reason = len(title.split()) <= 5 and not _NOT_A_REASON.match(title)
    is_a_reason &= node.verb == "by" and not english.is_unspaced(title)
    return f"{amount} {_linked(title)}" if is_a_reason else f"{amount} ({title})"


def _linked(reason: str) -> str:
    first = reason.split()[0]
    has_a_link = first in english.PREPOSITIONS or first in ("because", "as", "since", "when")
    if english.is_adjective(reason.split()) and not has_a_link and not first.endswith("ing"):
        return f"for being {reason}"
    return reason if has_a_link else f"for {reason}"


def _is_named_by_its_title(call: nodes.CallNode, node: nodes.AmendmentNode) -> bool:
    """Not where its section has other things to say of the same rule."""
    section, routine = node.section, call.routine
    beside = [each for each in routine.passages() if each.section is section]
    return bool(section and section.title) and len(beside) == 1


def title_of(section: Section) -> str:
    """As it would stand in the middle of a sentence. A name keeps its capital."""
    title = section.title
    first, *others = title.split() or [""]
    word = first.removesuffix("'s")
    text = section.heading.source.text
    is_a_name = re.search(rf"^(>.*[a-z,]|[\[0-9].*\] .*[a-z]) {re.escape(word)}\b", text, re.M)
    is_title_case = others and all(each[0].isupper() or len(each) < 4 for each in others)
    if is_a_name or not word[1:].islower() or (is_title_case and others[-1][0].isupper()):
        return "a" + title[1:] if word == "A" else title
    return title[0].lower() + title[1:]


def _cite(node: Node) -> str:
    return cited(node.section) if node.section else ""


def _looked_up(node: nodes.TableNode, arguments: list[Value], value: Value) -> str:
    table = spaced(node.name)
    if not table.endswith(("table", "chart", "CRT")):
        table = f"{table} table" if english.is_noun(table.split()) else f"table “{table}”"
    keys = english.listed(calls.labelled(node.routine, arguments))
    given = f"{spaced(node.selected.name)} {name_of(value)}" if node.selected else name_of(value)
    return (
        f"{f'for {keys}, ' if keys else ''}the {table} gives {given}{' (a guess)' * node.assumed}"
    )


def measure_text(node: nodes.MeasureNode) -> str:
    ends = f"from {name_of(node.origin)} to {name_of(node.target)}"
    if node.value is None:
        return f"there is no {node.name} {ends}"
    if node.name == "line":
        crossed = tuple(Spoken("/".join(map(name_of, each))) for each in node.value)
        return f"the line {ends} crosses {name_of(crossed) if crossed else 'nothing'}"
    if node.name == "bearing":
        return f"the bearing {ends} is {name_of(node.value or 12)} o'clock"
    return f"the {spaced(node.name)} {ends} is {name_of(node.value)}"


def way_of(node: nodes.SearchNode) -> list[nodes.StepNode]:
    """Its steps, if they are one way. A search with no goal records a step to every place."""
    steps = node.steps
    if node.name == "ways" and node.finished and len(node.value) > 1:
        return []
    is_a_way = node.goals and all(a.there is b.here for a, b in pairwise(steps))
    return steps if is_a_way else []


def search_text(node: nodes.SearchNode) -> str:
    start, steps = _any_of(node.starts), way_of(node)
    limit = "" if node.within is None else f" within {name_of(node.within)}"
    if steps:
        passed = [name_of(each.there) for each in steps[:-1]]
        by = f" by {joined(passed, most=_MOST_STEPS)}" if passed else ""
        allowed = "" if node.within is None else f" of the {name_of(node.within)} allowed"
        way = f"from {name_of(steps[0].here)} to {name_of(steps[-1].there)}{by}"
        if node.within is not None and steps[-1].total > node.within:
            allowed = f", and the limit is {name_of(node.within)}"
        return f"the way {way} costs {name_of(steps[-1].total)}{allowed}"
    if node.name == "reach" and not (node.goals and not set(node.goals) & set(node.value)):
        return f"{counted(len(node.value), 'place')} can be reached from {start}{limit}"
    ends = f"from {start} to {_any_of(node.goals or ())}"
    if node.name == "ways" and node.goals is None:
        places = {way[-1] for way, _ in node.value}
        return f"{counted(len(places), 'place')} can be reached from {start}{limit}"
    if node.name == "reach" or node.value in (None, ()):
        return f"no open way leads {ends}{limit}"
    if isinstance(node.value, tuple):
        return f"there {'are' if node.value[1:] else 'is'} {counted(len(node.value), 'way')} {ends}"
    return f"the way {ends} costs {name_of(node.value)}"


def _any_of(places: Collection[Value]) -> str:
    return joined(map(name_of, places), "or", most=3) or "anywhere"


def barrier_text(node: nodes.BarrierNode) -> str:
    if node.stops:
        return f"the way ends at {name_of(node.here)}"
    return f"the step from {name_of(node.here)} to {name_of(node.there)} is barred"
