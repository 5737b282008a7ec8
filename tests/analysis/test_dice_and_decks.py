"""Any dice, decks and shared victories: their odds against a count of every case, and records."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import comb
from random import Random

import pytest

import hexlex
from support import run

HEAD = "enum Side = blue, red, green\nenum Face = miss, flag, hit\n[1] Chance\n"
MANIFEST = "players: Side\n"


def odds_of(folder, call, *flags):
    found = run("odds", folder, call, "--json", *flags).json
    return {str(each["value"]): Fraction(each["probability"]) for each in found["outcomes"]}


def shares(values):
    counts = Counter(map(str, values))
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


BATTLE = ["miss", "miss", "flag", "hit", "hit", "hit"]
DICE = {
    "0..9": (1, range(10), sum),
    "sum(4, {-1, 0, 1})": (4, [-1, 0, 1], sum),
    "sum(2, {2, 3, 3, 4, 4, 5})": (2, [2, 3, 3, 4, 4, 5], sum),
    "digits(2, d6)": (2, range(1, 7), lambda f: f[0] * 10 + f[1]),
    "digits(2, {0, 0, 5})": (2, [0, 0, 5], lambda f: f[0] * 10 + f[1]),
    "battle()": (1, BATTLE, lambda f: f[0]),
    "pool(3, battle())": (3, BATTLE, lambda f: sorted(f, key=BATTLE.index, reverse=True)),
}


@pytest.mark.parametrize("written", DICE)
def test_the_odds_of_a_die_are_those_of_every_throw(make_ruleset, written):
    count, faces, read = DICE[written]
    type_ = "list of Face" if "pool" in written else "Face" if "battle" in written else "int"
    folder = make_ruleset(
        f"{HEAD}rule battle() -> list of Face = {{{', '.join(BATTLE)}}}\n"
        f"procedure throw() -> {type_}:\n    roll x = {written}\n    return x\n"
    )
    assert odds_of(folder, "throw()") == shares(map(read, product(faces, repeat=count)))


HITS = f"""{HEAD}procedure hits(n: int) -> int:
    roll faces = pool(n, {{miss, flag, hit, hit}})
    return count(f for f in faces if f == hit)
procedure play():
    let n = do hits(2)
    roll die = digits(2, 0..9)
    victory {{s for s in Side if s != green or n == 2}}
"""


def test_a_large_pool_of_symbols_is_counted_and_not_listed(make_ruleset):
    assert odds_of(make_ruleset(HITS), "hits(200)")["200"] == Fraction(1, 2**200)


def test_symbols_are_given_and_recorded_by_name(make_ruleset, tmp_path):
    example = (
        "title: All\nsteps: [{do: play(), dice: [hit, hit, 0, 7], victory: [green, blue, red]}]"
    )
    folder = make_ruleset(HITS, {"examples/all.yaml": example}, MANIFEST)
    assert run("test", folder).status == 0
    told = run("explain", folder, "play()", "--dice", "flag,hit,0,7", "--json").json
    assert (told["winner"], told["winners"]) == ("blue", ["blue", "red"])
    assert (
        "is 7 (0 and 7)"
        in run("explain", folder, "play()", "--dice", "flag,hit,0,7", "--words").out
    )
    assert "has no face 3" in run("explain", folder, "hits(1)", "--dice", "3").err
    ruleset = hexlex.load(folder)
    assert ruleset.explain("hits(2)", dice=["hit", "miss"]).value == 1
    game = ruleset.start()
    assert game.options() == ["miss", "flag", "hit"]
    game.answer(["hit", "flag"])
    game.answer([0, 7])
    game.save(tmp_path / "game.jsonl")
    assert '["hit","flag"]' in (tmp_path / "game.jsonl").read_text().replace(" ", "")
    replayed = run("replay", folder, tmp_path / "game.jsonl", "--json").json
    assert (replayed["verified"], replayed["winners"]) == (True, ["blue", "red"])
    wins = run("simulate", folder, "--games", 20, "--json").json["wins"]
    assert wins["blue"] == wins["red"] == 20 > wins["green"] > 0


@pytest.mark.parametrize(("written", "won"), [("{}", []), ("{red, red}", ["red"]), ("none", [])])
def test_a_list_of_one_winner_or_none(make_ruleset, written, won):
    folder = make_ruleset(f"{HEAD}procedure play(): victory {written}\n", manifest=MANIFEST)
    told = hexlex.load(folder).explain("play()")
    assert (told.winners, told.winner) == (won, next(iter(won), None))


# Each move as a statement, and as what it does to one real order of the cards: all the orders that
# it may leave, with what has been seen.
MOVES = {
    "draw 2 xs from pile\nset seen += xs": lambda d, s: [(d, s + d[:2])],
    "draw x from pile\nset pile -= {x}\nset seen += {x}": lambda d, s: [(d[1:], s + d[:1])],
    "draw x from pile\nset pile = pile - {x} + {x}": lambda d, s: [(d[1:] + d[:1], s)],
    "draw 3 xs from pile\nset pile = reverse(xs) + (pile - xs)": lambda d, s: [
        (d[:3][::-1] + d[3:], s)
    ],
    "set pile = shuffled(pile)": lambda d, s: [(each, s) for each in permutations(d)],
    "set pile = shuffled({7, 8}) + pile": lambda d, s: [((7, 8, *d), s), ((8, 7, *d), s)],
}


@pytest.mark.parametrize("seed", range(12))
def test_a_deck_has_the_odds_of_every_order(make_ruleset, seed):
    moves = [*Random(seed).sample(list(MOVES), 3), next(iter(MOVES))]
    chances = Counter()
    for order in permutations([1, 2, 2, 3]):
        chances[order, ()] += Fraction(1, 24)
    for move in moves:
        before, chances = chances, Counter()
        for case, chance in before.items():
            for each in (after := MOVES[move](*case)):
                chances[each] += chance / len(after)
    expected = Counter()
    for (_, seen), chance in chances.items():
        expected[str(list(seen))] += chance
    body = "".join(
        "    if true:\n        " + each.replace("\n", "\n        ") + "\n" for each in moves
    )
    folder = make_ruleset(
        f"var pile: deck of int = shuffled({{1, 2, 2, 3}})\n{HEAD}"
        "procedure deal() -> list of int:\n"
        f"    let seen: list of int = {{}}\n{body}    return seen\n"
    )
    assert odds_of(folder, "deal()") == expected


PACK = f"""var pack: deck of int = shuffled(1..52)
{HEAD}procedure pair() -> bool:
    draw 2 cards from pack
    set pack = reverse(cards) + (pack - cards)
    draw top from pack
    return top % 13 == first(cards) % 13
procedure top() -> int:
    draw card from pack
    return card
"""


def test_a_pack_of_52_is_never_listed(make_ruleset):
    assert odds_of(make_ruleset(PACK), "pair()")["True"] == Fraction(3, 51)


ACES = """procedure aces(n: int) -> int:
    draw n cards from pack
    set pack -= cards
    return count(c for c in cards if c <= 4)
"""


def test_a_hand_that_is_only_counted_is_not_listed(make_ruleset):
    expected = {str(n): Fraction(comb(4, n) * comb(48, 13 - n), comb(52, 13)) for n in range(5)}
    assert odds_of(make_ruleset(PACK + ACES), "aces(13)") == expected


def test_cards_are_told_apart_if_the_rest_of_the_deck_is_read(make_ruleset):
    then = "procedure then() -> int:\n    do aces(2)\n    return do top()\n"
    folder = make_ruleset(PACK.replace("1..52", "1..6") + ACES + then)
    assert odds_of(folder, "then()") == shares(range(1, 7))
    assert odds_of(folder, "aces(2)", "--of", "1 in pack")["True"] == Fraction(4, 6)


def test_a_position_gives_a_deck_top_first(make_game):
    game = make_game(PACK, "state: {pack: [5, [9, 7, 7], 1]}")
    assert game.value("top()") == 5
    assert game.value("pack") == [5, [7, 7, 9], 1]
    assert game.value("{count(pack), count(pack - {9, 4})} + sorted(pack)") == [5, 4, 1, 5, 7, 7, 9]
    assert game.value("9 in pack and 2 not in pack")
    assert make_game(PACK, "state: {pack: []}").ask("top()").error == "no-options"


def test_a_deck_is_held_to_the_limit_on_lists(make_game):
    game = make_game(
        f"{PACK}procedure grow():\n    while true: set pack += pack\n", list_length=500
    )
    assert "`list_length` is 500" in game.ask("grow()").message
