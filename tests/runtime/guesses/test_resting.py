"""Each way in which an answer can rest on a guess that it does not cite, and when it does not."""

import pytest

import hexlex
from hexlex.runtime.requests import Act
from support import run

MARSH = """
    enum Terrain = clear, marsh
    kind Place:
        terrain: Terrain = clear
    [1] Move
    rule can(a: Place, b: Place) -> bool = true
    rule trip(a: Place, b: Place) -> number? = cost_to(a, b, allow=can(_, _))
    action go(to from reach(@0102, allow=can(_, _), within=2)):
        pass
    [2] Marsh
    assumed: marsh
    forbid can(a, b) when b.terrain == marsh
"""


@pytest.mark.parametrize(
    ("question", "result", "named"),
    [
        ("trip(@0102, @0104)", 3, ["marsh"]),
        ("trip(@0102, @0203)", 2, []),  # By way of 0202, which is as short as the marsh.
        ("trip(@0102, @0302)", 2, []),
        ("go(@0203)", None, []),
        ("go(@0305)", None, []),  # Too far in any case.
    ],
)
def test_a_detour(make_game, question, result, named):
    game = make_game(
        MARSH, board="grid: {columns: 3, rows: 5}\nplaces: [{terrain: marsh, at: [0103]}]"
    )
    answer = game.ask(question)
    assert (answer.result, answer.assumptions, answer.citations) == (result, named, ["1"])


@pytest.mark.parametrize(
    ("question", "named"),
    [
        ("distance(@a, @d)", True),
        ("distance(@a, @c)", False),  # Two steps either way round.
        ("cost_to(@a, @d)", True),
        ("cost_to(@b, @d)", False),
        ("neighbours(@a)", True),
        ("neighbours(@b)", False),
        ("edge(@a, @d)", True),
        ("edge(@a, @b)", False),  # A stated entry has it too.
        ("around(@a, 2)", True),
        ("around(@a, 3)", False),
        ("reach(@a, within=2)", True),
        ("reach(@a)", False),
        ("routes(@a, @c, within=2)", True),
        ("routes(@a, @b, within=2)", False),
        ("count(Edge)", True),
    ],
)
def test_a_link(make_game, question, named):
    board = """
        areas: [a, b, c, d]
        edges:
          - along: [a, b, c, d]
          - {between: [a/d, a/b], assumed: smudged}
    """
    assert make_game("[1] Nothing", board=board).ask(question).assumptions == ["smudged"] * named


STOCK = """
    kind Unit:
        var steps: int = 2
    [1] Stock
    assumed: stock
    var stock: int = 3
    var spare: int = 3
    var flag: int = 3
    enum Rank = low, high
    record Pay:
        amount: int = 1
    [2] Use
    procedure use() -> int:
        set stock -= 1
        return stock
    procedure renew() -> int:
        set flag = 5
        return flag
"""
UNITS = """
    state: {spare: 3}
    pieces:
      u1: {counter: lost}
      u2: {counter: lost, steps: 3}
"""
LOST = {"counters.yaml": "lost: {kind: Unit, steps: 3, assumed: lost}"}


@pytest.mark.parametrize(
    ("question", "named"),
    [
        ("stock + u1.steps", ["stock", "lost"]),
        ("spare + u2.steps", []),
        ("use()", ["stock"]),
        ("flag", ["stock"]),
        ("renew()", []),
        ("count(Rank)", ["stock"]),
        ("Rank.low < Rank.high", ["stock"]),
        ("Rank.low == Rank.high", []),
        ("Pay().amount", ["stock"]),
        ("Pay(amount=1).amount", []),
    ],
)
def test_a_starting_value(make_game, question, named):
    answer = make_game(STOCK, UNITS, files=LOST).ask(question)
    assert answer.assumptions == named
    assert "1" not in answer.citations


def test_a_value_that_the_user_gives_is_no_guess(make_ruleset):
    folder = make_ruleset(STOCK)
    assert run("explain", folder, "use()", "--strict").status == 1
    assert run("explain", folder, "use()", "--strict", "--set", "stock=3").status == 0
    assert run("explain", folder, "use()", "--strict", "--set", "stock+=1").status == 1


def test_defaults_at_the_top_of_an_assumed_file(make_game):
    game = make_game(
        "assumed: ours\nvar turns: int = 4\nkind Place:\n    height: int = 0",
        board="areas: [a, b]\nplaces: [{at: [b], height: 1}]",
    )
    named = [game.ask(each).assumptions for each in ("turns", "(@a).height", "(@b).height")]
    assert named == [["ours"], ["ours"], []]


ERRATA = """
    enum Side = blue, red
    [1] Stated
    rule value(n: int) -> int = n
    action act(n from 1..3) by blue:
        note "{n}"
    procedure turn() -> bool:
        let acted = offer act to blue once
        return acted
    [2] Replaced
    modify value(n) by +1 when n > 5
    forbid act(n) when n == 3
    action rest() by blue with act:
        pass
    [3] Errata
    assumed: errata
    replaces: [2]
"""


@pytest.mark.parametrize(
    ("question", "named"),
    [
        ("value(6)", True),
        ("value(5)", False),
        ("act(3)", True),
        ("act(2)", False),
        ("turn()", True),
    ],
)
def test_a_section_that_replaces_another(make_game, question, named):
    answer = make_game(ERRATA, manifest="players: Side\n").ask(question, seed=1)
    assert answer.assumptions == ["errata"] * named
    assert "3" not in answer.citations


OFFERS = """
    enum Side = blue, red
    var best: int = 0
    [1] Stated
    action act(n from 1..3) by blue:
        set best = n
    procedure turn(n: int) -> bool:
        let acted = offer act(n) to blue once
        return acted
    procedure play():
        offer act to blue once
    procedure pick() -> int:
        choose some ns from 1..2 by blue where fits(count(ns))
        return count(ns)
    rule fits(n: int) -> bool = true
    [2] Guess
    assumed: guess
    forbid act(n) when n == 3
    forbid fits(n) when n == 2
"""


@pytest.mark.parametrize(
    ("asked", "named"),
    [
        (("explain", "turn(3)"), True),
        (("explain", "play()", "--choices", "act(1)"), False),
        (("odds", "play()", "--of", "best"), True),
        (("odds", "play()", "--of", "best", "--policy", "random", "--samples", 20), True),
        (("odds", "play()", "--of", "best", "--choices", "act(1)"), False),
        (("odds", "pick()"), True),
        (("explain", "pick()", "--seed", 1), True),
        (("simulate", "--games", 20), True),
    ],
)
@pytest.mark.usefixtures("in_a_scratch_folder")
def test_an_option_that_is_kept_off_an_offer(make_ruleset, asked, named):
    folder = make_ruleset(OFFERS, manifest="players: Side\n")
    done = run(asked[0], folder, *asked[1:], "--strict", "--json")
    assert (done.json["assumed"], done.status) == (["2"] * named, int(named))
    assert ("assumed" in [each["code"] for each in done.json.get("diagnostics", ())]) == named


def test_a_record_of_a_game_that_a_guess_cut_short(make_ruleset, tmp_path):
    rules = OFFERS.replace("offer act to blue once", "offer act(3) to blue once")
    folder, record = make_ruleset(rules, manifest="players: Side\n"), tmp_path / "game.jsonl"
    game = hexlex.load(folder).start()
    assert game.request is None
    assert game.why(0).assumed == ["2"]
    game.save(record)
    assert "This game rests on 1 assumption." in run("replay", folder, record).out
    done = run("replay", folder, record, "--strict", "--json")
    assert (done.status, done.json["assumed"], done.codes) == (1, ["2"], ["assumed"])


@pytest.mark.usefixtures("in_a_scratch_folder")
def test_a_refusal_at_the_table(make_ruleset, typed):
    folder = make_ruleset(OFFERS, manifest="players: Side\n")
    assert "Rests on 1 assumption: [2] guess" in typed("act 3;why;quit", "play", folder).out


def test_an_action_that_nothing_can_finish(make_game):
    rules = OFFERS + "    [3] Stated\n    forbid act(n) when n < 3\n"
    game = make_game(rules + "    action rest() by blue with act: pass", manifest="players: Side\n")
    machine = game.start("play()")
    refusal = machine.why_not(Act(machine.request.acts[0].action, ()))
    assert [each.why for each in game.position.assumptions(refusal.cited)] == ["guess"]
