"""Drop or change a guess: an answer that changes must have named it.

`pytest -s` on this file also prints how often a guess that was named changed the answer. Set
`HEXLEX_WIDER=3` for three times the rulesets, and every section of the bundled games.
"""

import os
import re
from collections import Counter
from random import Random

import pytest

from compiler.random_rules.rulebooks import Rulebook
from hexlex import HexlexError
from hexlex.analysis.explanation import explain_in
from hexlex.analysis.odds.question import Asked, OddsQuestion
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.types import Enum, Kind
from hexlex.compiler.program import Program
from hexlex.game.chance import random_answer
from hexlex.game.game import play_routine
from hexlex.game.weighing import weighed
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.linkage import Mode, entry_name
from hexlex.runtime.machine import Machine
from hexlex.runtime.plain import plain_value
from hexlex.runtime.requests import Act, Offer
from support import ROOT, Game

WIDER = int(os.environ.get("HEXLEX_WIDER", "1"))
_GUESS = re.compile(r"<<(\w+)\|(.*?)\|\|(.*?)>>", re.DOTALL)


def guess(name, made, otherwise=""):
    """Text that reads one way while the guess stands, and another once it is dropped."""
    return f"<<{name}|{made}||{otherwise}>>"


def section(name, code, otherwise=None):
    head = f"[{name}] A guess\nassumed: {name}\n"
    return guess(name, f"{head}{code}\n", f"{head}{otherwise}\n" if otherwise else "")


def without(text, dropped):
    return _GUESS.sub(lambda found: found[3 if found[1] in dropped else 2], text)


def answer(position, question, seed):
    """All that the user is told of the result; the guesses named; and those that are also cited."""
    if question.startswith("odds "):
        (odds,) = OddsQuestion(position, Asked(question[5:]), None).answer()
        told = {repr(ending): chance for ending, chance in odds.chances.items()}
        return told, odds.assumptions, []
    explained = explain_in(position, question, (), (), seed)
    outcome, sections = explained.main, position.sections(explained.cited)
    failure = outcome.failure and outcome.failure.diagnostics[0].code
    told = plain_value(outcome.value), failure, outcome.notes, plain_value(outcome.victory)
    return told, explained.assumptions, sections


class Tally(Counter):
    def add(self, is_named, is_cited, has_changed):
        kind = "cited" if is_cited else "named only" if is_named else "not named"
        self[kind] += 1
        self[kind, "changed"] += has_changed

    def report(self, title):
        for kind in ("cited", "named only", "not named"):
            print(f"\n{title}, {kind}: {self[kind, 'changed']} of {self[kind]} changed", end="")


def experiment(make_game, texts, questions, random, tally, manifest):
    """Drops each guess by itself, and some of them together."""

    def answers(dropped):
        game = make_game(*(without(each, dropped) for each in texts), manifest=manifest)
        return [answer(game.position, each, seed) for seed, each in enumerate(questions)]

    names = sorted({found[1] for text in texts for found in _GUESS.finditer(text)})
    trials = [{each} for each in names] + [set(random.sample(names, 3)) for _ in range(2)]
    before = answers(set())
    for dropped in trials:
        for question, old, (new, *_) in zip(questions, before, answers(dropped), strict=True):
            told, named, cited = old
            is_named = any(each.why in dropped for each in named)
            assert is_named or new == told, (question, dropped, told, new)
            if len(dropped) == 1:
                tally.add(is_named, any(each.why in dropped for each in cited), new != told)


def marked_rulebook(seed, random):
    """Its amendments and triggers are guesses, or are replaced by one. So is its starting state."""
    head, *parts = re.split(r"^(?=\[.*\] Generated$)", Rulebook(seed).text, flags=re.MULTILINE)
    head = head.replace("var total: int = 1\n", "").replace("var tally(", "#")
    head = head.replace("forbid spend(n) when spent + n > 7\n", "")
    text = head + section("total", "var total: int = 1", "var total: int = 4")
    text += section("tally", *(f"var tally(colour: Colour): int = {n}" for n in (0, 2)))
    text += section("limit", f"forbid spend(n) when spent + n > {random.choice([0, 2, 5])}")
    text += "[cap] Stated\nforbid spend(n) when spent + n > 7\n"
    for number, part in enumerate(parts):
        citation, code = re.fullmatch(r"\[(.*?)\] Generated\n(.*)", part, re.DOTALL).groups()
        if " " not in citation or sum(f"[{citation}]" in each for each in parts) > 1:
            text += part
        elif random.random() < 0.5:
            text += section(f"g{number}", code)
        else:
            text += part + section(f"g{number}", f"replaces: [{citation}]")
    return text


def test_generated_procedures(make_game):
    tally = Tally()
    by_size = sorted(range(40), key=lambda seed: len(Rulebook(seed).text))  # Loading is the cost.
    for seed in by_size[: 3 * WIDER]:
        random = Random(seed)
        calls = ("main", "outer", "inner", "rule0", "rule1", "rule2") * 3
        questions = [f"{each}({random.randint(-2, 9)}, {random.randint(-2, 9)})" for each in calls]
        texts = [marked_rulebook(seed, random)]
        experiment(make_game, texts, questions, random, tally, "players: Colour\n")
    tally.report("procedures")
    assert tally["named only", "changed"] >= 1


_MARCHES = """
enum Side = blue, red
enum Ground = clear, marsh, wood, hill, town, lake
kind Place:
    ground: Ground = clear
kind Unit:
    side: Side
    var at: Place? = none
    var range: int = 3
var went: Place? = none
[1] Marching
table toll(g: Ground) -> int:
    | g    | toll |
    | town | {town} | # town
    | else | 1    |
rule can(a: Place, b: Place) -> bool = true
rule price(a: Place, b: Place) -> number = toll(b.ground)
rule halts(p: Place) -> bool = any(e.side == red for e in Unit at p)
rule trip(a: Place, b: Place) -> number? =
    cost_to(a, b, allow=can(_, _), cost=price(_, _), stop=halts(_))
rule hops(a: Place, b: Place) -> number? = cost_to(a, b, allow=can(_, _), stop=halts(_))
rule near(a: Place, n: int) -> list of Place =
    reach(a, allow=can(_, _), cost=price(_, _), stop=halts(_), within=n)
rule ways(a: Place, b: Place) -> int = count(routes(a, b, allow=can(_, _), within=3))
action march(from from Place, to from near(from, u_range())) by blue:
    pass
action last_ditch(from from Place, to from most(near(from, 2), by=distance(from, _))) by blue:
    pass
action probe(from from Place, to from near(from, 1) - {{from}}) by blue:
    set went = to
rule u_range() -> int = first(Unit).range
procedure sally(p: Place) -> Place?:
    offer probe(p, _) to blue once
    return went
[2] Lakes
forbid can(a, b) when b.ground == lake
[3] Hills
modify price(a, b) by +2 when b.ground == hill
"""


def marches(random, on_grid):
    """A map, with a guess of each kind in the way of a search."""
    if on_grid:
        places = [f"{column:02}{row:02}" for column in range(1, 6) for row in range(1, 6)]
        board = "grid: {columns: 5, rows: 5}\n"
    else:
        places = [f"p{n}" for n in range(12)]
        board = f"areas: [{', '.join(places)}]\nedges:\n  - along: [{', '.join(places)}]\n"
        pairs = [(a, b) for n, a in enumerate(places) for b in places[n + 2 :]]
        for number, (a, b) in enumerate(random.sample(pairs, 6)):
            link = f"  - {{between: [{a}/{b}], assumed: link{number}}}\n"
            board += guess(f"link{number}", link) if number < 3 else f"  - between: [{a}/{b}]\n"
    board += "places:\n"
    for place in random.sample(places, len(places) * 3 // 5):
        ground = random.choice(["marsh", "wood", "hill", "town", "lake"])
        board += f"  - {{at: [{place}], ground: {ground}}}\n"
    rules = _MARCHES.format(town=guess("town", "2?", "1?"))
    barred = "forbid can(a, b) when b.ground == marsh\n"
    rules += section("marsh", barred + "modify price(a, b) by +3 when b.ground == marsh")
    rules += section("wood", "modify price(a, b) by +1 when b.ground == wood")
    rules += random.choice(
        [
            section("ferry", "permit can(a, b) when a.ground == clear despite [2]"),
            section("flat", "replaces: [3]"),
            section("thicket", "override halts(p) to true when p.ground == wood"),
        ]
    )
    scenario = (
        "map: board\npieces:\n"
        f"  u: {{kind: Unit, side: blue{guess('range', ', range: 4, assumed: range')}}}\n"
        "  e: {kind: Unit, side: red"
        f"{guess('enemy', f', at: {random.choice(places)}, assumed: enemy')}}}\n"
    )
    forms = ["trip(A, B)", "hops(A, B)", "near(A, 2)", "march(A, B)", "march(A, B)", "ways(A, B)"]
    forms += ["last_ditch(A, B)", "sally(A)", "odds sally(A)"]
    if not on_grid:
        forms += ["distance(A, B)", "around(A, 2)", "neighbours(A)", "edge(A, B) == none"]
    questions = [
        each.replace("A", f"@{random.choice(places)}").replace("B", f"@{random.choice(places)}")
        for each in forms * 5
    ]
    return [rules, scenario, board], questions


def test_generated_maps(make_game):
    tally = Tally()
    for seed in range(2 * WIDER):
        random = Random(seed)
        experiment(make_game, *marches(random, seed % 2), random, tally, "players: Side\n")
    tally.report("maps")
    assert tally["named only", "changed"] >= 10
    assert tally["not named"] > tally["cited"] + tally["named only"]


class Without(ActiveRules):
    """The rules less one section's amendments and triggers. What it defines must stay."""

    def __init__(self, rules, dropped):
        super().__init__(rules.rulebook, rules.options)
        self._dropped = dropped

    def in_force(self, passages):
        return [each for each in super().in_force(passages) if self._dropped not in each.sections]


def calls(position, random):
    """States from a random game, each with the action taken there and one like it, legal or not.

    Each also gets a call of any rule or procedure whose arguments can be picked at random.
    """
    rules, machine, found = position.program.active_rules, position.machine(Mode.PLAIN), []
    routines = [
        each
        for each in rules.rulebook.routines.values()
        if rules.definition(each)
        and each.name != "play"
        and all(isinstance(type_, Kind | Enum) for _, type_ in each.parameters)
    ]

    def pick(type_):
        members = type_.members.values() if isinstance(type_, Enum) else world.members(type_)
        return random.choice([*members] or [None])

    world = position.world
    machine.call(play_routine(position), ())
    while machine.request and len(found) < 600:
        taken = random_answer(machine, random)
        if isinstance(machine.request, Offer) and isinstance(taken, Act) and taken.arguments:
            *known, last = taken.arguments
            others = getattr(last, "neighbours", None) or [last]
            acts = [taken, Act(taken.action, (*known, random.choice(others)))]
            for routine in random.sample(routines, 4):
                acts.append(Act(routine, tuple(pick(type_) for _, type_ in routine.parameters)))
            state = machine.state.copy()
            found += [(state, each) for each in acts if None not in each.arguments]
        machine.answer(taken)
    return random.sample(found, min(50 * WIDER, len(found)))


def run(link, state, act):
    """What comes of a call within twenty random answers, and its bits."""
    machine, random = Machine(link, state), Random(0)
    c = machine.context
    try:
        if act.action.is_pure:
            return c.settled(link.function(entry_name(act.action))(c, *act.arguments)), c.cited
        machine.call(act.action, act.arguments)
        for _ in range(20):
            if machine.request:
                machine.answer(weighed(machine, lambda each: random_answer(each, random)))
    except HexlexError as failure:
        is_refused = isinstance(failure, Refusal)
        return is_refused or failure.diagnostics[0].code, c.cited | getattr(failure, "cited", 0)
    return (machine.result, machine.state.key(), c.notes), c.cited


@pytest.mark.parametrize("name", ["aslsk3", "napoleon", "patton"])
def test_bundled_games(name):
    position, tally, random = Game(ROOT / "rulesets" / name, "demo").position, Tally(), Random(1)
    rules, world, cases = position.program.active_rules, position.world, calls(position, random)
    before = [run(position.program.link(world, Mode.CITED), *each) for each in cases]
    reach = {act.action: {act.action, *rules.dependencies.reached(act.action)} for _, act in cases}
    routines, amended = rules.rulebook.routines.values(), {}
    for routine in routines:
        for line in rules.in_force([*routine.amendments, *routine.triggers]):
            for each in (each for each in line.sections if each.status == "assumed"):
                amended.setdefault(each, set()).add(routine)
    for dropped in amended if WIDER > 1 else random.sample(list(amended), 4):
        link = Program(Without(rules, dropped), position.program.speedups).link(world, Mode.PLAIN)
        defines = any(dropped in one.sections for each in routines for one in each.definitions)
        for (state, act), (told, cited) in zip(cases, before, strict=True):
            if reach[act.action] & amended[dropped]:
                has_changed = run(link, state, act)[0] != told
                is_named = dropped in position.assumptions(cited)
                assert is_named or not has_changed, (str(act), dropped)
                if not defines:
                    tally.add(is_named, cited & dropped.bit, has_changed)
    tally.report(name)
    assert tally["not named"]
