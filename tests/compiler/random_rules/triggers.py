"""Random triggers, and the order in which a call runs them."""

from dataclasses import dataclass, field

from .expressions import Code
from .statements import Cancel


@dataclass(eq=False)
class Trigger:
    """`when` includes its section's guard. `above` may set it aside."""

    citation: str
    timing: str
    when: Code
    barred: int | None = None  # The level at which it is out of force.
    body: Code = None
    above: list = field(default_factory=list)


class Call:
    """One call of a procedure. `triggers` are in their stated order."""

    def __init__(self, run, triggers, own, names):
        self._run, self._triggers, self._own, self._names = run, triggers, own, names
        self._verdicts = {}

    def _timed(self, timing):
        return [each for each in self._triggers if each.timing == timing]

    def _applies(self, trigger):
        if trigger not in self._verdicts:
            self._verdicts[trigger] = self._holds(trigger, self._names)
        return self._verdicts[trigger]

    def _holds(self, trigger, names):
        if trigger.barred == self._run.state["level"]:
            return False
        if any(map(self._applies, trigger.above)) or not trigger.when(self._run, names):
            return False
        self._run.cited.add(trigger.citation)
        return True

    def result(self):
        try:
            for each in filter(self._applies, self._timed("before")):
                each.body(self._run, self._names)
        except Cancel as cancelled:
            return cancelled.args[0]
        stand_ins = self._timed("instead of")
        for each in (above for one in stand_ins for above in one.above):
            self._applies(each)
        first = next(filter(self._applies, stand_ins), None)
        result = (first.body if first else self._own)(self._run, self._names)
        for each in filter(self._applies, self._timed("after")):
            each.body(self._run, self._names)
        return result

    def handed_on(self, outer, names):
        """What the procedure's name means inside an `instead of`."""
        stand_ins = self._timed("instead of")
        inner = stand_ins[stand_ins.index(outer) + 1 :]
        first = next((each for each in inner if self._holds(each, names)), None)
        return (first.body if first else self._own)(self._run, names)
