"""The corners of amendments that the generated cases do not reach."""

import pytest


@pytest.fixture(scope="module")
def game(make_game):
    return make_game("""
        [1] Rules
        rule clash(n: int) -> int = 0
        rule bare(n: int) -> int
        rule lazy(n: int) -> int = 6 // n
        rule allowed(n: int) -> bool = 6 // n > 0
        rule ordered(n: int) -> int = n
        rule twice(n: int) -> int = n
        rule open(n: int) -> int = n
        rule die(n: int) -> 1..6 = n
        rule names(n: int) -> list of int = {n}
        rule maybe(n: int) -> int? = none if n < 0 else n
        rule forever(n: int) -> bool = forever(n + 1)
        rule aside(n: int) -> int = n
        rule ladder(n: int) -> int = 0
        rule cited(n: int) -> int = n [9]
        table cost(n: 1..2) -> int:
            | n | cost |
            | 1 | 10   |
            | 2 | ?    |
        [2] First
        override clash(n) to 1 when n > 0
        override bare(n) to 1 when n > 0
        override lazy(n) to -1 when n == 0
        forbid allowed(n) when n == 0
        modify ordered(n) by +1
        modify twice(n) to it + 1
        modify twice(n) to it * 10
        modify open(n) to it * 2
        modify die(n) by -3
        modify names(_) by {7}
        modify maybe(n) by 1
        override aside(n) to 1 when forever(n) or 1 // 0 > 0
        override cost(n) to 5 when n == 2
        modify ladder(n) by 1
        [3] Second
        override clash(n) to n when n > 0
        forbid allowed(n) when n <= 0
        override allowed(n) to true when n == -1
        modify ordered(n) to it * 10 before [2]
        modify open(n) to it * it
        modify die(n) to min(it, 6)
        override aside(n) to 2 despite [2]
        modify cost(n) by 1 [9]
        modify ladder(n) by 10 when n > 0 despite [2]
        [4] Third
        permit ladder(n) when n > 1 despite [3]
        [9] Cited by lines
    """)


@pytest.mark.parametrize(
    ("question", "value", "citations"),
    [
        ("clash(0)", 0, "1"),
        ("clash(1)", 1, "1 2 3"),
        ("bare(1)", 1, "1 2"),
        ("lazy(0)", -1, "1 2"),
        ("allowed(0)", False, "1 2 3"),
        ("allowed(-1)", False, "1 3"),
        ("allowed(2)", True, "1"),
        ("ordered(2)", 21, "1 2 3"),
        ("twice(2)", 30, "1 2"),
        ("open(0)", 0, "1 2 3"),
        ("die(20)", 6, "1 2 3"),
        ("names(1)", [1, 7], "1 2"),
        ("maybe(1)", 2, "1 2"),
        ("aside(0)", 2, "1 3"),
        ("cost(1)", 11, "1 3 9"),
        ("cost(2)", 6, "1 2 3 9"),
        ("ladder(0)", 1, "1 2"),
        ("ladder(1)", 10, "1 3"),
        ("ladder(2)", 1, "1 2 4"),
        ("cited(2)", 2, "1 9"),
    ],
)
def test_value_and_citations(game, question, value, citations):
    answer = game.ask(question)
    assert (answer.value, answer.citations) == (value, citations.split())


@pytest.mark.parametrize(
    ("question", "code", "words"),
    [
        ("clash(2)", "conflict", ["[2]", "[3]", "clash(2)"]),
        ("open(3)", "conflict", ["[2]", "[3]", "36", "18"]),
        ("bare(0)", "gap", ["bare(0)"]),
        ("die(3)", "out-of-range", ["`die`", "0"]),
        ("maybe(-1)", "none", ["`maybe`"]),
    ],
)
def test_errors(game, question, code, words):
    answer = game.ask(question)
    assert answer.error == code
    assert [word for word in words if word not in answer.message] == []


def test_a_conflict_reads_the_same_in_any_order_of_files(make_game):
    texts = [
        "[1] Rule\nrule f() -> int = 0",
        "[2] One\noverride f() to 1",
        "[3] Other\noverride f() to 2",
    ]
    messages = {
        make_game("", files=dict(zip(names, texts, strict=True))).ask("f()").message
        for names in (
            ["rules/1.rules", "rules/2.rules", "rules/3.rules"],
            ["rules/3.rules", "rules/2.rules", "rules/1.rules"],
        )
    }
    assert len(messages) == 1


def test_a_to_line_after_one_addition_and_before_another(make_game):
    game = make_game("""
        [1] Rule
        rule f() -> int = 1
        [2] Early
        modify f() by 2
        [3] Doubles
        modify f() to it * 2
        [4] Late
        modify f() by 100 after [3]
    """)
    assert game.value("f()") == (1 + 2) * 2 + 100


def test_many_lines_that_commute_need_no_order(make_game):
    lines = "".join(f"[2.{n}] Doubles\nmodify f() to it * 2\n" for n in range(10))
    assert make_game("[1] Rule\nrule f() -> int = 1\n" + lines).value("f()") == 2**10
