"""Turning the parser's reductions into syntax nodes. A method is named for its grammar rule."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from hexlex.core.citations import normal_citation
from hexlex.core.diagnostics import error
from hexlex.core.folding import folded, folded_in_place
from hexlex.core.limits import Limits
from hexlex.core.source import Span, composed
from hexlex.core.values import PlaceName, parse_number
from hexlex.syntax import tree
from hexlex.syntax.grammar import Reduction, Token
from hexlex.syntax.strings import read_blank, read_string

_KEPT_TOKENS = frozenset(
    ["NAME", "NUMBER", "STRING", "PLACE", "DICE", "CITATION", "HEADING", "TEXT", "ROW"]
)
_CONSTANTS = {"true": True, "false": False, "none": None}


class Parts:
    """A reduction's children: `items` in order, and apart from them the clauses, by rule name."""

    def __init__(self, span: Span) -> None:
        self.span = span
        self.items: list[Any] = []
        self.clauses: list[tuple[str, Parts]] = []

    def clause(self, name: str) -> Parts | None:
        return next((parts for each, parts in self.clauses if each == name), None)

    def all(self, name: str) -> list[Any]:
        return [item for each, parts in self.clauses if each == name for item in parts.items]

    def one(self, name: str) -> Any:
        return next(iter(self.all(name)), None)

    def words(self, name: str) -> list[str]:
        """The text of each clause of this name that holds only keywords or punctuation."""
        return [folded(parts.span.one_line) for each, parts in self.clauses if each == name]

    def citations(self, name: str) -> list[tree.Word]:
        return [each for word in self.all(name) for each in _split_citations(word)]


def _split_citations(word: tree.Word) -> list[tree.Word]:
    citations = []
    text = folded_in_place(word.span.text)
    for match in re.finditer(r"[^\[\],\s](?:[^\[\],]*[^\[\],\s])?", text):
        citations.append(tree.Word(word.span.part(*match.span()), normal_citation(match[0])))
    if not citations:
        raise error("syntax", "this citation is empty", word.span, "write one such as [3.2]")
    return citations


class Builder:
    def __init__(self, limits: Limits, parse: Callable[[Span, Limits], tree.Expression]) -> None:
        self._limits = limits
        self._parse = parse

    def build(self, reduction: Reduction) -> Any:
        parts = self._parts(reduction)
        node = getattr(self, f"_{reduction.name}")(parts)
        if parts.clauses and isinstance(node, tree.Statement) and parts.clause("seen"):
            node.audience = parts.one("seen")
        return node

    def _parts(self, reduction: Reduction) -> Parts:
        parts = Parts(reduction.span)
        for child in reduction.children:
            if isinstance(child, Token):
                if child.type in _KEPT_TOKENS:
                    text = composed(child.text)
                    parts.items.append(tree.Word(child.span, text))
            elif hasattr(self, f"_{child.name}"):
                parts.items.append(self.build(child))
            else:
                parts.clauses.append((child.name, self._parts(child)))
        return parts

    def _group(self, parts: Parts) -> Any:
        return parts.items[0]

    _request = _group

    # ---- Sections

    def _heading(self, parts: Parts) -> tree.Heading:
        citation, title = parts.items
        return tree.Heading(parts.span, _split_citations(citation), title.text.strip())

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
        return self._status_mark(parts, "reveals")

    def _source_mark(self, parts: Parts) -> tree.Mark:
        key = folded(parts.items[0].text).partition("#")[0].strip()
        return tree.Mark(parts.span, "source", [tree.Word(parts.span, key)])

    def _option_mark(self, parts: Parts) -> tree.Mark:
        negated = bool(parts.clause("negated"))
        return tree.Mark(parts.span, "option", parts.items, negated, parts.one("setting"))

    def _replaces_mark(self, parts: Parts) -> tree.Mark:
        return tree.Mark(parts.span, "replaces", _split_citations(parts.items[0]))

    # ---- Declarations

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

    # ---- Statements

    def _line(self, parts: Parts) -> tree.Statement:
        statement: tree.Statement = parts.items[0]
        statement.cited = parts.citations("cited")
        return statement

    def _let(self, parts: Parts) -> tree.Let:
        return tree.Let(parts.span, parts.items[0], parts.one("annotation"), parts.items[1])

    def _set(self, parts: Parts) -> tree.Set:
        return tree.Set(parts.span, parts.items[0], parts.words("assignment")[0], parts.items[1])

    def _return(self, parts: Parts) -> tree.Return:
        return tree.Return(parts.span, parts.items[0] if parts.items else None)

    def _cancel(self, parts: Parts) -> tree.Cancel:
        return tree.Cancel(parts.span, parts.items[0] if parts.items else None)

    def _perform(self, parts: Parts) -> tree.Perform:
        return tree.Perform(parts.span, parts.items[0])

    def _do(self, parts: Parts) -> tree.Do:
        return tree.Do(parts.span, parts.items[0])

    def _offer(self, parts: Parts) -> tree.Offer:
        once = bool(parts.clause("once"))
        return tree.Offer(parts.span, parts.items, parts.one("to"), once, parts.one("finish"))

    def _roll(self, parts: Parts) -> tree.Roll:
        name, *amounts, dice = parts.items
        amount, reading = next(iter(amounts), None), next(iter(parts.words("reading")), None)
        if not isinstance(dice, tree.Word):
            return tree.Roll(parts.span, name, reading or "face", 1, amount, dice)
        count, sides = (part.lstrip("0")[:12] or part[:1] for part in dice.text.split("d"))
        if "0" in (count, sides) or (reading and count):
            suggestion = (
                f"write one die, as in `{reading}(2, d6)`" if reading else "write `d6` or `2d6`"
            )
            raise error("syntax", f"`{dice.text}` cannot be rolled here", dice.span, suggestion)
        if max(int(count or 1), int(sides)) > self._limits.dice:
            raise self._limits.exceeded("dice", "too many dice or faces", dice.span)
        return tree.Roll(parts.span, name, reading or "sum", int(count or 1), amount, int(sides))

    def _draw(self, parts: Parts) -> tree.Draw:
        return tree.Draw(parts.span, parts.items[0], parts.items[1], parts.one("amount"))

    def _choose(self, parts: Parts, some: bool = False) -> tree.Choose:
        name, source = parts.items
        player, prompt, where = parts.one("by"), self._label(parts), parts.one("where")
        return tree.Choose(parts.span, name, source, player, prompt, some, where)

    def _choose_some(self, parts: Parts) -> tree.Choose:
        return self._choose(parts, some=True)

    def _label(self, parts: Parts) -> tree.Expression | None:
        prompt = parts.clause("prompt")
        return self._string(prompt) if prompt else None

    def _note(self, parts: Parts) -> tree.Note:
        return tree.Note(parts.span, parts.items[0])

    def _victory(self, parts: Parts) -> tree.Victory:
        return tree.Victory(parts.span, parts.items[0])

    def _pass(self, parts: Parts) -> tree.Pass:
        return tree.Pass(parts.span)

    def _branch(self, parts: Parts) -> tree.Branch:
        return tree.Branch(parts.span, parts.items[0], parts.citations("cited"), parts.all("block"))

    def _last_resort(self, parts: Parts) -> list[tree.Statement]:
        # Each further branch nests one level deeper in the Python that the statement becomes.
        if len(parts.items) > self._limits.nesting:
            where = parts.items[self._limits.nesting].span
            raise self._limits.exceeded("nesting", "too many branches; use a table", where)
        otherwise = parts.clause("otherwise")
        return otherwise.all("block") if otherwise else []

    def _if(self, parts: Parts) -> tree.If:
        return tree.If(parts.span, parts.items, self._last_resort(parts))

    def _for(self, parts: Parts) -> tree.For:
        (name, source, *filters), body = parts.items, parts.all("block")
        for test in filters:
            span = test.span.to(parts.span)
            body = [tree.If(span, [tree.Branch(span, test, [], body)], [])]
        return tree.For(parts.span, name, source, body, cited=parts.citations("cited"))

    def _together(self, parts: Parts) -> tree.Together:
        (name, source), cited = parts.items, parts.citations("cited")
        return tree.Together(parts.span, name, source, parts.all("block"), cited=cited)

    def _while(self, parts: Parts) -> tree.While:
        cited = parts.citations("cited")
        return tree.While(parts.span, parts.items[0], parts.all("block"), cited=cited)

    def _case(self, parts: Parts) -> tree.Case:
        return tree.Case(parts.span, parts.items, parts.all("block"))

    def _match(self, parts: Parts) -> tree.Match:
        subject, *cases = parts.items
        cited = parts.citations("cited")
        return tree.Match(parts.span, subject, cases, self._last_resort(parts), cited=cited)

    def _during(self, parts: Parts) -> tree.During:
        label, cited = self._label(parts), parts.citations("cited")
        return tree.During(parts.span, parts.items[0], label, parts.all("block"), cited=cited)

    # ---- Expressions

    def _supposing(self, parts: Parts) -> tree.Supposing:
        return tree.Supposing(parts.span, parts.items[0], parts.items[1:])

    def _supposition(self, parts: Parts) -> tree.Supposition:
        target, value = parts.items
        return tree.Supposition(parts.span, target, parts.words("assignment")[0], value)

    def _conditional(self, parts: Parts) -> tree.Conditional:
        return tree.Conditional(parts.span, *parts.items)

    def _disjunction(self, parts: Parts) -> tree.Logic:
        return tree.Logic(parts.span, "or", parts.items)

    def _conjunction(self, parts: Parts) -> tree.Logic:
        return tree.Logic(parts.span, "and", parts.items)

    def _not(self, parts: Parts) -> tree.Unary:
        return tree.Unary(parts.span, "not", parts.items[0])

    def _sign(self, parts: Parts) -> tree.Unary:
        return tree.Unary(parts.span, parts.words("adding")[0], parts.items[0])

    def _comparison(self, parts: Parts) -> tree.Comparison:
        return tree.Comparison(parts.span, parts.words("comparator"), parts.items)

    def _at(self, parts: Parts) -> tree.Binary:
        return tree.Binary(parts.span, "at", *parts.items)

    def _range(self, parts: Parts) -> tree.Binary:
        return tree.Binary(parts.span, "..", *parts.items)

    def _arithmetic(self, parts: Parts) -> tree.Binary:
        return tree.Binary(parts.span, parts.clauses[0][1].span.code, *parts.items)

    def _attribute(self, parts: Parts) -> tree.Attribute:
        return tree.Attribute(parts.span, *parts.items)

    def _number(self, parts: Parts) -> tree.Literal:
        text = parts.span.code
        if len(text) > min(self._limits.digits, 1000):
            raise self._limits.exceeded("digits", "this number is too long", parts.span)
        if (number := parse_number(text)) is None:
            raise error("syntax", f"`{text}` divides by zero", parts.span, "correct the ratio")
        return tree.Literal(parts.span, number)

    def _string(self, parts: Parts) -> tree.Expression:
        return read_string(parts.span, lambda code: self._parse(code, self._limits))

    def _place(self, parts: Parts) -> tree.Literal:
        return tree.Literal(parts.span, PlaceName(folded(parts.items[0].text[1:].strip('"'))))

    def _constant(self, parts: Parts) -> tree.Literal:
        return tree.Literal(parts.span, _CONSTANTS[parts.span.code])

    def _it(self, parts: Parts) -> tree.It:
        return tree.It(parts.span)

    def _hole(self, parts: Parts) -> tree.Hole:
        return tree.Hole(parts.span)

    def _name(self, parts: Parts) -> tree.Name:
        return tree.Name(parts.span, parts.items[0].text)

    def _list(self, parts: Parts) -> tree.ListOf:
        return tree.ListOf(parts.span, parts.items)

    def _braced(self, parts: Parts) -> tree.Comprehension:
        return tree.Comprehension(parts.span, parts.items[0].item, parts.items[0].clauses)

    def _call(self, parts: Parts) -> tree.Call:
        name, *arguments = parts.items
        if arguments and isinstance(arguments[0], tree.Comprehension):
            arguments = [tree.Argument(arguments[0].span, None, arguments[0])]
        return tree.Call(parts.span, name, arguments)

    def _argument(self, parts: Parts) -> tree.Argument:
        *name, value = parts.items
        return tree.Argument(parts.span, name[0] if name else None, value)

    def _comprehension(self, parts: Parts) -> tree.Comprehension:
        return tree.Comprehension(parts.span, parts.items[0], parts.items[1:])

    def _loop(self, parts: Parts) -> tree.Loop:
        return tree.Loop(parts.span, *parts.items)

    _choice = _loop
    _filter = _group
