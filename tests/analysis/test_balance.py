"""Comparing variants, and the report on them."""

import json
from html.parser import HTMLParser

import pytest

import hexlex
from hexlex.analysis.simulation.variants import Contrast
from support import FORD, run, write_ruleset

# The bonus decides every game at 6, and none at 0. `wind` does nothing.
RACE = """
    enum Side = a, b
    option bonus: 0..6 = 0
    var total: int = 0
    [1] The <b>race</b>
    procedure play():
        for n in 1..2:
            during turn "Turn {n}":
                roll weather = d6
                set total += 10
        roll die = d6
        victory (a if die + bonus > 6 else b)
    [2] <script>Never</script>
    modify spare() by 1 when total > 99
    rule spare() -> int = 0
    """


@pytest.fixture
def race(tmp_path):
    return write_ruleset(tmp_path / "race", RACE, manifest="players: Side\noptions: {wind: None.}")


def test_the_paired_test_has_its_textbook_values():
    # Ten changed seeds split 9 to 1: 2 * (1 + 10) / 2**10.
    assert Contrast("", "", 50, 9, 1, 1).p_value == 22 / 1024
    assert Contrast("", "", 50, 9, 1, 2).is_more_than_noise
    assert not Contrast("", "", 50, 9, 1, 3).is_more_than_noise
    # Half is added to each cell: 8/52, give or take 1.96 * sqrt(11 - 64/52) / 52.
    assert Contrast("", "", 50, 9, 1, 1).interval == pytest.approx((0.0360, 0.2717), abs=1e-4)


def test_a_difference_is_told_from_none(race):
    def differences(vary):
        done = run("simulate", race, "--computer", "all", "--games", 12, "--vary", vary, "--json")
        found = json.loads(done.out)["differences"]
        return [(it["difference"], it["more_than_noise"]) for it in found if it["player"] == "a"]

    assert differences("bonus=0,6") == [(1, True)]
    assert differences("wind") == [(0, False)]


def test_variants_share_their_dice(race):
    runs = hexlex.load(race).balance(vary={"bonus": [2, 3]}, games=40)
    (contrast, _) = runs._found.contrasts()
    assert contrast.lost == 0 < contrast.gained  # With the same die, a bonus never loses a game.


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--vary", "bonsu=1,2"], "did you mean `bonus`"),
        (["--vary", "bonus=1"], "from 2 to 12 values"),
        (["--vary", "bonus=5..7"], "for the option `bonus`"),
        (["--vary", "wind=1,2"], "only on or off"),
        (["--vary", "bonus=1,2", "--option", "bonus=3"], "both given and varied"),
        (["--report", "nowhere/report.html"], "cannot write"),
    ],
)
def test_a_wrong_comparison_is_refused_before_any_game(race, flags, said):
    done = run("simulate", race, *flags)
    assert (done.status, done.out, said in done.err) == (1, "", True)


def test_the_report_plots_each_turn_and_keeps_text_as_text(race, tmp_path):
    path = tmp_path / "report.html"
    run("simulate", race, "--computer", "all", "--games", 5, "--of", "total", "--report", path)
    page, tags = path.read_text(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
    parser.feed(page)
    assert not {"script", "b"} & {name for name, _ in tags}
    for words in ("Never&lt;/script", "lasted 2 turns", "on every side, at level 2"):
        assert words in page
    (line,) = (each["points"].split() for name, each in tags if name == "polyline")
    first, second, third = (float(point.split(",")[1]) for point in line)
    assert first - second == pytest.approx(second - third, abs=0.2)  # 0, 10 and 20.
    assert first > second


def test_workers_play_the_same_games_and_see_the_same_fights():
    ford = hexlex.load(FORD)
    here, apart = (ford.balance(vary="mud", games=3, jobs=jobs) for jobs in (1, 2))
    assert here.html() == apart.html()
    assert "Attacks and losses in an average game, most at 0" in here.html()
