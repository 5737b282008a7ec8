"""A random rulebook of rules, procedures and triggers, and a run of what it means."""

from random import Random

from .expressions import COLOURS, TYPES, Expressions
from .statements import Statements, opening

_PARAMETERS = {"a": "int", "b": "int"}
_PREAMBLE = f"""
enum Colour = {", ".join(COLOURS)}
var total: int = 1
var spent: int = 0 per phase
var tally(colour: Colour): int = 0
[aside 1] A section that statements cite
[aside 2] Another
[aside 3] A third
[spend] An action
action spend(n from 1..4) by cyan:
    roll extra = d2
    set spent += n + extra
forbid spend(n) when spent + n > 7
"""


class Run:
    """Answers at random, and keeps each request with its answer in `asked`."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.state = {"total": 1, "spent": 0}
        self.cited, self.notes, self.asked = set(), [], []

    def _answered(self, request, answer):
        self.asked.append((request, answer))
        return answer

    def roll(self, count, sides):
        faces = tuple(self.random.randint(1, sides) for _ in range(count))
        return self._answered(("Roll", count, sides), faces) if count else ()

    def draw(self, items):
        return self._answered(("Draw", items), self.random.choice(items))

    def choose(self, items, player):
        options = list(dict.fromkeys(items))
        if len(options) == 1:
            return options[0]
        return self._answered(("Choose", options, player), self.random.choice(options))

    def subset(self, items, allowed):
        if not items:
            return []
        chosen = items[: self.random.randint(0, len(items))]
        while not allowed(chosen):
            chosen.pop()
        return list(self._answered(("ChooseSome", items, "cyan"), tuple(chosen)))

    def offer(self, fixed, once):
        acted = False
        while not (once and acted):
            room = 7 - self.state["spent"]
            legal = [n for n in (1, 2, 3, 4) if n <= room and fixed in (None, n)]
            if not legal or not (
                n := self._answered(("Offer", legal), self.random.choice([*legal, 0]))
            ):
                break
            self.cited.add("spend")
            self.state["spent"] += n + sum(self.roll(1, 2))
            acted = True
        return acted


class Rulebook:
    """`main` is the meaning of the last procedure, which may call all that stands before it."""

    def __init__(self, seed):
        self._random = random = Random(seed)
        self._expressions = Expressions(random)
        self._statements = Statements(random, self._expressions)
        self._statements.offers = True
        self._sections = []
        for number in range(3):
            self._rule(f"rule{number}", random.choice(["int", "int", *TYPES]))
        for name in ("inner", "outer", "main"):
            self._procedure(name)
        self.main = self._statements.procedures[-1][1]
        self.text = _PREAMBLE + "\n".join(self._sections) + "\n"

    def _section(self, citation, code):
        self._sections.append(f"[{citation}] Generated\n{code}")

    def _rule(self, name, type_):
        head, value = f"rule {name}(a: int, b: int) -> {type_}", self._expressions.of
        if type_ == "int" and self._random.random() < 0.5:
            own = self._statements.body(_PARAMETERS, pure=True)
            self._section(name, opening(head, own))
        else:
            own = value(type_, _PARAMETERS, 2)
            self._section(name, f"{head} = {own}")
        # An amendment names the parameters the other way round, since they bind by position.
        when, other = value("bool", _PARAMETERS, 2), value(type_, _PARAMETERS, 2)
        verb = self._random.choice(
            ["", "override", "modify"] if type_ == "int" else ["", "override"]
        )
        if verb:
            word = "to" if verb == "override" else "by"
            self._section(f"{name} amended", f"{verb} {name}(b, a) {word} {other} when {when}")

        def meaning(run, a, b):
            run.cited.add(name)
            before = own(run, {"a": a, "b": b}) if verb != "override" else None
            if verb and when(run, {"b": a, "a": b}):
                run.cited.add(f"{name} amended")
                amount = other(run, {"b": a, "a": b})
                return amount if verb == "override" else before + amount
            return own(run, {"a": a, "b": b}) if verb == "override" else before

        self._expressions.rules.append((name, type_, meaning))

    def _procedure(self, name):
        own = self._statements.body(_PARAMETERS)
        self._section(name, opening(f"procedure {name}(a: int, b: int) -> int", own))
        triggers = {}
        for timing in ("before", "instead of", "after"):
            if self._random.random() < 0.25:
                when = self._expressions.of("bool", _PARAMETERS, 1)
                body = self._statements.body(_PARAMETERS, result=timing == "instead of")
                self._section(
                    f"{timing} {name}", opening(f"{timing} {name}(a, b) when {when}", body)
                )
                triggers[timing] = when, body

        def meaning(run, a, b):
            names = {"a": a, "b": b}

            def applies(timing):
                if timing in triggers and triggers[timing][0](run, names):
                    run.cited.add(f"{timing} {name}")
                    return True
                return False

            if applies("before"):
                triggers["before"][1](run, names)
            if applies("instead of"):
                result = triggers["instead of"][1](run, names)
            else:
                run.cited.add(name)
                result = own(run, names)
            if applies("after"):
                triggers["after"][1](run, names)
            return result

        self._statements.procedures.append((name, meaning))
