"""A machine's situation is plain data: it can be copied, compared and hashed."""

from random import Random

import pytest

from hexlex import HexlexError
from hexlex.game.chance import random_answer
from hexlex.runtime.linkage import Mode

RULES = """
    enum Side = blue, red
    kind Unit:
        var at: Place? = none
        var hits: int = 0 per phase
    var score(side: Side): int = 0
    [1] Procedures
    procedure fight(u: Unit) -> int:
        during phase:
            for turn in 1..2:
                roll die = d6
                set u.hits += die
                set score(red) += die
                choose to from Place by blue
                set u.at = to
                note "{u.hits}"
            return u.hits
    procedure parity() -> int:
        roll first = d6
        let odd = first % 2
        note "{first}"
        roll second = d6
        return odd + second
    procedure overwritten() -> int:
        roll x = d6
        roll y = d6
        set x = y
        roll z = d6
        return x
    procedure caller() -> int:
        roll x = d6
        let result = do parity()
        return result
    procedure reroll():
        let done = false
        while not done:
            roll x = d6
            set done = x == 6
    procedure undone():
        roll x = d6
        set score(red) += x
        set score(red) -= x
        roll y = d6
    procedure branches():
        roll x = d6
        if x > 3:
            roll y = d6
        else:
            roll z = d6
            note "low"
    procedure subset():
        roll x = d6
        choose some ys from 1..6 by blue where count(ys) == x
"""


@pytest.fixture(scope="module")
def game(make_game):
    position = "map: board\npieces: {u: {kind: Unit, at: a}}"
    return make_game(RULES, position, "areas: [a, b, c]", manifest="players: Side")


def after(machine, *answers):
    """A number is a die, and a text names an option."""
    machine = machine.copy()
    for answer in answers:
        if isinstance(answer, int):
            machine.answer((answer,))
        else:
            machine.answer(next(x for x in machine.request.options if str(x) == answer))
    return machine


@pytest.mark.parametrize("mode", Mode)
def test_copies_run_on_independently(game, mode):
    middle = after(game.start("fight(u)", mode), 2, "b")
    key, events = middle.key(), list(middle.context.events or ())
    one, other = after(middle, 6, "c"), after(middle, 1, "a")
    state = '"{score(red)} {u.hits} {Unit at @a} {Unit at @b} {Unit at @c}"'
    assert (one.result, one.context.notes) == (8, ["2", "8"])
    assert (other.result, other.context.notes) == (3, ["2", "3"])
    assert game.read(one, state) == "8 0 {} {} {u}"
    assert game.read(other, state) == "3 0 {u} {} {}"
    assert game.read(middle, state) == "2 2 {} {u} {}"
    assert (middle.key(), middle.context.events or []) == (key, events)


@pytest.mark.parametrize("mode", Mode)
def test_a_copy_forgets_no_attribute(game, mode):
    """`copy` lists them by hand. Each is marked, so that one left at its default shows."""
    machine = after(game.start("fight(u)", mode), 2)
    made_afresh = {"context", "_stack", "_menu", "vouched"}
    marks = {name: object() for name in vars(machine).keys() - made_afresh}
    vars(machine).update(marks)
    twin = machine.copy()
    assert vars(twin).keys() == vars(machine).keys()
    assert {name: getattr(twin, name) for name in marks} == marks
    assert twin.frames() == machine.frames()


@pytest.mark.parametrize("goes_back", [False, True])
def test_a_random_answer_is_trusted_only_for_its_own_request(game, goes_back):
    machine = game.start("fight(u)")
    faces = random_answer(machine, Random(0))
    if goes_back:
        choosing = after(machine, 1)
        machine.restore(choosing.state, choosing.frames(), choosing.request)
    else:
        machine.answer(faces)
    with pytest.raises(HexlexError, match="bad-answer"):
        machine.answer(faces)


def test_the_pieces_nearby_follow_every_move(make_game):
    """Copies share the table until one of them moves."""
    rules = "kind Unit:\n    var at: Place? = none\n"
    pieces = ", ".join(f"u{n}: {{kind: Unit, at: 0{n % 3 + 1}02}}" for n in range(7))
    grid = "grid: {columns: 4, rows: 3}"
    position = make_game(rules, f"map: board\npieces: {{{pieces}}}", grid).position
    world, random, states = position.world, Random(0), [position.state.copy()]
    at, units = world.rulebook.types["Unit"].fields["at"], [*world.pieces.values()]
    states[0].nearby.filled(world.places)
    for _ in range(200):
        states += [random.choice(states).copy()] * (len(states) < 8)
        random.choice(states).write(at, random.choice(units), random.choice([None, *world.places]))
        for state in states:
            assert state.nearby.table == [
                tuple(each for each in units if state.read(at, each) in place.neighbours)
                for place in world.places
            ]


def test_the_original_does_not_write_into_its_copy(game):
    original = after(game.start("fight(u)"), 2, "b")
    twin = original.copy()
    original.answer((5,))
    assert (game.read(original, "u.hits"), game.read(twin, "u.hits")) == (7, 2)


def test_a_copy_may_go_on_in_another_mode(game):
    middle = after(game.start("fight(u)"), 2, "b")
    assert {after(middle.copy(mode), 6, "c").result for mode in Mode} == {8}


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(
    ("call", "situations"),
    [
        ("parity()", 2),
        ("overwritten()", 1),
        ("caller()", 1),
        ("reroll()", 2),
        ("undone()", 1),
        ("branches()", 2),
        ("subset()", 6),
        ("fight(u)", 6),
    ],
)
def test_equal_situations_merge_and_others_do_not(game, mode, call, situations):
    start = game.start(call, mode)
    assert len({after(start, face).key() for face in range(1, 7)}) == situations


def test_a_reroll_returns_to_the_same_situation(game):
    start = game.start("reroll()")
    assert after(start, 1, 2, 3).key() == start.key()


@pytest.mark.parametrize("faces", [(0,), (7,), (1, 1), (), (True,)])
def test_a_bad_answer_changes_nothing(game, faces):
    machine = game.start("parity()")
    key = machine.key()
    with pytest.raises(HexlexError, match="bad-answer"):
        machine.answer(faces)
    assert machine.key() == key
    assert after(machine, 3, 4).result == 5
