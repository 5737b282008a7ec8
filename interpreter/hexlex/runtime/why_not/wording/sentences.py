"""An obstacle as a sentence: what cannot be done, then the facts that make it so."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from hexlex.checker import ir, types
from hexlex.checker.model import Amendment, SecrecyLine, Section
from hexlex.core.values import Piece, Value
from hexlex.core.wording import counted, joined
from hexlex.naming import calls, english
from hexlex.naming.english import PREPOSITIONS, spaced
from hexlex.naming.names import filled
from hexlex.runtime.why_not.facts import (
    Amended,
    Cut,
    Fact,
    InTable,
    Listed,
    NoneQualifies,
    NotTheirs,
    Obstacle,
    OverLimit,
    TakenOut,
    Term,
    Unconnected,
    Valued,
    WouldBe,
    leading,
)
from hexlex.runtime.why_not.wording.clauses import chosen, comparison, membership, predicate, valued
from hexlex.runtime.why_not.wording.terms import (
    among,
    kind_name,
    noun,
    plural,
    said,
    subject,
)

_MOST_CLAUSES = 3
_DEEPEST_ASIDE = 2
_LONGEST_INNER_ASIDE = 100  # In characters.


class Sentence(NamedTuple):
    """One reason, without a full stop, and the sections to cite after it."""

    text: str
    sections: list[Section]

    def __str__(self) -> str:
        return " ".join([self.text, *map(str, self.sections)])


def sentences(obstacles: Sequence[Obstacle]) -> list[Sentence]:
    """Those that lead, and then those that would be left without them."""
    first = _sentences(leading(obstacles))
    further = _sentences(each for each in obstacles if each.is_further)
    further = [each for each in further if each.text not in {it.text for it in first}]
    if further:
        that = "those" if first[1:] else "that"
        text = english.unended(english.ended(further[0].text))
        further[0] = further[0]._replace(text=f"even without {that}, {text}")
    return [Sentence(english.capitalised(text), cited) for text, cited in first + further]


def _sentences(obstacles: Iterable[Obstacle]) -> list[Sentence]:
    """Obstacles share a sentence if they say the same, or deny the same under one section."""
    told: dict[tuple[str | None, tuple[Section, ...]], list[str]] = {}
    has_told_detour = False
    for each in obstacles:
        lead, why = _sentence(each)
        if each.cut and each.cut.detour and not (has_told_detour or each.is_further):
            why += f"; the way round {_excess(replace(each.cut.detour, tipping=()))}"
            has_told_detour = True
        told.setdefault((lead, tuple(each.sections)), []).append(why)
    cited: dict[str, list[Section]] = {}
    for (lead, sections), whys in told.items():
        why = ", and ".join(filter(None, dict.fromkeys(whys)))
        text = ": ".join(filter(None, [lead, why])) or "the rules forbid it"
        cited[text] = list(dict.fromkeys([*cited.get(text, ()), *sections]))
    return [Sentence(*each) for each in cited.items()]


def _sentence(obstacle: Obstacle) -> tuple[str | None, str]:
    """What cannot be done, if that needs saying, and why."""
    if isinstance(obstacle.subject, SecrecyLine):
        return _hidden(obstacle.subject, obstacle.arguments)
    cut, terrain = obstacle.cut, _closed_terrain(obstacle)
    # Where several facts each have an aside, the sentence is lost among them.
    is_crowded = sum(bool(each.behind) for each in obstacle.facts) > 1
    depth = _DEEPEST_ASIDE if is_crowded else 1 if obstacle.is_further else 0
    why = terrain or _clauses(obstacle.facts, depth)
    if amended := _why_so_listed(obstacle):
        why = f"{why}, as {amended}"
    if phrased := _phrased(obstacle):
        why, terrain = english.unended(phrased), None
        if english.is_whole(phrased) and (not cut or cut.bars_the_goal):
            return None, why
    if cut and cut.bars_the_goal and terrain:
        return None, terrain
    if cut:
        return _where_cut(cut), why
    if obstacle.denied:
        return predicate(obstacle.denied), why
    needs_a_title = all(map(_is_bare, obstacle.facts)) or (
        obstacle.is_an_exception and obstacle.section.title and all(map(_compares, obstacle.facts))
    )
    if isinstance(obstacle.subject, Amendment) and needs_a_title:
        title = f"“{obstacle.section.title or obstacle.section.citation}”"
        match obstacle.facts:
            case [Valued(term=term)] if not phrased and (choice := chosen(term)):
                return None, f"{title} does not allow {choice}"
        return f"{title} forbids it", why
    speaks_for_itself = any(
        isinstance(each, Listed | TakenOut | OverLimit | Unconnected)
        and not each.behind
        and not (isinstance(each, TakenOut) and isinstance(each.item, Piece))
        for each in obstacle.facts
    )
    if obstacle.missing and not (speaks_for_itself or obstacle.is_further):
        return f"{said(obstacle.missing.item)} is not {among(obstacle.missing.items)}", why
    return None, why


def _hidden(line: SecrecyLine, arguments: Sequence[Value]) -> tuple[str, str]:
    title = line.section.title or line.section.citation
    phrased = line.phrase and filled(line.phrase, calls.bound(line, arguments))
    lead = f"“{title}” hides it from {said(arguments[0])}" if arguments else f"“{title}” hides it"
    return english.unended(phrased) if phrased else lead, ""


def _phrased(obstacle: Obstacle) -> str | None:
    """The author's own words for a forbid."""
    line = obstacle.subject
    if not (isinstance(line, Amendment) and line.phrase):
        return None
    return filled(line.phrase, calls.bound(line, obstacle.arguments))


def _why_so_listed(obstacle: Obstacle) -> str | None:
    """The author's words for the amendment that gave a list, where nothing in it is to blame."""
    line, missing = obstacle.listed_by, obstacle.missing
    if not (line and line.phrase and missing) or any(each.behind for each in obstacle.facts):
        return None
    arguments = [each.value for each in missing.items.parts]
    text = filled(line.phrase, calls.bound(line, arguments))
    return text and english.unended(text)


def _is_bare(fact: Fact) -> bool:
    """Whether it only compares plain values, and so says nothing of what the rule is about."""
    match fact:
        case Valued(term=Term(node=ir.Comparison(), parts=parts)):
            return not any(map(noun, parts))
    return False


def _compares(fact: Fact) -> bool:
    """Whether it is told only as a comparison, with no verdict."""
    match fact:
        case Valued(term=Term(node=ir.Call(), value=bool()) as call, because=because):
            return not predicate(call) and all(map(_compares, because))
    return isinstance(fact, Valued) and isinstance(fact.term.node, ir.Comparison)


def _where_cut(cut: Cut) -> str:
    start, goal, place = said(cut.way[0]), said(cut.way[-1]), said(cut.place)
    if cut.bars_the_goal:
        return f"there is no way into {goal}"
    if cut.stops:
        return f"the way from {start} to {goal} must stop at {place}"
    if len(cut.way) == 2:
        return f"the step from {start} to {goal} is barred"
    if cut.there is cut.way[-1]:
        return f"the way from {start} to {goal} is cut at its last step, from {said(cut.here)}"
    return f"the way from {start} to {goal} is cut at {place}"


def _closed_terrain(obstacle: Obstacle) -> str | None:
    """A chart has no cost in the column that is named for a trait of the piece that would move."""
    facts = list(obstacle.all_facts())
    cell = next((each for each in facts if isinstance(each, InTable) and each.value is None), None)
    for fact in facts if cell and obstacle.cut else ():
        match fact:
            case Valued(term=Term(node=ir.FieldOf(field=field), value=True, parts=[piece])) if (
                cell and field.name == cell.field and isinstance(piece.value, Piece)
            ):
                pieces = f"{spaced(field.name)} {plural(kind_name(piece.node.type))}"
                return f"{pieces} cannot enter {said(cell.arguments)}"
    return None


def _clauses(facts: Sequence[Fact], depth: int) -> str:
    told = list(dict.fromkeys(filter(None, (_clause(each, depth) for each in facts))))
    return ", and ".join(told[:_MOST_CLAUSES])


def _with_aside(text: str | None, because: Sequence[Fact], depth: int) -> str:
    """Without words of its own, a fact is told by those behind it."""
    if not text:
        return _clauses(because, depth)
    aside = _clauses(because, depth + 1) if depth < _DEEPEST_ASIDE else ""
    if not aside or aside == text or (depth and len(aside) > _LONGEST_INNER_ASIDE):
        return text
    return f"{text}, as {aside}" if depth else f"{text} ({aside})"


def _clause(fact: Fact, depth: int) -> str:
    match fact:
        case Valued(term=term, because=because):
            if isinstance(term.node, ir.Comparison):
                return comparison(term)
            return _with_aside(valued(term, bool(because)), because, depth)
        case WouldBe(term=term, because=because):
            supposed = english.listed(calls.supposition(*each) for each in fact.supposed)
            then = _clauses(because, depth) or valued(term, has_grounds=False)
            return f"supposing that {supposed}, {then}"
        case Amended(line=line, because=because):
            return f"{_clauses(because, depth) or f'“{line.section.title}” applies'} {line.section}"
        case InTable():
            under = f" under “{spaced(fact.field)}”" if fact.field else ""
            holds = "has nothing" if fact.value is None else f"gives {said(fact.value)}"
            name = spaced(fact.table.name)
            table = name if name.endswith(("table", "chart")) else f"{name} table"
            return f"the {table} {holds}{under} for {said(fact.arguments)}"
        case Listed(item=item, because=because):
            first, rest = membership(fact), _clauses(because, depth)
            return f"{first} and {_pronouns(rest, item)}" if first and rest else first or rest
        case TakenOut():
            return _taken_out(fact)
        case NoneQualifies(items=items, because=because):
            text = f"none of {noun(items) or said(items.value)} qualifies"
            return _with_aside(text, because, min(depth, _DEEPEST_ASIDE - 1))
        case OverLimit(way=way):
            what = "the cheapest way" if not fact.counts_steps else "the shortest way"
            return f"{what} from {said(way[0])} to {said(way[-1])} {_excess(fact)}"
        case Unconnected(starts=starts, goals=goals):
            ends = joined(map(said, goals), "or", most=3)
            return (
                f"no way on the map leads from {joined(map(said, starts), 'or', most=3)} to {ends}"
            )
    assert isinstance(fact, NotTheirs)
    return f"that is for {said(fact.owner)} to do, not for {said(fact.player)}"


def _taken_out(fact: TakenOut) -> str:
    name, items = said(fact.item), fact.items
    for part in items.parts if isinstance(items.node, ir.Make) else ():
        match part:
            case Term(node=ir.FieldOf(field=types.Field(locates=True)), parts=[piece]) if (
                part.value is fact.item
            ):
                return f"{subject(piece)} is already in {name}"
    called = spaced(
        items.name or (items.node.routine.name if isinstance(items.node, ir.Call) else "")
    )
    if fact.is_searched and called:
        how = (
            called
            if called.split()[0] in PREPOSITIONS
            else f"in the {called}"
            if items.name
            else f"as one of {noun(items)}"
        )
        return f"{name} is ruled out, since it can be reached {how}"
    if isinstance(items.node, ir.Make):
        return f"{name} itself does not count"
    return f"{name} is ruled out" + (f", since it is {among(items)}" if noun(items) else "")


def _excess(fact: OverLimit) -> str:
    bound = "" if fact.is_open else "at least "
    price = (
        f"takes {bound}{counted(int(fact.cost), 'step')}"
        if fact.counts_steps
        else f"costs {bound}{said(fact.cost)}"
    )
    text = f"{price}, but {noun(fact.limit) or 'the limit'} is {said(fact.limit.value)}"
    made = [f"{_titled(line)} makes a difference of {said(by)}" for line, by in fact.tipping]
    return f"{text} ({joined(made)})" if made else text


def _titled(line: Amendment) -> str:
    section, words = line.section, line.phrase and filled(line.phrase, {})
    if words and not english.is_whole(words) and words.split()[0] not in PREPOSITIONS:
        return f"{words} {section}"
    return f"“{section.title}” {section}" if section.title else str(section)


def _pronouns(text: str, item: Value) -> str:
    """Of a clause about the piece that was just named."""
    if not isinstance(item, Piece):
        return text
    name = re.escape(said(item))
    return re.sub(rf"^{name} (?=is |has )", "", re.sub(rf"^{name}'s ", "its ", text))
