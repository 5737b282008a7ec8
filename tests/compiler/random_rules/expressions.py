"""Random expressions. A scope maps the names of locals to their types."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

COLOURS = ("cyan", "amber", "brown")
NUMBERS = ("total", "spent", "token.marks")
TYPES = ("int", "number", "bool", "list of int", "Colour")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
}


class Stop(Exception):
    """A run-time error, by its code."""


@dataclass
class Code:
    """`meaning` takes the run and the locals."""

    text: str
    meaning: Callable

    def __call__(self, run, names):
        return self.meaning(run, names)

    def __str__(self):
        return self.text


def constant(text, value):
    return Code(text, lambda run, names: value)


def strict(template, function, *operands):
    """Evaluates all its operands, from left to right."""
    return Code(
        template.format(*operands),
        lambda run, names: function(*[each(run, names) for each in operands]),
    )


def needed(value):
    if value is None:
        raise Stop("none")
    return value


def without(items, unwanted):
    left = list(items)
    for item in unwanted:
        if item in left:
            left.remove(item)
    return left


class Expressions:
    def __init__(self, random):
        self.random = random
        self.rules = []  # Each is the name, the result's type and the meaning, of two ints.

    def of(self, type_, scope, depth=3):
        random = self.random
        if depth <= 0 or random.random() < 0.15:
            return self._leaf(type_, scope)

        def sub(wanted, inner=scope):
            return self.of(wanted, inner, depth - 1)

        rules = [each for each in self.rules if each[1] == type_]
        if rules and random.random() < 0.2:
            name, _, meaning = random.choice(rules)
            a, b = sub("int"), sub("int")
            return Code(f"{name}({a}, {b})", lambda r, n: meaning(r, a(r, n), b(r, n)))
        if random.random() < 0.1:
            test, a, b = sub("bool"), sub(type_), sub(type_)
            return Code(f"({a} if {test} else {b})", lambda r, n: (a if test(r, n) else b)(r, n))
        if random.random() < 0.06:
            return self._supposing(sub(type_), sub)
        forms = getattr(self, "_" + type_.split()[0].lower())(sub, scope)
        return random.choice(forms)()

    def _supposing(self, value, sub):
        changes = {
            name: sub("int") for name in self.random.sample(NUMBERS, self.random.randint(1, 2))
        }

        def meaning(run, names):
            real = run.state
            run.state = real | {name: each(run, names) for name, each in changes.items()}
            try:
                return value(run, names)
            finally:
                run.state = real

        written = ", ".join(f"{name} = {each}" for name, each in changes.items())
        return Code(f"({value} supposing {written})", meaning)

    def _leaf(self, type_, scope):
        random = self.random
        visible = [name for name, each in scope.items() if each == type_]
        if visible and random.random() < 0.75:
            name = random.choice(visible)
            return Code(name, lambda run, names: names[name])
        if type_ == "int" and random.random() < 0.3:
            name = random.choice([*NUMBERS, "level", "token.worth"])
            return Code(name, lambda run, names: run.state[name])
        a, b, colour = random.randint(-3, 9), random.randint(1, 4), random.choice(COLOURS)
        return {
            "int": constant(f"({a})", a),
            "number": constant(f"{abs(a)}:{b}", Fraction(abs(a), b)),
            "bool": constant(str(a > 2).lower(), a > 2),
            "list of int": constant(f"{{{a}, {b}, 2}}", [a, b, 2]),
            "Colour": constant(colour, colour),
        }[type_]

    def _arithmetic(self, sign, a, b):
        def apply(left, right):
            if sign in ("/", "//", "%") and right == 0:
                raise Stop("division-by-zero")
            return _ARITHMETIC[sign](left, right)

        if sign in ("/", "//", "%") and self.random.random() < 0.9:
            b = strict("(abs({}) + 1)", lambda x: abs(x) + 1, b)
        return strict(f"({{}} {sign} {{}})", apply, a, b)

    def _comprehension(self, type_, sub, scope):
        """Its meaning is a generator, which works out no more than is taken from it."""
        scope, clauses = dict(scope), []
        for _ in range(self.random.choice([1, 1, 2])):
            name = f"x{len(scope)}"
            clauses.append((name, sub("list of int", dict(scope))))
            scope[name] = "int"
            if self.random.random() < 0.4:
                clauses.append((None, sub("bool", dict(scope))))
        item = sub(type_, scope)

        def items(run, names, left=clauses):
            if not left:
                yield item(run, names)
            elif left[0][0]:
                for value in left[0][1](run, names):
                    yield from items(run, {**names, left[0][0]: value}, left[1:])
            elif left[0][1](run, names):
                yield from items(run, names, left[1:])

        written = (f"for {name} in {code}" if name else f"if {code}" for name, code in clauses)
        return Code(f"{item} {' '.join(written)}", items)

    def _int(self, sub, scope):
        random, ints = self.random, "list of int"

        def keyed():
            key = sub("Colour")
            return Code(f"tally({key})", lambda r, n: r.state.get(key(r, n), 0))

        def unguarded(template, function, *operands):
            value = strict(template, function, *operands)
            if random.random() < 0.15:
                return strict("({} + 0)", needed, value)
            return strict("(1 if {} == none else 0)", lambda x: int(x is None), value)

        return [
            lambda: self._arithmetic(random.choice("+-*%"), sub("int"), sub("int")),
            lambda: self._arithmetic(random.choice("+-"), sub("int"), sub("int")),
            lambda: self._arithmetic("//", sub("number"), sub("int")),
            lambda: strict("(-{})", operator.neg, sub("int")),
            lambda: strict("floor({})", math.floor, sub("number")),
            lambda: strict("ceil({})", math.ceil, sub("number")),
            lambda: strict("min({}, {})", min, sub("int"), sub("int")),
            lambda: strict("(max({} + {{0}}) + 0)", lambda xs: max([*xs, 0]), sub(ints)),
            lambda: strict("count({})", len, sub(ints)),
            lambda: strict("sum({})", sum, sub(ints)),
            lambda: strict("sum({})", sum, self._comprehension("int", sub, scope)),
            lambda: strict(
                "count({})", lambda xs: len([*xs]), self._comprehension("bool", sub, scope)
            ),
            lambda: unguarded(
                "first({})", lambda xs: next(xs, None), self._comprehension("int", sub, scope)
            ),
            lambda: unguarded("last({})", lambda xs: xs[-1] if xs else None, sub(ints)),
            lambda: unguarded(
                "item({}, {})", lambda xs, n: dict(enumerate(xs, 1)).get(n), sub(ints), sub("int")
            ),
            keyed,
        ]

    def _number(self, sub, scope):
        return [
            lambda: self._arithmetic(self.random.choice("+-*/%"), sub("number"), sub("number")),
            lambda: self._arithmetic("/", sub("int"), sub("int")),
            lambda: strict("abs({})", abs, sub("number")),
            lambda: strict("max({}, {})", max, sub("number"), sub("int")),
            lambda: strict("sum({})", sum, self._comprehension("number", sub, scope)),
        ]

    def _bool(self, sub, scope):
        random = self.random

        def logic():
            word, fold = random.choice([("and", all), ("or", any)])
            parts = [sub("bool") for _ in range(random.randint(2, 3))]
            text = f" {word} ".join(map(str, parts))
            return Code(f"({text})", lambda r, n: fold(each(r, n) for each in parts))

        def chain():
            first = sub("int")
            links = [
                (random.choice([*_COMPARISONS]), sub(random.choice(["int", "number"])))
                for _ in range(random.choice([1, 1, 2, 3]))
            ]

            def holds(run, names):
                left = first(run, names)
                for sign, operand in links:
                    if not _COMPARISONS[sign](left, left := operand(run, names)):
                        return False
                return True

            return Code(f"({first} {' '.join(f'{s} {x}' for s, x in links)})", holds)

        return [
            logic,
            chain,
            chain,
            lambda: strict("(not {})", operator.not_, sub("bool")),
            lambda: strict("({} in {})", lambda x, xs: x in xs, sub("int"), sub("list of int")),
            lambda: strict(
                "({} not in {}..{})", lambda x, a, b: not a <= x <= b, *map(sub, ["int"] * 3)
            ),
            lambda: strict("({} == {})", operator.eq, *map(sub, [random.choice(TYPES)] * 2)),
            lambda: strict(
                "({} < {})",
                lambda a, b: COLOURS.index(a) < COLOURS.index(b),
                *map(sub, ["Colour"] * 2),
            ),
            lambda: strict("any({})", any, self._comprehension("bool", sub, scope)),
            lambda: strict("all({})", all, self._comprehension("bool", sub, scope)),
        ]

    def _list(self, sub, scope):
        ints = "list of int"

        def ordered():
            name, items, weight = self.random.choice(["sorted", "least", "most"]), sub(ints), 3
            other = sub("int")  # The key is a closure over the locals, perhaps with loops.

            def meaning(run, names):
                keyed = [((x * other(run, names)) % weight, x) for x in items(run, names)]
                if name == "sorted":
                    return [x for _, x in sorted(keyed, key=lambda pair: pair[0])]
                best = (min if name == "least" else max)((key for key, _ in keyed), default=0)
                return [x for key, x in keyed if key == best]

            return Code(f"{name}({items}, by=(_ * {other}) % {weight})", meaning)

        return [
            lambda: strict("{{{}, {}}}", lambda *xs: list(xs), sub("int"), sub("int")),
            lambda: strict("(1..{} % 4)", lambda n: list(range(1, n % 4 + 1)), sub("int")),
            lambda: strict("({} + {{{}}})", lambda xs, x: [*xs, x], sub(ints), sub("int")),
            lambda: strict("({} - {})", without, sub(ints), sub(ints)),
            lambda: strict("distinct({})", lambda xs: list(dict.fromkeys(xs)), sub(ints)),
            lambda: strict("reverse({})", lambda xs: xs[::-1], sub(ints)),
            lambda: strict("take({}, {} % 3)", lambda xs, n: xs[: n % 3], sub(ints), sub("int")),
            lambda: strict("drop({}, {} % 3)", lambda xs, n: xs[n % 3 :], sub(ints), sub("int")),
            lambda: strict("sorted(shuffled({}))", sorted, sub(ints)),
            lambda: strict("{{{}}}", list, self._comprehension("int", sub, scope)),
            ordered,
        ]

    def _colour(self, sub, scope):
        def shift(colour, places):
            return COLOURS[max(0, min(2, COLOURS.index(colour) + places))]

        return [lambda: strict("shift({}, {}, Colour)", shift, sub("Colour"), sub("int"))]
