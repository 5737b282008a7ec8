"""Decisions whose options depend on something that their own player cannot see.

Most secrets have an owner: `hide hand(s) from p when p != s` never hides from `s`. So each read of
hidden state is followed back, through calls and `let`s, to a *term* for its keys. The read is safe
if the term for its owner is that for the player, or if the code compares the two with `==`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from hexlex.analysis.leaks.wording import leak, secret_text
from hexlex.checker import ir
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Definition, Routine, SecrecyLine
from hexlex.checker.secrecy.flow import SecretSource, is_private
from hexlex.checker.secrecy.secrets import Secrets
from hexlex.checker.types import Field, Kind
from hexlex.core.diagnostics import Diagnostic
from hexlex.core.effort import spend
from hexlex.core.graphs import reachable
from hexlex.core.source import Span

Term: TypeAlias = object
Terms: TypeAlias = dict[ir.Local, Term]
_DEEPEST = 12


def blind_decisions(rules: ActiveRules, secrets: Secrets) -> Iterator[Diagnostic]:
    for routine, passage in secrets.flow.bodies:
        if routine.category == "action" and isinstance(passage, Definition) and passage.player:
            yield from _of_action(_Reader(rules, secrets), routine, passage)
        nodes = list(ir.walk(passage.body))
        for node in (each for each in nodes if isinstance(each, ir.Choose | ir.Offer)):
            reader, terms = _Reader(rules, secrets, nodes), Terms()
            tests = [node.finish] if isinstance(node, ir.Offer) else [node.source, node.where]
            for test in filter(None, tests):
                reader.read(test, terms, node.span)
            yield from reader.unseen_by(reader.term(node.player, terms))


def _of_action(reader: _Reader, action: Routine, definition: Definition) -> Iterator[Diagnostic]:
    assert definition.player
    terms = Terms()
    for parameter, choices in zip(definition.parameters, definition.choices, strict=True):
        reader.read(choices, terms, choices.span)
        terms[parameter] = reader.item(choices, terms) or parameter
    for line in reader.rules.amendments(action):
        own = {
            it: terms[each] for it, each in zip(line.parameters, definition.parameters, strict=True)
        }
        if line.when:
            reader.read(line.when, own, line.span)
            if isinstance(line.when, ir.Comparison) and line.when.operator == "!=":
                reader.equate(line.when, own)
    yield from reader.unseen_by(reader.term(definition.player, terms))


class _Reader:
    """`body` is that of the procedure which asks, for its `let`s and conditions."""

    def __init__(
        self, rules: ActiveRules, secrets: Secrets, body: list[ir.Node] | None = None
    ) -> None:
        self.rules, self._secrets = rules, secrets
        self._lets: dict[ir.Local, ir.Expression] = {}
        self._answers: dict[ir.Local, ir.Pause] = {}
        self._equal: dict[Term, set[Term]] = {}
        self._entered: set[object] = set()
        # Each secret that is read, with the players who may each be sure to see it, and where.
        self._reads: list[tuple[SecretSource, list[list[Term]], Span]] = []
        for node in body or ():
            self._take_in(node)
        for node in body or ():
            if isinstance(node, ir.Branch):
                for test in ir.conjuncts(node.condition):
                    if isinstance(test, ir.Comparison) and test.operator == "==":
                        self.equate(test, {})

    def _take_in(self, node: ir.Node) -> None:
        if isinstance(node, ir.Let) and not node.again:
            self._lets[node.local] = node.value
        elif isinstance(node, ir.Loop):
            self._lets[node.local] = ir.Builtin(node.span, node.local.type, "first", [node.source])
        elif isinstance(node, ir.Pause) and not isinstance(node, ir.Do):
            self._answers[node.into] = node

    # ---- Terms

    def term(self, node: ir.Expression, terms: Terms, depth: int = 0) -> Term:
        """Equal for two expressions that are sure to have one value."""
        spend(1)
        match node:
            case ir.Guard():
                return self.term(node.value, terms, depth)
            case ir.Constant():
                return "constant", node.value
            case ir.Read(local=local) if local in terms:
                return terms[local]
            case ir.Read(local=local) if local in self._lets and depth < _DEEPEST:
                return self.term(self._lets[local], terms, depth + 1)
            case ir.Read(local=local):
                chosen = self._answers.get(local)
                source = chosen.source if isinstance(chosen, ir.Choose | ir.Draw) else None
                return (source and self.item(source, terms, depth + 1)) or local
            case ir.FieldOf():
                return node.field, self.term(node.owner, terms, depth)
            case ir.Variable():
                return node.field, *(self.term(each, terms, depth) for each in node.keys)
            case ir.Call():
                return node.routine, *(self.term(each, terms, depth) for each in node.arguments)
            case ir.Builtin(name="first"):
                return self.item(node.arguments[0], terms, depth + 1) or node
        return node

    def item(self, items: ir.Expression, terms: Terms, depth: int = 0) -> Term | None:
        """The term for any item of a list, if a comprehension makes it. Its filters then hold."""
        if depth >= _DEEPEST:
            return None
        match items:
            case ir.Guard():
                return self.item(items.value, terms, depth)
            case ir.Comprehension():
                return self.term(items.item, self._within(items, terms, depth), depth)
            case ir.Read(local=local) if local in self._lets:
                return self.item(self._lets[local], terms, depth + 1)
            case ir.Call() if (rule := self.rules.definition(items.routine)) and rule.value:
                given = (self.term(each, terms, depth) for each in items.arguments)
                return self.item(
                    rule.value, dict(zip(rule.parameters, given, strict=True)), depth + 1
                )
        return None

    def _within(self, items: ir.Comprehension, terms: Terms, depth: int) -> Terms:
        inner = dict(terms)
        for clause in items.clauses:
            if isinstance(clause, ir.Loop):
                fresh = clause.local, *(terms[each] for each in sorted(terms, key=id))
                inner[clause.local] = self.item(clause.source, inner, depth + 1) or fresh
            else:
                for test in ir.conjuncts(clause):
                    if isinstance(test, ir.Comparison) and test.operator == "==":
                        self.equate(test, inner)
        return inner

    def equate(self, test: ir.Comparison, terms: Terms) -> None:
        left, right = self.term(test.left, terms), self.term(test.right, terms)
        self._equal.setdefault(left, set()).add(right)
        self._equal.setdefault(right, set()).add(left)

    # ---- Reads

    def read(self, code: object, terms: Terms, blame: Span, depth: int = 0) -> None:
        nodes, terms = list(ir.walk(code)), dict(terms)
        for node in nodes:
            if isinstance(node, ir.Comprehension):
                terms |= self._within(node, terms, depth)
            elif isinstance(node, ir.Let):
                terms[node.local] = self.term(node.value, terms, depth)
        for node, source in self._secrets.flow.hidden_reads(nodes):
            self._reads.append((source, self._owners(node, source, terms), blame))
        for local in ir.free_locals(nodes) - terms.keys():
            self._read_local(local, blame, depth)
        for node in (each for each in nodes if isinstance(each, ir.Call)):
            given = [self.term(each, terms) for each in node.arguments]
            is_new = (key := (node.routine, *given)) not in self._entered
            self._entered.add(key)
            if is_new and depth < _DEEPEST and not node.routine.conceals:
                for passage in self.rules.passages(node.routine):
                    own = dict(zip(passage.parameters, given, strict=False))
                    self.read(passage.code(), own, blame, depth + 1)

    def _read_local(self, local: ir.Local, blame: Span, depth: int) -> None:
        answer = self._answers.get(local)
        if local in self._lets and depth < _DEEPEST:
            self.read(self._lets[local], {}, blame, depth + 1)
        elif answer and answer.audience and is_private(answer.audience):
            seers = [*getattr(answer.audience, "items", ())]
            seers += [answer.player] if isinstance(answer, ir.Choose) else []
            self._reads.append((answer, [[self.term(each, {}) for each in seers]], blame))

    def _owners(self, node: ir.Node, source: Field | Kind, terms: Terms) -> list[list[Term]]:
        """For each line that may hide what is read, the players from whom it never does."""
        secrets = self._secrets
        lines = secrets.fields[source] if isinstance(source, Field) else secrets.kinds[source]
        match node:
            case ir.Variable(keys=keys):
                given = [self.term(each, terms) for each in keys]
            case ir.FieldOf(owner=thing) | ir.IsKind(piece=thing):
                given = [self.term(thing, terms)]
            case _:
                return [[]]
        return [[*self._spared(each, given)] for each in lines]

    def _spared(self, line: SecrecyLine, keys: list[Term]) -> Iterator[Term]:
        viewer, *parameters = line.parameters
        terms = dict(zip(parameters, keys, strict=False))
        for test in ir.conjuncts(line.written):
            if isinstance(test, ir.Comparison) and test.operator == "!=":
                for one, other in ((test.left, test.right), (test.right, test.left)):
                    if isinstance(one, ir.Read) and one.local is viewer:
                        yield self.term(other, terms)

    def unseen_by(self, player: Term) -> Iterator[Diagnostic]:
        same = {player, *reachable(player, lambda each: self._equal.get(each, ()))}
        blind: dict[Span, list[SecretSource]] = {}
        for source, owners, span in self._reads:
            if any(same.isdisjoint(each) for each in owners):
                blind.setdefault(span, []).append(source)
        for span, sources in blind.items():
            secret = secret_text(self._secrets, sources)
            message = f"what is legal here may depend on what its player cannot see: {secret}"
            yield leak(message, span, "allow it, and deal with the secret once it is done")
