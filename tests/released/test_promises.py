"""Programs and files from a release keep working. CONTRIBUTING.md says what to do if not."""

import json

import pytest

from released import uses
from released.patterns import breaches, pattern_of
from released.pin import HERE

RELEASES = sorted(HERE.glob("[0-9]*"))


def pinned(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


def each_pinned(name):
    return [
        pytest.param(release.name, key, pattern, id=f"{release.name} {key}")
        for release in RELEASES
        for key, pattern in pinned(release, name).items()
    ]


def assert_keeps(pattern, answer):
    found = list(breaches(pattern, answer))
    assert not found, "\n".join(found)


@pytest.mark.parametrize(("release", "name", "pattern"), each_pinned("records"))
def test_a_record_replays_to_its_end(release, name, pattern):
    assert_keeps(pattern, uses.as_json(f"replay ../{release}/records/{name}"))


@pytest.mark.parametrize(("release", "line", "pattern"), each_pinned("commands"))
def test_a_command_gives_its_json(release, line, pattern):
    assert_keeps(pattern, uses.as_json(line))


@pytest.mark.parametrize(("release", "name", "flags"), each_pinned("flags"))
def test_a_command_takes_its_flags(release, name, flags):
    # `--help` ends the run once the line has been parsed, and before any value is checked.
    assert [flag for flag in flags if uses.command(f"{name} {flag} --help")[0]] == []


@pytest.mark.parametrize(("release", "name", "pattern"), each_pinned("scripts"))
def test_a_script_gets_its_results(release, name, pattern):
    assert_keeps(pattern, getattr(uses, name)())


def test_the_workbench_answers_on_its_routes():
    answers = uses.workbench()
    for release in RELEASES:
        assert_keeps(pinned(release, "workbench"), answers)


@pytest.mark.parametrize(("release", "name", "then"), each_pinned("signatures"))
def test_a_function_takes_its_arguments(release, name, then):
    now = uses.signatures()[name]
    by_place = [each for each in then if each[1] != "KEYWORD_ONLY"]
    assert [each[0] for each in now[: len(by_place)]] == [each[0] for each in by_place]
    for key, kind, default in then:
        ((kind_now, default_now),) = [each[1:] for each in now if each[0] == key]
        assert kind_now in (kind, "POSITIONAL_OR_KEYWORD")
        if name == "Limits":  # The limits may be tuned.
            assert default_now is not None
        elif default is not None:
            assert default_now == default
    added = [each for each in now if each[0] not in {key for key, *_ in then}]
    assert not then or all(default or kind.startswith("VAR_") for _, kind, default in added)


ANSWER = {"value": [1, 2], "message": "Too far.", "refused": ["2.1"], "log": ["1. Pass"]}


@pytest.mark.parametrize(
    ("change", "is_kept"),
    [
        ({"new": 1, "message": "No.", "refused": ["2.0", "2.1"], "log": ["A", "B"]}, True),
        ({"value": [2, 1]}, False),
        ({"value": [1, 2, 3]}, False),
        ({"value": [True, 2]}, False),
        ({"message": None}, False),
        ({"refused": ["2.0"]}, False),
        ({"log": [{"text": "1. Pass"}]}, False),
    ],
)
def test_a_pattern_allows_only_additions_and_new_words(change, is_kept):
    assert any(breaches(pattern_of(ANSWER), ANSWER | change)) is not is_kept


def test_a_pattern_misses_a_key():
    assert list(breaches(pattern_of({"a": {"b": None}}), {"a": {}})) == [".a.b is gone"]
