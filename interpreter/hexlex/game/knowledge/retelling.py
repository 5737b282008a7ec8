"""The working behind a step, for one viewer: its call is run again in their own world.

So the trace is made of nothing but what they know, and it ends where the rules first read a secret.
They have hindsight: what came into sight during the call is known from its start. Only a call that
everyone knows was made is retold: an action taken in the open, or a procedure that no secret leads
to.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Piece, Value
from hexlex.game.game import Stretch
from hexlex.game.knowledge.history import Knowledge
from hexlex.game.knowledge.labels import pieces_in
from hexlex.game.knowledge.observer import Observer
from hexlex.game.knowledge.sight import Cell, secrets_of
from hexlex.loading.position import Position
from hexlex.runtime.linkage import Mode, entry_name
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import Act, Request
from hexlex.runtime.secrets import SECRET
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.trace import Event, Node, build_tree, nodes

_STEPS_BEFORE, _STEPS_AFTER = 30, 10
_LONGEST_ACTION = 100  # In steps.


def retell(knowledge: Knowledge, number: int, event: int = 0) -> Stretch | None:
    """The call round one of a step's true events. Its `failure` says why it stops short."""
    game, observations = knowledge.game, knowledge.observations
    first, last = _first_step(knowledge, number), min(number + _STEPS_AFTER, len(game.steps))
    true = game.retrace(first, last)
    told = observations[number].step
    if true.is_cut or (told and told.answer is SECRET and not event):
        return None
    at = true.start_of(number)
    if event:
        at = _found_again(game.retrace(number, number).events, event, true.events, at)
    elif told and isinstance(told.answer, Act):
        at += 1
    call = _open_call(knowledge, true, at)
    return _Retelling(knowledge, true, call).run() if call else None


def _first_step(knowledge: Knowledge, number: int) -> int:
    """Far enough back for the last action that the viewer saw taken, unless that was long ago."""
    usual = max(number - _STEPS_BEFORE, 0)
    for at in range(number, max(number - _LONGEST_ACTION, 0), -1):
        step = knowledge.observations[at].step
        if step and isinstance(step.answer, Act):
            return min(at, usual)
    return usual


def _found_again(alone: Sequence[Event], index: int, longer: Sequence[Event], start: int) -> int:
    """Where something that happened in a step stands, in a trace that has earlier steps too.

    There a repeated call leaves out its working, whose length may depend on a secret.
    """
    site = alone[index][0]
    earlier = sum(each[0] is site for each in alone[:index])
    return [at for at in range(start, len(longer)) if longer[at][0] is site][earlier]


def needs_no_secret(knowledge: Knowledge, number: int) -> bool:
    """Whether the viewer could have foretold what their own action would do, up to any request."""
    observation = knowledge.observations[number]
    observer = knowledge.before(number).fork()
    assert observation.true_step
    act = observer.answer(observation.true_step).answer
    return _begin(observer.position(), act, tests_legality=False)[1] is None


def _step_of(true: Stretch, event: int) -> int:
    return true.first + bisect_right(true.offsets, event) - 1


def _open_call(knowledge: Knowledge, true: Stretch, event: int) -> nodes.CallNode | None:
    """The action that holds the event, or else the innermost procedure."""
    covert, found = secrets_of(true.position).flow.covert, None
    level: list[Node] = build_tree(true.events)
    while node := next((each for each in level if each.start <= event < each.end), None):
        if knowledge.game.body and any(not it.finished for it in node.find(nodes.TogetherNode)):
            level = node.children  # Made again, it would enter the bodies that are sealed.
            continue
        if isinstance(node, nodes.ActionNode) and _is_taken_openly(knowledge, true, node):
            return node
        is_play = isinstance(node, nodes.CallNode) and node.routine is true.call.action
        if isinstance(node, nodes.ProcedureNode) and not is_play and node.routine not in covert:
            found = node
        level = node.children
    return found


def _is_taken_openly(knowledge: Knowledge, true: Stretch, action: nodes.ActionNode) -> bool:
    number = _step_of(true, action.start)
    told = knowledge.observations[number].step
    return bool(told and isinstance(told.answer, Act) and action.start == true.start_of(number) + 1)


def _begin(
    position: Position, act: Act, *, tests_legality: bool
) -> tuple[Machine, HexlexError | None]:
    machine = position.machine(Mode.TRACED, ask_forced=True)
    try:
        if tests_legality:
            machine.call(act.action, act.arguments)
        else:
            machine.context.thorough = True  # So that the action does not test itself either.
            frame = entry_name(act.action), act.arguments
            machine.restore(machine.state, (frame,), Request(Site(SiteKind.CALL, "", SECRET.span)))
            machine.resume(None)
    except HexlexError as failure:
        return machine, failure
    return machine, None


class _Retelling:
    def __init__(self, knowledge: Knowledge, true: Stretch, call: nodes.CallNode) -> None:
        self._knowledge, self._true, self._call = knowledge, true, call
        self._first = first = _step_of(true, call.start)
        self._observer = observer = knowledge.before(first).fork()
        if first:
            observer.answer(knowledge.game.steps[first - 1])
        for _ in observer.follow(true.events[true.start_of(first) : call.start]):
            pass
        observer.look()
        observer.single_out(Act(call.routine, call.arguments))
        self._lost: set[Piece] = set()  # Those that may have been mixed up since the call began.
        _learn(observer, self._seen_later())

    def _seen_later(self) -> set[Cell]:
        """What comes into sight during the call, with the value that it had at the start."""
        view, state = self._observer.sight, self._observer.state.copy()
        unseen, seen = set(self._observer.hidden), set[Cell]()
        for site, details, *value in self._true.events[self._call.start : self._call.end]:
            if site and site.kind is SiteKind.CHANGE:
                field, key = site.subject, details[0]
                if details[1] != value[0]:
                    unseen.discard((field, key))
                state.write(field, key, value[0])
                if field in view.watched:
                    seen |= unseen - view.hidden(state)
                if field.locates and (value[0] is None or (field, key) in view.hidden(state)):
                    self._lost.add(key)
                    unseen = {each for each in unseen if each[1] is not key}
            elif site and site.kind in (SiteKind.RESET, SiteKind.REWRITE):
                break
        return seen

    def _answers(self) -> list[Value]:
        """The true answers, as far as the viewer saw them and can place the pieces in them."""
        found, groups = [], self._observer.labels.group_of
        for each in self._knowledge.observations[self._first + 1 : self._true.last + 1]:
            assert each.step and each.true_step
            named = pieces_in(each.true_step.answer)
            labelled = [piece for piece in named if (None, piece) in self._observer.hidden]
            is_unsure = any(it in self._lost or groups[it].pieces[1:] for it in labelled)
            if each.step.answer is SECRET or is_unsure:
                break
            found.append(each.true_step.answer)
        return found

    def run(self) -> Stretch:
        observer, first = self._observer, self._first
        position, renaming = observer.position(), observer.renaming()
        act = renaming(Act(self._call.routine, self._call.arguments))
        machine, failure = _begin(position, act, tests_legality=True)
        if failure and act.action.category == "action":  # It was legal, whatever the reasons.
            machine, failure = _begin(position, act, tests_legality=False)
        last, offsets, observations = first, [0], self._knowledge.observations
        for answer in self._answers():
            asked, step = machine.request, observations[last + 1].step
            if failure or not (asked and step and asked.site.span == step.request.site.span):
                break
            offsets.append(len(machine.context.events or ()))
            last += 1
            try:
                machine.answer(renaming(answer))
            except HexlexError as raised:
                failure = raised
        events = [self._discreet(each) for each in machine.context.events or ()]
        steps = [each.step for each in observations[first : last + 1] if each.step]
        cited = machine.context.cited
        return Stretch(
            position, self._true.call, first, last, steps, events, offsets, cited, failure
        )

    def _discreet(self, event: Event) -> Event:
        """A note for others becomes an event that makes no node: events go by their places."""
        site = event[0]
        if site and site.kind is SiteKind.NOTE and not self._observer.sight.is_among(event[1][0]):
            return replace(site, kind=SiteKind.HELD), (), None
        return event


def _learn(observer: Observer, cells: set[Cell]) -> None:
    known = {key for field, key in cells if field is None}
    observer.labels = observer.labels.split(lambda it: (0, it.index) if it in known else (1,))
    observer.hidden -= cells
    observer.look()
