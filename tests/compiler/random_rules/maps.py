"""A random rulebook on a random map: a named search, moves by its ways, and a trigger on `at`.

Each edge costs a different power of two, so the cheapest way to a place is never tied.
"""

from itertools import combinations, pairwise

from .expressions import Code
from .rulebooks import Rulebook
from .statements import Statements, opening

_PLACES, _EDGES = 6, 8
_MARCHING = """
kind Place:
    number: int
    prize: bool = false
kind Edge:
    rank: int
kind Runner:
    var at: Place? = none
piece runner: Runner(at=@p0)
var legs: int = 0
search march() = reach(runner.at, allow=is_open(_, _), cost=toll(_, _), stop=halts(_), within={})
rule is_open(from: Place, to: Place) -> bool = (from.number * 2 + to.number + total) % {} != 0
rule toll(from: Place, to: Place) -> int = floor(2 ** ((edge(from, to).rank + total) % 8))
rule halts(p: Place) -> bool = p.number == token.marks % 9
action stride(to from march() - {{runner.at}}) by cyan:
    set legs += 1
    set runner.at = to
forbid stride(_) when legs == 3
procedure race(start: Place) -> Place:
    set legs = 1
    set runner.at = start
    offer stride to cyan finish when runner.at == @p5
    return runner.at
"""


class MapRulebook(Rulebook):
    def _prepare(self):
        random, statements = self._random, self._statements
        self._edges = random.sample(list(combinations(range(_PLACES), 2)), _EDGES)
        self._prizes = set(random.sample(range(_PLACES), 2))
        self._within, self._period = random.choice([40, 100, 250]), random.randint(3, 7)
        places = [{"at": f"p{n}", "number": n, "prize": n in self._prizes} for n in range(_PLACES)]
        edges = [{"between": f"p{a}/p{b}", "rank": n} for n, (a, b) in enumerate(self._edges)]
        self.board = str(
            {"areas": [each["at"] for each in places], "places": places, "edges": edges}
        )
        self._section("march", _MARCHING.format(self._within, self._period))
        inside = Statements(random, self._expressions)
        inside.periods, inside.more = False, [self._measure]
        self._on_arrival = inside.body({"a": "int", "b": "int"}, result=False, depth=1)
        body = Code(f"let a = it.number\nlet b = r.at.number\n{self._on_arrival}", None)
        self._section("arrival", opening("after Runner(r).at changes when legs == 0", body))
        statements.more = [self._measure, self._move] * 2

    def _walks(self, state, start):
        """Every way within the limit, cheapest first. None takes the same step twice."""
        found, waiting = [], [(0, [start])]
        while waiting:
            found.append(waiting.pop())
            cost, places = found[-1]
            here = places[-1]
            if places[1:] and here == state["token.marks"] % 9:
                continue
            for rank, ends in enumerate(self._edges):
                there, total = sum(ends) - here, cost + 2 ** ((rank + state["total"]) % 8)
                is_open = (here * 2 + there + state["total"]) % self._period
                is_new = (here, there) not in pairwise(places)
                if here in ends and is_open and is_new and total <= self._within:
                    waiting.append((total, [*places, there]))
        return sorted(found)

    def _cheapest(self, state, start):
        """For each place in map order, the cost and the places of its way."""
        return dict(sorted({way[1][-1]: way for way in self._walks(state, start)[::-1]}.items()))

    def _measure(self, scope):
        goal = self._random.randrange(_PLACES)

        def by_prizes(state, here):
            ways = [way for way in self._walks(state, here)[::-1] if way[1][-1] == goal]
            prizes = self._prizes - {here}  # A start never matters.
            return sum({frozenset(prizes & {*path}): n for n, path in ways}.values())

        text, value = self._random.choice(
            [
                ("count(march())", lambda s, here: len(self._cheapest(s, here))),
                (
                    f"count(march()) supposing runner.at = @p{goal}",
                    lambda s, here: len(self._cheapest(s, goal)),
                ),
                (
                    f"cost_to(march(), @p{goal})",
                    lambda s, here: self._cheapest(s, here).get(goal, [None])[0],
                ),
                (
                    "sum(w.cost * w.end.number for w in ways(march()))",
                    lambda s, here: sum(n * p for p, (n, _) in self._cheapest(s, here).items()),
                ),
                (f"sum(w.cost for w in ways(march(), @p{goal}, matters=_.prize))", by_prizes),
            ]
        )

        def meaning(run, names):
            run.cited.add("march")
            run.notes.append(str(value(run.state, run.state.get("at", 0))).lower())

        return Code(f'note "{{{text}}}"', meaning)

    def _move(self, scope):
        name = f"turns{len(scope)}"
        scope[name] = "int"

        def meaning(run, names):
            run.cited.add("march")
            ways = self._cheapest(run.state, run.state.get("at", 0))
            names[name] = run.draw(list(ways))
            for place in ways[names[name]][1][1:]:
                left, run.state["at"] = run.state.get("at", 0), place
                run.cited.add("arrival")
                self._on_arrival(run, {"a": left, "b": place})

        way = f"first(w for w in ways(march()) if w.end.number == {name})"
        text = f"draw {name} from {{p.number for p in march()}}\nfor p in {way}.entered:"
        return Code(f"{text}\n    set runner.at = p\npass", meaning)

    def can_win_the_race(self, start):
        """Whether the last place is at most two strides away, as the game starts."""
        state = self.Run(0).state
        halfway = self._cheapest(state, start)
        return any(_PLACES - 1 in self._cheapest(state, each) for each in halfway)
