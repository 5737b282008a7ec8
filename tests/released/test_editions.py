"""A bundled game may be corrected, and what users made with a released edition goes on working."""

import json
import shutil

import pytest

from hexlex.core.data import EDITIONS
from hexlex.loading.ruleset import LoadedRuleset
from released.pin import HERE, digest
from support import run, write_files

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
    manifest = f"{{language: 1, name: mine, title: Mine, extends: {old.name}}}"
    shutil.copytree(
        old / "examples", write_files(tmp_path, {"ruleset.yaml": manifest}) / "examples"
    )
    examples = run("test", tmp_path, "--json").json["examples"]
    failed = {(old.name, each["name"]) for each in examples if not each["passed"]}
    assert examples and failed == {each for each in CORRECTED if each[0] == old.name}
