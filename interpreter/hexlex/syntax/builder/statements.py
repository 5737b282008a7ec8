"""Building the nodes of statements."""

from __future__ import annotations

from hexlex.core.diagnostics import error
from hexlex.syntax import tree
from hexlex.syntax.builder.expressions import ExpressionBuilder
from hexlex.syntax.builder.parts import Parts


class StatementBuilder(ExpressionBuilder):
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
        loop = self._for(parts)
        return tree.Together(loop.span, loop.name, loop.source, loop.body, cited=loop.cited)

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
