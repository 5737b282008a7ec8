"""Seeded procedures of chance, each with its odds worked out by trying every face of every die.

Expressions are written in what the language shares with Python, so Python is their oracle.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random

Names = dict[str, object]
Chances = Iterable[tuple[Names, Fraction]]

PRELUDE = """\
var tally: int = 0
[1] Helpers
rule score(die: int) -> int = 2 if die == 1 else die % 2
rule scores(dice: list of int) -> int = sum(score(die) for die in dice)
rule with_tally(die: int) -> int = (die + tally) % 3
"""
_PYTHON = {
    "count": lambda items: len(list(items)),
    "first": lambda items: items[0] if items else None,
    "last": lambda items: items[-1] if items else None,
    "score": lambda die: 2 if die == 1 else die % 2,
    "scores": lambda dice: sum(2 if die == 1 else die % 2 for die in dice),
}
# The first can be found by convolution. The later ones only look as if they could.
_FOLDS = [
    "sum({p})",
    "count({p})",
    "scores({p})",
    "count(x for x in {p} if x >= 2)",
    "sum(score(x) for x in {p})",
    "sum(x * {v} for x in {p} if x != {w})",
    "sum({p}) - count(x for x in {p} if x > {v})",
    "sum(x + y for x in {p} for y in {p} if x > y)",
    "count(x for x in {p} if x == first({p}))",
    "count(x for x in {p} if x * 2 > sum({p}))",
    "sum(with_tally(x) for x in {p})",
    "first({p}) - last({p})",
]


def value_of(expression: str, names: Names):
    with_tally = {"with_tally": lambda die: (die + names["tally"]) % 3}
    return eval(expression, _PYTHON | with_tally | names)


@dataclass
class Code:
    """`run` gives the names afterwards, with their chances. `result` is among them on return."""

    lines: list[str]
    run: Callable[[Names], Chances]

    def indented(self) -> list[str]:
        return [f"    {line}" for line in self.lines]


def _merged(chances: Chances) -> list[tuple[Names, Fraction]]:
    total = defaultdict(Fraction)
    for names, chance in chances:
        total[tuple(sorted(names.items()))] += chance
    return [(dict(names), chance) for names, chance in total.items()]


def _in_turn(parts: list[Code]) -> Code:
    def run(names):
        chances = [(names, Fraction(1))]
        for part in parts:
            chances = _merged(
                (after, chance * share)
                for before, chance in chances
                for after, share in ([(before, 1)] if "result" in before else part.run(before))
            )
        return chances

    return Code([line for part in parts for line in part.lines], run)


def _assignment(line: str, name: str, expression: str) -> Code:
    return Code([line], lambda names: [(names | {name: value_of(expression, names)}, 1)])


def _evenly(line: str, name: str, outcomes: Callable[[Names], list]) -> Code:
    def run(names):
        found = outcomes(names)
        return [(names | {name: each}, Fraction(1, len(found))) for each in found]

    return Code([line], run)


def _forgetting(name: str) -> Code:
    return Code([], lambda names: [({k: v for k, v in names.items() if k != name}, 1)])


class Program:
    """`main(a, b)` may call `pure`, which touches no state, and `helper`, which may."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._serial = 0
        self._bodies: dict[str, Code] = {}
        self._known: dict[tuple, list] = {}
        self.text = PRELUDE
        for name, length in (("pure", 2), ("helper", 2), ("main", 4)):
            self._uses_state = name != "pure"
            start = [_assignment(f"let {v} = {v}0", v, f"{v}0") for v in "ab"]
            body = _in_turn([*start, self._block(length, depth=2), self._ending()])
            self._bodies[name] = body
            self.text += "\n".join(
                [f"procedure {name}(a0: int, b0: int) -> int:", *body.indented()]
            )
            self.text += "\n"

    def odds(self, a: int, b: int) -> dict[tuple[int, int], Fraction]:
        """Of the result and the tally afterwards."""
        return {(result, tally): share for result, tally, share in self._call("main", a, b, 0)}

    def _call(self, *key) -> list[tuple[int, int, Fraction]]:
        if key not in self._known:
            name, a, b, tally = key
            total = defaultdict(Fraction)
            for names, chance in self._bodies[name].run({"a0": a, "b0": b, "tally": tally}):
                total[names["result"], names["tally"]] += chance
            self._known[key] = [(*ending, chance) for ending, chance in total.items()]
        return self._known[key]

    def _fresh(self) -> str:
        self._serial += 1
        return f"n{self._serial}"

    def _number(self) -> str:
        return self._random.choice(["a", "b", "1", "2", *["tally"] * self._uses_state])

    def _change(self, by: str) -> Code:
        name = self._random.choice(["a", "b", *["tally"] * self._uses_state])
        expression = f"({self._number()} + {by}) % {self._random.choice([3, 4, 5])}"
        return _assignment(f"set {name} = {expression}", name, expression)

    def _block(self, length: int, depth: int) -> Code:
        makers = [self._roll, self._pool, self._pool, self._draw]
        makers += [self._do] * 2 * bool(self._bodies)
        nesting = [self._branch, self._loop, self._early_return] if depth else []
        chosen = (self._random.choice(makers + nesting) for _ in range(length))
        return _in_turn([make(depth - 1) if make in nesting else make() for make in chosen])

    def _roll(self) -> Code:
        name, count, sides = self._fresh(), self._random.randint(1, 3), self._random.randint(2, 3)
        sums = [sum(faces) for faces in product(range(1, sides + 1), repeat=count)]
        roll = _evenly(f"roll {name} = {count}d{sides}", name, lambda names: sums)
        return _in_turn([roll, self._change(name), _forgetting(name)])

    def _pool(self) -> Code:
        name, count = self._fresh(), f"1 + {self._number()} % 3"

        def pools(names):
            rolls = product((1, 2, 3), repeat=value_of(count, names))
            return [tuple(sorted(faces, reverse=True)) for faces in rolls]

        parts = [_evenly(f"roll {name} = pool({count}, d3)", name, pools)]
        folds = [each for each in _FOLDS if self._uses_state or "tally" not in each]
        for _ in range(self._random.randint(1, 2)):
            if self._random.random() < 0.25:  # The pool has to outlive another request.
                parts.append(self._roll())
            steady = self._random.choice(["a0", "b0", self._number()])
            fold = self._random.choice(folds).format(p=name, v=steady, w="b0")
            parts.append(self._change(f"({fold})"))
        return _in_turn([*parts, _forgetting(name)])

    def _draw(self) -> Code:
        name, items = self._fresh(), ", ".join(self._number() for _ in range(3))
        draw = _evenly(
            f"draw {name} from {{{items}}}", name, lambda names: value_of(f"[{items}]", names)
        )
        return _in_turn([draw, self._change(name), _forgetting(name)])

    def _called(self, lead: str, name: str) -> Code:
        callee = self._random.choice(list(self._bodies))
        a, b = self._number(), self._number()

        def run(names):
            endings = self._call(callee, value_of(a, names), value_of(b, names), names["tally"])
            return [(names | {name: it, "tally": tally}, share) for it, tally, share in endings]

        return Code([f"{lead} do {callee}({a}, {b})"], run)

    def _do(self) -> Code:
        name = self._fresh()
        return _in_turn(
            [self._called(f"let {name} =", name), self._change(name), _forgetting(name)]
        )

    def _ending(self) -> Code:
        if self._bodies and self._random.random() < 0.5:
            return self._called("return", "result")
        expression = f"a + 2 * {self._number()}"
        return _assignment(f"return {expression}", "result", expression)

    def _either(self, then: Code, otherwise: Code) -> Code:
        condition = f"{self._random.choice('ab')} {self._random.choice(['<', '=='])} 2"
        lines = [f"if {condition}:", *then.indented()]
        lines += ["else:", *otherwise.indented()] if otherwise.lines else []
        return Code(
            lines, lambda names: (then if value_of(condition, names) else otherwise).run(names)
        )

    def _branch(self, depth: int) -> Code:
        return self._either(self._block(1, depth), self._block(1, depth))

    def _early_return(self, depth: int) -> Code:
        return self._either(self._ending(), _in_turn([]))

    def _loop(self, depth: int) -> Code:
        name, body, rounds = self._fresh(), self._block(1, depth), f"{self._number()} % 3"
        if self._random.random() < 0.5:
            lines = [f"for {name} in 1..({rounds}):", *body.indented()]
        else:
            lines = [f"let {name} = {rounds}", f"while {name} > 0:", *body.indented()]
            lines.append(f"    set {name} -= 1")
        return Code(lines, lambda names: _in_turn([body] * value_of(rounds, names)).run(names))
