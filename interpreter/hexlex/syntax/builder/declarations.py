"""Building the nodes of a file's items: headings, marks, declarations and phrases."""

from __future__ import annotations

import re
from typing import Any

from hexlex.core.diagnostics import error
from hexlex.core.folding import folded, folded_in_place
from hexlex.core.source import Span
from hexlex.core.values import parse_number
from hexlex.syntax import tree
from hexlex.syntax.builder.parts import Parts, split_citations
from hexlex.syntax.builder.statements import StatementBuilder
from hexlex.syntax.strings import read_blank, read_string


class Builder(StatementBuilder):
    def _heading(self, parts: Parts) -> tree.Heading:
        citation, title = parts.items
        return tree.Heading(parts.span, split_citations(citation), title.text.strip())

    def _prose(self, parts: Parts) -> tree.Prose:
        text = parts.items[0].text
        return tree.Prose(parts.span, text[1:] if text[:1].isspace() else text)

    def _status_mark(self, parts: Parts, key: str = "") -> tree.Mark:
        why = parts.items[0]
        first, *more = why.text.split("\n")
        lines = [first, *(line for line in more if not line.lstrip().startswith("#"))]
        words = [tree.Word(why.span, " ".join(" ".join(lines).split()))]
        return tree.Mark(parts.span, key or parts.words("status")[0], words)

    def _reveals_mark(self, parts: Parts) -> tree.Mark:
        """Its reason may begin with the sections that it speaks for."""
        mark, text = self._status_mark(parts, "reveals"), parts.items[0].span
        if cited := re.match(r"\s*\[[^\[\]\n]*\]", folded_in_place(text.text)):
            why = mark.values[0]
            why.text = why.text.partition("]")[2].strip()
            mark.values += split_citations(tree.Word(text.part(*cited.span()), cited[0]))
        return mark

    def _source_mark(self, parts: Parts) -> tree.Mark:
        key = folded(parts.items[0].text).partition("#")[0].strip()
        return tree.Mark(parts.span, "source", [tree.Word(parts.span, key)])

    def _option_mark(self, parts: Parts) -> tree.Mark:
        negated = bool(parts.clause("negated"))
        return tree.Mark(parts.span, "option", parts.items, negated, parts.one("setting"))

    def _replaces_mark(self, parts: Parts) -> tree.Mark:
        return tree.Mark(parts.span, "replaces", split_citations(parts.items[0]))

    def _enum(self, parts: Parts) -> tree.Enum:
        return tree.Enum(parts.span, parts.items[0], parts.items[1:])

    def _record(self, parts: Parts) -> tree.Record:
        return tree.Record(parts.span, parts.items[0], parts.items[1:])

    def _kind(self, parts: Parts) -> tree.Kind:
        return tree.Kind(parts.span, parts.items[0], parts.one("parent"), parts.items[1:])

    def _field(self, parts: Parts, changing: bool = False) -> tree.Variable:
        name, stated = parts.items
        changing = changing or bool(parts.clause("changing"))
        keys, default, period = parts.all("parameters"), parts.one("default"), parts.one("period")
        return tree.Variable(parts.span, name, keys, stated, changing, default, period)

    def _variable(self, parts: Parts) -> tree.Variable:
        return self._field(parts, changing=True)

    def _option(self, parts: Parts) -> tree.Option:
        name, stated = parts.items
        return tree.Option(parts.span, name, stated, parts.one("default"))

    def _piece(self, parts: Parts) -> tree.Piece:
        name, kind = parts.items
        made = kind if isinstance(kind, tree.Call) else tree.Call(kind.span, kind, [])
        return tree.Piece(parts.span, name, made)

    def _parameter(self, parts: Parts) -> tree.Parameter:
        return tree.Parameter(parts.span, *parts.items)

    def _named_type(self, parts: Parts) -> tree.NamedType:
        return tree.NamedType(parts.span, parts.items[0].text)

    def _list_type(self, parts: Parts) -> tree.ListType:
        return tree.ListType(parts.span, parts.items[0])

    def _deck_type(self, parts: Parts) -> tree.DeckType:
        word, item = parts.items
        if folded(word.text) != "deck":
            advice = "write `list of` or `deck of`"
            raise error("syntax", f"there is no type `{word.text} of`", word.span, advice)
        return tree.DeckType(parts.span, item)

    def _optional_type(self, parts: Parts) -> tree.OptionalType:
        return tree.OptionalType(parts.span, parts.items[0])

    def _range_type(self, parts: Parts) -> tree.RangeType:
        ends = []
        for clause in (parts.clause("lowest"), parts.clause("highest")):
            end = parse_number("".join(clause.span.code.split())) if clause else None
            if clause and not isinstance(end, int):
                message = "a range type runs between whole numbers"
                raise error("syntax", message, clause.span, "use the type `number` for fractions")
            ends.append(None if end is None else int(end))
        return tree.RangeType(parts.span, *ends)

    def _signature(self, parts: Parts) -> tuple[Span, tree.Word, list[tree.Parameter], Any]:
        return parts.span, parts.items[0], parts.all("parameters"), parts.one("result")

    def _rule(self, parts: Parts) -> tree.Rule:
        value, cited = parts.one("default"), parts.citations("cited")
        return tree.Rule(*self._signature(parts), value, parts.all("block"), cited)

    def _search(self, parts: Parts) -> tree.Rule:
        value, cited = parts.one("default"), parts.citations("cited")
        return tree.Rule(*self._signature(parts), value, [], cited, is_search=True)

    def _table(self, parts: Parts) -> tree.Table:
        path = parts.one("path")
        path = path and tree.Word(path.span, path.text[1:-1])
        return tree.Table(*self._signature(parts), [row.span for row in parts.items[1:]], path)

    def _procedure(self, parts: Parts) -> tree.Procedure:
        return tree.Procedure(*self._signature(parts), parts.all("block"))

    def _action(self, parts: Parts) -> tree.Action:
        # Each parameter is chosen within the choice of the last.
        if extra := parts.all("choices")[self._limits.nesting :]:
            raise self._limits.exceeded("nesting", "too many parameters", extra[0].span)
        return tree.Action(
            parts.span,
            parts.items[0],
            parts.all("choices"),
            parts.one("result"),
            parts.one("by"),
            parts.all("companions"),
            parts.all("block"),
            parts.one("seen"),
        )

    def _binding(self, parts: Parts) -> tree.Word:
        return parts.items[0] if parts.items else tree.Word(parts.span, "_")

    def _guard(self, parts: Parts) -> tree.Guard:
        return tree.Guard(parts.span, parts.items[0])

    def _amendment(self, parts: Parts) -> tree.Amendment:
        verb = parts.span.code.split()[0]
        if verb == "modify":
            verb = "by" if parts.clause("by") else "to"
        return tree.Amendment(
            parts.span,
            verb,
            parts.items[0],
            parts.all("bindings"),
            parts.one("by") or parts.one("to"),
            parts.one("when"),
            *(parts.citations(name) for name in ("despite", "before", "after", "cited")),
        )

    def _secrecy(self, parts: Parts) -> tree.Secrecy:
        return tree.Secrecy(
            parts.span,
            parts.span.code.split()[0],
            parts.items[0],
            parts.all("bindings"),
            parts.one("watched"),
            parts.all("excepted"),
            parts.one("viewer"),
            parts.one("when"),
            *map(parts.citations, ("despite", "cited")),
        )

    def _reaction(self, parts: Parts, timing: str) -> list[Any]:
        """What every sort of trigger has."""
        head = parts.span, timing, parts.items[0], parts.all("bindings"), parts.one("when")
        return [*head, *map(parts.citations, ("despite", "before", "after")), parts.all("block")]

    def _trigger(self, parts: Parts) -> tree.Trigger:
        return tree.Trigger(*self._reaction(parts, parts.words("timing")[0]))

    def _period_trigger(self, parts: Parts) -> tree.PeriodTrigger:
        return tree.PeriodTrigger(*self._reaction(parts, f"at {parts.words('boundary')[0]} of"))

    def _change_trigger(self, parts: Parts) -> tree.ChangeTrigger:
        if parts.words("timing") != ["after"]:
            advice = "write `after`, where `it` is the old value"
            where = parts.clauses[0][1].span
            raise error("syntax", "a trigger can only follow a change", where, advice)
        return tree.ChangeTrigger(*[*self._reaction(parts, "after"), parts.one("watched")])

    def _invariant(self, parts: Parts) -> tree.Invariant:
        return tree.Invariant(parts.span, parts.items[0], parts.citations("cited"))

    def _phrase(self, parts: Parts) -> tree.Phrase:
        topic, cited = parts.all("topic") or parts.all("dotted"), parts.citations("cited")
        form = "dotted" if parts.clause("dotted") else "cited" if cited else "plain"
        if place := parts.clause("placed"):
            form, topic = "place", [tree.Word(place.span, self._place(place).value.name)]
        if cited and topic[1:]:
            advice = 'write `say RULE [SECTION] "..."`'
            raise error("syntax", "only an amended rule takes a citation", cited[0].span, advice)
        text, *others = (
            read_string(each.span, read_blank)
            for each in parts.all("prompt") + parts.all("contrary")
        )
        return tree.Phrase(parts.span, form, topic, cited, text, others[0] if others else None)
