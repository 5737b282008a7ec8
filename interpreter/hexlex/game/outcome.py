"""Putting one question to a machine, and keeping all that came of it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from hexlex.checker import ir
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.values import Value
from hexlex.game.script import Script
from hexlex.loading.position import Position
from hexlex.loading.questions import Question, Questions, arguments_of
from hexlex.runtime.answer_checks import BadAnswerError
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.state import State
from hexlex.runtime.trace import UNFINISHED, Event, Node, build_tree, state_after
from hexlex.runtime.trace.nodes import ExpressionNode
from hexlex.runtime.why_not.asking import why_no_value
from hexlex.runtime.why_not.facts import Obstacle

# How a run began is all that is worth reading of one that reached a limit.
_EVENTS_OF_A_RUNAWAY = 24


@dataclass
class Outcome:
    """If the run stopped short, `failure` says why, and the trace shows how far it got."""

    question: Question
    start: State
    value: Value = None
    cited: int = 0
    events: list[Event] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    failure: HexlexError | None = None
    victory: tuple[Value] | None = None
    tree: Node | None = None  # Its trace, where that is only a part of the events.
    focus: Node | None = None  # The line of that part that was asked about.

    @property
    def refusal(self) -> Refusal | None:
        return self.failure if isinstance(self.failure, Refusal) else None

    def trace(self) -> Node:
        """One tree. Its root is the call that was asked, or stands for the whole expression."""
        if self.tree:
            return self.tree
        ran_away = self.failure and self.failure.diagnostics[0].code == "limit"
        roots = build_tree(self.events[:_EVENTS_OF_A_RUNAWAY] if ran_away else self.events)
        if self.refusal:
            roots.append(self.refusal.trace)
        asked = self.question
        is_call = isinstance(asked, ir.Do | ir.Call | ir.Search) or (
            isinstance(asked, ir.Builtin) and bool(roots) and roots[-1].span == asked.span
        )
        if is_call and len(roots) == 1 and not (self.failure and roots[0].finished):
            return roots[0]
        value = UNFINISHED if self.failure else self.value
        return ExpressionNode(asked.span.one_line, asked.span, None, value, roots)

    def state_after(self, node: Node) -> State:
        return state_after(self.start, self.events[: node.end])


def obstacles_of(position: Position, outcome: Outcome) -> list[Obstacle]:
    """What decides a refusal, or a value that is false, `none` or empty."""
    if isinstance(outcome.failure, Refusal | BadAnswerError):
        return list(outcome.failure.obstacles)
    is_nothing = outcome.value is False or outcome.value in (None, ())
    if outcome.failure or not is_nothing or not isinstance(outcome.question, ir.Expression):
        return []
    machine = replace(position, state=outcome.start).machine(Mode.PLAIN)
    return why_no_value(machine.context, outcome.question)


def work_out(position: Position, expression: ir.Expression) -> Outcome:
    """An expression's value in a position, with its trace."""
    return run_question(position.machine(Mode.TRACED), Questions(position), expression)


def run_question(
    machine: Machine,
    questions: Questions,
    question: Question,
    script: Script | None = None,
    known: dict[ir.Local, Value] | None = None,
) -> Outcome:
    """Runs a question to its end. The machine's trace and citations start afresh."""
    c = machine.context
    c.forget()
    outcome = Outcome(
        question,
        machine.state.copy(),
        events=c.events if c.events is not None else [],
        notes=c.notes,
    )
    try:
        if isinstance(question, ir.Expression):
            outcome.value = machine.evaluate(question, known)
        elif machine.victory:
            raise error(
                "game-over", "the game is already over", question.span, "end the steps here"
            )
        else:
            machine.call(question.routine, machine.evaluate(arguments_of(question), known))
            if script:
                script.play(machine, questions)
            outcome.value, outcome.victory = machine.result, machine.victory
        if script:
            script.require_all_used()
    except HexlexError as failure:
        outcome.failure = failure
    outcome.cited = c.cited | (outcome.refusal.cited if outcome.refusal else 0)
    return outcome
