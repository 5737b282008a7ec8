"""No speed-up may change a value, a citation, an assumption or an error."""

import ast
import marshal
from random import Random

import pytest

from compiler.random_rules.rulebooks import Rulebook
from hexlex.compiler.blocks import Blocks
from hexlex.compiler.tidying import tidied
from hexlex.compiler.writer import ALL_SPEEDUPS, Speedups, Target
from hexlex.core.source import Source
from hexlex.game.answers import plain_answer
from hexlex.game.chance import random_answer
from hexlex.game.checksums import Checksums
from hexlex.game.starts import starting_position
from hexlex.loading.position import find_position
from hexlex.loading.questions import Questions
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.context import RuleError
from hexlex.runtime.linkage import Mode, entry_name
from hexlex.runtime.plain import plain_value
from hexlex.runtime.support import invariants
from support import FORD, write_ruleset

SETTINGS = [ALL_SPEEDUPS, *(ALL_SPEEDUPS & ~each for each in Speedups), *Speedups]

HEAD = """
enum Side = blue, red
enum Ground = flat, rough, bog
kind Place:
    ground: Ground = flat
    var mined: bool = false
kind Edge:
    road: bool = false
kind Unit:
    side: Side
    speed: int
    var at: Place? = none
    var tired: bool = false per turn
var late: bool = false
[1] Play
procedure play():
    for n in 1..3:
        set late = n > 1
        during turn:
            for side in Side:
                offer move, mine to side
                note "{ {cost_to(u.at, homes(u.side), allow=open(u, _, _)) for u in Unit} }"
                note "{ {count(ways(u)) for u in Unit} }"
                for u in Unit:
                    let near = reach(u.at, allow=open(u, _, _), stop=halts(u, _), within=n)
                    note "{title(u)} of {title(u.side)}: {near - {u.at} - homes(u.side)}"
                    note "{u.at.ground in {rough, bog}} {u.speed in few()} {count(stack(u.at))}"
                    note "{ {rough_near(p, n) for p in near if p.ground not in {bog}} }"
action move(u from Unit, to from ways(u)) by u.side:
    set u.at = to
    set u.tired = true
action mine(u from Unit) by u.side:
    set u.at.mined = true
    set u.tired = true
forbid move(u, _) when u.tired
forbid mine(u) when u.tired
[2] Ways
rule ways(u: Unit) -> list of Place =
    reach(u.at, allow=open(u, _, _), cost=price(u, _, _), stop=halts(u, _), within=u.speed)
rule open(u: Unit, from: Place, to: Place) -> bool = true
rule price(u: Unit, from: Place, to: Place) -> number = going(to.ground)
rule few() -> list of int = 1..3
rule stack(p: Place) -> list of Unit = {e for e in Unit at p if not e.tired}
rule rough_near(p: Place, n: int) -> int = count(q for q in around(p, n) if q.ground == rough)
[3] Home
rule homes(side: Side) -> list of Place = {p for p in Place if is_home(p, side)}
[3.1] Bogs and edges
rule is_home(p: Place, side: Side) -> bool =
    p.ground == bog if side == red else count(neighbours(p)) < 3
[4] Watched
rule watched(side: Side, p: Place) -> bool =
    any(e.side != side and not e.tired for e in Unit at neighbours(p))
[4.1] Danger
rule danger(p: Place) -> int = count(q for q in around(p, 1) if q.mined)
"""
# Each generated ruleset has one line of each of these groups, in a section of its own.
CHOICES = [
    [
        f"table going(g: Ground) -> number:\n    | g | cost |\n    | flat | 1 |\n"
        f"    | rough | {rough} |\n    | bog | {bog} |"
        for rough, bog in [("2", "3?"), ("3/2?", "0"), ("2?", "?"), ("4/3", "9?")]
    ],
    [
        f"rule halts(u: Unit, p: Place) -> bool = {test}"
        for test in ("watched(u.side, p)", "danger(p) > 0", "false", "p.ground == rough")
    ],
    [
        f"forbid open(u, from, to) when {test}"
        for test in (
            "to.ground == bog and u.side == blue",
            "watched(u.side, from) and watched(u.side, to)",
            "any(e.side != u.side for e in Unit at to)",
            "all(e.tired for e in Unit at {from, to}) and danger(to) > 1",
            "row(to) != none and to == neighbour(from, bearing(@0202, @0302)) and u.speed > 2",
            "column(to) == 3 and any(e.road for e in sides_crossed(to, @0105))",
            "row(to) == 2 and count(corners_touched(@0101, to)) > 0",
        )
    ],
    [
        "override price(_, from, to) to 1/2 when edge(from, to).road",
        "modify price(u, _, _) by 1/5 when u.speed > 3",
        "modify price(u, from, _) by 1 when watched(u.side, from)",
        "modify price(u, _, to) to it * 2 when to in homes(u.side)",
    ],
    [
        "modify price(u, from, _) by 1 when from == u.at and watched(u.side, from)",
        "assumed: A guess.\nmodify price(_, _, to) by 1 when to.mined",
        "modify price(u, _, _) by 1/2 when late and u.side == red",
        "modify price(u, _, _) by 1 if u.tired else 0",
        "modify ways(u) by {p for p in neighbours(u.at) if p not in reach(u.at, within=0)}",
    ],
]
GRIDS = [
    "grid: {columns: 6, rows: 5}",
    "grid: {columns: 6, rows: 5, shape: square}",
    "grid: {columns: 6, rows: 5, wraps: east-west}",
    "grid: {columns: 6, rows: 5, shape: square, diagonals: true, wraps: both}",
]


def generated(folder, seed):
    random = Random(seed)
    rules = HEAD + "".join(
        f"[{number}] More\n{random.choice(group)}\n" for number, group in enumerate(CHOICES, 5)
    )
    hexes = random.sample([f"0{c}0{r}" for c in range(1, 7) for r in range(1, 6)], 14)
    ground = f"{{ground: rough, at: [{', '.join(hexes[:7])}]}}, {{ground: bog, at: [{hexes[7]}]}}"
    pieces = "".join(
        f"  u{n}: {{kind: Unit, side: {('blue', 'red')[n % 2]}, speed: {2 + n % 3}, at: {at}}}\n"
        for n, at in enumerate(hexes[8:])
    )
    box = seed % 3 == 2
    edges = "{road: true, along: [0103, 0203, 0303, 0403]}" + ", {along: [0101, box, 0605]}" * box
    files = {
        "maps/m.yaml": f"{GRIDS[seed % len(GRIDS)]}\nplaces: [{ground}]\nedges: [{edges}]\n"
        + "areas: [box]\n" * box,
        "scenarios/start.yaml": f"map: m\npieces:\n{pieces}",
    }
    return write_ruleset(folder, rules, files, "players: Side\n")


def start(ruleset, position, speedups):
    ruleset.speedups = speedups
    ruleset._programs.clear()
    return find_position(ruleset, position)


def story(position, mode, seed, most, call="play()"):
    """Each answer of a random game, with the notes, the state and the citations that it led to."""
    machine, random, told = position.machine(mode), Random(seed), []
    checksums, c = Checksums(position.world), machine.context
    asked = Questions(position).check(Source("<question>", call).whole())
    try:
        machine.call(asked.routine, tuple(machine.evaluate(each) for each in asked.arguments))
        while machine.request and len(told) < most:
            c.forget()
            options = plain_value(getattr(machine.request, "options", ()))
            machine.answer(answer := random_answer(machine, random))
            told.append(
                [options, plain_answer(answer), c.notes, checksums.of(machine.state), c.cited]
            )
    except RuleError as failure:
        return [*told, [str(failure), 0]]
    return [*told, [plain_value(machine.result), c.cited]]


def assert_all_alike(ruleset, name, seed, settings, most=60, call="play()"):
    expected = story(start(ruleset, name, Speedups(0)), Mode.TRACED, seed, most, call)
    for speedups in settings:
        position = start(ruleset, name, speedups)
        for _ in range(2):  # The second time, all that can be kept has been.
            assert story(position, Mode.CITED, seed, most, call) == expected, speedups
        plain = story(position, Mode.PLAIN, seed, most, call)
        assert [each[:-1] for each in plain] == [each[:-1] for each in expected], speedups
    assert story(start(ruleset, name, ALL_SPEEDUPS), Mode.TRACED, seed, most, call) == expected
    return expected


@pytest.mark.parametrize("seed", range(16))
def test_generated_games_on_a_map(tmp_path, seed):
    ruleset = LoadedRuleset(generated(tmp_path, seed)).require_sound()
    assert_all_alike(ruleset, "start", seed, SETTINGS if seed < 2 else SETTINGS[:1])


# Work that looks the same from one piece, or one state, to the next, and often is not.
LOOKALIKES = """
enum Side = blue, red
enum Mood = calm, angry
kind Place:
    high: bool = false
kind Unit:
    side: Side
    speed: int
    var at: Place? = none
    var mood: Mood = calm
[1] Play
procedure play():
    for n in 1..4:
        for u in Unit:
            offer rest(u, _), go(u, _), leave(u), land(u, _) to u.side once
            do look(u, n)
            choose some party from {e for e in Unit if e.side == u.side} by u.side
            choose one from {e for e in Unit for _ in 1..2} - party by u.side
            choose two from {e.speed for e in Unit} - {one.speed} by u.side
            choose three from {n for _ in Unit} by u.side
        offer leave, go to blue once
action rest(u from Unit, mood from {angry, calm, angry}) by u.side: set u.mood = mood
action go(u from Unit, to from range(u, 2)) by u.side: set u.at = to
action leave(u from Unit) by u.side: set u.at = none
action land(u from Unit, to from Place) by u.side: set u.at = to
forbid leave(u) when u.at == none or u.mood == calm
forbid land(u, _) when u.at != none
forbid rest(u, _) when u.speed == 2 and present() > 3
[2] Looking
procedure look(u: Unit, n: int):
    note "{present()} {present() supposing u.at = none} {present() supposing u.at = @0101}"
    note "{on_hills()} {stacked()} { {count(e for e in Unit if e.mood == m) for m in Mood} }"
    note "{ {lead(e, u) + lead(u, e) for e in Unit} }"
    roll first_pause = d2  # Each stretch has its own citations.
    note "{ {count(range(e, k)) for e in Unit for k in 1..2} }"
    note "{ {count(moody_range(e)) for e in Unit} }"
    note "{ {count(reach(@0202, stop=halts(e, _), within=2)) for e in Unit} }"
    note "{ {cost_to(e.at, @0101, allow=open(e, _, _)) for e in Unit if e.at != none} }"
    roll second_pause = d2
    note "{floor((n - 4) / 2)} {ceil((n - 4) / 2)} {n < u.speed / 2} {u in friends(blue)}"
    note "{friends(blue) + {u} - {u}} {toll(u.mood) + worth(u)}"
    roll third_pause = d2
    if n == 4 and u.mood == angry: note "{count(Unit at {e.at for e in Unit})}"
[3] Counts
rule present() -> int = count(u for u in Unit if u.at != none)
rule on_hills() -> int = count(u for u in Unit if u.at != none and u.at.high)
rule stacked() -> int = count(p for p in Place if count(Unit at p) > 0 and p.high)
rule friends(side: Side) -> list of Unit = {u for u in Unit if u.side == side}
rule pull(u: Unit) -> int = sum(e.speed for e in Unit if e.side == u.side and e.mood == calm)
rule lead(a: Unit, b: Unit) -> int = pull(a) + present() - b.speed
[4] Ranges
rule range(u: Unit, steps: int) -> list of Place =
    {} if u.at == none else reach(u.at, allow=open(u, _, _), stop=halts(u, _), within=steps)
rule moody_range(u: Unit) -> list of Place = reach(@0202, allow=likes(u, _, _), within=2)
rule likes(u: Unit, from: Place, to: Place) -> bool = u.mood == calm or to.high
rule open(u: Unit, from: Place, to: Place) -> bool = true
rule halts(u: Unit, p: Place) -> bool = p.high and u.speed < 2
rule watched(side: Side, p: Place) -> bool = any(e.side != side for e in Unit at neighbours(p))
[4.1] Zones
forbid open(u, from, to) when watched(u.side, from) and (to.high or watched(u.side, to))
[4.2] Scouts
assumed: A guess.
permit open(u, _, _) when u.speed == 3 despite [4.1]
[5] Worth
table toll(mood: Mood) -> int:
    | mood  | toll |
    | calm  | 1    |
    | angry | 2?   |
rule worth(u: Unit) -> int = u.speed
[5.1] Anger
modify worth(u) to it * 2 when u.mood == angry
[5.2] Absence
override worth(u) to 1 when u.at == none
[5.3] Haste
forbid likes(u, _, _) when u.speed == 3
[5.4] No haste
replaces: [5.3]
assumed: Another guess.
"""


def lookalikes(folder, side):
    """Pieces start in a stack, so that their searches could be shared."""
    stands = [("blue", 1, "0202"), ("blue", 3, "0202"), ("red", 1, "0202"), ("blue", 1, "0202")]
    stands += [(side, 2, "0403"), ("red", 1, "none")]
    pieces = "".join(
        f"  u{n}:\n    kind: Unit\n    side: {side}\n    speed: {speed}\n    at: {at}\n"
        for n, (side, speed, at) in enumerate(stands)
    )
    files = {
        "maps/m.yaml": "grid: {columns: 5, rows: 4}\nplaces: [{high: true, at: [0201, 0302]}]",
        "scenarios/start.yaml": f"map: m\npieces:\n{pieces}",
    }
    folder = write_ruleset(folder, LOOKALIKES, files, "players: Side\n")
    return LoadedRuleset(folder).require_sound()


@pytest.mark.parametrize(("seed", "side"), [*enumerate(["red", "red?", "blue", "blue?"])])
def test_work_that_only_looks_alike(tmp_path, seed, side):
    told = assert_all_alike(lookalikes(tmp_path, side), "start", seed, SETTINGS[:1], 200)
    assert len(told) > 100


def test_what_opening_an_offer_has_found_changes_no_pick(tmp_path):
    """A copy of a machine knows nothing of that."""
    machine, random = (
        find_position(lookalikes(tmp_path, "red"), "start").machine(Mode.PLAIN),
        Random(0),
    )
    machine.call(machine.context.world.rulebook.routines["play"], ())
    for _ in range(100):
        for seed in range(5):
            picks = [random_answer(each, Random(seed)) for each in (machine, machine.copy())]
            assert picks[0] == picks[1]
        machine.answer(random_answer(machine, random))


CROWD = """
enum Side = blue, red
kind Unit:
    var at: Place? = none
    var load: int = 0 per turn
var most: int = 5
[1] Play
procedure play():
    for n in 1..20:
        during turn:
            for _ in 1..6: offer move, lift, tighten to blue once finish when false
action move(u from Unit, to from Place) by blue: set u.at = to
action lift(u from Unit) by blue: set u.load += 1
action tighten(n from 3..5) by blue: set most = n
rule weight(p: Place) -> int = sum(e.load for e in Unit at p)
[2] Limits
always all({} for u in Unit if u.at != none)
"""
LIMITS = [
    "count(Unit at u.at) < 3",
    "count(Unit at u.at) + weight(u.at) < most",
    "u.load < 2 or count(Unit at u.at) > 1",
    "count(Unit at u.at) > 1 or u.at != @0101",
    "u.load == 0 or count(e for e in Unit if e.load > 0) < 4",
    "count(Unit at neighbours(u.at)) < 7",
]


@pytest.mark.parametrize("limit", LIMITS)
def test_an_invariant_of_many_pieces_fails_at_the_same_step_and_piece(tmp_path, monkeypatch, limit):
    """The first two start together, so that one can be left alone."""
    monkeypatch.setattr(invariants, "_FEWEST_PIECES", 1)
    hexes = ["0101", *(f"0{column}0{row}" for column in range(1, 7) for row in (1, 3, 5, 7))]
    pieces = "".join(f"  u{n}: {{kind: Unit, at: {at}}}\n" for n, at in enumerate(hexes))
    files = {
        "maps/m.yaml": "grid: {columns: 6, rows: 7}",
        "scenarios/start.yaml": f"map: m\npieces:\n{pieces}",
    }
    folder = write_ruleset(tmp_path, CROWD.format(limit), files, "players: Side\n")
    ruleset, stories = LoadedRuleset(folder).require_sound(), []
    for speedups in Speedups(0), Speedups.CHANGED_PIECES, ALL_SPEEDUPS:
        position = start(ruleset, "start", speedups)
        stories.append([story(position, Mode.PLAIN, seed, 120) for seed in range(4)])
    assert stories[0] == stories[1] == stories[2]
    assert any("does not hold" in str(each[-1]) for each in stories[0])


def test_an_invariant_sees_a_write_to_a_piece_that_never_moves(make_game, monkeypatch):
    monkeypatch.setattr(invariants, "_FEWEST_PIECES", 1)
    rules = """
        kind Fort:
            at: Place
            var ruined: bool = false
        kind Unit:
            var at: Place? = none
        [1] Shelter
        action wait(): pass
        action raze(f from Fort): set f.ruined = true
        procedure siege(f: Fort):
            do wait()
            do raze(f)
        always all(not any(f.ruined for f in Fort at u.at) for u in Unit if u.at != none)
    """
    position = "map: board\npieces: {keep: {kind: Fort, at: a}, guard: {kind: Unit, at: a}}"
    with pytest.raises(RuleError, match="guard"):
        make_game(rules, position, "areas: [a]").start("siege(keep)")


TIDIED = """
[1] Turns
procedure carried(top: int) -> int:
    let seen = false
    let late = false
    for n in 1..top:
        if n == 1:
            set seen = true
            set late = false
        else:
            set late = n > 2
        if late:
            if seen: return n
    return 0
procedure copied(top: int) -> int:
    let total = 0
    let seen = false
    let goes = false
    for n in 1..top:
        if n == 1:
            set seen = true
            set goes = true
        else:
            set goes = n > 2
        if goes:
            if seen: set total = n
    return total
[2] Bars
rule open(n: int) -> bool = true
forbid open(n) when n < 2
forbid open(n) when toll(n) > 1
forbid open(n) when n == 3
table toll(n: int) -> int:
    | n    | toll |
    | 1..4 | 1    |
"""


def test_tidying_keeps_what_a_later_turn_of_a_loop_reads(make_game):
    game, calls = make_game(TIDIED), ["carried(2)", "carried(5)", "copied(2)", "copied(4)"]
    assert [game.start(each, Mode.PLAIN).result for each in calls] == [0, 3, 1, 4]


def test_a_long_run_of_lets_does_not_become_one_expression():
    lets = "".join(f"    l{n + 1} = l{n} + 1\n" for n in range(2000))
    function = tidied(ast.parse(f"def f(l0):\n{lets}    return l2000").body[0])
    exec(compile(ast.Module([function], []), "<test>", "exec"), names := {})
    assert names["f"](1) == 2001
    assert 100 < len(function.body) < 1000


def test_a_forbid_that_may_fail_is_tested_though_another_applies(make_game):
    game = make_game(TIDIED)
    machine = game.position.machine(Mode.PLAIN)
    assert game.read(machine, "{open(n) for n in 1..4}") == [False, True, False, True]
    with pytest.raises(RuleError, match="no entry"):
        game.read(machine, "open(0)")


def test_a_lazy_search_puts_off_an_error_until_the_list_is_wanted(make_game):
    rules = """
        enum Side = blue
        [1] Moving
        procedure play(): offer go to blue
        action go(to from reach(@a, cost=toll(_, _)) - {@a}) by blue: pass
        rule toll(from: Place, to: Place) -> int = unknown("the toll") if to == @c else 1
    """
    board = "areas: [a, b, c]\nedges: [{along: [a, b, c]}]"
    machine = make_game(rules, board=board, manifest="players: Side").start("play()")
    (go,) = machine.menu.actions()
    with pytest.raises(RuleError, match="the toll"):
        list(machine.menu.options(go, ()))


@pytest.mark.parametrize("seed", range(6))
def test_generated_procedures(tmp_path, seed):
    folder = write_ruleset(tmp_path, Rulebook(seed).text, manifest="players: Colour\n")
    settings = [ALL_SPEEDUPS, Speedups.INLINING, Speedups.CACHES, Speedups.DIRECT_CALLS]
    settings += [Speedups.SHORT_FORMS, Speedups.TIDYING]
    assert_all_alike(LoadedRuleset(folder).require_sound(), None, seed, settings, call="main(3, 2)")


@pytest.mark.parametrize(
    ("ruleset", "name"),
    [(FORD, "crossing"), ("aslsk3", "demo"), ("napoleon", "demo"), ("patton", "demo")],
)
def test_real_games(ruleset, name):
    told = assert_all_alike(LoadedRuleset(ruleset).require_sound(), name, 1, SETTINGS[:1])
    assert len(told) > 10


@pytest.mark.parametrize("ruleset", ["aslsk3", "attaque", "napoleon", "patton", FORD])
def test_a_frame_holds_the_same_locals_in_every_mode(monkeypatch, ruleset):
    """Patton's combat hands the attackers to a rule that, once inlined, does not read them."""
    frames, finish = {mode: {} for mode in Mode}, Blocks.finish

    def noting(blocks):
        finish(blocks)
        named = {each.name: each.needs for each in blocks._blocks if each.is_named}
        frames[blocks._writer.target.mode] |= named

    monkeypatch.setattr(Blocks, "finish", noting)
    position = starting_position(LoadedRuleset(ruleset), None)[1]
    for routine in position.ruleset.rulebook.routines.values():
        if not routine.is_pure and position.program.active_rules.definition(routine):
            for mode in Mode:
                position.program.link(position.world, mode).function(entry_name(routine))
    assert frames[Mode.PLAIN] == frames[Mode.CITED] == frames[Mode.TRACED] != {}


MANY_BRANCHES = "procedure go(a: int) -> list of int:\n    if a == 0:\n        roll die = d6\n"
MANY_BRANCHES += "".join(f"    elif a == {n}: pass\n" for n in range(1, 50))
MANY_BRANCHES += f"    return {{{', '.join(['a + 1'] * 300)}}}\n"
MANY_SEARCHES = f"rule far(p: Place) -> bool = {' + '.join(['column(p)'] * 40)} > 9\n"
MANY_SEARCHES += "procedure go(p: Place):\n" + '    note "{reach(p, stop=far(_))}"\n' * 100


@pytest.mark.parametrize("rules", [MANY_BRANCHES, MANY_SEARCHES], ids=["branches", "searches"])
def test_inlining_does_not_multiply_the_size_of_the_code(tmp_path, rules):
    ruleset, sizes = LoadedRuleset(write_ruleset(tmp_path, f"[1] Go\n{rules}")).require_sound(), []
    name = entry_name(ruleset.rulebook.routines["go"])
    for speedups in ALL_SPEEDUPS & ~Speedups.INLINING, ALL_SPEEDUPS:
        program = start(ruleset, None, speedups).program
        sizes.append(
            len(marshal.dumps(program.unit(name, Target(Mode.PLAIN, speedups=speedups)).code))
        )
    assert sizes[1] < 5 * sizes[0]
