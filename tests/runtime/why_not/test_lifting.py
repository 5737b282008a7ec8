"""The experiment: lift a refusal's decisive reasons, and it is allowed, with none to spare.

Generated rules can each be switched off by a flag in the state, so every subset of them is tried.
A bundled game's rules are lifted by rewriting them in the checked tree, and compiling it afresh.
"""

from contextlib import ExitStack, contextmanager
from copy import copy
from itertools import combinations, compress
from random import Random

import pytest

from hexlex.checker import ir, types
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Amendment
from hexlex.compiler.program import Program
from hexlex.compiler.writer import Speedups
from hexlex.core.values import Place
from hexlex.game.chance import random_answer
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.linkage import Mode
from hexlex.runtime.requests import Act, Offer
from hexlex.runtime.why_not.asking import why_refused
from hexlex.runtime.why_not.facts import Listed, OverLimit, TakenOut
from hexlex.runtime.why_not.wording import sentences

# ---- Generated rules

LIMIT, RULES = 0, range(7)
PREAMBLE = """
enum Side = blue, red
kind Place:
    height: int = 0
    wet: bool = false
kind Unit:
    side: Side
    var at: Place? = none
var lifted(rule: int): bool = false
[0] Moving
action move(u from Unit, to from ends(u)) by u.side: pass
rule within_reach(u: Unit) -> list of Place = reach(
    u.at, allow=can_step(u, _, _), cost=step_cost(_, _), stop=stops(u, _),
    within=99 if lifted(0) else {limit}
)
rule step_cost(from: Place, to: Place) -> int = 1 + to.height // 2
rule can_step(u: Unit, from: Place, to: Place) -> bool = can_enter(u, to)
rule can_enter(u: Unit, to: Place) -> bool = true
rule can_end(u: Unit, to: Place) -> bool = true
rule stops(u: Unit, to: Place) -> bool = false
forbid move(u, to) when not can_end(u, to)
[1] A filter
rule ends(u: Unit) -> list of Place = {{to for to in within_reach(u) if {filter} or lifted(1)}}
"""
OF_A_PLACE = [
    "to.wet",
    "to.height == 3",
    "to.height == 0 and to.wet",
    "any(e.side != u.side for e in Unit at to)",
    "any(e.side != u.side for e in Unit at neighbours(to))",
]
OF_A_STEP = ["to.height > from.height + 1", "from.wet and to.wet", "to.height < from.height - 1"]


def generated(random):
    text = PREAMBLE.format(
        limit=random.randint(2, 5), filter=f"not ({random.choice(OF_A_PLACE[:3])})"
    )
    for number in RULES[2:]:
        head, conditions = random.choice(
            [
                ("forbid can_step(u, from, to)", OF_A_STEP),
                ("forbid can_step(u, from, to)", OF_A_STEP),
                ("forbid can_enter(u, to)", OF_A_PLACE),
                ("override stops(u, to) to true", OF_A_PLACE),
                ("override stops(u, to) to true", OF_A_PLACE),
                (random.choice(["forbid move(u, to)", "forbid can_end(u, to)"]), OF_A_PLACE),
            ]
        )
        text += (
            f"[{number}] R\n{head} when ({random.choice(conditions)}) and not lifted({number})\n"
        )
    hexes = [f"{column:02}{row:02}" for column in range(1, 6) for row in range(1, 5)]
    board = "grid: {columns: 5, rows: 4}\nplaces:\n"
    for each in hexes:
        height, wet = random.randrange(4), str(random.random() < 0.25).lower()
        board += f"  - {{height: {height}, wet: {wet}, at: [{each}]}}\n"
    sides = zip(("blue", "red", "red"), random.sample(hexes, 3), strict=True)
    pieces = "".join(
        f"  u{n}: {{kind: Unit, side: {s}, at: {at}}}\n" for n, (s, at) in enumerate(sides)
    )
    return text, "map: board\npieces:\n" + pieces, board


@pytest.mark.parametrize("seed", range(12))
def test_generated_rules_against_every_subset(make_game, seed):
    position = make_game(*generated(Random(seed)), manifest="players: Side").position
    world, rulebook = position.world, position.ruleset.rulebook
    move, unit = rulebook.routines["move"], world.pieces["u0"]
    subsets = [frozenset(each) for size in range(8) for each in combinations(RULES, size)]
    context, allowed = position.machine(Mode.PLAIN).context, {}
    for subset in subsets:
        c = position.machine(Mode.PLAIN).context
        for rule in subset:
            c.state.write(rulebook.variables["lifted"], (rule,), True)
        legality = c.link.legality(move)
        listed = legality.lists[1](c, unit)
        allowed[subset] = {to for to in listed if not legality.forbids[2](c, unit, to)}

    def numbers(obstacles):
        return frozenset(int(each.section.citation) for each in obstacles)

    refused = [to for to in world.places if to not in allowed[frozenset()]]
    assert refused
    for to in refused:
        found = why_refused(context, Act(move, (unit, to)))
        assert sentences(found)
        lifted, enough = numbers(found), [each for each in subsets if to in allowed[each]]
        assert lifted in enough
        assert not any(lifted - {each} in enough for each in lifted)
        # What bars the place comes first, and nothing will do without it.
        of_the_way = [
            bool(each.cut and not each.cut.bars_the_goal) or each.section.citation == "0"
            for each in found
        ]
        assert of_the_way == sorted(of_the_way)
        assert all(lifted - numbers(compress(found, of_the_way)) <= each for each in enough)
        # The way is blamed before the cost, and no smaller set of its rules would do.
        affordable = [each for each in enough if LIMIT not in each]
        assert (LIMIT in lifted) == (not affordable)
        assert len(lifted) == min(map(len, affordable or enough))


# ---- The bundled games


def refusals_in_play(position, random, count):
    """Each is a complete action with a random last argument, in a state of a random game."""
    world = position.world
    while True:
        machine = position.machine(Mode.PLAIN)
        machine.call(world.rulebook.routines["play"], ())
        while machine.request:
            answer = random_answer(machine, random)
            if isinstance(machine.request, Offer) and isinstance(answer, Act) and answer.arguments:
                *known, last = answer.arguments
                if isinstance(last, Place):
                    for _ in range(random.randint(1, 4)):
                        last = random.choice(last.neighbours)
                elif isinstance(kind := answer.action.parameters[-1][1], types.Kind):
                    last = random.choice(world.members(kind))
                act, c = Act(answer.action, (*known, last)), machine.copy().context
                if random.random() < 0.5 and verdict(c, act) == "refused":
                    yield c, act
                    if not (count := count - 1):
                        return
            machine.answer(answer)


def verdict(c, act):
    c.fuel = c.limits.steps
    legality = c.link.legality(act.action)
    try:
        for count, forbids in enumerate(legality.forbids):
            known = act.arguments[:count]
            if forbids and forbids(c, *known):
                return "refused"
            if act.arguments[count:] and act.arguments[count] not in legality.lists[count](
                c, *known
            ):
                return "refused"
    except RuleError:  # Such as the cost of a step that used to be barred.
        return "error"
    return "allowed"


@contextmanager
def lifted(obstacle):
    subject, fact = obstacle.subject, obstacle.facts[0] if obstacle.facts else None
    span, before, kind = subject.span, dict(vars(subject)), type(subject)
    if isinstance(subject, Amendment):
        subject.when = ir.Constant(span, types.BOOL, False)
    else:
        if obstacle.wanted is not None:
            new = ir.Constant(span, types.BOOL, obstacle.wanted)
        elif isinstance(fact, OverLimit):
            new = ir.Constant(span, types.INT, 999)
        elif isinstance(fact, TakenOut):
            new = ir.Make(span, subject.type, [])
        else:
            assert isinstance(fact, Listed)
            more = ir.Constant(span, subject.type, (fact.item,))
            new = ir.Builtin(span, subject.type, "join", [copy(subject), more])
        subject.__class__, subject.__dict__ = type(new), vars(new)
    try:
        yield
    finally:
        subject.__class__, subject.__dict__ = kind, before


@pytest.mark.parametrize("name", ["patton", "napoleon", "aslsk3"])
def test_bundled_games(name):
    position = find_position(LoadedRuleset(name).require_sound(), "demo")
    rules = position.program.active_rules

    def without(obstacles, c, act):
        with ExitStack() as lifts:
            for each in obstacles:
                lifts.enter_context(lifted(each))
            program = Program(ActiveRules(rules.rulebook, rules.options), Speedups(0))
            changed = Context(program.link(position.world, Mode.PLAIN), c.state.copy())
            return verdict(changed, act)

    for c, act in list(refusals_in_play(position, Random(1), 15)):
        found = why_refused(c, act)
        assert found, act
        assert without(found, c, act) != "refused", act
        for spared in found[1:] and found:
            assert without([each for each in found if each is not spared], c, act) != "allowed", act
