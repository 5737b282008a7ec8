"""What may be hidden under one choice of options."""

from __future__ import annotations

from functools import cache, cached_property
from typing import TYPE_CHECKING

from hexlex.checker import ir, types
from hexlex.checker.model import IDENTITY, Routine, SecrecyLine, Section
from hexlex.checker.secrecy.flow import Flow
from hexlex.checker.types import Field, Kind

if TYPE_CHECKING:
    from hexlex.checker.active_rules import ActiveRules


class Secrets:
    """It goes by the rules' text alone, so nothing here gives away how a game stands."""

    def __init__(self, active_rules: ActiveRules) -> None:
        self._active_rules = active_rules
        rulebook = active_rules.rulebook
        #: Each rule of sight that has a `hide` in force, with its lines.
        self.rules: dict[Routine, list[SecrecyLine]] = {}
        #: The `hide` lines of each field, and of each kind whose pieces may be unidentified.
        self.fields: dict[Field, list[SecrecyLine]] = {}
        self.kinds: dict[Kind, list[SecrecyLine]] = {}
        self._discreet: dict[ir.Offer, bool] = {}
        self.outward_kind = cache(self._outward_kind)
        for rule in (each for each in rulebook.routines.values() if each.conceals):
            lines = [it for it in active_rules.amendments(rule) if isinstance(it, SecrecyLine)]
            for line in (each for each in lines if each.verb == "forbid"):
                self.rules[rule] = lines
                self._take_in(rule, line)
        passages = [it for each in rulebook.routines.values() for it in active_rules.passages(each)]
        code = [*passages, *ir.walk([each.code() for each in passages])]
        self.has_audiences = any(getattr(each, "audience", None) for each in code)

    @cached_property
    def flow(self) -> Flow:
        return Flow(self._active_rules, self)

    def _take_in(self, rule: Routine, line: SecrecyLine) -> None:
        if isinstance(rule.conceals, Field):
            self.fields.setdefault(rule.conceals, []).append(line)
            return
        family = [it for it in self._active_rules.rulebook.kinds() if line.kind in it.lineage()]
        for field in dict.fromkeys(it for each in family for it in each.fields.values()):
            if field.name in line.parts:
                self.fields.setdefault(field, []).append(line)
        for kind in family if IDENTITY in line.parts else ():
            self.kinds.setdefault(kind, []).append(line)

    def sections(self, subject: Field | Kind) -> list[Section]:
        """Those that may hide a field, or which piece something of a kind is."""
        lines = self.fields.get(subject) if isinstance(subject, Field) else self.kinds.get(subject)
        lines = lines or [line for each in self.kinds.values() for line in each]
        return list(dict.fromkeys(each.section for each in lines))

    def may_lack(self, field: Field) -> bool:
        """Whether a viewer's world may have no value for it: it is hidden, or its owner is."""
        is_of_pieces = isinstance(field.owner, Kind) and self.may_be_unidentified(field.owner)
        return field in self.fields or is_of_pieces

    def _outward_kind(self, kind: Kind) -> Kind:
        """What an unidentified piece of a kind is known to be."""
        return next(each for each in reversed(kind.lineage()) if each in self.kinds)

    def hides_kind(self, kind: Kind) -> bool:
        """Whether an unidentified piece may be of this kind without showing it."""
        return kind in self.kinds and self.outward_kind(kind) is not kind

    def may_be_unidentified(self, type_: types.Type) -> bool:
        """Whether a value of this type can hold such a piece, or a text that names one."""
        inner = types.innermost(type_)
        if isinstance(inner, Kind):
            return any(inner in each.lineage() for each in self.kinds)
        if isinstance(inner, types.RecordType):
            return any(self.may_be_unidentified(each.type) for each in inner.fields.values())
        return inner is types.TEXT and bool(self.kinds)

    def is_discreet(self, offer: ir.Offer) -> bool:
        """Whether a secret may decide if the player has any action, so that they must be asked."""
        if offer not in self._discreet:
            rules = self._active_rules
            code: list[object] = [each.fixed for each in offer.actions]
            for action in rules.dependencies.calls(offer.actions):
                if action.category == "action" and (definition := rules.definition(action)):
                    code += [definition.choices, definition.player]
                    code += [each.when for each in rules.amendments(action)]
            reads = rules.dependencies.footprint(code).reads
            self._discreet[offer] = not reads.isdisjoint(self.fields)
        return self._discreet[offer]
