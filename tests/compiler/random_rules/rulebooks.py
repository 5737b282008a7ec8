"""A random rulebook of rules, procedures and triggers, and a run of what it means."""

from itertools import pairwise
from random import Random

from .expressions import COLOURS, TYPES, Code, Expressions, Stop, constant
from .statements import Statements, opening
from .triggers import Call, Trigger

_PARAMETERS = {"a": "int", "b": "int"}
_TIMINGS = ("before", "instead of", "after")
_PREAMBLE = f"""
enum Colour = {", ".join(COLOURS)}
var total: int = 1
var spent: int = 0 per phase
var tally(colour: Colour): int = 0
option level: 0..3 = 2
kind Token:
    worth: int
var pile: deck of int = shuffled({{1, 2, 2, 3}})
[aside 1] A section that statements cite
piece token: Token(worth=3)
kind Token:
    var marks: int = 0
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

    def __init__(self, seed, level=2):
        self.random = Random(seed)
        self.state = {"total": 1, "spent": 0, "token.marks": 0, "token.worth": 3, "level": level}
        self.occasions = {}
        self.cited, self.notes, self.asked = set(), [], []
        self.pile = [[1, 2, 2, 3]]

    def change(self, key, value):
        old, self.state[key] = self.state.get(key, 0), value
        if old != value:
            self.occur("tally" if key in COLOURS else key, hue=key, it=old)

    def occur(self, occasion, **names):
        trigger = self.occasions.get(occasion)
        if trigger and trigger.barred != self.state["level"] and trigger.when(self, names):
            self.cited.add(trigger.citation)
            trigger.body(self, names)

    def _answered(self, request, answer):
        self.asked.append((request, answer))
        return answer

    def roll(self, count, die):
        """`die` is its faces, or how many it has."""
        die = list(range(1, die + 1)) if isinstance(die, int) else die
        faces = tuple(self.random.choice(die) for _ in range(count))
        return self._answered(("Roll", count, die), faces) if count else ()

    def look(self, count):
        """The top cards of the pile, whose heaps are in no order until they are seen."""
        heaps, seen = [list(each) for each in self.pile if each], []
        while heaps and len(seen) < count:
            options = sorted(heaps[0])
            seen.append(options[0] if len(set(options)) == 1 else self.draw(options))
            heaps[0].remove(seen[-1])
            heaps = [each for each in heaps if each]
        self.pile = [[card] for card in seen] + heaps
        return seen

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

    def offer(self, fixed, once, least=0):
        """Passing is barred until at least so much is spent."""
        acted = False
        while not (once and acted):
            room = 7 - self.state["spent"]
            legal = [n for n in (1, 2, 3, 4) if n <= room and fixed in (None, n)]
            answers = legal + [0] * (not least or self.state["spent"] >= least)
            if not answers:
                raise Stop("dead-end")
            request = "Offer", legal, 0 in answers
            if not legal or not (n := self._answered(request, self.random.choice(answers))):
                break
            self.cited.add("spend")
            self.state["spent"] += n + sum(self.roll(1, 2))
            acted = True
        return acted


class Rulebook:
    """`main` is the meaning of the last procedure, which may call all that stands before it."""

    Run = Run
    board = None

    def __init__(self, seed):
        self._random = random = Random(seed)
        self._expressions = Expressions(random)
        self._statements = Statements(random, self._expressions)
        self._statements.offers = True
        self._sections = []
        for number in range(3):
            self._rule(f"rule{number}", random.choice(["int", "int", *TYPES]))
        self._occasion_triggers = {}
        self._occasions()
        self._prepare()
        for name in ("inner", "outer", "main"):
            self._procedure(name)
        self.main = self._statements.procedures[-1][1]
        self.text = _PREAMBLE + "\n".join(self._sections) + "\n"

    def _prepare(self):
        """A further kind of rulebook adds its sections and its statements here."""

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

    def _trigger(self, citation, head, scope):
        """Gives it, and a function that writes its section once it has a body."""
        random, value = self._random, self._expressions.of
        when, marks = value("bool", scope, 1), ""
        guard = value("bool", {}, 1) if random.random() < 0.3 else constant("", True)
        barred = random.randint(0, 3) if random.random() < 0.3 else None
        marks += f"option: not level = {barred}\n" * (barred is not None)
        marks += f"when: {guard}\n" * bool(guard.text)

        def applies(run, names):
            return guard(run, {}) and when(run, names)

        trigger = Trigger(citation, head.rpartition(" ")[0], Code("", applies), barred)

        def write(bindings="", clauses=""):
            line = f"{head}{bindings} when {when}{clauses}"
            self._section(citation, marks + opening(line, trigger.body))

        return trigger, write

    def _occasions(self):
        """Each may change only what has no trigger yet, so no chain of them is endless."""
        statements = Statements(self._random, self._expressions)
        statements.periods, statements.changeable = False, ["spent"]
        self._section(
            "periods", "procedure periods():\n    during turn:\n        during phase: pass"
        )
        for key, head, scope in (
            ("tally", "after tally(hue) changes", {"hue": "Colour"}),
            ("token.marks", "after Token(_).marks changes", {}),
            ("total", "after total changes", {}),
            *(
                (each, each, {})
                for each in ("at start of turn", "at end of turn", "at end of phase")
            ),
        ):
            is_a_change = key != head
            if self._random.random() < 0.3:
                trigger, write = self._trigger(
                    key, head, scope | {"it": "int"} if is_a_change else {}
                )
                body = statements.body(scope | _PARAMETERS, result=False, depth=1)
                start = "let a = it\nlet b = 2\n" if is_a_change else "let a = 1\nlet b = 2\n"
                trigger.body = Code(
                    start + body.text,
                    lambda r, n, body=body: body(r, n | {"a": n.get("it", 1), "b": 2}),
                )
                write()
                self._occasion_triggers[key] = trigger
            statements.changeable += [key] * is_a_change

    def _procedure(self, name):
        random, statements = self._random, self._statements
        body, calls = statements.body(_PARAMETERS), []
        self._section(name, opening(f"procedure {name}(a: int, b: int) -> int", body))
        timings = [each for each in _TIMINGS for _ in range(random.choice([0, 0, 0, 1, 2]))]
        made = [
            self._trigger(f"{name} {at}", f"{each} {name}", _PARAMETERS)
            for at, each in enumerate(timings)
        ]
        triggers = [each for each, _ in made]
        clauses = dict.fromkeys(triggers, "")
        for first, second in pairwise(triggers):
            if first.timing == second.timing:
                one, clause = random.choice(
                    [(first, f"before [{second.citation}]"), (second, f"after [{first.citation}]")]
                )
                clauses[one] += f" {clause}"
        inner = [b for a, b in pairwise(triggers) if a.timing == b.timing == "instead of"]
        if triggers[1:] and random.random() < 0.6:
            above, below = random.sample(triggers, 2)
            if above not in inner:
                below.above.append(above)
                clauses[above] += f" despite [{below.citation}]"
        for trigger, write in random.sample(made, len(made)):
            is_a_stand_in, others = trigger.timing == "instead of", statements.procedures

            def handed_on(run, a, b, outer=trigger):
                return calls[-1].handed_on(outer, {"a": a, "b": b})

            statements.procedures = [(name, handed_on)] if is_a_stand_in else others
            trigger.body = statements.body(
                _PARAMETERS, result=is_a_stand_in, cancels=trigger.timing == "before", depth=1
            )
            statements.procedures = others
            write("(a, b)", clauses[trigger])

        def own(run, names):
            run.cited.add(name)
            return body(run, names)

        def meaning(run, a, b):
            run.occasions = self._occasion_triggers
            calls[:] = [Call(run, triggers, own, {"a": a, "b": b})]
            return calls[-1].result()

        statements.procedures.append((name, meaning))
