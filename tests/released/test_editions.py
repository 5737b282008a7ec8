"""A bundled game may be corrected, and what users made with a released edition goes on working."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

import hexlex
from hexlex.core.data import EDITIONS
from hexlex.loading.ruleset import LoadedRuleset
from released.pin import HERE, digest
from support import ROOT, run, write_files
from web.serving import serving, upload

GAMES = sorted(EDITIONS.glob("*/*"))
every_game = pytest.mark.parametrize("old", GAMES, ids=lambda p: f"{p.parent.name} {p.name}")
# Released examples that showed a wrong result, by their game and name, each with the reason.
CORRECTED: dict[tuple[str, str], str] = {}


@pytest.mark.parametrize("release", sorted(HERE.glob("[0-9]*")), ids=lambda path: path.name)
def test_a_released_edition_is_kept_as_it_was(release):
    pinned = json.loads((release / "edition.json").read_text())["digest"]
    assert digest(EDITIONS / release.name) == pinned, (
        f"users' game records need editions/{release.name} just as it was released: "
        "restore it from git, and make the change in rulesets/"
    )


def names_in(folder):
    ruleset = LoadedRuleset(folder).require_sound()
    files, rulebook = ruleset.files, ruleset.rulebook
    return {
        *(f"[{each}]" for each in rulebook.by_citation),
        *(f"{each.category} {each.signature}" for each in rulebook.routines.values()),
        *(f"field {each.owner}.{each.name}" for each in rulebook.fields),
        *(f"option {each}" for each in files.options),
        *(f"map {each}" for each in files.maps),
        *(f"position {each}" for each in (*files.scenarios, *files.examples)),
    }


@every_game
def test_a_game_keeps_the_names_that_users_rules_may_use(old):
    assert names_in(old) - names_in(old.name) == set()


@every_game
def test_a_game_passes_its_released_examples(old, tmp_path):
    # Those that are still the same are run with the game's own.
    changed = {
        f"examples/{path.name}": path.read_bytes()
        for path in old.glob("examples/*")
        if path.read_bytes() != (ROOT / "rulesets" / old.name / "examples" / path.name).read_bytes()
    }
    manifest = f"{{language: 1, name: mine, title: Mine, extends: {old.name}}}"
    write_files(tmp_path, {"ruleset.yaml": manifest} | changed)
    examples = run("test", tmp_path, "--json").json["examples"] if changed else []
    failed = {(old.name, each["name"]) for each in examples if not each["passed"]}
    assert len(examples) == len(changed)
    assert failed == {each for each in CORRECTED if each[0] == old.name}


@pytest.fixture
def record(tmp_path):
    """A released record of a game that has since been corrected, as it stood after 30 answers."""
    lines = Path("../1/records/napoleon.jsonl").read_bytes().splitlines(keepends=True)
    return write_files(tmp_path, {"old.jsonl": b"".join(lines[:31])}) / "old.jsonl"


def test_the_command_plays_on_under_the_earlier_edition(record):
    resumed = run("replay", record, "--resume", "--random", "all")
    assert (resumed.status, resumed.err.count("earlier edition")) == (0, 1)
    again = run("replay", record, "--json")
    assert (again.json["over"], again.json["rules_changed"]) == (True, False)
    assert again.codes == ["earlier-edition"]


def test_python_plays_on_and_saves_under_it(record, tmp_path):
    with pytest.warns(UserWarning, match="earlier edition"):
        game = hexlex.load("napoleon").resume(record)
    game.answer(game.random_answer(Random(1)))
    game.save(tmp_path / "later.jsonl")
    again = run("replay", tmp_path / "later.jsonl", "--json")
    assert (again.status, again.codes) == (0, ["earlier-edition"])


def test_the_workbench_plays_on_under_it(record, tmp_path):
    with serving("napoleon", tmp_path) as site:
        view = site.game("load", **upload(record.read_bytes()))
        assert [each["code"] for each in view["warnings"]] == ["earlier-edition"]
        trace = site.game("why", step=30)["trace"]["number"]
        assert site.ask("trace/moment", trace=trace, line=0)["scene"]["counters"]
        asked = site.game("ask", question="allowance(f1)")["trace"]["number"]
        (rule,) = site.ask("trace/moment", trace=asked, line=0)["rules"]
        assert "How far a unit moves" in rule["html"] and "assumed" not in rule["html"]
        assert not site.game("advance")["fault"]


def test_a_new_game_has_the_present_rules(tmp_path):
    hexlex.load("napoleon").start().save(tmp_path / "new.jsonl")
    assert run("replay", tmp_path / "new.jsonl", "--json").codes == []


def test_an_edited_house_rule_still_finds_its_edition(tmp_path):
    shutil.copytree("house", tmp_path, dirs_exist_ok=True)
    write_files(tmp_path, {"rules/more.rules": "[more] Unused\nrule spare() -> int = 1"})
    found = run("replay", tmp_path, "../1/records/house.jsonl", "--json")
    assert (found.status, found.json["rules_changed"]) == (0, True)
    assert found.codes == ["earlier-edition"]


def test_a_record_replays_though_the_correction_would_change_it(tmp_path):
    # Under the first edition Austria stays out of the war on a 3.
    old = EDITIONS / "1" / "napoleon"
    write_files(tmp_path, {"peace.yaml": "{scenario: demo, state: {war_state: {austria: peace}}}"})
    game, random = hexlex.load(old).start(tmp_path / "peace.yaml"), Random(1)
    while (game.request.kind, game.request.citation) != ("roll", "activities"):
        game.answer([6] if game.request.citation == "order" else game.random_answer(random))
    game.answer([6])  # Prussia rolls first.
    game.answer([3])
    game.save(tmp_path / "peace.jsonl")
    assert game.evaluate("war_state(austria)") == "peace"
    assert run("replay", "napoleon", tmp_path / "peace.jsonl").status == 0
    present = shutil.copytree(ROOT / "rulesets" / "napoleon", tmp_path / "copy")
    assert run("replay", present, tmp_path / "peace.jsonl", "--json").json["difference"]
