"""`hexlex infer`: a table's cells from the worked examples alone."""

import json
from itertools import product
from random import Random

import pytest

from support import run

RULES = """
    record Gun:
        range: int
        power: int
    enum Size = small, large
    var load: int = 0
    [1] Tables
    table t(n: 1..4) -> int:
        | n | t  |
        | 1 | 1  |
        | 2 | 2  |
        | 3 | 0? |
        | 4 | ?  |
    table gun(size: Size) -> Gun:
        | size  | range | power |
        | small | 2     | 1     |
        | large | ?     | 3     |
    table fits(size: Size) -> bool:
        | size  | fits  |
        | small | true  |
        | large | false |
    table weight(n: 0..1) -> int:
        | n | weight |
        | 0 | 0      |
        | 1 | 1      |
    always weight(load) <= 1
"""


def example(expected, **more):
    return json.dumps({"title": "T", "steps": [{"expect": expected}], **more})


@pytest.fixture
def ruleset(make_ruleset):
    def make(rules=RULES, **examples):
        files = {
            f"examples/{name}.yaml": each if isinstance(each, str) else example(each)
            for name, each in examples.items()
        }
        return make_ruleset(rules, files, "sources: {book: The rules.}")

    return make


def infer(*arguments):
    return run("infer", *arguments, "--json").json


def values(answer):
    return [cell["values"] for cell in answer["cells"]]


@pytest.mark.parametrize("seed", range(30))
def test_it_matches_trying_every_filling(ruleset, seed):
    random = Random(seed)
    forms = ["t({}) + t({})", "t(t({}) + 1) * {}", "t({}) if t({}) > 0 else 1", "min(t({}), {})"]
    truth, evidence = [random.randrange(3) for _ in range(4)], {}

    def value(expression, filling):
        return eval(expression, {"t": lambda n: filling[n - 1]})

    for name in "abcd"[: random.randint(1, 4)]:
        expression = random.choice(forms).format(random.randint(1, 4), random.randint(1, 4))
        evidence[name] = expression, value(expression, truth) + (random.random() < 0.15)

    def fitting(names):
        return [
            filling
            for filling in product(range(3), repeat=4)
            if all(value(evidence[each][0], filling) == evidence[each][1] for each in names)
        ]

    def possible(names, cell):
        return sorted({filling[cell] for filling in fitting(names)})

    def without_each(names):
        return [[other for other in names if other != each] for each in names]

    folder = ruleset(**{name: dict([pair]) for name, pair in evidence.items()})
    answer = infer(folder, "t", "--values", "0..2")
    assert answer["solutions"] == len(fitting(evidence))
    assert values(answer) == [possible(evidence, cell) for cell in range(4)]
    if not answer["solutions"]:
        assert not fitting(answer["clash"])
        assert all(map(fitting, without_each(answer["clash"])))
        return
    for index, cell in enumerate(answer["cells"]):
        assert possible(cell["examples"], index) == cell["values"]
        assert cell["values"] not in [possible(n, index) for n in without_each(cell["examples"])]


def test_cells_are_forced_narrowed_or_free(ruleset):
    folder = ruleset(one={"t(1)": 2}, pair={"t(2) + t(3)": 1}, other={"1 + 1": 2})
    answer = infer(folder, "t", "--values", "0..2")
    assert [(cell["keys"], cell["status"], cell["examples"]) for cell in answer["cells"]] == [
        ([1], "forced", ["one"]),
        ([2], "narrowed", ["pair"]),
        ([3], "narrowed", ["pair"]),
        ([4], "free", []),
    ]
    assert (answer["solutions"], answer["examples"]) == (6, ["one", "pair"])
    text = run("infer", folder, "t", "--values", "0..2").out
    assert "forced by one, but the table says 1" in text
    assert "t(2) = 0, t(3) = 1\n  t(2) = 1, t(3) = 0" in text


def test_a_clash_names_only_the_examples_at_fault(ruleset):
    folder = ruleset(a={"t(1)": 1}, b={"t(2)": 2}, c={"t(1) + t(3)": 0}, d={"t(1) + t(2)": 3})
    failed = run("infer", folder, "t", "--values", "0..4", "--json")
    assert (failed.status, failed.codes, failed.json["clash"]) == (1, ["no-solution"], ["a", "c"])
    assert "a and c clash" in run("infer", folder, "t", "--values", "0..4").out


def test_one_column_of_a_table_of_records(ruleset):
    folder = ruleset(a={"gun(large).range * gun(large).power": 12}, b={"gun(small).power": 1})
    answer = infer(folder, "gun.range", "--values", "3..5")
    assert (values(answer), answer["examples"]) == ([[3, 4, 5], [4]], ["a"])
    assert "gun(large).range = 4" in run("infer", folder, "gun.range", "--values", "3..5").out


def test_a_finite_type_needs_no_values(ruleset):
    assert values(infer(ruleset(a={"fits(large)": True}), "fits")) == [[False, True], [True]]


def test_keep_known_opens_only_the_doubtful_cells(ruleset):
    answer = infer(ruleset(a={"t(2) + t(4)": 3}), "t", "--values", "0..3", "--keep-known")
    assert [(cell["keys"], cell["values"]) for cell in answer["cells"]] == [
        ([3], [0, 1, 2, 3]),
        ([4], [1]),
    ]


def test_choosing_the_examples_that_count(ruleset):
    folder = ruleset(ours={"t(1)": 1}, printed=example({"t(2)": 0}, source="book"))
    asked = folder, "t", "--values", "0..1"
    assert infer(*asked)["examples"] == ["printed", "ours"]
    assert values(infer(*asked, "--from-source"))[:2] == [[0, 1], [0]]
    assert values(infer(*asked, "--example", "ours"))[:2] == [[1], [0, 1]]


def test_an_example_that_shows_a_cell_to_be_unknown_is_no_evidence(ruleset):
    folder = ruleset(a={"t(4)": 2}, gap="{title: T, steps: [{do: t(4), stops: unknown}]}")
    assert values(infer(folder, "t", "--values", "0..2"))[3] == [2]


def test_an_example_that_fails_anyway_is_left_out(ruleset):
    answer = infer(ruleset(a={"t(1)": 1}, wrong={"1 + 1": 3}), "t", "--values", "0..1")
    assert (answer["solutions"], answer["ignored"]) == (8, ["wrong"])


def test_a_cell_that_only_an_invariant_reads(ruleset):
    folder = ruleset(a="{title: T, steps: [{set: {load: 1}, expect: {load: 1}}]}")
    assert values(infer(folder, "weight", "--values", "0..3"))[1] == [0, 1]


def test_unrelated_examples_are_not_multiplied_out(ruleset):
    rows = "".join(f"    | {n} | 1 |\n" for n in range(1, 31))
    rules = f"[1] Wide\ntable wide(n: 1..30) -> int:\n    | n | wide |\n{rows}"
    folder = ruleset(rules, **{f"e{n}": {f"wide({n}) > 0": True} for n in range(1, 30)})
    assert infer(folder, "wide", "--values", "0..3")["solutions"] == 3**29 * 4


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["tt", "--values", "1"], "unknown-name"),
        (["t"], "no-values"),
        (["gun"], "no-values"),
        (["t", "--values", "{}"], "no-values"),
        (["t", "--values", "many"], "bad-value"),
        (["gun.rang", "--values", "1"], "unknown-field"),
        (["fits", "--keep-known"], "no-cells"),
        (["fits", "--example", "b"], "no-example"),
        (["fits", "--from-source"], "no-example"),
        (["t", "--values", "0..9", "--limit", "infer_runs=5"], "limit"),
    ],
)
def test_a_bad_request_gets_a_diagnostic(ruleset, arguments, code):
    failed = run("infer", ruleset(a={"t(1)": 1}), *arguments, "--json")
    assert (failed.status, failed.codes) == (1, [code])


def test_the_napoleonic_hit_table_follows_from_the_sources_rolls():
    answer = infer("napoleon", "hits", "--values", "0..4", "--from-source")
    assert (answer["solutions"], values(answer)) == (1, [[1], [2], [0], [0], [0], [0]])
    assert all(each.startswith("qa-") for each in answer["examples"])
