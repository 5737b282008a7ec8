"""Answering the machine from lists of dice and choices that were written down beforehand."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from hexlex.checker import types
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.source import Span
from hexlex.core.values import Value, brief
from hexlex.core.wording import counted, joined
from hexlex.files.yaml_nodes import Mapping, Node, Scalar
from hexlex.game.answers import Printed, describe, face_of, read_answer
from hexlex.game.chance import random_answer
from hexlex.game.dead_ends import RandomRun
from hexlex.game.loose_subsets import LooseSubsets
from hexlex.game.weighing import weighed
from hexlex.loading.questions import Questions
from hexlex.runtime.budget import RunBudget
from hexlex.runtime.machine import BadAnswerError, Machine
from hexlex.runtime.requests import Offer, Request, Roll


@dataclass(frozen=True)
class Hints:
    """How to tell the script's author to give more."""

    dice: str
    choices: str
    span: Span | None = None


class Script:
    """When a list runs out, `random` answers if there is one. The machine must `ask_forced`."""

    def __init__(
        self,
        dice: Iterable[tuple[Printed, Span | None]],
        choices: Iterable[Node],
        hints: Hints,
        random: Random | None = None,
    ) -> None:
        self._dice = deque(dice)
        self._choices = deque(choices)
        self._hints = hints
        self._random = random
        self._forced: dict[str, Value] = {}
        self.loose = LooseSubsets()

    def play(self, machine: Machine, questions: Questions) -> None:
        with self.loose.advising():
            self._play(machine, questions)

    def _play(self, machine: Machine, questions: Questions) -> None:
        budget = RunBudget(machine)
        run = RandomRun(machine) if self._random else None
        while request := machine.request:
            budget.charge(machine)
            answer, span = (
                self._faces(request)
                if isinstance(request, Roll)
                else self._choice(machine, questions)
            )
            try:
                if run:
                    run.answer(answer, is_given=span is not None)
                else:
                    machine.answer(answer)
            except BadAnswerError as failure:
                found = failure.diagnostics[0]
                related = ((request.site.span, "it is asked for here"),) if span else ()
                failure.diagnostics = (replace(found, span=span or found.span, related=related),)
                raise

    def require_all_used(self) -> None:
        if self._dice:
            faces = joined(str(face) for face, _ in self._dice)
            message = f"{counted(len(self._dice), 'die', 'dice')} left over: {faces}"
            raise error(
                "too-many-dice", message, self._dice[0][1], "give only the dice that are rolled"
            )
        if self._choices:
            first = self._choices[0]
            message = f"{counted(len(self._choices), 'choice')} left over, from this one on"
            suggestion = (
                "a choice with one option is not asked: leave it out, or write `NAME: VALUE`"
            )
            if named := named_answer(first):
                name = named[0].text
                if name in self._forced:
                    suggestion = f"the only option for `{name}` was {brief(self._forced[name])}"
            with self.loose.advising():
                raise error("too-many-choices", message, first.span, suggestion)

    def _wanting(self, what: str, request: Request, hint: str) -> HexlexError:
        span, asked = self._hints.span, request.site.span
        related = ((asked, "it is asked for here"),) if span else ()
        message = f"the rules ask for {describe(request)}, and no more {what} are given"
        return HexlexError(
            Diagnostic(f"too-few-{what}", message, span or asked, hint, related=related)
        )

    def _faces(self, roll: Roll) -> tuple[Value, Span | None]:
        faces, blamed = [], None
        for _ in range(roll.count):
            if self._dice:
                printed, span = self._dice.popleft()
                face = face_of(roll, printed)
                if not blamed and face not in roll.faces:
                    blamed = span
            elif self._random:
                face = roll.faces[self._random.randrange(roll.sides)]
            else:
                raise self._wanting("dice", roll, self._hints.dice)
            faces.append(face)
        return tuple(faces), blamed

    def _choice(self, machine: Machine, questions: Questions) -> tuple[Value, Span | None]:
        request = machine.request
        assert request
        name = request.site.name
        named = named_answer(self._choices[0]) if self._choices else None
        if request.forced:
            # A named choice that differs may be meant for a later request of the same name.
            self._forced[name] = answer = request.forced[0]
            if (
                named
                and named[0].text == name
                and read_answer(named[1], machine, questions) == answer
            ):
                self._choices.popleft()
            return answer, None
        if not self._choices:
            if self._random is None:
                raise self._wanting("choices", request, self._hints.choices)
            return weighed(machine, partial(random_answer, random=self._random)), None
        node = self._choices.popleft()
        if named and named[0].text == name:
            node = named[1]
        elif named and not _is_field_of_answer(named[0].text, request):
            key = named[0]
            suggestion = "give the choices in the order that they are asked"
            if key.text in self._forced:
                suggestion = f"the only option for `{key.text}` was {brief(self._forced[key.text])}"
            message = f"this choice is for `{key.text}`, but the rules ask for {describe(request)}"
            raise error("bad-answer", message, key.span, suggestion)
        self.loose.note(node, self._choices, machine, questions)
        return read_answer(node, machine, questions), node.span


def named_answer(node: Node) -> tuple[Scalar, Node] | None:
    if isinstance(node, Mapping) and len(node.keys) == 1:
        key, value = next(node.entries())
        if not (isinstance(value, Scalar) and value.is_empty):
            return key, value
    return None


def _is_field_of_answer(name: str, request: Request) -> bool:
    record = None if isinstance(request, Offer) else types.present(request.site.subject.into.type)
    return isinstance(record, types.RecordType) and name in record.fields
