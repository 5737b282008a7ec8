"""The bound on a run that nobody attends, where each answer would renew the budget of steps."""

from __future__ import annotations

from hexlex.runtime.machine import Machine


class RunBudget:
    """It counts from the machine's present request, and the work that led to that."""

    def __init__(self, machine: Machine) -> None:
        self._answers = 0
        self._steps_before = machine.earlier_steps

    def charge(self, machine: Machine) -> None:
        """To be called before each answer."""
        assert machine.request
        limits, span = machine.context.limits, machine.request.site.span
        self._answers += 1
        if self._answers > limits.answers:
            raise limits.exceeded("answers", "the rules keep asking", span)
        if machine.steps - self._steps_before > limits.game_steps:
            raise limits.exceeded("game_steps", "the rules ran too long", span)
