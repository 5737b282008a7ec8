"""Random statements. A block's text is indented lines; `return` and `victory` are exceptions."""

from fractions import Fraction
from textwrap import indent

from .expressions import COLOURS, NUMBERS, TYPES, Code, constant, strict


class Return(Exception):
    pass


class Cancel(Exception):
    pass


class Victory(Exception):
    pass


def opening(head, body):
    return f"{head}:\n{indent(body.text, '    ')}"


def small(value, type_):
    """Keeps what is stored from growing at every turn of a loop."""
    if type_ == "list of int":
        return strict("distinct({{y % 5 for y in {}}})", _residues, value)
    if type_ in ("int", "number"):
        template = "{} % 11" if type_ == "int" else "floor({} * 2) % 11 / 2"
        return strict(template, _wrapped if type_ == "int" else _halves, value)
    return value


def _residues(items):
    return list(dict.fromkeys(each % 5 for each in items))


def _digits(items):
    return [each % 10 for each in items] + [0]


def _wrapped(number):
    return number % 11


def _team(one, other):
    return one if one == other else sorted([one, other], key=COLOURS.index)


def _halves(number):
    return Fraction(number * 2 // 1 % 11, 2)


class Statements:
    def __init__(self, random, expressions):
        self.random = random
        self.value = lambda type_, scope: expressions.of(type_, dict(scope), random.randint(0, 2))
        self.procedures = []  # Each is the name and the meaning, of two ints.
        self.offers = False
        self.periods = True
        self.more = []  # Further simple statements.
        self.leaves = self.decks = True
        self.changeable = [*NUMBERS, "tally"]

    def body(self, scope, *, pure=False, result=True, cancels=False, depth=3):
        """Its meaning takes the run and the locals, and gives the result."""
        self._pure, self._result, self._cancels = pure, result, cancels
        block = self._block(scope, depth, ending=True)

        def meaning(run, names):
            try:
                block(run, dict(names))
            except Return as returned:
                return returned.args[0]

        return Code(block.text, meaning)

    def _block(self, scope, depth, ending=False):
        random, scope = self.random, dict(scope)
        simple = [self._let]
        compound = [self._if, self._match]
        if not self._pure:
            simple += [self._set] * 3 + [self._change, self._note, self._roll, self._pick] * 2
            simple += [self._other_die, self._symbols]
            simple += [self._deck] * 2 * self.decks + self.more
            simple += [self._subset] + [self._do] * 2 * bool(self.procedures)
            simple += [self._offer] * self.offers
            compound += [self._if, self._for, self._while] + [self._during] * self.periods
        lines = []
        for _ in range(random.randint(3, 6) if ending else random.randint(1, 3)):
            if depth and random.random() < 0.35:
                lines.append(random.choice(compound)(scope, depth - 1))
            else:
                lines.append(self._perhaps_cited(random.choice(simple)(scope)))
        if ending or (self.leaves and random.random() < 0.1):
            lines.append(self._perhaps_cited(self._leave(scope)))
        return Code("\n".join(map(str, lines)), lambda r, n: [each(r, n) for each in lines])

    def _perhaps_cited(self, line):
        if self.random.random() > 0.1:
            return line
        citation = f"aside {self.random.randint(1, 3)}"
        return Code(f"{line} [{citation}]", lambda r, n: (r.cited.add(citation), line(r, n)))

    def _declare(self, scope, type_, template, value):
        name = f"v{len(scope)}"
        scope[name] = type_
        return Code(template.replace("NAME", name), lambda r, n: n.update({name: value(r, n)}))

    def _let(self, scope):
        value = small(self.value(type_ := self.random.choice(TYPES), scope), type_)
        stated = f": {type_}" if type_ == "number" or self.random.random() < 0.3 else ""
        return self._declare(scope, type_, f"let NAME{stated} = {value}", value)

    def _set(self, scope):
        name = self.random.choice([each for each in scope if not each.startswith("turns")])
        value = small(self.value(scope[name], scope), scope[name])
        if scope[name] == "int" and self.random.random() < 0.4:
            return Code(
                f"set {name} -= {value}", lambda r, n: n.update({name: n[name] - value(r, n)})
            )
        return Code(f"set {name} = {value}", lambda r, n: n.update({name: value(r, n)}))

    def _change(self, scope, value=None):
        value = value or small(self.value("int", scope), "int")
        name = self.random.choice(self.changeable)
        key = self.value("Colour", scope) if name == "tally" else constant("", name)
        target = f"tally({key})" if name == "tally" else name
        return Code(f"set {target} = {value}", lambda r, n: r.change(key(r, n), value(r, n)))

    def _note(self, scope):
        shown = [name for name, type_ in scope.items() if type_ in ("int", "number", "Colour")]
        shown = self.random.sample(shown, 2)
        text = " ".join(f"{{{name}}}" for name in shown)
        return Code(f'note "{text}"', lambda r, n: r.notes.append(text.format(**n)))

    def _roll(self, scope):
        if self.random.random() < 0.6:
            count = self.random.randint(1, 2)
            return self._declare(
                scope, "int", f"roll NAME = {count}d6", lambda r, n: sum(r.roll(count, 6))
            )
        count = self.value("int", scope)
        return self._declare(
            scope,
            "list of int",
            f"roll NAME = pool({count} % 3, d4)",
            lambda r, n: sorted(r.roll(count(r, n) % 3, 4), reverse=True),
        )

    def _other_die(self, scope):
        die = strict("{{y % 10 for y in {}}} + {{0}}", _digits, self.value("list of int", scope))
        form, type_, read = self.random.choice(
            [
                ("sum(2, {})", "int", sum),
                ("digits(2, {})", "int", lambda faces: faces[0] * 10 + faces[1]),
                ("pool(2, {})", "list of int", lambda faces: sorted(faces, reverse=True)),
            ]
        )
        text = f"roll NAME = {form.format(die)}"
        return self._declare(scope, type_, text, lambda r, n: read(r.roll(2, die(r, n))))

    def _symbols(self, scope):
        die = self.random.choices(COLOURS, k=self.random.randint(2, 4))
        faces, pooled = f"{{{', '.join(die)}}}", f"pool{len(scope)}"
        if self.random.random() < 0.5:
            text = f"roll NAME = {faces}"
            return self._declare(scope, "Colour", text, lambda r, n: r.roll(1, die)[0])
        text = f"roll {pooled} = pool(2, {faces})\nlet NAME: Colour = first({pooled})"
        return self._declare(
            scope, "Colour", text, lambda r, n: max(r.roll(2, die), key=COLOURS.index)
        )

    def _deck(self, scope):
        form, cards = (
            self.random.randrange(5),
            small(self.value("list of int", scope), "list of int"),
        )
        if form < 2:
            count = self.value("int", scope)
            text = f"draw ({count} % 4) NAME from pile"
            return self._declare(scope, "list of int", text, lambda r, n: r.look(count(r, n) % 4))

        def meaning(run, names):
            given = cards(run, names)
            if form == 2:
                run.pile = [[card] for card in given] + run.pile
            elif form == 3:
                run.pile = [[card for heap in run.pile for card in heap] + given]
            for card in given if form == 4 else ():
                next((heap for heap in run.pile if card in heap), [card]).remove(card)

        value = {2: "{} + pile", 3: "shuffled(pile + {})", 4: "pile - {}"}[form]
        return Code(f"set pile = {value.format(cards)}", meaning)

    def _pick(self, scope):
        items = strict("{} + {{1}}", lambda xs: [*xs, 1], self.value("list of int", scope))
        if self.random.random() < 0.4:
            text = f"draw NAME from {items}"
            return self._declare(scope, "int", text, lambda r, n: r.draw(items(r, n)))
        player = self.value("Colour", scope)
        text = f"choose NAME from {items} by {player}"
        return self._declare(scope, "int", text, lambda r, n: r.choose(items(r, n), player(r, n)))

    def _subset(self, scope):
        items = self.value("list of int", scope)
        limit = self.random.choice([name for name, type_ in scope.items() if type_ == "int"])
        where = f"count(y for y in NAME if y > {limit}) <= 1"

        def meaning(run, names):
            return run.subset(items(run, names), lambda ys: sum(y > names[limit] for y in ys) <= 1)

        text = f"choose some NAME from {items} by cyan where {where}"
        return self._declare(scope, "list of int", text, meaning)

    def _call(self, scope):
        name, meaning = self.random.choice(self.procedures)
        a, b = (small(self.value("int", scope), "int") for _ in "ab")
        return Code(f"do {name}({a}, {b})", lambda r, n: meaning(r, a(r, n), b(r, n)))

    def _do(self, scope):
        call, form = self._call(scope), self.random.randrange(3)
        if form == 0:
            return self._declare(scope, "int", f"let NAME = {call}", call)
        return call if form == 1 else self._change(scope, call)

    def _offer(self, scope):
        once, fixed = self.random.random() < 0.5, self.random.random() < 0.5
        amount = small(self.value("int", scope), "int") if fixed else constant("_", None)
        text = f"let NAME = offer spend({amount}) to cyan" + " once" * once
        least = self.random.choice([0, 0, 0, 3, 7])
        text += f" finish when spent >= {least}" * bool(least)
        return self._declare(scope, "bool", text, lambda r, n: r.offer(amount(r, n), once, least))

    def _leave(self, scope):
        if not self._pure and self.random.random() < 0.03:
            value, leaving, word = self.value("Colour", scope), Victory, "victory"
            if self.random.random() < 0.5:
                value = strict("{{{}, {}}}", _team, value, self.value("Colour", scope))
        elif self._cancels and self.random.random() < 0.4:
            value, leaving, word = small(self.value("int", scope), "int"), Cancel, "cancel"
        elif not self._result:
            value, leaving, word = constant("", None), Return, "return"
        elif not self._pure and self.procedures and self.random.random() < 0.2:
            value, leaving, word = self._call(scope), Return, "return"
        else:
            value, leaving, word = small(self.value("int", scope), "int"), Return, "return"

        def meaning(run, names):
            raise leaving(value(run, names))

        return Code(f"{word} {value}", meaning)

    def _if(self, scope, depth):
        words = ["if", "elif", "elif"][: self.random.randint(1, 3)]
        branches = [(word, self.value("bool", scope), self._block(scope, depth)) for word in words]
        if self.random.random() < 0.5:
            branches.append(("else", constant("", True), self._block(scope, depth)))

        def meaning(run, names):
            for _, test, body in branches:
                if test(run, names):
                    return body(run, names)
            return None

        texts = (opening(f"{word} {test}", body) for word, test, body in branches)
        return Code("\n".join(texts), meaning)

    def _match(self, scope, depth):
        subject, (a, b, c) = self.value("Colour", scope), self.random.sample(COLOURS, 3)
        pair, rest = self._block(scope, depth), self._block(scope, depth)
        last = self.random.choice(["else", f"case {c}"])
        cases = Code(f"{opening(f'case {a}, {b}', pair)}\n{opening(last, rest)}", None)
        return Code(
            opening(f"match {subject}", cases),
            lambda r, n: (rest if subject(r, n) == c else pair)(r, n),
        )

    def _for(self, scope, depth):
        name, items = f"v{len(scope)}", small(self.value("list of int", scope), "list of int")
        body = self._block({**scope, name: "int"}, depth)

        def meaning(run, names):
            for item in items(run, names):
                names[name] = item
                body(run, names)

        return Code(opening(f"for {name} in {items}", body), meaning)

    def _while(self, scope, depth):
        turns = f"turns{len(scope)}"
        scope[turns] = "int"
        test, body = self.value("bool", scope), self._block(scope, depth)

        def meaning(run, names):
            names[turns] = 0
            while names[turns] < 3 and (test(run, names) or names[turns] == 0):
                names[turns] += 1
                body(run, names)

        head = f"let {turns} = 0\nwhile {turns} < 3 and ({test} or {turns} == 0)"
        return Code(opening(head, Code(f"set {turns} += 1\n{body}", None)), meaning)

    def _during(self, scope, depth):
        period, body = self.random.choice(["phase", "turn"]), self._block(scope, depth)

        def meaning(run, names):
            def end():
                run.occur(f"at end of {period}")
                if period == "phase":
                    run.state["spent"] = 0

            run.occur(f"at start of {period}")
            try:
                body(run, names)
            except (Return, Cancel):
                end()
                raise
            end()

        return Code(opening(f"during {period}", body), meaning)
