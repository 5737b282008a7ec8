"""What an author tries becomes a worked example that passes; and the traces that it shows."""

import pytest
import yaml

from support import run, write_ruleset
from web.serving import edit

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


def test_what_the_files_no_longer_allow_is_dropped_with_a_word(serve, ford):
    site, swapped = serve(ford), {"b1": "0102", "b2": "0103"}
    moved = swapped | {"renamed": "0101", "b3": "9999"}
    added = {"r1": {"counter": "cavalry", "side": "red"}}
    found = site.ask("sandbox/scene", position="crossing", moved=moved, added=added, mend=True)
    assert (found["moved"], found["added"]) == (swapped, {})
    assert [each["message"].split("`")[1] for each in found["problems"]] == ["r1", "renamed", "b3"]


def test_a_fault_in_set_or_in_an_option_leaves_the_map_drawn(serve, ford):
    form = {"settings": "nobody.at=0101\nb1.at=0101\nb2.at=0101", "options": ["mud", "gone"]}
    found = serve(ford).ask("sandbox/scene", position="crossing", **form)
    assert [each["code"] for each in found["problems"]][1:] == ["unknown-name", "invariant"]
    assert (found["scene"]["pieces"]["b1"]["at"], found["options"]) == ("0101", ["mud"])


def test_a_drag_takes_the_place_of_the_setting_that_would_undo_it(serve, ford):
    form = {"settings": "b1.reduced=true\n(b1).at = 0101\nb2.at=0201", "moved": {"b1": "0403"}}
    found = serve(ford).ask("sandbox/scene", position="crossing", dragged="b1", **form)
    assert found["overruled"] == ["(b1).at = 0101"]
    assert [found["scene"]["pieces"][each]["at"] for each in ("b1", "b2")] == ["0403", "0201"]


def test_an_edit_is_made_on_the_latest_save_and_never_on_a_broken_one(serve, ford):
    site, path = serve(ford), ford / "maps" / "valley.yaml"
    stroke = {"map": "valley", "field": "terrain", "value": "lake", "spots": ["0701"]}
    edit(path, "regions:", "# Mine.\nregions:")
    assert site.ask("edit/paint", **stroke)["files"] == ["maps/valley.yaml"]
    assert "at: [0305, 0701]" in (text := path.read_text())
    assert "# Mine." in text
    edit(ford / "rules" / "3-combat.rules", "modify strength(u)", "modify strenght(u)")
    assert site.objection("edit/paint", **stroke | {"value": "town"})["code"] == "would-break"
    assert path.read_text() == text
