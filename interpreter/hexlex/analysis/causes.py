"""Why something is so in a game: the step that made it so, and that part of the trace."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from hexlex.analysis.explanation import Explained, explain_in
from hexlex.checker import ir, types
from hexlex.core.diagnostics import error
from hexlex.core.values import Value
from hexlex.game.game import Game, Stretch
from hexlex.game.outcome import Outcome
from hexlex.game.session import Session
from hexlex.loading.changes import key_of
from hexlex.runtime.linkage import Mode
from hexlex.runtime.requests import Act
from hexlex.runtime.trace import Node, build_tree, happenings_in, nodes, state_after
from hexlex.runtime.trace.pruning import part_leading_to
from hexlex.runtime.why_not.asking import why_no_result
from hexlex.runtime.why_not.facts import Obstacle

# How far before and after a step the call round it is looked for.
_STEPS_BEFORE, _STEPS_AFTER = 30, 10


@dataclass
class Cause:
    """The working behind a step, or behind one thing that it led to.

    `trace` is drawn from the events of `stretch`, and `focus` is its line that matters.
    """

    step: int
    stretch: Stretch
    trace: Node
    focus: Node | None
    cited: int

    @property
    def periods(self) -> list[str]:
        """The labels of those that were open at the focus."""
        earlier = self.stretch.events[: self.focus.start] if self.focus else ()
        return [label for _, label in state_after(self.stretch.start, earlier).periods]

    @cached_property
    def obstacles(self) -> list[Obstacle]:
        """Where the search that led to the focus was cut, which its trace does not show."""
        before = self.focus.start if self.focus else 0
        steps = self.trace.walk(lambda node: isinstance(node, nodes.HAPPENINGS))
        latest_first = reversed([each for each in steps if each.end <= before])
        # What follows a roll or a choice is put down to that.
        since = takewhile(lambda each: not isinstance(each, nodes.AnswerNode), latest_first)
        rules = (each for each in since if isinstance(each, nodes.RuleNode))
        call = next(filter(_found_no_way, rules), None)
        if not call:
            return []
        state = state_after(self.stretch.start, self.stretch.events[: call.start])
        machine = replace(self.stretch.position, state=state).machine(Mode.PLAIN)
        return why_no_result(machine.context, call.routine, call.arguments)

    def explained(self) -> Explained:
        stretch, value = self.stretch, (self.focus or self.trace).value
        question = ir.Constant(self.trace.span, types.BROKEN, value)
        notes = [each.value for each in self.trace.find(nodes.NoteNode)]
        outcome = Outcome(question, stretch.start, value, self.cited, stretch.events, notes)
        outcome.tree, outcome.focus = self.trace, self.focus
        explained = Explained(stretch.position, outcome, self.cited)
        explained.obstacles = self.obstacles
        return explained


def _found_no_way(call: nodes.RuleNode) -> bool:
    is_nothing = call.value is False or call.value in (None, ())
    return is_nothing and any(call.find(nodes.SearchNode))


@dataclass
class Fact:
    """The value of an expression as a game stands, and where it came from.

    For a `var`, `cause` is its last change, or the end of the period that reset it. Without one,
    it is as the position set it up. Any other expression is worked out afresh.
    """

    working: Explained
    state: tuple[types.Field, Value] | None = None  # The `var` that it reads, with its key.
    cause: Cause | None = None


def whole_story(session: Session, number: int) -> Cause:
    """A step with the whole action that it is part of."""
    story = session.story(number)
    return Cause(number, story, story.trace(), None, story.cited)


def cause_of_step(session: Session, number: int) -> Cause:
    """An action is told whole, and a roll, a choice or a pass by the part that it decided."""
    session.require_step(number)
    if not number or isinstance(session.steps[number - 1].answer, Act):
        return whole_story(session, number)
    stretch = _round(session.game, number)
    return _cause(session.game, number, stretch, stretch.start_of(number)) or whole_story(
        session, number
    )


def cause_of_line(session: Session, number: int, line: int) -> Cause:
    """Of one of a step's happenings, counted as `happenings_in` lists them."""
    session.require_step(number)
    stretch = _round(session.game, number)
    start, end = stretch.start_of(number), stretch.start_of(number + 1)
    happened = happenings_in(stretch.events[start:end])
    if not 0 <= line < len(happened):
        raise error("no-step", f"step {number} has no such line", None, "choose one in the log")
    found = _cause(session.game, number, stretch, start + happened[line].start)
    return found or whole_story(session, number)


def why_fact(session: Session, text: str) -> Fact:
    fact = read_fact(explain_in(session.position, text, (), (), None))
    return replace(fact, cause=last_write(session, *fact.state)) if fact.state else fact


def read_fact(working: Explained) -> Fact:
    """A question that has been worked out, with no cause looked for."""
    asked = working.main.question
    if working.diagnostics or not isinstance(asked, ir.Variable | ir.FieldOf):
        return Fact(working)
    key = key_of(working.position.machine(Mode.PLAIN), asked)
    return Fact(working, (asked.field, key) if asked.field.changing else None)


def last_write(session: Session, field: types.Field, key: Value) -> Cause | None:
    """The log is searched backwards, a stretch at a time."""
    game, reset = session.game, None
    for last in range(len(game.steps), -1, -_STEPS_BEFORE):
        stretch = game.retrace(max(last - _STEPS_BEFORE + 1, 0), last)
        for node in reversed(happenings_in(stretch.events, resets=True)):
            if isinstance(node, nodes.ResetNode) and node.name == field.period:
                reset = stretch, node  # The first after the write is the one that undid it.
            elif isinstance(node, nodes.ChangeNode) and (node.field, node.key) == (field, key):
                return _reset_by(*reset) if reset else _written_by(session, stretch, node)
    started_as = game.position.state.read(field, key)
    return (
        _reset_by(*reset) if reset and started_as != game.machine.state.read(field, key) else None
    )


def _step_of(stretch: Stretch, event: int) -> int:
    return stretch.first + bisect_right(stretch.offsets, event) - 1


def _written_by(session: Session, stretch: Stretch, change: Node) -> Cause:
    number = _step_of(stretch, change.start)
    earlier = happenings_in(stretch.events[stretch.start_of(number) : change.start])
    return cause_of_line(session, number, len(earlier))


def _reset_by(stretch: Stretch, reset: Node) -> Cause:
    return Cause(_step_of(stretch, reset.start), stretch, reset, reset, 0)


def _round(game: Game, number: int) -> Stretch:
    first, last = max(number - _STEPS_BEFORE, 0), min(number + _STEPS_AFTER, len(game.steps))
    stretch = game.retrace(first, last)
    return game.retrace(number, number) if stretch.is_cut else stretch


def _cause(game: Game, number: int, stretch: Stretch, event: int) -> Cause | None:
    """None if the trace outgrew its limit before that event."""
    whole = nodes.PeriodNode(
        "", game.call.action.span, None, None, build_tree(stretch.events), label=f"Step {number}"
    )
    at_event = (each for each in whole.walk() if each.start == event and each is not whole)
    if not (focus := next(at_event, None)):
        return None
    part = part_leading_to(whole, focus)
    return Cause(number, stretch, part, focus, _cited_in(game, stretch, part))


def _cited_in(game: Game, stretch: Stretch, part: Node) -> int:
    """Its sections, and whatever the steps that it spans assumed of their data."""
    shown = [each for each in part.walk() if not isinstance(each, nodes.SkippedNode)]
    leaves = [each.start for each in shown if not each.children]
    spanned = game.retrace(_step_of(stretch, min(leaves)), _step_of(stretch, max(leaves))).cited
    others = {*game.position.world.rulebook.sections} - {each.section for each in shown}
    return spanned & ~sum(each.bit for each in others)
