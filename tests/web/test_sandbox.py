"""What an author tries becomes a worked example that passes; and the traces that it shows."""

import pytest
import yaml

from support import run, write_ruleset

BESIDE = {"b1": "0403", "b2": "0402"}


def saved(site, folder, **form):
    example = site.ask("sandbox/run", seed=1, **form)["example"]
    (folder / "examples").mkdir(exist_ok=True)
    (folder / "examples" / "tried.yaml").write_text(example["text"], "utf-8")
    done = run("explain", folder, "--example", "tried")
    assert done.status == 0, done.err + example["text"]
    return yaml.safe_load(example["text"])


def test_each_way_that_a_call_can_end_is_written_down(serve, ford):
    site = serve(ford)

    def step(call, **form):
        return saved(site, ford, **{"position": "crossing", "call": call} | form)["steps"][0]

    assert step("strength(b1)", settings="b1.reduced = true\n") == {
        "set": {"b1.reduced": "true"},
        "do": "strength(b1)",
        "expect": {"it": 2},
    }
    assert step("move(b1, @0102)")["refused"] == ["1.3"]
    assert len(step("attack(r1)", moved=BESIDE)["dice"]) == 1
    assert step("attack(r1)", moved=BESIDE, choices="{b2}", dice="1")["expect"]["b2.reduced"]
    assert step("play()")["victory"] in ("blue", "red")
    assert step("b3.at", moved={"b3": ""}, position="assault")["expect"] == {"it": None}
    assert step("step_cost(b1, @0103, @0102)", options=["mud"])["expect"] == {"it": 2}


def test_japanese_names_survive(serve, sekigahara):
    form = {"position": "決戦", "moved": {"秀忠": "関ケ原"}, "call": "射撃(秀忠, 1)", "dice": "6 6"}
    example = saved(serve(sekigahara), sekigahara, settings="得点=3\n得点 += 2", **form)
    assert example["steps"][0]["set"] == {"得点": "5"}
    assert example["steps"][0]["expect"] == {"秀忠.敗走": True}


@pytest.mark.parametrize(
    ("form", "code"),
    [
        ({"call": "strenght(b1)"}, "unknown-name"),
        ({"call": "1", "dice": "6.5"}, "bad-value"),
        ({"call": "1", "settings": "b1.strength=9"}, "not-changeable"),
        ({"call": "1", "moved": {"b1": "9999"}}, "unknown-place"),
    ],
)
def test_a_mistake_is_named(serve, ford, form, code):
    assert serve(ford).objection("sandbox/run", seed=1, position="crossing", **form)["code"] == code


def test_a_wide_trace_comes_in_parts_and_a_deep_one_opens(serve, tmp_path):
    rules = """
        [1] Sums
        rule twice(n: int) -> int = 2 * n
        rule wide() -> int = sum(twice(n) for n in 1..450)
        rule deep(n: int) -> int = 0 if n == 0 else 1 + deep(n - 1)
        """
    site = serve(write_ruleset(tmp_path / "sums", rules))
    trace = site.ask("sandbox/run", seed=1, position="", call="wide()")["trace"]
    lines = trace["root"]["children"]
    while len(lines) < trace["root"]["count"]:
        asked = {"trace": trace["number"], "line": 0, "first": len(lines)}
        lines += site.ask("trace/children", **asked)["children"]
    assert [each["fact"] for each in lines] == [f"twice({n}) = {2 * n}" for n in range(1, 451)]
    found = site.ask("sandbox/run", seed=1, position="", call="deep(900)")
    assert found["trace"]["root"]["fact"] == "deep(900) = 900"
    assert (
        site.ask("sandbox/run", seed=1, position="", call="deep(-1)")["problems"][0]["code"]
        == "limit"
    )
