"""The search for allowed subsets, held to trying them all."""

from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from hexlex.core.diagnostics import HexlexError
from hexlex.game.chance import random_answer
from hexlex.runtime.subsets.search import SubsetSearch, allows
from hexlex.runtime.subsets.tallies import option_tallies

RULES = """
enum Side = blue, red
kind Unit:
    side: Side
    strength: int
[1] Losses
rule total(units: list of Unit, bonus: int) -> int = sum(u.strength + bonus for u in units)
[2] Massed units
option: massed
modify total(units, bonus) by +extra(units)
rule extra(units: list of Unit) -> int = count(u for u in units if u.side == red)
var wet: int = 0
[3] Choices
"""
STRENGTH = "sum(v.strength for v in xs)"
EXCHANGE = f"{STRENGTH} >= n and all({STRENGTH} - u.strength < n for u in xs)"
TALLIED = [
    "count(xs) == n // 3",
    f"{STRENGTH} == n",
    EXCHANGE,
    f"any(n - u.strength >= {STRENGTH} for u in xs) and count(xs) > 2",
    f"all(u.strength * count(xs) < {STRENGTH} + n // 4 for u in xs) and xs != {{}}",
    "any(1 < u.strength <= count(xs) - 3 for u in xs)",
    "sum(u.strength / 2 - 2 for u in xs) == n / 4 - 3",
    "count(distinct(u.strength for u in xs)) == 3 and first(Unit) in xs",
    "all(count(u for u in xs if u.side == s) == 2 for s in Side)",
    "all(count(v for v in xs if v.strength == u.strength) == 1 for u in xs)",
    "count(xs) > 1 and max(u.strength for u in xs) - min(u.strength for u in xs) == 2",
    "sum(u.strength for u in Unit - xs) == n",
    "count(u for u in Unit if u not in xs if u.side == red) == 1",
    "total(xs, n % 2) == n",
    "all(u.strength * wet < n supposing wet = count(xs) for u in xs) and count(xs) > 1",
]
UNTALLIED = ["count(xs) == 3 and first(xs).strength > last(xs).strength"]
UNTALLIED += ["sum(u.strength * wet for u in xs) == n supposing wet = 1"]
CONDITIONS = TALLIED + UNTALLIED


def make(make_game, strengths, conditions, options=()):
    rules = RULES + "".join(
        f"procedure p{number}(n: int):\n    choose some xs from Unit by blue where {each}\n"
        for number, each in enumerate(conditions)
    )
    units = "".join(
        f"  u{number}: {{kind: Unit, side: {('blue', 'red')[number % 2]}, strength: {each}}}\n"
        for number, each in enumerate(strengths)
    )
    manifest = "players: Side\noptions: {massed: Massed units}"
    return make_game(rules, "pieces:\n" + units, manifest=manifest, options=options)


def search_of(machine):
    return SubsetSearch(machine.context, machine.request)


def of_sizes(options, sizes):
    return chain.from_iterable(combinations(options, size) for size in sizes)


@pytest.mark.parametrize("seed", range(4))
def test_it_finds_what_trying_every_subset_finds(make_game, monkeypatch, seed):
    monkeypatch.setattr(SubsetSearch, "require_one", lambda self: None)
    random = Random(seed)
    strengths = [random.randint(1, 6) for _ in range(10)]
    game = make(make_game, strengths, CONDITIONS, ["massed"] * (seed % 2))
    for number, condition in enumerate(CONDITIONS):
        machine = game.start(f"p{number}({random.randint(5, 28)})")
        c, request, search = machine.context, machine.request, search_of(machine)
        assert (option_tallies(c, request) is None) == (condition in UNTALLIED), condition
        allowed = [x for x in of_sizes(request.options, range(11)) if allows(c, request, x)]
        if not allowed:
            with pytest.raises(HexlexError, match="no choice"):
                search.first()
            continue
        assert search.listed(1024) == allowed, condition
        assert (search.first(), search.last()) == (allowed[0], allowed[-1]), condition
        assert search.evenly(random) in allowed


@pytest.mark.parametrize("condition", [f"{STRENGTH} == n", "count(xs) == 6 and total(xs, 0) > n"])
def test_a_seed_gives_the_answer_that_guessing_and_then_trying_in_turn_gives(make_game, condition):
    """That is how the first release answered, and its seeded games must stay the same."""
    game = make(make_game, [9, 1, 8, 2, 7, 3, 9, 4, 8, 5, 7], [condition])
    sizes = [0, 11, 1, 10, 2, 9, 3, 8, 4, 7, 5, 6]
    for seed in range(24):
        machine = game.start(f"p0({46 if 'total' in condition else 5 + seed * 2})")
        request, ours, theirs = machine.request, Random(seed), Random(seed)
        guesses = (
            tuple(
                request.options[i] for i in sorted(theirs.sample(range(11), theirs.randint(0, 11)))
            )
            for _ in range(60)
        )
        in_turn = chain(guesses, of_sizes(request.options, sizes))
        expected = next(each for each in in_turn if allows(machine.context, request, each))
        assert (random_answer(machine, ours), ours.random()) == (expected, theirs.random())


def test_evenly_favours_no_subset(make_game):
    search = search_of(make(make_game, [1] * 9, ["count(xs) in {1, 9}"]).start("p0(0)"))
    random = Random(1)
    counts = Counter(search.evenly(random) for _ in range(2000))
    # Each of the ten is expected 200 times, with a standard deviation of 13.
    assert len(counts) == 10 and all(150 < each < 250 for each in counts.values())


@pytest.fixture(scope="module")
def army(make_game):
    conditions = ["count(xs) == n", f"{STRENGTH} == n", EXCHANGE, "item(xs, n) == first(Unit)"]
    return make(make_game, [2 * (1 + number * 7 % 12) for number in range(40)], conditions)


@pytest.mark.parametrize("call", ["p0(20)", "p1(250)", "p2(251)"])
def test_losses_among_forty_units(army, call):
    for seed in range(4):
        machine = army.start(call)
        machine.answer(random_answer(machine, Random(seed)))
        assert machine.request is None
    search = search_of(machine := army.start(call))
    for subset in (search.first(), search.last()):
        machine.copy().answer(subset)


@pytest.mark.parametrize("call", ["p0(41)", "p1(251)", "p2(1000)"])
def test_a_dead_end_among_forty_is_found_before_anyone_is_asked(army, call):
    with pytest.raises(HexlexError, match="no choice of `xs`"):
        army.start(call)


def test_a_search_that_is_given_up_claims_no_dead_end(army, monkeypatch):
    monkeypatch.setattr("hexlex.runtime.subsets.search._LAST_GUESSES", 100)
    with pytest.raises(HexlexError, match="too many subsets") as raised:
        random_answer(army.start("p3(2)"), Random(1))
    assert raised.value.diagnostics[0].code == "limit"
