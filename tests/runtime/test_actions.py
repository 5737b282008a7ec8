"""Legality, refusals and their reasons, offers, and what searches cite."""

import pytest

RULES = """
    enum Side = blue, red
    enum Terrain = clear, lake, marsh, fort, hill
    kind Place:
        terrain: Terrain = clear
    kind Unit:
        side: Side
        movement: int = 2
        var at: Place? = none
        var moved: bool = false
        var shots: int = 0
    [1] Moving
    action move(u from Unit, to from destinations(u)) by u.side:
        set u.at = to
        set u.moved = true
    rule destinations(u: Unit) -> list of Place = reach(
        u.at, allow=can_step(_, _), cost=step_cost(_, _), stop=stops(_), within=u.movement
    ) - {u.at}
    rule can_step(from: Place, to: Place) -> bool = true
    rule step_cost(from: Place, to: Place) -> int = 1
    rule stops(p: Place) -> bool = false
    [1.1] Lakes
    forbid can_step(_, to) when to.terrain == lake
    override step_cost(_, to) to unknown("the cost of a lake") when to.terrain == lake
    [1.2] Forts
    override stops(p) to true when p.terrain == fort
    [1.3] Hills
    modify step_cost(_, to) by 1 when to.terrain == hill
    [1.4] Marshes
    forbid can_step(_, to) when to.terrain == marsh
    [1.5] Once
    forbid move(u, _) when u.moved or u.at == none
    [1.6] Not after firing
    forbid move(u, _) when u.shots > 0
    [2] Firing
    action fire(u from Unit, target from {e for e in Unit if e.side != u.side}) by u.side:
        set u.shots += 1
    forbid fire(u, _) when not can_fire(u)
    rule can_fire(u: Unit) -> bool = true
    [2.1] Ammunition
    forbid can_fire(u) when u.shots >= 2
    [2.2] Aiming
    action aim(target from Unit) by blue with fire: note "aims at {target}"
    [3] Offers
    procedure moves(side: Side) -> bool:
        let acted = offer move to side
        return acted
    procedure one_shot(target: Unit): offer fire(_, target) to blue once
    procedure must_fire(u: Unit, shots: int):
        offer fire(u, _) to u.side finish when u.shots >= shots
    procedure force(u: Unit, to: Place): do move(u, to)
"""
BOARD = """
    areas: [home, a, b, c, pond, shore, fort, beyond, hill, top, bog, isle]
    places:
      - {terrain: lake, at: [pond]}
      - {terrain: fort, at: [fort]}
      - {terrain: hill, at: [hill]}
      - {terrain: marsh, at: [bog]}
    edges:
      - along: [home, a, b, c]
      - along: [home, pond, shore, bog, home]
      - along: [home, fort, beyond]
      - along: [home, hill, top]
"""
POSITION = """
    map: board
    pieces:
      b1: {kind: Unit, side: blue, at: home}
      b2: {kind: Unit, side: blue}
      r1: {kind: Unit, side: red, at: c, moved: true, shots: 2}
      r2: {kind: Unit, side: red, at: isle}
"""


@pytest.fixture(scope="module")
def game(make_game):
    return make_game(RULES, POSITION, BOARD, manifest="players: Side")


@pytest.mark.parametrize(
    ("call", "reasons"),
    [
        ("move(b1, @b)", ""),
        ("move(b1, @fort)", ""),
        ("move(b1, @home)", "1"),
        ("move(b1, @c)", "1"),
        ("move(b1, @top)", "1"),
        ("move(b1, @isle)", "1"),
        ("move(b1, @pond)", "1 1.1"),
        ("move(b1, @bog)", "1 1.4"),
        ("move(b1, @shore)", "1 1.1 1.4"),
        ("move(b1, @beyond)", "1 1.2"),
        ("move(b2, @a)", "1.5"),
        ("move(r1, @b)", "1.5 1.6"),
        ("fire(b1, b2)", "2"),
        ("fire(r1, b1)", "2 2.1"),
    ],
)
def test_reasons(game, call, reasons):
    answer = game.ask(call)
    assert answer.refused == reasons.split()
    assert (answer.machines[0].state.key() == game.position.state.key()) == bool(reasons)


def test_with_no_barrier_a_refusal_shows_the_cost_against_the_limit(game):
    assert "costs 3, but b1's movement is 2" in game.ask("move(b1, @top)").message


@pytest.mark.parametrize(
    ("question", "citations"),
    [
        ("move(b1, @b)", "1"),
        ("move(b1, @hill)", "1 1.3"),
        ("cost_to(@home, @b, allow=can_step(_, _), cost=step_cost(_, _))", "1"),
        ("cost_to(@home, @top, allow=can_step(_, _), cost=step_cost(_, _))", "1 1.3"),
        ("destinations(b1)", "1 1.1 1.2 1.3 1.4"),
    ],
)
def test_a_search_about_one_place_cites_only_a_cheapest_way(game, question, citations):
    answer = game.ask(question)
    assert (answer.error, answer.citations) == (None, citations.split())


def test_a_refusal_under_do_is_an_error(game):
    answer = game.ask("force(b1, @pond)")
    assert (answer.error, answer.refused) == ("refused", [])
    assert "[1.1]" in answer.message


@pytest.mark.parametrize(
    ("call", "choices", "outcome"),
    [
        ("moves(blue)", "pass", False),
        ("moves(blue)", "move(b1, @a)", True),
        ("moves(blue)", "move(b1, @a), pass", "too-many-choices"),
        ("moves(blue)", "move(b1, @c)", "refused"),
        ("moves(blue)", "move(r2, @a)", "refused"),
        ("moves(blue)", "fire(b1, r1)", "bad-answer"),
        ("moves(blue)", "moves(red)", "bad-answer"),
        ("moves(blue)", "", "too-few-choices"),
        ("moves(red)", "", False),
        ("one_shot(r1)", "fire(b2, r1)", None),
        ("one_shot(r1)", "fire(b2, r2)", "bad-answer"),
        ("one_shot(r1)", "fire(b2, r1), fire(b1, r1)", "too-many-choices"),
        ("one_shot(r1)", "aim(r1)", None),
        ("one_shot(r1)", "aim(r2)", "bad-answer"),
        ("must_fire(r2, 1)", "pass", "bad-answer"),
        ("must_fire(r2, 1)", "fire(r2, b1), pass", None),
        ("must_fire(r2, 1)", "fire(r2, b1), fire(r2, b2)", None),
        ("must_fire(r2, 3)", "fire(r2, b1), fire(r2, b2)", "dead-end"),
    ],
)
def test_offers(game, call, choices, outcome):
    answer = game.ask(call, choices=choices)
    assert (answer.error or answer.result) == outcome


def test_only_the_action_taken_from_an_offer_is_cited(game):
    assert game.ask("moves(blue)", choices="pass").citations == ["3"]
    assert game.ask("moves(blue)", choices="move(b1, @hill)").citations == ["1", "1.3", "3"]


def test_a_dead_end_is_a_cited_error(game):
    failure = game.ask("must_fire(r1, 3)").outcome.failure
    assert [each.citation for each in failure.sections] == ["3"]


def test_legal_actions_are_listed_a_parameter_at_a_time(game):
    menu = game.start("moves(blue)").menu
    (move,) = menu.actions()
    (unit,) = menu.options(move, ())
    assert str(unit) == "b1"
    assert [str(each) for each in menu.options(move, (unit,))] == ["a", "b", "fort", "hill"]


def test_the_list_of_another_players_piece_is_not_worked_out(make_game):
    game = make_game(
        """
        enum Side = blue, red
        [1] Acting
        action act(side from Side, n from {1 if side == red else unknown("blue's")}) by side: pass
        procedure play(): offer act to red once
        """,
        manifest="players: Side",
    )
    assert game.ask("play()", choices="act(red, 1)").error is None


def test_an_action_of_no_player_fails_in_every_mode(make_game):
    rules = "enum Side = blue\n[1] Acting\naction act(n from 1..2) by item(Side, n): pass"
    game = make_game(rules, manifest="players: Side")
    assert [game.ask(f"act({n})").error for n in (1, 2)] == [None, "none"]
