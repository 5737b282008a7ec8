from fractions import Fraction

import pytest

RULES = r"""
    enum Result = AL, NE, DR
    enum Nation = britain, spain, france
    record Footing:
        reinforcement: int
        maximum: int
        note: text = "plain"
    [1] Tables
    table crt(die: 1..6, odds: number) -> Result:
        | die \ odds | 1:2 | 1:1 | 2.5 |
        |------------|:---:|----:|-----|
        | 1..2       | AL  | NE  | DR? | # The ink has run.
        | 3, 5       | NE  | ?   | DR  |
        | else       | DR  | DR  | NE  |
    table turned(a: int, b: bool) -> int:
        | b \ a | ..0 | 1..2 | 7.. |
        | true  | -1  | +2   | 3   |
        | false | 4   | 5    | 6   |
    table footing(n: Nation) -> Footing:
        | n              | maximum | reinforcement |
        | britain, spain | ?       | 1             |
        | france         | 9?      | 2             |
    table pair(n: Nation?, gun: text) -> list of int:
        | gun   | n       | hits   |
        | 88LL  | *       | 1, 2   |
        | "a,b" | spain   | {}     |
        | 0101  | none    | {3}    |
        | else  | britain | 4      |
        | else  | else    | {5, 5} |
    table odd_text(n: 1..6) -> text?:
        | n | text    |
        | 1 | "a | b" |
        | 2 | none    |
        | 3 | "none"  |
        | 4 | "why?"  |
        | 5 | "#1"    |
        | 6 | -       |
    table dash(mark: text) -> text:
        | mark | meaning |
        | +    | plus    |
        | -    | -       |
    table cell(n: Nation) -> Footing:
        | n | footing                             |
        | * | Footing(reinforcement=1, maximum=2) |
    table kill(gun: text, ammo: text, range: 0..) -> int from "tables/kill.csv"
    table worth(p: Place) -> int:
        | p           | worth |
        | 0101, @0102 | 3     |
        | else        | 0     |
"""
CSV = (
    b"\xef\xbb\xbf"
    + "\r\n".join(
        [
            '# From the "back page',
            'gun,ammo \\ range,"0, 1",2..',
            "88LL,AP,27,26?,# Blurred",
            "",
            "75é,HE, ? ,7,,",
        ]
    ).encode()
)


@pytest.fixture(scope="module")
def game(make_game):
    files = {"tables/kill.csv": CSV}
    return make_game(RULES, "map: board", "grid: {columns: 1, rows: 3}", files)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("{crt(d, 1/2) for d in 1..6}", ["AL", "AL", "NE", "DR", "NE", "DR"]),
        ("crt(odds=2/2, die=1)", "NE"),
        ("crt(6, 5:2)", "NE"),
        ("columns(crt)", [Fraction(1, 2), 1, Fraction(5, 2)]),
        ("rows(crt)", [1, 2, 3, 5, 4, 6]),
        ("{turned(a, true) for a in {-99, 0, 1, 2, 7, 99}}", [-1, -1, 2, 2, 3, 3]),
        ("columns(turned)", [0, 1, 2, 7]),
        ("rows(turned)", [True, False]),
        ("footing(spain).reinforcement", 1),
        ("footing(france).reinforcement", 2),
        ("footing(france).note", "plain"),
        ('pair(none, "88LL")', [1, 2]),
        ('pair(britain, "88LL")', [1, 2]),
        ('pair(spain, "a,b")', []),
        ('pair(none, "0101")', [3]),
        ('pair(britain, "a")', [4]),
        ('pair(spain, "a")', [5, 5]),
        ("{odd_text(n) for n in 1..6}", ["a | b", None, "none", "why?", "#1", "-"]),
        ("cell(spain).maximum", 2),
        ('dash("-")', "-"),
        ("footing(spain) != none", True),
        ('kill("88LL", "AP", 1)', 27),
        ('kill("75é", "HE", 40)', 7),
        ("{worth(p) for p in Place}", [3, 3, 0]),
    ],
)
def test_stated_cells(game, question, value):
    answer = game.ask(question)
    assert (answer.value, answer.assumptions) == (value, [])


@pytest.mark.parametrize(
    ("question", "value", "why"),
    [
        ("crt(2, 5/2)", "DR", "The ink has run."),
        ("crt(2, 5/2) == crt(2, 5/2)", True, "The ink has run."),
        ("footing(france).maximum", 9, ""),
        ("footing(france) == Footing(reinforcement=2, maximum=9)", True, ""),
        ("footing(france)", {"reinforcement": 2, "maximum": 9, "note": "plain"}, ""),
        ("first({footing(france)}).maximum", 9, ""),
        ('kill("88LL", "AP", 2)', 26, "Blurred"),
    ],
)
def test_assumed_cells(game, question, value, why):
    answer = game.ask(question)
    assert (answer.value, answer.assumptions) == (value, [why])


@pytest.mark.parametrize(
    ("question", "code", "words"),
    [
        ("crt(5, 1)", "unknown", "`crt` at row 3, 5, column 1:1"),
        ("footing(spain).maximum", "unknown", "row britain, spain, column maximum"),
        ("footing(spain) == footing(france)", "unknown", "column maximum"),
        ('"{footing(spain)}"', "unknown", "column maximum"),
        ('kill("75é", "HE", 0)', "unknown", "`kill`"),
        ("crt(1, 3/2)", "gap", "3/2"),
        ("turned(3, true)", "gap", "turned(3, true)"),
        ('kill("88ll", "AP", 0)', "gap", "88ll"),
        ("crt(3 + 4, 1)", "out-of-range", "7"),
    ],
)
def test_what_stops_a_lookup(game, question, code, words):
    answer = game.ask(question)
    assert answer.error == code
    assert words in answer.message


def test_keys_and_cells_may_name_declared_pieces(make_game):
    rules = """
        kind Card
        piece ace: Card
        piece king: Card
        piece jack: Card
        [1] Trumps
        table beaten_by(card: Card) -> list of Card:
            | card | cards     |
            | king | ace       |
            | jack | king, ace |
            | else | {}        |
    """
    game = make_game(rules, "pieces: {two: {kind: Card}}")
    assert game.value("{beaten_by(c) for c in Card}") == [[], ["ace"], ["king", "ace"], []]
    assert game.value("ace in beaten_by(first(rows(beaten_by)))") is True
