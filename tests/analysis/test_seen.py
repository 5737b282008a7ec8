"""Leaving out the citations that a run has seen changes nothing that it reports."""

import pytest

from hexlex.analysis.simulation import seen
from hexlex.analysis.simulation.games import play_one
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from support import FORD


@pytest.mark.parametrize(("ruleset", "name"), [(FORD, "crossing"), ("napoleon", "demo")])
def test_the_same_games_cite_the_same_in_all(monkeypatch, ruleset, name):
    monkeypatch.setattr(seen, "_FIRST_STEPS", 1)
    position = find_position(LoadedRuleset(ruleset).require_sound(), name)
    run, in_full, sparing = seen.Seen(position), 0, 0
    for number in range(10):
        whole = play_one(position, 0, number, 10_000)[0]
        spared = play_one(position, 0, number, 10_000, (), run)[0]
        in_full, sparing = in_full | whole.cited, sparing | spared.cited
        assert (spared.winners, spared.answers) == (whole.winners, whole.answers)
        assert position.sections(sparing) == position.sections(in_full)
        assert position.assumptions(sparing) == position.assumptions(in_full)
    assert run.machine().context.link.seen


def test_a_field_is_watched_until_all_its_guesses_have_come_up(monkeypatch, make_game):
    monkeypatch.setattr(seen, "_FIRST_STEPS", 1)
    rules = """
        kind Unit:
            speed: int
        [1] Play
        procedure play():
            draw u from Unit
            note "{u.speed}"
    """
    pieces = "".join(f"  u{n}:\n    kind: Unit\n    speed: {n}?\n" for n in range(3))
    position = make_game(rules, f"pieces:\n{pieces}").position
    run = seen.Seen(position)
    games = [play_one(position, 0, number, 10, (), run)[0] for number in range(30)]
    assert len(position.assumptions(games[-1].cited | run.machine().context.cited)) == 3
