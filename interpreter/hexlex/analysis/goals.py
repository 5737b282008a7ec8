"""What the players are playing for: the sections that decide the game, and how it stands."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from hexlex.checker import ir, types
from hexlex.checker.model import Definition, Section
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Value
from hexlex.game.snapshots import PlayerView
from hexlex.loading.position import Position
from hexlex.style.formulas import Evaluator, Formula
from hexlex.style.stylesheet import Style


@dataclass
class Standings:
    """`score` has the style's entries, each a name and a text. `leader` would win as it stands."""

    score: list[tuple[str, str]]
    leader: Value


class Goal:
    """`sections` are those that decide who wins, with the chief one first."""

    def __init__(self, position: Position, style: Style) -> None:
        rules, play = position.program.active_rules, position.ruleset.rulebook.routines.get("play")
        self._position = position
        self._score = [
            entry
            for entry in style.score
            if all(rules.definition(rule) for each in entry.formulas for rule in each.rules)
        ]
        nodes = rules.dependencies.nodes_behind(play) if play else []
        victories = (each for each in nodes if isinstance(each, ir.Victory))
        deciding = (section for each in victories for section in _deciding(each, position))
        self.sections = list(dict.fromkeys(deciding))
        definition = rules.definition(play) if play else None
        self._winner = (
            _final_winner(definition.body[-1]) if definition and definition.body else None
        )

    def standings(self, view: PlayerView) -> Standings:
        evaluator = Evaluator(self._position, view.state)
        score = []
        for entry in self._score:
            try:
                if not entry.when or evaluator.value(entry.when, None):
                    score.append((entry.legend or "", evaluator.text(entry.texts["text"], None)))
            except HexlexError as failure:
                score.append((entry.legend or "", f"? ({failure.diagnostics[0].message})"))
        try:
            return Standings(score, self._winner and evaluator.value(self._winner, None))
        except HexlexError:  # The rule may have a value only at the end.
            return Standings(score, None)


def _deciding(victory: ir.Victory, position: Position) -> Iterator[Section]:
    """Those of the rule that names the winner; failing that, the statement's own."""
    rules = position.program.active_rules
    if not (called := rules.dependencies.calls(victory)):
        yield from filter(None, [position.ruleset.rulebook.section_at(victory.span)])
    for rule in called:
        definition = rules.definition(rule)
        amendments = rules.amendments(rule)
        if definition and (_has_a_value(definition) or not amendments):
            yield definition.section
        yield from (each.section for each in amendments)


def _has_a_value(definition: Definition) -> bool:
    nodes = ir.walk(definition.value)
    is_unknown = any(isinstance(each, ir.Builtin) and each.name == "unknown" for each in nodes)
    return bool(definition.value or definition.body or definition.table) and not is_unknown


def _final_winner(last: ir.Statement) -> Formula | None:
    """The winner that the sequence of play ends by naming, if only the position decides it."""
    if not isinstance(last, ir.Victory) or isinstance(last.player, ir.Constant):
        return None
    if ir.free_locals(list(ir.walk(last.player))):
        return None
    return Formula(ir.Local("it", types.BROKEN), (last.player,), frozenset())
