"""A random `together`, whose meaning runs each body on a copy of the state and compares them."""

from random import Random

from .expressions import COLOURS, Code, Expressions, Stop
from .rulebooks import _PREAMBLE, Run
from .statements import Statements, opening, small


class _Written(dict):
    """A state that knows which of its keys were written."""

    def __init__(self, state):
        super().__init__(state)
        self.written = set()

    def __setitem__(self, key, value):
        self.written.add(key)
        super().__setitem__(key, value)


class _Run(Run):
    def change(self, key, value):
        self.assigned.add(key)
        super().change(key, value)

    def together(self, items, body):
        start, ends = self.state, []
        for item in items:
            self.state, self.assigned = _Written(start), set()
            body(item)
            ends.append((self.state, self.assigned))
        self.state = dict(start)
        for key in {key for state, _ in ends for key in state.written}:
            left = [state[key] for state, _ in ends if key in state.written]
            if not any(key in assigned for _, assigned in ends):
                self.state[key] = sum(left) - start.get(key, 0) * (len(left) - 1)
            elif len(set(left)) == 1:
                self.state[key] = left[0]
            else:
                raise Stop("conflict")


class TogetherRulebook:
    Run = _Run
    board = None

    def __init__(self, seed):
        self._random = random = Random(seed)
        self._statements = statements = Statements(random, Expressions(random))
        statements.offers, statements.more = True, [self._add] * 3
        statements.periods = statements.leaves = statements.decks = False
        statements.changeable = ["tally"] * 8 + ["total"]
        statements._pure = False
        # No statement sets a local whose name starts with `turns`.
        scope = {"turns_a": "int", "own": "int", "hue": "Colour"}
        self._block = statements._block(scope, 3)
        body = Code(f"let own = b\nset total += own\n{self._block}", None)
        code = Code(
            f"let turns_a = a\n{opening('together for hue in Colour', body)}\nreturn a", None
        )
        head = "procedure main(a: int, b: int) -> int"
        self.text = f"{_PREAMBLE}[main] Generated\n{opening(head, code)}\n"

    def main(self, run, a, b):
        def body(hue):
            run.state["total"] += b
            self._block(run, {"turns_a": a, "own": b, "hue": hue})

        run.cited.add("main")
        run.together(COLOURS, body)
        return a

    def _add(self, scope):
        amount = small(self._statements.value("int", scope), "int")
        name = self._random.choice(["total", "spent", "token.marks"])
        form, sign = self._random.choice([("+= {}", 1), ("-= {}", -1), (f"= {name} + {{}}", 1)])

        def meaning(run, names):
            run.state[name] += sign * amount(run, names)

        return Code(f"set {name} {form.format(amount)}", meaning)
