"""Generated rules against their meaning in Python. Widen the ranges of seeds for a longer hunt."""

from contextlib import suppress
from random import Random

import pytest

from compiler.random_rules.expressions import COLOURS, NUMBERS, TYPES, Expressions, Stop
from compiler.random_rules.maps import MapRulebook
from compiler.random_rules.rulebooks import Rulebook, Run
from compiler.random_rules.statements import Victory
from compiler.random_rules.together import TogetherRulebook
from hexlex import HexlexError
from hexlex.runtime.linkage import Mode
from hexlex.runtime.plain import plain_value
from hexlex.runtime.requests import PASS, Act, Draw, Offer, Roll
from support import run as command

MANIFEST = "players: Colour\n"
STATE = "{total, spent, token.marks} + {tally(c) for c in Colour}"


def ending(work):
    try:
        return "value", work()
    except Stop as stop:
        return "error", stop.args[0]
    except Victory as victory:
        return "victory", victory.args[0]


@pytest.mark.parametrize("seed", range(10))
def test_expressions(make_game, seed):
    random = Random(seed)
    game = make_game(Rulebook(0).text, manifest=MANIFEST)
    for _ in range(25):
        code = Expressions(random).of(random.choice(TYPES), {}, 4)
        answer = game.ask(code.text)
        got = ("error", answer.error) if answer.error else ("value", answer.result)
        assert got == ending(lambda code=code: code(Run(0), {})), code.text


def described(machine):
    request = machine.request
    kind = type(request).__name__
    if isinstance(request, Roll):
        return kind, request.count, plain_value(tuple(request.faces))
    if isinstance(request, Offer):
        return kind, list(machine.menu.options(request.acts[0].action, ())), request.may_pass
    if isinstance(request, Draw):
        return kind, list(request.options)
    return kind, list(request.options), str(request.player)


def replay(game, mode, call, asked):
    """Goes on with a copy at every request, and sees that the original stays as it was."""
    asked = list(asked)
    try:
        machine = game.start(call, mode)
        while machine.request:
            request, answer = asked.pop(0)
            assert described(machine) == request
            if isinstance(machine.request, Offer):
                answer = Act(machine.request.acts[0].action, (answer,)) if answer else PASS
            elif isinstance(machine.request, Roll):
                faces = {plain_value(each): each for each in machine.request.faces}
                answer = tuple(map(faces.get, answer))
            for other in Mode:  # Its frames must fit the code of every mode.
                with suppress(HexlexError):
                    machine.copy(other).answer(answer)
            original, key, machine = machine, machine.key(), machine.copy()
            machine.answer(answer)
            assert original.key() == key
    except HexlexError as failure:
        return ("error", failure.diagnostics[0].code), None
    assert not asked
    if machine.victory:
        return ("victory", plain_value(machine.victory[0])), machine
    return ("value", machine.result), machine


@pytest.mark.parametrize("seed", range(20))
def test_procedures(make_game, seed, kind=Rulebook):
    rulebook = kind(seed)
    options = [f"level={seed % 4}"]
    game = make_game(rulebook.text, board=rulebook.board, manifest=MANIFEST, options=options)
    for a, b in ((0, 1), (3, -2), (7, 4), (2, 9)):
        run = rulebook.Run(seed + a, level=seed % 4)
        expected = ending(lambda run=run, a=a, b=b: rulebook.main(run, a, b))
        for mode in Mode:
            got, machine = replay(game, mode, f"main({a}, {b})", run.asked)
            assert got == expected
            if machine:
                state = [run.state.get(key, 0) for key in (*NUMBERS, *COLOURS)]
                assert game.read(machine, STATE) == state
                assert machine.context.notes == run.notes
                cited = {each.citation for each in game.position.sections(machine.context.cited)}
                assert mode is Mode.PLAIN or cited == run.cited


@pytest.mark.parametrize("seed", range(12))
def test_bodies_that_run_together(make_game, seed):
    test_procedures(make_game, seed, TogetherRulebook)


@pytest.mark.parametrize("seed", range(8))
def test_searches_and_moves(make_game, seed):
    test_procedures(make_game, seed, MapRulebook)


@pytest.mark.parametrize("seed", range(4))
def test_a_dead_end_is_a_fault_only_with_no_way_through(make_game, seed):
    rulebook = MapRulebook(seed)
    game = make_game(rulebook.text, board=rulebook.board, manifest=MANIFEST)
    for start in range(5):
        answer = game.ask(f"race(@p{start})", seed=seed)
        expected = "p5" if rulebook.can_win_the_race(start) else "dead-end"
        assert (answer.error or answer.result) == expected


@pytest.mark.parametrize("seed", range(8))
def test_any_trace_can_be_shown(make_ruleset, monkeypatch, seed):
    monkeypatch.setenv("HEXLEX_DEBUG", "1")
    folder = make_ruleset(Rulebook(seed).text, manifest=MANIFEST)
    asked = ("explain", folder, "main(3, 1)", "--seed", seed)
    brief, full, data = (command(*asked, *more) for more in ([], ["--full"], ["--json"]))
    assert brief.status == full.status == data.status
    assert brief.out.startswith("main(3, 1)")
    assert len(brief.out.splitlines()) <= len(full.out.splitlines())
