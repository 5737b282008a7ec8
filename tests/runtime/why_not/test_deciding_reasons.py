"""Why not, on cases small enough to work out by eye."""

import pytest

import hexlex
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.style.overlays import overlay_of
from support import run

RULES = """
    enum Side = blue, red
    enum Terrain = clear, swamp, fort, hill
    record Costs:
        foot: int?
        wheeled: int?
    kind Place:
        terrain: Terrain = clear
        depot: bool = false
    kind Unit:
        side: Side
        wheeled: bool = false
        movement: int = 3
        var at: Place? = none
        var moved: bool = false per phase
    kind Gun is Unit:
        shells: int
    [1] Moving
    action move(u from Unit, to from destinations(u)) by u.side:
        set u.at = to
    rule destinations(u: Unit) -> list of Place = reach(
        u.at, allow=can_step(u, _, _), cost=step_cost(u, _, _), stop=must_stop(_),
        within=u.movement
    ) - {u.at}
    rule can_step(u: Unit, from: Place, to: Place) -> bool = true
    rule step_cost(u: Unit, from: Place, to: Place) -> int = price(u, to)
    forbid can_step(u, _, to) when price(u, to) == none
    [chart] The chart
    table costs(type: Terrain) -> Costs:
        | type              | foot | wheeled |
        | clear, fort, hill | 1    | 1       |
        | swamp             | 2    | none    |
    rule price(u: Unit, p: Place) -> int? =
        costs(p.terrain).wheeled if u.wheeled else costs(p.terrain).foot
    [1.2] Forts
    rule must_stop(p: Place) -> bool = p.terrain == fort
    [1.3] Hills
    modify step_cost(_, _, to) by 2 when to.terrain == hill
    [1.4] Enemies
    forbid can_step(u, _, to) when any(e.side != u.side for e in Unit at to)
    [1.5] Once
    forbid move(u, _) when u.moved or u.at == none
    [2] Supply
    rule supplied(u: Unit) -> bool = cost_to(u.at, @depot, allow=can_step(u, _, _)) != none
    rule fed(u: Unit) -> bool = any(p.depot for p in reach(u.at, allow=can_step(u, _, _)))
    [3] Attacks
    action attack(u from Unit, t from targets(u)) by u.side: pass
    [3.1] Targets
    rule targets(u: Unit) -> list of Unit =
        {e for e in Unit at neighbours(u.at) if e.side != u.side}
    [3.2] Shelling
    rule loaded() -> list of Unit = {g for g in Unit if g in Gun and g.shells > 0}
    action shell(u from loaded()) by u.side: pass
    [4] Retreat
    procedure retreat(u: Unit):
        let ways = {p for p in neighbours(u.at) if can_retreat(u, p) and p.terrain != hill}
        choose to from ways by u.side
    rule can_retreat(u: Unit, to: Place) -> bool = true
    [4.1] No retreat into a fort
    forbid can_retreat(_, to) when to.terrain == fort
    [5] Duty
    procedure duty(u: Unit):
        during phase: offer move to blue finish when u.at != @home
    procedure pick(most: int): choose some crew from Unit by blue where count(crew) <= most
    [6] Endless
    rule deep(n: int) -> bool = n < 60 and (deep(n + 1) or deep(n + 2))
"""
BOARD = """
    areas: [home, a, b, c, d, bog, fort, yard, hill, top, gate, depot, isle]
    places:
      - {terrain: swamp, at: [bog]}
      - {terrain: fort, at: [fort]}
      - {terrain: hill, at: [hill]}
      - {depot: true, at: [depot]}
    edges:
      - along: [home, a, b, c, d, bog]
      - along: [home, fort, yard]
      - along: [home, hill, top]
      - along: [a, gate, depot]
      - along: [home, b]
"""
POSITION = """
    map: board
    pieces:
      car: {kind: Unit, side: blue, at: home, wheeled: true, movement: 2}
      done: {kind: Unit, side: blue, at: a, moved: true}
      foe: {kind: Unit, side: red, at: gate}
      spy: {kind: Unit, side: red, at: yard}
      gun: {kind: Gun, side: blue, at: isle, shells: 0}
"""


@pytest.fixture(scope="module")
def folder(make_ruleset):
    files = {"maps/board.yaml": BOARD, "scenarios/start.yaml": POSITION}
    return make_ruleset(RULES, manifest="players: Side", files=files)


@pytest.fixture(scope="module")
def ask(folder):
    ruleset = hexlex.load(folder)
    return lambda question: ruleset.explain(question, position="start")


@pytest.mark.parametrize(
    ("question", "decisive", "words"),
    [
        # The swamp is too far as well, but the place comes first.
        ("move(car, @bog)", "chart 1", "Wheeled units cannot enter swamp"),
        # The fort would stop the way to the enemy as well.
        ("move(car, @yard)", "1.4 1.2", "spy is in Yard and its side is"),
        ("move(car, @d)", "1", "costs 3, but car's movement is 2"),
        ("move(car, @hill)", "1", "“Hills” [1.3] makes a difference of 2"),
        ("move(car, @depot)", "1.4 1", "is cut at Gate"),
        ("move(car, @isle)", "1", "No way on the map leads from Home to Isle"),
        ("move(car, @home)", "1", "car is already in Home"),
        ("move(done, @bog)", "1.5 1", "this phase Even without that, the cheapest way from A"),
        ("attack(car, foe)", "3.1", "foe is in Gate, which is not next to Home"),
        ("attack(car, done)", "3.1", "done has the same side as car"),
        ("shell(gun)", "3.2", "gun's shells are 0"),
        ("car in loaded()", "3.2", "car is not a gun"),
        ("supplied(car)", "1.4", "The way from Home to Depot is cut at Gate: foe is in Gate"),
        ("fed(car)", "1.4", "is cut at Gate"),
        ("cost_to(@home, @yard, stop=must_stop(_))", "1.2", "must stop at Fort"),
        ("can_retreat(car, @fort)", "4.1", "car cannot retreat to Fort"),
        ("price(car, @bog)", "chart", "nothing under “wheeled” for swamp"),
        ("targets(gun)", "3.1", "There is no unit next to Isle"),
    ],
)
def test_what_decides(ask, question, decisive, words):
    found = ask(question)
    assert found.decisive == found.json()["decisive"] == decisive.split()
    assert words.lower() in " ".join(each["text"] for each in found.json()["why_not"]).lower()


@pytest.mark.parametrize("question", ["move(car, @a)", "car.moved", "1 > 2", "targets(done)"])
def test_nothing_decides_what_is_allowed_or_is_simply_so(ask, question):
    assert ask(question).decisive == [] and "decisive" not in ask(question).json()


def test_a_refusal_leads_with_what_decides_and_keeps_all_its_sections(ask):
    found = ask("move(car, @bog)")
    assert found.text().startswith("Refused:\n  Wheeled units cannot enter swamp [chart] [1].\n")
    assert found.refused == ["1"]


@pytest.mark.parametrize(
    ("call", "choices", "decisive", "words"),
    [
        ("retreat(car)", "fort", "4.1", "car cannot retreat to Fort"),
        ("retreat(car)", "hill", "4", "Hill's terrain is hill"),
        ("retreat(car)", "top", "4", "Top is not next to Home"),
        ("duty(car)", "pass", "5", "car is in Home"),
        ("pick(1)", "{car, gun}", "5", "is 2, which is more than 1"),
    ],
)
def test_an_answer_that_is_no_option(folder, call, choices, decisive, words):
    found = run("explain", folder, call, "--position", "start", "--choices", choices, "--json").json
    assert found["decisive"] == decisive.split()
    assert words.lower() in found["diagnostics"][0]["message"].lower()


def test_an_author_s_phrases_word_the_reasons(make_ruleset):
    phrases = """
    say can_retreat "{u} darf nach {to}" else "{u} darf nicht nach {to}"
    say can_retreat [4.1] "dort steht eine Festung"
    say move [1.5] "{u} hat sich schon bewegt."
    """
    files = {"maps/board.yaml": BOARD, "scenarios/start.yaml": POSITION}
    ruleset = hexlex.load(make_ruleset(RULES + phrases, manifest="players: Side", files=files))
    told = [
        ruleset.explain(each, position="start").json()["why_not"][0]["text"]
        for each in ("can_retreat(car, @fort)", "move(done, @b)")
    ]
    assert told == [
        "Car darf nicht nach Fort: dort steht eine Festung",
        "Done hat sich schon bewegt",
    ]


def test_a_worked_example_may_expect_a_decisive_section(make_ruleset):
    example = 'title: Bogged\nscenario: start\nsteps: [{do: "move(car, @bog)", refused: %s}]'
    files = {"maps/board.yaml": BOARD, "scenarios/start.yaml": POSITION}
    statuses = [
        run(
            "test",
            make_ruleset(
                RULES, manifest="players: Side", files=files | {"examples/a.yaml": example % each}
            ),
        ).status
        for each in ("chart", "1.2")
    ]
    assert statuses == [0, 1]


def test_the_map_shows_where_a_line_is_cut(folder):
    overlay = overlay_of(find_position(LoadedRuleset(folder), "start"), "supplied(car)")
    assert [str(each) for each in overlay.labels] == ["gate", "yard"]
    assert [str(each) for each in overlay.paths[0]] == ["home", "a", "gate"]
    assert {str(each) for each in overlay.places} == {*"abcd", "home", "fort", "hill", "top"}


def test_a_why_not_that_outruns_its_budget_leaves_the_answer(folder):
    ruleset = hexlex.load(folder, limits=hexlex.Limits(steps=20_000))
    found = ruleset.explain("deep(48)", position="start")
    assert (found.value, found.decisive) == (False, [])


@pytest.mark.parametrize(
    ("question", "decisive", "words"),
    [
        ("move(a1, @1506)", ["terrain chart", "8.2"], "Mechanized units cannot enter swamp"),
        ("move(a1, g1.at)", ["movement"], "its side is Axis, not US"),
    ],
)
def test_patton(question, decisive, words):
    found = hexlex.load("patton").explain(question, position="demo")
    first = found.json()["why_not"][0]
    assert first["citations"] == found.decisive[: len(decisive)] == decisive
    assert words in first["text"]


def test_a_refusal_rests_on_the_guess_that_decides_it():
    found = hexlex.load("patton").explain("move(a1, g1.at)", position="demo")
    assert "movement" in found.assumed and "movement" not in found.citations


def test_a_refusal_does_not_rest_on_a_guess_that_it_would_meet_only_later(make_ruleset):
    rules = RULES.replace("[1.2] Forts", "[1.2] Forts\n    assumed: Perhaps.").replace(
        "[1.5] Once", "[1.5] Once\n    forbid move(u, _) when u.wheeled"
    )
    files = {"maps/board.yaml": BOARD, "scenarios/start.yaml": POSITION}
    ruleset = hexlex.load(make_ruleset(rules, manifest="players: Side", files=files))
    found = ruleset.explain("move(car, @yard)", position="start")
    assert (found.decisive, found.assumed) == (["1.5", "1.4", "1.2"], [])


def test_the_tree_shows_what_bars_a_place_and_not_its_cost(ask):
    barred, too_far = ask("move(car, @bog)").text(), ask("move(car, @d)").text()
    assert "d → bog is barred" in barred
    assert "cost from" not in barred
    assert "cost from home to d = 3" in too_far


@pytest.mark.parametrize(
    ("question", "decisive", "words"),
    [
        ("supplied(car) supposing foe.at = @depot", ["1.4"], "Foe is in Depot"),
        ("fed(car) supposing foe.at = @depot, spy.at = none", ["1.4"], "Foe is in Depot"),
        ("targets(car) supposing car.at = @top", ["3.1"], "next to Top"),
        ("true and (supplied(car) supposing foe.at = @depot)", ["1.4"], "Foe is in Depot"),
    ],
)
def test_a_supposing_question_is_explained_in_the_supposed_state(ask, question, decisive, words):
    answer = ask(question)
    assert answer.decisive == decisive
    assert words.lower() in answer.text().lower()
    assert "is cut at Gate" in ask("supplied(car)").text()


@pytest.mark.parametrize(
    ("question", "answer", "code"),
    [("duty(car)", "pass", "u.at !="), ("pick(1)", ["car", "foe"], "count(crew)")],
)
def test_a_refused_answer_that_has_its_reason_quotes_no_code(folder, question, answer, code):
    with pytest.raises(hexlex.HexlexError) as raised:
        hexlex.load(folder).explain(question, position="start", choices=[answer])
    found = raised.value.diagnostics[0]
    assert "[5]" in found.message
    assert code not in f"{found.message} {found.suggestion}"
